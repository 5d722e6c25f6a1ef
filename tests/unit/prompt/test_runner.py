"""The download for `judgewise run`, run by the command that the page shows."""

import shlex

import pytest

from judgewise.base.jobs import finish
from judgewise.calls import prompt
from judgewise.cli import main
from unit.prompt.runs import BUILT, PAIRS, RUNS, SINGLES, Run, in_prose, inputs, own
from unit.prompt.test_real_tools import prompts_of, unpacked
from unit.run.chat_server import serving

BRACES = {"text": "f({result}, {answer}, ${x})", "verdict": "pass", "reason": ""}
COUNTS = RUNS["own"].expected
CASES = RUNS | {
    "braces": RUNS["built"]._replace(draft=BUILT | {"examples": [BRACES]}),
    "no id": Run(SINGLES.replace("id,", "remark,", 1), own("Pass or fail?"), in_prose, COUNTS),
    "a field named result": Run(
        SINGLES.replace(",answer", ",result", 1), own("{{row}} Pass or fail?"), in_prose, COUNTS
    ),
    "a pair in one place": Run(PAIRS, own("{{row}} A or B?") | {"pair": []}, lambda _: "A", {}),
}


@pytest.mark.parametrize("kind", CASES)
def test_it_sends_what_a_batch_would_and_the_replies_join_back(kind, tmp_path, monkeypatch):
    run = CASES[kind]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")
    files = run.folder("run")
    unpacked(tmp_path, files)
    assert "human" not in files["rows.jsonl"]
    given = inputs(run.table, run.table.splitlines()[0].split(",")[2:])
    ways = finish(prompt.rows(given, run.draft))["ways"]
    command = next(way["commands"] for way in ways if way["name"] == "run")
    with serving(run.judge) as server:
        assert main(shlex.split(command.replace("URL", server.url))[1:]) == 0
    assert sorted(server.prompts) == prompts_of(run)
    assert run.check(tmp_path, "results.jsonl") == run.expected
