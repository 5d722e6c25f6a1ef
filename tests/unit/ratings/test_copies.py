"""Telling a new copy of the rows from other data, and finding each row in it."""

import random

import pytest

from judgewise.base.jobs import finish
from judgewise.calls import copies
from judgewise.calls.workspace import analysed
from unit.ratings.checking import Page

HEAD = "id,answer,human,judge"


def rows(count, topic="order"):
    return [
        f"{n},Your {topic} number {n} is on its way to you,{'pass' if n % 3 else 'fail'},0.{n % 7}"
        for n in range(1, count + 1)
    ]


def without_ids(lines):
    return [line.partition(",")[2] for line in lines]


def follow(old, new, wanted=()):
    remembered = finish(copies.remember(Page(" / ".join(old)).inputs, list(wanted), 1))
    return finish(copies.recognise(Page(" / ".join(new)).inputs, remembered))


def record_numbers(copy):
    return {int(a.split("-")[1]): int(b.split("-")[1]) for a, b in copy["moved"].items()}


def test_rows_keep_their_ids_in_a_longer_copy_with_a_mended_text():
    new = [HEAD, *rows(21)]
    new[5] = new[5].replace("way", "road")
    assert follow([HEAD, *rows(20)], new) == {
        "moved": {str(n): str(n) for n in range(1, 21) if n != 5},
        "changed": [],
        "split": None,
    }


def test_a_row_far_down_is_followed_when_it_is_asked_for():
    copy = follow([HEAD, *rows(500)], [HEAD, *rows(501)], wanted=["450", "nowhere"])
    assert ("450" in copy["moved"], "451" in copy["moved"]) == (True, False)
    assert "nowhere" not in copy["moved"]


@pytest.mark.parametrize("seed", range(5))
def test_rows_with_no_id_are_found_by_their_text_in_any_order(seed):
    head, *lines = without_ids([HEAD, *rows(30)])
    order = random.Random(seed).sample(range(30), 25)
    copy = follow([head, *lines], [head, *(lines[at] for at in order)])
    assert record_numbers(copy) == {old + 1: new + 1 for new, old in enumerate(order)}


def test_rows_with_the_same_text_stay_in_their_order():
    lines = ["human,judge,answer", *["pass,fail,I am sorry but I cannot help with that"] * 3]
    copy = follow(lines, [lines[0], "fail,fail,Here is another answer that is new", *lines[1:]])
    assert record_numbers(copy) == {1: 2, 2: 3, 3: 4}


def test_bare_ratings_are_matched_by_their_place():
    lines = ["human,judge", "pass,pass", "fail,pass", "fail,fail", "pass,fail"]
    assert record_numbers(follow(lines, [*lines, "pass,pass"])) == {n: n for n in range(1, 5)}
    assert follow(lines, [lines[0], *reversed(lines[1:])]) is None


@pytest.mark.parametrize("strip", [list, without_ids])
def test_other_texts_under_the_same_header_and_ids_are_other_data(strip):
    assert follow(strip([HEAD, *rows(20)]), strip([HEAD, *rows(20, "refund")])) is None


def test_a_column_whose_values_are_new_is_named():
    new = [line.replace(",0.", ",1") for line in rows(20)]
    copy = follow([HEAD, *rows(20)], [HEAD, *new])
    assert [rater.partition(":")[2] for rater in copy["changed"]] == ["judge"]


def under_header(lines, header_row, **edits):
    page = Page(" / ".join(lines), choices={"sources": [{"header_row": header_row}]})
    page.inputs["edits"] |= edits
    return page.inputs


def test_bare_ratings_are_found_one_place_on_when_the_header_becomes_a_row():
    lines = ["human,judge", *["pass,pass"] * 20, "fail,pass", *["pass,pass"] * 20]
    remembered = finish(copies.remember(under_header(lines, 1), [], 1))
    copy = finish(copies.recognise(under_header(lines, 0), remembered))
    assert record_numbers(copy) == {n: n + 1 for n in range(1, 42)}


@pytest.mark.parametrize("strip", [list, without_ids])
def test_no_row_changes_sides_when_the_header_goes_and_comes_back(strip):
    def test_rows(inputs):
        analysis = finish(analysed(inputs))
        answers = (analysis.dataset.table.rows.row(at) for at in range(analysis.whole.rows))
        held = (row for at, row in enumerate(answers) if analysis.hidden(at))
        return {cell for row in held for cell in row if cell.startswith("Your")}

    lines = strip([HEAD, *rows(300)])
    lock = {"seed": 3, "share": 0.5, "input": None, "test": [], "dev": [], "seen": 0, "scored": []}
    inputs = under_header(lines, 1, split=lock)
    drawn = test_rows(inputs)
    assert 100 < len(drawn) < 200
    for header_row in (0, 1):
        remembered = finish(copies.remember(inputs, [], 1))
        inputs = under_header(lines, header_row, split=lock)
        lock = lock | finish(copies.recognise(inputs, remembered))["split"]
        inputs["edits"]["split"] = lock
        assert test_rows(inputs) == drawn
