"""First passage by the hitting-time theorem, for a skip-free walk: one that drops one cell at most.

Such a walk first reaches the depth x at step n with chance (x/n)·P(Sₙ = −x) (Kemperman, 1961).
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pycore.numerics.arrays import Complexes, Floats
from pycore.numerics.floats import power
from pycore.numerics.walk.lattice import Absorption, LatticeWalk
from pycore.numerics.work import Work, part_of, stepwise

# The transform's period is this many times the walk's greatest depth.
_PERIOD_IN_DEPTHS = 4
# Damping by exp(−28) over a period keeps large rises from wrapping round, and magnifies rounding by at most exp(7).
_DAMPING = 28
# Where a walk ends is read off half a period, so there the damping is milder, and magnifies by at most exp(12).
_END_DAMPING = 24
_NEGLIGIBLE = 1e-13
_LONGEST_PERIOD = 2**21
_TERM_COST = 2
_TERMS_A_BLOCK, _TERMS_A_CALL = 2**17, 6000


@stepwise
def passage_chances(walk: LatticeWalk) -> Work[Floats]:
    """The chance of first passing under the floor at each step."""
    ruins = np.zeros(walk.steps)
    one_step, landing = _transforms(walk)
    yield 0.0
    # No ruin comes before the walk can get so deep, and by then most frequencies have faded.
    first = max(int(walk.depths.searchsorted(float(walk.room))) - 1, 0)
    order, lifetimes = _by_lifetime(one_step, first)
    one_step = one_step[order]
    landing = landing[order] * (power(one_step, first) if first else 1)
    for done, terms, block in _powers(one_step, lifetimes, landing, range(first, len(ruins))):
        # Only the real part of the product is needed, which takes half the work.
        ruins[done : done + len(block)] = np.einsum("ij,j->i", block.view(np.float64), terms.conj().view(np.float64))
        yield (done + len(block)) / len(ruins)
    return np.maximum(ruins / np.arange(1, walk.steps + 1, dtype=np.float64), 0)


def absorption_cost(walk: LatticeWalk) -> float:
    """The work of `hitting_time_absorption`, in additions of one cell. The walk must have no more room than depth."""
    first, second = _period(walk), _end_period(walk)
    if max(first, second) > _LONGEST_PERIOD:
        return math.inf
    return _TERM_COST * float(np.minimum(_lifetimes(_transforms(walk)[0]), walk.steps).sum()) * (1 + second / first)


@stepwise
def hitting_time_absorption(walk: LatticeWalk) -> Work[Absorption]:
    """Where a free walk would end, less where those that were ruined would have gone on to."""
    size, landing = _end_period(walk), -math.floor(walk.room) - 1
    ruins = yield from part_of(passage_chances.steps(walk), 0, 0.5)
    one_step = _one_step(walk, size, _END_DAMPING)
    yield 0.5
    (order, lifetimes), latest_first = _by_lifetime(one_step, 0), np.trim_zeros(ruins[:-1][::-1], "b").copy()
    gone_on = np.zeros(len(order), dtype=np.complex128)
    for done, terms, block in _powers(one_step[order], lifetimes, np.ones_like(gone_on), range(len(latest_first))):
        sums = np.einsum("i,ij->j", latest_first[done : done + len(block)], block.view(np.float64))
        gone_on[: len(terms)] += terms * sums.view(np.complex128)
        yield 0.5 + (done + len(block)) / len(latest_first) / 2
    spectrum, alive = np.zeros_like(one_step), order[lifetimes > walk.steps - 1]
    spectrum[alive] = power(one_step[alive], walk.steps)
    spectrum[order] -= gone_on * np.exp(-(_END_DAMPING + 2j * np.pi * order) / size * landing)
    places = np.arange(max(landing, -math.ceil(walk.depths[-1])), walk.top + landing + 1, dtype=np.intp)
    chances = np.fft.irfft(spectrum, size)[places] * np.exp(_END_DAMPING / size * places)
    return Absorption(ruins, landing * float(ruins[:-1].sum()), places.astype(np.float64), np.maximum(chances, 0))


def _by_lifetime(one_step: Complexes, skipped: int) -> tuple[NDArray[np.intp], Floats]:
    """The frequencies that outlive `skipped` steps and their lifetimes, the longest first."""
    lifetimes = _lifetimes(one_step)
    order = np.flatnonzero(lifetimes > skipped)
    order = order[np.argsort(-lifetimes[order])]
    return order, lifetimes[order]


def _first_powers(bases: Complexes, rows: int) -> Complexes:
    """By doubling, since `cumprod` down the rows is several times slower."""
    powers, known = np.empty((rows, len(bases)), dtype=np.complex128), 1
    powers[0] = bases
    while more := min(known, rows - known):
        np.multiply(powers[:more], powers[known - 1], out=powers[known : known + more])
        known += more
    return powers


def _powers(
    one_step: Complexes, lifetimes: Floats, terms: Complexes, steps: range
) -> Iterator[tuple[int, Complexes, Complexes]]:
    """Blocks of the `terms` times each further power of a step: the steps done, the terms so far, and a row for each
    next step to multiply them by. Negligible frequencies are dropped."""
    powers, fading, done = np.zeros((0, 0), dtype=np.complex128), -lifetimes, steps.start
    while done < steps.stop and (active := int(fading.searchsorted(-done))):
        if not 0.7 * powers.shape[1] < active <= powers.shape[1]:
            # A table lasts about as many steps again as are done. Its rows weigh the making of it against the calls.
            rows = math.isqrt(min(done + 32, len(steps)) * (2 + _TERMS_A_CALL // active))
            rows = min(max(_TERMS_A_BLOCK // active, 1), rows)
            powers, terms = _first_powers(one_step[:active], rows), terms[:active]
        block = powers[: steps.stop - done]
        yield done, terms, block
        terms, done = terms * block[-1], done + len(block)


def _lifetimes(one_step: Complexes) -> Floats:
    """The steps that each frequency takes to become negligible."""
    with np.errstate(divide="ignore"):
        steps: Floats = math.log(_NEGLIGIBLE) / np.minimum(np.log(one_step.real**2 + one_step.imag**2) / 2, -1e-12)
    return steps


def _period(walk: LatticeWalk) -> int:
    return 1 << math.ceil(math.log2(_PERIOD_IN_DEPTHS * (walk.depths[-1] + int(walk.drop))))


def _end_period(walk: LatticeWalk) -> int:
    return 2 << math.ceil(math.log2(walk.depths[-1] + walk.top - walk.room + 2))


def _one_step(walk: LatticeWalk, size: int, damping: float) -> Complexes:
    near = walk.rises < size
    moves = (walk.rises[near] - int(walk.drop)).astype(np.intp)
    step = np.zeros(size)
    step[moves] = walk.chances[near] * np.exp(-damping / size * moves)
    return np.fft.rfft(step)


def _transforms(walk: LatticeWalk) -> tuple[Complexes, Complexes]:
    """Those of one step and of the weighted landing place: n·P(ruin at n) = Re Σ landing·stepⁿ."""
    size, depth = _period(walk), math.floor(walk.room) + 1
    places = np.zeros(size)
    places[depth] = depth * math.exp(-_DAMPING / size * depth)
    landing = np.fft.rfft(places) / size
    landing[1:-1] *= 2  # each also stands for its conjugate
    return _one_step(walk, size, _DAMPING), landing
