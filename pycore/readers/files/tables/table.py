"""A grid's header and the rows below it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from operator import itemgetter

import numpy as np

from pycore.readers.files.lexicon import key_of, kind_of, total_of
from pycore.readers.files.sheets.grid import BATCH, Cell, Grid, Row, shortened, text_of, texts_of
from pycore.readers.files.tables.column import BLANKS, Column, letter
from pycore.readers.files.tables.doubts import checksum
from pycore.readers.files.tables.headings import count_known, read_heading
from pycore.readers.files.tables.number_format import NumberFormat, are_american, marks_in
from pycore.readers.files.tables.roles import MONEY, Role

_HEADER_WITHIN = 50
_MOST_TABLES, _MOST_TRIED = 10, 500
# A sample is a run of rows, since a running total shows only in neighbours, and a few more for each sparse column.
_RUN, _RARE = 300, 20
_NOUGHTS = BLANKS | {0, "0", "0.0", "0.00", "0,00"}
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"\W{0,3}\d[\d\W]*\w{0,3}\W?")
_UNIT = re.compile(r"[(\[]?(?:[$€£¥₽₴₸]|usd|eur|rub|руб\.?|bb|бб|min|мин\.?|h|ч\.?)[)\]]?", re.IGNORECASE)


@dataclass(eq=False)
class Table:
    grid: Grid
    name: str
    # One for each column, and empty where it has no heading.
    names: list[str]
    formats: list[NumberFormat]
    rows: list[Row]
    places: list[int | str]
    # The rows above the header, each with its place.
    above: list[tuple[int | str, Row]]
    # The same for tables with the same row of headings or, failing that, the same first row.
    scope: str
    # The first rows of all the tables with these headings, if there are several.
    pooled: "Table | None" = None
    _columns: dict[int, Column] = field(default_factory=dict, init=False)

    def column(self, index: int) -> Column:
        if index not in self._columns:
            if index < self.lengths[0]:
                cells = list(map(itemgetter(index), self.rows))
            else:
                cells = [row[index] if index < len(row) else "" for row in self.rows]
            self._columns[index] = Column(index, self.names[index], cells, self.formats[index])
        return self._columns[index]

    @property
    def columns(self) -> list[Column]:
        return [self.column(index) for index in range(len(self.names))]

    @cached_property
    def no_column(self) -> Column:
        """Stands for a role that no column has."""
        return Column(-1, "", [""] * len(self.rows), NumberFormat())

    @cached_property
    def lengths(self) -> list[int]:
        return sorted(set(map(len, self.rows)))

    @property
    def labels(self) -> list[str]:
        return [f"{letter(at)}: {shortened(name)}" if name else letter(at) for at, name in enumerate(self.names)]

    def find(self, column: str) -> int | None:
        """By its label, its name, its letter or its number."""
        indices = range(len(self.names))
        for spellings in (self.labels, self.names, map(letter, indices), (str(index + 1) for index in indices)):
            keys = [key_of(spelling) or spelling for spelling in spellings]
            if (key := key_of(column) or column) in keys:
                return keys.index(key)
        return None

    @cached_property
    def captions(self) -> list[str]:
        """What may say something of all the rows: the sheet's name, and each line above the header."""
        return [self.grid.name, *(" ".join(texts_of(row)).strip() for _, row in self.above)]

    def with_columns(self, added: Mapping[str, Sequence[Cell]]) -> "Table":
        width, formats = len(self.names), self.formats + [NumberFormat()] * len(added)
        own = ((*row, *[""] * width)[:width] for row in self.rows)
        rows = [(*row, *cells) for row, *cells in zip(own, *added.values(), strict=True)]
        return replace(self, names=[*self.names, *added], formats=formats, rows=rows)

    def with_mark(self, mark: str) -> "Table":
        formats = [replace(each, mark=mark) for each in self.formats]
        return replace(self, formats=formats, pooled=self.pooled and self.pooled.with_mark(mark))

    @cached_property
    def sample(self) -> "Table":
        """The rows by which readings are judged. Totals and transfers would blur the evidence, and are passed over."""
        chosen = set(range(min(_RUN, len(self.rows))))
        for index in range(len(self.names)):
            filled = (at for at, row in enumerate(self.rows) if index < len(row) and row[index] not in _NOUGHTS)
            chosen.update(islice(filled, _RARE))
        rows = [at for at in sorted(chosen) if self._looks_like_record(texts_of(self.rows[at]))] or sorted(chosen)
        return replace(self, rows=[self.rows[at] for at in rows], places=[self.places[at] for at in rows])

    def _looks_like_record(self, row: list[str]) -> bool:
        filled = [cell.strip() for cell in row if cell.strip()]
        has_gaps = len(filled) < sum(map(bool, self.names))
        is_other = any(map(total_of, filled[:1])) or any(kind_of(cell) == "aside" for cell in filled[:3])
        is_split = bool("".join(row[len(self.names) :]).strip())
        return any(map(_DIGIT.search, filled)) and not is_split and not (has_gaps and is_other)


def tables_of(grid: Grid) -> Iterator[Table]:
    """Usually one. Other headings further down begin another."""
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
    if not (names and grid.delimited):
        names += [""] * (max(map(len, rows), default=0) - len(names))
    # Many a header has a second row, of units or of the parts of a merged heading.
    below = [] if header is None or not rows else [cell.strip() for cell in texts_of(rows[0])[: len(names)]]
    below = [] if any(map(_DIGIT.search, below)) else below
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
    marks = [marks_in(each) for each in texts]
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
    return max(range(min(data, len(rows))), key=lambda at: (filled[at], at), default=None)


def _other_headings(table: Table) -> int:
    """The index of the row that heads another table, or 0."""
    top = [texts_of(row) for row in table.rows[:_HEADER_WITHIN]]
    if not top or not any(table.names):
        return 0
    own = [key_of(name) for name in table.names]
    numeric = max(range(len(own)), key=lambda at: sum(bool(_DIGIT.search("".join(row[at : at + 1]))) for row in top))
    column = table.column(numeric)
    is_wordy = column.where(lambda text: not _DIGIT.search(text), column.worded)
    for index in (np.flatnonzero(is_wordy[2:])[:_MOST_TRIED] + 2).tolist():
        row = texts_of(table.rows[index])
        keys, known = [key_of(cell) for cell in row], count_known(row)
        is_heading = known > 2 or (known > 1 and len(set(own) & set(keys) - {""}) > 1)
        is_same = all(key == name for key, name in zip(keys, own, strict=False))
        if is_heading and not is_same and not any(_NUMBER.fullmatch(cell.strip()[:60]) for cell in row):
            return int(index)
    return 0
