"""The gap between two systems, against arithmetic done apart and against other libraries."""

from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from scipy.stats import norm, t
from statsmodels.stats.proportion import confint_proportions_2indep

from judgewise.stats.counts import Interval, Share, wilson
from judgewise.stats.design import Design
from judgewise.stats.gaps import Gap, gap_between
from judgewise.stats.looks import Noise, inputs_needed, last_look, outcomes
from judgewise.stats.sampling import Stratum
from judgewise.stats.significance import quantile
from judgewise.stats.systems import (
    GRADED,
    NO_VERDICT,
    Output,
    SystemEstimate,
    mean_grade,
    one_output,
    true_rate,
)
from judgewise.stats.wins import stratified_win_rate
from paired_outputs import paired_gap


def output(judge, human=None):
    return Output({1: "pass", 0: "fail", None: NO_VERDICT}[judge], judge, human)


def made_up(random, inputs, labelled, works=(0.6, 0.7), right=(0.9, 0.8)):
    pairs = Counter()
    for at in range(inputs):
        shared = random.random()
        worked = [int((shared if random.random() < 0.6 else random.random()) < w) for w in works]
        said = [w if random.random() < r else 1 - w for w, r in zip(worked, right, strict=True)]
        labels = [w if random.random() < labelled(at) else None for w in worked]
        pairs[tuple(map(output, said, labels))] += 1
    return pairs


def with_numpy(pairs):
    """The value and its standard error, from each row's influence."""
    rows = [pair for pair, n in pairs.items() for _ in range(n)]
    rates, pulls, padding = [], [], 0
    for side in zip(*rows, strict=True):
        f, y = np.array([output[1:] for output in side], dtype=float).T
        fitted, pull = np.zeros(len(f)), np.zeros(len(f))
        for said in (0, 1):
            own = (f == said) & ~np.isnan(y)
            w, n, m = np.mean(f == said), own.sum(), y[own].mean()
            fitted[f == said], pull[own] = m, w * (y[own] - m) / (n + 1)
            padded = (n * m + 0.25 + said / 2) / (n + 1)
            padding += w**2 * padded * (1 - padded) / (n + 1) - pull[own] @ pull[own]
        rates.append(fitted.mean())
        pulls.append(pull + (fitted - fitted.mean()) / len(f))
    return rates[1] - rates[0], np.sqrt(np.sum((pulls[1] - pulls[0]) ** 2) + padding)


@pytest.mark.parametrize("share", [lambda at: at < 80, lambda at: 0.3], ids=["pairs", "singles"])
def test_the_paired_gap_follows_its_formula(share):
    pairs = made_up(Random(1), 400, share)
    value, error = with_numpy(pairs)
    gap = paired_gap(Design(pairs))
    assert gap.value == pytest.approx(value)
    assert gap.interval(0.01) == pytest.approx(norm.interval(0.99, value, error))
    assert gap.p_value == pytest.approx(2 * norm.sf(abs(value) / error))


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
    draws = (made_up(random, 200, lambda at: at < 40, (0.7, 0.6), (0.8, 0.9)) for _ in range(1000))
    held = [
        low <= -0.1 <= high for low, high in (paired_gap(Design(p)).interval(0.05) for p in draws)
    ]
    assert sum(held) >= 0.92 * len(held)


def test_labels_that_all_agree_with_the_judge_still_leave_doubt():
    low, high = paired_gap(Design({(output(1, 1),) * 2: 10, (output(1),) * 2: 990})).interval(0.05)
    assert low < -0.1 and high > 0.1


def test_an_independent_gap_is_newcombes():
    def estimate(x, n):
        low, high = interval = wilson(Share(x, n))
        return SystemEstimate(
            x / n, interval, 0, ((x / n - low) / 1.959964, (high - x / n) / 1.959964)
        )

    first, second = estimate(48, 80), estimate(56, 70)
    theirs = confint_proportions_2indep(56, 70, 48, 80, method="newcomb")
    assert gap_between(first, second, None).interval(0.05) == pytest.approx(theirs)


def test_crashes_are_a_stratum_of_their_own():
    outputs = {
        output(1, 1): 9,
        output(1, 0): 1,
        output(1): 70,
        output(None, 0): 2,
        output(None): 18,
    }
    assert true_rate(Design(outputs), 500).value == pytest.approx(0.8 * 0.9)
    # A rare verdict with no label counts as a quarter of a pass, and a common one leaves no rate.
    assert true_rate(Design(outputs | {output(0): 4}), 500).value == pytest.approx(73 / 104)
    assert true_rate(Design(outputs | {output(0): 30}), 500) is None


@pytest.mark.parametrize("slope", [-1, 0.6, 3])
def test_a_mean_grade_follows_its_formula(slope):
    random = np.random.default_rng(3)
    f = random.uniform(4, 6, 500)
    y = 5 + slope * (f[:40] - 5) + random.normal(0, 1, 40)
    outputs = Counter(Output(GRADED, f[at], y[at] if at < 40 else None) for at in range(500))
    weight = np.clip(np.polyfit(f[:40], y, 1)[0], 0, 1)
    rest, freedom = y - weight * f[:40], 39 - (weight > 0)
    variance = rest.var() / freedom + weight**2 * f.var() / 500
    variance += 2 * weight * np.cov(rest, f[:40], ddof=0)[0, 1] / 500
    unseen = max(0, 1 - f[:40].var() / f.var())
    variance += (unseen * max(weight, 1 - weight) * (f[:40].mean() - f.mean())) ** 2
    mean = rest.mean() + weight * f.mean()
    found = mean_grade(Design(outputs), Interval(0, 10))
    assert found.value == pytest.approx(mean)
    assert found.interval == pytest.approx(t.interval(0.95, freedom, mean, variance**0.5))


def test_ten_top_grades_still_leave_doubt():
    outputs = {Output(GRADED, 5, 5): 10, Output(GRADED, 5, None): 990}
    low, high = mean_grade(Design(outputs), Interval(1, 5)).interval
    assert (low, high) == pytest.approx((5 - t.ppf(0.975, 9) / 90**0.5, 5))


@pytest.mark.parametrize("freedom", [1, 8, 300])
def test_the_quantiles_are_students(freedom):
    assert quantile(1e-4, freedom) == pytest.approx(t.isf(5e-5, freedom))


def test_runs_of_one_input_are_averaged():
    runs = [output(1, 1), output(None, 0), output(None), output(0), output(1)]
    assert one_output(runs) == ("pass", 2 / 3, 1 / 2)


def test_outcomes_take_holms_correction_and_the_looks():
    def gap(z):
        return Gap(z / 100, 0.01, 0.01)

    # Two-sided p-values: 0.036, 0.003 and 0.32.
    assert outcomes([gap(2.1), None]) == ["better", "cannot-tell"]
    assert outcomes([gap(2.1), gap(-3), gap(1)]) == ["cannot-tell", "worse", "cannot-tell"]
    assert outcomes([gap(2.1)], looks=5) == ["cannot-tell"]


def test_the_labels_needed_are_the_textbook_sample_size():
    # (1.96 + 0.8416)² × 0.25 / 0.1² = 196.2
    assert inputs_needed(0.1, Noise(0.25, 0), 0.05) == 197
    assert inputs_needed(0.01, Noise(0.25, 0.001), 0.05) is None
    assert [n for n in range(322) if last_look(n) == n] == [0, 20, 40, 80, 160, 320, 321]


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
