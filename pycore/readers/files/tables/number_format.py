"""How a column writes its numbers, and what each of its cells is therefore worth."""

import math
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from pycore.errors import UnreadableError
from pycore.readers.files.lexicon import CURRENCY_CODES, HEADINGS, KINDS, MONTHS, NOTHINGS, SIGNS
from pycore.readers.files.sheets.grid import Cell, text_of
from pycore.readers.files.tables.dates import read_moment
from pycore.readers.values.numbers import (
    MAX_LENGTH,
    Reading,
    currency_named,
    decimal_marks,
    has_two_readings,
    plain,
    read_number,
)
from pycore.readers.values.odds import read_odds
from pycore.readers.values.prices import read_price
from pycore.readers.values.stakes import Stakes, read_stakes

# Larger numbers are no sums of money, and their cubes would leave the range of a float.
LARGEST = 1e13
NOT_A_NUMBER = Reading(math.nan)

DIGITS = re.compile(r"[.,]?[0-9](?:[0-9.,]*[0-9]| (?=[0-9]{3}(?![0-9]))[0-9.,]*[0-9])*+")
SIMPLE = re.compile(r"-?[0-9]{1,12}(?:[.,][0-9]{1,2})?")
_PARTS = re.compile(rf"([^0-9]*?)({DIGITS.pattern})([eE][-+]?[0-9]{{1,3}})?([^0-9]*)")
# A price has two digits or a currency, since `2x1` is how Brazilians write a score.
_EACH, _TIMES = r"([$€£₽]\d[\d.,]*|\d[\d.,]+ ?[$€£₽]?)", r" ?[xх×*] ?"
_SEVERAL = re.compile(rf"([2-9]){_TIMES}{_EACH}|{_EACH}{_TIMES}([2-9])")
# Those who write these signs first group thousands with a comma, and nobody counts tenths of a cent.
_IN_ENGLISH = re.compile(r"(?<![^\W\d])[$£][1-9]\d{0,2},\d{3}(?!\d)")
_ACCOUNTANTS_ZERO = re.compile(r"\W? ?[-–—] ?(?:\W?|р\.|руб\.?)")
_AFTER_PICK = re.compile(r"\(([-+]\d{3,})\)$")
_RACETRACK_FRACTION = re.compile(r"^([1-9]\d*)[-:]([1-9]\d*)$")
_CLOCK = re.compile(r"(\d+):(\d\d)(?::(\d\d))?")
_FROM_AND_TO = re.compile(r"(?:с |from )?(\d\d?)[:.](\d\d) ?(?:-|до|to) ?(\d\d?)[:.](\d\d)")
# After the hours, minutes need no unit.
_SPELLED_OUT = re.compile(r"(?:(\d+(?:[.,]\d+)?) ?[hч][^\W\d]*\.?)? ?(?:(\d+)(?: ?[mм][^\W\d]*\.?|(?(1)|(?!))))?")
_AS_A_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]20\d\d|\d\d?[-. ][^\W\d]{3}\.?|[^\W\d]{3}-\d\d")


