"""Comparing systems, from the command and from Python."""

import json
from random import Random

import pytest

import judgewise
from judgewise.cli import main
from shared_files import ROOT, shared


def outputs(inputs=200, labelled=60, first=0, **systems):
    """Rows in which each system fails one input in so many, and the judge passes every seventh."""
    return [
        {
            "id": n,
            "system": name,
            "human": ("pass" if n % every else "fail") if n - first < labelled else None,
            "judge": "pass" if n % every or n % 7 == 0 else "fail",
        }
        for name, every in (systems or {"old": 2, "new": 10}).items()
        for n in range(first, first + inputs)
    ]


def compared(rows, **options):
    return judgewise.check(rows, **{"system": "system", **options}).judges[0]


def codes(judge):
    return {warning.code for warning in judge.warnings}


def written(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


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


@pytest.mark.parametrize("seed", range(5))
def test_inputs_are_paired_whatever_their_ids_hold_and_a_blank_one_pairs_with_none(seed):
    random = Random(seed)
    ids = [f"{random.choice(['q', 'a b', '😀', chr(0), '1.'])}{n}" for n in range(200)]
    blank = set(random.sample(range(200), 15))
    rows = [{**row, "id": "" if row["id"] in blank else ids[row["id"]]} for row in outputs()]
    random.shuffle(rows)
    assert compared(rows, id="id").differences[0].paired == 200 - 15


def test_a_question_serves_as_the_input_where_each_row_has_its_own_id():
    rows = [r | {"id": at, "question": f"Is {r['id']} odd?"} for at, r in enumerate(outputs())]
    assert compared(rows).differences == compared(outputs()).differences


def test_lines_with_counts_are_separate_samples():
    counts = [("old", "pass", 30), ("old", "fail", 30), ("new", "pass", 54), ("new", "fail", 6)]
    judge = compared([{"system": s, "human": x, "judge": x, "count": n} for s, x, n in counts])
    assert [system.rows for system in judge.systems] == [60, 60]
    assert judge.differences[0].difference.value == pytest.approx(0.4)


def test_crashes_count_where_some_are_labelled_and_are_otherwise_left_out_with_a_warning():
    def crashed(inputs):
        crash = {"judge": "[ERROR] timeout"}
        return compared([r | crash if r["id"] in inputs else r for r in outputs(labelled=100)])

    seen, unseen = crashed({0, 10, 150, 160}), crashed({150, 160})
    assert (seen.differences[0].paired, unseen.differences[0].paired) == (200, 198)
    assert "no-verdict-unlabelled" in codes(unseen) - codes(seen)


def test_rows_chosen_by_their_label_take_rogan_and_gladens_rates():
    judge = compared(outputs(), sample="by-human")
    # old: the judge passes 80 of the 140 others, confirms every pass and catches 25 of 30.
    others = (80 / 140 + 25 / 30 - 1) / (25 / 30)
    assert judge.systems[0].pass_rate.value == pytest.approx((30 + 140 * others) / 200)
    assert judge.differences[0].paired == 0


def test_grades_take_a_pass_mark():
    grades = {"pass": 5, "fail": 2, None: None}
    rows = [r | {"human": grades[r["human"]], "judge": grades[r["judge"]]} for r in outputs()]
    with pytest.raises(judgewise.InputError, match=r"The person gives grades.*--threshold"):
        compared(rows)
    assert compared(rows, threshold=4).differences == compared(outputs()).differences


def test_one_file_for_each_system(tmp_path, capsys):
    paths = []
    for name, every in {"old": 2, "new": 10}.items():
        rows = [{k: v for k, v in r.items() if k != "system"} for r in outputs(only=every)]
        paths.append(written(tmp_path / f"{name}.jsonl", rows))
    flags = ["--stack", "--system", "file", "--baseline", "old", "--json"]
    assert main(["check", *reversed(paths), *flags]) == 0
    (found,) = json.loads(capsys.readouterr().out)["judges"][0]["differences"]
    assert (found["first"], found["second"], found["paired"]) == ("old.jsonl", "new.jsonl", 200)
    assert found["difference"]["value"] == compared(outputs()).differences[0].difference.value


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
    said = capsys.readouterr()
    assert ("--no-worse-than" in said.err) == bool(status)
    assert ["is met", "is missed"][status] in " ".join(said.out.split())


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


def dated(**weeks):
    return [
        row | {"system": f"2026-03-{2 + 7 * week + row['id'] % 7:02}T09:30:00Z"}
        for week, labelled in enumerate(weeks.values())
        for row in outputs(first=210 * week, inputs=210, labelled=labelled, only=3)
    ]


def test_periods_are_systems_and_one_with_few_labels_is_uncorrected():
    report = judgewise.check(dated(a=42, b=5, c=42)[::-1], system="system", period="week")
    systems = report.judges[0].systems
    assert [system.name for system in systems] == ["2026-03-02", "2026-03-09", "2026-03-16"]
    rates = [system.pass_rate.value for system in systems]
    assert rates == [pytest.approx(2 / 3), None, pytest.approx(2 / 3)]
    assert "uncorrected" in str(report)
    assert "judge-changed" not in codes(report.judges[0])


def test_a_judge_that_stops_catching_failures_has_changed():
    rows = [row | {"judge": "pass"} if row["id"] >= 210 else row for row in dated(a=60, b=60)]
    judge = compared(rows, period="week")
    assert "judge-changed" in codes(judge)
    assert judge.differences[0].outcome == "cannot-tell"


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (outputs(old=2), {}, "only one system, “old”.*Add the rows of another"),
        (outputs(), {"baseline": "older"}, "“older” is not in.*Choose “old” or “new”"),
        (outputs(), {"system": "model"}, "no column “model”"),
        (outputs(), {"system": "id"}, "“id”"),
        (outputs(), {"system": "judge", "judge": "judge"}, "“judge” holds ratings"),
        (
            outputs(old=2) + [row | {"judge": None} for row in outputs(new=3)],
            {},
            "no verdict on “new”. Run it",
        ),
        (
            [*dated(a=20, b=20), {"system": "03/04/2026", "judge": "pass"}],
            {"period": "day"},
            "421 has “03/04/2026”.*as in 2026-03-14",
        ),
        (dated(a=20, b=20), {"period": "month"}, "only one month.*a shorter period"),
        (outputs(), {"looks": 0}, "whole number"),
        (outputs(), {"no_worse_than": 5}, "from 0 to 1"),
        (outputs(), {"system": None, "no_worse_than": 0.1}, "--system"),
        (outputs(), {"system": None, "baseline": "old"}, "--system"),
    ],
)
def test_bad_input_is_told_the_cause_and_the_way_out(rows, options, message):
    with pytest.raises(judgewise.InputError, match=message):
        compared(rows, **options)


