"""The ways in which an object holds a table. The setting `sheet` names one.

It is the path of a list of records, such as "data.results"; or the path of an object with its
layout, such as "data (by column)", or "(by column)" for the whole document; or "all lists".
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeAlias, TypeGuard

from judgewise.base.errors import InputError
from judgewise.read.json.text import cell, clean

Lists: TypeAlias = dict[str, list[Any]]

ALL_LISTS = "all lists"
# {"human": [...], "judge": [...]}
BY_COLUMN = "(by column)"
# {row: {column: value}}
BY_ID = "(by id)"
# {column: {row: value}}, which is pandas' default.
BY_COLUMN_AND_ID = "(by column and id)"
# pandas' "split" and "table".
DATA_FRAME = "(data frame)"
ONE_RECORD = "(one record)"

WRAPPER_DEPTH = 3
FEWEST_ROWS = 5


class Shape(NamedTuple):
    records: Sequence[Any]
    # Whether the first list of cells is known to be the header.
    has_header: bool = False
    # Gives a record as an object or a list of cells, so that rows are made only as they are read.
    as_record: Callable[[Any], Any] = lambda record: record


def sheet_name(path: str, layout: str) -> str:
    return f"{path} {layout}" if path else layout


def sheet_parts(sheet: str) -> tuple[str, str]:
    """Its path and its layout, which a list lacks."""
    layout = next(filter(sheet.endswith, _LAYOUTS), "")
    return sheet.removesuffix(layout).removesuffix(" " * bool(layout)), layout


def shape_at(document: dict[str, Any], sheet: str) -> Shape | None:
    """The table that the sheet names, if the document has it."""
    path, layout = sheet_parts(sheet)
    for parent, value in _at(document, path) if path else [(document, document)]:
        if layout and isinstance(value, dict):
            return _LAYOUTS[layout](value)
        if not layout and lists_records(value):
            return listed(value, parent)
    return _all_lists(document) if sheet == ALL_LISTS else None


def sheets_beside(document: dict[str, Any], sheet: str) -> list[str]:
    """The sheet, among the others that the user may mean."""
    path, layout = sheet_parts(sheet)
    if layout in (BY_ID, BY_COLUMN_AND_ID):
        return [sheet_name(path, BY_ID), sheet_name(path, BY_COLUMN_AND_ID)]
    paths = [path for path, _, _ in _lists_below(document, "", WRAPPER_DEPTH)]
    return paths if sheet in paths else [sheet, *paths]


def lists_records(value: Any) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict | list)


def lists_in(value: Any) -> Lists:
    entries = value.items() if isinstance(value, dict) else ()
    return {key: each for key, each in entries if isinstance(each, list)}


def listed(records: list[Any], parent: dict[str, Any]) -> Shape:
    """The records, with each equally long list of plain values beside them as one more field."""
    if len(records) < FEWEST_ROWS or not all(isinstance(record, dict) for record in records):
        return Shape(records)
    beside = {
        key: value
        for key, value in lists_in(parent).items()
        if len(value) == len(records) and not lists_records(value)
    }
    if not beside:
        return Shape(records)
    return Shape(
        [
            record | {key: value[at] for key, value in beside.items() if key not in record}
            for at, record in enumerate(records)
        ]
    )


def data_frame(frame: dict[str, Any]) -> Shape | None:
    names, rows, index = frame.get("columns"), frame.get("data"), frame.get("index")
    if not isinstance(rows, list):
        return None
    if isinstance(frame.get("schema"), dict) and "fields" in frame["schema"]:
        return Shape(rows)
    if not isinstance(names, list) or not all(isinstance(row, list) for row in rows):
        return None
    if isinstance(index, list) and len(index) == len(rows):
        rows = [[at, *row] for at, row in zip(index, rows, strict=True)]
        names = [_index_name([cell(at) for at in index], ()), *names]
    return Shape([names, *rows], has_header=True)


def _at(parent: dict[str, Any], path: str) -> Iterator[tuple[dict[str, Any], Any]]:
    """Each value at that path, with the object that holds it. A key may have dots of its own."""
    for key, value in parent.items():
        if (name := clean(key)) == path:
            yield parent, value
        elif isinstance(value, dict) and path.startswith(f"{name}."):
            yield from _at(value, path[len(name) + 1 :])


def _lists_below(
    parent: dict[str, Any], path: str, depth: int
) -> Iterator[tuple[str, list[Any], dict[str, Any]]]:
    for key, value in parent.items():
        if lists_records(value):
            yield clean(path + key), value, parent
        elif isinstance(value, dict) and depth:
            yield from _lists_below(value, f"{path}{key}.", depth - 1)


def _all_lists(document: dict[str, Any]) -> Shape | None:
    """Every list of objects as one table, with a column for each row's list."""
    lists = _lists_below(document, "", WRAPPER_DEPTH)
    rows = [(path, row) for path, records, parent in lists for row in listed(records, parent)[0]]
    if not rows or not all(isinstance(row, dict) for _, row in rows):
        return None
    return Shape(rows, as_record=lambda row: {"list": row[0], **row[1]})


