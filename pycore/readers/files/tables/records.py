"""From a player's files to one log, with the doubts that stand between the two."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pycore.errors import UnreadableError
from pycore.locales import Phrase
from pycore.numerics.work import Work
from pycore.readers.file import File
from pycore.readers.files.sheets.grid import LeftOut, shortened
from pycore.readers.files.sheets.limits import spaced
from pycore.readers.files.sources import Sources, open_sources
from pycore.readers.files.tables.doubts import MOST_EXAMPLES, Doubt, Inquiry, Settings, checksum, say
from pycore.readers.files.tables.finding import pool, tables_of
from pycore.readers.files.tables.formats import completed
from pycore.readers.files.tables.joining import Joining, Part
from pycore.readers.files.tables.reading import Reading, read_table
from pycore.readers.files.tables.selection import select
from pycore.readers.files.tables.sides import with_side_taken, with_totals_graded
from pycore.readers.files.tables.spins import with_prizes
from pycore.readers.files.tables.table import Table
from pycore.readers.log import Log

# The reasons for which something can be left out of a file without changing a total.
_HARMLESS = ("rooms.aside.", "opening.hidden_sheet", "opening.far_note", "opening.empty_archive")
# Kept records may have this for their `sheet`. It is what GG's summaries add up to.
_ROOMS = "PokerCraft"


class Opened(NamedTuple):
    """All that no answer can change, so that files are parsed once."""

    sources: Sources
    tables: dict[str, Table]


class Records(NamedTuple):
    """`log` may be built on only once every doubt has its answer."""

    log: Log
    # Those of the tables that count.
    readings: list[Reading]
    joining: Joining
    doubts: list[Doubt]

    @property
    def open_doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if not doubt.chosen]

    @property
    def by_headings(self) -> list[Reading]:
        """Tables with the same headings are read alike, so the first stands for them all."""
        firsts = {reading.table.scope: reading for reading in reversed(self.readings)}
        return list(reversed(firsts.values()))


def open_records(files: Sequence[File], encoding: str = "") -> Work[Opened]:
    sources = yield from open_sources.steps(files, encoding)
    tables: dict[str, Table] = {}
    found = (table for grid in sources.sheets for table in tables_of(grid) if table.rows)
    for table in (with_prizes(with_totals_graded(with_side_taken(completed(table)))) for table in found):
        name = shortened(table.name) or str(len(tables) + 1)
        table.name = f"{name} ({len(tables) + 1})" if name in tables else name
        tables[table.name] = table
        yield 1
    by_headings: dict[tuple[str, ...], list[Table]] = {}
    for table in tables.values():
        by_headings.setdefault((table.scope, *table.names), []).append(table)
    for twins in (each for each in by_headings.values() if len(each) > 1):
        pool(twins)
    return Opened(sources, tables)


def read_records(opened: Opened, settings: Settings) -> Work[Records]:
    inquiry, sources = Inquiry(checksum([]), settings.answers), opened.sources
    tables = _wanted(opened, settings.sheet, inquiry)
    is_all = not settings.sheet or not tables
    from_rooms = [Part("", log, np.full(len(log.profit), log.currency, np.object_)) for log in sources.logs if is_all]
    unread = [*(sources.left_out if is_all else []), *(row for table in tables for row in table.grid.left_out)]
    if not tables and not from_rooms:
        reason = _nothing_left(unread)
        raise UnreadableError(reason.key, **reason.arguments)
    readings = yield from _read_tables(tables, from_rooms, settings)
    counted, passed_over = select(readings, from_rooms, inquiry)
    joining = Joining(settings, inquiry)
    log = yield from joining.join([*from_rooms, *(reading.part for reading in counted)])
    _doubt_unread(unread, inquiry)
    # Tables with the same headings share their doubts about columns.
    doubts: dict[object, Doubt] = {}
    for name, own in [*((each.table.name, each.inquiry) for each in counted), ("", inquiry)]:
        for doubt in own.doubts:
            text = say("in_table", table=name, text=doubt.text) if name and len(opened.tables) > 1 else doubt.text
            doubts.setdefault(tuple(option.value for option in doubt.options), doubt._replace(text=text))
    reasons = Counter(row.reason.key for row in log.left_out)
    waiting = reasons["files.left_out.open"]
    if not len(log.profit) and 2 * waiting > len(log.left_out) and not reasons["files.left_out.no_outcome"]:
        doubts = {(): Doubt(say("all_open", count=spaced(waiting)), [], refuses="data")}
    elif counted and not len(log.profit) and all(each.is_cashiers for each in counted):
        doubts = {(): Doubt(say("only_transfers"), [], refuses="data")}
    elif not len(log.profit) and not any(doubt.refuses for doubt in doubts.values()):
        doubts[()] = Doubt(_nothing_left(log.left_out), [], refuses="data")
    notes = list(log.notes)
    if len(opened.tables) > 1 and counted:
        names = shortened(", ".join(each.table.name for each in counted), 200)
        notes.insert(0, say("notes.tables", names=names, count=str(len(opened.tables))))
    log = replace(log, left_out=[*unread, *passed_over, *log.left_out], notes=notes)
    return Records(log, counted, joining, list(doubts.values()))


def _wanted(opened: Opened, sheet: str, inquiry: Inquiry) -> list[Table]:
    if sheet in opened.tables:
        return [opened.tables[sheet]]
    if sheet == _ROOMS and opened.sources.logs:
        return []
    if sheet:
        question = say("no_such_sheet", name=shortened(sheet), known=", ".join(opened.tables))
        inquiry.insist("sheet", question, {"": say("box.guess"), **{name: name for name in opened.tables}})
    return list(opened.tables.values())


def _read_tables(tables: list[Table], from_rooms: list[Part], settings: Settings) -> Work[list[Reading]]:
    """Among tables of several games, `game` picks some. It does not have the others read as that game."""
    may_pick = settings.game and len(tables) + len(from_rooms) > 1
    for game in ["", settings.game] if may_pick else [settings.game]:
        readings = []
        for table in tables:
            reading = yield from read_table(table, replace(settings, game=game))
            if any(doubt.refuses == "game" for doubt in reading.inquiry.doubts) and settings.game:
                reading = yield from read_table(table, settings)
            readings.append(reading)
        if any(part.log.game == settings.game for part in [*from_rooms, *(each.part for each in readings)]):
            break
    return readings


def _doubt_unread(unread: Sequence[LeftOut], inquiry: Inquiry) -> None:
    for key in dict.fromkeys(row.reason.key for row in unread if not row.reason.key.startswith(_HARMLESS)):
        rows = [row for row in unread if row.reason.key == key]
        examples = [f"{row.place}: {row.text}".rstrip(": ") for row in rows[:MOST_EXAMPLES]]
        question = say("ask.unread", count=spaced(len(rows)), reason=rows[0].reason)
        inquiry.ask(f"unread-{checksum([key, spaced(len(rows)), *examples])}", question, ["leave"], examples)


def _nothing_left(left_out: Sequence[LeftOut]) -> Phrase:
    if not left_out:
        return say("empty")
    commonest = Counter(row.reason.key for row in left_out).most_common(1)[0][0]
    row = next(row for row in left_out if row.reason.key == commonest)
    return say("nothing_left", line=str(row.place), reason=row.reason, text=row.text and f" ({row.text})")
