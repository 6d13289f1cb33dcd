import ast
import re
from pathlib import Path

import pytest

import pycore
from pycore.locales import LANGUAGES, has_phrase
from pycore.locales.phrases import SLOT, catalogue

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
        prefixes = {"Phrase": "", "UnreadableError": "", "common": "common."}
        prefixes |= {name: f"{topic}." for name, topic in re.findall(r'^(\w+) = Phrases\("(.+)"\)', source, re.M)}
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in prefixes and call.args:
                key = call.args[0]
                options = [key.body, key.orelse] if isinstance(key, ast.IfExp) else [key]
                keys += [prefixes[call.func.id] + each.value for each in options if isinstance(each, ast.Constant)]
    assert len(keys) > 100
    assert [key for key in keys if not has_phrase(key)] == []
