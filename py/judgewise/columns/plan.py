"""The Plan: who rated what, and what every other column is for."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from judgewise.base.dates import Period
from judgewise.base.labels import Meaning, normalise
from judgewise.base.notes import Note
from judgewise.recipe.choices import Mapped, NeedsChoice, Role, Side
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile


class Glossary(NamedTuple):
    """What one rater's labels mean. Labels are spelt as `normalise` spells them."""

    mapped: Mapping[str, Mapped]
    # Labels that are another's spelling.
    same: Mapping[str, str]
    # The words of a scale, lowest first.
    order: Sequence[str]
    flipped: bool
    # The page's own look-up of each label, which stands in for `normalise`.
    vocabulary: Mapping[str, Meaning]
    # The lowest grade and the highest, where the user has said.
    scale: Sequence[float] | None = None
    # The user has given meanings to this column's labels, and not only to all files' at once.
    has_own_mapping: bool = False

    def meaning(self, label: str) -> Meaning:
        if mapped := self.mapped.get(label):
            return "other" if mapped == "own" else mapped
        return self.vocabulary.get(label) or normalise(label).meaning


class SwappedRun(NamedTuple):
    column: Profile
    judge: Profile
    # "A" is whichever output was shown first in this run, and not the first run's A.
    names_slot: bool
    # Nobody has said whether it names slots, and its verdicts do not bear the reading out.
    uncertain: bool


class CrashSign(NamedTuple):
    """A column beside a judge's, and the test of whether its cell says that the judge crashed."""

    column: Profile
    says_so: Callable[[str], bool]


class Rater(NamedTuple):
    """One column of ratings, by a person or a judge."""

    column: Profile
    side: Side
    # What the answer calls it.
    who: str
    glossary: Glossary
    # A grade or score at or above this is a pass.
    threshold: float | None
    # Its name suggests that "yes" means a failure, as `is_toxic` does.
    named_for_a_fault: bool
    # From 1, where each file holds one version of the judge.
    version: int | None = None
    # It is the version before it, run again.
    rerun: bool = False
    # The columns that hold a judge's reasons, and its verdicts on each condition.
    reasons: Sequence[Profile] = ()
    conditions: Profile | None = None
    crash_signs: Sequence[CrashSign] = ()
    # Its export declares that "yes" or a high score is a failure.
    low_is_good: bool = False
    # Set where the column is a judge's run with each pair shown in the other order.
    run: SwappedRun | None = None
    # How many further rows a judge passed and flagged, where its own choices say.
    unlabelled: Sequence[int] | None = None
    # Who gave these labels on the page. None for a column of a file.
    author: str | None = None

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def at(self) -> int:
        return self.column.at


class Criterion(NamedTuple):
    """The people and judges who rated the same thing. It has a name where there are several."""

    name: str | None
    humans: list[Rater]
    judges: list[Rater]
    # Judges' runs with each pair shown in the other order.
    swapped: Sequence[Rater] = ()

    @property
    def raters(self) -> list[Rater]:
        return [*self.humans, *self.judges, *self.swapped]

    def swapped_run(self, judge: int) -> tuple[int, SwappedRun] | None:
        """The swapped run of the judge in this place, if it has one, and its place among them."""
        runs = [(at, rater.run) for at, rater in enumerate(self.swapped) if rater.run]
        return next((each for each in runs if each[1].judge == self.judges[judge].column), None)


class Use(NamedTuple):
    column: Profile
    role: Role
    # The name of the rule that gave it the role, and that rule's reason.
    rule: str
    why: str


class SystemColumns(NamedTuple):
    """Where the rows are divided into systems, or into periods."""

    system: Profile
    period: Period | None
    # What the systems have in common, if anything.
    input: Profile | None
    # Each system is one of the stacked files.
    are_files: bool
    # How a period's dates are written, as `base.dates` takes it.
    date_format: str = "iso"


class Plan(NamedTuple):
    dataset: Dataset
    # There is always one, though it may have no rater yet.
    criteria: list[Criterion]
    # In the order asked for, whichever criterion each belongs to.
    judges: list[Rater]
    # One for each of the user's columns.
    uses: list[Use]
    id: Profile | None
    # What was judged, where that can repeat.
    item: Profile | None
    weight: Profile | None
    group: Profile | None
    by_length: bool
    systems: SystemColumns | None
    # Says train, dev or test.
    split: Profile | None
    texts: list[Profile]
    notes: list[Note]
    warnings: list[Note]
    # What the user must say about the columns before there can be an answer.
    question: NeedsChoice | None
    # For that question, the sides that each column may be, by its position.
    offered: dict[int, list[Side]]

    @property
    def humans(self) -> list[Rater]:
        return [human for criterion in self.criteria for human in criterion.humans]
