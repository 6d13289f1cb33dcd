"""A player's records, whatever file they came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pycore.locales import Phrase
from pycore.numerics.arrays import Floats, Integers
from pycore.numerics.result import EXACT, Method

if TYPE_CHECKING:
    from pycore.readers.files.sheets.grid import LeftOut

Labels = NDArray[np.object_]
Mask = NDArray[np.bool_]

# A full table with a live dealer. Such a table's big blind is seldom under the second.
LIVE_HANDS_PER_HOUR, LEAST_LIVE_BLIND = 30, 1
# What stands for an array's entries in the records that lack it, where that is not NaN.
_BLANKS: dict[str, object] = {"hours": 0.0, "add_ons": 0.0, "rakeback": 0.0, "ids": 0, "all_ins": None}


@dataclass(frozen=True)
class Log:
    """Records from the oldest to the newest. An array is `None` where the file does not give it.

    A single number that is not known is NaN, and a single word is empty.
    """

    # "cash", "mtt", "bets", or "plain" for results with nothing to measure them by.
    game: str
    # "bb" where results are in big blinds.
    currency: str
    profit: Floats
    # The big blind, the price of one entry, or the sum bet.
    stake: Floats | None = None
    hands: Floats | None = None
    # Above zero for the records whose hands are not counted. They are an estimate from these, if the pace is known.
    hours: Floats | None = None
    # A tracker's own standard deviation of each row, in bb/100.
    sd: Floats | None = None
    cost: Floats | None = None
    # The part of a tournament's cost that bought no new entry: rebuys at the same seat, add-ons and tips.
    add_ons: Floats | None = None
    # Of one entry to a tournament, or the player's share of a hand's fees.
    rake: Floats | None = None
    entrants: Floats | None = None
    odds: Floats | None = None
    closing_odds: Floats | None = None
    # The result with all-ins counted at their equity.
    profit_ev: Floats | None = None
    rakeback: Floats | None = None
    # The same for one hand or tournament of one room, whichever file it comes from; 0 for none.
    ids: Integers | None = None
    # Days since 1970.
    dates: Floats | None = None
    players: Labels | None = None
    # Of tournaments: "regular", "satellite", "knockout", "mystery" or "spin".
    kinds: Labels | None = None
    # Of cash games: "plo", "plo5" or "plo6" where the stake's name says so.
    omaha: Labels | None = None
    # Of hands from a history: what `all_in_of` in `files/rooms/hands` found.
    all_ins: NDArray[np.object_] | None = None
    # Ways to split the records, such as "position", each with a label for every record.
    groups: Mapping[str, Labels] = field(default_factory=dict)
    # Each record is one hand.
    per_hand: bool = False
    # What the stakes are in by their own sign or name. It matters where the results name no money.
    stake_currency: str = ""
    # The rows are totals, by stake for instance, and not a history.
    is_summary: bool = False
    left_out: Sequence["LeftOut"] = ()
    notes: Sequence[Phrase] = ()

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        return {name: values for name, values in vars(self).items() if isinstance(values, np.ndarray)}

    def with_arrays(self, arrays: Mapping[str, Any]) -> "Log":
        return replace(self, **arrays)

    def only(self, records: Mask | Integers) -> "Log":
        log = self.with_arrays({name: values[records] for name, values in self.arrays.items()})
        return replace(log, groups={name: labels[records] for name, labels in self.groups.items()})

    @property
    def entries(self) -> float:
        """How many times a price was paid, re-entries included."""
        return float(self.entries_of_each.sum())

    @property
    def entries_of_each(self) -> Floats:
        if self.cost is None or self.stake is None:
            return np.zeros_like(self.profit)
        paid = self.cost if self.add_ons is None else self.cost - self.add_ons
        return np.asarray(np.divide(paid, self.stake, np.zeros_like(paid), where=self.stake > 0))

    @property
    def hands_method(self) -> Method:
        return EXACT if self.hours is None else Method("approximate", "records.from_hours")

    def in_bb(self, sums: Floats) -> Floats | None:
        if self.currency == "bb":
            return sums
        return sums / self.stake if self.game == "cash" and self.stake is not None else None

    @property
    def profit_bb(self) -> Floats | None:
        return self.in_bb(self.profit)


def joined(logs: Sequence[Log]) -> Log:
    """Logs of one game as one, in the order of their dates if all have them."""

    def concatenated(arrays: Sequence[Mapping[str, NDArray[Any]]]) -> dict[str, Any]:
        found = {}
        for name, example in {name: values for own in arrays for name, values in own.items()}.items():
            blank = _BLANKS.get(name, "" if example.dtype == np.object_ else np.nan)
            sizes = (len(log.profit) for log in logs)
            pieces = [
                own.get(name, np.full(size, blank, example.dtype)) for own, size in zip(arrays, sizes, strict=True)
            ]
            found[name] = np.concatenate(pieces)
        return found

    if len(logs) == 1:
        return logs[0]
    arrays = concatenated([log.arrays for log in logs])
    # A return on some of the records would pass for that on all.
    if "cost" in arrays and np.isnan(arrays["cost"]).any():
        del arrays["cost"], arrays["stake"]
    of_stakes = {log.stake_currency for log in logs} - {""}
    log = Log(
        logs[0].game,
        logs[0].currency,
        groups=concatenated([log.groups for log in logs]),
        per_hand=all(log.per_hand for log in logs),
        stake_currency=of_stakes.pop() if len(of_stakes) == 1 else "",
        is_summary=any(log.is_summary for log in logs),
        notes=list({note.text("en"): note for log in logs for note in log.notes}.values()),
        **arrays,
    )
    return log if log.dates is None or np.isnan(log.dates).any() else log.only(np.argsort(log.dates, kind="stable"))
