"""The verdict, how sure it is, and the warnings beside it."""

from fractions import Fraction
from random import Random

import pytest
from sklearn.metrics import cohen_kappa_score

import judgewise
from judgewise.present import phrases
from unit.figures.tables import (
    F,
    P,
    check_counts,
    check_lines,
    check_table,
    codes,
    judged,
    said,
)

ANIMALS = ("ant", "bee", "cat")


@pytest.mark.parametrize(
    ("cells", "verdict"),
    [
        pytest.param((24, 6, 1, 9), "trust", id="kappa exactly 0.6, confirmed exactly 80%"),
        pytest.param((40, 0, 2, 8), "trust", id="caught exactly 80%"),
        pytest.param((90, 0, 3, 7), "trends", id="a high kappa, but 70% caught"),
        pytest.param((39, 11, 0, 50), "trends", id="a high kappa, but 78% confirmed"),
        pytest.param((35, 15, 15, 35), "trends", id="kappa exactly 0.4"),
        pytest.param((35, 15, 16, 34), "unreliable", id="kappa 0.38"),
        pytest.param((15, 0, 0, 15), "trust", id="30 rows"),
        pytest.param((15, 0, 0, 14), "too-few", id="29 rows"),
        pytest.param((90, 10, 0, 0), "too-few", id="no failure"),
        pytest.param((0, 0, 10, 90), "too-few", id="no pass"),
    ],
)
def test_the_verdict_changes_exactly_at_the_bars(cells, verdict):
    judge = judged(*cells)
    assert judge.verdict == verdict
    assert (judge.chance_meets_bar is None) == (verdict == "too-few")


def test_partial_rows_stay_in_the_denominators_and_are_no_failures():
    judge = judged(40, 0, 0, 0, more={("partial", "partial"): 10, ("partial", P): 5})
    assert (judge.verdict, judge.agreement.value) == ("too-few", 50 / 55)


@pytest.mark.all_draws
def test_one_stray_label_does_not_make_a_verdict_surer():
    plain, stray = judged(40, 1, 0, 10), judged(40, 1, 0, 10, more={("partial", "partial"): 1})
    assert stray.chance_meets_bar == pytest.approx(plain.chance_meets_bar, abs=0.03)


def test_a_trusted_judge_with_many_false_alarms_says_so():
    judge = judged(179, 11, 0, 10)
    assert judge.verdict == "trust"
    assert "11 of its 21 flags were false alarms" in judge.headline
    assert [w.code for w in judge.warnings if "cost of false alarms" in w.text] == ["lazy-judge"]


def test_a_lazy_judge_that_always_fails_is_not_said_to_catch_nothing():
    judge = judged(10, 0, 11, 179)
    assert (judge.verdict, codes(judge)) == ("trust", {"lazy-judge"})
    assert "catches nothing" not in judge.warnings[0].text


def test_the_headline_says_how_sure_trust_is():
    assert "clearly meets the bar" in judged(200, 5, 3, 60).headline
    assert "could be luck" in judged(38, 2, 2, 8).headline


@pytest.mark.parametrize("failures", [1, 5, 9])
def test_trust_is_never_clear_under_ten_failures(failures):
    headline = judged(500, 0, 0, failures).headline
    assert headline.startswith("Too few failures to be sure")
    assert "clearly" not in headline


@pytest.mark.all_draws
def test_the_labels_that_would_settle_trust_reach_ten_failures():
    assert "about 50 more rows (with 5 failures" in said(check_table(45, 0, 0, 5))


def test_an_unsure_verdict_says_what_would_settle_it():
    assert "would settle it" in said(check_table(45, 2, 1, 10))
    assert "too near the bar" in said(check_table(950, 50, 100, 400))
    assert "settle" not in said(check_table(200, 5, 3, 60))


def test_trends_name_the_condition_that_was_missed():
    assert "caught 70% of the failures. To be trusted it needs 80%" in said(
        check_table(90, 0, 3, 7)
    )
    assert "confirmed 78% of the passes" in said(check_table(39, 11, 0, 50))


def test_a_figure_just_under_a_bar_is_not_shown_on_it():
    assert "caught 79.99% of the failures" in said(check_table(9000, 0, 2001, 7999))
    # Kappa is 2 × 0.7998 − 1.
    assert "0.5996: too low for trust, which needs 0.6" in said(check_table(3999, 1001, 1001, 3999))


def test_no_shown_figure_crosses_a_bar():
    random = Random(0)
    for _ in range(2000):
        off = Fraction(random.randint(-9, 9), 10 ** random.randint(2, 9))
        for bar in (Fraction(2, 5), Fraction(3, 5)):
            assert (Fraction(phrases.decimal(bar + off)) >= bar) == (off >= 0)
        assert (Fraction(phrases.percent(Fraction(4, 5) + off)[:-1]) >= 80) == (off >= 0)
    assert (phrases.chance(0.8975), phrases.p_value(0.04999)) == ("about 89.8%", "p = 0.04999")


