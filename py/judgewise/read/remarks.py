"""Notes on rows that were skipped or repaired, one note for each kind."""

from judgewise.base.notes import Note
from judgewise.base.wording import listed

_SHOWN = 3

_WORDING = {
    "title-rows": "Skipped the text above the table ({rows}).",
    "units-row": "Skipped the row below the header ({rows}).",
    "skipped-rows": "Skipped the rows that were chosen to be left out ({rows}).",
    "blank-rows": "Skipped blank rows ({rows}).",
    "comment-rows": "Skipped comments that start with # ({rows}).",
    "repeated-header": "Skipped a repeat of the header ({rows}).",
    "totals-row": "Skipped totals below the table ({rows}).",
    "footer-rows": "Skipped the text below the table ({rows}).",
    "short-rows": "Cells missing at the end of a row were read as empty ({rows}).",
    "long-rows": "Extra cells at the end of a row were read as part of its note ({rows}).",
    "unnamed-cells": "Ignored cells in a column that has no name and starts out empty ({rows}).",
    "lone-quote": "A quote mark that does not wrap a whole cell was read as plain text ({rows}).",
    "quoted-rows": (
        "A quoted cell holds lines that look like rows of the table, and was read as one cell "
        "({rows}). If they are rows, remove the quote mark that opens it."
    ),
    "merged-cells": "The value of a merged cell was given to each row that it spans ({rows}).",
    "hidden-rows": "Rows that are hidden or filtered out in the sheet were read too ({rows}).",
    "unsaved-formulas": (
        "Formulas with no saved result were read as empty ({rows}). "
        "Open the workbook in a spreadsheet and save it to work them out."
    ),
}


class Remarks:
    def __init__(self) -> None:
        self._first: dict[str, list[int]] = {}
        self._counts: dict[str, int] = {}

    def add(self, code: str, row: int = 0) -> None:
        first = self._first.setdefault(code, [])
        if len(first) < _SHOWN:
            first.append(row)
        self._counts[code] = self._counts.get(code, 0) + 1

    def extend(self, other: "Remarks") -> None:
        for code, rows in other._first.items():
            self._first[code] = (self._first.get(code, []) + rows)[:_SHOWN]
            self._counts[code] = self._counts.get(code, 0) + other._counts[code]

    def notes(self) -> list[Note]:
        return [Note(code, _WORDING[code].format(rows=self._rows(code))) for code in self._first]

    def _rows(self, code: str) -> str:
        count = self._counts[code]
        shown = first_few([str(row) for row in self._first[code]], count)
        return f"row {shown}" if count == 1 else f"rows {shown}"


def first_few(names: list[str], total: int = 0) -> str:
    """
    >>> first_few(["a", "b"]), first_few(["a", "b", "c", "d", "e"])
    ('a and b', 'a, b, c and 2 more')
    """
    return listed(names, most=_SHOWN, total=total)
