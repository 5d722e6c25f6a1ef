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
    name: str
    side: StanceSide
    weight: float
    meaning: str
    can_be_rivalry: bool = False


_TABLE = (
    Signal("lawsuit", "anti", 5, "Sued over AI", can_be_rivalry=True),
    Signal("resigned", "anti", 4, "Left a post in protest", can_be_rivalry=True),
    Signal("campaigned", "anti", 4, "Led a campaign or strike"),
    Signal("lobbied_against", "anti", 3, "Testified or lobbied for limits"),
    Signal("refused", "anti", 3, "Bars AI from their work"),
    Signal("signed_letter", "anti", 2, "Signed an open letter"),
    Signal("founded", "pro", 5, "Founded or leads an AI company"),
    Signal("builds", "pro", 4, "Builds or researches AI"),
    Signal("invested", "pro", 3, "Put money into AI"),
    Signal("lobbied_for", "pro", 3, "Testified or lobbied against limits"),
    Signal("licensed", "pro", 3, "Licensed their work or likeness"),
    Signal("uses", "pro", 2, "Uses AI in published work"),
)
SIGNALS = {signal.name: signal for signal in _TABLE}

STANCE_WEIGHTS: Mapping[str, float] = MappingProxyType(
    {name: signal.weight for name, signal in SIGNALS.items()}
)
