"""The further analyses of a judge, of several judges, and of the people."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from judgewise.results.schema.figures import Figure, Summary

ErrorKind: TypeAlias = Literal["missed", "false-alarm", "wrong"]
ComparisonOutcome: TypeAlias = Literal["better", "worse", "trade-off", "cannot-tell"]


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
