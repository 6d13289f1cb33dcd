"""A reader's own file, from the drop to a bankroll."""

import base64

import pytest
from playwright.sync_api import expect

from tests.support.logs import long_log, sample

LOG = sample("cash-log.csv").decode()


def drop(widget, name, content):
    transfer = widget.root.page.evaluate_handle(
        """([name, packed]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([Uint8Array.from(atob(packed), each => each.charCodeAt(0))], name));
            return transfer;
        }""",
        [name, base64.b64encode(content).decode()],
    )
    widget.root.locator(".lr-files").dispatch_event("drop", {"dataTransfer": transfer})
    expect(widget.root.locator(".lr-files-name")).to_have_text(name)
    return widget


@pytest.fixture
def offline(new_reader, on_disk):
    with new_reader(on_disk, warm=True) as reader:
        reader.catch_copies()
        reader.open("en/results.html")
        yield reader


@pytest.mark.parametrize("place", ["hosted", "on_disk"])
def test_from_a_dropped_windows_1251_file_to_a_bankroll(new_reader, place, request):
    with new_reader(request.getfixturevalue(place)) as reader:
        reader.open("results.html")
        results = drop(reader.widget("results"), "март.csv", sample("cash-log-ru.csv"))
        assert [results.shows(name) for name in ("profit", "winrate", "sd")] == ["+252", "+9,9", "270,7"]
        link = results.root.get_by_role("link", name="Дисперсия и банкролл")
        if place == "on_disk":  # where going back would lose the file
            with reader.page.expect_popup() as opened:
                link.click()
            assert results.shows("profit") == "+252"
            reader.page = opened.value
        else:
            link.click()
        reader.page.wait_for_url("**/cash.html#*")
        cash = reader.widget("cash")
        expect(cash.box("sd")).to_have_value("270,7")
        # The sample came along. With the prior's 12,500 hands it is Φ(−9.95 · 113.55 / (270.7 · √238.55)).
        assert cash.wait().values()["loser_chance"] == pytest.approx(0.3935, abs=1e-3)
        expect(cash.root.locator(".lr-memory")).to_contain_text("из ваших результатов")


def test_a_dropped_folder_gets_its_message_and_leaves_the_held_file_alone(reader, tmp_path):
    (tmp_path / "other.csv").write_text("Profit\n5", encoding="utf-8")
    reader.open("en/results.html")
    results = drop(reader.widget("results"), "log.csv", LOG.encode()).wait()
    box, fault = results.root.locator(".lr-files"), results.root.locator(".lr-files-fault")
    tools = reader.page.context.new_cdp_session(reader.page)

    def drag_in(path):
        """As from a file manager. A script cannot put a folder into a drop of its own making."""
        box.scroll_into_view_if_needed()
        edges = box.bounding_box()
        place = {"x": edges["x"] + edges["width"] / 2, "y": edges["y"] + edges["height"] / 2}
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            tools.send("Input.dispatchDragEvent", {"type": kind, "data": data} | place)

    drag_in(tmp_path)
    expect(fault).to_be_visible()
    expect(fault).to_contain_text("folder")
    assert (results.shows("profit"), results.root.locator(".lr-files-name").inner_text()) == ("+252", "log.csv")
    drag_in(tmp_path / "other.csv")
    expect(fault).to_be_hidden()
    assert results.shows("profit") == "+5"


TOURNAMENTS = "Tournament,Buy-in,Entrants,Prize\n" + ("Secret,€11,480,0\n" * 5 + "Secret,€11,480,70\n") * 9
SPINS = (
    "Tournament,Buy-in,Prize\n" + "Spin & Gold Secret,€5,0\nSpin & Gold Secret,€5,10\nSpin & Gold Secret,€5,0\n" * 18
)
BETS = "Match,Stake,Odds,Profit\n" + "Secret,€10,1.9,€9\nSecret,€10,1.9,-€10\nSecret,€5,4,€15\n" * 18


@pytest.mark.parametrize(
    ("table", "way", "sample_input", "size"),
    [
        (LOG, {"Which stake to play": "stake-ladder"}, "sample_hands", "11355"),
        (TOURNAMENTS, {"for this schedule": "mtt-schedule", "for a backer": "staking"}, "sample_tournaments", "54"),
        (SPINS, {"Spins: ROI": "spins"}, "sample_games", "54"),
        (BETS, {"a season like this": "bet-mix"}, "sample_bets", "54"),
    ],
    ids=["cash", "tournaments", "spins", "bets"],
)
def test_each_kind_of_file_reaches_its_plan_with_nothing_typed(reader, table, way, sample_input, size):
    reader.open("en/results.html")
    widget = drop(reader.widget("results"), "log.csv", table.encode()).wait()
    for step, (label, name) in enumerate(way.items()):
        widget.root.get_by_role("link", name=label).click()
        widget = reader.widget(name)
        expect(widget.box(sample_input)).to_have_value(size)
        assert "loser_chance" in widget.wait().values()
        assert "Secret" not in reader.page.url
        if not step:
            expect(widget.root.locator(".lr-memory")).to_contain_text("came from your results")
    assert table == LOG or "€" in widget.root.locator(".lr-results").text_content()


