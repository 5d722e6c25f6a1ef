"""Many workspaces and large ones: they fit, they can be told apart, and any can be deleted."""

import json

import pytest
from playwright.sync_api import expect

from browser.using import (
    answer_dialog,
    button,
    downloaded,
    expect_saved,
    go,
    large_sources,
    many_rows,
    open_box,
    open_file,
    paste,
    results,
    stored_workspace,
)
from pack.project import ROOT


def test_a_paste_that_is_kept_outside_local_storage_comes_back_into_its_box(page):
    rows = many_rows(200)
    paste(open_box(page), rows)
    button(page, "Check agreement").click()
    expect(results(page)).to_contain_text("600 of 800")
    expect_saved(page)
    assert large_sources(page) == 1
    page.reload()
    expect(results(page)).to_contain_text("600 of 800")
    expect(open_box(page)).to_have_value(rows)


def test_a_file_opened_twice_gives_two_names_and_either_can_be_deleted_from_the_list(page):
    open_file(page, "rows.csv", many_rows(200))
    expect(results(page)).to_be_visible()
    go(page, "Workspaces")
    saved = downloaded(page, "Save as a file")
    for _ in range(2):
        open_file(page, "w.json", saved, "Open a workspace file")
        expect(results(page)).to_contain_text("600 of 800")
        expect_saved(page)
        go(page, "Workspaces")
    assert stored_workspace(page)["name"] == "Workspace 1 (3)"
    assert large_sources(page) == 3
    for name in ("Workspace 1 (2)", "Workspace 1"):
        button(page, f"Delete {name}").click()
        answer_dialog(page, "Delete")
        expect(button(page, name)).to_be_hidden()
    expect_saved(page)
    assert large_sources(page) == 1
    assert stored_workspace(page)["name"] == "Workspace 1 (3)"


def test_a_bulky_source_of_format_1_leaves_local_storage_when_it_is_opened(page):
    rows = many_rows(1500)
    edits = {"labels": {}, "corrections": {}, "reviews": {}, "examples": {}, "skipped": []}
    source = {"key": "k", "name": "rows.csv", "size": len(rows), "text": rows}
    old = {"judgewise": 1, "id": "old", "name": "Old", "sources": [source], "edits": edits}
    saved = json.dumps(old | {"draft": None, "choices": {}, "tools": {}, "labelling": None})
    page.evaluate("(saved) => localStorage.setItem('judgewise:workspace:old', saved)", saved)
    go(page, "Workspaces")
    button(page, "Old").click()
    expect(results(page)).to_contain_text("4,500 of 6,000")
    page.evaluate("""async () => {
      while (localStorage["judgewise:workspace:old"].length > 5000)
        await new Promise(requestAnimationFrame);
    }""")
    page.reload()
    expect(results(page)).to_contain_text("4,500 of 6,000")


@pytest.mark.parametrize("number", [2, 3])
def test_browser_storage_of_later_formats_opens_whole(page, number):
    """The sample is made up, and is never written again once its format is released."""
    path = ROOT / f"tests/fixtures/workspaces/format-{number}.storage.json"
    sample = json.loads(path.read_bytes())
    page.evaluate("(sample) => void Object.assign(localStorage, sample)", sample)
    go(page, "Workspaces")
    button(page, "Made-up team").click()
    expect(results(page)).to_contain_text("Stricter")
    # Rows e and f are locked away. The person's 0 is a pass, and so is a score from 0.7.
    judges = json.loads(downloaded(page, "JSON"))["judges"]
    assert [judge["counts"] for judge in judges] == [[[1, 1], [1, 1]], [[2, 0], [0, 2]]]
    saved, now = json.loads(sample["judgewise:workspace:mz0sample2"]), stored_workspace(page)
    for part in ("questions", "fields", "labelling"):
        assert now[part] == saved[part]
    assert now["split"]["test"] == saved["split"]["test"]
    for part in ("labels", "corrections", "settled", "skipped"):
        pairs = zip(saved["edits"][part], now["edits"][part], strict=True)
        assert all(old.items() <= new.items() for old, new in pairs)
    assert len(now["edits"]["reviews"]) == len(saved["edits"]["reviews"])
    button(page, "Undo").click()
    expect(results(page)).not_to_contain_text("Stricter")
    expect(results(page)).to_contain_text("2 of 4")
