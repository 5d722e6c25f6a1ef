"""What labels mean, given their column and the other side's."""

import pytest

from unit.ratings.checking import (
    check,
    confirmed,
    judge,
    notes,
    refusal,
    warnings,
)

PF = ["pass", "fail"]


def test_one_label_is_never_found_inside_another():
    result = judge(
        "human,judge / correct,CORRECT / incorrect,INCORRECT / incorrect,Not correct. / "
        "correct,**Incorrect** / partially correct,Partially correct / "
        "incorrect,partially correct / correct,Correct!"
    )
    assert result.labels == [*PF, "partially correct"]
    assert result.counts == [[2, 1, 0], [0, 2, 1], [0, 0, 1]]
    assert (result.agreement.value, result.kappa.value) == pytest.approx((5 / 7, 9 / 16))


def test_none_is_a_label_where_nobody_says_pass_or_fail():
    result = judge(
        "human,judge / None,None / None,minor / minor,minor / major,major / major,None / None,None"
    )
    assert (result.labels, result.compared) == (["major", "minor", "none"], 6)
    assert result.kappa.value == pytest.approx(11 / 23)


@pytest.mark.parametrize("rows", ["pass,pass / None,pass / fail,NA", "1,1 / None,3 / 2,NA"])
def test_none_is_a_gap_beside_verdicts_or_grades(rows):
    result = judge(f"human,judge / {rows}")
    assert (result.compared, result.left_out) == (1, 2)


def test_a_judge_that_gave_no_answer_is_left_out():
    report = check(
        "human,judge / pass,pass / fail,fail / fail,pass / pass,pass / "
        "fail,[ERROR] timed out after 1 retry / fail,#VALUE! / pass,NaN / null,null"
    )
    (result,) = report.judges
    assert (report.reading.rows, result.left_out, result.counts) == (8, 4, [[2, 0], [1, 1]])
    assert (result.kappa.value, result.failures_caught.value) == (0.5, 0.5)
    assert "the judge crashed: row 6" in notes(report, "left-out")


@pytest.mark.parametrize(
    "crash",
    [
        "Error: no",
        "RateLimitError: 429",
        "openai.APIError: verdict: pass",
        "Exception: 0",
        "Traceback (most recent call last): Verdict: fail",
    ],
)
def test_no_word_in_a_crash_is_a_verdict(crash):
    result = judge(f"human,judge / pass,pass / fail,fail / fail,{crash}")
    assert (result.counts, result.left_out) == ([[1, 0], [0, 1]], 1)


@pytest.mark.parametrize(
    ("one", "zero"),
    [
        ("1", "0"),
        ("1.0", "0.0"),
        ('"1,0"', '"0,0"'),
        ("1e+00", "0e+00"),
        ("1.000000000000000000e+00", "0.000000000000000000e+00"),
        ("100%", "0%"),
        ("\x1b[32mPASS\x1b[0m", "\x1b[1;31mfail\x1b[m"),
    ],
)
def test_pass_and_fail_are_found_however_a_program_wrote_them(one, zero):
    result = judge(f"human,judge / pass,{one} / pass,{zero} / fail,{zero}")
    assert (result.labels, result.counts) == (PF, [[1, 1], [0, 1]])


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        ("1,1 / 2,2 / 1,2", ["1", "2"]),
        ("1,1 / 3,2 / 2,3", ["1", "2", "3"]),
        ("1,1 / 0,0 / 2,1", ["0", "1", "2"]),
        ("1,1 / 1,2 / 1,3", ["1", "2", "3"]),
        ("1,0.9 / 0,0.2 / 1,1", PF),
    ],
)
def test_one_is_a_pass_only_where_it_is_no_point_on_a_scale(rows, labels):
    assert judge(f"human,judge / {rows}").labels == labels


def test_grades_against_verdicts_ask_for_a_threshold():
    text = "human,judge / 5,pass / 1,fail / 3,pass / 4,fail"
    assert "--threshold" in refusal(text)
    assert judge(text, threshold=4).counts == [[1, 1], [1, 1]]


def test_a_person_who_grades_is_not_pooled_with_one_who_labels():
    text = "human1,human2,judge / 5,pass,pass / 1,fail,fail / 2,fail,pass"
    assert "“human1” gives grades" in refusal(text)
    assert judge(text, threshold=3).counts == [[1, 0], [1, 1]]


