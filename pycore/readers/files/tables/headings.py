"""What a column's heading says, taken as a whole: its terms, what qualifies them, and its unit."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pycore.readers.files.lexicon import HEADINGS, TERMS, key_of
from pycore.readers.files.tables.roles import RESULTS, SO_FAR, Role, roles
from pycore.readers.values.numbers import CURRENCY, currency_named

_CURRENCY = re.compile(rf"(?<![^\W_]){CURRENCY}(?![^\W_])|[$€£¥₽₴₸]", re.IGNORECASE)
_PER = re.compile(r"/ ?(?=(?:h|hr|hour|hand|day|session|ч|час)\b)", re.IGNORECASE)
# «Tax 13%» heads sums, where «Tax %» heads rates.
_STATED_RATE = re.compile(r"(?<= )\(?\d+(?:[.,]\d+)? ?%\)?")
_DATA = re.compile(r"^\W*\d|\d[-.,;\t]\d")
# What a heading, or the player, may say that the sums are in.
SCALES = {"cents": 0.01, "thousands": 1000}
_SIDES = ("home", "draw", "away", "over", "under")
# Beside any of these a heading's terms are only a hint. An unknown word has the empty meaning.
_VAGUE = {"", "pause", *_SIDES, "idle", "athlete", "team", "share", "stake_share"}
_COSTS = {"fee", "tax", "rake"}
_GARBLED = re.compile(
    r"\ufffd|\?{3}|[\x80-\x9f─-▓]|[À-ÿ]{3}|[ÐÑÃ][\x80-¿‚-™]|(?:[РС][^\sА-я\x00-\x7f]|Р[°-ї])|\b[а-я][А-Я]{2}"
)


class Heading(NamedTuple):
    # Its letters and digits without a currency, by which a format knows it.
    key: str
    # Every meaning in it, qualifiers included.
    said: frozenset[str]
    # What the column may be, the likeliest first.
    roles: tuple[Role, ...]
    # The games that it speaks for, or none if it suits all.
    games: frozenset[str]
    # Every word is accounted for. Otherwise the roles are only a hint.
    is_plain: bool
    currency: str
    # "bb", "bi" (buy-ins), "units", "rate" (bb/100), "h" or "min".
    unit: str
    scale: float

    @property
    def is_unknown(self) -> bool:
        """It names no role, nor anything that enters no sum, such as a rate, a rating or a distance."""
        return not self.roles and self.said.isdisjoint(
            {"derived", "pause", "idle", "athlete", "team", "share", "count"}
        )

    @property
    def is_qualified(self) -> bool:
        """It says more than that its column has results, as «Profit GG» and «Spins +/-» do."""
        return not self.said <= {"profit", "net", "total", "result", "won", "amount"}

    @property
    def side(self) -> str:
        """Of a match, if it speaks of one."""
        return next((side for side in _SIDES if side in self.said), "")

    @property
    def is_whole(self) -> bool:
        """It says that its sums include their parts."""
        return not self.said.isdisjoint({"total", "with", "cost"})


@lru_cache(maxsize=2000)
def read_heading(name: str) -> Heading:
    sign = _CURRENCY.search(name[:200])
    bare = _CURRENCY.sub(" ", name[:200])
    meanings = [
        meaning for meaning in HEADINGS.scan(_PER.sub(" per ", _STATED_RATE.sub(" ", bare))) if meaning != "filler"
    ]
    if sign and not meanings:
        meanings = ["amount"]
    # «Won incl. rakeback» is about what was won: all that follows the joint only qualifies it.
    joint = next((at for at, each in enumerate(meanings) if at and each in {"with", "without"}), len(meanings))
    head, tail = meanings[:joint], meanings[joint:]
    terms = _strongest(head)
    listed = [roles(TERMS[term]["roles"]) for term in terms]
    named = tuple(dict.fromkeys(role for each in listed for role in each))
    agreed = tuple(role for role in named if all(role in each for each in listed))
    units = [TERMS[each]["unit"] for each in meanings if "unit" in TERMS.get(each, {})]
    return Heading(
        key=key_of(bare),
        said=frozenset(meanings),
        roles=_qualified(agreed or named, set(head), tail),
        games=frozenset(game for term in terms for game in TERMS[term].get("games", "").split()),
        is_plain=bool(agreed or {"running", "monthly"} & {*head}) and _VAGUE.isdisjoint(meanings),
        currency=currency_named(sign[0]) if sign else "",
        unit="" if sign or not units or (units == ["bi"] and Role.OUTLAY in named) else units[-1],
        scale=next((SCALES[each] for each in meanings if each in SCALES), 1),
    )


def _strongest(meanings: Sequence[str]) -> list[str]:
    terms = [each for each in meanings if each in TERMS]
    firm = [term for term in terms if not TERMS[term].get("weak")]
    firm = [term for term in firm if not any(term in TERMS[each].get("over", "").split() for each in firm)]
    # «Slip status» is a status, though «Profit ID» is no profit.
    firm = [term for term in firm if term != "slip"] or firm
    lone = terms[-1:] if _VAGUE.isdisjoint(meanings) or len(meanings) == 1 else []
    # «Break minutes» only gives the unit of something else.
    return [term for term in firm if "unit" not in TERMS[term]] or ("pause" not in meanings and firm) or lone


def _qualified(named: tuple[Role, ...], head: set[str], tail: list[str]) -> tuple[Role, ...]:
    is_result = any(role in RESULTS for role in named)
    if "derived" in head:
        return (Role.FEE_RATE,) if Role.FEE_RATE in named else ()
    if Role.ID in named:  # «Profit ID» is no profit
        return (Role.ID,)
    if "count" in head and not {*named}.isdisjoint({*RESULTS, Role.RECEIVED}) and Role.ENTRIES not in named:
        return ()  # «Wins, no.» counts them
    if "possible" in head:
        return (Role.TO_WIN, Role.TO_RETURN) if is_result else (Role.TO_RETURN,)
    if "monthly" in head:
        return (Role.RUNNING,) if is_result or not named else ()
    if "running" in head:
        so_far = tuple(SO_FAR[role] for role in named if role in SO_FAR)
        return (Role.RUNNING, Role.BALANCE) if is_result or not named or Role.BALANCE in named else so_far
    if is_result and tail[:1] == ["with"] and "rakeback" in tail:
        return (Role.WITH_RAKEBACK,)
    if is_result and _COSTS.intersection(tail):
        return (Role.PROFIT,) if tail[0] == "with" else (Role.GROSS, *[Role.PRIZE] * (Role.PRIZE in named))
    return named


def count_known(row: Sequence[str]) -> int:
    """How many different things a row names, if it is one of headings."""
    headings = (read_heading(cell) for cell in row[:200] if 0 < len(cell) < 80 and not _DATA.search(cell))
    return len({heading.roles[0] for heading in headings if heading.roles and len(heading.said) < 4})


def are_garbled(names: Sequence[str]) -> bool:
    """Whether headings look like text in the wrong code page."""
    is_legible = any(read_heading(name).roles for name in names if name.isalpha() and not name.isascii())
    return any(map(_GARBLED.search, names)) and not is_legible
