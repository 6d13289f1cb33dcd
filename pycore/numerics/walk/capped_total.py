"""The sum of many draws from a law with rare, huge values: its bulk, and its chances of ending on either side of zero.

Two things are done to the law before `sum_of` adds it up. Values too large to matter are capped, so that a jackpot
does not coarsen the grid. And where the values' own unit is too fine, the grid is a round number: round values stay on
it, and so a sum of exactly zero is still told from a small gain.
"""

import math
from typing import NamedTuple

import numpy as np

from pycore.numerics.arrays import Integers
from pycore.numerics.discrete import Discrete
from pycore.numerics.floats import uncertain
from pycore.numerics.walk.lattice import BILLION
from pycore.numerics.walk.rounds import Rounds
from pycore.numerics.walk.total import sum_of
from pycore.numerics.work import Work, part_of, stepwise

# The law is kept up to this percentile, and up to zero.
KEPT = 0.999
_ROUGH = 0.25
_MOST_POINTS = 2**19


class CappedTotal(NamedTuple):
    # Its values above the percentile `KEPT` are capped, so its mean and variance are too low.
    law: Discrete
    below_zero: float
    above_zero: float


@stepwise
def capped_total(rounds: Rounds) -> Work[CappedTotal]:
    count, profits = rounds.count, np.round(rounds.profit.values * BILLION).astype(np.int64)
    lowest, highest = count * int(profits[0]), count * int(profits[-1])
    if count == 1 or lowest == highest:
        total = rounds.profit.scaled(count)
    else:
        cells, unit = yield from _in_cells(profits - profits[0], rounds, -lowest)
        # Integer arithmetic tells whether breaking even lies exactly on a cell, where floats might not.
        zero, rest = divmod(-lowest, unit)
        total = cells.scaled(1, -zero).scaled(unit / BILLION, -rest / BILLION)
    below = 0.0 if lowest >= 0 else 1.0 if highest < 0 else uncertain(total.below(0))
    above = 0.0 if highest <= 0 else 1.0 if lowest > 0 else uncertain(total.sf(0))
    return CappedTotal(total, below, above)


def _in_cells(gains: Integers, rounds: Rounds, to_zero: int) -> Work[tuple[Discrete, int]]:
    """The sum of the gains in whole cells, and the cell in billionths."""
    count, chances = rounds.count, rounds.profit.chances
    rough = yield from part_of(sum_of.steps([(Discrete(gains / BILLION, chances), count)], _ROUGH), 0, 0.2)
    # One draw over the cap carries the sum past all that is kept, and it does so when capped as well.
    cap = 2 * max(rough.quantile(KEPT) + rough.step, to_zero / BILLION, 1)
    capped = np.minimum(gains, min(math.ceil(cap) * BILLION, int(gains[-1])))
    if capped[-1] < gains[-1]:
        rough = yield from part_of(sum_of.steps([(Discrete(capped / BILLION, chances), count)], _ROUGH), 0.2, 0.4)
    finest = (rough.highest - rough.lowest) * BILLION / _MOST_POINTS
    # Capped values are set to zero here, so that they do not affect the common divisor.
    own = int(np.gcd.reduce(np.where(capped < gains, 0, gains))) or BILLION
    unit = own if own >= finest else _round_number(finest)
    yield 0.4
    cells = Discrete.of(np.where(capped < gains, -(-capped // unit) * unit, gains), chances).in_cells(unit)
    yield 0.5
    total = yield from part_of(sum_of.steps([(Discrete(cells.values, cells.chances), count)]), 0.5, 0.9)
    values = np.round(total.values) if total.exact else total.values
    return Discrete(values, total.chances, max(total.step, cells.step)), unit


def _round_number(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, … that is large enough."""
    power: int = 10 ** max(0, math.floor(math.log10(least)))
    return next(size * power for size in (1, 2, 5, 10) if size * power >= least)
