"""Rows that a program holds go in, and rows and HTML come out."""

import dataclasses
import inspect
import json
import pickle
import subprocess
import sys
from html.parser import HTMLParser
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

import judgewise
from judgewise import api
from judgewise.read.frames import as_json_lines, with_orders
from judgewise.read.table import Column
from judgewise.results import schema as results
from shared_files import ROOT

ROWS = [
    {"id": "a", "human": "pass", "judge": "pass", "answer": "On Thursday."},
    {"id": "b", "human": "fail", "judge": "pass", "answer": "<script>alert(1)</script> $1 & $2"},
    {"id": "c", "human": "fail", "judge": "fail", "answer": "Ask someone else."},
    {"id": "d", "human": None, "judge": "fail", "answer": "No."},
]


class Polars:
    def iter_rows(self, *, named):
        return iter(ROWS if named else ())


class ClassLabel:
    names: ClassVar = ["pass", "fail"]

    def int2str(self, value):
        return self.names[value]


class Dataset:
    """Its class 0 is a pass, and -1 is no class."""

    features: ClassVar = {"human": ClassLabel(), "id": object()}
    column_names: ClassVar = list(ROWS[0])

    def __iter__(self):
        return (row | {"human": {"pass": 0, "fail": 1, None: -1}[row["human"]]} for row in ROWS)


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS).convert_dtypes().set_index("id"),
        pd.DataFrame(ROWS).to_dict("list"),
        Polars(),
        Dataset(),
    ],
    ids=["dictionaries", "pandas", "an index of ids", "columns", "Polars", "dataset"],
)
def test_rows_go_in_and_the_disagreements_come_out(rows):
    report = judgewise.check(rows)
    assert (report.judges[0].counts, report.judges[0].left_out) == ([[1, 0], [1, 1]], 1)
    assert report.disagreements() == [ROWS[1]]


def test_a_32_bit_score_at_the_threshold_passes():
    frame = pd.DataFrame({"human": ["pass", "fail"], "judge": np.float32([0.7, 0.1])})
    assert judgewise.check(frame, threshold=0.7).judges[0].counts == [[1, 0], [0, 1]]


class DatasetColumn(list):
    features = ClassLabel()


def test_a_datasets_column_is_read_by_its_class_names():
    human, judge = DatasetColumn([0, 1, 1, -1]), [row["judge"] for row in ROWS]
    assert judgewise.compare(human, judge).judges[0].counts == [[1, 0], [1, 1]]
    assert judgewise.check({"human": human, "judge": judge}).judges[0].counts == [[1, 0], [1, 1]]


def test_a_class_inside_a_struct_or_a_list_is_read_by_its_name():
    class Nested(list):
        features: ClassVar = {"by": {"judge": ClassLabel()}, "votes": [{"human": ClassLabel()}]}

    rows = Nested([{"by": {"judge": 0}, "votes": [{"human": 1}, {"human": -1}]}])
    named = {"by": {"judge": "pass"}, "votes": [{"human": "fail"}, {"human": None}]}
    assert json.loads(as_json_lines(rows)) == named


def test_a_dictionary_of_series_is_paired_by_their_index():
    frame = pd.DataFrame(ROWS)
    report = judgewise.check({"human": frame["human"], "judge": frame["judge"][::-1]})
    assert report.judges[0].counts == [[1, 0], [1, 1]]
    with pytest.raises(judgewise.InputError, match="lined up"):
        judgewise.check({"human": frame["human"], "judge": frame["judge"].iloc[[0, 0, 1]]})


def test_an_index_with_no_name_is_kept_once_it_is_more_than_places():
    frame = pd.DataFrame(ROWS).drop(columns="id")
    assert judgewise.check(frame[1:]).disagreements()[0]["index"] == "1"
    report = judgewise.check(frame[["human"]], frame[["judge"]][::-1], id="index")
    assert report.judges[0].counts == [[1, 0], [1, 1]]


def test_an_ordered_categorical_keeps_its_order():
    grades = ["bronze", "silver", "gold"]
    human = pd.Series(pd.Categorical(grades * 2, grades, ordered=True))
    judge = ["bronze", "silver", "gold", "silver", "gold", "gold"]
    expected = cohen_kappa_score([0, 1, 2] * 2, [0, 1, 2, 1, 2, 2], weights="quadratic")
    kappa = judgewise.compare(human, judge).judges[0].scale.quadratic_kappa
    assert kappa.value == pytest.approx(expected)
    columns = with_orders([Column("human")], pd.DataFrame({"human": human}))
    assert columns[0].order == tuple(grades)


def test_frames_are_joined_like_files():
    frame = pd.DataFrame(ROWS)
    report = judgewise.check(frame[["id", "human"]], frame[["id", "judge"]][::-1])
    assert report.judges[0].counts == [[1, 0], [1, 1]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no rows"),
        (["a.csv", "b.csv"], "Row 1 has the type str"),
        ({"train": Dataset(), "test": Dataset()}, "“train” or “test”"),
        ({"human": ["pass"], "judge": []}, "same length"),
        (pd.DataFrame([[1, 1]], columns=["judge", "judge"]), "Two columns are named “judge”"),
    ],
)
def test_what_is_not_rows_is_refused(rows, message):
    with pytest.raises(judgewise.InputError, match=message):
        judgewise.check(rows)


def test_no_library_of_frames_is_imported():
    code = (
        f"import sys, judgewise; judgewise.check({ROWS!r})._repr_html_();"
        "assert not {'pandas', 'polars', 'datasets', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT / "py")


def test_each_disagreement_names_its_judge_where_there_are_several():
    report = judgewise.check([row | {"strict": "fail"} for row in ROWS], judge=["judge", "strict"])
    found = [(row["id"], row["judge"], row["judged by"]) for row in report.disagreements()]
    assert found == [("b", "pass", "judge"), ("a", "fail", "strict")]


def test_a_pickled_report_keeps_its_disagreements_and_no_other_row():
    pickled = pickle.dumps(judgewise.check(ROWS))
    assert pickle.loads(pickled).disagreements() == [ROWS[1]]
    assert b"Thursday" not in pickled


def test_a_report_shows_as_html_in_which_the_rows_stay_text():
    report, tags, texts = judgewise.check(ROWS), [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    parser.feed(report._repr_html_())
    assert "table" in tags and "script" not in tags
    assert report.judges[0].headline in texts
    assert any(ROWS[1]["answer"] in text for text in texts)


def documented(thing):
    return {line.split(":")[0].strip() for line in inspect.getdoc(thing).splitlines()}


def test_every_option_has_a_line_of_documentation():
    assert set(api.CHECK_OPTIONS) - documented(judgewise.check) == set()
    assert {"passes", "threshold", "sample"} <= documented(judgewise.compare)


def test_every_field_of_a_result_has_a_line_of_documentation():
    parts = [part for part in vars(results).values() if dataclasses.is_dataclass(part)]
    for part in [judgewise.Report, *parts]:
        own = {name for name in inspect.get_annotations(part) if not name.startswith("_")}
        assert own - documented(part) == set(), part
