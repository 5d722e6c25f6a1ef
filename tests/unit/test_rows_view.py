"""The calls behind Rows and the reports, on made-up rows."""

import csv
import io
import json
import random
import re

import pytest

from judgewise.base.jobs import finish
from judgewise.calls import report as report_calls
from judgewise.calls import rows as calls
from judgewise.rows.preview import preview
from unit.ratings.checking import Page


def as_csv(head, rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([head.split(","), *rows])
    return text.getvalue()


class Reader(Page):
    def ask(self, name, *arguments):
        return finish(getattr(calls, name)(self.inputs, *arguments))

    def find(self, kind="all", judge=0, **only):
        return self.ask("find", {"kind": kind, "judge": judge}, only)

    def head(self, row, judge=0):
        return self.ask("heads", {"kind": "all", "judge": judge}, [row])[0]

    def body(self, row, judge=0):
        return self.ask("bodies", {"kind": "all", "judge": judge}, [row])[0]

    def correct(self, row, label, criterion=""):
        correction = {"row": row, "criterion": criterion, "label": label}
        self.inputs["edits"].setdefault("corrections", []).append(correction)

    def answer(self):
        return self.call("report")["answer"]

    def counts(self):
        judges = json.loads(self.call("export", "json", True))["judges"]
        return [judge["counts"] for judge in judges]


def test_any_mix_of_filters_finds_the_rows_that_a_plain_loop_does():
    draw, words = random.Random(1), ["refund", "Café", "late", "parcel", "sorry"]
    rows = [
        [
            f"r{n}",
            draw.choice(["pass", "fail", ""]),
            draw.choice(["pass", "fail"]),
            draw.choice(["vegan", "halal", ""]),
            f"It says {' and '.join(draw.sample(words, 2))} to customer {n}",
        ]
        for n in range(120)
    ]
    marks = {row[0]: draw.choice(["unclear", "judge-wrong"]) for row in draw.sample(rows, 40)}
    reviews = [{"row": key, "judge": None, "mark": m, "reason": ""} for key, m in marks.items()]
    page = Reader(as_csv("id,human,judge,diet,answer", rows), edits={"reviews": reviews})
    kinds = {
        "all": lambda human, judge: True,
        "direction": lambda human, judge: human and human != judge,
        "agreed": lambda human, judge: human == judge,
        "unlabelled": lambda human, judge: not human,
    }
    for _ in range(60):
        kind, diet = draw.choice([*kinds]), draw.choice(["vegan", "", None])
        mark, wanted = draw.choice(["unclear", "none", None]), draw.sample(words, draw.randrange(3))
        only = {"search": " ".join(wanted).upper()} | ({"mark": mark} if mark else {})
        only |= {} if diet is None else {"field": {"column": "diet", "value": diet}}
        assert page.find(kind, **only) == [
            at
            for at, (key, human, judge, own, answer) in enumerate(rows)
            if kinds[kind](human, judge) and diet in (None, own)
            if mark in (None, marks.get(key, "none")) and all(word in answer for word in wanted)
        ]
    assert page.ask("filters", 0)["columns"] == ["human", "judge", "diet"]
    assert page.ask("values", "diet") == ["", "halal", "vegan"]


def test_bare_rows_are_all_there_and_are_found_by_tag_and_note():
    label = {"author": "", "criterion": "", "label": "fail", "chosen": "random"}
    labels = [{**label, "row": "b", "tags": ["rude"], "note": "Snaps at her"}]
    rows = [[key, f"A fairly long answer about order {key}"] for key in "abc"]
    page = Reader(as_csv("id,answer", rows), edits={"labels": labels})
    offered = page.ask("filters", 0)
    assert [(outcome["title"], outcome["count"]) for outcome in offered["outcomes"]] == [
        ("All rows", 3),
        ("With a label", 1),
        ("With no label", 2),
    ]
    assert (offered["opening"]["kind"], offered["tags"]) == ("all", ["rude"])
    assert page.find(tag="rude") == page.find(search="snaps") == [1]
    assert [note["text"] for note in page.body(1)["notes"]] == ["Snaps at her", "rude"]


def test_a_tag_is_one_filter_in_any_letter_case():
    label = {"author": "", "criterion": "", "label": "fail", "chosen": "random"}
    tags = {"a": "Wrong tool", "c": "wrong tool"}
    labels = [{**label, "row": row, "tags": [tag]} for row, tag in tags.items()]
    rows = [[key, f"A fairly long answer about order {key}"] for key in "abc"]
    page = Reader(as_csv("id,answer", rows), edits={"labels": labels})
    assert page.ask("filters", 0)["tags"] == ["Wrong tool"]
    assert page.find(tag="Wrong tool") == [0, 2]


def test_words_that_json_has_escaped_are_found_and_previewed():
    asked = ["我想退款", "Где мой заказ?", "Un café 😀"]
    cells = [json.dumps([{"role": "user", "parts": [{"text": text}]}]) for text in asked]
    cells.append(json.dumps([{"role": "tool", "content": json.dumps({"city": "Köln"})}]))
    rows = [[f"r{n}", cell, "pass", "pass"] for n, cell in enumerate(cells)]
    page = Reader(as_csv("id,conversation,human,judge", rows))
    found = [page.find(search=words) for words in ("退款", "где ЗАКАЗ", "café 😀", "köln")]
    assert found == [[0], [1], [2], [3]]
    assert [page.head(row)["preview"] for row in range(3)] == asked


def test_every_cell_of_a_row_is_shown_whole():
    long = "    It goes on and on. " * 6000 + "The end."
    reply = json.dumps({"reasoning": "It names no day.", "verdict": "fail", "seed": 7})
    cells = ["a1", "vegan", long, "pass", reply, "pass", "The other judge's reason for that"]
    rows = [cells, *([f"b{n}", *cells[1:]] for n in range(3))]
    head = "id,diet,answer,human,judge_a,judge_b,judge_b_reason"
    body = Reader(as_csv(head, rows), choices={"judge": ["judge_a", "judge_b"]}).body(0)
    assert [field["text"] for field in body["fields"]] == ["vegan", long]
    assert "It names no day." in body["reasons"][0]["text"]
    assert {*cells} <= {
        field["text"] for field in body["fields"] + body["reasons"] + body["others"]
    }


def test_a_corrected_row_leaves_its_list_and_can_still_be_shown():
    page = Reader("id,human,judge / a,fail,pass / b,fail,pass / c,pass,pass")
    assert page.head(0)["other_label"] == "pass"
    assert page.head(2)["other_label"] == "fail"
    page.correct("a", "pass")
    assert [found["count"] for found in page.answer()["judges"][0]["directions"]] == [1]
    assert (page.find("direction"), page.find("corrected")) == ([1], [0])
    (head,) = page.ask("heads", {"kind": "direction", "judge": 0}, [0])
    assert (head["outcome"], head["first_label"]) == ("Both said worked", "fail")


@pytest.mark.parametrize("grades", [("0", "1", "2"), ("poor", "fair", "excellent")])
def test_a_grade_can_be_corrected_to_the_judges(grades):
    low, middle, high = grades
    rows = [["a", high, low], ["b", middle, middle], ["c", low, low], ["d", high, high]]
    choices = {} if low == "0" else {"order": list(grades)}
    page = Reader(as_csv("id,human,judge", rows), choices=choices)
    assert [option["label"] for option in page.body(0)["ratings"][0]["options"]] == list(grades)
    page.correct("a", page.head(0)["other_label"])
    assert page.counts() == [[[2, 0, 0], [0, 1, 0], [0, 0, 1]]]
    assert page.head(0)["remark"] == f"First labelled “{high}”, then corrected."


CRITERIA = as_csv(
    "id,human_tone,human_facts,tone_gpt4,facts_gpt4,tone_claude,facts_claude",
    [
        ["a", "pass", "fail", "pass", "pass", "fail", "fail"],
        ["b", "fail", "pass", "fail", "pass", "fail", "pass"],
    ],
)


def test_a_later_criterion_can_be_corrected_without_touching_the_first():
    page = Reader(CRITERIA)
    before = page.counts()
    tone, facts = page.body(0)["ratings"]
    assert (tone["title"], facts["title"]) == ("Tone", "Facts")
    page.correct("a", "pass", facts["criterion"])
    assert page.counts() == [before[0], [[2, 0], [0, 0]], before[2], [[1, 1], [0, 0]]]


def test_several_judges_of_several_criteria_lead_with_one_table_that_opens_each():
    answer = Reader(CRITERIA).answer()
    table = answer["overview"][0]["charts"][0]
    assert table["head"] == ["Criterion", "gpt4", "claude"]
    names = [[answer["judges"][at]["name"] for at in line[1:]] for line in table["opens"]]
    assert names == [["tone_gpt4", "tone_claude"], ["facts_gpt4", "facts_claude"]]


def test_criteria_with_a_judge_each_are_listed_with_how_often_they_fail():
    rows = [["fail", "fail", "fail", "pass"]] * 3 + [["pass", "pass", "fail", "fail"]] * 2
    header = "tone_human,tone_judge,facts_human,facts_judge"
    table = Reader(as_csv(header, [*rows, ["pass"] * 4])).answer()["overview"][0]["charts"][0]
    assert table["head"][:3] == ["Criterion", "How common", "Verdict"]
    assert [line[:2] for line in table["rows"]] == [
        ["facts", "83% (5 of 6)"],
        ["tone", "50% (3 of 6)"],
    ]
    assert table["opens"] == [[1], [0]]


def test_passes_confirmed_stand_beside_failures_caught():
    rows = [["fail", "fail", "fail"]] * 4 + [["pass", "pass", "pass"], ["pass", "fail", "pass"]]
    rows += [["pass", "fail", "fail"]] * 2
    answer = Reader(as_csv("human,judge_a,judge_b", rows)).answer()
    cards = [(card["label"], card["count"]) for card in answer["judges"][0]["cards"][:2]]
    assert cards == [("Caught the failures", "4 of 4"), ("Confirmed the passes", "1 of 4")]
    table = answer["overview"][0]["charts"][0]
    at = table["head"].index("Passes confirmed")
    assert {line[0]: line[at] for line in table["rows"]} == {"judge_a": "25%", "judge_b": "50%"}


def test_labels_are_spelt_as_the_user_wrote_them():
    page = Reader("human,judge / Billing,Returns / Returns,Returns / Billing,Billing")
    assert page.head(0)["outcome"] == "Person Billing, judge Returns"
    assert [o["text"] for o in page.body(0)["ratings"][0]["options"]] == ["Billing", "Returns"]


def test_no_list_search_or_filter_shows_a_row_of_the_test_set():
    rows = "id,human,judge,part,topic / a,fail,pass,dev,x / b,fail,pass,test,y / c,pass,pass,dev,x"
    page = Reader(rows, choices={"split": "part"})
    assert (page.find(), page.find("direction"), page.find(search="y")) == ([0, 2], [0], [])
    assert page.ask("values", "topic") == ["x"]
    for call in ("heads", "bodies"):
        assert page.ask(call, {"kind": "all", "judge": 0}, [1]) == []


def test_a_review_belongs_to_its_judge():
    page = Reader("id,human,judge_a,judge_b / a,fail,pass,pass / b,pass,pass,pass")
    review = {"row": "a", "judge": page.head(0, judge=1)["judge"], "mark": "unclear", "reason": ""}
    page.inputs["edits"]["reviews"] = [review]
    assert [page.find(judge=judge, mark="unclear") for judge in (0, 1)] == [[], [0]]
    assert [page.ask("tally", judge) is None for judge in (0, 1)] == [True, False]


def test_without_row_text_no_report_quotes_a_question_that_is_an_id_or_a_group():
    questions = [f"Is my secret parcel number {n} late?" for n in range(40)]
    verdicts = ["pass", "fail"] * 20
    labels = as_csv("id,human", zip(questions, ["fail"] * 20 + verdicts[20:], strict=True))
    asked = ["Where is my secret refund?"] * 20 + ["Who runs this secret shop?"] * 20
    judged = as_csv("id,judge,asked", list(zip(questions, verdicts, asked, strict=True))[1:])
    page = Reader(labels, ("judge", judged))
    page.inputs["choices"]["by"] = "asked"

    def reports(row_text):
        forms = [page.call("export", f, row_text) for f in ("json", "markdown", "disagreements")]
        return [*forms, repr(finish(report_calls.printed(page.inputs, row_text)))]

    assert all("secret" in text for text in reports(row_text=True))
    assert re.findall(".{0,80}secret", "\n".join(reports(row_text=False))) == []
    assert "Group 2" in reports(row_text=False)[1]


@pytest.mark.parametrize(
    "text",
    [
        '[{"role": "system", "content": "Be kind"}, {"role": "user", "content": "Where is it?"}]',
        "[{'content': [{'type': 'text', 'text': 'Where is it?'}], 'role': 'user'}]",
        '{"conversations": [{"from": "human", "value": "Where  is\\nit?"}]}',
        '[{"type": "system", "data": {}}, {"type": "human", "data": {"content": "Where is it?"}}]',
        "Where is it?",
    ],
)
def test_a_conversation_is_known_by_the_users_first_words(text):
    assert preview([text]) == "Where is it?"
