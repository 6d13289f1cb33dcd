"""Sessions against recursion in exact fractions, SciPy and published figures."""

import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import signal, stats

from pycore.models.slots.known_games import known_payouts
from pycore.models.slots.pay_table import Game, payout_law
from pycore.numerics.result import EXACT
from pycore.numerics.walk import RandomWalk, absorption
from pycore.numerics.walk.absorption import WORK_LIMIT
from pycore.numerics.walk.capped_total import capped_total

WILD_SLOT = [(0, 0.7), (0.2, 0.08), (0.45, 0.07), (1.35, 0.06), (2.5, 0.05), (6.15, 0.03), (20, 0.009)]
WILD_SLOT += [(150, 0.00098), (2000, 0.000019), (50_000, 1e-6)]
BACCARAT = [(0, 0.4462), (1, 0.0952), (1.95, 0.4586)]
LOW_TARGET = [(0, 0.08), (1.05, 0.92)]

payouts = st.sampled_from(["0", "0.05", "0.3", "0.99", "1", "1.05", "1.95", "2", "3.333", "36", "50000"]).map(Fraction)
tables = st.lists(st.tuples(payouts, st.integers(1, 30)), min_size=1, max_size=4)
cashbacks = st.sampled_from(["0", "0", "0.01", "0.1", "1"]).map(Fraction)


def game_of(rows, cashback=0):
    return Game(payout_law((float(payout), weight) for payout, weight in rows), float(cashback))


def lasting(game, bankroll, rounds, limit=WORK_LIMIT):
    return absorption.session(game.rounds(rounds), bankroll, recursion_limit=limit).survival


def one_round(balances, rows, cashback):
    after, total = Counter(), sum(weight for _, weight in rows)
    for balance, chance in balances.items():
        for payout, weight in rows:
            after[balance - 1 + payout + cashback] += chance * Fraction(weight, total)
    return after


@given(tables, cashbacks, st.sampled_from(["1", "1.05", "1.99", "2", "3.7", "6"]).map(Fraction), st.integers(1, 10))
def test_a_session_matches_every_path_followed_in_fractions(rows, cashback, bankroll, rounds):
    playing, reaches, ending = {bankroll: Fraction(1)}, [], Fraction(0)
    for _ in range(rounds):
        ending += sum(balance * chance for balance, chance in playing.items() if balance < 1)
        playing = {balance: chance for balance, chance in playing.items() if balance >= 1}
        reaches.append(float(sum(playing.values())))
        playing = one_round(playing, rows, cashback)
    ending += sum(balance * chance for balance, chance in playing.items())

    session = lasting(game_of(rows, cashback), float(bankroll), rounds)
    assert session.method == EXACT
    assert session.reaches == pytest.approx(reaches, abs=1e-12)
    assert [each in (0, 1) for each in session.reaches] == [each in (0, 1) for each in reaches]
    assert game_of(rows, cashback).expected_loss(session.mean_rounds) == pytest.approx(
        float(bankroll - ending), rel=1e-10, abs=1e-10
    )
    assert session.median_rounds == sum(each > 0.5 for each in reaches)


@pytest.mark.slow
@given(tables, cashbacks, st.integers(1, 8))
def test_the_result_matches_every_path_followed_in_fractions(rows, cashback, rounds):
    law = {Fraction(0): Fraction(1)}
    for _ in range(rounds):
        law = one_round(law, rows, cashback)
    result = capped_total(game_of(rows, cashback).rounds(rounds))
    if not result.law.step:
        assert result.above_zero == pytest.approx(float(sum(p for x, p in law.items() if x > 0)), abs=1e-10)
        assert result.below_zero == pytest.approx(float(sum(p for x, p in law.items() if x < 0)), abs=1e-10)
    for level in (0.0501, 0.5001, 0.9901):
        expected = min(x for x in law if sum(p for y, p in law.items() if y <= x) >= level)
        assert result.law.quantile(level) == pytest.approx(float(expected), abs=rounds * result.law.step + 1e-8)


