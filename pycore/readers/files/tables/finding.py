"""The tables in a grid: one below another, side by side, or with a record in each column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise, takewhile, zip_longest

import numpy as np

from pycore.readers.files.lexicon import key_of
from pycore.readers.files.sheets.grid import BATCH, Grid, Row, row_text, text_of, texts_of
from pycore.readers.files.tables.column import letter
from pycore.readers.files.tables.dates import looks_like_date
from pycore.readers.files.tables.doubts import checksum
from pycore.readers.files.tables.headings import count_known, read_heading
from pycore.readers.files.tables.jottings import tabulated
from pycore.readers.files.tables.number_format import NumberFormat, are_american, marks_in
from pycore.readers.files.tables.roles import MONEY, Role
from pycore.readers.files.tables.table import DIGIT, Table

_HEADER_WITHIN = 50
_MOST_TABLES, _MOST_TRIED = 10, 500
_NUMBER = re.compile(r"\W{0,3}\d[\d\W]*\w{0,3}\W?")
_PADDED_LOSS = re.compile(r"[-−](\d+)([.,])000")
_UNIT = re.compile(r"[(\[]?(?:[$€£¥₽₴₸]|usd|eur|rub|руб\.?|bb|бб|min|мин\.?|h|ч\.?)[)\]]?", re.IGNORECASE)


def tables_of(grid: Grid) -> Iterator[Table]:
    """Usually one."""
    return (block for table in _stacked(_upright(tabulated(grid))) for block in _side_by_side(table))


def _upright(grid: Grid) -> Grid:
    """With a record in each row, where the headings ran down the first column and the dates along a row."""
    rows = [texts_of(row) for row in grid.rows] if len(grid.rows) <= _HEADER_WITHIN else []
    has_dates = any(sum(map(looks_like_date, row)) > max(2, len(row) / 2) for row in rows)
    if not has_dates or count_known([row[0] for row in rows]) <= max(1, *map(count_known, rows)):
        return grid
    columns = {
        letter(at): column for at, column in enumerate(zip_longest(*grid.rows, fillvalue="")) if row_text(column)
    }
    return replace(grid, rows=list(columns.values()), places=list(columns))


def _stacked(grid: Grid) -> Iterator[Table]:
    """Other headings further down begin another table."""
    start = 0
    for number in range(1, _MOST_TABLES + 1):
        name = grid.name if number == 1 else f"{grid.name} ({number})".strip()
        table = _table(grid, name, start, len(grid.rows))
        cut = _other_headings(table) if number < _MOST_TABLES else 0
        if not cut:
            yield table
            return
        end = len(grid.rows) - len(table.rows) + cut
        yield _table(grid, name, start, end)
        start = end


def _side_by_side(table: Table) -> list[Table]:
    """The same headings may come again to the right, as for each month. Each block then has dates of its own."""
    keys = [key_of(name) for name in table.names]
    date = _date_column(table)
    dates = [] if date is None else [at for at, key in enumerate(keys) if key == keys[date]]
    if len(dates) < 2:
        return [table]
    before = len(list(takewhile(bool, reversed(keys[: dates[0]]))))
    blocks = [slice(*ends) for ends in pairwise([0, *(at - before for at in dates[1:]), len(keys)])]
    first, *others = ([key for key in keys[block] if key] for block in blocks)
    if count_known(table.names[blocks[0]]) < 2 or any(own[: len(first)] != first for own in others):
        return [table]
    return [_block(table, block) for block in blocks]


def _block(table: Table, columns: slice) -> Table:
    filled = [at for at, row in enumerate(table.rows) if any(cell != "" for cell in row[columns])]
    return replace(
        table,
        name=f"{table.name} {letter(columns.start)}–{letter(columns.stop - 1)}".strip(),
        names=table.names[columns],
        formats=table.formats[columns],
        rows=[table.rows[at][columns] for at in filled],
        places=[table.places[at] for at in filled],
        above=[(place, row[columns]) for place, row in table.above if row_text(row[columns])],
        # The blocks may be different people's, so they do not count as one table that goes on.
        scope=checksum([table.scope, str(columns.start)]) if columns.start else table.scope,
    )


def pool(twins: Sequence[Table]) -> None:
    """Has tables with the same headings judged as one, since a sheet for each day is too short to prove anything."""
    rows = list(islice((row for table in twins for row in table.rows), BATCH))
    pooled = replace(twins[0], rows=rows, places=[""] * len(rows), formats=_formats(twins[0].names, rows))
    for table in twins:
        table.pooled = pooled


def _table(grid: Grid, name: str, start: int, end: int) -> Table:
    top = [texts_of(row) for row in grid.rows[start : min(start + _HEADER_WITHIN, end)]]
    header = _header_index(top)
    first = start if header is None else start + header + 1
    rows = grid.rows[first:end]
    names = [] if header is None else [each.strip() for each in top[header]]
    if not (names and grid.separator):
        names += [""] * (max(map(len, rows), default=0) - len(names))
    # Many a header has a second row, of units or of the parts of a merged heading.
    below = [] if header is None or not rows else [cell.strip() for cell in texts_of(rows[0])[: len(names)]]
    below = [] if any(map(DIGIT.search, below)) else below
    for index, cell in enumerate(below):
        names[index] += f" ({cell.strip('()[] ')})" if _UNIT.fullmatch(cell) else ""
    scope = checksum(name.casefold() for name in (names if any(names) or not rows else texts_of(rows[0])))
    if count_known(below) > 1 and any(cell and not name for name, cell in zip(names, below, strict=False)):
        for index, cell in enumerate(below):
            names[index] = f"{names[index]} {cell}".strip()
    above = [(grid.places[at], grid.rows[at]) for at in range(start, start + (header or 0))]
    return Table(grid, name, names, _formats(names, rows[:BATCH]), rows, grid.places[first:end], above, scope)


def _formats(names: Sequence[str], rows: Sequence[Row]) -> list[NumberFormat]:
    """A column's own cells show its decimal mark. Others can show that `1,500` is thousands, but not that it is 1.5."""
    headings = [read_heading(name) for name in names]
    texts = [[text_of(cell).strip() for cell in {row[at] for row in rows if at < len(row)}] for at in range(len(names))]
    marks = [marks_in(each) or _marks_of_lost_stakes(each, rows, at) for at, each in enumerate(texts)]
    shown: set[str] = set()
    for heading, cells, own in zip(headings, texts, marks, strict=True):
        if heading.scale == 1 and heading.roles[:1] in {(Role.HANDS,), (Role.ENTRANTS,)}:
            # A count is whole, so a mark in it groups thousands.
            own |= {"," if mark == "." else "." for mark in re.findall(r"\d([.,])(?!000)\d{3}\b", " ".join(cells))}
        if any(role in {*MONEY, Role.BLINDS, Role.ODDS, Role.HOURS, Role.HANDS} for role in heading.roles):
            shown |= own
    formats = []
    for heading, cells, own in zip(headings, texts, marks, strict=True):
        known = own or {mark for mark in shown if len(shown) == 1 and mark not in "".join(cells)}
        formats.append(NumberFormat("".join(known) if len(known) == 1 else "", heading.scale, are_american(cells)))
    return formats


