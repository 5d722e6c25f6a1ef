"""The settings that read a file into the table that 1.1 made of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.propose.header import first_untitled
from judgewise.propose.reading import ProposedReading, propose_reading
from judgewise.read.table import Table
from judgewise.recipe.recipe import ReadSettings

_HEADER_WITHIN = 30


def released_reading(
    data: bytes, given: ReadSettings, header: bool | None, names: Sequence[str]
) -> Job[ProposedReading]:
    """Today's proposal, unless another header row or encoding gives more of the stored names."""
    found = yield from propose_reading(data, given, header=header)
    if header is False:
        return (yield from _from_its_first_row(data, given, found))
    best = found
    for other in _others(found) if _named(found.table, names) < len(names) else ():
        with suppress(InputError):
            tried = yield from propose_reading(data, {**given, **other}, header=header)
            best = max(best, tried, key=lambda one: _named(one.table, names))
    return best


def _named(table: Table, names: Sequence[str]) -> int:
    return len({column.name for column in table.columns}.intersection(names))


def _others(found: ProposedReading) -> Iterator[Any]:
    if found.settings.get("encoding") == "cp932":
        yield {"encoding": "cp1252"}
    # A long table's stored names are not in its header either, and then no row has more of them.
    yield from (
        {"header_row": row.number}
        for row in found.table.head[:_HEADER_WITHIN]
        if row.kind in ("title", "data")
    )


def _from_its_first_row(
    data: bytes, given: ReadSettings, found: ProposedReading
) -> Job[ProposedReading]:
    """With no header, 1.1 skipped only plain titles. Rows with no id are numbered from there."""
    head, skipped = found.table.head, found.settings.get("skipped", [])
    if not skipped or not head:
        return found
    start = head[first_untitled([row.cells for row in head])].number
    end = next((row.number for row in head if row.kind == "data"), start)
    if end <= start:
        return found
    kept = [number for number in skipped if not start <= number < end]
    return (yield from propose_reading(data, {**given, "header_row": 0, "skipped": kept}))
