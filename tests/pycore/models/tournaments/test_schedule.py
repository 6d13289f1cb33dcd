import itertools
import math
from typing import NamedTuple

import numpy as np
import pytest

from pycore.models.tournaments.payouts import typical_payouts
from pycore.models.tournaments.sale import Sale
from pycore.models.tournaments.satellites import satellite_prizes
from pycore.models.tournaments.tournament import Tournament
from pycore.numerics.walk import RandomWalk
from tests.support.simulation import near, simulated


def regular(roi, field, places):
    return Tournament.played_at(roi, typical_payouts(field, places).prizes * 0.9, field)


class Event(NamedTuple):
    tournament: Tournament
    buy_in: float
    entries: int


def schedule_of(events):
    return RandomWalk(*(event.tournament.entries(event.entries, event.buy_in) for event in events))


EVENTS = [
    Event(regular(0.4, 45, 7), 5.5, 60),
    Event(regular(0.3, 60, 9), 11, 30),
    Event(Tournament.played_at(-0.05, satellite_prizes(27, 5), 30), 22, 10),
]
MIX = schedule_of(EVENTS)
COST = 5.5 * 60 + 11 * 30 + 22 * 10


def prizes_won(event, generator, shape):
    tournament = event.tournament
    chances = [*tournament.chances, 1 - tournament.chances.sum()]
    return generator.choice([*tournament.prizes, 0], shape, p=chances) * event.buy_in


@pytest.fixture(scope="module")
def winnings():
    generator = np.random.default_rng(1)
    return np.array([prizes_won(event, generator, (100_000, event.entries)).sum(axis=1) for event in EVENTS])


def test_the_law_of_profit_against_simulation(winnings):
    profit = winnings.sum(axis=0) - COST
    assert MIX.expectation == near(profit)
    assert MIX.total().below(0) == near(profit < 0)
    for level in (0.05, 0.5, 0.95):
        assert near(profit <= MIX.total().quantile(level)) == level
    for part, won in zip(MIX.parts, winnings, strict=True):
        assert part.variance == near((won - won.mean()) ** 2)


def test_a_sale_against_the_money_that_changes_hands(winnings):
    sale = Sale(MIX, 0.6, 1.15)
    paid, prizes = 0.6 * 1.15 * COST, winnings.sum(axis=0)
    backer, player = 0.6 * prizes - paid, 0.4 * prizes + paid - COST
    assert sale.backer_loss_chance == near(backer < 0)
    assert sale.player_loss_chance == near(player < 0)
    assert sale.backer_profit(MIX.expectation) == near(backer)
    assert sale.player_profit(MIX.expectation) == near(player)
    assert sale.break_even_markup == near(prizes / COST)


@pytest.mark.slow
@pytest.mark.parametrize(("sold", "markup"), [(0, 1), (0.5, 1.1), (0.3, 0.95)])
def test_the_bankroll_is_enough_and_one_buy_in_less_is_not(sold, markup):
    generator, sale, paths = np.random.default_rng(2), Sale(MIX, sold, markup), 20_000
    # A stock of entries in the schedule's proportions, for the paths to draw from.
    won = np.concatenate([prizes_won(event, generator, event.entries * 20_000) for event in EVENTS]) * (1 - sold)
    cost = np.concatenate([np.full(event.entries * 20_000, event.buy_in * (1 - sold * markup)) for event in EVENTS])
    needed = sale.player.bankroll(0.3)
    who, money, outlay = np.arange(paths), np.zeros(paths), np.zeros(paths)
    while len(who):
        picks = generator.integers(len(won), size=len(who))
        outlay[who] = np.maximum(outlay[who], cost[picks] - money)
        money += won[picks] - cost[picks]
        going = (money < 4 * needed) & (outlay[who] <= needed)
        who, money = who[going], money[going]
    error = 3 * math.sqrt(0.3 * 0.7 / paths)
    assert (outlay > needed).mean() - error < 0.3 < (outlay > needed - 22 * (1 - sold * markup)).mean() + error
    held = needed / 2
    assert (outlay > held).mean() - error < sale.player.ruin(held) < (outlay > held - cost.max()).mean() + error


def test_runs_against_every_order_and_outcome():
    double, treble = (Tournament(np.array([prize]), np.array([chance]), 0.2) for prize, chance in ((2, 0.6), (3, 0.4)))
    events = [Event(double, 10, 3), Event(treble, 25, 1)]
    downswing = outlay = 0
    for order in itertools.permutations([events[0]] * 3 + [events[1]]):
        for wins in itertools.product((0, 1), repeat=4):
            chance, money, peak, deepest, most = 1 / 24, 0, 0, 0, 0
            for event, win in zip(order, wins, strict=True):
                chance *= event.tournament.itm if win else 1 - event.tournament.itm
                money += event.buy_in * (win * event.tournament.prizes[0] - 1)
                most = max(most, -money)
                peak = max(peak, money)
                deepest = max(deepest, peak - money)
            downswing, outlay = downswing + chance * deepest, outlay + chance * most
    runs = simulated(schedule_of(events), 100_000).extremes
    assert (downswing, outlay) == (near(runs.drawdown.values), near(runs.shortfall.values))
