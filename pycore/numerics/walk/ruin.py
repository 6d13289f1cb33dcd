"""The ruin of a random walk, and the bankroll that keeps it to a given risk. `ruin_method` chooses how they are found.

| Method | Applies to | Error | Cost | Source |
|---|---|---|---|---|
| `Certain` | No possible loss, or endless play with no edge | None | None | |
| `CharacteristicRoots` | Endless play; one win, one loss, pushes | None | A root for each tick of a stake | Feller |
| `LundbergBound` | Endless play of any game | Up to one loss too much | One root | Lundberg |
| `MovingBoundary` | n rounds of two outcomes | None | n^1.5 | Recursion on the wins |
| `Lattice` | n rounds of outcomes with a coarse unit | None | n × cells | Recursion on the balance |
| `Shortfall` | n rounds of any game | A grid's or a simulation's | Cells, for any n | Abate and Whitt |
| `Shortfall._bound` | A risk too small for that | Toward safety | One minimum | Doob's inequality |

The sources are Feller (1968, XIV.8), Lundberg (1903) and Abate and Whitt (1992). A mixture over the true edge averages
the methods for endless play, and its `Shortfall` by `averaging.py`. For when ruin comes, and where the other players
end, see `absorption.py`.
"""

import math
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Protocol

import numpy as np

from pycore.numerics.discrete import Discrete
from pycore.numerics.distribution import Distribution
from pycore.numerics.floats import uncertain
from pycore.numerics.posterior import Posterior
from pycore.numerics.result import EXACT, Method, Result, clipped, error_of, interval, marked, method_of
from pycore.numerics.walk.averaging import AVERAGED
from pycore.numerics.walk.characteristic_roots import TwoStepWalk
from pycore.numerics.walk.lundberg import Exponents
from pycore.numerics.walk.moving_boundary import crossing_chance
from pycore.numerics.walk.rounds import Rounds
from pycore.numerics.walk.steps import doob_depth
from pycore.numerics.walk.survival import ScaledGamble
from pycore.numerics.work import Work, called, part_of

LUNDBERG, DOOB = Method("bound", "lundberg"), Method("bound", "doob")
ROUNDED_ODDS = Method("approximate", "rounded_odds")

# There is a root for each unit of the odds' denominator. This admits four decimals.
_FINEST_ODDS = 10_000
_SHORTEST_ODDS, _LONGEST_ODDS = 1.000999, 10_002
# The most that `Lattice` may cost, in additions of one cell.
_CHEAP_RECURSION = 1e8
# Over more rounds, the exact risk takes too long to check a bankroll by.
_MOST_TO_CHECK = 20_000
# A balance of exactly one stake must not be taken for less.
_TIE = 1e-9


class Walk(Protocol):
    """What the methods need of a `RandomWalk`, which imports them."""

    parts: tuple[Rounds, ...]
    count: int
    largest_cost: float
    expectation: float
    posterior: Posterior | None

    @property
    def one_round(self) -> Discrete: ...
    @property
    def exponents(self) -> Exponents: ...
    def shortfall(self) -> Work[Distribution]: ...
    def at_edge(self, edge: float) -> "Walk": ...


def ruin_method(walk: Walk, endless: "Ruin | None" = None) -> "Ruin":
    """The method for endless play. If that one is passed as `endless`, the method for the walk's own rounds."""
    profit = walk.one_round
    if profit.lowest >= 0 or not walk.largest_cost:
        return Certain(walk, 0)
    if endless is None:
        if walk.expectation <= 0 and not walk.posterior:
            return Certain(walk, 1)
        is_bet = np.count_nonzero(profit.values) == 2 and _SHORTEST_ODDS < _odds(profit) < _LONGEST_ODDS
        return CharacteristicRoots(walk) if is_bet else LundbergBound(walk)
    if len(walk.parts) > 1 or walk.posterior:
        return Shortfall(walk, endless)
    return (MovingBoundary if len(profit.values) == 2 and profit.highest > 0 else Lattice)(walk, endless)


