"""Which way a column runs, where its values do not say."""

from collections.abc import Iterator, Sequence

from judgewise.base.caching import cached_by_first
from judgewise.base.labels import FAIL, PASS, PLAIN_VERDICTS
from judgewise.base.wording import quoted
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.meanings import Meanings, RaterMeanings
from judgewise.ratings.pairing import reference
from judgewise.ratings.questions.asking import (
    JudgeAndPeople,
    as_is,
    each_judge,
    flags,
    mend,
    names,
    stands,
)
from judgewise.ratings.rating import Pattern
from judgewise.recipe.choices import NeedsChoice
from judgewise.stats.direction import grades_run_apart, verdicts_run_apart


def direction_questions(analysis: Analysis) -> Iterator[NeedsChoice]:
    for sides in each_judge(analysis):
        if not _is_turned(sides.judge):
            yield from _better_when_low(sides)
            yield from _worse_than_chance(sides)


def _is_turned(column: RaterMeanings) -> bool:
    """Whether it has been said which way is good in the column."""
    mapped = column.rater.mapping.mapped
    return column.flipped or any(mapped.get(x) in (PASS, FAIL) for x in column.cells.spellings)


def _flippable(columns: Sequence[RaterMeanings]) -> list[RaterMeanings]:
    """The columns whose direction is open, as that of a literal "pass" or an author's is not."""
    in_files = (c for c in columns if c.rater.author is None and not _is_turned(c))
    return [column for column in in_files if PLAIN_VERDICTS.isdisjoint(column.cells.words)]


def _flip(columns: Sequence[RaterMeanings]) -> str:
    return flags("--flip", [column.name for column in columns])


def _better_when_low(sides: JudgeAndPeople) -> Iterator[NeedsChoice]:
    judge = sides.judge
    declared = sides.check.criterion.judges[sides.pairing.judge].low_is_good
    if not declared or any(c.flipped for c in sides.people) or stands("lower-is-better", [judge]):
        return
    ways = {"Only the judge runs that way": [judge]}
    if people := _flippable(sides.people):
        ways = {"Both sides run that way": [*people, judge], **ways}
    yield NeedsChoice(
        "direction",
        f"Its tool says that {quoted(judge.name)} is better when low, so that “yes” or a high "
        f"number is a failure. Is that so, and is it so in {names(sides.people)} too?",
        flag_hint=f"Answer with {' or with '.join(map(_flip, ways.values()))}. If high is good on "
        "both sides, add --as-is lower-is-better.",
        mends=[
            *(mend(text, columns, flip=True) for text, columns in ways.items()),
            as_is("High is good on both sides", "lower-is-better", [judge]),
        ],
    )


@cached_by_first
def _scores_run_apart(meanings: Meanings, judge: int) -> bool:
    """Whether failures score higher, which a threshold far from the scores would not show."""

    def scored(pattern: Pattern) -> tuple[float, float] | None:
        label, score = reference(pattern), pattern.judges[judge]
        return (
            (float(label == PASS), score)
            if label in (PASS, FAIL) and isinstance(score, float)
            else None
        )

    rows = meanings.ratings.design.by(scored)
    return grades_run_apart(rows.rows, rows.count)


def _worse_than_chance(sides: JudgeAndPeople) -> Iterator[NeedsChoice]:
    pairing, judge = sides.pairing, sides.judge
    # With a lone judge, what was said of the people was said of the two together.
    said = any(map(_is_turned, sides.people)) and len(sides.check.pairings) == 1
    open_sides = [*filter(None, map(_flippable, ([judge], sides.people)))]
    if said or not open_sides or stands("maybe-flipped", [judge]):
        return
    if pairing.kind == "scale" and grades_run_apart(pairing.grades, pairing.counts.effective()):
        seen = f"The grades of {quoted(judge.name)} fall as the person's rise."
    elif pairing.kind == "pass-fail" and verdicts_run_apart(pairing.counts):
        seen = f"{quoted(judge.name)} agrees with the person less often than chance would."
    elif (
        judge.numeric
        and pairing.kind == "pass-fail"
        and _scores_run_apart(sides.check.meanings, pairing.judge)
    ):
        seen = f"{quoted(judge.name)} gives failures higher scores than passes."
    else:
        return
    yield NeedsChoice(
        "direction",
        f"{seen} Does “yes” or a high number mean a failure in one of the columns?",
        flag_hint=f"If so, add {' or '.join(map(_flip, open_sides))}. If the judge is really "
        "that bad, add --as-is maybe-flipped.",
        mends=[
            *(mend(f"Yes, in {names(side)}", side, flip=True) for side in open_sides),
            as_is("No, the judge is really that bad", "maybe-flipped", [judge]),
        ],
    )
