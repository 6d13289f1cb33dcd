"""From one table to its records."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pycore.numerics.arrays import Floats, Integers
from pycore.numerics.work import Work
from pycore.readers.file import ENCODINGS
from pycore.readers.files.lexicon import FLAGS, KINDS, total_of
from pycore.readers.files.sheets.grid import BATCH, row_text, shortened, texts_of
from pycore.readers.files.tables.choosing import choose_ledger
from pycore.readers.files.tables.chronology import in_order
from pycore.readers.files.tables.column import BLANKS, Column, letter
from pycore.readers.files.tables.currencies import currencies_of
from pycore.readers.files.tables.doubts import Doubt, Inquiry, Option, Settings, checksum, say
from pycore.readers.files.tables.formats import Format, format_of
from pycore.readers.files.tables.headings import SCALES, are_garbled, read_heading
from pycore.readers.files.tables.joining import Part
from pycore.readers.files.tables.ledgers.arithmetic import zeroed
from pycore.readers.files.tables.ledgers.ledger import Arrays, Ledger
from pycore.readers.files.tables.number_format import DIGITS
from pycore.readers.files.tables.roles import DESCRIPTIVE, MONEY, RESULTS, TOTALS, Role, roles
from pycore.readers.files.tables.rows import Rows
from pycore.readers.files.tables.scoring import may_be_money
from pycore.readers.files.tables.strangers import Strangers
from pycore.readers.files.tables.table import Table
from pycore.readers.log import Labels, Log
from pycore.readers.values.numbers import has_two_readings

_WORD_AND_NUMBER = re.compile(r"[^\W\d]\W{1,3}\d|^\d [^\W\d]")
_WORDY = roles("unused kind tournament")
_MARKS = {"point": ".", "comma": ","}
# This many results with no loss among them are more likely payouts.
_SURELY_A_LOSS = 10


class Reading(NamedTuple):
    ledger: Ledger
    known: type[Format] | None
    inquiry: Inquiry
    part: Part

    @property
    def table(self) -> Table:
        return self.ledger.table

    @property
    def is_recognised(self) -> bool:
        return not any(doubt.refuses == "profit_column" for doubt in self.inquiry.doubts)

    @property
    def rank(self) -> tuple[bool, bool, bool, int]:
        """The lower, the likelier that the table holds the records themselves and not a summary of them."""
        return not self.is_recognised, self.part.span is None, self.ledger.game == "plain", -len(self.part)


def read_table(table: Table, settings: Settings) -> Work[Reading]:
    inquiry, known = Inquiry(table.scope, settings.answers), format_of(table.names)
    is_as_meant = inquiry.answers.get("encoding") == "as_it_is" or any(settings.columns.values())
    if are_garbled(table.names) and not is_as_meant:
        _doubt_encoding(table, inquiry)
    if mark := _MARKS.get(inquiry.answers.get("decimal_mark", "")):
        table = table.with_mark(mark)
    ledger = yield from choose_ledger(table, known, settings, inquiry)
    yield from _parse(ledger)
    rows = Rows(table, inquiry, [column.index for column in ledger.columns(Role.DATE, *MONEY, Role.STATUS)])
    if not ledger.ways:
        log, order = Log(ledger.game, "", np.zeros(0)), np.zeros(0, np.int64)
        return Reading(ledger, known, inquiry, Part(table.name, log, np.zeros(0, np.object_), table, order))
    Strangers(ledger, rows).leave_out()
    yield 0
    _doubt_decimal_mark(ledger, rows)
    _doubt_uncounted(ledger, rows)
    arrays = ledger.settle(rows) | _beside_results(ledger)
    yield 0
    _doubt_no_losses(ledger, rows, arrays["profit"])
    _check_own_total(ledger, rows)
    if "rakeback" not in arrays and ledger.game in {"cash", "mtt"} and not arrays.get("in_bb"):
        arrays |= _rakeback_in_rows(ledger, rows)
    if not known:
        _tell_of_unused(ledger, rows)
    currencies, stake_currency = currencies_of(ledger, rows, arrays)
    order, dates = in_order(ledger, rows)
    yield 0
    if scale := SCALES.get(inquiry.answers.get("unit", "")):
        sums = {"profit", "cost", "rake", "rakeback", "profit_ev", *(["stake"] if ledger.game != "cash" else [])}
        arrays |= {name: arrays[name] * scale for name in sums & arrays.keys()}
    profit, arrays = arrays.pop("profit")[order], dict(_taken_in_order(arrays, order))
    if (split := table.find(settings.split_by) if settings.split_by else None) is not None:
        arrays["groups"] = {settings.split_by: table.column(split).labels(shortened)[order]}
    # A report by stake has a win rate in each row, no dates, and few rows of any one stake.
    stakes = np.unique(arrays.get("stake", 0))
    is_summary = ledger.has(Role.RATE) and dates is None and 4 * len(stakes) > len(order)
    notes = [note for note in rows.notes if not (is_summary and note.key == "files.notes.file_order")]
    log = Log(
        ledger.game, "", profit, dates=dates, is_summary=is_summary, left_out=rows.left_out, notes=notes, **arrays
    )
    # Until it is known which column holds the result, doubts about its rows are idle.
    if any(doubt.refuses == "profit_column" for doubt in inquiry.doubts):
        inquiry.doubts = [doubt for doubt in inquiry.doubts if doubt.refuses]
    part = Part(table.name, replace(log, stake_currency=stake_currency), currencies[order], table, order)
    return Reading(ledger, known, inquiry, part)


def _taken_in_order(arrays: Arrays, order: Integers) -> Iterator[tuple[str, Floats | Labels]]:
    """Those that hold anything. It empties `arrays` as it goes, so that a long log is never in memory twice."""
    for name in list(arrays):
        own = arrays.pop(name)[order]
        if own.dtype == np.object_ or not np.isnan(own).all():
            yield name, own


def _parse(ledger: Ledger) -> Work[None]:
    """Reads the long columns in steps. The arithmetic that follows finds them ready."""
    for column in ledger.columns(Role.DATE, Role.START, Role.END):
        yield from column.moments.steps()
    for column in ledger.columns(*(role for role in Role if role not in DESCRIPTIVE and role != Role.STATUS)):
        yield from column.parsed.steps(column.format.sum)


def _doubt_encoding(table: Table, inquiry: Inquiry) -> None:
    headings, options = ", ".join(name for name in table.names if not name.isascii())[:60], {}
    for encoding, name in ENCODINGS.items() if table.grid.encoding else ():
        other = headings.encode(table.grid.encoding, "ignore").decode(encoding, "replace")
        if other and encoding != "utf-16" and not are_garbled([other[:-1]]):
            options[other] = Option(f"{name}: {other[:30]}", "encoding", encoding)
    as_it_is = inquiry.option(say("answer.as_it_is"), {"encoding": "as_it_is"})
    inquiry.doubts += [Doubt(say("ask.encoding"), [*options.values(), as_it_is], [row_text(table.names)], "encoding")]


def _doubt_decimal_mark(ledger: Ledger, rows: Rows) -> None:
    for column in ledger.columns(*MONEY, *TOTALS, *roles("blinds hands rakeback ev")):
        texts = (cell for cell in column.distinct if isinstance(cell, str))
        if column.format.mark or not any("." in text or "," in text for text in texts):
            continue
        if (unclear := column.where(lambda text: any(map(has_two_readings, DIGITS.findall(text))), rows.kept)).any():
            question = say("ask.decimal_mark", **(first := rows.first_cell(unclear, column)))
            answers = ["point", "comma"] if "," in first["text"] else ["comma", "point"]
            rows.inquiry.ask("decimal_mark", question, answers, rows.examples(unclear), refuses="decimal_mark")
            return


def _doubt_uncounted(ledger: Ledger, rows: Rows) -> None:
    """Cells that bear on a result but are no sums: a share sold, or a rebuy or a cash-out that is told in words."""
    for column in ledger.table.sample.columns if ledger.source not in RESULTS else ():
        if (role := ledger.layout[column.index]) not in _WORDY or column.index in ledger.chosen:
            continue
        said = column.heading.said
        texts = [text for cell in column.distinct if (text := str(cell)) not in BLANKS and text.strip("0%., ")]
        if "share" not in said and (said.isdisjoint({"rebuys", "top_up"}) or column.is_numeric):
            texts = [text for text in texts if _tells_of_money(text, role, ledger)]
        if cells := [shortened(text) for text in texts if FLAGS.meaning(text) != "no"]:
            question = say("ask.uncounted", column=column.name)
            rows.inquiry.ask(f"uncounted-{letter(column.index)}", question, ["without"], cells)
            if "rebuys" in said and column.is_flags:
                rows.inquiry.also_offer(say("answer.one_rebuy"), {letter(column.index): Role.REENTRIES})
            if any(KINDS.mentions(text, "free_bet") for text in texts):
                rows.inquiry.also_offer(say("answer.free"), {letter(column.index): Role.FREE_BET})


def _tells_of_money(remark: str, role: Role, ledger: Ledger) -> bool:
    if role == Role.UNUSED and not ledger.has(Role.FREE_BET) and ledger.game == "bets":
        return KINDS.mentions(remark, "free_bet", *(["sold"] if ledger.source == Role.ODDS else []))
    # A tournament's name may say that it allows rebuys.
    words = ["bullets"] if role == Role.TOURNAMENT else ["bullets", "rebought"]
    return KINDS.mentions(remark, *words) and bool(_WORD_AND_NUMBER.search(remark))


def _doubt_no_losses(ledger: Ledger, rows: Rows, profit: Floats) -> None:
    """A log with no loss in it more likely gives payouts for its results, or for its payouts what a win would pay."""
    column, source = ledger.column(ledger.source), ledger.source
    least = _SURELY_A_LOSS if column.heading.said & {"profit", "net"} or ledger.game == "cash" else 3
    if column.index in ledger.chosen or ledger.has(Role.STATUS) or rows.kept.sum() < least:
        return
    if source in RESULTS and not ledger.checks() and profit[rows.kept].min() >= 0:
        topic, answers = "no_losses", {"after_costs": Role.PROFIT}
    elif [*ledger.ways] == [Role.PRIZE] and ledger.has(Role.ODDS) and (column.values[rows.kept] > 0).all():
        topic, answers = "all_paid", {"paid": Role.PRIZE, "if_won": Role.TO_RETURN}
    else:
        return
    options = [rows.inquiry.option(say(f"answer.{key}"), {letter(column.index): role}) for key, role in answers.items()]
    rows.inquiry.doubts.append(Doubt(say(f"ask.{topic}", column=column.name), options))
    for kinds in ledger.columns(Role.KIND) if topic == "no_losses" else ():
        if words := [str(cell) for cell in kinds.distinct[:BATCH] if KINDS.meaning(str(cell)) == "staked"]:
            signs = {letter(kinds.index): Role.STATUS, **{f"outcome-{checksum([word])}": "lost" for word in words}}
            rows.inquiry.also_offer(say("answer.staked", word=shortened(words[0])), signs)


def _check_own_total(ledger: Ledger, rows: Rows) -> None:
    """Says so if the table ends in a total of its own that is not the sum of its rows."""
    stated = ledger.column(Role.PROFIT).values
    totals = [row.place for row in rows.left_out if row.reason.key == "files.left_out.total"]
    if totals == [ledger.table.places[-1]] and total_of(row_text(ledger.table.rows[-1])) == "total":
        sums = np.nansum(stated[rows.kept]), np.nansum(stated[:-1]), np.nansum(ledger.profit[rows.kept])
        if min(abs(stated[-1] - each) for each in sums) > max(1, 0.001 * abs(sums[0])):
            rows.notes.append(say("notes.other_total", total=f"{stated[-1]:.10g}"))


def _tell_of_unused(ledger: Ledger, rows: Rows) -> None:
    """Expenses may belong in the total, and so may any column of money where the result is worked out."""
    sample = ledger.sample
    unused = (each for each in sample.table.columns if ledger.layout[each.index] == Role.UNUSED and each.is_numeric)
    is_stated = ledger.source in RESULTS
    names = [
        each.name for each in unused if "expense" in each.heading.said or (not is_stated and may_be_money(sample, each))
    ]
    if names:
        rows.notes.append(say("notes.unused", names=shortened(", ".join(names), 120)))


def _beside_results(ledger: Ledger) -> Arrays:
    arrays: Arrays = {}
    if ledger.has(Role.RAKEBACK):
        arrays["rakeback"] = ledger.amount(Role.RAKEBACK)
    elif ledger.has(Role.WITH_RAKEBACK) and ledger.source != Role.WITH_RAKEBACK:
        arrays["rakeback"] = zeroed(ledger.column(Role.WITH_RAKEBACK).values - ledger.profit)
    if names := ledger.column(Role.PLAYER) if ledger.has(Role.PLAYER) else _names_in_ledger(ledger):
        arrays["players"] = names.labels(str)
    return arrays


def _rakeback_in_rows(ledger: Ledger, rows: Rows) -> Arrays:
    """It may have a row of its own, as below each month. It then goes with the record above it."""
    column, kept = ledger.column(*RESULTS), np.flatnonzero(rows.kept)
    paid = [
        at
        for at in np.flatnonzero(~rows.kept & (column.values > 0))[:BATCH].tolist()
        if any(read_heading(text).roles == (Role.RAKEBACK,) for text in texts_of(ledger.table.rows[at]))
    ]
    # The last may be the sum of the others.
    if len(paid) > 2 and np.isclose(column.values[paid[-1]], column.values[paid[:-1]].sum()):
        paid.pop()
    if not paid or not kept.size or len({*column.currencies.tolist()} - {""}) > 1:
        return {}
    rows.notes.append(say("notes.rakeback_rows"))
    above = kept[(np.searchsorted(kept, paid) - 1).clip(0)]
    return {"rakeback": np.bincount(above, column.values[paid], len(rows.kept))}


def _names_in_ledger(ledger: Ledger) -> Column | None:
    """In a home game each night's results cancel out, but for the rake, and each name comes once a night."""
    sample = ledger.sample
    nights, profit = sample.column(Role.DATE).codes, zeroed(sample.profit)
    sums, sizes = np.bincount(nights, profit), np.bincount(nights, np.abs(profit))
    cancel = (np.abs(sums) <= 0.03 * sizes)[sizes > 0]
    is_exact = len(profit) > 3 and not np.round(sums, 2).any()
    if ledger.game == "bets" or not (cancel.sum() >= (1 if is_exact else 2) and cancel.mean() >= 0.8):
        return None
    for column in sample.table.columns:
        is_free = ledger.layout[column.index] in {Role.UNUSED, Role.TOURNAMENT} and column.index not in ledger.chosen
        if is_free and not column.is_numeric and len({*zip(nights, column.codes, strict=True)}) == len(nights):
            return ledger.table.column(column.index)
    return None
