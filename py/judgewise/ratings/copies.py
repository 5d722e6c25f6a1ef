"""Whether new rows are a new copy of the old ones, and where each old row now stands.

The old rows are first reduced to checksums, so that both are never in memory at once.
"""

import zlib
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypedDict

from judgewise.base.jobs import Job
from judgewise.load.plan import Plan
from judgewise.shape.profiles import Profile
from judgewise.shape.row_ids import RowIds

_FIRST_ROWS = 200
# The shares of the matched rows that may differ in a copy, and in a column that is unchanged.
_ROWS_MAY_DIFFER = 0.2
_CELLS_MAY_DIFFER = 0.1


class Place(TypedDict):
    """A column: its source, from 0, and its key and its position there."""

    source: int
    column: str
    at: int


class RememberedRow(TypedDict):
    id: str
    index: int
    # How many earlier rows have the same text.
    repeat: int
    # A checksum for each remembered column.
    cells: list[int]


class Remembered(TypedDict):
    columns: list[Place]
    # Indexes into `columns`: the judged texts, and the people's labels.
    texts: list[int]
    humans: list[int]
    # Each rater's column, by the rater's id.
    raters: dict[str, int]
    # The name of the column that held the ids.
    id: str | None
    total: int
    rows: list[RememberedRow]


class MatchedRows(NamedTuple):
    # The new id of each remembered row that is still there, and the rows that have another text.
    ids: dict[str, str]
    rewritten: set[str]
    # The raters whose columns hold other values, so that choices about them no longer hold.
    changed: list[str]


def remember(
    plan: Plan, ids: RowIds, total: int, wanted: Collection[str], files: int
) -> Job[Remembered]:
    """Checksums of the first rows and of the wanted ones, in the first `files` files."""
    dataset = plan.dataset
    columns = [c for c in dataset.columns if dataset.parts[c.source].file < files]
    places = {column.at: place for place, column in enumerate(columns)}
    shown = plan.texts or [column for column in columns if column.content_type == "text"]
    texts = [places[column.at] for column in shown if column.at in places]
    named = yield from ids.rows(wanted, total)
    # A row that has an id can also be named by its record number.
    kept: dict[int, list[str]] = {}
    for key, index in ({ids.of(at): at for at in range(min(total, _FIRST_ROWS))} | named).items():
        kept.setdefault(index, []).append(key)

    rows: list[RememberedRow] = []
    seen: Counter[Hashable] = Counter()
    for done, block in _checksums(plan, columns, up_to=max(kept, default=0)):
        for index, cells in block:
            text = _only(cells, texts)
            rows += [
                {"id": key, "index": index, "repeat": seen[text], "cells": list(cells)}
                for key in kept.get(index, ())
            ]
            seen[text] += 1
        yield done
    return {
        "columns": [
            {"source": c.source, "column": dataset.key_of(c), "at": c.own_at} for c in columns
        ],
        "texts": texts,
        "humans": [places[human.at] for human in plan.humans if human.at in places],
        "raters": {rater.id: places[rater.at] for rater in plan.raters if rater.at in places},
        "total": total,
        "id": plan.id.stem if plan.id else None,
        "rows": rows,
    }


def recognise(plan: Plan, ids: RowIds, total: int, old: Remembered) -> Job[MatchedRows | None]:
    """How the rows follow from the remembered ones, or None if they are other data."""
    columns = _same_columns(plan, old["columns"])
    matches, evidence = yield from _matched(plan, ids, total, old, columns)
    for found in matches if any(columns) else ():
        if not found or 2 * len(found) < min(len(old["rows"]), total):
            continue
        now = yield from _cells_of(plan, columns, set(found.values()))
        pairs = {
            r["id"]: (r["cells"], now[found[r["id"]]]) for r in old["rows"] if r["id"] in found
        }
        if not _alike(pairs.values(), evidence, _ROWS_MAY_DIFFER):
            continue
        texts = old["texts"]
        return MatchedRows(
            {key: ids.of(found[key]) for key in sorted(found, key=found.__getitem__)},
            {key for key, (was, is_) in pairs.items() if _only(was, texts) != _only(is_, texts)},
            [
                rater
                for rater, place in old["raters"].items()
                if columns[place] and not _alike(pairs.values(), [place], _CELLS_MAY_DIFFER)
            ],
        )
    return None


