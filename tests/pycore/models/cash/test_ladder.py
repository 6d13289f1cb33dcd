from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse.linalg import spsolve

from pycore.models.cash.ladder import Ladder, Level, Stake, make_plan
from pycore.models.cash.player import Player
from tests.support.simulation import near

PATHS = 20_000


def stakes_of(rows, withdrawal=0, hands=20_000):
    return [Stake(big_blind, Player(winrate, sd), hands, withdrawal) for big_blind, winrate, sd in rows]


# A high risk and a withdrawal, so that ruin is common and every move is made.
BOLD = make_plan(stakes_of([(0.1, 12, 80), (0.2, 8, 90), (0.4, 7, 100)], withdrawal=60), 0.3, 4).ladder


def play(ladder, bankroll, seed, step=0.004, start=None):
    """Follows the plan in Gaussian steps, asking a Brownian bridge whether a threshold was touched between them.

    Gives who was ruined, who ever moved down before first moving up, and when each level was first reached.
    """
    generator = np.random.default_rng(seed)
    drift, sd, floor = (
        np.array(column)
        for column in zip(
            *((each.stake.growth, each.stake.spread, each.down_at) for each in ladder.levels), strict=True
        )
    )
    # From so high a player of the top stake comes back down once in 3,000 times.
    ceiling = np.array([level.up_at for level in ladder.levels[1:]] + [floor[-1] + 4 * sd[-1] ** 2 / drift[-1]])
    start = start or ladder.level_for(bankroll)
    ruined, set_back, reached = np.zeros(PATHS, bool), np.zeros(PATHS, bool), np.full((PATHS, len(sd) + 1), np.inf)
    who, money, level, time = np.arange(PATHS), np.full(PATHS, float(bankroll)), np.full(PATHS, start), np.zeros(PATHS)
    while len(who):
        # Longer steps are as good far from both thresholds.
        span = np.maximum(step, (np.minimum(money - floor[level], ceiling[level] - money) / sd[level] / 4) ** 2)
        variance = sd[level] ** 2 * span
        after = money + drift[level] * span + np.sqrt(variance) * generator.standard_normal(len(who))
        luck = generator.standard_exponential(len(who)) * variance / 2
        down = (money - floor[level]) * (after - floor[level]) < luck
        up = ~down & ((ceiling[level] - money) * (ceiling[level] - after) < luck)
        money = np.where(down, floor[level], np.where(up, ceiling[level], after))
        time += np.where(up | down, span / 2, span)
        level = level + up - down
        set_back[who[down & np.isinf(reached[who, start + 1])]] = True
        reached[who[up], level[up]] = np.minimum(reached[who[up], level[up]], time[up])
        broke = down & (money == 0)
        ruined[who[broke]] = True
        going = ~broke & (level < len(sd))
        who, money, level, time = who[going], money[going], level[going], time[going]
    return ruined, set_back, reached


@pytest.mark.slow
@pytest.mark.parametrize("bankroll", [60, 240, 500])
def test_the_plan_against_simulation(bankroll):
    ruined, set_back, reached = play(BOLD, bankroll, seed=bankroll, step=0.0005)
    now = BOLD.level_for(bankroll)
    assert now == [60, 240, 500].index(bankroll)
    assert BOLD.ruin(bankroll) == near(ruined)
    assert BOLD.setback(now, bankroll) == near(set_back)
    for target in range(now + 1, 3):
        arrived, climb = np.isfinite(reached[:, target]), BOLD.reach(bankroll, target)
        assert climb.success == near(arrived)
        assert climb.months == near(reached[arrived, target])


@pytest.mark.slow
def test_a_shot_in_progress_against_simulation():
    bankroll = BOLD.levels[2].up_at - 30
    assert BOLD.ruin(bankroll) < BOLD.ruin(bankroll, 2) == near(play(BOLD, bankroll, seed=4, start=2)[0])


def test_never_moving_down_against_simulation():
    stubborn = BOLD.without_moving_down()
    assert stubborn.ruin(240) == near(play(stubborn, 240, seed=1)[0])


