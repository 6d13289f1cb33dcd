"""How people write their bets. Totals were worked out from the rows."""

import pytest

from tests.pycore.readers.files.tables.test_accounting import dated, settled, shown
from tests.support.reports import text_of

LEGS = ["a1,10,LOST,0,-10,HIT", "a1,10,LOST,0,-10,MISS", "b2,10,WON,30,20,PUSH", "b2,10,WON,30,20,HIT"]
LEGS += ["b2,10,WON,30,20,HIT", "c3,20,LOST,0,-20,MISS", "c3,20,LOST,0,-20,HIT"]


@pytest.mark.parametrize(
    "headings",
    ["Slip ID,Stake,Slip Status,Payout,Net Profit,Leg Status", "Coupon,Coupon stake,Notes,Payout,Profit,Result"],
)
def test_a_slip_counts_once_whatever_became_of_its_legs(headings):
    rows = [row.replace("PUSH", "HIT") if "Notes" in headings else row for row in LEGS]
    values = settled(dated(headings, *rows))
    assert (values["count"], values["profit"], values["cost"]) == (3, -10, 40)


def test_legs_that_nearly_all_repeat_their_slips_sums_are_asked_about():
    rows = [f"s{slip},10,{20 if slip % 2 else -10}" for slip in range(6) for _ in range(3)]
    assert settled(dated("Slip ID,Stake,Profit", *rows, "s5,10,25"), "once")["profit"] == 55


@pytest.mark.parametrize(
    ("rows", "cost"),
    [
        # To win at minus odds, and to risk at plus odds.
        (["-110,1,win,1", "-110,1,loss,-1.1", "+150,1,loss,-1", "-200,2,loss,-4", "+120,1,win,1.2"], 8.2),
        (["-110,1,win,1", "-110,1,loss,-1.1", "+200,1,loss,-0.5", "+400,2,win,2", "-150,1,push,0"], 4.7),
        (["-110,1,win,0.91", "-110,1,loss,-1", "+150,1,loss,-1", "-200,2,loss,-2", "+120,1,win,1.2"], 6),
    ],
)
def test_units_to_win_are_turned_into_what_was_risked(rows, cost):
    assert settled(dated("odds,units,result,pnl", *rows))["cost"] == pytest.approx(cost)


def test_closing_odds_that_only_copy_the_odds_give_no_clv():
    rows = [f"10,{odds},{odds},{'WL'[at % 2]}" for at, odds in enumerate((1.8, 2.1, 1.95, 2.4, 1.7, 3.1, 2.05, 1.9))]
    assert "clv" not in settled(dated("Stake,Odds,Closing odds,Result", *rows))
    assert "clv" in settled(dated("Stake,Odds,Closing odds,Result", *rows, "10,2.2,2.1,W"))


def test_a_second_result_under_a_heading_of_stakes_is_asked_about():
    rows = ["-200,0.5,1,0.5", "-125,0.8,0.5,0.4", "-130,-1,1.5,-1.5", "+150,-1,2,-2", "+120,1.2,0.5,0.6"]
    assert settled(dated("Odds,Our units,Size,Staked units", *rows), "own profit")["profit"] == pytest.approx(-2)


def test_wins_that_are_the_stake_times_unheaded_odds_are_offered_as_payouts():
    rows = ["2.42,50,-50", "1.943,50,97.15", "2.85,50,-50", "1.367,50,68.35", "3.08,50,154", "1.4,50,70", "2.66,50,-50"]
    data = "\n".join(f"Lions {at},Bears,{row}" for at, row in enumerate(rows))
    assert settled(data, "Payout")["profit"] == pytest.approx(39.5)


def test_a_profit_with_no_minus_that_the_odds_contradict_may_be_the_payout():
    rows = ["2,10,Won,20", "3,10,Lost,4", "4,20,Lost,15", "1.5,40,Won,60", "5,10,Lost,3", "2.5,10,Won,19", "3,5,Lost,1"]
    assert settled(dated("Odds,Stake,Result,Profit", *rows), "came back")["profit"] == 17


