"""Meanings that are evident once all of a criterion's columns are seen together."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from judgewise.base.grades import has_grade_words, in_order, numbered_grade
from judgewise.base.labels import normalise
from judgewise.load.plan import Rater
from judgewise.ratings.cells import RaterCells
from judgewise.recipe.recipe import Mapped

RatedColumn: TypeAlias = tuple[Rater, RaterCells]

_SET_ASIDE = frozenset(
    "skip,skipped,exclude,excluded,ignore,ignored,omit,omitted,discard,discarded,dropped,todo,"  # noqa: SIM905
    "to do,tbd,pending,unlabeled,unlabelled,unrated,ungraded,unreviewed,not labeled,not labelled,"
    "not rated,not graded,not reviewed,not evaluated,not annotated,not applicable".split(",")
)
_FEWEST_GRADES = 3


def with_usual_meanings(columns: Sequence[RatedColumn]) -> list[RatedColumn]:
    """The columns with rows that were set aside as gaps, and with grades in words as a scale."""
    with_gaps = [_with_gaps(column, columns) for column in columns]
    asked = [r.mapping.order for r, _ in columns if r.author is not None and r.mapping.order]
    if asked:
        with_gaps = [_on_authors_scale(column, asked[0]) for column in with_gaps]
    return _ordered(_numbered(with_gaps))


def _on_authors_scale(column: RatedColumn, order: Sequence[str]) -> RatedColumn:
    """The column on the scale of the page's question, if it has its words or counts them from 0."""
    rater, cells = column
    from_zero = [str(grade) for grade in range(len(order))]
    if rater.mapping.order or rater.mapping.scale or len(order) < _FEWEST_GRADES:
        return column
    if {from_zero[0], from_zero[-1]} <= cells.numbers.keys() <= {*from_zero}:
        order = from_zero if not rater.mapping.mapped.keys() & {*from_zero} else ()
    elif not _is_on(order, cells, _open_words(column)):
        return column
    return replace(rater, mapping=rater.mapping._replace(order=order)), cells


def _with_gaps(column: RatedColumn, columns: Sequence[RatedColumn]) -> RatedColumn:
    """The column with words for "not rated" as gaps, if the other side never uses them."""
    rater, cells = column
    mapping = rater.mapping
    gaps: dict[str, Mapped] = {
        word: "missing"
        for word in cells.words
        if word.replace("_", " ") in _SET_ASIDE
        if word not in mapping.same and word not in mapping.order
        if not any(
            word in theirs.spellings for other, theirs in columns if other.side != rater.side
        )
    }
    if not gaps:
        return column
    return replace(rater, mapping=mapping._replace(mapped={**gaps, **mapping.mapped})), cells


def _open_words(column: RatedColumn) -> list[str]:
    """The column's labels in words, unless the user has said what they mean."""
    mapping = column[0].mapping
    words = [word for word in column[1].words if mapping.meaning(word) not in ("missing", "gap")]
    said = mapping.order or any(word in mapping.mapped or word in mapping.same for word in words)
    return [] if said else words


def _numbered(columns: list[RatedColumn]) -> list[RatedColumn]:
    grades = [
        {word: grade for word in _open_words(column) if (grade := numbered_grade(word)) is not None}
        for column in columns
    ]
    beside_numbers = any(cells.numbers for _, cells in columns)
    if not beside_numbers and not any(has_grade_words(word) for own in grades for word in own):
        return columns
    return [
        (
            rater,
            cells._replace(
                numbers=cells.numbers | own, words=[w for w in cells.words if w not in own]
            ),
        )
        if own
        else (rater, cells)
        for (rater, cells), own in zip(columns, grades, strict=True)
    ]


def _ordered(columns: list[RatedColumn]) -> list[RatedColumn]:
    words = [_open_words(column) for column in columns]
    order = in_order({word for own in words for word in own})
    if not _is_scale(order, {value for _, cells in columns for value in cells.numbers.values()}):
        return columns
    fits = [_is_on(order, cells, own) for (_, cells), own in zip(columns, words, strict=True)]
    if any(not fit and {*own} & {*order} for fit, own in zip(fits, words, strict=True)):
        return columns
    return [
        (replace(rater, mapping=rater.mapping._replace(order=order)) if fit else rater, cells)
        for (rater, cells), fit in zip(columns, fits, strict=True)
    ]


def _is_scale(order: Sequence[str], numbers: set[float]) -> bool:
    """Whether these words are grades, and any numbers beside them can only be the same grades."""
    # "good", "ok" and "bad" alone are verdicts.
    if len(order) < _FEWEST_GRADES or all(normalise(word).meaning != "other" for word in order):
        return False
    return numbers <= {0, 1} or (min(numbers) >= 1 and max(numbers) <= len(order) == 5)


def _is_on(order: Sequence[str], cells: RaterCells, words: list[str]) -> bool:
    """Whether nine in ten of a column's words are on the scale."""
    rows = sum(cells.tokens[word] for word in words)
    return 0 < 9 * rows <= 10 * sum(cells.tokens[word] for word in words if word in order)