def _odds(profit: Discrete) -> float:
    return 1 + profit.highest / -profit.lowest


class Ruin(ABC):
    """A method works with the *reserve*: the bankroll less the cost of the dearest round. A quick one is no `Work`."""

    def __init__(self, walk: Walk) -> None:
        self.walk, self.loss = walk, -walk.one_round.lowest

    def chance(self, bankroll: float) -> Work[float]:
        reserve = bankroll - self.walk.largest_cost
        return 1.0 if reserve < -_TIE * bankroll else (yield from called(lambda: self._chance(max(reserve, 0.0))))

    def bankroll(self, risk: float) -> Work[float | None]:
        yield 0.0
        reserve = yield from called(lambda: self._reserve(risk))
        return None if reserve is None else reserve + self.walk.largest_cost

    @abstractmethod
    def _chance(self, reserve: float) -> float | Work[float]: ...

    @abstractmethod
    def _reserve(self, risk: float) -> float | Work[float | None] | None: ...


class Certain(Ruin):
    def __init__(self, walk: Walk, ruin: float) -> None:
        super().__init__(walk)
        self.ruin = float(ruin)

    def _chance(self, reserve: float) -> float:
        return self.ruin

    def _reserve(self, risk: float) -> float | None:
        return None if self.ruin else 0.0


class LundbergBound(Ruin):
    """Ruin leaves the reserve below zero by at most one loss, so one loss more in reserve gives a lower bound."""

    def _chance(self, reserve: float) -> float:
        tail = self.walk.exponents.tail
        return Result(tail(reserve), LUNDBERG, low=tail(reserve + self.loss))

    def _reserve(self, risk: float) -> float | None:
        depth = self.walk.exponents.depth(risk)
        return None if depth is None else Result(depth, LUNDBERG, low=max(depth - self.loss, 0))


class CharacteristicRoots(Ruin):
    """At odds of a/b a balance moves in ticks of 1/b of a stake, and the risk falls with each tick.

    At any edge the risk is exp(−R·(stakes − left)), where R is Lundberg's exponent and `left` is the share of a stake
    that ruin leaves. That hardly changes with the edge, and at whole odds not at all, so a mixture solves it at one.
    """

    @cached_property
    def _bet(self) -> tuple[TwoStepWalk, Method]:
        walk, method = self.walk, EXACT
        if posterior := walk.posterior:
            walk = walk.at_edge(max(posterior.mean, min(posterior.sd, posterior.highest / 2)))
        profit = walk.one_round
        odds = Fraction(_odds(profit)).limit_denominator(_FINEST_ODDS)
        edge = Fraction(profit.mean / self.loss / float(profit.chances[0] + profit.chances[-1]))
        if not math.isclose(odds, _odds(profit), rel_tol=1e-12):
            method = ROUNDED_ODDS
        # Rounded odds keep the edge, unless no chance to win would give it.
        win = (1 + edge) / odds if 1 + edge < odds else Fraction(1 - float(profit.chances[0]))
        return TwoStepWalk(win, odds), AVERAGED if posterior else method

    def _by_ticks(self, lowest: int) -> Work[Callable[[int], float]]:
        """The risk by the ticks held, from `lowest` up."""
        bet = self._bet[0]
        if not self.walk.posterior:
            return (yield from bet.ruin.steps(lowest))
        # Further out the chance would underflow, and `left` has long since settled.
        farthest = max(bet.down, round(200 * bet.down / bet.rate))
        typical = yield from bet.ruin.steps(min(lowest, farthest))

        def averaged(ticks: int) -> float:
            near = min(ticks, farthest)
            left = near / bet.down + math.log(typical(near)) / bet.rate
            return self.walk.exponents.tail((ticks / bet.down - left) * self.loss)

        return averaged

    def _chance(self, reserve: float) -> Work[float]:
        bet, method = self._bet
        held = math.floor((reserve / self.loss + 1) * bet.down * (1 + 1e-13) + _TIE)
        return marked((yield from self._by_ticks(held))(held), method)

    def _reserve(self, risk: float) -> Work[float | None]:
        if (bound := self.walk.exponents.depth(risk)) is None:
            return None
        bet, method = self._bet
        # Lundberg's bound is within a stake of the answer.
        lowest = max(1, math.floor(bound / self.loss) - 1) * bet.down
        ruin = yield from self._by_ticks(lowest)
        more = bisect_left(range(4 * bet.down), True, key=lambda ticks: ruin(lowest + ticks) <= risk * (1 + 1e-12))
        return marked((lowest + more - bet.down) / bet.down * self.loss, method)


