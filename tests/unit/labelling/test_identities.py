"""A label counts for the text that was seen, and a row's label is the latest decision about it."""

import json

import pytest

from judgewise.base.jobs import finish
from judgewise.calls import improve
from unit.labelling.desk import BARE, JUDGED, Desk, fails_every, rows, text
from unit.ratings.checking import check, refusal

# Every fourth row fails, so labels that agree with the judge give this.
AGREED = [[30, 0], [0, 10]]


def labelled(source=JUDGED, **options):
    """A desk whose 40 rows were labelled as the page does it, in agreement with the judge."""
    desk = Desk(source, **options)
    desk.label(range(40), lambda n: fails_every(4, n))
    for serial, label in enumerate(desk.edits["labels"]):
        seen = desk.ask("row", "", "random", label["row"])["fingerprint"]
        label |= {"fingerprint": seen, "serial": serial}
    return desk


def moved_to(source, desk):
    other = Desk(source)
    other.edits |= desk.edits
    return other


def counts(desk):
    return desk.report()["judges"][0]["counts"]


def test_labels_of_changed_outputs_are_set_aside_and_counted_on_the_page_and_the_command():
    # Rows 1 and 10 to 19 get another answer. Of those, 12 and 16 had failed.
    changed = JUDGED.replace("Order 1", "Parcel 1")
    desk = moved_to(changed, labelled())
    assert counts(desk) == [[21, 0], [0, 8]]
    assert desk.ask("aside")["text"].startswith("11 labels are set aside")
    assert {*desk.queue()["order"]} == {f"r{n}" for n in (1, *range(10, 20))}

    saved = desk.call("export", "labels", True).encode()
    report = check(changed, saved)
    assert report.judges[0].counts == [[21, 0], [0, 8]]
    assert "11 labels are set aside" in report.to_markdown()
    assert check(JUDGED, saved).judges[0].counts == AGREED
    assert "the text that was labelled" in refusal(JUDGED.replace("Order", "Parcel"), saved)
    asked = moved_to(JUDGED.replace("Order", "Parcel"), desk).call("report")["problem"]
    assert "40 labels are set aside" in asked["message"]


def test_two_outputs_that_have_changed_places_are_another_text():
    swapped = JUDGED.replace("id,question,answer", "id,answer,question")
    assert moved_to(swapped, labelled()).ask("aside")["text"].startswith("40 labels")


@pytest.mark.parametrize(
    "source",
    [
        JUDGED.replace("question,answer", "asked,reply"),
        rows("topic,question,answer,judge", lambda n: f"post,{text(n)},{fails_every(4, n)}"),
        JUDGED.replace(",Order", ",  Order"),
    ],
    ids=["renamed", "one more column", "padded"],
)
def test_labels_outlast_what_leaves_their_text_as_it_was(source):
    assert counts(moved_to(source, labelled())) == AGREED


def test_labels_outlast_other_fields_being_shown_and_a_file_with_a_column_of_the_same_name():
    desk = labelled(BARE)
    desk.inputs["fields"] = ["question"]
    desk.add("judge", rows("answer,judge", lambda n: f"Cut short {n},{fails_every(4, n)}"))
    assert counts(desk) == AGREED


def test_a_merged_label_of_a_changed_row_is_kept_beside_the_one_given_since():
    saved = labelled().call("export", "labels", True)
    desk = labelled(JUDGED.replace("Order 7 ", "Parcel 7 "))
    merged = desk.merge(saved)
    assert ([one["row"] for one in merged["labels"]], merged["clash"]) == (["r7"], None)
    assert "1 label is set aside" in merged["message"]
    assert desk.merge(saved)["labels"] == []


def test_a_packets_answers_hold_for_the_text_that_the_colleague_saw():
    packet = Desk(JUDGED).ask("packet", "", "unlabelled", 40)["packet"]
    given = [
        {"row": r["id"], "fingerprint": r["fingerprint"], "label": "pass"} for r in packet["rows"]
    ]
    about = {"judgewise_labels": 1, "author": "Sam", "question": packet["question"]}
    desk = Desk(JUDGED.replace("Order 7 ", "Parcel 7 ").replace("question,", "asked,"))
    merged = desk.merge(json.dumps({**about, "fields": packet["fields"], "labels": given}))
    assert "40 labels merged. 1 label is set aside" in merged["message"]
    assert counts(desk) == [[29, 10], [0, 0]]


def test_a_rows_label_is_the_latest_decision_about_it():
    desk = labelled()
    said_pass = [[30, 1], [0, 9]]

    def decide(kind, label, serial):
        desk.edits[kind] = [{"row": "r0", "criterion": "", "label": label, "serial": serial}]

    desk.label([0], lambda _: "pass", author="Sam", serial=50)
    desk.label([0], lambda _: "fail", author="Kim", serial=51)
    decide("corrections", "pass", 52)
    assert counts(desk) == said_pass
    decide("settled", "fail", 53)
    assert counts(desk) == AGREED
    assert "corrected" not in desk.call("export", "labels", True)

    decide("settled", "pass", 54)
    assert counts(desk) == said_pass
    desk.label([0], lambda _: "fail", author="Ola", serial=55)
    assert counts(desk) == AGREED
    assert desk.queue("differing")["order"] == ["r0"]


def test_a_settled_label_does_not_overrule_people_who_agree():
    desk = labelled()
    desk.label([0], lambda _: "fail", author="Sam")
    desk.edits["settled"] = [{"row": "r0", "criterion": "", "label": "pass", "serial": 99}]
    assert counts(desk) == AGREED


@pytest.mark.parametrize("verdicts", [("meh", "fair", "superb"), "012", "123"], ids="".join)
def test_the_questions_own_grades_are_the_authors_scale(verdicts):
    desk = Desk(BARE)
    desk.set_question("grades", "meh, fair, superb")
    desk.label(range(39), lambda n: ("meh", "fair", "superb")[n % 3])
    # The judge gives row 0 one grade too many.
    desk.add("judge", rows("judge", lambda n: verdicts[n % 3 if n else 1]))
    (judge,) = desk.report()["judges"]
    assert judge["counts"] == [[12, 1, 0], [0, 13, 0], [0, 0, 13]]
    assert "scale" in judge

    saved = desk.call("export", "labels", True)
    assert check(*desk.files.values(), saved.encode()).judges[0].counts == judge["counts"]
    assert desk.merge(saved)["authors"] == []


def test_locking_again_brings_back_the_same_rows_less_those_seen_since():
    desk = Desk(JUDGED)
    desk.label(range(30), lambda n: fails_every(4, n))
    first = finish(improve.propose(desk.inputs, [], 0.5, 1))["lock"]
    desk.label(range(30, 40), lambda _: "fail")
    seen, *others = first["test"]
    again = finish(improve.propose(desk.inputs, [seen], 0.5, 1, first))["lock"]
    assert [row for row in again["test"] if int(row[1:]) < 30] == others
    assert {*again["dev"]} >= {seen, *first["dev"]}
