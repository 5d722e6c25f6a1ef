"""A column that says how many rows each sampled row stands for."""

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

import judgewise
from unit.figures.tables import F, P, check_counts, check_rows, codes, ends, said

AUDIT = [(P, P, 20)] * 27 + [(F, P, 20)] * 3 + [(F, F, 1)] * 27 + [(P, F, 1)] * 3
HEADER = "human,judge,sample_weight"


def test_an_audit_that_took_more_of_the_flags_is_weighted_back():
    report = check_rows(HEADER, AUDIT)
    (judge,) = report.judges
    assert (judge.failures_caught.value, judge.kappa.value) == approx((27 / 87, 0.4205), abs=1e-4)
    assert (judge.compared, judge.counts, judge.verdict) == (60, [[27, 3], [3, 27]], "trends")
    assert "Each row stands for as many as “sample_weight” says" in said(report)
    assert check_rows(HEADER, AUDIT, weight=False).judges[0].failures_caught.value == 0.9


@pytest.mark.all_draws
def test_the_interval_is_that_of_numpys_weighted_bayesian_bootstrap():
    random = np.random.default_rng(0)
    caught, missed = random.gamma(27.5, size=100_000), 20 * random.gamma(3.5, size=100_000)
    expected = np.quantile(caught / (caught + missed), [0.025, 0.975])
    assert ends(check_rows(HEADER, AUDIT).judges[0].failures_caught) == approx(expected, abs=0.02)


def test_only_the_ratios_of_the_weights_matter():
    (ours,) = check_rows(HEADER, AUDIT).judges
    (scaled,) = check_rows(HEADER, [(*row[:2], row[2] / 8_000) for row in AUDIT]).judges
    assert (scaled.kappa.value, *ends(scaled.kappa)) == approx(
        (ours.kappa.value, *ends(ours.kappa))
    )


def test_a_cell_with_no_row_still_leaves_the_doubt_of_a_heavy_one():
    (judge,) = check_rows(HEADER, [(P, P, 20)] * 30 + [(F, F, 1)] * 30).judges
    # One miss among the 30 passed rows would make it 30 of 50.
    assert judge.failures_caught.low < 30 / 50
    assert judge.chance_meets_bar < 0.9


def test_scores_grades_and_groups_are_weighted_as_scikit_learn_weights_them():
    random = np.random.default_rng(1)
    human, weights = random.integers(1, 6, 150), random.lognormal(size=150).round(3) + 0.01
    grades, topics = (
        np.clip(human + random.integers(-1, 2, 150), 1, 5),
        random.choice(["x", "y"], 150),
    )
    scores = np.clip(human / 6 + random.normal(0, 0.2, 150), 0, 1).round(2)

    rows = zip(human, grades, weights, topics, strict=True)
    (judge,) = check_rows(f"{HEADER},topic", rows, by="topic").judges
    kappa = metrics.cohen_kappa_score(human, grades, weights="quadratic", sample_weight=weights)
    assert judge.scale.quadratic_kappa.value == approx(kappa)
    assert judge.scale.mean_difference == approx(np.average(grades - human, weights=weights))
    for group in judge.groups:
        own = weights * (topics == group.name)
        assert group.agreement.value == approx(np.average(human == grades, weights=own))

    (judge,) = check_rows(
        HEADER, zip(np.where(human > 2, P, F), scores, weights, strict=True)
    ).judges
    assert judge.score.auc == approx(
        metrics.roc_auc_score(human > 2, scores, sample_weight=weights)
    )


def test_people_are_weighted_too():
    rows = [(P, P, P, 9)] * 20 + [(P, F, P, 9)] * 2 + [(F, F, F, 1)] * 15 + [(F, P, F, 1)] * 5
    first, second, _, weights = zip(*rows, strict=True)
    people = check_rows("human1,human2,judge,sample_weight", rows).people
    assert people.pairs[0].kappa == approx(
        metrics.cohen_kappa_score(first, second, sample_weight=weights)
    )
    assert people.ties == 7


def test_a_gain_on_light_rows_is_not_better_beside_a_loss_on_heavy_ones():
    rows = [(P, P, P, 20)] * 47 + [(P, P, F, 20)] * 3 + [(P, F, P, 1)] * 25 + [(F, F, F, 1)] * 25
    report = check_rows("human,a,b,sample_weight", rows, judge=["a", "b"])
    (found,) = report.comparisons
    assert (found.fixed, found.broken, found.outcome) == (25, 3, "cannot-tell")
    assert "would fix about 25 and break about 60" in said(report)


def test_rows_with_no_label_need_no_weight_and_then_stand_for_nothing():
    (judge,) = check_rows(HEADER, AUDIT + [(None, P, None)] * 500).judges
    assert (judge.pass_rate.value, judge.pass_rate.judge_says) == approx((543 / 630, 600 / 630))


def test_each_systems_rate_is_weighted():
    rows = [(*row, "a") for row in AUDIT] + [(*row[:2], 1, "b") for row in AUDIT]
    (judge,) = check_rows(f"{HEADER},system", rows, system="system").judges
    assert [system.pass_rate.value for system in judge.systems] == approx([543 / 630, 0.5])
    assert judge.differences[0].difference.value == approx(0.5 - 543 / 630)


def test_rows_picked_by_the_verdict_are_weighted_within_groups():
    counts = {("x", P, P): 24, ("x", F, P): 1, ("x", F, F): 20, ("y", P, P): 25, ("y", F, F): 30}
    more = {"sample": "by-judge", "unlabelled": (850, 50), "by": "topic"}
    (judge,) = check_counts("topic,human,judge", counts, **more).judges
    # A passed row stands for 18, and a flag for 2.
    assert judge.groups[0].failures_caught.value == approx(40 / 58)
    assert codes(judge) <= {"lazy-judge"}


@pytest.mark.parametrize(
    ("weight", "message"),
    [("-1", "the weight “-1”"), ("heavy", "the weight “heavy”"), (None, "a label and no weight")],
)
def test_a_labelled_row_needs_a_weight_above_zero(weight, message):
    with pytest.raises(judgewise.InputError, match=f"Row 62 has {message} under “sample_weight”"):
        check_rows(HEADER, [*AUDIT, (P, P, weight)], weight="sample_weight")
