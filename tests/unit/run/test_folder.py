"""`judgewise run FOLDER`, on a made-up workspace with a criterion or two."""

import json
from pathlib import Path

import judgewise
from judgewise import api
from judgewise.cli import main
from unit.run.chat_server import Refusal, serving

# Rows 0 to 9 are rude, and rows 30 to 39 are wrong.
ROWS = "id,answer,note,human_polite,human_correct,judge_polite,judge_correct\n" + "".join(
    f"r{n},Reply number {n} to a customer.,A private remark.,"
    f"{n >= 10},{n < 30},{n % 9 > 0},{n % 7 > 0}\n"
    for n in range(40)
)


def workspace(path, options, **stored):
    (path / "data").mkdir()
    (path / "data/rows.csv").write_text(ROWS)
    main = {
        "judgewise": 3,
        "sources": [{"name": "rows.csv", "path": "data/rows.csv"}],
        "choices": api.proposal([str(path / "data/rows.csv")], options).recipe,
        "dataset": "made-up",
        "questions": [],
        "fields": ["answer"],
        "split": None,
        "tools": {"prompt": {"task": "A shop's bot.", "conditions": ["It is polite."]}},
        "edits": {"examples": []},
    }
    (path / "judgewise.json").write_text(json.dumps(main | stored))


def run(path, server, *more):
    return main(["run", str(path), "--model", "m", "--base-url", server.url, *more])


def is_polite(prompt):
    return "fail" if int(prompt.partition("number ")[2].split()[0]) < 10 else "pass"


POLITE = {"human": "human_polite", "judge": "judge_polite"}


def test_a_run_adds_a_version_which_the_same_prompt_and_model_go_on_with(tmp_path):
    workspace(tmp_path, POLITE)
    with serving(lambda p: Refusal(400) if "number 5 " in p else is_polite(p)) as server:
        assert run(tmp_path, server) == 1
        assert judgewise.check(tmp_path).judges[1].compared == 39
        server.answer = is_polite
        assert run(tmp_path, server) == 0
        assert len(server.prompts) == 41
        assert [p for p in server.prompts if "private" in p or "It is polite." not in p] == []
        server.answer = lambda _: "pass"
        assert run(tmp_path, server, "--model", "other") == 0
    report = judgewise.check(tmp_path)
    assert [judge.agreement.value for judge in report.judges[1:]] == [1, 30 / 40]
    (run_2, run_3) = sorted(path.relative_to(tmp_path) for path in tmp_path.glob("runs/*/*"))
    assert (run_2.name, run_3.name) == ("v2.jsonl", "v3.jsonl")
    assert "It is polite." in (tmp_path / "prompts" / run_3.parent.name / "v3.md").read_text()


def test_verdicts_come_back_to_the_criterion_that_asked_for_them(tmp_path, capsys):
    workspace(tmp_path, {})
    prompt = tmp_path / "polite.md"
    prompt.write_text("Is it polite? {{answer}}")
    with serving(is_polite) as server:
        assert run(tmp_path, server, "--criterion", "polite") == 2
        assert run(tmp_path, server, "--prompt", str(prompt)) == 2
        assert ("--criterion" in capsys.readouterr().err, server.prompts) == (True, [])
        for criterion in ("polite", "correct"):
            assert run(tmp_path, server, "--criterion", criterion, "--prompt", str(prompt)) == 0
    latest = {judge.criterion: judge.agreement.value for judge in judgewise.check(tmp_path).judges}
    assert latest == {"polite": 1, "correct": 20 / 40}
    assert Path(tmp_path, "runs/correct/v2.jsonl").exists()


def drafts(**conditions):
    return {f"prompt:{key}": {"task": "A bot.", "conditions": [c]} for key, c in conditions.items()}


def by_its_prompt(prompt):
    """Each judge is right about its own criterion."""
    number = int(prompt.rpartition("number ")[2].split()[0])
    return "fail" if (number < 10 if "It is polite." in prompt else number >= 30) else "pass"


def test_each_criterion_is_run_with_its_own_prompt_and_examples(tmp_path):
    text = "answer: Reply number 3 to a customer."
    example = {"row": "r3", "criterion": "polite", "label": "fail", "text": text, "reason": ""}
    tools = drafts(polite="It is polite.", correct="It is correct.")
    workspace(tmp_path, {}, tools=tools, edits={"examples": [example]})
    with serving(by_its_prompt) as server:
        assert (run(tmp_path, server), server.prompts) == (2, [])
        for criterion in ("polite", "Correct"):
            assert run(tmp_path, server, "--criterion", criterion) == 0
    polite, correct = (
        (tmp_path / f"prompts/{key}/v2.md").read_text() for key in ("polite", "correct")
    )
    assert ("number 3" in polite, "number 3" in correct) == (True, False)
    assert "It is correct." in correct
    latest = {judge.criterion: judge.counts for judge in judgewise.check(tmp_path).judges}
    # The example is left out of its own criterion's figures, and of no other's.
    assert latest == {"polite": [[30, 0], [0, 9]], "correct": [[30, 0], [0, 10]]}


