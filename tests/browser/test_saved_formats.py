"""Work that a release has saved must open, whole, in every later one.

The samples are made up, and are never written again: a new format gets new samples beside them.
"""

import json

import pytest
from playwright.sync_api import expect

from browser.labelling import start_labelling
from browser.ratings import counts
from browser.using import box, button, downloaded, go, open_file, results, stored_workspace
from pack.project import ROOT

SAMPLES = ROOT / "tests/fixtures/workspaces"
AS_STORAGE = json.loads((SAMPLES / "format-1.storage.json").read_bytes())

PUT_IN_STORAGE = """(sample) => new Promise((done) => {
  Object.assign(localStorage, sample.localStorage);
  const opening = indexedDB.open("judgewise:sources");
  opening.onupgradeneeded = () => opening.result.createObjectStore("sources");
  opening.onsuccess = () => {
    const writing = opening.result.transaction("sources", "readwrite");
    for (const [key, text] of Object.entries(sample.indexedDB))
      writing.objectStore("sources").put(new Blob([text]), key);
    for (const [key, text] of Object.entries(sample.indexedDBBuffers))
      writing.objectStore("sources").put(new TextEncoder().encode(text).buffer, key);
    writing.oncomplete = () => done();
  };
})"""


def expect_whole(page):
    expect(results(page)).to_be_visible()
    assert box(page).input_value().endswith("h,Half typ")
    expect(page.get_by_role("radio", name="By what the judge said")).to_be_checked()
    report = downloaded(page, "Markdown").decode()
    for reason in ("Polite, but no answer", "Misread it", "Is one word enough?"):
        assert reason in report
    # Rows a, d and e (as corrected) worked, and c and f did not. Row b is quoted in the prompt.
    assert [judge["counts"] for judge in json.loads(downloaded(page, "JSON"))["judges"]] == [
        [[2, 1], [1, 1]],
        [[3, 0], [0, 2]],
        [[2, 1], [0, 2]],
        [[2, 1], [0, 2]],
    ]
    assert "b,,,fail,by-judge,Dodges the question" in downloaded(page, "My labels as CSV").decode()
    skipped = stored_workspace(page)["edits"]["skipped"]
    assert len(skipped) == 10
    assert skipped[0] == {"row": "g39", "criterion": ""}
    go(page, "Improve")
    expect(box(page, "New verdicts")).to_have_value("id,verdict\na,pa")

    go(page, "Write a judge prompt")
    for part in ("a shop's customers", "It answers the question.", "on Friday", "for shopping!"):
        expect(page.get_by_role("group", name="The prompt's text")).to_contain_text(part)
    expect(page.get_by_role("checkbox", name="question")).not_to_be_checked()
    button(page, "Use these fields").click()
    expect(box(page, "Model, as promptfoo names it")).to_have_value("made:up")

    go(page, "Judge Human score")
    expect(results(page)).to_contain_text("80 Mostly Human")
    expect(page.get_by_role("region", name="Pasted verdicts")).to_contain_text("30")
    expect(page.get_by_role("region", name="Humanity Index")).to_contain_text("Index is 1.")

    go(page, "AI stance score")
    expect(box(page, "Name")).to_have_value("Odile Quillfeather")
    expect(results(page)).to_contain_text("−75.0")
    expect(box(page, "Subjects, as a table or JSON")).to_have_value("name,uses\nPip,true")

    go(page, "Workspaces")
    expect(box(page, "Name")).to_have_value("Made-up shop bot")


@pytest.mark.parametrize("name", ["1.judgewise.json", "2.judgewise.json", "3.judgewise.zip"])
def test_a_workspace_file_of_each_format_opens_whole(page, name):
    open_file(page, name, (SAMPLES / f"format-{name}").read_bytes())
    expect_whole(page)


def test_browser_storage_of_format_1_opens_whole(page):
    page.evaluate(PUT_IN_STORAGE, AS_STORAGE)
    page.reload()
    expect_whole(page)
    button(page, "Half labelled").click()
    start_labelling(page)
    expect(page.get_by_role("progressbar", name="1 of").first).to_be_visible()


def test_a_file_of_format_2_that_is_not_utf_8_opens_with_its_counts(page):
    """tests/js/files.test.js opens every such sample, but has charset-normalizer from the start."""
    sample = (SAMPLES / "format-2/windows-1252.judgewise.json").read_bytes()
    expected = json.loads((SAMPLES / "format-2/windows-1252.expected.json").read_bytes())
    open_file(page, "saved.judgewise.json", sample)
    assert counts(page) == [judge["counts"] for judge in expected["judges"]]
