"""The page's way in: added files, edits, the blind queue and the command that it shows."""

import csv
import io
import json
import shlex

import pytest

from judgewise.base.jobs import finish
from judgewise.calls.workspace import analysed
from judgewise.cli import main
from judgewise.rows.selection import Selection
from unit.ratings.checking import (
    Page,
    check,
    labelled,
)

TEXTS = ["It is on its way now", "I have no idea at all", "Go and ask someone else"]
PASTE = f"pass,pass,{TEXTS[0]} / fail,pass,{TEXTS[1]} / fail,fail,{TEXTS[2]}"
NAMELESS = f"human,judge,answer / {PASTE}"
FIRST = f"id,human,judge,answer / 1,{PASTE}".replace("/ fail,p", "/ 2,fail,p").replace(
    "/ fail,f", "/ 3,fail,f"
)
BEFORE, PERFECT = [[1, 0], [1, 1]], [[1, 0], [0, 2]]


def figures(page):
    return json.loads(page.call("export", "json", True))


def counts(page):
    return [judge["counts"] for judge in figures(page)["judges"]]


def rows(page, **query):
    selection = Selection(finish(analysed(page.inputs)), {"judge": 0, **query}, {})
    return [selection.shown(index) for index in selection]


def missed(page):
    return rows(page, kind="cell", cell=["fail", "pass"])


@pytest.mark.parametrize("first", [FIRST, NAMELESS, PASTE])
@pytest.mark.parametrize("header", ["judge / ", "label / ", ""])
def test_a_pasted_column_is_a_new_version_of_the_judge(first, header):
    page = Page(first, ("judge", f"{header}pass / fail / fail"))
    assert counts(page) == [BEFORE, PERFECT]
    assert figures(page)["comparisons"][0]["fixed"] == 1
    assert missed(page)[0]["texts"][0]["text"] == TEXTS[1]


@pytest.mark.parametrize("choices", [{}, {"human": ["human"], "judge": ["judge"]}, {"judge": [3]}])
def test_later_versions_may_be_named_like_the_first(choices):
    added = "id,judge / 3,fail / 2,fail / 1,pass", FIRST.replace("1,pass,pass", "1,pass,fail")
    page = Page(FIRST, *(("judge", text) for text in added), choices=choices)
    assert counts(page) == [BEFORE, PERFECT, [[0, 1], [1, 1]]]
    assert "people" not in figures(page)


@pytest.mark.parametrize(
    ("verdicts", "labels"),
    [
        ("pass / pass / fail", "pass / fail / fail"),
        ("a,pass / b,pass / c,fail", "c,fail / b,fail / a,pass"),
        ("id,label / 1,pass / 2,pass / 3,fail", "id,label / 3,fail / 2,fail / 1,pass"),
        ("id,human,judge / 1,,pass / 2,,pass / 3,,fail", "id,human / 1,pass / 2,fail / 3,fail"),
    ],
)
def test_a_file_added_as_labels_is_the_persons(verdicts, labels):
    page = Page(verdicts, ("human", labels))
    assert counts(page) == [BEFORE]
    assert "people" not in figures(page)


def test_an_added_file_with_two_columns_of_verdicts_asks_which():
    page = Page(FIRST, ("judge", "id,a,b / 1,pass,pass / 2,fail,fail / 3,fail,pass"))
    assert [doubt.code for doubt in page.call("read")["doubts"]] == ["columns"]
    page.inputs["choices"]["sources"][1]["columns"] = {"a": {"role": "judge"}}
    assert counts(page) == [BEFORE, PERFECT]


@pytest.mark.parametrize("first", [NAMELESS, PASTE])
@pytest.mark.parametrize("header", ["id,judge / ", ""])
def test_rows_with_no_id_come_back_under_their_exported_ids(first, header):
    page = Page(first)
    hashed = missed(page)[0]["id"].removesuffix("-2")
    page.add("judge", f"{header}{hashed}-3,fail / {hashed}-1,pass / {hashed}-2,fail")
    assert counts(page) == [BEFORE, PERFECT]
    page.inputs["edits"] = {
        "quoted": [f"{hashed}-1"],
        "corrections": labelled({f"{hashed}-2": "pass"}),
    }
    assert counts(page) == [[[1, 0], [0, 1]], [[0, 1], [0, 1]]]


def test_an_edit_stays_on_its_row_when_a_join_merges_the_rows_above():
    page = Page("id,human,judge / a,pass,pass / a,pass,pass / ,fail,pass / b,fail,fail")
    page.inputs["edits"] = {"corrections": labelled({missed(page)[0]["id"]: "pass"})}
    assert counts(page) == [[[3, 0], [0, 1]]]
    page.add("judge", "id,judge / a,pass / b,fail")
    assert counts(page)[0] == [[2, 0], [0, 1]]


