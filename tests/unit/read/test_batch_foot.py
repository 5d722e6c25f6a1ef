"""A scored table's last row is never dropped as totals."""

import gzip

import pytest

from judgewise.base.jobs import finish
from judgewise.scoring.batches.records import read_batch
from unit.read.loaded import workbook

ROWS = b"name,agree,disagree\na,1,2\nb,3,4\nAccuracy,5,1\n"
SAVED_AS = {
    "CSV": ROWS,
    "with a separator line": b"sep=,\n" + ROWS,
    "fenced": b"```\n" + ROWS + b"```",
    "Markdown": ROWS.replace(b",", b" | ").replace(b"\n", b"\n---|---|---\n", 1),
    "gzip": gzip.compress(ROWS),
    "workbook": workbook({"S": [line.split(",") for line in ROWS.decode().split()]}),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_last_row_named_like_totals_is_a_record(form):
    batch = finish(read_batch(SAVED_AS[form]))
    assert [record["name"].strip() for record in batch.records] == ["a", "b", "Accuracy"]
    assert not batch.notes
