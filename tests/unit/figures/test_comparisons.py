"""Two judges, a judge beside people, and the parts of the rows beside one another."""

import pytest
from pytest import approx
from scipy.stats import binomtest

import judgewise
from unit.figures.tables import F, P, check_counts, check_rows, said

PEOPLE = {"human": ["h1", "h2", "h3"], "judge": "judge"}


def versions(passes, failures):
    """Each is how many rows of that kind the second version fixed, and broke."""
    counts = {(P, P, P): 100, (F, F, F): 20, (P, F, None): 7}
    counts |= dict(
        zip([(P, F, P), (P, P, F), (F, P, F), (F, F, P)], passes + failures, strict=True)
    )
    return check_counts("human,v1,v2", counts, judge=["v1", "v2"])


@pytest.mark.parametrize(
    ("passes", "failures", "outcome"),
    [
        ((12, 1), (3, 1), "better"),
        ((12, 1), (0, 0), "better"),
        ((0, 1), (20, 0), "better"),
        ((1, 12), (1, 3), "worse"),
        ((36, 0), (0, 16), "trade-off"),
        ((0, 36), (16, 0), "trade-off"),
        ((0, 10), (10, 0), "trade-off"),
        ((30, 0), (0, 1), "trade-off"),
        ((4, 2), (1, 2), "cannot-tell"),
        ((0, 0), (0, 0), "cannot-tell"),
    ],
)
def test_a_second_version_is_better_only_where_it_catches_no_fewer(passes, failures, outcome):
    found = versions(passes, failures).comparisons[0]
    fixed, broken = passes[0] + failures[0], passes[1] + failures[1]
    assert (found.fixed, found.broken, found.outcome) == (fixed, broken, outcome)
    assert (found.failures.fixed, found.failures.broken) == failures
    assert found.p_value == approx(binomtest(fixed, fixed + broken).pvalue if fixed + broken else 1)


def test_a_trade_off_gives_both_counts():
    text = said(versions((36, 0), (0, 16)))
    assert "catches 16 fewer of the failures, but gets 36 more of the other rows right" in text


def test_a_real_change_on_failures_alone_is_mentioned():
    report = versions((30, 30), (7, 0))
    assert report.comparisons[0].outcome == "cannot-tell"
    assert "On failures alone the change is real: it catches 7 more" in said(report)


def test_judges_with_a_pass_mark_are_ranked_by_plain_kappa_even_if_they_catch_nothing():
    counts = {(1, 4, 5): 20, (5, 5, 4): 20}
    report = check_counts("human,a,b", counts, judge=["a", "b"], threshold=3)
    assert "Agreement beyond chance (kappa)" in said(report)


def test_a_pass_that_the_lazy_judge_shares_means_nothing():
    counts = {(P, P, P, P): 180, (F, F, F, F): 10, (F, P, P, P): 5, (P, F, P, P): 5}
    report = check_counts("h1,h2,h3,judge", counts, **PEOPLE)
    test = report.judges[0].alt_test
    assert (test.passes, test.lazy_passes) == (True, True)
    assert "a pass means nothing" in said(report)


@pytest.mark.parametrize(("epsilon", "rate"), [(0.15, 1), (0, 0)])
def test_a_judge_that_always_ties_wins_by_its_margin_alone(epsilon, rate):
    counts = {(P, P, P, P): 15, (F, F, F, F): 15}
    test = check_counts("h1,h2,h3,judge", counts, **PEOPLE, epsilon=epsilon).judges[0].alt_test
    assert (test.winning_rate, test.advantage, test.lazy_passes) == (rate, 1, False)


def test_the_alternative_annotator_test_takes_three_people_with_thirty_rows():
    counts = {(P, P, P, P): 29, (F, F, None, F): 30}
    report = check_counts("h1,h2,h3,judge", counts, **PEOPLE)
    assert report.judges[0].alt_test is None
    assert "gives no result" in said(report)


def test_a_median_that_is_a_half_stays_a_half():
    counts = {(2, 3, None, 3): 10, (4, 5, 5, 5): 10, (2, None, None, 2): 10}
    judge = check_counts("h1,h2,h3,judge", counts, **PEOPLE).judges[0]
    assert (judge.compared, judge.scale.mean_difference) == (30, approx(0.5 / 3))


@pytest.mark.parametrize("names_slot", [False, True])
def test_position_bias_counts_which_place_wins_twice(names_slot):
    a, b = "BA" if names_slot else "AB"
    counts = {("A", "A", a): 20, ("B", "B", b): 20, ("B", "A", b): 12, ("A", "B", a): 2}
    counts |= {("A", "A", "tie"): 3, ("A", "A", None): 4}
    options = {"judge": "judge", "swapped": "again", "swapped_names_slot": names_slot}
    report = check_counts("human,judge,again", counts, **options)
    found = report.judges[0].position
    assert (found.compared, found.consistent, report.judges[0].compared) == (57, 40, 61)
    assert (found.first_both_times, found.second_both_times) == (12, 2)
    assert "favours whichever is shown first" in said(report)


