"""One calculator's raw inputs, parsed and checked."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pycore.calculators._calculator import Calculator
from pycore.errors import InputError, UnreadableError
from pycore.fields import Sum
from pycore.fields.field import is_blank
from pycore.locales import Phrase
from pycore.report import Note, Report


class Form:
    """Reads every field, so that a page can show all of its `errors` at once and still write the rest to a link."""

    def __init__(self, calculator: type[Calculator], raw: Mapping[str, object], lang: str) -> None:
        self.calculator, self.raw, self.lang = calculator, raw, lang
        self.values: dict[str, object] = {}
        self.errors: list[InputError] = []
        self.cautions: list[Note] = []
        for name in raw:
            if name not in calculator.fields:
                reason = Phrase("errors.unknown", name=str(name), known=", ".join(calculator.fields))
                self.errors.append(self._explained(InputError(name, reason)))
        for name in calculator.fields:
            self._read(name)

    def _read(self, name: str) -> None:
        field = self.calculator.fields[name]
        raw = self.raw.get(name, field.default)
        if not field.applies(self.values) or (is_blank(raw) and self._is_replaced(name)):
            raw = field.default
        try:
            self.values[name] = field.read(raw, self.lang)
        except UnreadableError as error:
            self.errors.append(self._explained(InputError(name, error.reason)))
            return
        if doubt := field.caution(raw, self.lang):
            self.cautions.append(Note(Phrase("errors.caution", field=self._label(name), doubt=doubt), "warning"))

    def _is_replaced(self, name: str) -> bool:
        fields = self.calculator.fields.values()
        return any(field.replaces == name and not is_blank(self.raw.get(field.name)) for field in fields)

    def _label(self, name: str) -> Phrase:
        return self.calculator.word(f"fields.{name}.label")

    def _explained(self, error: InputError) -> InputError:
        error.lang = self.lang
        if error.field in self.calculator.fields:
            error.label = self._label(error.field)
        return error

    def link(self) -> dict[str, str]:
        """The inputs that could be read, as a link holds them."""
        return {name: self.calculator.fields[name].link(value) for name, value in self.values.items()}

    def _in_one_currency(self) -> dict[str, object]:
        """A sign typed in one box serves for every sum."""
        sums = {name: value for name, value in self.values.items() if isinstance(value, Sum)}
        first = next((value.currency for value in sums.values() if value.currency), "")
        for name, value in sums.items():
            if value.currency not in {"", first}:
                raise InputError(name, Phrase("errors.mixed_currencies", first=first, second=value.currency))
        return self.values | {name: replace(value, currency=first) for name, value in sums.items()}

    def reports(self) -> Iterator[Report]:
        if self.errors:
            raise self.errors[0]
        given = frozenset(name for name, raw in self.raw.items() if not is_blank(raw))
        try:
            for report in self.calculator(self._in_one_currency(), given).reports():
                cautioned = self.cautions and report.blocks
                yield replace(report, blocks=[*self.cautions, *report.blocks]) if cautioned else report
        except InputError as error:
            raise self._explained(error) from None
