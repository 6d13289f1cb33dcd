"""Points against a reading for sums that no player's log would have."""

import math
from collections.abc import Iterator
from itertools import permutations

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.ledgers.arithmetic import positive, zeroed
from pycore.readers.files.tables.ledgers.bets import BetLedger
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.looks import MOST_ENTRIES
from pycore.readers.files.tables.odd_bets import odd_bets
from pycore.readers.files.tables.roles import RESULTS, TOTALS, Role, roles
from pycore.readers.log import Mask

_MOST_PARTS = 6


def oddities(ledger: Ledger) -> Iterator[float]:
    profit, price, has = ledger.profit[~np.isnan(ledger.profit)], zeroed(ledger.price), ledger.has
    result = ledger.column(ledger.source)
    is_checked = ledger.has(Role.PRIZE) and ledger.source == Role.PROFIT and "profit" in result.heading.said
    if result.index not in ledger.chosen and not is_checked:
        # Results with no loss among them are more likely prizes, the more so if some are nothing.
        is_like_prizes = ledger.is_unsigned and not result.sizes.all() and (ledger.has_outlay or ledger.game == "mtt")
        yield 2 * is_like_prizes if (profit < 0).any() else 5 if is_like_prizes else min(0.6 * len(profit), 5)
    if isinstance(ledger, BetLedger):
        yield from odd_bets(ledger)
    # Some loss must take a fair part of what was put in.
    lost = (-ledger.profit / positive(ledger.cost))[(ledger.profit < 0) & (ledger.cost > 0)]
    yield 14 * bool(len(lost) > 4 and lost.max() < 0.01)
    yield 4 * _are_wins_payouts(ledger)
    prize = ledger.column(Role.PRIZE)
    if prize.is_signed and Role.PROFIT in prize.heading.roles[:1] and ledger.source in RESULTS:
        # The only payout with a minus is the stake that was lost.
        yield 14 * bool(np.mean(ledger.is_stake_lost[prize.values < 0]) < 0.5)
    if ledger.is_unsigned and ledger.column(Role.STATUS).is_flags and (won := ledger.outcomes == "won").any():
        # A yes that often wins nothing says something else, such as how the market was settled.
        yield 15 * bool(np.mean(result.values[won] == 0) > 0.2)
    if ledger.source not in RESULTS:
        others = (
            ledger.table.column(at) for at, role in enumerate(ledger.layout) if role in {Role.UNUSED, Role.RUNNING}
        )
        yield 14 * any(_is_stated_result(ledger, each) for each in others)
    yield 14 * _is_part_of_more(ledger)
    if ledger.source in TOTALS:
        yield from _odd_changes(ledger)
    # Roles that contradict the others, or have nothing to act on.
    is_by_ends = ledger.source == Role.PRIZE and "end" in result.heading.said
    yield 5 * (has(Role.DEPOSIT, Role.WITHDRAWAL) and (ledger.source == Role.RUNNING or is_by_ends))
    yield 5 * (has(Role.REBUY_PRICE) and not has(Role.REENTRIES))
    yield 4 * (
        has(Role.PRIZE) and not ledger.has_outlay and (ledger.column(Role.BLINDS).is_numeric or has(Role.OPENING))
    )
    yield 7 * bool(np.mean((ledger.cost > MOST_ENTRIES * price) & (price > 0)) > 0.5 and not has(Role.ENTRIES))
    yield 5 * (has(Role.OUTLAY) and has(Role.COST) and bool(np.mean(ledger.cost < price) > 0.1))
    if has(Role.EV) and len(profit) >= 8:
        # An all-in adjusted result follows the real one.
        real, adjusted = zeroed(ledger.profit), zeroed(ledger.column(Role.EV).values)
        yield 8 * bool(real @ adjusted < 0.2 * math.sqrt((real @ real) * (adjusted @ adjusted)))
    yield from _odd_extras(ledger, price) if price.any() else ()


def _are_wins_payouts(ledger: Ledger) -> bool:
    """Each is its stake times an unheaded column that looks like decimal odds."""
    if ledger.source != Role.PROFIT or ledger.has(Role.ODDS) or (wins := ledger.profit > 0).sum() < 3:
        return False
    unheaded = (each for each in ledger.table.columns if each.heading.is_unknown and each.is_numeric)
    odds = (each.values for each in unheaded if each.step < 1 and (each.values > 1).all())
    return any(np.allclose((each * ledger.price)[wins], ledger.profit[wins], rtol=0.01) for each in odds)


