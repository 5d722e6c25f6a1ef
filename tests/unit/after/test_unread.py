"""A jury, and the verdicts that may go unread."""

import csv
from collections import Counter
from itertools import accumulate
from random import Random

import pytest
from scipy.stats import beta
from sklearn.metrics import cohen_kappa_score, precision_score

import judgewise
from judgewise.stats.counts import Share
from judgewise.stats.selective import bounds, decile_cuts
from judgewise.stats.significance import clopper_pearson_high
from shared_files import shared
from unit.after.made_up_weeks import CHECKED, lines, week

# The jury is unanimous on 160 rows, of which 4 are wrong, and split on 40, of which 20 are.
VOTES = {
    "pass,pass,pass,pass": 110,
    "fail,fail,fail,fail": 46,
    "fail,pass,pass,pass": 4,
    "pass,pass,fail,pass": 20,
    "pass,fail,fail,pass": 20,
}
JUDGES = "judge_a,judge_b,judge_c"
JURY = lines(f"human,{JUDGES}", VOTES)


def test_the_share_of_its_passes_that_are_right(terminal):
    assert terminal.judges(CHECKED)[0]["passes_right"]["value"] == 140 / 150


def test_a_jury_is_checked_like_any_judge_on_public_labels():
    path, names = shared("data/nq301.csv"), ["gpt4", "davinci", "bem"]
    pairs = []
    for row in csv.DictReader(path.read_text("utf-8").splitlines(keepends=True)):
        votes = Counter(row[name].lower() for name in names)
        if votes["yes"] != votes["no"]:
            pairs.append((row["human"] == "Yes", votes["yes"] > votes["no"]))
    human, said = zip(*pairs, strict=True)
    report = judgewise.check(path, human="human", judge=names, jury=True, cluster=False)
    jury = report.judges[-1]
    assert (jury.name, jury.members, jury.compared) == ("jury", names, len(pairs))
    assert jury.kappa.value == pytest.approx(cohen_kappa_score(human, said))
    assert jury.passes_right.value == pytest.approx(precision_score(human, said))
    assert [(c.first, c.second) for c in report.comparisons][-1] == ("gpt4", "jury")


def test_a_jury_votes_on_scores_as_they_are_cut(terminal):
    rows = lines(f"human,{JUDGES}", {"pass,0.6,0.9,fail": 30, "fail,0.1,0.2,fail": 30})
    assert terminal.judges(rows, "--jury")[-1]["counts"] == [[30, 0], [0, 30]]
    assert terminal.judges(rows, "--jury", "--threshold", "0.7")[-1]["counts"] == [[0, 30], [0, 30]]


def test_a_jury_of_grades_gives_their_median(terminal):
    rows = lines(f"human,{JUDGES}", {"1,1,1,4": 20, "3,2,3,5": 20, "5,5,4,5": 20})
    assert terminal.judges(rows, "--jury")[-1]["agreement"]["value"] == 1


def test_a_jury_that_is_often_tied_is_not_trusted(terminal):
    rows = {"pass,pass,pass": 60, "fail,fail,fail": 30, "fail,pass,fail": 30, "pass,pass,fail": 30}
    jury = terminal.judges(lines("human,judge_a,judge_b", rows), "--jury")[-1]
    assert (jury["agreement"]["value"], jury["left_out"], jury["verdict"]) == (1, 60, "trends")


def test_one_judge_is_no_jury(terminal):
    status, _, error = terminal.check(CHECKED, "--jury")
    assert (status, "A jury needs two or more judges" in error) == (2, True)


def test_the_rule_is_the_widest_cut_whose_bound_is_within_the_limit(terminal):
    unread = terminal.judges(JURY, "--jury", "--max-wrong", "0.1")[-1]["unread"]
    assert (unread["share"], unread["wrong"]["value"]) == (0.8, 4 / 160)
    assert unread["wrong"]["high"] == pytest.approx(beta.ppf(1 - 0.05 / 2, 5, 156))
    assert "win by 3 votes or more" in unread["rule"]
    # The first cut is safe, so the second is tested at the whole 5%.
    unread = terminal.judges(JURY, "--jury", "--max-wrong", "0.2")[-1]["unread"]
    assert (unread["share"], unread["wrong"]["high"]) == (1, pytest.approx(beta.ppf(0.95, 25, 176)))


def test_where_every_cut_is_just_past_the_limit_one_in_twenty_runs_at_most_gives_a_rule():
    random, rules = Random(4), 0
    for _ in range(300):
        tenths = (sum(random.random() < 0.1 for _ in range(40)) for _ in range(10))
        wrong = [Share(hits, 40 * at) for at, hits in enumerate(accumulate(tenths), 1)]
        rules += any(e.high <= 0.1 for e in bounds(wrong, 0.1))
    assert 0 < rules <= 15


def test_with_no_rule_it_says_how_many_more_labels_one_would_take(terminal):
    unread = terminal.judges(JURY, "--jury", "--max-wrong", "0.04")[-1]["unread"]
    assert (unread["share"], unread["wrong"]["value"]) == (0, None)

    def bound(labels):
        return beta.ppf(1 - 0.05 / 2, 4 * labels / 200 + 1, 156 * labels / 200)

    labels = 200 + unread["more_labels"]
    assert bound(labels) <= 0.04 < bound(0.9 * labels)
    assert "more_labels" not in terminal.judges(JURY, "--jury", "--max-wrong", "0.02")[-1]["unread"]


