import json
import os

from judgewise.read.paths import read_path
from unit.read.loaded import Loaded, refusal, zipped

WEEKS = {
    "runs/b.csv": "Week 2\njudge;human;id\nfail;pass;1\npass;pass;2\nTotal;2;\n".encode("utf-16"),
    "runs/a.csv": "id,human,judge,note\n1,fail,fail,rude\n",
}


def test_files_of_one_shape_are_one_table_however_each_was_saved():
    table = Loaded(zipped({**WEEKS, "runs/.DS_Store": "x", "__MACOSX/runs/._a.csv": "x"}))
    assert table.names == ["id", "human", "judge", "note", "file"]
    assert table.rows == [
        ["1", "fail", "fail", "rude", "a.csv"],
        ["1", "pass", "fail", "", "b.csv"],
        ["2", "pass", "pass", "", "b.csv"],
    ]
    assert [list(table.table.rows.row(at)) for at in range(3)] == table.rows
    assert (table.table.rows.place(2), table.doubts) == ("row 4 of b.csv", [])


def test_one_json_object_a_file_is_one_row_each():
    tasks = {f"{name}.json": {"name": name, "needs": [{"met": True}] * 2} for name in "ab"}
    table = Loaded(zipped({name: json.dumps(task, indent=1) for name, task in tasks.items()}))
    assert (table["file"], table["name"]) == (["a.json", "b.json"], ["a", "b"])
    assert json.loads(table["needs"][1]) == [{"met": True}] * 2


def test_a_readme_is_left_out_and_another_kind_of_table_is_asked_about():
    table = Loaded(zipped({**WEEKS, "runs/README.md": "Two weeks"}))
    assert (len(table.rows), table.doubts) == (3, [])
    assert "README.md" in table.notes["files-left-out"]
    assert "c.jsonl" in Loaded(zipped({**WEEKS, "runs/c.jsonl": "{}"})).doubts[0].text


def test_files_with_other_columns_are_refused_by_name():
    files = {"h.csv": "id,human\n1,pass\n", "j.csv": "id,judge\n1,pass\n"}
    assert "“j.csv” and “h.csv” have different columns" in refusal(zipped(files))


def test_a_fault_is_named_with_its_file():
    assert refusal(zipped({**WEEKS, "runs/c.csv": ""})).startswith("In “c.csv”: ")
    assert "In “b.json”" in refusal(zipped({"a.json": '{"a": 1}', "b.json": '{"a": '}))


def test_a_folder_gives_the_same_bytes_whenever_it_was_written(tmp_path):
    for folder, names in (("one", "ab"), ("two", "ba")):
        (tmp_path / folder / ".git").mkdir(parents=True)
        (tmp_path / folder / ".git/HEAD").write_text(folder)
        for name in names:
            (tmp_path / folder / f"{name}.csv").write_text("human,judge\npass,fail\n")
    os.utime(tmp_path / "one/a.csv", (0, 0))
    assert read_path(tmp_path / "one") == read_path(tmp_path / "two")
    assert Loaded(read_path(tmp_path / "one"))["file"] == ["a.csv", "b.csv"]


def test_an_empty_folder_is_refused(tmp_path):
    assert "holds no file" in refusal(read_path(tmp_path))
