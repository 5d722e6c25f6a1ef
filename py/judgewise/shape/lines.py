"""What all reshaping shares: a part's rows in memory, each of which ends in its row id."""

from collections.abc import Iterable, Sequence

from judgewise.base.jobs import Job
from judgewise.base.notes import ReadingNote
from judgewise.read.table import Column, ListedRows, Row, Rows, Table
from judgewise.recipe.recipe import ROW_ID
from judgewise.shape.dataset import Part
from judgewise.shape.profiles import Profile, profiles
from judgewise.shape.row_ids import keys_of, numbered_id, source_hash

ROW_ID_COLUMN = Column(ROW_ID, "other")


class DerivedRows(ListedRows):
    """Rows that were made from others, and so are found in the file where those are."""

    def __init__(self, rows: Sequence[Row], origin: Rows, lines: Sequence[int]) -> None:
        super().__init__(rows)
        self.all, self._origin, self._lines = rows, origin, lines

    def place(self, index: int) -> str:
        return self._origin.place(self._lines[index])


def all_rows(table: Table) -> Job[Sequence[Row]]:
    if isinstance(table.rows, DerivedRows):
        return table.rows.all
    rows: list[Row] = []
    for block in table.rows.blocks(range(len(table.columns))):
        rows.extend(zip(*block.cells, strict=True))
        yield block.done
    return rows


def row_keys(rows: Sequence[Row], columns: Sequence[Profile]) -> list[str]:
    """Each row's cells in the columns, as one key."""
    return keys_of([[row[column.at] for row in rows] for column in columns]) or [""] * len(rows)


def in_memory(part: Part) -> Job[Part]:
    """The part with its rows' ids. A blank id, or an earlier row's, gives way to the number."""
    if part.has_row_ids:
        return part
    rows, hashed = (yield from all_rows(part.table)), source_hash(part.source.data)
    seen = {""}
    named: list[Row] = []
    for index, (key, row) in enumerate(zip(row_keys(rows, part.id), rows, strict=True)):
        named.append((*row, numbered_id(hashed, index) if key in seen else key))
        seen.add(key)
    return with_rows(part, named, range(len(rows)))


def with_rows(
    part: Part, rows: Sequence[Row], lines: Sequence[int], notes: Iterable[ReadingNote] = ()
) -> Part:
    """The same columns over other rows, which end in their ids. `lines` are their origins."""
    table = part.table
    columns = [*table.columns[: len(part.columns)], ROW_ID_COLUMN]
    derived = DerivedRows(rows, table.rows, lines)
    noted = [*table.notes, *table.rows.notes(), *notes]
    return part._replace(table=table._replace(columns=columns, rows=derived, notes=noted))


def profiled(part: Part, width: int) -> Part:
    """The part with new profiles of its first columns, once its rows or columns have changed."""
    columns = profiles(part.table._replace(columns=part.table.columns[:width]))
    return part._replace(columns=columns)
