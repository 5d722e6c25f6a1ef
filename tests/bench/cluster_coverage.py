"""The coverage study for rows that come in clusters, and for weighted rows.

A cluster's chances are drawn from a Dirichlet around the true table, so that any two of its rows
have the stated correlation.
"""

from collections import Counter
from itertools import product
from statistics import fmean

import numpy as np

from bench.coverage import LABELS, chances, holds, line, study, true_kappa
from bench.measure import Line
from judgewise.base.labels import FAIL, PASS
from judgewise.results.figures import Evidence, strata_of
from judgewise.stats import scales
from judgewise.stats.counts import Counts
from judgewise.stats.design import UNIT, Design
from judgewise.stats.significance import LEVEL, sign_test, two_groups
from judgewise.stats.systems import Output, labels_lacking, true_rate
from paired_outputs import paired_gap

CELLS = list(product(LABELS, LABELS))
SIZES = {"3": (3,), "20": (20,), "mixed": (1, 2, 5, 12, 30)}
CORRELATIONS = (0, 0.3, 1)
FAILING, JUDGE = 0.3, (0.8, 0.85)
TABLE = chances(FAILING, JUDGE)
TRUTHS = {
    "kappa": true_kappa(TABLE),
    "failures_caught": JUDGE[0],
    "passes_confirmed": JUDGE[1],
    "agreement": TABLE.trace(),
}
SAMPLES, DRAWS = 300, 400


