"""Each system's true pass rate or mean grade, from many verdicts and a few labels.

A judge errs differently on each system, so every system is corrected by its own labels.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial
from math import fsum, inf, sqrt
from typing import NamedTuple, TypeAlias

from judgewise.base.labels import FAIL, PASS
from judgewise.stats.counts import Amount, Cell, Interval, Share, Z
from judgewise.stats.design import Design
from judgewise.stats.posterior import DRAWS
from judgewise.stats.sampling import (
    Rate,
    Stratum,
    on_effective_rows,
    rate_from_chosen_rows,
    stratified_pass_rate,
    with_labelled_rows,
)
from judgewise.stats.significance import LEVEL, quantile

# A system with fewer labels of its own is never called better or worse.
FEWEST_LABELS = 10
# Rows are sorted by these like by any verdict, so that a judge's crashes bias nothing.
NO_VERDICT, GRADED = "", "graded"
# Verdicts that no label bears on may hold less than this share of the outputs.
_MOST_UNLABELLED = 0.2
_NEXT_TO_NOTHING = Fraction(1, 10**9)


class Output(NamedTuple):
    """What is known of one system's answer to one input, on average over its runs."""

    verdict: str
    # 1 for a pass and 0 for none, or a grade: the judge's and the people's. None if nobody said.
    judge: float | None
    human: float | None


Outputs: TypeAlias = Mapping[Output, int]
Influence: TypeAlias = Mapping[Output, float]


class SystemEstimate(NamedTuple):
    """One system's corrected figure."""

    value: float
    interval: Interval
    variance: float
    # Its standard errors below and above, for a gap to a separate sample.
    errors: tuple[float, float]
    freedom: float = inf
    # How far one output moves the value, and the part of that which its verdict alone gives.
    influence: Influence = {}  # noqa: RUF012
    fitted: Influence = {}  # noqa: RUF012
    # The variance that few labels are too few to show. No other system shares it.
    padding: float = 0.0


class Fit(NamedTuple):
    """A figure as a sum over outputs, with the fields of a SystemEstimate."""

    value: float
    influence: Influence
    fitted: Influence
    padding: float
    freedom: float = inf


def one_output(runs: Iterable[Output]) -> Output:
    """Several runs of one input as one output, with their commonest verdict."""
    verdicts, judged, labelled = Counter[str](), list[float](), list[float]()
    for verdict, judge, human in runs:
        verdicts[verdict] += verdict != NO_VERDICT
        judged += [] if judge is None else [judge]
        labelled += [] if human is None else [human]
    means = (fsum(said) / len(said) if said else None for said in (judged, labelled))
    return Output(max(sorted(verdicts), key=verdicts.__getitem__), *means)


def labels_in(outputs: Outputs) -> int:
    return sum(n for output, n in outputs.items() if output.human is not None)


def labels_lacking(design: Design[Output]) -> int:
    """How many more independent labels a system needs."""
    labelled = _labelled(design)
    return max(0, FEWEST_LABELS - round(sum(labelled.rows.values()) / labelled.effect))


def judge_says(outputs: Mapping[Output, float]) -> float | None:
    """The judge's own pass rate or mean grade, over the outputs that it judged."""
    judged = [(output.judge, n) for output, n in outputs.items() if output.judge is not None]
    total = sum(n for _, n in judged)
    return fsum(said * n for said, n in judged) / total if total else None


def true_rate(design: Design[Output], draws: int = DRAWS) -> SystemEstimate | None:
    """The pass rate, stratified by verdict. None where a common verdict has no labelled output."""
    outputs = +Counter(design.totals)
    sizes, cells = Counter[str](), _labelled_cells(outputs)
    for output, n in outputs.items():
        sizes[output.verdict] += n
    own = {v: {cell: n for cell, n in cells.items() if cell[1] == v} for v in sorted(sizes)}
    if sum(sizes[v] for v in own if not own[v]) >= _MOST_UNLABELLED * sizes.total():
        return None
    strata = [Stratum(v, sizes[v], own[v] or _no_labels(v)) for v in own]
    rows = design.by(lambda output: (output.verdict, _exactly(output.human)))
    rate = on_effective_rows(partial(stratified_pass_rate, draws=draws), strata, rows)
    fit = stratified(_effective_rows(design))
    return _of_rate(rate)._replace(
        variance=_variance(design, fit),
        influence=fit.influence,
        fitted=fit.fitted,
        padding=fit.padding * _labelled(design).effect ** 2,
    )


