"""The methods as the page sets them out, read from the scorers' own constants."""

from typing import TypedDict

from judgewise.scoring import benches, signals
from judgewise.scoring.benches import Band, in_words
from judgewise.scoring.figures import short
from judgewise.scoring.shown.stance import LABELS, ORIGIN
from judgewise.scoring.stance import TORN_SHARE, StanceLabel


class Explained(TypedDict):
    formula: str
    remarks: list[str]


class ShownType(TypedDict):
    name: str
    title: str
    weights: dict[str, int]
    primary: str


class VerdictMethod(TypedDict):
    # Each bench's title, by its name.
    benches: dict[str, str]
    top_score: int
    types: list[ShownType]
    bands: list[Band]
    score: Explained
    index: Explained


class StanceMethod(TypedDict):
    origin: str
    signals: list[signals.Signal]
    stakes: list[tuple[str, str]]
    usual_intensity: str
    guidance: str
    labels: list[tuple[StanceLabel, str]]
    # The furthest from zero that a torn subject's score can be, at full confidence.
    torn_within: float
    score: Explained


def verdict_method() -> VerdictMethod:
    return {
        "benches": {bench: in_words(bench) for bench in benches.BENCHES},
        "top_score": benches.TOP_SCORE,
        "types": [
            {"name": name, "title": in_words(name), "weights": dict(weights), "primary": primary}
            for name, (weights, primary) in benches.CASE_TYPES.items()
        ],
        "bands": list(benches.BANDS),
        "score": {
            "formula": "verdict = Σ(score × weight) ÷ Σ weight × 10\n"
            "crowd   = Σ(share who agree × weight) ÷ Σ weight × 100",
            "remarks": [
                "A bench that is left out, or has no weight, is skipped, and the others share its "
                "weight. A 0 is a score like any other. The result is not rounded before it gets "
                "its label, and is what JavaScript gives, to the last bit.",
                f"A bench with a weight of {benches.RELEVANT_WEIGHT} or more is relevant for "
                "voting. The primary bench is named by the method, and is not always the heaviest.",
                "A claimed score holds if ours rounds to it, at as many decimals as it was "
                "written with: 72.46 bears out 72 and 72.5, but not 72.0.",
            ],
        },
        "index": {
            "formula": "index = round(Σ(fraction who agreed × votes) ÷ Σ votes × 100)",
            "remarks": [
                "Halves round up, so 12.5 gives 13. The site's prose rounds before it multiplies, "
                "which could only give 0 or 100. This follows its code.",
                "A case's pull is the unrounded index, less what it would be without that case.",
            ],
        },
    }


def stance_method() -> StanceMethod:
    smoothed = f"(P + A + {signals.SMOOTHING})"
    ceiling, half_way = signals.STATEMENTS_CEILING, signals.STATEMENTS_HALF_WAY
    stakes = {"none": "None", "livelihood": "Their livelihood", "identity": "Their public identity"}
    return {
        "origin": ORIGIN,
        "signals": list(signals.SIGNALS.values()),
        "stakes": [
            (name, stakes[name] + f" (× {short(factor)})" * (factor != 1))
            for name, factor in signals.STAKES.items()
        ],
        "usual_intensity": short(signals.USUAL_INTENSITY),
        "guidance": "What is not ticked is unknown, and counts for nothing. Mark it superseded if "
        "years of contrary action have overtaken it, or as rivalry if it served their own AI "
        f"against another's. Intensity runs from 0 to 1: {signals.USUAL_INTENSITY} is measured "
        "criticism or mild support, and 1 is the utmost.",
        "labels": list(LABELS.items()),
        "torn_within": 100 * (1 - TORN_SHARE),
        "score": {
            "formula": f"statements  = intensity × {ceiling}n ÷ (n + {half_way})\n"
            "pool        = stake × (signals + statements)\n"
            f"score       = 100 × (P − A) ÷ {smoothed}\n"
            f"confidence  = (P + A) ÷ {smoothed}\n"
            f"ambivalence = 2 × min(P, A) ÷ {smoothed}",
            "remarks": [
                f"Evidence for AI fills the pool P, and evidence against it the pool A. The "
                f"{signals.SMOOTHING} pulls a thin record toward zero. However many statements "
                f"(n) there are, they weigh less than {ceiling}.",
                "Confidence is how much evidence there is, and ambivalence how much of it cancels "
                "out. Both run from 0 to 1.",
                "A true signal adds its weight, and an unknown one adds nothing. A superseded one "
                "counts as one more statement. A rivalry adds nothing.",
                "A subject is torn when at least half of the evidence cancels out, and "
                "undocumented when there is none.",
            ],
        },
    }
