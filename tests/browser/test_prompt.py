"""The judge prompt builder on the built page."""

import io
import json
import re
import shlex
import zipfile
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.using import (
    box,
    button,
    downloaded,
    expect_saved,
    go,
    open_file,
    results,
    select,
    stored_workspace,
    tick,
)
from judgewise.cli import main
from judgewise.prompt import Example, JudgePrompt
from unit.prompt.stand_in import openai_results, prompt_in
from unit.run.chat_server import serving

ROWS = """\
id,human,judge,question,answer,note
007,pass,fail,When does it ship?,On Monday.,Fine
b,fail,pass,Can I return it?,Thank you for shopping!,Dodges it
c,fail,fail,Where is it?,<b>{{ soon }}</b>,Vague
d,,pass,Is it in stock?,Yes.,
"""
WORKSPACE = {
    "judgewise": 1,
    "id": "seeded",
    "name": "Made up",
    "draft": None,
    "sources": [{"key": "rows", "name": "rows.csv", "base64": b64encode(ROWS.encode()).decode()}],
    "choices": {},
    "edits": {
        "labels": {},
        "corrections": {},
        "reviews": {"007": {"mark": "judge-wrong", "reason": "Short answers are fine"}},
        "examples": {"b": {"label": "fail", "text": "Thank you for shopping!", "reason": ""}},
        "skipped": [],
    },
    "labelling": None,
    "tools": {"prompt": {"sent": {"question": False}}},
}


@pytest.fixture
def seeded(phone):
    open_file(phone, "seeded.json", json.dumps(WORKSPACE))
    expect(results(phone)).to_be_visible()
    go(phone, "Write a judge prompt")
    return phone


def prompt_text(page):
    return page.get_by_role("group", name="The prompt's text")


def type_keys(page, text):
    for key in text:
        page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))


def test_a_prompt_is_written_by_keyboard_with_advice_and_survives_a_refresh(phone):
    page = phone
    go(page, "Write a judge prompt")
    expect(page.get_by_text("once you have given the task and a condition")).to_be_visible()
    assert_fit_for_everyone(page)

    box(page, "What does the system that is being judged do?").focus()
    type_keys(page, "A bot answers.\tIt is helpful.\nRate it 1-10\nIt names a day and has a link.")
    expect(page.locator("#condition-0-advice")).to_contain_text("“helpful” is vague")
    expect(page.locator("#condition-1-advice")).to_contain_text("asks for a score")
    expect(page.locator("#condition-2-advice")).to_contain_text("“It has a link.”")
    expect(page.get_by_role("status")).to_contain_text("4 suggestions")
    assert_fit_for_everyone(page)

    type_keys(page, "\t\t\n")
    expect(box(page, "Condition 4")).to_be_focused()
    button(page, "Remove condition 2").press("Enter")
    expect(box(page, "Condition 1")).to_be_focused()
    box(page, "Condition 1").fill("- It is in English.\n\n- It is signed.")
    button(page, "Add an example that didn't work").press("Enter")
    type_keys(page, "<i>Soon</i>\tNo day.")

    conditions = ["It is in English.", "It is signed.", "It names a day.", "It has a link."]
    made = JudgePrompt("A bot answers.", conditions, [Example("<i>Soon</i>", "fail", "No day.")])
    expect(prompt_text(page)).to_have_text(made.text)
    expect(page.get_by_role("status")).to_contain_text("1 example. 1 suggestion")
    button(page, "Copy the prompt").press("Enter")
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == made.text
    assert downloaded(page, "Download the prompt").decode() == made.text
    page.get_by_text("The reply's JSON schema").click()
    assert json.loads(downloaded(page, "Download the schema")) == made.schema

    button(page, "Load an example prompt").click()
    expect(prompt_text(page)).to_contain_text("outdoor shop")
    button(page, "Undo").click()
    expect(prompt_text(page)).to_have_text(made.text)
    expect_saved(page)
    page.reload()
    expect(prompt_text(page)).to_have_text(made.text)


