"""How often the 95% intervals hold a known truth, over seeded samples from made-up judges.

The intervals are the product's own. They take fewer posterior draws here than in a report, which
blurs their ends a little and keeps the study to minutes.
"""

from functools import cache
from itertools import product
from statistics import fmean

import numpy as np

from bench.measure import Line
from judgewise.base.labels import FAIL, PASS
from judgewise.results.figures import Evidence
from judgewise.stats import sampling, scales
from judgewise.stats.counts import Counts, Share
from judgewise.stats.kappa import large_sample_interval
from judgewise.stats.sampling import Stratum

LABELS = (PASS, FAIL)
FAILURE_RATES = (0.1, 0.25, 0.5)
# The share of failures caught, and of passes confirmed.
JUDGES = ((0.95, 0.95), (0.85, 0.85), (0.7, 0.9), (0.9, 0.7), (0.6, 0.6))
POOL = 1_000
LEAST_MEAN, LEAST_WORST = 0.94, 0.9


def run(bench):
    two_labels = list(product((30, 50, 100), FAILURE_RATES, JUDGES))
    pooled = list(product((50, 100), FAILURE_RATES, JUDGES[1:4]))
    yield study("kappa", drawn_kappa, two_labels, 600)
    yield study("pass rate, random rows", random_pass_rate, pooled, 400)
    yield study("pass rate, rows by the judge's verdict", by_judge_pass_rate, pooled, 400)
    yield study("pass rate, rows by the person's label", by_human_pass_rate, pooled, 2_000)
    yield study("weighted failures caught", weighted_caught, pooled, 400)

    named = list(product((30, 100), (3, 5), (0.6, 0.9)))
    graded = list(product((30, 100), (0.4, 1.0), (1, 2)))
    fractional = list(product((200, 500), (0.4, 1.0), (1, 2)))
    yield study("kappa, large-sample", large_sample_kappa, two_labels, 600, barred=False)
    yield study("kappa, 3 and 5 labels", many_label_kappa, named, 300, barred=False)
    yield study("weighted kappa, whole grades", whole_grades, graded, 300, barred=False)
    yield study("weighted kappa, fractions", fractional_grades, graded[:4], 300, barred=False)
    yield study("weighted kappa, large-sample", fractional_grades, fractional, 500, barred=False)


def study(what, trial, settings, samples, *, barred=True):
    """A trial says whether the interval held the truth, or None where the report gives none."""
    shares = []
    for seed, setting in enumerate(settings):
        random = np.random.default_rng(seed)
        held = [trial(random, *setting) for _ in range(samples)]
        shares.append(fmean(bool(hit) for hit in held if hit is not None))
    return line(what, shares, samples, barred=barred)


def line(what, shares, samples, *, barred=True):
    mean, worst = fmean(shares), min(shares)
    measured = f"mean {mean:.1%}, worst {worst:.1%} ({len(shares)} settings × {samples:,})"
    bar = f"mean {LEAST_MEAN:.0%}, worst {LEAST_WORST:.0%}" if barred else "none"
    met = not barred or (mean >= LEAST_MEAN and worst >= LEAST_WORST)
    return Line(f"coverage: {what}", measured, bar, met)


def chances(failing, judge):
    """The true table, with the person in rows and pass first."""
    caught, confirmed = judge
    return np.array([[confirmed, 1 - confirmed], [1 - caught, caught]]) * [[1 - failing], [failing]]


def true_kappa(table, distances=None):
    distances = 1 - np.eye(len(table)) if distances is None else distances
    by_chance = np.outer(table.sum(axis=1), table.sum(axis=0))
    return 1 - (table * distances).sum() / (by_chance * distances).sum()


def sampled(random, table, rows):
    return tuple(random.multinomial(rows, table.ravel()).tolist())


def counts_of(cells, labels=LABELS):
    return Counts(labels, dict(zip(product(labels, labels), cells, strict=True)))


def holds(interval, truth):
    return (
        None if interval is None or interval.low is None else interval.low <= truth <= interval.high
    )


@cache
def kappa_of(cells):
    return Evidence(counts_of(cells), draws=1_000).kappa


def drawn_kappa(random, rows, failing, judge):
    table = chances(failing, judge)
    return holds(kappa_of(sampled(random, table, rows)), true_kappa(table))


def large_sample_kappa(random, rows, failing, judge):
    table = chances(failing, judge)
    return holds(large_sample_interval(counts_of(sampled(random, table, rows))), true_kappa(table))


def strata_of(random, rows, table, *, by_judge):
    """A pool of judged rows, of which some are labelled: at random, or half from each verdict."""
    passed, flagged = np.reshape(sampled(random, table, POOL), (2, 2)).T
    if by_judge:
        picked = [random.multivariate_hypergeometric(side, rows // 2) for side in (passed, flagged)]
    else:
        picked = random.multivariate_hypergeometric([*passed, *flagged], rows).reshape(2, 2)
    strata = [
        Stratum(v, int(side.sum()), {(h, v): int(n) for h, n in zip(LABELS, got, strict=True) if n})
        for v, side, got in zip(LABELS, (passed, flagged), picked, strict=True)
    ]
    return strata if all(stratum.labelled for stratum in strata) else None


def random_pass_rate(random, rows, failing, judge, *, by_judge=False):
    strata = strata_of(random, rows, chances(failing, judge), by_judge=by_judge)
    return strata and holds(sampling.stratified_pass_rate(strata, 400).interval, 1 - failing)


def by_judge_pass_rate(random, rows, failing, judge):
    return random_pass_rate(random, rows, failing, judge, by_judge=True)


def by_human_pass_rate(random, rows, failing, judge):
    says = Share(int(random.binomial(POOL, chances(failing, judge)[:, 0].sum())), POOL)
    caught, confirmed = (Share(int(random.binomial(rows // 2, q)), rows // 2) for q in judge)
    rate = sampling.corrected_pass_rate(says, confirmed, caught)
    return rate and holds(rate.interval, 1 - failing)


def weighted_caught(random, rows, failing, judge):
    strata = strata_of(random, rows, chances(failing, judge), by_judge=True)
    labelled = Counts(LABELS, strata[0].labelled | strata[1].labelled)
    return holds(Evidence(labelled, strata, draws=400).failures_caught, judge[0])


def many_label_kappa(random, rows, labels, right):
    shares = 1 / np.arange(1, labels + 1)
    said = np.where(np.eye(labels), right, (1 - right) / (labels - 1))
    table = said * (shares / shares.sum())[:, None]
    counts = counts_of(sampled(random, table, rows), "abcde"[:labels])
    return holds(Evidence(counts, draws=200).kappa, true_kappa(table))


def whole_grades(random, rows, noise, power, *, steps=5):
    """The judge gives the person's grade of 1 to 5, blurred, on a grid of `steps` values."""
    points, grid = np.arange(1.0, 6), np.linspace(1, 5, steps)
    gaps = abs(points[:, None] - grid)
    said = np.exp(-((gaps / noise) ** 2) / 2)
    table = said / said.sum(axis=1, keepdims=True) * [[0.05], [0.1], [0.2], [0.35], [0.3]]
    cells = zip(product(points.tolist(), grid.tolist()), sampled(random, table, rows), strict=True)
    grades = scales.GradeTable({cell: count for cell, count in cells if count})
    estimate = scales.weighted_kappa(grades, power)
    interval = scales.weighted_kappa_interval(grades, points.tolist(), power, estimate, 200)
    return holds(interval, true_kappa(table, gaps**power))


def fractional_grades(random, rows, noise, power):
    return whole_grades(random, rows, noise, power, steps=801)
