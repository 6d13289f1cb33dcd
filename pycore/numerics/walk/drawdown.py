"""The distributions of a walk's deepest drawdown and of its lowest point, over any number of rounds.

The outcomes go onto a grid: their own where they have one, and else one that is fine beside the depth. Transforms in
time are then inverted at the distance, so the work grows with the depth in cells and not with the rounds.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pycore.numerics.arrays import Complexes, Floats, Integers
from pycore.numerics.discrete import Discrete
from pycore.numerics.grid import added_variance, fft_size
from pycore.numerics.result import Method
from pycore.numerics.walk import first_passage
from pycore.numerics.walk.inversion import Inversion, taper
from pycore.numerics.walk.rounds import Rounds
from pycore.numerics.walk.steps import GridSteps, depth_range, steps_on_grid
from pycore.numerics.walk.tabulated import ACCURACY, DISTORTION, Tabulated
from pycore.numerics.work import Work, in_turn, part_of, remembered, stepwise

_FIRST_TERMS = 32
# Up to this, what the correction for fixed counts leaves out moves a heavy downswing by about 1% at most.
_LARGEST_CORRECTION, _MIX_ERROR = 0.02, 0.01
_CORRECTION_CELLS, _USUAL_CELLS, _MOST_FINE_CELLS, _MOST_CELLS = 200, 400, 1600, 200_000
# The depths in a table: where its chances are smooth, and where each cell may count.
_SMOOTH_DEPTHS, _MOST_DEPTHS = 320, 1024
# In complex numbers: those held at once, those put through an FFT, and those updated in Schur's recursion.
_MOST_HELD, _MOST_TRANSFORMED, _MOST_UPDATED = 1_100_000, 9_000_000, 50_000_000
# Where a coarse answer is asked for, or a simulation could play few paths, a grid may move the far tail by this share.
_MOST_DISTORTION, _LONG_WALK = 0.06, 20_000
_FEW_OUTCOMES, _FEW_WINS = 64, 20
# A typical drawdown is passed with the first chance, and a shortfall about as deep with the second.
_TYPICAL_DRAWDOWN, _TYPICAL_SHORTFALL = 0.5, 0.2

_MIXED = Method("approximate", "mix")


class _Plan(NamedTuple):
    cells: GridSteps
    # The share by which the grid moves the far tail, if that is more than is usually tolerated.
    excess: float
    depths: Integers
    inversion: Inversion


class Depths:
    """The drawdown and the shortfall, on one grid. A `fineness` under 1 trades accuracy for speed.

    Each is found only when it is asked for, since a bankroll needs only the shortfall, which costs far less.
    """

    def __init__(self, parts: Sequence[Rounds], fineness: float = 1) -> None:
        self.parts, self.fineness = parts, fineness
        self._profit = _mixed(parts, [part.count for part in parts])

    @stepwise
    @remembered
    def law(self, *, from_peak: bool) -> Work[Tabulated | None]:
        """`None` where no grid that is fine enough can be afforded, or where a few large rounds outweigh the rest."""
        highest, is_mix = sum(part.largest_loss for part in self.parts), len(self.parts) > 1
        if self._profit.lowest >= 0 or self._profit.lowest == self._profit.highest:
            return Tabulated.certain(highest)
        yield 0.0
        if self._plan is None:
            return None
        yield 0.0
        cells, excess, depths, inversion = self._plan
        solver = _Solver(inversion, self.fineness**2, from_peak)
        work = _with_fixed_counts(self.parts, cells, depths, solver) if is_mix else solver.tails(cells, depths)
        if (tails := (yield from work)) is None:
            return None
        found = Tabulated.from_tails(cells, depths, tails, highest)
        distortion = max(found.distortion / self.fineness, excess) + _MIX_ERROR * is_mix
        method, noise = _MIXED if is_mix else found.method, 0 if inversion.is_whole else ACCURACY
        return replace(found, found_by=method, distortion=distortion, noise=noise)

    @cached_property
    def _plan(self) -> _Plan | None:
        profit, rounds, fineness = self._profit, sum(part.count for part in self.parts), self.fineness
        shallowest, deepest = depth_range(profit.values, profit.chances, rounds)
        if (grid := _grid(profit, rounds, deepest, fineness)) is None:
            return None
        cells, excess = grid
        # With few outcomes or few wins the chance jumps at certain rounds. A truncated sum would silently miss that.
        are_few = len(profit.values) <= 4 or rounds * (1 - profit.chances[0]) < _FEW_WINS
        first, last = max(0, math.floor(shallowest / cells.size) - 2 * cells.drop), math.ceil(deepest / cells.size) + 2
        are_lumpy = (are_few or cells.exact) and (not first or last - first <= _MOST_DEPTHS * fineness)
        most = _MOST_DEPTHS * fineness if are_lumpy else _SMOOTH_DEPTHS * math.sqrt(fineness)
        stride = fft_size((last - first) / most) if cells.drop == 1 else 1
        depths = np.arange(first - first % stride if cells.drop == 1 else 0, last + stride, stride, dtype=np.int64)
        needs_all = are_few and rounds * len(depths) <= 250_000 * fineness**2 and (cells.drop == 1 or rounds <= 200)
        terms = rounds + 1 if needs_all or rounds < 2 * _FIRST_TERMS else _FIRST_TERMS
        return _Plan(cells, excess, depths, Inversion(rounds, terms))


def _mixed(parts: Sequence[Rounds], counts: Sequence[float]) -> Discrete:
    return Discrete.mixture((part.profit.coarsened, count) for part, count in zip(parts, counts, strict=True)).coarsened


def _grid(profit: Discrete, rounds: int, deepest: float, fineness: float) -> tuple[GridSteps, float] | None:
    """With the share by which it moves the far tail, if that is more than is usually tolerated."""
    loss, chances = -profit.lowest, profit.chances
    losses = deepest / loss
    if losses > _MOST_CELLS:
        return None
    usual, finest = (max(1, math.floor(fineness * cells / losses)) for cells in (_USUAL_CELLS, _MOST_FINE_CELLS))
    drops = [usual, min(2 * usual, finest), finest]
    # Any gain past the deepest fall sets a new peak, and its size no longer matters.
    values = np.minimum(profit.values, 2 * deepest + 4 * loss)
    if len(values) <= _FEW_OUTCOMES:
        reach = finest if values.max() <= 8 * loss else usual
        fitting = (drop for drop in range(1, reach + 1) if not added_variance(values / loss * drop, chances))
        drops[0] = next(fitting, usual)
    for drop in dict.fromkeys(drops):
        most = math.ceil(losses * drop) + 2
        cells = steps_on_grid(values, chances, drop, most)
        capped = np.minimum(values, most * cells.size)
        true = depth_range(capped, chances, rounds)[1] if capped[-1] < profit.highest else deepest
        moved = depth_range(cells.moves, cells.chances, rounds)[1]
        tail = true + rounds * min(0.0, float(np.sum(capped * chances)))
        # A coarser answer is judged by the whole depth, and not only by what luck adds to a steady loss.
        tolerated = max(DISTORTION * tail / fineness, DISTORTION * true * (1 - fineness), cells.size / 2)
        if cells.exact or abs(moved * cells.size - true) <= tolerated:
            return cells, 0.0
    excess = abs(moved * cells.size - true) / true
    is_wanted = fineness < 0.5 or rounds > _LONG_WALK
    return (cells, excess) if is_wanted and excess < _MOST_DISTORTION else None


def _with_fixed_counts(
    parts: Sequence[Rounds], cells: GridSteps, depths: Integers, solver: "_Solver"
) -> Work[Floats | None]:
    """The tails for rounds picked at random, corrected for each part's count being fixed.

    Random counts add variance, chiefly by bringing more of the parts that lose most during a downswing. Moving the
    counts one standard deviation either way in that direction adds as much again, and so shows what to subtract.
    The correction is small, so a coarser grid serves for it.
    """
    counts = np.array([part.count for part in parts], dtype=np.float64)
    drop = max(math.ceil(cells.drop * min(_CORRECTION_CELLS / len(depths), 1)), min(cells.drop, 2))
    scale = drop / cells.drop
    coarse = depths if scale == 1 else np.arange(math.ceil(depths[-1] * scale) + 1, dtype=np.int64)

    def tails_at(counts: Floats) -> Work[Floats | None]:
        law = _mixed(parts, counts.tolist())
        return solver.tails(steps_on_grid(law.values, law.chances, drop, int(coarse[-1])), coarse)

    if (centre := (yield from part_of(tails_at(counts), 0, 0.2))) is None:
        return None
    level = _TYPICAL_DRAWDOWN if solver.from_peak else _TYPICAL_SHORTFALL
    typical = float(coarse[np.argmax(centre < level)]) * cells.size / scale
    means = np.array([part.profit.capped(typical / 2).mean for part in parts])
    means -= np.average(means, weights=counts)
    correction = np.zeros_like(centre)
    if np.ptp(means) >= 1e-9 * cells.size:
        shift = counts * means / math.sqrt(float(np.sum(counts * means**2)))
        # A part of a round or two cannot be moved so far. The effect grows as the square of the move.
        share = min(1.0, 0.6 / float(np.abs(shift / counts).max()))
        sides = in_turn.steps([tails_at(counts + side * share * shift) for side in (1, -1)])
        more, fewer = yield from part_of(sides, 0.2, 0.6)
        if more is None or fewer is None:
            return None
        correction = (centre - (more + fewer) / 2) / share**2
    # A steady loser's chances change so fast that a large correction to them hardly moves the depth.
    moved = float(np.abs(correction).sum() * (coarse[1] - coarse[0])) * cells.size / scale
    # A shortfall's correction is about half as large as a drawdown's, for the same error left over.
    largest = _LARGEST_CORRECTION / (1 if solver.from_peak else 2)
    if np.abs(correction).max() > largest and moved > largest * typical:
        return None
    if scale == 1:
        return centre + correction
    tails = yield from part_of(solver.tails(cells, depths), 0.6, 1)
    return tails if tails is None else tails + np.interp((depths - 0.5) * scale, coarse - 0.5, correction)


class _Solver(NamedTuple):
    # The first to be tried.
    inversion: Inversion
    effort: float
    from_peak: bool

    def tails(self, cells: GridSteps, depths: Integers) -> Work[Floats | None]:
        """The chance of reaching each depth."""
        done, moves, inversion = 0.0, cells.moves, self.inversion
        mean = float(moves @ cells.chances)
        # The steadier a loser, the more abruptly each depth is reached, and the more terms that takes.
        steadiness = -mean * math.sqrt(inversion.rounds / (float((moves - mean) ** 2 @ cells.chances) + 1e-9))
        while inversion.terms < 2 * steadiness and not inversion.is_whole:
            inversion = Inversion(inversion.rounds, 2 * inversion.terms)
        while work := self._transforms(cells, depths, inversion):
            tails, error = inversion.chances((yield from part_of(work, done, (1 + done) / 2)))
            if error <= ACCURACY:
                return tails
            inversion, done = Inversion(inversion.rounds, 2 * inversion.terms), (1 + done) / 2
        return None

    def _transforms(self, cells: GridSteps, depths: Integers, inversion: Inversion) -> Work[Complexes] | None:
        """`None` where they would cost too much."""
        z, deepest = inversion.points, int(depths[-1])
        if len(z) * len(depths) > _MOST_HELD:
            return None
        if cells.drop > 1:
            if len(z) * deepest * min(len(cells.chances), deepest // 2 + cells.drop) > _MOST_UPDATED * self.effort:
                return None
            method = first_passage.schur_from_peak if self.from_peak else first_passage.wiener_hopf_from_start
            return method(cells, z, deepest)
        if not self.from_peak:
            return first_passage.skip_free_from_start(cells, inversion, depths)
        near, expected_loss = np.ones(len(z)), -inversion.rounds * np.sum(cells.moves * cells.chances)
        # The terms besides the pole matter only for a fall twice as deep, which a steady loser has no time to make.
        if depths[0] > max(0.55 * deepest, _MOST_DEPTHS):
            near = near[:0]
        elif len(z) > 2 * _FIRST_TERMS and expected_loss > deepest / 2 > _MOST_DEPTHS:
            near = taper(2 * _FIRST_TERMS)
        if len(near) * min(2 * deepest, first_passage.MOST_FREQUENCIES) > _MOST_TRANSFORMED:
            return None
        return first_passage.skip_free_from_peak(cells, inversion, depths, near)
