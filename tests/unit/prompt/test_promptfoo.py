"""The promptfoo project. fixtures/output.json is a trimmed run of it on made-up rows, with
promptfoo 0.126.0 and a mock model."""

import hashlib
import json
import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import judgewise
from judgewise.prompt import Example, JudgePrompt
from judgewise.prompt.exports.files import RowToJudge
from judgewise.prompt.exports.promptfoo import project_files
from judgewise.prompt.rubric import rubric_of
from unit.ratings import checking

OUTPUT = Path(__file__).parent / "fixtures/output.json"
HASH = hashlib.sha256(b"x").hexdigest()
PASSED = ["007", "1.0", "7", "1.50", HASH, "{{ id }}"]
# An error from the provider, prose, JSON cut short, nothing, two verdicts, and a bare "No."
CRASHED = [f"c{n}" for n in range(6)]
LABELS = dict.fromkeys([*PASSED, *CRASHED, "f1", "f2"], "pass") | {"f3": "fail", "f4": "fail"}

PIECES = ["{", "}", "%", "#", "{{ env.HOME }}", "file://", "package:", '"', "\\", "u007b", "\n"]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)
LITERAL = re.compile(r'\{\{ "([{}])" \}\}')


@settings(derandomize=True, max_examples=150)
@given(TEXTS, TEXTS, TEXTS)
def test_promptfoo_finds_nothing_to_render_or_load_in_the_users_text(example, key, result):
    rubric = ("A bot " + example, ["It " + example], [Example(example, "pass")])
    files = project_files(rubric_of(*rubric), [RowToJudge(key, {"answer": result})], "")
    (test,) = json.loads(files["tests.json"])
    for value in test["vars"].values():
        assert not re.search(r"[{}]|^file:|^package:", value)
    message = re.fullmatch(
        r".*?\{% filter dump %\}(.*)\{% endfilter %\}\}\]", files["prompt.j2"], re.S
    )
    before, after = message[1].split("{{ result | load }}")
    for part in (before, after):
        assert not re.search(r"\{[{%#]|#\}", LITERAL.sub("_", part))
    loaded = json.loads(test["vars"]["result"])
    rendered = LITERAL.sub(r"\1", before) + loaded + LITERAL.sub(r"\1", after)
    assert rendered == JudgePrompt(*rubric).fill(result)


def test_ids_are_written_as_in_the_real_run(tmp_path):
    JudgePrompt("A bot.", ["x"]).write_promptfoo(tmp_path, dict.fromkeys(LABELS, "Soon."))
    written = {test["vars"]["id"] for test in json.loads((tmp_path / "tests.json").read_text())}
    results = json.loads(OUTPUT.read_text())["results"]["results"]
    assert written == {result["testCase"]["vars"]["id"] for result in results}


def test_a_project_leaves_examples_out_and_overwrites_only_its_own_files(tmp_path):
    prompt = JudgePrompt("A bot.", ["x"], [Example("Soon.", "fail")])
    for _ in range(2):
        prompt.write_promptfoo(tmp_path / "run", {1: "Soon.", 2: "Today."}, provider='a: "b"')
    tests = json.loads((tmp_path / "run/tests.json").read_text())
    assert tests == [{"vars": {"id": "2", "result": '"Today."'}}]
    assert '- "a: \\"b\\""\n' in (tmp_path / "run/promptfooconfig.yaml").read_text()

    (tmp_path / "README.md").write_text("Mine")
    with pytest.raises(judgewise.InputError, match="would be overwritten"):
        prompt.write_promptfoo(tmp_path, {2: "Today."})
    assert (tmp_path / "README.md").read_text() == "Mine"


def checked(folder, output):
    labels = folder / "labels.csv"
    labels.write_text("id,human\n" + "".join(f"{k},{v}\n" for k, v in reversed(LABELS.items())))
    return judgewise.check(labels, output)


def test_a_real_run_joins_back_by_id_with_crashes_missing_and_conditions_shown(tmp_path):
    report = checked(tmp_path, OUTPUT)
    (judge,) = json.loads(report.to_json())["judges"]
    assert (judge["counts"], judge["left_out"]) == ([[6, 2], [1, 1]], 6)
    assert "“The reply gives a {{ date }}.” lies behind 2 of the 2" in report.to_markdown()


def test_each_model_is_a_judge_and_repeated_runs_count_once(tmp_path):
    results = json.loads(OUTPUT.read_text())["results"]["results"]
    second = [r | {"promptIdx": 1, "provider": {"id": "other"}} for r in results]
    output = tmp_path / "output.jsonl"
    output.write_text("\n".join(map(json.dumps, 2 * (results + second))))
    judges = json.loads(checked(tmp_path, output).to_json())["judges"]
    assert [(judge["name"], judge["compared"]) for judge in judges] == [
        ("judge openai:gpt-5-mini", 10),
        ("judge other", 10),
    ]


def test_repeated_runs_that_often_conflict_are_asked_about_and_can_all_count():
    def result(n, verdict):
        reply = {"output": json.dumps({"verdict": verdict})}
        case = {"metadata": {"judgewise": "reply"}}
        return {"vars": {"id": f"r{n}"}, "testCase": case, "response": reply, "promptIdx": 0}

    runs = [result(n, "fail" if run and n < 5 else "pass") for run in range(2) for n in range(20)]
    output = json.dumps({"evalId": "e", "results": {"version": 3, "results": runs}}).encode()
    labels = " / ".join(["id,human", *(f"r{n},pass" for n in range(20))])
    assert "several lines for 5 ids" in checking.refusal(labels, output)
    judge = checking.judge(labels, output, id=["id", "run"])
    assert (judge.counts, judge.clusters.count) == ([[35, 5], [0, 0]], 20)


def test_the_check_marks_every_unreadable_reply_as_a_crash(tmp_path):
    def reply(each, overall):
        return {"conditions": [{"reason": 'a "}"', "verdict": each}], "verdict": overall}

    passed, failed = json.dumps(reply("PASS", "pass")), json.dumps(reply("fail", "fail"))
    cases = [
        (passed, "pass"),
        (reply("pass", "pass"), "pass"),
        (f'No, wait {{"x": 1}}.\n```json\n{failed}\n```', "fail"),
        *((text, "crash") for text in ("", "No.", None, failed[:-1], failed[:60], "{}")),
        *((reply(*pair), "crash") for pair in (("fail", "pass"), ("...", "..."), ("n/a", "fail"))),
    ]
    JudgePrompt("A bot.", ["x"]).write_promptfoo(tmp_path, {1: "Soon."})
    script = "JSON.stringify(JSON.parse(process.argv[1]).map(require('./verdict.cjs')))"
    command = ["node", "-p", script, json.dumps([output for output, _ in cases])]
    graded = json.loads(subprocess.check_output(command, cwd=tmp_path))
    found = ["crash" if "metadata" in g else "pass" if g["pass"] else "fail" for g in graded]
    assert found == [expected for _, expected in cases]
