"""Renders a whole guide for many readers, and holds that none of them meets a fault or a missing number."""

import random
import re
from collections import Counter
from contextlib import suppress
from itertools import cycle, islice
from unittest.mock import patch

from pycore import InputError
from pycore.guides.quote import Quote
from pycore.guides.subject import Subject
from pycore.locales import LANGUAGES
from tests.support.passages import passages_of, reader_of, rendered_for, words_in

CASES = 200
# Apart, and each opening with plain text, these are found many times faster than as one pattern.
_WORDS = [*(rf"{word}(?<!\w{word})\b" for word in ("nan", "inf", "None", "Undefined")), r"Slot(?<!\wSlot)\d+x\b"]
_NO_NUMBER = [re.compile(pattern) for pattern in [*_WORDS, r"\{[{%]", r"[∞\ue000-\ue004]", ">—<"]]


def check_guide(guide, pools, cases=CASES):
    """`pools` has, for each calculator that the guide reads, the values to try for each input.

    A value may be a dict of several inputs that go together. Each input keeps the example's value half of the time.
    The languages take turns, and a case that a calculator refuses does not count.
    """
    passages = {lang: passages_of(guide, lang) for lang in LANGUAGES}
    assert {name for names, _ in passages["en"] for name in names} == set(pools)
    generator, answered, found = random.Random(guide), 0, Counter()
    with patch.object(Subject, "_value", _noting(Subject._value, found)):
        for lang in islice(cycle(LANGUAGES), 2 * cases):
            with suppress(InputError):
                _check_case(passages[lang], {name: _drawn(pool, generator) for name, pool in pools.items()}, lang)
                answered += 1
            if answered == cases:
                break
    assert answered == cases
    # A condition on a misspelt value would be false for everyone.
    assert [value for value, count in found.items() if not count] == []


def _noting(value_of, found):
    def noted(subject, name, with_doubt):
        quote = yield from value_of(subject, name, with_doubt)
        if name not in subject._scenario.fields:
            found[subject._scenario.calculator.name, name] += isinstance(quote, Quote)
        return quote

    return noted


def _drawn(pool, generator):
    inputs = {}
    for name, values in pool.items():
        if generator.random() < 0.5:
            value = generator.choice(values)
            inputs |= value if isinstance(value, dict) else {name: value}
    return inputs


def _check_case(passages, inputs, lang):
    try:
        readers = {name: reader_of(name, each, lang) for name, each in inputs.items()}
        for passage in rendered_for(passages, readers, lang):
            assert not any(pattern.search(passage) for pattern in _NO_NUMBER), words_in(passage)
    except Exception as error:
        error.add_note(f"in {lang}, for {inputs}")
        raise
