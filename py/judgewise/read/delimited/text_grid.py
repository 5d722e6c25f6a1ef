"""CSV and similar text, parsed by `csv.reader` a stretch at a time, and only when asked."""

import csv
import io
import re
from bisect import bisect_right
from collections import Counter
from functools import cached_property
from itertools import islice
from operator import itemgetter

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.read import bounds
from judgewise.read.cells import kind
from judgewise.read.delimited.quotes import LINE_END, Parser, one_line_end
from judgewise.read.grid import Grid, Stretch
from judgewise.read.remarks import Remarks
from judgewise.read.table import SAMPLE_ROWS, Row

# Small enough to stay in the processor's cache, and to parse again for one row.
STRETCH_BYTES = 64_000
# Excel's own first line. It counts as a blank row, so that rows keep their numbers.
DECLARED = re.compile(rb'"?sep=([\t -!#-~])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_FORMATS = {"\t": "tab-separated text", ";": "CSV with semicolons", "|": "pipe-separated text"}
_STEP_ROWS = 32
_KEPT_BYTES = 500_000
_COUNTED_BYTES = 8_000_000


class TextGrid(Grid):
    def __init__(self, text: bytes, separator: str) -> None:
        if len(separator.encode()) != 1 or separator in '"\r\n':
            raise InputError(
                f"“{separator}” cannot be the separator. Give one plain character, such as ; or ,"
            )
        bounds.check_unbroken_text(text)
        text = _without_padding(text, separator)
        if declared := DECLARED.match(text):
            text = b"\n" + text[declared.end() :]
        # csv.reader is given lines that end in a line feed.
        self._text = text if b"\n" in text[:STRETCH_BYTES] else one_line_end(text)
        _refuse_far_too_many_rows(self._text)
        self.format, self.separator = _FORMATS.get(separator, "CSV"), separator
        self.remarks = Remarks()
        # The offset and the row number at which each stretch so far starts, and the next.
        self._starts = [(0, 1)]
        self._first: dict[int, Stretch] = {}
        # csv.reader takes a quote after a space for text, and says nothing.
        spaced = rb"(?:^|" + re.escape(separator.encode()) + rb') +"[^"' + b"\r\n]"
        self._has_spaced_quotes = bool(re.search(spaced, self._text[: STRETCH_BYTES // 4]))

    def stretch(self, at: int) -> Stretch | None:
        start, number = self._starts[at]
        if at in self._first or start >= len(self._text):
            return self._first.get(at)
        stop, remarks = start + STRETCH_BYTES, Remarks()
        # The last stretch takes the remainder, so that totals stay with rows above them.
        stop = stop if stop + STRETCH_BYTES < len(self._text) else len(self._text)
        rows, end = self._by_csv(start, stop) or self._by_cell(start, stop, number, remarks)
        stretch = Stretch(
            range(number, number + len(rows)), rows, end / len(self._text), end - start
        )
        if at + 1 == len(self._starts):
            self._starts.append((end, number + len(rows)))
            self.remarks.extend(remarks)
        if end < _KEPT_BYTES:
            self._first[at] = stretch
        return stretch

    def last_row(self) -> Row | None:
        line = self._text[-STRETCH_BYTES:].splitlines()[-1].decode(errors="replace")
        # With an odd quote it is only the end of a cell that has line breaks.
        return None if line.count('"') % 2 else next(csv.reader([line], delimiter=self.separator))

    def _stretch_before(self, number: int) -> int:
        return max(bisect_right(self._starts, number, key=itemgetter(1)) - 1, 0)

    def _by_csv(self, start: int, stop: int) -> tuple[list[list[str]], int] | None:
        """The rows up to about `stop`, and their end. None if a quote may have misled `csv`."""
        text = self._text
        if self._has_spaced_quotes or text.find(b"\n", start, start + _KEPT_BYTES) < 0:
            return None
        lines = io.BytesIO(text)
        lines.seek(start)
        reader = csv.reader(map(bytes.decode, lines), delimiter=self.separator, strict=True)
        rows: list[list[str]] = []
        try:
            while (end := lines.tell()) < stop:
                rows += islice(reader, _STEP_ROWS)
        except csv.Error:
            return None
        if text.find(b'"', start, end) < 0:
            return rows, end
        if len(set(map(len, rows)) - {0}) > 1:
            return None
        # In a spreadsheet's paste, two lone quotes can pair up with whole rows between them.
        if self.separator == "\t" and "\t" in "".join(map("".join, rows)):
            return None
        if reader.line_num > len(rows) and len(text) < STRETCH_BYTES:
            return None
        if reader.line_num > len(rows) and text.find(b"\r", start, end) >= 0:
            rows = [list(map(_with_line_feeds, row)) for row in rows]
        return rows, end

    def _by_cell(
        self, start: int, stop: int, number: int, remarks: Remarks
    ) -> tuple[list[list[str]], int]:
        rows: list[list[str]] = []
        end = start
        for cells, end, codes in self._parser.records(start, number):
            for code in codes:
                remarks.add(code, number + len(rows))
            rows.append(cells)
            if end >= stop:
                break
        return rows, end

    @cached_property
    def _parser(self) -> Parser:
        """A parser that knows the usual width and labels, to tell a row from a line of a note."""
        words = Counter(re.split(r"[\t\r\n]", self._text[:20_000].decode(errors="ignore")))
        labels = frozenset(cell for cell, n in words.items() if n > 1 and kind(cell) == "word")
        first = islice(Parser(self._text, self.separator, labels).records(0), 100)
        widths = Counter(len(record.cells) for record in first if len(record.cells) > 1)
        return Parser(
            self._text, self.separator, labels, max(widths, key=widths.__getitem__, default=0)
        )


def unquoted_lines(text: bytes) -> bytes:
    """CSV that a spreadsheet took for one column, and saved with each line in quotes."""
    return "\n".join(record.cells[0] for record in Parser(text, "\x1f").records(0)).encode()


def _with_line_feeds(cell: str) -> str:
    return one_line_end(cell.encode()).decode() if "\r" in cell else cell


def _without_padding(text: bytes, separator: str) -> bytes:
    """The text without the empty rows that Excel can save at its end, or Ctrl-Z or zeros."""
    padding, end = b"\r\n \t\x1a\0" + separator.encode(), len(text)
    while end and not (tail := text[max(end - STRETCH_BYTES, 0) : end].rstrip(padding)):
        end = max(end - STRETCH_BYTES, 0)
    if not end:
        return b""
    line_end = LINE_END.search(text, max(end - STRETCH_BYTES, 0) + len(tail))
    assert line_end
    return text[: line_end.end()].rstrip(b"\x1a\0")


def _refuse_far_too_many_rows(text: bytes) -> None:
    """Refuse quickly, by the line ends outside quotes. The pass over the rows counts exactly."""
    # Every 101st byte shows at little cost that most files are nowhere near the limit.
    if text[::101].count(b"\n") * 101 < limits.ROWS * 0.8:
        return
    others = bytes(set(range(256)) - set(b'\n"'))
    rows = inside = 0
    for start in range(0, len(text), _COUNTED_BYTES):
        marks = text[start : start + _COUNTED_BYTES].translate(None, others)
        parts = marks.replace(b'""', b"").split(b'"')
        rows += sum(map(len, parts[inside::2]))
        inside = (inside + len(parts) - 1) % 2
        # Less any titles, headers and totals.
        bounds.check_rows(rows - SAMPLE_ROWS)
