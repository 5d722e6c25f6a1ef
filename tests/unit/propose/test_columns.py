"""Which column is whose. Where two readings are plausible, the user is asked."""

import json

import pytest

from unit.ratings.checking import (
    Page,
    asked,
    check,
    confirmed,
    judge,
    notes,
    refusal,
)


def under(header):
    """Each column has both verdicts, and no two columns have the same."""
    width = header.count(",") + 1
    rows = [["fail" if row in (at, 7) else "pass" for at in range(width)] for row in range(8)]
    return " / ".join([header, *map(",".join, rows)])


@pytest.mark.parametrize(
    ("header", "humans", "judges"),
    [
        ("JUDGE,Human", "Human", "JUDGE"),
        ("label,verdict", "label", "verdict"),
        ("pred,gold", "gold", "pred"),
        ("ground_truth,llm_judge", "ground_truth", "llm_judge"),
        ("expected,verdict", "expected", "verdict"),
        ("y_true,y_pred", "y_true", "y_pred"),
        ("human,mistral", "human", "mistral"),
        ("human,gpt4,claude", "human", "gpt4 claude"),
        ("human,gpt4,mistral", "human", "gpt4 mistral"),
        ("annotator1,annotator2,judge", "annotator1 annotator2", "judge"),
        ("human,llm,judge_agrees", "human", "llm"),
        ("human,judge_verdict,judge_matches_human", "human", "judge_verdict"),
    ],
)
def test_usual_names_need_no_question(header, humans, judges):
    page = Page(under(header))
    assert (page.call("read")["problem"], page.call("read")["doubts"]) == (None, [])
    assert (page.roles("human"), page.roles("judge")) == (humans.split(), judges.split())


@pytest.mark.parametrize(
    ("header", "criteria"),
    [
        ("human_tone,judge_tone,human_accuracy,judge_accuracy", ["tone", "accuracy"]),
        ("Tone (human),Tone (LLM),Facts (human),Facts (LLM)", ["tone", "facts"]),
        *(
            (f"human_tone,judge_tone,human_{word},judge_{word}", ["tone", word])
            for word in ("reasoning", "cost", "match", "confidence", "answer", "summary")
        ),
        ("human_q1,judge_q1,human_q2,judge_q2", ["q1", "q2"]),
        ("human,judge,human_tone,judge_tone", ["overall", "tone"]),
    ],
)
def test_columns_that_pair_up_by_criterion_are_separate_checks(header, criteria):
    report = check(f"{header} / pass,pass,fail,pass / fail,fail,pass,pass / fail,fail,pass,fail")
    assert [result.criterion for result in report.judges] == criteria
    assert [result.counts for result in report.judges] == [[[1, 0], [0, 2]], [[1, 1], [1, 0]]]
    assert (report.people, report.comparisons) == (None, None)


def test_named_people_are_grouped_by_the_criterion_that_they_rated():
    humans, judges = ["ann_tone", "bob_tone", "ann_facts", "bob_facts"], ["ai_tone", "ai_facts"]
    report = check(under(",".join(humans + judges)), human=humans, judge=judges)
    assert [(j.criterion, j.people.raters) for j in report.judges] == [("tone", 2), ("facts", 2)]


def test_ratings_that_were_passed_over_are_named():
    text = under("gold,human,judge,gpt4")
    assert "“gold” and “gpt4”" in notes(check(text), "other-ratings")


def test_every_column_has_a_role_and_a_reason():
    report = check("id,human,judge,reason,lang / a,pass,fail,It is all quite wrong,en")
    assert [c.role for c in report.reading.columns] == ["id", "human", "judge", "reason", "none"]
    assert all(column.why for column in report.reading.columns)


def test_a_column_that_counts_the_rows_is_no_judge():
    assert "verdict" in refusal("idx,human / 0,1 / 1,2 / 2,0 / 3,2")


def test_a_judges_score_and_reason_are_not_more_judges():
    report = check(
        "human,judge_verdict,judge_score,judge_reason / pass,pass,0.9,It is all there / "
        "fail,fail,0.2,The date is not right"
    )
    assert ([j.name for j in report.judges], report.reading.notes) == (["judge_verdict"], [])


def test_without_a_header_the_person_comes_first_unless_the_cells_say_not():
    report = check("pass,fail,a note / fail,fail, / pass,pass,")
    assert report.judges[0].counts == [[1, 1], [0, 1]]
    assert notes(report, "by-position")
    assert confirmed("1,pass,fail / 2,fail,fail / 3,pass,pass").judges[0].counts == [[1, 1], [0, 1]]


