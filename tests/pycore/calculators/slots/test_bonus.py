from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from build_scripts.guide.widgets import page_example
from pycore import InputError, calculate
from pycore.calculators.slots.bonus import Bonus
from pycore.engine.case import Case
from pycore.engine.scenario import Scenario
from pycore.models.slots.bonus_slots import STAND_INS, stand_in_payouts
from pycore.readers.pasted.video_poker import HANDS
from tests.support.reports import text_of
from tests.support.simulation import near


def withdrawals(payouts, chances, inputs, rounds, players, generator):
    """Whether each player clears the bonus, and what they take out."""
    balance, alive = np.full(players, float(inputs["deposit"] + inputs["bonus"])), np.ones(players, bool)
    for _ in range(rounds):
        alive &= balance >= inputs["stake"] - 1e-9
        balance += alive * inputs["stake"] * (generator.choice(payouts, players, p=chances) - 1)
    kept = balance - inputs["bonus"] * (inputs.get("bonus_kind") == "sticky")
    return alive, alive * np.clip(kept, 0, inputs.get("max_cashout"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_random_tables_agree_with_plain_play(seed):
    generator = np.random.default_rng(seed)
    wins = np.round(np.sort(generator.lognormal(0.8, 1.2, 5)) + 0.1, seed % 3) + np.arange(1, 6)
    counts = np.maximum(np.round(190_000 / wins), 1)
    payouts, ways = np.append(0, wins), np.append(1e6 - counts.sum(), counts)
    inputs = {"deposit": 20, "bonus": 30, "stake": [1, 0.8, 2.5][seed % 3], "wagering": 10}
    inputs |= {"bonus_kind": "sticky"} if seed & 1 else {}
    inputs |= {"max_cashout": 80} if seed & 2 else {}
    table = "\n".join(f"{payout:g};{way:.0f}" for payout, way in zip(payouts, ways, strict=True))
    values = calculate("bonus", inputs | {"table": table}, "en").values
    cleared, taken = withdrawals(payouts, ways / 1e6, inputs, round(300 / inputs["stake"]), 20_000, generator)
    assert values["clear_chance"] == near(cleared)
    assert values["expected_profit"] == near(taken - 20)
    assert values["loss_chance"] == near(taken < 20 - 1e-9)


def test_a_short_wagering_in_exact_fractions():
    law, table = {Fraction(7, 2): Fraction(1)}, {0: Fraction(1, 2), Fraction(1, 2): Fraction(1, 4), 3: Fraction(1, 4)}
    for _ in range(12):
        after = Counter()
        for balance, chance in law.items():
            for payout, own in table.items() if balance >= 1 else ():
                after[balance - 1 + payout] += chance * own
        law = after
    inputs = {"deposit": 2, "bonus": 1.5, "stake": 1, "wagering": 4, "contribution_pct": 50, "table": "0 2\n0.5 1\n3 1"}
    values = calculate("bonus", inputs, "en").values
    assert values["clear_chance"] == pytest.approx(float(sum(law.values())), rel=1e-9)
    assert values["expected_profit"] == pytest.approx(float(sum(x * p for x, p in law.items())) - 2, rel=1e-9)


def test_our_slot_agrees_with_plain_play_and_the_range_holds_it():
    inputs = {"deposit": 30, "bonus": 30, "stake": 1, "wagering": 20, "max_cashout": 400}
    report, slot = calculate("bonus", inputs | {"rtp_pct": 94}, "en"), stand_in_payouts("slot-medium", 0.94)
    cleared, taken = withdrawals(slot.values, slot.chances, inputs, 600, 20_000, np.random.default_rng(1))
    assert (report.values["clear_chance"], report.values["expected_profit"]) == (near(cleared), near(taken - 30))
    assert [stand_in_payouts(name, 0.94).mean for name in STAND_INS] == pytest.approx([0.94] * 4)
    assert "our own stand-in" in text_of(report)
    assert len({row["Cleared"] for row in report.tables["slots"]}) == 4


def test_the_steps_lead_from_the_usual_formula_to_the_true_mean():
    values = calculate("bonus", {"bonus_kind": "sticky", "max_cashout": 700, "stake": 3}).values
    steps = ("usual_estimate", "never_staked", "lost_to_stickiness", "lost_to_cap", "lost_change")
    assert values["usual_estimate"] == pytest.approx(100 - 0.04 * 3501)
    assert sum(values[name] for name in steps) == pytest.approx(values["expected_profit"], abs=1e-6)


@pytest.mark.parametrize(("typed", "granted"), [("100%", 300), ("50% up to 100", 100), ("150 % до 1000", 450)])
def test_a_bonus_as_casinos_state_it(typed, granted):
    values = calculate("bonus", {"deposit": 300, "bonus": typed, "wagering": 2, "game": "roulette-red"}).values
    assert values["turnover"] == 2 * granted * 10


@pytest.mark.parametrize(
    ("base", "spellings"),
    [
        (150, ["3x (D+B)", "3X(b+d)", "(D + B) x3", "3*(dep+bonus)", "3x deposit and bonus", "Wagering: 3x D&B"]),
        (150, ["x3 (депозит + бонус)", "х3 (Д+Б)", "Вейджер 3х от суммы депозита и бонуса", "3× деп+бонус"]),
        (50, ["3", "x3", "3х", "3xB", "3x (B)", "3 times the bonus amount", "х3 на бонус", "3x bonus only"]),
        (100, ["3x (D)", "3x deposit", "x3 от депозита"]),
    ],
)
def test_wagering_as_casinos_print_it(base, spellings):
    for typed, lang in product(spellings, ["ru", "en"]):
        link = Scenario("bonus", {"deposit": 100, "bonus": 50, "wagering": typed}, lang).link
        assert Bonus(Scenario.from_link("bonus", link, lang)).terms().turnover == 3 * base, typed


def test_the_wagerings_own_words_come_before_the_list():
    assert calculate("bonus", {"wagering": "2x (B)", "base": "both"}).values["turnover"] == 200
    assert calculate("bonus", {"wagering": "2,5x", "base": "both"}).values["turnover"] == 500


@pytest.mark.parametrize(
    ("inputs", "rounds"),
    [
        ({}, 100),
        ({"game": "atkins-diet"}, 100),
        ({"game": "roulette-number"}, 1000),
        ({"game": "deuces-wild-full-pay"}, 1000),
        ({"game": "roulette-red", "contribution_pct": 50}, 200),
        ({"game": "roulette-red", "table": "0 52\n2 48"}, 100),
        ({"table": "\n".join(map("{} {}".format, HANDS, (800, 50, 25, 9, 6, 4, 3, 2, 1)))}, 1000),
    ],
)
def test_a_game_counts_as_it_usually_does_unless_the_terms_say_otherwise(inputs, rounds):
    assert calculate("bonus", {"wagering": 1} | inputs, "en").values["rounds"] == rounds


def test_slots_count_in_full_beside_a_game_that_does_not():
    terms = {"wagering": 5, "stake": 5}
    rows = calculate("bonus", terms | {"game": "roulette-red"}, "en").tables["slots"]
    medium = next(row for row in rows if row["Volatility"].startswith("Medium"))
    assert medium["Cleared"] == pytest.approx(calculate("bonus", terms | {"rtp_pct": 3600 / 37}).values["clear_chance"])


def test_no_gain_is_promised_where_another_slot_would_lose():
    report = calculate("bonus", {"max_cashout": 1120}, "en")
    profits = [row["Mean profit"] for row in report.tables["slots"]]
    assert min(profits) < 0 < report.values["expected_profit"]
    assert "gain or lose depending on the slot" in report.blocks[0].sentence.text("en")


def test_a_likely_loss_comes_before_a_winning_mean():
    """Two stakes of 100 on a payout of 4, which comes one time in four. Both are lost 9 times in 16."""
    terms = {"table": "0 3\n4 1", "stake": 100, "wagering": 2, "max_bet": 100}
    report = calculate("bonus", terms, "en")
    assert text_of(report).startswith(
        "You will most likely lose: the chance of ending with less than your deposit is 56%"
    )
    assert report.values["expected_profit"] == pytest.approx(100)
    assert text_of(calculate("bonus", terms | {"table": "0 1\n2 1"}, "en")).startswith("These terms gain")


def test_the_best_stake_comes_with_its_own_chance_of_a_loss():
    best = calculate("bonus", {"wagering": 10, "stake": 5}).values
    there = calculate("bonus", {"wagering": 10, "stake": best["best_stake"]}).values
    assert best["best_stake_loss_chance"] == pytest.approx(there["loss_chance"])
    assert best["best_stake_loss_chance"] > best["loss_chance"]


def test_the_page_opens_on_capped_terms_that_lose():
    assert calculate("bonus", page_example("bonus")).values["lost_to_cap"] < 0
    assert text_of(calculate("bonus", page_example("bonus"))).startswith("These terms lose")


@pytest.mark.parametrize(
    ("inputs", "field", "reason"),
    [
        ({"contribution_pct": 0}, "contribution_pct", "does not count"),
        ({"stake": 201}, "stake", "above the whole balance"),
        ({"stake": 6, "max_bet": 5}, "stake", "at most 5"),
        ({"wagering": "35x (D+B), 40x FS"}, "wagering", "what it multiplies"),
        ({"wagering": "35x winnings"}, "wagering", "what it multiplies"),
        ({"wagering": "D+B"}, "wagering", "what it multiplies"),
        ({"wagering": "-35x (B)"}, "wagering", "from 0 to"),
        ({"wagering": "35x (D)", "deposit": 0}, "deposit", "the deposit is zero"),
        ({"bonus": 0}, "bonus", "the bonus is zero"),
        ({"deposit": 0, "bonus": "100%"}, "bonus", "the deposit is zero"),
        ({"free_spins": 20}, "spin_value", "stake of one free spin"),
        ({"free_spins": 20, "spin_value": 1, "game": "blackjack"}, "free_spins", "on a slot"),
        ({"stake": 0.001}, "wagering", "limit is 500,000"),
    ],
)
def test_bad_terms_name_their_cause(inputs, field, reason):
    with pytest.raises(InputError, match=reason) as refusal:
        calculate("bonus", inputs, "en")
    assert refusal.value.field == field


@pytest.mark.slow
@pytest.mark.parametrize("offer", [{"deposit": 0, "bonus": 0}, {"deposit": 10, "bonus": 10, "base": "both"}])
def test_free_spins_agree_with_plain_play(offer):
    slot, generator, players = stand_in_payouts("slot-medium", 0.96), np.random.default_rng(2), 20_000
    won = 0.5 * generator.choice(slot.values, (players, 20), p=slot.chances).sum(axis=1)
    balance = offer["deposit"] + offer["bonus"] + won
    left, cleared = np.ceil(3 * balance / 2), balance > 0
    while len(playing := np.flatnonzero(cleared & (left > 0))):
        cleared[playing] = balance[playing] >= 2
        balance[playing] += 2 * (generator.choice(slot.values, len(playing), p=slot.chances) - 1)
        left[playing] -= 1
    inputs = offer | {"free_spins": 20, "spin_value": 0.5, "wagering": 3, "stake": 2, "max_cashout": 100}
    case = Case(Scenario("bonus", inputs))
    assert case.quantity("clear_chance").value == near(cleared)
    assert case.quantity("expected_profit").value == near(cleared * np.minimum(balance, 100) - offer["deposit"])


def test_free_spins_that_win_nothing_do_not_clear():
    inputs = {"deposit": 0, "bonus": 0, "free_spins": 2, "spin_value": 1, "wagering": 0, "table": "0 3\n2 1"}
    values = calculate("bonus", inputs).values
    assert (values["clear_chance"], values["expected_profit"]) == pytest.approx((1 - 0.75**2, 1))


def test_the_best_stake_keeps_within_the_terms():
    terms = {"game": "roulette-red", "contribution_pct": 100, "wagering": 20, "stake": 5}
    assert [calculate("bonus", terms | {"max_bet": each}).values["best_stake"] for each in (None, 7)] == [25, 7]


@pytest.mark.parametrize("printed", ["10x bonus", "х10 от бонуса", "No limit"])
def test_a_cap_printed_as_a_multiple_is_asked_for_as_a_sum(printed):
    with pytest.raises(InputError, match="as a sum"):
        calculate("bonus", {"max_cashout": printed}, "en")
