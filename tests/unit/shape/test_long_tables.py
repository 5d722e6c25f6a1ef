"""Long format and counts."""

import random

import pytest

from judgewise.ratings.items import RepeatedItems
from unit.ratings.checking import (
    check,
    confirmed,
    judge,
    notes,
    refusal,
)

COUNTED = "pass,pass,44 / pass,fail,2 / fail,pass,3 / fail,fail,1"


@pytest.mark.parametrize(
    ("header", "lines"),
    [
        ("id,epoch,rater,label", "{n},{run},human,{h} / {n},{run},judge,{j}"),
        ("id,epoch,criterion,human,judge", "{n},{run},tone,{h},{j} / {n},{run},facts,{h},{j}"),
    ],
)
def test_runs_that_often_conflict_are_asked_about_and_an_id_more_keeps_them_all(header, lines):
    said = ("pass", "fail")
    runs = [
        lines.format(n=n, run=run, h=said[n % 2], j=said[(n + (run and n < 6)) % 2])
        for n in range(40)
        for run in range(2)
    ]
    text = " / ".join([header, *runs])
    long = {"criterion": "criterion"} if "criterion" in header else {}
    assert "several lines for 6 ids" in refusal(text, id="id", **long)
    result = check(text, id=["id", "epoch"], **long).judges[0]
    assert (result.counts, result.clusters.count) == ([[37, 3], [3, 37]], 40)


def test_a_repeated_rating_counts_once_or_not_at_all():
    report = check(
        "item,rater,label / a,human,pass / a,judge,pass / a,judge,pass / b,human,fail / "
        "b,judge,fail / c,human,fail / c,judge,pass / c,judge,fail / d,judge,fail / d,human,pass"
    )
    (result,) = report.judges
    assert (result.counts, result.left_out) == ([[1, 1], [0, 1]], 1)
    assert result.kappa.value == pytest.approx(0.4)
    assert "(“a” and “c”)" in notes(report, "repeated-ratings")
    assert "(“c”)" in notes(report, "conflicting-ratings")


def test_long_format_under_any_names_is_read_when_they_are_given():
    text = "q,by whom,said / 1,ann,yes / 2,ann,no / 2,bot,yes / 1,bot,yes"
    layout = {"id": "q", "rater": "by whom", "label": "said"}
    assert judge(text, **layout, human="ann", judge="bot").counts == [[1, 0], [1, 0]]
    assert "--id and --label" in refusal(text, rater="by whom")
    assert "row 6 has no “q”" in refusal(f"{text} / ,ann,no", **layout)


def test_ratings_of_several_criteria_are_not_repeats():
    report = check(
        "item,rater,criterion,label / a,human,tone,pass / a,judge,tone,pass / a,human,facts,fail / "
        "a,judge,facts,fail / b,human,tone,fail / b,judge,tone,pass / b,human,facts,pass / "
        "b,judge,facts,pass"
    )
    found = {result.criterion: result.counts for result in report.judges}
    assert found == {"tone": [[1, 0], [1, 0]], "facts": [[1, 0], [0, 1]]}


def test_two_models_answers_to_one_question_are_two_items():
    result = judge(
        "item,rater,model,label / q,human,a,pass / q,judge,a,pass / q,human,b,fail / q,judge,b,pass"
    )
    assert result.counts == [[1, 0], [1, 0]]


def test_naming_both_sides_keeps_lines_that_only_say_who_labelled_them():
    report = check(
        "question,answer,reviewer,human,judge / Why?,So.,ann,pass,pass / Why?,Hm.,bob,fail,pass / "
        "Who?,Me.,bob,fail,fail / Who?,You.,ann,pass,pass",
        human="human",
        judge="judge",
        cluster=False,
    )
    assert (report.judges[0].counts, report.people) == ([[2, 0], [1, 1]], None)


@pytest.mark.parametrize("name", ["n", "num"])
def test_row_numbers_are_not_counts(name):
    assert judge(f"{name},human,judge / 1,pass,pass / 2,fail,fail / 3,pass,fail").compared == 3


