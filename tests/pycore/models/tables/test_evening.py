"""Every method against all sequences of a few rounds, played by rules that are written out again here."""

import math
from collections import Counter
from itertools import product

import numpy as np
import pytest

from pycore.models.tables.evening import evening_of
from pycore.models.tables.plan import Plan
from pycore.models.tables.simulation import Dealer, on_the_same_rounds
from pycore.models.tables.systems import SYSTEMS, system_named
from pycore.numerics.discrete import Discrete
from pycore.numerics.result import method_of

ROUNDS = 7
WITH_A_PUSH = [Discrete.of([-1, 0, 1], [0.5, 0.1, 0.4])]
UNEVEN = [Discrete.of([-1, 0.9412], [0.49, 0.51])]
WITH_DOUBLES = [Discrete.of([-2, -1, 1.5], [0.1, 0.5, 0.4]), Discrete.of([-1, 1], [0.6, 0.4])]


def next_bet(system, history):
    """From the bets and net wins since the system last started."""
    level, line, series, bet = 0, [1], 0, 1
    for placed, win in (each for each in history if each[1]):
        won, series = win > 0, series + win
        level = {
            "martingale": 0 if won else level + 1,
            "paroli": (level + 1) % 3 if won else 0,
            "dalembert": max(level - 1, 0) if won else level + 1,
            "fibonacci": max(level - 2, 0) if won else level + 1,
        }.get(system, 0)
        line = (line[1:-1] or [1]) if won else [*line, placed]
        series, bet = (0, 1) if series > 0 else (series, min(bet + won, math.ceil(1 - series)))
    if system in ("martingale", "paroli"):
        return 2**level
    if system in ("dalembert", "fibonacci"):
        return level + 1 if system == "dalembert" else [1, 1, 2, 3, 5, 8, 13, 21][level]
    return {"flat": 1, "labouchere": line[0] + line[-1] * (len(line) > 1), "oscar": bet}[system]


def endings(plan, system, profit=0, history=(), played=0, staked=0, chance=1):
    left = plan.room + profit
    if played == plan.rounds or left < 1 or profit >= plan.goal:
        yield chance, profit, played, staked
        return
    if next_bet(system, history) > min(left, plan.max_bet):
        history = ()
    bet = next_bet(system, history)
    law = next(law for law in plan.laws if -law.lowest * bet <= left)
    for gain, own in zip(law.values.tolist(), law.chances.tolist(), strict=True):
        after = (*history, (bet, bet * gain))
        yield from endings(plan, system, profit + bet * gain, after, played + 1, staked + bet, chance * own)


@pytest.mark.slow
@pytest.mark.parametrize(("system", "laws"), list(product(SYSTEMS, [WITH_A_PUSH, UNEVEN, WITH_DOUBLES])))
def test_an_evening_agrees_with_enumeration(system, laws):
    plan, paths = Plan(laws, 6.5, ROUNDS, goal=3, max_bet=3), 5000
    chances, profit, played, staked = np.array(list(endings(plan, system))).T
    outcomes = [profit >= 3, profit > 0, profit < -5.5, (played == ROUNDS) | (profit >= 3), profit, staked, played]
    means = [chances @ each for each in outcomes]

    def figures(evening):
        found = [evening.goal_chance, evening.ahead, evening.loses(6.5), evening.lasts]
        return [*found, evening.expected_profit, evening.turnover, evening.survival.mean_rounds]

    if system not in ("labouchere", "oscar"):
        assert figures(evening_of(plan, system_named(system, ROUNDS))) == pytest.approx(means, abs=1e-9)
    (players,) = on_the_same_rounds(plan, [system_named(system, ROUNDS)], paths, 1)
    errors = [math.sqrt(chances @ (each - mean) ** 2 / paths) for each, mean in zip(outcomes, means, strict=True)]
    assert figures(players.evening()) == [
        pytest.approx(mean, abs=4 * error + 1e-9) for mean, error in zip(means, errors, strict=True)
    ]


def test_too_many_states_are_simulated_and_say_so():
    evening = evening_of(Plan(UNEVEN, 500, 300), system_named("dalembert", 300), 0.1)
    assert method_of(evening.lasts).kind == method_of(evening.expected_profit).kind == "simulated"


def test_a_long_line_of_labouchere_is_kept_whole():
    always_loses = Plan([Discrete.of([-1], [1])], 10**6, 100)
    assert evening_of(always_loses, system_named("labouchere", 100), 0.01).turnover == sum(range(1, 101))


def test_a_chance_too_small_to_follow_is_not_zero():
    assert 0 < evening_of(Plan(WITH_A_PUSH, 10, 200, goal=190)).goal_chance < 1e-12


@pytest.mark.parametrize(
    ("system", "laws"),
    [
        ("flat", WITH_DOUBLES),
        ("flat", [Discrete.of([-1, 0.5, 30], [0.6, 0.39, 0.01])]),
        ("paroli", WITH_DOUBLES),
        ("dalembert", WITH_A_PUSH),
    ],
)
def test_a_longer_evening_agrees_with_a_plain_recursion(system, laws):
    """Long enough for rare states to be dropped, and for the table of states to be enlarged."""
    plan, states, staked = Plan(laws, 9, 45, goal=35), {(0, 1): 1}, 0
    for _ in range(plan.rounds):
        after = Counter()
        for (profit, wanted), chance in states.items():
            if profit < -8 or profit >= 35:
                after[profit, 1] += chance
                continue
            bet = wanted if wanted <= 9 + profit else 1
            law, staked = next(law for law in laws if -law.lowest * bet <= 9 + profit), staked + chance * bet
            for gain, own in zip(law.values.tolist(), law.chances.tolist(), strict=True):
                won, lost = {"flat": (1, 1), "paroli": (2 * bet % 7, 1), "dalembert": (max(bet - 1, 1), bet + 1)}[
                    system
                ]
                after[profit + bet * gain, won if gain > 0 else lost if gain else bet] += chance * own
        states = after
    profits, chances = np.array([(profit, chance) for (profit, _), chance in states.items()]).T
    evening = evening_of(plan, system_named(system, plan.rounds))
    assert [evening.ahead, evening.goal_chance, evening.expected_profit, evening.turnover] == pytest.approx(
        [chances @ (profits > 0), chances @ (profits >= 35), chances @ profits, staked], abs=1e-9
    )


@pytest.mark.parametrize("chances", [[0.999, 0.001], [0.001, 0.999], [0.3, 0.001, 0.002, 0.697], [1 / 300] * 300])
def test_outcomes_rarer_than_one_byte_come_as_often_as_they_should(chances):
    expected = 10**6 * np.array(chances)
    counts = np.bincount(Dealer(np.array(chances), 1).deal(1000, 1000).ravel(), minlength=len(chances))
    assert (abs(counts - expected) < 4.5 * np.sqrt(expected * (1 - np.array(chances)))).all()