def test_results_in_units_and_in_money_are_no_payouts_of_each_other():
    rows = ["-105,2,W,1.90,$95.00,1.90", "-110,1,L,-1.00,-$50.00,0.90", "160,1,W,1.60,$80.00,2.50"]
    rows += ["-110,1.5,W,1.36,$68.00,3.86", "-110,1,L,-1.00,-$50.00,2.86", "596,0.5,L,-0.50,-$25.00,2.36"]
    data = dated("Odds,Units,W/L,Units +/-,$ +/-,Running", *rows)
    assert "with a result of +2.36." in text_of(shown({"data": data}))
    values = settled(data, profit_column="$ +/-")
    assert (values["profit"], values["cost"]) == pytest.approx((118, 350))


def test_a_title_above_two_columns_is_no_heading():
    data = "October\n10/1: 3-2, +0.85u\n10/2: 2-3, -1.1u\n10/3: 0-3, -3u"
    assert settled(data, "Profit or loss")["profit"] == pytest.approx(-3.25)


def test_a_pick_of_a_draw_may_name_a_team():
    rows = [
        "Twente Draw,10,4,Draw",
        "Ajax,10,2,Ajax",
        "PSV,10,2,Draw",
        "Ajax Draw,10,3,Ajax",
        "Draw,10,3,PSV",
        "PSV,10,3,PSV",
    ]
    assert settled(dated("Pick,Stake,Odds,Winner", *rows))["profit"] == 30


def test_a_balance_shows_that_an_unknown_word_is_a_loss():
    rows = ["10,2,W,110", "20,3,Ouch,90", "10,2.5,W,105", "5,2,Ouch,100", "30,2,Ouch,70", "10,4,W,100"]
    assert settled(dated("Stake,Odds,Result,Balance", *rows))["profit"] == 0


def test_running_totals_of_groups_that_take_turns_are_no_rival_reading():
    rows, totals = [], {"Win": (0, 0), "Forecast": (0, 0)}
    for at, payout in enumerate([0, 900, 35, 0, 0, 0, 48, 0, 0, 1500, 20, 0]):
        kind, stake = ("Forecast", 300) if at % 2 else ("Win", 10)
        totals[kind] = staked, paid = totals[kind][0] + stake, totals[kind][1] + payout
        rows.append(f"{kind},{stake},{payout},{payout - stake},{staked},{paid},{paid - staked}")
    headings = "Kind,Stake,Payout,Profit,Total stake,Total payout,Total profit"
    assert settled(dated(headings, *rows))["profit"] == 643


@pytest.mark.parametrize(
    ("rows", "count", "profit"),
    [
        (["10,2,won,10", "10,2,lost,-10", "10,2,queued,0"], 2, 0),
        ([*["10,3,vunnet,20", "10,2,tapt,-10"] * 4, "10,2,venter,0"], 8, 40),
    ],
)
def test_an_unknown_outcome_with_a_result_of_nought_is_no_push_and_is_listed_as_left_out(rows, count, profit):
    data = dated("Stake,Odds,Status,Profit", *rows)
    values = settled(data)
    assert (values["count"], values["profit"], values["cost"]) == (count, profit, 10 * count)
    assert "Left out" in text_of(shown({"data": data}))


def test_a_second_bet_on_each_row_is_asked_about_though_the_odds_bear_out_the_first():
    rows = ["-122,24,L,-1,W,0.91", "-103,13,W,0.97,,", "122,34,L,-1,L,-1", "150,21,W,1.5,L,-1", "-200,7,W,0.5,W,0.91"]
    data = dated("ML odds,Home pts,ML result,ML units,ATS result,ATS units", *rows * 2)
    values = settled(data, "add it")
    assert values["profit"] == pytest.approx(1.58)
    assert "roi" not in values


def test_the_best_odds_are_those_of_the_bets_unless_others_are_given():
    assert settled(dated("Best odds,Stake,Status", "3,10,won", "2,10,lost"))["profit"] == 10
    assert settled(dated("Best odds,Odds,Stake,Status", "3,2.5,10,won", "2,1.9,10,lost"))["profit"] == 5


