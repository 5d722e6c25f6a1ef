"""Figures for rows that were not chosen at random, and the real pass rate."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import erfc, fsum, sqrt
from random import Random
from typing import NamedTuple, TypeVar

from judgewise.base.labels import FAIL, PASS
from judgewise.stats.counts import Amount, Cell, Counts, Interval, Share, Z
from judgewise.stats.design import UNIT, Design, Key, Part
from judgewise.stats.posterior import (
    DRAWS,
    SEED,
    Draws,
    Series,
    affordable,
    central_interval,
    dirichlet_series,
    product,
    summed,
)

# A row's stratum, and its value where it has a label.
Valued = TypeVar("Valued", bound=tuple[object, Amount | None])


class Stratum(NamedTuple):
    """The rows to which the judge that drew the sample gave one verdict."""

    verdict: str
    rows: Amount
    labelled: Mapping[Cell, Amount]

    def times(self, factor: float) -> "Stratum":
        by = Fraction(factor)
        return Stratum(self.verdict, self.rows * by, {c: n * by for c, n in self.labelled.items()})


class Rate(NamedTuple):
    value: float
    interval: Interval
    clipped: bool = False


class Moves(NamedTuple):
    """Of a stratum's rows, those compared under two judges, and those that the second changed."""

    rows: int
    compared: int
    fixed: int
    broken: int


def weighted_counts(labels: Sequence[str], strata: Sequence[Stratum]) -> Counts:
    """Each stratum's labelled rows, weighted back to all of its rows."""
    cells: dict[Cell, Amount] = {}
    for stratum in strata:
        labelled = sum(stratum.labelled.values())
        for cell, rows in stratum.labelled.items():
            cells[cell] = cells.get(cell, 0) + Fraction(rows * stratum.rows, labelled)
    return Counts(labels, cells)


