"""The chance that something has happened by a given round, from E[zᵀ] for the round T at which it does.

This is the lattice formula of Abate and Whitt (1992). All of its terms give the exact chance. They alternate, so the
first few, tapered smoothly, are enough unless the chance changes abruptly near that round.
"""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from pycore.numerics.arrays import Complexes, Floats

# Later rounds leak into the answer by the square of this, and rounding is magnified by its inverse.
_DAMPING = 10**-3.5


@dataclass(frozen=True)
class Inversion:
    rounds: int
    terms: int

    @property
    def is_whole(self) -> bool:
        return self.terms > self.rounds

    @cached_property
    def points(self) -> Complexes:
        """Where the transform is needed."""
        return np.exp(self._logs)

    @cached_property
    def _logs(self) -> Complexes:
        turns = np.arange(min(self.terms, self.rounds + 1), dtype=np.complex128)
        return (math.log(_DAMPING) + 1j * math.pi * turns) / self.rounds

    @cached_property
    def _weights(self) -> Complexes:
        """A row for the sum, and one for a shorter sum."""
        weights = np.exp(-self.rounds * self._logs) / (1 - self.points) / self.rounds
        weights[0] /= 2
        if self.is_whole:
            weights[-1] /= 2
            return np.array([weights, weights])
        return np.array([weights * taper(self.terms, middle) for middle in (0.62, 0.48)])

    def chances(self, transforms: Complexes) -> tuple[Floats, float]:
        """A chance for each column of `transforms`, and the largest difference from a shorter sum, as their error."""
        longer, shorter = np.einsum("ij,jk->ik", self._weights, transforms).real
        return longer, 0.0 if self.is_whole else float(np.abs(longer - shorter).max())


@cache
def taper(terms: int, middle: float = 0.62) -> Floats:
    """Weights that sink from one to zero around this share of the terms."""
    return np.array([math.erfc((term / terms - middle) * 16 / math.sqrt(2)) / 2 for term in range(terms)])
