"""Selective prediction: how many verdicts can go unread, with a bound on the wrong ones.

Each cut is chosen without the labels, and their bounds hold together, by Bonferroni's inequality.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from math import floor

from judgewise.stats.counts import Interval, Share
from judgewise.stats.significance import LEVEL, binomial_at_most, clopper_pearson_high

MOST_CUTS = 10
# Past this many times the labels, no one would give them.
_MOST_TIMES = 1_000


def decile_cuts(rows: Mapping[float, int]) -> list[float | None]:
    """The least confidence of the surest tenth, fifth and so on. None stands for all the rows."""
    values = sorted(rows, reverse=True)
    running = [*accumulate(rows[value] for value in values)]
    tenths = [0, *(MOST_CUTS * total // running[-1] for total in running)]
    return [
        _shortest(values[at + 1], value) if at + 1 < len(values) else None
        for at, value in enumerate(values)
        if tenths[at + 1] > tenths[at]
    ]


def bounds(wrong: Share, cuts: int) -> Interval:
    """Each end is one-sided, and holds for all the cuts at once."""
    hits, rows = map(float, wrong)
    low = 1 - clopper_pearson_high(rows - hits, rows, LEVEL / cuts)
    return Interval(low, clopper_pearson_high(hits, rows, LEVEL / cuts))


def times_needed(wrong: Sequence[Share], limit: float) -> float | None:
    """How many times the labels would bring some cut's bound within the limit, at these rates."""

    def suffice(times: float) -> bool:
        chances = (
            binomial_at_most(float(hits) * times, float(rows) * times, limit)
            for hits, rows in wrong
            if hits < limit * rows
        )
        return min(chances, default=1) <= LEVEL / len(wrong)

    return next(filter(suffice, _growing()), None)


def _growing() -> Iterator[float]:
    times = 1.0
    while times < _MOST_TIMES:
        times *= 1.05
        yield times


def _shortest(below: float, value: float) -> float:
    """The number with the fewest decimals that parts two neighbouring values, for a plain rule."""
    rounded = (floor(value * 10**digits) / 10**digits for digits in range(13))
    return next((number for number in rounded if below < number <= value), value)
