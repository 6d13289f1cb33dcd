"""A report in a script or a notebook."""

import json
import re
import subprocess
import sys
from functools import cache

import pytest

from build_scripts.paths import PROJECT
from pycore import Report, calculate
from pycore.engine.catalogue import calculator_names
from pycore.locales import Phrase
from pycore.report.blocks import Table
from pycore.report.charts import Axis, Chart, Line
from pycore.report.quantities import Amount
from pycore.report.report import Values

WORDS = Phrase("kelly.title")


@cache
def default_report(name):
    return calculate(name, lang="en")


def report_of(*parts):
    report = Report("test")
    for part in parts:
        report.add(part)
    return report


@pytest.mark.parametrize("name", calculator_names())
def test_every_table_and_chart_gives_plain_rows_under_a_name_of_its_own(name):
    report = default_report(name)
    assert len(report.tables) == sum(isinstance(block, Table | Chart) for block in report.blocks)
    assert all(report.tables.values())
    assert json.loads(json.dumps(report.tables, allow_nan=False)) == report.tables


@pytest.mark.parametrize("name", calculator_names())
def test_a_report_shows_itself(name):
    report = default_report(name)
    assert len(repr(report)) < 2000
    assert all(f"{value}=" in repr(report) for value in report.values)
    html = report._repr_html_()
    pictures = re.findall(r"<svg viewBox[^>]*>\s*<path [^>]* d=\"M\d", html)
    assert len(pictures) == sum(isinstance(block, Chart) for block in report.blocks)
    assert "lr-answer" in html.partition("</style>")[2]
    assert not re.search(r"<script|\b(nan|inf)\b", html)


def test_rows_hold_unrounded_numbers_and_lose_no_column_to_a_repeated_heading():
    table = Table("t", WORDS, ["a", "b", "b"], [["text", Amount(1.234), Amount(None)]])
    assert report_of(table).tables == {"t": [{"a": "text", "b": 1.234, "b (3)": None}]}


def test_a_chart_gives_its_points_and_is_drawn_to_scale():
    report = report_of(Chart("c", WORDS, Axis(WORDS), Axis(WORDS), [Line([0, 1, 2], [5, 9, 6], "<b>")], WORDS))
    assert [(row["label"], row["x"], row["y"]) for row in report.tables["c_chart"]][1] == ("<b>", 1, 9)
    assert ' d="M0 1000 500 0 1000 750"' in report._repr_html_()
    assert "<b>" not in report._repr_html_()


def test_a_long_repr_is_cut():
    assert len(repr(report_of(Values(**{f"value_{n}": Amount(n) for n in range(500)})))) < 2000


@pytest.mark.slow
def test_a_notebook_needs_no_pandas_or_scipy():
    script = "import sys; sys.modules.update(pandas=None, scipy=None); import pycore; r = pycore.calculate('kelly')"
    script += "; print(len(r.tables), '<svg' in r._repr_html_())"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=PROJECT, text=True).split() == ["1", "True"]
