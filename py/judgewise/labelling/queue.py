"""Rows to label blind, in an order that the judge's verdicts cannot be read from."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import islice, zip_longest
from random import Random
from typing import Literal, TypeAlias, TypedDict

from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.analysis import Check
from judgewise.ratings.edits import ME
from judgewise.ratings.pairing import first_label, reference
from judgewise.ratings.rating import EMPTY, Missing, Pattern
from judgewise.rows.outcomes import people_differ
from judgewise.stats.bar import ADVISED_FAILURES, ADVISED_ROWS

# Unlabelled rows, at random or as many flags as passes; rows that only other people have
# labelled; and rows on which people differ.
Pool: TypeAlias = Literal["random", "balanced", "others", "differing"]

_SEED = 7
# Flags and passes are shuffled in hands of this many each.
_HAND = 5


class Goal(TypedDict):
    done: int
    wanted: int


class NamedGoal(TypedDict):
    name: str
    goal: Goal


def is_labelled(pattern: Pattern) -> bool:
    """Whether any person has labelled the row."""
    return first_label(pattern) != EMPTY


def waiting(check: Check, pool: Pool, balanced: Container[int] = ()) -> Iterator[int]:
    """The pool's rows in an order that no label changes, so that labelling can stop and go on.

    `balanced` holds the rows that got their labels from the balanced pool.
    """
    rows = shuffled(range(len(check.tally.codes)))
    if pool == "differing":
        return check.rows_where(lambda p: people_differ(p) and p.edit.settled is None)
    if pool == "others":
        return check.among(rows, _only_others_labelled(check))
    if pool == "balanced" and can_balance(check):
        rows = _in_hands(check, balanced)
    judged = is_judged(check)
    return check.among(rows, lambda p: not is_labelled(p) and (_has_verdict(p) or not judged))


def is_judged(check: Check) -> bool:
    """Whether the criterion's first judge has given any verdict."""
    return check.count_where(_has_verdict) > 0


def can_balance(check: Check) -> bool:
    """Whether there are flags and passes to deal in equal numbers."""
    return bool(check.pairings) and {PASS, FAIL} <= {p.judges[0] for p in check.ratings.rows}


def labelled_by_others(check: Check) -> int:
    """How many rows have a label, but not the user's."""
    return check.count_where(_only_others_labelled(check))


def settled(check: Check) -> Goal:
    """Of the rows on which people differ, how many are settled."""
    done = check.count_where(lambda p: people_differ(p) and p.edit.settled is not None)
    return {"done": done, "wanted": check.count_where(people_differ)}


def goals(check: Check, *, pass_fail: bool) -> list[NamedGoal]:
    """The labels that the answer will ask for, and how many there are."""
    labelled = check.count_where(is_labelled)
    wanted = min(ADVISED_ROWS, sum(check.ratings.rows.values()))
    found: list[NamedGoal] = [
        {"name": "rows labelled", "goal": {"done": labelled, "wanted": wanted}}
    ]
    if pass_fail:
        failures = check.count_where(lambda pattern: reference(pattern) == FAIL)
        found.append(
            {"name": "failures found", "goal": {"done": failures, "wanted": ADVISED_FAILURES}}
        )
    return found


def shuffled(rows: Sequence[int], seed: int = _SEED) -> Iterator[int]:
    """The rows in a seeded order, by a Fisher-Yates shuffle that runs only as far as is read."""
    random = Random(seed)
    moved: dict[int, int] = {}
    for at in range(len(rows)):
        other = random.randrange(at, len(rows))
        yield rows[moved.get(other, other)]
        moved[other] = moved.pop(at, at)


def _has_verdict(pattern: Pattern) -> bool:
    return bool(pattern.judges) and not isinstance(pattern.judges[0], Missing)


def _only_others_labelled(check: Check) -> Callable[[Pattern], bool]:
    mine = [at for at, person in enumerate(check.criterion.humans) if person.author == ME]
    return lambda p: (
        is_labelled(p) and p.edit.label is None and all(p.people[at] == EMPTY for at in mine)
    )


def _in_hands(check: Check, balanced: Container[int]) -> Iterator[int]:
    def given(verdict: str) -> Iterator[int]:
        rows = shuffled(range(len(check.tally.codes)))
        # Rows labelled otherwise are mostly passes, and would leave their hands full of flags.
        return (
            row
            for row in check.among(rows, lambda pattern: pattern.judges[0] == verdict)
            if row in balanced or not is_labelled(check.pattern(row))
        )

    random = Random(_SEED)
    dealt = (
        row for pair in zip_longest(given(FAIL), given(PASS)) for row in pair if row is not None
    )
    while hand := list(islice(dealt, 2 * _HAND)):
        yield from random.sample(hand, len(hand))
