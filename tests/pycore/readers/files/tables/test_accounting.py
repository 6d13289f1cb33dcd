"""Everything in a file is used, shown to be irrelevant, or asked about. Totals were worked out from the rows."""

import json
import random

import pytest

from pycore import InputError, calculate
from pycore.engine.runner import Run
from pycore.engine.scenario import Scenario
from pycore.locales import printed
from pycore.readers.file import File
from tests.reference import FOLDER, cases_of
from tests.support.homemade import homemade
from tests.support.reports import html_of, text_of


def shown(inputs):
    """The report as the page has it, even where a script would be refused."""
    run = Run(Scenario("results", inputs, "en"))
    try:
        run.finish()
    except InputError:
        if not run.report.blocks:
            raise
    return run.report


def open_questions(report):
    return [block for block in report.blocks if block.kind == "ask" and not block.chosen]


def with_reply(inputs, reply):
    earlier = inputs.get("answers", "") + ";" if reply.field == "answers" else ""
    return inputs | {reply.field: earlier + reply.value}


def answered(data, *labels, **inputs):
    """Taps the first reply that holds each label in turn."""
    inputs |= {"data": data}
    for label in labels:
        report = shown(inputs)
        assert report.values["settled"] == 0
        assert all(html_of(report, lang) for lang in ("en", "ru"))
        replies = [reply for block in open_questions(report) for reply in block.replies]
        inputs = with_reply(inputs, next(each for each in replies if label in printed(each.label, "en")))
    return inputs


def settled(data, *labels, **inputs):
    report = shown(answered(data, *labels, **inputs))
    assert report.values["settled"] == 1, text_of(report)
    assert html_of(report, "ru")
    return report.values


def dated(headings, *rows, month=1):
    return "\n".join([f"Date,{headings}", *(f"2026-{month:02}-{10 + at},{row}" for at, row in enumerate(rows))])


@pytest.mark.parametrize(
    "case", cases_of("results-files") + cases_of("results-misread"), ids=lambda case: case["why"][:40]
)
def test_reference_files(case):
    values = shown(case["inputs"]).values
    assert values["settled"] in {"must": {0}, "may": {0, 1}, None: {1}}[case.get("ask")]
    if values["settled"]:
        expected = {
            name: own if own == "absent" else pytest.approx(own[0], abs=own[1]) for name, own in case["expect"].items()
        }
        assert {name: values.get(name, "absent") for name in expected} == expected


@pytest.mark.parametrize("case", json.loads((FOLDER.parent / "released/file_answers.json").read_text("utf-8")))
def test_answers_that_the_release_stored_still_apply(case):
    files = [File(name, text.encode()) for name, text in zip(("a.csv", "b.csv"), case["files"], strict=False)]
    values = settled(files if len(files) > 1 else case["files"][0], **case["inputs"])
    assert values["profit"] == pytest.approx(case["expect"]["profit"])
    assert values.get("winrate") == pytest.approx(case["expect"].get("winrate"))


LIVE = "Stakes,Hours,Buy-in,Cash out"
BETS = "Odds,Stake,Result"


