"""What the page needs to show how the input was read, and to let the user change it."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from judgewise.base import limits
from judgewise.base.labels import FAIL, PASS
from judgewise.base.pairs import PairVerdict
from judgewise.base.wording import counted, quoted
from judgewise.load.plan import ColumnRater, Plan
from judgewise.present.redact import Quoting
from judgewise.present.sections.statistics import heat
from judgewise.present.view import Heat
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.cells import Cells
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.rating import Missing, Rating
from judgewise.ratings.thresholds import Cut
from judgewise.recipe.choices import ColumnName, Role
from judgewise.recipe.recipe import Mapped, Side
from judgewise.shape.profiles import Profile, column_name

_MOST_TABLES = 6
_MOST_LABELS_CHARTED = 15
_MOST_GRADES = 12


class ShownColumn(TypedDict):
    name: str
    # How a choice for all files refers to it, and how its own source's does.
    key: ColumnName
    source: int
    column: str
    role: Role
    # For each side, above 0 if it could hold that side's ratings, and the higher the likelier.
    likely: dict[str, int]
    # Whether the rows could be grouped by its values, or by the length of its text.
    groups: Literal["values", "length"] | None
    may_be_confidence: bool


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
    # They were given on the page.
    author: bool
    criterion: str
    # For a run in swapped order, whether it is read as naming the slot that won.
    names_slot: bool | None
    values: list[ShownValue]
    # Set in place of the values, where they are scores.
    summary: str
    empty: int
    flipped: bool
    order: list[str]
    # For grades and scores: the ends of their scale, and where they are cut.
    scale: list[float] | None
    threshold: float | None


def shown_columns(plan: Plan, likely: Mapping[Side, Sequence[Profile]]) -> list[ShownColumn]:
    """`likely` has each side's possible columns, the likeliest first."""
    dataset = plan.dataset
    names = [column.name for column in dataset.columns]
    ranks = {
        side: {column.at: len(names) - rank for rank, column in enumerate(columns)}
        for side, columns in likely.items()
    }
    return [
        {
            "name": column.name,
            "key": column_name(names, column.at),
            "source": column.source,
            "column": dataset.key_of(column),
            "role": role,
            "likely": {side: own.get(column.at, 0) for side, own in ranks.items()},
            "groups": _groups(column) if role in ("note", "none") else None,
            "may_be_confidence": role in ("note", "none") and column.content_type == "numbers",
        }
        for column, role, _ in plan.uses
    ]


def live_tables(analysis: Analysis) -> list[Heat]:
    """The people against each of the first judges, where a table can hold their labels."""
    tables = []
    for place, (check, pairing) in enumerate(analysis.judges[:_MOST_TABLES]):
        counts = pairing.charted
        if counts.total and len(counts.labels) <= _MOST_LABELS_CHARTED:
            people = check.ratings.people
            whose = quoted(people[0]) if len(people) == 1 else f"{len(people)} people"
            title = (
                f"{quoted(pairing.name)} against {whose}, on {counted(int(counts.total), 'row')}"
            )
            tables.append(heat(counts, place, Quoting(analysis, row_text=True)))
            tables[-1]["title"] = title
    return tables


def _groups(column: Profile) -> Literal["values", "length"] | None:
    if column.content_type == "nothing" or column.declared_role == "other":
        return None
    return "length" if column.content_type in ("text", "replies") else "values"


def spellings(checks: Sequence[Cells]) -> list[str]:
    """Each distinct label once, for the page to look up. Scores are never handed over."""
    found = {}
    for column in (column for check in checks for column in check.columns):
        if len(column.spellings) <= limits.LABELS:
            found.update(column.spellings)
    return list(found.values())


def column_values(analysis: Analysis) -> list[ColumnValues]:
    return [
        _values(column, cut, check.criterion.key)
        for check in analysis.checks
        for column, cut in zip(check.meanings.columns, check.cuts, strict=True)
        # The page's own passes and fails need no meaning.
        if column.cells.tokens
        if column.rater.author is None or {*column.cells.spellings} - {PASS, FAIL}
    ]


def _values(column: RaterMeanings, cut: Cut | None, criterion: str) -> ColumnValues:
    run = column.rater.run if isinstance(column.rater, ColumnRater) else None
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
        order = column.rater.mapping.order
        label = value["label"]
        grade = order.index(label) if label in order else source.numbers.get(label)
        return grade is None, -value["rows"] if grade is None else grade

    return {
        "name": column.name,
        "rater": column.rater.id,
        "author": column.rater.author is not None,
        "criterion": criterion,
        "names_slot": run.names_slot if run else None,
        "values": sorted(values, key=rank),
        "summary": f"{len(source.numbers):,} different numbers" if scores else "",
        "empty": source.unrated,
        "flipped": column.flipped,
        "order": list(column.rater.mapping.order),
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
