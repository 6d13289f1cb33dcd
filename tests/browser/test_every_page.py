"""What must hold for each guide and each calculator on it, hosted and from disk."""

import pytest
from playwright.sync_api import expect

from pycore import calculate
from pycore.calculators import calculator_names, find_calculator
from pycore.calculators._form import Form
from tests.browser.guides import GUIDES
from tests.reference import cases_of


def test_every_calculator_is_on_a_page():
    assert {name for names in GUIDES.values() for name in names} == set(calculator_names())


@pytest.mark.parametrize("guide", GUIDES)
def test_pyodide_gives_the_same_values_as_cpython(reader, guide):
    """This also shows that the trimmed runtime holds every module that the calculators import."""
    lang = "ru" if reader.base.startswith("file:") else "en"
    reader.open(guide if lang == "ru" else f"en/{guide}")
    for name in GUIDES[guide]:
        calculator = find_calculator(name)
        cases = [case["inputs"] for case in cases_of(name) if not case.get("refused") and "file" not in case]
        for inputs in [*cases, {}]:
            widget = reader.follow_link(name, Form(calculator, inputs, "ru").link())
            if calculator.on_demand:
                widget.press("start")
            report = calculate(name, inputs)
            values = {figure.name: report.values[figure.name] for figure in report.figures}
            expected = {key: None if x is None else pytest.approx(x, rel=1e-7, abs=1e-12) for key, x in values.items()}
            assert widget.wait().values() == expected, (name, inputs)
        for plot in widget.root.locator(".lr-plot:visible").all():
            expect(plot).to_have_attribute("data-drawn", "")
        assert reader.page.evaluate("document.documentElement.scrollWidth") <= 360, name
