"""A row's id: its id columns' cells, or else its source's hash and its record number."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from judgewise.base.jobs import Job, finish
from judgewise.base.row_text import RowText, is_wordless
from judgewise.shape.dataset import Dataset

# No space parts the words of some scripts.
_LONGEST_UNSPACED = 8
_LONGEST_NAME = 60


def id_key(cell: str) -> str:
    """The id as it is matched.

    pandas writes 7 as 7.0 once its column has a gap, and our CSV writes @7 as '@7.
    """
    key = cell.strip()
    if key[:2] in ("'=", "'+", "'-", "'@"):
        return key[1:]
    return key[:-2] if key.endswith(".0") and key[:-2].isdigit() else key


def keys_of(columns: Sequence[Sequence[str]]) -> list[str]:
    """Each row's key, from each column's cells. It is empty where the first cell is.

    >>> keys_of([["q1", ""], ["7.0", "8"]])
    ['q1 / 7', '']
    """
    keys = _id_keys(columns[0]) if columns else []
    for further in map(_id_keys, columns[1:]):
        keys = [key and f"{key} / {own}" for key, own in zip(keys, further, strict=True)]
    return keys


def first_key(row_id: str) -> str:
    """What the first id column gave to a row's id."""
    return row_id.partition(" / ")[0]


def numbered_within(items: Sequence[str]) -> list[str]:
    """Each item with a count of its results so far.

    >>> numbered_within(["q7", "q8", "q7"])
    ['q7 / 1', 'q8 / 1', 'q7 / 2']
    """
    seen: Counter[str] = Counter()
    found = []
    for item in map(id_key, items):
        seen[item] += 1
        found.append(f"{item} / {seen[item]}")
    return found


def _id_keys(cells: Sequence[str]) -> list[str]:
    # Most columns have nothing for `id_key` to undo, and a call for each cell slows a join.
    whole = "".join(cells)
    return list(map(id_key if "'" in whole or ".0" in whole else str.strip, cells))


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

    def __init__(self, dataset: Dataset, *, repeats: bool) -> None:
        self._table, self._repeats = dataset.table, repeats
        self._id = [column.at for column in dataset.id]
        self._data = dataset.parts[0].source.data
        self._first_rows: dict[str, int] | None = None
        # Reshaping moves, merges and adds rows, so it gives each its id as it goes.
        self._has_column = dataset.has_row_ids
        self._is_final = dataset.has_row_ids and not dataset.stacked

    def of(self, index: int) -> str:
        key = "" if self._is_final else self._key(index)
        if key and self._repeats:
            key = key if finish(self._indexed())[key] == index else ""
        if key:
            return key
        if self._has_column:
            return self._table.rows.row(index)[-1]
        return numbered_id(self._hash, index)

    def name(self, index: int) -> str:
        """How the user finds the row in their own file. An id that is a sentence is not used."""
        key = self._key(index)
        is_text = any(map(reads_as_text, key.split(" / ")))
        return f"id {key}" if key and not is_text else self.place(index)

    def place(self, index: int) -> str:
        return self._table.rows.place(index)

    def in_reports(self, index: int) -> str:
        """Its name, which is its place where no row's text may be shown."""
        name = self.name(index)[:_LONGEST_NAME]
        return name if is_wordless(self._key(index)) else RowText(name, self.place(index))

    def rows(self, ids: Iterable[str], total: int) -> Job[dict[str, int]]:
        """The row of each id that names one."""
        found = {}
        for key in ids:
            hashed, _, record = key.rpartition("-")
            if key in (first_rows := (yield from self._indexed())):
                found[key] = first_rows[key]
            elif self._has_column or hashed != self._hash:
                continue
            elif record.isdecimal() and 0 < int(record[:9]) <= total:
                found[key] = int(record[:9]) - 1
        return found

    @cached_property
    def _hash(self) -> str:
        return source_hash(self._data)

    def _key(self, index: int) -> str:
        row = self._table.rows.row(index) if self._id else ()
        return "".join(keys_of([[row[at]] for at in self._id]))

    def _indexed(self) -> Job[Mapping[str, int]]:
        if self._first_rows is None:
            first_rows: dict[str, int] = {}
            named = [] if self._is_final else self._id
            own = [len(self._table.columns) - 1] if self._has_column else []
            for columns in filter(None, (named, own)):
                index = 0
                for block in self._table.rows.blocks(columns):
                    for key in keys_of(block.cells):
                        first_rows.setdefault(key, index)
                        index += 1
                    yield block.done
            self._first_rows = first_rows
        return self._first_rows
