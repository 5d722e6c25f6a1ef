"""Large JSON: long values stay in the file's bytes, and limits are found before parsing."""

import json
import tracemalloc
from random import Random

import pytest

from judgewise.base import limits
from judgewise.base.jobs import finish
from judgewise.read import read
from judgewise.read.json import nesting, rows
from unit.read.loaded import Loaded, refusal

WORDS = ["yes", "café", "🙂", 'a "b"', "back\\", "[{", "}]", "two\nlines", "-1.5e3"]
WRITERS = {
    "lines": lambda records, **how: "\n".join(json.dumps(each, **how) for each in records),
    "list": json.dumps,
    "indented": lambda records, **how: json.dumps(records, indent=1, **how),
    "wrapped": lambda records, **how: json.dumps({"n": 1234.5e-7, "results": records}, **how),
}


def made_up(random, count):
    def text():
        return " ".join(random.choices(WORDS, k=random.choice([1, 5, 80])))

    return [
        {"id": at, "text": text(), "chat": [{"content": text()}, random.random()], "n": {"a": at}}
        for at in range(count)
    ]


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("escaped", [True, False])
def test_rows_are_whole_however_they_are_written(writer, escaped, monkeypatch):
    monkeypatch.setattr(rows, "_BLOCK_BYTES", 2_000)
    records = made_up(Random(writer), 40)
    table = Loaded(WRITERS[writer](records, ensure_ascii=escaped))
    expected = [
        [str(at), each["text"], json.dumps(each["chat"], ensure_ascii=False), str(at)]
        for at, each in enumerate(records)
    ]
    assert table.rows == expected
    assert [list(table.table.rows.row(at)) for at in reversed(range(40))] == expected[::-1]
    assert not table.notes


@pytest.mark.parametrize("seed", range(6))
def test_a_fault_is_placed_where_the_standard_library_places_it(seed):
    random = Random(seed)
    text = json.dumps({"results": made_up(random, 6)}, indent=seed % 2 or None, ensure_ascii=False)
    at = random.choice([at for at, mark in enumerate(text) if mark == ":"])
    text = f"{text[:at]} ?{text[at:]}"
    with pytest.raises(json.JSONDecodeError) as fault:
        json.loads(text)
    assert f"line {fault.value.lineno}, at character {fault.value.colno:,}:" in refusal(text)


def test_long_chats_are_not_kept_beside_the_files_bytes():
    chat = [{"role": "user", "content": "Where is my parcel? 🙂 " * 500}]
    line = json.dumps({"messages": chat, "judge": "pass"}, ensure_ascii=False)
    data = f"{line}\n".encode() * 1_000
    finish(read(b'{"a": 1}', {"format": "json"}))
    tracemalloc.start()
    table = finish(read(data, {"format": "json"}))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(data) / 4
    assert json.loads(table.rows.row(999)[0]) == chat
    assert [row[1] for row in table.rows.sample()] == ["pass"] * 1_000


@pytest.mark.parametrize("writer", WRITERS)
def test_any_large_document_reports_progress_as_it_is_parsed(writer):
    data = WRITERS[writer]([{"text": "word " * 2_000}] * 600).encode()
    settings = {"format": "json", "sheet": "results"}
    assert len({share for share in read(data, settings) if 0 < share < 1}) > 4


def test_deep_nesting_is_found_in_a_large_file_and_brackets_in_its_text_are_not(monkeypatch):
    monkeypatch.setattr(nesting, "_CHUNK_BYTES", 1_000)
    lines = json.dumps({"note": "[" * 300}) + "\n" + '{"note": "plain"}\n' * 200
    assert len(Loaded(lines).rows) == 201
    assert "100 levels" in refusal(lines + '{"a":' * 101 + "1" + "}" * 101)


def test_a_list_with_one_record_too_many_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 100)
    assert len(Loaded([{"a": 1}] * 100).rows) == 100
    # The parser would stop at the first record.
    assert "100 rows" in refusal('[{"a": ?}' + ', {"a": 1}' * 100 + "]")


@pytest.mark.parametrize(
    ("opening", "limit"),
    [
        ('// March\n[{"a": 1}', "Comments are read only in files of up to 5 MB"),
        ('[{"a": 1,}', "closing bracket are read only in files of up to 5 MB"),
        ("[{'a': 1}", "as Python prints them, are read only in files of up to 1 MB"),
    ],
)
def test_a_large_file_that_is_not_quite_json_is_told_the_limit(opening, limit):
    assert limit in refusal(opening + f', {{"a": "{"x" * 1_000}"}}' * 5_000 + "]")
