"""The log of a player on makeup: a backer pays every entry, and gets all of it back before the winnings are split.

The player's pay is then no fixed part of the results, so it cannot be measured against the buy-ins. The table is read
as the whole action, or else as that pay alone.
"""

from pycore.readers.files.tables.column import Column, letter
from pycore.readers.files.tables.doubts import say
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.roles import MONEY, Role, roles
from pycore.readers.files.tables.rows import Rows
from pycore.readers.files.tables.shares import are_shares
from pycore.readers.files.tables.table import Table

_OF_ACTION = (*MONEY, *roles("reentries add_ons entries blinds hands hours"))
_OF_BACKER = {"makeup", "backers_cut"}


def columns_of_deal(table: Table) -> list[Column]:
    """Those that may only say how the winnings were split. There are none in a table with no makeup."""
    columns = table.sample.columns
    if not any("makeup" in each.heading.said for each in columns):
        return []
    return [each for each in columns if each.heading.said & _OF_BACKER or _may_be_pay(each)]


def _may_be_pay(column: Column) -> bool:
    is_headed_so = column.heading.is_unknown or "share" in column.heading.said
    are_sums = column.is_numeric and bool(column.sizes.any()) and not are_shares(column)
    return is_headed_so and are_sums and not column.has_losses


def doubt_pay(ledger: Ledger, rows: Rows) -> None:
    unused = [each for each in columns_of_deal(ledger.table) if ledger.layout[each.index] == Role.UNUSED]
    if not unused or ledger.column(ledger.source).index in ledger.chosen:
        return
    action = {letter(each.index): Role.UNUSED for each in ledger.columns(*_OF_ACTION)}
    remedies = [
        rows.inquiry.remedy("own_pay", action | {letter(each.index): Role.PROFIT}, column=each.name)
        for each in unused
        if each.heading.said.isdisjoint(_OF_BACKER)
    ]
    if remedies:
        rows.inquiry.ask("makeup", say("ask.makeup"), ["whole_action"], remedies=remedies)
    rows.notes.append(say("notes.whole_action"))
