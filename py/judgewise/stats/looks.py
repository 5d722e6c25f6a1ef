"""Labelling until a comparison is settled: when to look, and how many labels it may need."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import Literal, NamedTuple, TypeAlias

from judgewise.stats.counts import Interval
from judgewise.stats.gaps import Gap
from judgewise.stats.significance import LEVEL, holm, quantile
from judgewise.stats.systems import FEWEST_LABELS, usual_miss

LookOutcome: TypeAlias = Literal["better", "worse", "cannot-tell"]

# Looking after every label would name a false winner far too often.
PLANNED_LOOKS = (20, 40, 80, 160, 320)
# With no labels to go by, the judge is taken to be wrong about one output in ten.
_USUAL_SPREAD = 2 * 0.1 * 0.9
# The normal quantile of four times in five.
_POWER = 0.8416212335729143


class Noise(NamedTuple):
    """The variance of a gap is `labels` / labelled inputs + `inputs`."""

    labels: float
    inputs: float


def outcomes(gaps: Sequence[Gap | None], looks: int = 1) -> list[LookOutcome]:
    """What each gap shows, after Holm's correction over those that are defined."""
    adjusted = iter(holm([gap.p_value for gap in gaps if gap]))
    return [
        ("better" if gap.value > 0 else "worse")
        if gap and next(adjusted) < LEVEL / looks
        else "cannot-tell"
        for gap in gaps
    ]


def next_look(labelled: int) -> int | None:
    """The first planned look that lies ahead."""
    return next((look for look in PLANNED_LOOKS if look > labelled), None)


def last_look(labelled: int) -> int:
    """How many of the labelled inputs an answer may rest on. Past the plan's end, all do."""
    reached = [look for look in (0, *PLANNED_LOOKS) if look <= labelled]
    return labelled if next_look(labelled) is None else reached[-1]


def usual_noise(variance_of_verdicts: float, scale: Interval | None) -> Noise:
    """The noise to expect before any label, given the variance of the judge's own gap."""
    # A judge that is right nine times in ten passes on 80% of a difference between verdicts.
    spread = 2 * usual_miss(scale) ** 2 if scale else _USUAL_SPREAD
    return Noise(spread, 0.8**2 * variance_of_verdicts)


def inputs_needed(gap: float, noise: Noise, level: float) -> int | None:
    """The labelled inputs that show such a gap four times in five; None where none would."""
    room = (gap / (quantile(level) + _POWER)) ** 2 - noise.inputs
    return max(FEWEST_LABELS, ceil(noise.labels / room)) if room > 0 else None


def gap_shown(labelled: int, noise: Noise, level: float) -> float:
    """The gap that so many labelled inputs show four times in five."""
    return (quantile(level) + _POWER) * sqrt(noise.labels / labelled + noise.inputs)
