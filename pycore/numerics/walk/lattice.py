"""A walk on a lattice: at each step it drops by a fixed amount, and then rises by a random whole number of cells."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import sub
from typing import NamedTuple

import numpy as np

from pycore.numerics.arrays import Floats, Integers
from pycore.numerics.discrete import Discrete
from pycore.numerics.work import Work, part_of, stepwise

# Sums are counted in whole billionths, so that a balance of exactly one stake is never taken for less.
BILLION = 10**9
# Paths with a chance under exp(−36), or 2·10⁻¹⁶, are not followed.
_LOG_NEGLIGIBLE = 36
# Costs are in additions of one cell.
_CALL_COST, _FFT_COST = 1500, 40
_WIDEST = 2**18
# NumPy has a quick loop for a kernel this short.
_SHORT = 11
_LONGEST_STRIDE = 32


class Absorption(NamedTuple):
    """What becomes of a walk that stops under the floor. Places are in cells from its start."""

    # The chance of ruin at step 1, 2, …
    ruins: Floats
    # The mean place of ruin, counted as zero for a walk that is not ruined before the last step.
    ruined_at: float
    # Where the last step leaves a walk that was not ruined before it, up to its `top`.
    places: Floats
    chances: Floats


@dataclass(frozen=True)
class LatticeWalk:
    """It starts `room` above the floor, and is ruined once it is strictly under it. `rises` ascend from zero."""

    rises: Integers
    chances: Floats
    drop: Fraction
    room: Fraction
    steps: int
    # Paths that are sure to end this far above the floor are not followed.
    top: int = 0

    @cached_property
    def depths(self) -> Floats:
        """For n = 0, …, `steps`: how far under its start the walk can get within n steps, bar a negligible chance."""
        return _chernoff_bounds(float(self.drop) - self._coarse.values, self._coarse.chances, self.steps)

    @cached_property
    def _heights(self) -> Floats:
        """The most that n rises can add up to, bar a negligible chance."""
        return _chernoff_bounds(self._coarse.values, self._coarse.chances, self.steps)

    @cached_property
    def _coarse(self) -> Discrete:
        return Discrete(self.rises.astype(np.float64), self.chances).coarsened

    def regridded(self, cells: Fraction | int) -> "LatticeWalk":
        """The walk on a grid of `cells` to the drop. A rise between two cells is shared so as to keep its mean."""
        scale = cells / self.drop
        top = math.ceil(self.top * scale)
        # No rise need be larger than all the drops and the top together.
        places = np.minimum(self.rises * float(scale.numerator) / scale.denominator, float(cells) * self.steps + top)
        rises = Discrete(places, self.chances).in_cells(1)
        # The walk then moves in parts of a cell no finer than the drop's, so finer room would never be used.
        room = Fraction(math.floor(self.room * scale * cells.denominator), cells.denominator)
        return LatticeWalk(rises.values.astype(np.int64), rises.chances, Fraction(cells), room, self.steps, top)

    def cost(self, steps: int) -> float:
        """The work of `absorption`."""
        low, high = self._windows(steps)
        widths = (high[1:] - low[:-1])[np.logical_and.accumulate(high > low)[:-1]].astype(np.float64)
        if np.any(widths > _WIDEST):
            return math.inf
        rises = np.searchsorted(self.rises, widths)
        return float(np.sum(np.minimum(_cost_by_shifts(rises, widths), _cost_by_fft(widths))))

    @stepwise
    def absorption(self, steps: int) -> Work[Absorption]:
        """Over the first `steps`, by recursion on the distribution of the sum of the rises."""
        low, high = (bounds.tolist() for bounds in self._windows(steps))
        ruins, ruined_at, reached, ruined = np.zeros(steps), 0.0, np.ones(1), 0
        one_rise, drop, step = _Convolver(self.rises, self.chances), float(self.drop), 0
        by_stride, widest = {1: one_rise}, max(map(sub, high[1:], low))
        while step < steps:
            if ruined:
                ruined_at += ruins[step - 1] * (low[step - 1] - step * drop)
                ruined_at += reached[:ruined].dot(np.arange(ruined, dtype=np.float64)) if ruined > 1 else 0
            if high[step] <= low[step]:
                reached = np.zeros(0)
                break
            # Where a drop is a small part of a cell, many steps pass before the floor next takes anyone.
            quiet = min(bisect_right(low, low[step], step), steps) - step
            stride = min(1 << quiet.bit_length() - 1, _LONGEST_STRIDE) if one_rise.backwards is None else 1
            if stride not in by_stride:
                by_stride[stride] = yield from part_of(one_rise.repeated(stride, widest), step / steps, step / steps)
            reached = by_stride[stride](reached[ruined:], high[step + stride] - low[step])
            step += stride
            if ruined := low[step] - low[step - 1]:
                ruins[step - 1] = reached[:ruined].sum()
            if len(reached) > 2000 or stride > 1 or not step % 16:
                yield step / steps
        places = np.arange(len(reached), dtype=np.float64) + float(low[steps - 1] - steps * self.drop)
        return Absorption(np.maximum(ruins, 0), ruined_at, places, np.maximum(reached, 0))

    def _windows(self, steps: int) -> tuple[Integers, Integers]:
        """The sums to follow at each step. Under `low` the walk is ruined, and from `high` up it ends over the top."""
        counts = np.arange(steps + 1, dtype=np.int64)
        scale = math.lcm(self.drop.denominator, self.room.denominator)
        needed = -((int(self.room * scale) - counts * int(self.drop * scale)) // scale)
        depths = self.depths[: steps + 1]
        unlikely = np.floor(counts * float(self.drop) - depths).astype(np.int64) - 1
        low = np.maximum.accumulate(np.maximum(np.maximum(needed, unlikely), 0))
        safe = np.minimum(needed + depths[::-1] + 2, needed[-1]) + self.top
        high = np.minimum(safe, self._heights[: steps + 1] + 2).astype(np.int64)
        return low, np.maximum(high, low)


def _chernoff_bounds(moves: Floats, chances: Floats, steps: int) -> Floats:
    """Bounds on the running maximum after 0, …, `steps` moves, by Doob's inequality at the best of several rates."""
    largest = max(float(moves.max()), 0.0)
    if not largest:
        return np.zeros(steps + 1)
    rates = 2.0 ** np.arange(-12, 16, 0.75) / largest
    growths = rates * largest + np.log((chances * np.exp(rates[:, None] * (moves - largest))).sum(axis=1))
    slopes, starts = np.append(np.maximum(growths, 0) / rates, largest), np.append(_LOG_NEGLIGIBLE / rates, 0)
    # Each bound is a straight line in the steps, and they take turns at being the best as the rate falls.
    with np.errstate(divide="ignore", invalid="ignore"):
        crossings = (starts[:-1] - starts[1:]) / (slopes[1:] - slopes[:-1])
    crossings = crossings[(crossings > 0) & (crossings < steps)]
    bends = np.unique(np.concatenate([[0, steps], np.floor(crossings), np.ceil(crossings)]))
    reach: Floats = np.interp(np.arange(steps + 1), bends, (starts + bends[:, None] * slopes).min(axis=1))
    return reach


