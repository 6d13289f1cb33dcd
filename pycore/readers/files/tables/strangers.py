"""Rows that are not records: transfers, idle rows, repeats and rows that have come apart."""

import re
from collections.abc import Iterable

import numpy as np

from pycore.readers.files.lexicon import KINDS, NOTHINGS, SIGNS, kind_of, outcome_of, total_of
from pycore.readers.files.sheets.grid import row_text, texts_of
from pycore.readers.files.tables import bet_rows, totals
from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.dates import looks_like_date
from pycore.readers.files.tables.doubts import checksum, say
from pycore.readers.files.tables.headings import read_heading
from pycore.readers.files.tables.ledgers.bets import BetLedger
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.roles import IN_NO_SUM, MONEY, RESULTS, TOTALS, Role, roles
from pycore.readers.files.tables.rows import Rows
from pycore.readers.files.tables.statements import leave_out_orders
from pycore.readers.files.tables.table import DIGIT, NOT_NOUGHT
from pycore.readers.log import Mask

_WORDS = re.compile(r"\s*[^\W\d]{2}\D*$|.*[^\W\d]{4}").match


class Strangers:
    """A stranger is told by what it says of itself, and by what it lacks that the records have."""

    def __init__(self, ledger: Ledger, rows: Rows) -> None:
        self._ledger, self._rows, self._table = ledger, rows, ledger.table
        self._date, self._has_dates = ledger.column(Role.DATE), ledger.has(Role.DATE)
        # «Total for March 2026» holds a date, but is none.
        self._undated = np.isnan(self._date.moments()).all(axis=1) | self._date.where(total_of, self._date.worded)
        marks = next((found for each in ledger.marks_of_play if (found := ledger.columns(*roles(each)))), [])
        # The rows that lack the marks of play, or nothing where the table has no such column.
        self._bare = ~rows.having(marks, NOT_NOUGHT) if marks and not marks[0].is_by_block else None

    def leave_out(self) -> None:
        """The first reason for a row stands, so the surest come first."""
        ledger, rows = self._ledger, self._rows
        self._broken()
        if isinstance(ledger, BetLedger):
            bet_rows.leave_out_unstaked_legs(ledger, rows)
        totals.leave_out_labelled(ledger, rows, self._undated)
        self._other_kinds()
        self._moneyless()
        self._repeats()
        if isinstance(ledger, BetLedger):
            bet_rows.leave_out_repeated_legs(ledger, rows)
            bet_rows.leave_out_unplaced(ledger, rows)
            bet_rows.leave_out_unsettled(ledger, rows)
        leave_out_orders(ledger, rows)
        totals.leave_out_unlabelled(ledger, rows, self._undated, self._bare)
        self._unlike()

    def _wordy(self) -> Iterable[Column]:
        """The columns in which a row can say what it is. They are read only if some row is under suspicion."""
        sample, marks = self._table.sample, roles("status buy_in blinds odds place hands hours")
        for index, role in enumerate(self._ledger.layout):
            column = sample.column(index)
            is_kinds = role == Role.KIND and Role.KIND in column.heading.roles
            if role in marks or not (column.is_numeric or role == Role.DATE or is_kinds):
                yield self._table.column(index)

    def _broken(self) -> None:
        table, rows, width = self._table, self._rows, len(self._table.names)
        if table.lengths[-1] > width:
            rows.lose(self._shifted(), say("left_out.too_long"), unless=["unheaded"])
        full = [texts for _, row in table.above if sum(map(bool, texts := texts_of(row))) > max(2, width / 2)]
        dated = [row for row in full if any(map(looks_like_date, row[self._date.index :][: self._has_dates]))]
        sums = [at for at, role in enumerate(self._ledger.layout) if role not in IN_NO_SUM]
        if records := [row_text(row) for row in dated if any(DIGIT.search(row[at]) for at in sums if at < len(row))]:
            question = say("ask.lost", count=str(len(records)), reason=say("left_out.above"))
            rows.inquiry.ask(f"lost-{checksum(records)}", question, ["leave"], records)

    def _shifted(self) -> Mask:
        """The rows with more cells than columns, unless something shows that their sums are in their places."""
        ledger, table, width = self._ledger, self._table, len(self._table.names)
        is_long = np.array([bool(row_text(row[width:])) for row in table.rows])
        for check in ledger.checks() if ledger.layout[-1] == Role.UNUSED else ():
            is_long &= ~(np.abs(check - ledger.witnessed) < 0.011) | (ledger.witnessed == 0)
        if ledger.layout[-1] == Role.BALANCE and ledger.source != Role.BALANCE:
            is_long &= ~(np.abs(ledger.ways[Role.BALANCE] - ledger.profit) < 0.011)
        last = max(at for at, role in enumerate(ledger.layout) if role not in IN_NO_SUM)
        if ledger.layout[last] == Role.STATUS:
            return np.asarray(is_long & ~ledger.column(Role.STATUS).where(outcome_of, is_long))
        # A comma before the last number would push it into one of the cells that follow.
        last = max(last, *(each.index for each in table.sample.columns if each.is_numeric), 0)
        may_be_whole = is_long & ~np.isnan(table.column(last).values) & (last + 1 < width)
        for index in np.flatnonzero(may_be_whole).tolist():
            row = texts_of(table.rows[index])
            is_long[index] = not all(map(_WORDS, row[last + 1 : last + 1 + len(row) - width]))
        return is_long

    def _other_kinds(self) -> None:
        ledger, rows, bare = self._ledger, self._rows, self._bare
        is_played = rows.having(ledger.columns(Role.HANDS, Role.HOURS, Role.ODDS), NOT_NOUGHT)
        is_played |= (ledger.outcomes == "won") | (ledger.outcomes == "lost")
        for column in ledger.columns(Role.KIND):
            # A bonus bet is a bet, and «Bonus Hunter» may be a tournament.
            kinds = column.labels(kind_of)
            if Role.KIND not in column.heading.roles and column.share(kinds != "") < 0.8:
                continue
            aside = (kinds == "aside") & ~is_played
            # In a statement, the «payout» that follows a «bet» is a win.
            may_be_play = ledger.mentions("staked").any() if bare is None else ~bare
            unsure = aside & may_be_play & ~column.kinds("transfer")
            aside &= ~unsure | (rows.ask("transfer", unsure, ["not_play", "count"]) == "not_play")
            rows.leave_out(aside, say("left_out.not_play"), column)
            other = {"cash": "mtt", "mtt": "cash"}.get(ledger.game, "neither")
            rows.leave_out(kinds == other, say("left_out.other_game"), column)
        if bare is not None and bare.any():
            rows.leave_out(rows.having([*self._wordy(), self._date], _is_not_play, bare), say("left_out.not_play"))
        # A remark beside a session's hands or a bet's odds does not make it a deposit.
        named = rows.having(self._wordy(), _is_not_play if bare is None else _is_transfer, rows.kept & ~is_played)
        holds_money = named & np.any([rows.none, *(each.sizes > 0 for each in ledger.columns(*MONEY, *TOTALS))], axis=0)
        if rows.ask("transfer", holds_money, ["not_play", "count"]) == "not_play":
            rows.leave_out(named, say("left_out.not_play"))

    def _moneyless(self) -> None:
        """Such as headings that come again, days off, and the noughts of formulas filled down in advance."""
        ledger, rows = self._ledger, self._rows
        sums = ledger.columns(*MONEY, *([ledger.source] if ledger.source in {*TOTALS, Role.RATE, Role.YIELD} else []))
        suspects = self._undated | np.all([each.blank for each in sums], axis=0) if self._bare is None else self._bare
        idle = suspects & ~rows.having(sums, NOT_NOUGHT, suspects)
        is_written = rows.having(sums, lambda text: "0" in text or NOTHINGS.meaning(text), idle)
        names = ledger.columns(Role.TOURNAMENT, Role.PLACE, Role.OUTLAY, Role.BLINDS)
        is_described = (
            ~self._undated | rows.having(names, lambda text: text.strip("0-"), idle) | (len(ledger.layout) < 2)
        )
        is_broken = rows.having(sums, lambda text: text.startswith("#") or "?" in text, idle & ~self._undated)
        is_broken |= rows.having(sums, _tells_of_result, idle) | ledger.moves_balance
        is_decided = (ledger.outcomes == "won") | (ledger.outcomes == "lost") | ~ledger.column(Role.MULTIPLIER).blank
        is_decided |= ledger.column(Role.PLACE).where(NOT_NOUGHT) | rows.corrected
        rows.leave_out(idle & ~(is_written & is_described) & ~is_broken & ~is_decided, say("left_out.no_money"))

    def _repeats(self) -> None:
        ids = self._ledger.column(Role.ID)
        if ids.is_filled and len(ids.distinct) < len(ids.codes):
            first_seen: dict[object, int] = {}
            repeats = [first_seen.setdefault(row, index) != index for index, row in enumerate(self._table.rows)]
            self._rows.leave_out(np.array(repeats) & ~ids.blank, say("left_out.repeat"))

    def _unlike(self) -> None:
        """A row of money that lacks what nearly all the others have may be a total, a bonus or a deposit."""
        ledger, rows, bare, unlike = self._ledger, self._rows, self._bare, self._rows.none
        if self._has_dates and (undated := self._undated & rows.kept).any():
            has_words = self._date.where(lambda text: not re.search(r"\d\W\d|^\W*$", text), undated & ~self._date.blank)
            is_rare = undated.sum() <= max(1, rows.kept.sum() / 10) and (rows.kept & ~undated).sum() > 2
            marks = ledger.columns(Role.BLINDS, Role.OUTLAY, Role.TOURNAMENT, Role.ODDS)
            is_gappy = ~rows.none if bare is None else np.any([rows.none, *(each.blank for each in marks)], axis=0)
            unlike = undated & (has_words | is_gappy if is_rare else has_words & is_gappy)
        # Notes may give some sessions by their buy-in and cash-out, and the others by their result.
        results = ledger.column(*RESULTS)
        is_mixed = bare is not None and results.is_filled and results.blank[~bare].all()
        is_cash = ledger.game == "cash" and not is_mixed
        if bare is not None and is_cash and 2 * (bare & rows.kept).sum() < rows.kept.sum():
            unlike |= bare & ~rows.having(ledger.columns(Role.BLINDS, Role.OUTLAY), NOT_NOUGHT, bare)
        if not self._has_dates:
            blinds = ledger.column(Role.BLINDS)
            unlike |= ~blinds.blank & ~blinds.where(NOT_NOUGHT)
        if ledger.source in TOTALS:  # with no balance in it, no answer could have such a row counted
            rows.leave_out(unlike & ledger.column(ledger.source).blank, say("left_out.not_a_record"))
        rows.leave_out(unlike & ledger.column(*RESULTS).blank & (ledger.profit == 0), say("left_out.not_a_record"))
        if rows.ask("stranger", unlike, ["not_play", "count"]) == "not_play":
            rows.leave_out(unlike, say("left_out.not_a_record"))


def _tells_of_result(text: str) -> bool:
    """As «lost a bit» does, and a heading that comes again does not."""
    return SIGNS.mentions(text, "plus", "minus") and not read_heading(text).is_plain


def _is_transfer(text: str) -> bool:
    return KINDS.mentions(text, "transfer")


def _is_not_play(text: str) -> bool:
    return _is_transfer(text) or kind_of(text) == "aside"
