"""A stance in words."""

from collections.abc import Mapping
from typing import TypedDict

from judgewise.base.notes import Note
from judgewise.base.wording import counted, listed
from judgewise.scoring.figures import fixed, short, signed
from judgewise.scoring.signals import SIGNALS, SMOOTHING, STATEMENTS_CEILING, StanceSide
from judgewise.scoring.stance import Stance, StanceLabel, StancePart

ORIGIN = (
    "The formulas and weights are this project's own. The method's public description gives its "
    "rules and three constants, but no formulas and no weights, so these were chosen to obey "
    "every stated rule."
)
LABELS: Mapping[StanceLabel, str] = {
    "against": "Against AI",
    "torn": "Torn",
    "for": "For AI",
    "undocumented": "Undocumented",
}
_UNDOCUMENTED = "Nothing on record carries any weight. That is not the same as neutral."


class StanceLine(TypedDict):
    name: str
    label: str
    score: str
    confidence: str
    ambivalence: str


class ShownEvidence(TypedDict):
    title: str
    remark: str
    side: StanceSide
    evidence: str
    points: str
    # From -1 to 1, where either end is the largest part.
    length: float


class ShownStance(TypedDict):
    headline: str
    detail: str
    figures: StanceLine
    sources: list[ShownEvidence]
    working: str


def stance_line(stance: Stance, place: str) -> StanceLine:
    return {
        "name": stance.name or place.capitalize() or "The subject",
        "label": LABELS[stance.label],
        "score": "none" if stance.label == "undocumented" else signed(stance.score),
        "confidence": fixed(stance.confidence, 2),
        "ambivalence": fixed(stance.ambivalence, 2),
    }


def shown_stance(stance: Stance, place: str) -> ShownStance:
    figures = stance_line(stance, place)
    largest = max((abs(part.points) for part in stance.parts), default=0) or 1
    standing = {"for": "for AI", "against": "against AI"}.get(stance.label, stance.label)
    return {
        "headline": f"{figures['name']} is {standing}{', on thin evidence' * _is_thin(stance)}.",
        "detail": _detail(stance),
        "figures": figures,
        "sources": [_source(part, stance, largest) for part in stance.parts],
        "working": _working(stance),
    }


def stances_summary(labels: list[StanceLabel]) -> str:
    if not labels:
        return ""
    kinds = [f"{labels.count(label):,} {label}" for label in LABELS if label in labels]
    return f"{counted(len(labels), 'subject')}: {listed(kinds)}."


def weight_notes(weights: Mapping[str, float]) -> list[Note]:
    if weights["lawsuit"] >= STATEMENTS_CEILING:
        return []
    text = (
        f"With a weight below {STATEMENTS_CEILING}, a lawsuit can be outweighed by statements, "
        "which the method's rules do not allow."
    )
    return [Note("light-lawsuit", text)]


def _is_thin(stance: Stance) -> bool:
    """Whether there is so little evidence that the smoothing outweighs it."""
    return 0 < stance.pro + stance.anti < SMOOTHING


def _detail(stance: Stance) -> str:
    if stance.label == "undocumented":
        return _UNDOCUMENTED
    text = f"The evidence weighs {short(stance.anti)} against and {short(stance.pro)} for"
    if stance.multiplier != 1:
        text += f", after the stake multiplied it by {short(stance.multiplier)}"
    if stance.label == "torn":
        return f"{text}. At least half of it cancels out."
    return f"{text}." + " So little evidence keeps the score near zero." * _is_thin(stance)


def _working(stance: Stance) -> str:
    if stance.label == "undocumented":
        return ""
    pro, anti = short(stance.pro), short(stance.anti)
    return f"100 × ({pro} − {anti}) ÷ ({pro} + {anti} + {SMOOTHING}) ≈ {signed(stance.score)}"


def _source(part: StancePart, stance: Stance, largest: float) -> ShownEvidence:
    if part.count is None:
        title = SIGNALS[part.source].meaning
        remarks = {"rivalry": "rivalry: adds nothing", "superseded": "superseded: one statement"}
        remark = remarks.get(part.state or "", "")
    else:
        title = f"{counted(part.count, 'statement')} {'for' if part.side == 'pro' else 'against'}"
        decayed = sum(p.state == "superseded" and p.side == part.side for p in stance.parts)
        remark = f"counting {counted(decayed, 'superseded signal')}" if decayed else ""
    return {
        "title": title,
        "remark": remark,
        "side": part.side,
        "evidence": fixed(part.evidence, 2),
        "points": signed(part.points),
        "length": part.points / largest,
    }
