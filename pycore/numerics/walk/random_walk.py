"""A random walk as a `Process`, and its mixture over the true edge."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from pycore.numerics.arrays import Floats, Integers
from pycore.numerics.discrete import Discrete
from pycore.numerics.distribution import Distribution
from pycore.numerics.floats import net
from pycore.numerics.grid import common_unit
from pycore.numerics.posterior import Evidence, Posterior
from pycore.numerics.process import Process
from pycore.numerics.walk import simulation
from pycore.numerics.walk.averaging import averaged
from pycore.numerics.walk.drawdown import Depths
from pycore.numerics.walk.lundberg import Exponents, lundberg_exponent, reweighted_exponents
from pycore.numerics.walk.reweighting import Reweighting, highest_factor, reweighted
from pycore.numerics.walk.rounds import Rounds
from pycore.numerics.walk.ruin import Ruin, ruin_method
from pycore.numerics.walk.tabulated import Tabulated
from pycore.numerics.walk.time_under_water import time_under_water
from pycore.numerics.walk.total import Parts, Total, reach_of
from pycore.numerics.work import Work, part_of, remembered, stepwise

# The `fineness` of a total that is only for a chart.
_ROUGH = 0.1
# That of the drawdown at each edge of a mixture.
_AT_ONE_EDGE = 1 / 3
# Up to so many rounds a mixture is as quick to simulate, and its few outcomes are then not blurred.
_FEW_ROUNDS = 400
# Past so many prizes in all, the tables are coarsened.
_MOST_VALUES = 20_000

# These are most of the wait for a schedule, and stay the same while the reader tries bankrolls, markups and risks.
_latest_depths: deque[Depths] = deque(maxlen=4)


class RandomWalk(Process):
    """All the `parts` are played, in a random order. Ruin is a balance too small to pay for the dearest round.

    Any other number of rounds than `count` keeps the parts' proportions.
    In endless play each round is picked at random.
    """

    def __init__(self, *parts: Rounds, seed: int = 1) -> None:
        if not parts:
            raise ValueError("a walk needs some rounds")
        self.parts, self.seed = parts, seed
        self.count = sum(part.count for part in parts)
        self.turnover = sum(part.cost * part.count for part in parts)
        self.largest_cost = max(part.cost for part in parts)
        self.expectation = net([part.expectation for part in parts])
        self.variance = sum(part.variance for part in parts)
        self.mean = self.expectation / self.count
        self._lengths = {self.count: self}

    @cached_property
    def _draws(self) -> Parts:
        are_many = self.count > 1 and sum(len(part.profit.values) for part in self.parts) > _MOST_VALUES
        return [(part.profit.coarsened if are_many else part.profit, part.count) for part in self.parts]

    @cached_property
    def coarsened(self) -> "RandomWalk":
        """With short tables of prizes and a known edge, for work that is repeated at many edges."""
        return RandomWalk(*(part.coarsened for part in self.parts), seed=self.seed)

    @cached_property
    def one_round(self) -> Discrete:
        """The profit of a round picked at random."""
        return Discrete.mixture(self._draws, self.mean)

    @property
    def noise(self) -> float:
        """The standard deviation of one round, as a share of the mean cost."""
        return math.sqrt(self.variance * self.count) / self.turnover

    def like(self, *parts: Rounds) -> "RandomWalk":
        """A walk of other rounds, with the same seed and the same sample behind its edge."""
        return RandomWalk(*parts, seed=self.seed)

    def over(self, rounds: int) -> "RandomWalk":
        if rounds not in self._lengths:
            parts = (replace(part, count=max(1, round(part.count * rounds / self.count))) for part in self.parts)
            self._lengths[rounds] = self.like(*parts)
        return self._lengths[rounds]

    def given(self, evidence: Evidence | None, rakeback: float = 0) -> "RandomWalk":
        if evidence is None or not self.variance or not self.turnover:
            return self
        cost = self.turnover / self.count
        posterior = evidence.posterior(self.mean / cost, self.noise, rakeback / cost)
        if math.isclose(posterior.mean, self.mean / cost, rel_tol=1e-12):
            return WalkMixture(self, posterior)
        return WalkMixture(self.at_edge(posterior.mean), posterior)

    def at_edge(self, edge: float) -> "RandomWalk":
        """The same game with this expectation on each unit of turnover."""
        factors = zip(self.parts, self._factors(np.array([edge]))[0].tolist(), strict=True)
        parts = (replace(part, profit=reweighted(part.profit, factor)) for part, factor in factors)
        return RandomWalk(*parts, seed=self.seed)

    def total(self, rounds: int | None = None) -> Total:
        return self.over(rounds or self.count)._total

    @stepwise
    def bands(self, counts: Sequence[int], levels: Sequence[float]) -> Work[list[list[float]]]:
        walk = self.over(counts[-1])
        rough = Total(walk._draws, walk._reweighting(rough=True)) if walk.posterior else walk.total()
        shares = [count / counts[-1] for count in counts[:-1]]
        earlier = yield from part_of(rough.on_the_way.steps(shares, levels), 0, 0.5)
        return [*earlier, list(map((yield from part_of(walk.total().prepared(), 0.5, 1)).quantile, levels))]

    def coarse_total(self, rounds: int) -> Total:
        """As `total`, but quicker and with wider intervals."""
        walk = self.over(rounds)
        return Total(walk._draws, walk._reweighting(rough=True), _ROUGH)

    @stepwise
    def ruin(self, bankroll: float, rounds: int | None = None) -> Work[float]:
        return self._ruin(rounds).chance(bankroll)

    @stepwise
    def bankroll(self, risk: float, rounds: int | None = None) -> Work[float | None]:
        return self._ruin(rounds).bankroll(risk)

    @stepwise
    def drawdown(self, rounds: int) -> Work[Distribution]:
        return self.over(rounds)._depth(from_peak=True)

    @stepwise
    def time_under_water(self, rounds: int) -> Work[Distribution]:
        return self.over(rounds)._time_under_water()

    def paths(self, checkpoints: Integers, count: int) -> Floats:
        generator = np.random.default_rng(self.seed)
        factors = self.draw_factors(generator, count).mean(axis=1)
        return simulation.sample_paths(self.one_round, checkpoints, factors, generator)

    def shortfall(self) -> Work[Distribution]:
        """The furthest that the walk gets below its start."""
        return self._depth(from_peak=False)

    @cached_property
    def exponents(self) -> Exponents:
        return Exponents(np.array([lundberg_exponent(self.one_round) if self.expectation > 0 else 0.0]), np.ones(1))

    def draw_factors(self, generator: "np.random.Generator", paths: int) -> Floats:
        """The factors of `reweighting.py`, with a row for each simulated path and a column for each part."""
        return np.ones((paths, len(self.parts)))

    @property
    def reach(self) -> tuple[float, float]:
        """Bounds on the total, which cost far less than its distribution."""
        return reach_of(self._draws)

    @cached_property
    def _total(self) -> Total:
        return Total(self._draws, self._reweighting())

    @cached_property
    def _endless_ruin(self) -> Ruin:
        return ruin_method(self)

    def _ruin(self, rounds: int | None) -> Ruin:
        return self._endless_ruin if rounds is None else ruin_method(self.over(rounds), endless=self._endless_ruin)

    @remembered
    def _depth(self, *, from_peak: bool) -> Work[Distribution]:
        """Calculated wherever a grid allows, and otherwise simulated."""
        if calculated := (yield from part_of(self._calculated_depth(from_peak=from_peak), 0, 0.5)):
            return calculated
        extremes = (yield from part_of(self._simulation(), 0.5, 1)).extremes
        return extremes.drawdown if from_peak else extremes.shortfall

    @remembered
    def _time_under_water(self) -> Work[Distribution]:
        calculated = yield from part_of(self._calculated_stretch(), 0, 0.5)
        return calculated or (yield from part_of(self._simulation(), 0.5, 1)).time_under_water

    def _calculated_depth(self, *, from_peak: bool) -> Work[Tabulated | None]:
        for depths in _latest_depths:
            if len(depths.parts) == len(self.parts) and all(map(Rounds.is_same, depths.parts, self.parts)):
                _latest_depths.remove(depths)
                break
        else:
            depths = Depths(self.parts)
        _latest_depths.append(depths)
        return depths.law.steps(from_peak=from_peak)

    def _calculated_stretch(self) -> Work[Tabulated | None]:
        return time_under_water.steps(self.one_round, self.count)

    @remembered
    def _simulation(self) -> Work[simulation.Paths]:
        generator = np.random.default_rng(self.seed)
        return simulation.simulate.steps(self.parts, generator, lambda paths: self.draw_factors(generator, paths))

    def _reweighting(self, *, rough: bool = False) -> Reweighting | None:
        return None

    @property
    def _winnings(self) -> float:
        """What the rounds are expected to bring over their worst outcomes."""
        return sum(part.count * (part.profit.mean - part.profit.lowest) for part in self.parts)

    def _factors(self, edges: Floats) -> Floats:
        """Another edge reweights every part by the same factor, or as far as the part can go."""
        factors = 1 + (edges * self.turnover - self.expectation) / self._winnings
        return np.clip(factors[:, None], 0, [highest_factor(part.profit) for part in self.parts])


class WalkMixture(RandomWalk):
    """Every answer is averaged over the true edge, which is the expectation on each unit of turnover."""

    posterior: Posterior

    def __init__(self, centre: RandomWalk, posterior: Posterior) -> None:
        """`centre` is the walk at the mean of the true edge."""
        super().__init__(*centre.parts, seed=centre.seed)
        edge, reach = self.expectation / self.turnover, self._winnings / self.turnover
        most = max(highest_factor(part.profit) for part in self.parts)
        self.posterior = replace(posterior, edge=edge, lowest=edge - reach, highest=edge + reach * (most - 1))
        self._depths_at: dict[float, Depths] = {}

    def like(self, *parts: Rounds) -> RandomWalk:
        walk = super().like(*parts)
        if not walk.variance or not walk.turnover:
            return walk
        # The doubt is about how often the prizes come, so it grows with them.
        scale = (walk._winnings / walk.turnover) / (self._winnings / self.turnover)
        return WalkMixture(walk, replace(self.posterior, noise=self.posterior.noise * scale))

    def _calculated_depth(self, *, from_peak: bool) -> Work[Tabulated | None]:
        profit, loss = self.one_round, -sum(part.count * part.profit.lowest for part in self.parts)
        unit = common_unit(np.abs(profit.values), abs(profit.lowest) / 100) if profit.lowest else None

        def law_at(edge: float) -> Work[Tabulated | None]:
            if edge not in self._depths_at:
                self._depths_at[edge] = Depths(self.coarsened.at_edge(edge).parts, _AT_ONE_EDGE)
            return self._depths_at[edge].law.steps(from_peak=from_peak)

        return self._averaged(law_at, loss, unit)

    def _calculated_stretch(self) -> Work[Tabulated | None]:
        def law_at(edge: float) -> Work[Tabulated | None]:
            return time_under_water.steps(self.coarsened.at_edge(edge).one_round, self.count, coarse=True)

        return self._averaged(law_at, self.count, 1)

    def _averaged(
        self, law_at: Callable[[float], Work[Tabulated | None]], worst: float, unit: float | None
    ) -> Work[Tabulated | None]:
        if self.count <= _FEW_ROUNDS:
            return None
        yield 0.0
        per_turnover = self.coarsened.one_round.scaled(self.count / self.turnover)
        return (yield from averaged(per_turnover, self.count, self.posterior, law_at, worst, unit))

    @cached_property
    def exponents(self) -> Exponents:
        edges = self.posterior.quadrature_for_ruin()
        return Exponents(reweighted_exponents(self._draws, self._factors(edges.values)), edges.chances)

    def draw_factors(self, generator: "np.random.Generator", paths: int) -> Floats:
        """Each path has a true edge of its own."""
        return self._factors(generator.normal(self.posterior.mean, self.posterior.sd, paths))

    def _reweighting(self, *, rough: bool = False) -> Reweighting:
        edges = (self.posterior.coarse_quadrature if rough else self.posterior.quadrature)(self.count)
        return Reweighting(self._factors(edges.values), edges.chances)
