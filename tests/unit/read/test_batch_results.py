"""Model providers' batch results, on made-up lines."""

import json
import random
import re

import pytest

from judgewise.read.tools.custom_ids import custom_id, row_of
from unit.ratings.checking import judge
from unit.read.loaded import Loaded, refusal
from unit.read.samples import chat, message, openai_line, response

TOOL_CALL = {"function": {"arguments": '{"verdict": "fail"}'}}
WHOLE = [
    chat("b", "Verdict: fail"),
    chat("b", None, "tool_calls", tool_calls=[TOOL_CALL]),
    response("b", "Verdict: fail"),
    message("b", "Verdict: fail"),
    message("b", "", "tool_use", content=[{"type": "tool_use", "input": {"verdict": "fail"}}]),
]
NO_VERDICT = [
    chat("b", "Yes, it is", "length"),
    chat("b", "No,", "content_filter"),
    chat("b", None, refusal="No, I cannot."),
    chat("b", ""),
    response("b", "No, I cannot.", "refusal"),
    response("b", "Yes,", status="incomplete", incomplete_details={"reason": "max_output_tokens"}),
    openai_line("b", {"error": {"message": "Too long"}}, 400),
    openai_line("b", {}, 500),
    {"custom_id": "b", "response": None, "error": {"code": "batch_expired"}},
    *(message("b", "No, it", stop) for stop in ("max_tokens", "refusal", "pause_turn", "new_kind")),
    {"custom_id": "b", "result": {"type": "errored", "error": {"error": {"message": "Busy"}}}},
    *({"custom_id": "b", "result": {"type": ending}} for ending in ("expired", "canceled")),
]


def lines(*records):
    return "\n".join(map(json.dumps, records)).encode()


@pytest.mark.parametrize("line", WHOLE)
@pytest.mark.parametrize("id_name", ["id", "custom_id"])
def test_replies_find_their_labels_in_any_order(line, id_name):
    result = judge(f"{id_name},human / a,pass / b,fail", lines(line, chat("a", "Verdict: pass")))
    assert result.counts == [[1, 0], [0, 1]]


@pytest.mark.parametrize("line", NO_VERDICT)
def test_a_refusal_an_error_or_a_reply_cut_short_is_a_crash(line):
    table = Loaded(lines(chat("a", "Verdict: pass"), line))
    assert table["judge"][1].startswith("[ERROR] ")
    assert "1 request of 2" in table.notes["failed-requests"]


@pytest.mark.parametrize("line", [*WHOLE, openai_line("b", WHOLE[0]["response"]["body"], 200.0)])
def test_a_batch_may_have_one_line(line):
    assert judge("id,human / b,fail", lines(line)).agreement.value == 1


def test_a_request_that_was_sent_again_takes_the_place_of_its_error():
    table = Loaded(lines(chat("a", "", "length"), chat("a", "pass"), chat("b", "fail")))
    assert table["judge"] == ["pass", "fail"]


def test_both_orders_of_a_pair_share_a_row():
    table = Loaded(lines(chat(custom_id("7:1", swapped=True), "B"), chat(custom_id("7:1"), "A")))
    assert table.rows == [["7:1", "A", "B"]]


@pytest.mark.parametrize(
    ("records", "words"),
    [
        (NO_VERDICT[6:9], "Too long"),
        ([{"custom_id": name, "params": {"model": "m"}} for name in "ab"], "batch's requests"),
        ([message("a", "pass"), message("a", "fail", model="other")], "each model's results"),
        ([chat("a", "pass"), {"custom_id": "b"}], "Record 2"),
    ],
)
def test_a_file_with_no_one_judges_replies_says_what_it_is(records, words):
    assert words in refusal(lines(*records))


def test_a_users_own_records_with_a_custom_id_are_a_plain_table():
    table = Loaded(lines(*[{"custom_id": "a", "response": "Hi", "result": "pass"}] * 2))
    assert table.names == ["custom_id", "response", "result"]


def test_any_row_id_comes_back_from_a_custom_id_that_providers_take():
    rng, pieces = random.Random(0), ["a", "_", "-", "3a", ":", " ", "é", "jw-", "--jw-swapped"]
    for _ in range(500):
        row, swapped = "".join(rng.choices(pieces, k=rng.randint(1, 4))), rng.random() < 0.5
        name = custom_id(row, swapped=swapped)
        assert re.fullmatch(r"[A-Za-z0-9_-]+", name)
        assert row_of(name) == (row, swapped)
