"""Sessions in a phone's notes. Totals were worked out from the lines."""

import pytest

from tests.pycore.readers.files.tables.test_accounting import settled, shown

LIVE = """Покер 100/200
Сентябрь 2026
3.09 клуб 5ч +12500
10.09 у Димы 4ч +8к
13.09 клуб 7ч +31 000
17.09 клуб 3,5ч -15к переехали сет
Октябрь
1.10 клуб 4ч 0
8.10 у Димы 5,5ч −6,5к"""


def test_a_title_gives_the_blinds_and_each_line_its_hours():
    values = settled(LIVE)
    assert (values["count"], values["profit"], values["hands"]) == (6, 30_000, 29 * 30)
    assert values["winrate"] == pytest.approx(150 / 8.7)


@pytest.mark.parametrize(
    ("notes", "profit"),
    [
        (f"{LIVE}\nИтого +30 000", 30_000),
        ("Jan 3 Aria 1/3 won $79\nJan 5 Red Rock 1/3 lost $170\n12 Jan home game 1/2, up $40", -51),
        ("01/03 - Aria - won $79\n01/05 - Red Rock - lost $17\n01/09 - Wynn - down 30", 32),
        ("Poker 2025\n1/9 South Point 1/3 in 500 out 170 4.5hrs\n2/14 Aria 1/3 in 300+200 out 860 lost AA vs KK", 30),
        ("3.09 зашёл 10к вышел 14 500\n6.09 у Димы вход 5000 выход 0", -500),
        ("12.05 usd\n-3 usd\n-7.5 usd\n-2 usd\n-1 usd", -1.45),
        ("3.09 у Димы 1200\n6.09 клуб -2000\n7.09 клуб 300", -500),
        ("Aria +120\nRed Rock -45\nhome game + 30", 105),
    ],
)
def test_read_with_no_question(notes, profit):
    assert settled(notes)["profit"] == profit


@pytest.mark.parametrize(
    "notes",
    [
        f"{LIVE}\n9.10 клуб слил 4000",
        f"{LIVE}\n9.10 клуб -4000 и +1500",
        "3.09 зашёл 10к вышел 14 500\n6.09 у Димы вход 5000 выход 0\n7.09 клуб 300 или 400",
        "Aria +120\nRed Rock -45\nWynn +30\nhome game - 30",
        "3.09 club +120 eur\n6.09 at Dan's -45 usd\n7.09 club -10 eur",
        "Dag,Saldoendring,Sted\n3.09,-120,klubb\n6.09,45\n7.09,-10,hjemme",
        "9/14 Jets -3 W\n9/21 Green Bay +7 L\n9/28 Bills -6.5 W",
    ],
)
def test_a_line_whose_result_is_unclear_is_asked_about(notes):
    assert shown({"data": notes}).values["settled"] == 0
