"""Simulated paths of a walk, for the statistics that have no exact form."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycore.numerics.arrays import Floats, Integers
from pycore.numerics.discrete import Discrete
from pycore.numerics.distribution import Distribution
from pycore.numerics.drawdown import drawdowns
from pycore.numerics.sample import Sample
from pycore.numerics.walk.rounds import Rounds
from pycore.numerics.work import Work, batches, stepwise

# Regaining a peak exactly does not set a new one, whichever way the sums round.
_TIE = 1e-9
# The fewest paths are those that still give the worst 5% an interval. Work is in rounds or blocks played.
_FEWEST_PATHS, _FEW_PATHS, _MOST_PATHS = 72, 400, 4000
_USUAL_WORK, _MOST_WORK = 2_000_000, 3_000_000
# In a long walk, cheap rounds are played in blocks that can lose no more than this share of the largest loss.
_BLOCK_LOSS, _LONGEST_BLOCK = 0.02, 100


class Extremes(NamedTuple):
    drawdown: Distribution
    # The furthest that the walk gets below its start.
    shortfall: Distribution


class Paths(NamedTuple):
    extremes: Extremes
    time_under_water: Distribution


class _Hits:
    """A gamble seen as a miss, which is its worst outcome, or a hit, which pays a prize on top of that."""

    def __init__(self, profit: Discrete) -> None:
        self.chance = float(profit.chances[1:].sum())
        self.prizes = Discrete(profit.values[1:] - profit.lowest, profit.chances[1:] / self.chance)
        self._are_even = bool(np.ptp(self.prizes.chances) == 0)

    def draw(self, generator: "np.random.Generator", size: int) -> Floats:
        if self._are_even:  # several times quicker than a search
            return self.prizes.values[generator.integers(len(self.prizes.values), size=size, dtype=np.intp)]
        return self.prizes.sample(generator, size)


@stepwise
def simulate(parts: Sequence[Rounds], generator: "np.random.Generator", draw: Callable[[int], Floats]) -> Work[Paths]:
    """As many paths as keep medians within about 2%, and fewer where a single one is long.

    `draw` gives the factors that reweight the parts, with a row for each of so many paths.
    """
    rounds = sum(part.count for part in parts)
    largest, is_long = max(-part.profit.lowest for part in parts), rounds * _FEW_PATHS > _MOST_WORK
    blocks = [_block(part.profit, largest) if is_long else 1 for part in parts]
    # A block's prizes are still drawn one by one.
    work = sum(
        math.ceil(part.count * min(1 / block + 0.8 * (1 - part.profit.chances[0]), 1))
        for part, block in zip(parts, blocks, strict=True)
    )
    paths = min(max(_USUAL_WORK // work, _FEW_PATHS), _MOST_PATHS, max(_MOST_WORK // work, _FEWEST_PATHS))
    return _paths(parts, blocks, work, generator, draw(paths))


def _block(profit: Discrete, largest: float) -> int:
    is_gamble = profit.lowest < min(0, profit.highest) and profit.chances[0] < 1
    return min(max(int(_BLOCK_LOSS * largest / -profit.lowest), 1), _LONGEST_BLOCK) if is_gamble else 1


def _paths(
    parts: Sequence[Rounds], blocks: Sequence[int], work: int, generator: "np.random.Generator", factors: Floats
) -> Work[Paths]:
    """Each path plays exactly the parts' rounds, in a random order of its own."""
    rounds, paths = sum(part.count for part in parts), len(factors)
    deepest, under_water, shortfall = np.zeros((3, paths))
    for batch in batches(paths, work):
        if max(blocks) > 1:
            profits, numbers = _play_in_blocks(parts, blocks, generator, factors[batch])
        else:
            profits, numbers = (
                _profits(parts)[_dealt(parts, generator, factors[batch])],
                np.arange(1, rounds + 1, dtype=np.intp),
            )
        balances = np.cumsum(profits, axis=1)
        falls = drawdowns(balances, start=0)
        is_new_peak = np.diff(balances + falls, axis=1, prepend=0) > _TIE * max(part.cost for part in parts)
        deepest[batch] = falls.max(axis=1)
        under_water[batch] = (numbers - np.maximum.accumulate(numbers * is_new_peak, axis=1)).max(axis=1)
        shortfall[batch] = -balances.min(axis=1, initial=0)
        yield batch.stop / paths
    return Paths(Extremes(Sample(deepest), Sample(shortfall)), Sample(under_water))


