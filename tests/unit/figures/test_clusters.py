"""Rows that are not independent: what they are worth, in every interval and test."""

from itertools import product
from random import Random

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar

import judgewise
from shared_files import shared
from unit.figures.tables import F, P, check_rows, codes, ends, said

CELLS = list(product((P, F), repeat=2))


def repeated(items, times, header="id,human,judge", **options):
    rows = [(at, *item) for _ in range(times) for at, item in enumerate(items)]
    return check_rows(header, rows, **options)


def width(figure):
    return figure.high - figure.low


def made_up(seed, clusters, sizes=(1, 4, 9)):
    """Each cluster's counts of the four cells."""
    random = np.random.default_rng(seed)
    shares = random.dirichlet([1.5, 0.3, 0.3, 0.9], clusters)
    return random.multinomial(random.choice(sizes, clusters), shares)


def rows_of(counts):
    return [
        (at, *cell)
        for at, own in enumerate(counts)
        for cell, rows in zip(CELLS, own, strict=True)
        for _ in range(rows)
    ]


@pytest.mark.parametrize("name", ["epochs.csv", "same_question.csv"])
def test_eleven_items_run_twenty_times_are_asked_about_and_then_too_few(name):
    path = shared(f"faults/defaults/{name}")
    column = "id" if name == "epochs.csv" else "question"
    with pytest.raises(judgewise.InputError, match=f"“{column}” has only 11 different values"):
        judgewise.check(path)
    (judge,) = judgewise.check(path, cluster=column).judges
    assert (judge.verdict, judge.clusters.count, judge.clusters.effective_rows) == (
        "too-few",
        11,
        11,
    )
    assert judgewise.check(path, cluster=False).judges[0].verdict == "trust"


def test_documents_written_twice_are_worth_what_they_are_once():
    items = [(P, P)] * 18 + [(F, F)] * 10 + [(F, P)] * 2
    report = repeated(items, 2, "doc_id,human,judge")
    (judge,) = report.judges
    found = judge.clusters
    assert (found.column, found.count, found.effective_rows) == ("doc_id", 30, 30)
    assert (judge.compared, found.effective_failures) == (60, 12)
    once = repeated(items, 1).judges[0].kappa.large_sample
    assert ends(judge.kappa.large_sample) == approx(ends(once))
    # Wilson's low end is 79% for 28 of 30, and 84% for 56 of 60.
    assert judge.agreement.low == approx(0.79, abs=0.025)
    assert "Rows with the same “doc_id” belong together, so these 60 count as about 30" in said(
        report
    )


def test_a_judge_that_is_wrong_on_one_whole_conversation_is_not_surely_trusted():
    turns = product(range(12), range(20))
    rows = [(f"{c}-{t}", c, (P, F)[t % 2], (P, F)[(t + (c == 0)) % 2]) for c, t in turns]
    (judge,) = check_rows("id,conversation_id,human,judge", rows, cluster="conversation_id").judges
    # A t interval over the conversations starts at 73%.
    assert 0.62 < judge.agreement.low < 0.75
    assert judge.chance_meets_bar < 0.9


@pytest.mark.parametrize("seed", range(4))
def test_effective_rows_follow_the_design_effect(seed):
    counts = made_up(seed, 40)
    sizes, rows = counts.sum(axis=1), counts.sum()
    p = counts.sum(axis=0) / rows
    effect = 40 / 39 * ((counts - np.outer(sizes, p)) ** 2).sum() / (rows * p @ (1 - p))
    found = check_rows("id,human,judge", rows_of(counts)).judges[0].clusters
    assert found.effective_rows == round(rows / np.clip(effect, 1, sizes @ sizes / rows))


@pytest.mark.parametrize("sizes", [(3,), (5, 12, 30)], ids=["few tables", "many tables"])
@pytest.mark.all_draws
def test_intervals_are_those_of_resampling_the_clusters(sizes):
    counts = made_up(1, 400, sizes)
    drawn = counts[np.random.default_rng(0).integers(400, size=(4_000, 400))].sum(axis=1)
    (judge,) = check_rows("id,human,judge", rows_of(counts)).judges
    for figure, shares in (
        (judge.agreement, (drawn[:, 0] + drawn[:, 3]) / drawn.sum(axis=1)),
        (judge.failures_caught, drawn[:, 3] / drawn[:, 2:].sum(axis=1)),
    ):
        assert ends(figure) == approx(np.quantile(shares, [0.025, 0.975]), abs=0.1 * width(figure))


