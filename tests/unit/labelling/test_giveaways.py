"""Which columns would tell a rater the verdict. The rows are made up."""

import json
from random import Random

import pytest

from judgewise.propose.verdict_leaks import named_for_a_remark, named_for_judging, why_values_tell
from unit.ratings.checking import Page

VERDICTS = ["fail" if row % 4 == 0 else "pass" for row in range(40)]


def column(failed, passed):
    return [(failed if v == "fail" else passed).format(row) for row, v in enumerate(VERDICTS)]


@pytest.mark.parametrize(
    "name", ["grader_comment", "eval_notes", "why", "failure_mode", "judgeOutput", "a.human"]
)
def test_a_name_can_say_that_a_column_judges(name):
    assert named_for_judging(name)


@pytest.mark.parametrize("name", ["feedback", "comment", "analysis", "thoughts"])
def test_a_name_can_say_that_a_column_remarks(name):
    assert named_for_a_remark(name)


@pytest.mark.parametrize(
    "name", ["diet", "model", "expected_answer", "correct_answer", "ground_truth", "human_message"]
)
def test_what_a_rater_needs_is_not_held_back_for_its_name(name):
    assert not named_for_judging(name)
    assert not named_for_a_remark(name)


@pytest.mark.parametrize(
    "cells",
    [
        column("too salty {}", ""),
        column("", "nicely done {}"),
        column("red", "green"),
        column("0.1{}", "0.8{}"),
        column("9{}.5", "1.{}"),
        column("Answer {} is wrong about it.", "Answer {} is acceptable."),
    ],
)
def test_values_that_follow_the_verdicts_tell(cells):
    assert why_values_tell(cells, [VERDICTS])


@pytest.mark.parametrize(
    "cell", ["It fails.", "Fine work. Verdict: PASS", json.dumps([{"by": "x", "verdict": 1}])]
)
def test_a_stated_verdict_tells_before_there_is_any_judge(cell):
    assert why_values_tell([cell] * 3, [])


def test_retrieved_passages_may_have_scores():
    passages = json.dumps([{"text": "a", "score": 0.9}, {"text": "b", "score": 0.7}])
    assert not why_values_tell([passages] * 40, [VERDICTS])


def test_a_field_on_which_the_verdict_often_turns_does_not_tell():
    diets = ["vegan" if row % 2 == 0 else "any" for row in range(40)]
    assert not why_values_tell(diets, [VERDICTS])


def test_columns_that_have_nothing_to_do_with_the_verdict_are_rarely_held_back():
    random, held_back = Random(3), 0
    for _ in range(300):
        rows, values = random.choice([12, 30, 100]), random.choice([2, 5, 1000])
        verdicts = random.choices(["pass", "fail"], [7, 3], k=rows)
        cells = [str(random.randrange(values)) if random.random() < 0.9 else "" for _ in verdicts]
        held_back += bool(why_values_tell(cells, [verdicts]))
    assert held_back <= 6


def test_the_first_rows_hide_a_text_of_unknown_origin_until_its_row_has_a_label():
    lines = [
        f"r{n},Where is order {n} now?,{label},fail,The reply {n} is far too curt to help anyone"
        for n, label in enumerate(["pass", "", "fail"])
    ]
    page = Page(" / ".join(["id,question,human,judge,findings", *lines]))
    _, labelled, waiting, _ = (line["cells"] for line in page.call("read")["lines"])
    assert labelled == lines[0].split(",")
    assert waiting == ["r1", "Where is order 1 now?", "", None, None]
