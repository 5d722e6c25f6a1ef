"""How far a comparison of systems is from being settled."""

from math import ceil
from typing import Literal, NamedTuple

from judgewise.ratings.shared_inputs import dot
from judgewise.results.schema.systems import Difference
from judgewise.results.systems.comparing import Compared, Rival
from judgewise.results.systems.lost import hangs_on_lost
from judgewise.results.systems.rounds import Look
from judgewise.stats.design import Design
from judgewise.stats.looks import (
    PLANNED_LOOKS,
    Noise,
    gap_shown,
    inputs_needed,
    next_look,
    usual_noise,
)
from judgewise.stats.significance import LEVEL
from judgewise.stats.systems import Influence, Output, judge_says, labels_in, spread


class Outlook(NamedTuple):
    """What it would take to settle the largest gap that is still open."""

    found: Difference
    gap: float
    # No labels bear on the noise yet, so a usual judge is assumed.
    assumed: bool
    # The inputs that it needs, or None if that is more than the `most` that can be labelled.
    needed: int | None
    most: int
    # The gap that those would settle.
    gap_shown: float


class Progress(NamedTuple):
    state: Literal[
        "open",
        "ranks-open",
        "settled",
        "hangs-on-lost",
        "last-look",
        "all-labelled",
        "by-human",
        "counted-lines",
    ]
    # The next look, if more labels are called for.
    look: int | None = None
    outlook: Outlook | None = None
    # Once labelling is over, the largest gap that is still possible.
    largest_gap: float | None = None


def progress(compared: Compared, labelling: Look) -> Progress:
    more_to_label = labelling.more_to_label
    still_open = [
        (rival, found)
        for rival, found in zip(compared.rivals, compared.differences, strict=True)
        if found.outcome == "cannot-tell" and not hangs_on_lost(found)
    ]
    if compared.sample == "by-human" or (compared.judged.scale and compared.sample != "random"):
        return Progress("by-human")
    counted = compared.judged.check.tally.weights
    look = next_look(labelling.dealt) if more_to_label and not counted else None
    if not still_open:
        if any(map(hangs_on_lost, compared.differences)):
            return Progress("hangs-on-lost")
        tied = any(best < worst for best, worst in compared.ranks.values())
        return Progress("ranks-open", look) if tied else Progress("settled")
    if counted:
        return Progress("counted-lines")
    if look:
        widest = max(still_open, key=lambda both: abs(_likely_gap(both[1])))
        return Progress("open", look, _outlook(compared, *widest))
    ends = [end for _, d in still_open for end in (d.difference.low, d.difference.high) if end]
    largest = max(ends, key=abs, default=None)
    return Progress("last-look" if more_to_label else "all-labelled", largest_gap=largest)


def _outlook(compared: Compared, rival: Rival, found: Difference) -> Outlook:
    gap, level = _likely_gap(found), LEVEL / len(PLANNED_LOOKS) / len(compared.rivals)
    noise = _noise(compared, rival)
    needed = inputs_needed(gap, noise, level)
    both = compared.baseline, rival.system
    most = min(PLANNED_LOOKS[-1], *(len(compared.shared.rows[system]) for system in both))
    return Outlook(
        found,
        gap,
        assumed=not rival.gap,
        needed=None if needed is None or needed > most else min(most, 10 * ceil(needed / 10)),
        most=most,
        gap_shown=min(compared.most, gap_shown(max(most, 1), noise, level)),
    )


def _likely_gap(found: Difference) -> float:
    return (found.judge_says if found.difference.value is None else found.difference.value) or 0


def _noise(compared: Compared, rival: Rival) -> Noise:
    """What the labels so far show, or what a usual judge would give."""
    shared, both = compared.shared, (compared.baseline, rival.system)
    designs = [shared.designs[system] for system in both]
    fitted = [compared.estimates[s].fitted for s in both] if rival.gap else [*map(_said, designs)]
    of_verdicts = sum(map(spread, designs, fitted))
    if rival.pairs:
        of_verdicts = max(0.0, of_verdicts - 2 * dot(*map(shared.summed, both, fitted)))
    if not rival.gap:
        return usual_noise(of_verdicts, compared.judged.scale)
    variance, labels = rival.gap.below * rival.gap.above, min(labels_in(d.rows) for d in designs)
    return Noise(max(0.0, variance - of_verdicts) * labels, of_verdicts)


def _said(design: Design[Output]) -> Influence:
    """Each output's influence on the judge's own figure."""
    mean, outputs = judge_says(design.rows) or 0, sum(design.rows.values())
    return {o: 0.0 if o.judge is None else (o.judge - mean) / outputs for o in design.rows}
