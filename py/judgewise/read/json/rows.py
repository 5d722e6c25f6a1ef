"""Rows of JSON records, whose long values stay in the file's bytes until they are asked for."""

from array import array
from collections.abc import Iterator, Sequence
from typing import Any

from judgewise.base import limits
from judgewise.read.json.text import DECODER, cell, flatten, leaves
from judgewise.read.json.values import JsonRecord
from judgewise.read.keyed import KeyedRows
from judgewise.read.table import SAMPLE_ROWS, Block, Row

# Stands for a value that was not kept. It is a lone surrogate, which no cell contains.
_IN_FILE = "\ud800"
_SHORT_RECORD = 500
_SHORT_TEXT = 200
_SHORT_LIST = 20
# Of a long record, this share may be kept as text: enough for a judge's reply beside a chat.
_KEPT_SHARE = 1 / 8
_BLOCK_BYTES = 1_000_000
_BLOCK_ROWS = 20_000
_SAMPLE_BYTES = 2_000_000


class JsonRows(KeyedRows[str]):
    def __init__(self, noun: str, data: bytes = b"") -> None:
        """A record that has no place in `data` to be parsed from again is kept whole."""
        super().__init__(noun)
        self._data = data
        self._starts, self._ends = array("I"), array("I")
        self._block_starts = [0]
        self._sample: list[Row] = []

    def add_record(self, record: JsonRecord) -> None:
        size = record.end - record.start
        # A record past the limit of a cell is measured cell by cell.
        is_long = _SHORT_RECORD < size <= limits.CELL_CHARACTERS
        cells = _short_cells(record.value, size) if is_long else flatten(record.value)
        self.add(cells, record.number, size or None)
        self._starts.append(record.start)
        self._ends.append(record.end)
        first = self._block_starts[-1]
        if record.start - self._starts[first] > _BLOCK_BYTES or len(self) - first > _BLOCK_ROWS:
            self._block_starts.append(len(self) - 1)

    def sample(self) -> Sequence[Row]:
        """The first rows. Past the first few megabytes, long cells are left empty."""
        for index in range(len(self._sample), min(len(self), SAMPLE_ROWS)):
            whole = self._starts[index] < _SAMPLE_BYTES
            row = self.row(index) if whole else super().row(index)
            self._sample.append(tuple("" if text == _IN_FILE else text for text in row))
        return self._sample

    def blocks(self, columns: Sequence[int]) -> Iterator[Block]:
        keys = [self.keys[at] for at in columns]
        for start, end in zip(
            self._block_starts, [*self._block_starts[1:], len(self)], strict=True
        ):
            cells = [self.column(key, start, end) for key in keys]
            lacking = [pair for pair in zip(keys, cells, strict=True) if _IN_FILE in pair[1]]
            for at in range(end - start) if lacking else ():
                values: dict[str, Any] = {}
                for key, column in lacking:
                    if column[at] == _IN_FILE:
                        values = values or self._values(start + at)
                        column[at] = cell(values[key])
            yield Block(end - start, cells, end / len(self))

    def row(self, index: int) -> Row:
        row = super().row(index)
        if _IN_FILE not in row:
            return row
        values = self._values(index)
        pairs = zip(self.keys, row, strict=True)
        return tuple(cell(values[key]) if text == _IN_FILE else text for key, text in pairs)

    def _values(self, index: int) -> dict[str, Any]:
        line = self._data[self._starts[index] : self._ends[index]]
        return leaves(DECODER.decode(line.decode()))


def _short_cells(record: dict[str, Any], size: int) -> dict[str, str]:
    cells, room = {}, size * _KEPT_SHARE
    for key, value in leaves(record).items():
        if isinstance(value, str) and len(value) > _SHORT_TEXT:
            kept = len(value) <= room
            room -= kept * len(value)
        else:
            kept = not isinstance(value, list) or _is_short_list(value)
        cells[key] = cell(value) if kept else _IN_FILE
    return cells


def _is_short_list(items: list[Any]) -> bool:
    return len(items) <= _SHORT_LIST and not any(
        isinstance(item, list | dict) or (isinstance(item, str) and len(item) > _SHORT_TEXT)
        for item in items
    )
