"""A cell in doubt can be typed over on the screen. Totals were worked out from the rows."""

import pytest

from tests.pycore.readers.files.tables.test_accounting import answered, dated, open_questions, shown
from tests.support.reports import html_of, text_of

SESSIONS = dated("Buy-in,Cash out", "200,350", "200,about 90", "300,0")


def boxes_of(report):
    return [reply for block in report.blocks if block.kind == "boxes" for _, reply in block.boxes]


def typed(data, *texts):
    boxes = boxes_of(shown({"data": data}))
    return {"data": data, "answers": ";".join(box.value + text for box, text in zip(boxes, texts, strict=True))}


@pytest.mark.parametrize(
    ("table", "texts", "profit"),
    [
        (SESSIONS, ["90"], -260),
        (dated("Stake,Odds,Result", "10,2.1,W", "10,185,W", "10,1.9,L"), ["1.85"], 9.5),
        (dated("Stakes,Hands,Profit", *["NL25,500,30", "NL25,500,-20"] * 3, "NL25,500,-4250"), ["-42.5"], -12.5),
        (dated("Buy-in,Place,Prize", "11,40,", ",290,", "22,3,100"), ["11"], 56),
        (dated("Buy-in,Prize,Notes", "55,0,", "55,640,gave half to my backer"), ["55", "320"], 210),
        (dated("Stake,Odds,Result,Notes", "10,3,W,", "100,2,cashout,cashed out early", "10,2,L,"), ["62"], -28),
        (dated("Profit", "40", "lost a bit", "-10", "?"), ["-12,5", "7"], 24.5),
        (dated("Buy-in,Prize", "11,0", "ticket,40", "22,0"), ["5.50"], 1.5),
        (dated("Stake,Odds,Result", "10,3,Won", "20,2,Lost", "10,sp,Won"), ["5/2"], 25),
        (dated("Buy-in,Cash out,Notes", "200,500,rebought for 150", "200,0,", "200,250,tired"), ["350"], 0),
        ("3 Mar in 300 out 425\n4 Mar in 200 out 90\n5 Mar in 200 out 310 valet 20", ["290"], 105),
    ],
)
def test_what_is_typed_settles_the_question(table, texts, profit):
    report = shown(typed(table, *texts))
    assert (report.values["settled"], report.values["profit"]) == (1, profit)
    assert "Your corrections are counted" in text_of(report)
    assert [box.label for box in boxes_of(report)] == texts


@pytest.mark.parametrize("text", ["", "ninety", "<b>9"])
def test_what_is_no_sum_stays_in_its_box_and_in_doubt(text):
    report = shown(typed(SESSIONS, text))
    assert report.values["settled"] == 0
    assert [box.label for box in boxes_of(report)] == [text]
    assert "<b>9" not in html_of(report)


def test_a_correction_serves_a_longer_log_but_no_other_record_in_its_place():
    inputs = typed(SESSIONS, "90")
    assert shown(inputs | {"data": SESSIONS + "\n2026-04-01,100,150"}).values["profit"] == -210
    for other in (SESSIONS.replace("about 90", "about 900"), SESSIONS.replace("200,about", "250,about")):
        report = shown(inputs | {"data": other})
        assert report.values["settled"] == 0
        assert [box.label for box in boxes_of(report)] == [""]


def test_a_correction_follows_its_row_when_others_are_added_above_it():
    inputs = typed(SESSIONS, "90") | {"data": SESSIONS.replace("\n", "\n2026-01-02,100,150\n", 1)}
    (box,) = boxes_of(report := shown(inputs))
    assert (report.values["profit"], box.value + box.label) == (-210, inputs["answers"])


def test_a_lone_sum_that_was_corrected_is_not_looked_for_elsewhere():
    (box,) = boxes_of(shown({"data": "Profit\n500\n-20", "answers": "line=2"}))
    assert shown({"data": "Profit\n-20\n500", "answers": box.value + "50"}).values["profit"] == 480


def test_a_long_run_of_doubtful_cells_comes_a_few_at_a_time():
    table = dated("Profit", *["5", "-5"] * 5, *(f"about {number}" for number in range(8)))
    boxes = boxes_of(shown(typed(table, *"123456")))
    assert [box.label for box in boxes] == [*"123456", "", ""]


def test_words_typed_over_a_sum_never_drop_its_row():
    inputs = typed("3 Mar club +120\n4 Mar club -45\n5 Mar club 20 or 30\n6 Mar club -10", "two hundred")
    assert shown(inputs).values["settled"] == 0


def test_any_line_can_be_corrected_by_its_number():
    inputs = {"data": dated("Buy-in,Cash out", "200,350", "300,100"), "answers": "line=3"}
    _, _, cash_out = boxes_of(shown(inputs))
    assert shown(inputs | {"answers": cash_out.value + "80"}).values["profit"] == -70


def test_an_answered_question_invites_no_correction():
    assert not boxes_of(shown(answered(SESSIONS, "Leave out")))


def test_a_count_of_buy_ins_waits_for_their_price():
    inputs = answered(dated("Buy-ins,Cash out", "1,35", "3,0", "2,95", "1,12"), "type their price")
    assert "nothing says what was paid" in text_of(shown(inputs))
    assert shown(inputs | {"answers": inputs["answers"] + ";flat_stake=20"}).values["profit"] == 2


def test_a_question_whose_replies_change_nothing_is_not_asked():
    rows = ["Al,10,3,Won", "Bo,10,2,xx", "Al,5,2,Lost", "Bo,10,2,Won"]
    table = dated("Bettor,Stake,Odds,Result", *rows)
    assert open_questions(shown({"data": table, "player": "Bo"}))
    values = shown({"data": table, "player": "Al"}).values
    assert (values["settled"], values["profit"]) == (1, 15)


@pytest.mark.parametrize("cell", ["#DIV/0!", ""])
def test_a_payout_that_is_missing_from_a_long_statement_is_asked_for(cell):
    lost = [f"Bet placed,{number},-5,{995 - 5 * number}" for number in range(60)]
    table = "\n".join(
        ["Type,Bet ID,Amount,Balance", *lost, f"Bet won,59,{cell},712", "Bet placed,60,-5,707", "Bet won,60,9,716"]
    )
    assert shown(typed(table, "12")).values["profit"] == -284
