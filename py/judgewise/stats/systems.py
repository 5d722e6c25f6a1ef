"""Each system's true pass rate and the gap between two, from many verdicts and a few labels.

A judge errs differently on each system, so every system is corrected by its own labels.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import erfc, fsum, hypot, inf, sqrt
from typing import NamedTuple, TypeAlias

from judgewise.base.labels import FAIL, PASS
from judgewise.stats.counts import Amount, Cell, Interval, Share, Z
from judgewise.stats.design import Design
from judgewise.stats.posterior import DRAWS
from judgewise.stats.ranks import quantile
from judgewise.stats.sampling import (
    Rate,
    Stratum,
    on_effective_rows,
    rate_from_chosen_rows,
    stratified_pass_rate,
    with_labelled_rows,
)

# A system with fewer labels of its own is never called better or worse.
FEWEST_LABELS = 10
# Rows are sorted by this like by any verdict, so that a judge's crashes bias nothing.
NO_VERDICT = ""


class Output(NamedTuple):
    """What is known of one system's answer to one input. Shares are over its runs."""

    verdict: str
    # The share that the judge passed, and that people did. None where nobody said.
    judge: Amount | None
    human: Amount | None


Outputs: TypeAlias = Mapping[Output, int]
OutputPair: TypeAlias = tuple[Output, Output]
Pairs: TypeAlias = Mapping[OutputPair, int]


class Gap(NamedTuple):
    """The second system's pass rate less the first's."""

    value: float
    # The 95% interval, before it is widened to hold the value, and the point that it surrounds.
    centre: float
    below: float
    above: float

    def interval(self, level: float) -> Interval:
        """The interval that misses the truth with the chance `level`."""
        scale = quantile(level) / Z
        low, high = self.centre - scale * self.below, self.centre + scale * self.above
        return Interval(max(-1.0, min(low, self.value)), min(1.0, max(high, self.value)))

    @property
    def p_value(self) -> float:
        """The least level at which the interval leaves out 0."""
        if self.value * self.centre <= 0:
            return 1.0
        reach = self.below if self.centre > 0 else self.above
        return erfc((Z * abs(self.centre) / reach if reach else inf) / sqrt(2))


def one_output(runs: Iterable[Output]) -> Output:
    """Several runs of one input as one output, with their commonest verdict."""
    verdicts, judged, labelled = Counter[str](), list[Amount](), list[Amount]()
    for verdict, judge, human in runs:
        verdicts[verdict] += verdict != NO_VERDICT
        judged += [] if judge is None else [judge]
        labelled += [] if human is None else [human]
    shares = (Share(sum(said), len(said)).value for said in (judged, labelled))
    return Output(max(sorted(verdicts), key=verdicts.__getitem__), *shares)


def labels_in(outputs: Outputs) -> int:
    return sum(n for output, n in outputs.items() if output.human is not None)


def labels_lacking(design: Design[Output]) -> int:
    """How many more independent labels a system needs."""
    labelled = design.by(lambda output: None if output.human is None else output)
    lacking = FEWEST_LABELS - round(sum(labelled.rows.values()) / labelled.effect)
    return max(0, lacking)


def judge_says(outputs: Outputs) -> Share:
    """Of the outputs that have a verdict, those that the judge passed."""
    judged = [(output.judge, n) for output, n in outputs.items() if output.judge is not None]
    return Share(sum(share * n for share, n in judged), sum(n for _, n in judged))


def true_rate(design: Design[Output], draws: int = DRAWS) -> Rate | None:
    """The stratified pass rate, or None where some verdict has no labelled output."""
    outputs = +Counter(design.totals)
    sizes, cells = Counter[str](), _labelled_cells(outputs)
    for output, n in outputs.items():
        sizes[output.verdict] += n
    strata = [
        Stratum(verdict, size, {cell: n for cell, n in cells.items() if cell[1] == verdict})
        for verdict, size in sorted(sizes.items())
    ]
    if not strata or not all(stratum.labelled for stratum in strata):
        return None
    rows = design.by(lambda output: (output.verdict, output.human))
    return on_effective_rows(partial(stratified_pass_rate, draws=draws), strata, rows)


def rate_from_chosen_labels(design: Design[Output]) -> Rate | None:
    """The pass rate of all outputs, where the labelled ones were chosen by their label."""

    def passed(output: Output) -> tuple[Amount, Amount | None] | None:
        verdict, judge, human = output
        return None if judge is None else (judge if human is None else verdict == PASS, human)

    rate = rate_from_chosen_rows(design.by(passed), Share(0, 0))
    labels = [(output.human, n) for output, n in design.rows.items() if output.human is not None]
    passes = Share(sum(human * n for human, n in labels), sum(n for _, n in labels))
    return rate and with_labelled_rows(rate, sum(design.rows.values()) - passes.of, passes)


def independent_gap(first: Rate, second: Rate) -> Gap:
    """The gap between two rates that share no rows, by Newcombe's (1998) square-and-add."""
    value = second.value - first.value
    below = hypot(second.value - second.interval.low, first.interval.high - first.value)
    above = hypot(second.interval.high - second.value, first.value - first.interval.low)
    return Gap(value, value, below, above)


