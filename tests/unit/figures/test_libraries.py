"""Each statistic against an independent library, on seeded random tables."""

from collections import Counter
from itertools import product
from random import Random

import krippendorff
import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics
from statsmodels.stats import inter_rater
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

import judgewise
from judgewise.stats import people, scales, significance
from judgewise.stats.counts import Share
from unit.figures.tables import F, P, check_rows, ends, judged

seeded = pytest.mark.parametrize("seed", range(10))


def noisy(random, truth, values, *, right=0.6, gaps=0.1):
    """A rater who follows the truth that often, and otherwise guesses."""
    said = (value if random.random() < right else random.choice(values) for value in truth)
    return [None if random.random() < gaps else value for value in said]


def complete(*columns):
    return zip(*(row for row in zip(*columns, strict=True) if None not in row), strict=True)


def panel(random, values, raters, rows, gaps):
    truth = random.choices(values, k=rows)
    return [noisy(random, truth, values, gaps=gaps) for _ in range(raters)], truth


def check_panel(humans, judge, **options):
    names = [f"h{n}" for n in range(len(humans))]
    rows = [(n, *row) for n, row in enumerate(zip(*humans, judge, strict=True))]
    return check_rows(f"id,{','.join(names)},judge", rows, human=names, judge="judge", **options)


@seeded
def test_labels_give_the_figures_of_scikit_learn_and_statsmodels(seed):
    random = Random(seed)
    labels = [(P, F), (P, P, F, F, "partial"), ("ant", "bee", "cat")][seed % 3]
    humans, truth = panel(random, labels, 1, random.randint(25, 200), 0.1)
    verdicts = noisy(random, truth, labels)
    judge = judgewise.compare(humans[0], verdicts).judges[0]
    h, j = complete(humans[0], verdicts)
    table = metrics.confusion_matrix(h, j, labels=judge.labels)
    large = inter_rater.cohens_kappa(table)
    assert judge.counts == table.tolist()
    assert judge.kappa.value == approx(metrics.cohen_kappa_score(h, j))
    assert ends(judge.kappa.large_sample) == approx((large.kappa_low, large.kappa_upp))
    assert judge.lazy_agreement == approx(max(Counter(h).values()) / len(h))
    shares = [(judge.agreement, table.trace(), len(h))]
    if P in labels:
        shares += [
            (judge.passes_confirmed, table[0, 0], table[0].sum()),
            (judge.failures_caught, table[1, 1], table[1].sum()),
            (judge.flags_right, table[1, 1], table[:, 1].sum()),
        ]
    for figure, part, whole in shares:
        wilson = proportion_confint(part, whole, method="wilson")
        assert (figure.value, *ends(figure)) == approx((part / whole, *wilson))


@pytest.mark.parametrize("cells", [(40, 4, 3, 9), (179, 11, 0, 10), (20, 5, 1, 3, 15, 2, 0, 4, 12)])
@pytest.mark.all_draws
def test_kappas_interval_and_the_chance_are_those_of_numpys_dirichlet(cells):
    k = int(len(cells) ** 0.5)
    prior = 0.5 if k == 2 else 1 / k**2
    drawn = np.random.default_rng(0).dirichlet(np.add(cells, prior), 100_000).reshape(-1, k, k)
    agreed, by_human = drawn.diagonal(axis1=1, axis2=2), drawn.sum(axis=2)
    chance = (by_human * drawn.sum(axis=1)).sum(axis=1)
    kappas = (agreed.sum(axis=1) - chance) / (1 - chance)
    meets = (kappas >= 0.6) & (agreed / by_human >= 0.8).all(axis=1)
    judge = judged(*cells, labels=(P, F) if k == 2 else ("ant", "bee", "cat"))
    assert ends(judge.kappa) == approx(np.quantile(kappas, (0.025, 0.975)), abs=0.02)
    assert judge.chance_meets_bar == approx(meets.mean(), abs=0.025)