def reply(widget, label):
    widget.root.locator(".lr-ask").get_by_role("button", name=label).first.locator("span").click()
    return widget.wait()


def test_a_question_is_answered_by_a_tap_and_the_same_headings_are_not_asked_about_again(offline):
    table = "Date,Stakes,Hours,Buy-in,Xtra,Cash out\n2026-01-01,1/2,4,200,400,300\n2026-01-02,1/2,5,200,0,"
    results = offline.widget("results").type(data=f"{table}450").wait()
    expect(results.root.locator(".lr-ask b")).to_have_text(["−50", "+350", "+750"])
    assert offline.page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(results.root.locator(".lr-results").locator(".lr-figure, a, [data-action=download]")).to_have_count(0)
    assert reply(results, "Paid on top: rebuys, fees").shows("profit") == "−50"
    offline.page.reload()
    results = offline.widget("results")
    assert drop(results, "february.csv", f"{table}700".encode()).shows("profit") == "+200"
    results.root.evaluate("root => root.querySelectorAll('details').forEach(fold => { fold.open = true })")
    results.root.locator(".lr-roles").get_by_label("Xtra").select_option(label="Received on top: bounties")
    assert results.shows("profit") == "+1,000"
    assert offline.page.evaluate("document.documentElement.scrollWidth") <= 360
    results.box("answers").click()
    expect(results.wait().root.locator(".lr-ask[data-open]")).to_be_visible()


def enter(results, label, text):
    box = results.root.get_by_label(label)
    box.fill(text)
    box.press("Enter")


def test_a_flat_stake_is_typed_on_the_screen(offline):
    results = offline.widget("results").type(data="Tournament,Prize\nA,0\nB,50\nC,20").wait()
    enter(results, "Stake or buy-in, where none is written", "11")
    assert results.shows("profit") == "+37"


def test_flat_odds_are_typed_on_the_screen(offline):
    results = offline.widget("results").type(data="Pick,Stake,Result\nJets,10,W\nBills,20,L\nRams,10,W").wait()
    enter(results, "Odds, where none are written", "2,5")
    assert results.shows("profit") == "+10"


def test_a_formula_is_typed_on_the_screen_and_serves_the_next_file(offline):
    results = offline.widget("results").type(data="Sat,Stood,Part\n200,500,0.5\n300,0,1").wait()
    enter(results, "your own formula", "=(b-a)*c")
    assert results.shows("profit") == "−150"
    expect(results.figure("profit")).to_be_in_viewport()
    assert drop(results, "more.csv", b"Sat,Stood,Part\n100,500,0.25\n50,0,1").shows("profit") == "+50"


def test_what_a_paste_brings_about_comes_into_view(offline):
    results = offline.widget("results").wait()
    results.root.page.set_viewport_size({"width": 360, "height": 500})
    box = results.root.locator(".lr-files textarea")
    box.evaluate("box => box.scrollIntoView({ block: 'end' })")
    box.dispatch_event("paste")
    box.fill("Profit\n40\n-10\n15")
    assert results.shows("profit") == "+45"
    expect(results.figure("profit")).to_be_in_viewport()


def test_a_chosen_file_brings_its_answer_into_view_and_gives_back_the_pasted_text_when_removed(offline):
    results = offline.widget("results").type(data="Profit\n40\n-10").wait()
    results.root.page.set_viewport_size({"width": 360, "height": 500})
    results.root.locator(".lr-files").evaluate("box => box.scrollIntoView({ block: 'end' })")
    chosen = {"name": "log.csv", "mimeType": "text/csv", "buffer": b"Profit\n40\n-10\n15"}
    results.root.locator("[type=file]").set_input_files(chosen)
    assert results.shows("profit") == "+45"
    expect(results.figure("profit")).to_be_in_viewport()
    results.press("remove")
    assert results.shows("profit") == "+30"


def test_a_breakdown_comes_into_view_with_its_intervals(offline):
    bets = "".join(f"2026-03-{day:02},{100 * day},2.1,{'Won' if day % 2 else 'Lost'}\n" for day in range(1, 32))
    results = offline.widget("results").type(data="Date,Stake $,Odds,Result\n" + 2 * bets).wait()
    results.root.page.set_viewport_size({"width": 360, "height": 500})
    results.type(split_by="weekday").wait()
    table = results.root.locator("[data-table=split]")
    expect(table.get_by_role("columnheader", name="to", exact=True)).to_be_in_viewport(ratio=1)