@pytest.mark.parametrize(
    ("table", "replies", "profit"),
    [
        (dated(f"{LIVE},Xtra", "1/2,4,200,300,400", "1/2,5,200,450,0"), ["Paid on top"], -50),
        (dated(f"{LIVE},Xtra,Net", "1/2,4,200,300,400,-300", "1/2,5,200,450,0,250"), [], -50),
        (dated(f"{LIVE},Profit", "1/2,4,200,300,100", "1/2,5,200,50,150"), ["The other columns"], -50),
        (dated(f"{LIVE},Profit", "1/2,4,200,300,100", "1/2,5,200,50,150"), ["The column of profit"], 250),
        (dated(f"{LIVE},Notes", "1/2,4,200,300,rebought 200", "1/2,5,200,50,"), ["Go on without"], -50),
        (dated(LIVE, "1/2,4,2,300", "1/2,5,1,550"), ["How many buy-ins"], 250),
        (dated("Stakes,Hours,Result,Amount", "1/2,4,Win,100", "1/2,5,Loss,150"), [], -50),
        (dated("Type,Amount", "Win,100", "Loss,150", "Deposit,500"), ["Not play"], -50),
        (dated("Stakes,Hands,Profit,Notes", "NL50,900,25,", ",,500,bonus", "NL50,900,-75,bonus cleared"), [], -50),
        (dated("Stakes,Hands,Profit", "NL50,900,25", ",,500", "NL50,900,-75"), ["Not play"], -50),
        (dated("Hands,Profit Stars,Profit GG", "900,20,-40", "900,-70,15", "900,,12"), ["Another result"], -63),
        (dated("Hands,Start balance,End balance", "900,1000,1100", "800,1100,950", "700,950,990"), [], -10),
        (dated("Hands,Session,Profit", "900,25,25", "900,-10,15", "900,30,45", "800,-70,-25"), ["Running total"], -25),
        (dated("Hands,Won,Rakeback,Net profit", "900,25,5,30", "900,-10,3,-7"), [], 15),
        (dated(f"{LIVE},Deposit", "1/2,4,200,300,400", "1/2,5,200,450,0"), ["Paid on top"], -50),
        (dated("Tournament,Buy-in,Profit", "A,11,0", "B,11,39", "C,11,"), ["Profit or loss", "I lost"], 17),
        (dated(BETS, "150,100,Won", "2.5,100,Won", "1.9,150,Lost"), ["Yes, American"], 150),
        (dated("Odds,Units,Result", "-200,1,Won", "120,2,Lost"), [], -1.5),
        (dated("Description,Profit", "Card deposit,100", "evening,-10", "night,15"), ["Not play"], 5),
        ("Лимит;Руки;Профит\nNL50;1000;25\nNL50;1000;-30\nЗа январь;2000;-5", [], -5),
        (dated("Bankroll", "1000", "1100", "950", "990"), [], -10),
        (dated("Tournament,Buy-in,Prize", "A,10,ticket", "B,10,100"), ["Take it as zero"], 80),
        (dated("Tournament,Buy-in,Prize,Sold %", "A,10,0,50%", "B,10,100,50%"), ["Go on without"], 80),
        (dated("Tournament,Buy-in,Got,Roll", "A,10,0,90", "B,20,55,125", "A,10,0,115", "B,20,31,126"), [], 26),
        (dated(BETS, "2.5,100,yay", "2,100,nope", "2,50,nope"), ["Won", "Lost"], 0),
        (dated(BETS, "2,100,Won", "2,100,Cashed out", "3,10,Half lost"), ["Leave out"], 95),
        (dated("Side,Odds,Stake,Result", "Lay,5,10,Lost", "Lay,3,10,Won", "Back,2,10,Won"), [], -20),
        ("Date,Dude,Net\n2026-01-10,Al,20\n2026-01-10,Bo,-20\n2026-01-17,Al,-50\n2026-01-17,Bo,50", ["Al"], -30),
        (dated("Player,Profit", "Hero,5", "hero,-7", "Hero2,9"), ["All of them"], 7),
        (dated("Profit", "$5", "€7", "3"), ["€", "Leave out"], 7),
        ("????;??????\n13.01.2026;5\n14.01.2026;-7", ["Read it as it is", "Profit or loss"], -2),
    ],
)
def test_what_is_in_doubt_is_asked_and_the_answer_is_followed(table, replies, profit):
    assert settled(table, *replies)["profit"] == pytest.approx(profit)


def test_headings_in_the_wrong_encoding_give_no_total_but_offer_the_right_one():
    content = "Дата;Прибыль\n13.01.2026;5\n14.01.2026;-7".encode("cp1251")
    with pytest.raises(InputError) as refusal:
        calculate("results", {"data": content, "encoding": "cp1252"})
    assert refusal.value.field == "encoding"
    assert settled(content, "Windows-1251: Дата", encoding="cp1252")["profit"] == -2


def test_an_answer_about_a_column_serves_the_same_headings_and_one_about_rows_only_those_rows():
    first = dated(f"{LIVE},Xtra", "1/2,4,200,300,400", "1/2,5,200,#REF!,0")
    answers = answered(first, "Paid on top", "Leave out")["answers"]
    assert settled(dated(f"{LIVE},Xtra", "2/5,4,500,900,150"), answers=answers)["profit"] == 250
    for other in (first.replace("Xtra", "More"), first.replace("5,200", "6,200")):
        assert shown({"data": other, "answers": answers}).values["settled"] == 0


def test_correcting_one_role_keeps_the_others():
    def roles(inputs):
        return next(block for block in shown(inputs).blocks if block.kind == "roles")

    inputs = {"data": dated(f"{LIVE},Rebuys", "1/2,4,200,300,400", "1/2,5,200,450,0")}
    before = roles(inputs)
    after = roles(with_reply(inputs, next(each for each in before.columns[-1].roles if each.value.endswith("unused"))))
    assert [[money.value for money in block.results] for block in (before, after)] == [[-300, 250], [100, 250]]
    assert [each.roles[0].value for each in after.columns[:-1]] == [each.roles[0].value for each in before.columns[:-1]]


JANUARY = dated("Stakes,Hands,Profit", "NL50,900,25", "NL50,800,-70", "NL50,700,30")
FEBRUARY = dated("Stakes,Hands,Profit", "NL50,600,100", "NL50,500,-1", month=2)


