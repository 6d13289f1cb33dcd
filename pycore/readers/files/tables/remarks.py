"""Cells that bear on a result but are no sums: a share sold, or a stake, a rebuy or a cash-out told in words."""

import re
from collections.abc import Callable

from pycore.readers.files.lexicon import FLAGS, KINDS, buy_ins_in, entries_in
from pycore.readers.files.sheets.grid import shortened
from pycore.readers.files.tables.column import BLANKS, Column, letter
from pycore.readers.files.tables.doubts import MOST_EXAMPLES, say
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.looks import is_amount
from pycore.readers.files.tables.makeup import columns_of_deal
from pycore.readers.files.tables.roles import RESULTS, Role, roles
from pycore.readers.files.tables.rows import Rows
from pycore.readers.files.tables.second_results import may_be_own_profit
from pycore.readers.files.tables.shares import are_shares

_WORD_AND_NUMBER = re.compile(r"[^\W\d]\W{1,3}\d|^\d [^\W\d]")
_OF_REBUYS = roles("entries reentries rebuy_cost cost paid")
_WORDY = roles("unused kind tournament")
# Such a share of the rows can hardly change the total, and is named without a question.
_FEW = 0.005


def doubt_remarks(ledger: Ledger, rows: Rows) -> None:
    """A stated result has them in it already, but it may be that of the whole action, and so may its cost."""
    of_deal = columns_of_deal(ledger.table)
    for column in (each for each in ledger.table.sample.columns if each not in of_deal):
        role, said = ledger.layout[column.index], column.heading.said
        is_share = "share" in said and (are_shares(column) or is_amount(column)) and not ledger.table.has_formula
        is_free = role in _WORDY and column.index not in ledger.chosen and (is_share or ledger.source not in RESULTS)
        # A multiplier's `x3` counts no entries.
        if is_free and "multiplier" not in said and not may_be_own_profit(ledger.sample, column):
            is_about_money = _is_headed_as_money(column, ledger)
            test = _says_something if is_about_money else _money_in_remarks(role, ledger)
            if column.where(test).any():
                _doubt(ledger.table.column(column.index), test, ledger, rows, may_be_few=not is_about_money)


def _doubt(column: Column, test: Callable[[str], bool], ledger: Ledger, rows: Rows, *, may_be_few: bool) -> None:
    # A bet that is marked as sold gets a question of its own.
    remarked = column.where(test, rows.kept & ~rows.corrected & (ledger.outcomes != "sold"))
    if remarked.sum() <= _FEW * rows.kept.sum() * may_be_few:
        rows.note("remarks", remarked, column=column.name)
        return
    texts, is_poker = list(dict.fromkeys(column.labels(str, remarked)[remarked].tolist())), ledger.game != "bets"
    remedies, own = [], letter(column.index)
    if "rebuys" in column.heading.said and column.is_flags:
        remedies.append(rows.inquiry.remedy("one_rebuy", {own: Role.REENTRIES}))
    if "top_up" in column.heading.said and column.is_flags and ledger.game == "mtt":
        remedies.append(rows.inquiry.remedy("one_add_on", {own: Role.ADD_ONS}))
    if any(KINDS.mentions(text, "free_bet") for text in texts):
        remedies.append(rows.inquiry.remedy("free", {own: Role.FREE_BET}))
    if are_shares(column):
        remedies += [rows.inquiry.remedy(role, {own: role}) for role in (Role.KEPT, Role.SOLD)]
    if is_sum_sold := "share" in column.heading.said and column.sizes.max() > 1 and "%" not in column.name:
        remedies.append(rows.inquiry.remedy(Role.SOLD_FOR, {own: Role.SOLD_FOR}))
    is_shared = remarked & (column.kinds("backing") | ("share" in column.heading.said))
    cells = rows.cells(remarked, ledger.column(Role.COST, Role.OUTLAY))
    cells += rows.cells(is_shared, ledger.column(Role.PRIZE))
    # Shares that a reply can count need no typing over.
    may_type = is_poker and ledger.source not in RESULTS and not (are_shares(column) or is_sum_sold)
    answers = ["without", *["entries"] * (is_poker and all(map(buy_ins_in, texts)))]
    examples = [shortened(text) for text in texts[:MOST_EXAMPLES]]
    answers += ["backed"] * bool((is_backed := remarked & column.kinds("backing")).any())
    if rows.ask_about_unused(column, examples, remedies, answers, cells if may_type else None) == "backed":
        rows.leave_out(is_backed, say("left_out.backed"), column)


def _is_headed_as_money(column: Column, ledger: Ledger) -> bool:
    said = column.heading.said
    is_stake = (
        said in ({"stake"}, {"wager"}, {"amount"}, {"units"}) and not ledger.has(Role.OUTLAY) and ledger.game == "bets"
    )
    may_be_share = (column.heading.is_unknown and ledger.game != "bets") or ledger.has(Role.MARKUP)
    is_share = "share" in said or (may_be_share and are_shares(column))
    return is_share or (not column.is_numeric and (is_stake or not said.isdisjoint({"rebuys", "top_up"})))


def _says_something(text: str) -> bool:
    return text not in BLANKS and bool(text.strip("0%., ")) and FLAGS.meaning(text) != "no"


def _money_in_remarks(role: Role, ledger: Ledger) -> Callable[[str], bool]:
    if role == Role.UNUSED and not ledger.has(Role.FREE_BET) and ledger.game == "bets":
        return lambda remark: KINDS.mentions(remark, "free_bet", *["sold"] * (ledger.source == Role.ODDS))
    # A tournament's name may say that it allows rebuys.
    words = ["bullets"] if role == Role.TOURNAMENT else ["bullets", "rebuy", "rebought"]

    def tells_of_money(remark: str) -> bool:
        is_bare = KINDS.mentions(remark, "rebought") or (ledger.game != "bets" and entries_in(remark) > 0)
        is_bare |= KINDS.meaning(remark) == "ticket" and role == Role.UNUSED
        has_number = KINDS.mentions(remark, *words) and bool(_WORD_AND_NUMBER.search(remark))
        is_shared = role == Role.UNUSED and KINDS.mentions(remark, "backing")
        return has_number or is_shared or (is_bare and not ledger.has(*_OF_REBUYS))

    return tells_of_money
