"""Whether a judge's verdicts on a batch differ from those on the rows that it was checked on."""

from fractions import Fraction
from math import exp

from judgewise.stats.counts import Share, Z
from judgewise.stats.significance import log_chance_of_as_many

# Stricter than the usual 5%, since they are asked every week.
PASS_RATE_LEVEL = 0.01
CRASH_LEVEL = 0.005


def has_risen(before: Share, after: Share) -> bool:
    """Fisher's one-sided test, on effective rows."""
    a, m, b, n = (round(rows) for rows in (*before, *after))
    return exp(log_chance_of_as_many(b, n, a + b, m + n)) < CRASH_LEVEL


def as_share(value: float, low: float, high: float) -> Share:
    """A share of as many rows as would give it this Wilson interval, or the wider half of it."""
    ends = [end for end in (low, high) if abs(end - value) > 1e-9]
    rows = min((Z**2 * end * (1 - end) / (value - end) ** 2 for end in ends), default=0)
    return Share(Fraction(rows * value), Fraction(rows))
