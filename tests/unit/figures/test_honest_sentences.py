"""A sentence that claims a difference is rare where there is none, and comes where there is one."""

import re
from collections import Counter
from random import Random

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

import judgewise
from judgewise.stats.design import Design
from judgewise.stats.scales import mean_difference_p
from judgewise.stats.two_judges import kappa_lead
from unit.draws import draw_only
from unit.figures.tables import F, P, check_counts, check_rows, check_table, said

RUNS = 120
# A sentence that comes in 5% of runs comes in more of 120 than this once in 350 seeds.
MOST = stats.binom.isf(0.005, RUNS, 0.05)


def verdict(random, human):
    return human if random.random() < 0.8 else {P: F, F: P}[human]


def grade(random, human):
    return human + random.choice([-1, 0, 0, 1]) * (1 < human < 5)


def two_judges(random):
    humans = random.choices([P, F], [2, 1], k=80)
    rows = [(h, verdict(random, h), verdict(random, h), random.choice("xyz")) for h in humans]
    return check_rows("human,judge_a,judge_b,topic", rows, by="topic")


def two_graders(random):
    humans = random.choices(range(1, 6), k=50)
    return check_rows(
        "human,judge_a,judge_b", [(h, grade(random, h), grade(random, h)) for h in humans]
    )


def idle_score(random):
    return check_rows(
        "human,judge", [(random.choice([P, F]), round(random.random(), 2)) for _ in range(60)]
    )


def both_orders(random):
    rows = [random.choices("AB", k=3) for _ in range(60)]
    return check_rows("human,judge,other", rows, swapped="other", swapped_names_slot=False)


def _alike(random, names):
    humans = ((at, name, random.choice([P, P, F])) for name in names for at in range(40))
    return [(at, name, h if at < 25 else None, verdict(random, h)) for at, name, h in humans]


def four_systems(random):
    return check_rows("id,system,human,judge", _alike(random, "wxyz"), system="system")


def three_days(random):
    rows = [row[1:] for row in _alike(random, ["2026-03-01", "2026-03-02", "2026-03-03"])]
    return check_rows("date,human,judge", rows, system="date", period="day")


def three_versions(random):
    labels = [{"id": f"r{at}", "human": random.choice([P, P, F])} for at in range(50)]
    runs = [[{"id": r["id"], "judge": verdict(random, r["human"])} for r in labels] for _ in "123"]
    return judgewise.check(labels, *runs)


CLAIMS = {
    four_systems: ["(is|are|looks) (better|worse)", "the wrong way", "treats the systems"],
    three_days: ["(is|are|looks) (better|worse)", "ha(s|ve) changed"],
    three_versions: [r"\d (better|worse|a trade-off)", "It (beats|falls short|is a trade-off)"],
    two_judges: [
        "most closely",
        "is (better|worse) than",
        "is a trade-off",
        "the change is real",
        "“judge_a”, some differences are real",
    ],
    two_graders: [
        "most closely",
        "is (better|worse) than",
        "judge_a: .*is (harsher|kinder).*judge_b: ",
    ],
    idle_score: ["seems to mean worse", "wrong way round", "Move the threshold"],
    both_orders: ["It favours"],
}


@pytest.mark.parametrize("study", CLAIMS, ids=lambda study: study.__name__)
def test_with_no_true_difference_a_claim_comes_in_about_one_run_of_twenty(study, monkeypatch):
    # Few draws make rough intervals, which would only make false claims commoner.
    draw_only(monkeypatch, tables=80, rates=80)
    texts = [said(study(Random(seed))) for seed in range(RUNS)]
    made = {claim: sum(bool(re.search(claim, text)) for text in texts) for claim in CLAIMS[study]}
    assert {claim: runs for claim, runs in made.items() if runs > MOST} == {}


def test_real_differences_are_still_said():
    rows = {(P, P, P): 60, (F, F, F): 10, (F, P, F): 20, (P, F, P): 10}
    assert "“judge_b” follows the human labels most" in said(
        check_counts("human,judge_a,judge_b", rows)
    )
    harsh = {(h, max(h - 1, 1)): 10 for h in range(1, 6)}
    assert "The judge is harsher" in said(check_counts("human,judge", harsh))


def test_a_judge_with_a_few_verdicts_is_not_ranked_and_a_lead_of_one_row_wins_nothing():
    rows = {(P, P, P, P): 3, (F, F, F, F): 3, (P, P, P, None): 50, (F, F, F, None): 20}
    text = said(
        check_counts(
            "human,judge_a,judge_b,judge_c", rows | {(F, P, F, None): 1, (F, P, P, None): 9}
        )
    )
    assert "No judge is clearly ahead: the gap between “judge_b” and “judge_a”" in text
    assert "Not ranked, for too few labels: “judge_c”" in text


def test_on_a_scale_the_outcome_follows_the_measure_that_ranks():
    # The second judge hits the very grade more often, and otherwise misses by far.
    rows = {(h, min(h + 1, 5), h): 15 for h in range(1, 6)} | {(1, 2, 5): 12, (5, 4, 1): 12}
    (found,) = check_counts("human,judge_a,judge_b", rows).comparisons
    assert (found.fixed, found.broken, found.outcome) == (60, 0, "worse")


@pytest.mark.parametrize("weights", [None, "quadratic"])
def test_the_paired_test_of_kappas_matches_a_jackknife(weights):
    random = Random(3)
    humans = random.choices(range(1, 6), k=150)
    rows = np.array([(h, grade(random, h), grade(random, grade(random, h))) for h in humans], float)

    def gap(some):
        first, second = (
            cohen_kappa_score(some[:, 0], some[:, at], weights=weights) for at in (1, 2)
        )
        return second - first

    kinds, firsts, counts = np.unique(rows, axis=0, return_index=True, return_counts=True)
    left_out = np.repeat([gap(np.delete(rows, at, axis=0)) for at in firsts], counts)
    z = gap(rows) / np.sqrt(149 * left_out.var())
    lead = kappa_lead(Design(Counter(map(tuple, rows))), quadratic=bool(weights))
    freedom = (rows[:, 1] != rows[:, 2]).sum() - 1
    assert len(kinds) > 10
    assert lead.difference == pytest.approx(gap(rows))
    assert stats.t.isf(lead.p_value / 2, freedom) == pytest.approx(abs(z), rel=0.03)


def test_harsher_and_kinder_rest_on_the_paired_t_test():
    pairs = [(1, 2), (2, 2), (3, 5), (4, 3), (5, 5), (2, 3), (2, 3)]
    expected = stats.ttest_rel(*zip(*pairs, strict=True)).pvalue
    assert mean_difference_p(Design(Counter(pairs))) == pytest.approx(expected)


def test_either_grade_beside_a_median_of_a_half_is_no_mistake_in_the_lists():
    report = check_counts("human_1,human_2,judge", {(3, 4, 4): 20, (2, 2, 2): 20, (3, 4, 5): 1})
    assert report.judges[0].agreement.value == 20 / 41
    assert "Graded higher by the judge (1)" in said(report)


def test_even_groups_for_one_judge_do_not_hide_anothers():
    rows = {(h, h, h, "a"): 30 for h in (P, F)} | {(h, h, P, "b"): 30 for h in (P, F)}
    text = said(check_counts("human,judge_a,judge_b,topic", rows, by="topic"))
    assert "For “judge_a”, no group differs from the rest" in text
    assert "Some groups do stand out for “judge_b”" in text


def test_too_near_the_bar_is_said_only_of_narrow_ranges():
    assert "so label more rows" in said(check_table(29, 3, 2, 8))
    assert "too near the bar" in said(check_table(900, 30, 40, 160))
