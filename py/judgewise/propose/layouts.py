"""Which parts of a JSON document seem to be tables, and how each is laid out."""

import re
from typing import Any

from judgewise.propose.names import suggested_role
from judgewise.read.cells import kind
from judgewise.read.json.layouts import (
    ALL_LISTS,
    BY_COLUMN,
    BY_COLUMN_AND_ID,
    BY_ID,
    DATA_FRAME,
    FEWEST_ROWS,
    ONE_RECORD,
    WRAPPER_DEPTH,
    Shape,
    data_frame,
    inner_keys,
    listed,
    lists_in,
    lists_records,
    shape_at,
    sheet_name,
)
from judgewise.read.json.text import cell, clean

# Fewer lists may be runs or splits, of which one is meant.
_FEWEST_GROUPS = 11
_NAMES_OF_ROWS = ("results", "rows", "records", "cases")
# Models' names have shorter numbers, or end in their date.
_SERIAL = re.compile(r"\d{5}")


def tables_in(document: dict[str, Any]) -> dict[str, Shape]:
    """Each table, by its name as a sheet. There is at least one."""
    tables = _tables_in(document, "", WRAPPER_DEPTH)
    firsts = [record for shape in tables.values() for record in shape.records[:1]]
    if len(tables) >= _FEWEST_GROUPS and all(isinstance(first, dict) for first in firsts):
        are_alike = len(set(map(frozenset, firsts))) == 1
        if are_alike and (joined := shape_at(document, ALL_LISTS)):
            return {ALL_LISTS: joined} | tables
    return tables or {ONE_RECORD: Shape([document])}


def _tables_in(parent: dict[str, Any], path: str, depth: int) -> dict[str, Shape]:
    if path and _has_only_remarks(parent):
        return {}
    if (layout := _layout(parent)) and (shape := shape_at(parent, layout)):
        return {sheet_name(path, layout): shape}
    tables: dict[str, Shape] = {}
    for key, value in parent.items():
        inner = clean(f"{path}.{key}" if path else key)
        if lists_records(value):
            tables[inner] = listed(value, parent)
        elif isinstance(value, dict) and depth:
            tables |= _tables_in(value, inner, depth - 1)
    has_rows = any(_holds_the_rows(name, shape) for name, shape in tables.items())
    return tables if has_rows or not _is_one_result(parent) else {}


def _has_only_remarks(parent: dict[str, Any]) -> bool:
    """Lists that cannot be paired, and of which none is a rating's, must not stop the reading."""
    lists = lists_in(parent)
    is_plain = len(lists) == len(parent) and not any(map(lists_records, lists.values()))
    return is_plain and len({*map(len, lists.values())}) > 1 and not any(map(_lists_ratings, lists))


def _layout(parent: dict[str, Any]) -> str | None:
    """How the object is laid out, if it is a table itself."""
    if data_frame(parent):
        return DATA_FRAME
    if _is_by_column(parent):
        return BY_COLUMN
    if len(parent) < 2 or not (inner := inner_keys(parent)):
        return None
    # Parts that share few keys, such as "config" and "results", are not a table.
    cells = sum(map(len, parent.values()))
    if cells <= len(inner) or cells * 20 < len(inner) * len(parent):
        return None
    return BY_COLUMN_AND_ID if _as_names(list(parent)) > _as_names(inner) else BY_ID


def _as_names(keys: list[str]) -> tuple[bool, float, int]:
    """Higher for the names of columns than for the ids of rows."""
    named = sum(suggested_role(key) not in (None, "id") for key in keys[:100])
    are_ids = all(key[-1:].isdigit() for key in keys) or all(map(_SERIAL.search, keys))
    return not are_ids, named / len(keys[:100]), -len(keys)


def _is_by_column(parent: dict[str, Any]) -> bool:
    lists = lists_in(parent)
    plain = [key for key, value in lists.items() if value and not lists_records(value)]
    if len(lists) == len(parent):
        return len(plain) == len(lists) or any(map(_rates, plain))
    if _is_one_result(parent):
        return False
    # Beside settings, it takes two lists of ratings, which may stand in an object of their own.
    for key in filter(_lists_ratings, parent):
        lists |= {f"{key}.{name}": value for name, value in lists_in(parent[key]).items()}
    rated = sorted(len(lists[key]) for key in filter(_lists_ratings, lists))
    has_records = any(isinstance(item, dict) for value in lists.values() for item in value[:1])
    are_paired = len(rated) > 1 and rated[-1] == rated[-2] >= FEWEST_ROWS and not has_records
    return are_paired or sum(map(_rates, plain)) > 1


def _is_one_result(parent: dict[str, Any]) -> bool:
    """Whether the object is one result, like a line of JSON Lines, whose lists are only details."""
    return any(
        (_rates(key) and kind(cell(value)) == "verdict") or (key == "verdict" and "id" in parent)
        for key, value in parent.items()
        if not isinstance(value, list | dict)
    )


def _holds_the_rows(sheet: str, shape: Shape) -> bool:
    if sheet.partition(" (")[0] in _NAMES_OF_ROWS and len(shape.records) >= FEWEST_ROWS:
        return True
    heads = map(shape.as_record, shape.records[:1])
    return any(
        isinstance(first, dict) and {"human", "judge"} <= set(map(suggested_role, first))
        for first in heads
    )


def _rates(key: str) -> bool:
    return suggested_role(key) in ("human", "judge", "rating")


def _lists_ratings(key: str) -> bool:
    return _rates(key) or _rates(key.removesuffix("s"))
