"""Signs that the columns can be read in two ways. Each returns the rival columns, or None."""

from collections.abc import Sequence

from judgewise.base.names import words
from judgewise.columns.by_values import in_order, plausible_columns
from judgewise.columns.guess import Guess
from judgewise.columns.name_clues import (
    comparable,
    criterion_of,
    is_numbered,
    may_be_a_person,
    names_a_model,
    rates_an_output,
    shares_labels,
)
from judgewise.shape.profiles import Profile

# Columns with these names may hold the right answer to the question, and not a label.
_REFERENCE_WORDS = frozenset({"expected", "gold", "golden", "truth", "groundtruth", "gt", "actual"})


def ratings_are_not_first(guess: Guess) -> list[Profile] | None:
    columns = in_order(guess) if guess.lacks("human") else []
    if len(columns) == 2 and columns[0].counted > (10 if columns[1].holds == "numbers" else 2):
        return columns[1:]
    if len(columns) < 3:
        return None
    first, second, third = columns[:3]
    numbering = first.unique and first.holds != "verdicts" and comparable(second, [third])
    numbering = numbering or first.counted > 10
    if "text" not in (first.holds, second.holds) and not (numbering and third.could_rate):
        return None
    ratings = [column for column in columns if column.could_rate]
    return ratings if numbering or len(ratings) > 1 else None


def numbered_alike(guess: Guess) -> list[Profile] | None:
    """An empty list for `human_1, judge_1, human_2, judge_2`: two people, or two criteria?"""
    ours, theirs = (
        {tuple(word for word in words(c.stem) if len(word) == 1 or word.isdigit()) for c in side}
        for side in (guess.humans, guess.judges)
    )
    undeclared = all(column.role is None for column in [*guess.humans, *guess.judges])
    paired = guess.took_by("human", "paired-person")
    return [] if len(ours) > 1 and ours == theirs and undeclared and not paired else None


def rivals_of_person(guess: Guess) -> list[Profile] | None:
    """Columns that are as likely to hold the labels as the one whose name suggests a person."""
    if len(guess.humans) != 1 or guess.humans[0].role is not None or not guess.judges:
        return None
    (human,), judges = guess.humans, guess.judges
    fitting = [c for c in guess.rest if c.role is None and c.named in (None, "rating")]
    # "annotator" may number the people, and "human_reviewed" may say which rows they saw.
    if (human.named == "rater" and human.holds == "numbers") or _qualified(human, judges):
        labels = [column for column in fitting if column.is_called("label", "rating")]
        return [column for column in labels if comparable(column, judges)] or None
    return _rivals_of_reference(human, judges, fitting)


def _rivals_of_reference(
    human: Profile, judges: Sequence[Profile], fitting: Sequence[Profile]
) -> list[Profile] | None:
    name = {*words(human.stem)}
    is_reference = name & _REFERENCE_WORDS and name.isdisjoint({"label", "verdict", "human"})
    if is_reference and not shares_labels(human, judges):
        return [column for column in fitting if shares_labels(column, judges)] or None
    return None


def rivals_of_judge(guess: Guess) -> list[Profile] | None:
    """Any column called "verdict", beside which "judge_status" may only be about it."""
    judges = guess.judges
    if len(judges) != 1 or judges[0].role is not None or not _qualified(judges[0], guess.humans):
        return None
    return [c for c in guess.rest if c.role is None and c.is_called("verdict")] or None


def graders_may_be_people(guess: Guess) -> list[Profile] | None:
    """`grader1` and `grader2` beside `gpt4`, where nothing else was taken for a person."""
    models = [column for column in guess.columns if column.could_rate and names_a_model(column)]
    graders = [c for c in guess.judges if c.role is None and is_numbered(c, "grader")]
    unnamed = [column for column in graders if column not in models]
    if guess.humans or not models or len(unnamed) < 2:
        return None
    return [*unnamed, *plausible_columns(guess, "human")]


def outputs_may_be_peoples(guess: Guess) -> list[Profile] | None:
    """`model_output_correct` beside a plainer judge, where nothing was taken for a person."""
    unsigned = [column for column in guess.judges if rates_an_output(column)]
    if guess.humans or len(unsigned) in (0, len(guess.judges)):
        return None
    # The user is asked anyway, and "reason_correct" may be a rating in spite of its name.
    verdicts = [c for c in guess.free if c.holds == "verdicts" and c.named == "reason"]
    return [*unsigned, *filter(may_be_a_person, verdicts), *plausible_columns(guess, "human")]


def _qualified(column: Profile, others: Sequence[Profile]) -> bool:
    """Whether the name speaks of something that the other side's names do not."""
    theirs = {word for other in others for word in criterion_of(other)}
    return not theirs.issuperset(criterion_of(column))
