"""Confidence intervals of a mean whose spread and skew are estimated from the same sample."""

import math

from pycore.numerics import normal

FEWEST_DEGREES = 4


def quantile(chance: float, degrees: float) -> float:
    """Of Student's law, by Fisher's expansion. At 0.975 it is within 0.04% from FEWEST_DEGREES on."""
    z = normal.quantile(chance)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / degrees**power for power, term in enumerate(terms))


def skewed_interval(mean: float, error: float, skew: float, degrees: float) -> tuple[float, float]:
    """The 95% interval by Hall's transformation (1992). `skew` is that of the mean, not of one observation."""

    def untransformed(score: float) -> float:
        shifted = score - skew / 6
        root = math.cbrt(1 + skew * shifted)
        # 3·(root − 1)/skew, in a form that holds at zero skew too.
        return 3 * shifted / (root * root + root + 1)

    score = quantile(0.975, max(degrees, FEWEST_DEGREES))
    return mean - error * untransformed(score), mean - error * untransformed(-score)
