"""Systems compared by their mean grades, where there is no pass mark."""

import csv
from statistics import fmean, linear_regression, median

import pytest

import judgewise
from judgewise.cli import main
from shared_files import shared
from unit.systems.made_up import compared, said, written


def graded(inputs=200, labelled=60, follows=True, **lifts):
    """Each system's grades are lifted by so much. The judge is a point kinder to every third."""
    return [
        {
            "id": n,
            "system": name,
            "human": grade if n < labelled else None,
            "judge": min(5, grade + (n % 3 == 0)) if follows else 1 + n // 4 % 5,
        }
        for name, lift in (lifts or {"old": 0, "new": 1}).items()
        for n in range(inputs)
        for grade in [1 + n % 4 + lift * (n % 7 > 1)]
    ]


def test_the_means_are_the_regression_estimates_and_subtract_to_the_difference():
    rows, theirs = graded(), []
    for own in (rows[:200], rows[200:]):
        f, y = [row["judge"] for row in own], [row["human"] for row in own[:60]]
        slope, intercept = linear_regression(f[:60], y)
        theirs.append(intercept + slope * fmean(f))
    judge = compared(rows)
    assert [system.mean_grade.value for system in judge.systems] == pytest.approx(theirs)
    assert [(s.rank, s.pass_rate.value) for s in judge.systems] == [([2, 2], None), ([1, 1], None)]
    (found,) = judge.differences
    assert found.difference.value == pytest.approx(theirs[1] - theirs[0])
    assert (found.paired, found.outcome) == (200, "better")


def test_pairing_narrows_the_difference_and_runs_of_one_input_do_not():
    def width(rows, **options):
        gap = compared(rows, **options).differences[0].difference
        return gap.high - gap.low

    apart = [row | {"id": at} for at, row in enumerate(graded())]
    assert width(graded() * 3) == pytest.approx(width(graded()))
    assert width(graded()) < 0.8 * width(apart)


def test_inputs_that_are_copies_within_a_cluster_count_as_about_one():
    once = graded(40, 40)
    copies = [r | {"id": 10 * r["id"] + n, "topic": f"t{r['id']}"} for r in once for n in range(10)]
    right, found = (
        judge.differences[0].difference
        for judge in (compared(once), compared(copies, cluster="topic"))
    )
    assert found.high - found.low == pytest.approx(right.high - right.low, rel=0.2)


@pytest.mark.parametrize(("margin", "status"), [("0.3", 1), ("1.5", 0), ("5", 2)])
def test_the_gate_is_in_points_of_the_scale(tmp_path, capsys, margin, status):
    path = written(tmp_path / "rows.jsonl", graded(old=1, new=0))
    assert main(["check", path, "--system", "system", "--no-worse-than", margin]) == status
    assert ["", "by up to 0.8", "from 0 to 4"][status] in capsys.readouterr().err


def test_lost_outputs_count_as_the_lowest_grade():
    (found,) = compared([r for r in graded() if r["system"] == "old" or r["id"] < 160]).differences
    assert found.with_lost.low == pytest.approx(0.8 * found.difference.low - 0.2 * 4)
    assert found.outcome == "cannot-tell"


def test_it_says_how_many_labels_the_judge_saves_and_when_that_is_none():
    assert "The judge saves about " in said(graded())
    assert "The judge saves no labels here" in said(graded(follows=False))


def test_periods_have_a_trend_of_mean_grades():
    rows = graded(labelled=200, **{"2026-01-05": 0, "2026-02-05": 1})
    assert "2026-01 2.50 (2." in said(rows, period="month")


def test_grades_of_rows_that_were_picked_give_no_mean():
    (found,) = compared(graded(), sample="by-human").differences
    assert found.difference.value is None and "chosen at random" in found.difference.why


def test_hannas_writers_have_the_peoples_means_and_people_write_best():
    path, people = shared("data/hanna.csv"), [f"complexity_human{n}" for n in (1, 2, 3)]
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    report = judgewise.check(path, system="writer", human=people, judge="complexity_chatgpt")
    for system in report.judges[0].systems:
        own = (median(int(r[p]) for p in people) for r in rows if r["writer"] == system.name)
        assert system.mean_grade.value == pytest.approx(fmean(own))
        assert (system.rank == [1, 1]) == (system.name == "Human")
