"""What was typed survives a second tab, Back and a double tap, and is gone for good only when the reader says so."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_scenarios import Scenarios
from tests.support.reader import Reader, both_ways


@pytest.fixture
def tabs(new_reader, hosted):
    """Two tabs of one browser, without Python."""
    with new_reader(hosted) as first:
        second = Reader(first.page.context, hosted)
        for tab in (first, second):
            tab.do_without_python()
        yield first, second
        assert second.faults == []


def boxes(reader):
    return tuple(reader.widget("kelly").box(name).input_value() for name in ("bankroll", "odds"))


def kept_sets(reader):
    """The last two, as a later visit finds them."""
    reader.visit("en/ruin.html")
    latest = boxes(reader)
    reader.page.get_by_role("button", name="Earlier numbers of mine").click()
    return [latest, boxes(reader)]


def test_an_edit_in_one_tab_keeps_what_was_typed_since_in_another(tabs):
    first, second = tabs
    first.open("en/ruin.html")
    first.widget("kelly").type(bankroll=500)
    second.open("en/ruin.html")
    second.widget("kelly").type(bankroll=7777)
    first.page.wait_for_function("localStorage['longrun/1/inputs/kelly'].includes('7777')")
    first.widget("kelly").type(odds=3).type(odds=4)
    assert boxes(second) == ("7777", "2")
    assert kept_sets(first) == [("500", "4"), ("7777", "2")]


def test_neither_back_nor_an_edit_after_it_erases_later_numbers(reader):
    reader.open("en/ruin.html")
    kelly = reader.widget("kelly").type(bankroll=500).wait()
    reader.visit("ruin.html")
    kelly.type(bankroll=7777).wait()
    reader.page.go_back()
    reader.page.go_back()
    assert (kelly.wait().shows("stake"), "7777" in reader.page.evaluate("JSON.stringify(localStorage)")) == (
        "$25",
        True,
    )
    kelly.type(odds=3).wait()
    assert kept_sets(reader) == [("500", "3"), ("7777", "2")]


def test_a_tab_does_not_erase_the_records_that_another_has_kept(tabs):
    for tab, text in zip(tabs, ("Profit\n5", "Profit\n7"), strict=True):
        tab.open("en/results.html")
        records = tab.widget("results").root.locator(".lr-records")
        records.get_by_role("checkbox").check()
        if text.endswith("7"):
            expect(tab.widget("results").box("data")).to_have_value("Profit\n5")
        tab.widget("results").type(data=text)
        expect(records).not_to_have_attribute("aria-busy", "true")
    first, second = tabs
    # One tab learns of another's writing a moment later.
    mark = "localStorage['longrun/1/kept-mark/results']"
    first.page.wait_for_function(f"mark => {mark} === mark", arg=second.page.evaluate(mark))
    first.widget("results").type(data="")
    expect(first.page.locator(".lr-records")).not_to_have_attribute("aria-busy", "true")
    first.visit("en/results.html")
    expect(first.widget("results").box("data")).to_have_value("Profit\n7")


def test_forgetting_asks_first(tabs):
    reader, asked = tabs[0], []
    reader.open("en/ruin.html")
    reader.widget("kelly").type(bankroll=7777)
    reader.page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    reader.page.get_by_role("button", name="Forget all my data").click()
    reader.visit("en/ruin.html")
    assert ("cannot be undone" in asked[0], boxes(reader)) == (True, ("7777", "2"))


@pytest.mark.parametrize("leave", ["anchor", "menu", "language"])
def test_what_is_forgotten_is_gone_from_back_and_from_other_tabs(reader, leave):
    page, other = reader.page, Reader(reader.page.context, reader.base)
    other.do_without_python()
    reader.open("en/ruin.html")
    reader.widget("kelly").type(bankroll=7777).wait()
    assert "7777" in page.url
    other.open("en/ruin.html")
    assert boxes(other) == ("7777", "2")
    links = {"anchor": '.md-nav a[href$="#assumptions"]', "menu": '.md-nav a[href="help.html"]'}
    page.locator(links.get(leave, "[data-language-switch]")).first.dispatch_event("click")
    page.wait_for_url(lambda url: "/en/ruin.html#v=" not in url)
    reader.forget()
    page.go_back()
    page.wait_for_url("**/en/ruin.html")
    for tab in (reader, other):
        expect(tab.widget("kelly").box("bankroll")).to_have_value("1000")
        assert "7777" not in tab.page.evaluate("JSON.stringify([history.state, localStorage, location.href])")
    reader.widget("kelly").type(bankroll=333)
    page.reload()
    assert boxes(reader) == ("333", "2")


@pytest.fixture(params=["finger", "mouse"])
def twice(request):
    def press(button):
        button.scroll_into_view_if_needed()
        box, page = button.bounding_box(), button.page
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if request.param == "mouse":
            page.mouse.dblclick(x, y)
            return
        page.evaluate("window.taps = 0; window.onmouseup = () => { taps++ }; undefined")
        # The taps carry their own times, so that a busy machine cannot draw them apart.
        tools, now = page.context.new_cdp_session(page), page.evaluate("Date.now()") / 1000
        for delay, points in ((0, [{"x": x, "y": y}]), (0.05, []), (0.2, [{"x": x, "y": y}]), (0.25, [])):
            kind = "touchStart" if points else "touchEnd"
            tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now + delay})
        # The browser makes a click of a touch only after it has acknowledged the touch.
        page.wait_for_function("taps === 2")

    return press


def test_a_double_tap_saves_once_and_deletes_one(reader, twice):
    reader.open("en/ruin.html")
    saved = Scenarios(reader)
    saved.unfold()
    for name, odds in (("A", 2), ("B", 3), ("C", 4)):
        saved.save(name, odds=odds)
    saved.press("Delete: C")
    saved.kelly.type(odds=5).wait()
    twice(saved.root.get_by_role("button", name="Save", exact=True))
    saved.press("Save")
    expect(saved.names).to_have_text(["A", "B", "Scenario 3"])
    twice(saved.root.get_by_role("button", name="Delete: A"))
    expect(saved.names).to_have_text(["B", "Scenario 3"])


def test_a_double_tap_starts_a_job_and_does_not_cancel_it(reader, twice):
    reader.open(f"en/crash.html#v=1&calc=crash-chain&hash={'0' * 64}")
    chain = reader.widget("crash-chain").wait("default")
    twice(chain.root.locator("[data-action=start]"))
    reader.page.keyboard.press("Enter")
    expect(chain.root.locator('[data-value="steps_taken"]:not([data-raw="0"])')).to_be_visible()
    chain.wait("busy").press("cancel")
    chain.wait("default")


def test_a_double_tap_brings_the_readers_numbers_back_and_leaves_them_there(tabs, twice):
    reader = tabs[0]
    reader.open("en/ruin.html")
    reader.widget("kelly").type(bankroll=7777)
    reader.widget("kelly").press("reset")
    reader.visit("en/ruin.html")
    twice(reader.page.get_by_role("button", name="Bring mine back"))
    assert boxes(reader) == ("7777", "2")


@both_ways
def test_the_dark_theme_outlasts_the_language_switch(new_reader, base):
    with new_reader(base) as reader:
        page = reader.page
        reader.open("help.html")
        for scheme, address in (("slate", "**/en/help.html*"), ("default", lambda url: "/en/help" not in url)):
            page.locator(".lr-theme").click()
            expect(page.locator("body")).to_have_attribute("data-md-color-scheme", scheme)
            page.locator("[data-language-switch]").click()
            page.wait_for_url(address)
            assert page.locator("body").get_attribute("data-md-color-scheme") == scheme


def test_the_theme_follows_the_system_unless_a_choice_is_stored_as_material_stored_it(new_reader, hosted):
    stored = {"index": 0, "color": {"media": "(prefers-color-scheme: light)", "scheme": "default", "primary": "custom"}}
    with new_reader(hosted, color_scheme="dark") as reader:
        page, body = reader.page, reader.page.locator("body")
        reader.open("en/help.html")
        expect(body).to_have_attribute("data-md-color-scheme", "slate")
        page.emulate_media(color_scheme="light")
        expect(body).to_have_attribute("data-md-color-scheme", "default")
        page.evaluate("stored => __md_set('__palette', stored)", stored)
        page.emulate_media(color_scheme="dark")
        page.reload()
        assert body.get_attribute("data-md-color-scheme") == "default"
        page.get_by_role("button", name="dark").click()
        expect(body).to_have_attribute("data-md-color-scheme", "slate")
