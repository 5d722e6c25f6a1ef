"""The rows that leave for the judge, and their way back."""

import csv
import io
import json
import zlib

import pytest

import judgewise
from judgewise.base.errors import InputError
from judgewise.base.jobs import finish
from judgewise.calls import blobs, prompt
from judgewise.prompt import labelled_rows
from unit.prompt.runs import BUILT, exported, folder_of, inputs

TABLE = """\
id,human,judge,question,answer,reason,note
007,pass,fail,When?,On Monday.,The judge's reason,The labeller's note
1.0,fail,pass,Where?,=1+1,The judge's reason,The labeller's note
c,,pass,Who?,Nobody.,The judge's reason,
d,fail,,Why?,"Two
lines",,
e,pass,pass,,,,
"""
ROWS = {
    "007": "question: When?\nanswer: On Monday.",
    "1": "question: Where?\nanswer: =1+1",
    "d": "question: Why?\nanswer: Two\nlines",
}


@pytest.fixture
def saved(tmp_path):
    def save(text, name="labels.csv"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


def test_labelled_rows_hold_no_label_verdict_reason_or_note(saved):
    assert labelled_rows(saved(TABLE)) == ROWS


def test_a_note_is_sent_if_it_is_chosen_or_is_the_only_text(saved):
    assert labelled_rows(saved(TABLE), text="note")["007"] == "The labeller's note"
    assert labelled_rows(saved("id,human,judge,note\na,pass,fail,Hello\n")) == {"a": "Hello"}


def test_labels_are_enough_before_there_is_any_judge(saved):
    table = "id,human,answer\na,pass,On Monday.\nb,,Never.\nc,fail,Soon.\n"
    assert labelled_rows(saved(table)) == {"a": "On Monday.", "c": "Soon."}


def test_rows_without_ids_go_by_hash_and_record_and_join_back_in_any_order(saved):
    table = "human,answer\npass,On Monday.\nfail,Soon.\nfail,Never.\n"
    rows = labelled_rows(saved(table))
    assert list(rows) == [f"r{zlib.crc32(table.encode()):08x}-{n}" for n in (1, 2, 3)]
    replies = [
        {"id": key, "judge": {"conditions": [{"condition": "A day", "verdict": verdict}]}}
        for key, verdict in zip(reversed(rows), ("fail", "pass", "pass"), strict=True)
    ]
    lines = "\n".join(json.dumps(r | {"judge": json.dumps(r["judge"])}) for r in replies)
    report = judgewise.check(saved(table), saved(lines, "new.jsonl"))
    assert json.loads(report.to_json())["judges"][0]["counts"] == [[1, 0], [1, 1]]


@pytest.mark.parametrize(
    ("table", "message"),
    [("human,judge\npass,fail\n", "no text"), ("judge,answer\npass,Soon.\n", "No row has both")],
)
def test_a_table_with_nothing_to_send_is_refused(saved, table, message):
    with pytest.raises(judgewise.InputError, match=message):
        labelled_rows(saved(table))


def test_too_many_rows_are_refused(saved):
    with pytest.raises(judgewise.InputError, match="50,001 rows, and at most 50,000"):
        labelled_rows(saved("human,judge,answer\n" + "pass,pass,Soon\n" * 50_001))


def picked(key, text, verdict="pass"):
    return {"id": key, "picked": True, "text": text, "verdict": verdict, "reason": ""}


def lines(given, draft=BUILT):
    return list(map(json.loads, exported(given, draft, "jsonl").splitlines()))


def test_the_page_sends_rows_labelled_blind_without_their_notes_and_no_example():
    label = {"row": "c", "author": "", "criterion": "", "label": "fail", "chosen": "random"}
    given = inputs(TABLE, edits={"labels": [label | {"note": "My own note"}]})
    examples = [
        picked("007", "Reworded since it was picked"),
        {"text": "question: Why? answer: Two lines", "verdict": "fail", "reason": ""},
    ]
    draft = BUILT | {"examples": examples}
    assert lines(given, draft) == [
        {"id": "1", "result": ROWS["1"]},
        {"id": "c", "result": "question: Who?\nanswer: Nobody."},
    ]
    summary = finish(prompt.rows(given, draft))["summary"]
    assert summary.endswith("Left out: 2 rows that the prompt quotes and 1 row with no text.")


@pytest.mark.parametrize(
    ("fields", "sent"), [(["answer"], {}), (None, {"question": False})], ids=["list", "format 1"]
)
def test_the_csv_has_the_chosen_columns_and_runs_no_formula(fields, sent):
    text = exported(inputs(TABLE, fields), BUILT | {"sent": sent}, "csv").decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text))) == [
        ["id", "result"],
        ["007", "On Monday."],
        ["1", "'=1+1"],
        ["d", "Two\nlines"],
    ]


