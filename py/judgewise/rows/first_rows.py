"""The first rows as the Reading screen shows them: no test row, and no verdict before its label."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypedDict

from judgewise.base.labels import normalise
from judgewise.load.plan import Plan
from judgewise.ratings.edits import Edits, criterion_keys, row_labels
from judgewise.read.table import RawRow, Row
from judgewise.rows.visibility import first_open_rows, remark_places, verdict_places
from judgewise.shape.row_ids import RowIds

ROWS_SHOWN = 5
_CELL = 200
_RESHAPING = ("each", "where", "label", "merge")


class Line(TypedDict):
    # As in a spreadsheet, where the line is one of the file's own and could be its header.
    number: int | None
    kind: Literal["header", "skipped", "data"]
    # None is a verdict that is hidden.
    cells: list[str | None]


def is_as_saved(plan: Plan) -> bool:
    """Whether the rows are one grid's own lines."""
    entry, *others = plan.recipe["sources"]
    reshaped = any(map(entry.get, _RESHAPING)) or plan.dataset.stacked
    return not others and not reshaped and bool(plan.dataset.table.head)


def first_rows(plan: Plan, edits: Edits, parts: bytes | None) -> list[Line]:
    """`parts` has each row's side of any split. While that is unknown, no row is shown."""
    dataset = plan.dataset
    rows = dict(_blinded(plan, edits, first_open_rows(plan, parts, ROWS_SHOWN)))
    names: list[str | None] = [column.name for column in dataset.columns]
    head = dataset.table.head if is_as_saved(plan) else ()
    numbers = [row.number for row in head if row.kind == "data"]
    header = next((row.number for row in head if row.kind == "header"), None)
    lines: list[Line] = [{"number": header, "kind": "header", "cells": names}]
    lines += [_skipped(row) for row in head if _is_skipped(row) and parts == b""]
    for at, cells in rows.items():
        number = numbers[at] if at < len(numbers) else None
        lines.append({"number": number, "kind": "data", "cells": cells})
    if all(line["number"] for line in lines[1:]):
        lines.sort(key=lambda line: line["number"] or 0)
    return lines


def top_of_file(head: Sequence[RawRow], *, rows: int) -> list[Line]:
    """A file's lines as they were saved, with at most so many `rows` of data."""
    data = [row for row in head if row.kind == "data"][:rows]
    if not data and not any(map(_is_skipped, head)):
        return []
    return [
        _skipped(row)
        if _is_skipped(row)
        else {
            "number": row.number,
            "kind": "data" if row in data else "header",
            "cells": [cell[:_CELL] for cell in row.cells],
        }
        for row in head
        if row in data or row.kind == "header" or _is_skipped(row)
    ]


def _is_skipped(row: RawRow) -> bool:
    return row.kind in ("title", "skipped")


def _skipped(row: RawRow) -> Line:
    return {"number": row.number, "kind": "skipped", "cells": [c[:_CELL] for c in row.cells]}


def _blinded(
    plan: Plan, edits: Edits, rows: Sequence[tuple[int, Row]]
) -> Iterator[tuple[int, list[str | None]]]:
    labelled = {(label["row"], label["criterion"]) for label in row_labels(edits)}
    keys, ids = criterion_keys(plan.criteria, edits), RowIds(plan.dataset, repeats=False)
    remarks = remark_places(plan)
    for at, row in rows:
        hidden: set[int] = set()
        for key, criterion in zip(keys, plan.criteria, strict=False):
            cells = [row[rater.at] for rater in criterion.columns if rater.side == "human"]
            if not any(map(_is_label, cells)) and not (labelled and (ids.of(at), key) in labelled):
                hidden |= verdict_places(plan, criterion) | remarks
        cells = [row[column.at][:_CELL] for column in plan.dataset.columns]
        yield at, [None if place in hidden else cell for place, cell in enumerate(cells)]


def _is_label(cell: str) -> bool:
    return normalise(cell).meaning not in ("missing", "gap")
