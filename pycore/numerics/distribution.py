"""The distribution of a random quantity, whether it was calculated or sampled."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np

from pycore.numerics import normal
from pycore.numerics.arrays import Floats
from pycore.numerics.floats import uncertain
from pycore.numerics.result import EXACT, Method
from pycore.numerics.work import Work

_MOMENT_STEPS = 48


class Distribution(ABC):
    """An answer that is not exact is a `Result`. The default methods suit a continuous distribution."""

    @property
    def method(self) -> Method:
        return EXACT

    @abstractmethod
    def sf(self, value: float) -> float:
        """The survival function: the chance of strictly more."""

    @abstractmethod
    def quantile(self, level: float) -> float:
        """The smallest value whose `cdf` reaches this level."""

    def cdf(self, value: float) -> float:
        return 1 - self.sf(value)

    def below(self, value: float) -> float:
        """The chance of strictly less."""
        return self.cdf(value)

    def at_least(self, value: float) -> float:
        return self.sf(value)

    @property
    def mean(self) -> float:
        return self._moments[0]

    @property
    def sd(self) -> float:
        return self._moments[1]

    @cached_property
    def _moments(self) -> tuple[float, float]:
        """Integrals of the survival function. It is flat at both ends, where the midpoint rule is at its best."""
        low, high = self.quantile(1e-8), self.quantile(1 - 1e-8)
        step = (high - low) / _MOMENT_STEPS
        tails = [self.sf(low + step * (k + 0.5)) for k in range(_MOMENT_STEPS)]
        first = step * sum(tails)
        second = step**2 * (sum((2 * k + 1) * tail for k, tail in enumerate(tails)) - 1 / 12)
        return low + first, math.sqrt(max(second - first**2, 0))

    def prepared(self, value: float | None = None) -> Work[Self]:
        """Itself, after any long work that a chance at this value needs, or with none, that its usual quantiles do."""
        yield from ()
        return self

    def resolves(self, tail: float) -> bool:
        """Whether the method can tell a chance this small from nothing."""
        return True

    def curve(self, values: Sequence[float]) -> Sequence[float] | Floats:
        """`at_least` at each value, without the intervals, for a chart."""
        return [float(self.at_least(value)) for value in values]

    def histogram(self, bars: int, tail: float) -> tuple[Floats, Floats]:
        """Edges and chances of at most `bars` bars that leave out `tail` at each end."""
        edges = np.linspace(self.quantile(tail), self.quantile(1 - tail), bars + 1)
        return edges, -np.diff(self.curve(edges.tolist()))


class Normal(Distribution):
    def __init__(self, mean: float, sd: float) -> None:
        self._moments = mean, sd

    def sf(self, value: float) -> float:
        return uncertain(normal.cdf((self.mean - value) / self.sd))

    def cdf(self, value: float) -> float:
        return uncertain(normal.cdf((value - self.mean) / self.sd))

    def pdf(self, value: float) -> float:
        return normal.pdf((value - self.mean) / self.sd) / self.sd

    def quantile(self, level: float) -> float:
        return self.mean + normal.quantile(level) * self.sd