def test_cells_in_doubt_are_typed_over_together_and_can_be_typed_over_again(offline):
    results = offline.widget("results").type(data="Profit\n40\n-10\nabout 20\n15\nlost a bit").wait()
    boxes = results.root.locator(".lr-boxes input")
    boxes.first.fill("20")
    boxes.last.click()
    expect(boxes.last).to_be_focused()
    boxes.last.fill("-5")
    results.root.get_by_role("button", name="Count again").click()
    assert results.shows("profit") == "+60"
    results.root.evaluate("root => root.querySelectorAll('details').forEach(fold => { fold.open = true })")
    expect(boxes.first).to_have_value("20")
    boxes.last.fill("-50")
    boxes.last.press("Enter")
    assert results.shows("profit") == "+15"
    expect(results.figure("profit")).to_be_in_viewport()
    assert offline.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_questions_with_no_total_meanwhile_and_a_new_file_is_guessed_afresh(offline):
    results = offline.widget("results").type(data="Change\tCurrency\n5\tUSD\n7\tEUR").wait()
    assert reply(reply(results, "Profit or loss"), "€").shows("profit") == "+€7"
    assert drop(results, "log.csv", LOG.encode()).shows("profit") == "+252"
    assert results.box("profit_column").locator("option:checked").text_content() == "Auto (D: Profit)"
    assert results.type(profit_column="C: Hands").shows("profit") == "+11,355"
    results.press("remove")
    results.type(data="")
    expect(results.wait().root.locator(".lr-answer")).to_contain_text("invented player")


def test_records_enter_no_link_or_storage_and_outlast_going_back(offline):
    page = offline.page
    results = offline.widget("results").type(data=LOG.replace("Profit", "Secret")).wait()
    results.type(profit_column="D: Secret").wait().press("copy")
    page.wait_for_url("**#v=1*")
    kept = offline.copied() + page.evaluate(
        "JSON.stringify([location.href, {...localStorage}, {...sessionStorage}, history.state])"
    )
    assert not any(text in kept for text in ("Secret", "1012", "data="))
    results.root.get_by_role("link", name="Am I a winning player?").click()
    expect(offline.widget("winrate").box("sd")).to_have_value("270.7")
    page.go_back()
    expect(results.root).to_be_visible()
    assert results.shows("profit") == "+252"
    results.press("reset")
    expect(results.box("data")).to_have_value("")


def test_text_from_a_file_stays_text_on_the_page_and_in_a_download(offline):
    results = offline.widget("results").type(data='Date;Profit\n2026-01-01;5\n2026-01-02;=1+A1\n;"<img src=x>"').wait()
    expect(results.root.locator(".lr-cells")).to_contain_text("=1+A1")
    reply(results, "Leave out")
    results.root.evaluate("root => root.querySelectorAll('details').forEach(fold => { fold.open = true })")
    table = results.root.locator("[data-table=left_out]")
    expect(table).to_contain_text("<img src=x>")
    assert '"\'=1+A1"' in results.download("left_out").read_text(encoding="utf-8")


def test_a_long_paste_is_read_whole_and_can_be_abandoned(offline):
    text, profit = long_log(100_000)
    results = offline.widget("results").wait()

    def paste():
        results.box("data").evaluate(
            """(box, text) => {
                const clipboardData = new DataTransfer();
                clipboardData.setData("text/plain", text);
                box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
            }""",
            text,
        )

    with results.withholding("done"):
        paste()
        results.wait("busy")
    results.press("remove")
    assert results.shows("count") == "120"
    paste()
    values = results.wait().values()
    assert (values["count"], values["profit"]) == (100_000, pytest.approx(profit))


def test_what_is_typed_for_one_file_is_not_applied_to_the_next(offline):
    log = "Date,Hands,Profit\n2026-03-01,500,{}\n2026-03-02,500,-10"
    results = offline.widget("results").type(big_blind="0.5")
    assert drop(results, "first.csv", log.format(60).encode()).shows("winrate") == "+10"
    drop(results.type(hands_per_hour=80), "second.csv", log.format(610).encode()).wait()
    assert [results.box(name).input_value() for name in ("big_blind", "hands_per_hour")] == ["", ""]
    expect(results.figure("winrate")).to_have_count(0)

    results.press("remove")
    results.type(data=log.format(60), big_blind=1).box("data").press("Control+End")
    results.box("data").press_sequentially("0")
    assert results.shows("winrate") == "−4"
    assert results.type(data=log.format(610)).shows("profit") == "+600"
    expect(results.box("big_blind")).to_have_value("")
