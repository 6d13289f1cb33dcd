"""From records to the calculators that they fill."""

import numpy as np
import pytest

from pycore import InputError, calculate
from pycore.engine.case import Case
from pycore.engine.runner import Run
from pycore.engine.scenario import Scenario
from tests.support.logs import sample
from tests.support.reports import links_of, text_of


def read(data, **settings):
    return calculate("results", {"data": data, **settings}, "en")


def plans(report, lang="en"):
    """The inputs of each calculator that the report leads to, as the page opens them."""
    links = {link.pop("calc"): link for link in links_of(report) if link.pop("v")}
    return {name: Scenario.from_link(name, link, lang) for name, link in links.items()}


def test_a_lucky_stake_with_little_play_is_pulled_toward_the_overall_rate():
    report = read("Stakes,Hands,Profit\n" + "NL50,1000,$160\nNL50,1000,-$110\n" * 50 + "NL100,1000,$500\n")
    inputs, overall = plans(report)["stake-ladder"].inputs, 5500 / 1010
    low, high = (row["winrate"] for row in inputs["stakes"])
    assert [row["In the file"] for row in report.tables["plan"]] == pytest.approx([5, 50])
    assert [row["In the plan"] for row in report.tables["plan"]] == pytest.approx([low, high], abs=0.005)
    assert 5 < low < overall < high < overall + 0.5
    assert (inputs["sample_hands"], inputs["bankroll"].currency) == (101_000, "$")


def test_the_adjusted_rate_is_preferred_and_rakeback_counts_once():
    table = "Stakes,Hands,Profit,All-in EV,Rakeback\n" + "NL50,1000,160,120,5\nNL50,1000,-110,-100,5\n" * 10
    found = plans(read(table))
    cash = found["cash"].inputs
    assert (cash["winrate"], cash["rakeback_pct"], cash["sample_hands"]) == (2 + 1, 0, 20_000)
    assert found["stake-ladder"].inputs["stakes"][0]["winrate"] == 3


def test_a_few_evenings_are_not_the_whole_distance_of_the_plan():
    cash = plans(read("Blinds,Hours,Profit\n" + "1/2,5,300\n1/2,5,-220\n" * 3))["cash"].inputs
    assert (cash["sample_hands"], cash["hands"]) == (900, 10_000)


def test_a_corrected_column_is_carried_as_corrected():
    report = read(
        "Stakes,Hands,Profit,Other\nNL100,1000,10,70\nNL100,1000,30,-10",
        profit_column="Other",
        answers="Profit=ignored",
    )
    assert plans(report)["cash"].inputs["winrate"] == 3


@pytest.mark.parametrize(
    ("extra", "cell", "price", "entries"),
    [("Add-on", 1, 40, 30), ("Add-on", 10, 30, 30), ("Rebuys", 1, 40, 30), ("Re-entries", 1, 20, 60)],
)
def test_an_add_on_raises_the_price_of_an_entry_and_a_reentry_is_another(extra, cell, price, entries):
    report = read(f"Tournament,Buy-in,{extra},Prize\n" + f"Daily,20,{cell},0\n" * 29 + f"Daily,20,{cell},1500")
    assert ("included in the buy-ins of the plan" in text_of(report)) == (price > 20)
    found = plans(report)
    (row,), mtt = found["mtt-schedule"].inputs["tournaments"], found["mtt"].inputs
    assert (row["buy_in"].amount, row["count"]) == (mtt["buy_in"].amount, mtt["tournaments"]) == (price, entries)


def test_tournaments_are_grouped_by_buy_in_field_and_kind():
    lines = ["Daily,€11,480,0"] * 60 + ["Daily,€11,520,800"] + ["Bounty Builder,€11,500,0", "Major,€109,5000,0"] * 5
    report = read("Tournament,Buy-in,Entrants,Prize\n" + "\n".join(lines))
    schedule = plans(report)["mtt-schedule"]
    rows = [(row["buy_in"].amount, row["count"], row["field"], row["kind"]) for row in schedule.inputs["tournaments"]]
    assert rows == [(11, 61, 480, "regular"), (11, 5, 500, "knockout"), (109, 5, 5000, "regular")]
    assert (schedule.currency, schedule.inputs["sample_tournaments"]) == ("€", 71)
    assert Case(schedule).quantity("roi").value == pytest.approx(800 / 1271 - 1, abs=0.01)
    assert "the rake is 10%" in text_of(report)


def test_spins_bring_their_room_and_first_places_though_losers_are_paid_at_high_multipliers():
    prizes = [10] * 178 + [15] * 165 + [20] * 10 + [25] * 9 + [40] * 8 + [10] * 7 + [0] * 623
    spins = plans(read("Tournament,Buy-in,Prize\n" + "".join(f"Spin & Gold,$5,{prize}\n" for prize in prizes)))["spins"]
    assert (spins.inputs["room"], spins.inputs["sample_games"]) == ("gg-spin-gold", 1000)
    assert spins.inputs["win_pct"] == pytest.approx(37, abs=0.1)