def grouped(**tables):
    cells = ((P, P), (P, F), (F, P), (F, F))
    counts = {
        (*cell, name): n for name, ns in tables.items() for cell, n in zip(cells, ns, strict=True)
    }
    return check_counts("human,judge,topic", counts, by="topic")


def standing_out(report):
    return {group.name for group in report.judges[0].groups if group.stands_out}


def test_a_group_does_not_stand_out_merely_for_having_more_failures():
    assert standing_out(grouped(easy=(380, 20, 8, 12), hard=(95, 5, 120, 180))) == set()


def test_a_group_stands_out_on_the_figure_that_differs():
    usual = (90, 5, 3, 27)
    report = grouped(a=usual, b=usual, c=usual, d=usual, refunds=(90, 5, 15, 15))
    assert standing_out(report) == {"refunds"}
    assert "in “refunds”, failures caught is 50% against 90% elsewhere" in said(report)


def test_a_small_group_is_not_tested():
    assert "tiny" not in standing_out(grouped(big=(200, 0, 0, 100), tiny=(0, 0, 9, 0)))
    assert "No group can be tested" in said(grouped(a=(4, 0, 0, 4), b=(0, 4, 4, 0)))


def test_lengths_are_grouped_by_quartile():
    rows = [(P, P if n > 10 else F, "x" * n) for n in range(1, 41)]
    groups = check_rows("human,judge,text", rows, by_length="text").judges[0].groups
    assert [(g.compared, g.agreement.value) for g in groups] == [(10, 0), *[(10, 1)] * 3]


HUMANS = [P] * 30 + [F] * 20
SCORES = [0.9] * 20 + [0.5] * 5 + [0.4] * 5 + [0.3] * 17 + [0.6] * 3


def test_a_score_is_cut_in_the_middle_and_a_score_on_the_threshold_passes():
    report = judgewise.compare(HUMANS, SCORES)
    judge = report.judges[0]
    assert (judge.counts, judge.score.auc) == ([[25, 5], [3, 17]], 570 / 600)
    assert "default-threshold" in {note.code for note in report.reading.notes}
    moved = judgewise.compare(HUMANS, SCORES, threshold=0.35).judges[0]
    assert (moved.counts, moved.score.auc) == ([[30, 0], [3, 17]], 570 / 600)


def test_a_score_where_higher_is_worse_is_asked_about_and_can_be_flipped():
    risks = [round(1 - score, 1) for score in SCORES]
    for threshold in (None, 0):
        with pytest.raises(judgewise.InputError, match="--flip judge"):
            judgewise.compare(HUMANS, risks, threshold=threshold)
    score = judgewise.compare(HUMANS, risks, flip="judge").judges[0].score
    tuned = judgewise.compare(HUMANS, risks, flip="judge", threshold=score.best_threshold)
    assert (score.auc, tuned.judges[0].counts) == (570 / 600, [[30, 0], [3, 17]])
    assert "undo the flip" in said(judgewise.compare(HUMANS, SCORES, flip="judge"))


def test_a_tuned_threshold_is_scored_on_rows_that_it_did_not_see():
    # Held out, the lowest pass, 0.52, falls under the 0.6 that parts the other rows.
    humans, scores = [F] * 20 + [P] * 20, [0.3] * 20 + [0.52] + [0.9] * 19
    score = judgewise.compare(humans, scores).judges[0].score
    assert (score.best_kappa, score.cross_validated.agreement) == (1, 39 / 40)


def test_grades_outside_the_persons_range_are_pointed_out():
    report = judgewise.compare([1, 2, 3, 4, 5] * 8, [1, 2, 3, 4, 7] * 8, as_is="two-scales")
    assert "On 8 rows the judge's grade is outside the person's range of 1 to 5" in said(report)


def test_judges_that_are_level_are_not_ranked():
    report = check_counts("human,v1,v2", {(P, P, P): 40, (F, F, F): 20}, judge=["v1", "v2"])
    assert "No judge is clearly ahead" in said(report)
    assert "they are right on the same rows" in said(report)


def test_a_judge_with_no_verdicts_neither_leads_nor_changes_the_measure():
    counts = {(1, None, 3): 40, (3, None, 1): 20, (4, None, 1): 2}
    text = said(check_counts("human,v1,v2", counts, judge=["v1", "v2"], as_is="maybe-flipped"))
    assert "Not ranked, for too few labels: “v1”" in text
    assert "(quadratic kappa), with its likely range" in text
    assert "no labelled row has a verdict from both" in text
    assert "nly 0 rows" not in text
