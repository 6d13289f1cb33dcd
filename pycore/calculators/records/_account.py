"""What was assumed about a reader's records, and what was left out of them."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from pycore.calculators.records._case import Case, say
from pycore.locales import Argument
from pycore.models.records.pace import strays
from pycore.readers.log import Log
from pycore.report.blocks import Block, Note, Table
from pycore.report.quantities import Amount

if TYPE_CHECKING:
    from pycore.readers.files.sheets.grid import LeftOut

_NEVER_RESULTS = (
    *(f"files.left_out.{reason}" for reason in ("above", "total", "no_money", "no_sums", "summary", "open", "opening")),
    *("files.left_out.leg", "files.left_out.same_bet"),
    *("rooms.aside.", "opening.far_note"),
)
# The notes that change the answer's meaning.
_WEIGHTY = (
    "rooms.warning.",
    *(f"files.notes.{note}" for note in ("tables", "limits", "busts", "other_total", "before_fees", "unused")),
    "files.notes.remarks",
    "files.notes.own_share",
    "files.notes.implied_share",
    "files.notes.unplaced",
)
# A column of this many results with no loss in it most likely holds payouts.
_SURELY_A_LOSS = 10
_LISTED_SINGLY = 300
_SPANS_IN_A_ROW = 200


def warnings(case: Case) -> Iterator[Note]:
    log = case.log
    if lost := sum(not row.reason.key.startswith(_NEVER_RESULTS) for row in log.left_out):
        key = "warning" if lost == len(log.left_out) else "some"
        yield Note(say(f"left_out.{key}", count=Amount(lost), whole=Amount(len(log.left_out))), "warning")
    if log.profit.min() >= 0 and (case.count >= _SURELY_A_LOSS or (log.game == "mtt" and log.profit.min() == 0)):
        yield Note(say("no_losses"), "warning")
    both = float(log.profit.sum() + (0 if log.rakeback is None or log.currency == "bb" else log.rakeback.sum()))
    if log.profit.sum() <= 0 < both:
        yield Note(say("ahead_with_rakeback", total=case.money(both, signed=True)), "warning")
    elif both > log.profit.sum():
        yield Note(say("with_rakeback", total=case.money(both, signed=True)))
    if log.game == "cash" and case.bb is None:
        yield Note(say("lacks.big_blind"), "warning")
    if log.hours is not None and (log.hands is None or np.isnan(log.hands[log.hours > 0]).any()):
        yield Note(say("lacks.pace"), "warning")
    elif log.game == "cash" and log.hands is None:
        yield Note(say("lacks.hands"), "warning")
    if case.measure == "winrate" and (lacking := case.count - len(case.measured.profit)):
        yield Note(say("lacks.some", count=Amount(lacking)), "warning")
    if log.game in {"mtt", "bets"} and case.measure == "mean":
        yield Note(say("lacks.cost"), "warning")
    if log.hours is not None and log.hands is not None and (timed := (log.hours > 0) & (log.hands > 0)).any():
        hours, hands = float(log.hours[timed].sum()), float(log.hands[timed].sum())
        yield Note(say("from_hours", hours=Amount(hours, 1), pace=Amount(hands / hours)), "warning")
    if log.dates is not None and len(odd := log.dates[strays(log.dates)]):
        days = ", ".join(map(str, np.unique(np.floor(odd).astype(np.int64).astype("datetime64[D]"))[:3]))
        yield Note(say("stray_dates", dates=days), "warning")
    yield from (Note(note, "warning") for note in log.notes if note.key.startswith(_WEIGHTY))


def details(log: Log, *, may_download: bool) -> Iterator[Block]:
    yield from (Note(note) for note in log.notes if not note.key.startswith(_WEIGHTY))
    if log.left_out:
        rows: list[list[Argument]] = [[str(row.place), row.reason, row.text] for row in log.left_out[:_LISTED_SINGLY]]
        rows += _by_reason(log.left_out[_LISTED_SINGLY:])
        title = say("left_out.title", count=Amount(len(log.left_out)))
        columns = [say("left_out.line"), say("left_out.reason"), say("left_out.text")]
        yield Table("left_out", title, columns, rows, may_download=may_download)


def _by_reason(left_out: Sequence["LeftOut"]) -> Iterator[list[Argument]]:
    """A page cannot hold a row for each of many thousands, so they are listed by their numbers."""
    groups: dict[str, list[LeftOut]] = {}
    for row in left_out:
        groups.setdefault(f"{row.reason.key} {row.reason.arguments.get('column')}", []).append(row)
    for group in groups.values():
        spans: list[list[int | str]] = []
        for row in group:
            if spans and isinstance(row.place, int) and spans[-1][1] == row.place - 1:
                spans[-1][1] = row.place
            else:
                spans.append([row.place, row.place])
        texts = [str(first) if first == last else f"{first}–{last}" for first, last in spans]
        for start in range(0, len(texts), _SPANS_IN_A_ROW):
            yield ["…", group[0].reason, say("left_out.lines", lines=", ".join(texts[start : start + _SPANS_IN_A_ROW]))]
