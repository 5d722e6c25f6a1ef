"""Whether two raters surely run against each other."""

from collections.abc import Mapping
from math import fsum, sqrt

from judgewise.base.labels import FAIL, PASS
from judgewise.stats.counts import Counts, Share
from judgewise.stats.significance import student_t_below, two_shares

# One-sided: a judge that only guesses is taken for a reversed one this often, at most.
_LEVEL = 0.01


def verdicts_run_apart(counts: Counts) -> bool:
    """Whether the judge passes more of the failures than of the passes, by Fisher's test."""
    passes, failures = (
        Share(counts[human, PASS], counts[human, PASS] + counts[human, FAIL])
        for human in (PASS, FAIL)
    )
    if passes.value is None or failures.value is None or passes.value >= failures.value:
        return False
    worth = 1 / counts.design.effect
    return two_shares(passes.times(worth), failures.times(worth)) < _LEVEL


def grades_run_apart(grades: Mapping[tuple[float, float], int], effective: int) -> bool:
    """Whether the grades have a negative correlation, by its t-test on effective rows."""
    # A handful of whole grades falls on a line by chance far more often than the test allows.
    if effective < 6:
        return False
    rows = sum(grades.values())
    ours, theirs = (fsum(pair[at] * n for pair, n in grades.items()) / rows for at in (0, 1))
    centred = [(x - ours, y - theirs, n) for (x, y), n in grades.items()]
    together = fsum(x * y * n for x, y, n in centred)
    spread = fsum(x * x * n for x, _, n in centred) * fsum(y * y * n for _, y, n in centred)
    if together >= -1e-9:
        return False
    t = together * sqrt((effective - 2) / max(spread - together**2, 1e-12))
    return student_t_below(t, effective - 2) < _LEVEL
