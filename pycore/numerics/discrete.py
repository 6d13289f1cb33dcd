"""A discrete distribution: the values that a random quantity can take, and the chance of each."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.numerics import grid
from pycore.numerics.arrays import Floats
from pycore.numerics.distribution import Distribution
from pycore.numerics.result import EXACT, Method, Result

# A CDF that should reach a level exactly, as a fair coin's reaches one half, may fall short by rounding.
_TIE = 1e-12
# `coarsened` leaves a law of so many values alone, and otherwise keeps one in each such share of their size.
_FEW_VALUES, _COARSE_SPACING = 600, 0.02


@dataclass(frozen=True, eq=False)
class Discrete(Distribution):
    """Finitely many `values` in ascending order, with `chances` that sum to one."""

    values: Floats
    chances: Floats
    # The step of the grid that values were moved onto, and so their accuracy. Zero where the law is exact.
    step: float = 0.0
    # The mean, where a model knows it. Summing could lose a thin edge to rounding, or find one in a fair game.
    known_mean: float | None = None

    def __post_init__(self) -> None:
        values, chances = self.values, self.chances
        if values.ndim != 1 or values.shape != chances.shape or not len(values):
            raise ValueError("a law needs one chance for each of its values")
        if not (math.isfinite(values[-1] - values[0]) and (values[1:] >= values[:-1]).all()):
            raise ValueError("a law's values must be finite and ascend")
        if not chances.min() >= 0:
            raise ValueError(f"a law's chances must not be negative, and one is {chances.min()}")
        if not abs(chances.sum() - 1) < 1e-9:
            raise ValueError(f"a law's chances must sum to 1, and not to {chances.sum()}")

    @classmethod
    def of(cls, values: ArrayLike, chances: ArrayLike, step: float = 0.0, mean: float | None = None) -> "Discrete":
        """From values in any order. Equal ones are merged, and impossible ones dropped."""
        values, chances = np.asarray(values, np.float64), np.asarray(chances, np.float64)
        if (values[1:] > values[:-1]).all() and chances.all():
            return cls(values.copy(), chances.copy(), step, mean)
        (order,) = chances.nonzero()
        order = order[values[order].argsort(kind="stable")]
        values = values[order]
        (firsts,) = np.concatenate([[True], values[1:] != values[:-1]]).nonzero()
        return cls(values[firsts], np.add.reduceat(chances[order], firsts), step, mean)

    @classmethod
    def mixture(cls, weighted: Iterable[tuple["Discrete", float]], mean: float | None = None) -> "Discrete":
        """A draw from one of the laws, picked in proportion to its weight."""
        laws, weights = zip(*weighted, strict=True)
        chances = [law.chances * (weight / sum(weights)) for law, weight in zip(laws, weights, strict=True)]
        values, step = np.concatenate([law.values for law in laws]), max(law.step for law in laws)
        return cls.of(values, np.concatenate(chances), step, mean)

    def __add__(self, other: "Discrete") -> "Discrete":
        """The sum of two independent draws, pair by pair. `RandomWalk.total` sums many."""
        sums, chances = self.values[:, None] + other.values, self.chances[:, None] * other.chances
        return Discrete.of(sums.ravel(), chances.ravel(), self.step + other.step, self.mean + other.mean)

    def __repr__(self) -> str:
        return f"<Discrete of {len(self.values)} values from {self.lowest:g} to {self.highest:g}, mean {self.mean:g}>"

    @property
    def exact(self) -> bool:
        return self.step == 0

    @property
    def method(self) -> Method:
        return EXACT if self.exact else grid.ON_A_GRID

    def _with_step(self, value: float) -> float:
        return value if self.exact else Result.around(value, self.method, self.step)

    @property
    def lowest(self) -> float:
        return float(self.values[0])

    @property
    def highest(self) -> float:
        return float(self.values[-1])

    @cached_property
    def mean(self) -> float:
        known = self.known_mean
        return self._with_step(float(np.sum(self.values * self.chances))) if known is None else known

    def mean_of(self, function: Callable[[float], float]) -> float:
        return float(np.sum(self.chances * np.array([function(value) for value in self.values.tolist()])))

    @cached_property
    def variance(self) -> float:
        return float(np.sum((self.values - float(self.mean)) ** 2 * self.chances))

    @property
    def sd(self) -> float:
        return self._with_step(math.sqrt(self.variance))

    @cached_property
    def _cdf(self) -> Floats:
        return np.cumsum(self.chances)

    def _chance(self, side: Callable[[Floats, float], NDArray[np.bool_]], value: float) -> float:
        """A grid may have moved any value by a step, which gives the chance its interval."""

        def of(value: float) -> float:
            chosen = side(self.values, value)
            return 1.0 if chosen.all() else min(1.0, float(np.sum(self.chances[chosen])))

        if self.exact:
            return of(value)
        return Result(of(value), self.method, *sorted([of(value - self.step), of(value + self.step)]))

    def sf(self, value: float) -> float:
        return self._chance(np.greater, value)

    def below(self, value: float) -> float:
        return self._chance(np.less, value)

    def at_least(self, value: float) -> float:
        return self._chance(np.greater_equal, value)

    def quantile(self, level: float) -> float:
        place = min(int(self._cdf.searchsorted(level - _TIE)), len(self.values) - 1)
        value = float(self.values[place])
        if self.step and 0 < place < len(self.values) - 1:
            before, own, after = self.chances[place - 1 : place + 2].tolist()
            width = float(self.values[place + 1] - self.values[place - 1]) / 2
            # Where a law on a grid is smooth, a point stands for half a step on either side of it.
            if width < 1.01 * self.step and 0 < own < 2 * min(before, after):
                value += width * (0.5 - min(max(float(self._cdf[place]) - level, 0) / own, 1))
        return self._with_step(value)

    def scaled(self, factor: float, shift: float = 0.0) -> "Discrete":
        """The law of `factor`·X + `shift`, for a positive factor."""
        mean = None if self.known_mean is None else self.known_mean * factor + shift
        return Discrete(self.values * factor + shift, self.chances, self.step * factor, mean)

    def capped(self, cap: float) -> "Discrete":
        """The law of min(X, `cap`)."""
        return Discrete(np.minimum(self.values, cap), self.chances, self.step)

    @cached_property
    def coarsened(self) -> "Discrete":
        """A long table of prizes in a few hundred values, the rest being split between their neighbours.

        That keeps the mean and adds under 0.01% to the variance, so a bound on its tails holds for this law too.
        """
        if len(self.values) <= _FEW_VALUES:
            return self
        bands = np.floor(np.log(self.values - self.lowest + 1e-300) / _COARSE_SPACING)
        kept = np.unique(np.append(self.values[np.diff(bands, prepend=-np.inf) > 0], self.highest))
        return Discrete(kept, grid.shared_out(self.values, self.chances, kept), self.step, self.known_mean)

    def in_cells(self, cell: float) -> "Discrete":
        """The distribution of X/`cell` on whole numbers."""
        places = self.values / cell
        step = max(self.step / cell, float(grid.added_variance(places, self.chances) > 0))
        return Discrete.of(*grid.split(places, self.chances), step)

    def sample(self, generator: "np.random.Generator", size: int | tuple[int, ...]) -> Floats:
        return self.values[self.places_at(generator.random(size))]

    def places_at(self, levels: Floats) -> NDArray[np.intp]:
        """The quantiles of many levels, as indices of `values`."""
        if self.chances[0] < 0.75:
            return np.searchsorted(self._cdf[:-1], levels)
        # Most entries to a tournament win nothing, and need no search.
        places, later = np.zeros(levels.shape, np.intp), np.flatnonzero(levels > self.chances[0])
        places.put(later, np.searchsorted(self._cdf[:-1], levels.take(later)))
        return places

    def histogram(self, bars: int, tail: float) -> tuple[Floats, Floats]:
        """Every bar spans the same number of values. Otherwise the bars would alternate in height for no reason."""
        low, high = float(self.quantile(tail)), float(self.quantile(1 - tail))
        gaps = np.diff(self.values)
        spacing = max(float(gaps.min()), (high - low) * 1e-9, 1e-12) if len(gaps) else 1.0
        places = round((high - low) / spacing) + 1
        width = math.ceil(places / bars)
        edges = low + spacing * (np.arange(math.ceil(places / width) + 1, dtype=np.float64) * width - 0.5)
        cdf = np.concatenate([[0], self._cdf])
        return edges, np.diff(cdf[np.searchsorted(self.values, edges, side="right")])


def binomial(trials: int, chance: float, deviations: float = 39) -> Discrete:
    """The number of successes, for 0 < `chance` < 1. The tails left out are by default too small for a float."""
    mode = min(math.floor((trials + 1) * chance), trials)
    reach = math.ceil(deviations * math.sqrt(trials * chance * (1 - chance))) + 200
    counts = np.arange(max(0, mode - reach), min(trials, mode + reach) + 1, dtype=np.float64)
    log_ratios = np.log((trials - counts[:-1]) / counts[1:] * (chance / (1 - chance)))
    # Summing outward from the mode keeps the rounding error in the tails, where it weighs nothing.
    centre = mode - int(counts[0])
    logs = np.concatenate([-np.cumsum(log_ratios[:centre][::-1])[::-1], [0.0], np.cumsum(log_ratios[centre:])])
    weights = np.exp(logs)
    return Discrete(counts, weights / weights.sum())
