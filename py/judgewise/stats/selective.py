"""Selective prediction: how many verdicts can go unread, with a bound on the wrong ones.

The cuts are chosen without the labels, and share one level of 5% between them.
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


def bounds(wrong: Sequence[Share], limit: float) -> list[Interval | None]:
    """For each cut, the narrowest first, Clopper and Pearson's one-sided ends at its level."""
    return [
        Interval(
            1 - clopper_pearson_high(rows - hits, rows, level),
            clopper_pearson_high(hits, rows, level),
        )
        if rows
        else None
        for hits, rows, level in _with_levels(wrong, limit)
    ]


def times_needed(wrong: Sequence[Share], limit: float) -> float | None:
    """How many times the labels would bring some cut's bound within the limit, at these rates."""

    def suffice(times: float) -> bool:
        cuts = _with_levels([own.times(times) for own in wrong], limit)
        return any(binomial_at_most(hits, rows, limit) <= level for hits, rows, level in cuts)

    hopeful = any(hits < limit * rows for hits, rows in wrong)
    return next(filter(suffice, _growing()), None) if hopeful else None


def is_over(wrong: Share, limit: float) -> bool:
    """Whether these labels show, at the usual level, that more than the limit is wrong."""
    hits, rows = map(float, wrong)
    return hits > limit * rows and binomial_at_most(rows - hits, rows, 1 - limit) < LEVEL


def _with_levels(wrong: Sequence[Share], limit: float) -> Iterator[tuple[float, float, float]]:
    """Each cut's wrong verdicts, rows and level. The chance of an unsafe rule is at most 5%.

    That is divided among the cuts with labels enough to be safe at all. One that is safe hands
    its part on to the next, as in the fallback procedure for ordered hypotheses.
    """
    counts, plain = [(float(hits), float(rows)) for hits, rows in wrong], LEVEL / len(wrong)
    able = [binomial_at_most(0, rows, limit) <= plain for _, rows in counts]
    level = 0.0
    for (hits, rows), is_able in zip(counts, able, strict=True):
        level += LEVEL / sum(able) if is_able else 0
        yield hits, rows, level if is_able else plain
        if is_able and binomial_at_most(hits, rows, limit) > level:
            level = 0.0


def _growing() -> Iterator[float]:
    times = 1.0
    while times < _MOST_TIMES:
        times *= 1.05
        yield times


def _shortest(below: float, value: float) -> float:
    """The number with the fewest decimals that parts two neighbouring values, for a plain rule."""
    rounded = (floor(value * 10**digits) / 10**digits for digits in range(13))
    return next((number for number in rounded if below < number <= value), value)
