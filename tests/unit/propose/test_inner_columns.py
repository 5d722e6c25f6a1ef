"""Ratings inside a list, or inside JSON that stands in one cell."""

import csv
import io
import json
from random import Random

import pytest

from shared_files import shared
from unit.ratings.checking import (
    Page,
    check,
    confirmed,
    judge,
    refusal,
)

HUMAN = ["pass", "pass", "pass", "fail", "fail", "fail"]
FIRST = ["pass", "pass", "fail", "pass", "fail", "fail"]
SECOND = ["pass", "fail", "fail", "fail", "fail", "fail"]
FIRST_COUNTS, SECOND_COUNTS = [[2, 1], [1, 2]], [[1, 2], [0, 3]]
CHAT = [{"role": "user", "content": "Is it in stock?"}, {"role": "assistant", "content": "Yes"}]


def as_lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()


def as_csv(records, write=json.dumps):
    text = io.StringIO()
    rows = [[v if isinstance(v, str) else write(v) for v in row.values()] for row in records]
    csv.writer(text).writerows([list(records[0]), *rows])
    return text.getvalue().encode()


WRITERS = {"JSON Lines": as_lines, "CSV": as_csv, "pandas' CSV": lambda rows: as_csv(rows, repr)}


def made_up(more):
    sides = zip(HUMAN, FIRST, SECOND, strict=True)
    return [{"id": f"q{at}", "human": h, **more(a, b)} for at, (h, a, b) in enumerate(sides)]


JUDGMENTS = made_up(lambda a, b: {"judgments": [{"decision": a, "why": "So"}, {"decision": b}]})


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
@pytest.mark.parametrize(
    ("path", "counts"),
    [
        ("judgments.0.decision", FIRST_COUNTS),
        ("judgments[1].decision", SECOND_COUNTS),
        ("judgments[-1].decision", SECOND_COUNTS),
    ],
)
def test_a_column_may_be_a_path_into_a_list(write, path, counts):
    assert judge(write(JUDGMENTS), judge=path).counts == counts


@pytest.mark.parametrize("side", ["judge", "human"])
def test_a_list_is_not_taken_for_a_rating_and_its_parts_are_named(side):
    other = {"judge": "human", "human": "judge"}[side]
    said = refusal(as_lines(JUDGMENTS), **{side: "judgments", other: "human"})
    assert "“judgments” holds lists" in said
    assert "“judgments.0.decision”" in said


@pytest.mark.parametrize("key", ["value", "label"])
def test_a_persons_list_of_one_object_is_refused_with_its_part(key):
    records = made_up(lambda a, b: {"judge": a, "answers": [{key: b}]})
    assert f"Choose “answers.0.{key}”" in refusal(as_lines(records), human="answers")


def test_a_judges_list_of_one_object_is_still_its_reply():
    records = made_up(lambda a, _: {"judge": [{"verdict": a}]})
    assert judge(as_lines(records)).counts == FIRST_COUNTS


def test_a_stray_list_among_verdicts_is_left_out():
    result = judge('human,judge / pass,pass / fail,fail / pass,pass / fail,"[""fail"", ""pass""]"')
    assert (result.counts, result.left_out) == ([[2, 0], [0, 1]], 1)


def test_the_question_and_the_editor_offer_the_parts():
    assert "“judgments.1.decision”" in refusal(as_lines(JUDGMENTS))
    listed = [column["name"] for column in Page(as_lines(JUDGMENTS)).call("read")["columns"]]
    assert {"judgments", "judgments.0.decision", "judgments.1.decision"} <= {*listed}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_named_scores_give_a_column_a_name_in_whatever_order_they_come(write):
    def scores(a, b):
        both = [{"name": "tone", "score": 0.5, "verdict": a}, {"name": "facts", "verdict": b}]
        return {"scores": both if a == "pass" else both[::-1]}

    report = check(write(made_up(scores)), judge=["scores.tone", "scores.facts"])
    assert [result.counts for result in report.judges] == [FIRST_COUNTS, SECOND_COUNTS]


def test_a_named_score_that_stands_in_for_a_crash_is_left_out():
    records = made_up(lambda a, _: {"scores": [{"name": "ok", "value": float(a == "pass")}]})
    records[-1]["scores"][0]["scoring_failed"] = True
    result = judge(as_lines(records), judge="scores.ok")
    assert (result.counts, result.left_out) == ([[2, 1], [1, 1]], 1)


def test_a_list_of_peoples_labels_gives_each_a_column():
    records = [
        {"annotators": ["pass", "pass", "fail"], "judge": "pass"},
        {"annotators": ["fail", "pass", "fail"], "judge": "pass"},
        {"annotators": ["fail"], "judge": "fail"},
    ]
    people = [f"annotators.{at}" for at in range(3)]
    assert judge(as_lines(records), human=people).counts == [[1, 0], [1, 1]]


