"""How much is read. Together these limits keep a browser's worker under 300 MB."""

from pycore.errors import UnreadableError
from pycore.readers.file import MAX_FILE_MB, MEGABYTE

MAX_FILES = 100_000
MAX_TABLES = 2000
# For what must be held whole: the tables, a workbook's parts, an archive inside an archive.
MAX_HELD_MB = 70
MAX_ROWS = 250_000
MAX_COLUMNS = 200
MAX_CELLS = 2_000_000
# Python takes two or four bytes for a letter outside Latin-1, so text can outgrow its file.
_MAX_TEXT_BYTES = 100 * MEGABYTE


class LimitError(UnreadableError):
    """Refuses all the files, where a fault in one of them only leaves that one out."""


class Allowance:
    """What is still allowed, to all the files together."""

    def __init__(self) -> None:
        self._unpacked, self._files = MAX_FILE_MB * MEGABYTE, MAX_FILES
        self._cells, self._text, self._tables = MAX_CELLS, _MAX_TEXT_BYTES, MAX_TABLES
        # Enough cells are held for memory to matter, or will be once a workbook that has been surveyed is read.
        self.is_low = False

    def unpack(self, size: int = 0, files: int = 0) -> None:
        self._unpacked -= size
        self._files -= files
        if self._unpacked < 0 or self._files < 0:
            raise LimitError("opening.archive_too_large", limit=spaced(MAX_FILE_MB), files=spaced(MAX_FILES))

    def check(self, cells: int, text_bytes: int) -> None:
        self.is_low |= self._cells - cells < 0.85 * MAX_CELLS
        if cells > self._cells:
            raise too_many_cells()
        if text_bytes > self._text:
            raise too_large_to_hold()

    def hold(self, cells: int, text_bytes: int) -> None:
        self.check(cells, text_bytes)
        self._cells -= cells
        self._text -= text_bytes

    def count_table(self) -> None:
        self._tables -= 1
        if self._tables < 0:
            raise LimitError("opening.too_many_tables", limit=spaced(MAX_TABLES))


def check_held(size: int) -> None:
    if size > MAX_HELD_MB * MEGABYTE:
        raise too_large_to_hold()


def too_large_to_hold() -> LimitError:
    return LimitError("opening.too_large_to_hold", limit=str(MAX_HELD_MB))


def too_many_cells() -> LimitError:
    limits = {"rows": MAX_ROWS, "columns": MAX_COLUMNS, "cells": MAX_CELLS}
    return LimitError("opening.too_many_cells", **{name: spaced(limit) for name, limit in limits.items()})


def spaced(count: int) -> str:
    return f"{count:,}".replace(",", "\u00a0")
