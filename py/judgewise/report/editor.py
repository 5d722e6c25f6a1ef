"""What the page needs to show how the input was read, and to let the user change it."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from judgewise.base import limits
from judgewise.base.labels import FAIL, PASS
from judgewise.base.pairs import PairVerdict
from judgewise.columns.plan import Plan
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.cells import Cells
from judgewise.ratings.edits import Author
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.rating import Missing, Rating
from judgewise.ratings.split import TEST
from judgewise.ratings.thresholds import Cut
from judgewise.recipe.choices import ColumnName, Mapped, Place, Role, Side
from judgewise.shape.dataset import SourceTable
from judgewise.shape.profiles import Profile, column_name

_PREVIEW_ROWS = 4
_PREVIEW_CELL = 80
_MOST_GRADES = 12


class ShownSource(TypedDict):
    # Its file's place among those given, from 0.
    file: int
    format: str
    sheets: list[str]
    sheet: str | None
    has_header: bool
    # False for a format that names its columns itself.
    may_lack_header: bool
    # Its own columns, as its choices name them, and the one that names its rows.
    columns: list[str]
    id: str | None
    # In a join, the earlier files' ids that it lacks, and those that it alone has.
    missing: list[str]
    extra: list[str]


class ShownColumn(TypedDict):
    name: str
    # How the choices for all files refer to it, and where its own stand.
    key: ColumnName
    place: Place
    # In its own source, from 1.
    position: int
    role: Role
    why: str
    # What it rates, where there are several criteria.
    criterion: str | None
    # For a run in swapped order, whether it is read as naming the slot that won.
    names_slot: bool
    # The sides that the open question offers it for.
    offered: list[Side]
    cells: list[str]
    # Whether the rows could be grouped by its values, or by the length of its text.
    groups: Literal["values", "length"] | None


class ShownValue(TypedDict):
    # As the choices name it, and as the user wrote it.
    label: str
    spelling: str
    rows: int
    # As the choices would say it, which is before any flip. A grade is a point on a scale.
    meaning: Mapped | Literal["grade"]
    # As it is counted.
    counted: Mapped | Literal["grade"]
    # For a grade, the side of the threshold on which it falls.
    cut: str | None
    # For a pair whose sides are spelt differently, the verdict that it is counted as.
    pair: PairVerdict | None


class ColumnValues(TypedDict):
    name: str
    key: ColumnName
    place: Place
    values: list[ShownValue]
    # Set in place of the values, where they are scores.
    summary: str
    empty: int
    flipped: bool
    # Set for labels given on the page, whose choices stand among the edits and not at `place`.
    author: Author | None
    order: list[str]
    # For grades and scores: the ends of their scale, and where they are cut.
    scale: list[float] | None
    threshold: float | None


def shown_source(part: SourceTable) -> ShownSource:
    return {
        "file": part.file,
        "format": part.table.format,
        "sheets": list(part.table.sheets),
        "sheet": part.table.sheet,
        "has_header": part.table.has_header,
        "may_lack_header": not part.table.has_header or _is_grid(part),
        "columns": [str(part.key_of(column)) for column in part.columns],
        "id": str(part.key_of(part.columns[part.id.own_at])) if part.id else None,
        "missing": list(part.missing),
        "extra": list(part.extra),
    }


def _is_grid(part: SourceTable) -> bool:
    return "JSON" not in part.table.format and not any(c.role for c in part.table.columns[1:])


def shown_columns(plan: Plan, parts: bytes | None) -> list[ShownColumn]:
    """Each column with its first cells, but none of a test row. Unknown `parts` show no cell."""
    dataset = plan.dataset
    names, sample = [c.name for c in dataset.columns], dataset.table.rows.sample()
    rows = () if parts is None else zip(sample, parts or bytes(len(sample)), strict=False)
    preview = [row for row, part in rows if part != TEST][:_PREVIEW_ROWS]
    criteria = {rater.at: c.name for c in plan.criteria for rater in c.raters}
    slots = {r.at for c in plan.criteria for r in c.swapped if r.run and r.run.names_slot}
    return [
        {
            "name": column.name,
            "key": column_name(names, column.at),
            "place": place,
            "position": column.own_at + 1,
            "role": role,
            "why": why,
            "criterion": criteria.get(column.at),
            "names_slot": column.at in slots,
            "offered": plan.offered.get(column.at, []),
            "cells": [row[column.at][:_PREVIEW_CELL] for row in preview],
            "groups": _groups(column) if role in ("note", "none") else None,
        }
        for (column, role, _, why), place in zip(plan.uses, dataset.places(), strict=True)
    ]


def _groups(column: Profile) -> Literal["values", "length"] | None:
    if column.holds == "nothing" or column.role == "other" or column.named == "id":
        return None
    return "length" if column.holds in ("text", "replies") else "values"


def spellings(checks: Sequence[Cells]) -> list[str]:
    """Each distinct label once, for the page to look up. Scores are never handed over."""
    found = {}
    for column in (column for check in checks for column in check.columns):
        if len(column.spellings) <= limits.LABELS:
            found.update(column.spellings)
    return list(found.values())


def column_values(analysis: Analysis) -> list[ColumnValues]:
    names = [column.name for column in analysis.dataset.table.columns]
    return [
        _values(
            column,
            column_name(names, column.rater.at),
            analysis.dataset.place(column.rater.column),
            cut,
            check.author_of(column.rater),
        )
        for check in analysis.checks
        for column, cut in zip(check.meanings.columns, check.cuts, strict=True)
        # The page's own passes and fails need no meaning.
        if column.rater.author is None
        or (column.rater.at >= 0 and {*column.cells.spellings} - {PASS, FAIL})
    ]


def _values(
    column: RaterMeanings, key: ColumnName, place: Place, cut: Cut | None, author: Author | None
) -> ColumnValues:
    source = column.cells
    scores = len(source.numbers) > _MOST_GRADES
    values: list[ShownValue] = [
        {
            "label": token,
            "spelling": source.spellings[token],
            "rows": source.tokens[token],
            "meaning": _meaning(column.ratings[token], flipped=column.flipped),
            "counted": _meaning(column.ratings[token], flipped=False),
            "cut": _side_of(cut, column.ratings[token]),
            "pair": (column.respelt or {}).get(token),
        }
        for token in source.words + ([] if scores else list(source.numbers))
    ]

    def rank(value: ShownValue) -> tuple[bool, float]:
        """The sort key: grades in their order, then words from the commonest."""
        order = column.rater.glossary.order
        label = value["label"]
        grade = order.index(label) if label in order else source.numbers.get(label)
        return grade is None, -value["rows"] if grade is None else grade

    return {
        "name": column.name,
        "key": key,
        "place": place,
        "values": sorted(values, key=rank),
        "summary": f"{len(source.numbers):,} different numbers" if scores else "",
        "empty": source.unrated,
        "flipped": column.flipped,
        "author": author,
        "order": list(column.rater.glossary.order),
        "scale": list(column.span) if column.span else None,
        "threshold": cut.threshold if cut else None,
    }


def _side_of(cut: Cut | None, rating: Rating) -> str | None:
    return cut.verdict(rating) if cut and isinstance(rating, float) else None


def _meaning(rating: Rating, *, flipped: bool) -> Mapped | Literal["grade"]:
    if isinstance(rating, Missing):
        return "missing"
    if rating in (PASS, FAIL):
        return "pass" if (rating == PASS) != flipped else "fail"
    return "own" if isinstance(rating, str) else "grade"
