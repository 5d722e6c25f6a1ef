"""Cells that look like ratings and are none, and grades that are written in words."""

import pytest

from unit.ratings.checking import (
    Page,
    check,
    confirmed,
    judge,
    refusal,
)

SCORES = [
    "pass,0.9",
    "fail,0.2",
    "pass,0",
    "pass,0.8",
    "fail,0.1",
    "fail,0",
    "fail,0.7",
    "pass,1.0",
]


@pytest.mark.parametrize(
    ("name", "fine", "crashed"),
    [
        ("judge_failed", "false", "true"),
        ("used_fallback", "0", "1"),
        ("parse_ok", "True", "False"),
        ("judge_status", "ok", "no_score"),
        ("status", "success", "timeout"),
        ("judge_error", "", "the quota is used up"),
        ("error", "", "RateLimitError: 429"),
    ],
)
def test_a_crash_that_another_column_records_is_left_out(name, fine, crashed):
    rows = [f"{row},{crashed if row.endswith(',0') else fine}" for row in SCORES]
    text = " / ".join([f"human,judge_score,{name}", *rows])
    result = judge(text)
    assert (result.left_out, result.counts) == (2, [[3, 0], [1, 2]])
    page = Page(text)
    page.confirm()
    assert page.roles("crash") == [name]
    assert judge(text, choices={"sources": [{"columns": {name: {"role": "none"}}}]}).left_out == 0


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("judge_failed", "false true false true"),
        ("status", "ok failed ok failed"),
        ("error", "- wrong_date - rude"),
        ("error_type", "- timeout - rude"),
    ],
)
def test_a_column_that_only_repeats_or_explains_the_verdict_is_no_crash(name, cells):
    rows = ["pass,pass", "fail,fail", "fail,pass", "pass,fail"]
    lines = map("{},{}".format, rows, cells.split())
    assert judge(" / ".join([f"human,judge_verdict,{name}", *lines])).counts == [[1, 1], [1, 1]]


def test_a_reason_that_opens_as_a_crash_takes_its_verdict_away():
    result = judge(
        "human,judge,reasoning / pass,pass,It gives the right date. / "
        "fail,fail,There is an error in the total. / fail,pass,It is polite and complete. / "
        "pass,pass,All three steps are there. / fail,fail,judge_error: the quota is used up / "
        "fail,fail,RateLimitError: 429"
    )
    assert (result.left_out, result.counts) == (2, [[2, 0], [1, 1]])


@pytest.mark.parametrize("crash", ["ERROR", "[ERROR] no key"])
def test_a_judge_that_crashed_on_every_row_is_said_to_have(crash):
    rows = [
        f"{key},{label},{crash},false,AuthError: no key"
        for key, label in enumerate(["PASS", "FAIL"] * 2)
    ]
    message = refusal(" / ".join(["id,true_label,predicted_label,success,error", *rows]))
    assert "“predicted_label” crashed on every row" in message


@pytest.mark.parametrize("word", ["excluded", "skip", "TODO", "not_rated"])
def test_a_row_that_the_person_set_aside_is_a_gap(word):
    result = judge(f"human,judge / 1,1 / 0,0 / 1,1 / 0,1 / 0,0 / {word},1 / {word},0")
    assert (result.left_out, result.counts) == (2, [[2, 0], [1, 2]])
    assert result.kappa.value == pytest.approx(8 / 13)


@pytest.mark.parametrize("rows", ["partial,pass", "skip,skip"])
def test_a_word_that_rates_or_that_both_sides_use_stays_a_verdict(rows):
    assert judge(f"human,judge / pass,pass / fail,fail / {rows}").compared == 3


def test_a_column_that_names_other_columns_holds_no_ratings():
    message = refusal(
        "item_id,lead_annotator,ann@example.org,bo@example.org,judge / "
        "1,ann@example.org,yes,yes,yes / 2,ann@example.org,no,no,yes / 3,ann@example.org,no,no,no"
    )
    assert "“ann@example.org” and “bo@example.org”" in message


@pytest.mark.parametrize(
    ("text", "kappas"),
    [
        (
            "id,hand_label,judge_label,hand_polite,judge_polite / 1,refund,refund,yes,yes / "
            "2,swap,refund,no,no / 3,swap,swap,yes,no / 4,refund,refund,no,no",
            [0.5, 0.5],
        ),
        (
            "id,gold_label,gpt-5_t0.0,qwen3_8b_t0.0 / c1,supported,supported,unclear / "
            "c2,refuted,refuted,unclear / c3,unclear,supported,unclear / "
            "c4,refuted,refuted,refuted",
            [0.6, 3 / 11],
        ),
    ],
)
def test_names_that_leave_no_doubt_bring_no_question(text, kappas):
    assert [one.kappa.value for one in check(text).judges] == pytest.approx(kappas)


def test_two_names_that_share_a_word_are_right_once_confirmed():
    text = "student,expected_mark,model_mark / 1,2,2 / 2,3,3 / 3,0,1 / 4,3,3 / 5,1,1 / 6,2,3"
    assert confirmed(text).judges[0].kappa.value == pytest.approx(7 / 13)


WORDS = ["Poor", "Fair", "Good", "Very good", "Excellent"]
SPELLINGS = {
    "number": "{0}",
    "word": "{1}",
    "dash": "{0} - {1}",
    "colon": "{0}: {1} on the whole",
    "brackets": "{1} ({0})",
    "fraction": "{0}/5",
}


@pytest.mark.parametrize(
    ("human", "its"),
    [
        *((way, "number") for way in SPELLINGS),
        ("word", "word"),
        ("dash", "dash"),
        ("number", "dash"),
    ],
)
def test_grades_in_words_are_a_scale(human, its):
    pairs = [(1, 1), (2, 3), (3, 3), (4, 2), (5, 5), (5, 4)]
    rows = [
        f"{SPELLINGS[human].format(h, WORDS[h - 1])},{SPELLINGS[its].format(j, WORDS[j - 1])}"
        for h, j in pairs
    ]
    result = judge(" / ".join(["human,judge", *rows]))
    assert (result.compared, result.agreement.value) == (6, 0.5)
    assert result.scale.mean_difference == pytest.approx(-2 / 6)


@pytest.mark.parametrize(
    "labels", [["1 - billing", "2 - refund", "3 - login"], ["good", "ok", "bad"]]
)
def test_numbered_categories_and_plain_verdicts_are_no_scale(labels):
    assert judge(" / ".join(["human,judge", *(f"{x},{x}" for x in labels)])).scale is None