@seeded
def test_grades_with_unused_points_give_the_figures_of_scikit_learn_and_scipy(seed):
    random = Random(seed)
    points = sorted(random.sample(range(2, 9), random.randint(3, 4)))
    humans, truth = panel(random, points, 1, random.randint(20, 150), 0.1)
    grades = noisy(random, truth, points)
    scale = judgewise.compare(humans[0], grades).judges[0].scale
    h, j = complete(humans[0], grades)
    for weights, figure in (("linear", scale.linear_kappa), ("quadratic", scale.quadratic_kappa)):
        wanted = metrics.cohen_kappa_score(h, j, labels=range(2, 9), weights=weights)
        assert figure.value == approx(wanted)
        assert figure.low <= figure.value <= figure.high
    assert scale.spearman == approx(stats.spearmanr(h, j).statistic)
    assert scale.kendall == approx(stats.kendalltau(h, j).statistic)
    assert scale.mean_difference == approx(np.subtract(j, h).mean())
    assert scale.within_one == approx((abs(np.subtract(j, h)) <= 1).mean())


@seeded
@pytest.mark.parametrize(("power", "weights"), [(1, "linear"), (2, "quadratic")])
def test_weighted_kappas_large_sample_interval_is_that_of_statsmodels(seed, power, weights):
    table = np.random.default_rng(seed).integers(0, 9, (5, 5)) + 9 * np.eye(5, dtype=int)
    grades = {(float(h), float(j)): int(n) for (h, j), n in np.ndenumerate(table) if n}
    wanted = inter_rater.cohens_kappa(table, wt=weights)
    interval = scales.large_sample_weighted_interval(scales.GradeTable(grades), power)
    assert interval == approx((wanted.kappa_low, wanted.kappa_upp))


@pytest.mark.parametrize("rows", [40, 400])
def test_fractional_grades_are_weighted_as_they_are_and_tabled_by_the_nearest(rows):
    random = np.random.default_rng(rows)
    h = random.integers(1, 6, rows)
    j = np.clip(h + random.normal(0, 0.8, rows), 1, 5).round(2)
    report = judgewise.compare(h, j)
    judge = report.judges[0]
    for power, figure in ((1, judge.scale.linear_kappa), (2, judge.scale.quadratic_kappa)):
        by_chance = (abs(h[:, None] - j) ** power).mean()
        assert figure.value == approx(1 - (abs(h - j) ** power).mean() / by_chance)
    assert judge.scale.kendall == approx(stats.kendalltau(h, j).statistic)
    assert judge.counts == metrics.confusion_matrix(h, np.floor(j + 0.5)).tolist()
    assert "nearest" in str(report)


def test_a_constant_grader_has_a_kappa_of_zero_and_no_correlation():
    scale = judgewise.compare([1, 2, 3, 5] * 10, [3] * 40).judges[0].scale
    assert (scale.linear_kappa.value, scale.quadratic_kappa.value) == approx((0, 0))
    assert (scale.spearman, scale.kendall) == (None, None)
    assert judgewise.compare([3] * 40, [3] * 40).judges[0].scale.quadratic_kappa.value is None


@seeded
def test_a_tied_score_gives_scikit_learns_area_and_the_best_kappa(seed):
    random = np.random.default_rng(seed)
    passed = random.random(80) < 0.7
    values = np.clip(random.normal(0.35 + 0.3 * passed, 0.2), 0, 1).round(1)
    score = judgewise.compare(passed, values).judges[0].score
    kappas = [metrics.cohen_kappa_score(passed, values >= cut) for cut in np.unique(values)]
    assert score.auc == approx(metrics.roc_auc_score(passed, values))
    assert score.best_kappa == approx(max(kappas))
    assert metrics.cohen_kappa_score(passed, values >= score.best_threshold) == approx(max(kappas))


@seeded
def test_people_give_the_alpha_of_krippendorff_and_the_kappa_of_statsmodels(seed):
    random = Random(seed)
    ordinal, gaps = seed % 2, 0.25 * (seed > 3)
    humans, truth = panel(random, (2, 3, 5, 6), random.randint(2, 5), 40, gaps)
    if seed in (2, 7):
        humans[0] = [3] * 40
    shown = [[v and (v if ordinal else f"kind{v}") for v in column] for column in (*humans, truth)]
    found = check_panel(shown[:-1], shown[-1]).people
    data = np.array(humans, dtype=float)
    level = "ordinal" if ordinal else "nominal"
    assert found.alpha == approx(krippendorff.alpha(data, level_of_measurement=level))
    if gaps:
        assert found.fleiss is None
    else:
        assert found.fleiss == approx(
            inter_rater.fleiss_kappa(inter_rater.aggregate_raters(data.T)[0])
        )


