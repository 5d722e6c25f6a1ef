"""Whether two judges' kappas differ, on rows that both judged."""

from collections import Counter
from collections.abc import Mapping
from math import fsum, sqrt
from typing import Any, NamedTuple, TypeAlias

from judgewise.stats.design import Design
from judgewise.stats.scales import mean_distances
from judgewise.stats.significance import student_t_two_sided

# The person's rating, the first judge's and the second's.
Triple: TypeAlias = tuple[Any, Any, Any]

# With fewer rows or clusters on which the judges differ, even a clean sweep is within chance.
_FEWEST_DIFFERING = 6


class Lead(NamedTuple):
    # The second judge's kappa less the first's.
    difference: float
    p_value: float


def kappa_lead(design: Design[Triple], *, quadratic: bool) -> Lead:
    """The difference, tested by the delta method on each row's influence on the two kappas."""
    rows, n = design.totals, sum(design.totals.values())
    differing = design.by(lambda row: row[1] != row[2] or None).count
    both = [_influences(rows, judge, quadratic=quadratic) for judge in (1, 2)] if n else []
    if not both or both[0] is None or both[1] is None:
        return Lead(0.0, 1.0)
    (first, before), (second, after) = both[0], both[1]
    if differing < _FEWEST_DIFFERING:
        return Lead(second - first, 1.0)
    variance = fsum(count * (after[row] - before[row]) ** 2 for row, count in rows.items())
    effective = n * design.shrinkage(lambda row: after[row] - before[row])
    if effective < 2:
        return Lead(second - first, 1.0)
    error = sqrt(variance / n / (effective - 1))
    return Lead(second - first, student_t_two_sided(second - first, error, differing - 1))


def _influences(
    rows: Mapping[Triple, int], judge: int, *, quadratic: bool
) -> tuple[float, dict[Triple, float]] | None:
    """One judge's kappa, and how far each row pulls it. None where it is undefined."""
    human: Counter[Any] = Counter()
    verdicts: Counter[Any] = Counter()
    for row, count in rows.items():
        human[row[0]] += count
        verdicts[row[judge]] += count
    n = human.total()
    from_judge, from_human = (
        mean_distances(own, other, 2) if quadratic else {x: 1 - other[x] / n for x in own}
        for own, other in ((human, verdicts), (verdicts, human))
    )
    apart = {row: (row[0] - row[judge]) ** 2 if quadratic else row[0] != row[judge] for row in rows}
    observed = fsum(count * apart[row] for row, count in rows.items()) / n
    expected = fsum(count * from_judge[rating] for rating, count in human.items()) / n
    if not expected:
        return None
    ratio = observed / expected
    return 1 - ratio, {
        row: (ratio * (from_judge[row[0]] + from_human[row[judge]] - expected) - apart[row])
        / expected
        for row in rows
    }
