"""Typesets the formulas that Arithmatex has marked, so that the page needs no script for them."""

import html
import re
from functools import cache

from markdown.postprocessors import Postprocessor

from build_scripts.errors import BuildError
from build_scripts.node import run_script

MARKED = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)


class Formulas(Postprocessor):
    def run(self, text: str) -> str:
        formulas = tuple((html.unescape(tex), tag == "div") for tag, tex in MARKED.findall(text))
        if not formulas:
            return text
        typeset = iter(_typeset(formulas))

        def wrapped(marked: re.Match[str]) -> str:
            # A wide formula scrolls, so the keyboard must be able to reach it.
            focus = ' tabindex="0"' if marked[1] == "div" else ""
            return f'<{marked[1]} class="lr-formula"{focus} data-search-exclude>{next(typeset)}</{marked[1]}>'

        return MARKED.sub(wrapped, text)


@cache
def _typeset(formulas: tuple[tuple[str, bool], ...]) -> list[str]:
    request = {"formulas": [{"tex": tex, "display": display} for tex, display in formulas]}
    results = run_script("typeset", request, "typeset the formulas")
    for (tex, _), result in zip(formulas, results, strict=True):
        if "error" in result:
            raise BuildError(f"in the formula `{tex.strip()}`: {result['error']}")
    return [result["html"] for result in results]