def _cost_by_shifts(rises: Integers | int, width: Floats | int) -> Floats | int:
    return rises * (width + _CALL_COST) + _CALL_COST


def _cost_by_fft(width: Floats | int) -> Floats | int:
    return _FFT_COST * 3 // 2 * width + 12 * _CALL_COST


class _Convolver:
    """Convolves a law with one rise, by shifted copies or by FFT, whichever is cheaper."""

    def __init__(self, rises: Integers, chances: Floats) -> None:
        self.rises, self.chances = rises, chances
        self.size, self.spectrum = 0, np.zeros(0, dtype=np.complex128)
        self.backwards = np.bincount(rises.astype(np.intp), chances)[::-1].copy() if rises[-1] < _SHORT else None

    def __call__(self, law: Floats, width: int) -> Floats:
        """The first `width` cells of the result."""
        if self.backwards is not None and 0 < len(law) > width - len(self.backwards):
            return np.correlate(law, self.backwards, "full")[:width]
        count = int(self.rises.searchsorted(width))
        if _cost_by_fft(width) < _cost_by_shifts(count, width):
            return self._by_fft(law[:width], width)
        result = np.zeros(width)
        for rise, chance in zip(self.rises[:count].tolist(), self.chances[:count].tolist(), strict=True):
            part = law[: width - rise]
            result[rise : rise + len(part)] += chance * part
        return result

    def repeated(self, count: int, widest: int) -> Work["_Convolver"]:
        """For the sum of so many rises, in laws of up to `widest` cells."""
        law = np.ones(1)
        for done in range(count):
            law = self(law, widest)
            yield done / count
        # The last rise stands for all that are too large to matter, which may be all there are.
        (rises,) = (law > 0).nonzero()
        return _Convolver(np.append(rises, widest).astype(np.int64), np.append(law[rises], 0))

    def _by_fft(self, law: Floats, width: int) -> Floats:
        size = 2 << (width - 1).bit_length()
        if width <= size * 3 // 8:
            size = size * 3 // 4
        if size != self.size:
            kernel, near = np.zeros(size), self.rises < size // 2
            kernel[self.rises[near].astype(np.intp)] = self.chances[near]
            self.size, self.spectrum = size, np.fft.rfft(kernel)
        return np.fft.irfft(np.fft.rfft(law, size) * self.spectrum, size)[:width]
