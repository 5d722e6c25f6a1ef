"""The gap between two systems, against arithmetic done apart and against other libraries."""

from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from scipy.stats import norm
from statsmodels.stats.proportion import confint_proportions_2indep

from judgewise.stats.counts import Share, wilson
from judgewise.stats.design import Design
from judgewise.stats.looks import Noise, inputs_needed, is_between_looks, outcomes
from judgewise.stats.sampling import Rate, Stratum
from judgewise.stats.systems import (
    NO_VERDICT,
    Gap,
    Output,
    independent_gap,
    one_output,
    paired_gap,
    true_rate,
)
from judgewise.stats.wins import stratified_win_rate


def output(judge, human=None):
    return Output({1: "pass", 0: "fail", None: NO_VERDICT}[judge], judge, human)


def made_up(random, inputs, labelled, works=(0.6, 0.7), right=(0.9, 0.8)):
    pairs = Counter()
    for at in range(inputs):
        shared = random.random()
        truth = [int((shared if random.random() < 0.6 else random.random()) < w) for w in works]
        said = [t if random.random() < r else 1 - t for t, r in zip(truth, right, strict=True)]
        labels = [t if random.random() < labelled(at) else None for t in truth]
        pairs[tuple(map(output, said, labels))] += 1
    return pairs


def with_numpy(pairs):
    """The value, centre and standard error, from the weighted covariance of each cell."""
    rows = [pair for pair, n in pairs.items() for _ in range(n)]
    cells = []
    for a, b in {(x.judge, y.judge) for x, y in rows}:
        real = [(x.human, y.human) for x, y in rows if (x.judge, y.judge) == (a, b)]
        table = np.array([*real, (a, b), (1 - a, b), (a, 1 - b)], dtype=float)
        weights = np.array([1] * len(real) + [0.5, 0.25, 0.25])
        has = ~np.isnan(table)
        n = weights @ has
        m = np.nansum(table * weights[:, None], axis=0) / n
        both = has.all(axis=1)
        cov = np.cov(table[both].T, aweights=weights[both])
        v = m * (1 - m) / n
        rho = cov[0, 1] / np.sqrt(cov[0, 0] * cov[1, 1])
        variance = v.sum() - 2 * rho * np.sqrt(v.prod()) * weights[both].sum() / np.sqrt(n.prod())
        shown = np.diff(np.nanmean(table[:-3], axis=0))[0]
        cells.append((len(real) / len(rows), shown, m[1] - m[0], variance))
    w, shown, m, v = np.array(cells).T
    error = np.sqrt(w**2 @ v + w @ (m - w @ m) ** 2 / len(rows))
    return w @ shown, (w @ shown + w @ m) / 2, error


@pytest.mark.parametrize("share", [lambda at: at < 80, lambda at: 0.3], ids=["pairs", "singles"])
def test_the_paired_gap_follows_its_formula(share):
    pairs = made_up(Random(1), 400, share)
    value, centre, error = with_numpy(pairs)
    gap = paired_gap(Design(pairs))
    assert gap.value == pytest.approx(value)
    assert gap.interval(0.01) == pytest.approx(norm.interval(0.99, centre, error))
    assert gap.p_value == pytest.approx(2 * norm.sf(abs(centre) / error))


def test_with_every_row_labelled_the_gap_is_the_peoples_own_and_swapping_negates_it():
    for seed in range(30):
        pairs = made_up(Random(seed), 12 + seed, lambda at: 1)
        gap = paired_gap(Design(pairs))
        theirs = sum((b.human - a.human) * n for (a, b), n in pairs.items()) / pairs.total()
        assert gap.value == pytest.approx(theirs)
        low, high = paired_gap(Design({(b, a): n for (a, b), n in pairs.items()})).interval(0.05)
        assert gap.interval(0.05) == pytest.approx((-high, -low))
        assert -1 <= -high <= gap.value <= -low <= 1


def test_the_interval_holds_the_truth_where_the_judge_favours_the_worse_system():
    random = Random(2)
    draws = (made_up(random, 200, lambda at: at < 40, (0.7, 0.6), (0.8, 0.9)) for _ in range(300))
    held = [
        low <= -0.1 <= high for low, high in (paired_gap(Design(p)).interval(0.05) for p in draws)
    ]
    assert sum(held) >= 0.92 * len(held)


def test_labels_that_all_agree_with_the_judge_still_leave_doubt():
    low, high = paired_gap(Design({(output(1, 1),) * 2: 10, (output(1),) * 2: 990})).interval(0.05)
    assert low < -0.1 and high > 0.1


def test_an_independent_gap_is_newcombes():
    first, second = (Rate(x / n, wilson(Share(x, n))) for x, n in ((48, 80), (56, 70)))
    theirs = confint_proportions_2indep(56, 70, 48, 80, method="newcomb")
    assert independent_gap(first, second).interval(0.05) == pytest.approx(theirs)


def test_crashes_are_a_stratum_of_their_own():
    outputs = {
        output(1, 1): 9,
        output(1, 0): 1,
        output(1): 70,
        output(None, 0): 2,
        output(None): 18,
    }
    assert true_rate(Design(outputs), 500).value == pytest.approx(0.8 * 0.9)
    assert true_rate(Design(outputs | {output(0): 1}), 500) is None


def test_runs_of_one_input_are_averaged():
    runs = [output(1, 1), output(None, 0), output(None), output(0), output(1)]
    assert one_output(runs) == ("pass", Fraction(2, 3), Fraction(1, 2))


def test_outcomes_take_holms_correction_and_the_looks():
    def gap(z):
        return Gap(z / 100, z / 100, 0.0196, 0.0196)

    # Two-sided p-values: 0.036, 0.003 and 0.32.
    assert outcomes([gap(2.1), None]) == ["better", "cannot-tell"]
    assert outcomes([gap(2.1), gap(-3), gap(1)]) == ["cannot-tell", "worse", "cannot-tell"]
    assert outcomes([gap(2.1)], looks=5) == ["cannot-tell"]


def test_the_labels_needed_are_the_textbook_sample_size():
    # (1.96 + 0.8416)² × 0.25 / 0.1² = 196.2
    assert inputs_needed(0.1, Noise(0.25, 0), 0.05) == 197
    assert inputs_needed(0.01, Noise(0.25, 0.001), 0.05) is None
    assert [n for n in range(322) if not is_between_looks(n)] == [0, 20, 40, 80, 160, 320, 321]


def test_a_tie_is_half_a_win():
    strata = [
        Stratum("a", 600, {("a", "a"): 14, ("tie", "a"): 2, ("b", "a"): 4}),
        Stratum("b", 400, {("a", "b"): 1, ("b", "b"): 9}),
    ]
    rate = stratified_win_rate(strata, {"a": 1, "tie": Fraction(1, 2), "b": 0})
    assert rate.value == pytest.approx(0.6 * 0.75 + 0.4 * 0.1)
    random = np.random.default_rng(0)
    size = random.beta(600.5, 400.5, 50_000)
    within = random.dirichlet([14.5, 2, 4.5], 50_000) @ [1, 0.5, 0], random.beta(1.5, 9.5, 50_000)
    theirs = np.quantile(size * within[0] + (1 - size) * within[1], [0.025, 0.975])
    assert rate.interval == pytest.approx(theirs, abs=0.01)
