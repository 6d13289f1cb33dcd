"""Living on poker, against calculations that share no code with it."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

from pycore import InputError, calculate
from pycore.calculators.living._carried import runway_for
from pycore.engine.runner import Run
from pycore.engine.scenario import Scenario
from tests.support.logs import sample
from tests.support.reports import first_figures, links_of, text_of

# Four standard errors of a chance near one half.
SIMULATION = 0.011
GRID = 5e-4


def runway(**inputs):
    return calculate("runway", inputs, "en").values


def lasting(money=10_000, costs=1800, hands=40_000, months=24):
    """The chance of still playing after each month, for the default player, by a recursion over the balance."""
    month = stats.norm(hands / 20 - costs, 9 * hands**0.5)
    balances = np.arange(2050, 90_000, 100.0)
    moves = 100 * month.pdf(balances[None, :] - balances[:, None])
    chances = [100 * month.pdf(balances - money)]
    for _ in range(months - 1):
        chances.append(chances[-1] @ moves)
    return np.sum(chances, axis=1)


def test_the_chance_and_the_end_follow_the_recursion():
    values, chances = runway(monthly_costs=2500), lasting(costs=2500)
    assert values["survive"] == pytest.approx(chances[-1], abs=GRID)
    assert values["months_p50"] == 1 + np.argmax(chances <= 0.5)
    assert values["typical_end"] == 1 + np.argmax(chances <= (1 + chances[-1]) / 2)


def test_each_remedy_gives_the_risk_asked_for():
    values = runway()
    assert values["months_p50"] is None
    assert lasting(money=values["money_needed"])[-1] == pytest.approx(0.95, abs=GRID)
    assert lasting(costs=values["costs_max"])[-1] == pytest.approx(0.95, abs=GRID)
    assert lasting(hands=values["volume_needed"] - 1000)[-1] < 0.95
    assert lasting(hands=values["volume_needed"])[-1] > 0.95


def test_a_player_with_room_to_spare_is_told_how_little_would_do():
    volume = runway(monthly_costs=1000)["volume_needed"]
    assert volume < 40_000
    assert lasting(costs=1000, hands=volume - 1000)[-1] < 0.95 < lasting(costs=1000, hands=volume)[-1]


def test_where_no_remedy_exists_none_is_given():
    values = runway(winrate=-2)
    assert (values["costs_max"], values["volume_needed"]) == (None, None)
    assert runway(winrate=-2, money=50_000)["volume_needed"] == 0


@pytest.mark.parametrize(("tax", "months"), [(0, 14), (60, 11), (60, 12), (60, 14)])
def test_tax_and_the_floor_against_every_sequence_of_months(tax, months):
    """Each month is one entry at $100, which wins $180 seven times in ten. Some careers end exactly on the floor."""
    wins = np.array(list(product([0, 1], repeat=14)))
    chances = np.prod(np.where(wins, 0.7, 0.3), axis=1)
    profits = np.cumsum(180 * wins - 100, axis=1)
    paid = tax / 100 * np.maximum(profits[:, 11], 0)
    balances = 500 + profits - 40 * np.arange(1, 15) - paid[:, None] * (np.arange(1, 15) >= 12)
    game = {"tournaments": "100|1|26|10|satellite|seat=180", "money": 500, "floor": 100, "monthly_costs": 40}
    values = runway(**game, tax_pct=tax, months=months)
    assert values["survive"] == pytest.approx(chances @ (balances[:, :months] >= 100).all(axis=1), abs=SIMULATION)
    assert values["monthly_surplus"] == pytest.approx(26 - 40 - chances @ paid / 12, abs=0.1)


@pytest.mark.slow
def test_tournament_players_play_out_their_true_rois():
    generator, paths = np.random.default_rng(5), 200_000
    # 3,000 entries at 20% and the prior's 1,000 leave 15%.
    rois = generator.normal(0.15, 10 * (0.12 * 0.88 / 4000) ** 0.5, (paths, 1))
    results = 1000 * generator.binomial(200, (1 + rois) / 10, (paths, 24)) - 20_000
    taxes = 0.2 * np.maximum(results.reshape(paths, 2, 12).sum(axis=2), 0)
    changes = results - 2100.0
    changes[:, 11::12] -= taxes
    game = {"tournaments": "100|200|20|100|satellite|seat=1000", "sample_tournaments": 3000}
    values = runway(**game, money=20_050, monthly_costs=2100, tax_pct=20)
    lasted = 20_050 + np.cumsum(changes, axis=1).min(axis=1) >= 2000
    assert values["survive_uncertain"] == pytest.approx(lasted.mean(), abs=SIMULATION)
    assert values["year_loss_chance_uncertain"] == pytest.approx((results[:, :12].sum(axis=1) < 0).mean(), abs=0.003)
    assert values["survive"] > values["survive_uncertain"] + 0.1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tax", "months", "sample", "money", "costs"),
    [
        (20, 26, None, 10_000, 1600),
        (50, 36, None, 8000, 900),
        (30, 24, None, 70_000, 4200),
        (0, 30, 20_000, 20_000, 1500),
        (30, 60, 5000, 12_000, 1000),
        (80, 26, 200_000, 15_000, 600),
    ],
)
def test_cash_players_play_out_their_taxes_and_true_win_rates(tax, months, sample, money, costs):
    generator, paths = np.random.default_rng(4), 100_000
    means = generator.normal(2000, 400 * 900 / sample**0.5 if sample else 0, paths)
    results = means + 1800 * generator.standard_normal((months, paths))
    changes = results - costs
    changes[11::12] -= tax / 100 * np.maximum(results[: months // 12 * 12].reshape(-1, 12, paths).sum(axis=1), 0)
    earned = np.cumsum(changes, axis=0)
    lasted = money + np.minimum.accumulate(earned) >= 2000
    inputs = {"money": money, "monthly_costs": costs, "tax_pct": tax, "months": months, "risk_pct": 30}
    report = calculate("runway", inputs | {"sample_hands": sample, "prior_sample": 0})
    error, tail = SIMULATION if tax > 50 else 0.006, "_uncertain" * bool(sample)
    curve = [row["y"] for row in report.tables["runway_chart"] if row["mark"] == "line"]
    assert curve == pytest.approx([1, *lasted.mean(axis=1)], abs=error)
    assert report.values[f"survive{tail}"] == pytest.approx(lasted[-1].mean(), abs=error)
    assert np.mean(report.values[f"money_needed{tail}"] + earned.min(axis=0) < 2000) == pytest.approx(0.3, abs=error)
    assert report.figures[0].method.kind == ("simulated" if tax > 50 else "approximate")


@pytest.mark.parametrize("money", [2000, 2345, 5000, 9000])
def test_one_month_is_the_normal_law(money):
    assert runway(money=money, months=1)["survive"] == pytest.approx(stats.norm(money + 200, 1800).sf(2000), abs=GRID)


def test_a_few_large_entries_with_a_doubtful_roi():
    """One entry a month leaves the savings in steps, which scaled winnings could blur."""
    generator, paths = np.random.default_rng(6), 200_000
    rois = generator.normal(0.2, 10 * (0.12 * 0.88 / 1000) ** 0.5, paths)
    changes = 1000 * (generator.random((24, paths)) < (1 + rois) / 10) - 130.0
    game = {"tournaments": "100|1|20|100|satellite|seat=1000", "sample_tournaments": 1000, "prior_sample": 0}
    lasted = 1500 + np.cumsum(changes, axis=0).min(axis=0) >= 0
    values = runway(**game, money=1500, floor=0, monthly_costs=30)
    assert values["survive_uncertain"] == pytest.approx(lasted.mean(), abs=SIMULATION)


def test_the_entries_that_are_asked_for_give_the_risk():
    game = {"money": 20_000, "monthly_costs": 1500, "months": 36}
    volume = round(runway(tournaments="22|300|20|180", **game)["volume_needed"])
    fewer, enough = (runway(tournaments=f"22|{each}|20|180", **game)["survive"] for each in (volume - 20, volume))
    assert fewer < 0.95 < enough + SIMULATION


@pytest.mark.parametrize("inputs", [{"winrate": -2}, {"winrate": 0}, {"winrate": -2, "sample_hands": 50_000}])
def test_no_savings_are_offered_to_a_player_without_an_edge(inputs):
    report = calculate("runway", inputs, "en")
    assert "No savings make it a living" in text_of(report)
    assert not [figure.name for figure in report.figures if figure.name.startswith(("money_needed", "costs_max"))]
    assert report.values["money_needed"] > 10_000


def test_a_month_and_a_year_are_the_normal_law():
    values = runway(blinds="PLO100", table="live", monthly_hands=10_000)
    assert values["short_month_chance"] == pytest.approx(stats.norm(500, 2800).cdf(1800))
    assert values["year_p05"] == pytest.approx(stats.norm(6000, 2800 * 12**0.5).ppf(0.05))


@pytest.mark.parametrize(
    ("inputs", "says"),
    [
        ({"money": 30_000}, "Yes. With $30,000, the chance of lasting 24 months is 99."),
        ({}, "Not safely. With $10,000"),
        ({"monthly_costs": 2000}, "No: your play only just pays your costs."),
        ({"monthly_costs": 2500, "money": 10**6}, "No: your play falls $500 a month short."),
        ({"winrate": -1, "money": 10**6}, "No: this is a losing game."),
        ({"money": ""}, "An average month's play brings $2,000. Give your savings and your monthly costs"),
        ({"monthly_costs": "", "winrate": -1}, "No: this is a losing game. An average month costs you $400."),
        ({"sample_hands": 12_500}, "No: your play falls $800 a month short."),
    ],
)
def test_the_answer_is_plain(inputs, says):
    assert text_of(first_figures("runway", currency="$", **inputs)).startswith(says)


@pytest.mark.parametrize(
    ("inputs", "field", "says"),
    [
        ({"money": "$1500"}, "floor", r"above your savings of \$1,500"),
        ({"monthly_costs": "€1500", "blinds": "NL50"}, "blinds", "different currencies"),
        ({"tournaments": "$11|50|20|45", "money": "€9000"}, "money", "different currencies"),
        ({"tournaments": "11|9000|20|45"}, "tournaments", "at most 8,333 entries"),
        ({"tournaments": "11|50|20|45", "sample_hands": 5000}, "sample_hands", "says nothing of tournaments"),
        ({"months": 121}, "months", "from 1 to 120"),
    ],
)
def test_a_refusal_names_its_box(inputs, field, says):
    with pytest.raises(InputError, match=says) as refusal:
        runway(**inputs)
    assert refusal.value.field == field


def test_tournaments_in_another_currency_are_not_stopped_by_the_unused_blinds():
    assert runway(tournaments="€11|50|20|45", money="€9000")["monthly_profit"] == pytest.approx(110)


def test_a_cash_game_is_carried_with_its_rakeback_deviation_and_sample():
    game = {"blinds": "PLO5 €1/2", "winrate": 4, "rake": 10, "rakeback_pct": 20, "club": "light", "sample_hands": 9000}
    link = runway_for(Scenario("cash", game), 20_000.4).link
    carried = [link[name] for name in ("blinds", "winrate", "sd", "monthly_hands", "sample_hands", "prior_sample")]
    assert carried == ["PLO5 €1/2", "6", "204", "20000", "9000", "12500"]


@pytest.mark.parametrize(("volume", "counts"), [(130, [100, 20]), (1300, [999, 200, 1]), (0.2, [1])])
def test_a_schedule_is_scaled_to_a_month(volume, counts):
    rows = "€5|1000|20|45; €10|200|10|90|knockout|reentries=0.5; €500|1|0|90"
    month = runway_for(Scenario("mtt-schedule", {"tournaments": rows, "sample_tournaments": 1301}), volume)
    assert [row["count"] for row in month.inputs["tournaments"]] == counts
    assert (month.currency, month.inputs["sample_tournaments"], month.inputs["prior_sample"]) == ("€", 1301, 1000)


def test_records_reach_it_by_way_of_their_plan():
    (link,) = [
        each for each in links_of(calculate("results", {"data": sample("cash-log.csv")})) if each["calc"] == "cash"
    ]
    game = Scenario.from_link("cash", {key: text for key, text in link.items() if key not in {"v", "calc"}})
    values = Run(runway_for(game, 30_000)).finish().values
    assert values["monthly_profit"] == pytest.approx(float(link["winrate"]) * 300 * game.inputs["blinds"].amount)
    assert values["loser_chance"] == pytest.approx(Run(game).finish().values["loser_chance"])


@pytest.mark.parametrize("name", ["cash", "mtt-schedule"])
def test_a_carried_game_brings_none_of_the_examples_budget(name):
    carried = runway_for(Scenario(name, {}), 300)
    assert [carried.link[each] for each in ("money", "monthly_costs", "floor")] == ["", "", "0"]
    values = Run(carried).finish().values
    assert "monthly_profit" in values
    assert not {"survive", "money_needed", "monthly_surplus", "idle_months"} & values.keys()


def test_a_near_miss_is_not_rounded_up_to_the_target():
    sentence = calculate("runway", {"money": 5000, "monthly_costs": 800}).blocks[0].sentence.text("en")
    assert "is 94.96%. The risk is above the 5%" in sentence
