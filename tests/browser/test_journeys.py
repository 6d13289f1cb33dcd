"""From page to page: links, languages, search and terms."""

import re
from urllib.parse import parse_qs

from playwright.sync_api import expect

from tests.support.reader import both_ways

# Links of the first format. Every later release must open them whole.
VERSION_1_LINK = (
    "#v=1&calc=ruin-edge&edge_pct=2.5&units=80&odds=10%2F11&risk_pct=0.5&bankroll=%241000.5&stake=&win_pct=&bets="
)


@both_ways
def test_from_the_home_page_to_an_answer(reader):
    reader.open("index.html")
    reader.page.get_by_role("link", name="Полный Келли или половина?").click()
    assert reader.widget("ruin-kelly").type(fraction=1).shows("ruin") == "50%"


@both_ways
def test_the_language_switch_keeps_the_page_and_every_input(reader):
    reader.open("ruin.html")
    reader.widget("kelly").type(odds="2,125")
    reader.widget("ruin-edge").type(edge_pct="1,5", bankroll="2 тыс.", stake="")
    reader.page.locator("[data-language-switch]").click()
    reader.page.wait_for_url("**/en/ruin.html#*")
    english = reader.widget("ruin-edge")
    assert english.shows("ruin") == "22%"
    assert [english.box(name).input_value() for name in ("edge_pct", "bankroll")] == ["1.5", "2000"]
    assert reader.widget("kelly").wait().box("odds").input_value() == "2.125"


@both_ways
def test_a_link_opens_whole_and_is_copied_as_it_came(reader):
    reader.catch_copies()
    reader.open(f"ruin.html{VERSION_1_LINK}")
    widget = reader.widget("ruin-edge").wait()
    assert [widget.box(name).input_value() for name in ("edge_pct", "odds", "bankroll")] == ["2,5", "10/11", "$1000,5"]
    assert "ruin_within" not in widget.values()
    widget.press("copy")
    page, _, fragment = reader.copied().partition("#")
    assert page.endswith("ruin.html")
    # Boxes that the link knows nothing of are empty, and so are left out here.
    assert parse_qs(fragment) == parse_qs(VERSION_1_LINK[1:]) | {"prior_sample": ["1000"], "currency": ["$"]}


@both_ways
def test_search_finds_other_forms_of_a_word_beside_python(cold_reader):
    reader = cold_reader
    reader.open("ruin.html")
    reader.page.locator(".md-header label[for=__search]").first.click()
    for query, found in [
        ("вероятность", "вероятности"),
        ("расчет", "расчёт"),
        ("Даунсвингами", "даунсвинг"),
        ("PLO6", "PLO6"),
        ("лудомания", "[Зз]ависимост.+"),
        ("«флет»:", "[Фф]лэт.*"),
    ]:
        expect(reader.search(query).filter(has_text=re.compile(f"^{found}$")).first).to_be_attached()
    assert reader.widget("ruin-edge").shows("ruin") == "14%"


@both_ways
def test_english_search_finds_a_singular_from_its_plural(reader):
    reader.open("en/index.html")
    reader.page.locator(".md-header label[for=__search]").first.click()
    expect(reader.search("overlays").filter(has_text=re.compile("^overlay$")).first).to_be_attached()


def test_the_text_of_other_pages_is_fetched_only_for_a_search(reader):
    fetched = []
    reader.page.on("request", lambda request: fetched.append(request.url))
    reader.open("en/index.html")
    reader.page.wait_for_load_state("networkidle")
    assert not any("search_index" in address for address in fetched)
    reader.page.locator(".md-header label[for=__search]").first.click()
    expect(reader.search("Kelly").first).to_be_attached()
    assert any("search_index" in address for address in fetched)


def test_a_term_is_explained_where_it_stands(reader):
    reader.open("en/mtt.html")
    reader.page.get_by_role("button", name="overlay", exact=True).click()
    card = reader.page.locator("#term-overlay")
    expect(card).to_be_in_viewport(ratio=1)
    expect(card).to_contain_text("adds to a prize pool")
    reader.page.keyboard.press("Escape")
    expect(card).to_be_hidden()


def test_a_reader_who_saves_data_gets_python_at_the_first_input(new_reader, hosted):
    with new_reader(hosted) as reader:
        asked = []
        reader.page.on("request", lambda request: asked.append(request.url))
        reader.save_data()
        reader.open("en/ruin.html")
        reader.page.wait_for_load_state("networkidle")
        assert not [address for address in asked if "/runtime/" in address]
        assert reader.widget("ruin-edge").type(units=100).shows("ruin") == "1.8%"


def test_the_defaults_show_without_any_script(new_reader, on_disk):
    with new_reader(on_disk, java_script_enabled=False) as reader:
        reader.open("ruin.html")
        widget = reader.widget("ruin-edge").wait("default")
        assert [widget.figure(name).inner_text() for name in ("ruin", "ruin_within")] == ["14%", "3,7%"]
