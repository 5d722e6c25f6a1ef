import gzip
import json

import pandas as pd
import pytest

from judgewise.read import read
from unit.read.loaded import Loaded, refusal

RECORDS = [
    {"id": "a", "human": "pass", "judge": "fail"},
    {"id": "b", "human": "fail", "judge": "fail"},
    {"id": "c", "human": "pass", "judge": "pass"},
]
FRAME = pd.DataFrame(RECORDS)
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
SHAPES = {
    "a list": RECORDS,
    "lines": LINES,
    "indented objects end to end": "".join(json.dumps(record, indent=2) for record in RECORDS),
    "lists end to end": f"{json.dumps(RECORDS[:1])}\n{json.dumps(RECORDS[1:], indent=1)}",
    "lines with commas": LINES.replace("\n", ",\r\n"),
    "a wrapper": {"judge": "gpt-4", "success": True, "data": {"results": RECORDS}},
    "lists of cells": [list(RECORDS[0]), *(list(record.values()) for record in RECORDS)],
    "lists by column": FRAME.to_dict("list"),
    "by id": {record["id"]: record for record in RECORDS},
    "Python's notation": repr(RECORDS),
    "a code fence": f"```json\n{json.dumps(RECORDS)}\n```",
    "comments": "// March\n" + LINES.replace("\n", " # checked\n/* twice */\n"),
    "last commas": json.dumps(RECORDS).replace("}", ",}").replace("]", ",]"),
    "UTF-16": LINES.encode("utf-16"),
    "gzip": gzip.compress(LINES.encode()),
    "gzip in two parts": gzip.compress(LINES[:-9].encode()) + gzip.compress(LINES[-9:].encode()),
    **{
        f"pandas' {orient}": FRAME.to_json(orient=orient)
        for orient in ("columns", "index", "split", "table", "records")
    },
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_rows(shape):
    table = Loaded(SHAPES[shape])
    assert [table[name] for name in FRAME] == [list(FRAME[name]) for name in FRAME]
    assert table.roles.get("index", "other") == "other"


def test_values_become_text():
    record = {"a": True, "b": None, "c": 1.0, "d": ["x"], "e": [1, "é"], "f": {"g": {"h": 0}}}
    table = Loaded([record])
    assert table.names == ["a", "b", "c", "d", "e", "f.g.h"]
    assert table.rows == [["true", "", "1.0", "x", '[1, "é"]', "0"]]


def test_keys_may_come_in_any_order_or_not_at_all():
    table = Loaded([{"judge": None, "a": 1}, {"a": 2, "judge": {"verdict": "pass"}}])
    assert (table.names, table.rows) == (["a", "judge.verdict"], [["1", ""], ["2", "pass"]])


@pytest.mark.parametrize("conditions", [[True, False], [{"met": True}], ["a"], []])
def test_one_line_with_a_list_in_it_is_one_row(conditions):
    table = Loaded({"id": "7", "conditions": conditions, "verdict": "pass"})
    assert (table["id"], table["verdict"]) == (["7"], ["pass"])


def test_of_several_lists_the_plausible_one_is_read_and_another_can_be_chosen():
    document = {"models": [{"name": "x"}], "results": RECORDS}
    table = Loaded(document)
    assert (table.table.sheet, table.table.sheets) == ("results", ["models", "results"])
    assert "sheet-chosen" in table.notes
    assert Loaded(document, sheet="models").rows == [["x"]]


DIFFERING = [
    {"id": "q4", "human": "pass", "judge": "fail"},
    {"id": "q17", "human": "fail", "judge": "pass"},
    {"id": "q31", "human": "fail", "judge": "pass"},
]
CONFUSION = {"pass": {"pass": 28, "fail": 1}, "fail": {"pass": 2, "fail": 9}}


def doubts(document, **given):
    return {doubt.code: doubt.text for doubt in Loaded(document, **given).doubts}


@pytest.mark.parametrize(
    ("summary", "said"),
    [
        ({"n": 40, "confusion": CONFUSION, "disagreements": DIFFERING}, "rows (3 of 40)"),
        ({"kappa": 0.8, "mismatchedCases": DIFFERING}, "“mismatchedCases” may hold only some"),
        ({"summary": {"total": 40}, "examples": DIFFERING}, "(3 of 40)"),
        ({"false_positives": DIFFERING[:1], "false_negatives": DIFFERING[1:]}, "“false_"),
        ({"disagreements": DIFFERING[:1], "agreements": RECORDS[1:]}, "agreements”"),
    ],
)
def test_a_summarys_selection_of_rows_is_a_doubt(summary, said):
    assert said in doubts(summary)["rows-selected"]


def test_a_selection_is_read_when_it_is_named_and_gives_way_to_all_the_rows():
    assert not doubts({"n": 40, "disagreements": DIFFERING}, sheet="Disagreements")
    table = Loaded({"disagreements": DIFFERING * 2, "all": RECORDS * 3})
    assert (len(table.rows), table.doubts) == (9, [])


def test_only_a_list_that_could_as_well_be_the_table_is_a_doubt():
    assert "“test” could be" in doubts({"dev": RECORDS, "test": DIFFERING})["sheet-unsure"]
    costs = [{"tokens": 9, "dollars": 1}]
    assert not doubts({"total_tokens": 900, "n": 3, "costs": costs, "results": RECORDS})


@pytest.mark.parametrize(
    ("document", "sheet"),
    [
        ({"data": {"a.b": RECORDS}}, "data.a.b"),
        ({"title": "x", "data": FRAME.to_dict("list")}, "data (by column)"),
        (FRAME.to_dict("index"), "(by id)"),
        (FRAME.to_dict(), "(by column and id)"),
        (FRAME.to_dict("split"), "(data frame)"),
        (RECORDS[0], "(one record)"),
        ({f"task {at}": RECORDS for at in range(11)} | {"title": "x"}, "all lists"),
    ],
)
def test_the_sheet_says_where_the_table_is_and_how_it_is_laid_out(document, sheet):
    assert Loaded(document).settings["sheet"] == sheet


def test_rows_and_columns_can_be_turned_and_a_path_needs_no_layout():
    document = {"a": {"x": 1, "y": 0}, "b": {"x": 0, "y": 0}}
    assert Loaded(document).table.sheets == ["(by id)", "(by column and id)"]
    assert Loaded(document, sheet="(by column and id)").rows == [["x", "1", "0"], ["y", "0", "0"]]
    both = {"old": {"human": [1], "judge": [1]}, "runs": RECORDS}
    assert Loaded(both, sheet="old").rows == [["1", "1"]]
    assert "no list named “new”" in refusal(both, sheet="new")


def test_half_an_emoji_can_be_written_out_again():
    assert Loaded('[{"note\\ud83d": "cut \\ud83d"}]').rows == [["cut \ufffd"]]


def test_a_place_is_a_line_of_the_file():
    assert Loaded(LINES.replace("\n", "\n\n")).table.rows.place(2) == "line 5"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINES[:-9], "line 3, so it may be cut short"),
        (json.dumps(RECORDS)[:-1], "cut short"),
        (LINES.replace('"b"', "b"), "not valid on line 2"),
        (LINES + "7", "Line 4 is not an object"),
        ('[{"judge": "pass", "judge": "fail"}]', "“judge” twice"),
        ('{"human": [1, 0], "judge": [1]}', "cannot be paired"),
        ("[]", "no records"),
    ],
)
def test_faulty_json_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text)


def test_a_long_file_reports_progress():
    shares = list(read(LINES.encode() * 10_000, {"format": "json"}))
    assert len(shares) > 3
    assert shares == sorted(shares)
    assert shares[-1] <= 1
