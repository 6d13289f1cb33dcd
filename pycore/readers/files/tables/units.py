"""Sums that are written in cents, in thousands, or in chips whose value has a column of its own."""

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.readers.files.tables.column import last_written
from pycore.readers.files.tables.doubts import say
from pycore.readers.files.tables.headings import SCALES
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.roles import Role, roles
from pycore.readers.files.tables.rows import Rows
from pycore.readers.log import Log

# A log's sums, with the roles that each comes from.
SUMS = {
    "profit": (),
    "stake": roles("blinds buy_in cost"),
    "cost": roles("buy_in cost"),
    "add_ons": roles("buy_in cost"),
    "rake": roles("rake rake_within"),
    "rakeback": roles("rakeback"),
    "profit_ev": roles("ev"),
}


def in_money(log: Log, ledger: Ledger, rows: Rows) -> Log:
    sums = {name: own for name, own in log.arrays.items() if name in SUMS}
    if scale := SCALES.get(ledger.answers.get("unit", "")):
        # Blinds are written as they are spoken.
        sums = {name: own if name == "stake" and log.game == "cash" else own * scale for name, own in sums.items()}
    if log.currency != "bb" and (value := _value_of_unit(ledger, rows)) is not None:
        sums = {name: own if ledger.column(*SUMS[name]).has_currency else own * value for name, own in sums.items()}
    return log.with_arrays(sums)


def _value_of_unit(ledger: Ledger, rows: Rows) -> Floats | None:
    """A blank repeats the value above it."""
    column, result = ledger.column(Role.UNIT_VALUE), ledger.column(ledger.source)
    if not column.sizes.any() or result.has_currency:
        return None
    is_sure = column.index in ledger.chosen or "chips" in result.heading.said
    question = say("ask.unit_value", column=column.name)
    if not is_sure and rows.inquiry.ask("unit_value", question, ["as_written", "in_units"]) == "as_written":
        return None
    rows.notes.append(say("notes.unit_value", column=column.name))
    return np.asarray(column.sizes[last_written(column.sizes == 0)])
