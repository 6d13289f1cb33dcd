"""How a file reaches Python: its readers come on demand, its bytes stay put, and it follows a change of language."""

import pytest
from playwright.sync_api import expect

from pycore import calculate
from tests.support.hands import histories
from tests.support.logs import ENCODINGS, RUSSIAN_LOG, parts_of, sample, zipped
from tests.support.reader import both_ways
from tests.support.workbooks import ods, ods_cell, ods_row

WATCH_MESSAGES = """
window.sent = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, transfer) {
    sent.push(message.type === "part" ? message.name : message.type);
    post.call(this, message, transfer);
};"""
STORED = """async () =>
    [Object.keys(sessionStorage), (await indexedDB.databases()).filter(({ name }) => name.includes("handover"))]"""


def choose(widget, **files):
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    widget.root.locator("[type=file]").set_input_files(chosen)
    expect(widget.root.locator(".lr-files-name")).to_contain_text(chosen[0]["name"])
    return widget


@both_ways
def test_the_readers_wait_for_a_file_which_is_sent_once_and_follows_the_language(cold_reader):
    reader = cold_reader
    page, asked = reader.page, []
    page.on("request", lambda request: asked.append(request.url))
    page.add_init_script(WATCH_MESSAGES)
    reader.open("en/results.html")
    results = reader.widget("results").wait()
    assert "pycore" in page.evaluate("sent")
    assert not any("/readers." in address for address in asked)

    assert choose(results, log=sample("cash-log.xlsx")).shows("profit") == "+€252"
    assert results.type(profit_column="D: Руки").type(profit_column="E: Прибыль", seed=2).shows("profit") == "+€252"
    assert [page.evaluate("sent").count(kind) for kind in ("readers", "files")] == [1, 1]

    page.locator("[data-language-switch]").click()
    page.wait_for_url(lambda address: "/en/" not in address)
    expect(results.root.locator(".lr-files-name")).to_have_text("log")
    assert results.shows("winrate") == "+9,9"
    expect(results.box("profit_column")).to_have_value("E: Прибыль")
    assert page.evaluate(STORED) == [[], []]


@pytest.fixture(scope="module")
def one_file(new_reader, hosted, tmp_path_factory):
    """The guide saved as one file, and opened with the network off."""
    path = tmp_path_factory.mktemp("saved") / "results.html"
    with new_reader(hosted, warm=True) as reader:
        reader.open("en/results.html")
        with reader.page.expect_download() as download:
            reader.page.get_by_text("This guide as one file").click()
        download.value.save_as(path)
    with new_reader(path.as_uri()) as reader:
        reader.open("")
        yield reader.widget("results")


def test_every_kind_of_file_reads_as_it_does_in_cpython(one_file):
    """This also shows that the trimmed runtime holds each codec and parser."""
    files = {f"{encoding}.csv": RUSSIAN_LOG.encode(encoding) for encoding in ENCODINGS}
    files["western.csv"] = sample("sharkscope-pt.csv").decode().replace("USD", "€").encode("cp1252")
    files["a.ods"] = ods(ods_row(ods_cell("string", "Profit")) + ods_row(ods_cell("float", value=5), repeats=3))
    files["hands.zip"] = zipped({"руки.txt": "".join(hand.text for hand in histories(50))})
    files["ipoker.xml"], files["omaha.txt"] = sample("hands/ipoker.xml"), sample("all-ins/omaha-before-flop.txt")
    names = ("cash-log.xlsx", "pokercraft.zip", "bankroll-tracker.csv", "bets.csv", "more/stars-audit.xls")
    files |= {name.rpartition("/")[2]: sample(name) for name in names}
    for name, content in files.items():
        report = calculate("results", {"data": content})
        expected = {figure.name: report.values[figure.name] for figure in report.figures}
        assert "profit" in expected, name
        assert choose(one_file, **{name: content}).wait().values() == pytest.approx(expected), name
        assert one_file.root.page.evaluate("document.documentElement.scrollWidth") <= 360, name
    expect(choose(one_file, old=sample("units.xls")).wait().root.locator(".lr-output")).to_contain_text("€")
    refused = choose(one_file, cut=files["pokercraft.zip"][:600]).wait("invalid")
    expect(refused.root.locator(".lr-error:visible")).to_contain_text("damaged")


