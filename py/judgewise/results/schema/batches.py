"""A batch beside its check, and the verdicts that may go unread."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from judgewise.ratings.confidence import ConfidenceKind
from judgewise.recipe.recipe import MeaningChoices
from judgewise.results.schema.figures import Figure

BatchChange: TypeAlias = Literal["pass-rate", "crashes", "gaps", "model", "prompt"]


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
