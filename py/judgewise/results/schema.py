"""The parts of a Report. Their fields are the keys of its JSON.

A field that defaults to None is in the JSON only where it applies. Until `present/` has worded
them, a `why` is a Reason and a name may be a RowText.
"""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from judgewise.base.notes import Note
from judgewise.ratings.confidence import ConfidenceKind
from judgewise.recipe.choices import Role, Sample
from judgewise.recipe.recipe import MeaningChoices
from judgewise.stats.bar import TrustVerdict

ComparisonOutcome: TypeAlias = Literal["better", "worse", "trade-off", "cannot-tell"]
BatchChange: TypeAlias = Literal["pass-rate", "crashes", "gaps", "model", "prompt"]
ErrorKind: TypeAlias = Literal["missed", "false-alarm", "wrong"]


@dataclass(frozen=True, kw_only=True)
class Figure:
    """An estimate with its interval, which is a 95% one unless `looks` widens it.

    value: the estimate, or None where it is undefined
    low: the interval's low end
    high: its high end
    why: the reason, where it is undefined
    """

    value: float | None
    low: float | None
    high: float | None
    why: str | None = None


@dataclass(frozen=True, kw_only=True)
class Bounds:
    """An interval.

    low: its low end, or None where it is undefined
    high: its high end
    """

    low: float | None
    high: float | None


@dataclass(frozen=True, kw_only=True)
class Kappa(Figure):
    """Cohen's kappa, as a Figure.

    large_sample: the textbook interval, which is too narrow with few rows
    """

    large_sample: Bounds


@dataclass(frozen=True, kw_only=True)
class PassRate(Figure):
    """A rate corrected for the judge's mistakes, as a Figure.

    judge_says: the rate by the verdicts alone
    method: how it was corrected
    """

    judge_says: float
    method: Literal["stratified", "rogan-gladen"]


@dataclass(frozen=True, kw_only=True)
class Summary:
    """The main figures under some other assumption.

    agreement: the share of rows on which both gave the same label
    kappa: Cohen's kappa
    failures_caught: of the person's failures, the share that the judge failed
    flags_right: of the judge's failures, the share that the person failed
    passes_confirmed: of the person's passes, the share that the judge passed
    verdict: the verdict that these figures give
    """

    agreement: float | None
    kappa: float | None
    failures_caught: float | None
    flags_right: float | None
    passes_confirmed: float | None
    verdict: TrustVerdict


@dataclass(frozen=True, kw_only=True)
class Clusters:
    """Rows that are not independent, such as the runs of one input or the items of a rubric.

    column: the column whose value a cluster's rows share
    count: how many clusters the compared rows come in
    effective_rows: how many independent rows those are worth
    effective_failures: the same for the person's failures
    whole: the figures for whole clusters, each of which passes if all its rows do
    """

    column: str
    count: int
    effective_rows: int
    effective_failures: int | None = None
    whole: Summary | None = None


@dataclass(frozen=True, kw_only=True)
class Scale:
    """Agreement on a scale of grades.

    linear_kappa: kappa that weighs a miss by its distance
    quadratic_kappa: kappa that weighs a miss by its distance squared
    within_one: the share of grades at most one point from the person's
    mean_difference: the judge's grade less the person's, on average
    spearman: Spearman's rank correlation
    kendall: Kendall's tau-b
    spearman_against_mean: Spearman's, against several people's mean grade
    kendall_against_mean: Kendall's, against that mean
    """

    linear_kappa: Figure
    quadratic_kappa: Figure
    within_one: float
    mean_difference: float
    spearman: float | None
    kendall: float | None
    spearman_against_mean: float | None = None
    kendall_against_mean: float | None = None


@dataclass(frozen=True, kw_only=True)
class Score:
    """A judge's scores beside labels of pass and fail.

    auc: the area under the ROC curve
    best_threshold: the threshold that gives the highest kappa on these rows
    threshold: the one in use
    best_kappa: kappa at the best threshold
    cross_validated: what tuning the threshold gives on rows that it was not tuned on
    """

    auc: float | None
    best_threshold: float | None
    threshold: float
    best_kappa: float | None
    cross_validated: Summary | None = None


