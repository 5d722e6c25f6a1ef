"""Which paths into cells are proposed, and the columns that paths make."""

import json

from judgewise.base.jobs import finish
from judgewise.propose.parts import propose_parts
from judgewise.read.table import Column, ListedRows, Table
from judgewise.shape.parts import with_parts

PROSE = "The date in the second sentence is wrong."


def table(name, *values):
    cells = [(value if isinstance(value, str) else json.dumps(value),) for value in values]
    return Table([Column(name)], ListedRows(cells), "CSV")


def proposed(name, *values):
    return finish(propose_parts(table(name, *values)))


def test_short_values_and_reasons_are_proposed_and_other_prose_is_not():
    runs = [{"x": 1, "reason": PROSE, "output": PROSE}, {"x": "odd"}]
    assert proposed("runs", runs) == ["runs.0.x", "runs.0.reason", "runs.1.x"]


def test_named_items_go_by_name_and_a_crowd_by_place():
    assert proposed("s", [{"name": "tone", "score": 1, "cost": 2}]) == ["s.tone", "s.tone.cost"]
    crowd = ([{"rater": f"w{at}", "label": "pass"}] for at in range(60))
    assert proposed("s", *crowd) == ["s.0.rater", "s.0.label"]


def test_lists_of_uneven_length_have_places_only_if_they_list_people():
    lists = [1, 0], [1, 1, 0], [0]
    assert proposed("claims", *lists) == []
    assert proposed("annotators", *lists) == [f"annotators.{at}" for at in range(3)]


def test_a_reply_has_parts_only_if_it_says_more_than_its_verdict():
    assert proposed("judge", {"verdict": "pass", "reason": PROSE}) == []
    assert proposed("judge", {"verdict": "pass", "tone": 3}) == ["judge.verdict", "judge.tone"]


def test_exactly_the_paths_that_some_row_has_become_columns():
    given = table("v.w", [{"a.b": 1}, {"a": {"b": 2}}], "", [{"a.b": 3}])
    wide = finish(with_parts(given, ["v.w[-1].a.b", "v.w.5", "other.0", "V.W.0.a.b", "v.w.-1.a.b"]))
    names = ["v.w.-1.a.b", "v.w.0.a.b"]
    assert wide.columns[1:] == [Column(name, within="v.w") for name in names]
    assert next(wide.rows.blocks([1, 2])).cells == [["2", "", "3"], ["1", "", "3"]]
    assert wide.rows.row(0)[1:] == ("2", "1")
