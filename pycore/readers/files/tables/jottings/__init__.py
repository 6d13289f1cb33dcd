"""Records as people jot them in a phone's notes or copy them from a page, made into a table."""

import re
from collections import Counter
from dataclasses import replace

from pycore.readers.files.sheets.grid import BATCH, Grid, texts_of
from pycore.readers.files.tables.headings import count_known
from pycore.readers.files.tables.jottings.bets import are_bets, as_bets, with_bare_stakes
from pycore.readers.files.tables.jottings.lines import Record, out_of_messages
from pycore.readers.files.tables.jottings.sessions import sessions_in
from pycore.readers.files.tables.jottings.slips import slips_in
from pycore.readers.files.tables.table import DIGIT

_LONGEST_LINE = 300
_PARTING_COMMA = re.compile(r"[^\d\s],\S|,[^\d\s]")
_IN_ENGLISH = Record(
    "Date",
    "Profit",
    "Buy-in",
    "Cash out",
    "Payout",
    "Hours",
    "Hands",
    "Blinds",
    "Odds",
    "Closing odds",
    "Wager",
    "Type",
    "Outcome",
    "Expenses",
    "Notes",
)
_IN_RUSSIAN = Record(
    "Дата",
    "Прибыль",
    "Вход",
    "Выход",
    "Выплата",
    "Часы",
    "Руки",
    "Блайнды",
    "Кэф",
    "Кэф закрытия",
    "Сумма ставки",
    "Тип",
    "Исход",
    "Расходы",
    "Заметки",
)


def tabulated(grid: Grid) -> Grid:
    """The grid itself unless it is such notes."""
    written = enumerate(grid.text.split("\n") if len(grid.rows) <= BATCH else [], 1)
    lines = {place: " ".join(line.split()) for place, line in written if line.strip()}
    if not lines or max(map(len, lines.values())) > _LONGEST_LINE:
        return grid
    names = _IN_RUSSIAN if re.search("[а-я]", grid.text) else _IN_ENGLISH
    if slips := slips_in(lines, names):
        headings = tuple(dict.fromkeys(heading for slip in slips.values() for heading in slip))
        rows = [tuple(slip.get(heading, "") for heading in headings) for slip in slips.values()]
        return replace(grid, rows=[headings, *rows], places=["", *slips])
    if _makes_columns(grid) or not (records := _records(out_of_messages([*lines.values()]))):
        return grid
    columns = (column for column in zip(names, *records, strict=True) if any(column[1:]))
    return replace(grid, rows=list(zip(*columns, strict=True)), places=["", *lines])


def _records(lines: list[str]) -> list[Record]:
    """Beside «won», a sum is a session's result unless the lines have odds."""
    bets = as_bets(lines)
    if are_bets(bets, with_odds=True):
        return with_bare_stakes(bets)
    return sessions_in(lines) or (with_bare_stakes(bets) if are_bets(bets, with_odds=False) else [])


def _makes_columns(grid: Grid) -> bool:
    """Spaces and commas also stand in prose, where a comma has a space after it or digits on both sides."""
    rows, separator = [texts_of(row) for row in grid.rows], grid.separator
    worded = [row for row in rows if not DIGIT.search("".join(row))]
    widths = Counter(len(row) for row in rows if DIGIT.search("".join(row))) or Counter([0])
    usual = widths.most_common(1)[0][0]
    is_headed = any(
        count_known(row) > (len(row) != usual) or (len(row) == usual > 1 and separator == ",") for row in worded
    )
    has_few_commas = len(_PARTING_COMMA.findall(grid.text)) < len(rows) / 2
    is_prose = separator.startswith(" ") or (separator == "," and has_few_commas)
    return is_headed or (usual != 1 and not is_prose)
