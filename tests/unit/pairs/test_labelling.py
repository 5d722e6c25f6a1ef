"""Pairs are dealt blind and in shuffled order, and each label is stored for the right output."""

import json
from random import Random

import pytest

from unit.labelling.desk import Desk
from unit.pairs.made_up import TRUE, as_csv, few_draws, pairs  # noqa: F401

MADE = pairs(Random(1), 80)
GOOD, POOR = "Here is the right answer", "I would rather not say"


def desk_of(outputs="answer_a,answer_b", spelt="A,B"):
    """Rows with no labels. The output that people would pick is plain from its text."""
    words = dict(zip("AB", spelt.split(","), strict=True))
    made = [
        (a, b, f"What is {n} doubled?", *(f"{text} to {n}." for text in texts), words[said])
        for n, (a, b, won, said) in enumerate(MADE)
        for texts in [(GOOD, POOR) if won == "A" else (POOR, GOOD)]
    ]
    return Desk(as_csv(made, f"id,model_a,model_b,question,{outputs},judge"))


def stored(row, labels=("A", "B")):
    """The label that the screen stores for a rater who picks the good output."""
    pressed = labels[GOOD in row["fields"][-1]["text"]]
    return row.get("exchanged", {}).get(pressed, pressed)


def dealt(desk, pool="random"):
    return [desk.ask("row", "", pool, f"r{n}") for n in range(len(MADE))]


@pytest.mark.parametrize(
    ("outputs", "spelt", "headers"),
    [
        ("answer_a,answer_b", "A,B", "answer_a,answer_b"),
        ("response_1,response_2", "model_a,model_b", "response_1,response_2"),
        ("baseline_output,candidate_output", "A,B", "Output A,Output B"),
    ],
)
def test_about_half_are_turned_round_and_the_label_is_of_the_output_picked(outputs, spelt, headers):
    rows, labels = dealt(desk_of(outputs, spelt)), spelt.split(",")
    assert 25 <= sum("exchanged" in row for row in rows) <= 55
    assert [stored(row, labels) for row in rows] == [labels[won == "B"] for _, _, won, _ in MADE]
    assert {",".join(f["header"] for f in row["fields"]) for row in rows} == {f"question,{headers}"}


@pytest.mark.parametrize("ranked", [True, False])
def test_no_system_is_named_even_if_its_column_is_ticked(ranked):
    desk = desk_of()
    desk.inputs["choices"] |= {} if ranked else {"system": []}
    desk.inputs["fields"] = ["model_a", "model_b", "question", "answer_a", "answer_b"]
    shown = json.dumps([desk.queue(), desk.ask("packet", "", "unlabelled", 80)])
    assert GOOD in shown
    assert not any(name in shown for name in TRUE)


def test_dealt_labels_count_for_the_ratings_and_picked_ones_do_not():
    desk = desk_of()
    rows = dealt(desk)
    desk.label(range(70), lambda n: stored(rows[n]))
    desk.label(range(70, 80), lambda n: stored(rows[n]), chosen="picked")
    in_a_file = Desk(as_csv([(a, b, won * (n < 70), s) for n, (a, b, won, s) in enumerate(MADE)]))
    ours, theirs = (one.report()["judges"][0] for one in (desk, in_a_file))
    assert ours["systems"] == theirs["systems"]
    assert all(system["rank"] for system in ours["systems"])
    assert "labels-not-blind" in [warning["code"] for warning in ours["warnings"]]


def test_a_first_label_that_differs_from_its_verdict_raises_no_question():
    desk = desk_of()
    desk.label([0], lambda _: "Tie")
    assert sum(system["labelled"] for system in desk.report()["judges"][0]["systems"]) == 2


def test_a_packets_labels_come_back_for_the_right_output():
    desk = desk_of()
    made = desk.ask("packet", "", "unlabelled", 80)["packet"]
    assert 25 <= sum("exchanged" in row for row in made["rows"]) <= 55
    labels = [{"row": r["id"], "label": stored(r)} for r in made["rows"]]
    about = {"question": made["question"], "fields": made["fields"], "labels": labels}
    merged = desk.merge(json.dumps({"judgewise_labels": 1, "author": "Sam", **about}))["labels"]
    assert {o["row"]: o["label"] for o in merged} == {f"r{n}": r[2] for n, r in enumerate(MADE)}


def test_earlier_labels_and_what_others_said_are_shown_in_the_order_seen():
    desk = desk_of()
    desk.label(range(80), lambda n: MADE[n][2])
    desk.label(range(80), lambda _: "Tie", author="Sam")
    rows = dealt(desk, "differing")
    for row in rows:
        assert row["said"][0]["text"] == "AB"[GOOD in row["fields"][-1]["text"]]
    hits = desk.ask("earlier", "", "")["found"]
    assert [hit["exchanged"] for hit in hits] == [row.get("exchanged", {}) for row in rows]


def test_outputs_keep_their_places_where_a_label_has_no_opposite():
    desk = desk_of()
    desk.set_question("own", "A, B, only A is safe")
    assert not any("exchanged" in row for row in dealt(desk))
