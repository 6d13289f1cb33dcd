"""The same cells come out of every format and encoding."""

from datetime import date

import pytest

from pycore import calculate
from pycore.errors import UnreadableError
from pycore.readers.file import File
from pycore.readers.files.sheets.delimited import read_delimited
from pycore.readers.files.sheets.grid import Grid, LeftOut, texts_of
from pycore.readers.files.sheets.opening import open_files
from pycore.readers.files.sheets.texts import PIECE, Text
from pycore.readers.files.sheets.workbooks.formats import unit_in
from pycore.readers.values.numbers import Reading
from tests.support.logs import ENCODINGS, RUSSIAN_LOG, parts_of, sample, zipped
from tests.support.workbooks import ods, ods_cell, ods_row, xlsx, xlsx_row

HEADINGS = ("Дата", "Время", "Прибыль", "Доля")
CELLS = [
    HEADINGS,
    ("2026-01-05", "4:30:00", "1.1250 €", "25%"),
    ("2026-01-06", "26:00:00", "-40 $", "7%"),
    ("x", "", "#ERROR"),
]
XLSX = xlsx(
    xlsx_row(*HEADINGS)
    + xlsx_row((46027, 1), (4.5 / 24, 2), (1.125, 3), (0.25, 5))
    + xlsx_row((46028, 1), (26 / 24, 2), (-40, 4), (0.07, 5))
    + '<row><c t="s"><v>0</v></c><c/><c t="e"><f>1/0</f><v>#DIV/0!</v></c></row>',
    ["x"],
)


def session(day, length, profit, currency, share):
    return ods_row(
        ods_cell("date", date_value=day),
        ods_cell("time", time_value=length),
        ods_cell("currency", value=profit, currency=currency),
        ods_cell("percentage", value=share),
        ods_cell(repeats=1020),
    )


ODS = ods(
    ods_row(*(ods_cell("string", heading) for heading in HEADINGS))
    + session("2026-01-05", "PT04H30M00S", 1.125, "€", 0.25)
    + session("2026-01-06", "PT26H00M00S", -40, "$", 0.07)
    + ods_row(ods_cell("string", "x"), ods_cell(), '<table:table-cell calcext:value-type="error" table:formula="1/0"/>')
    # LibreOffice writes out the blank rest of a sheet.
    + ods_row(ods_cell(repeats=1024), repeats=1_048_572)
)


def opened(content, encoding=""):
    found = []
    for item in open_files([File("a", content)], encoding):
        if not isinstance(item, float):
            found.append(read_delimited(item, lambda _: 0) if isinstance(item, Text) else item)
    return found


@pytest.mark.parametrize(
    "content", [XLSX, sample("units.xls"), ODS, zipped({"a": XLSX})], ids=["xlsx", "xls", "ods", "zip"]
)
def test_a_workbook_keeps_its_dates_lengths_units_and_errors(content):
    sheet = opened(content)[0]
    assert ([tuple(texts_of(row)) for row in sheet.rows], sheet.places) == (CELLS, [1, 2, 3, 4])
    assert sheet.rows[1][::2] == (date(2026, 1, 5), Reading(1.125, "€"))


def test_a_hidden_sheet_is_reported():
    assert [(type(item), item.place) for item in opened(sample("units.xls"))[1:]] == [(LeftOut, "Old")]


def test_a_formula_that_was_never_worked_out_is_not_a_blank():
    rows = '<row><c><v>5</v></c><c><f>A1</f><v/></c><c t="str"><f>""</f><v/></c><c><v>6</v></c></row>'
    assert opened(xlsx(rows))[0].rows == [(5, "#ERROR", "", 6)]


@pytest.mark.parametrize(
    ("code", "unit"),
    [
        ('#,##0.00\\ "₽"', "₽"),
        ('#,##0"р."', "₽"),
        ("[$USD]\\ #,##0", "USD"),
        ('0.0 "bb"', "bb"),
        ("_-* #,##0\\ _₽_-", ""),
        ("[$-419]d mmmm", ""),
        ("0.00%;[Red]-0.00%", "%"),
        ('0"%"', ""),
    ],
)
def test_the_unit_that_a_format_shows(code, unit):
    assert unit_in(code) == unit


def test_cells_of_a_web_page_keep_their_columns():
    page = "<table><tr><th rowspan=2>A<th colspan=2>B</tr><tr><td>1&amp;<b>2</b><td>3<br>4</table>"
    assert opened(page)[0].rows == [("A", "B", ""), ("", "1&2", "3 4")]


@pytest.mark.slow
@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf-16-le"])
def test_a_long_text_is_decoded_and_split_across_its_pieces(encoding):
    heading, *rows = filter(None, RUSSIAN_LOG.splitlines())
    lines = [heading, *[f'{rows[0]};"две\r\nстроки"'] * (3 * PIECE // len(rows[0]))]
    (sheet,) = opened("\r\n".join(lines).encode(encoding))
    assert sheet.rows == [tuple(heading.split(";")), *[(*rows[0].split(";"), "две\nстроки")] * (len(lines) - 1)]
    assert sheet.places[-1] == 2 * len(lines) - 2


def test_utf_8_is_read_after_a_megabyte_of_plain_letters():
    content = ("Date,Profit,Note\n" + f"2026-01-05,1,{'x' * 2000}\n" * 600 + "2026-01-06,−40,Оля\n").encode()
    assert calculate("results", {"data": content}, "en").values["profit"] == 560


def test_the_reader_may_name_the_encoding():
    content = "Ю;Я\n1;2".encode("koi8-r")
    assert [opened(content, name)[0].rows[0] for name in ("KOI8-R", "windows-1251")] == [("Ю", "Я"), ("а", "с")]
    with pytest.raises(UnreadableError):
        opened(content, "rot13")


def test_a_file_that_cannot_be_read_leaves_the_others():
    found = opened(zipped({"a.pdf": "%PDF-1.7", "__MACOSX/._b.csv": "x", "b.csv": "Profit\n1"}))
    assert [type(item) for item in found] == [LeftOut, Grid]


def test_several_files_may_be_given_as_bytes_and_as_paths(tmp_path):
    first, *others = parts_of(sample("pokercraft.zip")).values()
    (tmp_path / "a.txt").write_bytes(first)
    assert calculate("results", {"data": [tmp_path / "a.txt", *others]}).values["cost"] == 40
