"""All-in value, rake and positions, from a hand history to the page and the plans."""

import numpy as np
import pytest

from pycore import calculate
from pycore.calculators.records import _case
from pycore.numerics.result import method_of
from tests.support.hands import all_in, histories, with_all_ins
from tests.support.logs import sample
from tests.support.reports import links_of, steps_of, text_of

# Seven of the 44 rivers make a flush that wins.
DRAW = ("Ah 4h", "Qs Qd", "Qh 7h 9c 2d 3h", 4)
VALUE = 196 * 7 / 44 - 100


def read(data, lang="en", **inputs):
    return calculate("results", {"data": data, **inputs}, lang)


def some(report, *names):
    return tuple(report.values[name] for name in names)


def test_the_page_says_how_far_from_value_and_how_unusual():
    report = read(all_in(*DRAW))
    assert some(report, "profit", "profit_ev", "all_ins", "rake", "rake_bb") == pytest.approx((96, VALUE, 1, 2, 200))
    assert some(report, "all_in_luck", "all_in_chance", "winrate_ev") == pytest.approx(
        (96 - VALUE, 7 / 44, 100 * VALUE)
    )
    said = text_of(report)
    assert "In 1 all-in you ran $165 above EV" in said
    assert "this well or better is 16%, which is ordinary. All-ins are only one part of luck" in said
    assert "За 1 олл-ин вы перебрали 165 $" in text_of(report, "ru")
    (row,) = report.tables["all_ins"]
    assert list(row.values()) == ["Ah4h vs QsQd", "Qh7h9c2d", pytest.approx(7 / 44), 196, 196, "#HD1"]


def test_a_long_bad_run_is_called_unusual():
    report = read("".join(all_in("Qs Qd", "Ah 4h", DRAW[2], 4, number, result="lost") for number in range(3)))
    assert report.values["all_in_chance"] == pytest.approx((7 / 44) ** 3)
    assert "below EV" in text_of(report)
    assert "which is unusual" in text_of(report)


def test_the_graph_has_both_lines():
    points = read(all_in(*DRAW) + all_in(*DRAW[:3], 5, 2)).tables["graph_chart"]
    profit, value = (
        [each["y"] for each in points if each["label"] == name] for name in ("Profit", "Profit by all-in EV")
    )
    assert (profit, value) == ([0, 96, 192], pytest.approx([0, VALUE, VALUE + 96]))


def test_running_it_twice():
    second = "*** SECOND RIVER *** [Qh 7h 9c 2d] [3c]\n1a2b3c4d collected $98 from pot\nHero collected $98"
    report = read(all_in(*DRAW).replace("*** RIVER", "*** FIRST RIVER").replace("Hero collected $196", second))
    assert some(report, "profit", "profit_ev", "all_in_chance") == pytest.approx((-2, VALUE, 1 - (37 / 44) ** 2))
    assert report.tables["all_ins"][0]["Board"] == "Qh7h9c2d (run 2\u00a0times)"


def test_the_others_cash_out_changes_nothing():
    kept = all_in(*DRAW, result="lost").replace("collected $196 from pot", "cashed out the hand for $163")
    assert some(read(kept), "profit", "profit_ev", "rake") == pytest.approx((-100, VALUE, 2))


@pytest.mark.parametrize(
    ("old", "new", "profit", "count", "said"),
    [
        (
            "collected $196 from pot",
            "cashed out the hand for $30 | Cash Out Fee $1",
            -70,
            1,
            "you cashed out or insured",
        ),
        ("Hero collected", "Hero: Pays Cashout Risk ($166)\nHero collected", -70, 1, "you cashed out or insured"),
        ("shows [Qs Qd]", "mucks hand", 96, 0, "lacks some cards: 1 possible all-in"),
        ("shows [Qs Qd]", "shows [Qs Ah]", 96, 0, "lacks some cards: 1 possible all-in"),
        ("Hold'em", "ShortDeck", 96, 0, "Left as they fell: 1 hand of other games"),
        ("Hero collected", "Hero: checks\n1a2b3c4d: checks\nHero collected", 96, 0, "All-ins before the river"),
    ],
    ids=["PokerStars' cash-out", "GG's cash-out", "mucked", "a card twice", "short deck", "checked down"],
)
def test_what_is_left_as_it_fell(old, new, profit, count, said):
    report = read(all_in(*DRAW).replace(old, new))
    assert some(report, "profit", "profit_ev", "all_ins") == (profit, profit, count)
    assert said in text_of(report)
    assert "all_in_luck" not in report.values