def test_grades_on_two_scales_are_asked_about():
    assert "Are these two scales?" in refusal("human,judge / 5,0.9 / 1,0.2 / 3,0.4")
    assert "Are these two scales?" in refusal("human,judge / 5,9 / 1,2 / 3,4")
    assert judge("human,judge / 5,4 / 1,2 / 3,3").compared == 3


def test_a_stray_null_byte_is_no_part_of_a_label():
    result = judge("human,judge / " + "pass,pass / " * 99 + "fail,fail\x00")
    assert result.counts == [[99, 0], [0, 1]]


def test_grades_that_both_sides_write_as_fractions_stay_alike():
    assert judge("human,judge / 4/5,4/5 / 1/5,2/5").labels == ["1/5", "4/5", "2/5"]


def test_sides_that_share_no_label_ask_for_the_mapping():
    text = "human,judge / safe,pass / unsafe,fail / unsafe,pass"
    assert "--pass and --fail" in refusal(text)
    assert judge(text, passes="Safe", fails=["unsafe"]).counts == [[1, 0], [1, 1]]


def test_a_column_named_for_a_fault_is_asked_about():
    text = "human,is_hallucination / pass,no / pass,no / fail,yes"
    flipped = judge(text, judge=2, flip="is_hallucination")
    assert confirmed(text, judge=2).judges[0].counts == flipped.counts == [[2, 0], [0, 1]]
    assert "maybe-flipped" not in warnings(flipped)


def test_a_choice_that_changes_nothing_is_pointed_out():
    text = "human,judge,topic / pass,pass,a / fail,meh,b / fail,fail,a"
    assert "“mehh”" in notes(check(text, fails="mehh"), "label-not-found")
    assert "“topic” cannot be flipped" in refusal(text, flip="topic")
    assert notes(check(text, threshold=3), "threshold-not-used")
    assert not check(text, fails="MEH", flip="judge").reading.notes


def test_a_label_marked_as_missing_leaves_its_row_out():
    result = judge("human,judge / pass,pass / skip,fail / fail,fail", missing="skip")
    assert (result.counts, result.left_out) == ([[1, 0], [0, 1]], 1)


def test_fifty_labels_are_the_limit_and_numbers_have_none():
    def labelled(count):
        return " / ".join(["human,judge", *(f"kind{n},kind{n}" for n in range(count))])

    assert len(judge(labelled(50)).labels) == 50
    assert "more than 50 different labels, which is the limit. Row 52" in refusal(labelled(51))
    assert judge(" / ".join(["human,judge", *(f"pass,0.{n}" for n in range(99))])).compared == 99


@pytest.mark.parametrize("word", ["error", "TIMEOUT", "parse_error", "Request timed out."])
def test_a_bare_error_beside_pass_and_fail_is_a_crash(word):
    report = check(f"human,judge / pass,pass / fail,fail / fail,{word}")
    assert report.judges[0].counts == [[1, 0], [0, 1]]
    assert "the judge crashed: row 4" in notes(report, "left-out")


def test_error_stays_a_label_where_it_may_be_one():
    assert judge("human,judge / pass,pass / fail,fail / error,error").compared == 3
    assert judge("human,judge / pass,ok / fail,error / pass,ok").compared == 3
    mapped = judge("human,judge / pass,pass / fail,fail / fail,error", fails=["error"])
    assert mapped.counts == [[1, 0], [0, 2]]


def test_minus_one_off_the_scale_is_a_crash():
    assert judge("human,judge / 2,2 / 5,5 / 4,-1").left_out == 1
    assert judge("human,judge / pass,0.9 / fail,0.2 / pass,-1").counts == [[1, 0], [0, 1]]
    assert judge("human,judge / pass,0.9 / fail,-0.2 / fail,-1").left_out == 0
    assert judge("human,judge / 3,3 / -2,-1 / 1,1").left_out == 0


def test_a_zero_is_never_a_pass_because_of_a_minus_one():
    text = "human,judge / 1,1 / 0,0 / 1,-1"
    assert "“-1”, “0” and “1”" in refusal(text)
    assert judge(text, missing=["-1"]).counts == [[1, 0], [0, 1]]
