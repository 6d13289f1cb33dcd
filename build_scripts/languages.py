"""Where each language's pages are, in the sources and on the site."""

import re

from build_scripts.paths import PROJECT
from pycore.locales import LANGUAGES, Phrase

ROOT_LANGUAGE = "ru"
DOCS = PROJECT / "docs"


def folder_of(lang: str) -> str:
    return "" if lang == ROOT_LANGUAGE else f"{lang}/"


def pages() -> dict[str, list[str]]:
    """The languages that each page is written in, by its file's stem."""
    written: dict[str, list[str]] = {}
    for lang in LANGUAGES:
        for source in sorted((DOCS / lang).glob("*.md")):
            written.setdefault(source.stem, []).append(lang)
    return written


def untranslated_notice(stem: str, written_in: str, lang: str) -> str:
    """The Markdown of a page that stands in `lang` for one that is written only in another language."""
    heading = re.search(r"^# (.+)", (DOCS / written_in / f"{stem}.md").read_text(encoding="utf-8"), re.MULTILINE)
    address = f"{'../' if folder_of(lang) else ''}{folder_of(written_in)}{stem}.html"
    notice, action = (Phrase(f"site.untranslated.{key}").text(lang) for key in ("notice", "open"))
    link = f'<a class="lr-button" href="{address}" hreflang="{written_in}">{action}</a>'
    return f"---\nuntranslated: true\n---\n\n# {heading[1] if heading else stem}\n\n{notice}\n\n{link}\n"