@pytest.mark.parametrize(("name", "wins", "pays"), [("roulette-red", 18, 2), ("roulette-number", 1, 36)])
@pytest.mark.parametrize("rounds", [36, 360, 99_972])
def test_roulette_is_binomial_and_a_tie_is_not_ahead(name, wins, pays, rounds):
    result, hits = capped_total(Game(known_payouts(name)).rounds(rounds)), stats.binom(rounds, wins / 37)
    assert result.law.step == 0
    assert result.above_zero == pytest.approx(hits.sf(rounds // pays), rel=1e-8, abs=0)
    assert result.below_zero == pytest.approx(hits.cdf(rounds // pays - 1), rel=1e-10, abs=0)
    assert [result.law.quantile(level) for level in (0.05, 0.95)] == list(hits.ppf([0.05, 0.95]) * pays - rounds)


def test_a_payout_that_fits_no_grid_leaves_ties_whole():
    result = capped_total(game_of([(0, 50), (2, 49), (1.2345678, 1)]).rounds(2))
    assert result.law.step > 0
    assert (result.below_zero, result.above_zero) == pytest.approx((0.26, 0.25))


def test_a_jackpot_does_not_coarsen_a_short_session():
    result = capped_total(game_of(WILD_SLOT).rounds(300))
    one = np.zeros(6002)
    for payout, chance in WILD_SLOT:
        one[min(round(payout * 20), 6001)] += chance
    law = np.ones(1)
    for _ in range(300):
        law = signal.fftconvolve(law, one)[:6001]
    assert result.law.step == 0
    assert result.above_zero == pytest.approx(1 - law.sum(), abs=1e-9)


def plain_recursion(rows, cells, bankroll, rounds):
    """The chance of paying for every round, on `cells` to the stake and with nothing trimmed but the certainly safe."""
    alive, fallen = np.zeros(cells * rounds), 0.0
    alive[round(bankroll * cells)] = 1
    for _ in range(rounds - 1):
        staked, alive = alive[cells:], np.zeros(len(alive) - cells)
        for payout, chance in rows:
            shift = min(round(payout * cells), len(alive))
            alive[shift:] += chance * staked[: len(alive) - shift]
        fallen += alive[:cells].sum()
    return 1 - fallen


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "bankroll"), [(WILD_SLOT, 200), (BACCARAT, 25), (LOW_TARGET, 35)])
def test_a_long_session_matches_plain_recursion(rows, bankroll):
    session = lasting(game_of(rows), bankroll, 1000)
    assert session.method == EXACT
    assert 0.1 < session.chance < 0.9
    assert session.chance == pytest.approx(plain_recursion(rows, 20, bankroll, 1000), abs=1e-11)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "bankroll", "rounds"),
    [(WILD_SLOT, 400, 2500), (BACCARAT, 100, 10_000), ([(0, 0.05), (1.035, 0.5), (1.07, 0.45)], 15, 5000)],
)
def test_past_a_work_limit_the_approximation_is_within_half_a_point(rows, bankroll, rounds):
    """The limit here is a tenth of the real one, which keeps the exact answer quick and the approximation no better."""
    rough, exact = (lasting(game_of(rows), bankroll, rounds, limit) for limit in (WORK_LIMIT / 10, math.inf))
    assert (rough.method.kind, exact.method) == ("approximate", EXACT)
    assert rough.chance.low <= exact.chance <= rough.chance.high
    assert rough.reaches == pytest.approx(exact.reaches, abs=0.005)
    assert rough.mean_rounds == pytest.approx(exact.mean_rounds, rel=0.005)


@pytest.mark.slow
def test_a_lottery_is_followed_on_cells_larger_than_the_stake():
    """Only a jackpot within the first 5,000 rounds, which is then just enough, carries this balance to the end."""
    session = lasting(game_of([(0, 0.99989), (5001, 0.0001), (77.123, 0.00001)]), 5000, 10_000, WORK_LIMIT / 40)
    assert session.method != EXACT
    assert session.chance == pytest.approx(1 - 0.9999**5000, abs=0.001)


def test_the_longest_session_on_red_matches_the_hitting_time_theorem():
    session = lasting(Game(known_payouts("roulette-red")), 2700, 100_000)
    steps = np.arange(2700, 100_000, 2)
    falls = 2700 / steps * stats.binom.pmf((steps - 2700) // 2, steps, 18 / 37)
    assert session.method == EXACT
    assert session.chance == pytest.approx(1 - falls.sum(), abs=1e-9)


def test_the_bankroll_is_that_of_the_gamblers_ruin_formula():
    needed = RandomWalk(game_of([(2, 51), (0, 49)]).rounds(1)).bankroll(0.01)
    assert needed == math.ceil(math.log(0.01) / math.log(49 / 51))


def test_cashback_that_only_levels_the_game_gives_no_bankroll():
    level = game_of([(0, 52), (2, 48)], 0.04)
    assert (level.edge, RandomWalk(level.rounds(1)).bankroll(0.01)) == (0, None)


def test_a_stake_returned_counts_in_the_hit_rate_but_not_in_the_profit_rate():
    game = game_of(BACCARAT)
    assert (game.hit_rate, game.profit_rate) == pytest.approx((0.5538, 0.4586))


def test_bands_share_out_the_chances_and_the_return():
    game = game_of([(0, 4), (0.5, 1), (1, 1), (1.5, 1), (5, 1)])
    assert game.bands([0, 1, 2, 3]) == [(0, 0.5, 5 / 8, 0.5 / 8), (1, 1.5, 2 / 8, 2.5 / 8), (5, 5, 1 / 8, 5 / 8)]
