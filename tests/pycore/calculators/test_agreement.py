"""Drawn games: calculators agree on the same one, and their figures keep their natural order."""

import random

import pytest

from pycore import InputError
from pycore.engine.case import Case
from pycore.engine.scenario import Scenario
from pycore.numerics.result import interval

DRAWS, FEWEST_ANSWERED = 24, 18


class Asked:
    def __init__(self, name, **inputs):
        self.name, self.inputs, self.case = name, inputs, Case(Scenario(name, inputs))

    def __getitem__(self, value):
        return self.case.quantity(value).value

    def but(self, **changes):
        return Asked(self.name, **self.inputs | changes)


def for_drawn_games(check):
    answered = 0
    for seed in range(DRAWS):
        try:
            check(random.Random(seed))
        except InputError:
            continue
        except AssertionError as error:
            raise AssertionError(f"with the seed {seed}") from error
        answered += 1
    assert answered >= FEWEST_ANSWERED


def at_most(smaller, larger):
    """`None` is a bankroll that no sum reaches."""
    return larger is None or (smaller is not None and smaller <= larger * (1 + 1e-9) + 1e-12)


@pytest.mark.slow
def test_one_bet_is_the_same_gamble_in_every_calculator():
    def check(draw):
        odds, edge = draw.choice([1.25, 1.8, 1.91, 2, 3.45, 11]), draw.choice([-4, 0, 2, 3.14, 10])
        units, bets, stake = draw.choice([1, 4, 10.5, 30]), draw.choice([1, 6, 10, 150]), draw.choice([1, 0.1, 25])
        sample = {"sample_bets": draw.choice([None, None, 400]), "risk_pct": 5}
        single = Asked("ruin-edge", odds=odds, edge_pct=edge, units=units, bets=bets, **sample)
        season = Asked("bet-mix", bets=f"{odds}|{edge}|{stake}|{bets}", bankroll=round(units * stake, 2), **sample)
        tail = "_uncertain" * bool(sample["sample_bets"])
        for value in (f"ruin{tail}", f"ruin_within{tail}"):
            assert season[value] == pytest.approx(single[value], rel=1e-7)
        for value in (f"bankroll_needed{tail}", f"bankroll_distance{tail}"):
            assert season[value] == (single[value] and pytest.approx(single[value] * stake, rel=1e-6))
        win = (1 + edge / 100) / odds
        table = Asked("pay-table", table=f"0 {1 - win:.15f}\n{odds} {win:.15f}", bankroll=units, rounds=bets + 1)
        assert table["survive"] == pytest.approx(1 - single["ruin_within"], abs=1e-9)
        assert table["loss_chance"] == pytest.approx(season.but(bets=f"{odds}|{edge}|1|{bets + 1}")["loss_chance"])

    for_drawn_games(check)


@pytest.mark.slow
def test_one_tournament_is_a_schedule_of_one_row():
    def check(draw):
        field, roi, count = draw.choice([2, 9, 45, 300]), draw.choice([-20, 5, 30]), draw.choice([1, 10, 120])
        shared = {"bankroll": 22 * draw.choice([1, 8, 40]), "sample_tournaments": draw.choice([None, None, 200])}
        single = Asked("mtt", buy_in=22, field=field, roi_pct=roi, tournaments=count, **shared)
        schedule = Asked("mtt-schedule", tournaments=f"22|{count}|{roi}|{field}", **shared)
        tail = "_uncertain" * bool(shared["sample_tournaments"])
        for value in (f"ruin{tail}", f"ruin_within{tail}", f"loss_chance{tail}"):
            assert schedule[value] == pytest.approx(single[value], abs=1e-6)
        assert schedule[f"bankroll_distance{tail}"] == pytest.approx(
            22 * single[f"bankroll_distance{tail}_bi"], rel=1e-6
        )

    for_drawn_games(check)


def test_one_cash_game_is_the_same_in_every_calculator():
    def check(draw):
        game = {"winrate": draw.uniform(-3, 15), "sd": draw.uniform(60, 200), "hands": draw.choice([500, 10**5, 10**7])}
        shared = {"bankroll": draw.uniform(50, 9000), "risk_pct": 5, "sample_hands": draw.choice([None, 8000, 10**6])}
        cash, ruin = Asked("cash", blinds=0.5, **game, **shared), Asked("ruin-winrate", big_blind=0.5, **game, **shared)
        tail = "_uncertain" * bool(shared["sample_hands"])
        for value in (f"ruin{tail}", f"ruin_within{tail}"):
            assert cash[value] == pytest.approx(ruin[value], rel=1e-9)
        assert 100 * cash[f"bankroll_distance{tail}_bi"] == pytest.approx(ruin[f"bankroll_distance{tail}_bb"])
        ladder = Asked("stake-ladder", stakes=[{"blinds": 0.5, "winrate": game["winrate"], "sd": game["sd"]}], **shared)
        assert ladder["ruin"] == pytest.approx(cash["ruin"], rel=1e-9)

    for_drawn_games(check)