MEALS = "id,human,judge,diet,request,recipe,why,failure_mode\n" + "".join(
    f"m{n},{'pass' if n % 3 else 'fail'},pass,{('vegan', 'any')[n % 2]},Dinner for {n} please,"
    f"Take {n} eggs and beat them,{',' if n % 3 else 'It has eggs in it,diet'}\n"
    for n in range(30)
)


def test_rows_and_examples_have_the_ticked_fields_and_no_other():
    meals = inputs(MEALS, ["diet", "request", "recipe"])
    draft = BUILT | {"examples": [picked("m0", "recipe: Take 0 eggs and beat them", "fail")]}
    text = finish(prompt.write(meals, draft))["prompt"]["sent"]["prompt"]
    assert (
        ">\ndiet: vegan\nrequest: Dinner for 0 please\nrecipe: Take 0 eggs and beat them\n<" in text
    )
    assert lines(meals, draft)[2] == {
        "id": "m3",
        "result": "diet: any\nrequest: Dinner for 3 please\nrecipe: Take 3 eggs and beat them",
    }


@pytest.mark.parametrize("more", ["", "\nAnd a line of my own"])
def test_an_unticked_field_is_in_no_picked_example_even_one_that_was_reworded(more):
    stored = f"request: Dinner for 1 please\nrecipe: Take 1 eggs and beat them{more}"
    draft = BUILT | {"examples": [picked("m1", stored)]}
    files = folder_of(inputs(MEALS, ["recipe"]), draft, "promptfoo")
    assert f"Take 1 eggs and beat them{more}\n</example" in files["prompt.j2"]
    assert "Dinner" not in "".join(files.values())


def test_with_one_text_column_a_row_that_repeats_an_example_is_left_out():
    table = "id,human,answer\na,pass,On Monday.\nb,pass,On  Monday.\nc,fail,Soon.\n"
    for example in (picked("a", "answer: On Monday."), picked("gone", "answer: On Monday.")):
        assert lines(inputs(table), BUILT | {"examples": [example]}) == [
            {"id": "c", "result": "Soon."}
        ]


def test_a_second_rounds_rows_hold_each_text_once():
    given = inputs(MEALS)
    first = lines(given)
    blobs.put("run", "\n".join(json.dumps(row | {"judge": "pass"}) for row in first).encode())
    given["sources"].append({"key": "run", "name": "run.jsonl", "added_as": "judge"})
    assert lines(given) == first


def test_a_program_is_asked_about_fields_of_unknown_origin(tmp_path):
    (path := tmp_path / "meals.csv").write_text(MEALS, "utf-8")
    with pytest.raises(InputError, match="may have written “diet” and “recipe”"):
        labelled_rows(path)
    assert labelled_rows(path, text="recipe")["m3"] == "Take 3 eggs and beat them"


def test_the_rows_with_no_label_come_too_if_asked_for(saved):
    every = ROWS | {"c": "question: Who?\nanswer: Nobody."}
    assert labelled_rows(saved(TABLE), with_unlabelled=True) == every
    assert labelled_rows(saved("id,answer\na,On Monday.\n"), with_unlabelled=True) == {
        "a": "On Monday."
    }
    given, draft = inputs(TABLE), BUILT | {"with_unlabelled": True}
    lines = map(json.loads, exported(given, draft, "jsonl").splitlines())
    assert {line["id"]: line["result"] for line in lines} == every
    assert finish(prompt.rows(given, draft))["summary"].startswith("4 rows to run it on")
