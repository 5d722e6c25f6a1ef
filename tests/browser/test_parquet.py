"""Parquet opens on the page. test_engine.py compares its every cell with the command's."""

import json

import pytest
from playwright.sync_api import expect

import judgewise
from browser.using import downloaded, erase, open_file, results
from unit.read.parquet_files import COUNTS, made_up


def test_the_page_and_the_command_give_the_same_reading_and_row_ids(page, tmp_path):
    (path := tmp_path / "rows.parquet").write_bytes(made_up())
    report = judgewise.check(path)
    open_file(page, path.name, path.read_bytes())
    expect(results(page)).to_have_attribute("aria-busy", "false")
    shown = json.loads(downloaded(page, "JSON"))
    assert (shown["reading"], shown["judges"][0]["counts"]) == (report.to_dict()["reading"], COUNTS)
    assert report.disagreements()[0]["id"] in downloaded(page, "Disagreements as CSV").decode()


@pytest.mark.parametrize("data", [made_up()[:-20], made_up(compression="brotli")], ids=len)
def test_a_file_that_the_page_cannot_decode_is_refused_with_a_way_out(page, data):
    erase(page)
    open_file(page, "rows.parquet", data)
    expect(page.get_by_role("alert")).to_contain_text("save it again with Snappy")
