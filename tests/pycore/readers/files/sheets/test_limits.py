"""Files that are too large, of another kind, or damaged."""

import json
import struct
import subprocess
import sys

import pytest

from pycore import InputError, calculate
from pycore.readers.file import MEGABYTE
from tests.support.logs import sample, zipped
from tests.support.workbooks import ods, ods_cell, ods_row, xlsx, xlsx_parts, xlsx_row

PARTS = xlsx_parts(xlsx_row("Profit") + xlsx_row(1))
SHEET = "xl/worksheets/sheet1.xml"

REFUSED = {
    "an empty file": (b"", "not one row"),
    "an archive cut short": (sample("pokercraft.zip")[:600], "damaged"),
    "archives in archives": (zipped({"a": zipped({"b": zipped({"c": "Profit\n1"})})}), "too deep"),
    "a sheet cut short": (zipped(PARTS | {SHEET: PARTS[SHEET][:-30]}), "damaged"),
    "a sheet with entities": (zipped(PARTS | {SHEET: "<!DOCTYPE a [<!ENTITY b 'c'>]><a/>"}), "damaged"),
    "an xls cut short": (sample("units.xls")[:2000], "damaged"),
    "a web page cut short": ("<table><tr><td>Profit<tr><td>12<tr><td>3", "damaged"),
    "xlsb": (zipped({"[Content_Types].xml": "<a/>", "xl/workbook.bin": "a"}), "Save the table as CSV"),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not look like a table"),
    "a long line": ("Profit,Note\n5," + "x" * (MEGABYTE + 9) + "\n6,y", "longer than 1 MB"),
    "a nameless history": (b"Game Hand #1234567 - Holdem", "could be counted: "),
    "an open quote above prose": ('Note,Profit\n"a,1\n' + "word\n" * 300_000, "Line 2 opens a quotation"),
    "an open quote": ('Date,Note,Profit\n2026-01-01,"a,1\n2026-01-02,b,2\n', "Line 2 opens a quotation"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_cause(name):
    data, says = REFUSED[name]
    with pytest.raises(InputError, match=says) as refusal:
        calculate("results", {"data": data}, "en")
    assert refusal.value.field == "data"


def declaring(size):
    """A small archive whose list says that its file has this size."""
    archive = bytearray(zipped({"a.csv": "Profit\n1"}))
    struct.pack_into("<I", archive, archive.index(b"PK\x01\x02") + 24, size)
    return archive


def with_many_entries():
    archive = zipped({"a": "1"})
    start, end = archive.index(b"PK\x01\x02"), archive.index(b"PK\x05\x06")
    entries, tail = archive[start:end] * 100_001, bytearray(archive[end:])
    struct.pack_into("<I", tail, 12, len(entries))
    return archive[:start] + entries + tail


def xls_to_the_last_cell():
    before, after = (struct.pack("<HHIIHH", 0x200, 14, 0, rows, 0, columns) for rows, columns in [(4, 4), (65536, 256)])
    return sample("units.xls").replace(before, after)


OVERSIZED = {
    "a large archive": (lambda: declaring(2001 * MEGABYTE), "2 000 MB"),
    "many files": (with_many_entries, "100 000 files"),
    "a large table": (lambda: declaring(71 * MEGABYTE), "70 MB"),
    "one endless line": (lambda: zipped({"a.csv": b"," * 60 * MEGABYTE}), "longer than 1 MB"),
    "blank lines": (lambda: zipped({"a.csv": b"Profit" + b"\n" * 60 * MEGABYTE}), "250 000 rows"),
    "many rows": (lambda: b"Profit\n" + b"1\n" * 600_000, "250 000 rows"),
    "many cells": (lambda: zipped({"a.csv": (b"1," * 150 + b"\n") * 200_000}), "2 000 000 cells"),
    "many columns": (lambda: b"Profit" + b",x" * 200 + b"\n" + b"1," * 201, "200 columns"),
    "xlsx with a far cell": (lambda: xlsx(xlsx_row(1) + '<row><c r="XFD1048576"><v>1</v></c></row>'), "3 000 000"),
    "xlsx with one long text everywhere": (
        lambda: xlsx('<row><c t="s"><v>0</v></c></row>' * 30_000, ["x" * 32_000]),
        "70 MB",
    ),
    "xls with a far cell": (xls_to_the_last_cell, "3 000 000"),
    "ods with repeated cells": (
        lambda: ods(ods_row(ods_cell("float", value=1, repeats=999), repeats=10**6)),
        "3 000 000",
    ),
    "ods with repeated spaces": (lambda: ods(ods_row(ods_cell("string", '<text:s text:c="999999999"/>'))), "70 MB"),
}
UNDER_A_CAP = """
import json, resource, sys
from pathlib import Path
from pycore import InputError, calculate

calculate("results", {"data": b"Profit\\n1"})
in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 100 * 2**20,) * 2)
for path in Path(sys.argv[1]).iterdir():
    try:
        calculate("results", {"data": path}, "en")
    except InputError as error:
        print(json.dumps([path.name, " ".join(str(error).split())]), flush=True)
"""


@pytest.fixture(scope="module")
def refusals(tmp_path_factory, pytestconfig):
    """From a process that may take 100 MB more than it needs for the smallest file."""
    folder = tmp_path_factory.mktemp("oversized")
    for name, (make, _) in OVERSIZED.items():
        (folder / name).write_bytes(make())
    command = [sys.executable, "-c", UNDER_A_CAP, folder]
    finished = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, check=False)
    assert finished.returncode == 0, finished.stderr
    return dict(map(json.loads, finished.stdout.splitlines()))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to a cap on memory")
@pytest.mark.parametrize("name", OVERSIZED)
def test_what_is_too_large_is_refused_with_its_limit_before_memory_is_spent(refusals, name):
    assert OVERSIZED[name][1] in refusals[name]


def test_files_are_judged_together_and_unread(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(21 * MEGABYTE)
    with pytest.raises(InputError, match="2000 MB in all"):
        calculate("results", {"data": [tmp_path / "a.txt"] * 100}, "en")
