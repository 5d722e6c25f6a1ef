"""The settings that read a file into the table that 1.1 made of it."""

from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from typing import Any

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.propose.header import first_untitled, is_header, roles_named
from judgewise.propose.reading import ProposedReading, propose_reading
from judgewise.read.table import RawRow, Table
from judgewise.recipe.recipe import ReadSettings


def released_reading(
    data: bytes, given: ReadSettings, header: bool | None, names: Sequence[str]
) -> Job[ProposedReading]:
    """Today's proposal, unless another header row or encoding gives more of the stored names."""
    found = yield from propose_reading(data, given, header=header)
    if header is False and found.settings.get("skipped") and found.table.head:
        start = released_start(found.table.head, header=False)
        return (yield from propose_reading(data, {**given, **start}))
    for other in _others(found, {*names}):
        with suppress(InputError):
            tried = yield from propose_reading(data, {**given, **other}, header=header)
            found = max(found, tried, key=lambda one: len(_header(one.table) & {*names}))
    return found


def _header(table: Table) -> set[str]:
    return {column.name for column in table.columns}


def _others(found: ProposedReading, names: Set[str]) -> Iterator[Any]:
    if found.settings.get("encoding") == "cp932":
        yield {"encoding": "cp1252"}
    for row in found.table.head:
        cells = {cell.strip() for cell in row.cells} - {""}
        # A long table's line holds a stored name too: its rater's.
        if len(cells & names) > max(len(cells) / 2, len(_header(found.table) & names)):
            yield {"header_row": row.number}


def released_start(head: Sequence[RawRow], header: bool | None) -> ReadSettings:
    """Below plain titles came the first row, unless a later header named two roles."""
    rows = [row.cells for row in head]
    at = first_untitled(rows)
    today = next((row for row in head if row.kind == "header"), None)
    if today and len(roles_named(today.cells)) > 1:
        return {"header_row": today.number}
    if is_header(rows[at], rows[at + 1 :]) if header is None else header:
        return {"header_row": head[at].number}
    end = next((row.number for row in head if row.kind == "data"), 0)
    skipped = [row.number for row in head if row.kind in ("title", "skipped")]
    return {"header_row": 0, "skipped": [n for n in skipped if not head[at].number <= n < end]}
