import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore.models.crash import long_run
from pycore.models.crash.game import CrashGame
from pycore.models.crash.martingale import Progression, compare_with_flat
from pycore.models.tables.plan import Plan
from pycore.models.tables.simulation import Players

FLAT = CrashGame.flat(Fraction(97, 100))
BUSTING = CrashGame.instant_bust(33)


def bets_placed(odds, bankroll, limit):
    bets, bet = [], Fraction(1)
    while sum(bets) + bet <= bankroll and (limit is None or bet <= limit):
        bets.append(bet)
        bet *= odds / (odds - 1)
    return bets


@given(st.sampled_from([101, 110, 150, 200, 300, 725]), st.integers(1, 5000), st.none() | st.integers(1, 1100))
def test_the_progression_is_the_one_built_bet_by_bet(target, bankroll, limit):
    bet = BUSTING.bet(target)
    progression, bets = (
        Progression(bet, Fraction(bankroll), limit and Fraction(limit)),
        bets_placed(bet.odds, bankroll, limit),
    )
    bust = (1 - bet.win) ** len(bets)
    assert progression.steps == len(bets)
    assert (progression.stake(len(bets)), progression.spent(len(bets))) == pytest.approx((bets[-1], sum(bets)))
    assert bets[-1] * bet.odds - sum(bets) == progression.prize
    assert progression.expected_profit == pytest.approx((1 - bust) * progression.prize - bust * sum(bets))


@pytest.mark.parametrize(
    ("target", "bankroll", "limit", "steps"),
    [(200, 511, None, 9), (200, 510, None, 8), (200, 10**6, 512, 10), (150, 121, None, 5), (110, 10**6, 1331, 4)],
)
def test_a_bet_that_fits_exactly_is_placed(target, bankroll, limit, steps):
    assert Progression(FLAT.bet(target), Fraction(bankroll), limit and Fraction(limit)).steps == steps


def played_out(wins, odds, ratio, bankroll, limit):
    balance, stake, staked = Fraction(bankroll), 1, 0
    for won in wins:
        if balance < 1:
            break
        if stake > min(balance, limit):
            stake = 1
        balance, staked = balance + stake * (odds * won - 1), staked + stake
        stake = 1 if won else stake * ratio
    return balance, staked


@pytest.mark.slow
@pytest.mark.parametrize(("target", "bankroll", "limit"), [(200, 7, 100), (150, 20, 5), (300, 4, 3)])
def test_simulated_players_agree_with_enumeration(target, bankroll, limit):
    """Each tolerance is four standard errors, by the spread of the enumerated outcomes."""
    bet, rounds, paths = BUSTING.bet(target), 10, 20_000
    comparison = compare_with_flat(Progression(bet, Fraction(bankroll), Fraction(limit)), rounds, paths, seed=1)
    runs = list(product([0, 1], repeat=rounds))
    chances = np.array([float(bet.win ** sum(wins) * (1 - bet.win) ** (rounds - sum(wins))) for wins in runs])

    def expected(outcomes):
        mean = chances @ outcomes
        return pytest.approx(mean, abs=4 * np.sqrt(chances @ (outcomes - mean) ** 2 / paths) + 1e-9)

    for players, ratio in ((comparison.martingale, bet.odds / (bet.odds - 1)), (comparison.flat, 1)):
        balance, staked = np.array([played_out(wins, bet.odds, ratio, bankroll, limit) for wins in runs], float).T
        assert players.results.sf(0) == expected(balance > bankroll)
        assert players.stopped == expected(balance < 1)
        assert players.mean_staked == expected(staked)
        excess_loss = (bankroll - balance + float(bet.edge) * staked) / (chances @ staked)
        assert players.loss_per_unit + float(bet.edge) == expected(excess_loss)


def test_twins_see_the_same_rounds():
    one_step = Progression(FLAT.bet(200), Fraction(1000), Fraction(1))
    comparison = compare_with_flat(one_step, 50, 100, seed=1)
    assert comparison.martingale.profit.tolist() == comparison.flat.profit.tolist()


@pytest.mark.slow
def test_the_interval_of_the_loss_holds_the_edge_as_often_as_it_claims():
    progression = Progression(FLAT.bet(200), Fraction(2500), Fraction(500))
    losses = [compare_with_flat(progression, 60, 100, seed).martingale.loss_per_unit for seed in range(200)]
    assert 180 <= sum(loss.low <= 0.03 <= loss.high for loss in losses) <= 199


@pytest.mark.parametrize(
    ("target", "bankroll", "limit", "paths"),
    [(200, 300, 40, 30), (200, 12, None, 120), (101, 103, None, 60), (110, 140, None, 60), (5000, 700, 2, 30)],
)
def test_blocks_of_rounds_end_where_the_same_rounds_end_one_by_one(target, bankroll, limit, paths, monkeypatch):
    bet, rounds = FLAT.bet(target), 327
    wins = np.random.default_rng(1).random((paths, 384)) < float(bet.win)
    plan = Plan([bet.profit], bankroll, rounds, max_bet=limit or math.inf)
    groups, starts = [], iter([0, 64, 128, 192, 256, 320])

    def seat(*arguments):
        groups.append(Players(*arguments))
        return groups[-1]

    def deal(*_):
        """To those of whom either twin still plays."""
        seated, start = plan.plays_on(groups[0].profit) | plan.plays_on(groups[1].profit), next(starts)
        return (wins[seated, start : start + 64].reshape(-1, 4, 16) @ 2 ** np.arange(16)).T

    monkeypatch.setattr(long_run, "Players", seat)
    monkeypatch.setattr(long_run.BlockDraws, "__call__", deal)
    ratio = float(bet.odds / (bet.odds - 1))
    found = long_run.in_blocks(plan, ratio, paths, 1, [0, 128, rounds])
    for players, own in zip(found, (ratio, 1), strict=True):
        for row, length in ((1, 128), (2, rounds)):
            ends = [
                played_out(each[:length], float(bet.odds), own, bankroll + 1e-7, plan.max_bet) for each in wins.tolist()
            ]
            balance, staked = np.array(ends, float).T
            assert bankroll + players.history[row] == pytest.approx(balance, abs=1e-5)
        assert players.staked == pytest.approx(staked)
