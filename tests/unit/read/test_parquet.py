"""Parquet in the command. tests/browser/test_engine.py holds the page to the same rows."""

import gzip
import sys

import pandas as pd
import pytest

from judgewise.base import limits
from unit.ratings.checking import judge
from unit.read.loaded import Loaded, refusal
from unit.read.parquet_files import COUNTS, KINDS, made_up


def test_every_kind_of_column_becomes_text():
    table = Loaded(made_up())
    first = {name: cell for name, (_, _, cell) in KINDS.items()}
    nested = {"meta.second": "pass", "meta.cost": "0.5", "tags.lang": "en"}
    assert dict(zip(table.names, table.rows[0], strict=True)) == {
        **{"human": "fail", "judge": "pass"},
        **first,
        **nested,
    }
    assert set(table.rows[3]) == {"", "fail"}
    assert (table.settings, table.table.rows.place(3)) == ({"format": "parquet"}, "row 4")


def test_a_class_is_read_by_its_name():
    assert judge(gzip.compress(made_up()), human="human", judge="judge").counts == COUNTS


def test_a_data_frames_index_is_no_rating():
    frame = pd.DataFrame({"human": [1, 0, 1], "judge": [1, 0, 0]}, index=[5, 0, 1])
    assert Loaded(frame.to_parquet()).roles == {"human": None, "judge": None, "index": "other"}


def test_without_pyarrow_the_message_says_how_to_get_it(monkeypatch):
    data = made_up()
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "judgewise[parquet]" in refusal(data)


@pytest.mark.parametrize("kept", [slice(-20), slice(300, None)])
def test_a_damaged_file_is_refused(kept):
    assert "cannot be read" in refusal(b"PAR1\x15" + made_up()[kept])


def test_a_file_with_too_many_rows_or_none_is_refused(monkeypatch):
    assert "no rows" in refusal(pd.DataFrame({"human": []}).to_parquet())
    monkeypatch.setattr(limits, "ROWS", 3)
    assert "limit of 3 rows" in refusal(made_up())