def stratified(outputs: Mapping[Output, float]) -> Fit:
    """The labels' pass rate within each verdict, weighted by that verdict's share."""
    sizes, labels, passes = (defaultdict[str, float](float) for _ in range(3))
    for (verdict, _, human), n in outputs.items():
        sizes[verdict] += n
        if human is not None:
            labels[verdict] += n
            passes[verdict] += n * human
    total, means, padding = fsum(sizes.values()), {}, []
    for verdict, size in sizes.items():
        n, made_up = labels[verdict], float(_made_up_label(verdict))
        means[verdict] = mean = passes[verdict] / n if n else made_up
        # One made-up label keeps a verdict whose few labels all agree from seeming certain.
        padded = (passes[verdict] + made_up) / (n + 1)
        unshown = (n + 1) * padded * (1 - padded) - n * mean * (1 - mean)
        padding.append((size / total / (n + 1)) ** 2 * unshown)
    value = fsum(size * means[verdict] for verdict, size in sizes.items()) / total
    fitted = {output: (means[output.verdict] - value) / total for output in outputs}
    influence = dict(fitted)
    for output in outputs:
        if (human := output.human) is not None:
            weight = sizes[output.verdict] / total / (labels[output.verdict] + 1)
            influence[output] += (human - means[output.verdict]) * weight
    return Fit(value, influence, fitted, fsum(padding))


def mean_grade(design: Design[Output], scale: Interval) -> SystemEstimate:
    """The people's mean grade, with the judge's grades as a control variate (PPI++)."""
    fit = controlled(_effective_rows(design), scale)
    value, variance = min(scale.high, max(scale.low, fit.value)), _variance(design, fit)
    reach = quantile(LEVEL, fit.freedom) * sqrt(variance)
    return SystemEstimate(
        value,
        Interval(max(scale.low, value - reach), min(scale.high, value + reach)),
        variance,
        (sqrt(variance), sqrt(variance)),
        fit.freedom,
        fit.influence,
        fit.fitted,
        fit.padding * _labelled(design).effect ** 2,
    )


def controlled(outputs: Mapping[Output, float], scale: Interval) -> Fit:
    """The labels' mean, moved by how far the judge's mean of those outputs is from that of all."""
    total, centre = fsum(outputs.values()), judge_says(outputs) or 0.0
    # An output with no grade tells nothing, as the judge's mean would.
    f = {o: 0.0 if o.judge is None else o.judge - centre for o in outputs}
    labelled = [(f[o], float(o.human), n) for o, n in outputs.items() if o.human is not None]
    n = fsum(rows for *_, rows in labelled)
    mean_f, mean_y = (fsum(row[at] * row[2] for row in labelled) / n for at in (0, 1))
    spread_f = fsum((x - mean_f) ** 2 * rows for x, _, rows in labelled)
    shared = fsum((x - mean_f) * (y - mean_y) * rows for x, y, rows in labelled)
    slope = min(1.0, max(0.0, shared / spread_f)) if spread_f > 1e-12 else 0.0
    value, freedom = mean_y - slope * mean_f, max(1.0, n - 1 - (slope > 0))
    fitted = {output: slope * f[output] / total for output in outputs}
    residuals = {o: o.human - slope * f[o] - value for o in outputs if o.human is not None}
    squares = fsum(residual**2 * outputs[o] for o, residual in residuals.items())
    # Labels that all agree leave the doubt that one a step away would.
    padding = max(squares, usual_miss(scale) ** 2) / (n * freedom) - squares / n**2
    # Where the labels miss the judge's rare grades, nothing shows how far to follow those.
    spread_all = fsum(f[output] ** 2 * rows for output, rows in outputs.items()) / total
    unseen = max(0.0, 1 - spread_f / n / spread_all) if spread_all > 1e-12 else 0.0
    padding = max(0.0, padding) + (unseen * max(slope, 1 - slope) * mean_f) ** 2
    influence = {output: own + residuals.get(output, 0) / n for output, own in fitted.items()}
    return Fit(value, influence, fitted, padding, freedom)


