"""Each source has its own sheet, header and id, and each rater its own meanings."""

import io
import json
import pickle
import shlex

import openpyxl
import pytest

from judgewise.cli import main
from unit.ratings.checking import (
    Page,
    asked,
    check,
    confirmed,
    judge,
    notes,
    refusal,
)

TRUE = [[30, 5], [3, 12]]
PAIRS = [("pass", "pass")] * 30 + [("pass", "fail")] * 5 + [("fail", "pass")] * 3
PAIRS += [("fail", "fail")] * 12
SHUFFLED = [at * 7 % 50 for at in range(50)]


def lines(header, line, rows=range(50)):
    made = (line.format(n=n + 1, i=i, h=PAIRS[i][0], j=PAIRS[i][1]) for n, i in enumerate(rows))
    return "\n".join([header, *made])


def spelt(text, passes, fails):
    return text.replace("<pass>", passes).replace("<fail>", fails)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def own(**columns):
    return {"sources": [{"columns": columns}]}


def answer(page):
    return json.loads(page.call("export", "json", True))


def press(page, code, text):
    """Presses a warning's button, or with no code a question's, as the page does."""
    page.confirm()
    report = page.call("report")
    warnings = report["answer"]["judges"][0]["warnings"] if code else ()
    offers = [one for one in warnings if one["note"].code == code] or [report["problem"]]
    (mend,) = (m for offer in offers for m in offer["mends"] if text in m["text"])
    for change in mend["changes"]:
        (rater,) = (r for r in page.inputs["choices"]["raters"] if r["id"] == change["rater"])
        rater |= change["choices"]
        for key in [key for key, to in rater.items() if to is None]:
            del rater[key]
    return answer(page)["judges"][0]


LABELS, VERDICTS = lines("id,human", "q{i},{h}"), lines("id,judge", "q{i},{j}", SHUFFLED)


def test_one_press_turns_the_column_that_does_not_spell_out_its_verdicts():
    page = Page(spelt(lines("human,judge", "<{h}>,{j}"), "0", "1"))
    assert press(page, None, "Yes")["counts"] == TRUE
    counted = {v["label"]: v["counted"] for v in page.call("report")["values"][0]["values"]}
    assert counted == {"0": "pass", "1": "fail"}


def test_a_meaning_belongs_to_its_column():
    text = spelt(lines("human,judge", "<{h}>,[{j}]"), "0", "1")
    text = text.replace("[pass]", "1").replace("[fail]", "0")
    assert judge(text, choices=own(human={"labels": {"0": "pass", "1": "fail"}})).counts == TRUE


def test_a_question_about_meanings_stays_open_until_all_of_it_is_answered():
    text = spelt(lines("human,judge", "<{h}>,{j}"), "safe", "unsafe")
    assert "also says “unsafe”" in refusal(text, passes="safe")
    answers = {"safe": "pass", "unsafe": "fail"}
    assert judge(text, choices=own(human={"labels": answers})).counts == TRUE
    # Meanings for all files leave a third label as a verdict of its own, also once they are kept.
    page = Page(f"{text}\nodd,pass", choices={"labels": answers})
    page.confirm()
    assert answer(page)["judges"][0]["labels"] == ["pass", "fail", "odd"]


def test_a_threshold_does_not_pass_to_the_next_file():
    page = Page(spelt(lines("id,human,judge_score", "q{i},{h},<{j}>"), "0.8", "0.6"))
    page.inputs["choices"] = {"threshold": 0.7}
    page.confirm()
    page.add("judge", spelt(lines("id,judge_score", "q{i},<{j}>"), "80", "40"))
    assert [one["counts"] for one in answer(page)["judges"]] == [TRUE, TRUE]


def test_each_side_may_have_its_own_scale_and_pass_mark():
    text = spelt(lines("human,judge", "<{h}>,[{j}]"), "great", "poor")
    text = text.replace("[pass]", "80").replace("[fail]", "60")
    person = {"order": ["poor", "fair", "great"], "threshold": 3}
    assert judge(text, choices=own(human=person, judge={"threshold": 70})).counts == TRUE


def test_a_pass_mark_off_the_scale_is_named_and_can_be_taken_back():
    page = Page("human,judge / 1,2 / 3,3 / 5,4 / 4,4", choices={"threshold": 70})
    assert press(page, None, "Remove")["labels"] == ["1", "2", "3", "4", "5"]


