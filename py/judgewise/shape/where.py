"""Only the rows that have some values."""

from collections.abc import Mapping, Sequence

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.notes import RowsKept, excerpt
from judgewise.base.wording import listed, quoted
from judgewise.shape.dataset import Part
from judgewise.shape.lines import all_rows, in_memory, profiled, with_rows
from judgewise.shape.profiles import matching
from judgewise.shape.row_ids import id_key


def kept_rows(part: Part, where: Mapping[str, Sequence[str]]) -> Job[Part]:
    # The ids are given first, so that a row has the same one whichever others are kept.
    part = yield from in_memory(part)
    rows = yield from all_rows(part.table)
    lines: Sequence[int] = range(len(rows))
    conditions, asked = [], []
    for name, values in where.items():
        column, wanted = matching(part.columns, name)[0], {*map(_spelling, values)}
        held = dict.fromkeys(rows[line][column.at] for line in lines)
        fitting = {cell for cell in held if _spelling(cell) in wanted}
        conditions.append((column.name, excerpt(values)))
        asked.append(f"{quoted(column.name)} is {listed([*map(quoted, values)], last='or')}")
        if not fitting:
            raise InputError(
                f"There is no row where {listed(asked)}. That column holds "
                f"{listed([*map(quoted, held)])}."
            )
        lines = [line for line in lines if rows[line][column.at] in fitting]
    note = RowsKept(len(lines), len(rows), conditions)
    kept = with_rows(part, [rows[line] for line in lines], lines, [note])
    return profiled(kept, len(part.columns))._replace(is_filtered=True)


def _spelling(cell: str) -> str:
    return id_key(cell).casefold()
