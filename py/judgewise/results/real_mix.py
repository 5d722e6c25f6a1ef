"""A judge where failures are as common as they really are, and not as they are in the sample."""

from fractions import Fraction
from functools import cached_property

from judgewise.base.labels import FAIL, PASS
from judgewise.recipe.choices import Settings
from judgewise.results.figures import Evidence
from judgewise.results.schema.figures import PassRate
from judgewise.stats.counts import Counts
from judgewise.stats.posterior import Draws
from judgewise.stats.sampling import at_failure_rate


class AtFailureRate(Evidence):
    """The same labels, weighted so that this share of the rows fails."""

    def __init__(self, counted: Evidence, rate: Fraction) -> None:
        super().__init__(counted.labelled, counted.strata, pool=counted.pool, bar=counted.bar)
        self.counted, self.rate, self.weighted = counted, rate, True
        self.counts = self.mixed(counted.counts)

    def mixed(self, counts: Counts) -> Counts:
        return at_failure_rate(counts, self.rate) or counts

    def redraw(self, times: float = 1, draws: int = 1_000) -> Draws:
        return self.counted.redraw(times, draws).with_share(FAIL, float(self.rate))

    @cached_property
    def independent(self) -> Evidence:
        return AtFailureRate(self.counted.independent, self.rate)


def real_mix(evidence: Evidence, choices: Settings, rate: PassRate | None) -> AtFailureRate | None:
    """At the failure rate that was given, or else estimated beside added failures."""
    counts = evidence.counts
    if not evidence.pass_fail or not 0 < counts.human_total(FAIL) < counts.total:
        return None
    if "failure_rate" in choices:
        return AtFailureRate(evidence, Fraction(str(choices["failure_rate"])))
    if not rate or rate.method != "rogan-gladen" or rate.value is None:
        return None
    failing = counts.human_total(FAIL) / Fraction(counts.total - counts.human_total(PASS))
    # An estimate that was clipped to none or all would leave one kind of row no weight.
    share = min(max(1 - rate.value, 0.001), 0.999)
    return AtFailureRate(evidence, Fraction(share).limit_denominator(10**6) * failing)
