"""Workspaces that 1.1 saved. What is expected of each is what that release made of it."""

import base64
import json

import pytest

from judgewise.base.jobs import finish
from judgewise.calls import blobs, migrate, workspace
from judgewise.present.report import make_report
from judgewise.ratings.split import TEST
from judgewise.session import Session
from shared_files import ROOT

SAVED = ROOT / "tests/fixtures/workspaces/format-2"
NAMES = sorted(path.name.removesuffix(".expected.json") for path in SAVED.glob("*.expected.json"))
LISTS = ("labels", "corrections", "settled")


def opened(name):
    saved, expected = (
        json.loads((SAVED / f"{name}.{kind}.json").read_text("utf-8"))
        for kind in ("judgewise", "expected")
    )
    blobs.forget()
    for source in saved["sources"]:
        data = source["text"].encode() if "text" in source else base64.b64decode(source["base64"])
        blobs.put(source["key"], data)
    edits = {key: saved["edits"][key] for key in LISTS} | {"questions": saved["questions"]}
    call = migrate.workspace(
        sources=saved["sources"],
        choices=saved["choices"],
        authors=saved["edits"]["authors"],
        edits=edits,
        fields=saved["fields"],
        split=saved["split"] and {**saved["split"], "scored": []},
        rows=[row["row"] for row in expected["rows"]],
        judges=[review["judge"] for review in saved["edits"]["reviews"]],
        scored=[],
    )
    made = json.loads(json.dumps(finish(call)))
    for key in LISTS:
        edits[key] = [
            one
            | {
                "row": made["moved"].get(one["row"], one["row"]),
                "fingerprint": made["fingerprints"][one["row"]],
                "serial": {"labels": 1, "settled": 2, "corrections": 3}[key],
            }
            for one in edits[key]
        ]
    edits |= {"split": made["split"]} if made["split"] else {}
    return saved, expected, made, edits


@pytest.mark.parametrize("name", NAMES)
def test_a_workspace_opens_with_no_question_the_same_counts_and_the_same_rows(name):
    saved, expected, made, edits = opened(name)
    sources, session = workspace.sources_of(saved), Session()
    analysis = finish(session.confirmed(sources, made["recipe"], edits))
    assert analysis.plan.recipe == made["recipe"]

    judges = json.loads(finish(make_report(analysis, edits)).to_json())["judges"]
    keys = ("criterion", "compared", "labels", "counts")
    assert [[j.get(key) for key in keys] for j in judges] == [
        [j[key] for key in keys] for j in expected["judges"]
    ]

    now = {row["row"]: made["moved"].get(row["row"], row["row"]) for row in expected["rows"]}
    places = finish(analysis.ids.rows(now.values(), len(expected["rows"])))
    assert len(analysis.whole.checks[0].tally.codes) == len(expected["rows"]) == len(places)
    for row in (row for row in expected["rows"] if row["text"]):
        assert row["text"] in analysis.dataset.table.rows.row(places[now[row["row"]]])

    parts = finish(session.parts(analysis.plan, edits))
    tested = {at for at, part in enumerate(parts) if part == TEST}
    assert tested == {places[now[row["row"]]] for row in expected["test"]}

    raters = {rater["id"]: rater["column"] for rater in made["recipe"]["raters"]}
    reviewed = [review["judge"]["column"] for review in saved["edits"]["reviews"]]
    assert [raters[judge] for judge in made["judges"]] == reviewed