def run(bench):
    for correlation in CORRELATIONS:
        yield main_figures(correlation)
    few = list(product((15, 50), ("3", "mixed"), CORRELATIONS))
    pooled = list(product((50,), ("20", "mixed"), CORRELATIONS, (False, True)))
    yield study("clusters, quadratic kappa", quadratic_kappa, few, SAMPLES // 2)
    yield study("clusters, pass rate", pass_rate, pooled, SAMPLES)
    yield study("clusters, gap between systems", gap, pooled, SAMPLES)
    yield study("clusters, failures caught by-judge", picked_flags, pooled[::2], SAMPLES)
    weighted = list(product((60, 200), ("by verdict", "spread"), ("kappa", "failures_caught")))
    yield study("weights, kappa and failures caught", weighted_figure, weighted, SAMPLES)
    for what, test in (("judges", two_equal_judges), ("groups", two_equal_groups)):
        yield false_findings(what, test, few)


def clusters_of(random, table, clusters, sizes, correlation):
    """Each cluster's counts of the table's cells."""
    shares, rows = np.ravel(table), random.choice(SIZES[sizes], clusters)
    if correlation == 1:
        return random.multinomial(1, shares, clusters) * rows[:, None]
    if correlation:
        shares = random.dirichlet(shares * (1 - correlation) / correlation, clusters)
    return random.multinomial(rows, shares)


def design_of(keys, counts):
    clusters = (tuple((at, 1, n) for at, n in enumerate(own)) for own in counts.tolist())
    return Design.of(keys, Counter(clusters), weighted=False)


def evidence_of(design, **more):
    return Evidence(Counts(LABELS, design.rows, design), draws=DRAWS, **more)


def main_figures(correlation):
    """Four figures in each setting, beside what they would be if the rows were independent."""
    shares, before, widths = [], [], []
    for seed, setting in enumerate(product((15, 40, 100), SIZES)):
        random = np.random.default_rng(seed)
        drawn = (clusters_of(random, TABLE, *setting, correlation) for _ in range(SAMPLES))
        both = [
            [(getattr(own, name), getattr(own.independent, name)) for name in TRUTHS]
            for own in (evidence_of(design_of(CELLS, counts)) for counts in drawn)
        ]
        for truth, figures in zip(TRUTHS.values(), zip(*both, strict=True), strict=True):
            ours, theirs = zip(*(pair for pair in figures if pair[0].low is not None), strict=True)
            shares.append(fmean(holds(figure, truth) for figure in ours))
            before.append(fmean(holds(figure, truth) for figure in theirs))
            widths.append(sum(f.high - f.low for f in ours) / sum(f.high - f.low for f in theirs))
    made = line(f"clusters, four figures, correlation {correlation}", shares, SAMPLES)
    as_independent = f"as independent rows {min(before):.0%} to {max(before):.0%}"
    return made._replace(
        measured=f"{made.measured}; {as_independent}; {fmean(widths):.2f}× as wide"
    )


def quadratic_kappa(random, *setting):
    points = [1.0, 2.0, 3.0, 4.0, 5.0]
    gaps = abs(np.subtract.outer(points, points))
    said = np.exp(-(gaps**2) / 2)
    table = said / said.sum(axis=1, keepdims=True) * [[0.05], [0.1], [0.2], [0.35], [0.3]]
    design = design_of(list(product(points, points)), clusters_of(random, table, *setting))
    grades = scales.GradeTable(design)
    interval = scales.weighted_kappa_interval(
        grades, points, 2, scales.weighted_kappa(grades, 2), 200
    )
    return holds(interval, true_kappa(table, gaps**2))


def partly_labelled(random, counts, whole, share=0.2):
    """The counts of labelled rows, then of the others: rows at random, or `whole` clusters."""
    chosen = (random.random((len(counts), 1)) < 2 * share) if whole else share
    labelled = random.binomial(counts, chosen)
    return np.hstack([labelled, counts - labelled])


def output(cell, labelled):
    return Output(cell[1], int(cell[1] == PASS), int(cell[0] == PASS) if labelled else None)


def pass_rate(random, clusters, sizes, correlation, whole):
    counts = partly_labelled(
        random, clusters_of(random, TABLE, clusters, sizes, correlation), whole
    )
    design = design_of([output(cell, seen) for seen in (True, False) for cell in CELLS], counts)
    rate = None if labels_lacking(design) else true_rate(design, DRAWS)
    return rate and holds(rate.interval, 1 - FAILING)


def gap(random, clusters, sizes, correlation, whole):
    table = np.outer(TABLE, chances(0.4, (0.6, 0.9)))
    counts = partly_labelled(
        random, clusters_of(random, table, clusters, sizes, correlation), whole
    )
    keys = [(output(a, s), output(b, s)) for s in (True, False) for a, b in product(CELLS, CELLS)]
    design = design_of(keys, counts)
    if labels_lacking(design.by(lambda pair: pair[0])):
        return None
    found = paired_gap(design)
    return found and holds(found.interval(LEVEL), FAILING - 0.4)


def picked_flags(random, clusters, sizes, correlation, _):
    counts = clusters_of(random, TABLE, clusters, sizes, correlation)
    counts = partly_labelled(random, counts, whole=False, share=np.array([0.1, 0.4, 0.1, 0.4]))
    pool = design_of([(c[1], *c[:seen]) for seen in (2, 0) for c in CELLS], counts)
    labelled = pool.by(lambda row: row[1:] or None)
    evidence = evidence_of(labelled, strata=strata_of(pool, {}), pool=pool)
    return holds(evidence.failures_caught, JUDGE[0])


def weighted_figure(random, rows, weights, name):
    """Flags are ten times as likely to be sampled, and `spread` weights also vary by themselves."""
    weight = np.array([1 if verdict == FAIL else 10 for _, verdict in CELLS])
    odds = TABLE.ravel() / weight
    cells = random.choice(4, rows, p=odds / odds.sum())
    own = weight[cells] * (random.lognormal(0, 0.5, rows) if weights == "spread" else 1)
    singles = (
        ((at, round(w * UNIT), 1),) for at, w in zip(cells.tolist(), own.tolist(), strict=True)
    )
    evidence = evidence_of(Design.of(CELLS, Counter(singles), weighted=True))
    return holds(getattr(evidence, name), TRUTHS[name])


def two_equal_judges(random, *setting):
    return sign_test(design_of([1, -1, 0], clusters_of(random, [0.15, 0.15, 0.7], *setting)))


def two_equal_groups(random, *setting):
    """Every third cluster is in the group."""
    counts = clusters_of(random, [0.8, 0.2], *setting)
    inside = np.arange(len(counts))[:, None] % 3 == 0
    keys = list(product((True, False), repeat=2))
    return two_groups(design_of(keys, np.hstack([counts * inside, counts * ~inside])))


def false_findings(what, test, settings, samples=1_000):
    shares = []
    for seed, setting in enumerate(settings):
        random = np.random.default_rng(seed)
        shares.append(fmean(test(random, *setting) < LEVEL for _ in range(samples)))
    measured = f"mean {fmean(shares):.1%}, worst {max(shares):.1%} ({len(shares)} × {samples:,})"
    name = f"clusters, a difference found between equal {what}"
    return Line(name, measured, "mean 5%", fmean(shares) <= LEVEL)
