"""A Report and the blocks that it is made of. Each block's `kind` names the macro that renders it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from pycore.locales import Argument, Phrase
from pycore.report.charts import Chart
from pycore.report.methods import EXACT, Method
from pycore.report.quantities import PENDING, Quantity

Tone = Literal["plain", "good", "warning"]


@dataclass(frozen=True)
class Answer:
    """The plain sentence that opens the results."""

    kind: ClassVar[str] = "answer"
    sentence: Phrase
    tone: Tone = "plain"


@dataclass(frozen=True)
class Note:
    kind: ClassVar[str] = "note"
    sentence: Phrase
    tone: Tone = "plain"


@dataclass(frozen=True)
class Figure:
    """One labelled number. `name` is its key in `Report.values`."""

    name: str
    label: Phrase
    quantity: Quantity
    method: Method = EXACT
    detail: Argument | None = None


@dataclass(frozen=True)
class Figures:
    """Three or four large figures. The first stays in view on a phone while the reader types."""

    kind: ClassVar[str] = "figures"
    figures: Sequence[Figure]


@dataclass(frozen=True)
class Facts:
    """Lesser figures, one to a line."""

    kind: ClassVar[str] = "facts"
    figures: Sequence[Figure]
    title: Phrase | None = None


@dataclass(frozen=True)
class Table:
    """Each row's first cell is its heading. `highlight` is the index of the row that holds the reader's own case."""

    kind: ClassVar[str] = "table"
    name: str
    title: Phrase
    columns: Sequence[Argument]
    rows: Sequence[Sequence[Argument]]
    method: Method = EXACT
    highlight: int | None = None
    note: Phrase | None = None


@dataclass(frozen=True)
class Listing:
    """Labelled pieces of literal text, such as the hashes in the steps of a check."""

    kind: ClassVar[str] = "listing"
    title: Phrase
    entries: Sequence[tuple[Phrase, Argument]]


@dataclass(frozen=True)
class Links:
    """Buttons that open calculators with inputs filled in: a label and an address each."""

    kind: ClassVar[str] = "links"
    links: Sequence[tuple[Argument, str]]
    title: Phrase | None = None


Block = Answer | Note | Figures | Facts | Table | Chart | Listing | Links


@dataclass(frozen=True)
class Report:
    """A calculator's answer. `values` is public; the other attributes serve the page and may change."""

    blocks: Sequence[Block] = ()
    # Values that have no figure of their own.
    extras: Mapping[str, Quantity] = field(default_factory=dict)
    # By field: what an empty box stands for, and what a text box suggests.
    placeholders: Mapping[str, Argument] = field(default_factory=dict)
    choices: Mapping[str, Sequence[Argument]] = field(default_factory=dict)
    # By field: a hint that depends on the other inputs, in place of the fixed one.
    hints: Mapping[str, Argument] = field(default_factory=dict)
    progress: float = 1.0

    @property
    def figures(self) -> list[Figure]:
        return [figure for block in self.blocks if isinstance(block, Figures | Facts) for figure in block.figures]

    @property
    def quantities(self) -> dict[str, Quantity]:
        named = {figure.name: figure.quantity for figure in self.figures} | dict(self.extras)
        return {name: quantity for name, quantity in named.items() if quantity is not PENDING}

    @property
    def values(self) -> dict[str, float | None]:
        """Unrounded numbers by name, `None` where no finite value exists."""
        return {name: _built_in(quantity.value) for name, quantity in self.quantities.items()}


def _built_in(number: float | None) -> float | None:
    """A NumPy scalar as Python's own, which prints and serialises as a plain number."""
    return number.item() if hasattr(number, "item") else number  # type: ignore[union-attr]
