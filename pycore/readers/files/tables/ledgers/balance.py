"""Results as the changes of a balance, which deposits, withdrawals and rakeback change too."""

from itertools import product

import numpy as np

from pycore.numerics.arrays import Floats
from pycore.readers.files.tables.column import Column

_CENTS = 0.021


def changes(totals: Column, *, newest_first: bool) -> Floats:
    """From the row before in time. The oldest has none."""
    written = np.flatnonzero(~np.isnan(totals.values))[:: -1 if newest_first else 1]
    changes = np.full(len(totals.values), np.nan)
    changes[written[1:]] = np.diff(totals.values[written])
    return changes


class Balance:
    def __init__(
        self, closing: Column, opening: Column, transfers: Floats, rakeback: Floats, newest_first: bool
    ) -> None:
        """With no column of opening balances, each row opens where the one before it closed."""
        steps = changes(closing, newest_first=newest_first)
        has_transfers = self.has_rakeback = True
        if opening.index >= 0:
            gaps = steps - closing.values + opening.values
            has_transfers, self.has_rakeback = _paid_within_rows(gaps, transfers, rakeback)
            steps = closing.values - opening.values
        # The changes that no deposit or withdrawal explains.
        self.moves = steps - transfers * has_transfers
        self._rakeback = rakeback * self.has_rakeback

    def results(self, stated: Floats | None) -> Floats:
        """Rakeback is paid into a balance, unless the rows' stated results show that it is kept apart."""
        less = self.moves - self._rakeback
        return less if stated is None else max(less, self.moves, key=lambda each: _matches(each, stated))


def _paid_within_rows(gaps: Floats, transfers: Floats, rakeback: Floats) -> tuple[bool, bool]:
    """Each of the two is, unless it fills the gaps between rows. It may be written before its gap or after it."""

    def fit(way: tuple[bool, bool, int]) -> int:
        return _matches(np.roll(transfers * (not way[0]) + rakeback * (not way[1]), way[2]), gaps)

    return max(product((True, False), (True, False), (-1, 0, 1)), key=fit)[:2]


def _matches(one: Floats, other: Floats) -> int:
    return int(np.sum(np.abs(one - other) < _CENTS))
