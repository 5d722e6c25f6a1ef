"""Made-up Parquet files, with every kind of column that eval data has."""

import io
import json
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import pyarrow as pa
from pyarrow import parquet

CLASS = {"names": ["pass", "fail"], "_type": "ClassLabel"}
FEATURES = {
    "human": CLASS,
    "votes": {"feature": CLASS, "_type": "List"},
    "meta": {"second": CLASS, "cost": {"dtype": "float64", "_type": "Value"}},
}
MOMENT = datetime(2026, 3, 2, 23, 30, 0, 123456, UTC)
# Each column's type, its first row's value, and that value as a cell. The other rows have none.
KINDS = {
    "2": (pa.uint64(), 2**64 - 1, "18446744073709551615"),
    "score": (pa.float32(), 0.7, "0.7"),
    "whole": (pa.float64(), 4.0, "4"),
    "huge": (pa.float64(), 1.5e20, "1.5e+20"),
    "gap": (pa.float64(), float("nan"), ""),
    "flag": (pa.bool_(), True, "true"),
    "price": (pa.decimal128(5, 2), Decimal("0.30"), "0.3"),
    "answer": (pa.large_string(), 'Café "🙂"\nat noon', 'Café "🙂"\nat noon'),
    "raw": (pa.binary(2), b"ok", "ok"),
    "topic": (pa.dictionary(pa.int8(), pa.string()), "tax", "tax"),
    "day": (pa.date32(), date(2026, 3, 2), "2026-03-02"),
    "at": (pa.timestamp("ns", "Asia/Tokyo"), MOMENT, "2026-03-02T23:30:00.123Z"),
    "clock": (pa.time32("ms"), time(0, 0, 1), "1000"),
    "took": (pa.duration("ms"), timedelta(seconds=2), "2000"),
    "votes": (pa.list_(pa.int64()), [1, 0, -1], '["fail", "pass", null]'),
    "lengths": (pa.list_(pa.float32()), [0.1, 2], "[0.1, 2]"),
    "chat": (
        pa.list_(pa.struct({"role": pa.string(), "content": pa.string()})),
        [{"role": "user", "content": None}],
        '[{"role": "user", "content": null}]',
    ),
}
COUNTS = [[1, 0], [1, 1]]


def made_up(**how):
    """Four rows, whose human label is a class: 0 is a pass, and -1 is none."""
    columns = {
        "human": [1, 0, 1, -1],
        "judge": ["pass", "pass", "fail", "fail"],
        **{name: pa.array([first, *[None] * 3], kind) for name, (kind, first, _) in KINDS.items()},
        "meta": [{"second": 0, "cost": 0.5}, None, None, None],
        "tags": pa.array([[("lang", "en")], [], None, None], pa.map_(pa.string(), pa.string())),
    }
    described = {"huggingface": json.dumps({"info": {"features": FEATURES}})}
    file = io.BytesIO()
    parquet.write_table(pa.table(columns, metadata=described), file, row_group_size=3, **how)
    return file.getvalue()
