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
        assert run(tmp_path, server) == run(tmp_path, server, "--criterion", "polite") == 2
        assert ("--criterion" in capsys.readouterr().err, server.prompts) == (True, [])
        for criterion in ("polite", "correct"):
            assert run(tmp_path, server, "--criterion", criterion, "--prompt", str(prompt)) == 0
    latest = {judge.criterion: judge.agreement.value for judge in judgewise.check(tmp_path).judges}
    assert latest == {"polite": 1, "correct": 20 / 40}
    assert Path(tmp_path, "runs/correct/v2.jsonl").exists()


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
