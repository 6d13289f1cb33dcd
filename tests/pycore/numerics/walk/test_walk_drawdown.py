import itertools
from collections import Counter

import numpy as np
import pytest

from pycore.numerics.discrete import Discrete
from pycore.numerics.sample import Sample
from pycore.numerics.walk import RandomWalk, Rounds, first_passage, simulation
from pycore.numerics.walk.drawdown import Depths
from pycore.numerics.walk.simulation import Extremes
from pycore.numerics.walk.time_under_water import time_under_water
from tests.support.simulation import simulated, statistics

PRIZES = np.array([-1.0, 1, 4, 19, 79])


def depths_for(values, chances, rounds):
    depths = Depths([Rounds(Discrete.of(values, chances), rounds, max(0, -min(values)))])
    drawdown = depths.law(from_peak=True)
    return drawdown and Extremes(drawdown, depths.law(from_peak=False))


def tournament(roi):
    cashes = np.array([0.6, 0.3, 0.08, 0.02])
    cashes *= (1 + roi) / np.sum(cashes * (PRIZES[1:] + 1))
    return PRIZES, np.array([1 - cashes.sum(), *cashes])


def by_matrix_power(moves, chances, depth, rounds, ceiling=0):
    """The chance of being `depth` cells down within the rounds, for a walk that is held `ceiling` over its start."""
    size = depth + ceiling
    step = np.zeros((size + 1, size + 1))
    step[size, size] = 1
    for state in range(size):
        for move, chance in zip(moves, chances, strict=True):
            step[state, min(max(state - round(move), 0), size)] += chance
    return np.linalg.matrix_power(step, rounds)[ceiling, size]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("values", "chances", "cells", "rounds"),
    [
        (*tournament(0.2), 1, 1000),
        (*tournament(0.2), 1, 100_000),
        (*tournament(0), 1, 30),
        (*tournament(-0.5), 1, 400),
        (*tournament(-0.9), 1, 300),
        (np.array([-1, 1.0]), np.array([0.95, 0.05]), 1, 450),
        (np.array([-1, 0.8]), np.array([0.42, 0.58]), 5, 1000),
        (np.array([-1, 0.5]), np.array([0.6, 0.4]), 2, 150),
        (np.array([-4, -1, 3, 30.0]), np.array([0.2, 0.6, 0.16, 0.04]), 1, 200),
    ],
)
def test_the_downswing_is_that_of_a_matrix_power(values, chances, cells, rounds):
    law = depths_for(values, chances, rounds).drawdown
    for level in (0.05, 0.5, 0.95):
        depth = round(law.quantile(level) * cells)
        reached, passed = (by_matrix_power(values * cells, chances, each, rounds) for each in (depth, depth + 1))
        assert law.at_least((depth - 0.5) / cells) == pytest.approx(reached, abs=2e-4)
        assert law.sf((depth + 0.5) / cells) == pytest.approx(passed, abs=2e-4)


@pytest.mark.parametrize(("values", "chances"), [tournament(0.1), (np.array([-3, 2.0]), np.array([0.42, 0.58]))])
def test_the_shortfall_is_that_of_a_matrix_power(values, chances):
    law = depths_for(values, chances, 120).shortfall
    for depth in (1, 10, 40):
        assert 1 - law.below(depth) == pytest.approx(by_matrix_power(values, chances, depth, 120, 250), abs=2e-4)


@pytest.mark.parametrize(
    ("values", "chances", "rounds"),
    [
        ([-4, -1, 3, 30], [0.2, 0.6, 0.16, 0.04], 14),
        ([-7, 2], [0.05, 0.95], 40),
        ([-5, -2, 1], [0.5, 0.4, 0.1], 30),
        ([-9, -1], [0.01, 0.99], 12),
        ([-40, 1, 17], [0.3, 0.5, 0.2], 2),
    ],
)
def test_the_shortfall_of_large_drops_is_exact_at_every_depth(values, chances, rounds):
    law, paths = depths_for(np.array(values, float), np.array(chances), rounds).shortfall, {(0, 0): 1.0}
    for _ in range(rounds):
        before, paths = paths, Counter()
        for ((place, depth), weight), (move, chance) in itertools.product(
            before.items(), zip(values, chances, strict=True)
        ):
            # Nobody comes back from so high.
            paths[min(place + move, -rounds * values[0]), max(depth, -place - move)] += weight * chance
    depths, weights = np.array([depth for _, depth in paths]), np.array(list(paths.values()))
    tails = np.bincount(depths, weights)[::-1].cumsum()[::-1]
    assert law.curve(range(len(tails))) == pytest.approx(tails, abs=1e-6)


