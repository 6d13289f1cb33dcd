from itertools import product

import numpy as np
import pytest
from scipy import stats

from pycore import InputError, calculate
from pycore.engine.case import Case
from pycore.engine.runner import Run
from pycore.engine.scenario import Scenario
from tests.support.reports import links_of, text_of
from tests.support.simulation import near

# Heads-up for $10: the winner takes $18.
HEADS_UP = "10|{count}|{roi}|2|paid_pct=50"


def settled(results, share, makeup):
    """The player's pay after each period and the last makeup, by the deal's own rule. A row is one deal."""
    pays, owed = [], np.full(len(results), float(makeup))
    for result in results.T:
        pays.append(share * np.maximum(result - owed, 0))
        owed = np.maximum(owed - result, 0)
    return np.array(pays).T, owed


def test_the_rule_of_the_tests_is_the_published_one():
    assert settled(np.array([[-200, -200, 1300, 150, -200]]), 0.5, 0)[0].tolist() == [[0, 0, 450, 75, 0]]


@pytest.mark.parametrize(("roi", "share", "makeup"), [(8, 0.5, 0), (8, 0.3, 12), (-10, 0.5, 7), (35, 0.9, 500)])
def test_every_sequence_of_five_periods(roi, share, makeup):
    wins = np.array(list(product(range(4), repeat=5)))
    chances = stats.binom(3, (1 + roi / 100) / 1.8).pmf(wins).prod(axis=1)
    pays, owed = settled(18.0 * wins - 30, share, makeup)
    pay = pays.sum(axis=1)
    backer = (18 * wins - 30).sum(axis=1) - pay
    inputs = {"tournaments": HEADS_UP.format(count=3, roi=roi), "periods": 5, "player_pct": 100 * share}
    values = calculate("staking", inputs | {"makeup": makeup}).values
    expected = {
        "player_profit": chances @ pay,
        "backer_profit": chances @ backer,
        "in_makeup": chances @ (owed > 0),
        "makeup_mean": chances @ owed,
        "player_nothing_chance": chances @ (pay == 0),
        "backer_loss_chance": chances @ (backer < -1e-9),
        "player_sd": np.cov(pay, aweights=chances, ddof=0) ** 0.5,
        "backer_sd": np.cov(backer, aweights=chances, ddof=0) ** 0.5,
    }
    assert {name: values[name] for name in expected} == pytest.approx(expected, rel=1e-5, abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("sample", [None, 300])
def test_deals_played_out_entry_by_entry(sample):
    generator, deals = np.random.default_rng(1), 20_000
    wins = generator.normal(0.6, (0.24 / sample) ** 0.5 if sample else 0, (deals, 1, 1))
    profits = np.where(generator.random((deals, 6, 40)) < wins, 8.0, -10.0)
    pays, owed = settled(profits.sum(axis=2), 0.6, 30)
    outgoings = profits.copy()
    outgoings[:, :, -1] -= pays
    needed = 10 - np.minimum(np.cumsum(outgoings.reshape(deals, -1), axis=1)[:, :-1].min(axis=1), 0)
    inputs = {"tournaments": HEADS_UP.format(count=40, roi=8), "periods": 6, "player_pct": 60, "makeup": 30}
    inputs |= {"sample_tournaments": sample, "prior_sample": 0}
    values, tail = calculate("staking", inputs).values, "_uncertain" * bool(sample)
    assert values[f"player_profit{tail}"] == near(pays.sum(axis=1))
    assert values[f"in_makeup{tail}"] == near(owed > 0)
    assert values[f"backer_loss_chance{tail}"] == near(outgoings.sum(axis=(1, 2)) < -1e-9)
    assert np.mean(needed > values[f"backer_bankroll{tail}"]) == pytest.approx(0.05, abs=0.015)


def test_one_period_of_a_large_field_ends_in_makeup_as_often_as_it_loses():
    schedule = {"tournaments": "109|200|15|5000; 22|300|20|800|knockout"}
    deal, plain = calculate("staking", schedule | {"periods": 1}).values, calculate("mtt-schedule", schedule).values
    assert deal["in_makeup"] == pytest.approx(plain["loss_chance"], abs=0.001)


def test_the_chance_of_no_pay_is_sparre_andersens():
    """That of never being ahead follows from the chances of being behind after each period."""
    rows = [f"22|{300 * periods}|20|500" for periods in range(1, 7)]
    behind = [float(Case(Scenario("mtt-schedule", {"tournaments": row})).quantity("loss_chance").value) for row in rows]
    never = [1.0]
    for periods in range(1, 7):
        never.append(np.dot(behind[:periods], never[::-1]) / periods)
    assert calculate("staking", {"periods": 6}).values["player_nothing_chance"] == pytest.approx(never[-1], rel=1e-3)


def test_at_the_break_even_share_the_backer_expects_nothing():
    inputs = {"tournaments": "109|60|10|2000"}
    share = calculate("staking", inputs).values["break_even_share"]
    at, above = (calculate("staking", inputs | {"player_pct": 100 * share + more}, "en") for more in (0, 1))
    assert at.values["backer_profit"] == pytest.approx(0, abs=1e-6)
    assert "this is a losing deal for the backer" in above.blocks[0].sentence.text("en")


def test_the_other_ways_are_those_of_the_whole_schedule():
    ways = calculate("staking", {"tournaments": "22|100|20|500", "periods": 3, "player_pct": 40}, "en").tables["ways"]
    whole = calculate("mtt-schedule", {"tournaments": "22|300|20|500", "sold_pct": 60}).values
    names = [("player_profit", "expected_profit"), ("player_loss_chance", "loss_chance")]
    for row, pair in zip((ways[0], *ways[3:]), [*names, ("bankroll_after_sale", "bankroll_needed")], strict=True):
        assert [row["Selling"], row["Own money"]] == pytest.approx([whole[name] for name in pair])


def test_one_link_takes_a_schedule_to_a_deal_that_fits_the_limit():
    (link,) = links_of(calculate("mtt-schedule", {"tournaments": "$5|30000|10|180", "sample_tournaments": 900}))
    assert (link.pop("v"), link.pop("calc"), link["periods"]) == ("1", "staking", "3")
    run = Run(Scenario.from_link("staking", link | {"sample_tournaments": ""}))
    while not run.report.figures:
        run.step()
    assert run.report.values["player_profit"] + run.report.values["backer_profit"] == pytest.approx(45_000)
    assert link["sample_tournaments"] == "900"


@pytest.mark.parametrize(
    ("inputs", "field", "reason"),
    [
        ({"tournaments": "22|30000|20|500"}, "periods", "that is 3\u00a0periods"),
        ({"tournaments": "22|300|900|500"}, "tournaments", "must be under"),
    ],
)
def test_bad_input_names_its_cause(inputs, field, reason):
    with pytest.raises(InputError, match=reason) as refusal:
        calculate("staking", inputs, "en")
    assert refusal.value.field == field


@pytest.mark.parametrize(("typed", "share"), [("50/50", 50), ("60:40", 60), ("40% / 60%", 40), ("70 на 30", 70)])
def test_a_split_is_read_with_the_player_first_and_an_uneven_one_says_so(typed, share):
    inputs = {"tournaments": HEADS_UP.format(count=4, roi=8), "periods": 2}
    report = calculate("staking", inputs | {"player_pct": typed}, "en")
    assert report.values == calculate("staking", inputs | {"player_pct": share}).values
    assert (f"read as {share}% for you" in text_of(report)) == (share != 50)


def test_a_split_must_be_whole():
    with pytest.raises(InputError, match="add up to 100"):
        calculate("staking", {"player_pct": "1/2"}, "en")


@pytest.mark.parametrize(
    ("roi", "words"), [(62, "expect +$6.20. So the deal costs you $2.60"), (-10, "leaves you $3 better off")]
)
def test_the_deal_is_priced_against_ones_own_money(roi, words):
    """One game: the player gets half of $8 with a chance of 90% or 50%, against $6.20 or −$1 alone."""
    text = text_of(calculate("staking", {"tournaments": "$" + HEADS_UP.format(count=1, roi=roi), "periods": 1}, "en"))
    assert words in text


def test_an_roi_that_looks_like_a_spreadsheets_fraction_is_pointed_out():
    texts = [
        text_of(calculate("staking", {"tournaments": HEADS_UP.format(count=4, roi=roi)}, "en"))
        for roi in ("0.18", "0.18%", "18", "0")
    ]
    assert ["read as 0.18%. If you mean 18%, type 18." in text for text in texts] == [True, False, False, False]
