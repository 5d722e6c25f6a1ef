"""How far a subject's public record is for or against AI. The formulas are this project's own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import fsum
from typing import Literal, NamedTuple, TypeAlias

from judgewise.base.notes import Note
from judgewise.scoring.fields import unused_notes
from judgewise.scoring.signals import (
    SIDES,
    SIGNALS,
    SMOOTHING,
    STAKES,
    STATEMENTS_CEILING,
    STATEMENTS_HALF_WAY,
    StanceSide,
)
from judgewise.scoring.subject import SignalState, Subject, read_subject, read_weights, weights_for

StanceLabel: TypeAlias = Literal["undocumented", "torn", "for", "against"]

# A subject is torn when at least this share of the evidence cancels out.
TORN_SHARE = 0.5


@dataclass(frozen=True, slots=True)
class StancePart:
    """A signal, or one side's statements, of which `count` says how many there are.

    `weight` is before the stake and `evidence` after it. The parts' `points` add up to the score.
    """

    source: str
    side: StanceSide
    state: SignalState | None
    count: int | None
    weight: float
    evidence: float
    points: float


@dataclass(frozen=True, slots=True)
class Stance:
    name: str | None
    score: float
    pro: float
    anti: float
    confidence: float
    ambivalence: float
    label: StanceLabel
    multiplier: float
    parts: tuple[StancePart, ...]
    notes: tuple[Note, ...]


class _Weighed(NamedTuple):
    source: str
    side: StanceSide
    state: SignalState | None
    made: int | None
    weight: float


def stance_score(
    subject: Mapping[str, object], *, weights: Mapping[str, float] | None = None
) -> Stance:
    """A subject's stance, with `weights` in place of those of the same name.

    Raises InputError for what cannot be used.

    >>> round(stance_score({"signals": {"lawsuit": True}}).score, 1)
    -55.6
    """
    return score_subject(read_subject(subject), read_weights(weights))


def score_subject(subject: Subject, chosen: Mapping[str, float]) -> Stance:
    weights = weights_for(subject, chosen)
    multiplier = STAKES[subject.stake]
    weighed = [item for side in SIDES for item in _weighed(subject, side, weights)]
    anti, pro = (fsum(item.weight for item in weighed if item.side == side) for side in SIDES)
    # The label is settled before the stake, whose rounding could otherwise tip it.
    label = _label(pro, anti)
    anti, pro = multiplier * anti, multiplier * pro
    smoothed = pro + anti + SMOOTHING

    def part(item: _Weighed) -> StancePart:
        evidence = multiplier * item.weight
        points = 100 * evidence / smoothed
        return StancePart(*item, evidence, points if item.side == "pro" else 0.0 - points)

    return Stance(
        name=subject.row.name(),
        score=100 * (pro - anti) / smoothed,
        pro=pro,
        anti=anti,
        confidence=(pro + anti) / smoothed,
        ambivalence=2 * min(pro, anti) / smoothed,
        label=label,
        multiplier=multiplier,
        parts=tuple(map(part, weighed)),
        notes=tuple(unused_notes(subject.row.unused)),
    )


def _weighed(
    subject: Subject, side: StanceSide, weights: Mapping[str, float]
) -> Iterator[_Weighed]:
    made, intensity = subject.statements[side]
    for name, state in subject.signals.items():
        if SIGNALS[name].side == side:
            made += state == "superseded"
            yield _Weighed(name, side, state, None, float(weights[name] if state == "true" else 0))
    if made:
        weight = intensity * STATEMENTS_CEILING * made / (made + STATEMENTS_HALF_WAY)
        yield _Weighed("statements", side, None, made, weight)


def _label(pro: float, anti: float) -> StanceLabel:
    if not pro + anti:
        return "undocumented"
    if 2 * min(pro, anti) >= TORN_SHARE * (pro + anti):
        return "torn"
    return "for" if pro > anti else "against"
