"""Sessions and bets in a phone's notes. Totals were worked out from the lines."""

import pytest

from pycore.readers.file import File
from tests.pycore.readers.files.tables.test_accounting import open_questions, settled, shown
from tests.support.reports import text_of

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
        f"{LIVE}\n9.10 клуб спустил 4000",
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


@pytest.mark.parametrize(
    ("notes", "profit"),
    [
        ("bets|1/5 Lakers -3.5 (-110) $110 ✅|1/6 Jets +7 (-110) $55 ❌|1/17 49ers o47.5 (+100) $50 push", 45),
        ("Lakers ML +150 2u ✅|Jets +7 -110 1u ❌|Red Sox ML -200 2u ✅", 3),
        ("W Lakers ML +150 $20|L Jets +7 -110 $11|W Green Bay -200 $20", 29),
        ("Lakers -110 27.50 W|Jets +150 10.00 L|Over 2.25 +100 5 W", 20),
        ("1/5 Lakers -110 risk $110 to win $100 won|1/6 Jets -110 risk $55 to win $50 lost", 45),
        ("1/5 $20 on Lakers at +150, won|1/6 $11 on Jets at -110, lost|1/17 $20 on Bills at -200, won", 29),
        ("1/5 Lakers +150 $20 won $30|1/6 Jets -110 $11 lost|1/17 Bills -200 $20 won $10", 29),
        ("1/5 Lakers +150 $20 cashed out $25|1/6 Jets -110 $11 lost|1/17 Bills -200 $20 won", 4),
        ("1/5 Nets +150 $20 W|1/6 Jets -110 $11 L|1/7 Bills -200 $20 W|1/18 Rams +100 $20|deposit $500|Total +29", 29),
        ("Sat 4 Jan Kempton 2.30 Red Rum 5/1 £10 won|Sat 4 Jan Ascot 3.05 Arkle 7/2 £10 lost", 40),
        ("4 Jan Red Rum @5/1 £10 free bet lost|4 Jan Arkle @7/2 £10 lost|5 Jan Frankel @2/1 £5 won", 0),
        ("1/5 Lakers @3 $20 W|1/17 lay Bills @3.5 $20 L", -10),
        ("Ставки январь|05.01 Шальке 04 кф 1.85 1000р зашла|06.01 ЦСКА ТБ 2.5 кф 2.1 500р не зашла", 350),
        ("05.01 Зенит П1 1.85 1000 +|06.01 ЦСКА ТБ 2.5 2.10 500 -|17.01 Спартак Ф1(-1.25) 1.90 1000 +", 1250),
        ("05.01 Зенит кф 1,85 1000р +850|06.01 ЦСКА ТБ 2,5 кф 2,1 500р -500|17.01 Урал кф 1,9 1000р +900", 1250),
        ("05.01 Зенит 1000р кф 1.85 зашла 2:1|06.01 ЦСКА против Урала 500р кф 2.1 минус 0:0", 350),
        ("05.01 Зенит 1000 кф 1.85 зашла|06.01 ЦСКА 500 кф 2.1 мимо|17.01 Спартак 1000 кф 1.9 зашла", 1250),
        (
            "❌ 03.01 Реал, ТМ 2.5 @1.87 — 2% банка|✅ 05.01 Урал, 1Х @2.5 — 3% банка|♻️ 15.01 Зенит @2.29 — 1% банка",
            2.5,
        ),
        ("Won|Stake|$10|Odds|+150|Payout|$25|Lost|Stake|$20|Odds|-110|Payout|$0|Won|Stake|$10|Odds|+100|Payout|$20", 5),
        (
            "|".join(
                f"Пари № 71{at}|3{at}.01.2025|Шальке 04|Кэф 2.5|Сумма пари 2 000 ₽|Выплата {paid} ₽|"
                for at, paid in ((0, 0), (1, 5000), (1, 0))
            ),
            -1000,
        ),
        ("Open|Stake $10|Odds 3|Won|Stake $20|Odds 2|Lost|Stake $5|Odds 2|Lost", -5),
        ("3/10 home in 200 + 200 rebuy out 1110|3/11 Aria in 300 rebuy 100 out 0|3/13 Wynn in 200 busted", 110),
        ("02.03 Майнц ТМ 3.5 за 2.1 1500р не зашла|06.03 Майнц П2 за 1.8 1000р зашло", -700),
        ("Артём, [02.03.2025 23:13]|слил 15000||Артём, [05.03.2025 23:47]|закуп 5000, вывел 8700", -11300),
        (
            "[02/03/2025, 23:41:04] Me: won 85|[18/03/2025, 23:38:04] Me: dropped 200 quid at 1/2|"
            "[21/03/2025, 23:17:04] Me: broke even",
            -115,
        ),
        ("Январь|11-го — плюс 3000|14-го — поднял 5500|18-го — влетел на 6000|за месяц +2500", 2500),
        ("tourneys|Mar 2 $55 PKO - bubbled|Mar 3 $109 deepstack - no cash|Mar 28 $109 turbo - 12th for $615", 342),
        (
            "|".join(
                [
                    "My Bets|Open  Cash Out  Settled",
                    *(
                        f"£10.00 Single|{word}|Draw 2/1|Sun 02 Mar|Stake|£10.00|Return|£{paid}"
                        for word, paid in (("Lost", 0), ("Won", 30), ("Lost", 0), ("Lost", 0))
                    ),
                ]
            ),
            -10,
        ),
        ("2.03 слил 1500|5.03 закуп 500, вывел 870|6.03 зашёл на 100 вышел 0|17.03 закуп 300, вывел 400", -1130),
        ("casino (limit 400)|Feb 18 took $200 came home with $20|Feb 21 took $400 came home with $800", 220),
        ("1) 16.03 вход 3000, 58 место, приз 15900|2) 20.03 вход 2000, мимо призов", 10900),
        ("• Leeds, staked £20, returned £56.4|• Villa, staked £10, lost|• Spurs, staked £10, cashed out for £14", 30.4),
        ("4 Mar Salt Marsh 8/1 £5 win - won, £45.00 back|12 Mar Dunmore Lad 6/4 £5 win - lost", 35),
        ("🔄 Ростов ТБ 2.5 2000 по 2.44 = 0|✅ Урал 2000 по 1.85 = +1700|❌ Спартак 1000 по 1.88 = -1000", 700),
        ("Mon 12: +16.5 (1000 hands)|Tue 13: -25 (700 hands)|month total -8.5", -8.5),
        ("4 Mar Salt Marsh 8/1 £5 win - won|22 Mar Rosie Lee 5/2 £5 win - nowhere", 35),
        ("12 Mar $100 monster stack, out|15 Mar $60 daily big, finished #45 for $220", 60),
        (
            "4.04 поставил 500, сгорел|5.04 Зенит поставил 500, выплата 2045|25.04 Реал фрибет 200, выплата 142",
            1187,
        ),
        ("Jan 5|Buy-in 200|Rebuy 100|Cash out 350|Jan 6|Buy-in 200|Cash out 0|Jan 17|Buy-in 300|Cash out 420", -30),
        ("Jan 3 Wynn $250 - no cash|Jan 17 Aria $150 - busted, AK v QQ|Jan 30 Wynn $400 - 16th for $5,500", 4700),
        ("3 Jan £10 Leeds @ evs lost|5 Jan £5 Big Mo 3.30 York @ evs won|16 Jan £5 Tin Hat 2.15 Ayr @ 6/4 won", 2.5),
        ("3 Jan £5 Big Mo 3.30 York 7/2 won|4 Jan £10 2.15 Ayr Tin Hat 6/4 lost|15 Jan £10 Al 4.05 Ayr evs won", 17.5),
        ("3 Jan £10 Leeds 2/1 21.00 lost|4 Jan £10 Villa 1/1 4.50 won|15 Jan £10 Spurs 1/1 2.20 lost", 15),
        ("03.03 шторм бай-ин 11$ мимо|04.03 мейн бай-ин 55$ приз 137$|15.03 баунти бай-ин 55$ мимо", 16),
        ("3.09 бай-ин 1100 приз 5000|14.09 бай-ин 2200 приз 0", 1700),
        ("Jan 3 Aria, 1/3, won $425, 2 hrs|Jan 5 Aria, 1/3, lost $125, 5 hrs", 300),
        ("Mon Jan 13 - MGM, $25 table, 2 hrs, lost $425|Sat Jan 18 - Wynn, $25 table, won $225. dealer was hot", -200),
        ("15 января, рулетка: взял 10к, ушёл с 19,5к|27 января, слоты: взял 15к, всё слил", -5500),
    ],
)
def test_other_ways_to_jot(notes, profit):
    assert settled(notes.replace("|", "\n"))["profit"] == pytest.approx(profit)


