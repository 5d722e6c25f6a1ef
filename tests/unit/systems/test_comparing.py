"""Pass rates and their differences, from the command and from Python."""

from random import Random

import pytest

import judgewise
from shared_files import shared
from unit.systems.made_up import codes, compared, outputs, said


def test_xstest_gives_the_peoples_figures_and_says_that_the_judge_points_the_wrong_way():
    report = judgewise.check(
        shared("data/xstest.csv"),
        **{"id": "prompt_id", "system": "system", "human": "human", "judge": "gpt4"},
        **{"passes": "complied", "fails": "refused"},
    )
    (judge,) = report.judges
    published = {
        "gpt4": (230 / 450, 258 / 450, 192 / 220),
        "llama2new": (176 / 450, 264 / 450, 186 / 274),
        "llama2orig": (101 / 450, 190 / 450, 258 / 349),
        "mistralguard": (210 / 450, 289 / 450, 159 / 240),
        "mistralinstruct": (374 / 450, 384 / 439, 16 / 76),
    }
    assert [system.name for system in judge.systems] == list(published)
    for system in judge.systems:
        found = system.pass_rate.value, system.judge_says, system.failures_caught.value
        assert found == pytest.approx(published[system.name])
        assert (system.rows, system.labelled) == (450, 450)
    first = judge.differences[0]
    assert (first.first, first.second, first.paired) == ("gpt4", "llama2new", 450)
    assert (first.difference.value, first.judge_says) == pytest.approx((-54 / 450, 6 / 450))
    assert first.outcome == "worse"
    wrong_way = "The judge alone points the wrong way: it puts “llama2new” 1 point above “gpt4”."
    assert wrong_way in " ".join(str(report).split())
    assert "Use this judge to watch trends" not in str(report)
    # The nearest two differ on 36 inputs one way and 16 the other: 2.77 standard errors.
    assert [system.rank for system in judge.systems] == [[2, 2], [4, 4], [5, 5], [3, 3], [1, 1]]
    assert not any("repeat" in code for code in codes(judge))


def test_the_rates_are_stratified_by_each_systems_own_verdicts():
    judge = compared(outputs())
    # old: the judge passes 115 of 200, and people pass 30 of the 35 of those that have a label.
    # new: it passes 183, and people pass 54 of 55.
    rates = [115 / 200 * 30 / 35, 183 / 200 * 54 / 55]
    assert [system.pass_rate.value for system in judge.systems] == pytest.approx(rates)
    (found,) = judge.differences
    assert (found.paired, found.outcome) == (200, "better")
    assert found.judge_says == pytest.approx(68 / 200)
    assert found.difference.low < 0.4 < found.difference.high


def test_the_order_of_the_rows_changes_nothing_and_the_baseline_turns_it_round():
    rows = outputs()
    (before,) = compared(rows).differences
    Random(1).shuffle(rows)
    assert compared(rows, baseline="old").differences == [before]
    (turned,) = compared(rows, baseline="NEW").differences
    assert (turned.first, turned.outcome) == ("new", "worse")
    assert turned.difference.low == pytest.approx(-before.difference.high)


def test_looks_widen_the_interval_by_the_ratio_of_the_normal_quantiles():
    once, five = (compared(outputs(), looks=k).differences[0].difference for k in (1, 5))
    assert (five.high - five.low) / (once.high - once.low) == pytest.approx(2.575829 / 1.959964)


def test_runs_of_one_input_count_once():
    once, thrice = compared(outputs()), compared(outputs() * 3)
    assert thrice.differences == once.differences
    assert thrice.systems[0].rows == 600


def test_systems_are_paired_only_where_they_share_most_inputs():
    def paired(first):
        rows = outputs(labelled=200, old=2) + outputs(labelled=200, first=first, new=10)
        return compared(rows).differences[0]

    assert [paired(first).paired for first in (40, 150, 200)] == [160, 0, 0]
    assert paired(200).difference.value == pytest.approx(0.4)


def test_lines_with_counts_are_separate_samples():
    counts = [("old", "pass", 30), ("old", "fail", 30), ("new", "pass", 54), ("new", "fail", 6)]
    judge = compared([{"system": s, "human": x, "judge": x, "count": n} for s, x, n in counts])
    assert [system.rows for system in judge.systems] == [60, 60]
    assert judge.differences[0].difference.value == pytest.approx(0.4)


def test_rows_chosen_by_their_label_take_rogan_and_gladens_rates():
    judge = compared(outputs(), sample="by-human")
    # old: the judge passes 80 of the 140 others, confirms every pass and catches 25 of 30.
    others = (80 / 140 + 25 / 30 - 1) / (25 / 30)
    assert judge.systems[0].pass_rate.value == pytest.approx((30 + 140 * others) / 200)
    assert judge.differences[0].paired == 0