def test_several_files_count_together(one_file):
    assert choose(one_file, **parts_of(sample("pokercraft.zip"))).wait().values()["cost"] == 40


def test_a_file_is_added_to_those_held_or_chosen_in_their_place(one_file):
    def profit_after(action, day):
        log = f"Date,Profit\n2026-03-{day},{day}\n2026-03-{day + 1},-5".encode()
        with one_file.root.page.expect_file_chooser() as opened:
            one_file.root.locator(f"[data-action={action}]").click()
        opened.value.set_files({"name": "log.csv", "mimeType": "text/csv", "buffer": log})
        return one_file.wait().values()["profit"]

    assert [profit_after(*each) for each in (("choose", 10), ("add", 20), ("choose", 27))] == [5, 20, 22]
    expect(one_file.root.locator(".lr-files-name")).to_have_text("log.csv")


def test_one_file_of_several_is_removed_alone(one_file):
    logs = {f"{day}.csv": f"Date,Profit\n2026-03-{day},{day}\n2026-03-{day + 1},-5".encode() for day in (10, 20, 27)}
    assert choose(one_file, **logs).wait().values()["profit"] == 42
    fold = one_file.root.locator(".lr-files-each")
    fold.locator("summary").click()
    for name, profit in (("20.csv", 27), ("10.csv", 22)):
        fold.locator("div div", has_text=name).get_by_role("button", name="Remove").click()
        assert one_file.wait().values()["profit"] == profit
    expect(one_file.root.locator(".lr-files-name")).to_have_text("27.csv")
    expect(fold).to_be_hidden()


def test_a_file_that_changed_after_it_was_chosen_is_asked_for_again(one_file, tmp_path):
    path = tmp_path / "log.csv"
    path.write_bytes(sample("cash-log.csv"))
    one_file.root.locator("[type=file]").set_input_files(path)
    expect(one_file.root.locator(".lr-files-name")).to_have_text("log.csv")
    assert one_file.shows("profit") == "+252"
    path.unlink()
    one_file.type(encoding="cp1251").wait("invalid")
    expect(one_file.root.locator(".lr-error:visible")).to_contain_text("Choose it again")


def test_a_failed_download_of_the_readers_can_be_retried_with_the_same_file(new_reader, hosted):
    with new_reader(hosted) as reader:
        reader.page.route("**/readers.*", lambda route: route.fulfill(status=404), times=1)
        reader.open("en/results.html")
        results = choose(reader.widget("results"), log=sample("cash-log.csv")).wait("failed")
        results.press("retry")
        assert results.shows("profit") == "+252"
        reader.faults.clear()


def test_a_file_outlasts_an_older_question_that_starts_before_its_own_has_come(new_reader, hosted):
    hold_the_second_files_question = """
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, transfer) {
        if (message.question?.inputs.data !== "longrun-files:2") return post.call(this, message, transfer);
        const release = ({ data }) => {
            if (data.type !== "reply") return;
            this.removeEventListener("message", release);
            post.call(this, message);
        };
        this.addEventListener("message", release);
    };"""
    with new_reader(hosted) as reader:
        held = []
        reader.page.route("**/readers.*", lambda route, _request: held.append(route))
        reader.page.add_init_script(hold_the_second_files_question)
        reader.open("en/results.html")
        with reader.page.expect_request("**/readers.*"):
            results = choose(reader.widget("results").wait(), first=sample("bets.csv"))
        choose(results, second=sample("cash-log.xlsx"))
        held[0].continue_()
        assert results.shows("profit") == "+€252"
