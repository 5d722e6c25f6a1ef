"""How far a comparison of systems is from being settled."""

from math import ceil
from typing import Literal, NamedTuple

from judgewise.results.schema import Difference
from judgewise.results.systems.comparing import Compared, Rival
from judgewise.results.systems.lost import hangs_on_lost
from judgewise.stats.looks import (
    PLANNED_LOOKS,
    Noise,
    gap_shown,
    inputs_needed,
    measured_noise,
    next_look,
    usual_noise,
)
from judgewise.stats.significance import LEVEL, mean_and_error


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
        "open", "settled", "hangs-on-lost", "last-look", "all-labelled", "by-human", "counted-lines"
    ]
    # The next look, if more labels are called for.
    look: int | None = None
    outlook: Outlook | None = None
    # Once labelling is over, the largest gap that is still possible.
    largest_gap: float | None = None


def progress(compared: Compared, dealt: int, *, more_to_label: bool) -> Progress:
    """How it stands after `dealt` inputs were labelled on the page."""
    still_open = [
        (rival, found)
        for rival, found in zip(compared.rivals, compared.differences, strict=True)
        if found.outcome == "cannot-tell" and not hangs_on_lost(found)
    ]
    if compared.sample == "by-human":
        return Progress("by-human")
    if not still_open:
        lost = any(map(hangs_on_lost, compared.differences))
        return Progress("hangs-on-lost" if lost else "settled")
    if compared.judged.check.tally.weights:
        return Progress("counted-lines")
    if more_to_label and (look := next_look(dealt)):
        widest = max(still_open, key=lambda both: abs(_likely_gap(both[1])))
        return Progress("open", look, _outlook(compared, *widest))
    ends = [end for _, d in still_open for end in (d.difference.low, d.difference.high) if end]
    largest = max(ends, key=abs, default=None)
    return Progress("last-look" if more_to_label else "all-labelled", largest_gap=largest)


def _outlook(compared: Compared, rival: Rival, found: Difference) -> Outlook:
    gap, level = _likely_gap(found), LEVEL / len(PLANNED_LOOKS) / len(compared.rivals)
    noise = _noise(rival)
    needed = inputs_needed(gap, noise, level)
    most = min(PLANNED_LOOKS[-1], *(sum(outputs.rows.values()) for outputs in rival.sides))
    return Outlook(
        found,
        gap,
        assumed=not (rival.pairs and rival.gap),
        needed=None if needed is None or needed > most else min(most, 10 * ceil(needed / 10)),
        most=most,
        gap_shown=min(1, gap_shown(max(most, 1), noise, level)),
    )


def _likely_gap(found: Difference) -> float:
    return found.judge_says if found.difference.value is None else found.difference.value


def _noise(rival: Rival) -> Noise:
    if rival.design and rival.gap:
        return measured_noise(rival.design)
    if rival.design:
        gaps = rival.design.by(lambda pair: float((pair[1].judge or 0) - (pair[0].judge or 0)))
        return usual_noise(mean_and_error(gaps)[1] ** 2)
    said = (own.by(lambda o: None if o.judge is None else float(o.judge)) for own in rival.sides)
    return usual_noise(sum(mean_and_error(own)[1] ** 2 for own in said))
