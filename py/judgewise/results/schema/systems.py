"""Systems, and the differences between them."""

from dataclasses import dataclass
from typing import Literal

from judgewise.results.schema.figures import Bounds, Figure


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
