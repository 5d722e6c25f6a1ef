"""A system's extra lost outputs, counted as failures.

A judge often crashes on just the outputs that went wrong, and a run that broke leaves no row.
"""

from dataclasses import replace
from typing import NamedTuple

from judgewise.ratings.outputs import Judged
from judgewise.ratings.roster import SystemRows
from judgewise.results.schema.figures import Bounds
from judgewise.results.schema.systems import Difference
from judgewise.stats.counts import Interval


class Lost(NamedTuple):
    """The system that has lost more outputs, and the share that it has lost beyond the other."""

    fewer: str
    more: str
    share: float
    # Otherwise only whole rows are missing.
    lacks_verdicts: bool
    # How far a failure lies under a pass, or the lowest grade under the highest.
    most: float


def lost_between(judged: Judged, baseline: SystemRows, rival: SystemRows, most: float) -> Lost:
    # A weighted sample leaves rows out on purpose.
    is_whole = not judged.roster.period and not judged.check.ratings.design.weighted
    same_inputs = is_whole and judged.roster.is_paired(baseline, rival)
    kept = {}
    for system in (baseline, rival):
        judged_outputs = sum(judged.outputs(system).values())
        with_verdict = judged_outputs / (judged_outputs + judged.unseen(system) or 1)
        kept[system] = len(system.first_runs) if same_inputs else 1, with_verdict
    fewer, more = sorted(kept, key=lambda system: kept[system][0] * kept[system][1])
    rows, verdicts = (
        own / other if other else 1 for own, other in zip(kept[fewer], kept[more], strict=True)
    )
    titles = judged.roster.titles
    return Lost(titles[fewer.name], titles[more.name], 1 - rows * verdicts, verdicts < 1, most)


def at_worst(gap: Interval, lost: Lost, second: str) -> Interval:
    """The range of the second system's lead, if the lost outputs failed beside passes."""
    if lost.fewer == second:
        return Interval((1 - lost.share) * gap.low - lost.share * lost.most, gap.high)
    return Interval(gap.low, (1 - lost.share) * gap.high + lost.share * lost.most)


def as_failures(found: Difference, lost: Lost) -> Difference:
    """The difference with that range."""
    low, high = found.difference.low, found.difference.high
    if not lost.share or low is None or high is None:
        return found
    low, high = at_worst(Interval(low, high), lost, found.second)
    outcome = "cannot-tell" if low <= 0 <= high else found.outcome
    return replace(found, with_lost=Bounds(low=low, high=high), outcome=outcome)


def lost_outputs_matter(found: Difference, margin: float | None) -> bool:
    """Whether the lost outputs cost a system its lead, or the gate."""
    low, worst = found.difference.low or 0, (found.with_lost and found.with_lost.low) or 0
    misses_gate = margin is not None and found.with_lost and worst < -margin <= low
    return hangs_on_lost(found) or bool(misses_gate)


def hangs_on_lost(found: Difference) -> bool:
    """Whether the compared outputs show a gap, which the lost ones could undo."""
    gap, lost = found.difference, found.with_lost
    if not lost or not (lost.low or 0) <= 0 <= (lost.high or 0):
        return False
    return (gap.low or 0) > 0 or (gap.high or 0) < 0
