"""The standard normal law, accurate far into its tails."""

import math
from statistics import NormalDist


def pdf(z: float) -> float:
    return math.exp(-z * z / 2) / math.sqrt(2 * math.pi)


def cdf(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


def quantile(chance: float) -> float:
    return NormalDist().inv_cdf(chance)


def mills_ratio(z: float) -> float:
    """(1 − Φ(z)) / φ(z) for z ≥ 0, which stays ordinary where both parts underflow."""
    if z < 20:
        return cdf(-z) / pdf(z)
    continued_fraction = z
    for depth in range(12, 0, -1):
        continued_fraction = z + depth / continued_fraction
    return 1 / continued_fraction