def usual_miss(scale: Interval) -> float:
    """One point of a scale from 1 to 5, and as much of any other."""
    return (scale.high - scale.low) / 4


def labels_worth(design: Design[Output], found: SystemEstimate, scale: Interval | None) -> float:
    """How many labels people alone would need for as small a variance."""
    alone = design.by(lambda o: None if o.human is None else Output(NO_VERDICT, None, o.human))
    rows = _effective_rows(alone)
    fit = controlled(rows, scale) if scale else stratified(rows)
    return labels_in(design.rows) * _variance(alone, fit) / found.variance


def rate_from_chosen_labels(design: Design[Output]) -> SystemEstimate | None:
    """The pass rate of all outputs, where the labelled ones were chosen by their label."""

    def passed(output: Output) -> tuple[Amount, Amount | None] | None:
        verdict, judge, human = output
        if judge is None:
            return None
        return (Fraction(judge), None) if human is None else (verdict == PASS, Fraction(human))

    rate = rate_from_chosen_rows(design.by(passed), Share(0, 0))
    labels = [(output.human, n) for output, n in design.rows.items() if output.human is not None]
    passes = Share(sum(Fraction(human) * n for human, n in labels), sum(n for _, n in labels))
    unlabelled = sum(design.rows.values()) - passes.of
    return _of_rate(with_labelled_rows(rate, unlabelled, passes)) if rate else None


def spread(design: Design[Output], influence: Influence) -> float:
    """The variance that the unweighted outputs show, each cluster as one."""
    if not design.clustered:
        return fsum(n * influence[output] ** 2 for output, n in design.rows.items())
    return fsum(
        times * fsum(n * influence[output] for output, n in table.items()) ** 2
        for table, times in design.unweighted.tables()
    )


def _of_rate(rate: Rate) -> SystemEstimate:
    below, above = (rate.value - rate.interval.low) / Z, (rate.interval.high - rate.value) / Z
    return SystemEstimate(rate.value, rate.interval, ((below + above) / 2) ** 2, (below, above))


def _labelled(design: Design[Output]) -> Design[Output]:
    return design.by(lambda output: None if output.human is None else output)


def _effective_rows(design: Design[Output]) -> dict[Output, float]:
    """The weights, on the scale at which the labelled outputs add up to Kish's number."""
    kish = _labelled(design).kish
    return {output: total * kish for output, total in design.totals.items()}


def _variance(design: Design[Output], fit: Fit) -> float:
    labelled, rows = _labelled(design), _effective_rows(design)
    independent = fsum(n * fit.influence[output] ** 2 for output, n in rows.items())
    # A made-up label stands for as many rows as a real one is worth.
    independent += fit.padding * labelled.effect
    # The labels may be too few to show the errors of a large cluster.
    effect = max(labelled.kish / design.shrinkage(fit.influence.__getitem__), labelled.effect)
    return independent * effect


def _made_up_label(verdict: str) -> Fraction:
    """It sides with the judge three times in four."""
    return Fraction(2 if verdict == NO_VERDICT else 3 if verdict == PASS else 1, 4)


def _no_labels(verdict: str) -> dict[Cell, Amount]:
    """A stratum that takes the made-up label's value, and keeps all its doubt."""
    passes = _made_up_label(verdict) * _NEXT_TO_NOTHING
    return {(PASS, verdict): passes, (FAIL, verdict): _NEXT_TO_NOTHING - passes}


def _exactly(share: float | None) -> Amount | None:
    return None if share is None else Fraction(share)


def _labelled_cells(outputs: Outputs) -> dict[Cell, Amount]:
    cells: dict[Cell, Amount] = defaultdict(int)
    for (verdict, _, human), n in outputs.items():
        if human is not None:
            cells[PASS, verdict] += Fraction(human) * n
            cells[FAIL, verdict] += (1 - Fraction(human)) * n
    return cells
