"""The hardest workspaces that 1.1 saved, in the real page. The unit tests open all of them."""

import json

import pytest
from playwright.sync_api import expect

from browser.using import downloaded, expect_saved, go, open_file, results, stored_workspace
from pack.project import ROOT

SAMPLES = ROOT / "tests/fixtures/workspaces/format-2"


def expect_as_released(page, name):
    expected = json.loads((SAMPLES / f"{name}.expected.json").read_bytes())
    go(page, "Answer")
    expect(results(page)).to_have_attribute("aria-busy", "false")
    judges = json.loads(downloaded(page, "JSON"))["judges"]
    assert [judge["counts"] for judge in judges] == [one["counts"] for one in expected["judges"]]
    expect_saved(page)
    edits = stored_workspace(page)["edits"]
    for kind in ("labels", "corrections", "settled", "reviews"):
        assert [one["row"] for one in edits[kind]] == [one["row"] for one in expected[kind]]
        assert all(one["fingerprint"] for one in edits[kind])


@pytest.mark.parametrize("name", ["long-criterion", "windows-1252", "test-set"])
def test_a_file_opens_with_its_counts_and_each_edit_on_its_row(erased_page, name):
    page = erased_page
    open_file(page, "saved.judgewise.json", (SAMPLES / f"{name}.judgewise.json").read_bytes())
    expect_as_released(page, name)


def test_so_does_a_browsers_storage(open_page):
    page, name = open_page(), "two-sheets"
    stored = json.loads((SAMPLES / f"{name}.storage.json").read_bytes())
    page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    page.reload()
    expect_as_released(page, name)