def test_bets_are_grouped_by_odds_with_their_pushes_and_closing_line():
    rows = "10,1.9,1.8,9\n10,1.9,1.8,-10\n10,1.9,1.8,9\n10,1.9,1.8,0\n10,6,5,-10\n" * 20
    found = plans(read("Stake,Odds,Closing odds,Profit\n" + rows, closing_margin_pct=0))
    mix = [(float(row["odds"]), row["count"], row["push_pct"]) for row in found["bet-mix"].inputs["bets"]]
    assert mix == [(1.9, 80, 25), (6, 20, 0)]
    record = found["bet-record"].inputs
    assert (record["bets"], record["yield_pct"]) == (100, -4)
    assert record["clv_pct"] == pytest.approx(100 * (0.8 * 1.9 / 1.8 + 0.2 * 1.2 - 1), abs=0.005)


def test_a_field_is_read_from_beside_the_place():
    found = plans(read("Бай-ин;Место;Приз\n" + "10;26 из 64;0\n10;3 из 64;25\n" * 20))
    assert [row["field"] for row in found["mtt-schedule"].inputs["tournaments"]] == [64]


def test_a_season_with_fewer_bets_than_the_log_says_why():
    # Stakes of 11 and 19 have a turnover of 15 and a square of 241 a bet, as 15² / 241 of a bet of 16.07 has.
    assert "The season has 93 bets for your 100" in text_of(read("Stake,Odds,Profit\n" + "11,2,11\n19,2,-19\n" * 50))
    assert "The season has" not in text_of(read("Stake,Odds,Profit\n" + "15,2,15\n15,2,-15\n" * 50))


@pytest.mark.parametrize("seed", range(6))
def test_any_log_gives_a_plan_that_opens(seed):
    generator, count = np.random.default_rng(seed), 40 * 3**seed // 4
    prices = np.round(generator.lognormal(2, 1.5, count) + 0.5, 2)
    fields = np.round(generator.lognormal(3.5, 2, count) + 2).astype(int)
    prizes = np.round(prices * generator.pareto(1.3, count) * 3 * (generator.random(count) < 0.2), 2)
    names = generator.choice(["Daily", "Bounty Hunter", "Satellite to Main", "Mystery Bounty"], count)
    odds = np.round(generator.lognormal(0, 1, count) + 1.02, 2)
    won = np.round(prices * (odds * (generator.random(count) < 1 / odds) - 1), 2)
    for name, headings, columns in (
        ("mtt-schedule", "Tournament,Buy-in,Entrants,Prize", (names, prices, fields, prizes)),
        ("bet-mix", "Stake,Odds,Profit", (prices, odds, won)),
    ):
        report = read("\n".join([headings, *(",".join(map(str, row)) for row in zip(*columns, strict=True))]))
        assert Case(plans(report, "ru")[name]).quantity("expected_profit").value != 0
        assert sum(row["Entries" if name == "mtt-schedule" else "Bets"] for row in report.tables["plan"]) == count


LOG = "Date,Tournament,Buy-in,Prize\n2026-01-31 23:30,Daily,5,1\n2026-02-01,Bounty,5,20\n2026-02-28,Daily,11,300\n"


@pytest.mark.parametrize(
    ("chosen", "profit"),
    [
        ({"to_date": "2026-01-31"}, -4),
        ({"from_date": "2026-02"}, 304),
        ({"from_date": "2026-02-01", "to_date": "2026-02-01"}, 15),
        ({"to_date": "2026"}, 300),
        ({"only_stake": 5}, 11),
        ({"only_kind": "knockout"}, 15),
        ({"only_kind": "regular", "only_stake": "11"}, 289),
    ],
)
def test_filters(chosen, profit):
    report = read(LOG, **chosen)
    assert report.values["profit"] == profit
    assert ("The filter keeps" in text_of(report)) == (profit != 300)
    assert report.choices["only_stake"] == ["5", "11"]


@pytest.mark.parametrize(
    ("data", "chosen", "reason"),
    [
        (LOG, {"from_date": "2027"}, "No record is left"),
        (LOG, {"to_date": "01/02/2026"}, "written as 2026-03-15"),
        ("Profit\n5\n-3", {"from_date": "2026"}, "does not give this"),
    ],
)
def test_a_filter_that_cannot_work_says_why(data, chosen, reason):
    with pytest.raises(InputError, match=reason) as refusal:
        read(data, **chosen)
    assert refusal.value.field in chosen


def test_the_graphs_bands_hold_players_who_draw_from_the_same_results():
    generator = np.random.default_rng(1)
    results = np.round(generator.exponential(20, 400) * (generator.random(400) < 0.06) - 1, 2)
    rows = read("Profit\n" + "\n".join(map(str, results))).tables["graph_chart"]
    wide = [row for row in rows if row["label"] == "90% of players"][-1]
    ends = generator.choice(results, (20_000, 400)).sum(axis=1)
    assert [np.mean(ends < wide["low"]), np.mean(ends > wide["high"])] == pytest.approx([0.05, 0.05], abs=0.007)
    assert "bands" not in text_of(read(sample("cash-log.csv")))