def test_named_labels_need_four_in_five_on_each_label_given_ten_times():
    assert judged(50, 0, 0, 0, 50, 0, 5, 0, 5, labels=ANIMALS).verdict == "trends"
    rare = judged(50, 0, 0, 0, 50, 0, 5, 0, 4, labels=ANIMALS)
    assert (rare.verdict, rare.failures_caught.value) == ("trust", None)


def test_a_scale_stops_at_trends_until_it_has_a_pass_mark():
    grades = [1, 2, 3, 4, 5] * 20
    assert judgewise.compare(grades, grades).judges[0].verdict == "trends"
    assert judgewise.compare(grades, sorted(grades)).judges[0].verdict == "unreliable"
    marked = judgewise.compare(grades, grades, threshold=4).judges[0]
    assert (marked.verdict, marked.counts) == ("trust", [[40, 0], [0, 60]])


@pytest.mark.parametrize(
    ("cells", "more", "wanted"),
    [
        ((38, 2, 0, 10), {}, set()),
        ((37, 2, 0, 10), {}, {"few-rows"}),
        ((50, 0, 0, 9), {}, {"few-failures"}),
        ((45, 5, 5, 5), {}, {"lazy-judge"}),
        ((50, 0, 10, 0), {}, {"lazy-judge", "one-verdict"}),
        ((3, 30, 30, 3), {}, {"lazy-judge"}),
        ((14, 16, 16, 14), {}, {"lazy-judge"}),
        ((38, 2, 0, 10), {(P, None): 6}, {"many-left-out"}),
        ((38, 2, 0, 10), {(P, None): 5}, set()),
        ((38, 2, 0, 10), {(None, P): 400, (None, F): 100}, set()),
        ((38, 2, 0, 10), {(None, None): 500}, set()),
        ((38, 2, 0, 10), {("partial", "partly"): 2}, {"labels-differ"}),
    ],
)
def test_each_warning_comes_only_where_it_applies(cells, more, wanted):
    assert codes(judged(*cells, more=more)) == wanted


def test_a_column_named_for_a_fault_is_questioned_and_never_flipped_unasked():
    counts = {("yes", "no"): 40, ("no", "yes"): 15}
    options = {"human": "human", "judge": "is_hallucination"}
    with pytest.raises(judgewise.InputError, match="The name suggests a fault"):
        check_counts("human,is_hallucination", counts, **options)
    flipped = check_counts("human,is_hallucination", counts, **options, flip=options["judge"])
    assert (flipped.judges[0].agreement.value, codes(flipped.judges[0])) == (1, set())


def test_a_scale_that_runs_backwards_is_questioned_and_can_be_flipped():
    h, j = [1, 2, 3, 4, 5, 5] * 10, [5, 4, 3, 2, 1, 2] * 10
    with pytest.raises(judgewise.InputError, match="--flip judge"):
        judgewise.compare(h, j)
    flipped = judgewise.compare(h, j, flip="judge").judges[0]
    wanted = cohen_kappa_score(h, [6 - grade for grade in j], weights="quadratic")
    assert (flipped.scale.quadratic_kappa.value, codes(flipped)) == (pytest.approx(wanted), set())


def test_raters_who_share_no_label_get_a_question_and_no_kappa():
    with pytest.raises(judgewise.InputError, match="share no label"):
        check_lines(["human,judge", "ant,cat", "bee,dog"])


def test_a_badly_cut_score_is_first_told_to_move_its_threshold():
    # Every failure scores 0.6 and every pass 0.8, so the default of 0.5 flags nothing.
    report = judgewise.compare(["fail"] * 20 + ["pass"] * 30, [0.6] * 20 + [0.8] * 30)
    assert "Next: Move the threshold to 0.7." in str(report)


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ({(P, F): 40, (F, P): 20}, "Next: Check that neither column is read the wrong way round"),
        ({(P, F): 40, (F, P): 20}, "All of its flags are false alarms"),
        ({(F, F): 30, ("meh", "meh"): 20}, "Next: Find and label at least 10 results that worked"),
        ({(x, x): 5 for x in "abcdefgh"} | {("z", "a"): 2}, "That is the whole test"),
        ({("a", "a"): 30, ("b", "b"): 30, ("z", "a"): 2}, "Weakest common label"),
    ],
)
def test_the_words_fit_an_odd_table(counts, words):
    assert words in said(check_counts("human,judge", counts))