def _by_column(document: dict[str, Any]) -> Shape | None:
    columns = lists_in(document)
    if not (columns := columns if len(columns) == len(document) else _among_settings(document)):
        return None
    (first, expected), *others = ((key, len(value)) for key, value in columns.items())
    for key, length in others:
        if length != expected:
            raise InputError(
                f"The list “{clean(first)}” has {expected:,} values and “{clean(key)}” has "
                f"{length:,}, so they cannot be paired. Put null where a value is missing."
            )
    return Shape(range(expected), as_record=lambda at: {k: v[at] for k, v in columns.items()})


def _among_settings(document: dict[str, Any]) -> Lists:
    """The long lists, also those of an object that has one of the full length."""
    found = lists_in(document)
    objects = {
        key: {name: each for name, each in lists_in(value).items() if not lists_records(each)}
        for key, value in document.items()
    }
    lengths = Counter(len(each) for lists in (found, *objects.values()) for each in lists.values())
    rows = max((length for length, lists in lengths.items() if lists > 1), default=0)
    for key, lists in objects.items():
        if rows in map(len, lists.values()):
            found |= {f"{key}.{name}": value for name, value in lists.items()}
    # A list that lacks only a few values is a column with a fault, which the user must hear of.
    return {key: value for key, value in found.items() if 2 * len(value) > rows}


def inner_keys(document: dict[str, Any]) -> list[str]:
    """The keys of its values, if those are all objects."""
    are_objects = all(isinstance(value, dict) for value in document.values())
    return list(dict.fromkeys(chain.from_iterable(document.values()))) if are_objects else []


def _by_id(document: dict[str, Any]) -> Shape | None:
    if not (columns := inner_keys(document)):
        return None
    name = _index_name(list(document), columns)
    return Shape(list(document), as_record=lambda row: {name: row, **document[row]})


def _by_column_and_id(document: dict[str, Any]) -> Shape | None:
    if not (rows := inner_keys(document)):
        return None
    name = _index_name(rows, list(document))
    return Shape(
        rows, as_record=lambda row: {name: row, **{k: of.get(row) for k, of in document.items()}}
    )


def _index_name(keys: list[str], taken: Sequence[str]) -> str:
    name = "index" if all(map(str.isdigit, keys)) else "key"
    while name in taken:
        name = f"row {name}"
    return name


_LAYOUTS: dict[str, Callable[[dict[str, Any]], Shape | None]] = {
    BY_COLUMN: _by_column,
    BY_ID: _by_id,
    BY_COLUMN_AND_ID: _by_column_and_id,
    DATA_FRAME: data_frame,
    ONE_RECORD: lambda record: Shape([record]),
}
