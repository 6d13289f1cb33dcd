"""A guide's passages, rendered for any case as the worker would render them."""

import html
import re
from functools import cache

from build_scripts.guide.widgets import page_example
from build_scripts.paths import PROJECT
from pycore.engine.catalogue import find_calculator
from pycore.engine.scenario import Scenario
from pycore.guides.passage import render_passage
from pycore.guides.subject import Reader
from tests.support.guides import render

_PASSAGE = re.compile(r'data-cases="([^"]+)" data-template="([^"]+)"')
_example_of = cache(page_example)


def passages_in(page):
    """The calculators that each reads, and its template."""
    return [(cases.split(), template) for cases, template in _PASSAGE.findall(page)]


@cache
def passages_of(guide, lang):
    return passages_in(render((PROJECT / "docs" / lang / guide).read_text(encoding="utf-8"), lang, forms=False))


def reader_of(name, inputs, lang, own=True):
    """The page's example with these inputs typed over it. Their text is read as on the English page."""
    example = _example_of(name)
    stand_ins = {key: None for key, field in find_calculator(name).fields.items() if field.replaces in inputs}
    return Reader(Scenario(name, example | stand_ins | inputs, "en", "$"), lang, own)


def rendered_for(passages, readers, lang):
    """Those of the passages that read any of `readers`. Another calculator that one reads holds its example."""
    wanted = [(cases, template) for cases, template in passages if not readers.keys().isdisjoint(cases)]
    others = {name for cases, _ in wanted for name in cases} - readers.keys()
    readers = readers | {name: reader_of(name, {}, lang, own=False) for name in others}
    return [render_passage(template, readers, lang) for _, template in wanted]


def words_in(passage):
    visible = re.sub(
        r'<div class="lr-plot".*?</div>|<span class="katex-mathml">.*?</math>', "", passage, flags=re.DOTALL
    )
    spaced = re.sub(r"</(?:p|li|td|th|dt|dd|summary|figcaption)>", " ", visible)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", spaced)).replace("\u2060", "").split())
