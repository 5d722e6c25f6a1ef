"""A Table from rows of cells that are already in memory."""

from collections.abc import Iterable, Sequence
from itertools import islice

from judgewise.base.jobs import Job
from judgewise.read import bounds
from judgewise.read.cells import is_blank
from judgewise.read.layout import find_layout
from judgewise.read.remarks import Remarks
from judgewise.read.table import SAMPLE_ROWS, ListedRows, Table
from judgewise.read.tidy import FOOT_ROWS, Numbered, no_rows, note_titles, tidy

_STEP_ROWS = 2_000


def grid_table(
    records: Sequence[Numbered],
    format_name: str,
    header: bool | None,
    remarks: Remarks | None = None,
    separator: str = " ",
    totals: bool = True,
) -> Job[Table]:
    remarks = remarks or Remarks()

    def used(places: Iterable[int], most: int) -> list[int]:
        return list(islice((at for at in places if not is_blank(records[at][1])), most))

    first = used(range(len(records)), SAMPLE_ROWS + 1)
    head = records[: first[-1] + 1] if first else []
    layout = find_layout([cells for _, cells in head], header, totals)
    note_titles(head, layout, remarks)
    rows: list[Numbered] = []
    start, foot = layout.skipped, used(reversed(range(len(records))), 3 * FOOT_ROWS)[-1]
    while start < len(records):
        end = start + _STEP_ROWS if start + _STEP_ROWS < foot else len(records)
        step = list(records[start:end])
        rows += tidy(step, layout, remarks, separator=separator, last=end == len(records))
        bounds.check_rows(len(rows))
        start = end
        if end < len(records):
            yield 1.0
    if not rows:
        raise no_rows()
    listed = ListedRows([cells for _, cells in rows], [number for number, _ in rows])
    return Table(layout.columns, listed, format_name, layout.header is not None, remarks.notes())
