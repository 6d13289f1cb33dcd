import ast
import importlib
import re
from itertools import product
from pathlib import Path

import pytest

import pycore
from build_scripts.paths import BUILD_SCRIPTS, SITE_TEMPLATES, files_under
from pycore.engine.catalogue import calculator_names, find_calculator
from pycore.locales import LANGUAGES, has_phrase
from pycore.locales.phrases import SLOT, catalogue, without_dash_before_sign
from pycore.readers.files.tables.roles import Role

PYCORE = Path(pycore.__file__).parent
TOPICS = sorted({path.stem for path in PYCORE.glob("locales/*/*.toml")})


@pytest.mark.parametrize("topic", TOPICS)
def test_both_languages_have_the_same_messages_with_the_same_slots(topic):
    russian, english = (
        {key: {slot[1] for slot in SLOT.finditer(text)} for key, text in catalogue(lang, topic).items()}
        for lang in LANGUAGES
    )
    assert russian == english


@pytest.mark.parametrize(("lang", "count"), [("ru", 3), ("en", 2)])
def test_plural_slots_list_every_form(lang, count):
    texts = [text for topic in TOPICS for text in catalogue(lang, topic).values()]
    assert {len(slot[2].split("|")) for text in texts for slot in SLOT.finditer(text) if slot[2]} == {count}


def test_every_key_written_in_the_code_exists():
    keys = []
    for path in PYCORE.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        prefixes = {"Phrase": "", "UnreadableError": "", "common": "common.", "Section": "sections."}
        prefixes |= {"LostError": "rooms.left_out.", "AsideError": "rooms.aside."}
        prefixes |= {name: f"{topic}." for name, topic in re.findall(r'^(\w+) = Phrases\("(.+)"\)', source, re.M)}
        for module, name in re.findall(r"^from (pycore\S+) import .*\b(say)\b", source, re.M):
            prefixes[name] = f"{importlib.import_module(module).say.topic}."
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in prefixes and call.args:
                key = call.args[0]
                options = [key.body, key.orelse] if isinstance(key, ast.IfExp) else [key]
                keys += [prefixes[call.func.id] + each.value for each in options if isinstance(each, ast.Constant)]
    assert len(keys) > 100
    assert [key for key in keys if not has_phrase(key)] == []


def readings(node):
    """What a part of an f-string can be."""
    if isinstance(node, ast.FormattedValue):
        return readings(node.value)
    if isinstance(node, ast.IfExp):
        return readings(node.body) + readings(node.orelse)
    return [str(node.value) if isinstance(node, ast.Constant) else "*"]


def written_strings():
    """Every string in the code and the templates, with `*` for what is filled in, and after a `/` the code's names."""
    for path in [
        *PYCORE.rglob("*.py"),
        *files_under(BUILD_SCRIPTS),
        *files_under(SITE_TEMPLATES),
        *PYCORE.rglob("*.html"),
    ]:
        if path.suffix == ".py":
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.JoinedStr):
                    yield from map("".join, product(*map(readings, node.values)))
                elif isinstance(node, ast.FunctionDef | ast.keyword):
                    yield f"/{node.name if isinstance(node, ast.FunctionDef) else node.arg}"
                elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield node.value
        elif path.suffix in {".html", ".ts"}:
            for text, joined in re.findall(r"""["']([\w.-]+)["'](?=( ~)?)""", path.read_text(encoding="utf-8")):
                yield text + "*" * bool(joined)


@pytest.mark.slow
def test_every_key_is_asked_for_somewhere():
    """A key counts as used if it is written out, or fits a pattern whose blanks are names that the code knows."""
    strings = set(written_strings())
    names = {word for text in strings for word in re.findall(r"[\w-]+", text) if " " not in text}
    names |= {name for each in map(find_calculator, calculator_names()) for name in names_in(each.fields)}
    names |= {word for path in PYCORE.glob("models/**/*.csv") for word in re.findall(r"\w+", path.read_text("utf-8"))}
    names |= set(Role)
    names |= {f"{name}_{percentile}" for name in names for percentile in ("p50", "p95")}
    patterns = [
        re.compile(re.escape(text).replace(r"\*", r"([\w.-]+)"))
        for text in strings
        if "*" in text and re.fullmatch(r"[\w.*-]*[a-z][\w.*-]*", text)
    ]

    def is_used(key):
        ways = (key, key.partition(".")[2])
        fits = (found for way in ways for pattern in patterns if (found := pattern.fullmatch(way)))
        filled = (set(".".join(found.groups()).split(".")) for found in fits)
        return not strings.isdisjoint(ways) or any(words <= names for words in filled)

    assert [key for topic in TOPICS for key in catalogue("en", topic) if not is_used(key)] == []


def names_in(fields):
    for name, field in fields.items():
        yield from (name, *getattr(field.kind, "options", ()), *names_in(getattr(field.kind, "columns", {})))


@pytest.mark.parametrize("sign", ["−", ">\u00a0", "<\u00a0", "&gt;\u00a0", "<b>&lt;\u00a0", "<b>−"])
def test_a_dash_gives_way_to_a_colon_before_a_sign(sign):
    assert without_dash_before_sign(f"риск\u00a0— {sign}5%, ROI\u00a0— <b>5%") == f"риск: {sign}5%, ROI\u00a0— <b>5%"
