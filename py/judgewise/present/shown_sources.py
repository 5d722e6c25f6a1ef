"""What the Reading screen says of each file, and the names that its controls offer."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from judgewise.base.jobs import Job
from judgewise.base.wording import capitalised, listed, quoted
from judgewise.load.plan import Plan
from judgewise.ratings.analysis import Analysis
from judgewise.read.table import RawRow
from judgewise.recipe.recipe import ROW_ID, SourceRecipe
from judgewise.rows.first_rows import ROWS_SHOWN, Line, is_as_saved, top_of_file
from judgewise.rows.visibility import common_values
from judgewise.shape.dataset import Match, Part

_MOST_VALUES = 200
_LONGEST_VALUE = 200


class ShownEachOffer(TypedDict):
    title: str
    patterns: list[str]


class ShownSource(TypedDict):
    # Its file's place among those given, from 0.
    file: int
    format: str
    sheets: list[str]
    # How it is reshaped, in words.
    shape: str
    # Its columns before any pivot, and those that it can be joined on.
    columns: list[str]
    keys: list[str]
    # Its first lines, unless the table of the first rows has them.
    lines: list[Line]
    each: list[ShownEachOffer]
    # In a join: how many rows match, the earlier files' ids that it lacks, and its own extra ids.
    match: str
    missing: list[str]
    extra: list[str]


class ValueCount(TypedDict):
    value: str
    rows: int


def shown_source(
    plan: Plan, at: int, lines: Part, each: Sequence[ShownEachOffer], *, locked: bool
) -> ShownSource:
    """`lines` is the source before any row is left out or gathered."""
    dataset, entry = plan.dataset, plan.recipe["sources"][at]
    part = dataset.parts[at]
    match = dataset.matches[at - 1] if at and dataset.matches else None
    # Which of its lines await a label is not known, so a file of verdicts shows only its top.
    judged = any(dataset.stacked or judge.column.source == at for judge in plan.judges)
    head = () if is_as_saved(plan) or locked else lines.table.head
    return {
        "file": part.file,
        "format": lines.table.format,
        "sheets": list(lines.table.sheets),
        "shape": " ".join(f"{capitalised(text)}." for text in _shape(entry)),
        "columns": [lines.key_of(column) for column in lines.columns],
        "keys": [*map(part.key_of, part.columns), *([] if at else [ROW_ID])],
        "lines": top_of_file(head, rows=0 if judged else ROWS_SHOWN),
        "each": list(each),
        "match": _matched(match) if match else "",
        "missing": list(match.missing) if match else [],
        "extra": list(match.extra) if match else [],
    }


def unread_source(head: Sequence[RawRow], sheets: Sequence[str]) -> ShownSource:
    """A file whose rows do not fit its header. Any of its first lines may be the right one."""
    lines = [row._replace(kind="data") for row in head if any(row.cells)]
    return {
        "file": 0,
        "format": "Not read",
        "sheets": list(sheets),
        "shape": "",
        "columns": [],
        "keys": [],
        "lines": top_of_file(lines, rows=len(lines)),
        "each": [],
        "match": "",
        "missing": [],
        "extra": [],
    }


def _shape(entry: SourceRecipe) -> Iterator[str]:
    if each := entry.get("each"):
        yield f"one row for each match of {listed([*map(quoted, each)], most=2)}"
    for name, values in entry.get("where", {}).items():
        yield f"only where {quoted(name)} is {listed([*map(quoted, values)], last='or')}"
    if spread := [quoted(name) for name in (entry.get("rater"), entry.get("criterion")) if name]:
        labels = listed([*map(quoted, entry.get("label", ()))], most=3)
        yield f"a column of {labels} for each {listed(spread)}"
    elif entry.get("merge") or entry.get("label"):
        yield "one row for each id"


def _matched(match: Match) -> str:
    if not match.keys:
        return f"{match.matched:,} matched by position"
    of = match.matched + max(len(match.missing), len(match.extra))
    return f"{match.matched:,} of {of:,} match"


def value_counts(part: Part, at: int, locked: Analysis | None) -> Job[list[ValueCount]]:
    """A column's commonest short values. `locked` is the rows' Analysis, where some are locked."""
    found = yield from common_values(part.table, at, _LONGEST_VALUE, locked)
    common = found.most_common(_MOST_VALUES)
    return [{"value": value, "rows": rows} for value, rows in common if rows > 1]
