from itertools import product

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import spsolve

from pycore.models.tournaments.payouts import typical_payouts
from pycore.models.tournaments.tournament import Tournament, UnreachableRoiError, entries_for
from pycore.numerics.walk import RandomWalk
from pycore.numerics.walk.simulation import sample_paths
from tests.support.simulation import simulated

SIT_AND_GO = Tournament.played_at(0.15, np.array([4.0, 3.0, 1.0]), field=9)


def field_of_500(roi=0.2, skill="even"):
    return Tournament.played_at(roi, typical_payouts(500, 75).prizes * 0.9, 500, skill)


def played_one_by_one(tournament, count, paths):
    """Profit after 0, 1, … tournaments, drawn in the plainest way."""
    prizes, chances = np.append(tournament.prizes, 0), np.append(tournament.chances, 1 - tournament.itm)
    results = np.random.default_rng(1).choice(prizes, (paths, count), p=chances) - 1
    return np.cumsum(np.insert(results, 0, 0, axis=1), axis=1)


@pytest.mark.parametrize("skill", ["even", "top"])
@pytest.mark.parametrize("roi", [-0.5, -0.1, 0, 0.2, 2])
def test_the_chances_give_the_roi(roi, skill):
    tournament = field_of_500(roi, skill)
    assert tournament.chances @ tournament.prizes - 1 == pytest.approx(roi, abs=1e-9)
    assert 0 < tournament.itm < 1


def test_an_edge_at_the_top_leaves_the_min_cash_alone_and_widens_the_spread():
    top = field_of_500(skill="top")
    assert top.chances[-1] == pytest.approx(1 / 500)
    assert np.all(np.diff(top.chances) < 0)
    assert top.profit.sd > field_of_500().profit.sd


def test_an_roi_past_winning_every_match_is_refused():
    with pytest.raises(UnreachableRoiError) as refused:
        Tournament.played_at(0.9, np.array([1.8]), field=2)
    assert refused.value.highest == pytest.approx(0.8)


@pytest.mark.slow
def test_the_law_of_profit_matches_simulation():
    tournament = field_of_500()
    finals = played_one_by_one(tournament, 100, 100_000)[:, -1]
    walk = RandomWalk(tournament.entries(100))
    assert walk.total().below(0) == pytest.approx(np.mean(finals < 0), abs=0.005)
    for level in (0.05, 0.5, 0.95):
        assert np.mean(finals <= walk.total().quantile(level)) == pytest.approx(level, abs=0.005)


def test_the_longest_run_without_a_cash_matches_simulation():
    tournament = field_of_500()
    cashed = np.diff(played_one_by_one(tournament, 300, 20_000), axis=1) > -0.5
    played = np.arange(1, 301)
    longest = np.max(played - np.maximum.accumulate(played * cashed, axis=1), axis=1)
    for level in (0.5, 0.95):
        run = tournament.longest_without_cash(300, level)
        assert np.mean(longest < run) - 0.01 < level < np.mean(longest <= run) + 0.01


@pytest.mark.parametrize("risk", [0.2, 0.05, 0.001])
def test_the_bankroll_is_enough_with_under_a_buy_in_to_spare(risk):
    size, law = 2000, SIT_AND_GO.profit
    moves = sum(chance * sparse.eye(size, k=round(step)) for step, chance in zip(law.values, law.chances, strict=True))
    at_once = np.append(law.chances[0], np.zeros(size - 1))
    ruin = np.append(1, spsolve((sparse.eye(size) - moves).tocsc(), at_once))  # by whole buy-ins held
    walk = RandomWalk(SIT_AND_GO.entries(1))
    needed = walk.bankroll(risk)
    assert ruin[int(needed)] <= risk < ruin[int(needed) - 1]
    # A walk that drops one buy-in at a time meets the bound exactly, just short of each whole buy-in.
    assert walk.ruin(int(needed)) == pytest.approx(ruin[int(needed) - 1], rel=1e-8)


def path_statistics(results):
    profit, peak, peak_at, downswing, without_peak, outlay = 0, 0, 0, 0, 0, 0
    for played, result in enumerate(results, start=1):
        profit += result
        outlay = max(outlay, -profit)
        if profit > peak:
            peak, peak_at = profit, played
        downswing, without_peak = max(downswing, peak - profit), max(without_peak, played - peak_at)
    return downswing, without_peak, outlay


@pytest.mark.slow
@pytest.mark.parametrize("skill", ["even", "top"])
def test_simulated_paths_match_every_sequence_enumerated(skill):
    tournament = Tournament.played_at(0.15, np.array([4.0, 3.0, 0.5]), 9, skill)
    outcomes = list(zip(tournament.profit.values, tournament.profit.chances, strict=True))
    exact = sum(
        np.prod([chance for _, chance in run]) * np.array(path_statistics([result for result, _ in run]))
        for run in product(outcomes, repeat=6)
    )
    runs = simulated(RandomWalk(tournament.entries(6)), 200_000)
    assert [
        sample.values.mean() for sample in (runs.extremes.drawdown, runs.time_under_water, runs.extremes.shortfall)
    ] == pytest.approx(exact, abs=0.012)


def test_sample_paths_have_the_right_mean_and_spread():
    paths = sample_paths(SIT_AND_GO.profit, np.array([0, 10, 50]), np.ones(20_000), np.random.default_rng(1))
    assert paths.mean(axis=0) == pytest.approx([0, 1.5, 7.5], abs=0.25)
    assert paths[:, -1].std() == pytest.approx(SIT_AND_GO.profit.sd * 50**0.5, rel=0.02)


def test_the_final_table_is_nine_places():
    assert Tournament.played_at(0, np.arange(12.0, 0, -1), 78).final_table_share == pytest.approx(72 / 78)


def test_entries_are_rounded_to_the_nearest():
    assert [entries_for(10, reentries) for reentries in (0, 0.14, 0.15, 0.19)] == [10, 11, 12, 12]
