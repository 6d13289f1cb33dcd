"""Logs of prediction markets. Totals were worked out from the rows."""

from itertools import accumulate

import pytest

from tests.pycore.readers.files.tables.test_accounting import dated, settled, shown

TRADES = ["23,10,0.013,loss,-2.43", "85,10,0.009,win,1.41", "57,10,0.018,win,4.12", "5,10,0.004,loss,-0.54"]


def test_a_result_that_is_less_than_its_contracts_made_has_paid_its_fees():
    data = dated("Price cents,Contracts,Fee per contract,Result,PnL", *TRADES)
    assert settled(data)["profit"] == pytest.approx(2.56)


def test_the_coin_that_a_contract_is_about_is_no_currency():
    rows = ["BTC,0.25,40,won,30", "ETH,0.5,20,lost,-10", "BTC,0.4,10,lost,-4"]
    assert settled(dated("Asset,Price,Shares,Status,PnL", *rows))["profit"] == 16


def test_an_entry_fee_of_a_contract_is_no_stake():
    rows = ["2,35,0.08,-0.35", "2,39,0.01,0.64", "3,31,0.02,-0.33", "10,50,0.17,1.83"]
    values = settled(dated("Contracts,Entry price,Entry fee,Net PnL", *rows))
    assert (values["profit"], values["cost"]) == pytest.approx((1.79, 7.41))


def test_ones_and_noughts_beside_bets_on_no_may_be_the_markets_answer():
    rows = ["NO,0.8,8,0", "NO,0.5,10,1", "YES,0.25,5,1", "NO,0.5,4,0", "YES,0.4,2,0"]
    data = dated("Side,Price,Stake,Outcome", *rows)
    assert settled(data, "answer was")["profit"] == pytest.approx(9)
    assert settled(data, "bet won")["profit"] == pytest.approx(11)
    assert settled(dated("Side,Price,Stake,Won", *rows))["profit"] == pytest.approx(11)


def test_readings_that_differ_by_the_rounding_of_their_stakes_are_one():
    rows = ["yes,0.126,42,5.29,yes,36.71", "no,0.665,21,13.97,yes,-13.97", "no,0.926,21,19.45,no,1.55"] * 3
    assert settled(dated("Side,Price,Contracts,Stake,Result,PnL", *rows))["profit"] == pytest.approx(72.87)


@pytest.mark.parametrize("prices", ["Entry (¢),Exit (¢)", "Buy price,Sell price"])
def test_contracts_may_be_sold_before_their_end(prices):
    rows = ["50,76,0,$0.64", "50,21,100,$0.58", "25,30,21,$0.37", "50,43,55,$0.86", "10,60,,$0.10"]
    values = settled(dated(f"Contracts,{prices},Fees", *rows))
    assert (values["count"], values["profit"], values["cost"]) == pytest.approx((4, 2.8, 77.5))


@pytest.mark.parametrize("row", [",30,21", "some,30,21", "25,$30,21"])
def test_a_trade_whose_cost_is_unclear_is_asked_about(row):
    others = ["50,$76,0", "50,$21,100"] if "$" in row else ["50,76,0", "50,21,100"]
    assert shown({"data": dated("Contracts,Buy price,Sell price", *others, row)}).values["settled"] == 0


def test_a_stake_buys_contracts_at_its_entry_price_and_sells_them_at_the_exit():
    rows = ["0.5,100,1.0", "0.25,50,0.2", "0.8,40,0.0", "0.4,20,"]
    values = settled(dated("Entry price,Stake,Exit price", *rows))
    assert (values["count"], values["profit"], values["cost"]) == pytest.approx((3, 50, 190))


def test_a_count_beside_the_price_of_a_contract_is_their_number():
    values = settled(dated("ticker,count,price_cents,result", "A,10,40,won", "B,25,60,lost", "C,5,30,won"))
    assert (values["profit"], values["cost"]) == pytest.approx((-5.5, 20.5))


@pytest.mark.parametrize(
    ("headings", "rows", "profit", "cost"),
    [
        ("size,price,won,pnl", ["10,0.4,1,6", "25,0.6,0,-15", "5,0.2,1,4", "20,0.5,0,-10"], -15, 30),
        ("size,price,won,pnl", ["10,0.4,1,15", "25,0.6,0,-25", "5,0.2,1,20", "20,0.5,0,-20"], -10, 60),
        ("notional,entry,won,pnl", ["10,0.4,1,15", "25,0.6,0,-25", "5,0.2,1,20", "20,0.5,0,-20"], -10, 60),
    ],
)
def test_the_results_show_whether_a_size_is_contracts_or_money(headings, rows, profit, cost):
    values = settled(dated(headings, *rows))
    assert (values["profit"], values["cost"]) == pytest.approx((profit, cost))


def test_a_size_with_no_results_beside_it_is_asked_about():
    data = dated("size,price,won", "10,0.4,1", "25,0.6,0", "5,0.2,1", "20,0.5,0")
    assert [settled(data, reply)["profit"] for reply in ("Stake", "contracts")] == pytest.approx([-10, -15])


POSITIONS = ["0.4,10,1,15", "0.6,25,1,-25", "0.2,5,0,20", "0.5,20,0,-20", "0.5,10,0,10", "0.25,8,1,-8", "0.5,6,0,-6"]


def test_a_coins_price_is_neither_a_stake_nor_closing_odds():
    rows = (
        f"{trade.split(',')[0]},{88_500 + 31 * at},{88_470 + 47 * at},{trade.split(',')[3]}"
        for at, trade in enumerate(POSITIONS)
    )
    values = settled(dated("entry_price,entry_btc,actual_close,pnl", *rows))
    assert values["profit"] == -14
    assert {"cost", "clv"}.isdisjoint(values)


def test_a_coins_price_at_the_close_gives_no_closing_line_value():
    rows = (f"{trade},{88_470 + 47 * at}" for at, trade in enumerate(POSITIONS))
    values = settled(dated("entry_price,stake,resolved_yes,pnl,close", *rows))
    assert (values["profit"], values["cost"], "clv" in values) == (-14, 84, False)


def test_the_markets_own_answer_is_no_outcome_beside_a_profit():
    rows = [
        "0.4,NO,10,0,15",
        "0.6,NO,25,1,-25",
        "0.2,YES,5,1,20",
        "0.5,NO,20,1,-20",
        "0.5,NO,10,0,10",
        "0.25,YES,8,0,-8",
    ]
    totals = accumulate(float(row.split(",")[-1]) for row in rows * 3)
    headings = "entry_price,direction,size_usd,actual_outcome,pnl_usd,cumulative_pnl"
    values = settled(dated(headings, *(f"{row},{total}" for row, total in zip(rows * 3, totals, strict=True))))
    assert (values["profit"], values["cost"]) == (-24, 234)


def test_a_resolved_trade_may_break_even():
    values = settled(
        dated("entry_price,shares,status,pnl", "0.4,10,resolved,6", "0.5,10,resolved,0", "0.3,10,resolved,-3")
    )
    assert (values["count"], values["cost"]) == pytest.approx((3, 12))
