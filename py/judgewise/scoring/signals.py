"""The stance score's constants. The weights are this project's own; the rest is the method's."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple, TypeAlias

StanceSide: TypeAlias = Literal["anti", "pro"]

SIDES: tuple[StanceSide, ...] = ("anti", "pro")
SMOOTHING = 4
STAKES = {"none": 1.0, "livelihood": 1.25, "identity": 1.5}
USUAL_INTENSITY = 0.5
# Statements near this weight and never reach it. So many of them get half way there.
STATEMENTS_CEILING = 4
STATEMENTS_HALF_WAY = 2
MOST_WEIGHT = 100


class Signal(NamedTuple):
    side: StanceSide
    weight: float
    meaning: str
    can_be_rivalry: bool = False


SIGNALS = {
    "lawsuit": Signal("anti", 5, "Sued over AI", can_be_rivalry=True),
    "resigned": Signal("anti", 4, "Left a post in protest", can_be_rivalry=True),
    "campaigned": Signal("anti", 4, "Led a campaign or strike"),
    "lobbied_against": Signal("anti", 3, "Testified or lobbied for limits"),
    "refused": Signal("anti", 3, "Bars AI from their work"),
    "signed_letter": Signal("anti", 2, "Signed an open letter"),
    "founded": Signal("pro", 5, "Founded or leads an AI company"),
    "builds": Signal("pro", 4, "Builds or researches AI"),
    "invested": Signal("pro", 3, "Put money into AI"),
    "lobbied_for": Signal("pro", 3, "Testified or lobbied against limits"),
    "licensed": Signal("pro", 3, "Licensed their work or likeness"),
    "uses": Signal("pro", 2, "Uses AI in published work"),
}

STANCE_WEIGHTS: Mapping[str, float] = MappingProxyType(
    {name: signal.weight for name, signal in SIGNALS.items()}
)