@pytest.mark.slow
def test_the_least_bankroll_for_the_plan_against_simulation():
    assert near(play(BOLD, BOLD.bankroll_needed(0.2), seed=2)[0]) == 0.2


def test_the_largest_withdrawal_against_simulation():
    rows = [(0.2, 10, 90)]
    (stake,) = stakes_of(rows, stakes_of(rows)[0].largest_withdrawal(900, 0.1))
    assert near(play(Ladder([Level(stake, 0, 0)]), 900, seed=3)[0]) == 0.1


def test_the_climb_against_finite_differences():
    """The backward equations on a grid of five cents, with the levels joined at their thresholds."""
    cell, low, high = 0.05, BOLD.levels[0], BOLD.levels[1]
    spans = [(0, round(high.up_at / cell)), (round(high.down_at / cell), round(BOLD.levels[2].up_at / cell))]
    index = {state: i for i, state in enumerate((r, x) for r, (a, b) in enumerate(spans) for x in range(a + 1, b))}
    joins = {(0, spans[0][1]): (1, spans[0][1]), (1, spans[1][0]): (0, spans[1][0])}
    generator, arrival = sparse.lil_matrix((len(index),) * 2), np.zeros(len(index))
    for (level, x), i in index.items():
        stake = (low, high)[level].stake
        for move in (-1, 1):
            rate = stake.spread**2 / (2 * cell**2) + move * stake.growth / (2 * cell)
            generator[i, i] += rate
            state = joins.get((level, x + move), (level, x + move))
            if state in index:
                generator[i, index[state]] -= rate
            elif level == 1:
                arrival[i] = rate
    chance = spsolve(generator.tocsc(), arrival)
    months = spsolve(generator.tocsc(), chance) / chance
    for level, bankroll in ((0, 5), (0, 100), (1, 300)):
        climb, i = BOLD.reach(bankroll, 2), index[level, round(bankroll / cell)]
        assert (climb.success, climb.months) == pytest.approx((chance[i], months[i]), rel=1e-6)


def test_a_stake_that_withdrawals_eat_is_no_refuge():
    low, high = stakes_of([(0.1, 10, 90), (0.25, 8, 90)], withdrawal=180)
    plan = make_plan([low, high], 0.05, 5)
    assert plan.left_out == {low: "riskier"}
    assert Ladder([Level(low, 0, 0), Level(high, 1000, 875)]).ruin(1500) > plan.ladder.ruin(1500)


def test_a_thin_edge_takes_as_long_as_a_fair_game():
    """From x to a ceiling c, a fair game that avoids zero takes (c² − x²)/3σ²."""
    thin, other = stakes_of([(1, 1e-9, 100), (2, 5, 100)])
    climb = Ladder([Level(thin, 0, 0), Level(other, 1000, 500)]).reach(400, 1)
    assert (climb.success, climb.months) == pytest.approx((0.4, (1000**2 - 400**2) / (3 * thin.spread**2)))


ROWS = st.lists(st.tuples(st.floats(0.02, 20), st.integers(-3, 20), st.integers(40, 250)), min_size=1, max_size=8)


@given(ROWS, st.integers(0, 3000), st.floats(0.001, 0.5), st.integers(1, 50), st.floats(1, 1e5))
def test_any_plan_is_in_order_and_moving_down_helps(rows, withdrawal, risk, shot, bankroll):
    stakes = stakes_of(rows, withdrawal)
    ladder, left_out = make_plan(stakes, risk, shot)
    levels = ladder.levels if ladder else []
    assert len(levels) + len(left_out) == len(stakes)
    for lower, upper in pairwise(levels):
        assert lower.up_at <= upper.down_at < upper.up_at
        assert lower.stake.growth < upper.stake.growth
        assert upper.stake.process.ruin(upper.up_at) <= risk * (1 + 1e-9)
    if ladder:
        safest, ruin = min(stake.process.ruin(bankroll) for stake in stakes), ladder.ruin(bankroll)
        assert safest * (1 - 1e-9) <= ruin <= ladder.without_moving_down().ruin(bankroll) * (1 + 1e-9)
