"""Everything that is known of the input once it is read, and the way back from counts to rows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import cache
from itertools import compress, count
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS
from judgewise.load.plan import Criterion, Plan
from judgewise.ratings.edits import Edits
from judgewise.ratings.fingerprints import Seen
from judgewise.ratings.pairing import Pairing
from judgewise.ratings.rating import Pattern
from judgewise.ratings.roster import Roster
from judgewise.ratings.split import PARTS, TEST, SplitLeak, SplitPart, one_side
from judgewise.ratings.thresholds import Cutter, cut_pattern
from judgewise.recipe.choices import Settings
from judgewise.shape.dataset import Dataset
from judgewise.shape.row_ids import RowIds


class Check:
    """One criterion's ratings, with any scores cut into pass and fail."""

    def __init__(self, criterion: Criterion, cutter: Cutter, key: str) -> None:
        # How the user's edits name the criterion.
        self.key = key
        self.criterion, self.cutter, self.meanings = criterion, cutter, cutter.meanings
        self.cells, self.tally = self.meanings.cells, self.meanings.tally
        self.cuts = cutter.cuts(criterion.raters)
        self.ratings = self.cutter.ratings(self.cuts)
        self.pairings = [Pairing(self.ratings, at) for at in range(len(self.ratings.judges))]

    def pattern(self, row: int) -> Pattern:
        return self.pattern_of(self.tally.codes[row])

    def rows_where(
        self, test: Callable[[Pattern], object], *, uncut: bool = False
    ) -> Iterator[int]:
        """`uncut` tests their scores before any threshold."""
        return compress(count(), map(self._by_code(test, uncut), self.tally.codes))

    def among(self, rows: Iterable[int], test: Callable[[Pattern], object]) -> Iterator[int]:
        """Those of the rows that pass the test, in the order given."""
        wanted = self._by_code(test)
        return (row for row in rows if wanted(self.tally.codes[row]))

    def count_where(self, test: Callable[[Pattern], object]) -> int:
        return sum(rows for pattern, rows in self.ratings.rows.items() if test(pattern))

    def column_of(self, pairing: Pairing) -> int:
        """A judge's place among the rating columns, by which cuts and spans are kept."""
        return len(self.ratings.people) + pairing.judge

    def has_two_scales(self, judge: int) -> bool:
        """Whether the people and this judge grade on different scales, each with its pass mark."""
        tops = {at: span.high for at, span in self.cutter.spans.items() if self.cuts[at]}
        people = len(self.ratings.people)
        theirs = {(tops[at], self.cuts[at]) for at in tops if at < people}
        own = tops.get(people + judge), self.cuts[people + judge]
        return bool(theirs and own[1]) and all(
            own[0] != top and own[1] != cut for top, cut in theirs
        )

    def weight(self, row: int) -> int:
        return self.tally.weights[row] if self.tally.weights else 1

    def _by_code(
        self, test: Callable[[Pattern], object], uncut: bool = False
    ) -> Callable[[int], bool]:
        pattern_of = self.meanings.patterns.__getitem__ if uncut else self.pattern_of
        return cache(lambda code: bool(self.tally.counts[code] and test(pattern_of(code))))

    def pattern_of(self, code: int) -> Pattern:
        pattern = self.meanings.patterns[code]
        return cut_pattern(pattern, self.cuts) if any(self.cuts) else pattern


class Split(NamedTuple):
    # Each row's place in PARTS.
    parts: bytes
    whole: "Analysis"
    # Whether the checks hold the test rows, in place of the others.
    on_test: bool


class Analysis(NamedTuple):
    """The rows and a Check for each criterion.

    With a test set, the checks count and find only the other rows, and `whole` has them all.
    """

    plan: Plan
    ids: RowIds
    choices: Settings
    checks: Sequence[Check]
    # Where systems are compared.
    roster: Roster | None = None
    # Criteria that the user labels for, and that no column rates. They are in no answer yet.
    unjudged: Sequence[Check] = ()
    split: Split | None = None
    overlap: SplitLeak | None = None
    # The edits that count, and the rows and texts of those that are set aside.
    edits: Edits = {}  # noqa: RUF012
    unmatched: Set[Seen] = frozenset()

    def part(self, row: int) -> SplitPart | None:
        return PARTS[self.split.parts[row]] if self.split else None

    def hidden(self, row: int) -> bool:
        """Whether a row is locked away in the test set."""
        return self.split is not None and self.split.parts[row] == TEST

    def divided(self, parts: bytes, *, on_test: bool = False) -> "Analysis":
        """The same rows, with only the test rows counted, or only the others."""
        checks, unjudged = (
            [Check(c.criterion, one_side(c.meanings, parts, on_test), c.key) for c in own]
            for own in (self.checks, self.unjudged)
        )
        return self._replace(checks=checks, unjudged=unjudged, split=Split(parts, self, on_test))

    @property
    def whole(self) -> "Analysis":
        """Every row, for labelling and for running the judge. It has no split."""
        return self.split.whole if self.split else self

    @property
    def test(self) -> "Analysis":
        """The test rows alone, for their figures."""
        return self.whole.divided(self.split.parts, on_test=True) if self.split else self

    @property
    def every_check(self) -> list[Check]:
        return [*self.checks, *self.unjudged]

    @property
    def dataset(self) -> Dataset:
        return self.plan.dataset

    @property
    def rows(self) -> int:
        return sum(self.checks[0].ratings.rows.values())

    @property
    def has_versions(self) -> bool:
        """Whether all the judges are versions of one."""
        return len(self.series) == 1 < len(self.plan.judges)

    @property
    def series(self) -> list[list[int]]:
        """The places of each judge's versions, oldest first. Most judges have only one."""
        found: dict[tuple[str, str], list[int]] = {}
        for place, (check, _) in enumerate(self.judges):
            judge = self.plan.judges[place]
            # Versions that all vote in a jury stand side by side.
            all_vote = len(check.criterion.judges[-1].members) == len(check.criterion.judges) - 1
            key = judge.series if judge.version and not all_vote else judge.id
            found.setdefault((check.key, key), []).append(place)
        return [*found.values()]

    def versions_of(self, place: int) -> list[int]:
        return next(series for series in self.series if place in series)

    def typed_verdicts(self, place: int) -> Counter[str]:
        """How many other rows the user says that a judge passed and flagged."""
        counts = self.plan.judges[place].unlabelled
        if place == 0:
            counts = self.choices.get("unlabelled", counts)
        elif self.choices.get("sample") == "by-judge":
            # Rows that were chosen by the first judge's verdicts are weighted by its counts alone.
            counts = None
        return +Counter(dict(zip((PASS, FAIL), counts or (), strict=False)))

    def title(self, place: int) -> str:
        """What a judge is called in the answer."""
        judge = self.plan.judges[place]
        if len(self.checks) == 1:
            return judge.who
        criterion = self.judges[place][0].criterion
        return f"{judge.who} ({criterion.name})" if judge.version else judge.name

    @property
    def judges(self) -> list[tuple[Check, Pairing]]:
        """Each judge with its check, in the order asked for, whatever its criterion."""
        paired = {
            judge.id: (check, pairing)
            for check in self.checks
            for judge, pairing in zip(check.criterion.judges, check.pairings, strict=True)
        }
        return [paired[judge.id] for judge in self.plan.judges]