class CellEstimate(NamedTuple):
    """The inputs on whose two outputs the judge gave one pair of verdicts."""

    share: float
    # The gap within the cell from the real labels alone, and with the made-up pair.
    shown: float
    gap: float
    variance: float
    # What the variance would be from a single labelled pair.
    spread: float


def paired_gap(design: Design[OutputPair]) -> Gap:
    """The gap between two systems on the same inputs, stratified by the judge's two verdicts."""
    cells = cell_estimates(design.rows)
    value = fsum(cell.share * cell.shown for cell in cells)
    padded = fsum(cell.share * cell.gap for cell in cells)
    within = fsum(cell.share**2 * cell.variance for cell in cells)
    between = spread_between(cells) / sum(design.rows.values())
    reach = Z * sqrt((within + between) / gap_shrinkage(design))
    # The made-up pairs pull towards the judge. Centred on their estimate, the interval misses too
    # often where the judge is often wrong; tests/bench/systems_coverage.py measures this one.
    return Gap(value, (value + padded) / 2, reach, reach)


def gap_shrinkage(design: Design[OutputPair]) -> float:
    """The share of their inputs that the clusters leave, for the gap between two systems."""
    if not design.clustered:
        return 1.0
    cells: dict[tuple[str, str], list[_Labelled]] = defaultdict(list)
    for (first, second), n in design.rows.items():
        cells[first.verdict, second.verdict].append((first.human, second.human, n))
    estimates = dict(zip(sorted(cells), cell_estimates(design.rows), strict=True))
    gap = fsum(cell.share * cell.shown for cell in estimates.values())
    sides = {
        (verdicts, at): (*_mean((row[at], row[2]) for row in real), sum(row[2] for row in real))
        for verdicts, real in cells.items()
        for at in (0, 1)
    }

    def influence(pair: OutputPair) -> float:
        verdicts = pair[0].verdict, pair[1].verdict
        pull = estimates[verdicts].shown - gap
        for at, sign in ((0, -1), (1, 1)):
            mean, labelled, inputs = sides[verdicts, at]
            if (human := pair[at].human) is not None:
                pull += sign * (human - mean) * inputs / labelled
        return pull

    # The labels may be too few to show the errors of a large cluster.
    seen = design.by(lambda pair: None if pair[0].human is pair[1].human is None else pair)
    return min(design.shrinkage(influence), 1 / seen.effect)


def spread_between(cells: Sequence[CellEstimate]) -> float:
    """The variance of the cells' gaps over the inputs."""
    mean = fsum(cell.share * cell.gap for cell in cells)
    return fsum(cell.share * (cell.gap - mean) ** 2 for cell in cells)


def cell_estimates(pairs: Pairs) -> list[CellEstimate]:
    cells: dict[tuple[str, str], list[_Labelled]] = defaultdict(list)
    for (first, second), n in pairs.items():
        cells[first.verdict, second.verdict].append((first.human, second.human, n))
    inputs = sum(pairs.values())
    return [_estimate(verdicts, cells[verdicts], inputs) for verdicts in sorted(cells)]


# The label of the first output, that of the second, and how many inputs have those.
_Labelled: TypeAlias = tuple[float | Fraction | None, float | Fraction | None, float]


def _estimate(verdicts: tuple[str, str], real: list[_Labelled], inputs: int) -> CellEstimate:
    a, b = (0.5 if verdict == NO_VERDICT else float(verdict == PASS) for verdict in verdicts)
    # One made-up pair keeps a cell whose few labels all agree from seeming certain.
    padded: list[_Labelled] = [*real, (a, b, 0.5), (1 - a, b, 0.25), (a, 1 - b, 0.25)]
    (m_a, n_a), (m_b, n_b) = (_mean((row[at], row[2]) for row in padded) for at in (0, 1))
    both = [(float(x), float(y), n) for x, y, n in padded if x is not None and y is not None]
    (p_a, n_ab), (p_b, _) = (_mean((row[at], row[2]) for row in both) for at in (0, 1))
    covariance = _mean((x * y, n) for x, y, n in both)[0] - p_a * p_b
    rho = covariance / sqrt(p_a * (1 - p_a) * p_b * (1 - p_b))
    s_a, s_b = m_a * (1 - m_a), m_b * (1 - m_b)
    shared = 2 * rho * sqrt(s_a * s_b)
    (r_a, has_a), (r_b, has_b) = (_mean((row[at], row[2]) for row in real) for at in (0, 1))
    return CellEstimate(
        share=sum(n for _, _, n in real) / inputs,
        shown=(r_b if has_b else m_b) - (r_a if has_a else m_a),
        gap=m_b - m_a,
        variance=s_a / n_a + s_b / n_b - shared * n_ab / (n_a * n_b),
        spread=s_a + s_b - shared,
    )


def _mean(weighted: Iterable[tuple[float | Fraction | None, float]]) -> tuple[float, float]:
    """The weighted mean of the values that are there, and their weight."""
    given = [(value, weight) for value, weight in weighted if value is not None]
    total = fsum(weight for _, weight in given)
    return fsum(value * weight for value, weight in given) / (total or 1), total


def _labelled_cells(outputs: Outputs) -> dict[Cell, Amount]:
    cells: dict[Cell, Amount] = defaultdict(int)
    for (verdict, _, human), n in outputs.items():
        if human is not None:
            cells[PASS, verdict] += human * n
            cells[FAIL, verdict] += (1 - human) * n
    return cells
