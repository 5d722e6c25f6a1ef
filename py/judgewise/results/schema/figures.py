"""An estimate with its interval, and the main figures together."""

from dataclasses import dataclass
from typing import Literal

from judgewise.stats.bar import TrustVerdict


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
