"""The verdict that stands, once a judge's crashes and the real mix of rows are allowed for."""

from dataclasses import replace
from typing import NamedTuple

from judgewise.base.labels import FAIL
from judgewise.ratings.pairing import Pairing
from judgewise.results.crashes import counted_against, with_crashes
from judgewise.results.figures import Evidence
from judgewise.results.real_mix import AtFailureRate
from judgewise.results.schema.analyses import Scale
from judgewise.results.schema.figures import Summary
from judgewise.stats import bar
from judgewise.stats.counts import Counts


class Crashes(NamedTuple):
    """The labelled rows with no verdict, and the table in which they count as mistakes."""

    rows: int
    table: Counts


class Ruling(NamedTuple):
    verdict: bar.TrustVerdict
    # That it truly meets the bar. None with too few labels, and on a scale.
    chance: float | None
    # The rows as they were counted, or at the real failure rate.
    evidence: Evidence
    # How many times as many labels would settle an unsure verdict, if any number would.
    times_to_settle: float | None = None
    # Where they alone cost it trust.
    crashes: Crashes | None = None
    scale: Scale | None = None

    @property
    def unsure(self) -> bool:
        return self.chance is not None and bar.UNLIKELY < self.chance < bar.SURE


_WORST_FIRST = ("too-few", "unreliable", "trends", "trust")


def summary_of(pairing: Pairing, evidence: Evidence) -> Summary:
    found = evidence.summary
    lost = found.verdict == "trust" and _missed_with_crashes(pairing, evidence)
    return replace(found, verdict="trends") if lost else found


def standing_ruling(
    pairing: Pairing, evidence: Evidence, real: AtFailureRate | None, *, chance: bool = True
) -> Ruling:
    """The lower of the rulings on the rows as counted and at the real failure rate.

    Without its `chance`, the verdict is the same and takes no draws.
    """
    ruling = _ruling(pairing, evidence, chance)
    if not real or ruling.verdict == "too-few":
        return ruling
    mixed = _ruling(pairing, real, chance)
    ranks = [(_WORST_FIRST.index(one.verdict), one.chance or 0) for one in (mixed, ruling)]
    return ruling if ranks[0] > ranks[1] or mixed.verdict == ruling.verdict != "trust" else mixed


def ruling_on_scale(evidence: Evidence, scale: Scale) -> Ruling:
    verdict = bar.scale_verdict(scale.quadratic_kappa.value, evidence.labelled)
    return Ruling(verdict, None, evidence, scale=scale)


def _ruling(pairing: Pairing, evidence: Evidence, chance: bool) -> Ruling:
    verdict = bar.verdict(evidence.counts, evidence.labelled, evidence.bar)
    if verdict == "too-few" or evidence.unseen:
        return Ruling("too-few", None, evidence)
    ruling = Ruling(verdict, evidence.chance_meets_bar if chance else None, evidence)
    if verdict == "trust" and (worst := _missed_with_crashes(pairing, evidence)):
        rows = sum(pairing.ratings.rows[pattern] for pattern in counted_against(pairing))
        return ruling._replace(verdict="trends", crashes=Crashes(rows, worst))
    return ruling._replace(times_to_settle=_times_to_settle(ruling)) if ruling.unsure else ruling


def _times_to_settle(ruling: Ruling) -> float | None:
    evidence = ruling.evidence
    guarded = bar.guarded_labels(evidence.labelled)
    times = bar.multiple_to_settle(evidence.redraw, guarded, evidence.bar)
    if times is not None and ruling.verdict == "trust" and evidence.pass_fail:
        # Nothing is called sure on fewer failures.
        return max(times, bar.ADVISED_FAILURES / evidence.labelled.effective(FAIL))
    return times


def _missed_with_crashes(pairing: Pairing, evidence: Evidence) -> Counts | None:
    """The table with the crashes as mistakes, if it misses the bar."""
    if isinstance(evidence, AtFailureRate):
        worst = (own := with_crashes(pairing, evidence.counted)) and evidence.mixed(own)
    else:
        worst = with_crashes(pairing, evidence)
    return (
        worst if worst and bar.verdict(worst, evidence.labelled, evidence.bar) != "trust" else None
    )
