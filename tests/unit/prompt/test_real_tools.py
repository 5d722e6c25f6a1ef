"""The exports, run by the real promptfoo and the providers' own SDKs against a stand-in on
localhost. Each is skipped unless its tool is named: see docs/prompt.md."""

import json
import os
import subprocess

import pytest

from unit.prompt.runs import RUNS, Run
from unit.prompt.stand_in import prompt_in, serving

SWITCHED_OFF = ("TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION", "SHARE_EMAIL_REQUEST")
# Each SDK's types, with any key that they do not know refused.
CHECK_TYPES = """
import json, sys, pydantic
if sys.argv[1] == "openai":
    from openai.types.chat.completion_create_params import (
        CompletionCreateParamsNonStreaming as Kind,
    )
else:
    from anthropic.types.messages.batch_create_params import Request as Kind
    from anthropic import transform_schema
adapter = pydantic.TypeAdapter(Kind)
for line in map(json.loads, open("requests.jsonl")):
    request = line.get("body", line)
    read = adapter.validate_python(request, extra="forbid")
    assert list(read.get("params", read)["messages"])
    if form := request.get("params", {}).get("output_config", {}).get("format"):
        # The SDK moves into a description whatever the service would refuse.
        assert "description" not in json.dumps(transform_schema(form["schema"]))
"""


def tool(variable):
    return os.environ.get(variable) or pytest.skip(f"{variable} is not set")


def unpacked(folder, files):
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())


def run_in(folder, provider, *command, key="made-up"):
    """With none of the user's keys, proxies or settings, so that only the stand-in is called."""
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        **dict.fromkeys(("OPENAI_API_KEY", "ANTHROPIC_API_KEY"), key),
        "OPENAI_BASE_URL": f"{provider.url}/v1",
        "ANTHROPIC_BASE_URL": provider.url,
        # promptfoo reports even that its telemetry is off. The stand-in refuses to pass that on.
        "HTTPS_PROXY": provider.url,
        **{f"PROMPTFOO_DISABLE_{part}": "1" for part in SWITCHED_OFF},
    }
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def prompts_of(run: Run):
    lines = run.folder("openai")["requests.jsonl"].splitlines()
    return sorted(prompt_in(json.loads(line)["body"]) for line in lines)


@pytest.mark.parametrize("model", ["openai:chat:stand-in", "anthropic:messages:stand-in"])
@pytest.mark.parametrize("kind", RUNS)
def test_promptfoo_sends_each_prompt_unchanged_and_its_output_reads_back(kind, model, tmp_path):
    promptfoo, run = tool("JUDGEWISE_PROMPTFOO"), RUNS[kind]
    unpacked(tmp_path, run.folder("promptfoo", model))
    with serving(run.judge) as provider:
        run_in(tmp_path, provider, promptfoo, "eval", "--no-cache")
    assert sorted(provider.prompts) == prompts_of(run)
    assert run.check(tmp_path, "output.json") == run.expected


def test_a_reply_that_promptfoo_saw_cut_short_is_no_verdict(tmp_path):
    promptfoo, whole = tool("JUDGEWISE_PROMPTFOO"), RUNS["own"]
    run = whole._replace(
        table=whole.table.replace("Later.", "Unsure."), expected={"counts": [[2, 1], [1, 1]]}
    )
    unpacked(tmp_path, run.folder("promptfoo", "openai:chat:stand-in"))
    with serving(run.judge) as provider:
        run_in(tmp_path, provider, promptfoo, "eval", "--no-cache")
    assert run.check(tmp_path, "output.json") == run.expected


@pytest.mark.parametrize("service", ["openai", "anthropic"])
@pytest.mark.parametrize("kind", RUNS)
def test_requests_have_the_sdks_types_and_are_sent_once(kind, service, tmp_path):
    python, run = tool("JUDGEWISE_SDK_PYTHON"), RUNS[kind]
    unpacked(tmp_path, run.folder(service))
    with serving(run.judge) as provider:
        run_in(tmp_path, provider, python, "-c", CHECK_TYPES, service)
        for _ in range(2):
            run_in(tmp_path, provider, python, "send.py")
    assert (provider.batches, sorted(provider.prompts)) == (1, prompts_of(run))
    assert run.check(tmp_path, "results.jsonl") == run.expected


def test_new_requests_never_get_the_results_of_an_earlier_batch_in_their_folder(tmp_path):
    python = tool("JUDGEWISE_SDK_PYTHON")
    with serving(RUNS["own"].judge) as provider:
        unpacked(tmp_path, RUNS["own"].folder("openai"))
        run_in(tmp_path, provider, python, "send.py")
        unpacked(tmp_path, RUNS["built"].folder("openai"))
        with pytest.raises(AssertionError, match="holds other requests"):
            run_in(tmp_path, provider, python, "send.py")


@pytest.mark.parametrize("service", ["openai", "anthropic"])
def test_what_expired_fails_the_run_and_only_that_is_sent_again(service, tmp_path):
    python, run = tool("JUDGEWISE_SDK_PYTHON"), RUNS["own"]
    unpacked(tmp_path, run.folder(service))
    with serving(run.judge) as provider:
        provider.expiring = {"007"}
        with pytest.raises(AssertionError, match="1 of 6 requests failed"):
            run_in(tmp_path, provider, python, "send.py")
        provider.expiring = set()
        run_in(tmp_path, provider, python, "send.py")
    assert (provider.batches, sorted(provider.prompts)) == (2, prompts_of(run))
    assert run.check(tmp_path, "results.jsonl") == run.expected


@pytest.mark.parametrize("service", ["openai", "anthropic"])
def test_no_key_is_named_and_a_lost_answer_makes_no_second_batch(service, tmp_path):
    python = tool("JUDGEWISE_SDK_PYTHON")
    unpacked(tmp_path, RUNS["own"].folder(service))
    with serving(RUNS["own"].judge) as provider:
        with pytest.raises(AssertionError, match=f"^Set {service.upper()}_API_KEY"):
            run_in(tmp_path, provider, python, "send.py", key="")
        provider.loses_answers = True
        with pytest.raises(AssertionError, match="provider's console"):
            run_in(tmp_path, provider, python, "send.py")
    assert provider.batches == 1
