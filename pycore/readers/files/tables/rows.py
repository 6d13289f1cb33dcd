"""The account of a table's rows: which are counted, and why the others are not."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from pycore.locales import Argument, Phrase
from pycore.readers.files.sheets.grid import BATCH, LeftOut, row_text, shortened, texts_of
from pycore.readers.files.sheets.limits import spaced
from pycore.readers.files.tables.column import Column, letter
from pycore.readers.files.tables.doubts import MOST_EXAMPLES, Address, Inquiry, Option, checksum, say
from pycore.readers.files.tables.table import Table
from pycore.readers.log import Mask


class Rows:
    def __init__(self, table: Table, inquiry: Inquiry, corrected: Mask, telling: Sequence[int]) -> None:
        """A long row is quoted by its cells in the columns `telling`."""
        self.table, self.inquiry, self.corrected, self._telling = table, inquiry, corrected, telling
        self.kept: Mask = np.ones(len(table.rows), np.bool_)
        self.notes: list[Phrase] = []
        self._left_out: dict[int, LeftOut] = {}

    @property
    def none(self) -> Mask:
        return np.zeros_like(self.kept)

    @property
    def left_out(self) -> list[LeftOut]:
        above = [LeftOut(place, say("left_out.above"), row_text(row)) for place, row in self.table.above]
        return above + [self._left_out[index] for index in sorted(self._left_out)]

    def having(self, columns: Iterable[Column], test: Callable[[str], object], among: Mask | None = None) -> Mask:
        """The rows with such a cell in any of the columns."""
        found = self.none
        for column in columns if among is None or among.any() else ():
            found |= column.where(test, among)
        return found

    def first_line(self, rows: Mask) -> str:
        return str(self.table.places[int(np.argmax(rows & self.kept))])

    def note(self, key: str, rows: Mask, **words: Argument) -> None:
        """Tells how some rows were counted, if there are any: how many they are, and where the first stands."""
        if count := int((rows & self.kept).sum()):
            self.notes.append(say(f"notes.{key}", count=str(count), line=self.first_line(rows), **words))

    def first_cell(self, rows: Mask, column: Column) -> dict[str, str]:
        return {"text": shortened(column.text(int(np.argmax(rows & self.kept)))), "line": self.first_line(rows)}

    def examples(self, rows: Mask) -> list[str]:
        indices = np.flatnonzero(rows & self.kept)[:MOST_EXAMPLES].tolist()
        return [f"{self.table.places[index]}: {self.table.quoted(index, self._telling)}" for index in indices]

    def cells(self, rows: Mask, column: Column | None) -> list[Address]:
        if column is None or column.index < 0:
            return []
        return [(row, column.index) for row in np.flatnonzero(rows & self.kept)[:BATCH].tolist()]

    def ask(
        self,
        topic: str,
        rows: Mask,
        answers: Sequence[str],
        remedies: Sequence[Option] = (),
        cells: Sequence[Address] | None = None,
        /,
        **arguments: Argument,
    ) -> str:
        """About these very rows: the same question about another file's rows is asked anew."""
        if not (rows := rows & self.kept).any():
            return answers[0]
        texts = (cell for row in np.flatnonzero(rows)[:BATCH].tolist() for cell in texts_of(self.table.rows[row]))
        about = checksum([*texts, *(each for each in arguments.values() if isinstance(each, str))])
        text = say(f"ask.{topic}", count=spaced(int(rows.sum())), **arguments)
        return self.inquiry.ask(f"{topic}-{about}", text, answers, self.examples(rows), remedies=remedies, cells=cells)

    def ask_about_unused(
        self,
        column: Column,
        examples: Sequence[str],
        remedies: Sequence[Option],
        answers: Sequence[str] = ("without",),
        cells: Sequence[Address] | None = None,
    ) -> str:
        topic, question = f"uncounted-{letter(column.index)}", say("ask.uncounted", column=column.name)
        return self.inquiry.ask(topic, question, answers, examples, remedies=remedies, cells=cells)

    def leave_out(self, rows: Mask, reason: Phrase, column: Column | None = None) -> None:
        """The first reason for a row stands. It is shown with its cell in `column`, or else whole."""
        for row in np.flatnonzero(self.kept & rows).tolist():
            text = shortened(column.text(row)) if column else row_text(self.table.rows[row])
            self._left_out[row] = LeftOut(self.table.places[row], reason, text)
        self.kept &= ~rows

    def lose(
        self,
        rows: Mask,
        reason: Phrase,
        column: Column | None = None,
        *,
        unless: Sequence[str] = (),
        remedies: Sequence[Option] = (),
    ) -> None:
        """Leaves out rows that may hold money, which the player has to agree to. The answers `unless` keep them."""
        if self.ask("lost", rows, ["leave", *unless], remedies, self.cells(rows, column), reason=reason) == "leave":
            self.leave_out(rows, reason, column)

    def nought_or_leave(self, reason: str, rows: Mask, column: Column, remedies: Sequence[Option] = ()) -> None:
        phrase = say(f"left_out.{reason}", column=column.name)
        if self.ask("nought", rows, ["leave", "nought"], remedies, self.cells(rows, column), reason=phrase) == "leave":
            self.leave_out(rows, phrase, column)