def _play_in_blocks(
    parts: Sequence[Rounds], blocks: Sequence[int], generator: "np.random.Generator", factors: Floats
) -> tuple[Floats, NDArray[np.intp]]:
    """The profit of each block and the rounds played by its end, with a path for each row of `factors`."""
    profits, lengths = [], []
    for part, block, factor in zip(parts, blocks, factors.T, strict=True):
        ends = np.append(np.arange(0, part.count, block, dtype=np.int64), part.count)
        lengths.append(np.diff(ends).astype(np.intp))
        if block > 1:
            profits.append(np.diff(sample_paths(part.profit, ends, factor, generator)))
        else:
            profits.append(part.profit.values[_outcomes(part, generator, factor)])
    order = generator.permuted(np.tile(np.arange(sum(map(len, lengths))), (len(factors), 1)), axis=1)
    return np.take_along_axis(np.hstack(profits), order, axis=1), np.concatenate(lengths)[order].cumsum(axis=1)


def play(parts: Sequence[Rounds], generator: "np.random.Generator", factors: Floats) -> tuple[Floats, Floats]:
    """The profit and the cost of each round, with a path for each row of `factors`."""
    outcomes = _dealt(parts, generator, factors)
    costs = np.repeat([part.cost for part in parts], [len(part.profit.values) for part in parts])
    return _profits(parts)[outcomes], costs[outcomes] if len(parts) > 1 else np.broadcast_to(costs[0], outcomes.shape)


def _profits(parts: Sequence[Rounds]) -> Floats:
    """All the outcomes of all the parts in one list, so that a round is a single index."""
    return np.concatenate([part.profit.values for part in parts])


def _dealt(parts: Sequence[Rounds], generator: "np.random.Generator", factors: Floats) -> NDArray[np.intp]:
    draws = [_outcomes(part, generator, factor) for part, factor in zip(parts, factors.T, strict=True)]
    if len(parts) == 1:
        return draws[0]
    firsts = np.cumsum([0, *(len(part.profit.values) for part in parts[:-1])]).tolist()
    return generator.permuted(np.concatenate(list(map(np.add, firsts, draws)), axis=1), axis=1)


def _outcomes(part: Rounds, generator: "np.random.Generator", factors: Floats) -> NDArray[np.intp]:
    levels = generator.random((len(factors), part.count))
    is_reweighted = (factors != 1).any()
    return part.profit.places_at(1 - (1 - levels) / np.maximum(factors, 1e-30)[:, None] if is_reweighted else levels)


def sample_paths(profit: Discrete, checkpoints: Integers, factors: Floats, generator: "np.random.Generator") -> Floats:
    """The total after each checkpoint's number of rounds. There is a row for each path, reweighted by its factor."""
    hits = _Hits(profit)
    stretches = np.diff(checkpoints, prepend=0).astype(np.intp)
    counts = generator.binomial(stretches, np.minimum(hits.chance * factors[:, None], 1))
    totals = np.empty(counts.shape)
    for batch in batches(len(counts), int(counts.sum(axis=1).max()) + 1):
        ends = counts[batch].cumsum()
        won = np.concatenate([[0], hits.draw(generator, int(ends[-1])).cumsum()])[ends].reshape(len(batch), -1)
        won[1:] -= won[:-1, -1:].copy()
        totals[batch] = won + profit.lowest * checkpoints
    return totals
