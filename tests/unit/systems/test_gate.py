"""The gate on the product, and outputs that one system has lost."""

import pytest

import judgewise
from judgewise.cli import main
from shared_files import ROOT
from unit.systems.made_up import codes, compared, outputs, written


def test_crashes_count_where_some_are_labelled_and_are_otherwise_left_out_with_a_warning():
    def crashed(inputs):
        crash = {"judge": "[ERROR] timeout"}
        return compared([r | crash if r["id"] in inputs else r for r in outputs(labelled=100)])

    seen, unseen = crashed({0, 10, 150, 160}), crashed({150, 160})
    assert (seen.differences[0].paired, unseen.differences[0].paired) == (200, 198)
    assert "no-verdict-unlabelled" in codes(unseen) - codes(seen)


@pytest.mark.parametrize(
    ("rows", "flags", "status"),
    [
        (outputs(), ["0"], 0),
        (outputs(), ["0.05", "--baseline", "new"], 1),
        (outputs(), ["0.7", "--baseline", "new"], 0),
        (outputs(old=4, new=4), ["0.02"], 1),
        (outputs(labelled=9), ["1"], 1),
    ],
    ids=["better", "worse", "within the margin", "too wide", "too few labels"],
)
def test_the_gate(tmp_path, capsys, rows, flags, status):
    path = written(tmp_path / "rows.jsonl", rows)
    assert main(["check", path, "--system", "system", "--no-worse-than", *flags]) == status
    printed = capsys.readouterr()
    assert ("--no-worse-than" in printed.err) == bool(status)
    assert ["is met", "is missed"][status] in " ".join(printed.out.split())


@pytest.mark.parametrize(("crashing", "missed"), [({"new"}, True), ({"old", "new"}, False)])
def test_a_gate_that_only_one_systems_crashes_would_meet_is_missed(
    tmp_path, capsys, crashing, missed
):
    crash = {"judge": "[ERROR] timeout", "human": None}
    rows = [
        row | crash if row["system"] in crashing and row["id"] % 2 == 0 else row
        for row in outputs(labelled=200, old=5, new=2)
    ]
    path = written(tmp_path / "rows.jsonl", rows)
    assert main(["check", path, "--system", "system", "--no-worse-than", "0.05"]) == missed
    assert ("with its missing outputs as failures" in capsys.readouterr().err) == missed


def test_inputs_that_a_system_has_no_row_for_are_warned_of():
    rows = [row for row in outputs() if row["system"] == "old" or row["id"] % 10]
    (warning,) = (w for w in compared(rows).warnings if w.code == "inputs-unanswered")
    assert "“new” has no row for 20 of the 200 inputs of “old”" in warning.text
    assert warning in compared(rows, baseline="new").warnings


@pytest.mark.parametrize("lacking", ["row", "verdict"])
def test_a_lead_that_lost_outputs_could_overturn_is_no_lead(lacking):
    # New fails half of the inputs, and loses just those. Old fails a third.
    rows = outputs(labelled=200, old=3, new=2)
    crash = {"judge": "[ERROR] timeout", "human": None}
    lost = [row | crash for row in rows if row["system"] == "new" and row["id"] % 2 == 0]
    kept = [row for row in rows if row["system"] == "old" or row["id"] % 2]
    rows = kept + (lost if lacking == "verdict" else [])
    (rest,) = compared([row for row in kept if row["id"] % 2]).differences
    (found,) = compared(rows).differences
    assert [system.rank for system in compared(rows).systems] == [[1, 2], [1, 2]]
    assert (found.difference, found.outcome, rest.outcome) == (
        rest.difference,
        "cannot-tell",
        "better",
    )
    worst = round(100 * (0.5 - rest.difference.low / 2))
    has = {"row": "50% fewer outputs", "verdict": "a verdict on 50% fewer"}[lacking]
    for baseline in ("old", "new"):
        said = " ".join(str(judgewise.check(rows, system="system", baseline=baseline)).split())
        assert "allowing for the missing outputs" in said and "It is settled" not in said
        assert f"“new” has {has}" in said and f"up to {worst} points" in said


def test_a_few_lost_outputs_leave_a_clear_gap_undoubted():
    judge = compared([row for row in outputs() if row["system"] == "old" or row["id"] < 196])
    assert judge.differences[0].outcome == "better"
    assert "lost-outputs-matter" not in codes(judge)


def test_the_documented_workflow_step_gates_the_new_system(tmp_path, monkeypatch):
    step = (ROOT / "docs/systems.md").read_text("utf-8").partition("run: |\n")[2].partition(">>")[0]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "evals").mkdir()
    for rows, status in ((outputs(), 0), (outputs(old=10, new=2), 1)):
        lines = [",".join(str(cell or 0) for cell in row.values()) for row in rows if row["human"]]
        (tmp_path / "evals/outputs.csv").write_text("\n".join(["id,system,human,judge", *lines]))
        assert main(step.replace("\\", "").split()[1:]) == status
