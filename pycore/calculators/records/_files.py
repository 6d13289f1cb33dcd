"""A reader's files on their way to a log. Importing this loads every reader, so it waits until there is a file."""

import gc
from collections.abc import Iterator, Mapping
from typing import Any

from pycore.calculators.records._case import say
from pycore.calculators.records._replies import read_with_totals
from pycore.errors import InputError, UnreadableError
from pycore.locales import Argument
from pycore.numerics.work import Work, part_of
from pycore.readers.file import File
from pycore.readers.files.tables.doubts import Settings
from pycore.readers.files.tables.records import Opened, Records, open_records
from pycore.readers.files.tables.roles import Role
from pycore.readers.log import LIVE_HANDS_PER_HOUR
from pycore.report.quantities import Amount
from pycore.report.report import Suggestion

GUESS = "auto"
# The share of the time that opening takes.
_OPENING = 0.7
_ABOUT_ENCODING = {"opening.unknown_encoding", "opening.wrong_encoding"}
_SHOWN_AS = {"stake": (Role.BLINDS, Role.OUTLAY), "profit": (Role.PROFIT, Role.GROSS)}


class _Memory:
    """The last files as they were read, so that no answer has them parsed again. It lives in memory alone."""

    def __init__(self) -> None:
        self._opened: tuple[tuple[File, ...], str, Opened] | None = None
        self._read: tuple[Settings, Records] | None = None

    def opened(self, files: tuple[File, ...], encoding: str) -> Work[Opened]:
        if not self._opened or self._opened[:2] != (files, encoding):
            # The old table goes before the new one comes, since a browser's heap never shrinks.
            was_large = self._opened and sum(len(grid.rows) for grid in self._opened[2].sources.sheets) > 1000
            self._opened = self._read = None
            if was_large:
                gc.collect()
            self._opened = files, encoding, (yield from open_records(files, encoding))
        return self._opened[2]

    def records(self, opened: Opened, settings: Settings) -> Work[Records]:
        if not self._read or self._read[0] != settings:
            self._read = None
            self._read = settings, (yield from read_with_totals(opened, settings))
        return self._read[1]


_memory = _Memory()


def read(files: tuple[File, ...], settings: Settings) -> Work[tuple[Opened, Records]]:
    try:
        opened = yield from part_of(_memory.opened(files, settings.encoding), 0, _OPENING)
        return opened, (yield from part_of(_memory.records(opened, settings), _OPENING, _OPENING))
    except UnreadableError as error:
        raise InputError("encoding" if error.reason.key in _ABOUT_ENCODING else "data", error.reason) from None


def settings_of(inputs: Mapping[str, Any]) -> Settings:
    """An input that answers a doubt joins the answers, and overrules them."""
    answers = [f"{name}={inputs[name]}" for name in ("decimal_mark", "date_order") if inputs[name] != GUESS]
    return Settings(
        game=inputs["game"].replace(GUESS, ""),
        columns={name.removesuffix("_column"): text for name, text in inputs.items() if name.endswith("_column")},
        answers=";".join([inputs["answers"], *answers]),
        **{name: inputs[name] for name in ("currency", "player", "sheet", "encoding", "split_by")},
    )


def suggestions(opened: Opened, records: Records, settings: Settings) -> Iterator[Suggestion]:
    """The lists of what the files hold, and what was guessed from them."""
    yield Suggestion("currency", choices=records.joining.currencies)
    yield Suggestion("player", choices=records.joining.players)
    yield Suggestion("sheet", choices=list(opened.tables))
    for ledger in (reading.ledger for reading in records.readings[:1]):
        labels = ledger.table.labels
        yield Suggestion("encoding", ledger.table.grid.encoding or None)
        if records.log.hands is not None:
            pace = say("pace_in_file") if ledger.has(Role.PACE) else Amount(LIVE_HANDS_PER_HOUR)
            yield Suggestion("hands_per_hour", pace)
        for name, chosen in settings.columns.items():
            index = ledger.column(*_SHOWN_AS.get(name) or [Role(name)]).index
            guess: Argument = labels[index] if index >= 0 else say("not_used")
            yield Suggestion(f"{name}_column", None if chosen else guess, choices=labels)


def columns_to_split_by(records: Records) -> list[str]:
    """Those whose values repeat, each name once."""
    labels: dict[str, str] = {}
    for table in (reading.table for reading in reversed(records.by_headings)):
        for label, column in zip(table.labels, table.sample.columns, strict=True):
            if 1 < len(column.distinct) <= len(column.codes) / 2:
                labels[column.name] = label
    return sorted(labels.values(), key=lambda label: (len(label.partition(":")[0]), label))
