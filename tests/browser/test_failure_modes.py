"""From notes on made-up rows to a judge for each failure mode, in the page and a terminal."""

import io
import json
import re
import shlex
import zipfile

from playwright.sync_api import expect

from browser.labelling import card, remark, row_on_show, start_labelling
from browser.using import (
    answer_dialog,
    box,
    button,
    downloaded,
    go,
    open_file,
    results,
    select,
    tick,
    unzipped,
)
from judgewise.cli import main
from unit.run.chat_server import serving

ROWS = "id,question,answer\n" + "".join(f"r{n},Question {n}?,Reply {n}.\n" for n in range(60))
NOTES = {
    **dict.fromkeys(range(11), "Curt"),
    11: "Snide",
    **dict.fromkeys(range(20, 30), "Wrong date"),
    **dict.fromkeys(range(40, 43), "Too long"),
}
TAGS = {"curt": "rude", "snide": "sneer", "wrong": "facts", "long": "wordy"}
DEFINITIONS = {"rude": "It mocks the customer.", "facts": "It gives a wrong date."}
# Row 0 is the rude judge's example. Of rows 1 to 11 it misses the last, and it has no false alarm.
# The other judge misses rows 20 and 21, and fails rows 30 to 32 too.
COUNTS = {"rude": [[48, 0], [1, 10]], "facts": [[47, 3], [2, 8]]}


def by_its_prompt(prompt):
    number = int(re.findall(r"Reply (\d+)", prompt)[-1])
    return "fail" if number in (range(11) if "mocks" in prompt else range(22, 33)) else "pass"


def mode(page, name):
    return page.locator("details").filter(has=page.locator("summary", has_text=name))


def write_notes(page):
    open_file(page, "rows.csv", ROWS)
    start_labelling(page)
    for _ in range(60):
        number = row_on_show(page)
        if number in NOTES:
            remark(page, "c", NOTES[number])
        page.keyboard.press("n" if number in NOTES else "y")
        expect(card(page).get_by_text(f"Question {number}?")).to_have_count(0)


def make_criteria(page):
    button(page, "Failure modes").click()
    for search, name in TAGS.items():
        page.get_by_label("Find in notes and tags").fill(search)
        tick(page.get_by_label("Tick all"))
        page.get_by_label("Tag", exact=True).fill(name)
        button(page, "Tag the ticked rows").click()
        expect(mode(page, name)).to_be_visible()
    mode(page, "sneer").locator("summary").click()
    box(mode(page, "sneer"), "Name").fill("rude")
    button(page, "Merge the two").click()
    expect(page.get_by_role("main")).to_contain_text("“rude” is on 12 of the 60")
    button(page, "Undo").click()
    expect(mode(page, "sneer")).to_be_visible()
    button(page, "Redo").click()
    for name, definition in DEFINITIONS.items():
        mode(page, name).locator("summary").click()
        box(mode(page, name), "Definition").fill(definition)
        button(mode(page, name), "Make it a criterion").click()
        answer_dialog(page, "They pass")
        expect(mode(page, name).locator("summary")).to_contain_text("a criterion")


def write_prompts(page):
    """Each criterion's prompt and command, as they are on the screen."""
    button(mode(page, "rude"), "Write its judge's prompt").click()
    box(page, "What does the system that is being judged do?").fill("A shop's bot answers.")
    button(page, "Take a labelled row that didn't work").click()
    expect(box(page, "Reason for example 1 that didn't work")).to_have_value("Curt")
    shown, found = page.get_by_label("The prompt's text"), {}
    expect(shown).to_contain_text("Reply 0.")
    for name, definition in DEFINITIONS.items():
        select(page, "Criterion").select_option(name)
        expect(shown).to_contain_text(definition)
        tick(page.get_by_role("radio", name="judgewise run"))
        found[name] = shown.text_content(), page.get_by_text("run FOLDER").inner_text()
    return found


def test_notes_become_criteria_each_with_a_judge_scored_against_its_own_labels(
    page, tmp_path, capsys, monkeypatch
):
    folder = tmp_path / "evals"
    write_notes(page)
    make_criteria(page)
    written = write_prompts(page)
    with zipfile.ZipFile(io.BytesIO(downloaded(page, "Save the workspace"))) as saved:
        saved.extractall(folder)

    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")
    with serving(by_its_prompt) as server:
        for name, (prompt, command) in written.items():
            filled = {"FOLDER": str(folder), "URL": server.url}
            assert main([filled.get(word, word) for word in shlex.split(command)[1:]]) == 0
            assert (folder / f"prompts/{name}/v1.md").read_bytes().decode() == prompt
    assert len(server.prompts) == 59 + 60
    assert [p for p in server.prompts if "Wrong date" in p or "Snide" in p] == []

    go(page, "Workspaces")
    page.get_by_label("Open a workspace folder").set_input_files(folder)
    lines = results(page).get_by_role("table", name="The main figures").get_by_role("row")
    expect(lines.nth(1)).to_have_text(re.compile(r"rude20% \(12 of 60\)Trust"))
    expect(lines.nth(2)).to_have_text(re.compile(r"facts17% \(10 of 60\)Trust"))
    expect(lines.nth(3)).to_have_text("wordy5% (3 of 60)Only a tag so far")
    button(lines.nth(2), "facts").click()
    go(page, "Improve")
    page.get_by_label("Failures caught (%)").fill("90")
    page.keyboard.press("Enter")
    go(page, "Answer")
    expect(lines.nth(2)).to_contain_text("Trends only")
    judges = json.loads(downloaded(page, "JSON"))["judges"]
    assert {judge["criterion"]: judge["counts"] for judge in judges} == COUNTS
    assert [judge["verdict"] for judge in judges] == ["trust", "trends"]

    go(page, "Workspaces")
    for path, content in unzipped(downloaded(page, "Save as a file")).items():
        assert path == "judgewise.json" or content == (folder / path).read_bytes()
        (folder / path).write_bytes(content)
    capsys.readouterr()
    assert main(["check", str(folder), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["judges"] == judges