@pytest.mark.parametrize("seed", range(5))
def test_clusters_move_no_estimate_narrow_no_interval_and_ignore_the_order_of_rows(seed):
    rows = rows_of(made_up(seed, 20 + 40 * seed)) + [
        (at % 30, None, (P, F)[at % 2]) for at in range(90)
    ]
    (ours,), (apart,) = (
        check_rows("id,human,judge", rows, cluster=c).judges for c in ("id", False)
    )
    for name in ("agreement", "kappa", "failures_caught", "flags_right", "pass_rate"):
        own, other = getattr(ours, name), getattr(apart, name)
        assert own.low <= other.low <= own.value == other.value <= other.high <= own.high
    Random(seed).shuffle(rows)
    assert check_rows("id,human,judge", rows, cluster="id").judges == [ours]


def test_rows_that_do_not_repeat_keep_every_figure():
    rows = [(at if at % 7 else None, *row[1:]) for at, row in enumerate(rows_of(made_up(2, 30)))]
    (ours,), (apart,) = (
        check_rows("id,human,judge", rows, cluster=c).judges for c in ("id", False)
    )
    assert ours == apart
    assert ours.clusters is None


def test_a_line_of_counts_is_that_many_rows_of_its_cluster():
    counts = made_up(3, 25)
    lines = [
        (at, *cell, n) for at, own in enumerate(counts) for cell, n in zip(CELLS, own, strict=True)
    ]
    counted = check_rows("id,human,judge,n", lines, count="n", cluster="id")
    assert counted.judges == check_rows("id,human,judge", rows_of(counts)).judges


def test_failures_that_lie_in_one_cluster_are_one_failure():
    rows = [(at, P, P) for at in range(1, 1_000)] + [(0, F, F)] * 20
    (judge,) = check_rows("id,human,judge", rows).judges
    assert (judge.clusters.effective_failures, codes(judge) >= {"few-failures"}) == (1, True)
    assert judge.failures_caught.low < 0.3


def test_a_whole_output_passes_if_all_its_items_do():
    outputs = [[(P, P), (P, P)]] * 20 + [[(P, P), (P, F)]] * 4 + [[(F, P), (P, F)]] * 9
    outputs += [[(F, P), (P, P)]] * 3 + [[(F, F), (None, P)]] * 5
    rows = [(at, place, *item) for at, own in enumerate(outputs) for place, item in enumerate(own)]
    found = check_rows("task_id,requirement_id,human,judge", rows).judges[0].clusters
    assert (found.column, found.count) == ("task_id", 41)
    assert (found.whole.failures_caught, found.whole.passes_confirmed) == approx((9 / 12, 20 / 24))


def test_two_judges_are_tested_on_the_items_and_not_on_their_runs():
    items = [(P, P, P)] * 20 + [(F, F, F)] * 12 + [(F, P, F)] * 5 + [(P, P, F)]
    header, judges = "id,human,a,b", {"judge": ["a", "b"]}
    report = repeated(items, 10, header, **judges)
    (found,) = report.comparisons
    assert (found.fixed, found.broken, found.outcome) == (50, 10, "cannot-tell")
    assert found.p_value == approx(mcnemar([[0, 5], [1, 0]]).pvalue)
    assert "No judge is clearly ahead" in said(report)
    assert repeated(items, 10, header, cluster=False, **judges).comparisons[0].outcome == "better"


@pytest.mark.parametrize("missed", [3, 4, 5, 6, 7, 8])
def test_a_group_stands_out_only_if_its_items_do(missed):
    items = [("x", F, P)] * missed + [("x", F, F)] * (12 - missed) + [("y", F, F)] * 12
    items += [("x", P, P), ("y", P, P)] * 10
    groups = repeated(items, 8, "id,topic,human,judge", by="topic").judges[0].groups
    # Holm's correction is over four tests.
    p = 4 * stats.fisher_exact([[missed, 12 - missed], [0, 12]]).pvalue
    assert groups[0].stands_out == (p < 0.05)


