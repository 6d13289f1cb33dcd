"""How each language writes numbers and picks plural forms."""

import re
from collections.abc import Callable
from typing import NamedTuple

NBSP = "\u00a0"


def _russian_form(number: str) -> int:
    if "," in number:
        return 1
    last_two = int(re.sub(r"[^0-9]", "", number)[-2:] or 0)
    if 11 <= last_two <= 14:
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(last_two % 10, 2)


def _english_form(number: str) -> int:
    return 0 if number.lstrip("+−") == "1" else 1


class Language(NamedTuple):
    decimal_mark: str
    group_mark: str
    currency_first: bool
    # Takes the number as printed, since 1.96 shown as «2» takes the form of 2.
    plural_form: Callable[[str], int]


LANGUAGES = {
    "ru": Language(",", NBSP, currency_first=False, plural_form=_russian_form),
    "en": Language(".", ",", currency_first=True, plural_form=_english_form),
}
