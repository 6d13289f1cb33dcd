"""From one table to its records."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pycore.numerics.work import Work
from pycore.readers.files.lexicon import DRAFTS, KINDS
from pycore.readers.files.sheets.grid import shortened
from pycore.readers.files.tables import cautions, makeup, shares, spins, totals
from pycore.readers.files.tables.choosing import choose_ledger
from pycore.readers.files.tables.chronology import in_order, months_with_no_year
from pycore.readers.files.tables.corrections import Corrections
from pycore.readers.files.tables.currencies import with_currencies
from pycore.readers.files.tables.doubts import Address, Inquiry, Settings
from pycore.readers.files.tables.extras import with_extras
from pycore.readers.files.tables.formats import Format, format_of
from pycore.readers.files.tables.formulas import Formula, formula_for
from pycore.readers.files.tables.headings import are_garbled
from pycore.readers.files.tables.joining import Part
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.remarks import doubt_remarks
from pycore.readers.files.tables.roles import DESCRIPTIVE, Role
from pycore.readers.files.tables.rows import Rows
from pycore.readers.files.tables.second_results import doubt_second_results
from pycore.readers.files.tables.statements import by_bet
from pycore.readers.files.tables.strangers import Strangers
from pycore.readers.files.tables.table import Table
from pycore.readers.files.tables.units import in_money
from pycore.readers.log import Log

_MARKS = {"point": ".", "comma": ","}


class Reading(NamedTuple):
    ledger: Ledger
    known: type[Format] | None
    inquiry: Inquiry
    corrections: Corrections
    formula: Formula | None
    part: Part

    @property
    def table(self) -> Table:
        return self.ledger.table

    @property
    def cells_in_doubt(self) -> set[Address]:
        """A formula's result cannot be typed over, but what it lacks can."""
        cells = {cell for doubt in self.inquiry.doubts if not doubt.chosen for cell in doubt.cells or ()}
        if not self.formula:
            return cells
        own = {(row, column) for row, column in cells if column == len(self.table.names) - 1}
        return cells - own | self.formula.lacking(self.table, {row for row, _ in own})

    @property
    def is_recognised(self) -> bool:
        return not any(doubt.refuses == "profit_column" for doubt in self.inquiry.doubts)

    @property
    def is_cashiers(self) -> bool:
        """It lists deposits and withdrawals, by its name or by every row."""
        filled = (each for each in self.table.sample.columns if not each.is_numeric and each.blank.mean() < 0.1)
        is_named_so = DRAFTS.mentions(self.table.name, "cashier") and not self.ledger.has(
            Role.ODDS, Role.HANDS, Role.HOURS
        )
        return is_named_so or any(
            each.share(lambda text: KINDS.scan(text)[:1] == ("transfer",)) > 0.9 for each in filled
        )

    @property
    def rank(self) -> tuple[int, ...]:
        """The lower, the likelier that the table holds the records themselves and not a summary of them."""
        is_workings = DRAFTS.mentions(self.table.name, "workings")
        is_undated, is_plain = self.part.span is None, self.ledger.game == "plain"
        return self.is_cashiers, not self.is_recognised, is_undated, is_plain, is_workings, -len(self.part)


def read_table(table: Table, settings: Settings) -> Work[Reading]:
    inquiry, known = Inquiry(table.scope, settings.answers), format_of(table.names)
    is_as_meant = inquiry.answers.get("encoding") == "as_it_is" or any(settings.columns.values())
    if are_garbled(table.names) and not is_as_meant:
        cautions.doubt_encoding(table, inquiry)
    if mark := _MARKS.get(inquiry.answers.get("decimal_mark", "")):
        table = table.with_mark(mark)
    corrections = Corrections(table, inquiry.answers)
    formula = formula_for(table, inquiry)
    table = formula.added_to(corrections.applied()) if formula else corrections.applied()
    ledger = yield from choose_ledger(table, known, settings, inquiry)
    yield from _parse(ledger)
    rows = Rows(table, inquiry, corrections.rows, ledger.telling)
    rows.note("corrected", corrections.rows)
    if not ledger.ways:
        log, order = Log(ledger.game, "", np.zeros(0)), np.zeros(0, np.int64)
        return Reading(
            ledger, known, inquiry, corrections, formula, Part(table.name, log, np.zeros(0, np.object_), table, order)
        )
    Strangers(ledger, rows).leave_out()
    yield 0
    cautions.doubt_decimal_mark(ledger, rows)
    doubt_remarks(ledger, rows)
    spins.doubt_shared(ledger, rows)
    log = by_bet(ledger.settle(rows), ledger, rows)
    yield 0
    cautions.doubt_no_losses(ledger, rows, log.profit)
    totals.check_last(ledger, rows)
    log = with_extras(log, ledger, rows)
    if not known:
        makeup.doubt_pay(ledger, rows)
        doubt_second_results(ledger, rows)
        cautions.tell_of_unused(ledger, rows)
    log, currencies = with_currencies(log, ledger, rows)
    log = shares.own_part(in_money(log, ledger, rows), ledger, rows)
    order, dates = in_order(ledger, rows)
    yield 0
    groups = months_with_no_year(ledger) if dates is None else {}
    # In another file the column may have another letter.
    spellings = filter(None, (settings.split_by, settings.split_by.partition(": ")[2]))
    if (split := next((at for at in map(table.find, spellings) if at is not None), None)) is not None:
        groups[settings.split_by] = table.column(split).labels(shortened)
    log = _without_blanks(replace(log, groups=groups).only(order))
    # A report by stake has a win rate in each row, no dates, and few rows of any one stake.
    stakes = 1 if log.stake is None else len(np.unique(log.stake))
    is_summary = ledger.has(Role.RATE) and dates is None and 4 * stakes > len(order)
    notes = [note for note in rows.notes if not (is_summary and note.key == "files.notes.file_order")]
    log = replace(log, currency="", dates=dates, is_summary=is_summary, left_out=rows.left_out, notes=notes)
    # Until it is known which column holds the result, doubts about its rows are idle.
    if any(doubt.refuses == "profit_column" for doubt in inquiry.doubts):
        inquiry.doubts = [doubt for doubt in inquiry.doubts if doubt.refuses]
    return Reading(ledger, known, inquiry, corrections, formula, Part(table.name, log, currencies[order], table, order))


def _without_blanks(log: Log) -> Log:
    numbers = {name: own for name, own in log.arrays.items() if own.dtype != np.object_ and name != "profit"}
    return log.with_arrays({name: None for name, own in numbers.items() if np.isnan(own).all()})


def _parse(ledger: Ledger) -> Work[None]:
    """Reads the long columns in steps. The arithmetic that follows finds them ready."""
    for column in ledger.columns(Role.DATE, Role.START, Role.END):
        yield from column.moments.steps()
    for column in ledger.columns(*(role for role in Role if role not in DESCRIPTIVE and role != Role.STATUS)):
        yield from column.parsed.steps(column.format.sum)
