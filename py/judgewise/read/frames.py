"""Rows that a program already holds, as JSON Lines. Their libraries are never imported."""

import json
import math
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import asdict, is_dataclass
from enum import Enum
from typing import Any, TypeAlias

from judgewise.base.errors import InputError
from judgewise.base.wording import listed, quoted
from judgewise.read.table import Column

# A ClassLabel's names, or those of each field of a struct. A list has its items'.
ClassNames: TypeAlias = "list[str] | dict[str, ClassNames]"

_TAKES = "a path, a data frame, a dataset or a list of dictionaries"


def as_json_lines(rows: object, *, with_index: bool = False) -> bytes:
    """The rows of a data frame, a dataset or a list of dictionaries, one JSON object a line.

    `with_index` keeps even an index that only counts from 0, for a frame that another lines up by.
    """
    return _json_lines(_records(_aligned(rows), with_index))


def has_row_labels(rows: Any) -> bool:
    """Whether a pandas index that has no name is more than the rows' places, as after a sort."""
    rows = _aligned(rows)
    if not hasattr(type(rows), "itertuples") or any(rows.index.names):
        return False
    return bool(rows.index.is_unique) and list(rows.index) != list(range(len(rows)))


def with_orders(columns: Sequence[Column], rows: Any) -> list[Column]:
    """The columns, each with the order that it has in the frame."""
    is_keyed = isinstance(rows, Mapping) or hasattr(type(rows), "itertuples")
    orders = {str(name): order_of(cells) for name, cells in rows.items()} if is_keyed else {}
    return [column._replace(order=orders.get(column.name, ())) for column in columns]


def order_of(cells: Any) -> tuple[str, ...]:
    """The grades of an ordered Categorical, from low to high. Numbers have their own order."""
    kind: Any = getattr(cells, "dtype", None)
    grades = tuple(kind.categories) if getattr(kind, "ordered", False) else ()
    return grades if len(grades) > 2 and all(isinstance(g, str) for g in grades) else ()


def column_values(cells: Any) -> list[object]:
    """One column's values, with a dataset's class numbers as their names."""
    names = _class_names(_feature_of(cells))
    return [class_named(_plain(value), names) for value in cells] if names else list(cells)


def _feature_of(cells: Any) -> Any:
    """A streamed dataset's column knows only its source."""
    if hasattr(cells, "features"):
        return cells.features
    source, name = getattr(cells, "source", None), getattr(cells, "column_name", None)
    return (_feature_of(source) or {}).get(name) if isinstance(name, str) else None


def _json_lines(records: Iterable[object]) -> bytes:
    lines = []
    for number, record in enumerate(records, start=1):
        try:
            plain = _plain(record)
        except RecursionError:
            raise InputError(f"Row {number} holds itself. Leave that field out.") from None
        if not isinstance(plain, dict):
            raise InputError(
                f"Row {number} has the type {type(record).__name__}. Give a dictionary, such "
                "as {'human': 'pass', 'judge': 'fail'}. For two lists of labels, use compare(); "
                "for several files, give each path as an argument of its own."
            )
        lines.append(json.dumps(plain))
    if not lines:
        raise InputError("There are no rows. Give one row for each result.")
    return "\n".join(lines).encode() + b"\n"


def _aligned(rows: Any) -> Any:
    """A dictionary that holds pandas columns as a frame, which pairs them by their index."""
    columns = rows.values() if isinstance(rows, Mapping) else ()
    series = [each for each in columns if hasattr(each, "to_frame") and hasattr(each, "iloc")]
    if not series:
        return rows
    try:
        return type(series[0].to_frame())(dict(rows))
    except ValueError:
        raise InputError(
            "These columns cannot be lined up by their indexes. Give them all the same length "
            "and index, or pass their `.values` to pair them as they stand."
        ) from None


def _records(rows: Any, with_index: bool) -> Iterable[object]:
    kind = type(rows)
    if hasattr(kind, "collect"):
        raise InputError("This frame is lazy, and holds no rows yet. Pass its .collect().")
    if hasattr(kind, "itertuples"):
        return _from_pandas(rows, with_index)
    if hasattr(kind, "iter_rows"):
        return rows.iter_rows(named=True)  # type: ignore[no-any-return]
    if hasattr(kind, "to_pylist"):
        return rows.to_pylist()  # type: ignore[no-any-return]
    if isinstance(rows, Mapping):
        return _from_columns(rows)
    if isinstance(rows, bytes | bytearray | Set) or not isinstance(rows, Iterable):
        raise TypeError(f"check() takes {_TAKES}, not {kind.__name__}.")
    return _with_class_names(rows)


