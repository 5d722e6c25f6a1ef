"""JSON and JSON Lines to a Table."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.notes import OnNames, ReadingNote, Reshaped
from judgewise.read import bounds
from judgewise.read.grid import Grid, ListedGrid, Numbered, grid_table
from judgewise.read.json.layouts import ALL_LISTS, ONE_RECORD, Shape, shape_at, sheets_beside
from judgewise.read.json.rows import JsonRows
from judgewise.read.json.text import cell, clean
from judgewise.read.json.values import JsonLines, JsonRecord, parsed
from judgewise.read.sheets import unknown_sheet
from judgewise.read.table import SAMPLE_ROWS, Column, Table
from judgewise.read.tools import document_reader, record_reader
from judgewise.read.tools.row_numbers import is_index
from judgewise.recipe.recipe import ReadSettings

_STEP_SHARE = 1 / 500


def read_json(text: bytes, settings: ReadSettings) -> Job[Table]:
    """The table in UTF-8 text."""
    document, sheet = (yield from parsed(text)), settings.get("sheet", ONE_RECORD)
    found = yield from table_or_grid(document, sheet)
    table = grid_table(found, settings) if isinstance(found, Grid) else found
    return with_sheets(table, document, sheet)


def has_sheets(document: Any) -> bool:
    """Whether a setting must say where its table is: it is an object, and no tool's."""
    if not isinstance(document, dict) or document_reader(document):
        return False
    # A batch of one request has only one line.
    return not ("custom_id" in document and record_reader(document))


def table_or_grid(document: Any, sheet: str) -> Job[Table | Grid]:
    """A Grid where the records are lists of cells, whose header is another setting."""
    if isinstance(document, JsonLines):
        rows = JsonRows("line", document.data)
        return (yield from read_records(document.records, rows, "JSON Lines"))
    if isinstance(document, dict) and (reader := document_reader(document)):
        return (yield from reader(document))
    if not has_sheets(document):
        shape = Shape(document if isinstance(document, list) else [document])
    elif (found := shape_at(document, sheet)) is None:
        raise unknown_sheet(sheet, sheets_beside(document, ONE_RECORD), "list")
    else:
        shape = found
    count = len(shape.records)
    bounds.check_rows(count - 1)
    values = enumerate(map(shape.as_record, shape.records), 1)
    records = (JsonRecord(value, at, at / count) for at, value in values)
    return (yield from read_records(records, JsonRows("record"), "JSON"))


def with_sheets(table: Table, document: Any, sheet: str) -> Table:
    """The table, which says what else the document holds."""
    if not has_sheets(document) or len(sheets := sheets_beside(document, sheet)) < 2:
        return table
    joined = Reshaped("sheet-chosen", len(sheets) - 1)
    notes = [joined] if sheet == ALL_LISTS else []
    return table._replace(notes=[*notes, *table.notes], sheets=sheets, sheet=sheet)


def read_records(records: Iterator[JsonRecord], rows: JsonRows, name: str) -> Job[Table | Grid]:
    """`name` is the format's, as it is shown."""
    records = (record for record in records if record.value is not None)
    head = list(islice(records, 1))
    if not head:
        raise InputError("The JSON holds no records. Give one object for each result.")
    first, records = head[0].value, chain(head, records)
    keyed = isinstance(first, dict)
    if keyed and rows.noun == "line" and document_reader(first):
        raise InputError("This file holds several exports end to end. Open one at a time.")
    if keyed and (reader := record_reader(first)):
        table = yield from reader((record.value, record.done) for record in records)
        return table._replace(format=f"{table.format} {name}")
    grid: list[Numbered] = []
    noun, reported = rows.noun.capitalize(), 0.0
    for record in records:
        if isinstance(record.value, dict) != keyed:
            raise InputError(
                f"{noun} {record.number} is {'not ' * keyed}an object, unlike the first. "
                "Give one object for each result."
            )
        if keyed:
            rows.add_record(record)
        else:
            grid.append((record.number, _cells(record.value, f"{noun} {record.number}")))
            bounds.check_rows(len(grid) - 1)
        if record.done > reported + _STEP_SHARE:
            yield (reported := record.done)
    return ListedGrid(grid, name) if grid else _keyed_table(rows, name)


def _cells(value: Any, place: str) -> list[str]:
    values = value if isinstance(value, list) else [value]
    bounds.check_columns(len(values), place)
    cells = [cell(each) for each in values]
    bounds.check_cell(max(map(len, cells), default=0), place)
    return cells


def _keyed_table(rows: JsonRows, name: str) -> Table:
    # A null where other rows have an object is no column of its own.
    parents = {key[:at] for key in rows.keys for at, mark in enumerate(key[:500]) if mark == "."}
    rows.keys = [key for key in rows.keys if key not in parents or rows.has_any(key)]
    if not rows.keys:
        raise InputError("The JSON's records are empty. Give one object for each result.")
    columns = [
        Column(
            clean(key).strip() or f"Column {at}",
            "other" if is_index(key, rows.column(key, 0, SAMPLE_ROWS)) else None,
        )
        for at, key in enumerate(rows.keys, 1)
    ]
    return Table(columns, rows, name, notes=_spelling_notes(columns))


def _spelling_notes(columns: list[Column]) -> list[ReadingNote]:
    seen: dict[str, str] = {}
    for name in (column.name for column in columns):
        if seen.setdefault(name.casefold(), name) != name:
            return [OnNames("similar-keys", [seen[name.casefold()], name])]
    return []
