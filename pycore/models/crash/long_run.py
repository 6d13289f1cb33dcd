"""Martingale and flat bets over many rounds, sixteen at a time.

Up to a block's first win the bets go on up the progression, and from there on they depend on the block alone, so both
parts are looked up. Only a player who could not pay for every bet of a batch plays it round by round.
"""

from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from pycore.models.tables.plan import SLACK, Plan
from pycore.models.tables.simulation import Players
from pycore.models.tables.systems import FLAT, Martingale, Mask, Steps, martingale
from pycore.numerics.arrays import Floats
from pycore.numerics.walk.block_simulation import BlockDraws
from pycore.numerics.work import Work, batches, stepwise

BLOCK = 16
# A batch has so many rounds, and takes no more than so many players at once.
BATCH, _PLAYERS_AT_ONCE = 4 * BLOCK, 2500
# Progressions that the balance cuts to this many bets or fewer have tables of their own.
_SHORT_PROGRESSIONS = 6
# For so few players plain Python is quicker than NumPy's calls.
_MOST_ONE_BY_ONE = 50
# A block opens with anything from no losses to nothing but losses.
_OPENINGS = BLOCK + 1
Indices = NDArray[np.intp]


def _up_to_the_first_win(sizes: Floats, steps: range, odds: float) -> Floats:
    """A row for each of these steps to start on, and within that for each number of opening losses.

    The columns are the balance that the rounds need, their profit, their bets and those squared, and the first row of
    the step that they end on.
    """
    places = (np.array(steps, np.intp)[:, None] + np.arange(_OPENINGS, dtype=np.intp)) % len(sizes)
    is_won = np.arange(_OPENINGS) < BLOCK
    bets = sizes[places] * is_won
    staked, squared = bets.cumsum(axis=1), (bets**2).cumsum(axis=1)
    return np.dstack([staked, odds * bets - staked, staked, squared, places * ~is_won * _OPENINGS]).reshape(-1, 5)


def _after_the_first_win(sizes: Floats, odds: float) -> Floats:
    """The same columns for each block, which is a number whose bits are its wins, the first round's the lowest."""
    has_won, need, change, staked, squared, step = np.zeros((6, 1))
    for _ in range(BLOCK):
        bets = sizes[step.astype(np.intp)] * has_won
        need = np.maximum(need, bets - change)
        staked, squared, change = staked + bets, squared + bets**2, change - bets
        lost = has_won, need, change, staked, squared, (step + has_won) * (step + 1 < len(sizes))
        won = np.ones_like(bets), need, change + odds * bets, staked, squared, np.zeros_like(bets)
        has_won, need, change, staked, squared, step = map(np.append, lost, won)
    return np.column_stack([need, change, staked, squared, step * _OPENINGS])


class _Chasers:
    """Martingale's players. A progression ends at the table's limit, or sooner for a player with little in hand."""

    def __init__(self, players: Players, steps: Steps, ratio: float) -> None:
        self.players, self.ratio, self.step = players, ratio, np.zeros(len(players.profit), np.intp)
        self.room, self.prize = players.plan.room + SLACK, players.plan.laws[0].highest
        self.sizes = steps.bets[steps.bets <= players.plan.max_bet + SLACK]
        self.listed, self.spent = self.sizes.tolist(), np.append(0, self.sizes.cumsum())
        self.lengths = np.array([*range(1, min(len(self.sizes), _SHORT_PROGRESSIONS + 1)), len(self.sizes)], np.intp)
        # Both tables hold each length in turn.
        self.firsts = _OPENINGS * np.cumsum([0, *self.lengths], dtype=np.intp)
        self.openings, self.blocks = np.empty((self.firsts[-1], 5)), np.empty((len(self.lengths) << BLOCK, 5))

    def tabulate(self) -> Work[None]:
        for table, length, first in zip(
            np.split(self.blocks, len(self.lengths)), self.lengths, self.firsts[:-1], strict=True
        ):
            sizes, odds = self.sizes[:length], self.prize + 1
            table[:] = _after_the_first_win(sizes, odds)
            table[:, -1] += first
            for steps in batches(length, 5 * _OPENINGS):
                rows = slice(first + steps.start * _OPENINGS, first + steps.stop * _OPENINGS)
                self.openings[rows] = _up_to_the_first_win(sizes, steps, odds)
                yield 0.0

    def leap(self, who: Indices, blocks: Indices) -> Mask:
        """Plays one row of blocks after another for those who can pay for every bet, and says who could not."""
        players, step, totals = self.players, self.step[who], np.zeros((len(who), 5))
        profit, lowest = totals[:, 1], players.profit[who]
        profit[:] = lowest
        # A progression is surely short for a player who could not extend it after winning every round.
        most = lowest + self.spent[step] + (self.room + self.prize * BATCH)
        kind = self.spent[2 : len(self.lengths) + 1].searchsorted(most, "right")
        first = self.firsts[kind]
        place = first + step % self.lengths[kind] * _OPENINGS
        # The bits under the lowest one that is set are the opening losses.
        losses = np.bitwise_count((blocks ^ (1 << BLOCK) - 1) & (blocks - 1))
        for opening, rest in zip(losses, self.blocks.take(blocks + (kind << BLOCK), axis=0, mode="clip"), strict=True):
            start = self.openings.take(place + opening, axis=0, mode="clip")
            for rounds in (start, rest):
                np.minimum(lowest, profit - rounds[:, 0], out=lowest)
                totals += rounds
            place = (start[:, -1] + rest[:, -1]).astype(np.intp)
        is_paid: Mask = lowest >= -self.room
        paid = slice(None) if is_paid.all() else is_paid
        players.profit[who[paid]], self.step[who[paid]] = profit[paid], (place - first)[paid] // _OPENINGS
        players.staked[who[paid]] += totals[:, 2][paid]
        players.squared_stakes += float(totals[:, 3][paid].sum())
        return ~is_paid

    def play(self, who: Indices, played: int, outcomes: Mask) -> None:
        """With a row of outcomes for each player."""
        if len(who) <= _MOST_ONE_BY_ONE:
            for player, own in zip(who.tolist(), outcomes.tolist(), strict=True):
                self._play_alone(player, own)
            return
        staking = Martingale(self.ratio, len(who))
        staking.bet = self.sizes[self.step[who]]
        self.players.seat(who, staking)
        self.players.play(played, outcomes.T.copy())
        self.step[who] = self.sizes.searchsorted(staking.bet * (1 - 1e-9)) % len(self.sizes)

    def _play_alone(self, player: int, outcomes: list[bool]) -> None:
        players, sizes, length, room, prize = self.players, self.listed, len(self.listed), self.room, self.prize
        profit, step, staked, squared = players.profit.item(player), self.step.item(player), 0.0, 0.0
        for won in outcomes:
            if (bet := sizes[step]) > profit + room:
                if profit + room < 1:
                    break
                bet, step = 1.0, 0
            staked, squared = staked + bet, squared + bet * bet
            profit, step = (profit + bet * prize, 0) if won else (profit - bet, (step + 1) % length)
        players.profit[player], self.step[player] = profit, step
        players.staked[player] += staked
        players.squared_stakes += squared


