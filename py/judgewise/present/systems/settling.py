"""How far a comparison is from being settled, and what to do next."""

from collections.abc import Sequence
from math import ceil

from judgewise.base.wording import counted, listed, quoted
from judgewise.present.systems.sentences import hangs_on_lost, in_points
from judgewise.present.view import Settling
from judgewise.results.schema import Difference
from judgewise.results.systems.comparing import Compared, Rival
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

_PLAN = (
    f"The answer comes only at {listed([str(look) for look in PLANNED_LOOKS])} inputs, each time "
    "at the 99% level, since looking after every label would often name a false winner."
)


def settling(compared: Compared, dealt: int, *, more_to_label: bool) -> Settling:
    """How far the comparison is from settled, after `dealt` inputs were labelled on the page."""
    still_open = [
        (rival, found)
        for rival, found in zip(compared.rivals, compared.differences, strict=True)
        if found.outcome == "cannot-tell" and not hangs_on_lost(found)
    ]
    look = next_look(dealt) if still_open and more_to_label else None
    if compared.sample == "by-human":
        look, text = None, "Rows chosen by their label cannot be mixed with rows dealt at random."
    elif compared.judged.check.tally.weights and still_open:
        look, text = None, "Lines that stand for several rows cannot be labelled here."
    elif not still_open and any(map(hangs_on_lost, compared.differences)):
        text = "To settle it, see to the missing outputs. The rest need no more labels."
    elif not still_open:
        text = "It is settled, and needs no more labels."
    elif look is None:
        text = _after_the_last([found for _, found in still_open], more_to_label)
    else:
        text = _estimate(compared, *max(still_open, key=lambda both: abs(_likely_gap(both[1]))))
    return {
        "dealt": dealt,
        "look": look,
        "text": text,
        "plan": _PLAN,
        "looks": len(PLANNED_LOOKS),
        "withheld": compared.withheld,
    }


def _after_the_last(still_open: Sequence[Difference], more_to_label: bool) -> str:
    done = "That was the last planned look." if more_to_label else "Every input is labelled."
    ends = [end for d in still_open for end in (d.difference.low, d.difference.high) if end]
    if not ends:
        return f"{done} An answer needs more inputs."
    largest = in_points(max(ends, key=abs))
    return f"{done} A gap of up to {largest} is still possible, and a larger one is unlikely."


def _likely_gap(found: Difference) -> float:
    return found.judge_says if found.difference.value is None else found.difference.value


def _estimate(compared: Compared, rival: Rival, found: Difference) -> str:
    gap, level = _likely_gap(found), LEVEL / len(PLANNED_LOOKS) / len(compared.rivals)
    noise = _noise(rival)
    needed = inputs_needed(gap, noise, level)
    whose = "The judge sees" if found.difference.value is None else "The labels so far suggest"
    which = f" for {quoted(found.second)}" if len(compared.rivals) > 1 else ""
    seen = f"{whose} {f'a gap of {in_points(gap)}' if gap else 'no gap'}{which}."
    most = min(PLANNED_LOOKS[-1], *(sum(outputs.rows.values()) for outputs in rival.sides))
    assuming = "" if rival.pairs and rival.gap else ", if the judge is right nine times in ten"
    if needed is None or needed > most:
        shown = in_points(min(1, gap_shown(max(most, 1), noise, level)))
        return (
            f"{seen} That is unlikely to be settled here, where {counted(most, 'labelled input')} "
            f"would settle a gap of about {shown}{assuming}. Labels will still show how large the "
            "true gap can be."
        )
    about = min(most, 10 * ceil(needed / 10))
    return f"{seen} A gap of that size needs about {about} labelled inputs to settle{assuming}."


def _noise(rival: Rival) -> Noise:
    if rival.design and rival.gap:
        return measured_noise(rival.design)
    if rival.design:
        gaps = rival.design.by(lambda pair: float((pair[1].judge or 0) - (pair[0].judge or 0)))
        return usual_noise(mean_and_error(gaps)[1] ** 2)
    said = (own.by(lambda o: None if o.judge is None else float(o.judge)) for own in rival.sides)
    return usual_noise(sum(mean_and_error(own)[1] ** 2 for own in said))
