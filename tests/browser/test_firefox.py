"""The main journeys in an ordinary installed Firefox, which Playwright drives through WebDriver BiDi."""

import pytest
from playwright.sync_api import expect

from tests.browser.browsers import find_firefox
from tests.browser.guides import GUIDES
from tests.browser.reader import Reader, assert_agrees_with_cpython


@pytest.fixture(scope="module")
def firefox(playwright):
    path = find_firefox()
    assert path, "No Firefox was found. Install one, or set LONGRUN_FIREFOX to its path."
    with playwright.firefox.launch(channel="moz-firefox", executable_path=path) as browser:
        yield browser


@pytest.fixture
def reader(firefox, base):
    with firefox.new_context(viewport={"width": 360, "height": 740}) as context:
        reader = Reader(context, base)
        yield reader
        assert reader.faults == []


def test_typing_switching_the_language_and_searching(reader):
    reader.open("ruin.html")
    assert reader.widget("ruin-edge").type(units=100).shows("ruin") == "1,83%"
    expect(reader.page.locator(".lr-plot").first).to_have_attribute("data-drawn", "")
    reader.page.locator(".md-header label[for=__search]").first.click()
    expect(reader.search("расчет").filter(has_text="расчёт").first).to_be_attached()
    reader.page.keyboard.press("Escape")
    reader.page.locator("[data-language-switch]").click()
    expect(reader.page.locator("html")).to_have_attribute("lang", "en")
    assert reader.widget("ruin-edge").shows("ruin") == "1.83%"


@pytest.mark.parametrize("guide", GUIDES)
def test_every_calculator_answers(reader, guide):
    reader.open(guide)
    for name in GUIDES[guide]:
        assert_agrees_with_cpython(reader, name, {})
