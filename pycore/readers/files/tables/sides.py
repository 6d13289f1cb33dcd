"""A log that gives the odds, and perhaps the stakes, of every side of a match or a total."""

from collections.abc import Callable

import numpy as np

from pycore.readers.files.lexicon import SIDES, key_of, words_of
from pycore.readers.files.sheets.grid import Cell
from pycore.readers.files.tables.column import Column
from pycore.readers.files.tables.looks import fits
from pycore.readers.files.tables.roles import Role
from pycore.readers.files.tables.table import Table
from pycore.readers.log import Labels

_STAKES = {"bet", "stake", "wager", "amount"}
_SETTLING = {Role.STATUS, Role.PROFIT, Role.PRIZE}


def with_side_taken(table: Table) -> Table:
    """Adds a column with the odds of the side that was bet on, and one with its stake."""
    if len(odds := _by_side(table, _are_odds)) < 2 or any(map(_settles_bets, table.sample.columns)):
        return table
    stakes = _by_side(table, lambda each: each.heading.said & _STAKES and each.is_numeric and not _are_odds(each))
    taken = _staked(stakes) if len(stakes) > 1 else _picked(table)
    if taken is None:
        return table
    of_odds, of_stakes = ("Odds taken", "Wager") if "".join(table.names).isascii() else ("Кэф", "Сумма ставки")
    added = {of_odds: odds} | ({of_stakes: stakes} if len(stakes) > 1 else {})
    cells = {name: _cells(columns, taken) for name, columns in added.items()}
    return table.with_columns(cells, [next(iter(columns.values())).format for columns in added.values()])


def with_totals_graded(table: Table) -> Table:
    """Adds the outcomes of bets on «Over» and «Under», where a log has only each line and what actually came."""
    columns = table.sample.columns
    lines = [each for each in columns if each.heading.key == "line" and each.is_numeric]
    actuals = [each for each in columns if each.heading.key.startswith("actual") and each.is_numeric]
    picks = [each for each in columns if Role.PICK in each.heading.roles and each.share(_side_of_total) > 0.9]
    is_settled = any(each.is_filled and each not in actuals and _SETTLING & {*each.heading.roles} for each in columns)
    if is_settled or not len(lines) == len(actuals) == len(picks) == 1:
        return table
    line, actual, pick = (table.column(each[0].index) for each in (lines, actuals, picks))
    sides = pick.labels(_side_of_total)
    margins = (actual.values - line.values) * np.select([sides == "over", sides == "under"], [1, -1], np.nan)
    outcomes = np.select([margins > 0, margins < 0, margins == 0], ["Won", "Lost", "Push"], "")
    return table.with_columns({"Outcome": outcomes.tolist()})


def _settles_bets(column: Column) -> bool:
    """It has their own odds or their results, so no side needs to be found."""
    role = column.heading.roles[:1]
    is_odds = role == (Role.ODDS,) and not _side_of(column) and fits(Role.ODDS, column)
    return is_odds or (role == (Role.PROFIT,) and column.is_signed and not column.is_flags)


def _are_odds(column: Column) -> bool:
    """With no word for odds in its heading, it takes cells that no score or stake would have."""
    is_like_odds = column.heading.is_unknown and column.step < 1 and column.sizes.mean() < 30
    return (Role.ODDS in column.heading.roles[:1] or is_like_odds) and fits(Role.ODDS, column)


def _side_of(column: Column) -> str:
    """The players of a match of tennis are numbered."""
    return column.heading.side or {"1": "home", "2": "away"}.get("".join(words_of(column.name)[-1:]), "")


def _by_side(table: Table, test: Callable[[Column], object]) -> dict[str, Column]:
    """Nothing if a side has two such columns."""
    found = [table.column(each.index) for each in table.sample.columns if _side_of(each) and test(each)]
    by_side = {_side_of(each): each for each in found}
    return by_side if len(by_side) == len(found) else {}


def _staked(stakes: dict[str, Column]) -> Labels | None:
    """Unless some match has money on two sides."""
    are_staked = [each.sizes > 0 for each in stakes.values()]
    return None if (np.sum(are_staked, axis=0) > 1).any() else np.select(are_staked, [*stakes], "").astype(np.object_)


def _picked(table: Table) -> Labels | None:
    """By the one column that names a side or its team: a pick, or one that says «Over» and «Under»."""
    teams, found = _by_side(table, lambda each: each.is_filled and not each.is_numeric), []
    picks = [each for each in table.sample.columns if Role.PICK in each.heading.roles and each.heading.is_plain]
    unknown = (each for each in table.sample.columns if each.heading.is_unknown and not each.is_numeric)
    for pick in [*picks, *(each for each in unknown if each.share(_side_of_total) > 0.5)]:
        column = table.column(pick.index)
        sides, keys = column.labels(lambda text: SIDES.meaning(text) or _side_of_total(text)), column.labels(key_of)
        for side, team in teams.items():
            sides = np.where((keys == team.labels(key_of)) & ~column.blank, side, sides)
        found += [sides] * (column.share(sides != "") > 0.5)
    return found[0] if len(found) == 1 else None


def _side_of_total(text: str) -> str:
    """With a number it may be another line than that of the odds."""
    sides = {"over", "under"}.intersection(SIDES.scan(text))
    return sides.pop() if len(sides) == 1 and not any(map(str.isdigit, text)) else ""


def _cells(columns: dict[str, Column], sides: Labels) -> list[Cell]:
    return [columns[side].text(row) if side in columns else "" for row, side in enumerate(sides.tolist())]
