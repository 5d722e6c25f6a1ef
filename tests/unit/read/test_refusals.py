"""Files that are not tables, and the limits."""

import gzip
import json

import pytest

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.jobs import finish
from judgewise.read import check_size, read
from unit.read.loaded import Loaded, refusal, workbook, zipped

TABLE = b"human,judge\npass,fail\n"


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), ".xls"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
        (b"\xff\xd8\xff\xe0", "an image"),
        (b"PAR1\x15\x04", "Parquet"),
        (b"<html><table>", "web page"),
        (zipped({"mimetype": "", "content.xml": ""}), ".ods"),
        (zipped({"Index/Document.iwa": "", "preview.jpg": ""}), "Numbers"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word"),
        (b"import csv\n\nrows = load('a.csv', strict=True)\nprint(rows)\n", "a script"),
        (b"#!/bin/sh\necho pass, fail\n", "a script"),
        (b"# Judge\nprompts:\n  - Be kind, and brief\nmodel: small\nthreshold: 0.5\n", "YAML"),
        (b'{"judgewise":2,"sources":[{"name":"a"}]}', "workspace"),
        (zipped({"w/judgewise.json": "{}", "w/data/a.csv": TABLE}), "workspace"),
        (workbook({"S": [[1]]})[:-30], "cut short"),
        (gzip.compress(TABLE)[:-6], "cut short"),
        (bytes(range(1, 256)), "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named_for_what_it_is(data, named):
    assert named in refusal(data)


@pytest.mark.parametrize(
    "text", ["judge\nVerdict: pass\nVerdict: fail", "code,human\nimport os,pass\nx = f(1),fail"]
)
def test_replies_and_code_in_cells_are_rows(text):
    assert len(Loaded(text).rows) == 2


def test_a_zip_of_one_table_is_read():
    assert Loaded(zipped({"a/t.csv": TABLE, "__MACOSX/._t.csv": "x"})).rows == [["pass", "fail"]]


def test_a_file_is_refused_by_its_size_alone():
    check_size(200_000_000)
    with pytest.raises(InputError, match="200 MB"):
        check_size(200_000_001)


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        lambda data: gzip.compress(data) + gzip.compress(b""),
        lambda data: zipped({"a": data}),
    ],
)
def test_the_unpacked_size_is_limited(pack, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1_000_000)
    assert "unpacks to more" in refusal(pack(TABLE * 50_000))


def test_far_too_many_rows_are_refused_before_any_pass():
    with pytest.raises(InputError, match="2,000,000 rows"):
        finish(read(b"1,0\n" * 2_100_000, {"format": "csv"}))


@pytest.mark.parametrize("line", ["pass,fail\n", '{"a": 1}\n', '["pass", "fail"]\n'])
def test_the_row_limit_is_exact(line, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 100)
    assert len(Loaded(line * 100).rows) == 100
    assert "100 rows" in refusal(line * 101)


@pytest.mark.parametrize("write", [lambda row: ",".join(row), lambda row: [dict.fromkeys(row, 1)]])
def test_the_column_limit_is_exact(write):
    assert len(Loaded(write([str(at + 5) for at in range(1_000)])).names) == 1_000
    assert "1,000 columns" in refusal(write([str(at + 5) for at in range(1_001)]))


@pytest.mark.parametrize("form", ["pass,fail,{}", 'pass,fail,"{}"', '[{{"note": "{}"}}]'])
def test_the_cell_limit_is_exact(form):
    assert len(Loaded(form.format("x" * 10_000_000)).rows[0][-1]) == 10_000_000
    assert "10 MB" in refusal(form.format("x" * 10_000_001))


def test_the_nesting_limit_is_exact_and_ignores_brackets_in_text():
    def nested(depth):
        return '{"a":' * depth + json.dumps('\\"' + "[" * 200) + "}" * depth

    assert len(Loaded(nested(100)).rows) == 1
    assert "100 levels" in refusal(nested(101))
    assert "100 levels" in refusal("[" * 1_000_000)
