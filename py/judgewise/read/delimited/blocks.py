"""CSV and similar text, parsed a block at a time and only when rows are asked for."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from judgewise.base import limits
from judgewise.base.notes import Note
from judgewise.read import bounds
from judgewise.read.cells import filled, is_blank, kind
from judgewise.read.delimited.clean_block import QUOTED, CleanBlock, split_clean
from judgewise.read.delimited.records import LINE_END, Parser, Record
from judgewise.read.delimited.separator import find_separator
from judgewise.read.encoding import decode
from judgewise.read.header import names_both_sides
from judgewise.read.layout import Layout, find_layout
from judgewise.read.remarks import Remarks
from judgewise.read.table import SAMPLE_ROWS, Block, Row, Table
from judgewise.read.tidy import FOOT_ROWS, Numbered, no_rows, note_titles, tidy

# Small enough to stay in the processor's cache, and to parse again for one row.
BLOCK_BYTES = 64_000
_HEAD_BYTES = 8_000_000
_KEPT_BLOCKS = 4
_FORMATS = {"\t": "tab-separated text", ";": "CSV with semicolons", "|": "pipe-separated text"}


def read_delimited(data: bytes, start: int, header: bool | None, totals: bool) -> Table:
    data = _without_padding(data)
    _refuse_far_too_many_rows(data)
    separator, table_start = find_separator(data, start)
    number = 1 if table_start == start else 2
    parser = Parser(data, separator, _repeated_words(data[start : start + 20_000], separator))
    head = _head(parser.records(table_start, number), table_start)
    # Excel's `sep=` line counts as a blank row, so that rows keep their numbers.
    head = [Record([""], table_start)] * (number - 1) + head
    cells = [record.cells for record in head]
    if _is_csv_in_one_column(cells) and len(data) < _HEAD_BYTES:
        lines = (" ".join(record.cells) for record in parser.records(table_start))
        if len(unwrapped := "\n".join(lines).encode()) < len(data) - 1:
            return read_delimited(unwrapped, 0, header, totals)
    layout = find_layout(cells, header, totals)
    remarks = Remarks()
    note_titles(list(enumerate(cells, 1)), layout, remarks)
    if any("windows-1252" in record.remarks for record in head[: layout.skipped]):
        remarks.add("windows-1252")
    labels = frozenset(value for values in layout.labels.values() for value in values)
    first = _Span(
        head[layout.skipped - 1].end if layout.skipped else table_start, layout.skipped + 1, 0
    )
    parser = Parser(data, separator, labels, layout.usual_width)
    rows = DelimitedRows(data, separator, parser, layout, first, remarks)
    if not rows.sample():
        raise no_rows()
    return Table(layout.columns, rows, _FORMATS.get(separator, "CSV"), layout.header is not None)


def _is_csv_in_one_column(head: list[list[str]]) -> bool:
    """Whether each line is one quoted cell, as a spreadsheet saves CSV with another separator."""
    return all(len(row) == 1 for row in head) and any(
        names_both_sides(re.split("[,;]", row[0])) for row in head[:1]
    )


def _without_padding(data: bytes) -> bytes:
    """The data without the empty rows that Excel can save at its end, or Ctrl-Z or zeros."""
    end = _content_end(data, b"\r\n ,;\t\x1a\0")
    end = _line_end(data, end) if end else 0
    if len(data) - end > BLOCK_BYTES or data[-10:].rstrip(b"\r\n").endswith((b"\x1a", b"\0")):
        return data[:end].rstrip(b"\x1a\0\r\n")
    return data


def _content_end(data: bytes, padding: bytes) -> int:
    """As `len(data.rstrip(padding))`, without a copy of it all."""
    for end in range(len(data), 0, -BLOCK_BYTES):
        start = max(end - BLOCK_BYTES, 0)
        if data[start:end].translate(None, padding):
            return start + len(data[start:end].rstrip(padding))
    return 0


def _refuse_far_too_many_rows(data: bytes) -> None:
    """Refuse quickly, by the line ends outside quotes. The pass over the rows counts exactly."""
    line_end = b"\n" if b"\n" in data else b"\r"
    # Every 101st byte shows at little cost that most files are nowhere near the limit.
    if data[::101].count(line_end) * 101 < limits.ROWS * 0.8:
        return
    others = bytes(set(range(256)) - {*line_end, *b'"'})
    rows = inside = 0
    for start in range(0, len(data), _HEAD_BYTES):
        marks = data[start : start + _HEAD_BYTES].translate(None, others)
        parts = marks.replace(b'""', b"").split(b'"')
        rows += sum(map(len, parts[inside::2]))
        inside = (inside + len(parts) - 1) % 2
        # Less any titles, headers and totals.
        bounds.check_rows(rows - SAMPLE_ROWS)


def _repeated_words(head: bytes, separator: str) -> frozenset[str]:
    if separator != "\t" or b'"' not in head:
        return frozenset()
    counts = Counter(re.split(r"[\t\r\n]", decode(head)[0]))
    return frozenset(cell for cell, count in counts.items() if count > 1 and kind(cell) == "word")


def _head(records: Iterator[Record], start: int) -> list[Record]:
    head: list[Record] = []
    used = 0
    for record in islice(records, 100 * SAMPLE_ROWS):
        head.append(record)
        used += not is_blank(record.cells)
        if used > SAMPLE_ROWS or (used > 5 and record.end - start > _HEAD_BYTES):
            break
    return head


class _Span(NamedTuple):
    """Where a block starts: in the bytes, in the file's rows and in the table's."""

    offset: int
    number: int
    row: int


class _TidiedBlock:
    def __init__(self, rows: list[Numbered]) -> None:
        self.numbers: Sequence[int] = [number for number, _ in rows]
        self.rows = [cells for _, cells in rows]

    def column(self, at: int) -> Sequence[str]:
        return [row[at] for row in self.rows]


class _SplitBlock:
    def __init__(self, block: CleanBlock, kept: list[int], number: int) -> None:
        self.numbers: Sequence[int] = range(number, number + block.size)
        self._block = block
        self._kept = kept

    def column(self, at: int) -> Sequence[str]:
        return self._block.column(self._kept[at])


class DelimitedRows:
    def __init__(
        self,
        data: bytes,
        separator: str,
        parser: Parser,
        layout: Layout,
        first: _Span,
        remarks: Remarks,
    ) -> None:
        self._data = data
        self._separator = separator
        self._parser = parser
        self._layout = layout
        self._remarks = remarks
        # One for each block reached so far, and one for what follows them.
        self._spans = [first]
        self._recent: dict[int, tuple[Sequence[int], Sequence[Row]]] = {}
        self._sample: list[Row] = []
        self._probe = _probe_column(layout)
        self._names = {
            mark + name for name in filled(layout.header or ()) for mark in ("", "\ufeff")
        }
        # The last rows may be totals, so they are always read with care.
        self._foot = _foot_offset(data, separator)

    def sample(self) -> Sequence[Row]:
        if not self._sample:
            at = 0
            while len(self._sample) < SAMPLE_ROWS and self._has_block(at):
                self._sample += self._rows(at)[1]
                at += 1
                if self._sample and self._spans[at].offset > _HEAD_BYTES:
                    break
            del self._sample[SAMPLE_ROWS:]
        return self._sample

    def blocks(self, columns: Sequence[int]) -> Iterator[Block]:
        at = 0
        while self._has_block(at):
            block = self._block(at)
            at += 1
            if block.numbers:
                done = self._spans[at].offset / len(self._data)
                yield Block(len(block.numbers), [block.column(c) for c in columns], done)

    def row(self, index: int) -> Row:
        at = self._block_of(index)
        return self._rows(at)[1][index - self._spans[at].row]

    def place(self, index: int) -> str:
        at = self._block_of(index)
        return f"row {self._rows(at)[0][index - self._spans[at].row]}"

    def notes(self) -> Sequence[Note]:
        return self._remarks.notes()

    def _has_block(self, at: int) -> bool:
        return self._spans[at].offset < len(self._data)

    def _block_of(self, index: int) -> int:
        while self._spans[-1].row <= index and self._has_block(-1):
            self._block(len(self._spans) - 1)
        if not 0 <= index < self._spans[-1].row:
            raise IndexError(index)
        return bisect_right(self._spans, index, key=lambda span: span.row) - 1

    def _rows(self, at: int) -> tuple[Sequence[int], Sequence[Row]]:
        if at not in self._recent:
            if len(self._recent) >= _KEPT_BLOCKS:
                del self._recent[next(iter(self._recent))]
            block = self._block(at)
            columns = map(block.column, range(len(self._layout.kept)))
            self._recent[at] = block.numbers, list(zip(*columns, strict=True))
        return self._recent[at]

    def _block(self, at: int) -> _SplitBlock | _TidiedBlock:
        span, remarks = self._spans[at], Remarks()
        block, end, records = self._split(span, remarks) or self._tidied(span, remarks)
        if at + 1 == len(self._spans):
            bounds.check_rows(max(span.row + len(block.numbers), span.number - SAMPLE_ROWS))
            self._spans.append(_Span(end, span.number + records, span.row + len(block.numbers)))
            self._remarks.extend(remarks)
        return block

    def _split(self, span: _Span, remarks: Remarks) -> tuple[_SplitBlock, int, int] | None:
        layout = self._layout
        if layout.usual_width < layout.width - layout.ends_in_note:
            return None
        parts, end, guessed = self._quote_parts(span.offset)
        block = split_clean(parts, self._separator, max(layout.usual_width, layout.width))
        if block is None or not self._is_all_data(block):
            return None
        if guessed:
            remarks.add("windows-1252")
        return _SplitBlock(block, layout.kept, span.number), end, block.size

    def _quote_parts(self, start: int) -> tuple[list[str], int, bool]:
        """A block's text split at quote marks, its end, and whether any was Windows-1252.

        It ends with a line that is outside quotes. There are no parts if none is found.
        """
        data, parts, guessed = self._data, [""], False
        at, reach = start, start + BLOCK_BYTES
        while reach >= 0:
            end = _line_end(data, reach)
            if end > min(self._foot, start + limits.CELL_CHARACTERS):
                break
            text, not_utf8 = decode(data[at:end])
            if QUOTED in text:
                break
            more = text.split('"') if '"' in text else [text]
            more[0] = parts.pop() + more[0]
            parts, guessed = parts + more, guessed or not_utf8
            if len(parts) % 2:
                return parts, end, guessed
            if end > start + 2 * BLOCK_BYTES and at > start:
                break
            at, reach = end, data.find(b'"', end, end + limits.CELL_CHARACTERS)
        return [], start, False

    def _is_all_data(self, block: CleanBlock) -> bool:
        """Whether the block has no blank row, no repeat of the header and no stray cell."""
        layout = self._layout
        unused = set(range(layout.usual_width)).difference(layout.kept)
        if any(any(block.column(at)) for at in unused):
            return False
        cells = block.column(self._probe)
        values = set(map(str.casefold, map(str.strip, set(cells))))
        if not values.isdisjoint(self._names):
            return False
        return "" not in values or not block.has_blank_row()

    def _tidied(self, span: _Span, remarks: Remarks) -> tuple[_TidiedBlock, int, int]:
        records: list[Numbered] = []
        end, stop = span.offset, span.offset + BLOCK_BYTES
        for number, record in enumerate(self._parser.records(end, span.number), span.number):
            records.append((number, record.cells))
            end = record.end
            for code in record.remarks:
                remarks.add(code, number)
            if stop <= end <= self._foot:
                break
        last = end == len(self._data)
        rows = tidy(records, self._layout, remarks, separator=self._separator, last=last)
        return _TidiedBlock(rows), end, len(records)


def _probe_column(layout: Layout) -> int:
    """A named column with few distinct values: a header or a blank row is quick to see there."""
    named = [at for at in layout.kept if not layout.header or any(layout.header[at : at + 1])]
    variety = {at: len(values) for at, values in layout.labels.items()}
    return min(named or layout.kept, key=lambda at: variety.get(at, SAMPLE_ROWS))


def _line_end(data: bytes, start: int) -> int:
    # Never between the halves of a Windows line end.
    while 0 < start < len(data) and data[start - 1] == 13 and data[start] == 13:
        start += 1
    found = LINE_END.search(data, min(start, len(data)))
    assert found
    return found.end()


def _foot_offset(data: bytes, separator: str) -> int:
    """An offset above the last few rows that hold anything."""
    end = _content_end(data, f'\r\n "{separator}'.encode())
    start = max(end - BLOCK_BYTES, 0)
    lines = data[start:end].splitlines(keepends=True)
    return start + sum(map(len, lines[: -3 * FOOT_ROWS]))
