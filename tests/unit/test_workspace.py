"""`judgewise check WORKSPACE`. The expected counts are those that the page gave."""

import json
import zipfile

import pytest

import judgewise
from judgewise.cli import main
from shared_files import ROOT

SAMPLES = ROOT / "tests/fixtures/workspaces"
EARLIER = sorted((SAMPLES / "format-2").glob("*.expected.json"))
# Rows a, d and e (as corrected) worked, and c and f did not. Row b is quoted in the prompt.
COUNTS = [[[2, 1], [1, 1]], [[3, 0], [0, 2]], [[2, 1], [0, 2]], [[2, 1], [0, 2]]]


def counts(path, **options):
    return [judge["counts"] for judge in judgewise.check(path, **options).to_dict()["judges"]]


@pytest.fixture
def folder(tmp_path):
    with zipfile.ZipFile(SAMPLES / "format-3.judgewise.zip") as archive:
        archive.extractall(tmp_path / "evals")
    return tmp_path / "evals"


@pytest.mark.parametrize("name", ["1.judgewise.json", "2.judgewise.json", "3.judgewise.zip"])
def test_a_file_of_each_format_gives_the_pages_figures(name):
    assert counts(SAMPLES / f"format-{name}") == COUNTS


def test_so_does_the_folder_and_one_that_holds_it(folder):
    assert counts(folder) == counts(folder.parent) == COUNTS


@pytest.mark.parametrize("expected", EARLIER, ids=lambda path: path.name)
def test_a_file_from_1_1_gives_that_releases_figures(expected):
    saved = expected.with_name(expected.name.replace("expected", "judgewise"))
    assert counts(saved) == [one["counts"] for one in json.loads(expected.read_bytes())["judges"]]


def test_test_rows_count_only_when_asked_for_and_are_never_shown(capsys):
    saved = SAMPLES / "format-2/test-set.judgewise.json"
    expected = json.loads(saved.with_name("test-set.expected.json").read_bytes())
    for flags in ([], ["--test"], ["--require", "trends"]):
        main(["check", str(saved), "--json", *flags])
        (judge,) = json.loads(capsys.readouterr().out)["judges"]
        assert ("dev" in judge) == bool(flags)
        main(["check", str(saved), *flags])
        said = capsys.readouterr().out
        assert "It asks about parcel" in said
        assert [row for row in expected["test"] if row["text"] in said] == []


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("labels/me.jsonl", "\n<<<<<<< HEAD\n", "line 2 of labels/me.jsonl"),
        ("labels/me.jsonl", '{"kind": "label", "row": 7}', "line 1 of labels/me.jsonl"),
        ("judgewise.json", '{\n"judgewise": 3,\n=======', "line 3 of its main file"),
        ("judgewise.json", '{"judgewise": 3}', "wrong shape"),
        ("judgewise.json", '{"judgewise": 4}', "newer"),
        ("data/third.csv", None, "lacks the file data/third.csv"),
    ],
)
def test_a_damaged_folder_is_refused_with_the_place(folder, path, text, cause):
    (folder / path).unlink() if text is None else (folder / path).write_text(text)
    with pytest.raises(judgewise.InputError, match=cause):
        judgewise.check(folder)