@pytest.mark.parametrize("count", [6, 12])
def test_a_sample_that_is_carried_as_more_than_it_is_gets_a_warning(count):
    report = read("Stake,Odds,Profit\n" + "10,2.1,11\n10,2.1,-10\n" * (count // 2))
    assert text_of(report).count(f"Your sample is {count}, but") == (count < 10)


def test_a_blank_cash_out_is_a_bust_and_is_pointed_out():
    log = "Buy-in,Cash-out,Hours\n100,250,3\n100,{},2\n100,130,4"
    blank, nought = read(log.format("")), read(log.format(0))
    assert blank.values["profit"] == nought.values["profit"] == 80
    assert "buy-in: 1 row, from line 3." in text_of(blank)
    assert "losing the whole buy-in" not in text_of(nought)


def test_a_years_log_reaches_a_backer_as_twelve_months():
    days = np.datetime64("2025-01-01") + np.arange(365)
    log = "".join(f"{day},11,500,{70 * (at % 6 == 0)}\n" for at, day in enumerate(days))
    schedule = plans(read("Date,Buy-in,Entrants,Prize\n" + log))["mtt-schedule"]
    deal = plans(Run(schedule).finish())["staking"].inputs
    assert (deal["periods"], [row["count"] for row in deal["tournaments"]]) == (12, [30])


def test_a_mistyped_year_is_named_and_does_not_change_the_monthly_volume():
    log = "Date,Stakes,Hands,Profit\n" + "".join(
        f"2026-03-{day:02},NL50,1000,{(-1) ** day * 90}\n" for day in range(1, 21)
    )
    report = read(log.replace("2026-03-07", "2016-03-07"))
    assert plans(report)["stake-ladder"].inputs["monthly_hands"] == 20_000
    assert "other dates: 2016-03-07" in text_of(report)


def test_a_plan_rests_on_closing_odds_and_says_so():
    report = read(
        "Stake,Odds,Closing odds,Profit\n" + "10,2.1,2,11\n10,2.1,2,11\n10,2.1,2,-10\n" * 9, closing_margin_pct=0
    )
    found = plans(report)
    assert (found["ruin-edge"].inputs["edge_pct"], found["bet-mix"].inputs["bets"][0]["edge_pct"]) == (5, 5)
    assert "rest on your closing odds" in text_of(report)


@pytest.mark.parametrize(("better", "verdict"), [(0, "no more than luck"), (30, "more than luck would explain")])
def test_groups_have_their_intervals_and_are_held_against_luck(better, verdict):
    rows = "".join(f"2026-03-02,A,{each + better}\n2026-03-03,B,{each}\n" for each in (-50, 40, -35, 45, 10, -5) * 8)
    by_room, by_day = (read("Date,Room,Profit\n" + rows, split_by=name) for name in ("Room", "weekday"))
    assert [row["Group"] for row in by_day.tables["split"]] == ["Monday", "Tuesday"]
    assert [row["Profit"] for row in by_room.tables["split"]] == [40 + 48 * better, 40]
    assert all(row["True one: from"] < row["Mean of a record"] < row["to"] for row in by_room.tables["split"])
    assert verdict in text_of(by_room)


def test_dated_records_fill_a_runway_with_a_months_volume():
    months = "".join(
        f"2026-{month:02}-{day:02},NL50,1000,{30 * (-1) ** day + 20}\n"
        for month in range(1, 13)
        for day in (1, 10, 19, 28)
    )
    runway = plans(read(f"Date,Stakes,Hands,Profit\n{months}"))["runway"].inputs
    assert (runway["monthly_hands"], runway["sample_hands"]) == (pytest.approx(4000, rel=0.02), 48_000)
    assert (runway["winrate"], runway["blinds"].amount) == (4, 0.5)


@pytest.mark.parametrize(("year", "monthly", "asks"), [(".2026", 24_000, "savings and costs"), ("", 2000, "volume")])
def test_a_losing_log_leads_to_a_plain_no_even_without_full_dates(year, monthly, asks):
    rows = "".join(f"{day:02}.08{year},NL50,1000,{60 * (-1) ** day - 20}\n" for day in range(1, 25))
    report = read(f"Date,Stakes,Hands,Profit\n{rows}")
    runway = plans(report)["runway"]
    assert (runway.inputs["winrate"], runway.inputs["monthly_hands"]) == (-4, monthly)
    assert f"{asks}: living.html" in text_of(report)
    assert text_of(Run(runway).finish()).startswith("No: this is a losing game")


@pytest.mark.parametrize(
    ("stakes", "blinds"), [([10] * 7 + [50] * 3, 0.5), ([50] * 7 + [10] * 3, 0.5), ([10] * 9 + [50, 10, 10], 0.1)]
)
def test_a_player_who_has_moved_up_is_planned_at_the_new_stake(stakes, blinds):
    rows = (f"2026-01-{day},NL{stake},1000,{stake * (-1) ** day}" for day, stake in enumerate(stakes, 10))
    report = Run(Scenario("results", {"data": "\n".join(["Date,Stake,Hands,Profit", *rows])}, "en")).finish()
    assert f"with a big blind of ${blinds:.2f}" in text_of(report)
