"""How far a comparison is from being settled, and what to do next."""

from judgewise.base.wording import counted, listed, named
from judgewise.present.systems.units import Unit
from judgewise.present.view import Settling
from judgewise.results.systems.result import SystemsResult
from judgewise.results.systems.settling import Outlook, Progress
from judgewise.stats.looks import (
    PLANNED_LOOKS,
)

_PLAN = (
    f"The answer changes only at {listed([str(look) for look in PLANNED_LOOKS])} inputs, each time "
    "at the 99% level, since looking after every label would often name a false winner."
)


_STATES = {
    "by-human": "Rows that were not chosen at random cannot be mixed with rows that are dealt.",
    "counted-lines": "Lines that stand for several rows cannot be labelled here.",
    "hangs-on-lost": "To settle it, see to the missing outputs. The rest need no more labels.",
    "settled": "It is settled, and needs no more labels.",
    "ranks-open": "Each gap to the baseline is settled.",
    "last-look": "That was the last planned look.",
    "all-labelled": "Every input is labelled.",
}


def settling(found: SystemsResult, progress: Progress) -> Settling:
    return {
        "dealt": found.dealt,
        "look": progress.look,
        "text": _text(progress, Unit.of(found.scale), several=len(found.differences) > 1),
        "plan": _PLAN,
        "looks": len(PLANNED_LOOKS),
        "withheld": found.dealt > found.used,
    }


def _text(progress: Progress, unit: Unit, *, several: bool) -> str:
    if progress.outlook:
        return _outlook(progress.outlook, unit, several=several)
    state = _STATES[progress.state]
    if progress.state == "ranks-open" and progress.look:
        return f"{state} More labels would narrow the ranks."
    if progress.state not in ("last-look", "all-labelled"):
        return state
    if progress.largest_gap is None:
        return f"{state} An answer needs more inputs."
    largest = unit.in_points(progress.largest_gap)
    return f"{state} A gap of up to {largest} is still possible, and a larger one is unlikely."


def _outlook(outlook: Outlook, unit: Unit, *, several: bool) -> str:
    found, gap, assumed, needed, most, shown = outlook
    whose = "The judge sees" if found.difference.value is None else "The labels so far suggest"
    which = f" for {named(found.second)}" if several else ""
    seen = f"{whose} {f'a gap of {unit.in_points(gap)}' if gap else 'no gap'}{which}."
    usual = (
        "misses by about a quarter of the scale" if unit.graded else "is right nine times in ten"
    )
    assuming = f", if the judge {usual}" * assumed
    if needed is None:
        return (
            f"{seen} That is unlikely to be settled here, where {counted(most, 'labelled input')} "
            f"would settle a gap of about {unit.in_points(shown)}{assuming}. Labels will still "
            "show how large the true gap can be."
        )
    return f"{seen} A gap of that size needs about {needed} labelled inputs to settle{assuming}."
