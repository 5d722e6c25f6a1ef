"""A row as a rater sees it: in labelling, in a prompt's examples, and in exported rows."""

from collections.abc import Sequence
from typing import TypedDict

from judgewise.propose.fields import Field, field_name, fields, offered_columns
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.fingerprints import fingerprint
from judgewise.ratings.pairing import reference
from judgewise.ratings.rating import Missing
from judgewise.shape.profiles import Profile


class Text(TypedDict):
    header: str
    text: str


def field_list(analysis: Analysis) -> list[Field]:
    """Each column that could be shown, with why it is held back by default, if it is."""
    sampled = range(len(analysis.dataset.table.rows.sample()))
    raters = []
    for check in analysis.checks:
        patterns = map(check.pattern, sampled[: len(check.tally.codes)])
        for said in zip(*((reference(p), *p.judges) for p in patterns), strict=True):
            raters.append([None if isinstance(rating, Missing) else rating for rating in said])
    return fields(analysis.plan, raters)


def visible_columns(analysis: Analysis, confirmed: Sequence[str] | None = None) -> list[Profile]:
    """The columns that a rater may see: those that the user confirmed, or else the default."""
    if confirmed is None:
        return [column for column, why in field_list(analysis) if not why]
    return [column for column in offered_columns(analysis.plan) if field_name(column) in confirmed]


def fields_of(analysis: Analysis, index: int, columns: Sequence[Profile]) -> list[Text]:
    """One row's cells in those columns, whole. Empty cells are left out."""
    row = analysis.dataset.table.rows.row(index) if columns else ()
    return [
        {"header": field_name(column), "text": text}
        for column in columns
        if (text := row[column.at].strip())
    ]


def fingerprint_of(analysis: Analysis, index: int, columns: Sequence[Profile]) -> str:
    """What a label, correction or review stores of the row's text in those columns."""
    return fingerprint(analysis.dataset, index, columns)
