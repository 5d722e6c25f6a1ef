"""A row's id: its id column, or else its source's hash and its record number."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from judgewise.base.jobs import Job, finish
from judgewise.shape.dataset import Dataset
from judgewise.shape.lines import id_key
from judgewise.shape.profiles import Profile

# The last column of joined files, which holds the id that each row had by its record number.
ROW_ID = "row id"
# No space parts the words of some scripts.
_LONGEST_UNSPACED = 8


def evident_id(columns: Sequence[Profile]) -> list[Profile]:
    """The columns that seem to name each row, the likeliest first."""
    named = [c for c in columns if c.named == "id" and c.role is None and c.holds != "nothing"]
    unique = [column for column in named if column.unique]
    # A "user_id" that repeats says nothing of repeated items, but an "id" does, if it ever changes.
    plain = [column for column in named if column.is_called("id", "item", "item id")]
    return [column for column in plain if len(column.labels) > 1] or unique or plain


def source_hash(data: bytes) -> str:
    # Stored edits are keyed by this, so it can never change.
    return f"r{zlib.crc32(data):08x}"


def numbered_id(hashed: str, index: int) -> str:
    return f"{hashed}-{index + 1}"


def reads_as_text(value: str) -> bool:
    """Whether an id or a group's name is a row's own words, and more than a name.

    >>> [reads_as_text(value) for value in ("ticket 14", "Where is it?", "订单在哪里？")]
    [False, True, True]
    """
    long = sum(letter >= "\u0e00" for letter in value) > _LONGEST_UNSPACED
    return long or len(value.split()) > 2 or value.rstrip().endswith(("?", "？", "!", "…"))


class RowIds:
    """A row whose id is blank, or is an earlier row's too, goes by its record number."""

    def __init__(self, dataset: Dataset, column: Profile | None, *, repeats: bool) -> None:
        self._table, self._column, self._repeats = dataset.table, column, repeats
        self._data = dataset.parts[0].source.data
        self._first_rows: dict[str, int] | None = None
        # A join merges and adds rows, so a record's number is no longer its place.
        self._joined = dataset.has_row_ids

    def of(self, index: int) -> str:
        key = self._cell(index)
        if key and self._repeats:
            key = key if finish(self._indexed())[key] == index else ""
        if key:
            return key
        return self._table.rows.row(index)[-1] if self._joined else numbered_id(self._hash, index)

    def name(self, index: int) -> str:
        """How the user finds the row in their own file. It never quotes the row's text."""
        key = self._cell(index)
        return f"id {key}" if key and not reads_as_text(key) else self._table.rows.place(index)

    def rows(self, ids: Iterable[str], total: int) -> Job[dict[str, int]]:
        """The row of each id that names one."""
        found = {}
        for key in ids:
            hashed, _, record = key.rpartition("-")
            if key in (first_rows := (yield from self._indexed())):
                found[key] = first_rows[key]
            elif self._joined or hashed != self._hash:
                continue
            elif record.isdecimal() and 0 < int(record[:9]) <= total:
                found[key] = int(record[:9]) - 1
        return found

    @cached_property
    def _hash(self) -> str:
        return source_hash(self._data)

    def _cell(self, index: int) -> str:
        return id_key(self._table.rows.row(index)[self._column.at]) if self._column else ""

    def _indexed(self) -> Job[Mapping[str, int]]:
        if self._first_rows is None:
            first_rows: dict[str, int] = {}
            columns = [self._column.at] if self._column else []
            for at in [*columns, *([len(self._table.columns) - 1] if self._joined else [])]:
                index = 0
                for block in self._table.rows.blocks([at]):
                    for cell in block.cells[0]:
                        first_rows.setdefault(id_key(cell), index)
                        index += 1
                    yield block.done
            self._first_rows = first_rows
        return self._first_rows
