"""Bytes to records. JSON keeps its nesting, and any other file is read as a table."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from judgewise.base.errors import InputError, page_message
from judgewise.base.escaping import spreadsheet_cell
from judgewise.base.jobs import Job
from judgewise.base.notes import Note
from judgewise.base.wording import capitalised, quoted
from judgewise.present.reading_notes import worded
from judgewise.propose.bookkeeping import describes
from judgewise.propose.encoding import propose_encoding
from judgewise.propose.no_table import refuse_other_file
from judgewise.propose.reading import propose_reading
from judgewise.read import bounds
from judgewise.read.json import text as json_text
from judgewise.read.table import Table
from judgewise.recipe.recipe import ReadSettings
from judgewise.scoring.fields import folded
from judgewise.scoring.values import written

_OPENS_AS_JSON = re.compile(rb'\s*+(?:```\w*\s++)?(?=\{\s*+["}/]|\[\s*+[{\]])')
# Decimals stay text, since a claimed 70.0 is a closer claim than 70.
_AS_WRITTEN = json.JSONDecoder(parse_float=str, strict=False)
_OUR_INDEX = re.compile(rb"[^\n]*,pull,humanity_index\r?\n")
_PACKED = (b"PK\x03\x04", b"\x1f\x8b", b"PAR1")
_NESTED = re.compile(r"(?i)(?:(?:dimension_)?scores|votes|weights|claimed|signals|statements)\.\w")


class RecordBatch(NamedTuple):
    records: Sequence[object]
    # Where the user finds each record, such as "row 14". Empty for a lone object.
    places: Sequence[str]
    notes: Sequence[Note] = ()
    is_table: bool = False


def read_batch(
    data: bytes, sheet: str | None = None, unnamed: Sequence[str] = ()
) -> Job[RecordBatch]:
    """The records in a file.

    `unnamed` names the columns of a table of shares and counts that has no header.
    """
    bounds.check_size(len(data))
    if not data.strip():
        raise InputError("There is nothing to read. Give JSON, or a table with a header.")
    text = data
    if not data.startswith(_PACKED):
        refuse_other_file(data)
        text = propose_encoding(data)[1].removeprefix("\ufeff".encode())
    if opening := _OPENS_AS_JSON.match(text):
        lines_above = b"\n" * opening[0].count(b"\n")
        return _json_batch(lines_above + text[opening.end() :].rstrip().removesuffix(b"```"))
    try:
        # Only a table of votes can have totals, and not one that we wrote. In any other, a last
        # row called "Total" is a record.
        totals = bool(unnamed) and not _OUR_INDEX.match(text)
        given: ReadSettings = {} if sheet is None else {"sheet": sheet}
        header = None if unnamed else True
        table = (yield from propose_reading(data, given, header=header, totals=totals)).table
        return (yield from _table_batch(table, unnamed))
    except InputError as error:
        # The readers' advice on flags is about the checker's.
        raise InputError(page_message(error)) from None


def _json_batch(data: bytes) -> RecordBatch:
    json_text.check_nesting(data)
    text = data.decode()
    try:
        starts = [value.start for value in json_text.top_values(text)]
    except json_text.InvalidJsonError:
        text = json_text.without_hand_edits(text)
        starts = [value.start for value in json_text.top_values(text)]
    values = [_AS_WRITTEN.raw_decode(text, start)[0] for start in starts]
    if len(values) == 1:
        document = _input(_unwrapped(values[0]))
        if not isinstance(document, list):
            return RecordBatch([document], [""])
        values = document
    return RecordBatch(list(map(_input, values)), numbered("record", len(values)))


def numbered(noun: str, count: int) -> list[str]:
    return [f"{noun} {position}" for position in range(1, count + 1)]


def _input(value: Any) -> Any:
    """Of a result that we wrote, what it was scored from."""
    return value["input"] if isinstance(value, dict) and {"parts", "input"} <= {*value} else value


def _unescaped(cell: str) -> str:
    """The cell without the apostrophe that keeps our own CSV from running as a formula."""
    return cell[1:] if cell[:1] == "'" and spreadsheet_cell(cell[1:]) == cell else cell


def _unwrapped(document: Any) -> Any:
    """The list in {"cases": [...]}."""
    if isinstance(document, dict) and len(document) == 1:
        ((key, inner),) = document.items()
        if isinstance(inner, list) and folded(key) in ("cases", "verdicts", "subjects", "data"):
            return inner
    return document


def _table_batch(table: Table, unnamed: Sequence[str]) -> Job[RecordBatch]:
    names = [column.name for column in table.columns]
    for at, name in enumerate(names):
        if name in names[:at]:
            raise InputError(f"Two columns are named {quoted(name)}. Remove or rename one.")
    rows: list[Sequence[str]] = []
    for block in table.rows.blocks(range(len(names))):
        rows += zip(*block.cells, strict=True)
        yield block.done / 4
    notes = [worded(note) for note in (*table.notes, *table.rows.notes())]
    if any(note.code == "long-rows" for note in notes) and not describes(names[-1]):
        raise _run_together(table, rows)
    if unnamed and not table.has_header:
        if len(rows) == 1 and not re.search(r"\d", "".join(rows[0])):
            return RecordBatch([], [], is_table=True)
        names = _names_for(rows, unnamed)
        notes.append(Note("no-header", f"With no header, the columns are {', '.join(names)}."))
    records = [
        {_unescaped(n): _unescaped(c) for n, c in zip(names, row, strict=True)} for row in rows
    ]
    if any(map(_NESTED.match, names)):
        records = list(map(_nested, records))
    places = [table.rows.place(index) for index in range(len(rows))]
    return RecordBatch(records, places, notes, is_table=True)


def _run_together(table: Table, rows: Sequence[Sequence[str]]) -> InputError:
    """The refusal of extra cells.

    The readers take them for the rest of a note, but here 7,5 would pass for a number.
    """
    at = next((at for at, row in enumerate(rows) if re.search(r"[,;|\t]", row[-1])), None)
    place = "a row" if at is None else table.rows.place(at)
    return InputError(
        f"{capitalised(place)} has more cells than the header. If a cell holds a comma, put the "
        "cell in quotes."
    )


def _names_for(rows: Sequence[Sequence[str]], unnamed: Sequence[str]) -> list[str]:
    """The names for a table with no header.

    Two columns of whole numbers could as well be agree and disagree, so they are not guessed.
    """
    width = len(rows[0])
    if width in (2, 3):
        shares = [(row[-2], written(row[-2])) for row in rows]
        plain_to_see = any("%" in cell or (value and value != int(value)) for cell, value in shares)
        if plain_to_see:
            return ["name", *unnamed][-width:]
    raise InputError(
        "The table has no header, so its numbers could mean several things. "
        "Add a first line: “agreePct,weight” or “agree,disagree”."
    )


def _nested(row: dict[str, str]) -> dict[str, Any]:
    """The record with flattened columns, such as scores.ETHICS, as objects again."""
    record: dict[str, Any] = {}
    for name, cell in row.items():
        *groups, last = name.split(".", 2) if _NESTED.match(name) else [name]
        inner = record
        for group in groups:
            inner = inner.setdefault(group, {}) if cell.strip() else {}
            if not isinstance(inner, dict):
                raise InputError(f"{quoted(group)} is both a column and a group. Remove one.")
        if cell.strip():
            inner[last] = cell
    return record
