"""Batches as the page asks about them."""

import json

import pytest

from judgewise.base.jobs import finish
from judgewise.calls import batch as calls
from judgewise.calls import blobs
from unit.after.made_up_weeks import lines

CRITERIA = "tone_human,facts_human,tone_judge,facts_judge"
CHECKED = lines(CRITERIA, {"pass,pass,pass,pass": 150, "fail,fail,fail,fail": 50})


@pytest.fixture(autouse=True)
def _fresh_worker():
    blobs.forget()


def source(name, text):
    blobs.put(name, text.encode())
    return {"key": name, "name": name}


def earlier(text, judge):
    inputs = {"sources": [source("checked.csv", text)], "choices": {}, "edits": {}}
    return json.loads(json.dumps(finish(calls.earlier(inputs, judge))))


def batch(*texts, **more):
    sources = [source(f"{at}.csv", text) for at, text in enumerate(texts)]
    return {"sources": sources, "reading": {}, "labels": [], **more}


def shown(check, one):
    return finish(calls.overview(check, [one]))["batches"][0]


def texts(rows):
    return "id,question\n" + "".join(f"r{n},What of order {n}?\n" for n in range(rows))


def test_a_move_on_another_criterion_is_told_beside_a_steady_one():
    week = batch(lines("tone_judge,facts_judge", {"pass,fail": 150, "fail,fail": 50}))
    found = shown(earlier(CHECKED, 0), week)
    assert not found["view"]["moved"]
    assert [(one["place"], "has moved" in one["text"]) for one in found["others"]] == [(1, True)]


def test_twenty_labels_of_replies_and_their_rows_give_the_stratified_rate():
    check = earlier(CHECKED, 1)
    verdicts = lines("tone_judge,facts_judge", {"pass,pass": 180, "pass,fail": 20})
    assert not shown(check, batch(verdicts))["has_text"]
    week = batch(verdicts, texts(200))
    rows = finish(calls.deal(check, week))["rows"]
    assert {field["header"] for row in rows for field in row["fields"]} == {"question"}
    # The square roots of 180 and 20 stand as three to one.
    flagged = [row for row in rows if int(row["id"][1:]) >= 180]
    assert (len(rows), len(flagged)) == (20, 5)
    failed = [*flagged, *[row for row in rows if row not in flagged][:3]]
    given = {"criterion": check["criterion"], "author": "", "chosen": "by-judge"}
    week["labels"] = [
        {"row": row["id"], "fingerprint": row["fingerprint"], **given}
        | {"label": "fail" if row in failed else "pass"}
        for row in rows
    ]
    assert shown(check, week)["range"]["beside"] == pytest.approx(0.9 * 12 / 15)


def test_a_column_of_another_name_is_asked_about():
    check, verdicts = earlier(CHECKED, 0), lines("bot_says", {"pass": 70, "fail": 30})
    assert shown(check, batch(verdicts))["columns"] == ["bot_says"]
    answered = batch(verdicts, reading={"columns": {"tone_judge": "bot_says"}})
    assert shown(check, answered)["range"]["value"] == 0.7
