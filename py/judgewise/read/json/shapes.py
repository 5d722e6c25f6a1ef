"""Where the records are in one JSON document."""

import re
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from judgewise.base.errors import InputError
from judgewise.base.names import suggested_role
from judgewise.read.cells import kind
from judgewise.read.json.text import cell, clean

Lists: TypeAlias = dict[str, list[Any]]

ALL_LISTS = "all lists"
_WRAPPER_DEPTH = 3
# Fewer lists may be runs or splits, of which one is meant.
_FEWEST_GROUPS = 11
_FEWEST_ROWS = 5
_NAMES_OF_ROWS = ("results", "rows", "records", "cases")
_RATING_ROLES = ("human", "judge", "rating")
# Models' names have shorter numbers, or end in their date.
_SERIAL = re.compile(r"\d{5}")


class Shape(NamedTuple):
    records: Sequence[Any]
    # Whether the first list of cells is known to be the header.
    has_header: bool = False
    # Gives a record as an object or a list of cells, so that rows are made only as they are read.
    as_record: Callable[[Any], Any] = lambda record: record


def shapes_of(document: Any) -> dict[str, Shape]:
    """Each table in the document, by its path. There is at least one."""
    if not isinstance(document, dict):
        return {"": Shape(document if isinstance(document, list) else [document])}
    tables = _tables_in(document, "", _WRAPPER_DEPTH)
    return (_as_groups(tables) | tables) or {"": Shape([document])}


def _as_groups(tables: dict[str, Shape]) -> dict[str, Shape]:
    """Many lists of like records as one table, with a column for each row's list."""
    if len(tables) < _FEWEST_GROUPS:
        return {}
    rows = [(path, row) for path, shape in tables.items() for row in shape.records]
    if not all(isinstance(row, dict) for _, row in rows):
        return {}
    if len({frozenset(row) for shape in tables.values() for row in shape.records[:1]}) != 1:
        return {}
    return {ALL_LISTS: Shape(rows, as_record=lambda row: {"list": row[0], **row[1]})}


def _tables_in(document: dict[str, Any], path: str, depth: int) -> dict[str, Shape]:
    if shape := _with_named_columns(document) or _by_column(document) or _by_two_keys(document):
        return {path: shape}
    tables: dict[str, Shape] = {}
    ratings = _rating_lists(document)
    for key, value in document.items():
        inner = clean(f"{path}.{key}" if path else key)
        if isinstance(value, list) and value and isinstance(value[0], dict | list):
            tables[inner] = Shape(_with_lists_beside(value, ratings))
        elif isinstance(value, dict) and depth:
            tables |= _tables_in(value, inner, depth - 1)
    has_rows = any(_holds_the_rows(name, shape) for name, shape in tables.items())
    return tables if has_rows or not _is_one_result(document) else {}


def _rating_lists(document: dict[str, Any]) -> Lists:
    return {
        key: value
        for key, value in _lists_in(document).items()
        if len(value) >= _FEWEST_ROWS and not isinstance(value[0], dict | list)
        if _lists_ratings(key)
    }


def _with_lists_beside(records: list[Any], ratings: Lists) -> list[Any]:
    """Records that name no person, with each equally long list of ratings as one more field."""
    beside = {key: value for key, value in ratings.items() if len(value) == len(records)}
    if not beside or not all(isinstance(record, dict) for record in records):
        return records
    if "human" in map(suggested_role, records[0]):
        return records
    return [
        record | {key: value[at] for key, value in beside.items() if key not in record}
        for at, record in enumerate(records)
    ]


def _is_one_result(document: dict[str, Any]) -> bool:
    """Whether the object is one result, like a line of JSON Lines, whose lists are only details."""
    return any(
        (_rates(key) and kind(cell(value)) == "verdict") or (key == "verdict" and "id" in document)
        for key, value in document.items()
        if not isinstance(value, list | dict)
    )


def _holds_the_rows(path: str, shape: Shape) -> bool:
    if path in _NAMES_OF_ROWS and len(shape.records) >= _FEWEST_ROWS:
        return True
    first = shape.as_record(shape.records[0])
    return isinstance(first, dict) and {"human", "judge"} <= set(map(suggested_role, first))


def _rates(key: str) -> bool:
    return suggested_role(key) in _RATING_ROLES


def _lists_ratings(key: str) -> bool:
    return _rates(key) or _rates(key.removesuffix("s"))