def _is_stated_result(ledger: Ledger, column: Column) -> bool:
    """It has the losses that the reading works out. To pass it over would only hide the rows where the two differ."""
    if Role.PROFIT not in column.heading.roles[:1] or not column.is_signed:
        return False
    is_lost = (ledger.profit < 0) & ~column.blank
    return bool(is_lost.sum() > 1 and np.isclose(column.values, ledger.profit, atol=0.011)[is_lost].mean() >= 0.8)


def _is_part_of_more(ledger: Ledger) -> bool:
    """The odds bear out a stake after its tax, and one side of a hedged bet, though another column has the whole."""
    unused = [ledger.table.column(at) for at, role in enumerate(ledger.layout) if role in roles("unused running prize")]
    stake, result = ledger.column(Role.OUTLAY), ledger.column(*RESULTS)
    for whole in unused if stake.is_filled and not stake.heading.is_plain else ():
        if whole.heading.is_plain and Role.OUTLAY in whole.heading.roles and whole.is_numeric:
            parts = stake.values / positive(whole.values)
            if stake.share((parts > 0.75) & (parts < 0.99)) > 0.9:
                return True
    if not result.heading.is_plain and any(_is_hedge(result, each) for each in unused):
        return True
    results = [
        each for each in unused if each.is_signed and (each.heading.is_unknown or Role.PROFIT in each.heading.roles)
    ]
    pairs = permutations(results[:_MOST_PARTS], 2) if result.is_signed and not result.heading.is_plain else ()
    return any(result.share(np.abs(result.values + part.values - whole.values) < 0.011) > 0.9 for part, whole in pairs)


def _is_hedge(result: Column, other: Column) -> bool:
    signs = np.sign(zeroed(result.values * other.values))
    return (
        "profit" in other.heading.said
        and other.is_signed
        and int(np.sum(signs < 0)) > max(2, 4 * int(np.sum(signs > 0)))
    )


def _odd_changes(ledger: Ledger) -> Iterator[float]:
    """What each row brought back may pass for a balance, whose changes then make no sense."""
    if (lost := ledger.outcomes == "lost").any():
        yield 10 * bool(np.mean(ledger.profit[lost] > 0) > 0.2)
    yield 7 * bool(np.mean((ledger.cost > 0) & (ledger.profit < -1.01 * ledger.cost)) > 0.1)
    yield 5 * bool(np.mean(ledger.amount(Role.DEPOSIT) > 0) > 0.8)
    # These costs would have nothing to act on.
    yield 5 * (ledger.has(Role.PAID) or "deposit" in ledger.column(Role.OUTLAY).heading.said)


def _odd_extras(ledger: Ledger, price: Floats) -> Iterator[float]:
    """A count may pass for money and money for a count, and a part may already be in its whole."""
    typical = float(price[price > 0].mean())
    for column in ledger.columns(Role.PAID, Role.RECEIVED):
        # An add-on often costs half the buy-in, and nobody buys five of them every time.
        fewest = 5 if "top_up" in column.heading.said else math.inf
        has_few = bool(((column.sizes > 0) & (column.sizes < fewest)).any())
        yield 5 * (has_few and column.counts_to(min(MOST_ENTRIES, typical / 2)))
        whole = ledger.column(Role.PRIZE if ledger.layout[column.index] == Role.RECEIVED else Role.OUTLAY)
        yield 6 * (whole.heading.is_whole and bool((column.sizes <= whole.sizes).all()))
    if (rebuys := ledger.amount(Role.REENTRIES)).any() and typical >= 3:
        yield 5 * bool((rebuys[price > 0] % price[price > 0] < 1e-6).all())
    if ledger.has(Role.ENTRIES) or (ledger.has(Role.REENTRIES) and not ledger.has(Role.OUTLAY)):
        # A player comes back to the same few prices, so the right reading is the one that finds fewer of them.
        other = price / np.maximum(ledger.amount(Role.ENTRIES), 1) if ledger.has(Role.OUTLAY) else ledger.cost
        yield max(3 * math.log2(len(np.unique(price.round(2))) / len(np.unique(other.round(2)))), 0)
    if (rake := ledger.amount(Role.RAKE)).any():
        # $11 beside $1 is more likely $10 + $1 than $11 + $1.
        outlay = ledger.column(Role.OUTLAY)
        is_within = _is_one_digit(outlay.sizes - rake) & ~_is_one_digit(outlay.sizes) & (price > outlay.sizes)
        yield 7 if outlay.heading.is_whole else 3 * bool(is_within[rake > 0].mean() > 0.8)


def _is_one_digit(sums: Floats) -> Mask:
    leading = sums / 10 ** np.floor(np.log10(np.maximum(sums, 1e-9)))
    return np.asarray(np.abs(leading - np.round(leading)) < 1e-6)
