"""A second column of results, which may be the player's own part of the first, or belong to other play."""

import numpy as np

from pycore.readers.files.tables.column import Column, letter
from pycore.readers.files.tables.ledgers.arithmetic import zeroed
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.leftovers import ALIKE, follows, is_another_result
from pycore.readers.files.tables.roles import RESULTS, Role
from pycore.readers.files.tables.rows import Rows


def doubt_second_results(ledger: Ledger, rows: Rows) -> None:
    """Unless the player has chosen the first."""
    for column in ledger.table.sample.columns if ledger.column(ledger.source).index not in ledger.chosen else ():
        if column.index in ledger.chosen or (role := ledger.layout[column.index]) in RESULTS:
            continue
        if is_another_result(ledger.sample, column):
            _doubt_other_play(ledger.table.column(column.index), ledger, rows)
        elif role == Role.UNUSED and may_be_own_profit(ledger.sample, column):
            remedy = rows.inquiry.remedy("own_profit", {letter(column.index): Role.PROFIT})
            rows.ask_about_unused(column, rows.examples(rows.kept), [remedy])


def may_be_own_profit(ledger: Ledger, column: Column) -> bool:
    """It wins and loses with the result, as what a backer leaves does, or the same bets at other stakes."""
    heading = column.heading
    # With wins and losses in it, a column of «Units staked» holds what those stakes brought.
    is_headed = (
        heading.roles[:1] in {(Role.PROFIT,), (Role.OUTLAY,)} and column.unit == ledger.column(ledger.source).unit
    )
    is_suspect = is_headed if ledger.source in RESULTS else heading.is_unknown or "share" in heading.said
    if not is_suspect or not column.is_signed:
        return False
    profit, is_written = zeroed(ledger.profit), column.sizes > 0
    is_alike = np.sign(column.values) == np.sign(profit)
    if ledger.game == "bets" and not is_headed:  # the margin of a match follows its result too
        is_alike &= (profit > 0) | np.isclose(column.values, profit)
    return bool(is_alike[is_written].mean() >= ALIKE) and not follows(ledger, column, in_proportion=True)


def _doubt_other_play(column: Column, ledger: Ledger, rows: Rows) -> None:
    """The odds and the outcomes that go with the first result say nothing of this one."""
    own, first = letter(column.index), letter(ledger.column(ledger.source).index)
    unused: dict[str, str] = {letter(each.index): Role.UNUSED for each in ledger.columns(Role.ODDS, Role.STATUS)}
    remedies = [
        rows.inquiry.remedy("own_profit", unused | {first: Role.UNUSED, own: Role.PROFIT}),
        rows.inquiry.remedy("add_it", unused | {first: ledger.source, own: Role.MORE_PROFIT}),
    ]
    rows.ask_about_unused(column, rows.examples(column.sizes > 0), remedies)
