"""The verdict that stands, once a judge's crashes and the real mix of rows are allowed for."""

from dataclasses import replace

from judgewise.base.wording import counted
from judgewise.present.phrases import percent
from judgewise.present.real_mix import AtFailureRate
from judgewise.present.verdict import Ruling, lost_by_crashes, rule_on
from judgewise.ratings.pairing import Pairing
from judgewise.results.crashes import counted_against, with_crashes
from judgewise.results.figures import Evidence
from judgewise.results.schema import Summary
from judgewise.stats import bar
from judgewise.stats.counts import Counts

_WORST_FIRST = ("too-few", "unreliable", "trends", "trust")


def summary_of(pairing: Pairing, evidence: Evidence) -> Summary:
    found = evidence.summary
    lost = found.verdict == "trust" and _missed_with_crashes(pairing, evidence)
    return replace(found, verdict="trends") if lost else found


def standing_ruling(pairing: Pairing, evidence: Evidence, real: AtFailureRate | None) -> Ruling:
    """The lower of the rulings on the rows as counted and at the real failure rate."""
    ruling = _ruling(pairing, evidence)
    if not real or ruling.verdict == "too-few":
        return ruling
    mixed = _ruling(pairing, real)
    ranks = [(_WORST_FIRST.index(one.verdict), one.chance or 0) for one in (mixed, ruling)]
    if ranks[0] > ranks[1] or mixed.verdict == ruling.verdict != "trust":
        return ruling
    where = f"This verdict is for the real mix, where {percent(real.rate)} of results fail."
    return mixed._replace(detail=f"{where} {mixed.detail} The labelled rows' own figures follow.")


def _ruling(pairing: Pairing, evidence: Evidence) -> Ruling:
    ruling = rule_on(evidence)
    if ruling.verdict != "trust" or not (worst := _missed_with_crashes(pairing, evidence)):
        return ruling
    rows = sum(pairing.ratings.rows[pattern] for pattern in counted_against(pairing))
    return lost_by_crashes(ruling, evidence, worst, counted(rows, "labelled row"))


def _missed_with_crashes(pairing: Pairing, evidence: Evidence) -> Counts | None:
    """The table with the crashes as mistakes, if it misses the bar."""
    if isinstance(evidence, AtFailureRate):
        worst = (own := with_crashes(pairing, evidence.counted)) and evidence.mixed(own)
    else:
        worst = with_crashes(pairing, evidence)
    return (
        worst if worst and bar.verdict(worst, evidence.labelled, evidence.bar) != "trust" else None
    )
