"""From notes on made-up rows to a judge for each failure mode, in the page and a terminal."""

import io
import json
import zipfile

from playwright.sync_api import expect

import judgewise
from browser.labelling import card, press, remark, row_on_show, start_labelling
from browser.using import answer_dialog, box, button, downloaded, go, open_file, results
from judgewise.cli import main
from unit.run.chat_server import serving

ROWS = "id,question,answer\n" + "".join(f"r{n},Question {n}?,Reply {n}.\n" for n in range(16))
NOTES = {
    0: "Curt",
    1: "Curt and cold",
    2: "Snide",
    3: "Wrong date",
    4: "Wrong price",
    5: "Too long",
}


def tag(page, search, name):
    page.get_by_label("Find in notes and tags").fill(search)
    page.get_by_label("Tick all").check()
    page.get_by_label("Tag", exact=True).fill(name)
    button(page, "Tag the ticked rows").click()
    expect(mode(page, name)).to_be_visible()


def mode(page, name):
    return page.locator("details").filter(has=page.locator("summary", has_text=name))


def fails_below(prompt):
    """The rude judge fails rows 0 to 3, and the other one rows 0 to 4."""
    number = int(prompt.partition("Reply ")[2].partition(".")[0])
    return "fail" if number < (4 if "rude" in prompt else 5) else "pass"


def test_notes_become_criteria_each_with_a_judge_scored_against_its_own_labels(open_page, tmp_path):
    page = open_page()
    open_file(page, "rows.csv", ROWS)
    start_labelling(page)
    for _ in range(16):
        expect(card(page)).to_be_visible()
        if note := NOTES.get(row_on_show(page)):
            remark(page, "c", note)
        press(page, "n" if note else "y")
    button(page, "Failure modes").click()
    for search, name in {
        "curt": "rude",
        "snide": "sneer",
        "wrong": "facts",
        "long": "wordy",
    }.items():
        tag(page, search, name)
    mode(page, "sneer").locator("summary").click()
    box(mode(page, "sneer"), "Name").fill("rude")
    button(page, "Merge the two").click()
    expect(page.get_by_role("main")).to_contain_text("“rude” is on 3 of the 16")
    button(page, "Undo").click()
    expect(mode(page, "sneer")).to_be_visible()
    button(page, "Redo").click()
    for name in ("rude", "facts"):
        mode(page, name).locator("summary").click()
        box(mode(page, name), "Definition").fill(f"What {name} means.")
        button(mode(page, name), "Make it a criterion").click()
        answer_dialog(page, "They pass")
        expect(mode(page, name).locator("summary")).to_contain_text("a criterion")

    go(page, "Workspaces")
    with zipfile.ZipFile(io.BytesIO(downloaded(page, "Save as a file"))) as saved:
        saved.extractall(folder := tmp_path / "evals")
    with serving(fails_below) as server:
        for name in ("rude", "facts"):
            (prompt := tmp_path / "prompt.md").write_text(f"Judge {name}: {{{{answer}}}}")
            flags = ["--prompt", str(prompt), "--model", "m", "--base-url", server.url]
            assert main(["run", str(folder), "--criterion", name, *flags]) == 0
    page.get_by_label("Open a workspace folder").set_input_files(folder)
    expect(results(page)).to_be_visible()
    judges = json.loads(downloaded(page, "JSON"))["judges"]
    assert {judge["criterion"]: judge["counts"] for judge in judges} == {
        "rude": [[12, 1], [0, 3]],
        "facts": [[11, 3], [0, 2]],
    }
    assert judges == judgewise.check(folder).to_dict()["judges"]
    go(page, "Workspaces")
    with zipfile.ZipFile(io.BytesIO(downloaded(page, "Save as a file"))) as again:
        for path in ("runs/rude/v1.jsonl", "prompts/facts/v1.md"):
            assert again.read(path) == (folder / path).read_bytes()
