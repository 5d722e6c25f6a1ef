"""How often people would prefer one output of a pair, from many verdicts and a few labels."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random

from judgewise.stats.counts import Amount
from judgewise.stats.posterior import (
    DRAWS,
    SEED,
    central_interval,
    dirichlet_series,
    product,
    summed,
)
from judgewise.stats.sampling import Rate, Stratum


def stratified_win_rate(
    strata: Sequence[Stratum], worth: Mapping[str, Fraction], draws: int = DRAWS
) -> Rate:
    """The mean worth of the person's label within each verdict, weighted by the verdict's rows.

    `worth` gives a win 1, a tie a half and a loss 0. Every stratum needs a labelled row.
    """
    random = Random(SEED)
    everything = sum(stratum.rows for stratum in strata)
    sizes = dirichlet_series({s.verdict: s.rows + 0.5 for s in strata}, random, draws)
    value, series = Fraction(0), []
    for stratum in strata:
        said: dict[Fraction, Amount] = dict.fromkeys(sorted(worth.values()), 0)
        for (human, _), rows in stratum.labelled.items():
            said[worth[human]] += rows
        total = sum(points * rows for points, rows in said.items())
        value += Fraction(stratum.rows * total, everything * sum(said.values()))
        # Jeffreys's half goes to a win and to a loss, as for a pass rate.
        shapes = {points: rows + 0.5 * (points in (0, 1)) for points, rows in said.items()}
        drawn = dirichlet_series({key: n for key, n in shapes.items() if n}, random, draws)
        within = summed([float(points) * x for x in each] for points, each in drawn.items())
        series.append(product(sizes[stratum.verdict], within))
    return Rate(float(value), central_interval(summed(series), float(value)))
