"""How people write their sessions of poker. Totals were worked out from the rows."""

import pytest

from tests.pycore.readers.files.tables.test_accounting import dated, settled, shown
from tests.support.reports import text_of


@pytest.mark.parametrize(
    "data",
    [
        dated("Blinds,Time played,Profit", "1/2,5h30,100", "1/2,4ч30,-40"),
        dated("Blinds,Start,Finish,Profit", "1/2,20:00,01:30,100", "1/2,19:00,23:30,-40"),
    ],
)
def test_the_hours_give_an_hourly_rate(data):
    assert settled(data)["hourly"] == pytest.approx(6)


def test_a_time_that_cannot_be_read_is_named():
    data = dated("Blinds,Hours,Profit", "1/2,5,100", "1/2,all night,-40", "1/2,3,20")
    assert "“all night” cannot be read" in text_of(shown({"data": data}))


def test_a_log_that_mostly_cashed_for_nothing_is_one_of_tournaments():
    rows = ["Million,109,0"] * 7 + ["Hot,11,40", "Big,22,90"]
    assert settled(dated("Event,BI,Cashed", *rows))["roi"] == pytest.approx(-666 / 796)


@pytest.mark.parametrize(
    ("add_ons", "replies"),
    [(["1", "1", "0", "1"], ()), (["20", "20", "", "20"], ()), (["yes", "yes", "no", "yes"], ("one add-on",))],
)
def test_rebuys_and_add_ons_may_both_be_counted(add_ons, replies):
    games = ["A,20,1,0", "B,20,0,150", "C,30,2,0", "D,20,0,60"]
    data = dated("Tournament,Buy-in,Rebuys,Prize,Add-on", *map(",".join, zip(games, add_ons, strict=True)))
    values = settled(data, *replies)
    assert (values["profit"], values["cost"]) == (-20, 230)


def test_a_days_total_over_several_games_is_its_result():
    report = shown(
        {
            "data": dated(
                "Слоты,Рулетка,Ставки,За день",
                ",,-2500,-2500",
                "-500,-500,3000,2000",
                "3000,-500,,2500",
                "-500,700,-500,-300",
            )
        }
    )
    assert (report.values["settled"], report.values["profit"]) == (1, 1700)
    assert "4 records, with a result" in text_of(report)


def test_the_day_only_qualifies_another_heading():
    values = settled(dated("Лимит,Рук за день,Прибыль за день", "NL50,1000,50", "NL50,3000,-10"))
    assert (values["profit"], values["hands"]) == (40, 4000)
