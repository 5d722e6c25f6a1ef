"""Preference data, whose columns' names tell the answer."""

import json

import pytest

from judgewise import InputError
from unit.labelling.desk import Desk, rows


def preferences():
    def line(n):
        return f"Where is order {n}?,Good: it left on day {n}.,Bad: order {n} is lost."

    return Desk(rows("prompt,chosen,rejected", line))


def test_a_rater_sees_neither_name_and_the_preferred_output_in_either_place():
    desk = preferences()
    (suggested,) = desk.ask("criteria")
    desk.edits["questions"] = [suggested["question"]]
    sent = desk.ask("packet", "", "unlabelled", 40)["packet"]["rows"]
    for row in [*desk.queue()["rows"], *sent]:
        assert [field["header"] for field in row["fields"]] == ["prompt", "Output A", "Output B"]
        assert "rejected" not in json.dumps(row)
        pressed = "A" if row["fields"][1]["text"].startswith("Good") else "B"
        assert row.get("exchanged", {}).get(pressed, pressed) == "A"
    assert 10 < sum(row["fields"][1]["text"].startswith("Good") for row in sent) < 30


def test_under_another_question_no_row_is_shown_until_one_of_them_is_unticked():
    desk = preferences()
    desk.set_question("pass-fail")
    for call in (desk.queue, lambda: desk.ask("packet", "", "unlabelled", 5)):
        with pytest.raises(InputError, match="tell a rater which was preferred"):
            call()
    desk.inputs["fields"] = ["prompt", "chosen"]
    assert desk.queue()["rows"]
