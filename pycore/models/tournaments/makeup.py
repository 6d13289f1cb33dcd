"""Playing for a backer with makeup. Sums are money.

After a period with result X and makeup M, the player gets their share of max(X − M, 0), and M becomes max(M − X, 0).
So what is shared over a whole deal is how far the highest total at a period's end passes the starting makeup.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.numerics.discrete import Discrete
from pycore.numerics.floats import net
from pycore.numerics.result import marked
from pycore.numerics.sample import Sample
from pycore.numerics.walk import RandomWalk
from pycore.numerics.walk.averaging import AVERAGED
from pycore.numerics.walk.running_maximum import peaks_of
from pycore.numerics.walk.simulation import play
from pycore.numerics.walk.total import sum_of
from pycore.numerics.work import Work, batches, in_turn, part_of, remembered, stepwise

# With a sample: the edges' spacing in deviations of a deal's total, the fineness of each, and how many share a grid.
_SPACING, _AT_ONE_EDGE, _EDGES_AT_ONCE = 1.7, 0.25, 5
# The cells that may be kept in all, for a known edge and with a sample.
_MOST_KEPT, _MOST_KEPT_IN_DOUBT = 1_500_000, 3_000_000
# For the backer's bankroll: the entries that are played out, and the periods that are drawn.
_PLAYED_ENTRIES, _DRAWN_PERIODS = 150_000, 200_000
_FEWEST_DEALS, _MOST_DEALS = 160, 4000


class _AtEdge(NamedTuple):
    period: RandomWalk
    result: Discrete
    chance: float


class Settlement(NamedTuple):
    """How a deal ends."""

    # All that was split between the two.
    shared: Discrete
    backer: Discrete
    makeup: Discrete
    backer_loss_chance: float
    in_makeup: float
    nothing_shared: float


@dataclass(frozen=True)
class Deal:
    period: RandomWalk
    periods: int
    # The player's.
    share: float
    makeup: float

    @property
    def whole(self) -> RandomWalk:
        """All of its periods as one."""
        return self.period.over(self.periods * self.period.count)

    @property
    def expectation(self) -> float:
        """Of the play itself, for both sides together."""
        return self.periods * self.period.expectation

    def player_profit(self, end: Settlement) -> float:
        return self.share * end.shared.mean

    def backer_profit(self, end: Settlement) -> float:
        return net([self.expectation, -self.player_profit(end)])

    def break_even_share(self, end: Settlement) -> float | None:
        """The player's share that leaves the backer nothing on average. With a losing player there is none."""
        return self.expectation / max(end.shared.mean, self.expectation) if self.expectation > 0 else None

    def player_profit_settled_once(self) -> float:
        """If they counted up only at the very end."""
        total = self.whole.total().law
        return marked(self.share * float(total.chances @ self._shared(total.values)), total.method)

    def accounts(self, totals: Floats) -> tuple[Floats, Floats]:
        """The player's pay so far and the makeup, given the running total at the start and after each period."""
        peaks = np.maximum.accumulate(totals)
        return self.share * self._shared(peaks), np.maximum(peaks, self.makeup) - totals

    def _shared(self, peak: Floats) -> Floats:
        return np.maximum(peak - self.makeup, 0)

    def _backers(self, peak: Floats) -> Floats:
        return peak - self.share * self._shared(peak)

    def _still_owed(self, peak: Floats) -> Floats:
        return np.maximum(self.makeup - peak, 0)

    @remembered
    def _results(self) -> Work[list[_AtEdge]]:
        """One period at each edge that the player may have."""
        if not (posterior := self.period.posterior):
            return [_AtEdge(self.period, (yield from self.period.total().prepared(math.inf)).law, 1.0)]
        edges = posterior.coarse_quadrature(self.periods * self.period.count, _SPACING)

        def at(edge: float, chance: float) -> Work[_AtEdge]:
            yield 0.0
            walk = self.period.coarsened.at_edge(edge)
            law = yield from sum_of.steps([(part.profit, part.count) for part in walk.parts], _AT_ONE_EDGE)
            return _AtEdge(walk, law, chance)

        return (yield from in_turn.steps(list(map(at, edges.values.tolist(), edges.chances.tolist()))))

    @stepwise
    def settlement(self) -> Work[Settlement]:
        results = yield from part_of(self._results(), 0, 0.1)
        yield 0.1
        if not (posterior := self.period.posterior):
            return (yield from part_of(self._settled(results, _MOST_KEPT, 1), 0.1, 1))
        # The more of the spread the doubt makes, the coarser the grid may be.
        fineness = min(max(math.sqrt(posterior.rounds / (self.periods * self.period.count)), 1 / 3), 1)
        groups = [results[first : first + _EDGES_AT_ONCE] for first in range(0, len(results), _EDGES_AT_ONCE)]
        works = [self._settled(group, _MOST_KEPT_IN_DOUBT * len(group) / len(results), fineness) for group in groups]
        ends = yield from part_of(in_turn.steps(works), 0.1, 1)
        return _mixed(ends, np.array([sum(each.chance for each in group) for group in groups]))

    def _reach(self, period: RandomWalk) -> tuple[float, float]:
        """Bounds on the peak and on the drawdown."""
        whole = period.over(self.periods * period.count)
        (low, high), mean = whole.reach, float(whole.expectation)
        return max(high - min(mean, 0), 0), max(max(mean, 0) - low, 0)

    def _settled(self, results: Sequence[_AtEdge], most_kept: float, fineness: float) -> Work[Settlement]:
        highest, deepest = map(max, zip(*(self._reach(each.period) for each in (results[0], results[-1])), strict=True))
        yield 0.0
        steps = [(each.result, each.chance) for each in results]
        work = peaks_of.steps(steps, self.periods, (highest, deepest), self.makeup, most_kept, fineness)
        peaks = yield from part_of(work, 0, 0.5)
        loss = yield from part_of(peaks.with_drawdown.steps(lambda peak: -self._backers(peak)), 0.5, 0.75)
        makeup = yield from part_of(peaks.with_drawdown.steps(self._still_owed), 0.75, 1)
        return Settlement(
            peaks.law_of(self._shared),
            Discrete.of(-loss.values, loss.chances, loss.step),
            makeup,
            marked(peaks.drawdown_beyond(self._backers), peaks.method),
            marked(peaks.drawdown_beyond(lambda peak: -self._still_owed(peak)), peaks.method),
            marked(1 - peaks.peak_beyond(self.makeup), peaks.method),
        )

    @stepwise
    def backer_needs(self) -> Work[Sample]:
        """The least bankroll that would have paid for every entry, with the player's pay going out of it too.

        Each period's result is drawn from its calculated law. The dip on the way to that result is taken from the
        period that ended nearest to it, among some that were played out entry by entry.
        """
        period, generator = self.period, np.random.default_rng(self.period.seed)
        played = min(max(_PLAYED_ENTRIES // period.count, math.ceil(_FEWEST_DEALS / self.periods)), _MOST_DEALS)
        ends, dips = yield from part_of(_played_out(period, played, generator), 0, 0.5)
        # A dip is a small part of a deal's swings. Using each about once a period adds little to the error.
        deals = min(played * self.periods, _DRAWN_PERIODS // self.periods, _MOST_DEALS)
        edges = yield from self._results()
        counts = generator.multinomial(deals, [each.chance for each in edges]).tolist()
        # A little noise on both sides picks at random among periods that ended alike.
        noise = max(1e-6 * period.turnover, *(each.result.step for each in edges))
        ends += noise * generator.random(played)
        dips, ends = dips[ends.argsort()], np.sort(ends)
        needs = []
        for edge, count in zip(edges, counts, strict=True):
            for batch in batches(count, 6 * self.periods):
                results = edge.result.sample(generator, (len(batch), self.periods))
                nearest = ((ends[1:] + ends[:-1]) / 2).searchsorted(results + noise * generator.random(results.shape))
                outlays = np.minimum(dips[nearest] + np.maximum(-results, 0), period.turnover)
                totals = np.cumsum(results, axis=1) - results
                balances = totals - self.share * self._shared(np.maximum.accumulate(totals, axis=1))
                needs.append((outlays - balances).max(axis=1))
                yield 0.5 + sum(map(len, needs)) / deals / 2
        return Sample(np.concatenate(needs))


def _played_out(period: RandomWalk, count: int, generator: "np.random.Generator") -> Work[tuple[Floats, Floats]]:
    """The result of each period, and what paying for its entries took beyond the loss at its end."""
    ends, outlays = np.zeros((2, count))
    for batch in batches(count, 2 * period.count):
        profits, costs = play(period.parts, generator, period.draw_factors(generator, len(batch)))
        totals = np.cumsum(profits, axis=1)
        ends[batch], outlays[batch] = totals[:, -1], (costs + profits - totals).max(axis=1)
        yield batch.stop / count
    return ends, outlays - np.maximum(-ends, 0)


def _mixed(ends: Sequence[Settlement], weights: Floats) -> Settlement:
    shared, backer, makeup, *chances = zip(*ends, strict=True)

    def mixed(laws: Sequence[Discrete]) -> Discrete:
        cell = max(max(law.step, (law.highest - law.lowest) / 2**14) for law in laws) or 1
        on_one_grid = [law.in_cells(cell) for law in laws]
        return Discrete.mixture(zip(on_one_grid, weights.tolist(), strict=True)).scaled(cell)

    averages = (marked(min(1.0, float(weights @ np.array(each))), AVERAGED) for each in chances)
    return Settlement(mixed(shared), mixed(backer), mixed(makeup), *averages)
