"""What the reader is told about how the columns were read."""

from collections.abc import Iterator, Sequence

from judgewise.base.names import words
from judgewise.base.notes import Note
from judgewise.base.pairs import pair_verdict
from judgewise.base.wording import listed, quoted
from judgewise.columns.by_files import sides_in_names
from judgewise.columns.chosen import Chosen
from judgewise.columns.guess import Guess
from judgewise.columns.guesser import RULES
from judgewise.columns.plan import Criterion, Use
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile

_PAIR_NUMBERS = ({"0", "1", "2"}, {"1", "2", "3"})


def criteria_notes(criteria: Sequence[Criterion]) -> Iterator[Note]:
    if criteria[0].name:
        names = listed([quoted(criterion.name or "") for criterion in criteria])
        yield Note("criteria", f"Each criterion is checked on its own: {names}.")


def count_notes(count: Profile | None, unused: Sequence[Profile]) -> Iterator[Note]:
    if count:
        yield Note("counts", f"Each line stands for as many rows as {quoted(count.name)}.")
    elif unused:
        yield Note(
            "count-not-used",
            f"The column {quoted(unused[0].name)} was not read as counts, so each line is one "
            "row. Give it the role of count if it is one.",
        )


def side_notes(dataset: Dataset, guess: Guess, chosen: Chosen) -> Iterator[Note]:
    if not guess.judges and "judge" not in chosen.sides:
        yield Note(
            "no-judge",
            "No judge's column was found, so only people are compared. If one of them is a judge, "
            "give its column that role (--judge on the command).",
        )
    in_first = any(column.source == 0 for column in guess.humans)
    if in_first and not dataset.first_is_headed and "human" not in chosen.sides:
        text = "There is no header, so the human label is taken to come before the judge's verdict."
        yield Note("by-position", text)


def order_warnings(dataset: Dataset, guess: Guess) -> Iterator[Note]:
    """A warning where the sides were taken by position, against the names of their files."""
    named = sides_in_names(dataset)
    theirs, its = ({named[c.source] for c in side} for side in (guess.humans, guess.judges))
    if not guess.has_header and not guess.chosen and (theirs, its) == ({"judge"}, {"human"}):
        yield Note(
            "guessed-column",
            "With no header, the first file was taken for the human labels, but its name suggests "
            "a judge. If so, give the files in the other order.",
        )


def pair_warnings(
    columns: Sequence[Profile], raters: Sequence[Profile], chosen: Chosen
) -> Iterator[Note]:
    """A warning where three numbers stand beside two outputs, and so may say which of them won."""
    labels = frozenset().union(*(rater.labels for rater in raters))
    if labels not in _PAIR_NUMBERS or any(chosen.glossary(rater).same for rater in raters):
        return
    named = {pair_verdict(" ".join(words(c.stem)).removesuffix(" id")): c for c in columns}
    if "a" in named and "b" in named and named["a"] not in raters:
        yield Note(
            "maybe-pairs",
            f"Do {listed(sorted(labels))} say which of {quoted(named['a'].name)} and "
            f"{quoted(named['b'].name)} is better? They were read as grades. If so, write them as "
            "A, B and tie, or give them those meanings.",
        )


def guess_warnings(uses: Sequence[Use]) -> Iterator[Note]:
    for name, rule in RULES.items():
        if rule.warning and (
            taken := [quoted(use.column.name) for use in uses if use.rule == name]
        ):
            yield Note("guessed-column", rule.warning.format(listed(taken)))
