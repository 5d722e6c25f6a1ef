"""A judge's score against pass and fail. A score at or above the threshold is a pass."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS
from judgewise.stats.counts import Cell, Counts
from judgewise.stats.design import Design

FOLDS = 5


class Scores(NamedTuple):
    """The distinct scores, rising, and how many rows with each the person gave each label."""

    values: Sequence[float]
    rows: Mapping[str, Sequence[int]]


def sort_scores(tally: Mapping[tuple[str, float], int]) -> Scores:
    values = sorted({score for _, score in tally})
    labels = [PASS, FAIL, *sorted({label for label, _ in tally} - {PASS, FAIL})]
    return Scores(values, {label: [tally.get((label, v), 0) for v in values] for label in labels})


def area_under_curve(scores: Scores) -> float | None:
    """The chance that a pass outscores a failure, with ties as halves."""
    passes, failures = scores.rows[PASS], scores.rows[FAIL]
    pairs = sum(passes) * sum(failures)
    steps = zip(passes, failures, accumulate(failures), strict=True)
    doubled_wins = sum(passed * (2 * up_to - tied) for passed, tied, up_to in steps)
    return doubled_wins / (2 * pairs) if pairs else None


def roc_curve(scores: Scores, *, step: float = 0.005) -> list[tuple[float, float]]:
    """The shares of passes and of failures flagged as the threshold rises, thinned to `step`."""
    passes, failures = (list(accumulate(scores.rows[label])) for label in (PASS, FAIL))
    points = [(0.0, 0.0)]
    for passed, failed in zip(passes, failures, strict=True):
        point = (passed / (passes[-1] or 1), failed / (failures[-1] or 1))
        if sum(point) - sum(points[-1]) >= step:
            points.append(point)
    return [*points, (1.0, 1.0)]


def best_threshold(scores: Scores) -> float | None:
    """A short number between the two scores where a cut gives the best kappa."""
    passes, failures = sum(scores.rows[PASS]), sum(scores.rows[FAIL])
    at_score = [sum(rows) for rows in zip(*scores.rows.values(), strict=True)]
    n = sum(at_score)
    best, between = -inf, None
    flagged = flagged_passes = caught = 0
    previous = -inf
    steps = zip(scores.values, at_score, scores.rows[PASS], scores.rows[FAIL], strict=True)
    for value, rows, passed, failed in steps:
        if not rows:
            continue
        if flagged:
            chance = passes * (n - flagged) + failures * flagged
            kappa = (n * (passes - flagged_passes + caught) - chance) / (n * n - chance)
            if kappa > best:
                best, between = kappa, (previous, value)
        flagged, flagged_passes, caught = flagged + rows, flagged_passes + passed, caught + failed
        previous = value
    return _short_number_between(*between) if between and passes and failures else None


def counts_at(scores: Scores, threshold: float) -> Counts:
    below = bisect_left(scores.values, threshold)
    cells = {}
    for label, rows in scores.rows.items():
        cells[label, FAIL], cells[label, PASS] = sum(rows[:below]), sum(rows[below:])
    return Counts(list(scores.rows), cells)


def cross_validated(scores: Scores, design: Design[tuple[str, float]]) -> Counts | None:
    """The counts when each fold is judged at the threshold that is best on the others."""
    cells: Counter[Cell] = Counter()
    for held in _folds(scores, design):
        rest = {
            label: [all_rows - out for all_rows, out in zip(rows, held[label], strict=True)]
            for label, rows in scores.rows.items()
        }
        threshold = best_threshold(Scores(scores.values, rest))
        if threshold is None:
            return None
        cells.update(counts_at(Scores(scores.values, held), threshold).cells)
    return Counts(list(scores.rows), cells)


def _folds(scores: Scores, design: Design[tuple[str, float]]) -> Iterator[dict[str, list[int]]]:
    """Each fold's rows. A cluster is dealt whole, and a row with its weight."""
    clusters = design.tables() if design.clusters else ()
    tables = sorted((sorted(table.items()), n) for table, n in clusters)
    for fold in range(FOLDS):
        if not tables:
            yield {label: _dealt(rows, fold) for label, rows in scores.rows.items()}
            continue
        held: Counter[tuple[str, float]] = Counter()
        for (table, _), times in zip(tables, _dealt([n for _, n in tables], fold), strict=True):
            held.update({key: times * rows for key, rows in table} if times else ())
        yield {label: [held[label, value] for value in scores.values] for label in scores.rows}


def _dealt(rows: Sequence[int], fold: int) -> list[int]:
    """How many rows of each score one fold gets, taken in turn so that file order has no effect."""
    so_far = [(total + FOLDS - 1 - fold) // FOLDS for total in accumulate(rows, initial=0)]
    return [after - before for before, after in pairwise(so_far)]


def _short_number_between(low: float, high: float) -> float:
    middle = (low + high) / 2
    candidates = (round(middle, digits) for digits in range(17))
    return next((number for number in candidates if low < number < high), high)
