"""Readings that 1.1 stored only in part. What is expected of each is what that release gave."""

import json

import pytest

import judgewise
from judgewise.base.jobs import finish
from judgewise.calls import blobs, label, migrate, workspace
from judgewise.cli import main
from judgewise.present.report import make_report
from judgewise.ratings.split import TEST
from shared_files import ROOT

CASES = json.loads((ROOT / "tests/fixtures/workspaces/format-2-readings.json").read_bytes())
every_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


def counts(report):
    judges = json.loads(report)["judges"]
    return [[judge.get(key) for key in ("criterion", "compared", "counts")] for judge in judges]


def migrated(files, choices, added_as=None, **stored):
    blobs.forget()
    sources = [{"key": str(at), "name": f"{at}.csv"} for at in range(len(files))]
    for source, text in zip(sources, files, strict=True):
        blobs.put(source["key"], text.encode())
    sources[-1] |= {"added_as": added_as} if added_as else {}
    empty = {"authors": [], "edits": {}, "fields": None, "split": None}
    stored = empty | {"rows": [], "judges": [], "scored": []} | stored
    made = finish(migrate.workspace(sources=sources, choices=choices, **stored))
    edits = {"split": made["split"]} if made["split"] else {}
    return made, {"sources": sources, "choices": made["recipe"], "edits": edits}


def figures(inputs):
    assert finish(workspace.proposed(inputs)).doubts == []
    return counts(finish(make_report(finish(workspace.analysed(inputs)), {})).to_json())


def text_of(inputs, row):
    analysis = finish(workspace.analysed(inputs)).whole
    at = finish(analysis.ids.rows([row], len(analysis.checks[0].tally.codes)))[row]
    cells = analysis.dataset.table.rows.row(at)
    return next((cell.split("\n")[0] for cell in cells if cell.startswith("Reply")), None)


def saved(folder, files):
    paths = [folder / f"{at}.csv" for at in range(len(files))]
    for path, text in zip(paths, files, strict=True):
        path.write_text(text, "utf-8")
    return [*map(str, paths)]


@every_case
def test_the_counts_are_the_same_and_each_id_finds_its_row(case):
    made, inputs = migrated(case["files"], case["choices"], rows=[*case["rows"]])
    assert figures(inputs) == case["judges"]
    assert {row: text_of(inputs, made["moved"].get(row, row)) for row in case["rows"]} == case[
        "rows"
    ]
    assert made["fingerprints"].keys() == case["rows"].keys()


@every_case
def test_no_row_changes_sides_even_if_the_lock_does_not_list_it(case):
    made, inputs = migrated(case["files"], case["choices"], split=case["split"])
    ids = finish(workspace.analysed(inputs)).ids
    parts = finish(workspace.session.parts(finish(workspace.planned(inputs)), inputs["edits"]))
    tested = {ids.of(at) for at, part in enumerate(parts) if part == TEST}
    assert tested == {made["moved"].get(row, row) for row in case["test"]}


# Where lines were merged, 1.1 showed the first one's text alone. Now a rater would see them all.
@pytest.mark.parametrize("name", [name for name in CASES if name != "own-id-repeated-key"])
def test_a_packets_answers_and_a_file_of_labels_find_their_rows(name):
    case = CASES[name]
    _, inputs = migrated(case["files"], case["choices"])
    answers = finish(label.merge(inputs, json.dumps(case["answers"]), None))["labels"]
    assert sorted(text_of(inputs, one["row"]) or "" for one in answers) == case["answered"]
    labels = finish(label.merge(inputs, case["labels_csv"], None))["labels"]
    assert [text_of(inputs, one["row"]) for one in labels] == [*case["rows"].values()][4:9]


@every_case
def test_saved_choices_give_the_same_figures_with_or_without_a_file_of_labels(case, tmp_path):
    *paths, labels = saved(tmp_path, [*case["files"], case["labels_csv"]])
    assert counts(judgewise.check(*paths, choices=case["choices"]).to_json()) == case["judges"]
    report = judgewise.check(*paths, labels, choices=case["choices"])
    assert counts(report.to_json()) == case["judges_with_labels"]


