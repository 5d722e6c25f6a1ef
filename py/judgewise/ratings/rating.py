"""Who said what: the one shape that holds any number of people and judges."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from judgewise.stats.design import Design

Why: TypeAlias = Literal[
    "empty",
    "marked",
    "crash",
    "no-verdict",
    "two-verdicts",
    "repeats",
    "list",
    "off-scale",
    "tie",
    "quoted",
    "changed",
]


class Missing(NamedTuple):
    why: Why


EMPTY = Missing("empty")

# A label, a grade or score, or the lack of one.
Rating: TypeAlias = str | float | Missing


class Edit(NamedTuple):
    """What the user has laid over a row. Its labels are text until they are given a meaning."""

    # The user's label, where it fills a gap in the file's.
    label: str | float | None = None
    correction: str | float | None = None
    quoted: bool = False
    # What people who differed have agreed on.
    settled: str | float | None = None
    # The row was picked out for labelling, and not dealt.
    picked: bool = False

    def with_labels(self, change: Callable[[str | float], str | float]) -> "Edit":
        """The same edit with each of its labels changed."""
        if self is UNEDITED:
            return self
        label, correction, settled = (
            None if given is None else change(given)
            for given in (self.label, self.correction, self.settled)
        )
        return self._replace(label=label, correction=correction, settled=settled)


UNEDITED = Edit()


class Pattern(NamedTuple):
    """All that tells one row from another, as far as any figure goes."""

    # From `crowd.by_person`.
    people: Sequence[Rating]
    judges: tuple[Rating, ...]
    swapped: tuple[Rating, ...] = ()
    group: str = ""
    # For each judge, the conditions that it failed the row on.
    conditions: tuple[tuple[str, ...] | None, ...] = ()
    edit: Edit = UNEDITED
    confidence: float | None = None


class Ratings(NamedTuple):
    people: Sequence[str]
    judges: Sequence[str]
    rows: Mapping[Pattern, int]
    # Words for the grades 1, 2, 3 and so on.
    order: Sequence[str] = ()
    # The same rows, where they have clusters or weights.
    surveyed: Design[Pattern] | None = None

    @property
    def design(self) -> Design[Pattern]:
        return self.surveyed or Design(self.rows)
