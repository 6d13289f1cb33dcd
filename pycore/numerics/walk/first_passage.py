"""E[zᵀ] for the round T at which a walk on cells is first a given depth under its peak, or under its start.

Each function returns a row for each z of an inversion, and a column for each depth.
"""

import math

import numpy as np

from pycore.numerics.arrays import Complexes, Floats, Integers
from pycore.numerics.grid import fft_size, on_grid
from pycore.numerics.walk.inversion import Inversion, taper
from pycore.numerics.walk.steps import GridSteps
from pycore.numerics.work import Work, batches, remembered

_ALIASING = 1e-11
# A longer circle keeps only about so many low frequencies. That blurs a jump over so many of the points that they give.
MOST_FREQUENCIES, _BLURRED = 4096, 36
# The circles that are tried for the Wiener–Hopf factors, as the logarithm of a radius times the depth.
_TILTS = 2.0 ** np.arange(1, 7.5, 0.5)
# A circle gets enough points to keep the aliasing under exp(−30).
_LOG_ALIASING = 30


def skip_free_from_start(cells: GridSteps, inversion: Inversion, depths: Integers) -> Work[Complexes]:
    """For a walk that drops one cell at most, with P(s) the generating function of `cells.chances`.

    It gets a cell lower with E[zᵀ] = φ, the root of s = zP(s) in the unit disc. The `depths` are evenly spaced.
    """
    roots, _ = yield from _roots(cells, inversion)
    under_start = np.empty((len(roots), len(depths)), dtype=np.complex128)
    under_start[:, 0], under_start[:, 1:] = roots ** int(depths[0]), roots[:, None] ** int(depths[1] - depths[0])
    return np.cumprod(under_start, axis=1, out=under_start)