def _same_columns(plan: Plan, old: Sequence[Place]) -> list[Profile | None]:
    """Each old column by its name, or else by its position, as under another header."""
    named = {(c.source, plan.dataset.key_of(c)): c for c in plan.dataset.columns}
    known = {(place["source"], place["column"]) for place in old}
    renamed = {(c.source, c.own_at): c for key, c in named.items() if key not in known}
    return [
        named.get((place["source"], place["column"])) or renamed.get((place["source"], place["at"]))
        for place in old
    ]


def _matched(
    plan: Plan, ids: RowIds, total: int, old: Remembered, columns: Sequence[Profile | None]
) -> Job[tuple[list[dict[str, int]], list[int]]]:
    """The ways to give each old row a new index, and the columns that must bear one out.

    Rows are matched by id, or else by their text, or else by their place from the top or the end.
    """
    texts = [place for place in old["texts"] if columns[place]]
    if plan.id and plan.id.stem == old["id"]:
        found = yield from ids.rows([row["id"] for row in old["rows"]], total)
        # Ids such as 1, 2 and 3 are in many files, so they are not enough.
        return [found], texts or [place for place in old["humans"] if columns[place]]
    if texts:
        return [(yield from _by_text(plan, columns, old, texts))], texts
    # Rows that were added at the top, as under another header, leave the others alike in place
    # only by chance. So where both ways fit, it is for the one that fits better.
    placed = [
        {row["id"]: row["index"] + by for row in old["rows"] if 0 <= row["index"] + by < total}
        for by in dict.fromkeys((0, total - old["total"]))
    ]
    now = yield from _cells_of(plan, columns, {0, *(at for way in placed for at in way.values())})
    cells = {row["id"]: tuple(row["cells"]) for row in old["rows"]}
    placed.sort(key=lambda way: sum(cells[key] != now[at] for key, at in way.items()))
    return placed, [place for place, column in enumerate(columns) if column]


def _alike(
    pairs: Collection[tuple[Sequence[int], Sequence[int]]], places: Sequence[int], may_differ: float
) -> bool:
    differ = sum(_only(old, places) != _only(new, places) for old, new in pairs)
    return differ <= max(1, may_differ * len(pairs)) and 2 * differ < len(pairs)


def _by_text(
    plan: Plan, columns: Sequence[Profile | None], old: Remembered, texts: Sequence[int]
) -> Job[dict[str, int]]:
    wanted: dict[Hashable, list[str]] = {}
    for row in old["rows"]:
        wanted.setdefault((_only(row["cells"], texts), row["repeat"]), []).append(row["id"])
    found: dict[str, int] = {}
    seen: Counter[Hashable] = Counter()
    for done, block in _checksums(plan, [columns[place] for place in texts]):
        for index, text in block:
            found |= dict.fromkeys(wanted.get((text, seen[text]), ()), index)
            seen[text] += 1
        yield done
    return found


def _cells_of(
    plan: Plan, columns: Sequence[Profile | None], rows: Collection[int]
) -> Job[Mapping[int, Sequence[int]]]:
    found = {}
    for done, block in _checksums(plan, columns, up_to=max(rows)):
        found.update({index: cells for index, cells in block if index in rows})
        yield done
    return found


def _checksums(
    plan: Plan, columns: Sequence[Profile | None], up_to: float = float("inf")
) -> Iterator[tuple[float, Iterator[tuple[int, tuple[int, ...]]]]]:
    """For each block, the share done and its rows' indexes and checksums. None gives zeros."""
    start = 0
    for block in plan.dataset.table.rows.blocks([column.at for column in columns if column]):
        cells = iter(block.cells)
        sums = [map(_checksum, next(cells)) if column else [0] * block.size for column in columns]
        yield block.done, enumerate(zip(*sums, strict=True), start)
        start += block.size
        if start > up_to:
            return


def _checksum(cell: str) -> int:
    return zlib.crc32(cell.strip().encode(errors="replace"))


def _only(cells: Sequence[int], places: Sequence[int]) -> tuple[int, ...]:
    return tuple(cells[place] for place in places)
