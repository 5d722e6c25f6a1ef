"""Several files side by side. No row is dropped, multiplied or mismatched without a word."""

import json
import random
from collections import Counter

import pandas as pd
import pytest

import judgewise
from judgewise.propose.unconfirmed import UnconfirmedError
from shared_files import ROOT, shared
from unit.ratings.checking import (
    asked,
    check,
    confirmed,
    judge,
    notes,
    refusal,
)

HUMANS = "id,human / 1,pass / 2,fail / 3,pass"
BY_ID = [[1, 1], [0, 1]]


def test_naming_both_of_a_files_ids_chooses_neither():
    verdicts = "id,item_id,judge / 1,3,fail / 2,1,pass / 3,2,fail"
    with pytest.raises(UnconfirmedError, match="and not by “item_id”"):
        check(HUMANS, verdicts, id=["id", "item_id"])
    assert check(HUMANS, verdicts, id="item_id").judges[0].counts == BY_ID


def test_unmatched_ids_are_left_out_and_named():
    report = check(f"{HUMANS} / 9,fail", "id,judge / 3,fail / 2.0,fail / 1,pass / 4,pass")
    assert (report.reading.rows, report.judges[0].counts) == (5, BY_ID)
    assert "missing from file 2 (1): “9”" in notes(report, "unmatched-ids")
    assert "only in file 2 (1): “4”" in notes(report, "unmatched-ids")


def test_repeats_count_once_or_not_at_all_and_blank_ids_match_nothing():
    verdicts = "id,judge / 3,fail / ,fail / 1,pass / 1,fail / 2,fail / 2,No"
    report = check(f"{HUMANS} / ,fail", verdicts)
    assert (report.judges[0].counts, report.judges[0].left_out) == ([[0, 1], [0, 1]], 3)
    assert "(“1”)" in notes(report, "conflicting-ratings")


def test_an_id_that_repeats_gives_way_to_one_that_names_the_row():
    rows = "user_id,question,{} / u1,Why is it late?,pass / u1,Who is it for?,{} / u2,When?,fail"
    assert judge(rows.format("human", "pass"), rows.format("judge", "fail")).counts == BY_ID


def test_one_question_for_several_models_is_joined_on_both():
    report = check(
        "id,model,human / 1,a,pass / 1,b,fail / 2,a,pass",
        "id,model,judge / 2,b,pass / 2,a,fail / 1,b,fail / 1,a,pass",
        cluster=False,
    )
    assert (report.judges[0].counts, report.judges[0].left_out) == (BY_ID, 1)
    assert "“id” and “model”" in notes(report, "joined")


@pytest.mark.parametrize(
    "files",
    [
        ("human / pass / fail / pass", "judge / pass / fail / fail"),
        (HUMANS, "judge / pass / fail / fail"),
        (",human / 0,pass / 1,fail / 2,pass", ",judge / 0,pass / 1,fail / 2,fail"),
        (HUMANS, "id,judge / 0,pass / 1,fail / 2,fail"),
        ("human / pass /  / fail / pass", "judge / pass /  / fail / fail"),
    ],
)
def test_rows_meet_in_order_only_once_that_is_confirmed(files):
    assert "in the same order?" in str(asked(*files))
    assert confirmed(*files).judges[0].counts == BY_ID


def test_a_data_frames_row_numbers_join_when_they_are_chosen():
    files = ",human / 0,pass / 1,fail / 2,pass", ",judge / 1,no / 2,no / 0,yes"
    assert judge(*files, id=1).counts == BY_ID


def test_two_files_of_labels_ask_whose_they_are():
    files = HUMANS.replace("human", "label"), "id,label / 3,fail / 2,fail / 1,pass"
    assert "“label (file 1)”" in refusal(*files)
    assert judge(*files, human="label", judge="label").counts == BY_ID
    assert judge(*files, human="label (file 2)", judge=2).counts == [[1, 0], [1, 1]]


def test_a_label_that_only_a_later_file_has_is_kept():
    files = "id,human / 1,pass / 2,fail", HUMANS, "id,judge / 1,pass / 2,fail / 3,fail"
    assert confirmed(*files).judges[0].counts == BY_ID


def test_a_fault_names_its_file():
    assert refusal(HUMANS, b"%PDF-1.4").startswith("File 2:")


@pytest.mark.parametrize("export_first", [True, False])
def test_each_epoch_of_an_export_gets_its_samples_label(export_first):
    log = json.loads(shared("exports/inspect.json").read_text())
    sample = log["samples"][0] | {"metadata": {}}
    log["samples"] = [
        sample | {"id": key, "epoch": epoch, "scores": {"grader": {"value": value}}}
        for epoch, values in enumerate(["CIC", "CCI"], start=1)
        for key, value in zip([1, 2, 3], values, strict=True)
    ]
    export = json.dumps(log).encode()
    assert "second file" in refusal(export)
    report = check(*((export, HUMANS) if export_first else (HUMANS, export)), cluster=False)
    assert report.judges[0].counts == [[3, 1], [1, 1]]
    assert notes(report, "joined-to-repeats")


