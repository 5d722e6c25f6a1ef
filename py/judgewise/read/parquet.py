"""Parquet: with pyarrow in the command, and with hyparquet on the page.

Both give plain rows, which are made alike here. js/engine/parquet.js is the page's half.
"""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, NamedTuple

from judgewise.base.decoding import decoded_by_page
from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.wording import quoted
from judgewise.read import bounds
from judgewise.read.frames import ClassNames, class_named, plain_number
from judgewise.read.json.rows import JsonRows
from judgewise.read.json.tables import read_records
from judgewise.read.json.text import shallow
from judgewise.read.json.values import JsonRecord
from judgewise.read.table import Table

_BATCH_ROWS = 500
_LARGEST_WHOLE = 2**53
_INDEX = "__index_level_0__"


class _Content(NamedTuple):
    names: list[str]
    size: int
    # What Hugging Face's datasets says of the columns, as JSON.
    described: str
    rows: Iterable[Sequence[Any]]


def read_parquet(data: bytes) -> Job[Table]:
    content = _from_page(data) if sys.platform == "emscripten" else _from_pyarrow(data)
    if not content.size or not content.names:
        raise InputError("This Parquet file has no rows. Give one row for each result.")
    if twice := [name for at, name in enumerate(content.names) if name in content.names[:at]]:
        raise InputError(f"Two columns are named {quoted(twice[0])}. Rename or drop one.")
    table = yield from read_records(_records(content), JsonRows("row"), "Parquet")
    assert isinstance(table, Table)
    return table


def _records(content: _Content) -> Iterator[JsonRecord]:
    classes: ClassNames = {}
    with suppress(ValueError, KeyError, TypeError):
        classes = _class_names(json.loads(shallow(content.described))["info"]["features"])
    has_index = "index" in content.names
    names = ["index" if name == _INDEX and not has_index else name for name in content.names]
    for number, row in enumerate(content.rows, 1):
        record = class_named(dict(zip(names, map(_alike, row), strict=True)), classes)
        yield JsonRecord(record, number, number / content.size)


def _class_names(feature: Any) -> ClassNames:
    if isinstance(feature, list):
        return _class_names(feature[0]) if feature else {}
    if not isinstance(feature, dict):
        return {}
    if feature.get("_type") == "ClassLabel":
        return list(feature["names"])
    if isinstance(feature.get("_type"), str):
        return _class_names(feature.get("feature"))
    return {key: names for key, each in feature.items() if (names := _class_names(each))}


def _alike(value: Any) -> Any:
    """The value as JSON holds it, and as both libraries can give it."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float | Decimal):
        # JavaScript cannot tell 1.0 from 1.
        real = float(value)
        return int(real) if real.is_integer() and abs(real) < _LARGEST_WHOLE else plain_number(real)
    if isinstance(value, list):
        return [_alike(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _alike(item) for key, item in value.items()}
    if isinstance(value, datetime):
        in_utc = value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value
        return f"{in_utc.isoformat(timespec='milliseconds')}Z"
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _check_sizes(rows: int, columns: int, unpacked: int) -> None:
    bounds.check_rows(rows)
    bounds.check_columns(columns)
    bounds.check_unpacked(unpacked)


def _unreadable(why: object) -> InputError:
    return InputError(
        f"This Parquet file cannot be read ({str(why).strip()[:200].rstrip('.')}). If it is whole, "
        "save it again with Snappy compression, or as JSON Lines."
    )


def _from_page(data: bytes) -> _Content:
    first, *rows = decoded_by_page(data).splitlines()
    about = json.loads(first)
    if "error" in about:
        raise _unreadable(about["error"])
    _check_sizes(about["rows"], len(about["names"]), about["bytes"])
    return _Content(about["names"], about["rows"], about["described"], map(json.loads, rows))


def _from_pyarrow(data: bytes) -> _Content:
    try:
        import pyarrow
        from pyarrow import parquet
    except ImportError:
        raise InputError(
            "This is a Parquet file, and reading one needs pyarrow, which is the extra "
            "judgewise[parquet]. Run `pip install pyarrow`, or open the file on the page."
        ) from None
    faults = (pyarrow.ArrowException, OSError, ValueError, OverflowError, KeyError)

    def rows() -> Iterator[Sequence[Any]]:
        unpacked = 0
        try:
            for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
                # A dictionary's one long text may stand in every row.
                bounds.check_unpacked(unpacked := unpacked + batch.nbytes)
                stored = (_as_stored(column, pyarrow) for column in batch.columns)
                yield from zip(*(c.to_pylist(maps_as_pydicts="lossy") for c in stored), strict=True)
        except InputError:
            raise
        except faults as error:
            raise _unreadable(error) from None

    try:
        file = parquet.ParquetFile(pyarrow.BufferReader(data))
        about, names = file.metadata, file.schema_arrow.names
        unpacked = sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
    except faults as error:
        raise _unreadable(error) from None
    _check_sizes(about.num_rows, len(names), unpacked)
    described = (about.metadata or {}).get(b"huggingface", b"").decode(errors="replace")
    return _Content(names, about.num_rows, described, rows())


def _as_stored(column: Any, pyarrow: Any) -> Any:
    """Times as hyparquet gives them: a moment to the millisecond in UTC, and a span as a number."""
    kinds, kind = pyarrow.types, column.type
    if kinds.is_timestamp(kind):
        return column.cast(pyarrow.timestamp("ms"), safe=False)
    if kinds.is_duration(kind) or kinds.is_time(kind):
        return column.view(pyarrow.int32() if kinds.is_time32(kind) else pyarrow.int64())
    return column
