"""Sessions on a line each, such as `3.09 club 5h +125`."""

import re
from collections.abc import Iterator

from pycore.readers.files.lexicon import HEADINGS, NOTHINGS, SIGNS, outcome_of, total_of
from pycore.readers.files.tables.jottings.lines import (
    MOST,
    SIZE,
    Record,
    cut,
    cut_date,
    cut_labelled,
    unreadable,
    without,
)
from pycore.readers.files.tables.table import DIGIT

_YEAR = re.compile(r"(?<![^ ])20[12]\d(?![^ ])")
_HOURS = re.compile(r"\d+(?:[.,]\d+)? ?(?:h|hrs?|hours?|ч|час\w*)\b", re.IGNORECASE)
_HANDS = re.compile(r"(?<![-+−\w.,$€£])\d+(?:,\d{3})* ?(?:hands|рук\w?|раздач\w?)\b", re.IGNORECASE)
_BLINDS = re.compile(r"\$?[\d.]+/\$?[\d.]+(?:/[\d.]+)?|\b(?:nl|plo|нл|пло)\d{2,}|\b\d+nl\b", re.IGNORECASE)
# A table's limit, or a place.
_NO_SUM = re.compile(
    rf"{SIZE} (?:tables?|min|minimum|a hand|a spin|место)\b|(?:\bстол|\bпо|\blimit|\bлимит) {SIZE}", re.IGNORECASE
)
_SUM = re.compile(rf"(?P<words>(?:[^\W\d]+ ){{1,2}})?(?<!\w)(?P<sign>\+ ?|[-−–])?(?P<size>{SIZE})", re.IGNORECASE)
_LONE_SUM = re.compile(r"(?<![\w.,])\d[\d.,]+(?![\w.,])|\d ?[kк]\b|[$€£]\d")
_PRICE = re.compile(r"(?<![^ ])[$€£]\d[\d.,]*(?:\+[$€£]?\d[\d.,]*)*")
# Roubles mostly go with no sign.
_BARE_PRICE = re.compile(r"(?<=[а-я] )(?:\d+00|\d+к)(?=[ ,]|$)", re.IGNORECASE)
_ADDED = re.compile(rf"\+ ?([^\W\d][\w-]+)(?: ({SIZE}))?", re.IGNORECASE)
_AT_A_PRICE = re.compile(rf"\b([1-9]) ([^\W\d][\w-]+) (?:по|at|@) ({SIZE})(?: each)?", re.IGNORECASE)
_BOUGHT_AGAIN, _TAKEN_OUT = {"rebuys", "top_up"}, {"out", "cash_out", "withdrawal"}
_OUT = re.compile(r"(?:knocked|(?<!ed)(?<!cash)) out$", re.IGNORECASE)
_PRIZE = re.compile(rf"(?:(?:\b\d+(?:st|nd|rd|th)|#\d+) for|\bcashed(?: for)?|\bприз\w*) ({SIZE})", re.IGNORECASE)


def sessions_in(lines: list[str]) -> list[Record]:
    """None unless most lines give a result, and some are losses."""
    records = list(_records(lines))
    # What came back goes in one column, which is a tournament's if any line names a prize.
    if any(each.prize for each in records):
        records = [each._replace(prize=each.cash_out or each.prize, cash_out="") for each in records]
    sessions = [each for each in records if each.result or each.buy_in]
    # Beside «W» or «lost», a number with a sign is a handicap or odds.
    plain = [each for each in sessions if each.buy_in or not (DIGIT.search(each.notes) or _tells_outcome(each.notes))]
    has_words = any(each.date or each.notes for each in plain)
    has_losses = any(each.buy_in or each.result[:1] == "-" for each in plain)
    return records if has_words and has_losses and len(plain) >= max(2, MOST * len(sessions)) else []


def _records(lines: list[str]) -> Iterator[Record]:
    parted = [cut_date(line) for line in lines]
    # A bare sum is a win only where a minus is the one sign in use, and no line gives a buy-in.
    marks_wins = any(
        _sign_of(found) and found["sign"] in {None, "+", "+ "} for line in lines for found in _SUM.finditer(line)
    )
    marks_wins = marks_wins or any(_with_buy_in(text) or _with_price(text) for _, text in parted)
    # Among dated lines, a bare number in one with no date may belong to a title or a remark.
    are_dated, stake = sum(bool(date) for date, _ in parted) > len(lines) / 2, ""
    for line, (date, text) in zip(lines, parted, strict=True):
        hours, rest = cut(_HOURS, text)
        blinds, rest = cut(_BLINDS, rest)
        hands, rest = cut(_HANDS, rest)
        expenses, rest = cut_labelled(rest, {"expense"})
        rest = _NO_SUM.sub("", _AT_A_PRICE.sub(_spelled_out, rest))
        rest = rest if date else _YEAR.sub("", rest)
        record = (
            _with_buy_in(rest)
            or _with_price(rest)
            or _with_result(rest, marks_wins=marks_wins or (are_dated and not date))
        )
        if date or ((record.result or record.buy_in) and not total_of(line)):
            yield record._replace(date=date, hours=hours, hands=hands, blinds=blinds or stake, expenses=expenses)
        else:  # a total, or a title, whose blinds serve the sessions below it
            stake = blinds or stake
            yield Record(notes=line)


