"""Tests of whether a difference is real. The standard library has none of these."""

from collections.abc import Sequence
from functools import lru_cache
from math import erfc, exp, fsum, inf, lgamma, log, log1p, sqrt

from judgewise.stats.counts import Share
from judgewise.stats.design import Design

LEVEL = 0.05
# With every expected count this large, chi-squared is as good as Fisher's test, and far quicker.
_LARGE_COUNT = 500


def mcnemar(fixed: float, broken: float) -> float:
    """The exact two-sided p-value for two counts of discordant rows."""
    if abs(fixed - broken) <= 1:
        return 1.0
    fewer, more = sorted((fixed, broken))
    return min(1.0, 2 * _incomplete_beta(more, fewer + 1, 0.5))


def sign_test(signs: Design[int]) -> float:
    """McNemar's test on effective rows, each of which is 1, -1 or 0 for neither."""
    shrinkage = signs.shrinkage(float, centred=False)
    return mcnemar(*(signs.totals.get(sign, 0) * shrinkage for sign in (1, -1)))


def two_groups(rows: Design[tuple[bool, bool]]) -> float:
    """Fisher's test on effective rows, by whether each is in the group and whether it is a hit."""
    own, rest = (
        Share(hits := rows.totals.get((side, True), 0), hits + rows.totals.get((side, False), 0))
        for side in (True, False)
    )
    pooled = (own.part + rest.part) / (own.of + rest.of)
    shrinkage = rows.shrinkage(
        lambda row: float((row[1] - pooled) * (rest.of if row[0] else -own.of)), centred=False
    )
    return two_shares(own.times(shrinkage), rest.times(shrinkage))


def mean_and_error(values: Design[float]) -> tuple[float, float, float]:
    """The mean, its standard error, and the effective rows that this rests on."""
    totals, n = values.totals, sum(values.totals.values())
    mean = fsum(value * rows for value, rows in totals.items()) / (n or 1)
    effective = n * values.shrinkage(lambda value: value - mean)
    if effective <= 1 or len(totals) == 1:
        return mean, 0.0, effective
    variance = fsum(rows * (value - mean) ** 2 for value, rows in totals.items()) / n
    return mean, sqrt(variance / (effective - 1)), effective


def two_means(first: Design[float], second: Design[float]) -> float:
    """The two-sided p-value that two means differ, by Welch's test on effective rows."""
    (one, a, m), (other, b, n) = mean_and_error(first), mean_and_error(second)
    if min(m, n) < 2:
        return 1.0
    error = sqrt(a * a + b * b)
    freedom = error**4 / (a**4 / (m - 1) + b**4 / (n - 1)) if error else min(m, n) - 1
    return student_t_two_sided(one - other, error, freedom)


def two_shares(first: Share, second: Share) -> float:
    """The two-sided p-value that two shares differ, by Fisher's exact test."""
    a, m, b, n = (round(rows) for rows in (*first, *second))
    hits, rows = a + b, m + n
    if min(m, n) * min(hits, rows - hits) >= _LARGE_COUNT * rows > 0:
        chi_squared = rows * (a * n - b * m) ** 2 / (m * n * hits * (rows - hits))
        return erfc(sqrt(chi_squared / 2))

    def chance(x: int) -> float:
        return exp(_log_choose(m, x) + _log_choose(n, hits - x) - _log_choose(rows, hits))

    seen = chance(a) * (1 + 1e-7)
    # The mean is under _LARGE_COUNT from an end of the range, so tables further off weigh nothing.
    mean, reach = hits * m // (rows or 1), 4 * _LARGE_COUNT
    possible = range(max(0, hits - n, mean - reach), min(m, hits, mean + reach) + 1)
    return min(1.0, fsum(p for p in map(chance, possible) if p <= seen))