@pytest.mark.parametrize(
    "notes",
    [
        "4 Jan Red Rum @5/1 £10 e/w won|4 Jan Arkle @7/2 £10 lost",
        "1/5 Nets +150 $20 W|1/6 Jets -110 $11 L|1/7 Bills -200 $20 W|1/18 Rams +100 $20 choked",
        "1/5 Nets +150 $20 or $30 W|1/6 Jets -110 $11 or $22 L",
        "3.09 клуб +1200 выиграл|6.09 клуб -2000 проиграл|17.09 клуб +300 выиграл",
        "Jan 3 Aria 1/3 $200 won|Jan 5 Wynn 2/5 $300 lost",
        "3/10 home in 200 then 150 more out 1110|3/11 Aria in 300 out 0|3/13 Wynn in 200 out 90",
        "2.03 выиграл 900|5.03 слил 1500|6.03 слил 100|7.03 выиграл 50|14.03 купить корм коту 2 пачки",
        "Mar 2 $55 PKO x2 bullets - bust|Mar 3 $109 deepstack - no cash|Mar 28 $109 turbo - 12th for $615",
        "3.09 у Димы 1200|6.09 клуб -2000|7.09 клуб 300|цель 5000",
        "12 Mar $100 turbo, rebought once, out|15 Mar $60 daily big, finished #45 for $220",
        "12 Mar $100 turbo, ouch|15 Mar $60 daily big, finished #45 for $220|16 Mar $60 turbo, bust",
        "1/5 Nets +150 $20 W|1/6 Jets -110 $11 L|1/7 Bills -200 $20 W|1/18 Rams for 50, no luck",
        "3 Jan £5 Big Mo 3.30 York won|4 Jan £10 2.15 Ayr Tin Hat lost|15 Jan £10 Tin Hat 2.15 Ayr won",
        "3 Jan £5 Big Mo 3.30 York 7/2 won|4 Jan £9 Al 2.15 Ayr 6/4 lost|15 Jan £10 Al 4.05 Ayr SP won",
        "Jan 3 $250 - no cash|Jan 4 $400 - 3rd for $900|Jan 16 $300 cashed out",
        "3.09 взял 5к|6.09 проиграл 3к|17.09 взял 2к",
        "Jan 5|Buy-in 200|Another 100|Cash out 350|Jan 6|Buy-in 200|Cash out 0|Jan 17|Buy-in 300|Cash out 420",
    ],
)
def test_what_a_line_leaves_unexplained_is_asked_about(notes):
    assert shown({"data": notes.replace("|", "\n")}).values["settled"] == 0


