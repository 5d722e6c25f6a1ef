"""Ranges of ranks that hold for all systems at once.

One system is above another only past the critical value of the largest standardised difference
among all pairs, as in Tukey's test.
"""

from collections.abc import Callable, Sequence
from math import sqrt
from operator import mul
from random import Random

from judgewise.stats.matrices import Matrix, cholesky
from judgewise.stats.posterior import SEED
from judgewise.stats.significance import LEVEL, quantile

# Many systems need fewer draws, since the largest of their differences varies less.
_FEWEST_DRAWS, _MOST_DRAWS, _NUMBERS_DRAWN = 1_000, 4_000, 30_000
# A variance under this share of the largest is rounding.
_NEGLIGIBLE = 1e-12


def rank_ranges(
    estimates: Sequence[float], covariance: Matrix, level: float = LEVEL
) -> list[list[int]]:
    """Each one's best and worst rank, where 1 is the highest. The covariance may be singular.

    >>> rank_ranges([0, 10, 1], [[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    [[2, 3], [1, 1], [2, 3]]
    """
    errors, critical = _errors(covariance), critical_value(covariance, level)
    return ranges_from(
        len(estimates), lambda i, j: estimates[i] - estimates[j] > critical * errors[i][j]
    )


def ranges_from(systems: int, is_above: Callable[[int, int], bool]) -> list[list[int]]:
    """Those ranges, from whether one system is surely above another."""
    above = [[i != j and is_above(i, j) for j in range(systems)] for i in range(systems)]
    return [[1 + sum(row[i] for row in above), systems - sum(above[i])] for i in range(systems)]


def critical_value(covariance: Matrix, level: float = LEVEL) -> float:
    """What the largest standardised difference passes with the chance `level`, by seeded draws."""
    systems, least = len(covariance), quantile(level)
    if systems < 3:
        return least
    errors, factor, random = (
        _errors(covariance),
        cholesky(covariance, _rounding(covariance)),
        Random(SEED),
    )
    nearest = [min((e for j, e in enumerate(row) if j != i)) for i, row in enumerate(errors)]
    draws = max(_FEWEST_DRAWS, min(_MOST_DRAWS, _NUMBERS_DRAWN // systems))
    largest = []
    for _ in range(draws):
        normal = [random.gauss() for _ in factor]
        drawn = sorted((sum(map(mul, row, normal)), i) for i, row in enumerate(factor))
        most = least
        for high, i in reversed(drawn):
            for low, j in drawn:
                # The later ones are nearer still, so most pairs need no look.
                if high - low <= most * nearest[i]:
                    break
                if high - low > most * errors[i][j] > 0:
                    most = (high - low) / errors[i][j]
        largest.append(most)
    bonferroni = quantile(2 * level / (systems * (systems - 1)))
    return min(sorted(largest)[int(draws * (1 - level))], bonferroni)


def _errors(covariance: Matrix) -> list[list[float]]:
    """The standard error of each difference."""
    rounding = _rounding(covariance)
    variances = (
        [row[i] + covariance[j][j] - 2 * shared for j, shared in enumerate(row)]
        for i, row in enumerate(covariance)
    )
    return [[sqrt(max(variance, rounding)) for variance in row] for row in variances]


def _rounding(covariance: Matrix) -> float:
    return _NEGLIGIBLE * max((row[i] for i, row in enumerate(covariance)), default=0)
