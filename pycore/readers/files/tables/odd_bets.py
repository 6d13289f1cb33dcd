"""Points against a reading for stakes, payouts and fees that no bets would have."""

from collections.abc import Iterator

import numpy as np

from pycore.readers.files.tables.ledgers.arithmetic import positive
from pycore.readers.files.tables.ledgers.bets import BetLedger
from pycore.readers.files.tables.roles import TOTALS, Role


def odd_bets(ledger: BetLedger) -> Iterator[float]:
    profit, cost, lost = ledger.profit, ledger.cost, ledger.outcomes == "lost"
    # A flat stake is an assumption, and a balance cannot say how the first bet ended.
    yield ledger.has_outlay and not ledger.has(Role.OUTLAY, Role.COST, Role.CONTRACTS, Role.TO_WIN)
    yield 7 * (ledger.source in TOTALS)
    # A column that has the stakes as they are comes before one that has them in units.
    yield 4 * (ledger.unit_size != 1)
    # Of two columns of outcomes, one may say how the market ended.
    is_against = np.where(lost, profit > 0, (ledger.outcomes == "won") & (profit < 0))
    yield bool(is_against.any()) / 2
    # A sum that is nothing whenever the bet loses is no stake.
    unstaked = ledger.column(Role.OUTLAY).values[lost] == 0
    yield 7 * bool(unstaked.any() and unstaked.all())
    # A sum that most lost bets have too is no payout.
    yield 7 * bool(2 * np.sum(ledger.column(Role.PRIZE).values[lost] > 0) > max(lost.sum(), 2))
    # No bet loses more than was risked on it, nor do most lose only a small part of it.
    losses = (profit < 0) & (cost > 0)
    yield 3.5 * bool(2 * np.sum(losses & (profit < -2 * cost)) > losses.sum())
    yield 14 * bool(2 * np.sum(losses & (profit > -cost / 3)) > max(losses.sum(), 4) and lost.any())
    # What a win would pay overrules the odds, so it must mostly agree with them.
    for role, stake in ((Role.TO_WIN, 1), (Role.TO_RETURN, 0)) if ledger.has(Role.ODDS) else ():
        gaps = (ledger.column(role).values / positive(ledger.price) + stake) / ledger.quoted_odds - 1
        yield 12 * bool(np.sum(np.abs(gaps) > 0.1) > np.sum(np.abs(gaps) <= 0.1))
    yield 7 * (ledger.source == Role.GROSS and _has_paid_its_fees(ledger))


def _has_paid_its_fees(ledger: BetLedger) -> bool:
    """The stated result is less than its contracts made."""
    stated = ledger.column(Role.GROSS).values
    is_charged = (ledger.column(Role.FEE, Role.FEE_RATE).sizes > 0) & (np.abs(stated) > 0)
    made = positive(ledger.contracts) * ((stated > 0) - ledger.contract_price)
    return bool(np.sum(is_charged & (stated < made - 0.004)) > max(2, 0.8 * is_charged.sum()))