@dataclass(frozen=True, kw_only=True)
class AltTest:
    """The alternative annotator test: could the judge stand in for one of the people?

    winning_rate: the share of the people whom it could replace
    advantage: the chance that it matches the others at least as well as a person does
    passes: whether it could replace half of them or more
    lazy_passes: the same for a judge that always gives the commonest label
    lazy_winning_rate: that judge's winning rate
    lazy_advantage: that judge's advantage
    """

    winning_rate: float
    advantage: float
    passes: bool
    lazy_passes: bool
    lazy_winning_rate: float
    lazy_advantage: float


@dataclass(frozen=True, kw_only=True)
class Position:
    """How a judge's verdicts on pairs change with the order of the two outputs.

    compared: the pairs that it judged in both orders
    consistent: those on which it gave the same verdict
    first_both_times: those on which it chose whichever came first
    second_both_times: those on which it chose whichever came second
    """

    compared: int
    consistent: int
    first_both_times: int
    second_both_times: int


@dataclass(frozen=True, kw_only=True)
class Group:
    """The figures for one group of rows.

    name: the value that its rows share
    compared: its rows that have a label and a verdict
    agreement: as for a Judge
    kappa: as for a Judge
    failures_caught: as for a Judge
    passes_confirmed: as for a Judge
    stands_out: whether it differs from the rest by more than chance would give
    mean_difference: on a scale, the judge's mean grade less the person's
    """

    name: str
    compared: int
    agreement: Figure
    kappa: Figure
    failures_caught: Figure
    passes_confirmed: Figure
    stands_out: bool
    mean_difference: float | None = None


@dataclass(frozen=True, kw_only=True)
class Bias:
    """How often the judge and the people pick one kind of output, where both pick a winner.

    kind: "length" for the longer output, or "system" for one system's
    name: "longer", or the system's name
    judge: the share of those pairs in which the judge picked it
    people: the share in which the people did
    p_value: McNemar's exact test, after Holm's correction over all of the judge's biases
    """

    kind: Literal["length", "system"]
    name: str
    judge: float
    people: float
    p_value: float


@dataclass(frozen=True, kw_only=True)
class System:
    """One system, or one period.

    name: its value in the system column, or the period's first day or month
    rows: how many rows it has
    labelled: those with a label from the file, or given blind to a dealt row
    judge_says: its pass rate, mean grade or rating by the verdicts alone; None with no verdict
    pass_rate: the share that really worked
    failures_caught: of its labelled failures, the share that the judge failed
    passes_confirmed: of its labelled passes, the share that the judge passed
    rank: its best and worst rank, for all systems at once; None where it is not ranked
    mean_grade: for grades with no pass mark, the mean that people would give
    rating: for pairs, its Bradley-Terry rating, centred on 1,000
    """

    name: str
    rows: int
    labelled: int
    judge_says: float | None
    pass_rate: Figure
    failures_caught: Figure
    passes_confirmed: Figure
    rank: list[int] | None = None
    mean_grade: Figure | None = None
    rating: Figure | None = None


@dataclass(frozen=True, kw_only=True)
class Difference:
    """One system against the baseline.

    first: the baseline's name
    second: the other system's
    paired: the inputs that both answered, or 0 where they are compared as separate samples
    judge_says: the second's pass rate or mean grade less the first's, by the verdicts alone
    difference: the same, corrected by the labels
    outcome: how the second stands, after Holm's correction over all the differences
    with_lost: the difference's range, if the outputs that only one has lost were failures
    """

    first: str
    second: str
    paired: int
    judge_says: float | None
    difference: Figure
    outcome: Literal["better", "worse", "cannot-tell"]
    with_lost: Bounds | None = None


@dataclass(frozen=True, kw_only=True)
class PairOfPeople:
    """Two people's agreement.

    first: one person's column
    second: the other's
    kappa: Cohen's kappa on the rows that both labelled
    """

    first: str
    second: str
    kappa: float | None


@dataclass(frozen=True, kw_only=True)
class People:
    """How well several people agree with each other.

    raters: how many there are
    ties: the rows on which they have no majority
    alpha: Krippendorff's alpha
    fleiss: Fleiss' kappa, where every row has as many ratings
    alpha_level: whether alpha takes the labels as named or as ordered
    pairs: each two of them
    """

    raters: int
    ties: int
    alpha: float | None
    fleiss: float | None
    alpha_level: Literal["nominal", "ordinal"]
    pairs: list[PairOfPeople]


