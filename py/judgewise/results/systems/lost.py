"""A system's extra lost outputs, counted as failures.

A judge often crashes on just the outputs that went wrong, and a run that broke leaves no row.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from judgewise.base.notes import Note
from judgewise.base.wording import quoted
from judgewise.present.systems.sentences import hangs_on_lost, rate
from judgewise.ratings.outputs import Judged
from judgewise.ratings.roster import System
from judgewise.results.schema import Bounds, Difference


class Lost(NamedTuple):
    """The system that has lost more outputs, and the share that it has lost beyond the other."""

    fewer: System
    more: System
    share: float
    # Otherwise only whole rows are missing.
    lacks_verdicts: bool


def lost_between(judged: Judged, baseline: System, rival: System) -> Lost:
    same_inputs = not judged.roster.period and judged.roster.is_paired(baseline, rival)
    kept = {}
    for system in (baseline, rival):
        judged_outputs = sum(judged.outputs(system).values())
        with_verdict = judged_outputs / (judged_outputs + judged.unseen(system))
        kept[system] = len(system.first_runs) if same_inputs else 1, with_verdict
    fewer, more = sorted(kept, key=lambda system: kept[system][0] * kept[system][1])
    rows, verdicts = (own / other for own, other in zip(kept[fewer], kept[more], strict=True))
    return Lost(fewer, more, 1 - rows * verdicts, verdicts < 1)


def as_failures(found: Difference, lost: Lost) -> Difference:
    """The difference with the range that it has if the lost outputs failed beside passes."""
    low, high = found.difference.low, found.difference.high
    if not lost.share or low is None or high is None:
        return found
    if lost.fewer.name == found.second:
        low = (1 - lost.share) * low - lost.share
    else:
        high = (1 - lost.share) * high + lost.share
    outcome = "cannot-tell" if low <= 0 <= high else found.outcome
    return replace(found, with_lost=Bounds(low=low, high=high), outcome=outcome)


def lost_notes(found: Difference, lost: Lost, margin: float | None) -> Iterator[Note]:
    """A warning where the lost outputs cost a system its lead, or the gate."""
    low, at_worst = found.difference.low or 0, (found.with_lost and found.with_lost.low) or 0
    misses_gate = margin is not None and found.with_lost and at_worst < -margin <= low
    if hangs_on_lost(found) or misses_gate:
        fewer = f"{rate(lost.share)} fewer"
        has = f"a verdict on {fewer} of its outputs" if lost.lacks_verdicts else f"{fewer} outputs"
        yield Note(
            "lost-outputs-matter",
            f"{quoted(lost.fewer.name)} has {has} than {quoted(lost.more.name)}, and the missing "
            "ones count as failures. Run or judge them again, or leave those inputs out for both.",
        )
