"""A player with backers gets the totals of their own share. Totals were worked out from the rows."""

import pytest

from tests.pycore.readers.files.tables.test_accounting import answered, dated, settled, shown
from tests.pycore.readers.files.tables.test_corrections import boxes_of
from tests.support.reports import text_of

GAMES = ["200,0", "100,900", "400,0"]


def table(headings, *cells):
    return dated(f"Buy-in,Prize,{headings}", *(f"{game},{own}" for game, own in zip(GAMES, cells, strict=True)))


@pytest.mark.parametrize(
    ("data", "reply"),
    [
        (table("I kept", "50%", "70%", "100%"), "my share"),
        (table("Kept %", "50", "70", ""), "my share"),
        (table("Mine", "50%", "70%", "100%"), "my share"),
        (table("Out %,Markup", "50,1", "30,1", "0,1"), "I sold"),
        (table("Sold", "0.5", "0.3", "0"), "I sold"),
        (table("Action sold", "50%", "30%", ""), "I sold"),
    ],
)
def test_a_share_is_taken_of_each_cost_and_prize(data, reply):
    values = settled(data, reply)
    assert (values["profit"], values["cost"]) == pytest.approx((60, 570))
    assert settled(data, "without")["profit"] == 200


@pytest.mark.parametrize("markups", [("1.2", "1.1"), ("120%", "110%"), ("20%", "10%")])
def test_a_markup_is_earned_on_the_share_sold(markups):
    data = table("Sold,Markup", f"50%,{markups[0]}", f"30%,{markups[1]}", ",")
    assert settled(data, "I sold")["profit"] == pytest.approx(60 + 20 + 3)


@pytest.mark.parametrize(("cells", "typed"), [("some,1.1", "30%"), ("30%,small", "1.1")])
def test_a_share_or_a_markup_that_cannot_be_read_is_asked_about(cells, typed):
    inputs = answered(table("Sold,Markup", "50%,1.2", cells, "0%,1"), "I sold")
    (box,) = boxes_of(shown(inputs))
    assert settled(inputs["data"], answers=f"{inputs['answers']};{box.value}{typed}")["profit"] == pytest.approx(83)


@pytest.mark.parametrize(
    ("data", "profit", "without"),
    [
        (table("After Dave", "-200", "400", "-400"), -200, 200),
        (table("My share", "-100", "560", "-400"), 60, 200),
        (dated("Stake,Odds,Result,After Dave", "10,3,W,15", "20,2,L,-20", "10,2.2,W,9", "30,2,L,-30"), -26, -18),
    ],
)
def test_a_column_that_wins_and_loses_with_the_result_may_be_the_players_own(data, profit, without):
    assert settled(data, "own profit")["profit"] == profit
    assert settled(data, "without")["profit"] == pytest.approx(without)


def test_the_margin_of_a_match_is_no_share():
    rows = ["10,3,W,7", "20,2,L,-3", "10,2.2,W,1", "30,2,L,-12"]
    assert settled(dated("Stake,Odds,Result,Covered by", *rows))["profit"] == pytest.approx(-18)


@pytest.mark.parametrize("profits", [("-200", "800", "-400"), ("-100", "560", "-400")])
def test_a_stated_result_may_be_of_the_whole_or_of_the_share(profits):
    rows = map(",".join, zip(("200", "100", "400"), profits, ("50%", "70%", "100%"), strict=True))
    values = settled(dated("Buy-in,Profit,My share", *rows), "my share")
    assert (values["profit"], values["cost"]) == pytest.approx((60, 570))


def test_shares_that_a_reply_can_count_bring_no_boxes_to_type_in():
    assert not any(block.kind == "boxes" for block in shown({"data": table("Sold", "50%", "30%", "")}).blocks)


def test_what_went_to_backers_is_taken_off():
    assert settled(table("Paid to backers", "0", "350", "0"))["profit"] == -150


def test_a_session_that_loses_a_little_is_not_taken_for_a_share_of_it():
    data = dated("Blinds,Hours,Buy-in,Profit,My share", "1/2,4,500,-100,50%", "1/2,5,500,300,50%")
    assert settled(data, "my share")["profit"] == 100


def test_a_session_that_was_all_a_backers_is_not_the_players():
    data = dated("Blinds,Hands,Profit,My share", "NL50,400,-100,0%", "NL50,500,60,50%", "NL50,500,-20,50%")
    values = settled(data, "my share")
    assert (values["count"], values["profit"], values["winrate"]) == (2, 20, 8)


def test_the_share_is_told_above_the_answer():
    text = text_of(shown(answered(table("Sold", "50%", "30%", "0%"), "I sold")))
    assert text.index("Only your share") < text.index("with a result of")


