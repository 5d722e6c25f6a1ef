"""What narrows a list of rows: a field's value, a tag, a review's mark, or words."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypedDict

from judgewise.base.jobs import Job
from judgewise.base.wording import label_words
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits, ReviewMark, reviews_of
from judgewise.rows.directions import Directions
from judgewise.rows.preview import holds_words
from judgewise.rows.query import RowList, RowQuery
from judgewise.rows.selection import Selection
from judgewise.rows.visibility import open_cells
from judgewise.shape.profiles import matching

_MOST_VALUES = 200
_LONGEST_VALUE = 200


class FieldValue(TypedDict):
    column: str
    value: str


class Filter(TypedDict, total=False):
    # Each of these words is somewhere in the row, or in the user's notes on it.
    search: str
    field: FieldValue
    tag: str
    mark: ReviewMark | Literal["none"]


class Filters(TypedDict):
    """What the rows can be filtered by."""

    outcomes: list[RowList]
    opening: RowQuery
    columns: list[str]
    tags: list[str]


def filters(analysis: Analysis, judge: int, edits: Edits) -> Filters:
    def outcome(title: str, query: RowQuery) -> RowList:
        count = Selection(analysis, query, edits).total
        return {"title": title, "count": count, "hint": "", "query": query}

    every = outcome("All rows", {"kind": "all", "judge": judge})
    outcomes = []
    if analysis.judges:
        check, pairing = analysis.judges[judge]
        outcomes = [
            outcome("Disagreements", {"kind": "direction", "judge": judge}),
            *Directions(pairing).lists(judge, label_words),
            outcome("Agreements", {"kind": "agreed", "judge": judge}),
            outcome("Rows left out", {"kind": "left-out", "judge": judge}),
        ]
    at = analysis.checks.index(check) if analysis.judges else judge
    opening = outcomes[0] if outcomes and outcomes[0]["count"] else every
    outcomes += [
        outcome("With a label", {"kind": "labelled", "judge": judge}),
        outcome("With no label", {"kind": "unlabelled", "judge": judge}),
        outcome("Corrected", {"kind": "corrected", "judge": judge}),
        outcome("People differ", {"kind": "split", "judge": at}),
    ]
    narrower = [o for o in outcomes if 0 < o["count"] < every["count"] or o is opening]
    given = [tag for label in edits.get("labels", ()) for tag in label.get("tags", ())]
    tags = {tag.casefold(): tag for tag in reversed(given)}
    return {
        "outcomes": [every, *narrower],
        "opening": opening["query"],
        "columns": [
            column.name
            for column in analysis.dataset.columns
            if column.content_type != "nothing" and not column.unique
        ],
        "tags": [tags[key] for key in sorted(tags)],
    }


def values_of(analysis: Analysis, column: str) -> Job[list[str]]:
    """A column's commonest short values, in alphabetical order."""
    found: Counter[str] = Counter()
    for block, done in open_cells(analysis, [_place(analysis, column)]):
        found.update(cell.strip() for _, (cell,) in block if len(cell) <= _LONGEST_VALUE)
        yield done
    return sorted((value for value, _ in found.most_common(_MOST_VALUES)), key=str.casefold)


def matching_rows(selection: Selection, only: Filter, edits: Edits) -> Job[list[int]]:
    """The selection's rows that pass every filter, in the table's order."""
    analysis, rows = selection.analysis, list(selection)
    labels = edits.get("labels", ())
    reviews = reviews_of(edits, selection.judge) if selection.judge else {}

    def rows_of(ids: Iterable[str]) -> Job[dict[str, int]]:
        return analysis.ids.rows(ids, len(selection.check.tally.codes))

    if tag := only.get("tag", "").casefold():
        tagged = yield from rows_of(
            one["row"] for one in labels if tag in map(str.casefold, one.get("tags", ()))
        )
        rows = sorted({*rows} & {*tagged.values()})
    if mark := only.get("mark"):
        ids = [key for key, review in reviews.items() if mark in ("none", review["mark"])]
        marked = {*(yield from rows_of(ids)).values()}
        rows = [row for row in rows if (row in marked) != (mark == "none")]
    if field := only.get("field"):
        rows = yield from _with_value(analysis, rows, field)
    if words := only.get("search", "").casefold().split():
        remarks = [(key, review["reason"]) for key, review in reviews.items()]
        remarks += [(o["row"], " ".join([o.get("note", ""), *o.get("tags", ())])) for o in labels]
        places = yield from rows_of({key for key, _ in remarks})
        notes: dict[int, str] = {}
        for key, remark in remarks:
            if key in places:
                notes[places[key]] = f"{notes.get(places[key], '')}\n{remark}"
        rows = yield from _with_words(analysis, rows, words, notes)
    return rows


def _with_value(analysis: Analysis, rows: list[int], field: FieldValue) -> Job[list[int]]:
    wanted, kept = set(rows), []
    for block, done in open_cells(analysis, [_place(analysis, field["column"])]):
        kept += [row for row, (cell,) in block if cell.strip() == field["value"] and row in wanted]
        yield done
    return kept


def _with_words(
    analysis: Analysis, rows: list[int], words: list[str], notes: dict[int, str]
) -> Job[list[int]]:
    wanted, kept = set(rows), []
    for block, done in open_cells(analysis, [c.at for c in analysis.dataset.columns]):
        for row, cells in block:
            if row in wanted and holds_words([*cells, notes.get(row, "")], words):
                kept.append(row)
        yield done
    return kept


def _place(analysis: Analysis, column: str) -> int:
    columns = analysis.dataset.columns
    same = next((other for other in columns if other.name == column), None)
    return (same or matching(columns, column)[0]).at