def log_chance_of_as_many(hits: int, drawn: int, all_hits: int, rows: int) -> float:
    """The log of Fisher's one-sided p: that `drawn` of `rows` hold `hits` or more of `all_hits`.

    It is 0 where they hold no more than their share, which is no evidence of an excess.
    """
    if hits * rows <= drawn * all_hits:
        return 0.0
    misses = rows - all_hits
    first = _log_choose(all_hits, hits) + _log_choose(misses, drawn - hits)
    term = total = 1.0
    for k in range(hits, min(drawn, all_hits)):
        term *= (all_hits - k) * (drawn - k) / ((k + 1) * (misses - drawn + k + 1))
        total += term
        if term < 1e-13 * total:
            break
    return first - _log_choose(rows, drawn) + log(total)


def binomial_at_most(hits: float, rows: float, share: float) -> float:
    """The chance of no more than `hits` in `rows`, neither of which need be whole."""
    return 1.0 if hits >= rows else 1 - _incomplete_beta(hits + 1, rows - hits, share)


def clopper_pearson_high(hits: float, rows: float, level: float) -> float:
    """The one-sided bound of Clopper and Pearson (1934), by bisection."""
    low, high = hits / rows, 1.0
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (
            (middle, high) if binomial_at_most(hits, rows, middle) > level else (low, middle)
        )
    return high


def effective_share(hits: Design[bool]) -> Share:
    """The share of hits, among as many independent rows of one weight as these are worth."""
    share = Share(hits.totals.get(True, 0), sum(hits.totals.values()))
    mean = float(share.value or 0)
    return share.times(hits.shrinkage(lambda hit: hit - mean))


def student_t_below(t: float, freedom: float) -> float:
    """The chance that Student's t lies below `t`."""
    tail = _incomplete_beta(freedom / 2, 0.5, freedom / (freedom + t * t)) / 2
    return tail if t < 0 else 1 - tail


def student_t_two_sided(estimate: float, error: float, freedom: float) -> float:
    """The p-value that an estimate with this standard error is not 0."""
    if not error:
        # Every row says the same, as likely as that many tosses of a coin.
        return float(0.5**freedom) if estimate else 1.0
    return 2 * student_t_below(-abs(estimate) / error, freedom)


@lru_cache(1024)
def quantile(level: float, freedom: float = inf) -> float:
    """How many standard errors a two-sided interval reaches each way: normal, or Student's t.

    >>> round(quantile(0.01), 6), round(quantile(0.05, 10), 4)
    (2.575829, 2.2281)
    """
    # By bisection, since `statistics` would weigh on the page for this alone.
    low, high = 0.0, 1 / level
    while high - low > 1e-13 * high:
        t = (low + high) / 2
        beyond = erfc(t / sqrt(2)) if freedom == inf else 2 * student_t_below(-t, freedom)
        low, high = (t, high) if beyond > level else (low, t)
    return high


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's (1979) adjusted p-values, in the order given."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        adjusted[index] = min(1.0, highest)
    return adjusted


def benjamini_yekutieli_rejections(p_values: Sequence[float]) -> int:
    """How many of the hypotheses Benjamini and Yekutieli (2001) reject."""
    m = len(p_values)
    step = LEVEL / (m * fsum(1 / rank for rank in range(1, m + 1)))
    ranked = enumerate(sorted(p_values), start=1)
    return max((rank for rank, p in ranked if p <= rank * step), default=0)


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def _incomplete_beta(a: float, b: float, x: float) -> float:
    """The regularised I_x(a, b), by its continued fraction (DLMF 8.17.22) and Lentz's method."""
    if x <= 0 or x >= 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):
        return 1 - _incomplete_beta(b, a, 1 - x)
    front = exp(a * log(x) + b * log1p(-x) + lgamma(a + b) - lgamma(a) - lgamma(b)) / a
    fraction, c, d = 1.0, 1.0, 0.0
    for step in range(1, 200_000):
        m = step // 2
        if step % 2:
            term = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        else:
            term = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        d = 1 / (1 + term * d or 1e-300)
        c = 1 + term / c or 1e-300
        fraction *= c * d
        if abs(c * d - 1) < 1e-15:
            break
    return front / fraction
