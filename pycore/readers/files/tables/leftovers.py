"""The columns that a reading leaves unused: whether it explains them, or they may be money."""

import numpy as np

from pycore.readers.files.tables.candidates import HINTED
from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.ledgers.arithmetic import positive, zeroed
from pycore.readers.files.tables.ledgers.bets import BetLedger
from pycore.readers.files.tables.ledgers.cash import CashLedger
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.looks import MOST_ENTRIES
from pycore.readers.files.tables.roles import MONEY, RESULTS, Role, roles

# Two columns that win and lose together on this share of the rows tell of the same play.
ALIKE = 0.9


def excuse(ledger: Ledger, column: Column, claim: float, is_proved: bool) -> float:
    """What to add to the claim of an unused column. A hint yields to a result that is proved or plainly headed."""
    heading = column.heading
    if Role.LIABILITY in heading.roles and heading.is_plain and not ledger.mentions("lay").any():
        return 0  # it repeats the odds, but nothing else may say that these are lays
    if Role.OUTLAY in heading.roles and isinstance(ledger, BetLedger) and ledger.is_sized_by_win:
        return 0  # stakes that are written come before those that are worked out
    is_sure = is_proved or (ledger.source in RESULTS and ledger.column(ledger.source).heading.is_plain)
    is_hint = not heading.is_plain and not {*heading.roles}.isdisjoint(MONEY)
    is_outweighed = is_sure and is_hint and not is_another_result(ledger, column)
    if is_outweighed or follows(ledger, column, in_proportion=not heading.is_plain):
        return -claim
    # A stake that is hinted at is still likelier than one that is assumed.
    is_stake = Role.OUTLAY in heading.roles and "idle" not in heading.said
    return HINTED * (is_stake and not ledger.has(Role.OUTLAY))


def is_another_result(ledger: Ledger, column: Column) -> bool:
    """As «MTT +/-» is beside «Cash +/-». With the same signs it would be the same result at other stakes."""
    result = ledger.column(*RESULTS)
    heading = column.heading
    is_in_units = heading.is_plain and column.unit == result.unit == "units"
    is_headed = bool(heading.roles) and ("profit" in heading.said or is_in_units)
    if not (is_headed and column.is_signed and result.heading.is_qualified) or column.is_smooth:
        return False
    return bool(np.mean((column.values * result.values)[column.sizes > 0] > 0) < ALIKE)


def may_be_money(ledger: Ledger, column: Column) -> bool:
    is_a_result = column.is_signed or (column.has_losses and ledger.source in RESULTS)
    if not column.heading.is_unknown or is_a_result or not column.sizes.any():
        return False
    if ledger.has(Role.ODDS, Role.PRICE) and not ledger.owes_fees:  # such logs are full of lines, scores and chances
        # A sum that only the bets with no winner have is what they brought back.
        is_refund = np.isin(ledger.outcomes[column.sizes > 0], ["push", "sold"]).all()
        looks_so = (
            bool(is_refund)
            or column.has_currency
            or ((column.is_round or not column.heading.key) and not ledger.has(Role.OUTLAY))
        )
    else:
        are_entries = (
            ledger.game == "mtt" and column.counts_to(MOST_ENTRIES) and 0.5 < column.share(column.values == 1) < 1
        )
        looks_so = column.is_round or column.step < 1 or not column.sizes.all() or are_entries
    return looks_so and not follows(ledger, column, in_proportion=True)


def follows(ledger: Ledger, column: Column, *, in_proportion: bool) -> bool:
    """Whether a column only repeats what the reading has: a sum of its parts, or its result as a rate."""
    profit, price, cost = zeroed(ledger.profit), zeroed(ledger.price), ledger.cost
    sums = [profit, price, cost, -cost, profit + cost, np.maximum(profit, 0), np.maximum(-profit, 0)]
    sums += [np.minimum(profit, 0), profit + ledger.amount(Role.RAKEBACK), profit + ledger.amount(Role.FEE)]
    if isinstance(ledger, BetLedger):
        sums += [ledger.odds, price * ledger.odds, price * (ledger.odds - 1)]
    values = zeroed(column.values)
    if in_proportion and len(values) > 2:
        volumes = [cost, *(ledger.amount(role) for role in roles("hours hands"))]
        volumes += [ledger.blinds] if isinstance(ledger, CashLedger) else []
        for rate in (profit, price, *(profit / positive(each) for each in volumes)):
            largest = int(np.argmax(np.abs(zeroed(rate))))
            sums.append(rate * values[largest] / (rate[largest] or np.nan))
    known = np.array(sums)
    sizes = np.abs(values)
    holds = np.abs(known - values) <= np.minimum(0.51 * column.step, 0.006 + 0.05 * sizes) + 0.01 * sizes
    telling = (np.abs(known) > 0) | (values != 0)
    hits = (holds & telling).sum(axis=1)
    return bool(((hits >= (0.9 if in_proportion else 1) * telling.sum(axis=1)) & (hits > 1)).any())
