"""One criterion's edits laid over its cells, with each author of labels as a person."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS, normalise, number
from judgewise.load.plan import ColumnRater, Criterion, LabelMapping, Rater
from judgewise.load.raters import label_mapping_of
from judgewise.ratings.cells import Cells, RaterCells, Token
from judgewise.ratings.edits import ME, Edits, Label, RowLabel, labels_for
from judgewise.ratings.rating import EMPTY, UNEDITED, Edit
from judgewise.ratings.tally import Tally, extended, people_counts
from judgewise.recipe.choices import Recipe
from judgewise.recipe.recipe import MeaningChoices

_NO_MAPPING = LabelMapping({}, {}, (), flipped=False, vocabulary={})


class Edited(NamedTuple):
    # The tally's fields now hold the authors, after the file's people, and end with the Edit.
    cells: Cells
    key: str
    authors: Sequence[str]
    # What the question says of its labels.
    asked: MeaningChoices


def author_name(author: str) -> str:
    """What the answer calls an author."""
    return author or "You"


def with_edits(cells: Cells, key: str, edits: Edits, rows: Mapping[str, int]) -> Edited:
    """The cells with the edits of the criterion `key`. `rows` holds the place of each id."""
    labels = [label for label in labels_for(edits, key) if label["row"] in rows]
    authors = sorted({label["author"] for label in labels})
    if authors and not any(person.spellings for person in cells.people):
        # An empty column only held their place, and says nothing of what their labels mean.
        cells = cells._replace(people=[])
    if authors == [ME] and _fill_gaps(cells, [rows[label["row"]] for label in labels]):
        authors = []
    at = len(cells.people)
    said: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for label in labels if authors else ():
        said[rows[label["row"]]][at + authors.index(label["author"])] = normalise(
            label["label"]
        ).text

    changes = _edits_by_id(key, edits, labels, fill=not authors)
    by_row = {rows[row]: edit for row, edit in changes.items() if row in rows}
    both = {
        row: (tuple(sorted(said[row].items())), by_row.get(row, UNEDITED))
        for row in sorted({*said, *by_row})
    }
    tally = extended(cells.tally, ((), UNEDITED), both)
    tally = tally._replace(patterns=[(p[0] + p[-1][0], *p[1:-1], p[-1][1]) for p in tally.patterns])
    spellings = {normalise(label["label"]).text: label["label"] for label in labels}
    counts = people_counts(tally, at + len(authors), EMPTY)[at:] if authors else []
    people = [_author_cells(own, spellings) for own in counts]
    cells = cells._replace(tally=tally, people=[*cells.people, *people])
    return Edited(cells, key, authors, scale_asked(edits, key))


def scale_asked(edits: Edits, key: str) -> MeaningChoices:
    """The question's own grades, as the scale of whoever answers it."""
    asked = (
        q for q in edits.get("questions", ()) if (q["criterion"], q["kind"]) == (key, "grades")
    )
    grades = next((question["labels"] for question in asked), [])
    numbers = [value for grade in grades if (value := number(grade)) is not None]
    # Two grades are a pass and a fail.
    if len(grades) < 3:
        return {}
    return (
        {"scale": [min(numbers), max(numbers)]}
        if len(numbers) == len(grades)
        else {"order": grades}
    )


def with_scale(said: MeaningChoices, asked: MeaningChoices) -> MeaningChoices:
    """What the user has said of an author's labels overrules the question."""
    mapped = any(to != "missing" for to in said.get("labels", {}).values())
    return said if mapped or said.keys() & {"order", "scale"} else asked | said


def author_id(author: str, criterion: str) -> str:
    return f"{author}@{criterion}"


