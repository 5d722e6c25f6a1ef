"""How a system's figure, and a gap between two, are written."""

from fractions import Fraction
from typing import NamedTuple

from judgewise.present.phrases import percent
from judgewise.results.schema.figures import Figure
from judgewise.stats.counts import Interval


def rate(share: float | Fraction | None) -> str:
    """A whole percentage, never rounded to none or all. The judge's bar does not bear on it.

    >>> rate(0.796), rate(0.998)
    ('80%', '99.8%')
    """
    return f"{float(share):.0%}" if share and 0.01 <= share <= 0.99 else percent(share, 0)


class Unit(NamedTuple):
    """Percentage points, or the points of a scale of grades."""

    graded: bool
    digits: int

    @classmethod
    def of(cls, scale: Interval | None) -> "Unit":
        return cls(True, 2 if scale.high - scale.low <= 10 else 1) if scale else cls(False, 0)

    def figure(self, value: float | None) -> str:
        if not self.graded or value is None:
            return rate(value)
        return f"{round(value, self.digits) + 0:.{self.digits}f}".replace("-", "−")

    def size(self, gap: float) -> float:
        return gap if self.graded else 100 * gap

    def points(self, gap: float | None) -> str:
        """The size of a gap, never rounded to 0.

        >>> [Unit.of(None).points(share) for share in (-0.12, 0.0133, 0.0004, 0)]
        ['12', '1', '0.04', '0']
        """
        size = round(self.size(abs(gap or 0)), 9)
        if size >= 0.95 / 10**self.digits:
            return f"{size:.{self.digits}f}"
        return f"{float(f'{size:.1g}'):f}".rstrip("0").rstrip(".")

    def in_points(self, gap: float | None) -> str:
        return f"{self.points(gap)} point{'s' * (self.points(gap) != '1')}"

    def signed(self, gap: float | None) -> str:
        """
        >>> Unit.of(None).signed(-0.12), Unit.of(Interval(1, 5)).signed(0.3)
        ('−12', '+0.30')
        """
        points = self.points(gap)
        return ("" if points == "0" else "−" if (gap or 0) < 0 else "+") + points

    def signed_range(self, gap: Figure) -> str:
        return f"{self.signed(gap.value)} ({self.signed(gap.low)} to {self.signed(gap.high)})"
