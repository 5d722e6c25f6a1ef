"""What the page needs to show how the input was read, and to let the user change it."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from judgewise.base import limits
from judgewise.base.labels import FAIL, PASS
from judgewise.base.pairs import PairVerdict
from judgewise.load.plan import Plan
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.cells import Cells
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.rating import Missing, Rating
from judgewise.ratings.split import TEST
from judgewise.ratings.thresholds import Cut
from judgewise.recipe.choices import ColumnName, Role
from judgewise.recipe.recipe import Mapped
from judgewise.shape.profiles import Profile, column_name

_PREVIEW_ROWS = 4
_PREVIEW_CELL = 80
_MOST_GRADES = 12


class ShownColumn(TypedDict):
    name: str
    key: ColumnName
    # In its own source, from 1.
    position: int
    role: Role
    why: str
    # What it rates, where there are several criteria.
    criterion: str | None
    # For a run in swapped order, whether it is read as naming the slot that won.
    names_slot: bool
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
    rater: str
    values: list[ShownValue]
    # Set in place of the values, where they are scores.
    summary: str
    empty: int
    flipped: bool
    order: list[str]
    # For grades and scores: the ends of their scale, and where they are cut.
    scale: list[float] | None
    threshold: float | None


def shown_columns(plan: Plan, parts: bytes | None) -> list[ShownColumn]:
    """Each column with its first cells, but none of a test row. Unknown `parts` show no cell."""
    dataset = plan.dataset
    names, sample = [c.name for c in dataset.columns], dataset.table.rows.sample()
    rows = () if parts is None else zip(sample, parts or bytes(len(sample)), strict=False)
    preview = [row for row, part in rows if part != TEST][:_PREVIEW_ROWS]
    criteria = {rater.at: c.name for c in plan.criteria for rater in c.columns}
    slots = {r.at for c in plan.criteria for r in c.swapped if r.run and r.run.names_slot}
    return [
        {
            "name": column.name,
            "key": column_name(names, column.at),
            "position": column.own_at + 1,
            "role": role,
            "why": why,
            "criterion": criteria.get(column.at),
            "names_slot": column.at in slots,
            "cells": [row[column.at][:_PREVIEW_CELL] for row in preview],
            "groups": _groups(column) if role in ("note", "none") else None,
        }
        for column, role, why in plan.uses
    ]


def _groups(column: Profile) -> Literal["values", "length"] | None:
    if column.holds == "nothing" or column.role == "other":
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
    return [
        _values(column, cut)
        for check in analysis.checks
        for column, cut in zip(check.meanings.columns, check.cuts, strict=True)
        # The page's own passes and fails need no meaning.
        if column.rater.author is None or {*column.cells.spellings} - {PASS, FAIL}
    ]


def _values(column: RaterMeanings, cut: Cut | None) -> ColumnValues:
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
        "rater": column.rater.id,
        "values": sorted(values, key=rank),
        "summary": f"{len(source.numbers):,} different numbers" if scores else "",
        "empty": source.unrated,
        "flipped": column.flipped,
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