@pytest.mark.parametrize(
    ("data", "answers", "profit", "cost"),
    [
        (table("After Dave", "-100", "400", "-200"), "D=profit", 100, 350),
        (table("Part", "0.5", "0.7", "1"), "formula=(C-B)*D", 60, 570),
        (dated("Stake,Odds,Result,Mine", "10,3,W,10", "20,2,L,-10", "10,2,Push,0", "30,2,L,-15"), "E=profit", -15, 35),
        # A backer's cut of the prizes alone, bounties and commission leave the costs the player's.
        (table("Part", "0.5", "0.5", "0.5"), "formula=C*D-B", -250, 700),
        (table("With KO", "-150", "950", "-380"), "D=profit", 420, 700),
        (dated("Stake,Odds,Result,Mine", "10,3,W,19", "20,2,L,-20", "30,2,L,-30"), "E=profit", -31, 60),
    ],
)
def test_an_own_result_that_is_a_share_of_the_whole_is_measured_by_that_share_of_the_costs(data, answers, profit, cost):
    values = settled(data, answers=answers)
    assert (values["profit"], values["cost"]) == pytest.approx((profit, cost))


@pytest.mark.parametrize("profits", [("-200", "800", "-400"), ("-100", "560", "-400")])
def test_the_prizes_show_whether_a_stated_result_is_the_share_already(profits):
    data = table("Profit,I kept", *map(",".join, zip(profits, ("50%", "70%", "100%"), strict=True)))
    values = settled(data, answers="D=profit;E=kept")
    assert (values["profit"], values["cost"]) == pytest.approx((60, 570))


@pytest.mark.parametrize(
    ("data", "reply", "profit", "cost"),
    [
        (table("Action sold ($)", "100", "30", ""), "backers paid", 60, 570),
        (table("Sold ($),Markup", "120,1.2", "33,1.1", ","), "backers paid", 83, 570),
        # What was paid to backers is their whole part of the prizes.
        (table("Action sold ($),Paid to backers", "120,", "36,270", ","), "backers paid", 86, 544),
        (table("Sold,Paid to backers", "50%,", "30%,270", ","), "I sold", 60, 570),
        (table("Sold,Paid to backers", "50%,5", "30%,", ","), "I sold", 55, 570),
    ],
)
def test_action_may_be_sold_for_a_sum_and_the_backers_part_is_taken_off_once(data, reply, profit, cost):
    values = settled(data, reply)
    assert (values["profit"], values["cost"]) == pytest.approx((profit, cost))


def test_backers_of_a_cash_game_pay_their_part_of_the_buy_in():
    data = dated("Blinds,Hours,Buy-in,Cash out,Sold,Paid to backers", "1/2,4,500,0,50%,", "1/2,5,500,1200,50%,600")
    assert settled(data, "I sold")["profit"] == 100


MAKEUP = ["300,0,0,300,0,0", "300,1,0,900,0,0", "300,0,1800,0,300,300", "500,0,0,500,0,0", "200,1,2900,0,1000,1000"]


@pytest.mark.parametrize(
    "headings",
    ["Buy-in,Re-entries,Prize,Makeup,To backer,Me", "Бай-ин,Ре-энтри,Призовые,Мейкап,Бэкеру,Моя доля"],
)
def test_a_player_on_makeup_gets_the_whole_action_or_the_pay_alone(headings):
    data = dated(headings, *MAKEUP)
    whole, pay = settled(data, "whole action"), settled(data, "Only my pay")
    assert (whole["profit"], whole["cost"], pay["profit"]) == (2600, 2100, 1300)
    assert {"roi", "cost"}.isdisjoint(pay)


def test_makeup_beside_no_column_of_pay_is_not_asked_about():
    report = shown(
        {"data": dated("Buy-in,Re-entries,Prize,Makeup,To backer", *(row.rpartition(",")[0] for row in MAKEUP))}
    )
    assert (report.values["settled"], report.values["profit"]) == (1, 2600)
    assert "results of the whole action" in text_of(report)


def test_pay_from_a_cash_game_on_makeup_has_no_win_rate():
    data = dated("Blinds,Hours,Result,Makeup,My share", "2/5,6,-800,800,0", "2/5,5,1400,0,300", "2/5,7,-250,250,0")
    assert settled(data, "whole action")["profit"] == 350
    pay = settled(data, "Only my pay")
    assert (pay["profit"], "winrate" in pay) == (300, False)


def test_the_choice_between_the_action_and_the_pay_can_be_changed():
    inputs = answered(dated("Buy-in,Re-entries,Prize,Makeup,To backer,Me", *MAKEUP), "Only my pay")
    (question,) = (block for block in shown(inputs).blocks if block.kind == "ask" and block.chosen)
    assert settled(inputs["data"], answers=f"{inputs['answers']};{question.replies[0].value}")["profit"] == 2600


def test_the_rows_with_a_backer_can_be_left_out():
    values = settled(table("Whose money", "own", "Sam (backer)", "own"), "with a backer")
    assert (values["profit"], values["cost"]) == (-600, 600)
