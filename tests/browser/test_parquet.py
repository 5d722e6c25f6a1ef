"""The page reads Parquet with hyparquet, and gets the rows that the command gets from pyarrow."""

import csv
import gzip
import io
import json

import pytest
from playwright.sync_api import expect

import judgewise
from browser.using import downloaded, erase, open_file, results
from unit.read.parquet_files import COUNTS, made_up

FILES = {
    "snappy": made_up(),
    "zstd": made_up(compression="zstd", data_page_version="2.0"),
    "gzip": made_up(compression="gzip", use_dictionary=False),
    "in a gzip file": gzip.compress(made_up(compression="none")),
}


@pytest.mark.parametrize("name", FILES)
def test_the_page_and_the_command_give_the_same_rows(page, name, tmp_path):
    (path := tmp_path / "rows.parquet").write_bytes(FILES[name])
    report = judgewise.check(path)
    erase(page)
    open_file(page, path.name, FILES[name])
    expect(results(page)).to_have_attribute("aria-busy", "false")
    shown = json.loads(downloaded(page, "JSON"))
    assert (shown["reading"], shown["judges"][0]["counts"]) == (report.to_dict()["reading"], COUNTS)
    (row,) = csv.DictReader(
        io.StringIO(downloaded(page, "Disagreements as CSV").decode("utf-8-sig"))
    )
    assert row == report.disagreements()[0]


@pytest.mark.parametrize("data", [made_up()[:-20], made_up(compression="brotli")], ids=len)
def test_a_file_that_the_page_cannot_decode_is_refused_with_a_way_out(page, data):
    erase(page)
    open_file(page, "rows.parquet", data)
    expect(page.get_by_role("alert")).to_contain_text("save it again with Snappy")
