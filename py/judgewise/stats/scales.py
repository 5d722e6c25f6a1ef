"""Agreement on an ordered scale."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import accumulate
from math import fsum, sqrt
from operator import mul
from random import Random
from typing import Literal, TypeAlias

from judgewise.stats.counts import Interval
from judgewise.stats.design import Design
from judgewise.stats.kappa import interval_from_distances
from judgewise.stats.posterior import (
    DRAWS,
    SEED,
    Series,
    affordable,
    central_interval,
    gamma_series,
    product,
    summed,
)
from judgewise.stats.significance import mean_and_error, student_t_two_sided

# Rows by the person's grade and the judge's.
Grades: TypeAlias = Mapping[tuple[float, float], int]
# 1 for linear weights, 2 for quadratic.
Power: TypeAlias = Literal[1, 2]

# So many distinct pairs take as many rows, and then the large-sample interval holds.
_MOST_DRAWN_CELLS = 150


class GradeTable:
    """The grades with their margins, which are found once since scores have so many."""

    def __init__(self, rows: Grades | Design[tuple[float, float]]) -> None:
        self.design = rows if isinstance(rows, Design) else Design(rows)
        grades = self.design.totals
        # A Counter is slow at keys that it has not seen, and with scores nearly all are new.
        human: defaultdict[float, int] = defaultdict(int)
        judge: defaultdict[float, int] = defaultdict(int)
        for (h, j), n in grades.items():
            human[h] += n
            judge[j] += n
        self.grades, self.human, self.judge = grades, Counter(human), Counter(judge)
        self.from_judge = cache(partial(mean_distances, self.human, self.judge))


def weighted_kappa(table: GradeTable, power: Power) -> float | None:
    """Weighted kappa (Cohen 1968), with distances taken from the grades' values."""
    grades, human, judge = table.grades, table.human, table.judge
    if len(human.keys() | judge.keys()) < 2:
        return None
    from_judge = table.from_judge(power)
    observed = fsum(rows * abs(h - j) ** power for (h, j), rows in grades.items())
    expected = fsum(rows * from_judge[h] for h, rows in human.items())
    return 1 - observed / expected if expected else None


def weighted_kappa_interval(
    table: GradeTable, points: Sequence[float], power: Power, estimate: float, draws: int = DRAWS
) -> Interval:
    """The drawn interval, widened to hold the large-sample one.

    The prior allows for far misses that the rows do not show. Alone it sells a close judge short.
    """
    shrinkage = _shrinkage(table, power, estimate)
    low, high = large_sample_weighted_interval(table, power, shrinkage)
    low, high = min(max(low, -1.0), estimate), min(high, 1.0)
    if len(table.grades) > _MOST_DRAWN_CELLS:
        return Interval(low, high)
    prior = 0.5 if len(points) == 2 else 1 / len(points) ** 2
    shapes = {(h, j): prior for h in points for j in points}
    for cell, rows in sorted(table.grades.items()):
        shapes[cell] = shapes.get(cell, 0) + rows * shrinkage
    cells = gamma_series(shapes, Random(SEED), affordable(len(shapes), draws))
    drawn = central_interval(_drawn_kappas(cells, power), estimate)
    if table.design.clustered:
        apart = GradeTable(table.design.independent)
        drawn = drawn.holding(*weighted_kappa_interval(apart, points, power, estimate, draws))
    return drawn.holding(low, high)


def _shrinkage(table: GradeTable, power: Power, estimate: float) -> float:
    if not table.design.clusters:
        return 1.0
    from_judge, from_human = (
        table.from_judge(power),
        mean_distances(table.judge, table.human, power),
    )
    expected = fsum(n * from_judge[h] for h, n in table.human.items()) / table.human.total()
    return table.design.shrinkage(
        lambda cell: (
            abs(cell[0] - cell[1]) ** power
            - (1 - estimate) * (from_judge[cell[0]] + from_human[cell[1]] - expected)
        )
    )


def large_sample_weighted_interval(
    table: GradeTable, power: Power, shrinkage: float = 1
) -> Interval:
    grades, human, judge = table.grades, table.human, table.judge
    n = human.total()
    from_judge = table.from_judge(power)
    from_human = mean_distances(judge, human, power)
    cells = (
        (rows / n, abs(h - j) ** power, from_judge[h], from_human[j])
        for (h, j), rows in grades.items()
    )
    return interval_from_distances(cells, n * shrinkage)


