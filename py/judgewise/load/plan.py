"""The Plan: who rated what, and what every other column is for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from judgewise.base.dates import Period
from judgewise.base.labels import Meaning, normalise
from judgewise.base.notes import ReadingNote
from judgewise.recipe.checked import CheckedJudge
from judgewise.recipe.choices import NeedsChoice, Recipe, Role
from judgewise.recipe.recipe import Doubted, Mapped, Side
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile


class LabelMapping(NamedTuple):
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
    rescaled: bool = False
    as_is: Sequence[Doubted] = ()

    def meaning(self, label: str) -> Meaning:
        if mapped := self.mapped.get(label):
            return "other" if mapped == "own" else mapped
        return self.vocabulary.get(label) or normalise(label).meaning


class SwappedRun(NamedTuple):
    column: Profile
    # The id of the judge whose run it is.
    judge: str
    # "A" is whichever output was shown first in this run, and not the first run's A.
    names_slot: bool


class CrashSign(NamedTuple):
    """A column beside a judge's, and the test of whether its cell says that the judge crashed."""

    column: Profile
    says_so: Callable[[str], bool]


@dataclass(frozen=True, kw_only=True)
class Rater:
    """A person or a judge."""

    id: str
    side: Side
    name: str
    mapping: LabelMapping
    # A grade or score at or above this is a pass.
    threshold: float | None
    # Who gave these labels on the page. None for a column of a file.
    author: str | None = None


@dataclass(frozen=True, kw_only=True)
class ColumnRater(Rater):
    """A rater whose ratings are a column."""

    column: Profile
    # What the answer calls it.
    who: str
    # A cell holds several labels, in any order.
    sets: bool = False
    # From 1, where the judges are versions of one.
    version: int | None = None
    # Whose version it is, where its criterion has other judges too.
    series: str = ""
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
    # How many further rows a judge passed and flagged.
    unlabelled: Sequence[int] | None = None
    # The names of a jury's judges. A jury has no column of its own, and holds its first judge's.
    members: Sequence[str] = ()
    # In a batch, this judge as it was checked.
    checked: CheckedJudge | None = None

    @property
    def at(self) -> int:
        return self.column.at


class Criterion(NamedTuple):
    """The people and judges who rated the same thing."""

    # As the Recipe names it.
    key: str
    # None where it is the only one.
    name: str | None
    humans: Sequence[Rater]
    judges: Sequence[ColumnRater]
    # Judges' runs with each pair shown in the other order.
    swapped: Sequence[ColumnRater] = ()

    @property
    def raters(self) -> list[Rater]:
        return [*self.humans, *self.judges, *self.swapped]

    @property
    def columns(self) -> list[ColumnRater]:
        """The raters whose ratings are in the files."""
        return [
            rater for rater in self.raters if isinstance(rater, ColumnRater) and not rater.members
        ]

    def places_of(self, names: Sequence[str]) -> list[int]:
        """The places of some of its judges."""
        return [at for at, judge in enumerate(self.judges) if judge.name in names]

    def swapped_run(self, judge: int) -> tuple[int, SwappedRun] | None:
        """The swapped run of the judge in this place, if it has one, and its place among them."""
        runs = [(at, rater.run) for at, rater in enumerate(self.swapped) if rater.run]
        return next((each for each in runs if each[1].judge == self.judges[judge].id), None)


class Use(NamedTuple):
    column: Profile
    role: Role
    why: str


class SystemColumns(NamedTuple):
    """Where the rows are divided into systems, or into periods."""

    system: Profile
    period: Period | None
    # What the systems have in common, if anything.
    input: Profile | None
    # Each system is one of the stacked files.
    are_files: bool
    date_format: str


class Plan(NamedTuple):
    dataset: Dataset
    recipe: Recipe
    # There is always one, though it may have no rater yet.
    criteria: list[Criterion]
    humans: list[ColumnRater]
    # In the order asked for, whichever criterion each belongs to.
    judges: list[ColumnRater]
    # One for each of the user's columns.
    uses: list[Use]
    # Columns that seem to hold ratings, and are not compared.
    unused_ratings: list[Profile]
    # The first of the columns that name each row.
    id: Profile | None
    # What was judged, where an export says that it can repeat.
    item: Profile | None
    counts: Profile | None
    weight: Profile | None
    cluster: Profile | None
    # How sure each verdict is.
    confidence: Profile | None
    group: Profile | None
    by_length: bool
    systems: SystemColumns | None
    # Where each row is a pair: the columns that name its first system and its second.
    pair_systems: tuple[Profile, Profile] | None
    # Says train, dev or test.
    split: Profile | None
    texts: list[Profile]
    notes: list[ReadingNote]
    # Why there can be no answer, where a side has no rater.
    question: NeedsChoice | None

    @property
    def raters(self) -> list[ColumnRater]:
        return [rater for criterion in self.criteria for rater in criterion.columns]