def _with_named_columns(document: dict[str, Any]) -> Shape | None:
    """The table, if it is in pandas' "split" or "table" form."""
    names, rows, index = document.get("columns"), document.get("data"), document.get("index")
    if not isinstance(rows, list):
        return None
    if isinstance(document.get("schema"), dict) and "fields" in document["schema"]:
        return Shape(rows)
    if not isinstance(names, list) or not all(isinstance(row, list) for row in rows):
        return None
    if isinstance(index, list) and len(index) == len(rows):
        rows = [[at, *row] for at, row in zip(index, rows, strict=True)]
        names = [_index_name([cell(at) for at in index]), *names]
    return Shape([names, *rows], has_header=True)


def _by_column(document: dict[str, Any]) -> Shape | None:
    """{"human": [...], "judge": [...]}, perhaps beside a title or the like."""
    columns = _columns_among_settings(document) or _columns(document)
    if not columns:
        return None
    (first, expected), *others = ((key, len(value)) for key, value in columns.items())
    for key, length in others:
        if length != expected:
            raise InputError(
                f"The list “{clean(first)}” has {expected:,} values and “{clean(key)}” has "
                f"{length:,}, so they cannot be paired. Put null where a value is missing."
            )
    return Shape(range(expected), as_record=lambda at: {k: v[at] for k, v in columns.items()})


def _columns(document: dict[str, Any]) -> Lists:
    """All its lists, if they are columns."""
    columns = _lists_in(document)
    plain = [k for k, value in columns.items() if value and not isinstance(value[0], dict | list)]
    if len(columns) < len(document):
        return columns if sum(map(_rates, plain)) > 1 and not _is_one_result(document) else {}
    return columns if len(plain) == len(columns) or any(map(_rates, plain)) else {}


def _columns_among_settings(document: dict[str, Any]) -> Lists:
    """The lists that are as long as two of ratings, also those in an object of ratings."""
    found = _lists_in(document)
    if len(found) == len(document) or _is_one_result(document):
        return {}
    for key in filter(_lists_ratings, document):
        found |= {f"{key}.{name}": value for name, value in _lists_in(document[key]).items()}
    rated = [len(found[key]) for key in filter(_lists_ratings, found)]
    longest = max(rated, default=0)
    has_records = any(isinstance(item, dict) for value in found.values() for item in value[:1])
    if has_records or rated.count(longest) < 2 or longest < _FEWEST_ROWS:
        return {}
    # A list that lacks only a few values is a column with a fault, which the user must hear of.
    return {key: value for key, value in found.items() if 2 * len(value) > longest}


def _lists_in(value: Any) -> Lists:
    entries = value.items() if isinstance(value, dict) else ()
    return {key: each for key, each in entries if isinstance(each, list)}


def _by_two_keys(document: dict[str, Any]) -> Shape | None:
    """{column: {row: value}}, which is pandas' default, or {row: {column: value}}."""
    if not document or not all(isinstance(value, dict) for value in document.values()):
        return None
    inner = list(dict.fromkeys(chain.from_iterable(document.values())))
    cells = sum(map(len, document.values()))
    # Parts that share few keys, such as "config" and "results", are not a table.
    if len(document) < 2 or cells <= len(inner) or cells * 20 < len(inner) * len(document):
        return None
    by_column = _outer_keys_are_columns(list(document), inner)
    rows, columns = (inner, list(document)) if by_column else (list(document), inner)
    name = _index_name(rows)
    while name in columns:
        name = f"row {name}"

    def as_record(row: str) -> dict[str, Any]:
        cells = {key: of.get(row) for key, of in document.items()} if by_column else document[row]
        return {name: row, **cells}

    return Shape(rows, as_record=as_record)


def _outer_keys_are_columns(outer: list[str], inner: list[str]) -> bool:
    def name_likeness(keys: list[str]) -> tuple[bool, float, int]:
        named = sum(suggested_role(key) not in (None, "id") for key in keys[:100])
        are_ids = all(key[-1:].isdigit() for key in keys) or all(map(_SERIAL.search, keys))
        return not are_ids, named / len(keys[:100]), -len(keys)

    return name_likeness(outer) > name_likeness(inner)


def _index_name(keys: list[str]) -> str:
    return "index" if all(map(str.isdigit, keys)) else "key"