@pytest.mark.parametrize(
    ("other", "replies", "expected"),
    [
        (FEBRUARY, [], (5, 84)),
        (JANUARY, [], (3, -15)),
        (f"{JANUARY}\n2026-01-20,NL50,100,4", [], (4, -11)),
        (dated("Stakes,Hands,Profit", "NL50,900,25", "NL50,100,1"), ["The same"], (4, -14)),
        (dated("Stakes,Hands,Profit", "NL50,900,25", "NL50,100,1"), ["Different"], (5, 11)),
        (FEBRUARY.replace("Profit", "Net"), [], (5, 84)),
        (dated("Stakes,Hands,Net", "NL50,100,6"), ["Yes, add"], (4, -9)),
        ("Stakes,Hands,Profit,bb/100\nNL50,2400,-15,-1.25", [], (3, -15)),
        ("Goal,Sum\nRent,500\nCar,900", ["Leave this table out"], (3, -15)),
        (dated("Tournament,Buy-in,Prize", "A,10,0", "B,10,50"), ["Tournaments"], (2, 30)),
        (FEBRUARY.replace(",100", ",€100").replace("-1\n", "").replace(",-1", ",-€1"), ["Leave out"], (2, 99)),
        ("%PDF-1.4", ["Leave out"], (3, -15)),
    ],
)
def test_several_files_at_once(other, replies, expected):
    values = settled([File("a.csv", JANUARY.encode()), File("b.csv", other.encode())], *replies)
    assert (values["count"], values["profit"]) == expected


@pytest.mark.slow
def test_homemade_logs_are_never_wrong_while_settled_and_every_question_has_a_right_reply():
    logs, unasked = [homemade(seed) for seed in range(240)], 0
    for log in logs:
        inputs = {"data": log.text}
        report = shown(inputs)
        assert any(is_right(each, log) for each in readings_on_offer(inputs, report)), log.text
        if report.values["settled"]:
            unasked += 1
            assert log.cost is None or report.values.get("cost", log.cost) == pytest.approx(log.cost), log.text
    assert unasked >= 2 / 3 * len(logs)


def is_right(values, log):
    return (values["count"], values["profit"]) == (log.count, pytest.approx(log.profit, abs=0.02))


def readings_on_offer(inputs, report, taps=4):
    """The values that each way of replying to the questions leads to."""
    if report.values["settled"]:
        yield report.values
    elif taps:
        for reply in (reply for question in open_questions(report)[:1] for reply in question.replies):
            replied = with_reply(inputs, reply)
            yield from readings_on_offer(replied, shown(replied), taps - 1)


ODD_CELLS = ["", "-", "0", "1e12", "-0.001", "1,500", "1.500", "€5", "5 bb", "NL50", "1/2", "Total", "Deposit", "Won"]
ODD_CELLS += [
    "Profit",
    "Odds",
    "Hands",
    "Player",
    "Rebuys",
    "EV",
    "Currency",
    "Lost",
    "Rake",
    "3/4/26",
    "22:00",
    "#REF!",
]


def damaged(seed):
    pick = random.Random(seed)
    text = homemade(seed).text
    separator = max(";\t,", key=text.count)
    rows = [line.split(separator) for line in text.splitlines()[: pick.choice([2, 3, 6, 12])]]
    for _ in range(pick.randint(1, 8)):
        row = pick.choice([rows[0], *rows])
        at = pick.randrange(len(row) + 1)
        row[at : at + pick.choice([0, 1, 1, 1, 2])] = [pick.choice(ODD_CELLS)]
    return "\n".join(map(separator.join, rows))


def try_damaged(seed):
    """Whether it gave a report. Any reply may be tapped, and any role chosen."""
    pick = random.Random(seed)
    inputs = {"data": [damaged(seed), *[damaged(seed + 1)] * (seed % 5 == 0)]}
    try:
        for _ in range(4):
            report = shown(inputs)
            assert html_of(report, pick.choice(["en", "ru"]))
            assert all(value is None or value == value for value in report.values.values())
            lists = [block.replies for block in report.blocks if block.kind == "ask" and block.replies]
            lists += [each.roles for block in report.blocks if block.kind == "roles" for each in block.columns]
            inputs = with_reply(inputs, pick.choice(pick.choice(lists))) if lists else inputs
    except InputError as error:
        assert str(error)  # noqa: PT017
        return False
    return True


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_damaged_tables_and_careless_answers_end_in_a_report_or_a_refusal():
    assert sum(map(try_damaged, range(80))) > 40


def test_an_unknown_outcome_is_asked_about_once_in_whatever_case_it_is_written():
    data = dated("Stake,Odds,Result", "10,2,Won", "10,2,Lost", "10,3,Banked", "10,4,BANKED", "10,2,banked", "5,2,Lost")
    assert len(open_questions(shown({"data": data}))) == 1
    assert settled(data, "Won")["profit"] == 55