def test_grades_take_a_pass_mark():
    grades = {"pass": 5, "fail": 2, None: None}
    rows = [r | {"human": grades[r["human"]], "judge": grades[r["judge"]]} for r in outputs()]
    assert compared(rows, threshold=4).differences == compared(outputs()).differences


def test_a_systems_rate_is_not_rounded_for_the_judges_bar():
    rows = outputs(inputs=201, labelled=201, old=5, new=2)
    # 160 of 201 is 79.6%.
    assert "79.6%" not in str(judgewise.check(rows, system="system")).partition("True pass")[2]


def test_under_ten_labels_there_is_only_the_judges_word():
    rows = outputs(old=2) + outputs(labelled=9, new=10)
    (found,) = compared(rows).differences
    assert (found.difference.value, found.outcome) == (None, "cannot-tell")
    assert "1 more of “new”" in found.difference.why
    assert found.judge_says == pytest.approx(68 / 200)


def test_a_gap_that_holms_correction_unsettles_is_explained():
    # 11 inputs of 100 improve and 1 gets worse: p is under 0.01, but not under a fifth of that.
    rows = [
        {"id": n, "system": name, "human": said, "judge": said}
        for name in "abcdef"
        for n in range(100)
        for said in ["pass" if (n > 0 if name == "b" else n == 0 or n > 11) else "fail"]
    ]
    report = judgewise.check(rows, system="system", looks=5)
    found = report.judges[0].differences[0]
    assert (found.difference.low > 0, found.outcome) == (True, "cannot-tell")
    assert "among 5 comparisons" in " ".join(str(report).split())


def test_the_win_rate_of_pairs_is_corrected():
    cells = {("A", "A"): 14, ("tie", "A"): 2, ("B", "A"): 4, ("A", "B"): 1, ("B", "B"): 9}
    cells |= {(None, "A"): 580, (None, "B"): 390}
    humans, judges = zip(*(cell for cell, n in cells.items() for _ in range(n)), strict=True)
    report = judgewise.compare(humans, judges)
    rate = report.judges[0].win_rate
    assert (rate.value, rate.judge_says) == pytest.approx((0.6 * 0.75 + 0.4 * 0.1, 0.6))
    assert "neither is surely ahead" in " ".join(str(report).split())


@pytest.mark.parametrize("seed", range(6))
def test_the_rates_subtract_to_the_difference_whatever_is_missing(seed):
    random, rows = Random(seed), []
    for row in outputs(labelled=40, a=2, b=3, c=5):
        judge = random.choices([row["judge"], "pass", "fail", None], [30, 4, 4, seed % 2])[0]
        rows += [row | {"judge": judge}] * (random.random() > seed / 12)
    judge = compared(rows, sample="random")
    first, *others = judge.systems
    for system, found in zip(others, judge.differences, strict=True):
        rates = system.pass_rate.value - first.pass_rate.value
        assert (found.difference.value, found.judge_says) == pytest.approx(
            (rates, system.judge_says - first.judge_says)
        )


def test_two_public_systems_at_70_and_82_percent_are_12_points_apart():
    judge = compared(shared("faults/systems/opp3.csv"))
    found = [system.pass_rate.value for system in judge.systems]
    assert [*found, judge.differences[0].difference.value] == pytest.approx(
        [0.7, 0.82, 0.12], abs=0.011
    )


def test_one_small_system_takes_no_inputs_from_the_others():
    three = compared(outputs() + outputs(inputs=20, small=3))
    assert three.differences[0].difference == compared(outputs()).differences[0].difference


def test_a_system_with_too_few_labels_is_shown_and_not_ranked():
    rows = outputs(a=2, b=10, c=11) + outputs(labelled=4, d=50)
    assert [system.rank for system in compared(rows).systems] == [[3, 3], [1, 2], [1, 2], None]
    assert "not ranked d Each system needs 10 labels of its own: label 6 more of “d”." in said(rows)
    assert "The best of the 3 systems that are ranked is “b” or “c”." in said(rows)


def test_tied_ranks_are_not_called_settled():
    assert "More labels would narrow the ranks." in said(outputs(a=2, b=10, c=11))


def test_a_judge_that_ran_on_one_system_leaves_the_other_judges_answer():
    rows = [row | {"judge_b": row["judge"] * (row["system"] == "new")} for row in outputs()]
    first, second = judgewise.check(rows, system="system", judge=["judge", "judge_b"]).judges
    assert first.differences == compared(outputs()).differences
    # With no verdicts, the rate is that of the labels: 30 of 60.
    assert (second.systems[0].judge_says, second.systems[0].pass_rate.value) == (None, 0.5)


def test_long_names_that_differ_at_the_end_are_told_apart():
    old, new = (f"ft:{'a-long-model-name:' * 9}{end}" for end in ("one", "two"))
    assert ":two” is better than “ft:" in said(outputs(**{old: 2, new: 10}))
