"""A guide's text follows the reader's case. The cash guide stands for all, except where each is named."""

import pytest
from playwright.sync_api import expect

from pycore import calculate
from tests.support.guides import GUIDES


@pytest.fixture
def page(new_reader, hosted):
    with new_reader(hosted, warm=True) as reader:
        reader.open("en/cash.html")
        reader.page.form = reader.widget("cash").wait()
        yield reader.page


def premise(page, name):
    return page.locator(f'[data-premise="{name}"]').first


def tapped_in_mid_screen(page, name):
    button = premise(page, name)
    button.evaluate("premise => premise.scrollIntoView({ block: 'center' })")
    button.tap()
    return button


def quotes(page, name, inputs):
    """Waits until the text has the value that the core gives for these inputs."""
    quote = page.locator(f'[data-quote="{name}"]').first
    expected = calculate("cash", {"bankroll": 3000} | inputs, "en").values[name]
    page.wait_for_function("([e, x]) => Math.abs(e.dataset.raw / x - 1) < 1e-9", arg=[quote.element_handle(), expected])


def top_of(locator):
    return locator.bounding_box()["y"]


def test_the_text_follows_the_form_and_says_whose_numbers_it_has(page):
    expect(page.locator(".lr-whose")).to_contain_text("an example")
    page.form.type(winrate=2, game="plo5").wait()
    expect(page.locator(".lr-whose")).to_contain_text("your numbers")
    expect(page.locator("[data-passage][data-stale]")).to_have_count(0)
    quotes(page, "bankroll_bi", {"winrate": 2, "game": "plo5"})
    expect(page.locator("[data-passage]").first).to_contain_text("You play $0.50/$1 at 2 bb/100")
    page.form.root.evaluate("root => root.querySelector('[data-action=reset]').click()")
    quotes(page, "bankroll_bi", {})


def test_a_tap_edits_in_place_and_the_line_holds_still(page):
    risk = premise(page, "risk_pct")
    risk.evaluate("premise => premise.scrollIntoView({ block: 'center' })")
    before = top_of(risk)
    risk.tap()
    page.locator(".lr-editor input").fill("1")
    quotes(page, "bankroll_bi", {"risk_pct": 1})
    expect(page.form.box("risk_pct")).to_have_value("1")
    page.get_by_role("button", name="More", exact=True).tap()
    quotes(page, "bankroll_bi", {"risk_pct": 2})
    page.form.box("winrate").evaluate(
        "box => { box.value = -4; box.dispatchEvent(new Event('input', {bubbles: true})) }"
    )
    page.form.wait()
    expect(page.locator("[data-passage][data-stale]")).to_have_count(0)
    assert top_of(risk) == pytest.approx(before, abs=2)
    page.get_by_role("button", name="Done").tap()
    expect(risk).to_be_focused()


def test_the_line_holds_still_after_a_look_further_down(page):
    winrate = tapped_in_mid_screen(page, "winrate")
    scroll = "by => new Promise(done => { addEventListener('scroll', () => done(), { once: true }); scrollBy(0, by) })"
    for by in (900, -900):
        page.evaluate(scroll, by)
    before = top_of(winrate)
    page.keyboard.type("-2")
    quotes(page, "loss_chance", {"winrate": -2})
    page.form.wait()
    expect(page.locator("[data-passage][data-stale]")).to_have_count(0)
    assert top_of(winrate) == pytest.approx(before, abs=2)


def test_the_line_holds_still_while_a_calculator_grows_in_frame_after_frame(page):
    winrate = tapped_in_mid_screen(page, "winrate")
    page.form.wait()
    before = top_of(winrate)
    page.form.root.evaluate(
        """async root => {
            document.documentElement.style.overflowAnchor = "none";
            for (let step = 1; step <= 6; step++) {
                await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
                root.style.paddingTop = `${40 * Math.min(step, 4)}px`;
            }
        }"""
    )
    assert top_of(winrate) == pytest.approx(before, abs=2)


def test_the_browsers_own_anchoring_is_not_taken_for_the_readers_scroll(page):
    """A browser scrolls to make up for the first growth, but not for one that comes with a change of padding."""
    winrate = tapped_in_mid_screen(page, "winrate")
    page.form.wait()
    before = top_of(winrate)
    page.form.root.evaluate(
        """async root => {
            const grow = () => root.prepend(Object.assign(document.createElement("div"), { style: "height: 40px" }));
            grow();
            root.getBoundingClientRect();
            grow();
            root.closest("article").style.paddingBottom = "1px";
            await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
        }"""
    )
    assert top_of(winrate) == pytest.approx(before, abs=2)


def test_a_refused_premise_has_the_forms_words_and_the_passages_wait(page):
    premise(page, "hands").tap()
    page.locator(".lr-editor input").fill("7")
    page.keyboard.press("Enter")
    page.form.wait("invalid")
    expect(page.locator(".lr-editor .lr-error")).to_have_text(page.form.root.locator(".lr-error:visible").inner_text())
    expect(page.locator("[data-passage]:not([data-stale=waiting])")).to_have_count(0)
    expect(page.locator(".lr-passage-note").first).to_contain_text("waits for")
    page.locator(".lr-editor input").fill("7000")
    quotes(page, "loss_chance", {"hands": 7000})
    expect(page.locator("[data-passage][data-stale]")).to_have_count(0)