def test_a_balance_shows_that_extra_cells_come_after_it():
    rows = ["2.4,15,Loss,-15,485", "1.8,15,Win,12,497", "2,5.5,Win,5.5,502.5,0.1,PASS", "3,10,Loss,-10,492.5,0.2,"]
    assert settled(dated("Odds,Stake,Result,PnL,Bankroll", *rows))["profit"] == -7.5


def test_tips_of_which_none_was_taken_are_counted_as_on_paper():
    data = dated("Odds,Result,Taken", "3,WIN,False", "2,LOSS,False", "2.5,WIN,False")
    assert settled(data)["profit"] == 2.5
    assert "none of these bets was made" in text_of(shown({"data": data}))


@pytest.mark.parametrize(
    ("heading", "sums"), [("To win", ("2", "1.5", "1", "3")), ("Potential payout", ("5", "4.5", "1.5", "6"))]
)
def test_with_no_stakes_what_a_win_would_pay_gives_them(heading, sums):
    rows = map(",".join, zip(("-150", "-200", "+200", "+100"), sums, "WLLW", strict=True))
    values = settled(dated(f"Odds,{heading},Result", *rows))
    assert (values["profit"], values["cost"]) == pytest.approx((1.5, 9.5))


def test_a_running_total_shows_that_whole_results_still_owe_their_commission():
    rows = ["2.8,10,18,10,0.5,9.5", "4.4,10,34,10,0.5,19", "3.5,10,25,-25,0,-6", "6,10,50,10,0.5,3.5"]
    rows += ["6,10,50,10,0.5,13", "4,10,30,10,0.5,22.5"]
    assert settled(dated("Lay odds,Lay stake,Liability,P/L,Commission,Running total", *rows))["profit"] == 22.5


@pytest.mark.parametrize(
    ("headings", "won", "lost"),
    [
        ("Miktar,Oran,Durum", "kazandı", "kaybetti"),
        ("Vklad,Kurz,Výsledek", "výhra", "prohra"),
        ("Tét,Szorzó,Eredmény", "nyert", "vesztett"),
        ("Miză,Cotă,Rezultat", "câștigat", "pierdut"),
        ("Panos,Kerroin,Tulos", "voitto", "tappio"),
        ("베팅금액,배당률,결과", "적중", "미적중"),
    ],
)
def test_stakes_odds_and_outcomes_in_more_languages(headings, won, lost):
    values = settled(dated(headings, f"10,2.5,{won}", f"20,1.9,{lost}", f"40,1.75,{won}"))
    assert (values["profit"], values["cost"]) == (25, 70)


def test_of_two_columns_of_outcomes_the_one_that_agrees_with_the_profit_is_the_bets():
    rows = [
        "UP,0.5,10,no,False,-5.2",
        "DOWN,0.6,10,no,True,3.8",
        "UP,0.4,10,yes,True,5.8",
        "DOWN,0.3,10,yes,False,-3.2",
    ]
    balances = ["94.8", "98.6", "104.4", "101.2"]
    data = dated("side,price,contracts,result,won,pnl,balance", *map(",".join, zip(rows, balances, strict=True)))
    assert settled(data)["profit"] == pytest.approx(1.2)


def test_closing_line_value_in_points_is_no_second_result():
    rows = ["+120,2.1,Loss,-1", "+150,-3.2,Win,1.5", "-125,0.4,Win,0.8", "+100,-1.1,Loss,-1", "+130,1.7,Loss,-1"]
    assert settled(dated("price,clv_pts,result,units", *rows))["profit"] == pytest.approx(-0.7)


def test_losses_of_one_unit_show_the_stake_of_tips_with_no_odds():
    values = settled(dated("Market,Result,Units", "Total,W,0.9", "Spread,L,-1", "Total,L,-1", "Spread,W,1.35"))
    assert (values["profit"], values["cost"]) == pytest.approx((0.25, 4))


WINNERS = ["Oslo @ Köln,Oslo,3,Oslo", "Bern @ Riga,Riga,2.5,Riga", "Riga @ Köln,Riga,2,Koln", "Oslo @ Bern,Bern,4,Oslo"]


def test_the_best_odds_count_beside_fair_ones_and_a_winner_may_lose_its_accents():
    rows = (f"{row},1.95" for row in WINNERS)
    assert settled(dated("Match,Team,Best odds,Result,Fair odds", *rows))["profit"] == 1.5


