"""The rows that belong with one: the other items of its output, or its input's other rows."""

from collections.abc import Sequence
from itertools import compress, count
from typing import TypedDict

from judgewise.ratings.analysis import Analysis
from judgewise.recipe.recipe import EACH
from judgewise.rows.preview import preview
from judgewise.rows.visibility import row_cells
from judgewise.shape.profiles import Profile

_MOST_SHOWN = 20


class Sibling(TypedDict):
    # The start of what sets it apart from the others.
    text: str
    is_this: bool
    # How its label and verdict stand. Empty in a blind view.
    outcome: str


def siblings(analysis: Analysis, index: int, columns: Sequence[Profile]) -> dict[int, Sibling]:
    """The nearest open rows of its cluster, and itself. None unless they differ in `columns`."""
    if analysis.hidden(index):
        return {}
    rows = [row for row in _cluster(analysis, index) if not analysis.hidden(row)]
    start = max(0, min(rows.index(index) - _MOST_SHOWN // 2, len(rows) - _MOST_SHOWN))
    cells = {row: row_cells(analysis, row) for row in rows[start : start + _MOST_SHOWN]}
    differing = [c.at for c in columns if len({own[c.at] for own in cells.values()}) > 1]
    # An item's place in its list adds nothing to its text.
    differing = [
        at for at in differing if at not in {c.at for c in analysis.dataset.id}
    ] or differing
    return {
        row: {
            "text": preview(text for at in differing if (text := own[at].strip())),
            "is_this": row == index,
            "outcome": "",
        }
        for row, own in cells.items()
        if differing
    }


def blind_siblings(analysis: Analysis, index: int, columns: Sequence[Profile]) -> list[Sibling]:
    """For a rater. Among systems there are none, since a row's place would tell whose it is."""
    if analysis.roster and not analysis.roster.period:
        return []
    return [*siblings(analysis, index, columns).values()]


def _cluster(analysis: Analysis, index: int) -> Sequence[int]:
    check, dataset = analysis.checks[0], analysis.dataset
    if (survey := check.tally.survey) and (clusters := survey.clusters):
        own = clusters[index]
        # A blank cell is in cluster 0, which is none.
        return [*compress(count(), map(own.__eq__, clusters))] if own else [index]
    if not any(column.name == EACH for column in dataset.id[1:]):
        return [index]
    # A star puts a record's rows next to each other.
    near = range(max(0, index - _MOST_SHOWN), min(index + _MOST_SHOWN, len(check.tally.codes)))
    at = dataset.id[0].at
    record = row_cells(analysis, index)[at]
    return [r for r in near if not analysis.hidden(r) and row_cells(analysis, r)[at] == record]
