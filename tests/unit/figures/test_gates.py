"""Verdicts and gates that hold under crashes, few failures, lost outputs and a leaking split."""

import pytest

import judgewise
from judgewise.cli import main
from unit.figures.tables import F, P, check_counts, check_rows, check_table, said

CRASH = "[ERROR] context too long"


def run(tmp_path, header, rows, *flags):
    lines = [header, *(",".join(map(str, row)) for row in rows)]
    (path := tmp_path / "rows.csv").write_text("\n".join(lines))
    return main(["check", str(path), *flags])


@pytest.mark.parametrize(("crashes", "verdict"), [(2, "trust"), (3, "trends")])
def test_trust_must_hold_with_every_crash_counted_against_the_judge(crashes, verdict):
    # It caught 12 of 13, and 12 of 15 is just 80%.
    (judge,) = check_table(60, 2, 1, 12, more={(F, CRASH): crashes}).judges
    assert (judge.verdict, judge.crashed) == (verdict, crashes)
    assert judge.failures_caught.value == pytest.approx(12 / 13)


def test_crashes_on_rows_with_no_label_are_counted_and_cost_no_trust():
    (judge,) = check_table(60, 2, 1, 12, more={("", CRASH): 40}).judges
    assert (judge.verdict, judge.crashed) == ("trust", 40)


def test_blank_verdicts_count_against_a_judge_only_where_they_follow_the_label():
    assert check_table(60, 2, 1, 12, more={(F, ""): 40}).judges[0].verdict == "trends"
    assert check_table(60, 2, 1, 12, more={(F, ""): 13, (P, ""): 62}).judges[0].verdict == "trust"


def test_crashes_count_against_named_labels_too():
    report = check_table(30, 0, 0, 30, labels=("cat", "dog"), more={("cat", CRASH): 10})
    assert report.judges[0].verdict == "trends"


def test_a_labelled_crash_stands_for_the_unlabelled_ones_where_rows_were_picked():
    picked = {("", P): 200, (F, CRASH): 2}
    assert check_table(50, 2, 0, 40, more=picked, sample="by-judge").judges[0].verdict == "trust"
    more = picked | {("", CRASH): 30}
    assert check_table(50, 2, 0, 40, more=more, sample="by-judge").judges[0].verdict == "trends"


def test_the_answer_says_that_crashes_cost_the_trust():
    text = said(check_table(60, 2, 1, 12, more={(F, CRASH): 40}))
    assert "no verdict on 40 labelled rows" in text
    assert "You can trust" not in text


@pytest.mark.parametrize(("failures", "status"), [(1, 1), (9, 1), (10, 0)])
def test_requiring_trust_takes_ten_failures(tmp_path, failures, status):
    rows = [(P, P)] * 40 + [(F, F)] * failures
    assert run(tmp_path, "human,judge", rows, "--require", "trust") == status
    assert run(tmp_path, "human,judge", rows, "--require", "trends") == 0


def test_two_failures_that_were_run_ten_times_are_not_ten(tmp_path):
    rows = [(n, *[F if n < 2 else P] * 2) for n in range(60) for _ in range(10)]
    flags = "id,human,judge", rows, "--require", "trust"
    assert (run(tmp_path, *flags, "--cluster", "id"), run(tmp_path, *flags, "--no-cluster")) == (
        1,
        0,
    )


def outputs(lost, *, new_fails_one_in=5):
    """Two systems on 300 inputs. `lost` says which of them has no row for which."""
    return [
        (n, system, *[F if n % one_in == 0 else P] * 2)
        for n in range(300)
        for system, one_in in (("old", 5), ("new", new_fails_one_in))
        if not lost(system, n)
    ]


@pytest.mark.parametrize(
    ("lost", "status"),
    [
        (lambda system, n: False, 0),
        (lambda system, n: system == "new" and n % 3 == 1, 1),
        (lambda system, n: system == "new" and n == 1, 0),
        (lambda system, n: system == "old" and n % 3 == 1, 0),
        (lambda system, n: n % 3 == 1, 0),
    ],
)
def test_the_gate_counts_a_systems_extra_lost_outputs_as_failures(tmp_path, lost, status):
    flags = "--system", "system", "--baseline", "old", "--no-worse-than", "0.05"
    assert run(tmp_path, "id,system,human,judge", outputs(lost), *flags) == status