def test_annotators_in_long_format_are_the_people_for_another_files_judge():
    people = "id,annotator,label / 1,ann,pass / 1,bob,pass / 2,ann,fail / 2,bob,fail"
    report = check(people, "id,judge / 2,pass / 1,pass")
    assert (report.people.raters, report.judges[0].counts) == (2, [[1, 0], [1, 0]])


@pytest.mark.parametrize("name", ["count", "n", "COUNT(*)", "count_star()", "f0_", "total"])
def test_counts_are_found_under_the_names_that_databases_give(name):
    result = judge(f"human,judge,{name} / {COUNTED}")
    assert result.counts == [[44, 2], [3, 1]]
    assert result.kappa.value == pytest.approx(38 / 163)


def test_batches_of_counts_add_up():
    assert judge(f"human,judge,count / {COUNTED} / {COUNTED}").counts == [[88, 4], [6, 2]]


@pytest.mark.parametrize("count", ["2.5", "-1", "", "many"])
def test_a_count_that_is_not_one_names_its_row(count):
    text = f"human,judge,n / pass,pass,4 / pass,fail,{count}"
    assert "Row 3 has the count" in refusal(text, count="n")


@pytest.mark.parametrize(
    "text", [",pass,fail / pass,44,2 / fail,3,1", "human,a,b,tie / a,9,1,0 / b,2,7,1 / tie,0,1,3"]
)
def test_a_cross_table_is_not_taken_for_rows(text):
    assert "human,judge,count" in refusal(text)


def test_repeated_items_are_counted_whether_or_not_the_ids_rise():
    draw = random.Random(3)
    for _ in range(300):
        ids = [str(number) for number in sorted(draw.sample(range(1200), 40))]
        for _ in range(draw.randrange(3)):
            ids.insert(draw.randrange(len(ids) + 1), draw.choice([*ids, "", ""]))
        items = RepeatedItems()
        for start in range(0, len(ids), 7):
            items.add(ids[start : start + 7])
        assert items.repeats == sum(bool(key) and key in ids[:at] for at, key in enumerate(ids))


def test_a_line_with_a_count_of_zero_does_not_make_a_scale_of_ones_and_zeros():
    found = judge("human,judge,n / 1,1,20 / 0,0,10 / 1,0,3 / 2,2,0", count="n")
    assert (found.labels, found.counts) == (["pass", "fail"], [[20, 3], [0, 10]])


@pytest.mark.parametrize(
    "files",
    [
        [
            "id,judge,human,verdict / a,big,pass,pass / a,small,pass,fail / "
            "b,big,fail,fail / b,small,fail,fail"
        ],
        [
            "id,human / a,pass / b,fail",
            "id,judge_model,verdict / a,big,pass / a,small,fail / b,big,fail / b,small,fail",
        ],
    ],
)
def test_judges_on_lines_of_their_own_are_never_pooled(files):
    counts = {result.name: result.counts for result in confirmed(*files).judges}
    assert counts == {"big": [[1, 0], [0, 1]], "small": [[0, 1], [0, 1]]}


def test_naming_both_sides_keeps_each_judges_lines_as_rows():
    result = judge(
        "id,judge_model,human,verdict / a,big,pass,pass / a,small,fail,fail / "
        "b,big,fail,fail / b,small,fail,fail",
        human="human",
        judge="verdict",
        cluster=False,
    )
    assert result.counts == [[1, 0], [0, 3]]


def test_numbers_that_may_be_counts_are_asked_about():
    assert confirmed(f"human,judge,size / {COUNTED}").reading.rows == 50


def test_any_column_may_be_chosen_as_the_counts():
    assert check(COUNTED, count=3).reading.rows == 50


def test_every_unnamed_rater_of_an_item_counts():
    people = "id,human / " + " / ".join(
        f"{n},{x}" for n in range(9) for x in ("fail", "pass", "pass")
    )
    verdicts = "id,judge / " + " / ".join(f"{n},pass" for n in range(9))
    report = check(people, verdicts, id="id", label="human")
    assert (report.people.raters, report.judges[0].counts) == (3, [[9, 0], [0, 0]])