def test_labels_in_a_second_file_must_name_their_system():
    rows = outputs()
    verdicts = [{key: row[key] for key in ("id", "system", "judge")} for row in rows]
    labels = [{key: row[key] for key in ("id", "system", "human")} for row in rows if row["human"]]
    (judge,) = judgewise.check(verdicts, labels[::-1], system="system").judges
    assert judge.differences == compared(rows).differences


def promptfoo_export(path, vary):
    def result(row):
        second = row["system"] == "new"
        label = "Answer the customer with care and in plain words. " * 2 + row["system"]
        check = {"pass": row["judge"] == "pass", "score": 1, "assertion": {"type": "llm-rubric"}}
        return {
            **{"testIdx": row["id"], "promptIdx": int(second), "response": {"output": "Yes."}},
            "provider": {"id": row["system"] if vary == "provider" else "bot"},
            "prompt": {"raw": f"Is {row['id']} odd?", "label": label if vary == "prompt" else "p"},
            "vars": {"n": row["id"], "human": row["human"]},
            "gradingResult": {"componentResults": [check]},
        }

    results = {"version": 3, "timestamp": "", "prompts": [], "results": [*map(result, outputs())]}
    return written(path, [{"evalId": "made-up", "results": results, "config": {}}])


@pytest.mark.parametrize("vary", ["provider", "prompt"])
def test_an_exports_providers_and_prompts_are_systems(tmp_path, vary):
    (found,) = compared(promptfoo_export(tmp_path / "out.json", vary), system=vary).differences
    assert (found.paired, found.difference) == (200, compared(outputs()).differences[0].difference)
    assert found.first != found.second and len(found.first) <= 60


