"""The list of the fields that a rater may see."""

import json

import pytest

from unit.labelling.desk import BARE, Desk, fails_every, rows, text


def with_column(name, failed, passed):
    def line(n):
        return f"{text(n)},{fails_every(4, n)},{(passed if n % 4 else failed).format(n)}"

    return Desk(rows(f"question,answer,verdict,{name}", line))


@pytest.mark.parametrize(
    "name", ["feedback", "comment", "grader_comment", "eval_notes", "analysis", "thoughts", "misc"]
)
def test_the_judges_own_words_are_never_on_the_card(name):
    desk = with_column(name, "It fails.", "It is fine.")
    assert {f["header"] for row in desk.queue()["rows"] for f in row["fields"]} == {
        "question",
        "answer",
    }


@pytest.mark.parametrize("name", ["why", "failure_mode", "extra"])
def test_a_column_that_is_filled_only_for_failures_is_held_back(name):
    assert with_column(name, "too curt {}", "").shown() == ["question", "answer"]


@pytest.mark.parametrize("name", ["findings", "thinking", "raw_response", "理由", "completion"])
def test_a_field_of_unknown_origin_starts_unticked(name):
    said = "It covers what was asked in {} words"
    assert with_column(name, said, said).shown() == ["question", "answer"]


@pytest.mark.parametrize("pair", ["chosen,rejected", "baseline_output,candidate_output"])
def test_both_outputs_of_a_pair_are_shown(pair):
    def row(n):
        return f"Where is order {n}?,It left on day {n}.,It is lost {n}.,{fails_every(4, n)}"

    assert Desk(rows(f"prompt,{pair},judge", row)).shown() == ["prompt", *pair.split(",")]


def test_a_card_keeps_its_indentation_and_is_known_by_its_words_in_any_script():
    said = '"[{""role"": ""user"", ""content"": ""O\\u00f9 est-il?""}]"'
    desk = Desk(rows("messages,output", lambda n: f'{said},"    return {n} * x"'))
    card = desk.queue()["rows"][0]
    assert card["gist"] == "Où est-il?"
    assert card["fields"][1]["text"].startswith("    return ")


def test_a_short_field_is_shown_where_nobody_has_rated_the_file():
    desk = Desk(rows("diet,question,answer", lambda n: f"{'vegan' if n % 3 else 'any'},{text(n)}"))
    assert desk.shown() == ["diet", "question", "answer"]


def test_the_only_text_is_shown_though_it_is_called_a_comment():
    desk = Desk(
        rows("comment,judge", lambda n: f"You are post number {n} today,{fails_every(4, n)}")
    )
    assert desk.shown() == ["comment"]


def test_rows_with_no_text_show_their_id():
    assert Desk(rows("judge", lambda n: fails_every(4, n))).shown() == ["id"]


def test_what_came_with_the_verdicts_is_held_back():
    verdicts = rows(
        "verdict,summary", lambda n: f"{fails_every(4, n)},About order {n} and its depot"
    )
    assert Desk(BARE, ("judge", verdicts)).shown() == ["question", "answer"]


def test_what_is_nested_beside_a_verdict_is_held_back():
    records = (
        {
            "id": n,
            "answer": f"Order {n} left.",
            "gpt4": {"verdict": fails_every(4, n), "tone": "dry"},
        }
        for n in range(40)
    )
    assert Desk("\n".join(map(json.dumps, records))).shown() == ["answer"]


def test_a_confirmed_list_is_kept_when_a_file_adds_columns():
    desk = Desk(BARE)
    desk.inputs["fields"] = ["answer", "verdict"]
    desk.add("judge", rows("answer,verdict,topic", lambda n: f"Other {n},{fails_every(4, n)},post"))
    (field,) = desk.queue()["rows"][0]["fields"]
    assert field["header"] == "answer"
    assert "depot" in field["text"]


def test_a_long_text_is_not_cut():
    long = "word " * 40_000 + "end"
    desk = Desk(rows("answer", lambda n: f"{n} {long}", 3))
    assert desk.queue()["rows"][0]["fields"][0]["text"].endswith(long)


def test_a_rating_deep_inside_a_field_is_held_back_but_a_tools_arguments_are_not():
    call = {"role": "assistant", "content": [{"type": "tool_use", "input": {"label": "urgent"}}]}
    records = (
        {"id": n, "messages": [call], "results": [{"swap": {"cost": n, "winner": "1"}}] * (n + 1)}
        for n in range(20)
    )
    desk = Desk("\n".join(map(json.dumps, records)), choices={"sources": [{"each": []}]})
    assert desk.shown() == ["messages"]


def test_the_judged_text_is_shown_though_it_is_nested_beside_a_label():
    records = (
        {"item": {"question": f"Where is order {n} now?", "human": fails_every(4, n)}, "run_id": n}
        for n in range(20)
    )
    assert Desk("\n".join(map(json.dumps, records))).shown() == ["item.question"]