def weighted_back(rows: Design[tuple[Part, Key]], sizes: Mapping[Part, int]) -> Design[Key]:
    """Some rows of each stratum, by their stratum and key, weighted to stand for all its rows."""
    seen = rows.by(lambda row: row[0]).rows
    return rows.reweighted(lambda row: sizes[row[0]] * UNIT // seen[row[0]]).by(lambda row: row[1])


def draw_weighted_tables(
    labels: Sequence[str],
    strata: Sequence[Stratum],
    *,
    drew_sample: bool,
    times: float = 1,
    draws: int = DRAWS,
) -> Draws:
    """Tables rebuilt from draws of the strata's shares, and of the labels within each."""
    random = Random(SEED)
    draws = affordable(len(labels) ** 2, draws)
    sizes = dirichlet_series({s.verdict: s.rows + 0.5 for s in strata}, random, draws)
    cells: dict[Cell, Series] = {}
    for stratum in strata:
        prior = prior_within(labels, stratum.verdict, drew_sample)
        shapes = {
            cell: stratum.labelled.get(cell, 0) * times + prior.get(cell, 0)
            for cell in sorted({*prior, *stratum.labelled})
        }
        for cell, within in dirichlet_series(shapes, random, draws).items():
            cells[cell] = summed([cells.get(cell, []), product(sizes[stratum.verdict], within)])
    return Draws(labels, cells)


def prior_within(labels: Sequence[str], verdict: str, drew_sample: bool) -> dict[Cell, float]:
    """The prior of one stratum's cells."""
    main = (PASS, FAIL) if PASS in labels and FAIL in labels else labels
    # As in `draw_tables`: a half in each of many cells would drown the rows.
    per_label = 0.5 if len(main) == 2 else 1 / len(main) ** 2
    verdicts = [verdict] if drew_sample else main
    return {(human, judge): per_label / len(verdicts) for human in main for judge in verdicts}


def stratified_shrinkage(
    rows: Design[Valued], sizes: Mapping[object, Amount] | None = None
) -> float:
    """The shrinkage for a mean of the labelled rows' values, stratified as all rows are.

    `sizes` gives the strata's weights, where some of their rows are known only as counts.
    """
    if not rows.clusters:
        return 1.0
    size, labelled, total = (dict[object, Amount]() for _ in range(3))
    for (stratum, value), n in rows.totals.items():
        size[stratum] = size.get(stratum, 0) + n
        if value is not None and n:
            labelled[stratum] = labelled.get(stratum, 0) + n
            total[stratum] = total.get(stratum, 0) + n * value
    size.update(sizes or {})
    means = {stratum: float(total[stratum] / n) for stratum, n in labelled.items()}
    mean = fsum(size[s] * own for s, own in means.items()) / (
        sum(map(size.__getitem__, means)) or 1
    )

    def influence(row: Valued) -> float:
        stratum, value = row
        if stratum not in means:
            return 0.0
        within = (
            0 if value is None else (value - means[stratum]) * size[stratum] / labelled[stratum]
        )
        return means[stratum] - mean + within

    # The labels may be too few to show the errors of a large cluster.
    seen = rows.by(lambda row: None if row[1] is None else row)
    return min(rows.shrinkage(influence), seen.kish / seen.effect)


def on_effective_rows(
    rate_of: Callable[[Sequence[Stratum]], Rate], strata: Sequence[Stratum], rows: Design[Valued]
) -> Rate:
    """A stratified rate, with an interval that allows for the rows' clusters and weights."""
    sizes: dict[object, Amount] = {stratum.verdict: stratum.rows for stratum in strata}
    shrinkage = stratified_shrinkage(rows, sizes)
    rate = rate_of([stratum.times(shrinkage) for stratum in strata])
    if not rows.clustered:
        return rate
    apart = on_effective_rows(rate_of, strata, rows.independent)
    return rate._replace(interval=rate.interval.holding(*apart.interval))


def stratified_pass_rate(strata: Sequence[Stratum], draws: int = DRAWS) -> Rate:
    """The person's pass rate within each verdict, weighted by that verdict's share of all rows."""
    random = Random(SEED)
    everything = sum(stratum.rows for stratum in strata)
    sizes = dirichlet_series({s.verdict: s.rows + 0.5 for s in strata}, random, draws)
    value, series = Fraction(0), []
    for stratum in strata:
        passed: dict[bool, Amount] = {True: 0, False: 0}
        for (human, _), rows in stratum.labelled.items():
            passed[human == PASS] += rows
        value += Fraction(stratum.rows * passed[True], everything * sum(passed.values()))
        shapes = {outcome: passed[outcome] + 0.5 for outcome in (True, False)}
        within = dirichlet_series(shapes, random, draws)[True]
        series.append(product(sizes[stratum.verdict], within))
    return Rate(float(value), central_interval(summed(series), float(value)))


def weighted_moves(strata: Sequence[Moves]) -> tuple[Fraction, Fraction]:
    """How many of all the rows the second judge would fix, and break."""
    weighed = [(Fraction(s.rows, s.compared), s) for s in strata if s.compared]
    return (
        sum((weight * s.fixed for weight, s in weighed), Fraction(0)),
        sum((weight * s.broken for weight, s in weighed), Fraction(0)),
    )


def weighted_change_p(strata: Sequence[Moves], shrinkage: float = 1) -> float:
    """The two-sided chance that the net gain over all rows lies on the other side of zero.

    Each stratum's shares of fixed, broken and unchanged rows are Dirichlet with a half added, so a
    large stratum with few labels leaves doubt even where none changed. Their sum is near normal.
    """
    means, variances = [], []
    for rows, *moved in strata:
        compared, fixed, broken = (count * shrinkage for count in moved)
        n = compared + 1.5
        gain, changed = (fixed - broken) / n, (fixed + broken + 1) / n
        means.append(rows * gain)
        variances.append(rows**2 * (changed - gain**2) / (n + 1))
    return erfc(abs(fsum(means)) / sqrt(2 * fsum(variances))) if any(variances) else 1.0


def corrected_pass_rate(judge_passes: Share, confirmed: Share, caught: Share) -> Rate | None:
    """The pass rate of Rogan and Gladen (1978).

    Its interval is that of Lee et al. (2025, arXiv 2511.21140).

    Undefined unless the judge does better than a coin.
    """
    p, q1, q0 = judge_passes.value, confirmed.value, caught.value
    if p is None or q1 is None or q0 is None or q0 + q1 <= 1:
        return None
    raw = float((p + q0 - 1) / (q0 + q1 - 1))
    value = _clip(raw)

    n = float(judge_passes.of) + Z**2
    p_ = (float(judge_passes.part) + Z**2 / 2) / n
    q0_, q1_ = (float(q.part + 1) / float(q.of + 2) for q in (caught, confirmed))
    if q0_ + q1_ <= 1:
        return Rate(value, Interval(0.0, 1.0), raw != value)
    v0 = q0_ * (1 - q0_) / float(caught.of + 2)
    v1 = q1_ * (1 - q1_) / float(confirmed.of + 2)
    t = (p_ + q0_ - 1) / (q0_ + q1_ - 1)
    centre = t + 2 * Z**2 * (t * v1 - (1 - t) * v0)
    margin = Z * sqrt(p_ * (1 - p_) / n + (1 - t) ** 2 * v0 + t**2 * v1) / (q0_ + q1_ - 1)
    # An interval that lies beyond 0 or 1 would be clipped to a point, and seem certain.
    centre = _clip(centre)
    low, high = min(_clip(centre - margin), value), max(_clip(centre + margin), value)
    return Rate(value, Interval(low, high), raw != value)


def rate_from_chosen_rows(
    rows: Design[tuple[Amount, Amount | None]], further: Share
) -> Rate | None:
    """That rate, from how far the judge passed each row, and the person did where it has a label.

    `further` holds the judge's passes among rows that are known only as counts.
    """
    sums: list[list[Amount]] = [[*further], [0, 0], [0, 0]]
    for (judge, human), n in rows.totals.items():
        for own, (part, of) in zip(sums, _three_shares(judge, human), strict=True):
            own[:] = own[0] + n * part, own[1] + n * of
    shares = [Share(*own) for own in sums]
    rate = corrected_pass_rate(*shares)
    if rate is None or not rows.clusters:
        return rate
    slopes = 1, -rate.value, 1 - rate.value

    def influence(row: tuple[Amount, Amount | None]) -> float:
        terms = zip(slopes, shares, _three_shares(*row), strict=True)
        return fsum(by * (own.part - own.of * s.part / s.of) / s.of for by, s, own in terms)

    shrinkage = rows.shrinkage(influence)
    shrunk = corrected_pass_rate(*(share.times(shrinkage) for share in shares))
    return shrunk and shrunk._replace(interval=shrunk.interval.holding(*rate.interval))


def with_labelled_rows(rate: Rate, unlabelled: Amount, passes: Share) -> Rate:
    """The rate of all rows, from that of the unlabelled ones and the labelled `passes`."""

    def of_all(share: float) -> float:
        return float((passes.part + share * unlabelled) / (passes.of + unlabelled))

    return Rate(of_all(rate.value), Interval(*map(of_all, rate.interval)), rate.clipped)


def _three_shares(judge: Amount, human: Amount | None) -> tuple[Share, Share, Share]:
    """A row's part in the judge's passes, the passes confirmed, and the others kept from passing.

    With two labels the last is failures caught. A "partial" adds nothing to a pass rate, so counts.
    """
    if human is None:
        return Share(judge, 1), Share(0, 0), Share(0, 0)
    return Share(0, 0), Share(human * judge, human), Share((1 - human) * (1 - judge), 1 - human)


def at_failure_rate(counts: Counts, rate: Fraction) -> Counts | None:
    """The table that the same judge would give where that share of the rows fails."""
    failures = counts.human_total(FAIL)
    others = counts.total - failures
    if not failures or not others:
        return None
    cells = {
        (human, judge): rows * (rate / failures if human == FAIL else (1 - rate) / others)
        for (human, judge), rows in counts.cells.items()
    }
    return Counts(counts.labels, cells)


def _clip(share: float) -> float:
    return min(1.0, max(0.0, share))