def test_a_casino_diary_is_no_poker():
    report = shown({"data": "Blackjack diary\nJan 13 MGM 2 hrs lost $425\nJan 18 Wynn 3 hrs won $225"})
    assert "hands" not in report.values
    assert "cannot be planned from results alone" in text_of(report)


def test_lines_that_cannot_be_read_get_examples_and_no_choice_of_letters():
    report = shown({"data": "went to the club 3 times 200\nthen 40\nthat was 150 or so"})
    assert "a line of its own, such as" in text_of(report)
    assert not open_questions(report)


@pytest.mark.parametrize(
    "notes",
    [
        "NL25 grind\nMon 12: +20 (1000 hands)\nTue 13: -5 (500 hands)",
        "13.02 нл25 1000 рук +20$\n16.02 нл25 500 рук -5$",
    ],
)
def test_a_line_may_give_its_hands(notes):
    assert settled(notes)["winrate"] == pytest.approx(4)


def test_a_line_may_give_its_closing_odds():
    lines = ["1/6 Lakers ML (+100) $200 ✅ closed -110", "1/18 Bills +7 (+180) $100 ❌ (close: +150)"]
    values = settled("\n".join(lines), closing_margin_pct=0)
    assert (values["profit"], values["clv"]) == pytest.approx((100, (2 * (2 / (21 / 11) - 1) + (2.8 / 2.5 - 1)) / 3))