def test_a_wrong_column_is_refused_with_the_right_ones():
    text = under("human,judge")
    assert "The columns are “human” and “judge”" in refusal(text, judge="jugde")
    assert "no column “3”" in refusal(text, judge=3)
    assert "chosen as both" in refusal(text, human=1, judge="human")


@pytest.mark.parametrize("kind", ["BOOLEAN", "NUMERIC"])
@pytest.mark.parametrize(("source", "flag"), [("EVAL", "human"), ("ANNOTATION", "judge")])
def test_a_langfuse_score_of_unknown_source_is_asked_about(source, flag, kind):
    scores = [
        {"id": f"{name}{at}", "traceId": f"t{at}", "name": name, "source": by, "value": value}
        | {"dataType": kind, "stringValue": str(bool(value)) if kind == "BOOLEAN" else None}
        for name, by in (("quality", source), ("thumbs", "API"))
        for at, value in enumerate([1, 0, 1])
    ]
    text = json.dumps(scores)
    assert "“thumbs (API)”" in str(asked(text))
    assert judge(text, **{flag: "thumbs (API)"}).counts == [[2, 0], [0, 1]]


def test_a_refusal_says_what_the_columns_really_hold():
    assert "judged in both orders" in refusal("human,judge,other / A,A, / A,B,", swapped="other")
    assert "“judge” gives numbers" in refusal("human,judge / B+,4 / C,2 / A,5")


@pytest.mark.parametrize(
    ("header", "humans", "judges"),
    [
        ("alice,bob", "alice", "bob"),
        ("sam,judge", "sam", "judge"),
        ("human,sam", "human", "sam"),
        ("human,a,b", "human", "a"),
        ("label,gpt4_verdict,qwen_verdict", "label", "gpt4_verdict qwen_verdict"),
        ("human_anna,human_ben,judge_big,judge_mid", "human_anna human_ben", "judge_big judge_mid"),
        ("human,llm,judge_correct", "human", "llm judge_correct"),
        ("human_1,judge_1,human_2,judge_2", "human_1 human_2", "judge_1 judge_2"),
        ("human_tone,judge_tone,judge_accuracy", "human_tone", "judge_tone"),
        ("gold,annotator1,annotator2,judge", "gold annotator1 annotator2", "judge"),
    ],
)
def test_other_names_are_asked_about_with_the_likeliest_reading(header, humans, judges):
    choices = asked(under(header)).choices
    assert (choices["human"], choices["judge"]) == (humans.split(), judges.split())


@pytest.mark.parametrize(
    ("text", "rival"),
    [
        ("human_reviewed,label,judge / true,pass,pass / true,fail,fail", "label"),
        ("annotator,rating,judge / 1,4,4 / 2,5,4 / 3,2,2", "rating"),
        ("expected,sam,judge / no,pass,pass / yes,fail,fail", "sam"),
        ("verdict,judge_correct / pass,true / fail,true", "verdict"),
        (under("human_tone,human_accuracy,judge"), "human_accuracy"),
        (under("human_old,human_new,judge"), "human_new"),
        (under("expected,actual"), "actual"),
    ],
)
def test_a_name_that_may_mislead_gives_no_figure_unasked(text, rival):
    assert f"“{rival}”" in refusal(text)


@pytest.mark.parametrize(("setting", "value"), [("judge_version", 3), ("judge_threshold", 0.5)])
def test_a_judges_setting_is_not_its_verdict(setting, value):
    result = judge(f"human,score,{setting} / pass,0.9,{value} / fail,0.1,{value}")
    assert (result.name, result.counts) == ("score", [[1, 0], [0, 1]])


def test_a_judge_of_no_criterion_is_asked_about():
    humans, judges = ["human_tone", "human_facts"], ["judge_tone", "judge_facts", "judge_length"]
    question = asked(under(",".join(humans + judges)), human=humans, judge=judges)
    assert "Which of the criteria does “judge_length” rate?" in str(question)


def test_a_reading_that_lacks_a_side_names_the_flags_and_prints_no_dead_end():
    message = refusal("c1,c2 / pass,safe / fail,unsafe / pass,safe")
    assert ("--human and --judge" in message, "choices=" in message) == (True, False)


@pytest.mark.parametrize("note", ["", "the same"])
def test_names_that_are_also_ratings_are_asked_about_whatever_stands_beside_them(note):
    rows = f"x,y,note / pass,fail,{note} / fail,pass,{note} / pass,pass,{note}"
    assert "could be names or ratings" in refusal(rows)
