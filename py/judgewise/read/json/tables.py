"""JSON and JSON Lines, in the shapes that people and pandas write."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeAlias

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.names import suggested_role
from judgewise.base.notes import Note
from judgewise.read import bounds
from judgewise.read.cells import folded, is_rating, kind
from judgewise.read.grid import Grid, ListedGrid, Numbered, grid_table
from judgewise.read.json.nesting import check_brackets
from judgewise.read.json.rows import JsonRows
from judgewise.read.json.shapes import ALL_LISTS, Shape, shapes_of
from judgewise.read.json.stream import Cursor, Record, Text
from judgewise.read.json.summaries import selection_refusal
from judgewise.read.json.text import (
    LONGEST_BY_HAND,
    LONGEST_PYTHON,
    InvalidJsonError,
    cell,
    clean,
    flatten,
    python_value,
    without_hand_edits,
)
from judgewise.read.remarks import first_few
from judgewise.read.sheets import PEEKED_ROWS, asked_for
from judgewise.read.table import SAMPLE_ROWS, Column, Row, Table
from judgewise.read.tools import document_reader, record_reader
from judgewise.read.tools.row_numbers import is_index
from judgewise.recipe.recipe import ReadSettings

# Makes the table of rows that are lists. It is told whether the JSON names their columns.
OfGrid: TypeAlias = Callable[[Grid, bool], Job[Table]]

_FEWEST_ROWS = 5
_STEP_RECORDS = 50
_LOOK_AHEAD = 10_000
_LIST_OF_RECORDS = re.compile(r'\[\s*\{\s*["}]')
_PYTHON = re.compile(r"[\s\[{(]*'")
# A cell may hold JSON, as a judge's reply does, with the next cell after it.
_NEXT_CELL = re.compile(r" *(?:[\t;|][ \t]*[^\s]|, *[^\s{\[\]])")
_CELL_IN_BRACKETS = re.compile(r'\[+[^\n"{\[\]]{0,40}\]+[^\n\]]*[,;\t|] *[^\s\["{]')
# What is read in small files only: the characters that show it, its name and its limit.
_NOT_QUITE_JSON = (
    ("/#", "Comments", LONGEST_BY_HAND),
    (",]}", "Commas before a closing bracket", LONGEST_BY_HAND),
    ("'", "Single quotes, as Python prints them,", LONGEST_PYTHON),
)


def read_json(text: bytes, settings: ReadSettings) -> Job[Table]:
    def of_grid(grid: Grid, _: bool) -> Job[Table]:
        yield 1.0
        return grid_table(grid, settings)

    if not (table := (yield from json_table(text, settings.get("sheet"), of_grid))):
        raise InputError("This file is not JSON. Leave the format out, to have one proposed.")
    return table


def json_table(data: bytes, sheet: str | None, of_grid: OfGrid) -> Job[Table | None]:
    """The table, or None if this is delimited text whose first cell only looks like JSON."""
    yield from check_brackets(data)
    try:
        return (yield from _read_text(Text(data), sheet, of_grid))
    except InvalidJsonError as error:
        written = _small_text(data, error)
        if (tidied := without_hand_edits(written)) == written:
            raise
        return (yield from _read_text(Text(tidied.encode()), sheet, of_grid))
    except RecursionError:
        raise bounds.too_deep() from None


def _small_text(data: bytes, error: InvalidJsonError) -> str:
    """The text of a file that is small enough for the error to be mended."""
    # No character takes more than four bytes.
    text = data[: 4 * LONGEST_BY_HAND + 4].decode(errors="ignore")
    for marks, what, limit in _NOT_QUITE_JSON:
        if error.found in marks and len(text) > limit:
            raise InputError(
                f"{error} {what} are read only in files of up to {limit // limits.MB} MB."
            ) from None
    return text


def _read_text(text: Text, sheet: str | None, of_grid: OfGrid) -> Job[Table | None]:
    cursor = Cursor(text)
    if not cursor.skip() or _CELL_IN_BRACKETS.match(opening := cursor.ahead(_LOOK_AHEAD)):
        return None
    if _PYTHON.match(opening) and (document := _as_printed(cursor.ahead(LONGEST_PYTHON + 1))):
        return (yield from _read_document(document, sheet, of_grid))
    if _LIST_OF_RECORDS.match(opening):
        return (yield from _read_records(cursor.items(), JsonRows("record", text), "JSON", of_grid))
    first = yield from cursor.record()
    if _NEXT_CELL.match(cursor.ahead(_LOOK_AHEAD)):
        return None
    later = cursor.lines()
    if (second := next(later, None)) is None:
        return (yield from _read_document(first.value, sheet, of_grid))
    if isinstance(first.value, dict) and document_reader(first.value):
        raise InputError("This file holds several exports end to end. Open one at a time.")
    records = chain([first, second], later)
    return (yield from _read_records(records, JsonRows("line", text), "JSON Lines", of_grid))


def _as_printed(text: str) -> Any:
    """What Python printed: one value, or one on each line. None for any other text."""
    if len(text) > LONGEST_PYTHON:
        return None
    return python_value(text) or python_value(f"[{','.join(filter(str.strip, text.splitlines()))}]")


def _read_document(document: Any, sheet: str | None, of_grid: OfGrid) -> Job[Table]:
    if isinstance(document, dict) and (reader := document_reader(document)):
        return (yield from reader(document))
    if isinstance(document, dict) and "custom_id" in document and record_reader(document):
        # A batch of one request has only one line.
        document = [document]
    shapes = shapes_of(document)
    names = list(shapes)
    if sheet is None or (len(names) == 1 and folded(sheet) != folded(names[0])):
        chosen = _likeliest(document, shapes)
    else:
        chosen = asked_for(sheet, names, "list")
    table = yield from _read_shape(shapes[chosen], of_grid)
    if len(names) == 1:
        return table
    notes = choice_note(chosen, names, "list") if sheet is None else []
    if chosen == ALL_LISTS:
        notes = [Note("sheet-chosen", f"Read all {len(names) - 1:,} lists as one table.")]
    return table._replace(notes=[*notes, *table.notes], sheets=names, sheet=chosen)


def _likeliest(document: Any, shapes: dict[str, Shape]) -> str:
    """The path of the list that holds the ratings, unless it is only a selection of them."""
    ranks = {path: plausibility(_head(shape)) for path, shape in shapes.items()}
    ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
    if not (refusal := selection_refusal(document, ranked[0], shapes[ranked[0]])):
        return ranked[0]
    for path in ranked[1:]:
        is_rated = ranks[path] > (ranks[ranked[0]][0], 0)
        is_longer = len(shapes[path].records) > len(shapes[ranked[0]].records)
        if is_rated and is_longer and not selection_refusal(document, path, shapes[path]):
            return path
    raise refusal


def plausibility(head: Sequence[Row]) -> tuple[bool, int, int]:
    """A sheet's rank: higher if its first rows name a person and a judge, and hold ratings."""
    sides = (
        {suggested_role(cell) for cell in row if kind(cell) == "word"} & {"human", "judge"}
        for row in head
    )
    rated = sum(sum(map(is_rating, row)) >= 2 for row in head)
    verdicts = sum(any(kind(cell) == "verdict" for cell in row) for row in head)
    named = max(map(len, sides), default=0) if rated or verdicts else 0
    # A summary has few rows. Between two real tables the first wins, however long the second.
    is_table = named > 0 and max(rated, verdicts) >= _FEWEST_ROWS
    return is_table, named, min(rated, _FEWEST_ROWS) + min(verdicts, _FEWEST_ROWS)


