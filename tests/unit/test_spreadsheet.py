"""The CSV of disagreements says what the user's own file says."""

import csv

from unit.ratings.checking import Page


def exported(text, **choices):
    written = Page(text, choices=choices).call("export", "disagreements", True)
    return list(csv.DictReader(written.removeprefix("\ufeff").splitlines()))


def test_grades_are_written_as_they_were_given():
    words = "id,human,judge / a,poor,fair / b,fair,fair / c,good,poor"
    rows = exported(words, order=["poor", "fair", "good"])
    assert [(r["human"], r["judge"]) for r in rows] == [("poor", "fair"), ("good", "poor")]
    rows = exported("id,human,judge / a,1,2 / b,3,3 / c,5,3.5 / d,4,4")
    assert [(r["human"], r["judge"]) for r in rows] == [("1", "2"), ("5", "3.5")]


def test_a_row_with_no_id_goes_by_its_place():
    rows = exported("human,judge / pass,pass / pass,fail / fail,fail")
    assert rows == [{"id": "row 3", "human": "pass", "judge": "fail"}]


def test_an_id_that_repeats_is_kept_with_the_rows_place():
    lines = "a,old,pass,fail / b,old,fail,fail / a,new,pass,pass / b,new,fail,pass"
    rows = exported(f"id,system,human,judge / {lines}", system="system", id="id")
    assert [(row["id"], row["where"]) for row in rows] == [("a", "row 2"), ("b", "row 5")]