def test_the_checkers_rows_examples_and_reasons_come_along(seeded):
    page = seeded
    expect(page.get_by_role("region", name="Conditions")).to_contain_text("Short answers are fine")
    expect(page.get_by_role("checkbox", name="answer")).to_be_checked()
    for unticked in ("question", "note"):
        expect(page.get_by_role("checkbox", name=unticked)).not_to_be_checked()
    button(page, "Use these fields").click()
    button(page, "Download the promptfoo project").click()
    expect(page.get_by_role("alert")).to_contain_text("Give the task and a condition first.")

    button(page, "Load an example prompt").click()
    expect(prompt_text(page)).to_contain_text("Thank you for shopping!")
    box(page, "Reason for example 1 that didn't work").fill("It dodges the question.")
    expect(page.get_by_text("It has 4 conditions and 5 examples. Each")).to_be_visible()
    page.get_by_text("A row, as the judge will get it").click()
    assert_fit_for_everyone(page)

    tick(page.get_by_role("radio", name="My own script"))
    lines = downloaded(page, "Download the rows as JSON Lines").splitlines()
    assert list(map(json.loads, lines)) == [
        {"id": "007", "result": "On Monday."},
        {"id": "c", "result": "<b>{{ soon }}</b>"},
    ]
    button(page, "Remove example 1 that didn't work").click()
    expect(page.get_by_role("region", name="Run it")).to_contain_text("3 labelled rows")
    tick(page.get_by_role("radio", name="promptfoo"))
    box(page, "Model, as promptfoo names it").fill("made:up")
    with zipfile.ZipFile(io.BytesIO(downloaded(page, "Download the promptfoo project"))) as project:
        assert b'"made:up"' in project.read("judge-promptfoo/promptfooconfig.yaml")
        assert b"module.exports" in project.read("judge-promptfoo/verdict.cjs")
        tests = json.loads(project.read("judge-promptfoo/tests.json"))
    assert [test["vars"]["id"] for test in tests] == ["007", "b", "c"]


def test_an_own_prompt_is_run_as_a_batch_and_comes_back_as_a_version_with_its_prompt(seeded):
    page = seeded
    own = "Is this  helpful?\n\n{{ text }}\n\nSay pass or fail."
    tick(page.get_by_role("radio", name="A prompt that I have"))
    box(page, "The prompt that you have").fill(own)
    expect(page.locator("#own-advice")).to_contain_text("“helpful” (line 1)")
    button(page, "Use these fields").click()
    tick(page.get_by_role("radio", name="OpenAI Batch"))
    button(page, "Download the requests").click()
    expect(page.get_by_role("alert")).to_contain_text("Choose what fills {{ text }}.")
    assert_fit_for_everyone(page)
    select(page, "{{ text }}").select_option("answer")
    expect(page.get_by_role("alert")).to_have_count(0)

    with zipfile.ZipFile(io.BytesIO(downloaded(page, "Download the requests"))) as folder:
        requests = list(map(json.loads, folder.read("judge-openai/requests.jsonl").splitlines()))
    assert prompt_in(requests[0]["body"]).endswith(own.replace("{{ text }}", "On Monday."))
    box(page, "The prompt that you have").fill("Reworded while the batch ran. {answer}")
    open_file(page, "requests.jsonl", "\n".join(map(json.dumps, requests)), "Open the results")
    expect(page.get_by_role("alert")).to_contain_text("a batch's requests")
    replies = "\n".join(map(json.dumps, openai_results(requests, lambda _: "Verdict: pass")))
    open_file(page, "results.jsonl", replies, "Open the results")
    expect(page).to_have_url(re.compile("#check/improve$"))
    expect_saved(page)
    version = stored_workspace(page)["sources"][-1]
    assert (version["prompt"].endswith(own), version["quoted"]) == (True, ["b"])

    page.get_by_text("Write the brief").click()
    expect(page.get_by_text("Pasting it shares 1 row,")).to_be_visible()
    assert_fit_for_everyone(page)
    button(page, "Copy the brief").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    brief = page.evaluate("navigator.clipboard.readText()")
    assert (own in brief, "{{ soon }}" in brief, "Where is it?" in brief) == (True, True, False)
    assert stored_workspace(page)["tools"]["prompt"]["briefed"] == ["c"]


def test_the_command_on_screen_judges_unlabelled_rows_too_and_its_replies_open(
    seeded, tmp_path, monkeypatch
):
    page = seeded
    tick(page.get_by_role("radio", name="A prompt that I have"))
    box(page, "The prompt that you have").fill("Does it name a day? {{answer}} Say pass or fail.")
    button(page, "Use these fields").click()
    tick(page.get_by_role("checkbox", name="Include the rows that have no label"))
    tick(page.get_by_role("radio", name="judgewise run"))
    expect(page.get_by_text("3 rows to run it on")).to_be_visible()
    assert_fit_for_everyone(page)
    command = page.get_by_text("judgewise run rows.jsonl").inner_text()
    with zipfile.ZipFile(io.BytesIO(downloaded(page, "Download prompt and rows"))) as saved:
        saved.extractall(tmp_path)
    monkeypatch.chdir(tmp_path / "judge-run")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")
    with serving(lambda prompt: "pass" if "Monday" in prompt else "fail") as server:
        assert main(shlex.split(command.replace("URL", server.url))[1:]) == 0
    assert len(server.prompts) == 3
    replies = (tmp_path / "judge-run/results.jsonl").read_text()
    open_file(page, "results.jsonl", replies, "Open the results")
    expect(page).to_have_url(re.compile("#check/improve$"))
    caught = page.get_by_label("Failures caught (%)")
    caught.fill("0.95")
    caught.press("Enter")
    expect(caught).to_have_value("95")
    go(page, "Answer")
    assert json.loads(downloaded(page, "JSON"))["judges"][-1]["counts"] == [[1, 0], [0, 1]]
