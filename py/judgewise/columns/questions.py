"""The question to ask where a side has no column."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from judgewise.base.wording import listed, quoted
from judgewise.columns.guess import SIDES, Guess
from judgewise.columns.offers import offers
from judgewise.read.table import Table
from judgewise.recipe.choices import NeedsChoice
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile

_WHAT = {"human": "the human label", "judge": "the judge's verdict"}
# Where no column is likely, more of them are listed.
_MOST_OFFERED, _MOST_LISTED = 8, 12


def question_about(dataset: Dataset, guess: Guess) -> NeedsChoice | None:
    """The question to ask about the columns, if any.

    There is none where both sides are known, people alone are compared, or labels are awaited.
    """
    table, humans, judges = dataset.table, guess.humans, guess.judges
    may_judge = guess.offered.get("judge", [])
    only_people = len(humans) > 1 and (guess.chosen or not (may_judge or table.no_judge_advice))
    if (humans and judges) or only_people or _lacks_only_labels(table, guess):
        return None
    if table.no_judge_advice and not judges and not any(map(_rates, may_judge)):
        return NeedsChoice(
            "judge",
            f"This {table.format} export has no verdict from a judge. {table.no_judge_advice}",
            flag_hint="",
        )
    could_rate = [c for c in dataset.columns if c.could_rate and not c.numbers_rows]
    if humans and not may_judge and len(could_rate) <= 1:
        return NeedsChoice(
            "judge",
            f"There are labels in {quoted(humans[0].name)}, but no column of a judge's verdicts. "
            "Each row needs the human label and then the verdict, separated by a comma or a tab.",
            flag_hint="Give the verdicts as a second file, or name their column with --judge.",
        )
    return _which_column(dataset.columns, guess)


def no_human_labels(table: Table, judges: Sequence[str]) -> NeedsChoice:
    return NeedsChoice(
        "human",
        f"There are verdicts from {listed([quoted(judge) for judge in judges])}, but no human "
        f"labels to compare them with. {table.no_human_advice}".strip(),
        flag_hint="Give a second file that has an id and a human label for each row, or name "
        "the column of labels with --human.",
    )


def _which_column(columns: Sequence[Profile], guess: Guess) -> NeedsChoice:
    lacking = [side for side in SIDES if not guess.taken[side]]
    unused = [column for column in columns if column not in guess.humans + guess.judges] or columns
    by_rank = zip_longest(*offers(guess).values())
    likely = list(dict.fromkeys(filter(None, chain.from_iterable(by_rank))))
    most = _MOST_OFFERED if likely else _MOST_LISTED
    names = [f"{quoted(c.name)} (column {c.at + 1})" for c in likely or unused]
    question = f"Which column holds {', and which '.join(_WHAT[side] for side in lacking)}?"
    if (
        (held := guess.people_list)
        and not guess.humans
        and all(c.within != held.at for c in likely)
    ):
        question += (
            f" If it follows from the list in {quoted(held.name)}, add a column with one label "
            "for each row."
        )
    return NeedsChoice(
        "columns",
        question,
        flag_hint=f"Say so with {listed([f'--{side}' for side in lacking])}. "
        f"It may be {listed(names, most=most, last='or')}."
        + " Repeat the flag to take several."
        * (len(lacking) == 1 and len(likely) > 1),
    )


def _lacks_only_labels(table: Table, guess: Guess) -> bool:
    # A tool's other variables may be anything, so they are no reason to ask.
    offered = guess.offered.get("human", [])
    rivals = any(c.named or _rates(c) or not table.no_human_advice for c in offered)
    return bool(guess.judges) and not guess.humans and not rivals


def _rates(column: Profile) -> bool:
    """Whether a column of an export holds ratings, though the file does not say whose."""
    return column.holds == "verdicts" or column.name.endswith(" (API)")
