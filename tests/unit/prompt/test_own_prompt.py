"""A prompt that the user already has, and a prompt for pairs."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judgewise import InputError
from judgewise.base.jobs import finish
from judgewise.calls import prompt
from judgewise.prompt.advice import advise
from judgewise.prompt.rubric import Example, OwnPrompt, rubric_of
from judgewise.prompt.writing import template_of
from judgewise.propose.prompt_fields import likely_pair
from unit.prompt.runs import BUILT, exported, folder_of, inputs, own
from unit.prompt.stand_in import prompt_in

TABLE = (
    "id,human,question,answer\n1,pass,When is it due?,On Monday.\n2,fail,Where is it?,{question}\n"
)
PAIRS = "id,human,question,left_text,right_text\n1,A,When?,On Monday.,Soon.\n2,B,Why?,No.,Snow.\n"
PIECES = ["{answer}", "{{ answer }}", "{", "}", '{"a": 1}', "\r\n", "  ", "\t", "$", "é", "{x}"]


def sent(table, draft):
    fields = table.splitlines()[0].split(",")[2:]
    lines = folder_of(inputs(table, fields), draft, "openai")["requests.jsonl"].splitlines()
    return [prompt_in(json.loads(line)["body"]) for line in lines]


@settings(derandomize=True, max_examples=80)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.booleans(), st.booleans())
def test_an_own_prompt_stands_word_for_word_whatever_is_added(text, with_example, with_form):
    examples = [Example("Soon.", "fail")] * with_example
    given = OwnPrompt(f" Judge {text}", add_reply_form=with_form)
    template = template_of(rubric_of("", [], examples, own=given, fields=["answer"]))
    assert given.text in template.text
    assert template.text.count("Soon.") == with_example


@pytest.mark.parametrize(
    "text",
    [
        "Q: {question} A: {answer}",
        "Q: {{ item.Question }} A: ${answer}",
        "Q: {{input}} A: {{output}}",
    ],
)
def test_placeholders_are_filled_once_and_nothing_else_is_added(text):
    assert sent(TABLE, own(text)) == [
        "Q: When is it due? A: On Monday.",
        "Q: Where is it? A: {question}",
    ]


def test_a_prompt_with_no_placeholder_gets_the_row_after_it_in_a_fence():
    first = sent(TABLE, own('Reply {"ok": true}.'))[0]
    assert first.startswith('Reply {"ok": true}.\n\n')
    assert ">\nquestion: When is it due?\nanswer: On Monday.\n</result-" in first


def test_a_placeholder_that_fits_no_field_stops_the_export_until_it_is_settled():
    text = "{text} is {why}"
    with pytest.raises(InputError, match=r"Choose what fills \{text\} and \{why\}"):
        sent(TABLE, own(text))
    draft = own(text, chosen={"text": "answer", "why": ""})
    assert sent(TABLE, draft)[0] == "On Monday. is {why}"
    written = finish(prompt.write(inputs(TABLE), draft))
    assert written["prompt"]["warning"] == "The judge will not see question."


def test_examples_go_where_the_prompt_says_and_are_not_repeated():
    examples = [{"text": t, "verdict": "fail", "reason": ""} for t in ("Never.", "One day.")]
    draft = own("“Never.” fails. {{examples}} Now: {answer}") | {"examples": examples}
    first = sent(TABLE, draft)[0]
    assert first.startswith("“Never.” fails. # Examples")
    assert first.endswith("Verdict: fail Now: On Monday.")
    assert (first.count("Never."), first.count("One day.")) == (1, 1)


def test_a_row_that_an_own_prompt_quotes_is_left_out_and_marked_for_its_version():
    table = TABLE.replace("On Monday.", "It left today, and comes on Monday.")
    draft = own("“It left today, and comes on Monday.” answers “When is it due?”. {answer}")
    download = finish(prompt.export(inputs(table), draft, "jsonl", ""))
    assert download["sent"] == {"prompt": draft["own"]["text"], "quoted": ["1"]}
    assert json.loads(exported(inputs(table), draft, "jsonl")) == {
        "id": "2",
        "question": "Where is it?",
        "answer": "{question}",
    }


def test_a_pair_is_sent_in_both_orders_and_its_columns_names_are_not():
    assert sent(PAIRS, own("{question} 1: {output_1} 2: {output_2}") | {"pair": []})[:2] == [
        "When? 1: On Monday. 2: Soon.",
        "When? 1: Soon. 2: On Monday.",
    ]
    first, second = sent(PAIRS, {**BUILT, "pair": ["right_text", "left_text"]})[:2]
    assert first.index("Soon.") < first.index("On Monday.")
    assert second.index("Soon.") > second.index("On Monday.")
    assert "left_text" not in first


def test_a_script_gets_a_pair_in_both_orders_and_a_warning_names_what_is_not_exchanged():
    given = inputs("id,human,answer_a,answer_b,length_a,length_b\n1,A,Yes it is,No way,x,y\n")
    given["fields"], draft = ["answer_a", "answer_b", "length_a", "length_b"], {**BUILT, "pair": []}
    lines = map(json.loads, exported(given, draft, "jsonl").splitlines())
    assert [(line["order"], line["answer_a"], line["answer_b"]) for line in lines] == [
        ("as given", "Yes it is", "No way"),
        ("swapped", "No way", "Yes it is"),
    ]
    warning = finish(prompt.write(given, draft))["prompt"]["warning"]
    assert warning.startswith("length_a and length_b keep their places")


def test_a_pair_whose_fields_are_not_known_is_asked_about():
    with pytest.raises(InputError, match="Choose the fields that hold outputs A and B"):
        sent(TABLE, {**BUILT, "pair": []})
    assert likely_pair(["model_a", "model_b", "response_a", "response_b", "id_a", "id_b"]) == (
        "response_a",
        "response_b",
    )


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("Does {answer} name a day? Give a reason, then “Verdict: pass” or fail.", []),
        ("Explain.\nRate the {answer} on a scale of 1 to 10. Give the score.", ["scale"]),
        ("Is it helpful? Explain, and say pass or fail. {good_answer}", ["vague-word"]),
        ("- It names a day and has a link.\nSay why, then pass or fail.", ["two-things"]),
        ("{% for t in turns %} Say why, then pass or fail.", ["template-code"]),
        ("Does it name a day?", ["no-verdict-asked"]),
        ("Does it name a day? Say pass or fail.", ["no-reason-asked"]),
    ],
)
def test_advice_on_an_own_prompt(text, codes):
    advice = advise(rubric_of("", [], [], own=OwnPrompt(text)))
    assert [one.code for one in advice if one.about == "prompt"] == codes
