"""PokerStars' summaries, saved by the client or sent by e-mail. They list every entrant, and mark none."""

import binascii
import math
import re
from typing import NamedTuple

from pycore.readers.files.rooms.omissions import AsideError, LostError, Omissions
from pycore.readers.files.rooms.summaries.summary import Summaries, priced, read_buy_in, read_prize, started, times
from pycore.readers.files.rooms.tournaments import Tournament, kind_of
from pycore.readers.files.rooms.values import CODE, CURRENCIES, count_in, found, sums_in
from pycore.readers.log import Log
from pycore.readers.values.numbers import Reading

# Place, name, which entry it is, and what follows the country. Both a name and a country may hold brackets.
_ENTRANT = re.compile(
    r"^[ \t]{,9}([0-9]{1,7}): (.{1,60}?)(?: \[([0-9]{1,3})\])? \((?:[^()\n]|\([^()\n]{,60}\)){,80}\),(.{,200})",
    re.MULTILINE,
)
_QUALIFIED = "(qualified for the target tournament)"
# Lines of entrants that are kept, in all, for summaries that do not say whose they are.
_MOST_UNCLAIMED = 100_000


class _Entry(NamedTuple):
    place: int
    ordinal: int
    prize: str


class _Event(NamedTuple):
    """What is the same for all the entrants."""

    number: int
    buy_in: list[Reading]
    seat: list[Reading]
    entrants: float
    date: float
    kind: str


class StarsSummaries(Summaries):
    room = "PokerStars"
    opening = r"PokerStars Tournament #[0-9]"

    def __init__(self, omissions: Omissions) -> None:
        super().__init__(omissions)
        self._names: set[str] = set()
        self._unclaimed: list[tuple[_Event, dict[str, list[_Entry]]]] = []
        self._unclaimed_lines = 0

    def add(self, number: str, record: str) -> None:
        summary = _restored(record)
        if "you did not play in this tournament" in summary:
            raise AsideError("not_played")
        event, entrants = _event(int(number), summary), _entrants(summary)
        if re.search(r"You finished (?:in|the tournament)", summary):
            player, entries = _own_entries(summary, entrants)
            self._names.add(player)
            self.keep(_result(event, player, entries, summary))
        elif not entrants:
            raise LostError("unfinished")
        elif self._unclaimed_lines + len(entrants) > _MOST_UNCLAIMED:
            raise LostError("nobody")
        else:
            self._unclaimed.append((event, entrants))
            self._unclaimed_lines += len(entrants)

    def logs(self) -> list[Log]:
        """A summary that names nobody belongs to the owner of the others. With no others, it may be anybody's."""
        names = self._names - {""}
        for event, entrants in self._unclaimed:
            owners = sorted(names & entrants.keys()) if names else list(entrants)
            failure = None if owners else LostError("nobody")
            for owner in owners:
                try:
                    self.keep(_result(event, owner, entrants[owner]))
                except LostError as error:
                    failure = error
            if failure:
                self.omissions.add(f"#{event.number}", failure)
        self._unclaimed.clear()
        return super().logs()


def _restored(summary: str) -> str:
    """Without the escapes of a saved e-mail, and with the sign that the currency's code calls for."""
    if re.search(r"=20$|^Buy-In: =", summary, re.MULTILINE):
        summary = binascii.a2b_qp(summary.encode(errors="replace")).decode(errors="replace")
    if marks := re.search(
        rf"^(?:Buy-In|Total Prize Pool): ([^0-9\n]{{1,4}})[0-9].{{,60}} ({CODE})", summary, re.MULTILINE
    ):
        sign, code = marks.groups()
        summary = re.sub(rf"{re.escape(sign)}(?=[0-9])", CURRENCIES[code], summary)
    return summary


def _event(number: int, summary: str) -> _Event:
    head = summary[:1000].partition("Tournament started")[0]
    is_free = re.search(r"^Freeroll", head, re.MULTILINE)
    buy_in = read_buy_in("free" if is_free else found(r"^Buy-In:(.*)", head))
    # The sign of a seat's fee is left out.
    target = found(r"^Target Tournament.{,30}Buy-In:(.{,60})", head)
    seat = sums_in(re.sub(r"/(?=[0-9])", f"/{target[:1]}", target))
    entrants = count_in(r"^# players", head) or math.nan
    pool = sum(each.value for each in sums_in(found(r"^Total Prize Pool:(.*)", head))) or math.nan
    paid_in = entrants * buy_in[0].value
    if entrants == 3 and paid_in and not math.isclose(pool, paid_in):
        kind = "spin"
    elif "Target Tournament" in head:
        kind = "satellite"
    else:
        # The client adds the bounty to the first part of the buy-in, and only a pool that falls short shows it.
        kind = kind_of("", buy_in, has_bounties=pool < 0.95 * paid_in)
    return _Event(number, buy_in, seat, entrants, started(summary), kind)


def _entrants(summary: str) -> dict[str, list[_Entry]]:
    entrants: dict[str, list[_Entry]] = {}
    for line in _ENTRANT.finditer(summary):
        entrants.setdefault(line[2], []).append(_Entry(int(line[1]), int(line[3] or 1), line[4].strip()))
    return entrants


def _own_entries(summary: str, entrants: dict[str, list[_Entry]]) -> tuple[str, list[_Entry]]:
    place = count_in(r"You finished (?:the tournament )?in #", summary)
    # One who is out while registration is open has no place yet, and no prize. A short e-mail lists nobody.
    if not place or not entrants:
        award = found(r"\bAn? (.{,40}) award has been credited", summary)
        if not award and (place == 1 or re.search("(?i)qualified|ticket|award", summary.partition("You finished")[2])):
            raise LostError("no_prize")
        return found(r"^Dear (.{,60}),", summary), [_Entry(place, 1, award)]
    tied = {name: own for name, own in entrants.items() if any(entry.place == place for entry in own)}
    if len({tuple(entry.prize for entry in own) for own in tied.values()}) != 1:
        raise LostError("nobody")
    name, entries = next(iter(tied.items()))
    return name if len(tied) == 1 else "", entries


def _result(event: _Event, player: str, entries: list[_Entry], summary: str = "") -> Tournament:
    """Only the player's own `summary` states their rebuys and bounties."""
    stated = re.findall(r"You made .{,60}? for a total of (.{,40})", summary)
    extras = [each for text in stated for each in read_prize(text)]
    bounties = read_prize(found(r"You (?:collected|won) .{,20}bount.{,20} total of (.{,40})", summary))
    prizes = list(bounties)
    for entry in entries:
        if entry.prize == "still playing":
            raise LostError("unfinished")
        if _QUALIFIED in entry.prize:
            if not event.seat:
                raise LostError("no_prize", _QUALIFIED)
            prizes += event.seat
        prizes += read_prize(entry.prize.replace(_QUALIFIED, "").strip())
    if not stated:
        extras = times(max(entry.ordinal for entry in entries) - 1, event.buy_in)
    notes = {
        "notes.tickets": any(re.search("qualified|ticket", entry.prize, re.IGNORECASE) for entry in entries),
        "warning.no_bounties": event.kind == "knockout" and not bounties,
    }
    return priced(event.number, event.buy_in, extras, prizes)._replace(
        add_ons=sum(each.value for each in extras) if re.search("You made .{,20}(?:rebuy|addon)", summary) else 0,
        entrants=event.entrants,
        date=event.date,
        kind="knockout" if bounties and event.kind == "regular" else event.kind,
        player=player,
        notes=tuple(note for note, holds in notes.items() if holds),
    )
