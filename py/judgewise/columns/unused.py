"""Notes on the columns that seem to hold ratings, and are not compared."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set

from judgewise.base.names import words
from judgewise.base.notes import Note
from judgewise.base.wording import listed, quoted
from judgewise.columns.guess import SIDES
from judgewise.columns.name_clues import (
    ABOUT_A_VERDICT,
    comparable,
    criterion_of,
    may_rate,
    shares_values,
)
from judgewise.read.table import Table
from judgewise.recipe.choices import Side
from judgewise.shape.long_format import criterion_columns
from judgewise.shape.profiles import Profile

# Fewer labels than this may run alike by chance.
_LONG_RUN = 12


def holding_ratings(columns: Sequence[Profile], raters: Sequence[Profile]) -> list[Profile]:
    """Those whose values are verdicts or are like the raters', or that are named as ratings."""
    rated = {word for rater in raters for word in criterion_of(rater)}

    wholes = {rater.within for rater in raters}
    # `human_sign_agreement` beside `llm_sign_agreement` may be a criterion, whatever its words.
    signed = {(c.named, criterion_of(c)) for c in columns if c.could_rate and criterion_of(c)}

    def holds_ratings(column: Profile) -> bool:
        if column.holds == "verdicts" or (
            shares_values(column, raters) and not column.numbers_rows
        ):
            return True
        if column.named and {(side, criterion_of(column)) for side in SIDES} <= signed:
            return True
        named = column.named in ("human", "judge", "rating") or rated & {*criterion_of(column)}
        fits = comparable(column, raters) or column.is_called("verdict")
        return bool(named) and fits and may_rate(column)

    return [
        column
        for column in columns
        if column.role in (None, "human", "judge") and column.holds not in ("nothing", "text")
        # A cell is in use where one of its parts is.
        if column.copy_of is None and column.at not in wholes and holds_ratings(column)
    ]


def unused_notes(
    ratings: Sequence[Profile], rest: Sequence[Profile], chosen: Set[Side]
) -> Iterator[Note]:
    """Notes on the unused columns that hold `ratings`. `chosen` are the sides that were named."""
    left = [c for c in ratings if len(chosen) == 2 or c.named in chosen or c.role in chosen]
    if others := [column for column in ratings if column not in left]:
        text = "There seem to be ratings in {} too. They are used only if you choose them."
        yield Note("other-ratings", text.format(_names(others)))
    if left:
        yield Note(
            "not-chosen", f"The ratings in {_names(left)} were not chosen, and are not used."
        )
    if "judge" not in chosen and (empty := _empty_judges(rest)):
        text = "The first rows have no verdict in {}, which is checked only if you choose it."
        yield Note("empty-judge", text.format(_names(empty)))


def pooled_notes(
    table: Table,
    rest: Sequence[Profile],
    items: Sequence[Profile | None],
    humans: Sequence[Profile],
) -> Iterator[Note]:
    """A note where the same items come once for each model or criterion, and count together."""
    sample = table.rows.sample()
    repeated = any(item and len({row[item.at] for row in sample}) < len(sample) for item in items)
    yield from _pooled_criteria(rest, repeated=repeated)
    for column in rest:
        is_model = {*words(column.stem)} - {"name", "judge", "id"} == {"model"}
        if not is_model or len(column.labels) < 2:
            continue
        if repeated or any(_repeats_labels(sample, column, human) for human in humans):
            yield Note(
                "rows-pooled",
                f"The rows of every {quoted(column.name)} are counted together. To see each "
                "apart, group the rows by that column, or compare them as systems (--by or "
                "--system on the command).",
            )


def _pooled_criteria(rest: Sequence[Profile], *, repeated: bool) -> Iterator[Note]:
    if repeated or any(column.named == "id" and not column.unique for column in rest):
        for column in criterion_columns([column for column in rest if column.holds == "labels"]):
            yield Note(
                "rows-pooled",
                f"The rows of every {quoted(column.name)} are counted together. To see each "
                "apart, group the rows by that column (--by on the command).",
            )


def _repeats_labels(rows: Iterable[Sequence[str]], model: Profile, human: Profile) -> bool:
    """Whether each model's rows have the same labels in the same order, as the same items would."""
    labels = defaultdict(list)
    for row in rows:
        labels[row[model.at]].append(row[human.at])
    side_by_side = list(zip(*labels.values(), strict=False))
    alike = all(len({*given}) == 1 for given in side_by_side)
    return alike and len(side_by_side) >= _LONG_RUN and len({*side_by_side}) > 1


def _names(columns: Sequence[Profile]) -> str:
    return listed([quoted(column.name) for column in columns], most=20)


def _empty_judges(columns: Sequence[Profile]) -> list[Profile]:
    """The judges' columns that are empty, as after a failed run, which a gate must not miss."""
    return [
        column
        for column in columns
        if column.named == "judge" and column.role is None and column.holds == "nothing"
        if {*words(column.stem)}.isdisjoint({*ABOUT_A_VERDICT, "error", "errors", "exception"})
    ]