def _spelled_out(found: re.Match[str]) -> str:
    """`2 rebuys at 50` is `rebuys 50+50`."""
    is_each = HEADINGS.meaning(found[2]) in _BOUGHT_AGAIN
    return f"{found[2]} {'+'.join([found[3]] * int(found[1]))}" if is_each else found[0]


def _is_bust(text: str) -> bool:
    return NOTHINGS.mentions(text, "bust") or text.endswith("мимо")


def _with_buy_in(text: str) -> Record | None:
    """As in `in 300 rebuy 200 out 425`. Any other sum on the line may have been paid too."""
    buy_in, rest = cut_labelled(text, {"in", "entered", "buy_in", "outlay"})
    # A deposit is a session's only on a line that says what became of it.
    if not buy_in and (cut_labelled(text, _TAKEN_OUT)[0] or _is_bust(text)):
        buy_in, rest = cut_labelled(text, {"deposit"})
    if not buy_in:
        return None
    while (again := cut_labelled(rest, _BOUGHT_AGAIN))[0]:
        buy_in, rest = f"{buy_in}+{again[0]}", again[1]
    cash_out, rest = cut_labelled(rest, _TAKEN_OUT)
    prize, rest = ("", rest) if cash_out else cut_labelled(rest, {"prize", "payout"})
    cash_out = cash_out or prize
    record = Record(notes=rest) if cash_out else _with_result(rest, marks_wins=True)
    if cash_out and _LONE_SUM.search(rest):
        cash_out = unreadable(text)
    elif not cash_out and not record.result:
        cash_out = "0" if _is_bust(rest) or outcome_of(rest.rpartition(" ")[2]) == "lost" else unreadable(text)
    return record._replace(buy_in=buy_in, cash_out=cash_out, prize=prize)


def _with_price(text: str) -> Record | None:
    """A tournament, as in `$55 turbo - bust` and `Wynn $400 - 4th for $2,400`."""
    prize = _PRIZE.search(text)
    price, rest = cut(_PRICE, without(text, *prize.span()) if prize else text)
    price, rest = (price, rest) if price else cut(_BARE_PRICE, rest)
    if not price or SIGNS.mentions(text.partition(price)[0], "plus", "minus"):
        return None
    if not (prize or _is_bust(rest) or (text.startswith(price) and _OUT.search(rest))):
        return None
    if (again := _ADDED.search(rest)) and HEADINGS.meaning(again[1]) == "rebuys":
        price, rest = f"{price}+{again[2] or price}", without(rest, *again.span())
    return Record(
        buy_in=price, prize=unreadable(text) if _LONE_SUM.search(rest) else prize[1] if prize else "0", notes=rest
    )


def _sign_of(found: re.Match[str]) -> str:
    words = (found["words"] or "").split()
    said = next(filter(None, (SIGNS.meaning(" ".join(words[at:])) for at in range(len(words)))), "")
    sign = found["sign"] or {"plus": "+", "minus": "-"}.get(said, "")
    return sign and ("+" if sign[0] == "+" else "-")


def _with_result(text: str, *, marks_wins: bool) -> Record:
    """Where it is unclear which number is the result or what its sign is, the text stands for it."""
    sums = list(_SUM.finditer(text))
    signed = [found for found in sums if _sign_of(found)]
    # In `Aria - 200` the dash may be a minus.
    may_be_win = not marks_wins and not re.search(r"[-−–] \W?\d", text)
    if len(sums) == 1 and (may_be_win or sums[0]["size"] == "0"):
        signed = sums
    if len(signed) != 1:
        return Record(result=unreadable(text) if sums else "0" * NOTHINGS.mentions(text, "even"), notes=text)
    (found,) = signed
    words = [word for word in (found["words"] or "").split() if not SIGNS.meaning(word)]
    notes = f"{text[: found.start()]}{' '.join(words)}{text[found.end() :]}".strip(" -–—,:")
    return Record(result=_sign_of(found) + found["size"], notes=notes)


def _tells_outcome(remark: str) -> bool:
    """In its last word, or in a letter. «Red Rock» is a casino, and «KK v AA» a hand."""
    words = remark.split()
    return any(outcome_of(word) for word in words if (len(word) == 1 and word != "v") or word == words[-1])
