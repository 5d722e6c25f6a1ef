"""What a packet holds, and what comes of the file that goes back."""

import json

import pytest

from judgewise import InputError
from unit.labelling.desk import BARE, JUDGED, Desk, fails_every, rows, text


def packet(desk, which="unlabelled", most=10):
    return desk.ask("packet", "", which, most)["packet"]


def reply(made, label="pass", author="Sam", **changes):
    labels = [{"row": row["id"], "label": label} for row in made["rows"]]
    about = {"question": made["question"], "fields": made["fields"], "labels": labels}
    return json.dumps({"judgewise_labels": 1, "author": author, **about, **changes})


def test_a_packet_is_the_same_whatever_the_verdicts_reasons_and_labels():
    def made(step):
        def line(n):
            return f"{text(n)},{fails_every(step, n)},Reason {step * n} for this verdict"

        desk = Desk(rows("question,answer,judge,reason", line))
        desk.label(
            range(20), lambda n: fails_every(step + 1, n), note=f"N{step}", tags=[f"T{step}"]
        )
        return packet(desk, "labelled", 15)

    assert made(2) == made(5)
    assert len(made(2)["rows"]) == 15
    assert '"r1' not in json.dumps(made(2))


def test_a_file_merged_twice_changes_nothing_and_says_so():
    desk = Desk(BARE)
    sent = reply(packet(desk))
    assert desk.merge(sent)["message"] == "From Sam: 10 labels merged."
    again = desk.merge(sent)
    assert (again["labels"], again["clash"]) == ([], None)
    assert "merged already" in again["message"]


def test_labels_merge_after_a_judge_is_added_and_keep_how_their_rows_were_chosen():
    desk = Desk(BARE)
    desk.label(range(5), lambda _: "fail", chosen="by-judge")
    sent = reply(packet(desk, "labelled"))
    desk.add("judge", rows("verdict", lambda n: fails_every(4, n)))
    merged = {(one["row"], one["author"], one["chosen"]) for one in desk.merge(sent)["labels"]}
    assert merged == {(f"r{n}", "Sam", "by-judge") for n in range(5)}


def test_a_file_that_would_change_labels_asks_first():
    desk = Desk(BARE)
    made = packet(desk)
    desk.merge(reply(made))
    assert desk.ask("merge", reply(made, "fail"), None)["clash"]["other_name"] == "Sam 2"
    assert desk.merge(reply(made, "fail"), "Sam 2")["message"] == "From Sam 2: 10 labels merged."


def test_packets_that_share_the_work_hold_every_unlabelled_row_once():
    desk, sent = Desk(BARE), []
    desk.label(range(5), lambda _: "pass")
    for _ in range(3):
        sent.append(desk.ask("packet", "", "unlabelled", 15, sent)["rows"])
    assert [*map(len, sent)] == [15, 15, 5]
    assert {row for own in sent for row in own} == {f"r{n}" for n in range(5, 40)}
    with pytest.raises(InputError, match="in a packet already"):
        desk.ask("packet", "", "unlabelled", 15, sent)


def test_the_last_packet_can_be_made_again_after_its_labels_are_in():
    desk = Desk(BARE)
    first = desk.ask("packet", "", "unlabelled", 10)
    second = desk.ask("packet", "", "unlabelled", 10, [first["rows"]])
    desk.merge(reply(second["packet"]))
    again = desk.ask("packet", "", "same", 10, [first["rows"], second["rows"]])
    assert again["packet"] == second["packet"]


def taking_back(made, count):
    gone = [{"row": row["id"], "fingerprint": row["fingerprint"]} for row in made["rows"][:count]]
    return reply(made | {"rows": made["rows"][count:]}, removed=gone)


@pytest.mark.parametrize("count", [2, 10])
def test_a_resent_file_removes_the_labels_that_were_taken_back_and_asks_first(count):
    desk = Desk(BARE)
    made = packet(desk)
    desk.merge(reply(made))
    desk.merge(reply(made, author="Kim"))
    merged = desk.ask("merge", taking_back(made, count), None)
    assert {(one["author"], one["fingerprint"]) for one in merged["removed"]} == {
        ("Sam", row["fingerprint"]) for row in made["rows"][:count]
    }
    assert merged["message"] == f"From Sam: {count} labels removed."
    assert f"takes back {count} labels" in merged["clash"]["text"]
    assert desk.ask("merge", taking_back(made, count), "Sam 2")["removed"] == []


def test_a_label_is_not_removed_by_a_file_that_only_lacks_it():
    desk = Desk(BARE)
    made = packet(desk)
    assert desk.merge(taking_back(made, 2))["message"] == "From Sam: 8 labels merged."
    merged = desk.ask("merge", reply(made | {"rows": made["rows"][5:]}), None)
    assert (merged["removed"], merged["clash"]) == ([], None)


def test_a_name_is_one_person_in_any_letter_case():
    desk = Desk(BARE)
    made = packet(desk)
    desk.merge(reply(made))
    assert desk.merge(reply(made, author="SAM"))["labels"] == []


def test_answers_to_another_question_are_refused_though_its_labels_are_the_same():
    desk = Desk(BARE)
    made = packet(desk)
    desk.edits["questions"] = [made["question"] | {"text": "Is it rude?"}]
    with pytest.raises(InputError, match="another question, “Did this result work"):
        desk.merge(reply(made))
    desk.edits["questions"] = [made["question"] | {"text": "did this result work"}]
    assert len(desk.merge(reply(made))["labels"]) == 10


def test_spaces_around_a_text_are_no_part_of_its_token():
    def made(space):
        return packet(Desk(rows("answer", lambda n: f'"{space}Order {n} has left.{space}"')))

    assert made("  ")["id"] == made("")["id"]


def test_labels_of_other_rows_with_the_same_ids_are_refused():
    sent = reply(packet(Desk(BARE)))
    with pytest.raises(InputError, match="belong to other rows"):
        Desk(BARE.replace("depot", "shop")).merge(sent)


def test_a_row_whose_text_has_changed_is_left_out_and_counted():
    sent = reply(packet(Desk(BARE), most=40))
    merged = Desk(BARE.replace("Order 7 left", "Order 7 never left")).merge(sent)
    assert "r7" not in {label["row"] for label in merged["labels"]}
    assert "39 labels merged. Left out: 1 label" in merged["message"]


def test_answers_to_another_question_are_refused():
    desk = Desk(BARE)
    desk.set_question("pair")
    sent = reply(packet(desk), "A")
    with pytest.raises(InputError, match="answered another question"):
        Desk(JUDGED).merge(sent)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda made: "<!doctype html>", "the packet itself"),
        (lambda made: BARE, "not a colleague's labels"),
        (lambda made: reply(made)[:-9], "damaged or cut short"),
        (lambda made: reply(made, "maybe"), "damaged"),
        (lambda made: reply(made, question=None), "damaged"),
        (lambda made: reply(made, labels=[{"row": "a", "label": "pass", "tags": 3}]), "damaged"),
        (lambda made: reply(made, removed=["a"]), "damaged"),
        (lambda made: reply(made, labels=[]), "has no labels"),
        (lambda made: reply(made, judgewise_labels=2), "newer version"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(spoil, cause):
    desk = Desk(BARE)
    with pytest.raises(InputError, match=cause):
        desk.merge(spoil(packet(desk)))


def test_a_colleague_is_never_taken_for_the_user():
    desk = Desk(BARE)
    merged = desk.merge(reply(packet(desk), author=" "))
    assert {label["author"] for label in merged["labels"]} == {"Colleague"}
