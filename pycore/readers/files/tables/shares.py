"""The player's own part of the action, where backers have the rest."""

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.doubts import say
from pycore.readers.files.tables.ledgers.arithmetic import positive, usual
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.roles import BACKING, RESULTS, Role
from pycore.readers.files.tables.rows import Rows
from pycore.readers.files.tables.units import SUMS
from pycore.readers.log import Log, Mask

_LEAST_MARKUP, _MOST_MARKUP = 0.8, 3


def are_shares(column: Column) -> bool:
    """Round percentages, or any fractions under a heading of shares."""
    is_in_percent = (column.marks == "%") | ("%" in column.name)
    is_headed = "share" in column.heading.said and (column.is_numeric or is_in_percent.any())
    are_round = column.share(is_in_percent & (np.round(column.shares * 100, 6) % 5 == 0)) > 0.8
    are_fractions = column.share((column.shares < 0) | (column.shares > 1)) < 0.2
    return (is_headed or are_round) and are_fractions and not column.has_currency


def own_part(log: Log, ledger: Ledger, rows: Rows) -> Log:
    if (share := _own_share(ledger, rows)) is None:
        return log
    markup = ledger.column(Role.MARKUP)
    rows.lose(_is_unread(markup) & (share < 1), say("left_out.unreadable", column=markup.name), markup)
    cost = ledger.cost if log.cost is None else log.cost
    premium = (1 - share) * (_markups(markup) - 1) * cost
    rows.leave_out((share == 0) & (premium == 0), say("left_out.no_money"))
    # Where the backers' part of a prize is written, it has been taken off already.
    cuts = (each.sizes > 0 for each in ledger.columns(Role.FEE) if "backers_cut" in each.heading.said)
    is_paid_out = np.any([rows.none, *cuts], axis=0) & (ledger.source != Role.PROFIT)
    own = np.where(is_paid_out, log.profit + (1 - share) * cost, log.profit * share) + premium
    profit = log.profit if _is_own_already(ledger, share) else own
    return log.with_arrays(
        {name: sums * share for name, sums in log.arrays.items() if name in SUMS} | {"profit": profit}
    )


def _own_share(ledger: Ledger, rows: Rows) -> Floats | None:
    """Of each cost and each prize. A blank means that nothing was sold."""
    if not (column := ledger.column(*BACKING)).is_filled:
        return _implied_share(ledger, rows)
    written, is_unread = column.shares, _is_unread(column)
    if (role := ledger.layout[column.index]) == Role.SOLD_FOR:
        written = column.sizes / positive(ledger.cost * _markups(ledger.column(Role.MARKUP)))
        written, is_unread = np.where(column.sizes > 0, written, 0), column.unreadable
    is_unread = is_unread | ~((written >= 0) & (written <= 1))
    rows.lose(is_unread, say("left_out.no_share", column=column.name), column)
    rows.notes.append(say("notes.own_share", column=column.name))
    return np.where(column.blank | is_unread, 1, written if role == Role.KEPT else 1 - written)


def _implied_share(ledger: Ledger, rows: Rows) -> Floats | None:
    """Where the player's own result is a part of each loss and each win, so was what they paid."""
    whole = ledger.ways.get(Role.PRIZE, ledger.ways.get(Role.ODDS))
    if whole is None or ledger.game == "cash" or ledger.column(*RESULTS).index not in ledger.chosen:
        return None
    is_telling = rows.kept & (np.abs(whole) > 0) & ~np.isnan(ledger.profit)
    share = ledger.profit / np.where(is_telling, whole, np.nan)
    is_whole = is_telling & (np.abs(ledger.profit - whole) <= ledger.slack)
    is_part = (share > 0) & (share < 1) & ~is_whole
    # Bounties and rakeback soften losses too, but they add to wins. Commission trims only the wins.
    wins, is_shared = is_telling & (whole > 0), is_part | is_whole
    if not (is_part & ~wins).any() or any(np.sum(is_shared & each) < 0.8 * each.sum() for each in (is_telling, wins)):
        return None
    rows.notes.append(say("notes.implied_share"))
    share = np.where(is_whole, 1, share)
    return np.where(is_shared, share, usual(share[is_shared]))


def _is_own_already(ledger: Ledger, share: Floats) -> bool:
    """Whether a stated result is the player's part. The whole of a tournament or a bet mostly loses all it cost."""
    if ledger.source not in RESULTS:
        return False
    if not ledger.has(*BACKING):  # the share was read off that very result
        return True
    if Role.PRIZE in ledger.ways:
        is_telling = (share < 1) & (ledger.profit != 0)
        is_part = np.abs(ledger.profit - ledger.ways[Role.PRIZE]) > ledger.slack
        return bool(2 * np.sum(is_part & is_telling) > is_telling.sum())
    is_telling = (share < 1) & (ledger.profit < 0) & (ledger.cost > 0) & (ledger.game != "cash")
    return bool(is_telling.any() and (-ledger.profit <= share * ledger.cost + ledger.slack)[is_telling].all())


def _is_unread(column: Column) -> Mask:
    return np.asarray(column.unreadable & (column.marks != "%"))


def _markups(column: Column) -> Floats:
    """`1.2`, `120%` and `20%` are one markup."""
    numbers = np.nan_to_num(column.written)
    numbers = np.where(numbers > _MOST_MARKUP, numbers / 100, numbers)
    return np.asarray(numbers + (numbers < _LEAST_MARKUP))
