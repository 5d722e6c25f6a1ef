"""Notes on rows that were skipped or repaired, one note for each kind."""

from judgewise.base.notes import OnRows, ReadingNote, RowsCode

_SHOWN = 3


class Remarks:
    def __init__(self) -> None:
        self._first: dict[RowsCode, list[int]] = {}
        self._counts: dict[RowsCode, int] = {}

    def add(self, code: RowsCode, row: int = 0) -> None:
        first = self._first.setdefault(code, [])
        if len(first) < _SHOWN:
            first.append(row)
        self._counts[code] = self._counts.get(code, 0) + 1

    def extend(self, other: "Remarks") -> None:
        for code, rows in other._first.items():
            self._first[code] = (self._first.get(code, []) + rows)[:_SHOWN]
            self._counts[code] = self._counts.get(code, 0) + other._counts[code]

    def notes(self) -> list[ReadingNote]:
        return [OnRows(code, [*first], self._counts[code]) for code, first in self._first.items()]