def choice_note(chosen: str, names: Sequence[str], noun: str) -> list[Note]:
    others = [f"“{name}”" for name in names if name != chosen]
    if not others:
        return []
    return [Note("sheet-chosen", f"Read the {noun} “{chosen}”, and not {first_few(others)}.")]


def _head(shape: Shape) -> list[Row]:
    records = map(shape.as_record, shape.records[:PEEKED_ROWS])
    rows = [flatten(record) for record in records if isinstance(record, dict)]
    return [*(list(row) for row in rows[:1]), *(list(row.values()) for row in rows)]


def _read_shape(shape: Shape, of_grid: OfGrid) -> Job[Table]:
    count = len(shape.records)
    bounds.check_rows(count - 1)
    records = (
        Record(value, at, (at - at % _STEP_RECORDS) / count)
        for at, value in enumerate(map(shape.as_record, shape.records), 1)
    )
    return (
        yield from _read_records(records, JsonRows("record"), "JSON", of_grid, shape.has_header)
    )


def _read_records(
    records: Iterator[Record], rows: JsonRows, name: str, of_grid: OfGrid, named: bool = False
) -> Job[Table]:
    records = (record for record in records if record.value is not None)
    head = list(islice(records, 1))
    if not head:
        raise InputError("The JSON holds no records. Give one object for each result.")
    first, records = head[0].value, chain(head, records)
    keyed = isinstance(first, dict)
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
        if record.done > reported:
            yield (reported := record.done)
    if grid:
        return (yield from of_grid(ListedGrid(grid, name), named))
    return _keyed_table(rows, name)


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


def _spelling_notes(columns: list[Column]) -> list[Note]:
    seen: dict[str, str] = {}
    for name in (column.name for column in columns):
        if seen.setdefault(name.casefold(), name) != name:
            other = seen[name.casefold()]
            return [Note("similar-keys", f"“{other}” and “{name}” were read as two columns.")]
    return []