def test_a_sampled_value_says_so():
    kinds = [method_of(read(all_in(*DRAW[:3], street)).quantities["profit_ev"].value).kind for street in (0, 3)]
    assert kinds == ["simulated", "exact"]


def test_a_filter_and_a_repeat_reach_the_all_ins():
    early, late = all_in(*DRAW), all_in(*DRAW, number=5000, stack=50)
    assert some(read([early + late, late]), "all_ins", "profit_ev") == pytest.approx((2, 1.5 * VALUE))
    assert some(read(early + late, from_date="2025-01-02"), "all_ins", "rake") == (1, 1)


def test_sessions_beside_the_hands_stay_as_they_are():
    files = [all_in(*DRAW), "Date,Big blind,Hands,Profit\n2024-05-01,$1,500,$40\n2024-05-02,$1,300,-$15\n"]
    report, sessions = read(files), read(files, to_date="2024")
    assert (sessions.values["profit"], "rake" in sessions.values) == (25, False)
    assert some(report, "profit", "profit_ev", "rake", "rake_bb") == pytest.approx((121, VALUE + 25, 2, 200))


def test_the_totals_come_first_and_the_valuing_shows_progress():
    progress = [
        run.progress
        for run in steps_of("results", {"data": "".join(with_all_ins(60, 2, 2))})
        if "profit" in run.report.values and not any(block.kind == "chart" for block in run.report.blocks)
    ]
    assert len({each for each in progress if each < 0.99}) >= 30


def test_results_by_position_and_by_stake():
    hands = list(histories(600))
    report = read("".join(hand.text for hand in hands))
    seats = {"SB": 1, "BB": 2, "EP": 3, "HJ": 4, "CO": 5, "BTN": 6}
    assert [row["Position"] for row in report.tables["by_position"]] == ["EP", "HJ", "CO", "BTN", "SB", "BB"]
    for row in report.tables["by_position"]:
        own = [hand for hand in hands if f"Seat {seats[row['Position']]}: Hero (" in hand.text]
        won = [hand.profit / hand.big_blind for hand in own]
        assert (row["Hands"], row["bb/100"]) == pytest.approx((len(won), 100 * np.mean(won)))
        ends = [row["True one: from"], row["to"]]
        assert ends == pytest.approx(some(read("".join(hand.text for hand in own)), "low", "high"), abs=0.051)
    assert [row["Big blind"] for row in report.tables["by_stake"]] == [0.1, 0.5, 20]


def test_plans_get_the_adjusted_rate_a_narrower_doubt_and_the_raw_swings(monkeypatch):
    monkeypatch.setitem(_case.ENOUGH, "hands", 100)
    report = read("".join(with_all_ins(200, 4, 2)))
    plans = {link["calc"]: link for link in links_of(report)}
    rate, sd, adjusted, rake = some(report, "winrate_ev", "sd", "sd_ev", "rake_bb")
    cash = {name: float(plans["cash"][name]) for name in ("winrate", "sd", "hands", "rake")}
    assert cash == pytest.approx({"winrate": rate, "sd": sd, "hands": 10_000, "rake": rake}, abs=0.051)
    samples = [plans[name]["sample_hands"] for name in ("cash", "ruin-winrate")] + [plans["winrate"]["hands"]]
    assert adjusted < 0.9 * sd
    assert [sd / float(each) ** 0.5 for each in samples] == pytest.approx([adjusted / 200**0.5] * 3, rel=0.002)


def test_a_few_calm_hands_do_not_narrow_the_doubt():
    """Adjusted, these hands all bring the same, and would seem to prove the win rate."""
    plans = links_of(
        read(
            "".join(all_in("Ah 4h", "Ad 4d", "Qh 7h 9c 2s 3h", 4, n, 2, "won" if n % 2 else "lost") for n in range(150))
        )
    )
    assert {plan["sample_hands"] for plan in plans if "sample_hands" in plan} == {"150"}


def test_ignition_is_no_table():
    assert some(read(sample("hands/ignition.txt")), "settled", "profit_ev") == pytest.approx((1, 243.9 * 10 / 42 - 100))