def test_a_run_outlasts_a_main_file_that_was_saved_without_it(tmp_path):
    workspace(tmp_path, {}, tools=drafts(polite="It is polite.", correct="It is correct."))
    before = json.loads((main := tmp_path / "judgewise.json").read_text())

    def right_judges(**changes):
        main.write_text(json.dumps(before | changes))
        return [j.criterion for j in judgewise.check(tmp_path).judges if j.agreement.value == 1]

    with serving(by_its_prompt) as server:
        assert run(tmp_path, server, "--criterion", "polite") == 0
        assert right_judges() == ["polite"]
        assert run(tmp_path, server, "--criterion", "correct") == 0
    assert len(json.loads(main.read_text())["sources"]) == 3
    assert right_judges() == ["polite", "correct"]
    assert right_judges(removed_runs=["runs/polite/v2.jsonl"]) == ["correct"]
    assert right_judges(dataset="other rows") == []


def test_a_prompt_that_was_edited_in_the_folder_is_never_passed_over(tmp_path, capsys):
    workspace(tmp_path, {}, tools=drafts(polite="It is polite."))
    for key in ("polite", "correct"):
        (tmp_path / "prompts" / key).mkdir(parents=True)
        (tmp_path / "prompts" / key / "v2.md").write_text("Written by hand. {{result}}")
    with serving(by_its_prompt) as server:
        assert (run(tmp_path, server), server.prompts) == (2, [])
        assert "give it as --prompt" in capsys.readouterr().err
        for _ in range(2):
            assert run(tmp_path, server, "--criterion", "correct") == 0
    assert len(server.prompts) == 40
    assert [p for p in server.prompts if "private" in p or "by hand" not in p] == []


def test_each_criterions_bar_decides_its_verdict_unless_a_flag_sets_one_for_all(tmp_path):
    # Each judge fails rows 0 to 9, but for one, and no other: it catches 90%.
    (rows := tmp_path / "rows.csv").write_text(
        "human_tone,judge_tone,human_facts,judge_facts\n"
        + "".join(f"{n > 9},{n > 8},{n > 9},{n > 8}\n" for n in range(40))
    )
    choices = {"bars": {"facts": {"min_caught": 0.95}}}

    def verdicts(**flags):
        judges = judgewise.check(rows, choices=choices, **flags).judges
        return [(judge.verdict, judge.bar and judge.bar.min_caught) for judge in judges]

    assert verdicts() == [("trust", None), ("trends", 0.95)]
    assert verdicts(min_caught=0.9) == [("trust", None), ("trust", None)]


def test_nothing_is_sent_until_the_fields_are_confirmed(tmp_path, capsys):
    workspace(tmp_path, POLITE, fields=None)
    with serving(is_polite) as server:
        assert (run(tmp_path, server), server.prompts) == (2, [])
    assert "Use these fields" in capsys.readouterr().err


def test_a_dry_run_shows_no_test_row(tmp_path, capsys):
    ids = [f"r{n}" for n in range(40)]
    lock = {"seed": 1, "share": 0.5, "input": None, "seen": 0, "scored": []}
    workspace(tmp_path, POLITE, split={**lock, "test": ids[:20], "dev": ids[20:]})
    with serving(is_polite) as server:
        assert (run(tmp_path, server, "--dry-run"), server.prompts) == (0, [])
    assert "Reply number 20 " in capsys.readouterr().out


def test_a_gate_is_about_the_latest_version(tmp_path):
    workspace(tmp_path, POLITE)
    assert main(["check", str(tmp_path), "--require", "trust"]) == 1
    with serving(is_polite) as server:
        run(tmp_path, server)
    assert main(["check", str(tmp_path), "--require", "trust"]) == 0


def test_a_reply_to_a_text_that_has_changed_is_left_out_until_it_is_run_again(tmp_path):
    workspace(tmp_path, POLITE)
    with serving(is_polite) as server:
        run(tmp_path, server)
        (tmp_path / "data/rows.csv").write_text(ROWS.replace("number 3 to a", "number 3 to no"))
        report = judgewise.check(tmp_path)
        assert [judge.compared for judge in report.judges] == [40, 39]
        assert "a verdict on a text that has changed since: " in str(report).replace("\n   ", "")
        run(tmp_path, server)
        assert (len(server.prompts), judgewise.check(tmp_path).judges[1].compared) == (41, 40)


def test_a_run_that_never_began_is_no_version(tmp_path):
    workspace(tmp_path, POLITE)
    with serving(lambda p: Refusal(400) if "number 5 " in p else is_polite(p)) as server:
        run(tmp_path, server)
        server.answer = lambda _: Refusal(404)
        assert run(tmp_path, server, "--model", "mistyped") == 2
        server.answer, sent = is_polite, len(server.prompts)
        assert (run(tmp_path, server), len(server.prompts) - sent) == (0, 1)
    assert [judge.version for judge in judgewise.check(tmp_path).judges] == ["Version 1", "v2"]


def test_a_prompt_that_was_written_and_not_run_is_never_overwritten(tmp_path):
    workspace(tmp_path, POLITE)
    (tmp_path / "prompts/judge").mkdir(parents=True)
    (written := tmp_path / "prompts/judge/v2.md").write_text("A draft. {{answer}}")
    (other := tmp_path / "other.md").write_text("Is it polite? {{answer}}")
    with serving(is_polite) as server:
        assert run(tmp_path, server, "--prompt", str(other)) == 0
    assert written.read_text() == "A draft. {{answer}}"
    assert written.with_stem("v3").read_text() == other.read_text()
