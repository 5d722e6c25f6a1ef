"""How the rows were chosen, and the real pass rate. The expected values are worked by hand."""

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import cohen_kappa_score

import judgewise
from judgewise.stats.sampling import Moves, weighted_change_p
from unit.figures.tables import F, P, check_counts, check_table, codes, ends, judged, said

# Of 900 passes and 100 flags, 50 each were labelled. So the table stands for 864 20 / 36 80.
REVIEWED = (48, 10, 2, 40)
REST = {(None, P): 850, (None, F): 50}


def test_rows_picked_by_the_judge_are_weighted_back_to_all_rows():
    judge = judged(*REVIEWED, more=REST, sample="by-judge")
    kappa = cohen_kappa_score([P, P, F, F], [P, F, P, F], sample_weight=[864, 20, 36, 80])
    assert (judge.compared, judge.counts) == (100, [[48, 10], [2, 40]])
    assert (judge.agreement.value, judge.lazy_agreement) == approx((0.944, 0.884))
    assert (judge.failures_caught.value, judge.flags_right.value) == approx((80 / 116, 0.8))
    assert (judge.passes_confirmed.value, judge.kappa.value) == approx((864 / 884, kappa))
    assert (judge.verdict, judged(*REVIEWED).verdict) == ("trends", "trust")
    assert (judge.pass_rate.value, judge.pass_rate.judge_says) == approx((0.884, 0.9))
    assert (codes(judge), judge.kappa.large_sample.low) == (set(), None)


@pytest.mark.all_draws
def test_weighted_intervals_are_those_of_numpys_beta_draws():
    beta = np.random.default_rng(0).beta
    flags, right, missed = (
        beta(x + 0.5, n - x + 0.5, 200_000) for x, n in ((100, 1000), (40, 50), (2, 50))
    )
    failing = flags * right + (1 - flags) * missed
    judge = judged(*REVIEWED, more=REST, sample="by-judge")
    tails = (0.025, 0.975)
    assert ends(judge.failures_caught) == approx(
        np.quantile(flags * right / failing, tails), abs=0.015
    )
    assert ends(judge.pass_rate) == approx(np.quantile(1 - failing, tails), abs=0.006)


@pytest.mark.parametrize("sample", ["random", "by-judge"])
def test_typed_counts_give_what_unlabelled_rows_give(sample):
    typed = judged(*REVIEWED, unlabelled=(850, 50), sample=sample)
    listed = judged(*REVIEWED, more=REST, sample=sample)
    for key in ("pass_rate", "kappa", "failures_caught", "chance_meets_bar", "warnings"):
        assert getattr(typed, key) == getattr(listed, key)


@pytest.mark.parametrize("rest", [{}, {(None, P): 1}])
def test_rows_picked_by_the_judge_are_asked_about_without_the_rest(rest):
    with pytest.raises(judgewise.InputError, match="--unlabelled PASSED,FLAGGED"):
        judged(*REVIEWED, more=rest, sample="by-judge")


def test_labelling_flags_alone_gives_no_verdict():
    judge = judged(0, 20, 0, 40, more=REST, sample="by-judge")
    assert (judge.verdict, judge.pass_rate.value) == ("too-few", None)
    assert "sample-by-judge" in codes(judge)


def test_too_few_counts_real_rows_not_weighted_ones():
    judge = judged(10, 0, 0, 5, more=REST, sample="by-judge")
    assert (judge.verdict, codes(judge)) == ("too-few", {"few-rows", "few-failures"})


def test_a_later_version_is_weighted_by_the_judge_that_drew_the_sample():
    counts = {(P, P, P): 48, (F, P, F): 1, (F, P, P): 1, (P, F, P): 10, (F, F, F): 40}
    counts |= {(None, P, None): 850, (None, F, None): 50}
    report = check_counts("human,v1,v2", counts, judge=["v1", "v2"], sample="by-judge")
    later = report.judges[1]
    # A row that the first judge passed stands for 18, and one that it flagged for 2.
    assert (later.failures_caught.value, later.agreement.value) == approx((98 / 116, 0.982))
    assert (later.pass_rate.value, later.pass_rate.judge_says) == approx((0.884, 0.902))
    assert codes(later) == set()


def two_judges(fixed, broken, **options):
    """The second fixes some of 50 flags, and breaks some of 50 passes."""
    counts = {(P, P, P): 50 - broken, (P, P, F): broken, (P, F, P): fixed, (F, F, F): 50 - fixed}
    return check_counts("human,v1,v2", counts, judge=["v1", "v2"], **options)


def test_a_judge_is_not_called_better_for_being_tried_on_anothers_flags():
    # A flag stands for 2 rows and a pass for 18, so 20 and 5 stand for 40 and 90.
    report = two_judges(20, 5, sample="by-judge", unlabelled=(850, 50))
    (found,) = report.comparisons
    assert (found.fixed, found.broken, found.outcome) == (20, 5, "cannot-tell")
    assert "would fix about 40 and break about 90" in said(report)
    assert two_judges(20, 5).comparisons[0].outcome == "better"
    assert "overstates the false alarms" in said(
        two_judges(20, 5, sample="by-judge", unlabelled=(0, 0))
    )