def test_a_bankroll_does_not_wait_for_the_drawdown(monkeypatch):
    monkeypatch.delattr(first_passage, "schur_from_peak")
    walk = RandomWalk(Rounds(Discrete(*tournament(0.2)), 121), Rounds(Discrete.of([-4, 196], [0.98, 0.02]), 30, 4))
    assert walk.bankroll(0.05, 151).method.kind == "approximate"
    with pytest.raises(AttributeError, match="schur"):
        walk.drawdown(151)


@pytest.mark.parametrize("rounds", [1, 2, 7])
def test_short_distances_are_those_of_enumeration(rounds):
    values, chances = np.array([-1, 0.5, 3]), np.array([0.6, 0.3, 0.1])
    picks = np.array(list(itertools.product(range(3), repeat=rounds)))
    weights, (downswing, shortfall, stretch) = chances[picks].prod(axis=1), statistics(values[picks])
    falls = depths_for(values, chances, rounds)
    for depth in np.arange(0, 7.25, 0.25):
        assert falls.drawdown.sf(depth) == pytest.approx(weights[downswing > depth].sum(), abs=1e-6)
        assert falls.shortfall.sf(depth) == pytest.approx(weights[shortfall > depth].sum(), abs=1e-6)
    lengths = np.searchsorted(np.cumsum(np.bincount(stretch, weights)), (0.5, 0.95))
    assert list(map(time_under_water(Discrete(values, chances), rounds).quantile, (0.5, 0.95))) == lengths.tolist()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("values", "chances", "rounds"),
    [
        ([-1, 0.913], [0.48, 0.52], 150),
        ([-1, 0.0137], [0.013, 0.987], 200),
        ([-0.98, 1.02, 2.02, 9.02], [0.64, 0.25, 0.1, 0.01], 200),
        ([-10.9, -1.1, 0.77, 4.3, 61.7], [0.08, 0.74, 0.1, 0.056, 0.024], 120),
        ([-1, 0.47, 3.31, 41.9], [0.97, 0.02, 0.007, 0.003], 200),
    ],
)
def test_outcomes_off_the_grid_agree_with_simulation(values, chances, rounds):
    values, chances = np.array(values), np.array(chances)
    downswing, shortfall, stretch = statistics(np.random.default_rng(1).choice(values, (12_000, rounds), p=chances))
    falls = depths_for(values, chances, rounds)
    for law, sample in ((falls.drawdown, downswing), (falls.shortfall, shortfall)):
        for level in (0.5, 0.95):
            low, high = np.quantile(sample, [level - 0.012, level + 0.012])
            assert low - law.step <= law.quantile(level) <= high + law.step
    lengths = RandomWalk(Rounds(Discrete(values, chances), rounds, -values[0]), seed=2).time_under_water(rounds)
    for level in (0.5, 0.95):
        assert np.quantile(stretch, level - 0.015) <= lengths.quantile(level) <= np.quantile(stretch, level + 0.015)


@pytest.mark.slow
def test_a_coarse_grid_adds_no_variance():
    """Split between whole buy-ins with nothing taken back, these heads-up games would fall a tenth too deep."""
    values, chances = np.array([-1, 0.8]), np.array([0.44, 0.56])
    law = depths_for(values, chances, 30_000).drawdown
    assert law.step == 1
    assert law.method.kind == "approximate"
    for depth in (70, 100, 160):
        found, exact = law.sf(depth), by_matrix_power(values * 5, chances, 5 * depth + 1, 30_000)
        assert found == pytest.approx(exact, abs=0.004)
        assert found.low <= exact <= found.high