def test_a_mistyped_label_is_named_and_mended_by_one_press():
    page = Page(lines("human,judge", "{h},{j}").replace("pass,pass", "pas,pass", 1))
    assert press(page, "one-sided-label", "as “pass”")["counts"] == TRUE


def test_one_grade_far_off_the_scale_is_named_and_does_not_stretch_it():
    text = "human,judge,count / 0,0,20 / 1,1,20 / 2,3,20 / 3,3,20 / 2,10,1"
    result = judge(text)
    assert (result.labels, result.left_out) == (["0", "1", "2", "3"], 1)
    page = Page(text, choices={"as_is": ["two-scales"]})
    assert press(page, "off-scale-value", "0 to 10")["left_out"] == 0


@pytest.mark.parametrize("stray", ["pass,85", "fail,-999"])
def test_one_score_far_off_the_scale_does_not_move_the_cut(stray):
    text = f"human,judge,count / pass,9,10 / pass,7,10 / fail,4,10 / fail,1,10 / {stray},1"
    assert "is off the scale" in refusal(text)
    assert judge(text, as_is="off-scale-value").kappa.value == 1


def test_files_that_each_number_their_own_rows_are_joined_on_what_names_them():
    files = (
        lines("id,ticket,human", "{n},T{i},{h}"),
        lines("id,ticket,judge", "{n},T{i},{j}", SHUFFLED),
    )
    assert "“ticket” is different" in str(asked(*files))
    for choices in ({"id": "ticket"}, {"sources": [{"id": "ticket"}, {}]}):
        assert judge(*files, choices=choices).counts == TRUE


def test_each_file_may_call_its_id_what_it_likes():
    files = lines("human,ticket", "{h},10{i}"), lines("judge,ref", "{j},10{i}", SHUFFLED)
    assert judge(*files, choices={"sources": [{"id": "ticket"}, {"id": "ref"}]}).counts == TRUE
    files = lines("ticket,human", "10{i},{h}"), lines("ref,judge", "10{i},{j}", SHUFFLED)
    assert confirmed(*files).judges[0].counts == TRUE


def test_every_unmatched_id_can_be_seen():
    page = Page(LABELS, (None, lines("id,judge", "q{i},{j}", range(20))))
    assert page.call("read")["sources"][1]["missing"] == [f"q{i}" for i in range(20, 50)]


def test_two_sheets_of_one_workbook_are_joined():
    book = workbook(Human=LABELS, Judge=VERDICTS)
    assert judge(book).counts == judge(book, human="human", judge="judge").counts == TRUE
    book = workbook(Old=LABELS.replace("fail", "pass"), Human=LABELS, Judge=VERDICTS)
    sheets = [{"sheet": "Human"}, {"file": 1, "sheet": "Judge"}]
    assert judge(book, choices={"sources": sheets}).counts == TRUE


def test_a_sheet_need_only_be_in_one_of_the_workbooks():
    books = workbook(Old=LABELS.replace("fail", "pass"), Final=LABELS), workbook(Sheet1=VERDICTS)
    assert judge(*books, sheet="Final").counts == TRUE
    assert "no sheet named “Finale”" in refusal(*books, sheet="Finale")
    assert "no sheet named “Finale”" in refusal(books[0], VERDICTS, sheet="Finale")


def test_a_short_summary_is_not_chosen_over_the_rows():
    book = workbook(
        Summary=",Human,Judge\nPass,35,33\nFail,15,17", Data=lines("Dana,GPT-4o", "{h},{j}")
    )
    assert confirmed(book).judges[0].counts == TRUE


@pytest.mark.parametrize("second", ["id,human,judge", "judge,ID,human"])
def test_more_rows_of_one_table_are_stacked(second):
    line = second.lower().replace("id", "q{i}").replace("human", "{h}").replace("judge", "{j}")
    files = lines("id,human,judge", "q{i},{h},{j}", range(20)), lines(second, line, range(20, 50))
    result = judge(*files, by="file")
    assert result.counts == TRUE
    assert [(group.name, group.compared) for group in result.groups] == [
        ("0.txt", 20),
        ("1.txt", 30),
    ]


def test_stacking_can_be_asked_for_and_names_the_columns_that_some_files_lack():
    files = (
        lines("human,judge", "{h},{j}", range(25)),
        lines("human,judge,x", "{h},{j},", range(25, 50)),
    )
    report = check(*files, stack=True)
    assert report.judges[0].counts == TRUE
    assert "Only some of them have “x”" in notes(report, "stacked")
    assert "row 2 of 1.txt" in str(check(files[0], "human,judge / pass,", stack=True)).lower()


