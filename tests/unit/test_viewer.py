"""How the row viewer reads a cell. The messages are made up, in each library's own shape."""

import json
import random
import subprocess

import pytest

from shared_files import ROOT

RUN = """
import { readFileSync } from "node:fs";
import { arrange } from "./js/views/viewer/arrange.js";
import { turnsOf } from "./js/views/viewer/conversation.js";
import { structured } from "./js/views/viewer/values.js";
const names = (fields) => fields.map(({ header }) => header);
const jobs = {
  value: (text) => structured(text) ?? null,
  turns: (text) =>
    turnsOf(structured(text))?.map(({ role, parts }) =>
      [role, ...parts.map((p) => (p.kind === "text" ? p.value : `${p.kind} ${p.name}`))],
    ) ?? null,
  layout(row) {
    const fields = Object.entries(row).map(([header, text]) => ({ header, text }));
    const { chips, lines } = arrange(fields);
    return { chips: names(chips), lines: lines.map(names) };
  },
};
const [job, inputs] = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(inputs.map(jobs[job])));
"""


def in_node(job, inputs):
    command = ["node", "--input-type=module", "--eval", RUN]
    given = json.dumps([job, list(inputs)])
    done = subprocess.run(command, input=given, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def constructed(kind, **fields):
    path = ["langchain", "schema", "messages", kind]
    return {"lc": 1, "type": "constructor", "id": path, "kwargs": fields}


def in_parts(key, text, call, result):
    asked = [("system", text("Be kind")), ("user", text("Where?"))]
    turns = [*asked, ("assistant", call), result, ("assistant", text("Monday"))]
    return [{"role": role, key: [part]} for role, part in turns]


CALL = {"id": "c1", "name": "find", "args": {"order": 7}}
SHAPES = {
    "OpenAI chat": [
        {"role": "developer", "content": "Be kind"},
        {"role": "user", "content": [{"type": "text", "text": "Where?"}]},
        {
            "role": "assistant",
            "content": None,
            "tool_calls": [{"id": "c1", "function": {"name": "find", "arguments": "{}"}}],
        },
        {"role": "tool", "tool_call_id": "c1", "content": "sent"},
        {"role": "assistant", "content": "Monday"},
    ],
    "OpenAI Responses": [
        {"role": "system", "content": "Be kind"},
        {"role": "user", "content": [{"type": "input_text", "text": "Where?"}]},
        {"type": "function_call", "id": "f", "call_id": "c1", "name": "find", "arguments": "{}"},
        {"type": "function_call_output", "call_id": "c1", "output": "sent"},
        {
            "type": "message",
            "role": "assistant",
            "content": [{"type": "output_text", "text": "Monday"}],
        },
    ],
    "Anthropic": [
        {"role": "system", "content": "Be kind"},
        {"role": "user", "content": "Where?"},
        {
            "role": "assistant",
            "content": [{"type": "tool_use", "id": "c1", "name": "find", "input": {}}],
        },
        {
            "role": "user",
            "content": [{"type": "tool_result", "tool_use_id": "c1", "content": "sent"}],
        },
        {"role": "assistant", "content": [{"type": "text", "text": "Monday"}]},
    ],
    "LangChain as dictionaries": [
        {"type": "system", "data": {"content": "Be kind", "additional_kwargs": {}}},
        {"type": "human", "data": {"content": "Where?"}},
        {"type": "ai", "data": {"content": "", "tool_calls": [CALL]}},
        {"type": "tool", "data": {"content": "sent", "tool_call_id": "c1"}},
        {"type": "ai", "content": "Monday"},
    ],
    "LangChain serialised": [
        [
            constructed("SystemMessage", content="Be kind"),
            constructed("HumanMessage", content="Where?"),
            constructed("AIMessage", content=[{"type": "tool_use", **CALL}], tool_calls=[CALL]),
            constructed("ToolMessage", content="sent", tool_call_id="c1"),
            constructed("AIMessageChunk", content="Monday"),
        ]
    ],
    "ShareGPT": [
        {"from": "system", "value": "Be kind"},
        {"from": "human", "value": "Where?"},
        {"from": "function_call", "value": '{"name": "find", "arguments": {}}'},
        {"from": "observation", "value": "sent"},
        {"from": "gpt", "value": "Monday"},
    ],
    "Gemini": in_parts(
        "parts",
        lambda text: {"text": text},
        {"functionCall": {"name": "find", "args": {}}},
        ("user", {"functionResponse": {"name": "find", "response": {"state": "sent"}}}),
    ),
    "Bedrock": in_parts(
        "content",
        lambda text: {"text": text},
        {"toolUse": {"toolUseId": "c1", "name": "find", "input": {}}},
        ("user", {"toolResult": {"toolUseId": "c1", "content": [{"text": "sent"}]}}),
    ),
    "OpenTelemetry": in_parts(
        "parts",
        lambda text: {"type": "text", "content": text},
        {"type": "tool_call", "id": "c1", "name": "find", "arguments": {}},
        ("tool", {"type": "tool_call_response", "id": "c1", "response": "sent"}),
    ),
    "Vercel": in_parts(
        "content",
        lambda text: {"type": "text", "text": text},
        {"type": "tool-call", "toolCallId": "c1", "toolName": "find", "input": {}},
        ("tool", {"type": "tool-result", "toolCallId": "c1", "output": {"value": "sent"}}),
    ),
}


@pytest.mark.parametrize("write", [json.dumps, repr])
def test_every_shape_of_message_gives_the_same_turns(write):
    turns = [
        ["system", "Be kind"],
        ["user", "Where?"],
        ["assistant", "call find"],
        ["tool", "result find"],
        ["assistant", "Monday"],
    ]
    read = in_node("turns", map(write, SHAPES.values()))
    assert dict(zip(SHAPES, read, strict=True)) == dict.fromkeys(SHAPES, turns)


def test_what_a_turn_does_not_know_is_kept_folded():
    message = {"role": "critic", "content": [{"type": "image_url"}, "No"], "cost": 3}
    assert in_node("turns", [json.dumps([message, message, 5])])[0] == [
        *[["critic", "other image_url", "No", "other Details"]] * 2,
        ["assistant", "other Data"],
    ]


def test_other_values_are_not_taken_for_conversations():
    others = ["[]", '["user", "admin"]', '[{"role": "admin", "name": "Ann"}]', "[1] says so", "{}"]
    assert in_node("turns", others) == [None] * len(others)


def test_values_as_python_prints_them_are_read_whole():
    draw = random.Random(3)

    def value(depth):
        text = "".join(draw.choices(["'", '"', "\\", "\n", "\x07", "é", "😀", "None", " "], k=5))
        if depth == 0:
            return draw.choice([text, text, None, True, draw.randint(-5, 5)])
        items = [value(draw.randrange(depth)) for _ in range(draw.randrange(4))]
        return draw.choice([items, {f"{text}{at}": item for at, item in enumerate(items)}])

    values = [value(3) for _ in range(300)]
    assert in_node("value", map(repr, values)) == values


def test_no_mix_of_a_message_s_keys_breaks_the_reading():
    draw = random.Random(4)
    keys = ["role", "from", "type", "content", "value", "tool_calls", "function", "data", "name"]
    leaves = [None, 0, "", "user", "tool", "ai", "text", "tool_use", "tool_result", "function_call"]

    def value(depth):
        if depth == 0 or draw.random() < 0.4:
            return draw.choice(leaves)
        record = {key: value(depth - 1) for key in draw.sample(keys, 5)}
        return draw.choice([record, [record, value(depth - 1)]])

    read = in_node("turns", (json.dumps([value(3)]) for _ in range(2000)))
    assert 50 < sum(turns is not None for turns in read) < 2000


LONG = "A text that is a good deal too long for a chip."


def test_pairs_and_sources_stand_side_by_side_and_short_fields_are_chips():
    rows = [
        {"model_a": "x", "model_b": "y", "response_a": "Yes", "prompt": "Hi", "response_b": LONG},
        {
            "contexts": '["a"]',
            "question": LONG,
            "answer": "Paris",
            "diet": "vegan",
            "query_id": "7",
        },
        {"chosen": LONG, "rejected": "No"},
        {"baseline_output": "Yes", "candidate_output": "No"},
    ]
    assert in_node("layout", rows) == [
        {"chips": ["model_a", "model_b"], "lines": [["prompt"], ["response_a", "response_b"]]},
        {"chips": ["diet", "query_id"], "lines": [["question"], ["contexts", "answer"]]},
        {"chips": [], "lines": [["chosen", "rejected"]]},
        {"chips": [], "lines": [["baseline_output", "candidate_output"]]},
    ]


def test_every_field_is_shown_exactly_once():
    draw = random.Random(5)
    names = ["a", "b", "A", "x_1", "x_2", "x1", "a_1", "b_1", "a_2", "answer", "context", "gold"]
    rows = [
        {name: draw.choice(["x", LONG]) for name in draw.sample(names, draw.randrange(12))}
        for _ in range(500)
    ]
    for row, shown in zip(rows, in_node("layout", rows), strict=True):
        assert sorted([*shown["chips"], *(n for line in shown["lines"] for n in line)]) == sorted(
            row
        )