@dataclass(frozen=True)
class NumberFormat:
    """Decided once for a column, so that `1.500` in one cell is read as `2.25` in another shows."""

    # The decimal mark. While it is unknown, `1,500` and `1.500` are both taken for thousands.
    mark: str = ""
    # What the heading multiplies by: a thousand, or a hundredth for cents.
    scale: float = 1
    # Odds are American, though a spreadsheet may have dropped their plus.
    is_american: bool = False

    def sum(self, cell: Cell) -> Reading:
        """A number, a price in parts such as `$10+$1`, or several of one price such as `2x200`."""
        if isinstance(cell, float | int) and not isinstance(cell, bool):  # a ticked box is no sum
            reading = Reading(float(cell))
        elif isinstance(cell, Reading):
            reading = cell
        elif is_in_parts(text := text_of(cell)):
            try:
                price = read_price(text, self._number)
            except UnreadableError:
                return NOT_A_NUMBER
            reading = Reading(price.total, price.currency)
        elif several := _SEVERAL.fullmatch(text):
            each = self._number(several[2] or several[3])
            reading = each._replace(value=each.value * int(several[1] or several[4]))
        else:
            reading = self._number(text)
        value = 0.0 if abs(reading.value) < 1 / LARGEST else reading.value * self.scale
        return Reading(value, reading.currency, reading.unit) if abs(value) < LARGEST else NOT_A_NUMBER

    def _number(self, text: str) -> Reading:
        if SIMPLE.fullmatch(text):
            return Reading(float(text.replace(",", ".")))
        if not (parts := _PARTS.fullmatch(_tidy(text))):
            return Reading(0.0) if _ACCOUNTANTS_ZERO.fullmatch(text) or NOTHINGS.meaning(text) else NOT_A_NUMBER
        before, digits, exponent, after = parts.groups("")
        # `£5 e/w` is £5 to win and £5 on the place.
        stakes, after = (2, "") if KINDS.meaning(after) == "each_way" else (1, after)
        unit, _, word = after.rpartition(" ")
        after = unit if KINDS.meaning(word) == "after_stake" else after
        one = _affixes(before, after)
        if has_two_readings(digits) and not exponent and abs(one.value) == 1 and digits[-4] != self.mark:
            digits = digits[:-4] + digits[-3:]
        try:
            size = read_number(digits + exponent, "en", small=True).value
        except UnreadableError:
            return NOT_A_NUMBER
        return Reading(stakes * size * one.value, one.currency, one.unit)

    def hours(self, cell: Cell) -> Reading:
        """`4:30`, `4h 30m`, `4h30` and `20:00-0:30` come with the unit `h`. A bare number has that of its column."""
        text = _tidy(text_of(cell))
        if clock := _CLOCK.fullmatch(text):
            return Reading(int(clock[1]) + int(clock[2]) / 60 + int(clock[3] or 0) / 3600, unit="h")
        if span := _FROM_AND_TO.fullmatch(text):
            start, end = (int(span[at]) + int(span[at + 1]) / 60 for at in (1, 3))
            return Reading((end - start) % 24, unit="h")
        if text and (spelled := _SPELLED_OUT.fullmatch(text)):
            return Reading(float((spelled[1] or "0").replace(",", ".")) + int(spelled[2] or 0) / 60, unit="h")
        return NumberFormat(self.mark or ("," if "," in text else ".")).sum(cell)

    def odds(self, cell: Cell) -> Reading:
        """They may end the name of a pick, as in `Over 2.5 @ 1.9` and `Jets -3 (-110)`."""
        text = _tidy(text_of(cell)).rpartition("@")[2].strip()
        text = found[1] if (found := _AFTER_PICK.search(text)) else _RACETRACK_FRACTION.sub(r"\1/\2", text)
        # With two whole digits they are then no odds at all, and must not pass for decimal ones.
        if self.is_american and re.fullmatch(r"[1-9]\d{2,}(?:[.,]\d+)?|[2-9]\d(?:[.,]0+)?", text):
            text = f"+{text}"
        with suppress(UnreadableError, OverflowError):
            return Reading(odds) if 1 <= (odds := float(read_odds(text, "en"))) < LARGEST else NOT_A_NUMBER
        return NOT_A_NUMBER

    def stakes(self, text: str) -> Stakes | None:
        """`0.25`, `$0.10/$0.25`, `NL25`, or PokerTracker's `$0.25 NL FAST (6 max)`."""
        if _AS_A_DATE.fullmatch(text) and (days := [day for day in read_moment(text) if day >= 1]):
            # A spreadsheet turns `1/2` into 2 January or 1 February. Either way the larger number is the big blind.
            day = date.fromordinal(int(days[0]))
            small, big = sorted((day.day, day.month))
            return Stakes(big) if big <= 3 * small else None
        try:
            stakes = read_stakes(text, self._number, from_tracker=True)
        except UnreadableError:
            return None
        return stakes if stakes.is_usual and 1 / LARGEST < stakes.big < LARGEST else None

    def big_blind(self, cell: Cell) -> Reading:
        if (stakes := self.stakes(text_of(cell))) is None:
            return NOT_A_NUMBER
        return Reading(stakes.big * self.scale, stakes.currency, "named" if stakes.is_named else "")


def marks_in(texts: Iterable[str]) -> set[str]:
    """The marks that these cells can only be using as decimal ones."""
    cells = plain("|".join(text for text in texts if len(text) <= MAX_LENGTH))
    return decimal_marks(set(DIGITS.findall(cells))) or ({"."} if _IN_ENGLISH.search(cells) else set())


def are_american(odds: Iterable[str]) -> bool:
    """Some have a sign, or none is under 100, which no run of decimal odds is."""
    sizes = [found for text in odds if (found := re.fullmatch(r"([-−+]?)(\d+)(?:[.,]\d+)?", text))]
    large = [found[1] for found in sizes if len(found[2]) > 2]
    return any(large) or 0 < len(large) == sum(bool(found[2].strip("0")) for found in sizes)


def is_in_parts(price: str) -> bool:
    return "+" in price[1:] and bool(re.search(r"\d[^+]*(?<!\d[eE])\+", price))


def currency_of(text: str) -> str:
    """A name that is not known stands for itself."""
    return currency_named(_tidy(text)) or _tidy(text).rstrip(".").upper()[:12]


def is_currency(text: str) -> bool:
    return bool(currency_named(text) or CURRENCY_CODES.meaning(text))


def _tidy(text: str) -> str:
    return plain(unicodedata.normalize("NFKC", text)).lower() if len(text) <= MAX_LENGTH else ""


@lru_cache(maxsize=500)
def _affixes(before: str, after: str) -> Reading:
    """What stands around the digits, as a reading of the number one. An accountant's minus is `(1)` or `1-`."""
    word, _, rest = before.partition(" ")
    before = {"plus": rest, "minus": f"-{rest}"}.get(SIGNS.meaning(word), before)
    # A code page that lacks «₽» saves it as a question mark.
    text = f"{before}1{after}".replace("?", "").strip().lstrip("=")
    if ("(" in text and text.endswith(")") and "-" not in text) or text.endswith("-"):
        text = "-" + text.removesuffix("-").replace("(", "").replace(")", "")
    with suppress(UnreadableError):
        return read_number(text, "en")
    worded = re.fullmatch(r"([-+]?1) ?([^\W\d]+)\.?", text) or re.fullmatch(r"([-+]?)([a-z]{3}) 1", text)
    if not worded:
        return NOT_A_NUMBER
    one, word = -1.0 if worded[1].startswith("-") else 1.0, worded[2]
    if HEADINGS.meaning(word) in {"units", "hands", "count"}:
        return Reading(one)
    is_unknown = not (HEADINGS.meaning(word) or MONTHS.meaning(word))
    is_code = CURRENCY_CODES.meaning(word) or (len(word) == 3 and word.isascii() and is_unknown)
    return Reading(one, word.upper()) if is_code else NOT_A_NUMBER
