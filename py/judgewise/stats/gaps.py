"""The gap between two systems: one corrected figure less the other."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import erfc, hypot, inf, sqrt
from typing import NamedTuple

from judgewise.stats.counts import Interval
from judgewise.stats.ranks import critical_value
from judgewise.stats.significance import quantile, student_t_two_sided
from judgewise.stats.systems import SystemEstimate


class Gap(NamedTuple):
    """The second system's figure less the first's."""

    value: float
    # Its standard errors below and above.
    below: float
    above: float
    freedom: float = inf
    # The largest gap that the scale allows.
    most: float = 1.0

    def interval(self, level: float) -> Interval:
        """The interval that misses the truth with the chance `level`."""
        reach = quantile(level, self.freedom)
        low, high = self.value - reach * self.below, self.value + reach * self.above
        return Interval(max(-self.most, low), min(self.most, high))

    @property
    def p_value(self) -> float:
        """The least level at which the interval leaves out 0."""
        error = self.below if self.value > 0 else self.above
        if not error or self.freedom < inf:
            return student_t_two_sided(self.value, error, self.freedom)
        return erfc(abs(self.value) / error / sqrt(2))


def covariance(
    first: SystemEstimate, second: SystemEstimate, cross: float, spreads: list[float]
) -> float:
    """That of two estimates on shared inputs.

    `cross` is the sum, over inputs or clusters, of the product of their influences, and `spreads`
    has each one's sum of squares. Their correlation also holds for what few clusters add.
    """
    shown = (spreads[0] + first.padding) * (spreads[1] + second.padding)
    return cross * sqrt(first.variance * second.variance / shown)


def gap_between(
    first: SystemEstimate, second: SystemEstimate, shared: float | None, most: float = 1
) -> Gap:
    """`shared` is their covariance. Separate samples have none, and take Newcombe's (1998) sum."""
    value, freedom = second.value - first.value, min(first.freedom, second.freedom)
    if shared is None:
        below = hypot(second.errors[0], first.errors[1])
        return Gap(value, below, hypot(second.errors[1], first.errors[0]), freedom, most)
    error = sqrt(max(0.0, first.variance + second.variance - 2 * shared))
    return Gap(value, error, error, freedom, most)


def leads(
    estimates: Sequence[SystemEstimate],
    covariance_of: Callable[[int, int], float | None],
    level: float,
    most: float = 1,
) -> Callable[[int, int], Interval]:
    """By their places, one's lead over another, in intervals that all hold at once."""
    places = range(len(estimates))
    shared = {both: covariance_of(*both) for both in combinations(places, 2)}
    shared |= {(j, i): own for (i, j), own in shared.items()}
    shared |= {(i, i): estimates[i].variance for i in places}
    critical = critical_value([[shared[i, j] or 0.0 for j in places] for i in places], level)
    each = erfc(critical / sqrt(2))
    return lambda i, j: gap_between(estimates[j], estimates[i], shared[i, j], most).interval(each)