def with_authors(criterion: Criterion, edited: Edited, recipe: Recipe) -> Criterion:
    """The criterion with a Rater for each author."""
    records = {record["id"]: record for record in recipe["raters"]}
    in_file = len(edited.cells.people) - len(edited.authors)
    criterion = criterion._replace(humans=criterion.humans[:in_file])
    beside = next(iter(criterion.columns), None)
    authors = []
    for author, own in zip(
        edited.authors, edited.cells.people[len(criterion.humans) :], strict=True
    ):
        key = author_id(author, edited.key)
        said: MeaningChoices = records.get(key) or {}
        mapping = _mapping(own, with_scale(said, edited.asked), beside)
        authors.append(
            Rater(
                id=key,
                side="human",
                name=author_name(author),
                mapping=mapping,
                threshold=said.get("threshold"),
                author=author,
            )
        )
    asked = label_mapping_of(edited.asked, {})
    # A blank column that the user fills in has no grades of its own to show that it is a scale.
    humans = [
        replace(rater, mapping=rater.mapping._replace(scale=asked.scale, order=asked.order))
        if edited.asked and not (own.numbers or own.words)
        else rater
        for rater, own in zip(criterion.humans, edited.cells.people, strict=False)
    ]
    return criterion._replace(humans=[*humans, *authors])


def _mapping(own: RaterCells, said: MeaningChoices, first: ColumnRater | None) -> LabelMapping:
    """What an author's labels mean.

    The page offers the first rater's words, so they mean the same until the user says otherwise.
    That rater's numbers may be on another scale.
    """
    if own.spellings.keys() <= {PASS, FAIL} and not said.get("order"):
        return _NO_MAPPING
    beside = first.mapping if first else _NO_MAPPING
    given = label_mapping_of(said, beside.vocabulary)
    shared = {*own.words} - given.mapped.keys()
    order = beside.order if own.spellings.keys() & {*beside.order} else ()
    return given._replace(
        mapped={label: to for label, to in beside.mapped.items() if label in shared}
        | {**given.mapped},
        same={label: to for label, to in beside.same.items() if label in shared} | {**given.same},
        order=given.order or order,
        flipped=False,
    )


def unrated_cells(like: Tally) -> Cells:
    """The same rows for a criterion that no column rates."""
    codes = array("I", [0]) * len(like.codes)
    tally = like._replace(patterns=[((),)], counts=[sum(like.counts)], codes=codes)
    return Cells(tally, [], [], [], [], [])


def _fill_gaps(cells: Cells, rows: Sequence[int]) -> bool:
    """Whether the file's people left all these rows blank. A lone user then adds no person."""
    return bool(cells.people) and not any(_labels_in_file(cells, row) for row in rows)


def _labels_in_file(cells: Cells, row: int) -> list[str]:
    tokens = (token for _, token in cells.tally.patterns[cells.tally.codes[row]][0])
    texts = (token for token in tokens if isinstance(token, str))
    return [text for text in texts if normalise(text).meaning not in ("missing", "gap")]


def _edits_by_id(key: str, edits: Edits, labels: Sequence[Label], *, fill: bool) -> dict[str, Edit]:
    def by_id(given: Sequence[RowLabel]) -> dict[str, str]:
        return {one["row"]: one["label"] for one in given if one["criterion"] == key}

    filled, quoted = by_id(labels if fill else ()), set(edits.get("quoted", ()))
    corrected, settled = by_id(edits.get("corrections", ())), by_id(edits.get("settled", ()))
    dealt = {label["row"] for label in labels if label["chosen"] != "picked"}
    picked = {label["row"] for label in labels} - dealt
    return {
        row: Edit(
            filled.get(row), corrected.get(row), row in quoted, settled.get(row), row in picked
        )
        for row in {*filled, *corrected, *settled, *quoted, *picked}
    }


def _author_cells(tokens: Counter[Token], spellings: Mapping[str, str]) -> RaterCells:
    texts = [token for token, rows in tokens.items() if isinstance(token, str) and rows]
    numbers = {text: value for text in texts if (value := number(text)) is not None}
    return RaterCells(
        tokens=+tokens,
        numbers=numbers,
        spellings={text: spellings[text] for text in texts},
        rules=Counter(),
        words=[text for text in texts if text not in numbers],
    )