def test_a_run_of_plain_losses_keeps_its_whole_chance():
    law = depths_for(np.array([-1, 0.4371, 7.913]), np.array([0.85, 0.1, 0.05]), 10).drawdown
    assert law.step
    assert 1 - law.below(10) == pytest.approx(0.85**10, abs=1e-4)
    assert (law.sf(10), law.quantile(0.95)) == (0, 10)


def test_a_steady_loser_falls_by_about_the_loss():
    values, chances = tournament(-0.5)
    law = depths_for(values, chances, 100_000).drawdown
    sd = np.sqrt(100_000 * (np.sum(chances * values**2) - 0.25))
    assert law.quantile(0.95) == pytest.approx(50_000 + 1.645 * sd, abs=0.04 * sd)


def test_a_game_that_cannot_lose_has_no_downswing():
    assert depths_for(np.array([0.5, 2]), np.array([0.5, 0.5]), 100).drawdown.quantile(0.99) == 0


def test_no_law_is_given_where_no_grid_is_fine_enough():
    assert depths_for(np.array([-1000, -0.001, 0.002]), np.array([1e-12, 0.5, 0.5 - 1e-12]), 10**9) is None


@pytest.mark.slow
def test_a_mix_is_played_with_its_own_counts():
    """Picking each round at random would make the heavy downswing 3% deeper."""
    walk = RandomWalk(Rounds(Discrete(*tournament(0.2)), 120), Rounds(Discrete.of([-4, 196], [0.98, 0.02]), 30, 4))
    played = simulated(walk, 40_000).extremes
    for level in (0.5, 0.95):
        assert walk.drawdown(150).quantile(level) == pytest.approx(played.drawdown.quantile(level), rel=0.01)
    at_random = RandomWalk(Rounds(walk.one_round, 150, 4)).drawdown(150)
    assert at_random.quantile(0.95) > 1.02 * played.drawdown.quantile(0.95)
    needed = played.shortfall.quantile(0.95) + 4
    assert walk.bankroll(0.05, 150).low <= needed.high
    assert needed.low <= walk.bankroll(0.05, 150).high


def test_a_mix_that_hangs_on_a_few_large_rounds_is_simulated():
    walk = RandomWalk(Rounds(Discrete(*tournament(0.2)), 100), Rounds(Discrete.of([-200, 900], [0.8, 0.2]), 1, 200))
    assert isinstance(walk.drawdown(101), Sample)


@pytest.mark.slow
def test_the_stretches_of_a_long_walk_agree_with_simulation():
    walk = RandomWalk(Rounds(Discrete(*tournament(0.5)), 30_000))
    lengths = simulated(walk, 1500).time_under_water
    for level in (0.5, 0.95):
        length = walk.time_under_water(30_000).quantile(level)
        assert 0.99 * lengths.quantile(level).low <= length <= 1.01 * lengths.quantile(level).high


def test_a_deep_table_from_low_frequencies_is_the_one_from_all(monkeypatch):
    values, chances = np.array([-1, 2, 2999.0]), np.array([0.7499, 0.25, 0.0001])
    law = depths_for(values, chances, 40_000).drawdown
    assert law.depths[-1] > first_passage.MOST_FREQUENCIES
    monkeypatch.setattr(first_passage, "MOST_FREQUENCIES", 10**6)
    assert law.levels == pytest.approx(depths_for(values, chances, 40_000).drawdown.levels, abs=2e-3)


@pytest.mark.slow
def test_cheap_rounds_played_in_blocks_fall_as_they_do_one_by_one(monkeypatch):
    walk = RandomWalk(Rounds(Discrete(*tournament(0.1)), 12_000), Rounds(Discrete.of([-600, 2700], [0.8, 0.2]), 1, 600))
    in_blocks = simulated(walk, 500)
    monkeypatch.setattr(simulation, "_LONGEST_BLOCK", 1)
    one_by_one = simulated(walk, 500)
    for fast, slow in zip(*((*each.extremes, each.time_under_water) for each in (in_blocks, one_by_one)), strict=True):
        assert fast.mean == pytest.approx(slow.mean, abs=4 * slow.sd * (2 / 500) ** 0.5)