@seeded
def test_the_alternative_annotator_test_is_scipys_t_test_row_by_row(seed):
    random = Random(seed)
    graded = seed % 2
    values = (2, 3, 4, 5) if graded else (P, F)
    humans, truth = panel(random, values, 4, 90, 0.15)
    verdicts = noisy(random, truth, values, right=0.25 + seed / 20)

    def score(label, others):
        if graded:
            return -np.sqrt(np.mean(np.subtract(others, label) ** 2))
        return others.count(label)

    leads = [[] for _ in humans]
    for (*row, verdict), person in product(zip(*humans, verdicts, strict=True), range(4)):
        others = [v for who, v in enumerate(row) if who != person and v]
        if verdict and row[person] and others:
            leads[person].append(np.sign(score(row[person], others) - score(verdict, others)))
    p_values = [stats.ttest_1samp(d, 0.2, alternative="less").pvalue for d in leads]
    found = check_panel(humans, verdicts, epsilon=0.2).judges[0].alt_test
    assert found.winning_rate == multipletests(p_values, method="fdr_by")[0].mean()
    assert found.advantage == approx(np.mean([np.mean(np.array(d) <= 0) for d in leads]))


def test_people_who_all_say_one_thing_have_no_alpha():
    units = {(2.0, 2.0, 2.0): 5}
    for measure in (people.nominal_alpha, people.ordinal_alpha, people.fleiss_kappa):
        assert measure(units) is None


def test_mcnemars_test_is_scipys_binomial_test():
    for fixed, broken in [*product(range(1, 40, 3), range(0, 40, 4)), (500_900, 499_000)]:
        wanted = stats.binomtest(fixed, fixed + broken).pvalue
        assert significance.mcnemar(fixed, broken) == approx(wanted, rel=1e-6)
    assert significance.mcnemar(0, 0) == 1


@pytest.mark.parametrize("most", [6, 60, 900])
def test_two_shares_get_fishers_test(most):
    random = Random(most)
    for _ in range(60):
        m, n = random.randint(1, most), random.randint(1, most)
        a, b = random.randint(0, m), random.randint(0, n)
        wanted = stats.fisher_exact([[a, m - a], [b, n - b]]).pvalue
        assert significance.two_shares(Share(a, m), Share(b, n)) == approx(wanted, rel=1e-6)


def test_two_large_shares_get_chi_squared():
    wanted = stats.chi2_contingency([[8000, 2000], [15800, 4200]], correction=False).pvalue
    assert significance.two_shares(Share(8000, 10000), Share(15800, 20000)) == approx(wanted)


def test_students_t_is_scipys():
    for t, freedom in product((-9, -2, -0.1, 0, 0.4, 3), (1, 29, 1000, 10**6)):
        assert significance.student_t_below(t, freedom) == approx(stats.t.cdf(t, freedom))


@seeded
def test_the_corrections_are_those_of_statsmodels(seed):
    p_values = (np.random.default_rng(seed).random(seed + 1) ** 5).round(3).tolist()
    assert significance.holm(p_values) == approx(multipletests(p_values, method="holm")[1])
    rejected = multipletests(p_values, method="fdr_by")[0].sum()
    assert significance.benjamini_yekutieli_rejections(p_values) == rejected


@pytest.mark.all_draws
def test_weighted_kappas_interval_holds_the_large_sample_one():
    table = np.diag([3, 4, 6, 8, 7]) + np.diag([1, 0, 1, 1], k=1)
    judge = judged(*table.ravel(), labels=(1, 2, 3, 4, 5))
    wanted = inter_rater.cohens_kappa(table, wt="quadratic")
    assert judge.scale.quadratic_kappa.low < wanted.kappa_low
    assert judge.scale.quadratic_kappa.high == approx(min(wanted.kappa_upp, 1))
