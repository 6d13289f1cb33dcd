"""Tournaments: entries, rake and prizes."""

import re
from dataclasses import replace
from functools import cached_property

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.readers.files.lexicon import KINDS, TOURNAMENT_FORMATS
from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.doubts import say
from pycore.readers.files.tables.ledgers.arithmetic import zeroed
from pycore.readers.files.tables.ledgers.ledger import Ledger
from pycore.readers.files.tables.number_format import is_in_parts
from pycore.readers.files.tables.roles import Role, roles
from pycore.readers.files.tables.rows import Rows
from pycore.readers.log import Log

_FIELD = re.compile(r"\d+[^\W\d]{0,2} ?(?:/|of|из|de|sur|von) ?([1-9]\d{0,6})")


class TournamentLedger(Ledger):
    game = "mtt"
    offered = Ledger.offered + roles(
        "with_rakeback rakeback rakeback_so_far rake rake_within bounty_cost entries reentries rebuy_cost rebuy_price "
        "add_ons tournament entrants place markup"
    )

    @cached_property
    def price(self) -> Floats:
        if self.has(Role.COST) and not self.has(Role.OUTLAY):
            return self.cost / (np.maximum(self.amount(Role.ENTRIES), 1) + self.amount(Role.REENTRIES))
        if not self.has(Role.RAKE, Role.BOUNTY_COST):
            return self.outlay
        # A price that is written as `$10+$1` has its rake already.
        on_top = self.amount(Role.RAKE) + self.amount(Role.BOUNTY_COST)
        return self.outlay + np.where(self.column(Role.OUTLAY).where(is_in_parts), 0, on_top)

    def _stated(self, role: Role) -> Floats:
        results = super()._stated(role)
        if self.column(role).unit == "bi" and self.has_outlay:
            return results * self.price
        # With no other fee to be taken off, a gross result is one that still owes the rake.
        return results - self.amount(Role.RAKE) if role == Role.GROSS and not self.has(Role.FEE) else results

    def totals(self) -> tuple[float, ...]:
        return (*super().totals(), round(float(self.cost.sum()), 2), round(float(self.amount(Role.RAKEBACK).sum()), 2))

    def _entrants(self) -> Floats:
        """They may follow the place, as in `26 of 64`."""
        if self.has(Role.ENTRANTS):
            return self.column(Role.ENTRANTS).values
        fields = self.column(Role.PLACE).labels(lambda text: found[1] if (found := _FIELD.fullmatch(text)) else "nan")
        return fields.astype(np.float64)

    def _add_ons(self) -> Floats | None:
        """All that was paid over the first entry, unless some column may count re-entries."""
        bought = self.columns(Role.PAID, Role.ADD_ONS, Role.REENTRIES, Role.REBUY_COST, Role.ENTRIES)
        at_seat = [each for each in bought if _buys_no_entry(each)]
        if not at_seat or not self.has(Role.OUTLAY):
            return None
        price = zeroed(self.price)
        over = np.maximum(self.cost - price, 0)
        paid = sum(each.sizes for each in at_seat if self.layout[each.index] == Role.PAID)
        return over if len(at_seat) == len(bought) else np.minimum(over, paid + price * self.times(Role.ADD_ONS))

    def settle(self, rows: Rows) -> Log:
        log = super().settle(rows)
        if self.has(Role.TOURNAMENT, Role.KIND):
            names = [column.labels(str) + " " for column in self.columns(Role.KIND, Role.TOURNAMENT)]
            said = sum(names[1:], names[0]).tolist()
            formats = {name: TOURNAMENT_FORMATS.mentioned(name) or "regular" for name in set(said)}
            log = replace(log, kinds=np.array([formats[name] for name in said], np.object_))
        if not self.has_outlay:
            return log
        outlay = self.column(Role.OUTLAY)
        rows.nought_or_leave("unreadable", outlay.unreadable & np.isnan(self.price), outlay)
        if self.source == Role.GROSS and self.has(Role.RAKE) and not self.has(Role.FEE):
            rows.notes.append(say("notes.rake_owed", column=self.column(Role.GROSS).name))
        rake = self.column(Role.RAKE, Role.RAKE_WITHIN)
        log = replace(log, stake=zeroed(self.price), cost=self.cost, entrants=self._entrants(), add_ons=self._add_ons())
        return replace(log, rake=rake.sizes) if rake.is_filled else log


def _buys_no_entry(column: Column) -> bool:
    is_rebuy = KINDS.mentions(column.name, "rebuy") and "entr" not in column.heading.key
    return is_rebuy or not column.heading.said.isdisjoint({"top_up", "expense"})