@pytest.mark.parametrize(("baseline", "outcome"), [("old", "better"), ("new", "worse")])
def test_no_system_is_better_by_what_it_has_lost(baseline, outcome):
    def compared(lost):
        rows = outputs(lost, new_fails_one_in=50)
        return check_rows("id,system,human,judge", rows, system="system", baseline=baseline)

    assert compared(lambda *_: False).judges[0].differences[0].outcome == outcome
    report = compared(lambda system, n: system == "new" and n % 3 == 1)
    assert report.judges[0].differences[0].outcome == "cannot-tell"
    assert f"is {outcome} than" not in said(report)


def test_failures_that_were_added_for_one_of_two_equal_systems_name_no_winner():
    # Each has 800 passes and 200 failures, and a judge that is right nine times in ten.
    def rows(system, passes, failures):
        cells = {(P, P): 9 * passes, (P, F): passes, (F, F): 9 * failures, (F, P): failures}
        cells |= {("", P): 740 - 9 * passes - failures, ("", F): 260 - passes - 9 * failures}
        return {(system, *cell): count for cell, count in cells.items()}

    counts = rows("old", 8, 2) | rows("new", 8, 15)
    with pytest.raises(judgewise.InputError, match="labelled rows of “new”"):
        check_counts("system,human,judge", counts, system="system")
    (judge,) = check_counts("system,human,judge", counts, system="system", sample="by-human").judges
    assert [system.pass_rate.value for system in judge.systems] == pytest.approx([0.8, 0.8])
    assert judge.differences[0].outcome == "cannot-tell"


def test_labels_that_may_belong_to_the_input_are_asked_about_where_the_judge_sees_a_gap():
    rows = [
        (n, system, label, F if system == "new" and n % 2 else label)
        for n in range(60)
        for label in [P if n % 5 else F]
        for system in ("old", "new")
    ]
    with pytest.raises(judgewise.InputError, match="--as-is labels-alike"):
        check_rows("id,system,human,judge", rows, system="system")
    report = check_rows("id,system,human,judge", rows, system="system", as_is="labels-alike")
    assert report.judges[0].differences[0].difference.value == 0


def split_rows(shared):
    """40 inputs in development and 40 in the test set, of which `shared` are the same."""
    numbers = {"dev": range(40), "test": range(40 - shared, 80 - shared)}
    return [
        (f"What is the refund rule number {n}?", part, *[P if n % 3 else F] * 2)
        for part, own in numbers.items()
        for n in own
    ]


def test_test_rows_whose_input_is_also_in_development_are_no_test_rows():
    report = check_rows("question,part,human,judge", split_rows(15), split="part")
    assert (report.judges[0].compared, report.judges[0].verdict) == (25, "too-few")
    assert "test-inputs-seen" in [note.code for note in report.reading.notes]
    with pytest.raises(judgewise.InputError, match="No test row is left"):
        check_rows("question,part,human,judge", split_rows(40), split="part")


def test_two_colleagues_files_of_labels_are_two_people_in_either_order(tmp_path):
    def write(name, *lines):
        (path := tmp_path / name).write_text("\n".join(lines))
        return path

    def labels(name, failures):
        lines = (f"{n},,,{F if n < failures else P},random" for n in range(40))
        return write(name, "judgewise_row,criterion,author,label,how", *lines)

    rows = write("rows.csv", "id,judge", *(f"{n},{F if n < 10 else P}" for n in range(40)))
    ana, ben = labels("ana.csv", 10), labels("ben.csv", 16)
    for report in (judgewise.check(rows, ana, ben), judgewise.check(rows, ben, ana)):
        assert (report.people.raters, report.people.ties) == (2, 6)
        assert report.judges[0].counts == [[24, 0], [0, 10]]
    assert judgewise.check(rows, ana, ana).people is None


@pytest.mark.parametrize(
    ("names", "claimed"),
    [
        (lambda n: ("old", "new"), True),
        (lambda n: (f"m{n % 4}", f"m{(n + 1) % 4}"), False),
        (lambda n: (f"m{n % 2}", f"k{n % 3}"), False),
    ],
)
def test_b_is_ahead_only_where_b_is_one_system(names, claimed):
    rows = [
        (*names(n), winner if n < 100 else "", winner)
        for n in range(300)
        for winner in ["B" if n % 5 else "A"]
    ]
    assert ("B is ahead" in said(check_rows("model_a,model_b,human,judge", rows))) == claimed
