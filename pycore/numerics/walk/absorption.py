"""A walk with an absorbing barrier: play stops after the planned rounds, or once the balance cannot pay for one.

It is exact where recursion on the payouts' own lattice is affordable, and by the hitting-time theorem for a skip-free
walk, in which every result is a whole number of worst losses. Otherwise it is approximated by a skip-free walk with the
same mean and variance, on a coarser grid, or many rounds at a time. The error is then an estimate, not a bound.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.numerics.discrete import Discrete
from pycore.numerics.floats import uncertain
from pycore.numerics.grid import ON_A_GRID, added_variance
from pycore.numerics.result import Result, clipped, interval, marked
from pycore.numerics.walk.coarse import coarse_walk
from pycore.numerics.walk.hitting_time import absorption_cost, hitting_time_absorption
from pycore.numerics.walk.lattice import BILLION, Absorption, LatticeWalk
from pycore.numerics.walk.rounds import Rounds
from pycore.numerics.walk.survival import ScaledGamble, Survival
from pycore.numerics.walk.total import sum_of
from pycore.numerics.work import Work, stepwise

# Costs are in additions of one cell. Recursion is always used up to the first, and preferred to an approximation up to
# the second. No method may cost more than the third.
_CHEAP, RECURSION_LIMIT, WORK_LIMIT = 2e6, 4e8, 1.5e9
# The highest profit that is told apart, in worst losses.
_HIGHEST_TOP = 2**18
# In cells to the worst loss.
_COARSEST_GRID, _FINEST_GRID = Fraction(1, 4096), Fraction(1024)
_LONGEST_ON_A_GRID = 20_000
# With fewer wins than this to expect, the final profit falls into lumps.
_FEW_WINS = 100
# The share of the variance that a skip-free approximation may add.
_MOST_ADDED_VARIANCE = 0.01
# Under this variance, in worst losses squared, a walk falls by a few rare drops. A fine grid is then the truer.
_LEAST_VARIANCE = 0.25
_TIE = 1e-7
_NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Session:
    """`changes` and `chances` are the profit of those who pay for every round, so the chances sum to less than one."""

    survival: Survival
    # They ascend to `top`, which also stands for all that is above it.
    changes: Floats
    chances: Floats
    # The mean of what lies above `top`, and the mean profit of those who go broke, both taken over all players.
    beyond: float = 0.0
    broke: float = 0.0
    # The step that results were moved onto, and an estimate of the error in a mean. Both are zero if exact.
    step: float = 0.0
    mean_error: float = 0.0

    @property
    def top(self) -> float:
        return float(self.changes[-1])

    def at_least(self, change: float) -> float:
        """The chance of surviving and ending with this profit or more. It must not be above `top`."""
        if not self.step:
            return float(self.chances[self.changes >= change - _TIE].sum())
        shares = np.clip((self.changes[:-1] - change) / self.step + 0.5, 0, 1)
        error = self.survival.error or float(self.chances.max())
        return clipped(Result.around(np.sum(shares * self.chances[:-1]) + self.chances[-1], ON_A_GRID, error), 0, 1)

    def ahead(self, played_out: float) -> float:
        """The chance of ending with a profit. `played_out` is the same for a player who tops up instead of stopping.

        Whoever stops has less than one round's cost left, and so is behind. The two chances therefore differ by no more
        than that of stopping, which often settles the answer and always bounds an approximate one.
        """
        stops = 1 - float(self.survival.chance)
        if stops <= _NEGLIGIBLE * played_out or not played_out:
            return played_out
        chance = self.at_least(2 * _TIE)
        if self.step:
            return uncertain(clipped(chance, played_out - stops, min(played_out, 1 - stops)))
        # An exact chance is still only as fine as its rounding, which a tiny bound may be far under.
        return uncertain(min(chance, interval(played_out)[1]))

    def mean_above(self, change: float) -> float:
        """The mean excess over this profit, which is zero for those who stop. Above `top` it is only a lower bound."""
        if change > self.top:
            mean = max(self.beyond - float(self.chances[-1]) * (change - self.top), 0)
        else:
            mean = float(np.sum(np.maximum(self.changes - change, 0) * self.chances)) + self.beyond
        return marked(mean, ON_A_GRID) if self.step else mean


class _Plan(NamedTuple):
    walk: LatticeWalk
    # In the units of the profit.
    cell: float
    by_hitting_time: bool
    # How far the floor may have been moved, and the variance added to one round.
    shift: float = 0.0
    added_variance: float = 0.0


def likely_top(rounds: Rounds) -> float:
    """A profit that is seldom passed: jackpots that one session in 500 would not see are left out."""
    usual = rounds.profit.capped(rounds.profit.quantile(1 - 0.002 / rounds.count))
    return max(rounds.count * usual.mean, 0) + 4 * math.sqrt(rounds.count * usual.variance) + max(usual.highest, 0)


@stepwise
def session(
    rounds: Rounds, bankroll: float, top: float = 0, recursion_limit: float = RECURSION_LIMIT, limit: float = WORK_LIMIT
) -> Work[Session]:
    """For a `bankroll` that pays for a round. Profits are told apart up to `top`, or as near it as memory allows."""
    gamble = ScaledGamble(rounds, bankroll)
    yield 0.0
    if gamble.worst >= 0 or not gamble.cell:
        return _predictable(rounds, gamble)
    # Two rounds over, so that a coarser grid still has cells on both sides of what was asked for.
    highest = math.ceil(min(max(top, 0) * BILLION, rounds.count * max(gamble.best, 0), -gamble.worst * _HIGHEST_TOP))
    highest -= 2 * gamble.worst
    plan = yield from _plan(rounds.profit, gamble, gamble.walk(rounds.count, highest), recursion_limit, limit)
    if plan is None:
        coarse = yield from coarse_session.steps(rounds, bankroll, top, _HIGHEST_TOP)
        steps = np.linspace(0, len(coarse.survival.reaches) - 1, rounds.count)
        reaches = np.interp(steps, np.arange(len(coarse.survival.reaches)), coarse.survival.reaches)
        return replace(coarse, survival=coarse.survival._replace(reaches=reaches))
    walk = plan.walk
    work = hitting_time_absorption.steps(walk) if plan.by_hitting_time else walk.absorption.steps(walk.steps)
    found = _session_from(rounds, gamble, (yield from work), plan, highest / BILLION)
    return _with_errors(found, rounds, bankroll, plan.shift, plan.added_variance) if plan.shift else found


@stepwise
def coarse_session(rounds: Rounds, bankroll: float, top: float, most_cells: float) -> Work[Session]:
    """On a `coarse_walk`, with an entry of survival for each step. Profits are told apart to `top` or `most_cells`."""
    gamble = ScaledGamble(rounds, bankroll)
    depth = _ruin_depth(rounds.profit, gamble)
    steps, cells, cell, added, shift = coarse_walk(rounds, depth)
    yield 0.0
    found = yield from session.steps(steps, cells, min((top + depth) / cell - cells, most_cells))
    # A balance under one cell is staked on a fair bet to make it one, which errs the more, the more often that lasts.
    share = min(depth / cell, 1)
    reaches = (found.survival.reaches * share).clip(uncertain(0), uncertain(1))
    shift += (share < 1) * cell * float(reaches[-1]) / 2
    if gamble.room + (rounds.count - 1) * gamble.worst >= 0:
        reaches[:] = 1
    changes, broke = (found.changes + cells) * cell - depth, -depth * (1 - float(reaches[-1]))
    found = Session(Survival(reaches), changes, found.chances * share, found.beyond * cell * share, broke, cell)
    found = _with_errors(found, rounds, bankroll, shift, added)
    # The true profit lies on a lattice, or in lumps, and the chance of half of one is smoothed away here.
    wins = rounds.count * float(1 - gamble.chances.max())
    ties = 0.2 * max(gamble.cell / BILLION / math.sqrt(rounds.variance), (wins < _FEW_WINS) / math.sqrt(wins + 1))
    return replace(found, survival=found.survival._replace(error=min(found.survival.error + ties, 1)))


def _predictable(rounds: Rounds, gamble: ScaledGamble) -> Session:
    """A gamble that never loses, or that has only one result."""
    survival = gamble.survival(np.zeros(rounds.count - 1))
    total = sum_of([(rounds.profit, rounds.count)])
    broke = (1 - survival.chance) * survival.mean_rounds * rounds.profit.mean
    changes, chances = np.append(total.values, max(total.highest, 0)), np.append(total.chances * survival.chance, 0)
    return Session(survival, changes, chances, 0, broke, total.step, total.step)


def _session_from(rounds: Rounds, gamble: ScaledGamble, absorbed: Absorption, plan: _Plan, top: float) -> Session:
    survival = gamble.survival(absorbed.ruins[:-1])
    kept = absorbed.places * plan.cell < top
    changes, chances = np.append(absorbed.places[kept] * plan.cell, top), absorbed.chances[kept]
    chances = np.append(chances, max(survival.chance - float(chances.sum()), 0))
    broke = absorbed.ruined_at * plan.cell
    # By Wald's identity, the mean profit of all is that of one round times the mean number of rounds.
    beyond = rounds.profit.mean * survival.mean_rounds - broke - float(np.sum(changes * chances))
    return Session(survival, changes, chances, max(beyond, 0), broke, plan.cell if plan.shift else 0)


def _with_errors(found: Session, rounds: Rounds, bankroll: float, shift: float, added_variance: float) -> Session:
    """Estimates the error from what the moved floor and the added variance would do to a normal total."""
    # Jackpots that are not expected ten times are left out of the spread.
    usual = rounds.profit.capped(rounds.profit.quantile(max(1 - 10 / rounds.count, 0.9)))
    spread = math.sqrt(rounds.count * usual.variance)
    widening = math.sqrt(spread**2 + rounds.count * added_variance) - spread
    survives = found.survival.chance
    per_unit = max(survives / bankroll, 0.4 / max(spread, found.step))
    chance_error = min(shift * per_unit + 0.5 * widening / (spread + widening + found.step), 1)
    balance = found.mean_above(-bankroll)
    survival = found.survival._replace(method=ON_A_GRID, error=chance_error)
    return replace(found, survival=survival, mean_error=shift * max(1, balance / bankroll) + widening)


def _plan(
    profit: Discrete, gamble: ScaledGamble, own: LatticeWalk, recursion_limit: float, limit: float
) -> Work[_Plan | None]:
    """The cheapest exact method that is affordable, or else the better approximation. `None` if no grid is."""
    own = _with_floor_in_reach(own)
    cell, drop = gamble.cell / BILLION, -gamble.worst / BILLION
    yield 0.0
    cost = own.cost(own.steps)
    yield 0.0
    if own.drop.numerator == 1 and cost > _CHEAP:
        in_drops = _with_floor_in_reach(own.regridded(1))
        if absorption_cost(in_drops) <= min(cost, limit):
            return _Plan(in_drops, drop, by_hitting_time=True)
    if cost <= max(recursion_limit, limit * (own.drop.numerator == 1)):
        return _Plan(own, cell, by_hitting_time=False)
    skip_free = _skip_free(profit, gamble, float(own.top - own.room) * cell)
    yield 0.0
    tolerated = _MOST_ADDED_VARIANCE * profit.variance
    is_fit = skip_free.added_variance <= tolerated and absorption_cost(skip_free.walk) <= limit
    if is_fit and profit.capped(3 * drop).variance >= _LEAST_VARIANCE * drop**2:
        return skip_free
    if own.steps > _LONGEST_ON_A_GRID:
        return None
    cells = _FINEST_GRID
    # However coarse the grid, each step has its overhead.
    budget = max(recursion_limit, own.steps * 2e4)
    while (gridded := own.regridded(cells)).cost(own.steps) > budget and cells > _COARSEST_GRID:
        cells /= 2
        yield 0.0
    step = drop / float(cells)
    added = _split_variance(profit.scaled(1, drop), step)
    return skip_free if is_fit and added > tolerated else _Plan(gridded, step, False, step, added)


def _with_floor_in_reach(walk: LatticeWalk) -> LatticeWalk:
    """A floor too far to reach may as well be nearer, which keeps the windows small."""
    spare = max(math.floor(walk.room - Fraction(math.ceil(walk.depths[-1]))), 0)
    return replace(walk, room=walk.room - spare, top=walk.top - spare) if spare else walk


def _split_variance(law: Discrete, cell: float) -> float:
    return added_variance(law.values / cell, law.chances) * cell**2


def _ruin_depth(profit: Discrete, gamble: ScaledGamble) -> float:
    """The mean loss at ruin: the way to the floor, and the overshoot."""
    unit, losses = math.gcd(gamble.cell, gamble.worst), np.maximum(-profit.values, 0)
    overshoot = float(np.sum(losses**2 * profit.chances) / np.sum(losses * profit.chances)) / 2
    return (gamble.room // unit + 0.5) * unit / BILLION + overshoot


def _skip_free(profit: Discrete, gamble: ScaledGamble, top: float) -> _Plan:
    """A walk that drops one cell at most, and is ruined as deep as the real one is on average."""
    drop = -gamble.worst / BILLION
    depth = max(_ruin_depth(profit, gamble), drop)
    cells = math.floor(depth / drop)
    cell = depth / cells
    moves, added = _with_less_variance(profit.in_cells(cell), _split_variance(profit, cell) / cell**2)
    rises = moves.values.astype(np.int64) + 1
    walk = LatticeWalk(
        rises, moves.chances, Fraction(1), Fraction(cells - 1), gamble.count, cells + int(top / cell) + 1
    )
    return _Plan(_with_floor_in_reach(walk), cell, True, cell, added * cell**2)


def _with_less_variance(moves: Discrete, excess: float) -> tuple[Discrete, float]:
    """Takes `excess` off the variance and keeps the mean, by turning some drops and small gains into no move at all.
    Gives the excess that is left where there are too few of them."""
    gains = np.maximum(moves.values, 1)
    taken = excess / (gains * (gains + 1))
    enough = np.flatnonzero((moves.values > 0) & (taken < moves.chances) & (taken * gains < moves.chances[0]))
    if not len(enough):
        return moves, excess
    chances, gain = moves.chances.copy(), enough[0]
    chances[gain] -= taken[gain]
    chances[0] -= taken[gain] * gains[gain]
    return Discrete.of(np.append(moves.values, 0), np.append(chances, taken[gain] * (gains[gain] + 1))), 0.0