@dataclass(frozen=True, kw_only=True)
class ErrorPattern:
    """Rows that have something in common, and more than their share of the errors.

    kind: "missed" among failures, "false-alarm" among passes, or "wrong" among other labels
    column: where they have it in common
    value: the value or the word, or None for a length, a range or digits
    text: the finding as a sentence
    rows: the rows of that human label that have it
    wrong: how many of those the judge got wrong
    other_rows: the label's other rows
    other_wrong: how many of those it got wrong
    p_value: Fisher's one-sided test of those counts, before allowing for the search
    """

    kind: ErrorKind
    column: str
    value: str | None
    text: str
    rows: int
    wrong: int
    other_rows: int
    other_wrong: int
    p_value: float


@dataclass(frozen=True, kw_only=True)
class Record:
    """What a later batch is compared with, beside `judge_says` and `crashed`.

    rows: all the rows, with any that are known only as counts
    verdicts: those of them that have a verdict
    effective_rows: the independent rows that `judge_says` is worth; 0 if they are no fair sample
    meanings: how its verdicts were read; None if that needs the people's grades
    """

    rows: int
    verdicts: int
    effective_rows: float
    meanings: MeaningChoices | None


@dataclass(frozen=True, kw_only=True)
class Batch:
    """These rows beside an earlier check of the judge.

    rows: how many there are
    judge_says: the share that it passed, of those with a verdict
    checked_says: the same in the earlier check
    p_value: Fisher's two-sided test of those two, on effective rows
    moved: whether anything has changed
    changes: what has: its "pass-rate", "crashes", "gaps", "model" or "prompt"
    if_unchanged: the true pass rate if the judge errs as it did, which passes no gate
    """

    rows: int
    judge_says: float | None
    checked_says: float
    p_value: float
    moved: bool
    changes: list[BatchChange]
    if_unchanged: Figure


@dataclass(frozen=True, kw_only=True)
class UnreadCut:
    """The verdicts that are at least so sure.

    at_least: their least confidence, or None for all the verdicts
    share: their share of the judged rows
    wrong: the share of them that is wrong; each end is one-sided, at the cut's own level
    """

    at_least: float | None
    share: float
    wrong: Figure


@dataclass(frozen=True, kw_only=True)
class Unread:
    """The verdicts that nobody needs to read.

    share: their share of the judged rows; 0 where no rule is safe
    wrong: the share of them that is wrong, whose high end is within the limit
    rule: which they are, or why there is no rule, as a sentence
    limit: the share that may be wrong
    by: what says how sure a verdict is: a "column", a jury's "margin", a "score" or "none"
    cuts: every rule that was tried, the narrowest first
    column: that column
    more_labels: how many more labels a rule would take, where there is none yet
    """

    share: float
    wrong: Figure
    rule: str
    limit: float
    by: ConfidenceKind
    cuts: list[UnreadCut]
    column: str | None = None
    more_labels: int | None = None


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
class Change:
    """How a second judge differs from the first on some rows.

    fixed: the rows that only the second gets right
    broken: the rows that only the first gets right
    p_value: McNemar's exact test of those two counts
    """

    fixed: int
    broken: int
    p_value: float


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """Two judges on the rows that both judged.

    first: the first judge's name
    second: the second's
    fixed: the rows that only the second gets right
    broken: the rows that only the first gets right
    p_value: McNemar's exact test, after Holm's correction
    failures: the same for the person's failures alone
    outcome: how the second stands; on a scale, by quadratic kappa
    quadratic_p_value: on a scale, the paired test of the two kappas, after Holm's correction
    """

    first: str
    second: str
    fixed: int
    broken: int
    p_value: float
    failures: Change
    outcome: ComparisonOutcome
    quadratic_p_value: float | None = None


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
class Stability:
    """How far reruns of one judge differ.

    runs: how many there are
    compared: the rows that have a verdict from two or more
    flipped: those of them on which the runs differ
    flip_rate: their share
    majority: the figures of the verdict that most runs gave
    """

    runs: int
    compared: int
    flipped: int
    flip_rate: Figure
    majority: Summary | None = None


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
