"""The cash calculator: what its inputs mean, and its limits."""

import pytest

from pycore import InputError, calculate
from pycore.report.text import render_text
from tests.support.reports import first_figures


def cash(**inputs):
    return calculate("cash", inputs, "en").values


@pytest.mark.parametrize(
    ("inputs", "sd"),
    [
        ({"game": "plo5"}, 170),
        ({"game": "plo", "table": "full-ring"}, 112),
        ({"table": "heads-up", "club": "heavy"}, 201.6),
        ({"game": "plo6", "sd": 75}, 75),
    ],
)
def test_the_game_presets_a_deviation(inputs, sd):
    assert cash(**inputs)["sd"] == pytest.approx(sd)


@pytest.mark.parametrize(
    ("blinds", "lang", "buy_in"),
    [("0,5/1", "ru", 100), ("25/50", "en", 5000), ("$0.10/$0.20", "en", 20), ("NL25", "en", 25), ("1k/2k", "ru", 2e5)],
)
def test_a_buy_in_is_a_hundred_big_blinds(blinds, lang, buy_in):
    assert calculate("cash", {"blinds": blinds}, lang).values["buy_in"] == pytest.approx(buy_in)


def test_rakeback_is_added_and_rake_is_not_taken_off_again():
    assert cash(winrate=2, rake=5, rakeback_pct=30)["bankroll_bi"] == cash(winrate=3.5, rake=0)["bankroll_bi"]
    assert cash(winrate=2, rake=12)["expected_profit"] == 2000


def test_the_bankroll_that_is_asked_for_has_the_risk_that_was_asked_for():
    asked = cash(blinds="1/2", hands=20_000)
    assert cash(blinds="1/2", bankroll=asked["bankroll_bi"] * 200)["ruin"] == pytest.approx(0.05)
    held = asked["bankroll_distance_bi"] * 200
    assert cash(blinds="1/2", hands=20_000, bankroll=held)["ruin_within"] == pytest.approx(0.05)


def test_the_chance_of_a_heavy_downswing_is_one_in_twenty():
    assert cash(downswing_bi=cash()["downswing_p95_bi"])["downswing_chance"] == pytest.approx(0.05)


def test_results_by_the_hour():
    values = cash(blinds="1/2", hands_per_hour=400)
    assert (values["hourly_profit"], values["hourly_sd"], values["hours"]) == pytest.approx((40, 360, 250))


@pytest.mark.parametrize("hands", [100, 10**8])
@pytest.mark.parametrize("winrate", [-500, -20, 0, 500])
def test_cash_holds_at_its_limits(winrate, hands):
    values = cash(winrate=winrate, hands=hands)
    lost = max(0, -winrate * hands / 10_000)
    assert lost <= values["downswing_mean_bi"] < values["downswing_p95_bi"]
    assert 0 < values["no_peak_p50"] <= values["no_peak_p95"] <= hands
    assert (values["bankroll_bi"] is None) == (winrate <= 0)


@pytest.mark.parametrize(
    ("inputs", "field", "says"),
    [
        ({"blinds": "2/1"}, "blinds", "0.5/1"),
        ({"blinds": "$1/2", "bankroll": "€500"}, "bankroll", "currenc"),
        ({"sd": 100, "club": "light"}, "club", "one of the two"),
        ({"hands": 10**8 + 1}, "hands", "100,000,000"),
    ],
)
def test_bad_input_is_explained(inputs, field, says):
    with pytest.raises(InputError) as refused:
        calculate("cash", inputs, "en")
    assert refused.value.field == field
    assert says in str(refused.value)


def test_the_first_figures_are_exact():
    first = first_figures("cash")
    assert {"loss_chance", "bankroll_bi"} <= first.values.keys()
    assert {figure.method.kind for figure in first.figures} == {"exact"}


@pytest.mark.parametrize("sample", [None, 30_000])
def test_no_figure_depends_on_the_seed(sample):
    one, other = (calculate("cash", {"sample_hands": sample, "seed": seed}) for seed in (1, 2))
    assert one.values == other.values
    assert one.tables["paths_chart"] != other.tables["paths_chart"]
    assert {figure.method.kind for figure in one.figures} == {"exact", "approximate"}


def test_the_examples_bankroll_is_not_called_the_readers():
    assert "Ваш банкролл" not in render_text(calculate("cash", {"bankroll": 3000}), "ru")


def test_a_loss_over_a_short_sample_is_told_with_its_doubt():
    text = render_text(calculate("cash", {"winrate": -0.1, "sample_hands": 5000}), "en")
    assert "This is a losing game on these figures" in text
    assert "The chance that you have no edge is 50%" in " ".join(text.split())
