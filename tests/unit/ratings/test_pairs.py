"""Verdicts on pairs, in any spelling and in both orders."""

import json
import random

import pytest

import judgewise
from judgewise.read.tools.custom_ids import custom_id
from shared_files import shared
from unit.ratings.checking import (
    Page,
    asked,
    check,
    confirmed,
    judge,
    notes,
    refusal,
    table,
)
from unit.read.samples import chat

SPELLINGS = [
    ("A", "B", "tie"),
    ("A>B", "B>A", "A=B"),
    ("[[A>>B]]", "[[B>>A]]", "[[A=B]]"),
    ("model_a", "model_b", "tie (bothbad)"),
    ("Response 1", "Response 2", "Draw"),
    ("1", "2", "Tie"),
]
# The person's verdict and the judge's, as places in a spelling.
ROWS = [(0, 0), (0, 0), (0, 1), (1, 1), (1, 1), (1, 2), (2, 2), (2, 0)]
COUNTS = [[2, 1, 0], [0, 2, 1], [1, 0, 1]]


def spelt(ours, theirs, header="human,judge"):
    return table(header, *(f"{ours[human]},{theirs[verdict]}" for human, verdict in ROWS))


@pytest.mark.parametrize("ours", [*SPELLINGS, ("1", "2", "0")])
def test_sides_that_spell_a_pair_differently_are_compared(ours):
    for theirs in SPELLINGS:
        if theirs != ours:
            result = judge(spelt(ours, theirs, "gold,gpt4"))
            assert (result.labels, result.counts) == (["a", "b", "tie"], COUNTS), theirs


def test_strength_and_brackets_are_no_part_of_the_verdict():
    report = check("human,judge / A,[[A>>B]] / B,[[B>A]] / tie,[[A=B]] / B,[[A>B]]")
    (result,) = report.judges
    assert (result.compared, result.agreement.value) == (4, 0.75)
    assert result.kappa.value == pytest.approx(7 / 11)
    assert "“a>>b” or “a>b” is A" in notes(report, "pairs")


def test_c_is_a_tie_only_beside_a_side_that_says_tie():
    assert judge(spelt(SPELLINGS[0], ("[[A]]", "[[B]]", "[[C]]"))).counts == COUNTS
    assert judge(spelt("ABC", "ABC")).labels == ["a", "b", "c"]


def test_sides_that_share_a_spelling_keep_it():
    result = judge("human,judge / A>B,A>>B / A>>B,A>B / B>A,B>A")
    assert (result.labels, result.agreement.value) == (["a>>b", "a>b", "b>a"], pytest.approx(1 / 3))
    assert judge(spelt("120", "120")).labels == ["0", "1", "2"]


@pytest.mark.parametrize("rows", ["0,A / 1,B / 1,A", "0,A / 1,B / 2,B", "1,A / 2,B / 3,tie"])
def test_numbers_that_may_count_from_zero_or_be_grades_are_asked_about(rows):
    assert "share no label" in refusal(f"human,judge / {rows}")


def test_the_user_may_say_what_each_number_stands_for():
    same = {"0": "A", "1": "B", "2": "tie"}
    assert judge(spelt("012", SPELLINGS[0]), choices={"same": same}).counts == COUNTS


def test_a_lone_column_of_row_numbers_is_not_offered_as_the_judge():
    rows = table("idx,annotator1", *(f"{at},{at % 3}" for at in range(20)))
    assert "no column of a judge's verdicts" in refusal(rows)


def both_orders(header, *, slot, spelling="AB"):
    """Of 40 pairs, 30 get one winner in both orders, 8 the first shown and 2 the second."""
    runs = [(0, 0)] * 15 + [(1, 1)] * 15 + [(0, 1)] * 8 + [(1, 0)] * 2
    random.Random(0).shuffle(runs)
    judges = header.count(",") // 2
    rows = (
        f"{'AB'[at % 2]}" + f",{spelling[first]},{spelling[second ^ slot]}" * judges
        for at, (first, second) in enumerate(runs)
    )
    return table(header, *rows)


def position(result):
    found = result.position
    return found.consistent, found.first_both_times, found.second_both_times


@pytest.mark.parametrize("slot", [False, True])
@pytest.mark.parametrize("spelling", ["AB", ("A>B", "B>A"), "12"])
@pytest.mark.parametrize(
    "header",
    [
        "human,judge,judge_swapped",
        "human,llm_verdict,llm_reversed",
        "human,gpt4,gpt4_swapped,claude,claude_ba",
    ],
)
def test_each_judges_swapped_run_is_found_with_what_it_names(header, spelling, slot):
    judges = check(both_orders(header, slot=slot, spelling=spelling)).judges
    assert [position(each) for each in judges] == [(30, 8, 2)] * (header.count(",") // 2)


def test_a_swapped_run_may_be_inside_a_list():
    def judged(label, *decisions):
        return {"label": label, "judgments": [{"decision": each} for each in decisions]}

    rows = [judged("A>B", "A>B", "B>A")] * 6 + [judged("B>A", "B>A", "A>B")] * 6
    rows.append(judged("B>A", "A>B", "A>B"))
    runs = {"judge": "judgments.0.decision", "swapped": "judgments.1.decision"}
    (result,) = confirmed(json.dumps(rows), human="label", **runs).judges
    assert position(result) == (12, 1, 0)


def test_a_strong_win_and_a_slight_one_are_the_same_output():
    rows = "human,judge,other / A>B,A>>B,B>A / B>A,B>A,A>>B / A>B,A>B,A>>B"
    assert position(judge(rows, judge="judge", swapped="other", swapped_names_slot=True)) == (
        2,
        1,
        0,
    )


def test_a_named_run_that_seems_to_name_slots_is_asked_about():
    rows = both_orders("human,judge,other", slot=True)
    assert position(confirmed(rows, swapped="other").judges[0]) == (30, 8, 2)
    assert position(judge(rows, swapped="other", swapped_names_slot=False)) == (10, 15, 15)


def test_a_judge_that_always_picks_one_slot_is_not_passed_as_consistent_in_silence():
    rows = table("human,judge,judge_swapped", *["A,A,A", "B,A,A"] * 10)
    assert "or the slot" in str(asked(rows))
    said = [{"columns": {"judge_swapped": {"names_slot": True}}}]
    result = judge(rows, choices={"sources": said})
    assert position(result) == (0, 20, 0)


def test_a_swapped_run_that_is_named_for_none_of_several_judges_is_refused():
    rows = "human,gpt4,claude,other / A,A,B,B / B,B,B,A"
    assert "gpt4_swapped" in refusal(rows, judge=["gpt4", "claude"], swapped="other")


def test_a_batch_in_both_orders_names_slots():
    lines = [chat(custom_id(row, swapped=s), '{"verdict": "A"}') for row in "xy" for s in (0, 1)]
    result = judge("id,human / x,A / y,B", "\n".join(map(json.dumps, lines)).encode())
    assert position(result) == (0, 2, 0)


def test_a_workspace_keeps_each_swapped_run():
    page = Page(both_orders("human,gpt4,gpt4_swapped,claude,claude_ba", slot=True))
    page.confirm()
    assert page.roles("swapped") == ["gpt4_swapped", "claude_ba"]


def test_llmbar_gives_each_judges_position_bias_with_no_choices():
    judges = judgewise.check(shared("data/llmbar.csv")).judges
    assert [each.name for each in judges] == ["gpt4", "chatgpt", "falcon"]
    assert [position(each) for each in judges[:2]] == [(389, 20, 10), (276, 133, 10)]