def drawn_game(draw):
    """A calculator with a bankroll, the ending of its names, and the name of its bankroll for endless play."""
    sample, count = draw.choice([None, 100, 3000]), draw.choice([1, 12, 200])
    games = [
        ("cash", {"winrate": draw.uniform(-5, 12), "hands": 100 * count, "sample_hands": sample}),
        (
            "mtt",
            {
                "roi_pct": draw.uniform(-30, 60),
                "field": draw.choice([6, 90, 900]),
                "tournaments": count,
                "rakeback_pct": draw.choice([0, 100]),
                "sample_tournaments": sample,
            },
        ),
        ("spins", {"win_pct": draw.uniform(32, 40), "games": count, "sample_games": sample}),
        ("bet-mix", {"bets": f"1.9|{draw.uniform(-5, 9):.2f}|20|{count}|5; 4.5|6|10|{count}", "sample_bets": sample}),
        (
            "mtt-schedule",
            {"tournaments": f"11|{count}|20|45; 33|{count}|{draw.randint(-30, 30)}|9", "sample_tournaments": sample},
        ),
    ]
    name, inputs = draw.choice(games)
    asked = Asked(name, bankroll=draw.uniform(40, 1500), risk_pct=draw.choice([0.05, 5, 30]), **inputs)
    in_buy_ins, tail = name in {"cash", "mtt", "spins"}, "_uncertain" * bool(sample)
    return asked, tail, "_bi" * in_buy_ins, f"bankroll{tail}_bi" if in_buy_ins else f"bankroll_needed{tail}"


@pytest.mark.slow
def test_the_orders_hold():
    def check(draw):
        asked, tail, unit, for_ever = drawn_game(draw)
        richer = asked.but(bankroll=1.3 * asked.inputs["bankroll"])
        assert at_most(asked[f"ruin_within{tail}"], asked[f"ruin{tail}"])
        assert at_most(asked[f"bankroll_distance{tail}{unit}"], asked[for_ever])
        for value in (f"ruin_within{tail}", f"ruin{tail}"):
            assert at_most(richer[value], asked[value])
            assert interval(asked[value])[0] <= asked[value] <= interval(asked[value])[1]
        assert at_most(asked[f"downswing_p50{tail}{unit}"], asked[f"downswing_p95{tail}{unit}"])
        assert at_most(asked[f"no_peak_p50{tail}"], asked[f"no_peak_p95{tail}"])

    for_drawn_games(check)


@pytest.mark.slow
def test_a_simulated_risk_is_held_under_the_bound_for_all_time():
    """So strong a winner goes broke early or never, so a simulation's luck alone tells the two risks apart."""
    inputs = {"bets": "2|40|1|300", "bankroll": 2, "prior_sample": 0}
    risks = [Asked("bet-mix", **inputs, sample_bets=500, seed=seed) for seed in range(5)]
    assert all(each["ruin_within_uncertain"] <= each["ruin_uncertain"] for each in risks)
    assert any(each["ruin_within_uncertain"] == each["ruin_uncertain"] for each in risks)


@pytest.mark.parametrize(
    ("name", "inputs", "risk"),
    [
        ("bet-mix", {"bets": "11|5|100|10", "bankroll": 1000}, (1 - 1.05 / 11) ** 10),
        (
            "mtt",
            {"buy_in": 10, "field": 100, "payouts": "1 900", "roi_pct": 8, "tournaments": 10, "bankroll": 100},
            0.988**10,
        ),
        ("mtt-schedule", {"tournaments": "10|10|8|100|satellite|seat=900", "bankroll": 100}, 0.988**10),
        ("spins", {"table": "x2 50%\nx3.6 50%", "win_pct": 40, "games": 1, "bankroll": 5}, 0.6),
    ],
)
def test_the_last_round_counts(name, inputs, risk):
    assert Asked(name, **inputs)["ruin_within"] == pytest.approx(risk, rel=1e-6)
