"""Kinds of table that were once misread, in other words than the samples'. Totals were worked out from the rows."""

import numpy as np
import pytest

from pycore.locales import printed
from pycore.readers.file import File
from pycore.readers.files.lexicon import KINDS
from pycore.readers.files.tables.dates import read_moment, read_moments
from tests.pycore.readers.files.tables.test_accounting import dated, open_questions, settled, shown
from tests.support.reports import ask, replies, text_of
from tests.support.workbooks import xlsx, xlsx_row

SESSIONS = ["200,146", "300,0", "300,721", "200,0", "400,655", "200,252"]
LEGS = ["Treble,2,10,won", ",3,,won", ",4,,void", "Double,2,5,won", ",2,,lost", "Single,1.5,20,won"]
LEGS += ["Double,2,8,won", ",2,,pending"]
SUREBETS = ["2.1,50,L,2", "2.04,50,W,", "3,35,L,-2.5", "1.5,65,W,", "2.1,50,L,3", "2.06,50,W,"]
STATEMENT = ["Settled,30,", "Cleared,30,530", "Order,200,", "Settled,-12,", "Cleared,-12,518", "Settled,15,"]
STATEMENT += ["Cleared,15,533", "Settled,-7,", "Cleared,-7,526"]
EDGES = [3.1, 4.7, 2.2, 8.4, 1.3, 6.6, 5.9]
RISING = [f"NL50,{hands},{profit}" for hands, profit in zip(range(1000, 8000, 1000), [50, -40] * 4, strict=False)]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (dated("Лимит,Руки,Профит,Профит с рейкбеком", "NL50,900,25,30", "NL50,900,-45,-41"), {"rakeback": 9}),
        (dated("Stakes,Hands,Won,Above EV", "NL100,1000,90,30", "NL100,1000,-40,-20"), {"winrate_ev": 2}),
        (dated("Stakes,Total hands,Profit", *RISING), {"hands": 7000}),
        (dated("Stakes,Cumulative hands,Profit", *RISING[:3]), {"hands": 3000}),
        (dated("Stake,Odds,Result,Commission %", "100,3,Won,5%", "50,2,Lost,5%"), {"profit": 140}),
        (dated("Stake,Odds,P/L,Fees", "10,3,20,1", "10,2,-10,0", "20,2,20,1", "5,5,20,1"), {"profit": 47}),
        (dated("Stake,Odds,P/L,Fees", "10,3,19,1", "10,2,-10,0", "20,2,19,1", "5,5,19,1"), {"profit": 47}),
        (dated("Odds req.,Stake,Avg. odds matched,Result", "2,10,3,Won", "2,10,2.5,Lost"), {"profit": 10}),
        (dated("Type,Terms,Total stake,Odds,Result", "E/W,1/4,20,9,Won", "E/W,1/4,20,9,Placed"), {"profit": 110}),
        (dated("Free bet,Stake,Odds,Result", "yes,10,3,Lost", "no,10,3,Won"), {"profit": 20, "cost": 10}),
        (dated("Importe,Cuota,Estado", "10,3,ganada", "20,2,perdida", "5,2,pendiente"), {"profit": 0, "count": 2}),
        (dated("Einsatz,Quote,Ergebnis", "10,3,gewonnen", ",2,verloren", ",2,verloren", ",4,gewonnen"), {"profit": 30}),
        ("Stake: 25\n" + dated("Odds,Result", "3,W", "2,L"), {"profit": 25}),
        (dated("Player,Trap,Distance,Odds,Result", "Al,1,480,4,Won", "Bo,6,500,3,Lost"), {"profit": 2}),
        (dated("Stake,Payout if win,Result", "10,25,Won", "10,30,Lost", "10,19,"), {"profit": 5, "count": 2}),
        (dated("Side,Price,Contracts,Result", "yes,0.4,10,yes", "no,0.5,10,yes", "no,0.2,10,no"), {"profit": 9}),
        (dated("Турнир,Бай-ин,Пуль,Приз", "A,11,3,0", "B,22,1,100"), {"cost": 55}),
        (dated("Balance,Deposit", "1000,", "1100,", "1550,500"), {"profit": 50}),
        (dated("Stake taken,Odds,Result", "10,3,Won", "20,2,Lost", "5,2,Lost"), {"profit": -5, "cost": 35}),
        (dated("Kelly stake,Odds,Profit", "0.02,3,4", "0.01,2,-1", "0.03,2,-3"), {"profit": 0, "cost": 6}),
        (dated("Kelly stake,Odds,Profit", "2,3,4", "1,2,-1", "3,2,-3"), {"profit": 0, "cost": 6}),
        (dated("Stake,Odds,Return", "10,3,30", "10,2,-10", "20,1.5,30", "5,4,-5"), {"profit": 15}),
        (dated("Stake,Odds,Return", "10,3,20", "10,2,-10", "20,1.5,10", "5,4,-5"), {"profit": 15}),
        (dated("Stake,Odds,Result,Lucro", "10,3,W,30", "10,2,L,0", "20,1.5,W,30", "5,4,W,20"), {"profit": 35}),
        (dated("Pick,Odds,Stake,Result", "H,3,10,H", "A,2,10,H", "A,2,5,A"), {"profit": 15}),
        (dated("Taken odds,Result", "-200,Hit", "-400,Miss", "150,Hit"), {"profit": 1}),
        (dated("Odds,Result,Drift", "3,W,", "2,L,", "2,L,0", "4,W,", "2,L,0.4"), {"profit": 2}),
        ("Week,Type,Units,Result,Profit\n1,spread,1,WIN,0.9\n1,total,2,LOSS,-2\n2,total,1,WIN,0.8", {"profit": -0.3}),
        ("Week,Type,Stake,Profit\n1,spread,1,0.9\n1,total,2,-2\n2,total,1,0.8", {"profit": -0.3}),
        (dated("Buy in,Total pagado,Premio", "5,5,0", "5,10,40", "3,3,0"), {"profit": 22, "cost": 18}),
        (
            dated("Stakes,Buy-in,Cash out", *(f"25/50,40,{out}" for out in (0, 95, 70, 12, 88)), "20/40,40,5"),
            {"profit": 30},
        ),
        (
            "Contest_Key,Place,Winnings_Non_Ticket,Winnings_Ticket,Entry_Fee\n71,9,$40,$0,$15\n72,800,$0,$10,$4",
            {"profit": 31, "cost": 19},
        ),
        (dated("Stake,Odds,Result,Commission %,Commission", "100,3,Won,5%,10", "50,2,Lost,5%,0"), {"profit": 140}),
        (dated("Stake,Odds,Result,Commission %,Tax", "100,3,Won,5%,7", "50,2,Lost,5%,3"), {"profit": 130}),
        (
            dated("Price,Shares,Stake,Fee,Status,Payout", "0.2,10,2.1,0.1,won,10", "0.5,10,5.2,0.2,lost,0"),
            {"profit": 2.7},
        ),
        (dated("Odds,Boosted odds,Stake,Result", "2,2.5,10,won", "3,,10,lost", "2,,10,won"), {"profit": 15}),
        (dated("Odds,Stake %,Result", "2,1.5,won", "3,1,lost", "2,2,won"), {"profit": 2.5}),
        (dated("Odds,Stake %,Stake,Result", "2,1.5,15,won", "3,1,10,lost", "2,2,20,won"), {"profit": 25}),
        (
            dated("Odds,Risk,To win,Status", "+235,125,293,won", "+150,100,150,lost", "+500,90,450,lost"),
            {"profit": 103},
        ),
        (dated("Kurs,Stawka,Status,Zysk/Strata", "3,10,Wygrana,20", "2,10,Oczekuje,0"), {"profit": 20, "count": 1}),
        (dated("Ticker,Stake,PnL", "RAIN,4,-10", "SNOW,5,3", "RAIN,6,-10", "FOG,8,-8"), {"profit": -15}),
        (dated("Type,Odds,Stake,Result", "Acca,6,10,won", "leg,2,,won", "leg,3,,won", "one,2,5,lost"), {"profit": 45}),
        (dated("Type,Odds,Stake,Result,Payout", "Double,2,10,W,60", ",3,,W,", "Single,2,5,L,0"), {"profit": 45}),
        (dated("Size,Odds,Stake,Result", "1,3,10,won", "3,2,20,lost", "1,2,5,won"), {"profit": 5, "cost": 35}),
        (dated("Stake,Odds,Status,Result", "10,3,settled,won", "5,2,settled,lost", *["8,2,open,"] * 3), {"profit": 15}),
        (dated("Wins,Losses,Profit", "7,3,7.06", "2,1,5.35", "5,2,1.71"), {"profit": 14.12}),
        (dated("Stake,Odds,Profit,Profit", "10,3,20,", "5,2,,-5", "10,2,,10", "8,2,-8,"), {"profit": 17}),
        (dated("Bet,Risk,Cost,Result,PnL", "a,10,0.3,W,23", "b,10,0.5,L,-10", "c,,0.4,L,-10"), {"cost": 30}),
        (dated("Risk,Outcome,Uitkomst", *["20,W,18", "10,L,-10", "30,W,30"] * 3), {"profit": 114}),
        (dated("Profit,Result", "9.3,WIN,1.0,608.2", "-4.1,LOSS,1.0,607.9"), {"profit": 5.2}),
        (dated("Buy-in,Cash out,Notes", "300,420,deep, loose and friendly", "200,0,tired"), {"profit": -80}),
        (dated("Game,Buy-in,Cash out,Hours", "Blackjack,200,350,3", "Roulette,300,0,2"), {"mean": -75}),
        (
            dated("Game,Blinds,Buy-in,Cash out,Hours", "NLH,1/2,200,260,5", "Blackjack,,300,0,2"),
            {"profit": -240, "hands": 150, "winrate": 20},
        ),
        ("日付,投資,回収\n2026/1/10,1000,0\n2026/1/11,2000,5400", {"profit": 2400}),
        (dated("Odds,Units,Result,Net", "3,1,W,50", "2,2,L,-50", "2,1.5,L,-37.5"), {"profit": -37.5, "cost": 112.5}),
        (dated("Stake,Odds,Result", "10,40%,W", "10,50%,L"), {"profit": 5}),
        ("03.01 +79\n05.01 -17\n17.01 +10", {"profit": 72}),
        (dated("Stake,Odds,Result", "10,0,lost", "10,0,lost", "10,3,won", "10,2,won"), {"profit": 10}),
        (
            dated("Units,Odds,Result,Profit units,Profit booked", "1,3,W,2,20", "2,2,L,-2,-20", "1,2,W,1,25"),
            {"count": 3},
        ),
        (dated("Horse,Payoff", *["a,-10", "b,7", "c,-10"] * 3, "d,31"), {"profit": -8}),
        (
            dated(
                "Match,Team,Odds,Result",
                *(f"FC {a} v FC {b},FC {a},3,FC {b}" for a, b in zip("ABCDEFGHIJKLMN", "ABCDEFGQRSTUXY", strict=True)),
            ),
            {"profit": 7},
        ),
        (dated("Odds win,Amount,WL", "1.66,20,L", "1.45,20,W", "1.3,10,W"), {"profit": -8}),
        ("Pick date,Odds,Result\n20260325,3,W\n20260326,2,L", {"profit": 1}),
        (
            "\n".join(
                f"2020-12-1{at},{row}"
                for at, row in enumerate(["RB Leipzig,3.1,Lost,-1", "Lille,2.04,Won,1.04", "Den Bosch,1.9,Won,0.9"] * 3)
            ),
            {"profit": 2.82},
        ),
        (dated("Outcome,Payout,Input", "Won,30.4,20", "Lost,0,15"), {"profit": -4.6}),
        (
            dated(
                "Odds,Result,W/L,Stake,Winnings", "2,Win,Win,5,5", "2,Loss,Loss,5,0", "3,-3,Loss,4,0", "3,Win,Win,1,2"
            ),
            {"profit": -2},
        ),
        ("01/01/2026,From 274,Bets,Wins\n" + dated("Pick,Odds,Stake,Result", "a,3,10,W", "b,2,10,L"), {"profit": 10}),
        (dated("Stake,Odds,Outcome", "10,3,win (+20)", "5,2,loss (-5c)", "4,2,Won +$4"), {"profit": 19}),
        (dated("Home,Away,Profit", "Mainz,RB Leipzig,-1", "Ulsan,Suwon,0.7", "Lille,Nice,-1"), {"profit": -1.3}),
        (
            dated("Balance before,Profit,Balance", "500,-10,490", "490,#ERROR!,515", "515,-20,495", "495,-5,490"),
            {"profit": -10},
        ),
        (
            dated("Side,Entry price,Result,PnL", "no,59,won,0.41", "yes,62,lost,-0.62", "yes,35,won,0.65"),
            {"profit": 0.44},
        ),
        (
            dated(
                "Hand ID,Stakes,Win/loss",
                "71,$0.02/$0.05,0",
                "72,$0.02/$0.05,0.12",
                "73,$0.02/$0.05,-0.02",
                "74,$0.02/$0.05,0",
            ),
            {"hands": 4, "winrate": 50},
        ),
        ("Date,Odds,Stake,Result\n2026-01-10,6,10,W\n,,,W\n,,,W\n2026-01-11,2,5,L\n,,,L", {"profit": 45}),
        (dated("Profit", "1.0976E+02", "-3.16E+01"), {"profit": 78.16}),
        (dated("Buy-in,Profit", "200,bust", "200,-50", "200,90"), {"profit": -160}),
        (dated("Buy-in,Cash out", "200,even", "200,50", "200,390"), {"profit": 40}),
        (
            dated(
                "Type,Bet ID,Amount",
                "Bet placed,A,-50",
                "Bet won,A,95",
                "Bet placed,B,-20",
                "Bet placed,C,-10",
                "Bet void,C,10",
            ),
            {"count": 3, "profit": 25, "cost": 80, "won_share": 0.5},
        ),
        (dated("Blinds,Hours,Profit", "1/2,4,120", "1/2,6,-20"), {"hourly": 10}),
        (
            "Status,Pick,Odds,Stake,Return,Account 137\nWin,Ajax @ 1.73,1.73,3,5.19,\nLose,Roma @ 2.10,2.1,4,0",
            {"profit": -1.81},
        ),
        (
            dated(
                "Odds,Stake,Stake po podatku,Result,Payout",
                "2,100,88,W,176",
                "3,50,44,L,0",
                "2.5,100,88,W,220",
                "2,20,17.6,W,35.2",
            ),
            {"profit": 161.2},
        ),
        (dated("Odds,Stake,Result,Tax 13%,Payout", "3,100,W,26,274", "2,100,L,0,0", "2,200,W,26,374"), {"profit": 248}),
        (
            dated(
                "Odds,Stake,Result,Tax 5%,Payout",
                "3,100,W,5,300",
                "2,100,L,5,0",
                "2,200,W,10,400",
                "2,40,L,2,0",
                "2,60,L,3,0",
            ),
            {"profit": 175},
        ),
        (
            dated(
                "Stakes,Hands,Result,bb/100", "NL25,2114,-16.41,-3.11", "NL25,721,-12.68,-7.03", "NL25,2177,10.24,1.88"
            ),
            {"profit": -18.85},
        ),
        (
            dated("Start,End,Break minutes,Blinds,Profit", "13:00,20:00,30,1/2,100", "11:00,16:00,45,1/2,-40"),
            {"hands": 360},
        ),
        (dated("Buy-in,Prize,KOs won", "55,0,41", "11,30,0", "22,0,5"), {"profit": -12}),
        (
            dated("Action,Debit,Credit,Balance", "Deposit,,100,100", "Entry,11,,89", "Prize,,40,129", "Entry,22,,107"),
            {"profit": 7},
        ),
        (
            dated(
                "Stake,Odds,Bookie result,Exchange result,Overall",
                "10,3,20,-20.4,-0.4",
                "10,2,-10,9.5,-0.5",
                "20,4,60,-45,15",
                "5,2,-5,9,4",
            ),
            {"profit": 18.1},
        ),
        (
            "№,Tournament,Buy-in,Prize\n" + "\n".join(f"{at},Daily,10,{30 * (at == 2)}" for at in range(1, 4)),
            {"profit": 0},
        ),
        (
            "#,Tournament,Buy-in,Prize\n" + "\n".join(f"{at},Daily,10,{30 * (at == 2)}" for at in range(1, 13)),
            {"profit": -90},
        ),
        (
            "No.,Tournament,Buy-in,Prize\n" + "\n".join(f"{at},Daily,10,{30 * (at == 2)}" for at in range(1, 7)),
            {"profit": -30},
        ),
        (dated("Name,Buy-in,Prize", *["Daily Big,11,0", "Turbo,22,50"] * 3), {"profit": 51}),
        (dated("Бай-ин,Сыграно,Сумма призов", "3,46,153", "5,58,305", "3,40,100"), {"profit": 10}),
        (dated("Stake,Return", "10,30", "5,0", "5,0") + "\nMay total,20,30", {"profit": 10}),
        (dated("Stake,Result,Payout", "10,won,25", "20,void,", "5,lost,"), {"profit": 10}),
        (
            dated("No,Tournament,Buy-in,Prize", *(f"{at},Daily,10,{30 * (at == 4)}" for at in (1, 1, 2, 4, 5, 7, 8))),
            {"profit": -40},
        ),
        (dated("Total,Odds,Result", "210.5,1.9,W", "220.5,1.9,L", "198.5,1.9,W", "231.5,1.9,L"), {"profit": -0.2}),
        (dated("O/U,Odds,Result", "47.5,2,W", "41.5,2,L", "44,3,W"), {"profit": 2}),
        (dated("Win chance,Odds,W/L", "0.55,2,W", "0.61,2,L", "0.4,3,W"), {"profit": 2}),
        (dated("Stake,Odds,Result,W/L", "10,2,10,W", "20,2,-20,L", "10,3,20,W", "5,2,-5,L"), {"profit": 5}),
        (dated("購入金額,払戻金額,返還金額", "100,250,0", "100,0,100", "100,0,0"), {"profit": 50}),
        ('"Date,Stake,Odds,Result"\n"2026-03-01,10,3,Won"\n"2026-03-02,5,2,Lost"', {"profit": 15}),
        ('Date,Pick,Profit\n"2026-03-01,""Lyon, away"",20"\n2026-03-02,Nice,-5', {"profit": 15}),
        ('Profit\n"1,234.50"\n"-1,000.00"\n"2,000,000.00"', {"profit": 2000234.5}),
        (
            dated("Bet on player 1,Odds,Stake,Result", "True,2,10,W", "False,3,10,L", "True,3,5,W", "False,2,5,L"),
            {"profit": 5},
        ),
        (dated("Odds,Result,Units", "255,Win,2.55", "7.5,Loss,-1.1", "4,Win,1", "145,Loss,-1"), {"profit": 1.45}),
        (dated("Stake,Odds,Result", "10,3,Won", "20,SP,Lost", "10,2,Lost"), {"profit": -10}),
        (dated("Stake,Odds,Result", "10,3,WW", "10,2,LL", "10,2,WP", "10,2,PP"), {"profit": 15}),
        ('Date,Notes,Profit\n2026-03-01,"Wet course\nSoft, slow, long, and windy",20\n2026-03-02,,-5', {"profit": 15}),
        (
            dated("Home odds,Draw odds,Away odds,Pick,Result", "2,3.4,4,H,H", "1.5,4,6,A,H", "2.5,3.2,3,D,D"),
            {"profit": 2.2},
        ),
        (
            dated(
                "Home,Away,Home ML,Away ML,Pick,W/L",
                "Reds,Cubs,-200,170,Cubs,W",
                "Mets,Rays,-125,105,Mets,W",
                "Cubs,Mets,120,-140,Cubs,L",
            ),
            {"profit": 1.5},
        ),
        (
            dated("Home odds,Away odds,Home bet,Away bet,Won", "2,1.9,10,0,1", "1.5,3,0,20,1", "2.5,1.6,0,5,0"),
            {"profit": 45},
        ),
        ("Кэф П1;Кэф Х;Кэф П2;Прогноз;Исход\n2,1;3,4;4;П1;зашла\n1,5;4;6;П2;мимо\n2;3,5;4;Х;зашла", {"profit": 2.6}),
        (dated("Pick,Risk,Win,W/L", *["A,110,100,W", "B,220,200,L"] * 3, "C,110,100,"), {"profit": -360, "count": 6}),
        ("Флэт: каждая ставка 2000 руб.\nКэф;Исход\n3;зашла\n2;мимо", {"profit": 2000}),
        (dated("Buy-in,Spins,Prizes", "10,36,430", "5,44,210", "10,96,900"), {"profit": 0}),
        (dated("Up,Down", "120,", ",45", ",60", "30,"), {"profit": 45}),
        (dated("Start,End,Deposit", "512,527.5,", "527.5,701,200", "701,644,", "644,659.5,"), {"profit": -52.5}),
        (dated("Buy-in,Prize,Bounties no.,Bounties $", "10,0,2,7.5", "10,40,3,12.5", "10,0,0,0"), {"profit": 30}),
        (
            dated(
                "Bet,Odds,Stake,Liability,Result",
                "Lay draw,3.2,10,22,Won",
                "Lay draw,4.5,20,70,Lost",
                "Lay draw,4,10,30,Won",
            ),
            {"profit": -50},
        ),
        (dated("Stake,Odds,Result", "10,3,выигрыш 50%", "10,2,проигрыш 50%"), {"profit": 5}),
        (
            dated(
                "Player 1,Player 2,Odds 1,Odds 2,My pick,Winner",
                "Ruud,Paul,2.5,1.5,Paul,Paul",
                "Fils,Ruud,3.2,1.4,Fils,Ruud",
                "Paul,Fils,1.8,2.1,Fils,Fils",
            ),
            {"profit": 0.6},
        ),
        (dated("Einsatz,Quote,Ergebnis,Gewinn", "10,2,2:1,20", "10,3,0:1,0", "10,2.5,1:1,25"), {"profit": 15}),
        (
            dated(
                "Buy-in (chips),Cash-out (chips),$ per chip,Rakeback $", "1200,2300,0.1,11", "600,100,0.5,4", "800,0,,5"
            ),
            {"profit": -540, "rakeback": 20},
        ),
        (
            dated("Stake,Back,Bookie P/L,Exchange P/L", "20,2.5,30,-31", "25,2.6,40,-41", "25,2,-25,24", "10,3,-10,9"),
            {"profit": -4},
        ),
        (
            dated(
                "Ставка,Кэф,Сумма,Итог",
                "X2,2,500,зашла",
                "П1,3,1000,мимо",
                "X2,2,500,зашла",
                "П1,2,300,мимо",
                "П1,2,100,мимо",
            ),
            {"profit": -400},
        ),
        (dated("Плюс,Минус,Прибыль с начала", "4,4,-480", "1,4,-3440", "5,0,810", "2,3,-190"), {"profit": -190}),
        (dated("Stake,Odds,Result", "£5 win,3,Won", "£2 win,2,Lost"), {"profit": 8}),
        (
            dated("Stake,Odds,Status,Payout", "10,3,Settled,30", "10,2,Settled,0", "5,2,Open,0"),
            {"profit": 10, "count": 2},
        ),
        (dated("Stake,Odds,Profit,Settled", "10,3,20,yes", "10,2,-10,yes", "5,26,-5,no"), {"profit": 10, "count": 2}),
        (
            dated(
                "Match,Stake,Odds,Profit",
                "A,10,3,20",
                "B,10,2,-10",
                "Week 1,20,,10",
                "C,5,2,5",
                "D,5,3,10",
                "Week 2,10,,15",
            ),
            {"profit": 25},
        ),
        (
            "Date,Stake,Odds,Profit\n2026-03-13,20,,10\n,10,3,20\n,10,2,-10\n2026-03-14,10,,15\n,5,2,5\n,5,3,10",
            {"profit": 25},
        ),
        ("Date,Profit MTD\n20.01.2026,40\n27.01.2026,-15\n03.02.2026,30\n14.02.2026,55\n02.03.2026,-8", {"profit": 32}),
        (dated("Opening balance,Top-up,Balance", "500,,540", "540,200,700", "700,,720"), {"profit": 20}),
        (dated("Stake,Odds,Profit,Settled", "10,3,20,paid", "10,2,-10,", "5,2,5,paid"), {"profit": 15, "count": 3}),
        (dated("Tournament,Buy-in,Fee,Prize", "A,50,5,0", "B,100,9,400"), {"profit": 236, "cost": 164}),
        (dated("Odds,Stake,Is win", "3,10,1", "2,10,0"), {"profit": 10}),
        (dated("Odds,Units,Unit size,Status,Result units", "2,1,25,won,1", "3,1,25,open,"), {"profit": 1}),
        (dated("Odds,Stake,Result,Profit", "6,10,lost,-10", "2,,won,", "3,,lost,", "2,5,won,5"), {"count": 2}),
        (dated("Odds,Result,Profit", "2,lost,-1", ",lost,", ",won,", "3,won,2", "2,lost,-1"), {"profit": 0}),
        (
            dated("Type,Odds,Stake,Payout,Net", "bonus,4,5,0,0", "single,3,10,30,20", "single,2,10,0,-10"),
            {"profit": 10},
        ),
        (dated("Stake,Odds,Profit,Notes", "10,3,20,late, but good", "10,2,-10,", "5,2,5,"), {"profit": 15}),
        (dated("Buy-in,Profit", "10,25", "20,-20", "10,"), {"profit": 5, "count": 2}),
        ("Slip,Stake,Payout,Odds\na,10,0,2\na,10,0,3\nb,10,60,2\nb,10,60,3\nc,5,0,2", {"profit": 35}),
        ("Bet ID,Stake,Payout,Odds\na,10,0,2\na,10,0,3\nb,10,0,2\nb,10,0,3\nc,5,10,2", {"profit": -15}),
        (
            "Bet reference,Amount (in user currency),Odd,Win amount (in user currency),Win total (in user currency)\n"
            "a,10,6,60,63\na,10,6,60,63\na,10,6,60,63\nb,5,2,0,0",
            {"profit": 48, "count": 2},
        ),
        (dated("Pick,Correct,PnL", "A,1,0.9", "B,0,-1", "C,1,", "D,0,", "E,1,1.2"), {"profit": 1.1, "count": 3}),
        (dated("Buy-in,Status,Profit", "10,,", "10,lost,-10", "20,,", "10,won,35"), {"profit": 25, "count": 2}),
        (dated("In for,Out for,Hrs", "200,146,3", "300,0,2", "300,720,8"), {"profit": 66}),
        (dated("Лимит,Зашёл,Вышел", "1/2,200,146", "1/2,300,0", "1/2,300,720"), {"profit": 66}),
        (dated("Кэф,Сумма,Зашёл", "3,10,1", "2,10,0", "2,5,1"), {"profit": 15}),
        (dated("Start,End", "200,146", "300,0", "300,721"), {"profit": 67}),
        (dated("Start,End,Profit", "19,23,40", "20,2,-15"), {"profit": 25}),
        (dated("Было,Стало", "1000,1146", "1146,900", "1400,1480"), {"profit": -20}),
        (dated("Слот,Депозит,Вывод", "Ra,300,261", "Ra,200,0", "Ra,200,531"), {"profit": 92}),
        (dated("Odds,Stake,Position", "5,10,1st", "3,10,2nd", "9,5,11th/14", "4,5,Fell"), {"profit": 20}),
        (dated("Half,Odds,Stake,Profit", "1st,2,10,-10", "2nd,3,10,20", "2nd,2,5,5"), {"profit": 15}),
        (
            "May,,,,June\nDate,Buy-in,Cash out,,Date,Buy-in,Cash out\n2026-05-01,200,350,,2026-06-02,100,0\n"
            "2026-05-09,200,80,,2026-06-20,300,415\n2026-05-30,100,0,,,,",
            {"profit": -55, "count": 5},
        ),
        ("Date,2026-05-01,2026-05-09,2026-05-30\nBuy-in,200,200,100\nCash out,350,80,0", {"profit": -70, "count": 3}),
        (dated("Odds,Stake,Profit", "3,10,20", "2,,-7", "2.5,bonus 4u,6", "2,10,-10"), {"profit": 9, "cost": 31}),
        (dated("Odds,Stake,To win,Result", "-110,110,210,W", "150,20,50,W", "200,30,90,L"), {"profit": 100}),
        (
            dated(
                "Status,Stake,Odds,Result,Profit", "settled,10,3,win,20", "unmatched,10,2,loser,", "settled,5,2,loss,-5"
            ),
            {"profit": 15, "count": 2},
        ),
        (dated("Статус,Сумма,Кэф", "выигрыш,10,3", "отклонена,10,2", "проигрыш,5,2"), {"profit": 15, "count": 2}),
        ("| Stake | Odds | Profit |\n|--|--|--|\n| 10 | 3 | 20 |\n| **5** | **2** | **-5** |", {"profit": 15}),
        (dated("Result,ML,Profit", "W,-500,$0.20", "L,120,-$1", "W,-250,$0.40", "W,-400,$0.25"), {"profit": -0.15}),
        (dated("Odds,Stake,Result", "3,10,W 24-17", "2,10,L 3-10", "2,5,Выигрыш (2:0)"), {"profit": 15}),
        (dated("Odds,Stake,Result", "3,10,Won £20", "2,10,Lost £10", "2,10,Lost £4", "2,5,Won £5"), {"profit": 11}),
        (dated("Blinds,Result", "1/2,up 40", "1/2,down $155", "1/2,even", "1/2,плюс 300"), {"profit": 185}),
        (dated("Blinds,W/L", "1/2,$145", "1/2,($60)"), {"profit": 85}),
        (dated("Buy-in,Cash out", "2x200,650", "$150 x 3,felted", "200,310"), {"profit": -90}),
        (dated("Odd,Valor,Resultado,Status", "3,10,2x1,Green", "2,10,3x0,Red"), {"profit": 10}),
        (dated("Pick,Stake,Result", "Over 2.5 @ 3.0,10,W", "Jets -3 (-125),10,W", "Draw @2,5,L"), {"profit": 23}),
        (dated("Stake,Odds,Return", "10,3,30", "10,2,Lost", "5,2,10", "20,2,Lost"), {"profit": -5}),
        (dated("Stake,Odds,Win?", "10,3,Y", "5,2,Y", "10,2,"), {"profit": 25, "count": 2}),
        (
            dated(
                "Won,Lost",
                *(f"{won}," if won > 0 else f",{-won}" for won in [90, 150, -80, 70, 160, -95] * 2 + [110, 60, 140]),
            ),
            {"profit": 900},
        ),
        (dated("Stake,Odds,Lost?", "10,3,N", "10,2,Y", "5,2,N"), {"profit": 15}),
        (dated("Stake,Odds,Lost", "10,3,0", "10,2,1", "5,2,0"), {"profit": 15}),
        (dated("Stake,Odds,Result", "10,5-2,W", "10,7:1,L", "5,1-5,W"), {"profit": 16}),
        (dated("Game,Bet,Multiplier", "Crash,10,2.5x", "Crash,10,0x", "Plinko,20,0.4x"), {"profit": -7, "cost": 40}),
        (
            dated("Bet amount,Multiplier,Payout", *["10,2.00×,20", "10,0.00×,-10", "20,1.50×,30"] * 3),
            {"profit": 30},
        ),
        (dated("Bankroll start,Bankroll end", "1000,1146", "1400,1480", "900,700"), {"profit": 26}),
        (dated("Start,Rebuys,End", "200,,146", "300,200,0", "300,,721"), {"profit": -133}),
        (dated("Start,Stake,Odds,Result,End", "500,10,3,W,520", "520,10,2,L,510"), {"profit": 10, "cost": 20}),
        (dated("Stake,Odds,Status,Profit", "10,3,won,20", "10,2,held,", "10,2,lost,-10"), {"profit": 10, "count": 2}),
        (dated("Wins,Losses,Wagered,Profit", "3,2,50,12.5", "1,5,60,-41", "5,2,70,31"), {"profit": 2.5}),
        (dated("Bet,Odds,Win?,Net", *["10,3,1,20", "10,2,0,-10"] * 3, "10,2,Push,0"), {"profit": 30, "count": 7}),
        (
            "Some words first, " * 90
            + "\n\n" * 3
            + "and more\n" * 9
            + "| Stake | Profit |\n|---|---|\n| 10 | 20 |\n| 5 | -5 |",
            {"profit": 15},
        ),
        (dated("Stake,Odds,Result,Net", "10,3,+,20", "10,2,-,-10", "5,2,,", "5,2,+,5"), {"profit": 15, "count": 3}),
        (dated("Win,Loss,Units", "3,2,1.25", "1,5,-4.1", "5,2,3.1"), {"profit": 0.25}),
        (dated("Won,Lost,Staked,Returned", "3,2,500,612", "1,4,600,190", "4,2,700,1010"), {"profit": 12}),
        (dated("Tournament,Starting stack,Cost,Prize", "A,20000,11,0", "B,10000,22,90"), {"profit": 57}),
        (dated("Starting stack,Ending chips", "200,146", "300,0", "300,721"), {"profit": 67}),
        (dated("Сумма,Кэф,Статус,Продажа", "10,3,Выигрыш,", "10,2,Продана,7", "5,2,Проигрыш,"), {"profit": 12}),
        (dated("Odds,Stake,Returns", "12/1,£5 e/w,£17", "2/1,£20,0", "4/1,£10 EW,0"), {"profit": -33, "cost": 50}),
        (dated("Terms,Odds,Stake,Result", "1/4,8/1,£10 e/w,Won", ",2/1,£20,Lost"), {"profit": 80, "cost": 40}),
        (dated("Кэф,Сумма,Итог", "2,1000,зашла", "1.9,1000,выкуп 700", "3,500,Cashed out for 650"), {"profit": 850}),
        (dated("Took,ATM,Came home with", "300,,140", "300,100,260", "200,,0"), {"profit": -500}),
        (dated("Blinds,Sat,Profit", "1/2,5h,120", "1/2,3.5h,-45"), {"hands": 255}),
        ("Profit,Sat\n120,5h\n0,3h\n-45,4h", {"count": 3, "hands": 360}),
        (dated("Pick,Line,Units,W/L", "Jets -3,-125,1u,W", "Rams,+135,2u,L", "Bills,-110,1u,L"), {"profit": -2.2}),
        (
            dated("Лимит,Рук,Профит", "NL50,900,25", "NL50,900,-45") + "\nРейкбек,,,31\nИтого с РБ,,,11",
            {"profit": -20, "rakeback": 31},
        ),
        (dated("Odds,Stake,Pos,Return", "5/2,20,1st,70", "9/1,£5 e/w,7th,", "3/1,10,PU,", "2/1,5,F,"), {"profit": 25}),
        (dated("Bet,Multiplier", "５００,0x", "10,2.5x", "10,0x"), {"profit": -495}),
        (dated("Odds,Outcome,Win prob", "3,W,0.4", "2,L,0.5"), {"profit": 1}),
        (dated("Stake,Returns", "£5 e/w,£17", "£20,0", "£10 e/w,0"), {"profit": -33}),
        (dated("Risked,W/L,Payoff", *["10,W,9", "10,L,-10", "20,W,17", "5,L,-5"] * 3), {"profit": 33}),
        (dated("Ποντάρισμα,Απόδοση,Αποτέλεσμα", "10,3,🟢 Κερδισμένο", "5,2,Χαμένο", "5,2,⚪ Εκκρεμές"), {"profit": 15}),
        (dated("Outlay,Odds,Gain,Result", *["10,1.7,7,Green", "10,1.8,8,Red", "10,3,20,Green"] * 3), {"profit": 51}),
        (dated("Odds,Gain,Result", "1.7,7,W", "1.8,8,L", "3,20,L", "1.5,5,L", "4,30,W"), {"profit": 7}),
        (dated("Odds,Stake,Score,Result,Profit", "3,1,2-0,1-0,-1", "2,1,0-0,2-1,1", "2,1,0-1,1-0,1"), {"profit": 1}),
        (dated("Free bet,Type,Odds,Stake,Result", "yes,Back,5,10,Won", "yes,Lay,5,8,Lost"), {"profit": 8}),
        (dated("Odds,Gain,Result", "1.7,7,W", ",8,L", ",20,L", ",5,L", "4,30,W"), {"profit": 4}),
        (dated("Odds,Stake,Won", "3,10,1.0", "2,10,0.0"), {"profit": 10}),
        (dated("Odds,Stake,Result", "3,10,✅ Won", "2,10,↩️ Void", "2,5,❌ Lost"), {"profit": 15, "count": 3}),
        (dated("Price decimal,Price American,Won", "7.500,+650,0", "1.440,-227,1", "3.000,+200,1"), {"cost": 3}),
        (dated("ML,Outcome", "-200,win", "150,win", "-110,loss"), {"profit": 1}),
        (dated("Market,Stake,Entry price,PnL", "a,10,0.5,10", "b,20,0.2,-20", "c,5,0.25,15"), {"cost": 35}),
        (
            dated("Odds,Stake,Result,Profit", "3,10,won,20", "2.5,,won,6", "2,,lost,-7", *["2,5,lost,-5"] * 2),
            {"cost": 31},
        ),
        (dated("Odds,Stake,Result,Profit", "3,10,won,20", ",,won,6", "2,10,lost,-10"), {"profit": 16, "cost": 30}),
        (dated("Blinds,Buy-in,Cash out,Net", "1/2,200,250,50", "1/2,0,0,-170", "1/2,200,0,-200"), {"profit": -320}),
        (
            dated(
                "Odd,Valor,Resultado,Saldo", *["3,1,Acerto,2", "2,1,Erro,-1"] * 6, "4,1,Acerto,1.5", "2,1,Retornada,0"
            ),
            {"profit": 7.5, "count": 14},
        ),
        (dated("Hour placed,Stake,Odds,Profit", "0,10,3,20", "1,10,2,-10", "17,10,2,10"), {"profit": 20}),
        ("Game date,Stake,Profit\n2026-01-05,10,9\n2026-01-04,10,-10\n2026-01-06,10,-10", {"downswing": 11}),
        (
            "Batter id,Stake,Odds,Profit\n7,10,4,-10\n7,10,5,-10\n8,10,3,20\n9,10,4,-10\n9,10,3,-10\n7,10,2,10",
            {"profit": -10},
        ),
        ("Stake,Odds,Bet result,\n,,Payout,Profit\n10,3,30,20\n10,2,0,-10\n5,2,10,5", {"profit": 15}),
        (
            "Net earnings,Win percentage,Profit,,,\n15,67%,15,,,\nDate,Risk,Odds,Result,Return,2026\n"
            "2026-01-05,10,3,W,30,\n2026-01-06,10,2,L,0,\n2026-01-07,5,2,W,10,",
            {"profit": 15, "count": 3},
        ),
    ],
)
def test_read_with_no_question(table, expected):
    values = settled(table)
    assert {name: values[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    "table",
    [
        dated("Stake,Odds,Xy,Cashout", "10,2,a,", "10,3,b,", "10,2,a,", "20,2,c,25"),
        dated("Buy-in,Prize,Place", "15,x3,2", "7,x3,1", "7,x2,3"),
        dated("Result,Total", *(f"{'Up' if at % 3 else 'Down'},{37 + 211 * at % 700}" for at in range(12))),
        dated("Golfer,Price,Stake,Result", "Al,34,5,won", "Bo,51,5,lost", "Cy,67,5,lost"),
        dated("Number,Tournament,Buy-in,Prize", "212,Daily,10,0", "47,Turbo,10,35", "130,Daily,20,0"),
        dated("Giocatore,Profitto", "Ada,5", "Ugo,-7"),
        dated("Profit,X", "5,NOK", "-7,HUF"),
        dated("Start,End", "#REF!,146", "300,0", "300,721"),
        dated("Odds,Stake,Result,ATS", "-110,11,W 24-21,L", "-110,11,L 3-30,L", "-110,11,W 30-3,W"),
        dated("Tournament,Buy-in,Prize", "Daily (2 bullets),11,0", "Rebuy 10K,22,90"),
        dated("Stake,Odds,Result,Notes", "10,3,W,cashed out for 17", "10,2,L,"),
        dated("Bet,Multiplier", ",0x", "10,2.5x", "10,0x"),
        dated("Start,End", "1900,2330", "2015,100"),
        dated("Game,End", "Holdem,146", "Omaha,731", "Omaha,88"),
        dated("Deposit,Withdrawal", "100,", ",250", "50,"),
        dated("Market,Odds,Stake,Result", "Win,5,10,1st", "To place,2,10,2nd"),
        dated("Type,Odds,Total stake,Result", "Single,5,10,1st", "E/W,9,10,2nd"),
        "Al,,,,Bo\nDate,Odds,Result,,Date,Odds,Result\n2026-05-01,3,W,,2026-05-01,2,L\n2026-05-09,2,L,,2026-05-08,4,W",
        dated("Tournament,Prize", "A,0", "B,50", "C,20"),
        dated("Type,Stake,Odds,Result", "Each way,10,9,Won", "Each way,10,9,Lost"),
        dated("Stake,Odds,Payout", "10,2,20", "10,3,30", "5,4,20"),
        dated("Stake,Odds,Status,Return", "10,5,closed,40", "10,2,open,0"),
        dated("Buy-in,Lag", "10,0", "20,31", "10,0", "10,47", "20,0"),
        dated("Blinds,Buy-in,Cash out", "1/2,200,0", "1/2,200,", "1/2,200,500"),
        dated("Side,Odds,Stake,Home win", "home,2,10,1", "away,3,10,1", "away,2,10,0"),
        dated("Side,Yes price,Contracts,Result", "yes,0.4,10,won", "no,0.5,10,lost", "no,0.2,10,won"),
        dated("Odds,Lean", *["-110,-0.01", "150,-0.01", "-120,-0.01"] * 3),
        dated("Stake,Odds,Profit,Notes", "10,50,3,21,late", "10,2,-10,", "5,2,5,"),
        dated("Stake,Result,Profit", "10,won,9", "20,lost,-20", "10,lost,-10", "10,won,"),
        dated("Odds,Stake,Potential profit,Result", "3,10,0.4,W", "2,10,0.3,L", "5,10,1.1,W"),
        dated("ML,Outcome", "-200,win", "75,win", "-110,loss"),
        dated("Pick,Home ML,Away ML,Correct", "Reds,-200,170,1", "Cubs,-150,130,1", "Mets,120,-140,0"),
        dated("Result,Profit", *["no,40", "yes,0", "no,10", "yes,0", "yes,25"] * 3),
    ],
)
def test_in_doubt(table):
    assert shown({"data": table}).values["settled"] == 0


@pytest.mark.parametrize(
    ("table", "taps", "profit"),
    [
        ("ID,Stake,Payout,Odds\na,10,0,2\na,10,0,3\nb,10,0,2\nb,10,0,3\nc,5,10,2", ["The same"], -15),
        (dated("Tournament,Buy-in,Prize", "A,10,", "B,20,"), ["Prize"], -30),
        (dated("Odds,Stake,Profit", "3,10,20", ",,35", "2,10,-10"), ["Count it all"], 45),
        (dated("Odds,Stake,Profit", "3,10,20", ",,35", "2,10,-10"), ["Leave out"], 10),
        (dated("Event,Win,Return", "a,2.7,-10", "b,2.8,18", "c,3.4,-10", "d,1.9,9"), ["“Return”: Profit"], 7),
        (dated("Stake,Odds,Win?", "10,3,Y", "10,2,", "5,2,Y"), ["Lost"], 15),
        (dated("Stake,Odds,Win?,Return", "10,3,Y,30", "10,2,,", "5,2,Y,10"), ["Lost"], 15),
        (dated("Stake,Odds,Win", "10,3,x", "10,2,", "5,2,x"), ["Won", "Lost"], 15),
        (dated("Buy-in 1,Buy-in 2,Cash out", "200,,350", "200,100,0", "200,200,710"), ["Paid on top"], 160),
        (dated("Stake,Odds,Result", "10,3,", "10,2,L", "5,2,L"), ["Won"], 5),
        ("Date,Odds,Stake,Result\n2026-01-10,2,10,W\n,2,,W\n2026-01-11,2,5,W\n,4,,L", ["multiply"], 25),
        (dated("Sport,Units,Result", "NBA,1,Win", "NFL,1,Loss", "NBA,2,Win"), ["+100"], 2),
        (
            dated("Action,Bonus,Amount", "Deposit,,50", "Wager,,-5", "Winnings,Bonus,50", "Wager,,-5"),
            ["Count it all"],
            40,
        ),
        (dated("Stake,Result,Profit", "10,won,9", "20,void,20", "10,lost,-10"), ["other columns"], -1),
        (dated("Type,Amount,Balance", *STATEMENT), ["Not play"], 26),
        (dated("Stake,Result,Payout", "10,won,25", "20,cashed out for 12,", "5,lost,"), ["Bets"], 2),
        (dated("Result,Odds,W/L", "3,2,W", "5,2,L", "2,3,W", "4,2,L", "1,2,W"), ["Not counted"], 2),
        (dated("Stake,Odds,Result,W/L", "10,2,7,W", "20,2,-3,L", "10,3,14,W", "5,2,-21,L"), ["Not counted"], 5),
        (dated("Value,Odds,W/L", *(f"{edge},2,{'WL'[at % 2]}" for at, edge in enumerate(EDGES))), ["Not counted"], 1),
        (dated("Buy-in,Cash out,Notes", "200,500,rebought once", "200,0,rebuy x2", "200,250,"), ["how many"], -450),
        (dated("Buy-ins ($20 each),Cash out", "1,35", "3,0", "2,95", "1,12"), ["buy-ins of 20"], 2),
        (dated("Stake,Return,Gain", "10,0,-100", "20,44,120", "10,0,-100", "25,60,140"), ["other columns"], 39),
        (dated("Buy-in,Prize,Total rebuys", "11,0,840", "22,90,310", "11,0,1275"), ["Not counted"], 46),
        (dated("Stake,Odds,Won", "10,3,1", "10,2,0", "10,2,0", "10,2,-1", "10,2,0"), ["Lost", "Not settled"], -10),
        (dated("Valor,Odd,Resultado", "10,2,Green", "10,2,P", "10,3,Green", "10,2,P"), ["Lost"], 10),
        (dated("Stake,Odds,Res,Net gain", "10,2,zz,10", "10,3,yy,20", "10,2,yy,10", "20,2,zz,20"), ["Won", "Lost"], 10),
        (
            dated("Stake,Odds,P/L,Placed?", "10,2,10,Yes", "10,2,-10,Yes", "10,3,20,No - missed the price"),
            ["leave out"],
            0,
        ),
        (
            dated("Stake,Odds,G/V,Cashout", "10,2,G,", "10,3,V,", "10,2,G,", "10,2,V,", "10,2,G,", "20,2,G,25"),
            ["Won", "Lost"],
            15,
        ),
        (dated("Cash +/-,MTT +/-", "-80,", "35,50", "-70,22", "40,-33", ",-11"), ["add it"], -47),
        (dated("Total stake,Odds,Terms,Pos", "10,9,1/4,2nd", "10,5,1/4,PU", "10,3,1/4,PU"), ["Placed"], -15),
        (dated("Profit,Chip value", "4,10", "-2,10", "-1,25"), ["multiply"], -5),
        (dated("Buy-in,Prize", "5,0", ",12", ",0", "5,0", ",9", "7,0", ",0"), ["row above"], -18),
        (dated("Ставка,Кэф,Сумма,Итог", "1,2,1500,зашла", "2,3,1000,мимо", "1,2,500,зашла"), ["Сумма"], 1000),
        (
            dated("Stake,Xy,Result", "10,4/1,Won", "10,7/2,Lost", "10,9/4,Lost", "10,6/4,Won", "10,5/1,Lost"),
            ["Odds"],
            25,
        ),
        (dated("Buy-in,Total", *SESSIONS), ["Prize"], 174),
        (dated("Buy-in,Balance", *SESSIONS), ["Prize"], 174),
        (dated("Deposit,Balance", *SESSIONS), ["What I got back"], 174),
        (dated("Start,Cash out", *SESSIONS), ["Buy-in"], 174),
        (dated("Opening balance,Extra,Balance", "500,,540", "540,200,700", "700,,720"), ["Deposit"], 20),
        (dated("Buy-in,# of buy-ins,Cash out", "100,1,146", "100,3,0", "100,2,421"), ["Number of entries"], -33),
        (dated("Tournament,Buy-in,Attempts,Prize", "A,11,1,0", "B,22,3,90", "C,11,1,0"), ["Number of entries"], 2),
        (dated("Tournament,Buy-in,Re-entry,Prize", "A,11,no,0", "B,22,yes,90"), ["one rebuy"], 35),
        (dated("Anfang,Balance", "1000,1146", "1400,1480", "900,700"), ["Bankroll before"], 26),
        (dated("Stake,Odds,Gross profit,Levy", "10,3,20,1.2", "10,2,-10,0", "5,2,5,0.3"), ["Commission"], 13.5),
        (
            dated("Type,Amount", "Deposit,100", "Bet,10", "Win,25", "Bet,10", "Bet,20", "Win,31"),
            ["that I paid", "Not play"],
            16,
        ),
        (dated("Type,Amount", "Deposit,100", "Bet,-10", "Payout,25", "Bet,-10"), ["Count it all"], 5),
        (dated("Stake,Odds,Result,Net", "10,3,W,20", "10,9,,-10", "5,2,L,-5"), ["Not settled"], 15),
        (dated("Stake,Odds,Result,Net", "10,3,W,20", "10,9,,-10", "5,2,L,-5"), ["Lost"], 5),
        (dated("Сумма,Кэф,Итог,Заметки", "10,3,+,лайв", "10,2,-,это был фрибет", "5,2,-,"), ["free bets"], 15),
        (dated("Stake,My odds,Book odds,Result", "10,2.6,3,W", "10,1.8,2,L"), ["“Book odds”: Odds"], 10),
        (dated("Ticker,Stake,PnL", "RAIN,4,-7", "SNOW,5,3", "RAIN,6,-7", "FOG,8,-8"), ["together"], -12),
        (dated("Pick,Result", "Jets -3,W", "Bills +2,L", "Over 44,W"), ["1.91"], pytest.approx(2 / 1.1 - 1)),
        (dated("Pick,Stake,Result", "Jets -3,11,W", "Bills +2,22,L", "Over 44,33,W"), ["1.91"], pytest.approx(18)),
        (dated("Pick,Amount,Result", "Jets -3,10,W", "Bills +2,25,L", "Over 44,10,W"), ["+100"], -5),
        (dated("Odds,Stake,Result", "3,10,won", "2,10,lost", ",5,won"), ["usual odds, 3.00"], 20),
        (dated("Tournament,Buy-in,Prize", "Daily x2,11,0", "Big 22,22,90"), ["how many buy-ins"], 46),
        (dated("Tournament,Buy-in,Prize", "Turbo 2x,11,0", "Big 22,22,90"), ["without"], 57),
        (dated("Турнир,Бай-ин,Приз,Заметки", "Утро,10,0,3 пули", "Вечер,20,90,"), ["how many buy-ins"], 40),
        (dated("Type,Odds,Stake,Result", *LEGS), ["multiply"], 10 * (2 * 3 - 1) - 5 + 20 * (1.5 - 1)),
        ("Date,Odds,Stake,Result\n2026-01-10,2,10,W\n,3,,W\n2026-01-11,2,5,W\n,4,,L", ["multiply"], 45),
        ("Date,Odds,Stake,Result\n2026-01-10,2,10,W\n,3,,W\n2026-01-11,2,5,W\n,4,,L", ["separate"], 30),
        (dated("Type,Odds,Stake,Result", "Acca,7,10,won", "leg,2,,won", "leg,3,,won", "one,2,5,lost"), ["whole"], 55),
        (dated("Odds,Stake,Result,Profit", *SUREBETS), ["column of profit", "Leave out"], 2.5),
        (dated("Type,Odds,Stake,Returns", "E/W,12/1,5,17", "Win,2/1,20,0"), ["each part"], -13),
        (dated("Profit,Paid by", "120,transfer", "-45,cash", "-15,cash", "30,transfer"), ["Count it all"], 90),
        (dated("Buy-in,Profit", "10,25,0.7,3", "20,-20,0.1,4"), ["extra cells"], 5),
        (dated("Odds,Stake,Result", "3,10,won", "2,10,lost", "4,,won", "2,25,lost"), ["usual stake, 10"], 15),
        (dated("Type,Odds,Stake,Result", "bonus,4,5,lost", "single,3,10,won", "single,2,8,lost"), ["free"], 12),
        (dated("Type,Odds,Stake,Result", "bonus,4,5,lost", "single,3,10,won", "single,2,8,lost"), ["Mine"], 7),
        (dated("Odds,Stake,Result,Bet placed", "3,10,won,False", "2,10,lost,True", "2,5,won,True"), ["No"], -5),
        *(
            (
                dated("Al,Bo,Cy,Di,Ed,Flo,Gus", "5,-5,9,-9,4,-7,3", "-2,8,-1,3,-6,1,-3", "1,-2,-4,7,9,-6,-5"),
                [f"“{name}”: Profit"],
                own,
            )
            for name, own in (("Al", 4), ("Di", 1), ("Gus", -5))
        ),
    ],
)
def test_a_question_has_the_right_reply(table, taps, profit):
    assert settled(table, *taps)["profit"] == profit


@pytest.mark.parametrize(
    ("times", "taps", "hands"),
    [
        (("2.5", "4"), [], 195),
        (("2:30", "4:00"), ["Time played"], 195),
        (("19:30", "2:00"), [], None),
        (("20:00-01:30", "с 18.00 до 3.00"), [], 435),
        (("8ч", "7ч 30м"), [], 465),
        (("19h", "21h"), [], None),
    ],
)
def test_a_bare_time_may_be_the_length_of_a_session(times, taps, hands):
    table = dated("Блайнды,Время,Профит", f"1/2,{times[0]},120", f"1/2,{times[1]},-45")
    assert settled(table, *taps).get("hands") == hands


def test_a_usual_stake_that_was_given_for_an_earlier_file_is_told():
    table = dated("Odds,Stake,Result", "3,10,won", "2,10,lost", "4,,won", "2,25,lost")
    assert "counts as 20: 1 bet, from line 4" in text_of(shown({"data": table, "answers": "flat_stake=20"}))


def test_a_chosen_column_with_no_lengths_in_it_is_explained():
    table = dated("Blinds,When,Profit", "1/2,evening,120", "1/2,night,-45")
    assert "No length of a session can be read" in text_of(shown({"data": table, "hours_column": "When"}))


def test_numbers_that_stand_for_outcomes_are_asked_about():
    questions = open_questions(shown({"data": dated("Stake,Odds,Status", "10,3,1", "10,2,2", "10,2,0")}))
    assert [each.sentence.text("en") for each in questions[:3]] == [f"What does “{code}” mean?" for code in "120"]


@pytest.mark.parametrize(
    ("table", "says"),
    [
        (dated("Stake,Odds,Status,Profit", "10,2,OPEN,0", "5,3,OPEN,0"), "2 rows are waiting for a result"),
        (dated("Player,Line,Result,Profit", "Al,5,Pending,0", "Bo,2.5,Pending,0"), "2 rows are waiting for a result"),
        (dated("Операция,Сумма", "Пополнение,5000", "Вывод,4500", "Пополнение,300"), "deposits and withdrawals"),
        ("History\n2026-01-05\tDeposit\tCard\t$50\n2026-01-07\tWithdrawal\tCard\t$20", "deposits and withdrawals"),
        (dated("Market,Stake,Odds", *["over,10,2", "under,5,3"] * 3), "This table has no results"),
        (dated("Holes,Stake,Outcome,Profit", "17,10,,", "12,5,,", "9,5,,"), "This table has no results"),
    ],
)
def test_a_log_with_nothing_to_count_says_so_and_asks_nothing(table, says):
    report = shown({"data": table})
    assert not open_questions(report)
    assert says in text_of(report)
    # The page gets the screen, on which a column can still be given its role.
    ask("results", data=table)
    assert replies("results")[-1]["status"] == "done"


@pytest.mark.parametrize(
    ("odd_row", "profit", "told"),
    [
        ("10,2,won,20,10.5", 310.5, "disagree slightly in 1 row"),
        ("10,2,R,10,0", 300, "Left out: 1 row"),
        ("10,2,won,20,90", None, ""),
    ],
)
def test_one_odd_row_in_a_long_log_is_asked_about_only_if_it_matters(odd_row, profit, told):
    rows = ["10,3,won,30,20", "10,2,lost,0,-10"] * 15
    report = shown({"data": "\n".join(["Stake,Odds,Result,Payout,Profit", *rows, odd_row, *rows])})
    assert report.values["settled"] == (profit is not None)
    assert profit is None or (report.values["profit"] == profit and told in text_of(report))


def test_of_two_unknown_columns_the_round_one_is_first_offered_as_the_buy_in():
    rows = ["46,100", "0,150", "321,150", "83,100", "0,100", "178,100", "12,150"]
    question, *_ = open_questions(shown({"data": dated("Ut,Inn", *rows)}))
    assert question.replies[0].total.value == -210


def test_words_in_a_column_that_is_chosen_for_outcomes_give_the_signs():
    table = dated("Way,Amount", "Up,120", "Down,45", "Up,30")
    (up, down) = open_questions(shown({"data": table, "answers": "Way=status"}))[:2]
    answers = f"Way=status;{up.replies[1].value};{down.replies[2].value}"
    assert settled(table, answers=answers)["profit"] == 105


def test_a_workbooks_ticked_boxes_are_outcomes():
    head = xlsx_row("Bet", "Odds", "Win?")
    rows = [xlsx_row(10, 3).replace("</row>", f'<c t="b"><v>{won}</v></c></row>') for won in (1, 0, 1)]
    assert settled([File("bets.xlsx", xlsx(head + "".join(rows) + xlsx_row(10, 2, "Push")))])["profit"] == 30


def test_money_that_the_total_leaves_out_is_named_above_the_answer():
    table = dated("Buy-in,Cash out,Cab", "300,140,25", "200,410,", "200,0,30")
    text = text_of(shown({"data": table, "answers": "Cab=unused"}))
    assert text.index("Not in the total: Cab.") < text.index("−150")


def test_a_loser_whom_rakeback_puts_ahead_is_told_so():
    table = dated("Stakes,Hands,Profit,Rakeback", "NL50,900,25,14", "NL50,900,-45,17")
    assert "With your rakeback you are ahead, at +$11" in text_of(shown({"data": table}))


def test_expenses_beside_a_stated_result_are_named_and_can_be_taken_off():
    table = dated("Profit,Expenses", "120,30", "-45,")
    assert "Not in the total: Expenses." in text_of(shown({"data": table}))
    assert text_of(shown({"data": table, "answers": "Expenses=paid"})).startswith("Profit is Profit − Expenses.")


def test_groups_are_not_told_apart_by_capitals():
    table = dated("Course,Profit", "Ascot,30", "ascot,-10", "Ascot,5", "York,-8")
    rows = shown({"data": table, "split_by": "Course"}).tables["split"]
    assert [(row["Group"], row["Profit"]) for row in rows] == [("Ascot", 25), ("York", -8)]


def test_rival_readings_come_with_their_totals():
    table = dated("Stakes,Hours,Buy-in,Cash out,Xtra", "1/2,4,200,300,400", "1/2,5,200,450,0")
    (question,) = open_questions(shown({"data": table}))
    assert sorted(reply.total.value for reply in question.replies) == [-50, 350, 750]


def test_the_reader_can_say_what_no_column_says():
    prizes = dated("Tournament,Prize", "A,0", "B,50", "C,20")
    assert settled(prizes, answers="flat_stake=11")["profit"] == 37
    assert settled(dated("Profit", "500", "-200"), answers="unit=cents")["profit"] == 3


def test_the_reading_is_told_above_the_answer():
    table = dated("Buy-in,Prize", "10,0", "10,50", "10,")
    assert text_of(shown({"data": table})).startswith("Profit is Prize − Buy-in. 2 rows counted, 1 open.")
    assert text_of(shown({"data": dated("Профит", "5")})).startswith("Profit is read from the column “Профит”. 1 row")


def test_a_file_or_a_sheet_may_be_named_after_its_stake():
    files = [File(f"NL{limit}.csv", dated("Hands,Profit", f"1000,{limit}", "1000,-10").encode()) for limit in (25, 50)]
    assert settled(files)["winrate"] == pytest.approx((60 + 80) / 40)


def test_a_column_of_kinds_tells_tournaments_apart():
    table = dated("Тип,Бай-ин,Приз", "PKO,10,0", "Сателлит,10,50", "PKO,10,15")
    assert settled(table, only_kind="knockout")["profit"] == -5


@pytest.mark.parametrize(
    ("cell", "winrate"), [("NL25", 2), ("0.10/0.25", 2), ("PLO5", None), ("NLH 6max", None), ("NL Holdem 9-max", None)]
)
def test_stakes_are_found_under_a_heading_of_kinds(cell, winrate):
    assert settled(dated("Game,Hands,Profit", f"{cell},1000,25", f"{cell},1000,-15")).get("winrate") == winrate


@pytest.mark.parametrize(
    "other", ["2026-03-01T07:05:09", "1 мар 2026 07:05", "03/01/2026 7:05 PM", "soon", "1\n2 10:00"]
)
def test_a_column_of_moments_is_read_as_its_cells_are(other):
    cells = ["28.02.2026 23:59", "01/02/2026 00:00", other]
    np.testing.assert_array_equal(read_moments(cells), [read_moment(cell) for cell in cells])


@pytest.mark.parametrize(
    "text",
    ["Dépôt 50", "DEPÓSITO", "E/W", "free-bet", "FreeBet", "Рейкбэк за май", "Sit & Go", "888poker", "a quiet night"],
)
def test_the_quick_look_for_a_word_misses_nothing_that_a_scan_finds(text):
    for meaning in ("transfer", "extra", "each_way", "free_bet", "mtt", "online"):
        assert KINDS.mentions(text, meaning) == (meaning in KINDS.scan(text))


def test_a_stated_result_is_not_dropped_for_the_sake_of_one_row():
    rows = ["10,3,30,20", "10,2,0,-10", "5,2,0,-5", "20,2,40,25", "10,4,0,-10"]
    (question,) = open_questions(shown({"data": dated("Stake,Odds,Return,Profit", *rows)}))
    assert [reply.total.value for reply in question.replies] == [20, 15]


def test_until_the_legs_are_explained_their_odds_are_multiplied():
    report = shown({"data": dated("Type,Odds,Stake,Result", *LEGS)})
    assert (report.values["settled"], report.values["profit"]) == (0, pytest.approx(55))


def test_one_remark_of_a_cash_out_in_a_long_log_is_named():
    rows = ["10,2,W,cashed out early", *["10,2,W,", "10,2,L,"] * 100]
    table = "\n".join(["Stake,Odds,Result,Notes", *rows])
    assert settled(table)["profit"] == 10
    assert "is not counted: 1 row, from line 2" in text_of(shown({"data": table}))


@pytest.mark.parametrize("rows", [["2,10,W", "?,,W"], [",10,W", "3,,W"]])
def test_an_accumulator_that_lacks_a_legs_odds_is_asked_about(rows):
    table = dated("Type,Odds,Stake,Result", f"Double,{rows[0]}", f",{rows[1]}", *["Double,2,5,W", ",2,,W"] * 2)
    assert settled(table, "multiply", "Leave out")["profit"] == pytest.approx(30)


def test_payouts_that_never_lose_are_doubted():
    table = dated("Buy-in,Xyz,Prize", *(f"10,{31 + 7 * day % 13},{300 + 17 * (5 * day % 12)}" for day in range(12)))
    assert "more than was paid in every row" in text_of(shown({"data": table}))
    assert settled(table, answers="C=entries")["profit"] == 4722 - 10 * 444


def test_blank_buy_ins_that_repeat_the_row_above_are_told():
    inputs = {"data": dated("Buy-in,Prize", "5,0", ",12", "5,0", "7,0"), "answers": "blank_stakes=above"}
    assert "repeats the sum above it: 1 row, from line 3" in text_of(shown(inputs))


def test_a_month_is_no_currency():
    (table,) = (block for block in shown({"data": "Day,Profit\n11 Jan,5\n16 Jan,-3"}).blocks if block.kind == "roles")
    assert table.columns[0].roles[0].value.endswith("A=date")


def test_a_void_bet_that_is_booked_as_lost_is_asked_about():
    table = dated("Stake,Odds,Outcome,Profit", "1,2,won,1", "1,2,void,-1", "1,2,lost,-1", "2,3,won,4")
    assert settled(table, "The other columns")["profit"] == 4


def test_a_sum_that_only_pushes_have_may_be_what_they_brought_back():
    rows = ["10,2.1,W,", "20,3.5,P,9.26", "10,1.8,L,", "5,4.2,P,7.5", "10,2.2,W,", "10,1.9,L,"]
    assert settled(dated("Stake,Odds,Result,PushAmount", *rows), "Payout")["profit"] == pytest.approx(-5.24)


def test_a_payout_that_is_taken_from_the_odds_is_told():
    report = shown({"data": dated("Stake,Odds,Result,Payout", "10,3,W,", "10,2,L,0", "10,2.5,W,25")})
    assert report.values["profit"] == 25
    assert "“Payout” is blank for 1 won bet, the first on line 2" in text_of(report)


@pytest.mark.parametrize(("stake", "is_settled"), [("10", 1), ("10000", 0)])
def test_lost_stakes_show_the_decimal_mark(stake, is_settled):
    rows = [f"{stake},1.852,W,+8.520", f"{stake},1.860,L,-10.000", f"{stake},1.950,L,-10.000"]
    values = shown({"data": dated("Stake,Odds,Result,Profit", *rows)}).values
    assert (values["settled"], values.get("profit")) == (is_settled, pytest.approx(-11.48) if is_settled else None)


def test_a_summary_below_a_table_in_markdown_is_left_out():
    bets = ["|2026-01-10|10|3|W|", "|2026-01-11|10|2|L|", "|2026-01-12|10|2|W|"]
    lines = ["|Date|Stake|Odds|Result|", "|--|--|--|--|", *bets, "", "|Where|Runs|Profit|", "|--|--|--|"]
    assert settled("\n".join([*lines, "|Ascot|30|-140|", "|York|12|55|"]))["profit"] == 20


def test_a_void_bet_needs_no_result_and_one_that_was_replaced_is_no_bet():
    rows = ["2,win,3", "1,void,", "2,loss,-2", "3,superseded,0", "1,void,", "1,win,0.5"]
    values = settled(dated("Stake,Status,PnL", *rows))
    assert (values["count"], values["profit"]) == (5, 1.5)


@pytest.mark.parametrize(
    ("headings", "rows"),
    [
        ("Stake,Odds,Result,P/L", ["10,2.52,W,1520", "20,2,L,-20", "10,3,W,20", "5,2,L,-5", "10,2,L,-10", "8,2,W,8"]),
        ("Profit,Running", ["-20,-20", "1520,-4.8", "20,15.2", "-5,10.2", "-10,0.2", "8,8.2"]),
    ],
)
def test_a_result_many_times_what_the_other_columns_give_is_asked_about(headings, rows):
    assert settled(dated(headings, *rows), "other columns")["profit"] == pytest.approx(8.2)


@pytest.mark.parametrize(("heading", "sign"), [("Profit", "%"), ("ROI %", ""), ("Return", "%")])
def test_a_result_in_percent_is_one_of_its_stake(heading, sign):
    rows = [f"{stake},{rate}{sign}" for stake, rate in ((500, 117), (3000, -100), (1000, 70), (500, 0))]
    values = settled(dated(f"Amount,{heading}", *rows))
    assert (values["profit"], values["cost"]) == pytest.approx((-1715, 5000))


def test_a_result_in_percent_that_lacks_its_stake_is_asked_about():
    assert open_questions(shown({"data": dated("Stake,Profit", ",117%", "30,-100%", "10,70%", "15,-100%", "25,85%")}))


def test_teams_that_play_each_other_speak_for_bets():
    rows = ["Leeds - Hull,50,20", "Hull - York,20,-20", "York - Leeds,10,-10"]
    assert "3 bets" in text_of(shown({"data": dated("Fixtures played,Amount,Profit", *rows)}))


def test_a_result_in_units_has_its_stakes_in_units():
    rows = ["1.5,64,157,loss,-1.5", "1,71,128,win,1.28", "0,55,-124,win,0", "1,83,128,loss,-1", "1,38,112,win,1.12"]
    values = settled(dated("units,money,price,result,units_pl", *rows))
    assert (values["count"], values["cost"]) == (4, 4.5)


def test_stakes_in_money_give_no_return_on_a_result_in_units():
    rows = ["20,2.5,W,1.5", "40,2,L,-2", "20,2,L,-1", "60,3,L,-3", "20,1.8,W,0.8"]
    values = settled(dated("Stake,Odds,Result,Units won", *rows), "Stake”: Stake")
    assert (values["profit"], values["cost"]) == pytest.approx((-74, 160))


def test_the_cost_at_the_close_is_no_stake():
    rows = [f"{'HIT,9.4,0.99' if won else 'MISS,-10,0.01'}" for won in (1, 0, 0, 1, 0, 0)]
    assert settled(dated("Hit_Miss,PnL,Close_Cost", *rows)).get("cost") is None


def test_dollars_group_their_thousands_with_a_comma():
    assert settled(dated("Buy-in,Cashed", "$600,", '"$1,100","$5,500"', "$400,$720"))["profit"] == 4120


def test_blank_results_that_are_mostly_losses_are_asked_about():
    rows = ["10,W,12", "10,L,-10", "10,W,", *["10,L,"] * 4, "10,W,9"]
    assert shown({"data": dated("Stake,Result,Profit", *rows)}).values["settled"] == 0


def test_the_total_with_rakeback_is_told():
    report = shown({"data": dated("Stakes,Hands,Profit,Rakeback", "NL50,900,$40,$8", "NL50,800,-$25,$7")})
    assert "With your rakeback the result is +$30" in text_of(report)


def test_a_russian_page_names_the_ways_to_split_in_russian():
    data = "Date,Profit\n2026-01-13,5\n2026-02-14,-3\n2026-02-15,4"
    names = [printed(each, "ru") for each in shown({"data": data}).choices["split_by"]]
    assert names[:2] == ["месяцам", "дням недели"]
    assert len(shown({"data": data, "split_by": names[0]}).tables["split"]) == 2


@pytest.mark.parametrize("lines", [["8.5", "27.5", "6.5"], ["1.5", "2.5", "1.5"], ["221", "208", "44"]])
def test_a_closing_line_of_points_gives_no_closing_odds(lines):
    rows = [f"{bet},{line}" for bet, line in zip(["10,1.8,W", "10,1.9,L", "10,1.87,W"], lines, strict=True)]
    assert "clv" not in settled(dated("Stake,Odds,Result,Closing line", *rows))


@pytest.mark.parametrize("bets", [["-110,W,-120", "105,L,-105"], ["4.5,W,3.5", "8,L,6.5"], ["1.8,W,1.72", "2.1,L,2"]])
def test_a_closing_line_of_odds_gives_them(bets):
    assert settled(dated("Odds,Result,Closing line", *bets))["clv"] > 0


def test_the_same_bets_at_other_stakes_are_asked_about():
    table = dated("Odds,Profit,Profit Kelly", "2.5,1.5,6", "2,-1,-2", "3,2,3", "1.8,-1,-5")
    assert [settled(table, reply)["profit"] for reply in ("without", "own profit")] == [1.5, 2]


def test_a_fee_is_taken_off_a_result_that_is_written_twice():
    bets = [(63, "win", 37), (65, "win", 35), (40, "loss", -40), (78, "win", 22), (20, "loss", -20), (55, "win", 45)]
    rows = [f"1,{price},2,{outcome},{gross},{gross}" for price, outcome, gross in bets]
    table = dated("contracts,entry_price_cents,fees_cents,result,pnl_cents,final_pnl_cents", *rows)
    assert settled(table)["profit"] == pytest.approx(0.67)


def test_a_russian_outcome_may_be_the_one_that_was_bet_on():
    rows = ["1Х;1,86;1500;2790", "ТБ 2,5;1,96;500;0", "1Х;1,85;1500;0", "П2;3;500;1500", "Ф1(-1);2;100;0"]
    assert settled("\n".join(["Исход;Коэф.;Сумма;Выплата", *rows]))["profit"] == 190


def test_a_row_for_each_day_is_planned_by_its_tournaments():
    days = dated("Tournaments,Total buy-ins,Prizes", "15,150,292", "18,180,68", "24,240,367")
    text = text_of(shown({"data": days}))
    assert "57 entries to tournaments in 3 records" in " ".join(text.split())
    assert "&tournaments=57&" in text


@pytest.mark.parametrize(("closing", "verdict"), [(2.0, "closing odds show no edge"), (1.8, "be a winning player")])
def test_a_winner_is_told_if_the_closing_odds_disagree(closing, verdict):
    bets = [f"10,2,{closing + at % 2 / 100},{'WWWL'[at % 4]}" for at in range(80)]
    assert verdict in text_of(shown({"data": "\n".join(["Stake,Odds,Closing odds,Result", *bets])}))
