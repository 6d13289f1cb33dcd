"""A hosted visit: pages change in place, and one Python serves them all."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.logs import sample


def go(reader, page):
    """By the menu, as on a phone."""
    # The theme closes its menus 125 ms after a move. A timer set later for as long comes after that one.
    reader.page.evaluate("new Promise(done => setTimeout(done, 125))")
    reader.page.locator(".md-header label[for=__drawer]").click()
    reader.page.locator(f'.md-nav--primary a[href="{page}"]:visible').first.click()
    reader.page.wait_for_url(f"**/{page}")


def test_one_worker_serves_three_guides_and_none_is_started_for_the_home_page(new_reader, hosted):
    with new_reader(hosted) as reader:
        page, asked, workers = reader.page, [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("worker", lambda worker: worker.url.startswith("blob:") and workers.append(worker))
        reader.open("en/")
        page.wait_for_load_state("networkidle")
        assert not [address for address in asked if "/runtime/" in address]
        page.get_by_role("link", name="Full Kelly or half?").click()
        assert reader.widget("ruin-kelly").type(fraction=1).shows("ruin") == "50%"
        go(reader, "cash.html")
        assert reader.widget("cash").type(winrate=2.5).shows("bankroll_bi") == "49"
        expect(page.locator(".lr-plot path").first).to_be_attached()
        assert page.evaluate("document.fonts.load('1em KaTeX_Main').then(fonts => fonts.length)") == 1
        go(reader, "spins.html")
        assert reader.widget("spins").type(rakeback_pct=0).shows("roi") == "+2.9%"
        expect(page).to_have_title("Spins · Longrun")
        expect(page.locator("[data-language-switch]")).to_have_attribute("href", re.compile(r"\.\./spins\.html"))
        runtime = [address for address in asked if "/runtime/" in address]
        assert (len(workers), len(runtime)) == (1, len(set(runtime)))


def test_back_and_forward_find_the_inputs_and_the_place(reader):
    page = reader.page
    reader.open("en/cash.html")
    reader.widget("cash").type(winrate="2,5").wait()
    link = page.get_by_text("their own guide")
    link.click()
    expect(page.locator("h1")).to_have_text("Variance in tournaments")
    expect(page.locator("h1")).to_be_focused()
    assert page.evaluate("scrollY") == 0
    reader.widget("mtt").type(field=180).wait()
    page.go_back()
    expect(reader.widget("cash").box("winrate")).to_have_value("2,5")
    assert reader.widget("cash").shows("bankroll_bi") == "49"
    expect(link).to_be_in_viewport()
    page.go_forward()
    expect(reader.widget("mtt").box("field")).to_have_value("180")
    assert "calc=mtt" in page.url
    assert "cash" not in page.url


def test_back_finds_the_place_inside_a_form_longer_than_the_example_however_often(reader):
    page = reader.page
    reader.open("en/bankroll.html")
    schedule = reader.follow_link("mtt-schedule", {"tournaments": "$11|10|20|45;" * 8}).wait()
    link = schedule.root.locator("a[href^=staking]")
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    link.click()
    for is_reloaded in (True, False, False):
        expect(reader.widget("staking").root).to_be_visible()
        if is_reloaded:
            page.reload()
        page.go_back()
        schedule.wait()
        assert link.bounding_box()["y"] == pytest.approx(top, abs=2)
        page.go_forward()


def test_a_search_result_leads_to_its_heading_and_search_works_there_too(reader):
    page = reader.page
    reader.open("en/ruin.html")
    page.evaluate("window.sameVisit = true")
    for query, anchor in (("chipEV", "spins.html#chip-ev"), ("makeup works", "staking.html#makeup")):
        page.locator(".md-header label[for=__search]").first.click()
        expect(reader.search(query).first).to_be_attached()
        page.locator(f'.md-search-result a[href$="{anchor}"]').evaluate("link => link.click()")
        page.wait_for_url(f"**/{anchor}")
        expect(page.locator("#__search")).not_to_be_checked()
        assert 45 < page.locator(f"h2{anchor[anchor.index('#') :]}").bounding_box()["y"] < 200
    assert page.evaluate("window.sameVisit")


def test_a_file_outlasts_a_look_at_its_plan_until_all_is_forgotten(reader):
    page = reader.page
    reader.open("en/results.html")
    results = reader.widget("results")
    results.root.locator("[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "", "buffer": sample("cash-log.csv")}
    )
    assert results.shows("profit") == "+252"
    page.get_by_role("link", name="Which stake to play").click()
    reader.widget("stake-ladder").wait()
    page.go_back()
    expect(results.root.locator(".lr-files-name")).to_have_text("a.csv")
    assert results.shows("profit") == "+252"
    go(reader, "help.html")
    reader.forget()
    go(reader, "results.html")
    expect(results.wait().root.locator(".lr-answer")).to_contain_text("invented player")


def test_leaving_a_page_cancels_its_work(reader):
    reader.page.add_init_script(
        """const post = BroadcastChannel.prototype.postMessage;
        BroadcastChannel.prototype.postMessage = function (sent) {
            if (sent.type === "cancel") (window.cancelled ??= []).push(sent.calculator);
            post.call(this, sent);
        }"""
    )
    reader.open(f"en/crash.html#v=1&calc=crash-chain&terminating_hash={'0' * 64}")
    chain = reader.widget("crash-chain")
    chain.press("start")
    expect(chain.root.locator(".lr-message")).to_contain_text("left.")
    go(reader, "cash.html")
    assert reader.widget("cash").type(winrate=2.5).shows("bankroll_bi") == "49"
    assert "crash-chain" in reader.page.evaluate("cancelled")


def test_a_page_that_was_left_is_let_go(cold_reader):
    """Nodes are counted for the whole process, so no other test's tabs may have been in it."""
    page, counts = cold_reader.page, []
    cold_reader.open("en/help.html")
    tools = page.context.new_cdp_session(page)
    for _ in range(4):
        for guide, name in (("spins.html", "spins"), ("cash.html", "cash")):
            page.locator(f'.md-nav--primary a[href="{guide}"]').dispatch_event("click")
            page.wait_for_function("name => !!document.querySelector(`#calc-${name}[data-state=ready]`)", arg=name)
        tools.send("HeapProfiler.collectGarbage")
        counts.append(tools.send("Memory.getDOMCounters")["nodes"])
    # Each of the six moves would add a page of them.
    assert counts[-1] - counts[0] < 2 * page.evaluate("document.querySelectorAll('*').length")


def test_a_page_of_a_newer_build_is_loaded_whole(reader):
    def rebuilt(route):
        route.fulfill(response=route.fetch(), body=route.fetch().text().replace('.js"]', '.js?newer"]'))

    reader.open("en/ruin.html")
    reader.page.evaluate("window.sameVisit = true")
    reader.page.route("**/cash.html", rebuilt)
    go(reader, "cash.html")
    reader.widget("cash").wait()
    assert reader.page.evaluate("window.sameVisit") is None