def test_an_export_is_joined_to_labels_on_the_users_own_id():
    results = json.loads(shared("exports/promptfoo.json").read_text())
    labels = ["ticket,human"]
    for result in results["results"]["results"]:
        key, own = f"T{result['testIdx']}", [result["vars"], result["testCase"]["vars"]]
        labels.insert(1, f"{key},{result['vars']['human']}")
        for variables in own:
            del variables["human"]
            variables["ticket"] = key
    assert judge(json.dumps(results).encode(), " / ".join(labels)).counts == [[3, 0], [2, 2]]


@pytest.mark.parametrize("seed", range(15))
def test_a_join_gives_what_a_dictionary_would(seed):
    draw = random.Random(seed)
    sides = [
        [(0, "pass"), *((draw.randrange(1, 25), draw.choice(["pass", "fail"])) for _ in range(20))]
        for _ in range(2)
    ]
    said = [{key: {v for k, v in side if k == key} for key, _ in side} for side in sides]
    pairs = Counter((*h, *j) for key, h in said[0].items() if len(j := said[1].get(key, ())) == 1)
    files = [
        " / ".join([f"id,{name}", *(f"{key},{label}" for key, label in side)])
        for name, side in zip(["human", "judge"], sides, strict=True)
    ]
    try:
        report = check(*files)
    except UnconfirmedError as question:
        report = check(*files, choices=question.choices)
    assert report.reading.rows == len({*said[0], *said[1]})
    assert report.judges[0].counts == [
        [pairs[h, j] for j in ("pass", "fail")] for h in ("pass", "fail")
    ]


def test_a_lone_column_of_verdicts_is_a_judge_that_waits_for_labels():
    message = refusal("id,output,verdict / 1,It ships today,pass / 2,I do not know,fail")
    assert "verdicts from “verdict”, but no human labels" in message


def test_an_exports_judge_is_compared_with_the_tables_own():
    export = (ROOT / "tests/unit/prompt/fixtures/output.json").read_bytes()
    report = check("id,human,judge / 007,pass,pass / 1,fail,pass / 7,pass,fail", export)
    assert [found.name for found in report.judges] == ["judge (file 1)", "judge (file 2)"]
    assert report.judges[0].counts == [[1, 1], [1, 0]]


def test_ids_that_lost_their_zeros_are_named_as_the_cause():
    humans = "id,human / 7,pass / 10,fail"
    assert "leading zeros" in refusal(humans, "id,judge / 007,pass / 010,fail")
    assert "leading zeros" in notes(check(humans, "id,judge / 07,pass / 10,fail"), "unmatched-ids")


def test_a_headless_files_only_ratings_are_the_persons_beside_a_file_of_verdicts():
    (result,) = confirmed("a,1 / b,0 / c,1", "id,judge / c,fail / b,fail / a,pass").judges
    assert result.counts == [[1, 1], [0, 1]]


@pytest.mark.parametrize(
    ("ours", "theirs", "keys", "read"),
    [
        ("row,human / ", "row,judge / ", "123", check),
        ("question,human / ", "question,judge / ", ["Why?", "Who?", "When?"], check),
        ("id,human / ", "item_id,judge / ", "123", confirmed),
        ("id,human / ", "row,judge / ", "123", confirmed),
        ("ticket,human / ", "ref,judge / ", ["T1", "T2", "T3"], confirmed),
        ("", "", ["t1", "t2", "t3"], confirmed),
    ],
)
def test_a_shared_key_joins_at_once_under_one_name_and_else_when_confirmed(
    ours, theirs, keys, read
):
    a, b, c = keys
    files = f"{ours}{a},pass / {b},fail / {c},pass", f"{theirs}{b},fail / {c},fail / {a},pass"
    assert read(*files).judges[0].counts == BY_ID


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ((HUMANS, "judge / pass / fail"), {}, "2 rows against 3"),
        ((HUMANS, "id,judge / a,pass / b,fail / c,pass"), {}, "matches 0 of the 3 values"),
        ((HUMANS, "id,judge / 0,pass / 1,fail / 2,pass"), {"id": "id"}, "from 0, and one from 1"),
        (
            (
                "id,question,human / 1,Why?,pass / 2,Who?,no",
                "id,question,judge / 1,a,pass / 2,b,no",
            ),
            {},
            "“question” is different",
        ),
        (
            (HUMANS, "id,judge / 1,pass / 1,fail / 2,pass / 2,fail / 3,pass / 3,fail"),
            {},
            "the column that tells them apart",
        ),
    ],
)
def test_what_speaks_against_a_join_is_named_before_any_figure(files, options, cause):
    assert cause in refusal(*files, **options)


@pytest.mark.parametrize("rows", [2, 3, 12])
def test_two_data_frames_are_joined_on_their_index(rows):
    labels = ["pass", *["fail"] * (rows - 1)]
    frame = pd.DataFrame({"human": labels, "judge": labels})
    (result,) = judgewise.check(frame[["human"]], frame[["judge"]][::-1]).judges
    assert result.counts == [[1, 0], [0, rows - 1]]


def test_several_keys_may_be_named():
    files = "a,b,human / 1,x,pass / 1,y,fail / 2,x,pass", "b,a,judge / x,2,fail / y,1,no / x,1,yes"
    assert judge(*files, id=["a", "b"]).counts == BY_ID
