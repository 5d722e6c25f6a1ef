"""Bytes to a Table. A file is recognised by its content, never by its name."""

import re

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.read.bounds import check_size, check_unbroken_text
from judgewise.read.delimited.blocks import read_delimited
from judgewise.read.encoding import narrowed, text_start
from judgewise.read.foreign import refuse_binary, refuse_foreign
from judgewise.read.table import Table
from judgewise.read.tools import recognise_table

__all__ = ["check_size", "read"]

# Readers that most files do not need are imported on first use: each import slows the start.

_PACKED = (b"\x1f\x8b", b"PK\x03\x04", b"PK\x05\x06")
_MOST_WRAPPINGS = 3
_OPENS_AS_JSON = re.compile(
    rb"\s*+(?:(?://|#|/\*).*\n\s*+){0,50}"
    rb"""(?:\{\s*(?:["'}/#]|\w++\s*:|\Z)|\[[\s\[]*+(?:["'{\]/#]|-?\d|true|false|null|\Z))"""
)
_FENCE = re.compile(rb"\s*```[\w-]*[ \t]*(?=[\r\n])")
_MARKDOWN_RULE = re.compile(rb"-[ :]*[|+]|[|+][ :]*-")
_HEAD_BYTES = 64_000


def read(
    data: bytes, *, header: bool | None = None, sheet: str | None = None, totals: bool = True
) -> Job[Table]:
    """The table in a file or a paste. `header` and `sheet` are worked out where they are None.

    `totals` is false for a kind of table that has none, so that its last rows are never skipped.
    """
    check_size(len(data))
    yield 0.0
    for _ in range(_MOST_WRAPPINGS):
        if not data.startswith(_PACKED):
            table = yield from _read_text(data, header, sheet, totals)
            break
        from judgewise.read.packed import read_packed

        unpacked = yield from read_packed(data, header, sheet, totals)
        if isinstance(unpacked, Table):
            table = unpacked
            break
        data = unpacked
    else:
        raise InputError("This is an archive inside other archives. Unpack it first.")
    return (yield from recognise_table(table))


def _read_text(data: bytes, header: bool | None, sheet: str | None, totals: bool) -> Job[Table]:
    refuse_foreign(data)
    data = narrowed(data)
    start = text_start(data)
    refuse_binary(data[start : start + _HEAD_BYTES])
    check_unbroken_text(data)
    if (fence := _FENCE.match(data, start)) and data.rstrip().endswith(b"```"):
        # Blank lines stand in for the fence, so that rows keep their numbers.
        data, start = b"\n" * fence[0].count(b"\n") + data.rstrip()[fence.end() : -3], 0
    if _OPENS_AS_JSON.match(data, start):
        from judgewise.read.json.tables import read_json

        if table := (yield from read_json(data, start, header, sheet, totals)):
            return table
    if _MARKDOWN_RULE.search(data, start, start + _HEAD_BYTES):
        from judgewise.read.delimited.markdown import read_markdown

        if table := (yield from read_markdown(data, start, header, totals)):
            return table
    if len(data) < _HEAD_BYTES * 16 and b"\t" not in data:
        from judgewise.read.delimited.spaced import read_spaced

        if table := (yield from read_spaced(data, start, header, totals)):
            return table
    return read_delimited(data, start, header, totals)
