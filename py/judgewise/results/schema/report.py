"""A whole report, and each judge in it."""

from dataclasses import dataclass, field

from judgewise.base.notes import Note
from judgewise.recipe.choices import Role, Sample
from judgewise.results.schema.analyses import (
    AltTest,
    Bias,
    Clusters,
    Comparison,
    ErrorPattern,
    Group,
    People,
    Position,
    Scale,
    Score,
    Stability,
)
from judgewise.results.schema.batches import Batch, Record, Unread
from judgewise.results.schema.figures import Figure, Kappa, PassRate, Summary
from judgewise.results.schema.systems import Difference, System
from judgewise.stats.bar import TrustVerdict


@dataclass(frozen=True, kw_only=True)
class TrustBar:
    """What a judge must reach to be trusted.

    min_caught: the share of failures caught, or of each named label right
    min_confirmed: the share of passes confirmed
    min_kappa: the kappa
    """

    min_caught: float
    min_confirmed: float
    min_kappa: float


@dataclass(frozen=True, kw_only=True)
class Judge:
    """One judge against the people. A field that does not apply is None.

    name: its column
    compared: the rows that have both a label and its verdict
    left_out: the other rows
    labels: the labels, in the order of `counts`
    counts: a row for each human label, and in it a count for each verdict
    agreement: the share of rows on which both gave the same label
    kappa: that agreement, less what chance would give
    lazy_agreement: the agreement of a judge that always gives the commonest label
    failures_caught: of the person's failures, the share that the judge failed
    flags_right: of the judge's failures, the share that the person failed
    passes_confirmed: of the person's passes, the share that the judge passed
    passes_right: of the judge's passes, the share that the person passed
    verdict: "trust", "trends", "unreliable" or "too-few"
    chance_meets_bar: the chance that it truly meets the bar for trust
    headline: the verdict as a sentence
    crashed: the rows, labelled or not, on which it gave an error or a reply with no verdict
    sample: how the labelled rows were chosen
    judge_says: the share that it passed, of all rows with a verdict; None unless pass and fail
    warnings: reasons for caution, each with a stable `code` and a `text`
    criterion: what it rates, where there are several criteria
    bar: the bar that its verdict follows, where its criterion has its own
    version: its name, where the judges are versions of one
    model: the model that gave its verdicts, where its file says
    prompt_hash: the same for its prompt
    members: a jury's judges
    record: what a later batch is compared with, where its verdicts are pass and fail
    batch: these rows beside an earlier check
    unread: the verdicts that nobody needs to read
    clusters: what its rows are worth, where they are not independent
    pass_rate: the share that really worked, where some rows have no label
    at_failure_rate: its figures at the real failure rate, as given or as estimated
    before_corrections: its figures without the user's corrections
    scale: its agreement on a scale of grades
    score: how well its scores part passes from failures
    alt_test: whether it could stand in for one of three or more people
    position: its bias towards the first or second output of a pair
    biases: for pairs, its leanings for the longer output and for each system
    groups: its figures for each group of rows
    dev: with a split, its figures on the rows that are not test rows
    test: its figures on a workspace's test rows, once those have been asked for
    patterns: where its errors gather, if that was asked for
    systems: each system's true pass rate, mean grade or rating, and its ranks
    differences: each system against the baseline
    win_rate: for pairs, A's true share of the wins, with a tie as half of one
    people: the agreement of the people who rated its criterion, where there are several criteria
    """

    name: str
    compared: int
    left_out: int
    labels: list[str]
    counts: list[list[int]]
    agreement: Figure
    kappa: Kappa
    lazy_agreement: float
    failures_caught: Figure
    flags_right: Figure
    passes_confirmed: Figure
    passes_right: Figure
    verdict: TrustVerdict
    chance_meets_bar: float | None
    headline: str
    crashed: int
    sample: Sample
    judge_says: float | None
    warnings: list[Note]
    criterion: str | None = None
    bar: "TrustBar | None" = None
    version: str | None = None
    model: str | None = None
    prompt_hash: str | None = None
    members: list[str] | None = None
    record: Record | None = None
    batch: Batch | None = None
    unread: Unread | None = None
    clusters: Clusters | None = None
    pass_rate: PassRate | None = None
    at_failure_rate: Summary | None = None
    before_corrections: Summary | None = None
    scale: Scale | None = None
    score: Score | None = None
    alt_test: AltTest | None = None
    position: Position | None = None
    biases: list[Bias] | None = None
    groups: list[Group] | None = None
    dev: Summary | None = None
    test: Summary | None = None
    patterns: list[ErrorPattern] | None = None
    systems: list[System] | None = None
    differences: list[Difference] | None = None
    win_rate: PassRate | None = None
    people: People | None = None


@dataclass(frozen=True, kw_only=True)
class ColumnUse:
    """What one column was used for.

    name: its header
    role: its use
    why: the reason, as a sentence
    """

    name: str
    role: Role
    # Two reports of the same figures are equal, however their columns were found.
    why: str = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How the input was read.

    rows: how many items it has
    notes: remarks, each with a stable `code` and a `text`
    columns: every column's use
    """

    rows: int
    notes: list[Note]
    columns: list[ColumnUse]


@dataclass(frozen=True, kw_only=True)
class Results:
    """All that a check finds.

    format: the version of the JSON's layout
    reading: how the input was read
    judges: one for each judge
    bar: the bar for trust that the verdicts follow
    comparisons: the first judge against each later one, where there are several
    test_comparisons: on a workspace's test rows, each scored judge against the one before it
    stability: how far the judges differ, where they are reruns of one
    people: the people's agreement with each other, where there are several
    """

    format: int = 1
    reading: Reading
    judges: list[Judge]
    bar: TrustBar
    comparisons: list[Comparison] | None = None
    test_comparisons: list[Comparison] | None = None
    stability: Stability | None = None
    people: People | None = None
