"""The calculators. `ruin_edge.py` holds `ruin-edge`; a module whose name starts with `_` is shared code."""

import importlib
from collections import deque
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pycore.calculators._calculator import Calculator
from pycore.calculators._form import Form
from pycore.errors import InputError
from pycore.locales import LANGUAGES, Phrase
from pycore.report import Report


@cache
def calculator_names() -> tuple[str, ...]:
    modules = (path.stem for path in Path(__file__).parent.iterdir())
    return tuple(sorted({module.replace("_", "-") for module in modules if module[0] not in "_."}))


def find_calculator(name: str, lang: str = "en") -> type[Calculator]:
    """Imports only the calculator asked for, which keeps the first answer in a browser quick."""
    if name not in calculator_names():
        known = ", ".join(calculator_names())
        raise InputError("calculator", Phrase("errors.unknown", name=str(name), known=known), lang)
    importlib.import_module(f"{__name__}.{name.replace('-', '_')}")
    return Calculator.declared[name]


def calculate(name: str, inputs: Mapping[str, object] | None = None, lang: str = "ru") -> Report:
    """Runs a calculator to its end.

    Inputs are numbers, or strings as a person types them in `lang`; a file is `bytes`. A missing input takes its
    default. Bad or unknown input raises `InputError`.
    """
    if lang not in LANGUAGES:
        raise InputError("lang", Phrase("errors.unknown", name=str(lang), known=", ".join(LANGUAGES)))
    form = Form(find_calculator(name, lang), inputs or {}, lang)
    return deque(form.reports(), maxlen=1)[0]