def test_a_row_whose_id_repeats_comes_back_under_its_exported_id():
    page = Page("id,human,judge / a,pass,pass / a,fail,pass / b,fail,fail")
    page.add("judge", f"id,judge / a,pass / {missed(page)[0]['id']},fail / b,fail")
    assert counts(page) == [BEFORE, PERFECT]


@pytest.mark.parametrize("ids", [["", "", "", ""], ["id,", "@a,", "=b,", "-c,"]])
def test_blind_labels_count_and_join_again_as_a_file(ids):
    lines = [
        "judge,judge_reason,answer",
        *map("{},Since I say so,{}".format, ["pass", "pass", "fail"], TEXTS),
    ]
    page = Page(" / ".join(map(str.__add__, ids, lines)))
    assert page.call("report")["problem"]["topic"] == "human"
    queue = page.queue("balanced")["rows"]
    shown = {row["id"]: [text["text"] for text in row["fields"]] for row in queue}
    assert sorted(shown.values()) == sorted([text] for text in TEXTS)
    assert len(page.queue(skipped=[queue[0]["id"]])["rows"]) == 2

    given = labelled({key: "pass" if t == TEXTS[:1] else "fail" for key, t in shown.items()})
    page.inputs["edits"] = {"labels": given}
    assert (counts(page), page.queue()["rows"]) == ([BEFORE], [])
    exported = page.call("export", "labels", True).encode()
    assert check(page.files["1.csv"], exported).judges[0].counts == BEFORE


@pytest.mark.parametrize(("column", "choices"), [("sales", {}), ("yes", {"human": []})])
def test_new_verdicts_are_checked_against_blind_labels_without_a_question(column, choices):
    labels = labelled({key: "pass" if key == "a" else "fail" for key in "abc"})
    first = f"id,topic,judge / a,{column},pass / b,{column},pass / c,returns,fail"
    added = "id,verdict / a,pass / b,fail / c,fail"
    page = Page(first, ("judge", added), choices=choices, edits={"labels": labels})
    assert counts(page) == [BEFORE, PERFECT]


def test_a_blind_label_waits_while_grades_have_no_threshold():
    page = Page("id,human,judge / a,5,4 / b,1,2 / c,,5", edits={"labels": labelled({"c": "fail"})})
    assert figures(page)["judges"][0]["compared"] == 2
    page.inputs["choices"] = {"threshold": 3}
    assert counts(page) == [BEFORE]


def test_exported_disagreements_keep_text_as_text():
    page = Page('id,human,judge,note / =1+1,pass,fail,"@SUM(A1)\n""é"", x" / 2,fail,fail,')
    exported = list(csv.reader(io.StringIO(page.call("export", "disagreements", True))))
    assert exported[1:] == [["'=1+1", "pass", "fail", '\'@SUM(A1)\n"é", x']]


@pytest.mark.parametrize(
    ("sources", "choices"),
    [
        ([FIRST, ("judge", FIRST), ("judge", "pass / fail / fail")], {}),
        ([PASTE, ("judge", "judge / pass / fail / fail")], {}),
        (["pass / pass / fail", ("human", "pass / fail / fail")], {}),
        (["a,a,it's / pass,-1,x / fail,1,y"], {"human": [1], "judge": [2], "flip": [2], "by": 3}),
        (["human,judge / -ok,pass / no go,fail"], {"labels": {"-ok": "pass", "no go": "fail"}}),
        (["human,judge / pass,ok / ok,ok / fail,no"], {"labels": {"ok": "own"}}),
        (["human,judge / lo,lo / hi,mid / mid,hi"], {"order": ["lo", "mid", "hi"], "threshold": 2}),
        (["human,judge / pass,0.7 / fail,0.6"], {"thresholds": {"judge": 0.65}}),
        (["human1,human2,judge / pass,pass,pass / fail,pass,fail"], {"judge": []}),
        (["item,rater,label / a,human,yes / a,gpt,yes / b,human,no / b,gpt,yes"], {}),
        (["a,b / a,a / b,b"], {"header": False}),
        ([FIRST], {"sample": "by-human", "failure_rate": 0.1, "unlabelled": [90, 10]}),
    ],
)
def test_the_command_that_the_page_shows_gives_the_same_figures(
    sources, choices, tmp_path, monkeypatch, capsys
):
    page = Page(*sources, choices=choices)
    outcome = page.call("command")
    monkeypatch.chdir(tmp_path)
    for name, data in (
        page.files | {"choices.json": json.dumps(outcome["recipe"]).encode()}
    ).items():
        (tmp_path / name).write_bytes(data)
    assert main([*shlex.split(outcome["line"])[1:], "--json"]) == 0
    # Notes on how columns were found have nothing to say once the columns are named.
    assert json.loads(capsys.readouterr().out) | {"reading": 0} == figures(page) | {"reading": 0}
