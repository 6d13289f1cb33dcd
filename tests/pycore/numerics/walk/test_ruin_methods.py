import math
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse.linalg import spsolve

from pycore.models.betting.bet import Bet
from pycore.numerics.discrete import Discrete
from pycore.numerics.posterior import Evidence
from pycore.numerics.result import method_of
from pycore.numerics.walk import RandomWalk, Rounds

odds = st.fractions(Fraction(21, 20), 50, max_denominator=100)
edges = st.fractions(Fraction(1, 1000), Fraction(1, 25), max_denominator=1000)
bankrolls = st.fractions(1, 500, max_denominator=7)


def ruin_ever(bet, units):
    return bet.repeated(1).ruin(float(units))


def ruin_within(bet, units, bets):
    return bet.repeated(bets).ruin(float(units), bets)


def ruin_by_linear_system(bet, units, ceiling):
    """One equation for each balance, with a ceiling so far away that ruin from there is negligible."""
    stake, profit, win = bet.odds.denominator, bet.odds.numerator - bet.odds.denominator, float(bet.win)
    size = ceiling * stake
    moves = sparse.diags([1 - win, win], [-stake, profit], shape=(size, size))
    ruined_next = np.where(np.arange(size) < stake, 1 - win, 0)
    return spsolve((sparse.identity(size) - moves).tocsc(), ruined_next)[int(units * stake) - stake]


@pytest.mark.slow
@pytest.mark.parametrize("units", [1, Fraction(3, 2), Fraction(100, 3)])
@pytest.mark.parametrize("price", ["1.25", "1.5", "21/11", "1.91", "2", "3.35", "10"])
def test_unlimited_play_against_a_linear_system(price, units):
    bet = Bet.with_edge(Fraction(1, 5), Fraction(price))
    assert ruin_ever(bet, units) == pytest.approx(ruin_by_linear_system(bet, units, 1200), rel=1e-8, abs=0)


@pytest.mark.parametrize("price", ["1.0513", "1.9137", "37.0001"])
def test_odds_of_four_decimals_against_a_very_long_run(price):
    bet = Bet.with_edge((Fraction(price) - 1) / 2 if price < "1.5" else Fraction(7, 10), Fraction(price))
    assert ruin_ever(bet, 7) == pytest.approx(ruin_within(bet, Fraction(7), 15_000), rel=1e-8, abs=0)


@pytest.mark.slow
@given(
    odds, st.fractions(Fraction(1, 20), Fraction(19, 20), max_denominator=20), st.fractions(1, 8), st.integers(1, 14)
)
def test_ruin_within_against_enumeration(price, win, units, bets):
    @cache
    def ruin(balance, left):
        if balance < 1 or not left:
            return int(balance < 1)
        return win * ruin(balance - 1 + price, left - 1) + (1 - win) * ruin(balance - 1, left - 1)

    assert ruin_within(Bet(win, price), units, bets) == pytest.approx(float(ruin(units, bets)), rel=1e-12, abs=0)


@pytest.mark.slow
@given(odds, edges, bankrolls)
def test_risk_falls_with_the_bankroll_and_the_edge_and_rises_with_time(price, edge, units):
    bet = Bet.with_edge(edge, price)
    ruin = ruin_ever(bet, units)
    assert 0 < ruin_ever(bet, units + 1) <= ruin < 1
    assert ruin_ever(Bet.with_edge(edge * Fraction(11, 10), price), units) <= ruin
    assert ruin_within(bet, units, 100) <= ruin_within(bet, units, 200) <= ruin * (1 + 1e-9)


@pytest.mark.slow
@given(odds, edges, st.floats(1e-5, 0.9))
def test_the_units_needed_are_the_fewest_that_do(price, edge, risk):
    bet = Bet.with_edge(edge, price)
    needed = math.ceil(bet.repeated(1).bankroll(risk) - 1e-9)
    assert ruin_ever(bet, needed) <= risk * (1 + 1e-9)
    assert needed == 1 or ruin_ever(bet, needed - 1) > risk


@pytest.mark.slow
@settings(max_examples=200)
@given(st.fractions(Fraction(301, 300), 10_000, max_denominator=300), st.floats(-11, -1e-6), st.integers(1, 30))
def test_the_roots_hold_at_extreme_odds_and_edges(price, log_share, units):
    """Whatever the roots, the answer must obey the walk's own one-step equation."""
    bet = Bet.with_edge(Fraction(10**log_share) * (price - 1), price)
    after_loss = ruin_ever(bet, units - 1) if units > 1 else 1
    expected = float(bet.win) * ruin_ever(bet, units - 1 + price) + float(1 - bet.win) * after_loss
    assert ruin_ever(bet, units) == pytest.approx(expected, rel=1e-7, abs=min(1e-12, expected / 10**4))


def with_pushes(count):
    return RandomWalk(Rounds(Discrete.of([-1, 0, 1.5], [0.45, 0.2, 0.35]), count))


def test_pushes_change_nothing_in_endless_play():
    assert with_pushes(1).ruin(12) == pytest.approx(ruin_ever(Bet(Fraction(35, 80), Fraction(5, 2)), 12), rel=1e-10)
    assert method_of(with_pushes(1).ruin(12)).kind == "exact"


def test_three_outcomes_within_a_distance_against_enumeration():
    @cache
    def ruin(balance, left):
        if balance < 1 or not left:
            return float(balance < 1)
        return sum(chance * ruin(balance + step, left - 1) for step, chance in ((-1, 0.45), (0, 0.2), (1.5, 0.35)))

    assert with_pushes(60).ruin(5.5, 60) == pytest.approx(ruin(5.5, 60), rel=1e-12)


@pytest.mark.parametrize(("price", "bets"), [("1.91", 3000), ("3.45", 500), ("11", 10), ("1.07", 400)])
def test_the_bankroll_for_a_distance_bears_its_risk_with_little_to_spare(price, bets):
    walk = Bet.with_edge(Fraction(3, 100), Fraction(price)).repeated(bets)
    needed = walk.bankroll(0.05, bets)
    assert walk.ruin(needed, bets) <= 0.05 < walk.ruin(0.98 * needed - 0.5, bets)


def test_a_bound_holds_the_true_risk_between_its_ends():
    walk = with_pushes(1).like(Rounds(Discrete.of([-1, 0.5, 4], [0.6, 0.25, 0.15]), 20_000))
    bound, all_but_endless = walk.ruin(20), walk.ruin(20, 4000)
    assert bound.method.kind == "bound"
    assert bound.low < all_but_endless < bound


@pytest.mark.slow
@pytest.mark.parametrize("evidence", [None, Evidence(300)])
def test_a_risk_too_small_to_resolve_gets_a_safe_bankroll(evidence):
    walk = Bet.with_edge(Fraction(-2, 100), Fraction(2)).repeated(400).given(evidence)
    needed = walk.bankroll(0.0005, 400)
    assert needed.method.kind == "bound"
    generator = np.random.default_rng(1)
    wins = generator.normal(0.49, 0.5 / 300**0.5 if evidence else 0, (20_000, 1))
    lowest = np.cumsum(np.where(generator.random((20_000, 400)) < wins, 1, -1), axis=1).min(axis=1)
    assert np.mean(needed + lowest < 1) <= 0.0005
    assert np.mean(0.55 * needed + lowest < 1) > 0.0005