def test_a_score_is_surer_the_further_it_is_from_its_threshold(terminal):
    rows = {"pass,0.97": 100, "fail,0.04": 60, "fail,0.61": 20, "pass,0.45": 20}
    unread = terminal.judges(lines("human,judge", rows), "--max-wrong", "0.05")[0]["unread"]
    assert unread["share"] == 0.8
    assert "scores of 0.9 or more and of 0.1 or less" in unread["rule"]


SURE = {"pass,pass,95%": 100, "fail,fail,90%": 60, "fail,pass,60%": 20, "pass,pass,": 20}
BY_COLUMN = "--max-wrong", "0.05", "--confidence", "sure"


def test_a_verdict_with_no_confidence_is_read(terminal):
    unread = terminal.judges(lines("human,judge,sure", SURE), *BY_COLUMN)[0]["unread"]
    assert (unread["share"], [cut["share"] for cut in unread["cuts"]]) == (0.8, [0.5, 0.8, 0.9])


def test_a_confidence_that_is_no_number_is_refused_with_its_row(terminal):
    status, _, error = terminal.check(
        lines("human,judge,sure", {**SURE, "pass,pass,high": 1}), *BY_COLUMN
    )
    assert (status, "Row 202 has the confidence “high” in “sure”" in error) == (2, True)


def test_repeats_of_a_few_inputs_earn_no_rule(terminal):
    runs = "".join(
        f"q{n},{said},{said}\n" for n, said in enumerate(["pass", "fail"] * 10) for _ in range(30)
    )
    flags = f"task_id,human,judge\n{runs}", "--max-wrong", "0.05"
    assert terminal.judges(*flags)[0]["unread"]["share"] == 0
    assert terminal.judges(*flags, "--no-cluster")[0]["unread"]["share"] == 1


def test_rows_that_were_picked_by_their_label_earn_no_rule(terminal):
    (judge,) = terminal.judges(CHECKED, "--max-wrong", "0.5", "--sample", "by-human")
    assert (judge["unread"]["share"], "random sample" in judge["unread"]["rule"]) == (0, True)


def test_a_saved_rule_applies_to_the_next_batch_unless_that_has_moved(terminal):
    flags = "--checked", terminal.report(JURY, "--jury", "--max-wrong", "0.1")
    same = {"pass,pass,pass": 50, "fail,fail,fail": 20, "pass,fail,pass": 18, "fail,fail,pass": 12}
    unread = terminal.judges(lines(JUDGES, same), *flags)[-1]["unread"]
    assert (unread["share"], unread["wrong"]["value"]) == (0.7, 4 / 160)
    stricter = terminal.judges(lines(JUDGES, same), *flags, "--max-wrong", "0.09")[-1]["unread"]
    assert (stricter["share"], "a looser limit" in stricter["rule"]) == (0, True)
    unread = terminal.judges(lines(JUDGES, {"fail,fail,fail": 100}), *flags)[-1]["unread"]
    assert (unread["share"], "has moved" in unread["rule"]) == (0, True)


def test_a_saved_rule_needs_its_column_of_confidence(terminal):
    flags = "--checked", terminal.report(lines("human,judge,sure", SURE), *BY_COLUMN)
    batch = lines("judge,sure", {"pass,0.99": 40, "pass,0.5": 30, "fail,0.9": 30})
    assert terminal.judges(batch, *flags)[0]["unread"]["share"] == 0.7
    assert terminal.judges(week(70, 30), *flags)[0]["unread"]["share"] == 0


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ({",pass,99": 40, ",pass,50": 30, ",fail,90": 30}, "far more verdicts reach"),
        ({"fail,pass,0.99": 10, ",pass,0.99": 30, ",pass,0.5": 30, ",fail,0.9": 30}, "own labels"),
    ],
    ids=["another scale", "refuted"],
)
def test_a_saved_rule_is_withdrawn_where_the_batch_speaks_against_it(terminal, rows, why):
    flags = "--checked", terminal.report(lines("human,judge,sure", SURE), *BY_COLUMN)
    (judge,) = terminal.judges(lines("human,judge,sure", rows), *flags, "--sample", "random")
    assert (judge["unread"]["share"], why in judge["unread"]["rule"]) == (0, True)


def test_only_a_judges_latest_version_votes(terminal):
    again = terminal.file("again.csv", lines("judge_a", {"fail": 200}))
    choices = {"sources": [{}, {"adds": "version"}]}
    report = judgewise.check(terminal.file("a.csv", JURY), again, jury=True, choices=choices)
    # The new version fails every row, so a pass takes both of the others: 110 + 4 rows.
    assert (len(report.judges[-1].members), report.judges[-1].judge_says) == (3, 114 / 200)


def test_the_bound_is_clopper_and_pearsons():
    random = Random(2)
    for _ in range(50):
        rows, level = random.uniform(1, 3000), random.choice([0.05, 0.005])
        hits = random.choice([0, random.uniform(0, rows)])
        expected = beta.ppf(1 - level, hits + 1, rows - hits)
        assert clopper_pearson_high(hits, rows, level) == pytest.approx(expected, abs=1e-7)


def test_each_cut_is_the_first_to_hold_a_further_tenth():
    random = Random(3)
    for _ in range(100):
        values = [
            round(random.gauss(0, 5), random.randint(0, 4)) for _ in range(random.randint(1, 80))
        ]
        ordered = sorted(values, reverse=True)
        tenths = {ordered[-(-len(values) * k // 10) - 1] for k in range(1, 11)}
        wanted = sorted(sum(v >= tenth for v in values) for tenth in tenths)
        found = [
            sum(cut is None or v >= cut for v in values) for cut in decile_cuts(Counter(values))
        ]
        assert found == wanted
