"""Rows of a log of bets that are no settled bets of their own: legs, tips that were not taken, and open bets."""

import numpy as np

from pycore.readers.files.lexicon import FLAGS
from pycore.readers.files.sheets.limits import spaced
from pycore.readers.files.tables.doubts import say
from pycore.readers.files.tables.ledgers.bets import BetLedger
from pycore.readers.files.tables.roles import MONEY, Role
from pycore.readers.files.tables.rows import Rows

# Under these a cell names a game or a side, and not a slip.
_NO_SLIPS = {"kind", "title", "player", "athlete", "team"}


def leave_out_unstaked_legs(ledger: BetLedger, rows: Rows) -> None:
    """A stated result or a payout is that of the whole. Otherwise the legs' odds may be needed."""
    own = ledger.accumulators
    legs = own.legs & rows.kept & ledger.has_no_sum
    if ledger.source == Role.ODDS and (unclear := legs & own.unsummed).any():
        question = say("ask.accumulators", count=spaced(int(unclear.sum())))
        answer = rows.inquiry.ask("accumulators", question, ["multiply", "on_top", "apart"], rows.examples(unclear))
        legs &= answer != "apart"
    elif (own.legs & ~legs & rows.kept).any():
        return
    rows.leave_out(legs, say("left_out.leg"))


def leave_out_repeated_legs(ledger: BetLedger, rows: Rows) -> None:
    """An accumulator may have a row for each leg, and each then repeats the slip's number and its sums."""
    number = ledger.column(Role.ID)
    number = number if number.is_filled or ledger.layout[0] != Role.UNUSED else ledger.table.column(0)
    is_reused = len(number.distinct) > 2 and (np.diff(number.codes[~number.blank]) < 0).mean() > 0.1
    if is_reused or number.heading.said & _NO_SLIPS:
        return
    again = (np.diff(number.codes, prepend=-1) == 0) & ~number.blank & rows.kept & (ledger.outcomes != "open")
    # Beside a sum that settles the whole, the outcomes may be the legs' own.
    shared = ledger.columns(*MONEY, *[Role.STATUS] * (ledger.source == Role.ODDS))
    differs = again & np.any([rows.none, *(np.diff(each.codes, prepend=-1) != 0 for each in shared)], axis=0)
    are_legs = ledger.has(*MONEY) and again.sum() > 1 and differs.sum() <= again.sum() / 10
    again &= ~differs
    # Two single bets of one stake cannot win the same at different odds.
    is_proof = again & (ledger.profit > 0) & (np.abs(np.diff(ledger.column(Role.ODDS).odds, prepend=0)) > 0.05)
    is_sure = (is_proof.any() or "slip" in number.heading.said) and not differs.any()
    if are_legs and (is_sure or rows.ask("legs", again, ["once", "each"]) == "once"):
        rows.leave_out(again, say("left_out.repeat"))


def leave_out_unplaced(ledger: BetLedger, rows: Rows) -> None:
    """A log of tips may settle them all, and flag those that were bet. In racing «Placed» is a finish instead."""
    table = ledger.table
    for sample, name, role in zip(table.sample.columns, table.names, ledger.layout, strict=True):
        if sample.heading.said & {"status", "result"} and not sample.is_numeric:
            unmade = table.column(sample.index).where(lambda text: FLAGS.mentions(text, "unmade"))
            rows.leave_out(unmade & ledger.has_no_sum, say("left_out.unplaced"))
        if role in {Role.UNUSED, Role.PICK} and FLAGS.mentions(name, "made") and sample.share(_yes_or_no) > 0.8:
            flagged = table.column(sample.index).where(lambda text: _yes_or_no(text) == "no")
            is_settled = (np.abs(ledger.profit) > 0) & rows.kept
            flagged &= is_settled
            if flagged[is_settled].all():  # a record of tips alone
                rows.note("unplaced", flagged, column=name)
            elif rows.ask("unplaced", flagged, ["not_play", "count"], column=name) == "not_play":
                rows.leave_out(flagged, say("left_out.unplaced"))


def leave_out_unsettled(ledger: BetLedger, rows: Rows) -> None:
    """A column headed «Settled» tells the open bets, if none of those wins and some of the others lose."""
    for index, name in enumerate(ledger.table.names if not ledger.has(Role.STATUS) else ()):
        if FLAGS.mentions(name, "settled") and (column := ledger.table.column(index)).is_filled:
            waiting = column.blank | column.where(lambda text: FLAGS.meaning(text) == "no")
            if not (ledger.profit[waiting] > 0).any() and (ledger.profit[~waiting] < 0).any():
                rows.leave_out(waiting, say("left_out.open"))


def _yes_or_no(text: str) -> str:
    """It may be followed by its reason."""
    return FLAGS.meaning(text.partition(" ")[0])
