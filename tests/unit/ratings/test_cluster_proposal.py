"""Which column is proposed as the cluster, and which as the weight."""

import json

import pytest

from unit.ratings.checking import judge, refusal

LABELS = ("pass,pass", "fail,fail", "pass,pass", "fail,pass")


def lines(header, cells):
    rows = (f"{own},{LABELS[at // 3 % 4]}" for at, own in enumerate(cells))
    return "\n".join([f"{header},human,judge", *rows]).encode()


def cluster(*texts, **options):
    found = judge(*texts, **options).clusters
    return found and (found.column, found.count)


@pytest.mark.parametrize("name", ["id", "doc_id", "taskId", "conversation_id", "qid", "essay_id"])
def test_an_id_that_repeats_is_the_cluster(name):
    assert cluster(lines(name, (at % 15 for at in range(60)))) == (name, 15)


@pytest.mark.parametrize("name", ["requirement_id", "model_id", "run_id", "turn_id", "topic"])
def test_places_systems_and_categories_are_none(name):
    assert cluster(lines(name, (f"x{at % 20}" for at in range(60)))) is None


def test_a_constant_column_is_none_and_an_unusual_id_with_few_values_is_a_category():
    assert cluster(lines("doc_id,batch_id", (f"7,{at % 3}" for at in range(60)))) is None


def test_a_question_is_one_only_where_it_is_a_sentence():
    assert cluster(lines("question", (f"Is {at % 20} odd?" for at in range(60)))) == (
        "question",
        20,
    )
    assert cluster(lines("prompt", (f"v{at % 2}" for at in range(60)))) is None


def test_an_output_is_preferred_to_the_place_of_its_items():
    cells = (f"{at // 16},{at % 16}" for at in range(480))
    assert cluster(lines("output_id,item_id", cells)) == ("output_id", 30)


def test_few_values_are_asked_about_unless_they_are_the_groups():
    text = lines("task_id", (at % 14 for at in range(60)))
    assert "“task_id” has only 14 different values in 60 rows" in refusal(text)
    assert cluster(lines("task_id", (at % 14 for at in range(29)))) == ("task_id", 14)
    assert cluster(text, cluster="task_id") == ("task_id", 14)
    assert cluster(text, cluster=False) is cluster(text, by="task_id") is None


@pytest.mark.parametrize("padding", [0, 700], ids=["a small file", "a large one"])
@pytest.mark.parametrize("header", ["id,question", "doc_id,question"])
def test_repeats_are_seen_beyond_the_first_thousand_rows(header, padding):
    cells = (f"{at},Is {at % 1_500} odd{'d' * padding}?" for at in range(3_000))
    assert cluster(lines(header, cells)) == ("question", 1_500)
    distinct = (f"{at},Is {at} odd{'d' * padding}?" for at in range(3_000))
    assert cluster(lines(header, distinct)) is None


def test_many_runs_of_each_id_are_not_taken_for_few_ids():
    assert cluster(lines("id", (at // 200 for at in range(4_000)))) == ("id", 20)


def test_the_record_that_a_star_divided_is_the_cluster_however_few_there_are():
    items = [{"id": at, "human": bool(at % 2), "judge": at > 0} for at in range(4)]
    text = json.dumps([{"task": f"t{at}", "items": items} for at in range(6)]).encode()
    assert cluster(text, human="items.*.human", judge="items.*.judge")[1] == 6


def test_a_plain_weight_is_asked_about_unless_it_never_changes():
    question = "Does “weight” say how many rows each sampled row stands for?"
    assert question in refusal(lines("weight", (1 + at % 3 for at in range(60))))
    assert question in refusal(lines("weight", (at % 3 - 1 for at in range(60))))
    assert judge(lines("weight", [5] * 60)).kappa.large_sample.low is not None
