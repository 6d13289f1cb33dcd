"""A typical payout table for a field, in net buy-ins: each entrant adds one to the pool."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.numerics.roots import find_root

MIN_CASH = 1.6
FIRST_OVER_SECOND = 1.45
# Past these the curve no longer changes: it is flat after second place, or geometric.
_LOG_SHIFTS = (-300.0, 30.0)


class Payouts(NamedTuple):
    prizes: Floats  # from first place down
    is_fallback: bool


def paid_places(field: int, share_paid: float) -> int:
    return min(max(round(round(field * share_paid, 6)), 1), field)


@lru_cache(maxsize=8)
def typical_payouts(field: int, places: int) -> Payouts:
    """prize(k) = base + A/(k + c)^α, where first prize is 0.55·field^−0.17 of the pool and 1.45 times second."""
    if places == 1:
        return Payouts(np.array([float(field)]), is_fallback=True)
    first = 0.55 * field**0.83
    behind = np.arange(places, dtype=np.float64)

    def curve(log_shift: float) -> Floats:
        inverse = math.exp(-log_shift)  # 1/(1 + c)
        power = math.log((first - MIN_CASH) / (first / FIRST_OVER_SECOND - MIN_CASH)) / math.log1p(inverse)
        prizes: Floats = MIN_CASH + (first - MIN_CASH) * np.exp(-power * np.log1p(behind * inverse))
        return prizes

    def surplus(log_shift: float) -> float:
        return float(curve(log_shift).sum()) - field

    if first / FIRST_OVER_SECOND > MIN_CASH and surplus(_LOG_SHIFTS[0]) > 0 > surplus(_LOG_SHIFTS[1]):
        # The sum changes fastest near a shift of one, which the inverse hyperbolic sine spreads out.
        root = find_root(lambda x: surplus(math.sinh(x)), *map(math.asinh, _LOG_SHIFTS), tolerance=1e-12)
        return Payouts(curve(math.sinh(root)), is_fallback=False)
    return Payouts(_geometric_payouts(field, behind), is_fallback=True)


def _geometric_payouts(field: int, behind: Floats) -> Floats:
    """For fields where no such curve exists: its geometric limit, with the first prize set free to fit the pool."""
    base = min(MIN_CASH, 0.7 * field / len(behind))

    def ratio(first: float) -> float:
        return max(first / FIRST_OVER_SECOND - base, 0) / (first - base)

    def surplus(first: float) -> float:
        return base * len(behind) + (first - base) * (1 - ratio(first) ** len(behind)) / (1 - ratio(first)) - field

    first = find_root(surplus, base * FIRST_OVER_SECOND, field)
    return base + (first - base) * ratio(first) ** behind
