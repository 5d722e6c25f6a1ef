"""One criterion's edits laid over its cells, with each author of labels as a person."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS, normalise, number
from judgewise.columns.plan import Criterion, Glossary, Rater
from judgewise.ratings.cells import Cells, RaterCells, Token
from judgewise.ratings.edits import ME, Edits, Label, RowLabel, choices_of, labels_for
from judgewise.ratings.rating import EMPTY, UNEDITED, Edit
from judgewise.ratings.tally import Tally, extended, people_counts
from judgewise.recipe.choices import ColumnChoices
from judgewise.shape.profiles import Profile

_NO_COLUMN = Profile(
    -1, "", "human", "human", "labels", frozenset(), unique=False, stem="", own_at=-1
)
_NO_GLOSSARY = Glossary({}, {}, (), flipped=False, vocabulary={})


class Edited(NamedTuple):
    # The tally's fields now hold the authors, after the file's people, and end with the Edit.
    cells: Cells
    authors: dict[str, ColumnChoices]


def author_name(author: str) -> str:
    """What the answer calls an author."""
    return author or "You"


def with_edits(cells: Cells, key: str, edits: Edits, rows: Mapping[str, int]) -> Edited:
    """The cells with the edits of the criterion `key`. `rows` holds the place of each id."""
    labels = [label for label in labels_for(edits, key) if label["row"] in rows]
    authors = sorted({label["author"] for label in labels})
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
    for row, edit in by_row.items():
        # Once a colleague's labels are removed, what was settled with them must not overrule.
        if edit.settled is not None and len(_labels_in_file(cells, row)) + len(said[row]) < 2:
            by_row[row] = edit._replace(settled=None)
    both = {
        row: (tuple(sorted(said[row].items())), by_row.get(row, UNEDITED))
        for row in sorted({*said, *by_row})
    }
    tally = extended(cells.tally, ((), UNEDITED), both)
    tally = tally._replace(patterns=[(p[0] + p[-1][0], *p[1:-1], p[-1][1]) for p in tally.patterns])
    spellings = {normalise(label["label"]).text: label["label"] for label in labels}
    counts = people_counts(tally, at + len(authors), EMPTY)[at:] if authors else []
    people = [_author_cells(*own, spellings) for own in zip(authors, counts, strict=True)]
    chosen = {author: choices_of(edits, author, key) for author in authors}
    return Edited(cells._replace(tally=tally, people=[*cells.people, *people]), chosen)


def with_authors(criterion: Criterion, edited: Edited, threshold: float | None) -> Criterion:
    """The criterion with a Rater for each author. `threshold` is the one for all raters."""
    beside = next(iter(criterion.raters), None)
    column, glossary = (beside.column, beside.glossary) if beside else (_NO_COLUMN, _NO_GLOSSARY)
    authors = [
        Rater(
            column=column._replace(name=own.column.name),
            side="human",
            who=own.column.name,
            glossary=_glossary(own, chosen, glossary),
            threshold=chosen.get("threshold", threshold),
            named_for_a_fault=False,
            author=author,
        )
        for (author, chosen), own in zip(
            edited.authors.items(), edited.cells.people[len(criterion.humans) :], strict=True
        )
    ]
    return criterion._replace(humans=[*criterion.humans, *authors])


def _glossary(own: RaterCells, chosen: ColumnChoices, beside: Glossary) -> Glossary:
    """What an author's labels mean.

    The page offers the first rater's words, so they mean the same until the user says otherwise.
    That rater's numbers may be on another scale.
    """
    if own.spellings.keys() <= {PASS, FAIL}:
        return _NO_GLOSSARY
    shared = own.words if beside.has_own_mapping else own.spellings
    said = {normalise(label).text: to for label, to in chosen.get("labels", {}).items()}
    same = {normalise(x).text: normalise(to).text for x, to in chosen.get("same", {}).items()}
    order = beside.order if own.spellings.keys() & {*beside.order} else ()
    return Glossary(
        {label: to for label, to in beside.mapped.items() if label in shared} | said,
        {x: to for x, to in beside.same.items() if x in shared and x not in said} | same,
        [normalise(word).text for word in chosen.get("order", order)],
        flipped=False,
        vocabulary=beside.vocabulary,
        scale=chosen.get("scale"),
        has_own_mapping=bool(said or same),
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


def _author_cells(author: str, tokens: Counter[Token], spellings: Mapping[str, str]) -> RaterCells:
    texts = [token for token, rows in tokens.items() if isinstance(token, str) and rows]
    numbers = {text: value for text in texts if (value := number(text)) is not None}
    return RaterCells(
        column=_NO_COLUMN._replace(name=author_name(author)),
        tokens=+tokens,
        numbers=numbers,
        spellings={text: spellings[text] for text in texts},
        rules=Counter(),
        words=[text for text in texts if text not in numbers],
    )