def skip_free_from_peak(cells: GridSteps, inversion: Inversion, depths: Integers, near: Floats) -> Work[Complexes]:
    """The same walk gets h cells under its peak with 1/f(h), where Σ f(h)sʰ = (1 + (1 − z)s/(zP(s) − s))/(1 − s).

    The pole at φ gives f's growth, and an FFT the rest. That rest is found for the leading z only, and weighted by
    `near`: for a steady loser it is negligible. The `depths` are multiples of their spacing.
    """
    z, (roots, slopes) = inversion.points, (yield from _roots(cells, inversion))
    residues = (1 - z) / ((1 - roots) * (1 - slopes))
    under_start = yield from skip_free_from_start(cells, inversion, depths)
    under_peak: Complexes = under_start / residues[:, None]
    if not len(near):
        return under_peak
    stride = int(depths[1] - depths[0])
    arc = fft_size((1.6 * max(int(depths[-1]), len(cells.chances)) + 8) / stride)
    size, arcs = arc * stride, min(stride, math.ceil(MOST_FREQUENCIES / arc))
    log_radius, turns = math.log(_ALIASING) / size, np.arange(arc * arcs)
    turns[len(turns) // 2 :] -= len(turns)
    s = np.exp(log_radius - 2j * math.pi / size * turns)
    one_round = np.fft.fft(cells.chances * np.exp(log_radius * np.arange(len(cells.chances))), size)[turns] / s
    numerator, columns = 1 / (1 - s), slice(int(depths[0]) // stride, int(depths[-1]) // stride + 1)
    if arcs < stride:
        numerator *= taper(len(turns) // 2 + 1, 0.5)[abs(turns)]
    undamping = np.exp(-log_radius * depths) / stride
    # The FFT folds the pole's geometric series onto itself, which leaves this of it.
    poles = residues / (1 - (roots / abs(s[0])) ** size)
    for batch in batches(len(near), 2 * len(s)):
        rows = slice(batch.start, batch.stop)
        inverse = 1 / z[rows, None]
        values = one_round - inverse
        # Adding up the arcs of the circle leaves a short FFT, which gives one coefficient in each stride.
        folded = np.divide(numerator, values, out=values).reshape(len(batch), arcs, arc).sum(axis=1)
        rest = np.fft.ifft(folded)[:, columns] * ((inverse - 1) * undamping) + 1
        whole = under_start[rows] / (poles[rows, None] + rest * under_start[rows])
        under_peak[rows] += near[rows, None] * (whole - under_peak[rows])
        yield batch.stop / len(near)
    if arcs < stride:
        # Leaving out high frequencies blurs the first 2% of the depths, which a drawdown is sure to pass.
        under_peak[:, depths < _BLURRED * stride / arcs] = 1
    return under_peak


@remembered
def _roots(cells: GridSteps, inversion: Inversion) -> Work[tuple[Complexes, Complexes]]:
    """φ and zP′(φ), by Newton's method. A step that leaves the disc gives way to s → zP(s), which never does."""
    chances, z = cells.chances, inversion.points
    powers = np.flatnonzero(chances)
    steps = powers - np.concatenate([[0], powers[:-1]])
    gaps = np.array(sorted(set(steps.tolist())))
    which, weights = gaps.searchsorted(steps), np.array([chances[powers], chances[powers] * powers], np.complex128)
    roots, slopes = z * chances[0], np.zeros_like(z)
    for batch in batches(len(z), len(powers)):
        rows, error = slice(batch.start, batch.stop), 1.0
        s, at = roots[rows], z[rows]
        while error > 1e-14:
            value, slope = at * (weights @ (s ** gaps[:, None]).take(which, axis=0).cumprod(axis=0))
            slope, error = slope / s, float(abs(value - s).max())
            newton = s + (value - s) / (1 - slope)
            s = np.where(abs(newton) < 1, newton, value)
        roots[rows], slopes[rows] = s, slope
        yield 0.0
    return roots, slopes


def wiener_hopf_from_start(cells: GridSteps, z: Complexes, deepest: int) -> Work[Complexes]:
    """For any walk, at the depths from 0 to `deepest`. A fall from the start is a run of new lows.

    With M(s) = E[s^move], the terms of log(1 − zM(s)) in negative powers of s make up log(1 − Σ aₖs⁻ᵏ), where aₖ is
    E[zᵀ] for a next low that is k cells lower (Feller, 1971, XVIII.3). An FFT of the derivative gives those terms, on
    a circle in the middle of the ring where |zM(s)| < 1.
    """
    drop, moves, chances = cells.drop, cells.moves[cells.chances > 0], cells.chances[cells.chances > 0]
    # On a wider circle, undoing the radius would magnify the rounding.
    tilts = np.concatenate([-_TILTS, [0], _TILTS[_TILTS * drop <= deepest]]) / deepest
    ring = tilts[abs(z[0]) * np.exp(tilts[:, None] * moves).dot(chances) < 1]
    log_radius, size = (ring.min() + ring.max()) / 2, fft_size(max(2 * _LOG_ALIASING / np.ptp(ring), drop + 1))
    tilted = chances * np.exp(log_radius * moves)
    one_round, slope = np.fft.fft([on_grid(-moves, weights, size) for weights in (tilted, tilted * moves)])
    terms = np.empty((len(z), drop), dtype=np.complex128)
    for batch in batches(len(z), 2 * size):
        terms[batch] = np.fft.ifft(slope / (1 / z[batch, None] - one_round))[:, 1 : drop + 1]
        yield 0.6 * batch.stop / len(z)
    # `vecdot` conjugates its first argument.
    terms = (terms * np.exp(log_radius * np.arange(1, drop + 1))).conj()
    # The exponential of that series, the highest power first.
    factor = np.ones((len(z), drop + 1), dtype=np.complex128)
    for power in range(1, drop + 1):
        factor[:, drop - power] = np.vecdot(terms[:, :power], factor[:, drop - power + 1 :]) / power
    ladder, under_start = -factor[:, :-1].conj(), np.ones((len(z), deepest + drop), dtype=np.complex128)
    for depth in range(deepest):
        under_start[:, depth + drop] = np.vecdot(ladder, under_start[:, depth : depth + drop])
        if depth % 256 == 0:
            yield 0.6 + 0.4 * depth / deepest
    return under_start[:, drop - 1 :]


def schur_from_peak(cells: GridSteps, z: Complexes, deepest: int) -> Work[Complexes]:
    """For any walk, at the depths from 0 to `deepest`.

    Where a walk leaves a corridor, starting from its top cell or its bottom one, follows from the same for a corridor
    one cell narrower (Schur's recursion). A fall from the peak is a run of such trips from the top, of which the last
    leaves by the bottom.
    """
    drop, rises = cells.drop, min(len(cells.chances) - cells.drop, deepest + 1)
    stay = z / (1 - z * cells.chances[drop])
    # Landing places by their distance from the corridor, then the discounted time in it and the chance of a fall.
    top_over, top_under = np.zeros((2, deepest + max(rises, drop) + 1, len(z)), dtype=np.complex128)
    top_over[: rises - 1] = cells.chances[drop + 1 : drop + rises, None] * stay
    top_under[:drop] = cells.chances[drop - 1 :: -1, None] * stay
    bottom_over, bottom_under = top_over.copy(), top_under[:drop].copy()
    top = np.array([stay / z, bottom_under.sum(axis=0)])
    bottom, scale = top.copy(), np.ones_like(z)
    trips = np.empty((deepest, 2, len(z)), dtype=np.complex128)
    for width in range(1, deepest + 1):
        trips[width - 1] = top
        down, up = top_under[width - 1] * scale, bottom_over[width - 1] * scale
        top[1] -= top_under[width - 1]
        reach = min(rises, deepest - width)
        for from_top, from_bottom in (
            (top_over[:reach], bottom_over[width : width + reach]),
            (top_under[width : width + drop], bottom_under),
            (top, bottom),
        ):
            returning = up * from_top
            from_top[:] += down * from_bottom
            from_bottom[:] += returning
        scale = scale / (1 - down * up)
        if width % 8 == 0:
            yield width / deepest
    times, falls = trips[:, 0], trips[:, 1]
    # The scale cancels, since both of a trip's numbers carry it.
    under_peak = np.ones((deepest + 1, len(z)), dtype=np.complex128)
    under_peak[1:] = falls / (falls + (1 - z) * times)
    return under_peak.T