def _marks_of_lost_stakes(texts: Sequence[str], rows: Sequence[Row], column: int) -> set[str]:
    """`-10.000` is ten where a stake of `10` stands beside it, on every such row and on two at least."""
    rows = rows if any(map(_PADDED_LOSS.fullmatch, texts)) else []
    losses = [(found, row) for row in rows if (found := _PADDED_LOSS.fullmatch(row_text(row[column : column + 1])))]
    is_proved = len(losses) > 1 and all(found[1] in map(str.strip, texts_of(row)) for found, row in losses)
    return {found[2] for found, _ in losses} if is_proved else set()


def _header_index(rows: Sequence[Sequence[str]]) -> int | None:
    """The row with the most known names, or else the last full row of words before the numbers begin."""
    numbers = [sum(bool(_NUMBER.fullmatch(cell.strip()[:60])) for cell in row) for row in rows]
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    known = [count_known(row) if 2 * numbers[at] < filled[at] else 0 for at, row in enumerate(rows)]
    # One known word in a short row is more likely a title.
    scores = [count if count > 1 or 2 * size > max(filled) else 0 for count, size in zip(known, filled, strict=True)]
    worded = [at for at, score in enumerate(scores) if score and not numbers[at]]
    # A header has numbers in it where a small table stands beside the records. It must then be clearly the best.
    to_beat = max(max(scores[at] for at in worded) + 1, 3) if worded else 2
    if named := [at for at, score in enumerate(scores) if at in worded or score > to_beat]:
        best = max(named, key=scores.__getitem__)
        # Headings with records of their own below them come first, though later ones have more known names.
        return next((at for at in worded if at < best - 2 and scores[at] > 1 and all(numbers[at + 1 : at + 3])), best)
    data = next((at for at, count in enumerate(numbers) if count and 2 * filled[at] > max(filled)), 1)
    # A lone cell above wide rows is a title.
    above = (at for at in range(min(data, len(rows))) if filled[at] > 1 or max(filled) < 2)
    return max(above, key=lambda at: (filled[at], at), default=None)


def _other_headings(table: Table) -> int:
    """The index of the row that heads another table, or 0."""
    top = [texts_of(row) for row in table.rows[:_HEADER_WITHIN]]
    if not top or not any(table.names):
        return 0
    own = [key_of(name) for name in table.names]
    numeric = max(range(len(own)), key=lambda at: sum(bool(DIGIT.search("".join(row[at : at + 1]))) for row in top))
    column = table.column(numeric)
    is_wordy = column.where(lambda text: not DIGIT.search(text), column.worded)
    date = _date_column(table)
    for index in (np.flatnonzero(is_wordy[2:])[:_MOST_TRIED] + 2).tolist():
        row = texts_of(table.rows[index])
        keys, known = [key_of(cell) for cell in row], count_known(row)
        is_heading = known > 2 or (known > 1 and len(set(own) & set(keys) - {""}) > 1)
        # Below the last of the dated records, any row of several words heads something else.
        is_heading |= date is not None and sum(map(bool, keys)) > 2 and _ends_dates(table, date, index)
        # In Markdown a rule follows each row of headings, and leaves a gap in the lines' numbers.
        is_heading |= table.grid.separator == "|" and known > 0 and _is_above_gap(table, index)
        is_same = all(key == name for key, name in zip(keys, own, strict=False))
        if is_heading and not is_same and not any(_NUMBER.fullmatch(cell.strip()[:60]) for cell in row):
            return int(index)
    return 0


def _is_above_gap(table: Table, index: int) -> bool:
    return table.places[index + 1 : index + 2] == [int(table.places[index]) + 2]


def _date_column(table: Table) -> int | None:
    return next((at for at, name in enumerate(table.names) if read_heading(name).roles[:1] == (Role.DATE,)), None)


def _ends_dates(table: Table, column: int, index: int) -> bool:
    """The rows just above have dates and the few below have none, nor blanks that would go on with the last one."""
    above, below = table.rows[index - 2 : index], table.rows[index:]
    if not 1 < len(below) <= _HEADER_WITHIN or not all(row_text(row[column : column + 1]) for row in below[:2]):
        return False
    dated = [any(map(looks_like_date, texts_of(row[column : column + 1]))) for row in (*above, *below)]
    return any(dated[:2]) and not any(dated[2:])
