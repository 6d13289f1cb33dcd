"""Explains each term of the glossary where a page first uses it, in a card that a tap opens."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

_ENTRY = re.compile(r'^(.+) \{#([\w-]+) data-forms="(.+)"\}\n: +(.+)$', re.MULTILINE)


class Term(NamedTuple):
    name: str
    anchor: str
    forms: re.Pattern[str]
    meaning: str


def read_glossary(source: Path) -> list[Term]:
    """`data-forms` is a pattern for the term as a sentence may have it."""
    entries = _ENTRY.findall(source.read_text(encoding="utf-8")) if source.is_file() else []
    return [
        Term(name, anchor, re.compile(rf"(?<![\w-])(?:{forms})(?![\w-])", re.IGNORECASE), meaning)
        for name, anchor, forms, meaning in entries
    ]


class Terms(Treeprocessor):
    def __init__(self, md: Markdown, glossary: Path) -> None:
        super().__init__(md)
        self.terms = read_glossary(glossary)

    def run(self, root: Element) -> None:
        if any("data-forms" in term.attrib for term in root.iter("dt")):
            return  # the glossary itself
        for term in self.terms:
            if any(_mark(block, term) for block in _running_text(root)):
                attributes = {"class": "lr-definition", "popover": "auto", "data-search-exclude": ""}
                name = SubElement(SubElement(root, "div", attributes, id=f"term-{term.anchor}"), "b")
                name.text, name.tail = term.name, term.meaning


def _running_text(root: Element) -> Iterator[Element]:
    for block in root:
        if block.tag == "p":
            yield block
        elif block.tag in {"ul", "ol"}:
            yield from block


def _mark(block: Element, term: Term) -> bool:
    """Only plain text counts: a link, a formula or a term in bold, which is being defined, is left alone."""
    for index, before in enumerate([None, *block]):
        text = (block.text if before is None else before.tail) or ""
        if found := term.forms.search(text):
            button = Element("button", {"type": "button", "class": "lr-term", "popovertarget": f"term-{term.anchor}"})
            button.text, button.tail = found[0], text[found.end() :]
            if before is None:
                block.text = text[: found.start()]
            else:
                before.tail = text[: found.start()]
            block.insert(index, button)
            return True
    return False
