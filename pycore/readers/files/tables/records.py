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
from pycore.readers.files.lexicon import DRAFTS, KINDS
from pycore.readers.files.sheets.grid import LeftOut, row_text, shortened
from pycore.readers.files.sheets.limits import spaced
from pycore.readers.files.sources import Sources, open_sources
from pycore.readers.files.tables.doubts import MOST_EXAMPLES, Doubt, Inquiry, Settings, checksum, say
from pycore.readers.files.tables.finding import pool, tables_of
from pycore.readers.files.tables.formats import completed
from pycore.readers.files.tables.joining import Joining, Part
from pycore.readers.files.tables.reading import Reading, read_table
from pycore.readers.files.tables.roles import IN_NO_SUM, RESULTS, TOTALS, Role
from pycore.readers.files.tables.table import Table
from pycore.readers.log import Log

# The reasons for which something can be left out of a file without changing a total.
_HARMLESS = ("rooms.aside.", "opening.hidden_sheet", "opening.far_note", "opening.empty_archive")
# Kept records may have this for their `sheet`. It is what GG's summaries add up to.
_ROOMS = "PokerCraft"
_MOST_SUBTOTALS = 40
# All the rows of a sheet that was made ready for a month to come are left out for these reasons.
_BLANK = {f"files.left_out.{reason}" for reason in ("above", "no_money", "total")}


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


def open_records(files: Sequence[File], encoding: str = "") -> Work[Opened]:
    sources = yield from open_sources.steps(files, encoding)
    tables: dict[str, Table] = {}
    for table in (completed(table) for grid in sources.sheets for table in tables_of(grid) if table.rows):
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
    counted, passed_over = _choose(readings, from_rooms, inquiry)
    joining = Joining(settings, inquiry)
    log = yield from joining.join([*from_rooms, *(reading.part for reading in counted)])
    _doubt_unread(unread, inquiry)
    # Tables with the same headings share their doubts about columns.
    doubts: dict[object, Doubt] = {}
    for name, own in [*((each.table.name, each.inquiry) for each in counted), ("", inquiry)]:
        for doubt in own.doubts:
            text = say("in_table", table=name, text=doubt.text) if name and len(opened.tables) > 1 else doubt.text
            doubts.setdefault(tuple(option.value for option in doubt.options), doubt._replace(text=text))
    waiting = sum(row.reason.key == "files.left_out.open" for row in log.left_out)
    if not len(log.profit) and waiting > 0.9 * len(log.left_out):
        doubts = {(): Doubt(say("all_open", count=spaced(waiting)), [], refuses="data")}
    elif counted and not len(log.profit) and all(_is_cashiers(each.table) for each in counted):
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


def _choose(readings: list[Reading], from_rooms: list[Part], inquiry: Inquiry) -> tuple[list[Reading], list[LeftOut]]:
    """The tables that hold records, and those that do not. Each is held against the likelier ones."""
    counted, left_out = list(from_rooms), []
    for reading in sorted(readings, key=lambda each: each.rank):
        if counted and (reason := _reason_against(reading, counted, readings, inquiry)):
            left_out.append(LeftOut(reading.table.name, reason))
        else:
            counted.append(reading.part)
    return [reading for reading in readings if reading.part in counted], left_out


def _reason_against(reading: Reading, counted: list[Part], readings: list[Reading], inquiry: Inquiry) -> Phrase | None:
    table, part = reading.table, reading.part
    twins = [other for other in counted if other.table and other.table.scope == table.scope]
    if twins and not DRAFTS.mentions(f"{table.name} {twins[0].name}", "draft"):
        return None
    numbers = [column.numbers for column in table.sample.columns if column.is_numeric and column.sizes.any()]
    is_beyond_doubt = not reading.inquiry.doubts or all(row.reason.key in _BLANK for row in part.log.left_out)
    if not numbers or (reading.is_recognised and not len(part) and is_beyond_doubt):
        return say("left_out.no_sums")
    # A summary's subtotals stand beside its total.
    beside = [each.part for each in readings if each.table.grid is table.grid and each.part not in counted]
    small = [each for each in beside if each.span is None and part.span is None and len(each) <= _MOST_SUBTOTALS]
    sums = [np.array([part.total]), *(np.append(each.log.profit, each.total) for each in small)]
    sums += [np.append([] if reading.is_recognised else each, each.sum()) for each in numbers]
    if part.span is None and len(table.rows) <= _MOST_SUBTOTALS:
        sums += [reading.ledger.column(*RESULTS).numbers[-1:]]
    totals = [sum(each.total for each in counted), *(each.total for each in counted if len(each) > 1)]
    if not twins and any(total and (np.abs(np.concatenate(sums) - total) < 0.011).any() for total in totals):
        return say("left_out.summary")
    is_named_so = DRAFTS.mentions(table.name, "workings") and len(part) < len(counted[0])
    # Beside dated bets, a short table or a list of balances with neither dates nor odds sums them up.
    may_sum_up = len(part) <= _MOST_SUBTOTALS or reading.ledger.source in TOTALS
    is_unlike = may_sum_up and counted[0].log.odds is not None and not reading.ledger.has(Role.ODDS, Role.STATUS)
    is_workings = is_named_so or ((is_unlike or not reading.is_recognised) and counted[0].span)
    if is_workings and part.span is None and not table.grid.separator:
        return say("left_out.workings")
    is_plain = part.log.game == "plain" or part.span is None
    rivals = [other for other in counted if is_plain or other.log.game in {part.log.game, "plain"}]
    alike = [each.part for each in readings if _are_kept_alike(reading, each)]
    if reading.is_recognised and not twins and all(other in alike or _are_apart(part, other) for other in rivals):
        return None
    examples = [text for row in (table.names, *table.rows[:2]) if (text := row_text(row))]
    key, question = f"table-{checksum([table.name, table.scope])}", say("ask.table", name=table.name)
    return None if inquiry.ask(key, question, ["skip", "add"], examples) == "add" else say("left_out.by_choice")


def _are_kept_alike(one: Reading, other: Reading) -> bool:
    """As a sheet for each sport is: single bets, with their sums under the same headings. A summary has no odds."""
    own, its = (
        {
            (role, each.table.sample.column(at).heading.key)
            for at, role in enumerate(each.ledger.layout)
            if role not in IN_NO_SUM
        }
        for each in (one, other)
    )
    is_draft = DRAFTS.mentions(f"{one.table.name} {other.table.name}", "draft")
    is_beside = one.table.grid is other.table.grid and one.table.places[0] == other.table.places[0]
    return own == its and one.ledger.has(Role.ODDS) and one.part.span is not None and not (is_draft or is_beside)


def _are_apart(part: Part, other: Part) -> bool:
    """Whether they cannot be two accounts of the same play: their dates do not meet, or their stakes do not."""
    own, its, stakes, its_stakes = part.span, other.span, part.log.stake, other.log.stake
    if stakes is not None and its_stakes is not None and part.log.game == other.log.game == "cash":
        are_known = not np.isnan(np.concatenate([stakes, its_stakes])).any()
        if are_known and not np.isin(stakes, its_stakes).any():
            return True
    return own is not None and its is not None and (own[1] < its[0] or its[1] < own[0])


def _is_cashiers(table: Table) -> bool:
    """Whether every row is a deposit or a withdrawal."""
    filled = (each for each in table.sample.columns if not each.is_numeric and each.blank.mean() < 0.1)
    return any(each.share(lambda text: KINDS.scan(text)[:1] == ("transfer",)) > 0.9 for each in filled)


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