def test_notes_that_name_prizes_are_tournaments():
    assert settled("03.03 бай-ин 11$ мимо\n14.03 бай-ин 55$ приз 137$")["cost"] == 66


def test_dates_with_no_year_are_split_by_month():
    rows = shown({"data": "28.01 клуб +500\n3.02 клуб -200\n14.02 клуб -100", "split_by": "month"}).tables["split"]
    assert [(row["Group"], row["Profit"]) for row in rows] == [("01", 500), ("02", -300)]


def test_dates_with_no_year_keep_their_months_beside_a_file_that_has_years():
    texts = {"a.csv": "Date,Profit\n2026-01-05,70\n2026-01-20,-30", "b.csv": "Date,Profit\n28.02,500\n13.03,-200"}
    files = [File(name, text.encode()) for name, text in texts.items()]
    rows = shown({"data": files, "split_by": "month"}).tables["split"]
    assert [(row["Group"], row["Profit"]) for row in rows] == [("2026-01", 40), ("02", 500), ("03", -200)]


def test_russian_notes_of_tournaments_need_no_sign_of_money():
    lines = ["12.01 Туз бай-ин 3000, мимо", "26.01 Туз 3000, 3 место, приз 18000", "02.02 дипстек 5000, баббл"]
    values = settled("\n".join([*lines, "23.02 Сочи 15к, мимо", "25.02 Сочи ледис 10к, 2 место, приз 85к"]))
    assert (values["profit"], values["cost"]) == (67000, 36000)
    again = ["19.02 Туз 3000 + реентри 2500, мимо", "24.02 Сочи 15к + ребай, мимо"]
    assert settled("\n".join([*lines, *again]))["cost"] == 46500


def test_rebuys_at_a_price_and_add_ons_are_paid_and_a_tip_is_asked_about():
    notes = """05.09 Маяк вход 3000, мимо
08.09 Маяк вход 2000, ребай 2000, 3 место приз 18000, чай 500
12.09 Маяк вход 3000, 2 ребая по 3000, мимо
16.09 Маяк вход 3000, 2 ребая по 2000, аддон 1500, мимо"""
    values = settled(notes, "Not counted")
    assert (values["profit"], values["cost"]) == (-6500, 24500)
    assert settled(notes, "Paid on top")["profit"] == -7000


def test_a_deposit_is_a_session_on_a_line_that_says_what_became_of_it():
    notes = (
        "11.01 слоты закинул 3к, всё слил\n22.01 рулетка закинул 2000, вывел 7500\n12.02 авиатор закинул 3к, вывел 1500"
    )
    values = settled(notes)
    assert (values["count"], values["profit"]) == (3, 1000)
