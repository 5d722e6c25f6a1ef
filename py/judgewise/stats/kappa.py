"""Cohen's kappa, and its large-sample interval."""

from collections.abc import Iterable
from fractions import Fraction
from math import fsum, sqrt

from judgewise.stats.counts import Cell, Counts, Interval, Z, agreement


def kappa(counts: Counts) -> Fraction | None:
    """Agreement beyond chance (Cohen 1960). Undefined where both gave one and the same label."""
    n = counts.total
    chance = sum(counts.human_total(label) * counts.judge_total(label) for label in counts.labels)
    if chance == n * n:
        return None
    return Fraction(n * agreement(counts).part - chance, n * n - chance)


def large_sample_interval(counts: Counts) -> Interval | None:
    """The unclipped interval that R and statsmodels print, on effective rows."""
    if (value := kappa(counts)) is None:
        return None
    n = float(counts.total)
    distances = {
        (human, judge): (
            float(human != judge),
            1 - float(counts.judge_total(human)) / n,
            1 - float(counts.human_total(judge)) / n,
        )
        for human, judge in counts.cells
    }
    cells = [(float(counts[cell]) / n, *own) for cell, own in distances.items()]
    observed = fsum(share * distance for share, distance, _, _ in cells)

    def influence(cell: Cell) -> float:
        distance, from_judge, from_human = distances[cell]
        return distance - float(1 - value) * (from_judge + from_human) + observed

    return interval_from_distances(cells, n * counts.design.shrinkage(influence))


def interval_from_distances(
    cells: Iterable[tuple[float, float, float, float]], n: float
) -> Interval:
    """Kappa's interval for any weights, given as distances (Fleiss, Cohen and Everitt 1969).

    A cell is its share of the rows, the distance between its two labels, and the mean distance
    of each of those labels from all the labels that the other rater gave.
    """
    listed = list(cells)
    observed = fsum(share * distance for share, distance, _, _ in listed)
    expected = fsum(share * from_judge for share, _, from_judge, _ in listed)
    ratio = observed / expected
    spread = fsum(
        share * (distance - ratio * (from_judge + from_human) + observed) ** 2
        for share, distance, from_judge, from_human in listed
    )
    margin = Z * sqrt(spread / n) / expected
    return Interval(1 - ratio - margin, 1 - ratio + margin)
