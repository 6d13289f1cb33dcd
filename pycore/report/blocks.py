"""The blocks that a Report is made of. Each block's `kind` names the macro that renders it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from pycore.locales import Argument, Phrase
from pycore.numerics.result import Method, weakest
from pycore.report.charts import Chart
from pycore.report.figure import Figure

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
class Figures:
    """Three or four large figures. The first stays in view on a phone while the reader types."""

    kind: ClassVar[str] = "figures"
    figures: Sequence[Figure]
    # Where the model is our own stand-in for the game, the sentence that says so. It is the calculator's word `model`.
    model: Phrase | None = None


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
    highlight: int | None = None
    note: Phrase | None = None
    may_download: bool = True
    # It has more rows than a page can hold, which its download takes from `Calculator.every_row`.
    is_cut: bool = False

    @property
    def method(self) -> Method:
        return weakest(getattr(cell, "value", None) for row in self.rows for cell in row)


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
    # Where the calculator that opens is to say that its numbers came from: a key of `showing` in `memory.toml`.
    source: str = "link"


class Reply(NamedTuple):
    """Choosing it gives `value` to the input `field`."""

    label: Argument
    field: str
    value: str
    # What the records come to if it is chosen.
    total: Argument | None = None


@dataclass(frozen=True)
class Ask:
    """A question about the reader's file, with some of its cells. `chosen` is the value of the reply already given."""

    kind: ClassVar[str] = "ask"
    sentence: Phrase
    examples: Sequence[str]
    replies: Sequence[Reply]
    chosen: str = ""


@dataclass(frozen=True)
class Boxes:
    """They are filled in together. A reply's `value` begins the answer, and its `label` is what was typed."""

    kind: ClassVar[str] = "boxes"
    sentence: Phrase
    boxes: Sequence[tuple[Phrase, Reply]]


class RolesRow(NamedTuple):
    """A file's column. The first of `roles` is the one that it has."""

    letter: str
    heading: str
    cells: Sequence[str]
    roles: Sequence[Reply]
    # Those that few logs need, listed apart.
    rare_roles: Sequence[Reply]


@dataclass(frozen=True)
class Roles:
    """How a table is read: a few of its `lines`, on their side to fit a phone, and the `results` counted from them."""

    kind: ClassVar[str] = "roles"
    title: Phrase
    lines: Sequence[str]
    columns: Sequence[RolesRow]
    # The columns that enter no figure, which wait in a fold.
    unused: Sequence[RolesRow]
    results: Sequence[Argument]
    total: Phrase
    # What no column says: the unit, of which the first is the present one, and boxes such as a flat stake's.
    units: Sequence[Reply]
    boxes: Sequence[tuple[Phrase, Reply]]
    formula: Reply


@dataclass(frozen=True)
class Section:
    """Opens a part of the report, which runs to the next. It is headed by the `question` that it answers.

    The questions that calculators share are in `sections.toml`, under the section's `name`.
    """

    kind: ClassVar[str] = "section"
    name: str
    question: Phrase | None = None

    @property
    def title(self) -> Phrase:
        return self.question or Phrase(f"sections.{self.name}")


Block = Answer | Note | Figures | Facts | Table | Chart | Listing | Links | Ask | Boxes | Roles | Section
