"""Labels given on the page: how rows are dealt, what they count for, and their file."""

import json

import pytest

from judgewise import InputError
from judgewise.labelling.questions import asked, written_question
from unit.labelling.desk import BARE, JUDGED, Desk, fails_every, rows, text
from unit.ratings.checking import check, refusal


def truth(n):
    return fails_every(2, n)


def number(row):
    return int(row[1:])


def test_bare_rows_are_each_dealt_once_in_an_order_that_outlasts_a_restart():
    desk, order = Desk(BARE), []
    first = desk.queue()["order"]
    while ahead := desk.queue()["order"][:7]:
        order += ahead
        desk.label(map(number, ahead), truth)
    assert order[:20] == first != sorted(first, key=number)
    assert sorted(map(number, order)) == list(range(40))


def test_the_goal_is_the_number_of_labels_that_the_answer_asks_for():
    desk = Desk(rows("question,answer,judge", lambda n: f"{text(n)},{fails_every(4, n)}", 90))
    wanted = desk.queue()["goals"][0]["goal"]["wanted"]
    desk.label(range(wanted), truth)
    assert not [w for w in desk.report()["judges"][0]["warnings"] if "few" in w["code"]]


def test_a_balanced_order_changes_the_answer_only_once_a_row_is_labelled():
    desk = Desk(JUDGED)
    desk.label(range(10), truth)
    before, dealt = desk.report(), desk.queue("balanced")["rows"][:10]
    assert sum(number(row["id"]) % 4 == 0 for row in dealt) == 5
    assert {row["chosen"] for row in dealt} == {"by-judge"}
    assert desk.report() == before
    desk.label([number(row["id"]) for row in dealt], lambda n: fails_every(4, n), chosen="by-judge")
    # The 10 flags all fail. Of the 30 passes, 12 are labelled, and rows 2 and 6 fail.
    caught = desk.report()["judges"][0]["failures_caught"]["value"]
    assert caught == pytest.approx(10 / (10 + 30 * 2 / 12))


def test_grades_are_compared_with_a_judges_grades():
    desk = Desk(BARE)
    desk.set_question("grades", "1, 2, 3, 4, 5")
    desk.label(range(40), lambda n: str(n % 5 + 1))
    desk.add("judge", rows("score", lambda n: 1 if n % 10 == 1 else n % 5 + 1))
    (judge,) = desk.report()["judges"]
    assert "scale" in judge
    assert judge["agreement"]["value"] == pytest.approx(36 / 40)