def test_odds_that_may_be_a_models_own_are_offered_with_their_total():
    assert settled(dated("Match,Team,Edge odds,Result", *WINNERS), "Edge odds")["profit"] == 1.5


TIPS = ["135,Win", "-110,Loss", "150,Win", "-125,Loss", "120,Loss", "-200,Win"]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("actual_value", "8 0 0 275 275 40"),
        ("Limit", "5000 250 250 15000 5000 250"),
        ("pin_limit", "5000 250 250 15000 5000 250"),
        ("Минута ставки", "15 60 75 15 30 60"),
        ("Номер ставки", "1 2 1 1 2 3"),
        ("open_price", "125 -115 140 -140 110 -180"),
        ("price_decimal", "2.35 1.91 2.5 1.8 2.2 1.5"),
        ("Liquidity", "5000 250 250 15000 5000 250"),
    ],
)
def test_a_column_that_only_looks_like_stakes_leaves_tips_at_one_unit(heading, cells):
    values = settled(dated(f"Odds,Result,{heading}", *map(",".join, zip(TIPS, cells.split(), strict=True))))
    assert (values["profit"], values["cost"]) == pytest.approx((0.35, 6))


@pytest.mark.parametrize("heading", ["Value", "Сила ставки"])
def test_a_vague_column_is_a_stake_only_if_the_player_says_so(heading):
    data = dated(f"Odds,Result,{heading}", *(f"{tip},10" for tip in TIPS))
    assert settled(data, "”: Stake")["profit"] == pytest.approx(3.5)
    assert settled(data, "”: Not counted")["profit"] == pytest.approx(0.35)


def test_stakes_on_several_markets_in_one_row_are_added_up():
    rows = ["50,0,50,4", "0,50,0,55", "20,50,40,-90", "40,,,-40", "50,,,160"]
    values = settled(dated("bet_amount,ou_bet_amount,hc_bet_amount,profit", *rows), "Add them")
    assert (values["profit"], values["cost"]) == (89, 350)


@pytest.mark.parametrize("heading", ["Side", "Tag"])
def test_each_side_of_a_total_has_its_own_odds(heading):
    rows = ["-125,105,Over,W", "-150,120,Under,W", "110,-140,Lean under,W", "100,-130,Over,L"]
    values = settled(dated(f"over_odds,under_odds,{heading},Result", *rows))
    assert values["profit"] == pytest.approx(0.8 + 1.2 + 100 / 140 - 1)


def test_the_closing_odds_are_those_of_the_pick_and_not_of_one_side():
    rows = ["150,140,140,1.5", "-125,130,-150,0.8", "100,-120,100,-1", "120,-140,120,-1"]
    values = settled(dated("pick_price,close_over,pick_close,profit", *rows * 3), closing_margin_pct=0)
    assert values["clv"] == pytest.approx((2.5 / 2.4 + 1.8 * 0.6 - 2) / 4)


def test_rows_that_are_flagged_as_no_picks_are_asked_about():
    data = dated("paper_pick,price,profit", "True,150,1.5", "False,-110,-1", "True,120,-1", "False,100,-1")
    assert settled(data, "leave out")["profit"] == 0.5


def test_players_with_numbers_of_their_own_are_athletes():
    rows = ["7,Ann Lee,1,0.9", "7,Ann Lee,0,-1", "9,Bo Kim,1,1.2", "9,Bo Kim,0,-1"]
    assert settled(dated("player_id,player_name,hit,units,market", *(f"{row},yards" for row in rows)))[
        "profit"
    ] == pytest.approx(0.1)


def test_totals_are_graded_by_their_lines_where_no_outcome_is_written():
    rows = [
        "24.5,-110,-110,Over,22,28",
        "24.5,-115,-105,Under,50,25",
        "27,-115,-105,Over,25,27",
        "8.5,105,-125,Under,50,3",
    ]
    values = settled(dated("Line,Over Price,Under Price,Pick,Risk,Actual", *rows, "6.5,100,-120,Over,10,"))
    assert (values["count"], values["profit"], values["cost"]) == pytest.approx((4, 10, 147))