def _from_pandas(frame: Any, with_index: bool) -> Iterable[dict[str, object]]:
    # An index that has a name, or is more than row numbers, is likely to be the id.
    index = frame.index
    named = [name for name in index.names if name is not None and name not in frame.columns]
    if named:
        frame = frame.reset_index(named)
    elif index.names == [None] and index.dtype.kind == "O" and "id" not in frame.columns:
        frame = frame.rename_axis("id").reset_index()
    elif (with_index or has_row_labels(frame)) and "index" not in frame.columns:
        # Last, so that the other columns keep their positions.
        frame = frame.assign(index=list(index))
    names = [" ".join(map(str, c)).strip() if isinstance(c, tuple) else str(c) for c in frame]
    if twice := [name for name, times in Counter(names).items() if times > 1]:
        raise InputError(f"Two columns are named {quoted(twice[0])}. Rename or drop one.")
    return (dict(zip(names, row, strict=True)) for row in frame.itertuples(False, None))


def _from_columns(columns: Mapping[Any, Any]) -> Iterable[dict[object, object]]:
    if any(hasattr(part, "column_names") for part in columns.values()):
        splits = listed([quoted(str(name)) for name in columns], last="or")
        raise InputError(f"This dataset has splits. Pass one of them: {splits}.")
    lists = [column for column in columns.values() if not isinstance(column, str | Mapping)]
    cells = [column_values(column) for column in lists if isinstance(column, Iterable)]
    if len(cells) < len(columns) or len({len(column) for column in cells}) != 1:
        raise InputError(
            "A dictionary must hold one list for each column, all of the same length. "
            "Or give a list of dictionaries, one for each row."
        )
    return (dict(zip(columns, row, strict=True)) for row in zip(*cells, strict=True))


def _with_class_names(rows: Iterable[Any]) -> Iterable[object]:
    """The rows, with a dataset's class numbers as their names: 0 may well mean a pass."""
    if not (features := getattr(rows, "features", None)):
        return rows
    # Under another format a row would hold tensors.
    plain = rows.with_format(None) if hasattr(rows, "with_format") else rows
    names = _class_names(features)
    return (class_named(row, names) for row in plain)


def _class_names(feature: Any) -> ClassNames:
    if hasattr(feature, "int2str"):
        return list(feature.names)
    if isinstance(feature, Mapping):
        return {key: names for key, each in feature.items() if (names := _class_names(each))}
    item = feature[0] if isinstance(feature, list) else getattr(feature, "feature", None)
    return {} if item is None else _class_names(item)


def class_named(value: Any, names: ClassNames) -> Any:
    """The value with each class number in it as its name. No class is -1."""
    if not names:
        return value
    if isinstance(value, list):
        return [class_named(item, names) for item in value]
    if isinstance(value, dict) and isinstance(names, dict):
        return {key: class_named(item, names.get(key, {})) for key, item in value.items()}
    if isinstance(value, int) and isinstance(names, list):
        return names[value] if 0 <= value < len(names) else None
    return value


def _plain(value: Any) -> object:
    """The value as JSON can hold it, with every kind of gap as None."""
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, str) else value.name
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return plain_number(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if (record := _as_record(value)) is not None:
        return _plain(record)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if hasattr(value, "tolist") and type(value).__name__ != "datetime64":
        return _plain(value.tolist())
    return None if type(value).__name__ in ("NAType", "NaTType") else str(value)


def plain_number(value: float) -> float | str | None:
    """The number as it was written.

    A 32-bit 0.7 arrives as 0.699999988, below a threshold of 0.7.
    """
    if not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    short = float(f"{value:.6g}")
    return short if array("f", [short])[0] == value else value


def _as_record(value: Any) -> object:
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    convert = getattr(value, "_asdict", None) or getattr(value, "model_dump", None)
    return convert() if callable(convert) else None
