"""Delimited text cell by cell, for stretches whose quotes `csv.reader` would misread.

The `csv` module cannot take back an opening quote, so a lone one swallows rows without a word.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judgewise.base import limits
from judgewise.base.notes import RowsCode
from judgewise.read import bounds
from judgewise.read.cells import is_rating

LINE_END = re.compile(rb"\r\r\n|\r\n?|\n|\Z")
_LINE = re.compile(rb"([^\r\n]*)(?:\r\r\n|\r\n?|\n|\Z)")
_BACKSLASHED = re.compile(rb'\\(["\\])')
# Trailing separators are harmless, and a whole sheet's width of them does get saved.
_MOST_CELLS = 20_000


class CsvRecord(NamedTuple):
    cells: list[str]
    # Where the next record starts.
    end: int
    # Codes of notes.
    remarks: tuple[RowsCode, ...] = ()


class Parser:
    def __init__(
        self, data: bytes, separator: str, labels: frozenset[str] = frozenset(), width: int = 0
    ) -> None:
        """`labels` and `width`, where they are known, help to tell a row from a line of a note."""
        self._data = data
        self._separator = separator
        self._labels = labels
        self._width = width
        mark = re.escape(separator).encode()
        closing = rb'" *(?=' + mark + rb"|[\r\n]|\Z)"
        # The repeats are bounded since each takes memory.
        self._quoted = re.compile(rb' *"([^"]*+(?:""[^"]*+){0,2000000})' + closing)
        self._backslashed = re.compile(
            rb' *"([^"\\]*+(?:\\.[^"\\]*+){1,2000000})' + closing, re.DOTALL
        )
        self._plain = re.compile(rb"[^\r\n" + mark + rb"]*")

    def records(self, start: int, number: int = 1) -> Iterator[CsvRecord]:
        """Every record from this offset on. The first is the file's row `number`."""
        data = self._data
        while start < len(data):
            line = _LINE.match(data, start)
            assert line
            if line.end() - start > _MOST_CELLS:
                self._check_long_line(start, line.end(), number)
            if b'"' in line[1]:
                record = self._with_quotes(start, number)
                if self._separator == "\t" and len(record.cells) < self._width:
                    record = self._unless_whole(record, line)
            else:
                record = self._split(line)
            if record.end - start > limits.CELL_CHARACTERS:
                bounds.check_cell(max(map(len, record.cells)), f"Row {number}")
            yield record
            start, number = record.end, number + 1

    def _check_long_line(self, start: int, end: int, number: int) -> None:
        if self._data.find(b'"', start, end) >= 0:
            return
        cells = self._data.count(self._separator.encode(), start, end) + 1
        if cells > _MOST_CELLS:
            bounds.check_columns(cells, f"Row {number}")
        # No character takes more than four bytes.
        bounds.check_cell((end - start) // cells // 4, f"Row {number}")

    def _split(self, line: re.Match[bytes], *remarks: RowsCode) -> CsvRecord:
        return CsvRecord(line[1].decode().split(self._separator), line.end(), remarks)

    def _unless_whole(self, record: CsvRecord, line: re.Match[bytes]) -> CsvRecord:
        """The record, split again where two lone quotes joined cells that a whole row needs."""
        if record.end == line.end() and line[1].count(b"\t") + 1 == self._width:
            return self._split(line, "lone-quote")
        return record

    def _with_quotes(self, start: int, number: int) -> CsvRecord:
        data, at = self._data, start
        cells: list[str] = []
        remarks: dict[RowsCode, None] = {}
        while True:
            raw, at = self._cell(start, at, remarks)
            cells.append(raw.decode())
            if len(cells) > _MOST_CELLS:
                bounds.check_columns(len(cells), f"Row {number}")
            if end := LINE_END.match(data, at):
                return CsvRecord(cells, end.end(), tuple(remarks))
            at += 1

    def _cell(self, start: int, at: int, remarks: dict[RowsCode, None]) -> tuple[bytes, int]:
        plain = self._plain.match(self._data, at)
        assert plain
        if not plain[0].lstrip(b" ").startswith(b'"'):
            return plain[0], plain.end()
        quoted = self._quoted.match(self._data, at)
        if not quoted or quoted[1].endswith(b"\\") or b'\\"' in quoted[1]:
            escaped = self._backslashed.match(self._data, at)
            if escaped and b'\\"' in escaped[1] and not self._ends_well(quoted, escaped):
                return one_line_end(_BACKSLASHED.sub(rb"\1", escaped[1])), escaped.end()
        if quoted:
            cell = one_line_end(quoted[1])
            likeness = self._likeness_to_rows(start, quoted) if b"\n" in cell else None
            if likeness:
                remarks[likeness] = None
            if likeness != "lone-quote":
                return cell.replace(b'""', b'"'), quoted.end()
        remarks["lone-quote"] = None
        return plain[0], plain.end()

    @staticmethod
    def _ends_well(quoted: re.Match[bytes] | None, escaped: re.Match[bytes]) -> bool:
        """Whether a cell such as "C:\\" is whole as it stands, with no escape in it."""
        return quoted is not None and (escaped[1].count(b'\\"') % 2 == 1 or b'\\""' in quoted[1])

    def _labels_in(self, cells: list[str]) -> int:
        return sum(is_rating(cell) or cell in self._labels for cell in cells)

    def _likeness_to_rows(self, start: int, quoted: re.Match[bytes]) -> RowsCode | None:
        """The note to give if the lines in a quoted cell look like rows of the table."""
        if self._separator.encode() not in quoted[1]:
            return None
        end = LINE_END.search(self._data, quoted.end())
        assert end
        text = one_line_end(self._data[start : end.start()]).decode()
        opened_on = one_line_end(self._data[start : quoted.start()]).count(b"\n")
        lines = [line.split(self._separator) for line in text.split("\n") if line.strip()]
        width = self._width or len(lines[0])
        lines = lines[opened_on:]
        if self._separator != "\t" and any(len(line) < 2 for line in lines):
            return None
        labelled = list(map(self._labels_in, lines))
        whole = [len(line) == width or n >= 2 for line, n in zip(lines, labelled, strict=True)]
        if width < 2 or not any(whole[1:]) or not (whole[0] or opened_on):
            return None
        if self._separator == "\t":
            return _note_for_tabs(whole[1:], labelled[1:])
        return "quoted-rows" if min(labelled) >= 2 else None


def _note_for_tabs(whole: list[bool], labelled: list[int]) -> RowsCode:
    """A spreadsheet's paste has lone quotes, which swallow whole rows with their labels."""
    return "lone-quote" if all(whole) and any(labelled) else "quoted-rows"


def one_line_end(text: bytes) -> bytes:
    """The text with every kind of line end as a line feed."""
    if b"\r" not in text:
        return text
    text = text.replace(b"\r\n", b"\n")
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text
