"""A row as a rater sees it: in labelling, in a prompt's examples, and in exported rows."""

from collections.abc import Sequence
from typing import TypedDict

from judgewise.propose.fields import field_name
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.fingerprints import fingerprint
from judgewise.rows.visibility import row_cells
from judgewise.shape.profiles import Profile


class Text(TypedDict):
    header: str
    text: str


def fields_of(analysis: Analysis, index: int, columns: Sequence[Profile]) -> list[Text]:
    """One row's cells in those columns, whole. Empty cells are left out."""
    row = row_cells(analysis, index) if columns else ()
    return [
        {"header": field_name(column), "text": text}
        for column in columns
        if (text := row[column.at]).strip()
    ]


def fingerprint_of(analysis: Analysis, index: int, columns: Sequence[Profile]) -> str:
    """What a label, correction or review stores of the row's text in those columns."""
    return fingerprint(analysis.dataset, index, columns)
