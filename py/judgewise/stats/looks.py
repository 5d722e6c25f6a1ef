"""Labelling until a comparison is settled: when to look, and how many labels it may need."""

from collections.abc import Sequence
from math import ceil, fsum, sqrt
from typing import Literal, NamedTuple, TypeAlias

from judgewise.stats.design import Design
from judgewise.stats.significance import LEVEL, holm
from judgewise.stats.systems import (
    FEWEST_LABELS,
    Gap,
    OutputPair,
    cell_estimates,
    gap_shrinkage,
    quantile,
    spread_between,
)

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


def is_between_looks(labelled: int) -> bool:
    return 0 < labelled < PLANNED_LOOKS[-1] and labelled not in PLANNED_LOOKS


def measured_noise(design: Design[OutputPair]) -> Noise:
    """The noise that the labels so far show."""
    cells, shrinkage = cell_estimates(design.rows), gap_shrinkage(design)
    within = fsum(cell.share * cell.spread for cell in cells)
    return Noise(within / shrinkage, spread_between(cells) / sum(design.rows.values()) / shrinkage)


def usual_noise(variance_of_verdicts: float) -> Noise:
    """The noise to expect before any label, given the variance of the judge's own gap."""
    # A judge that is right nine times in ten passes on 80% of a difference between verdicts.
    return Noise(_USUAL_SPREAD, 0.8**2 * variance_of_verdicts)


def inputs_needed(gap: float, noise: Noise, level: float) -> int | None:
    """The labelled inputs that show such a gap four times in five; None where none would."""
    room = (gap / (quantile(level) + _POWER)) ** 2 - noise.inputs
    return max(FEWEST_LABELS, ceil(noise.labels / room)) if room > 0 else None


def gap_shown(labelled: int, noise: Noise, level: float) -> float:
    """The gap that so many labelled inputs show four times in five."""
    return (quantile(level) + _POWER) * sqrt(noise.labels / labelled + noise.inputs)