def test_runs_that_each_repeat_the_labels_are_versions_of_one_judge():
    runs = [
        lines("id,label,llm_judge_label", f"q{{i}},{{h}},{said}") for said in ("{j}", "{h}", "{j}")
    ]
    expected = [TRUE, [[35, 0], [0, 15]], TRUE]
    for report in (confirmed(*runs), check(*runs, human="label", judge="llm_judge_label")):
        assert ([one.counts for one in report.judges], report.people) == (expected, None)
    page = Page(runs[0], *(("judge", run) for run in runs[1:]))
    assert [one["counts"] for one in answer(page)["judges"]] == expected


def test_new_verdicts_beside_a_copy_of_the_old_are_the_next_version():
    new = lines("id,judge,new_verdict", "q{i},{j},{h}")
    page = Page(lines("id,human,judge", "q{i},{h},{j}"), ("judge", new))
    assert [one["counts"] for one in answer(page)["judges"]] == [TRUE, [[35, 0], [0, 15]]]


def test_a_detected_id_or_count_can_be_set_aside():
    unused = {"role": "none"}
    assert (
        Page("id,human,judge / a,pass,pass / b,fail,fail", choices=own(id=unused)).roles("id") == []
    )
    assert judge("human,judge,n / pass,pass,5 / fail,fail,7", choices=own(n=unused)).compared == 2


def test_an_id_that_never_changes_names_no_row():
    assert Page(lines("id,run_id,human,judge", "x,r{i},{h},{j}")).roles("id") == ["run_id"]


def test_groups_ignore_letter_case():
    result = judge("lang,human,judge / en,pass,pass / EN,fail,fail / en,fail,pass", by="lang")
    assert [(group.name, group.compared) for group in result.groups] == [("en", 3)]


@pytest.mark.parametrize(
    ("files", "choices"),
    [
        ([LABELS, VERDICTS], {"flip": ["judge"], "id": "id"}),
        ([workbook(Human=LABELS, Judge=VERDICTS)], {}),
        ([lines("a,b", "{h},{j}")], own(a={"role": "human", "flip": True}, b={"role": "judge"})),
        (["human,judge / 1,0 / 0,0 / 1,1"], own(human={"labels": {"1": "fail", "0": "pass"}})),
        ([lines("human,judge", "{h},{j}")] * 2, {"stack": True, "by": "file"}),
        (
            ["item,who,said / a,ann,yes / a,gpt,yes / b,ann,no / b,gpt,yes"],
            {"id": "item", "rater": "who", "label": "said"},
        ),
    ],
)
def test_the_stored_recipe_and_the_shown_command_give_the_same_answer(
    files, choices, tmp_path, monkeypatch, capsys
):
    page = Page(files[0], *((None, file) for file in files[1:]), choices=choices)
    first = answer(page)["judges"]
    kept = page.confirm()
    assert (answer(page)["judges"], page.call("read")["recipe"]) == (first, kept)
    outcome = page.call("command")
    monkeypatch.chdir(tmp_path)
    for name, data in (page.files | {"choices.json": json.dumps(kept).encode()}).items():
        (tmp_path / name).write_bytes(data)
    assert main([*shlex.split(outcome["line"])[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["judges"][0]["counts"] == first[0]["counts"]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        (own(jugde={"flip": True}), "There is no column “jugde”"),
        (own(judge={"flipped": True}), "no choice “flipped” for the column “judge”"),
        ({"sources": [{}, {}]}, "refer to file 2, and 1 was given"),
        (own(judge={"scale": [5, 1]}), "the lowest grade and the highest"),
    ],
)
def test_a_mistaken_choice_is_refused_by_its_place(choices, message):
    assert message in refusal("human,judge / pass,pass", choices=choices)


def test_a_pickled_report_holds_only_what_it_can_show():
    report = check(lines("human,judge,answer", "{h},{j},The text of row {i} ends here"))
    pickled = pickle.dumps(report)
    assert str(pickle.loads(pickled)) == str(report)
    assert b"row 30 ends" in pickled
    assert b"row 0 ends" not in pickled


def test_a_recipe_outlasts_what_the_proposer_would_say():
    both = lines("human,judge", "{j},{h}")
    page = Page(workbook(A=both.replace("fail", "pass"), B=both))
    recipe = page.confirm()
    recipe["sources"][0]["sheet"] = "B"
    recipe["raters"][0]["side"], recipe["raters"][1]["side"] = "judge", "human"
    assert answer(page)["judges"][0]["counts"] == TRUE
