"""What the summaries of all rooms have in common."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from pycore.errors import UnreadableError
from pycore.readers.files.rooms.format import TextFormat
from pycore.readers.files.rooms.omissions import AsideError, LostError, Omissions
from pycore.readers.files.rooms.tournaments import Tournament, as_logs, kind_of
from pycore.readers.files.rooms.values import count_in, found, moment_in, sums_in
from pycore.readers.files.sheets.limits import spaced
from pycore.readers.log import Log
from pycore.readers.values.numbers import Reading
from pycore.readers.values.prices import Price

# Each takes about a kilobyte until the log is made.
MAX_TOURNAMENTS = 150_000
_NEVER = "(?!)"


class Summaries(TextFormat):
    """A room declares a pattern for each fact. The fact is its group, or the count that `#` stands for."""

    number = re.compile(r"#([0-9]{1,18})")
    buy_in = r"^Buy-In:(.*)"
    entrants: str
    # It shows that the player is out, or has won.
    finish: str
    prize: str
    # The price of each further thing that can be bought, by the pattern of how many were.
    extras: ClassVar[Mapping[str, str]] = {}
    # Or else they are rebuys and add-ons, which buy chips at the same seat.
    are_extras_entries = False
    player = play_money = _NEVER
    # Any of its matches may name the kind of tournament.
    name = r"\A.*"
    # Its matches tell the entries of one tournament apart, where a room writes a summary for each.
    entry = _NEVER

    def __init__(self, omissions: Omissions) -> None:
        super().__init__(omissions)
        self._entries: dict[tuple[int, str, str], Tournament] = {}

    def add(self, number: str, record: str) -> None:
        if re.search(self.play_money, record):
            raise AsideError("play_money")
        buy_in = read_buy_in(found(self.buy_in, record))
        prize = self.won(record)
        extras = []
        for counted, price in self.extras.items():
            if count := count_in(counted, record):
                extras += times(count, read_buy_in(found(price, record)))
        tournament = priced(int(number), buy_in, extras, read_prize(prize))._replace(
            add_ons=0 if self.are_extras_entries else sum(each.value for each in extras),
            entrants=count_in(self.entrants, record) or math.nan,
            date=started(record),
            kind=kind_of(" ".join(re.findall(self.name, record)), buy_in),
            player=found(self.player, record),
            notes=self.notes(record, prize),
        )
        self.keep(tournament, "".join(re.findall(self.entry, record)[:2]))

    def won(self, summary: str) -> str:
        if not re.search(self.finish, summary):
            raise LostError("unfinished")
        return found(self.prize, summary)

    def notes(self, summary: str, prize: str) -> tuple[str, ...]:
        return ("notes.tickets",) if re.search("(?i)entry|ticket", prize) else ()

    def keep(self, tournament: Tournament, entry: str = "") -> None:
        key = tournament.number, tournament.player, entry
        if earlier := self._entries.get(key):
            self.omissions.add(f"#{tournament.number}", AsideError("repeat"))
            # A summary saved before a re-entry or the last bounty knows less than a later one.
            tournament = max(earlier, tournament, key=lambda each: (each.cost, each.prize))
        elif len(self._entries) >= MAX_TOURNAMENTS:
            raise UnreadableError("rooms.too_many_tournaments", limit=spaced(MAX_TOURNAMENTS))
        self._entries[key] = tournament

    def logs(self) -> list[Log]:
        whole: dict[tuple[int, str, str], Tournament] = {}
        for entry in self._entries.values():
            key = entry.number, entry.player, entry.currency
            other = whole.get(key)
            whole[key] = (
                entry._replace(cost=entry.cost + other.cost, prize=entry.prize + other.prize) if other else entry
            )
        return as_logs(self.room, list(whole.values()))


def read_buy_in(text: str) -> list[Reading]:
    """Its parts, each of which must be money."""
    if re.fullmatch(r"free(?:roll)?|бесплатно|gratuit|0", text, re.IGNORECASE):
        return [Reading(0.0)]
    if re.fullmatch(r"[0-9][0-9.,+/ ]*", text):
        raise AsideError("play_money")
    parts = [sums_in(part) for part in re.split("[+/]", text[:200])]
    if not all(parts):
        raise LostError("no_price", text)
    return [each for part in parts for each in part]


def read_prize(text: str) -> list[Reading]:
    """Its parts, as in `20€ + Ticket 5€ + Bounty 3€`. No text is no prize."""
    parts = [sums_in(part) for part in text[:300].split("+")] if text else []
    if not all(parts):
        raise LostError("no_prize", text)
    return [each for part in parts for each in part]


def times(count: int, sums: Sequence[Reading]) -> list[Reading]:
    return [each._replace(value=count * each.value) for each in sums]


def priced(number: int, buy_in: Sequence[Reading], extras: Sequence[Reading], prizes: Sequence[Reading]) -> Tournament:
    """`extras` are paid on top of the first entry. Rooms print a zero in dollars, whatever the other sums are in."""
    currencies = sorted({each.currency for each in (*buy_in, *extras, *prizes) if each.value})
    if len(currencies) > 1:
        raise LostError("two_currencies", ", ".join(currencies))
    price = Price(tuple(each.value for each in buy_in))
    cost = price.total + sum(each.value for each in extras)
    rake = price.fee if price.total else 0.0
    prize = sum(each.value for each in prizes)
    return Tournament(number, "".join(currencies), price.total, cost, prize, math.nan if rake is None else rake)


def started(summary: str) -> float:
    return moment_in(found(r"Tournament started(.{,60})", summary))