def test_an_authors_grades_and_a_judges_scores_each_have_their_own_choices():
    own = {"role": "judge", "threshold": 0.7, "scale": [0, 1], "labels": {"1": "missing"}}
    choices = {"sources": [{"columns": {"score": own}}]}
    desk = Desk(rows("answer,score", lambda n: f"No. {n},0.{n % 10}5"), choices=choices)
    desk.label(range(40), lambda n: str(n % 10 // 2 + 1))
    mine = {"id": "@", "side": "human", "author": "", "criterion": "", "threshold": 4}
    desk.inputs["choices"] = {**choices, "raters": [mine]}
    # In each ten rows, the person passes 6 to 9 and the judge 7 to 9.
    assert desk.report()["judges"][0]["counts"] == [[12, 4], [0, 24]]
    said = desk.call("export", "markdown", True)
    assert "only their ranks" in said and "harsher" not in said and "convert" not in said
    assert "4 or more from “You”" in said and "0.7 or more from “score”" in said
    mine["labels"] = {"3": "missing"}
    assert desk.report()["judges"][0]["counts"] == [[12, 4], [0, 16]]

    saved = desk.call("export", "labels", True)
    assert check(*desk.files.values(), saved.encode(), choices=choices).to_dict() == desk.report()
    assert Desk(BARE).merge(saved)["authors"] == [mine]
    assert "meanings" in refusal(JUDGED, saved.replace("threshold", "cut").encode())


def test_a_mend_of_an_authors_grade_is_for_that_author_and_no_column():
    desk = Desk(rows("answer,judge_grade", lambda n: f"No. {n},{n % 5 + 1}"))
    desk.label(range(40), lambda n: "55" if n == 4 else str(n % 5 + 1))
    warnings = desk.call("report")["answer"]["judges"][0]["warnings"]
    (stray,) = (each for each in warnings if each["note"].code == "off-scale-value")
    assert [change["rater"] for mend in stray["mends"] for change in mend["changes"]] == ["@"] * 2


def test_a_settled_label_counts_only_while_the_row_has_two_peoples():
    desk = Desk(JUDGED)
    desk.label(range(40), lambda n: fails_every(4, n))
    desk.edits["settled"] = [{"row": "r0", "criterion": "", "label": "pass"}]
    assert desk.report()["judges"][0]["counts"] == [[30, 0], [0, 10]]
    desk.label([0], lambda _: "pass", author="Sam")
    assert desk.report()["judges"][0]["counts"] == [[30, 1], [0, 9]]


def test_a_grade_that_carries_its_meaning_keeps_its_own_digit():
    question = written_question("", "How good?", "grades", "0 - wrong, 1 - partial, 2: right")
    assert [option["key"] for option in asked(question)["options"]] == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("said", "offered"),
    [
        (["pass", "fail"], {"pass": "y", "fail": "n"}),
        (["A", "B"], {"A": "a", "B": "b", "Tie": "t"}),
        (["Billing", "Login", "Other"], {"Billing": "1", "Login": "2", "Other": "3"}),
        (["0", "1", "2"], {"0": "0", "1": "1", "2": "2"}),
        (["2", "4", "5"], {"2": "2", "3": "3", "4": "4", "5": "5"}),
    ],
)
def test_the_suggested_labels_are_those_in_use_and_fill_the_files_gaps(said, offered):
    def label(n):
        return said[n % len(said)]

    desk = Desk(rows("answer,human,judge", lambda n: f"No. {n},{label(n) * (n < 20)},{label(n)}"))
    (criterion,) = desk.ask("criteria")
    assert {o["label"]: o["key"] for o in criterion["asked"]["options"]} == offered
    desk.label(range(20, 40), label)
    report = desk.report()
    assert (report["judges"][0]["compared"], report["judges"][0]["agreement"]["value"]) == (40, 1)
    assert "people" not in report


def test_a_label_counts_for_its_own_criterion():
    head = "human_tone,judge_tone,human_facts,judge_facts"
    desk = Desk(rows(head, lambda n: ",".join([truth(n) * (n < 10), truth(n)] * 2)))
    desk.label(range(10, 15), truth, criterion="facts")
    assert [judge["compared"] for judge in desk.report()["judges"]] == [10, 15]


def test_a_new_criterion_never_counts_for_another_ones_judge():
    desk = Desk(JUDGED)
    desk.set_question("pass-fail")
    desk.set_question("own", "warm, cold", criterion="tone", adding=True)
    desk.label(range(10), truth)
    desk.label(range(30), lambda _: "warm", criterion="tone")
    assert [judge["compared"] for judge in desk.report()["judges"]] == [10]
    assert desk.queue(criterion="tone")["goals"][0]["goal"]["done"] == 30


def test_each_author_is_a_person_and_a_difference_can_be_settled():
    desk = Desk(JUDGED)
    desk.label(range(40), truth)
    desk.label(range(40), lambda n: "pass" if n < 8 else truth(n), author="Sam", note="Polite")
    people = desk.report()["people"]
    # They agree on 36 of 40, and by chance on half.
    assert people["pairs"] == [{"first": "You", "second": "Sam", "kappa": pytest.approx(0.8)}]
    lead = desk.ask("team", "")["agreement"]["lead"]
    assert lead.startswith("40 rows have more than one label, and they differ on 4.")
    queue = desk.queue("differing")
    assert queue["order"] == ["r0", "r2", "r4", "r6"]
    assert [one["text"] for one in queue["rows"][0]["said"]] == ["Didn't work", "Worked — Polite"]
    assert desk.report()["judges"][0]["compared"] == 36
    desk.edits["settled"] = [{"row": "r0", "criterion": "", "label": "fail"}]
    assert desk.report()["judges"][0]["compared"] == 37
    assert desk.report()["people"]["pairs"] == people["pairs"]


def test_a_second_opinion_on_the_files_labels_is_a_second_person():
    desk = Desk(rows("answer,human,judge", lambda n: f"No. {n},{truth(n)},{truth(n)}"))
    assert not desk.queue()["order"]
    desk.label(map(number, desk.queue("others")["order"]), truth)
    assert desk.report()["people"]["raters"] == 2
    assert desk.queue("others")["labelled_by_others"] == 20


def test_tags_are_tallied_by_row_and_labels_are_found_by_any_word():
    desk = Desk(BARE)
    desk.label(range(3), lambda _: "fail", tags=["Wrong tool"])
    desk.label(range(2, 5), lambda _: "fail", tags=["wrong tool", "rude"], author="Sam")
    desk.label([17], truth, note="Borderline")
    lead = desk.ask("earlier", "", "")["failure_modes"]["lead"]
    assert lead == "“Wrong tool” is on 5 of the 6 labelled rows."
    for search, found in (("borderLINE", ["r17"]), ("order 17", ["r17"]), ("rude", [])):
        assert [row["id"] for row in desk.ask("earlier", "", search)["found"]] == found


@pytest.mark.parametrize(
    ("kind", "labels", "cause"),
    [
        ("own", "good bad", "from 2 to 21 labels"),
        ("own", "Good, good.", "are the same label"),
        ("own", "warm, N/A", "would be read as no label"),
        ("pair", "", "3 labels already say “fail” or “pass”"),
    ],
)
def test_a_question_that_would_lose_labels_is_refused(kind, labels, cause):
    desk = Desk(BARE)
    desk.label(range(3), truth)
    with pytest.raises(InputError, match=cause):
        desk.set_question(kind, labels)


def test_the_labels_file_gives_the_pages_figures_on_the_command():
    def line(n):
        return f"{truth(n) * (n < 20)},{fails_every(4, n)},{str(n % 5 + 1) * (n < 20)},{n % 4 + 1}"

    desk = Desk(rows("human_facts,judge_facts,human_tone,judge_tone", line))
    desk.label(range(20, 36), truth, criterion="facts", chosen="by-judge", note="=1+1\nsure")
    desk.label(range(15, 40), lambda n: str(n % 3 + 1), author="Sam", criterion="tone")
    desk.edits["corrections"] = [
        {"row": "r2", "criterion": "facts", "label": "pass"},
        {"row": "r4", "criterion": "tone", "label": "1"},
    ]
    desk.edits["settled"] = [{"row": "r19", "criterion": "tone", "label": "4"}]
    desk.edits["quoted"] = ["r7"]
    saved = desk.call("export", "labels", True)
    assert "'=1+1" in saved
    on_page = desk.report()
    assert [judge["compared"] for judge in on_page["judges"]] == [35, 39]
    for files in ([desk.files["1.csv"], saved.encode()], [saved.encode(), desk.files["1.csv"]]):
        assert json.loads(check(*files).to_json()) == on_page


@pytest.mark.parametrize(
    ("line", "cause"),
    [("x9,,,pass,random,,", "No row has an id"), ("r1,,,pass,guessed,,", "Row 2 of the file")],
)
def test_a_labels_file_that_cannot_be_used_is_refused(line, cause):
    saved = f"judgewise_row,criterion,author,label,how,note,tags\n{line}\n".encode()
    assert cause in refusal(JUDGED, saved)
    assert "only labels" in refusal(saved.replace(b"guessed", b"random"))


def test_the_labels_file_brings_the_labels_back_onto_the_page():
    desk, fresh = Desk(JUDGED), Desk(JUDGED.rpartition("\n")[0])
    desk.label(range(40), truth, note="Seen", tags=["a", "b"])
    desk.edits["corrections"] = [{"row": "r2", "criterion": "", "label": "pass"}]
    merged = fresh.merge(desk.call("export", "labels", True))
    # They had no fingerprint, and are given that of the text which is here.
    assert len({one.pop("fingerprint") for one in merged["labels"] + merged["corrections"]}) == 39
    assert merged["labels"] == desk.edits["labels"][:39]
    assert merged["corrections"] == desk.edits["corrections"]
    assert merged["message"].startswith("From the file: 40 labels merged. Left out: 1 label ")


def test_corrections_in_the_labels_file_add_no_person():
    desk = Desk(rows("human,judge", lambda n: f"{truth(n)},{fails_every(4, n)}"))
    desk.edits["corrections"] = [{"row": f"r{n}", "criterion": "", "label": "pass"} for n in (2, 6)]
    files = desk.files["1.csv"], desk.call("export", "labels", True).encode()
    report = check(*files)
    assert (report.judges[0].counts, report.people) == ([[22, 0], [8, 10]], None)


def test_a_judges_replies_are_read_for_the_users_own_labels():
    desk = Desk(BARE)
    desk.set_question("own", "warm, cold, rude")
    desk.label(range(40), lambda n: ("warm", "cold", "rude")[n % 3])
    reply = "I read answer {} with care and weighed its tone. Verdict: {}"
    desk.add("judge", rows("judge", lambda n: reply.format(n, ("warm", "cold", "rude")[n % 3])))
    assert desk.report()["judges"][0]["agreement"]["value"] == 1


def test_a_labels_file_that_a_spreadsheet_saved_again_is_read_the_same():
    saved = "My labels\n\nLabel;Judgewise_row;criterion;author;how\nFail ;r0;;Zoë;Random\n"
    assert check(JUDGED, saved.encode("cp1252")).judges[0].counts == [[0, 0], [0, 1]]


@pytest.mark.parametrize("values", [("free", "paid", "trial"), ("0", "1", "1")])
def test_a_short_field_is_not_taken_for_a_person_once_a_judge_is_added(values):
    desk = Desk(rows("kind,question,answer", lambda n: f"{values[n % 3]},{text(n)}"))
    desk.label(range(30), truth)
    desk.add("judge", rows("verdict", lambda n: fails_every(4, n)))
    saved = desk.call("export", "labels", True).encode()
    for report in (desk.report(), check(*desk.files.values(), saved).to_dict()):
        assert (report["judges"][0]["counts"], "people" in report) == ([[15, 0], [7, 8]], False)
