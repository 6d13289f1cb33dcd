"""`longrun calc`: a calculator in the terminal."""

import json
from pathlib import Path

from pycore import InputError, calculate
from pycore.calculators import calculator_names, find_calculator
from pycore.calculators._form import Form
from pycore.locales import Phrase
from pycore.report.text import render_text


def list_calculators(lang: str) -> str:
    return "\n\n".join(describe(name, lang) for name in calculator_names())


def describe(name: str, lang: str) -> str:
    calculator = find_calculator(name, lang)
    defaults = Form(calculator, {}, lang).link()
    lines = [f"{name}: {calculator.word('title').text(lang)}"]
    for key, field in calculator.fields.items():
        default = defaults[key] if len(defaults[key]) <= 20 and "\n" not in defaults[key] else "…"
        label = calculator.word(f"fields.{key}.label").text(lang)
        lines.append(f"  {f'{key}={default}':<24} {label}: {field.allowed().text(lang)}")
    return "\n".join(lines)


def run_calculator(name: str, assignments: list[str], lang: str, *, as_json: bool) -> str:
    report = calculate(name, _inputs(assignments, lang), lang)
    return json.dumps(report.values, indent=2, allow_nan=False) if as_json else render_text(report, lang)


def _inputs(assignments: list[str], lang: str) -> dict[str, object]:
    inputs: dict[str, object] = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(key, Phrase("site.cli.not_assignment"), lang)
        if key in inputs:
            raise InputError(key, Phrase("site.cli.repeated"), lang)
        try:
            inputs[key] = Path(value[1:]).read_bytes() if value.startswith("@") else value
        except OSError as error:
            raise InputError(
                key, Phrase("site.cli.no_file", path=value[1:], cause=error.strerror or ""), lang
            ) from error
    return inputs