def test_arrow_keys_step_and_a_mouse_drags_but_the_wheel_only_scrolls(page):
    winrate = premise(page, "winrate")
    winrate.focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown"):
        page.keyboard.press(key)
    expect(winrate).to_have_text("6")
    expect(winrate).to_be_focused()
    winrate.hover()
    box = winrate.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 - 50, box["y"] + 5, steps=5)
    page.mouse.up()
    expect(winrate).to_have_text("4")
    expect(page.locator(".lr-editor")).to_have_count(0)
    winrate.hover()
    page.mouse.wheel(0, 40)
    assert page.form.wait().box("winrate").input_value() == "4"


def test_a_step_straight_after_typing_starts_from_what_was_typed(page):
    type_and_step = """() => {
        const [box, premise] = ["[name=winrate]", "[data-premise=winrate]"].map(each => document.querySelector(each));
        box.value = "40";
        box.dispatchEvent(new Event("input", { bubbles: true }));
        premise.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp", bubbles: true }));
    }"""
    page.evaluate(type_and_step)
    expect(page.form.box("winrate")).to_have_value("40.5")


def test_a_figure_is_drawn_anew_for_the_case_and_on_request(page):
    line = page.locator("[data-figure=career] path[data-mark=line]").first
    for act in (lambda: page.locator("[data-again]").tap(), lambda: page.form.type(winrate=1)):
        before = line.get_attribute("d")
        act()
        expect(line).not_to_have_attribute("d", before)


def test_a_guess_unveils_its_answer(page):
    veiled = page.locator("[data-passage] > div:has([data-figure=hundred])")
    expect(veiled).not_to_have_css("filter", "none")
    page.locator("[data-guess=wrong]").first.tap()
    expect(page.locator(".lr-guess [role=status]")).to_have_text("No: 20 buy-ins.")
    expect(veiled).to_have_css("filter", "none")


def test_an_example_runs_where_it_stands_and_takes_the_form_only_on_request(page):
    page.form.type(winrate="3.50").wait()
    example = page.locator(".lr-example").first
    example.locator("summary").tap()
    expect(example).to_contain_text("50,000 hands")
    assert page.form.box("winrate").input_value() == "3.50"
    expect(page.locator("[data-passage][data-stale]")).to_have_count(0)
    example.locator("[data-adopt]").scroll_into_view_if_needed()
    before = top_of(example)
    example.locator("[data-adopt]").tap()
    assert page.form.wait().box("hands").input_value() == "50000"
    expect(page.locator("[data-passage][data-stale]")).to_have_count(0)
    assert top_of(example) == pytest.approx(before, abs=2)
    # A tap that came soon enough after the last would be dropped as the second half of a double one.
    example.locator("[data-give-back]").click()
    assert [page.form.wait().box(name).input_value() for name in ("winrate", "hands")] == ["3.50", "100000"]


def test_paper_gets_every_figure_and_never_a_stale_number(page):
    page.emulate_media(media="print")
    expect(page.locator("[data-figure] > .lr-plot > svg:visible")).to_have_count(page.locator("[data-figure]").count())
    page.emulate_media(media="screen")
    page.form.type(hands=7).wait("invalid")
    page.emulate_media(media="print")
    expect(page.locator("[data-quote]:visible")).to_have_count(0)
    page.emulate_media(media="screen")


def test_typing_over_a_wagering_keeps_what_it_multiplies(new_reader, hosted):
    with new_reader(hosted, warm=True) as reader:
        reader.open("en/bonus.html")
        premise(reader.page, "wagering").tap()
        reader.page.keyboard.type("40")
        expect(reader.widget("bonus").box("wagering")).to_have_value("40x (D+B)")


def test_the_text_lives_from_disk(new_reader, on_disk):
    with new_reader(on_disk, warm=True) as reader:
        reader.open("cash.html")
        premise(reader.page, "winrate").press("ArrowUp")
        expect(premise(reader.page, "winrate")).to_have_text("5,5")
        quotes(reader.page, "bankroll_bi", {"winrate": 5.5})


def test_without_python_the_guide_reads_whole_and_says_whose_numbers_it_has(new_reader, hosted):
    with new_reader(hosted) as reader:
        reader.do_without_python()
        reader.open("en/cash.html")
        reader.widget("cash").type(winrate=1).wait("failed")
        expect(reader.page.locator(".lr-whose")).to_contain_text("could not start")
        first = reader.page.locator("[data-passage]").first
        expect(first).to_contain_text("at 5 bb/100")
        expect(first).to_contain_text("the example’s numbers")
        expect(first.locator("div").first).to_have_css("opacity", "1")


def test_each_guide_is_alive_after_a_move_from_the_last(new_reader, hosted):
    with new_reader(hosted, warm=True) as reader:
        reader.open("en/index.html")
        page = reader.page
        for guide in GUIDES:
            page.locator(f'.md-nav--primary a[href="{guide}"]').first.evaluate("link => link.click()")
            page.wait_for_url(f"**/{guide}")
            first = page.locator("[data-premise][data-steps]").first
            before = first.inner_text()
            first.press("ArrowUp")
            expect(first).not_to_have_text(before)
            expect(page.locator("[data-passage][data-stale]")).to_have_count(0)
