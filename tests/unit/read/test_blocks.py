"""Long delimited text, which is parsed a block at a time."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judgewise.base.jobs import finish
from judgewise.read import read
from judgewise.read.delimited import text_grid
from unit.read.loaded import Loaded, refusal

HEADED = {"format": "csv", "header_row": 1}
LABELS = st.sampled_from(["pass", "fail", ""])
NOTES = st.text(' ab,;"\n\té✓|\\', max_size=8)


def long_text(odd_rows, separator=","):
    lines = ["id,human,judge,note", *(f"r{at},pass,fail,a note" for at in range(20_000))]
    for at, line in odd_rows.items():
        lines.insert(at, line)
    return "\n".join(lines).replace(",", separator)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    rows=st.lists(st.tuples(NOTES, LABELS, LABELS, NOTES), min_size=1, max_size=12),
    separator=st.sampled_from(",;\t"),
    line_end=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    block_bytes=st.integers(1, 300),
)
def test_what_the_csv_module_writes_is_read_back(rows, separator, line_end, quoting, block_bytes):
    expected = [[f"r{at}", *row] for at, row in enumerate(rows * 8)]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([["id", "question", "human", "judge", "note"], *expected])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text_grid, "STRETCH_BYTES", block_bytes)
        table = Loaded(file.getvalue())
        assert table.rows == expected
        assert [list(table.table.rows.row(at)) for at in range(len(expected))] == expected


def test_odd_rows_far_down_are_found_and_noted_once():
    odd = {5_000: ",,,", 10_000: "id,human,judge,note", 15_000: "x,pass,pass,one, two"}
    table = Loaded(long_text(odd) + "\nTotal,1,2,\n")
    assert len(table.rows) == 20_001
    assert list(table.notes) == ["blank-rows", "repeated-header", "long-rows", "totals-row"]
    rows = table.table.rows
    notes = rows.notes()
    assert [cell for block in rows.blocks([0]) for cell in block.cells[0]] == table["id"]
    assert rows.notes() == notes
    assert rows.place(table["id"].index("x")) == "row 15001"


@pytest.mark.parametrize("foot", ["Total,1,2,", ",7,9,", "\nExported on Monday"])
def test_what_stands_below_a_long_table_is_skipped_by_its_number(foot):
    text = long_text({9_000: 'x,pass,pass,"two\r\nlines"'}) + f"\n{foot}\n"
    table, last = Loaded(text), 20_003 + foot.count("\n")
    assert (len(table.rows), table.settings["skipped"]) == (20_001, [last])
    assert (table.table.head[-1].number, table["note"][8_999]) == (last, "two\nlines")


def test_lone_quotes_far_down_swallow_no_rows():
    odd = {9_000: 'x,pass,pass,"5 inch', 9_003: 'y,pass,pass,27"', 15_000: 'z,pass,pass,"open'}
    assert len(Loaded(long_text(odd, "\t")).rows) == 20_003


def test_a_fault_far_down_is_met_by_the_pass_and_named_by_row():
    text = long_text({15_000: "stray text"})
    assert len(finish(read(text.encode(), HEADED)).rows.sample()) == 1_000
    assert refusal(text).startswith("Row 15001 has one column")


def test_a_row_can_be_asked_for_before_any_pass():
    rows = finish(read(long_text({}).encode(), HEADED)).rows
    assert rows.row(19_999)[0] == "r19999"
    with pytest.raises(IndexError):
        rows.row(20_000)
