"""Excel workbooks, through openpyxl."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils.cell import range_boundaries

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.read import bounds
from judgewise.read.cells import is_blank
from judgewise.read.grid import ListedGrid
from judgewise.read.remarks import Remarks
from judgewise.read.sheets import PEEKED_ROWS, asked_for

_STEP_ROWS = 200
_CHUNK_BYTES = 1_000_000
# openpyxl's streaming mode gives values only, so these three are found in the sheet's XML.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_HIDDEN_ROW = re.compile(rb'<row r="(\d{1,7})"[^<>]* hidden="(?:1|true)"')
_UNSAVED = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?![^<>]* t="str")[^<>]*>'
    rb"<f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>"
)
_ESCAPED_CONTROL = re.compile("_x00([01][0-9A-F])_")


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _openpyxl_faults():
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            self._sheets: dict[str, Any] = {each.title: each for each in book.worksheets}
            self._sizes = {name: each.max_row or 0 for name, each in self._sheets.items()}
            # Each sheet's first rows that hold anything.
            self.heads = {name: _head(each) for name, each in self._sheets.items()}
        with_data = [name for name, head in self.heads.items() if head]
        visible = [name for name in with_data if self._sheets[name].sheet_state == "visible"]
        self.offered = visible or with_data
        if not self.offered:
            raise InputError(
                "The workbook has no sheet with anything in it. Add one row for each result."
            )

    def sheet_named(self, sheet: str) -> str:
        name = asked_for(sheet, list(self._sheets), "sheet")
        if not self.heads[name]:
            raise InputError(
                f"The sheet “{name}” is empty. There is data in: {', '.join(self.offered)}.",
                flag_hint="Name one with --sheet.",
            )
        return name

    def sheets_beside(self, name: str) -> list[str]:
        """The sheets to choose from, once this one is read, which may be hidden."""
        return [each for each in self._sheets if each in self.offered or each == name]

    def grid(self, name: str) -> Job[tuple[ListedGrid, dict[int, set[int]]]]:
        """A sheet's cells, and for each column the rows whose formulas have no saved result."""
        rows = yield from _all_rows(self._sheets[name], self._sizes[name])
        remarks = Remarks()
        with _openpyxl_faults():
            unsaved = yield from _apply_markup(self._sheets[name], rows, remarks)
        return ListedGrid(list(enumerate(rows, 1)), "Excel workbook", remarks), unsaved


@contextmanager
def _openpyxl_faults() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            # They are about styles and extensions, which hold no values.
            warnings.simplefilter("ignore")
            yield
    except (InputError, MemoryError, ImportError):
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part raises.
        raise InputError(
            "This workbook is damaged, or is not an Excel workbook. "
            "Open it in a spreadsheet and save it again as .xlsx or CSV."
        ) from error


def _rows(sheet: Any) -> Iterator[list[str]]:
    # Some programs record a wrong size, and openpyxl would stop there.
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        bounds.check_rows(number - 1)
        cells = ["" if value is None else _text(value) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            bounds.check_columns(len(cells), f"Row {number}")
            bounds.check_cell(max(map(len, cells)), f"Row {number}")
        yield cells


def _head(sheet: Any) -> list[list[str]]:
    return list(islice((row for row in _rows(sheet) if not is_blank(row)), PEEKED_ROWS))


def _all_rows(sheet: Any, expected: int) -> Job[list[list[str]]]:
    source = _rows(sheet)
    rows: list[list[str]] = []
    while True:
        with _openpyxl_faults():
            step = list(islice(source, _STEP_ROWS))
        rows += step
        if len(step) < _STEP_ROWS:
            break
        yield len(rows) / max(expected, len(rows) + _STEP_ROWS)
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    # Padding takes memory as text does, eight bytes a cell.
    bounds.check_unpacked(8 * width * sum(map(bool, rows)))
    for row in filter(None, rows):
        row += [""] * (width - len(row))
    return rows


def _text(value: object) -> str:
    if isinstance(value, str):
        if "_x00" in value:
            return _ESCAPED_CONTROL.sub(lambda code: chr(int(code[1], 16)), value)
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        # Excel shows 15 digits, so 0.1 + 0.2 is 0.3.
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)


def _apply_markup(sheet: Any, rows: list[list[str]], remarks: Remarks) -> Job[dict[int, set[int]]]:
    unsaved: dict[int, set[int]] = {}
    spanned = 0
    for xml in _xml_pieces(sheet):
        for number in map(int, _HIDDEN_ROW.findall(xml) if b"hidden=" in xml else ()):
            if 0 < number <= len(rows) and rows[number - 1]:
                remarks.add("hidden-rows", number)
        for place in _UNSAVED.findall(xml) if b"<f" in xml else ():
            column, number, _, _ = _corners(place)
            unsaved.setdefault(column - 1, set()).add(number)
        for area in _MERGED.findall(xml):
            column, top, _, bottom = _corners(area)
            spanned += min(bottom, len(rows)) - top
            if spanned < 10 * limits.ROWS:
                _fill_down(rows, column - 1, top, bottom, remarks)
        yield 1.0
    for number in sorted(set().union(*unsaved.values())):
        remarks.add("unsaved-formulas", number)
    return unsaved


def _corners(area: bytes) -> tuple[int, ...]:
    return tuple(edge or 1 for edge in range_boundaries(area.decode()))


def _xml_pieces(sheet: Any) -> Iterator[bytes]:
    with sheet._get_source() as source:
        rest = b""
        while chunk := source.read(_CHUNK_BYTES):
            whole, end, rest = (rest + chunk).rpartition(b"row>")
            yield whole + end
            if len(rest) > 5 * limits.CELL_CHARACTERS:
                yield rest
                rest = b""
        yield rest


def _fill_down(rows: list[list[str]], column: int, top: int, bottom: int, remarks: Remarks) -> None:
    if top > len(rows) or column >= len(rows[top - 1]) or not rows[top - 1][column]:
        return
    # A title merged over empty rows is still one title.
    below = [row for row in rows[top:bottom] if row]
    for row in below:
        row[column] = rows[top - 1][column]
    if below:
        remarks.add("merged-cells", top)