class _Flat:
    def __init__(self, players: Players) -> None:
        self.players = players

    def leap(self, who: Indices, blocks: Indices) -> Mask:
        players, wins = self.players, np.bitwise_count(blocks).sum(axis=0, dtype=np.intp)
        profit = players.profit[who]
        is_paid: Mask = profit + wins >= BATCH + 1 - players.plan.room
        players.profit[who] = profit + is_paid * (wins * (players.plan.laws[0].highest + 1) - BATCH)
        players.staked[who] += is_paid * float(BATCH)
        players.squared_stakes += BATCH * np.count_nonzero(is_paid)
        return ~is_paid

    def play(self, who: Indices, played: int, outcomes: Mask) -> None:
        self.players.seat(who, self.players.staking)
        self.players.play(played, outcomes.T)


def _outcomes(blocks: Indices, count: int) -> Mask:
    """A row for each player, who has a column of the blocks."""
    bits = blocks.T[:, :, None] & 1 << np.arange(BLOCK, dtype=np.intp)
    return bits.reshape(-1, BATCH)[:, :count] > 0


@stepwise
def in_blocks(plan: Plan, ratio: float, paths: int, seed: int, checkpoints: list[int]) -> Work[list[Players]]:
    """Martingale's players and their flat twins. The checkpoints run from zero, and are best whole batches apart.

    The plan has no goal, and its law is a loss or a win. The players' `rounds` are not counted.
    """
    system, generator = martingale(ratio, plan.rounds), np.random.default_rng(seed)
    assert system.steps
    chasers = _Chasers(Players(plan, system, paths, ()), system.steps, ratio)
    groups: list[_Chasers | _Flat] = [chasers, _Flat(Players(plan, FLAT, paths, ()))]
    history = np.zeros((2, len(checkpoints), paths))
    yield from chasers.tabulate()
    draws = BlockDraws(float(plan.laws[0].chances[1]), BLOCK)
    for row, (start, end) in enumerate(pairwise(checkpoints), 1):
        for played, first in product(range(start, end, BATCH), range(0, paths, _PLAYERS_AT_ONCE)):
            playing = [plan.plays_on(group.players.profit[first : first + _PLAYERS_AT_ONCE]) for group in groups]
            (seated,), count = (playing[0] | playing[1]).nonzero(), min(BATCH, end - played)
            if not len(seated):
                continue
            dealt = draws(generator, (BATCH // BLOCK, len(seated)))
            for group, own in zip(groups, playing, strict=True):
                (who,), blocks = own.nonzero(), dealt
                if len(who) < len(seated):
                    blocks = dealt.compress(own[seated], axis=1)
                if len(who) and count == BATCH:
                    (unpaid,) = group.leap(who + first, blocks).nonzero()
                    who, blocks = who[unpaid], blocks.take(unpaid, axis=1)
                if len(who):
                    group.play(who + first, played, _outcomes(blocks, count))
            yield played / plan.rounds
        history[:, row] = [group.players.profit for group in groups]
    for group, profits in zip(groups, history, strict=True):
        group.players.history = profits
    return [group.players for group in groups]