def within(grades: Design[tuple[float, float]], distance: float) -> Design[bool]:
    """The rows by whether their two grades are at most this far apart."""
    # 2.1 - 1.1 is a hair over 1 in floats.
    return grades.by(lambda cell: abs(cell[0] - cell[1]) <= distance + 1e-9)


def mean_difference(grades: Grades) -> float:
    """The mean of the judge's grade minus the person's."""
    return fsum((j - h) * rows for (h, j), rows in grades.items()) / sum(grades.values())


def mean_difference_p(grades: Design[tuple[float, float]]) -> float:
    """The two-sided p-value of the paired t-test that the judge grades as the person does."""
    mean, error, n = mean_and_error(grades.by(lambda cell: cell[1] - cell[0]))
    return student_t_two_sided(mean, error, n - 1) if n >= 2 else 1.0


def spearman(table: GradeTable) -> float | None:
    grades, human, judge = table.grades, table.human, table.judge
    if len(human) < 2 or len(judge) < 2:
        return None
    human_ranks, judge_ranks = centred_ranks(human), centred_ranks(judge)
    together = fsum(rows * human_ranks[h] * judge_ranks[j] for (h, j), rows in grades.items())
    human_spread = fsum(rows * human_ranks[h] ** 2 for h, rows in human.items())
    judge_spread = fsum(rows * judge_ranks[j] ** 2 for j, rows in judge.items())
    return together / sqrt(human_spread * judge_spread)


def kendall(table: GradeTable) -> float | None:
    """Tau-b, with the discordant pairs counted in a Fenwick tree."""
    grades, human, judge = table.grades, table.human, table.judge
    if len(human) < 2 or len(judge) < 2:
        return None
    # In this order a row is out of step with just those earlier rows that the judge graded higher.
    place = {grade: index for index, grade in enumerate(sorted(judge, reverse=True), start=1)}
    size = len(place)
    tree, discordant = [0] * (size + 1), 0
    for cell in sorted(grades):
        at, rows = place[cell[1]], grades[cell]
        higher = at - 1
        while higher:
            discordant += rows * tree[higher]
            higher &= higher - 1
        while at <= size:
            tree[at] += rows
            at += at & -at
    n = human.total()
    # The pairs of rows that are told apart.
    by_human, by_judge, by_either = (
        (n * n - sum(rows * rows for rows in side.values())) // 2 for side in (human, judge, grades)
    )
    by_both = by_human + by_judge - by_either
    return (by_both - 2 * discordant) / sqrt(by_human * by_judge)


def centred_ranks(tally: Counter[float]) -> dict[float, float]:
    """Each value's mid-rank, less the mean rank."""
    ranks, below = {}, -tally.total() / 2
    for value in sorted(tally):
        ranks[value] = below + tally[value] / 2
        below += tally[value]
    return ranks


def mean_distances(own: Counter[float], other: Counter[float], power: Power) -> dict[float, float]:
    """The mean distance from each of one rater's grades to all of the other's.

    It does not visit every pair.
    """
    n = other.total()
    if power == 2:
        mean = fsum(grade * rows for grade, rows in other.items()) / n
        variance = fsum((grade - mean) ** 2 * rows for grade, rows in other.items()) / n
        return {grade: (grade - mean) ** 2 + variance for grade in own}
    ordered = sorted(other)
    rows_at = list(map(other.__getitem__, ordered))
    rows_below = [0, *accumulate(rows_at)]
    sum_below = [0.0, *accumulate(map(mul, rows_at, ordered))]
    distances, at = {}, 0
    for grade in sorted(own):
        at = bisect_right(ordered, grade, at)
        distances[grade] = (
            grade * (2 * rows_below[at] - n) + sum_below[-1] - 2 * sum_below[at]
        ) / n
    return distances


def _drawn_kappas(cells: Mapping[tuple[float, float], Series], power: Power) -> Series:
    human: dict[float, Series] = {}
    judge: dict[float, Series] = {}
    by_distance: dict[float, Series] = {}
    for (h, j), series in cells.items():
        for side, key in ((human, h), (judge, j), (by_distance, abs(h - j))):
            side[key] = summed([side.get(key, []), series])

    def times_distance(series: Series, distance: float) -> Series:
        weight = distance**power
        return [weight * amount for amount in series]

    observed = summed(times_distance(series, gap) for gap, series in by_distance.items())
    expected = summed(
        product(given, summed(times_distance(other, abs(h - j)) for j, other in judge.items()))
        for h, given in human.items()
    )
    draws = zip(summed(human.values()), observed, expected, strict=True)
    return [1 - n * seen / (by_chance or 1) for n, seen, by_chance in draws]
