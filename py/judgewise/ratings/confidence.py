"""How sure a judge's verdicts are, by a measure that uses no label."""

from typing import Literal, TypeAlias

from judgewise.ratings.analysis import Check
from judgewise.ratings.rating import Missing, Pattern
from judgewise.ratings.thresholds import cut_pattern

# A column, a jury's margin of votes, a score's distance from its threshold, or nothing.
ConfidenceKind: TypeAlias = Literal["column", "margin", "score", "none"]


class Confidence:
    """It takes patterns whose scores are not yet cut."""

    def __init__(self, check: Check, judge: int) -> None:
        self._cuts, self._judge = check.cuts, judge
        self.cut = check.cuts[len(check.ratings.people) + judge]
        self.span = check.meanings.judges[judge].span
        self._members = check.criterion.places_of(check.criterion.judges[judge].members)
        self.kind: ConfidenceKind = "score" if self.cut else "none"
        if check.cells.with_confidence:
            self.kind = "column"
        elif self._members:
            self.kind = "margin"

    def of(self, pattern: Pattern) -> float | None:
        """None for a row that a person must read in any case."""
        verdict = pattern.judges[self._judge]
        if isinstance(verdict, Missing):
            return None
        if self.kind == "column":
            return pattern.confidence
        if self.kind == "margin":
            votes = map(cut_pattern(pattern, self._cuts).judges.__getitem__, self._members)
            return sum(1.0 if v == verdict else -1.0 for v in votes if not isinstance(v, Missing))
        if self.cut and isinstance(verdict, float):
            return round(abs(verdict - self.cut.threshold), 12)
        return 0.0


def reaches(confidence: float | None, at_least: float | None) -> bool:
    """Whether a verdict is within a cut. A cut of None holds every one that has a confidence."""
    return confidence is not None and (at_least is None or confidence >= at_least)