class Shortfall(Ruin):
    """Reads the answer off the distribution of the shortfall: the furthest that the walk gets below its start.

    Whatever the step of a grid or the luck of a simulation, no answer is worse than that for endless play.
    """

    def __init__(self, walk: Walk, endless: Ruin) -> None:
        super().__init__(walk)
        self.endless = endless

    def _chance(self, reserve: float) -> Work[float]:
        if reserve >= sum(part.largest_loss for part in self.walk.parts) - _TIE * self.loss:
            return 0.0
        within = yield from part_of(self._within(reserve), 0, 0.9)
        return clipped(within, high=(yield from part_of(called(lambda: self.endless._chance(reserve)), 0.9, 1)))

    def _within(self, reserve: float) -> Work[float]:
        return (yield from self.walk.shortfall()).sf(reserve)

    def _reserve(self, risk: float) -> Work[float | None]:
        shortfall = yield from part_of(self.walk.shortfall(), 0, 0.9)
        reserve = shortfall.quantile(1 - risk) if shortfall.resolves(risk) else self._bound(risk)
        most = yield from part_of(called(lambda: self.endless._reserve(risk)), 0.9, 1)
        return clipped(reserve, high=math.inf if most is None else most)

    def _bound(self, risk: float) -> float:
        """Doob's bound. A mixture takes a low edge, and allows half of the risk for the true one being lower still."""
        walk = self.walk
        if walk.posterior:
            walk, risk = walk.at_edge(walk.posterior.quantile(risk / 2)), risk / 2
        profit = walk.one_round.coarsened
        depth = doob_depth(profit.values, profit.chances, walk.count, risk)
        return Result(min(depth, sum(part.largest_loss for part in self.walk.parts)), DOOB)


class MovingBoundary(Shortfall):
    """After n rounds and k wins the reserve has changed by k·(win + loss) − n·loss."""

    def _within(self, reserve: float) -> Work[float]:
        profit, played = self.walk.one_round, np.arange(1, self.walk.count + 1, dtype=np.float64)
        wins_needed = np.ceil((played * self.loss - reserve) / (profit.highest + self.loss) - _TIE).astype(np.int64)
        return crossing_chance.steps(float(profit.chances[1]), wins_needed)

    def _reserve(self, risk: float) -> Work[float | None]:
        """A grid's answer is raised until the exact risk bears it out, or in a long walk by the whole of its error."""
        reserve = yield from part_of(super()._reserve(risk), 0, 0.5)
        assert reserve is not None
        if self.walk.count > _MOST_TO_CHECK:
            return Result(interval(reserve)[1], method_of(reserve), *interval(reserve))
        step, done = error_of(reserve) / 2, 0.5
        while step and (yield from part_of(self._within(reserve), done, (1 + done) / 2)) > risk * (1 + _TIE):
            reserve, done = reserve + step, (1 + done) / 2
        return reserve


class Lattice(Shortfall):
    """Exact recursion on the balance where that is cheap."""

    def _within(self, reserve: float) -> Work[float]:
        (rounds,) = self.walk.parts
        gamble = ScaledGamble(rounds, reserve + rounds.cost)
        if gamble.is_exact and gamble.cell:
            lattice = gamble.walk(rounds.count)
            if lattice.room < lattice.depths[-1] and lattice.cost(rounds.count) <= _CHEAP_RECURSION:
                return uncertain((yield from lattice.absorption.steps(rounds.count)).ruins.sum())
        return (yield from super()._within(reserve))
