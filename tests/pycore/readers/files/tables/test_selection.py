"""Which of several tables count, and which rows they share."""

import pytest

from pycore.readers.file import File
from tests.pycore.readers.files.tables.test_accounting import dated, settled, shown
from tests.support.workbooks import xlsx, xlsx_row


def test_a_file_for_each_day_is_judged_with_all_the_others():
    days = [f"Date,Buy-in,Got,Net\n2026-03-{day},10,{out},{out - 10}" for day, out in enumerate([0, 25, 0, 14] * 3, 10)]
    nameless = [File(f"{at}.csv", text.replace("Net", "Zed").encode()) for at, text in enumerate(days)]
    assert settled(nameless)["profit"] == -3


def test_a_table_for_each_sport_is_added_though_some_of_their_sums_are_alike():
    files = [
        File("nba.csv", dated("Game,Risk,Odds,Result", "Heat,10,2,L", "Suns,10,3,W", "Jazz,5,2,W").encode()),
        File("nfl.csv", dated("Week,Game,Risk,Odds,Result", "1,Rams,10,2,L", "2,Jets,10,4,W").encode()),
    ]
    assert settled(files)["profit"] == 35


def test_the_records_count_and_not_a_longer_summary_of_them_by_day():
    bets = dated("Stake,Odds,Profit", "10,3,20", "10,2,-10")
    files = [File("days.csv", dated("Profit", "20", "-10", "0", "0").encode()), File("bets.csv", bets.encode())]
    assert settled(files)["cost"] == 20


def test_a_sheet_that_waits_for_its_month_and_a_summary_with_no_dates_are_not_asked_about():
    def sheet(name, *rows):
        return File(f"{name}.xlsx", xlsx("".join(xlsx_row(*row) for row in rows)))

    bets = [("Date", "Stake", "Odds", "Profit"), ("2026-05-01", 10, 3, 20), ("2026-05-02", 10, 2, -10)]
    waiting = [("No", "Stake", "Profit", "Net"), *((number, "", 0, 0) for number in range(1, 9))]
    summary = [("Sport", "Risked", "Net"), ("Golf", 70, -12), ("Darts", 45, 31)]
    assert settled([sheet("May", *bets), sheet("June", *waiting), sheet("Last year", *summary)])["profit"] == 10
    undated = sheet("Last year", ("Risked", "Net"), *[(10, 9), (10, -10), (5, 7)] * 20)
    assert settled([sheet("May", *bets), undated], "add it")["profit"] == 130


def test_a_summary_is_known_by_its_own_total():
    bets = File("bets.csv", b"Stake,Odds,Profit\n10,3,20\n10,2,-10\n5,2,5")
    assert settled([bets, File("kinds.csv", b"Category,P&L\nPoints,10\nTotals,5\nTOTAL,15")])["profit"] == 15


def test_a_summary_by_kind_below_the_records_is_passed_over():
    records = dated("Market,Profit", *["goals,4", "corners,-3", "cards,2.5"] * 3)
    values = settled(f"{records}\nBy market,Bets made,Net\ngoals,3,12\ncorners,3,-9")
    assert (values["count"], values["profit"]) == (9, 10.5)


@pytest.mark.parametrize("order", [1, -1])
def test_a_sheet_for_each_sport_repeats_the_sheet_of_all_the_bets(order):
    results = [("W", 9.1), ("L", -10), ("W", 9.1), ("W", 9.1), ("L", -10)] * 4
    rows = [f"{('Tennis', 'Golf')[at % 2]},Player {at},1.91,{word},{won}" for at, (word, won) in enumerate(results)]
    sheets = {"all": rows, "tennis": rows[::2], "golf": rows[1::2]}
    files = [File(name, "\n".join(["Sport,Pick,Odds,Result,PnL", *own]).encode()) for name, own in sheets.items()]
    values = settled(files[::order])
    assert (values["count"], values["profit"]) == (20, pytest.approx(29.2))


def test_a_small_table_beside_the_records_is_not_theirs():
    rows = [f"{odds},{won},,," for odds, won in [(2.5, 1), (1.8, 0), (2, 0)] * 6]
    rows[:2] = ["2.5,1,,High,11.05", "1.8,0,,Low,7.62"]
    assert settled("\n".join(["Odds,Hit,,Group,Return", *rows]))["profit"] == -3


def test_two_bets_with_the_same_sums_are_told_apart_by_their_picks():
    sheets = {"nfl": ["Lions -1.5,10,2,W", "Jets +2.5,10,3,L"], "nba": ["Nets -1.5,10,2,W", "Heat +2.5,20,2,L"]}
    files = [File(name, dated("Bet,Stake,Odds,Result", *rows).encode()) for name, rows in sheets.items()]
    assert settled(files)["profit"] == -10


def test_a_list_of_deposits_is_no_play_whether_or_not_the_records_are_understood():
    cashier = File("Deposits", dated("Put in,Amount", "card,100", "card,-40", "card,70").encode())
    known, unknown = (File("Log", dated(names, "200,350", "300,0").encode()) for names in ("Buy-in,Cash out", "Inn,Ut"))
    assert settled([cashier, known])["profit"] == -150
    assert settled([cashier, unknown], "“Inn”: What I put in")["profit"] == -150


def test_a_table_of_daily_sums_that_lags_behind_the_records_is_a_summary():
    bets = [f"2026-01-{day},10,3,{profit}" for day in range(10, 17) for profit in (-10, -10, 20 - 30 * (day % 2), 20)]
    days = dated("Wager,Net", *(f"40,{20 - 30 * (day % 2)}" for day in range(10, 16)))
    files = [File("days.csv", days.encode()), File("bets.csv", "\n".join(["Date,Stake,Odds,Profit", *bets]).encode())]
    assert settled(files)["profit"] == 50


def test_a_split_finds_its_column_under_another_letter_in_each_file():
    first = b"Date,Sport,Stake,Odds,Profit\n" + b"2026-01-10,Golf,10,2,10\n2026-01-11,Darts,20,2,-20\n"
    second = b"Date,Book,Sport,Stake,Odds,Profit\n" + b"2026-02-10,A,Golf,5,2,5\n2026-02-11,B,Darts,7,2,-7\n"
    report = shown({"data": [File("jan.csv", first), File("feb.csv", second)], "split_by": "B: Sport"})
    assert {row["Group"]: row["Profit"] for row in report.tables["split"]} == {"Golf": 15, "Darts": -27}
