"""The results in groups, and whether the groups differ by more than luck.

The stake, the month and the weekday come from the records themselves. Any other way to split them is an entry of
`Log.groups`, which a reader fills: a table's column, or the position in a hand history.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pycore.calculators.records._case import Case, say
from pycore.engine.calculator import Outline
from pycore.errors import InputError
from pycore.locales import LANGUAGES, Argument
from pycore.models.records import rates
from pycore.models.records.groups import chance_as_unlike
from pycore.numerics.arrays import Floats
from pycore.numerics.result import marked
from pycore.readers.log import Log, Mask
from pycore.report.blocks import Block, Note, Section, Table
from pycore.report.money import Money
from pycore.report.quantities import NO_VALUE, Amount, Chance
from pycore.report.report import Values

_MOST_GROUPS, _MOST_STAKES = 24, 15
_RATES: dict[str, Argument] = {"winrate": "bb/100", "mtt": "ROI", "bets": "ROI", "mean": say("rate.mean")}
_NAMES = {way: say(f"split.by_{way}") for way in ("stake", "month", "weekday", "position")}
_UNUSUAL = 0.05
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# 1 January 1970 was a Thursday.
_FIRST_WEEKDAY = 3

Groups = list[tuple[Argument, Mask]]


def choices(log: Log, columns: Sequence[str]) -> list[Argument]:
    own = [*["stake"] * (log.stake is not None), *["month", "weekday"] * (log.dates is not None)]
    return [_NAMES.get(each, each) for each in dict.fromkeys([*own, *log.groups, *columns])]


def by_choice(case: Case, split_by: str, generator: np.random.Generator) -> Outline:
    """In no section, since the reader has just asked for it."""
    case = _measured(case)
    split_by = next((way for way, name in _NAMES.items() if split_by in map(name.text, LANGUAGES)), split_by)
    groups = [(name, members) for name, members in _groups(case.log, split_by) if members.any()]
    if len(groups) > 1 and case.count >= rates.FEWEST_FOR_SD:
        numbers = np.argmax([members for _, members in groups], axis=0)
        chance = yield from chance_as_unlike.steps(*case.misses, numbers, generator)
        yield Values(split_chance=Chance(chance))
        yield Note(say("split.real" if chance < _UNUSUAL else "split.luck", chance=Chance(chance)))
    yield table("split", say("split.group"), case, groups)


def by_stake(case: Case) -> list[Block]:
    log = _measured(case).log
    if log.stake is None or not (known := ~np.isnan(log.stake)).any():
        return []
    case, groups = replace(case, log=log.only(known)), _by_stake(log, log.stake[known], _MOST_STAKES)
    return [Section("by_stake"), table("by_stake", say(f"stake.{log.game}"), case, groups)]


def table(name: str, heading: Argument, case: Case, groups: Groups) -> Table:
    """Where all-ins have been valued, a group's interval is that of its adjusted rate, which has less luck in it."""
    rows = []
    for label, members in (group for group in groups if group[1].any()):
        own = replace(case, log=case.log.only(members))
        rows.append([(heading, label), *_cells(own, case.measure)])
    cells = [[cell for _, cell in row] for row in rows]
    return Table(name, say(f"{name}.title"), [each for each, _ in rows[0]], cells, note=say(f"{name}.note"))


def _cells(group: Case, measure: str) -> Iterator[tuple[Argument, Argument]]:
    """Each with its heading. A phone shows the first four without a sideways scroll."""
    # A group of freerolls has no return on what was paid.
    log, rate = group.log, group.rate if group.measure == measure else None
    yield say("profit"), group.money(float(log.profit.sum()), signed=True)
    yield _RATES[measure], group.shown(marked(rate.value, log.hands_method)) if rate else NO_VALUE
    judged = rate
    if log.all_ins is not None and measure == "winrate":
        judged = group.adjusted_rate
        yield say("split.adjusted"), group.shown(judged.value)
    low, high = map(group.shown, judged.interval) if judged and judged.interval else (NO_VALUE, NO_VALUE)
    yield from ((say("split.low"), low), (say("split.high"), high))
    yield say("hands" if log.per_hand else "by_stake.count"), Amount(group.count)
    if measure == "winrate" and log.hands is not None and not log.per_hand:
        yield say("hands"), Amount(float(log.hands.sum()))
    elif measure != "mean" and log.cost is not None:
        yield say("by_stake.cost"), group.money(float(log.cost.sum()))
    if log.per_hand:
        yield say("by_stake.sd"), Amount(rate.sd, 1) if rate and rate.sd is not None else NO_VALUE


def _measured(case: Case) -> Case:
    return replace(case, log=case.measured) if case.measure == "winrate" else case


def _groups(log: Log, split_by: str) -> Groups:
    """Every record is in one."""
    if split_by == "stake" and log.stake is not None:
        return _by_stake(log, np.nan_to_num(log.stake), _MOST_GROUPS)
    if split_by in {"month", "weekday"} and log.dates is not None:
        is_dated, days = ~np.isnan(log.dates), np.floor(np.nan_to_num(log.dates)).astype(np.int64)
        found: Groups
        if split_by == "weekday":
            found = [(say(f"split.{day}"), (days + _FIRST_WEEKDAY) % 7 == at) for at, day in enumerate(_WEEKDAYS)]
        else:
            months = days.astype("datetime64[D]").astype("datetime64[M]")
            found = [(str(month), months == month) for month in np.unique(months[is_dated])[-10 * _MOST_GROUPS :]]
        found = [(name, members & is_dated) for name, members in found]
        # Another file's dates may have no year.
        others = _labelled(log, split_by) if split_by in log.groups else []
        return _with_the_rest(found + [(name, members & ~is_dated) for name, members in others])
    if split_by not in log.groups:
        raise InputError("split_by", say("split.not_in_file", name=split_by[:40]))
    return _with_the_rest(_labelled(log, split_by))


def _labelled(log: Log, split_by: str) -> Groups:
    # «Ascot» and «ascot» are one group, under its commonest spelling.
    counts = Counter(log.groups[split_by].tolist())
    usual = {label.casefold(): label for label, _ in reversed(counts.most_common())}
    labels = np.array([usual[label.casefold()] for label in log.groups[split_by].tolist()], np.object_)
    commonest = Counter(label for label in labels.tolist() if label).most_common(_MOST_GROUPS)
    commonest = sorted(commonest) if split_by == "month" else commonest
    return [(label, labels == label) for label, _ in commonest] or [("", labels != "")]


def _with_the_rest(groups: Groups) -> Groups:
    return [*groups, (say("split.others"), ~np.any([members for _, members in groups], axis=0))]


def _by_stake(log: Log, stakes: Floats, most: int) -> Groups:
    found: Groups = []
    for group in rates.by_stake(stakes, stakes, stakes, stakes, most):
        low, high = (Money(end, log.currency.replace("bb", "")) for end in (group.lowest, group.highest))
        found.append((low if low == high else say("by_stake.range", low=low, high=high), group.members))
    return found
