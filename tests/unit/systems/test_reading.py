"""Where the systems, their inputs and their labels come from."""

import json
from random import Random

import pytest

import judgewise
from judgewise.cli import main
from unit.systems.made_up import codes, compared, dated, outputs, said, written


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
    ("rows", "options", "message"),
    [
        (outputs(old=2), {}, "only one system, “old”.*Add the rows of another"),
        (outputs(), {"baseline": "older"}, "“older” is not in.*Choose “old” or “new”"),
        (outputs(), {"system": "model"}, "no column “model”"),
        (outputs(), {"system": "id"}, "“id”"),
        (outputs(), {"system": "judge", "judge": "judge"}, "“judge” holds ratings"),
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


def test_rows_with_no_system_are_counted():
    judge = compared([*outputs(), {"id": 1, "system": " ", "human": "pass", "judge": "pass"}])
    assert "no-system" in codes(judge)


@pytest.mark.parametrize("options", [{}, {"id": "id"}])
def test_row_numbers_never_pair_different_questions(options):
    rows = [row | {"question": f"Is {row['id']} odd?"} for row in outputs()]
    numbered = [r | {"id": (r["id"] + 77 * (r["system"] == "new")) % 200} for r in rows]
    (found,), (right,) = compared(numbered, **options).differences, compared(rows).differences
    assert (found.paired, found.difference) == (200, right.difference)
    others = [r | {"question": f"Is {r['id']} {r['system']}?"} for r in rows]
    assert compared(others, **options).differences[0].paired == 0


def test_a_prompt_that_wraps_each_question_in_its_own_way_leaves_them_paired():
    rows = [row | {"prompt": f"Be {row['system']}. Is {row['id']} odd?"} for row in outputs()]
    assert compared(rows).differences[0].paired == 200


def test_the_threshold_in_use_stands_with_the_rates():
    rows = [r | {"human": None, "judge": 1 + r["id"] % 5} for r in outputs()]
    assert "The judge passes an output with a rating of 3 or more." in said(rows, judge="judge")
