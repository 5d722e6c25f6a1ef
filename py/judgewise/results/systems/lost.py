"""A system's extra lost outputs, counted as failures.

A judge often crashes on just the outputs that went wrong, and a run that broke leaves no row.
"""

from dataclasses import replace
from typing import NamedTuple

from judgewise.ratings.outputs import Judged
from judgewise.ratings.roster import SystemRows
from judgewise.results.schema import Bounds, Difference


class Lost(NamedTuple):
    """The system that has lost more outputs, and the share that it has lost beyond the other."""

    fewer: str
    more: str
    share: float
    # Otherwise only whole rows are missing.
    lacks_verdicts: bool


def lost_between(judged: Judged, baseline: SystemRows, rival: SystemRows) -> Lost:
    same_inputs = not judged.roster.period and judged.roster.is_paired(baseline, rival)
    kept = {}
    for system in (baseline, rival):
        judged_outputs = sum(judged.outputs(system).values())
        with_verdict = judged_outputs / (judged_outputs + judged.unseen(system))
        kept[system] = len(system.first_runs) if same_inputs else 1, with_verdict
    fewer, more = sorted(kept, key=lambda system: kept[system][0] * kept[system][1])
    rows, verdicts = (own / other for own, other in zip(kept[fewer], kept[more], strict=True))
    titles = judged.roster.titles
    return Lost(titles[fewer.name], titles[more.name], 1 - rows * verdicts, verdicts < 1)


def as_failures(found: Difference, lost: Lost) -> Difference:
    """The difference with the range that it has if the lost outputs failed beside passes."""
    low, high = found.difference.low, found.difference.high
    if not lost.share or low is None or high is None:
        return found
    if lost.fewer == found.second:
        low = (1 - lost.share) * low - lost.share
    else:
        high = (1 - lost.share) * high + lost.share
    outcome = "cannot-tell" if low <= 0 <= high else found.outcome
    return replace(found, with_lost=Bounds(low=low, high=high), outcome=outcome)


def lost_outputs_matter(found: Difference, margin: float | None) -> bool:
    """Whether the lost outputs cost a system its lead, or the gate."""
    low, at_worst = found.difference.low or 0, (found.with_lost and found.with_lost.low) or 0
    misses_gate = margin is not None and found.with_lost and at_worst < -margin <= low
    return hangs_on_lost(found) or bool(misses_gate)


def hangs_on_lost(found: Difference) -> bool:
    """Whether the compared outputs show a gap, which the lost ones could undo."""
    gap, lost = found.difference, found.with_lost
    if not lost or not (lost.low or 0) <= 0 <= (lost.high or 0):
        return False
    return (gap.low or 0) > 0 or (gap.high or 0) < 0