def test_one_label_never_stands_for_two_systems_outputs(tmp_path):
    labels = [{"id": n, "gold": "pass" if n % 2 else "fail"} for n in range(40)]
    export = promptfoo_export(tmp_path / "out.json", "provider")
    with pytest.raises(judgewise.InputError, match=r"does not say which system.*“provider”"):
        judgewise.check(export, labels, system="provider", human="gold")


def test_a_column_of_models_names_is_no_judge_and_with_no_labels_the_judge_still_speaks():
    rows = [{"id": r["id"], "model": r["system"], "verdict": r["judge"]} for r in outputs()]
    with pytest.raises(judgewise.InputError, match="verdicts from “verdict”, but no human"):
        judgewise.check(rows, judge="verdict")
    (found,) = compared(rows, system="model", judge="verdict").differences
    assert (found.difference.value, found.judge_says) == (None, pytest.approx(68 / 200))


def test_files_that_are_joined_are_told_to_stack():
    for system in ("file", "system"):
        with pytest.raises(judgewise.InputError, match="--stack"):
            judgewise.check(outputs(old=2), outputs(new=3), system=system)


def test_labels_that_belong_to_the_input_are_doubted():
    rows = outputs()
    copied = [row | {"human": rows[row["id"]]["human"]} for row in rows]
    assert "labels-alike" in codes(compared(copied, as_is="labels-alike")) - codes(compared(rows))


def test_any_judge_can_be_given_its_counts_of_other_rows():
    said = [("pass", "pass", "pass"), ("fail", "fail", "pass"), ("fail", "fail", "fail")] * 10
    rows = [dict(zip(("human", "judge_a", "judge_b"), row, strict=True)) for row in said]
    own = {"sources": [{"columns": {"judge_b": {"unlabelled": [780, 190]}}}]}
    first, second = judgewise.check(
        rows, judge=["judge_a", "judge_b"], choices=own, sample="random"
    ).judges
    # Half of its 800 passes worked, and none of its 200 flags.
    assert (first.pass_rate, second.pass_rate.value) == (None, pytest.approx(0.4))


def test_the_documented_workflow_step_gates_the_new_system(tmp_path, monkeypatch):
    step = (ROOT / "docs/systems.md").read_text("utf-8").partition("run: |\n")[2].partition(">>")[0]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "evals").mkdir()
    for rows, status in ((outputs(), 0), (outputs(old=10, new=2), 1)):
        lines = [",".join(str(cell or 0) for cell in row.values()) for row in rows if row["human"]]
        (tmp_path / "evals/outputs.csv").write_text("\n".join(["id,system,human,judge", *lines]))
        assert main(step.replace("\\", "").split()[1:]) == status


def test_rows_with_no_system_are_counted():
    judge = compared([*outputs(), {"id": 1, "system": " ", "human": "pass", "judge": "pass"}])
    assert "no-system" in codes(judge)


def test_the_win_rate_of_pairs_is_corrected():
    cells = {("A", "A"): 14, ("tie", "A"): 2, ("B", "A"): 4, ("A", "B"): 1, ("B", "B"): 9}
    cells |= {(None, "A"): 580, (None, "B"): 390}
    humans, judges = zip(*(cell for cell, n in cells.items() for _ in range(n)), strict=True)
    report = judgewise.compare(humans, judges)
    rate = report.judges[0].win_rate
    assert (rate.value, rate.judge_says) == pytest.approx((0.6 * 0.75 + 0.4 * 0.1, 0.6))
    assert "neither is surely ahead" in " ".join(str(report).split())