def test_grades_and_position_bias_are_tested_on_the_items():
    grades = [(1 + at % 4, 1 + at % 4 + (at < 3)) for at in range(32)]
    assert "judge is kinder" in said(repeated(grades, 10, cluster=False))
    (once,), (often,) = repeated(grades, 1).judges, (report := repeated(grades, 10)).judges
    assert "judge is kinder" not in said(report)
    assert ends(often.scale.quadratic_kappa) == approx(ends(once.scale.quadratic_kappa), abs=0.02)

    pairs = [("A", "A", "A"), ("B", "B", "B")] * 15 + [("A", "A", "B")] * 4
    swapped = {"header": "id,human,judge,again", "swapped": "again"}
    assert "It favours" in said(repeated(pairs, 10, cluster=False, **swapped))
    assert "It favours" not in said(repeated(pairs, 10, **swapped))


def test_people_need_thirty_items_each_for_the_alternative_annotator_test():
    items, header = [(P, P, P, P), (F, F, P, F)] * 10, "id,human1,human2,human3,judge"
    assert repeated(items, 5, header).judges[0].alt_test is None
    assert repeated(items, 5, header, cluster=False).judges[0].alt_test


@pytest.mark.parametrize("sample", ["random", "by-judge", "by-human"])
def test_the_pass_rate_of_repeated_items_is_as_unsure_as_that_of_the_items(sample):
    items = [(P, P)] * 25 + [(F, P)] * 5 + [(F, F)] * 16 + [(P, F)] * 4
    items += [(None, P)] * 120 + [(None, F)] * 40
    (once,), (often,) = (repeated(items, times, sample=sample).judges for times in (1, 6))
    assert ends(often.pass_rate) == approx(ends(once.pass_rate), abs=0.005)
    assert ends(often.failures_caught) == approx(ends(once.failures_caught), abs=0.04)


@pytest.mark.all_draws
def test_the_gap_between_systems_follows_the_tasks():
    random = np.random.default_rng(4)
    passed = random.random((2, 60, 8)) < random.beta(0.7, 0.7, (2, 60, 1))
    rows = [
        (f"{task}-{item}", task, "ab"[system], *[P if passed[system, task, item] else F] * 2)
        for system, task, item in np.ndindex(passed.shape)
    ]
    (judge,) = check_rows("id,task_id,system,human,judge", rows, system="system").judges
    by_task = passed[1].mean(axis=1) - passed[0].mean(axis=1)
    assert judge.clusters.column == "task_id"
    gap = stats.ttest_1samp(by_task, 0).confidence_interval()
    assert ends(judge.differences[0].difference) == approx(gap, abs=0.01)
    rate = stats.ttest_1samp(passed[0].mean(axis=1), 0).confidence_interval()
    assert ends(judge.systems[0].pass_rate) == approx(rate, abs=0.015)


def test_a_threshold_is_cross_validated_on_whole_clusters():
    random = Random(3)
    items = [((P, F)[at % 2], round(random.gauss(0.6 - at % 2 / 5, 0.15), 4)) for at in range(30)]
    (ours,), (apart,) = (repeated(items, 5, cluster=c).judges for c in ("id", False))
    # With a copy of each item in every fold, tuning meets no row that it has not seen.
    assert apart.score.cross_validated.kappa == approx(apart.score.best_kappa)
    assert ours.score.cross_validated.kappa < ours.score.best_kappa - 0.01


def test_the_test_rows_have_clusters_of_their_own():
    items = [("test" if at < 20 else "dev", *[(P, F)[at % 2]] * 2) for at in range(70)]
    (judge,) = repeated(items, 4, "id,part,human,judge", split="part").judges
    assert (judge.compared, judge.clusters.effective_rows) == (80, 20)
    assert (judge.verdict, judge.dev.verdict) == ("too-few", "trust")
