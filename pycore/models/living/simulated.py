"""The runway by simulation. A month of tournaments is too lumpy for a coarse grid, and has too long a tail."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pycore.models.living.runway import EXAMPLES, TIE, YEAR, Runway
from pycore.numerics.arrays import Floats
from pycore.numerics.brownian.motion import BrownianMotion
from pycore.numerics.posterior import Evidence, Posterior
from pycore.numerics.result import SIMULATED, clipped
from pycore.numerics.sample import Sample, estimated_chance
from pycore.numerics.walk import RandomWalk
from pycore.numerics.work import Work, part_of, remembered

_CAREERS = 32_000
# A search simulates enough careers for this many to stop, but at least the fewest.
_STOPPING_IN_A_SEARCH, _FEWEST_CAREERS = 400, 8000
# Groups of edges span this many standard errors each way. A group's winnings differ by this share, if few are enough.
_REACH, _GROUP_WIDTH, _MOST_GROUPS = 2.5, 0.1, 9


class _Careers(NamedTuple):
    # How many are still playing after each month, from month 0.
    playing: list[int]
    # What each would have needed above the floor in order to last.
    shortfall: Sample
    # The monthly costs that each could have borne, with the sign reversed so that more is worse.
    strain: Sample
    # Of the first year's play, and zero for a year that won.
    loss: Sample
    examples: Floats


@dataclass(frozen=True)
class SimulatedRunway(Runway):
    method = SIMULATED
    tolerance = 0.05

    @remembered
    def survival(self) -> Work[float]:
        return estimated_chance((yield from self._careers(_CAREERS)).playing[-1], _CAREERS)

    def playing(self) -> Work[list[float]]:
        return [count / _CAREERS for count in (yield from self._careers(_CAREERS)).playing]

    def monthly_tax(self) -> Work[float]:
        """The taxed part of a year is its profit plus its loss, and only the loss has to be simulated."""
        if not self.tax_rate:
            return 0.0
        return self.tax_rate * clipped(self.monthly_profit + (yield from self._careers(_CAREERS)).loss.mean / YEAR, 0)

    @remembered
    def money_needed(self, risk: float) -> Work[float]:
        return self.floor + clipped((yield from self._careers(_CAREERS)).shortfall.quantile(1 - risk), 0)

    def largest_costs(self, risk: float) -> Work[float | None]:
        costs = -(yield from self._careers(_CAREERS)).strain.quantile(1 - risk)
        return clipped(costs, 0) if costs >= 0 else None

    def risks(self, cushions: Sequence[float], risk: float) -> Work[Floats]:
        return (yield from self._careers(_CAREERS)).shortfall.curve(cushions)

    def examples(self) -> Work[Floats]:
        return (yield from self._careers(_CAREERS)).examples

    def _survival_near(self, risk: float) -> Work[float]:
        count = min(max(round(_STOPPING_IN_A_SEARCH / risk), _FEWEST_CAREERS), _CAREERS)
        return (yield from self._careers(count)).playing[-1] / count

    @property
    def _motion(self) -> BrownianMotion:
        game = self.process
        if isinstance(game, BrownianMotion):
            return game
        assert isinstance(game, RandomWalk)
        # A game whose result is certain still needs some noise to divide by.
        motion = BrownianMotion(game.mean, math.sqrt(game.variance / game.count) or TIE * game.largest_cost)
        return motion.given(Evidence(game.posterior.rounds) if game.posterior else None)

    @remembered
    def _careers(self, count: int) -> Work[_Careers]:
        generator = np.random.default_rng(self.seed)
        draw = yield from part_of(self._months_of_play(generator, count), 0, 0.5)
        playing, examples, shown = [count], [np.full(EXAMPLES, self.money)], generator.choice(count, EXAMPLES, False)
        earned, last_year, loss, scratch = np.zeros((4, count))
        shortfall, bearable = np.full(count, -np.inf), np.full(count, np.inf)
        for month in range(1, max(self.months, YEAR) + 1):
            earned += draw(month)
            if month % YEAR == 0:
                loss = np.maximum(-earned, 0) if month == YEAR else loss
                earned -= self.tax_rate * np.maximum(earned - last_year, 0)
                last_year = earned.copy()
            if month <= self.months:
                np.maximum(shortfall, np.subtract(self.costs * month, earned, out=scratch), out=shortfall)
                examples.append(self.money - scratch.take(shown))
                np.add(earned, self.cushion, out=scratch)
                np.minimum(bearable, np.multiply(scratch, 1 / month, out=scratch), out=bearable)
                playing.append(int(np.count_nonzero(shortfall <= self.cushion + TIE * self.money)))
                yield 0.5 + 0.5 * month / self.months
        return _Careers(playing, Sample(shortfall), Sample(-bearable), Sample(loss), np.array(examples).T)

    def _months_of_play(self, generator: "np.random.Generator", count: int) -> Work[Callable[[int], Floats]]:
        """A function that gives a month's result for every career. Each keeps its own true edge throughout.

        Random numbers are slow in a browser. So there are as many equally likely results as careers, shuffled once, and
        each month deals them all out from another place: a Latin hypercube, whose error is less than the one shown.
        """
        process, belief, order = self.process, self.process.posterior, generator.permutation(count)
        dealt = np.tile(order.astype(np.intp), 2)
        cuts = generator.choice(count, max(self.months, YEAR) + 1, replace=False).tolist()

        def scores() -> Floats:
            half = generator.standard_normal((count + 1) // 2)
            return np.concatenate([half, -half])[:count]

        if isinstance(process, BrownianMotion):
            luck = process.sd * math.sqrt(self.rounds) * scores().take(dealt)
            means = self.monthly_profit + self.rounds * process.drift_sd * scores()
            return lambda month: means + luck[cuts[month] : cuts[month] + count]

        assert isinstance(process, RandomWalk)
        worst = sum(part.count * part.profit.lowest for part in process.over(self.rounds).parts)
        walks, ends, factors = _grouped(process, belief, np.sort(scores())) if belief else ([process], [count], 1.0)
        groups: list[Floats] = []
        for walk, (start, end) in zip(walks, pairwise([0, *ends]), strict=True):
            done = len(groups) / len(walks)
            law = (yield from part_of(walk.coarse_total(self.rounds).prepared(math.inf), done, done)).law
            reached = np.cumsum(law.chances)
            repeats = np.diff(np.rint(reached * (count / reached[-1])).astype(np.intp), prepend=0)
            groups.append(np.repeat(law.values - worst, repeats).take(dealt[start : end + count]))
            yield len(groups) / len(walks)

        def results(month: int) -> Floats:
            winnings = np.concatenate([group[cuts[month] : len(group) - count + cuts[month]] for group in groups])
            winnings *= factors
            winnings += worst
            return winnings

        return results


def _grouped(walk: RandomWalk, belief: Posterior, scores: Floats) -> tuple[list[RandomWalk], list[int], Floats]:
    """Careers of like edges share the law of a month, which is slow to work out.

    For ascending `scores`, this gives each group's game, where each group ends, and the factor on each career's
    winnings that restores its own edge.
    """
    count = min(
        math.ceil(2 * _REACH * belief.sd / (_GROUP_WIDTH * (belief.mean - belief.lowest) + 1e-12)), _MOST_GROUPS
    )
    groups = np.clip((scores + _REACH) * (count / 2 / _REACH), 0, count - 1).astype(np.intp)
    returns = np.clip(belief.mean + belief.sd * scores, belief.lowest, belief.highest) - belief.lowest
    means = np.bincount(groups, returns) / np.bincount(groups)
    walks = [walk.coarsened.at_edge(belief.lowest + mean) for mean in means.tolist()]
    return walks, np.bincount(groups).cumsum().tolist(), returns / np.maximum(means, 1e-12).take(groups)
