"""The Bayesian bootstrap of clusters and of weighted rows.

In each draw every cluster's table is multiplied by a Gamma(1) weight, whose variance is raised
where the clusters are few. The prior is that of `posterior.py`, counted in effective rows.
`tests/bench/cluster_coverage.py` measures the intervals.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import repeat
from math import fsum, sqrt
from operator import mul
from random import Random
from typing import TypeAlias, TypeVar

from judgewise.stats.counts import Cell, Counts
from judgewise.stats.design import Design
from judgewise.stats.posterior import (
    DRAWS,
    SEED,
    Draws,
    Series,
    affordable,
    gamma_series,
    prior_shapes,
    product,
    summed,
)
from judgewise.stats.sampling import Stratum, prior_within

Key = TypeVar("Key", bound=tuple[str, ...])
# A row's verdict by the judge that drew the sample, and then its cell if it has a label.
Pooled: TypeAlias = tuple[str, ...]
_Tables: TypeAlias = Sequence[tuple[tuple[tuple[Key, int], ...], float]]

# Past this many distinct clusters, their sum is drawn at once from its mean and covariance.
_MOST_TABLES = 60
_MOST_FACTORS = 25


def bootstrap_tables(labelled: Counts, *, times: float = 1, draws: int = DRAWS) -> Draws:
    """Tables drawn from the rows' design, as if of `times` as many clusters of the same kinds."""
    design, shapes = labelled.design, prior_shapes(labelled)
    weights = _row_weights(design, [*shapes])
    scales = {cell: labelled.effect(cell[0]) * weights[cell] for cell in shapes}
    return Draws(labelled.labels, _draw(design, shapes, scales, times, draws))


def bootstrap_strata(
    labelled: Counts,
    strata: Sequence[Stratum],
    pool: Design[Pooled],
    *,
    drew_sample: bool,
    times: float = 1,
    draws: int = DRAWS,
) -> Draws:
    """As `draw_weighted_tables`, where the `pool` of labelled and unlabelled rows has clusters."""
    shapes: dict[Pooled, float] = {}
    scales: dict[Pooled, float] = {}
    for verdict, rows, _ in strata:
        # Rows that were given only as counts have no known cluster.
        counted = rows - sum(n for key, n in pool.rows.items() if key[0] == verdict)
        shapes[verdict,], scales[verdict,] = counted * times + 0.5, 1.0
        for cell, shape in prior_within(labelled.labels, verdict, drew_sample).items():
            shapes[verdict, *cell], scales[verdict, *cell] = shape, labelled.effect(cell[0])
    drawn = _draw(pool, shapes, scales, times, draws)
    cells: dict[Cell, Series] = {}
    for verdict, _, _ in strata:
        own = {(k[1], k[2]): series for k, series in drawn.items() if k[0] == verdict and k[1:]}
        both = zip(summed(own.values()), drawn[verdict,], strict=True)
        weights = [1 + others / (seen or 1) for seen, others in both]
        for cell, series in own.items():
            cells[cell] = summed([cells.get(cell, []), product(weights, series)])
    return Draws(labelled.labels, cells)


def _row_weights(design: Design[Cell], cells: Sequence[Cell]) -> dict[Cell, float]:
    """What one more row of each cell would weigh.

    Rows may have been sampled by either side's label, so an empty cell takes the heavier's weight.
    """
    totals, squares = Counter[object](), Counter[object]()
    for cell, total in design.totals.items():
        for key in (cell, (cell[0], None), (None, cell[1]), None):
            totals[key] += total
            squares[key] += design.squares[cell]
    typical = {key: squares[key] / total for key, total in totals.items() if total}
    return {
        cell: typical.get(cell)
        or max(typical.get((cell[0], None), 0), typical.get((None, cell[1]), 0))
        or typical.get(None, 1)
        for cell in cells
    }


def _draw(
    design: Design[Key],
    prior: Mapping[Key, float],
    scales: Mapping[Key, float],
    times: float,
    draws: int,
) -> dict[Key, Series]:
    alike = Counter[tuple[tuple[Key, int], ...]]()
    for table, clusters in design.tables():
        alike[tuple(sorted((key, n) for key, n in table.items() if n))] += clusters
    # Sorted, so that the order of the rows changes no draw.
    tables = [(table, alike[table] * times / design.doubt) for table in sorted(alike)]
    few, random = len(tables) <= _MOST_TABLES, Random(SEED)
    draws = affordable(len(prior) + (len(tables) if few else len(design.rows)), draws)
    cells = {
        key: _times(own, scales[key]) for key, own in gamma_series(prior, random, draws).items()
    }
    for key, series in (_one_by_one if few else _at_once)(tables, random, draws).items():
        cells[key] = summed([cells.get(key, []), _times(series, design.doubt)])
    return cells


def _one_by_one(tables: _Tables[Key], random: Random, draws: int) -> dict[Key, Series]:
    cells: dict[Key, Series] = {}
    for table, clusters in tables:
        weights = list(map(random.gammavariate, repeat(clusters, draws), repeat(1.0)))
        for key, amount in table:
            cells[key] = summed([cells.get(key, []), _times(weights, amount)])
    return cells


def _at_once(tables: _Tables[Key], random: Random, draws: int) -> dict[Key, Series]:
    """Gammas with the cells' means and variances, tied by normals with their covariance.

    The covariance is factored by Cholesky's method, as far as the cells that vary most.
    """
    amounts: dict[Key, dict[int, int]] = {}
    for at, (table, _) in enumerate(tables):
        for key, amount in table:
            amounts.setdefault(key, {})[at] = amount

    def covariance(key: Key, other: Key) -> float:
        theirs = amounts[other]
        return fsum(tables[at][1] * n * theirs.get(at, 0) for at, n in amounts[key].items())

    def normals() -> Series:
        return list(map(random.gauss, repeat(0.0, draws), repeat(1.0)))

    variances = {key: covariance(key, key) for key in amounts}
    loadings: dict[Key, list[float]] = {key: [] for key in amounts}
    factors = []
    for pivot in sorted(amounts, key=lambda key: -variances[key])[:_MOST_FACTORS]:
        left = {
            k: covariance(k, pivot) - fsum(map(mul, loadings[k], loadings[pivot])) for k in amounts
        }
        if left[pivot] > 1e-9 * variances[pivot]:
            factors.append(normals())
            for key, own in loadings.items():
                own.append(left[key] / sqrt(left[pivot]))
    cells = {}
    for key, own in loadings.items():
        mean = fsum(tables[at][1] * n for at, n in amounts[key].items())
        rest = variances[key] - fsum(map(mul, own, own))
        alone = _times(normals(), sqrt(rest)) if rest > 1e-6 * variances[key] else []
        shifts = summed([alone, *(_times(z, by) for z, by in zip(factors, own, strict=True) if by)])
        # A gamma's cube root is nearly normal, by the Wilson-Hilferty approximation.
        centre = 1 - variances[key] / (9 * mean**2)
        cells[key] = [mean * max(0.0, centre + shift / (3 * mean)) ** 3 for shift in shifts]
    return cells


def _times(series: Series, factor: float) -> Series:
    return list(map(mul, series, repeat(float(factor))))
