"""The parts of a jotted line, each cut out of it in turn."""

import re
from typing import NamedTuple

from pycore.readers.files.lexicon import HEADINGS, MONTHS, WEEKDAYS
from pycore.readers.files.tables.table import DIGIT
from pycore.readers.values.numbers import CURRENCY, POWER


class Record(NamedTuple):
    date: str = ""
    result: str = ""
    buy_in: str = ""
    cash_out: str = ""
    prize: str = ""
    hours: str = ""
    hands: str = ""
    blinds: str = ""
    odds: str = ""
    closing_odds: str = ""
    stake: str = ""
    terms: str = ""
    outcome: str = ""
    expenses: str = ""
    notes: str = ""


# Of the lines with numbers, this share must be understood.
MOST = 0.7
SIZE = rf"[$€£₽]?\d+(?: \d{{3}}\b|[.,]\d+)*(?: ?(?:{POWER}|bb|бб)\b)?(?: ?{CURRENCY}(?!\w))?"
_DATE = re.compile(r"\d\d?-го\b|\d{1,4}[-./]\d\d?(?:[-./]\d{2,4})?\b|(?:\d\d? (\w+)|(\w+)\.? \d\d?\b)(?:,? 20\d\d\b)?")
_BULLET = re.compile(r"^(?:[•*·]|\d{1,3}\)) ")
_STAMP = re.compile(
    r"(?:[^\d\[]{,40}\[|\[?)(?P<date>\d\d?[./]\d\d?[./]\d{2,4}),? \d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?"
    r"(?:\]$|(?:\]| -) [^:]{1,40}: )"
)
_LABELLED = re.compile(
    rf"(?P<label>(?:[^\W\d]+[- ]){{0,2}}[^\W\d]+):? (?P<sum>{SIZE}(?:(?:\+| \+ ){SIZE})*)", re.IGNORECASE
)


def unreadable(text: str) -> str:
    """In quotes it is no sum, and so is asked about."""
    return f"“{text}”"


def without(text: str, start: int, end: int) -> str:
    return f"{text[:start]} {text[end:]}".strip()


def cut(pattern: re.Pattern[str], text: str) -> tuple[str, str]:
    found = pattern.search(text)
    return (found[0], without(text, *found.span())) if found else ("", text)


def out_of_messages(lines: list[str]) -> list[str]:
    """A messenger heads each message with its date, its time and its author, on the same line or on the one above."""
    found, date = [], ""
    for line in (_BULLET.sub("", each) for each in lines):
        stamp = _STAMP.match(line)
        date, text = (stamp["date"], line[stamp.end() :]) if stamp else (date, line)
        has_own = bool(cut_date(text)[0])
        found.append(text if has_own or not text else f"{date} {text}".strip())
    return found


def cut_date(line: str) -> tuple[str, str]:
    first, _, others = line.partition(" ")
    text = others if WEEKDAYS.meaning(first) else line
    if text != line and (day := re.match(r"\d\d?:? ", text)) and not MONTHS.meaning(text.split()[1]):
        return f"{first} {day[0].rstrip(': ')}", text[day.end() :]
    found = _DATE.match(text)
    if not found or not all(map(MONTHS.meaning, filter(None, found.groups()))):
        return "", line
    rest = text[found.end() :].strip()
    # With no other number on its line, `12.05` may be the sum.
    return ("", line) if re.fullmatch(r"\d+\.\d+", found[0]) and not DIGIT.search(rest) else (found[0], rest)


def cut_labelled(text: str, meanings: set[str]) -> tuple[str, str]:
    """A sum after its words, as in `in 300+200` and `out for 360`."""
    for found in _LABELLED.finditer(text):
        for word in re.finditer(r"\w+", found["label"]):
            if HEADINGS.meaning(found["label"][word.start() :]) in meanings:
                return found["sum"], without(text, found.start() + word.start(), found.end())
    return "", text