def test_a_label_in_a_cell_of_metadata_is_found():
    pairs = zip(HUMAN, FIRST, strict=True)
    records = [{"metadata": {"human": h, "lang": "en"}, "judge": j} for h, j in pairs]
    assert judge(as_csv(records)).counts == FIRST_COUNTS


def test_a_chat_stays_whole_and_any_part_of_it_can_still_be_named():
    data = as_lines(made_up(lambda a, _: {"judge": a, "messages": CHAT}))
    listed = [column["name"] for column in Page(data).call("read")["columns"]]
    assert listed == ["id", "human", "judge", "messages"]
    assert judge(data, judge="messages.1.content").counts == [[3, 0], [3, 0]]


def test_ratings_inside_a_list_do_not_displace_a_files_columns():
    def more(a, b):
        return {"retries": [{"judge": b, "human": b}, {"judge": b}], "llm": a}

    assert confirmed(as_lines(made_up(more))).judges[0].counts == FIRST_COUNTS


def test_columns_keep_their_positions_in_joined_files():
    verdicts = as_csv([{"id": f"q{at}", "x": verdict} for at, verdict in enumerate(SECOND)])
    assert judge(as_lines(JUDGMENTS), verdicts, human=2, judge=4).counts == SECOND_COUNTS
    assert (
        judge(verdicts, as_lines(JUDGMENTS), judge="judgments[0].decision").counts == FIRST_COUNTS
    )


def test_a_rating_that_only_late_rows_have_can_be_chosen():
    records = made_up(lambda a, _: {"scores": [{"name": "early", "value": a}]}) * 200
    records = [{**record, "id": at} for at, record in enumerate(records)]
    records.append({"id": "z", "human": "fail", "scores": [{"name": "late", "value": "fail"}]})
    assert judge(as_lines(records), judge="scores.late").compared == 1


def test_a_path_that_leads_nowhere_is_refused():
    assert "no column “judgments.7.x”" in refusal(as_lines(JUDGMENTS), judge="judgments.7.x")


@pytest.mark.parametrize(
    ("name", "human", "verdict"),
    [
        ("openai-evals.json", "datasource_item.human", "results.names_a_day"),
        ("opik-items.json", "dataset_item_data.human", "feedback_scores.names_a_day"),
        (
            "opik-test-results.jsonl",
            "test_case.dataset_item_content.human",
            "score_results.names_a_day",
        ),
    ],
)
def test_other_tools_named_scores_give_their_published_counts(name, human, verdict):
    data = shared(f"exports/more/{name}").read_bytes()
    assert judge(data, human=human, judge=verdict).counts == [[17, 4], [6, 10]]


def test_a_scores_name_may_be_spelt_as_loosely_as_a_label():
    records = made_up(lambda a, _: {"scores": [{"name": "Tone", "value": a}]})
    records[1]["scores"][0]["name"], records[2]["scores"][0]["name"] = "TONE ", "tone."
    assert judge(as_lines(records), judge="scores.Tone").counts == FIRST_COUNTS


def test_the_page_finds_a_path_that_is_chosen_later():
    page = Page(
        as_lines(made_up(lambda a, b: {"q": "Is it in stock?", "runs": [{"x": a}, {"x": b}]}))
    )
    page.call("read")
    page.inputs["choices"] = {"judge": ["runs[-1].x"]}
    assert page.roles("judge") == ["runs.-1.x"]
    page.confirm()
    assert page.roles("judge") == ["runs.-1.x"]


@pytest.mark.parametrize("seed", range(12))
def test_no_list_beside_the_ratings_changes_their_counts(seed):
    random = Random(seed)
    keys = ["name", "value", "human", "judge", "reason", "role", "type", "error", "a.b", "", "0"]

    def anything(depth):
        if depth and (kind := random.choice([list, dict, dict, None])):
            values = [anything(depth - 1) for _ in range(random.randrange(4))]
            return values if kind is list else {random.choice(keys): each for each in values}
        return random.choice(["pass", "fail", "user", "\ud83d", "", 1, 0.5, True, None])

    records = made_up(lambda a, _: {"judge": a, "more": [anything(3), anything(3)]})
    assert judge(random.choice([as_lines, as_csv])(records)).counts == FIRST_COUNTS


def test_a_cell_whose_part_is_compared_is_not_called_unused():
    rows = made_up(lambda said, _: {"judge_output": [{"decision": said}]})
    report = check(as_lines(rows), judge="judge_output.0.decision")
    assert "“judge_output”" not in " ".join(note.text for note in report.reading.notes)
