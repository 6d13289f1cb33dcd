"""The log of a player on makeup: a backer pays every entry, and gets all of it back before the winnings are split.

The player's pay is then no fixed part of the results, so it cannot be measured against the buy-ins. The table is read
as the whole action, or else as that pay alone.
"""

from pycore.readers.files.tables.column import Column, letter
from pycore.readers.files.tables.doubts import Doubt, Inquiry, say
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.roles import Role
from pycore.readers.files.tables.rows import Rows
from pycore.readers.files.tables.shares import are_shares
from pycore.readers.files.tables.table import Table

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
    return is_headed_so and are_sums and not column.has_losses and column.heading.said.isdisjoint(_OF_BACKER)


def _pays(table: Table) -> dict[str, Column]:
    """By the answer that asks for each."""
    return {f"pay_{letter(each.index)}": each for each in columns_of_deal(table) if _may_be_pay(each)}


def pay_alone(table: Table, inquiry: Inquiry) -> dict[int, Role]:
    """The roles of the columns of numbers, once the player has asked for their pay."""
    if "makeup" not in inquiry.answers or (pay := _pays(table).get(inquiry.answers["makeup"])) is None:
        return {}
    numbers = (each for each in table.sample.columns if each.is_numeric and Role.DATE not in each.heading.roles)
    stakes = (each for each in table.sample.columns if Role.BLINDS in each.heading.roles)
    return {each.index: Role.UNUSED for each in (*numbers, *stakes)} | {pay.index: Role.PROFIT}


def doubt_pay(ledger: Ledger, rows: Rows) -> None:
    if not columns_of_deal(ledger.table):
        return
    inquiry = rows.inquiry
    options = {"whole_action": inquiry.remedy("whole_action", {"makeup": "whole_action"})}
    for answer, pay in _pays(ledger.table).items():
        options[answer] = inquiry.remedy("own_pay", {"makeup": answer}, column=pay.name)
    if len(options) > 1:
        chosen = options.get(inquiry.answers.get("makeup", ""))
        inquiry.doubts.append(Doubt(say("ask.makeup"), [*options.values()], chosen=chosen.value if chosen else ""))
    if ledger.column(ledger.source).index not in ledger.chosen:
        rows.notes.append(say("notes.whole_action"))
