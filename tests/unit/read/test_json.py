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


@pytest.mark.parametrize(
    ("summary", "said"),
    [
        (
            {"n": 40, "agreement": 0.925, "confusion": CONFUSION, "disagreements": DIFFERING},
            "“disagreements” holds only the rows where the person and the judge differ (3 of 40)",
        ),
        ({"kappa": 0.8, "mismatchedCases": DIFFERING}, "differ, so"),
        ({"summary": {"total": 40}, "examples": DIFFERING}, "differ (3 of 40)"),
        ({"false_positives": DIFFERING[:1], "false_negatives": DIFFERING[1:]}, "differ"),
        ({"disagreements": DIFFERING[:1], "agreements": RECORDS[1:]}, "agree"),
        ({"total": 40, "errors": [{"id": 1, "expected": 4, "got": 2}]}, "some of the rows"),
    ],
)
def test_a_summarys_selection_of_rows_is_not_taken_for_the_sample(summary, said):
    assert said in refusal(summary)
    assert "human, judge and count" in refusal(summary)


def test_a_selection_is_read_when_it_is_named_and_gives_way_to_all_the_rows():
    assert len(Loaded({"n": 40, "disagreements": DIFFERING}, sheet="disagreements").rows) == 3
    assert len(Loaded({"disagreements": DIFFERING * 2, "all": RECORDS * 3}).rows) == 9


@pytest.mark.parametrize(
    "document",
    [
        {"total": 40, "results": RECORDS},
        {"total_tokens": 900, "results": DIFFERING},
        {"n": 3, "errors": RECORDS},
        {"n": 40, "results": [{"human": 1, "judge": 0.9}, {"human": 0, "judge": 0.2}]},
    ],
)
def test_one_sign_of_a_selection_is_not_enough(document):
    assert Loaded(document).rows


def test_two_flags_among_many_are_not_two_sides_that_always_differ():
    def summary(flags):
        results = [{flag: (row + at) % 2 == 0 for at, flag in enumerate(flags)} for row in range(6)]
        return {"total": 40, "results": results}

    flags = ["short", "long", "cited", "polite", "formal"]
    assert len(Loaded(summary(flags)).rows) == 6
    assert "differ (6 of 40)" in refusal(summary(flags[:2]))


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