@pytest.mark.parametrize("name", ["long-models", "criteria-two-keys"])
def test_they_find_their_rows_where_todays_reading_names_those_otherwise(name, tmp_path):
    case = CASES[name]
    *paths, labels = saved(tmp_path, [*case["files"], case["labels_csv"]])
    _, inputs = migrated(case["files"], case["choices"])
    inputs["choices"]["sources"][0].pop("numbered", None)
    answers = finish(label.merge(inputs, json.dumps(case["answers"]), None))["labels"]
    assert all(one["row"].endswith((" / small", " / large")) for one in answers)
    assert sorted(text_of(inputs, one["row"]) for one in answers) == case["answered"]
    report = judgewise.check(*paths, labels, choices=inputs["choices"])
    assert counts(report.to_json()) == case["judges_with_labels"]


def test_the_command_takes_saved_choices_and_refuses_damaged_ones(tmp_path, capsys):
    case, path = CASES["criteria-two-keys"], tmp_path / "choices.json"
    command = ["check", *saved(tmp_path, case["files"]), "--choices", str(path), "--json"]
    path.write_text(json.dumps(case["choices"]))
    assert main(command) == 0
    assert counts(capsys.readouterr().out) == case["judges"]
    path.write_text('{"sources": [{"kept": {"columns": {"human": "yes"}}}]}')
    assert main(command) == 2
    assert "“kept” must be as the page wrote it" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["long-models", "names-or-ratings", "title-as-header", "trace"])
def test_with_nothing_kept_the_rows_are_still_numbered_as_they_were(name):
    case = CASES[name]
    made, inputs = migrated(case["files"], case["given"], rows=[*case["rows"]])
    assert {row: text_of(inputs, made["moved"].get(row, row)) for row in case["rows"]} == case[
        "rows"
    ]


def test_with_nothing_kept_a_paste_and_its_next_version_ask_nothing():
    files = ["pass,pass\npass,fail\nfail,fail\n", "pass\npass\nfail\n"]
    _, inputs = migrated(files, {}, "judge")
    assert figures(inputs) == [[None, 3, [[1, 1], [0, 1]]], [None, 3, [[2, 0], [0, 1]]]]


def test_with_nothing_kept_a_choice_between_columns_is_asked_about():
    _, inputs = migrated(["sam,kim,lee\npass,pass,fail\nfail,fail,fail\npass,fail,pass\n"], {})
    assert {doubt.code for doubt in finish(workspace.proposed(inputs)).doubts} == {"columns"}


def test_with_nothing_kept_files_that_have_ids_are_never_matched_by_position_unasked():
    files = ["id,human\n0,pass\n1,fail\n2,pass\n", "id,judge\n1,pass\n2,fail\n3,pass\n"]
    found = finish(workspace.proposed(migrated(files, {})[1]))
    assert found.doubts or found.dataset.matches[0].keys


def test_a_column_that_may_only_be_a_weight_changes_no_count():
    roles = {"human": "human", "judge": "judge", "weight": "none"}
    columns = {name: {"role": role, "rule": role} for name, role in roles.items()}
    files = ["human,judge,weight\npass,pass,5\npass,fail,2\nfail,fail,9\n"]
    for choices in ({"sources": [{"kept": {"header": True, "columns": columns}}]}, {}):
        made, inputs = migrated(files, choices)
        assert not made["recipe"].get("weight")
        assert figures(inputs) == [[None, 3, [[1, 1], [0, 1]]]]


def test_a_scored_version_and_an_authors_meanings_are_named_by_their_raters():
    case, author = CASES["turns"], {"author": "Second", "criterion": ""}
    made, _ = migrated(
        case["files"],
        case["choices"],
        authors=[author | {"choices": {"threshold": 3}}],
        scored=[{"file": 1, "column": "judge"}, {"file": 0, "column": "judge"}],
    )
    raters = {rater["id"]: rater for rater in made["recipe"]["raters"]}
    assert (raters[made["scored"][0]]["column"], made["scored"][1]) == ("judge", None)
    assert raters["Second@"] == {"id": "Second@", "side": "human", **author, "threshold": 3}
