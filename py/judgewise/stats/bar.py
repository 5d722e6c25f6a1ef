"""The bar that a judge must meet, and how surely it does."""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from judgewise.base.labels import FAIL, PASS
from judgewise.stats.counts import Counts, is_pass_fail, recall
from judgewise.stats.kappa import kappa
from judgewise.stats.posterior import Draws

TrustVerdict: TypeAlias = Literal["trust", "trends", "unreliable", "too-few"]

TRENDS_KAPPA = Fraction(2, 5)
MOSTLY_RIGHT_FLAGS = Fraction(3, 5)
FEWEST_ROWS = 30
ADVISED_ROWS = 50
ADVISED_FAILURES = 10
SURE = 0.9
UNLIKELY = 0.1

_MULTIPLES = (1.25, 1.5, 2, 3, 4, 6, 10, 20)


class Bar(NamedTuple):
    """What trust takes. Exact, since in floats the counts 24, 6, 1, 9 give a kappa under 0.6."""

    caught: Fraction = Fraction(4, 5)
    confirmed: Fraction = Fraction(4, 5)
    kappa: Fraction = Fraction(3, 5)

    def recall(self, label: str) -> Fraction:
        """The share of a label's rows that must be right. Named labels are held as failures are."""
        return self.confirmed if label == PASS else self.caught

    @property
    def trends(self) -> Fraction:
        """The kappa that watching trends needs, which is never more than trust needs."""
        return min(TRENDS_KAPPA, self.kappa)


USUAL = Bar()


def is_too_few(labelled: Counts) -> bool:
    no_failure = is_pass_fail(labelled) and not labelled.human_total(FAIL)
    return labelled.effective() < FEWEST_ROWS or len(labelled.human_labels) < 2 or no_failure


def guarded_labels(labelled: Counts) -> list[str]:
    """The labels that a trusted judge must get right as often as the bar says."""
    if is_pass_fail(labelled):
        return [FAIL, PASS]
    return [label for label in labelled.labels if labelled.human_total(label) >= ADVISED_FAILURES]


def weak_labels(counts: Counts, guarded: list[str], bar: Bar) -> list[str]:
    return [label for label in guarded if (recall(counts, label).value or 0) < bar.recall(label)]


def verdict(counts: Counts, labelled: Counts, bar: Bar) -> TrustVerdict:
    """The verdict on `counts`, which may be weighted. `labelled` holds the real rows."""
    beyond_chance = kappa(counts)
    if is_too_few(labelled) or beyond_chance is None:
        return "too-few"
    if beyond_chance >= bar.kappa and not weak_labels(counts, guarded_labels(labelled), bar):
        return "trust"
    return "trends" if beyond_chance >= bar.trends else "unreliable"


def scale_verdict(quadratic_kappa: float | None, labelled: Counts) -> TrustVerdict:
    """The verdict on grades. It is never trust, since a decision needs a pass mark."""
    if is_too_few(labelled) or quadratic_kappa is None:
        return "too-few"
    return "trends" if round(quadratic_kappa, 12) >= float(TRENDS_KAPPA) else "unreliable"


def chance_meets_bar(draws: Draws, guarded: list[str], bar: Bar) -> float:
    """The share of plausible tables that meet every condition of trust."""
    kappas, least_kappa = draws.kappa(), float(bar.kappa)
    meets = [value >= least_kappa for value in kappas]
    for label in guarded:
        recalls, least_recall = draws.recall(label), float(bar.recall(label))
        meets = [met and got >= least_recall for met, got in zip(meets, recalls, strict=False)]
    return sum(meets) / len(kappas)


def multiple_to_settle(
    redraw: Callable[[float], Draws], guarded: list[str], bar: Bar
) -> float | None:
    """How many times the labels would settle an unsure verdict, if the rates held."""
    for times in _MULTIPLES:
        if not UNLIKELY < chance_meets_bar(redraw(times), guarded, bar) < SURE:
            return times
    return None
