"""Request files for the two batch services, and their results read back."""

import csv
import json
import re
import runpy

import pytest

import judgewise
from judgewise.base.jobs import finish
from judgewise.prompt import JudgePrompt
from judgewise.prompt.exports import batches
from judgewise.prompt.exports.files import RowToJudge
from judgewise.prompt.rubric import rubric_of
from unit.prompt.runs import IDS, RUNS
from unit.prompt.stand_in import anthropic_results, openai_results, prompt_in, serving

RESULTS = {"openai": openai_results, "anthropic": anthropic_results}


@pytest.mark.parametrize("service", RESULTS)
@pytest.mark.parametrize("kind", RUNS)
def test_results_join_back_whatever_the_ids(kind, service, tmp_path):
    run = RUNS[kind]
    files = run.folder(service)
    requests = list(map(json.loads, files["requests.jsonl"].splitlines()))
    sent = [request["custom_id"] for request in requests]
    # Anthropic's rule for an id.
    assert all(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", key) for key in sent)
    assert len(set(sent)) == len(IDS) * (2 if kind == "pairs" else 1)
    index = list(csv.DictReader(files["rows.csv"].lstrip("\ufeff").splitlines()))
    assert ([row["custom_id"] for row in index], {row["id"] for row in index}) == (sent, set(IDS))
    compile(files["send.py"], "send.py", "exec")

    long_ids = json.loads(files["long-ids.json"])
    results = [
        result | {"custom_id": long_ids.get(result["custom_id"], result["custom_id"])}
        for result in RESULTS[service](requests, run.judge)
    ]
    (tmp_path / "results.jsonl").write_text("\n".join(map(json.dumps, results)))
    assert run.check(tmp_path, "results.jsonl") == run.expected


def test_a_batch_that_expires_is_sent_again_less_every_row_that_finished(tmp_path, monkeypatch):
    run = RUNS["own"]
    for name, text in run.folder("openai").items():
        (tmp_path / name).write_bytes(text.encode())
    requests = [*map(json.loads, (tmp_path / "requests.jsonl").read_bytes().splitlines())]
    ids = [request["custom_id"] for request in requests]

    def send():
        runpy.run_path(str(tmp_path / "send.py"), run_name="__main__")

    with serving(run.judge) as provider:
        monkeypatch.setenv("OPENAI_BASE_URL", f"{provider.url}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "made-up")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        for late in (6, 4, 1):
            provider.expiring = {*ids[:late]}
            with pytest.raises(SystemExit, match=f"^{late} of 6 requests failed"):
                send()
            assert len(provider.prompts) == 6 - late
        provider.expiring = set()
        send()
        send()
    assert provider.batches == 4
    assert sorted(provider.prompts) == sorted(prompt_in(request["body"]) for request in requests)
    assert run.check(tmp_path, "results.jsonl") == run.expected


def test_the_schema_has_no_bounds_on_its_list_which_anthropic_refuses():
    assert not re.search("m..Items", json.dumps(JudgePrompt("A bot.", ["a", "b"]).schema))


def test_a_condition_that_comes_back_in_another_letter_case_is_tallied_once(tmp_path):
    def reply(condition):
        return json.dumps({"conditions": [{"condition": condition, "verdict": "fail"}]})

    with (tmp_path / "rows.csv").open("w", newline="") as file:
        spellings = ["It names a day.", "It Names a Day.", "It names a day."]
        csv.writer(file).writerows([("human", "judge"), *(("pass", reply(c)) for c in spellings)])
    text = judgewise.check(tmp_path / "rows.csv").to_markdown()
    assert "“It names a day.” lies behind 3 of the 3" in text


@pytest.mark.parametrize(
    ("rows", "size", "message"),
    [(25_001, 1, "50,002 requests.*at most 50,000"), (9, 10**6, r"about 18 MB.*at most 3 MB")],
)
def test_more_than_one_batch_holds_is_refused(rows, size, message, monkeypatch):
    small = batches.SERVICES["openai"]._replace(most_bytes=3 * 10**6)
    monkeypatch.setitem(batches.SERVICES, "openai", small)
    rubric = rubric_of("A bot.", ["x"], [], pair=("a", "b"), fields="ab")
    row = RowToJudge("1", {"a": "x" * size, "b": "y"})
    with pytest.raises(judgewise.InputError, match=message):
        finish(batches.batch_files(rubric, [row] * rows, "openai", ""))


def test_a_batch_is_written_from_python_but_never_over_one_that_was_sent(tmp_path):
    prompt = JudgePrompt("A bot.", ["x"])
    for _ in range(2):
        prompt.write_batch(tmp_path, {7: "Soon."}, service="anthropic", model="made-up")
    request = json.loads((tmp_path / "requests.jsonl").read_text())
    assert (request["custom_id"], request["params"]["model"]) == ("7", "made-up")
    assert request["params"]["messages"] == [{"role": "user", "content": prompt.fill("Soon.")}]
    (tmp_path / "batch-id.txt").write_text("made-up")
    with pytest.raises(judgewise.InputError, match="has been sent"):
        prompt.write_batch(tmp_path, {7: "Soon."}, service="anthropic")
    with pytest.raises(judgewise.InputError, match="openai or anthropic"):
        prompt.write_batch(tmp_path / "new", {7: "Soon."}, service="other")