def test_a_gain_that_lasts_through_weighting_is_better():
    report = two_judges(30, 0, sample="by-judge", unlabelled=(850, 50))
    assert report.comparisons[0].outcome == "better"


def test_the_chance_of_a_weighted_change_is_that_of_numpys_dirichlet_draws():
    dirichlet = np.random.default_rng(0).dirichlet
    flags, passes = (
        dirichlet(shapes, 200_000) @ (1, -1, 0) for shapes in ((30.5, 2.5, 18.5), (3.5, 4.5, 43.5))
    )
    drawn = 2 * np.mean(150 * flags + 850 * passes < 0)
    strata = [Moves(150, 50, 30, 2), Moves(850, 50, 3, 4)]
    assert weighted_change_p(strata) == approx(drawn, abs=0.01)


def test_a_score_is_weighted_and_its_threshold_is_left_where_it_picked_the_rows():
    counts = {(P, 0.9): 48, (F, 0.9): 2, (P, 0.4): 25, (F, 0.1): 25, (None, 0.9): 100}
    report = check_counts("human,judge", counts, sample="by-judge")
    # A row at 0.9 stands for 3: 144 passes outscore 25 failures and tie with 6, and 25 outscore 25.
    assert report.judges[0].score.auc == approx((144 * (25 + 3) + 25 * 25) / (169 * 31))
    assert "Move the threshold" not in said(report)
    assert "Move the threshold" in said(check_counts("human,judge", counts, sample="random"))


def test_many_labels_picked_by_the_judge_keep_a_faint_prior():
    labels = ("ant", "bee", "cat", "dog", "eel")
    counts = {(x, x): 10 for x in labels} | {(None, x): 10 for x in labels}
    weighted = check_counts("human,judge", counts, sample="by-judge").judges[0]
    plain = check_counts("human,judge", counts).judges[0]
    assert weighted.kappa.low == approx(plain.kappa.low, abs=0.02)


def test_random_rows_give_the_pass_rate_within_each_verdict():
    rate = judged(70, 10, 5, 15, unlabelled=(725, 175)).pass_rate
    assert (rate.value, rate.judge_says) == approx((0.8 * 70 / 75 + 0.2 * 10 / 25, 0.8))
    assert rate.method == "stratified"
    assert judged(70, 10, 5, 15).pass_rate is None


def test_rows_picked_by_the_person_give_rogan_and_gladens_rate_with_lees_interval():
    rate = judged(45, 5, 10, 40, unlabelled=(700, 300), sample="by-human").pass_rate
    assert (rate.value, rate.judge_says) == approx(((0.7 + 0.8 - 1) / (0.8 + 0.9 - 1), 0.7))
    # p' 0.699235, q'0 41/52 and q'1 46/52 give t 0.724577, shift 0.004140 and se 0.057221.
    assert ends(rate) == approx((0.616565, 0.840869), abs=1e-6)
    assert rate.method == "rogan-gladen"


def test_a_third_label_does_not_bias_the_corrected_rate():
    # The judge passes 90% of passes and 20% of the rest, so 62% where 60% really pass.
    more = {(F, "partial"): 15}
    judge = judged(45, 5, 10, 25, more=more, unlabelled=(620, 380), sample="by-human")
    assert judge.pass_rate.value == approx(0.6)


def test_a_corrected_rate_is_clipped_with_a_note_or_undefined_with_a_reason():
    clipped = check_table(45, 5, 10, 40, unlabelled=(990, 10), sample="by-human")
    assert (clipped.judges[0].pass_rate.value, clipped.judges[0].pass_rate.high) == (1, 1)
    assert "clipped" in said(clipped)
    coin = judged(25, 25, 25, 25, unlabelled=(500, 500), sample="by-human").pass_rate
    assert (coin.value, "coin" in coin.why) == (None, True)


def test_added_failures_are_shown_at_the_real_failure_rate_too():
    judge = judged(85, 15, 15, 85, sample="by-human", failure_rate=0.1)
    real = judge.at_failure_rate
    assert (judge.kappa.value, judge.verdict, real.verdict) == (0.7, "trends", "trends")
    assert (real.kappa, real.flags_right) == approx((0.126 / 0.276, 0.085 / 0.22))
    assert (real.failures_caught, real.passes_confirmed) == (0.85, 0.85)
    assert codes(judge) == {"sample-by-human"}
    assert judge.chance_meets_bar < 0.1 and "watch trends" in judge.headline


@pytest.mark.parametrize("option", [{"failure_rate": 0.1}, {"unlabelled": (9, 1)}, {"epsilon": 0}])
def test_a_choice_that_the_data_has_no_use_for_is_noted(option):
    notes = check_table(30, 2, 3, 30, labels="ab", **option).reading.notes
    assert "choice-not-used" in {note.code for note in notes}
