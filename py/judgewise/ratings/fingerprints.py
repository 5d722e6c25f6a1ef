"""The text that a rater saw, as checksums. What they said of a row counts only for that text.

A fingerprint is "f" and then, for each field, a checksum of its name and one of its cell. So it
needs no list of the fields that were shown, and other columns may come and go.
"""

import zlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

from judgewise.base.caching import cached_by_first
from judgewise.base.jobs import Job
from judgewise.propose.fields import field_name
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile
from judgewise.shape.row_ids import RowIds, id_key

# A row's id and a fingerprint, which is empty where an earlier release stored none.
Seen: TypeAlias = tuple[str, str]

# Stored labels rely on all that follows, so it can never change.
_NAME, _FIELD = 4, 12


def fingerprint(dataset: Dataset, index: int, shown: Sequence[Profile]) -> str:
    """Of these fields in one row. With none shown, the first file's own cells stand for the row."""
    if not shown:
        own = {column.stem for column in dataset.parts[0].columns if column.within is None}
        shown = [column for column in dataset.columns if not column.source and column.stem in own]
    row = dataset.table.rows.row(index)
    return "f" + "".join(_name_sum(column) + _checksum(row[column.at]) for column in shown)


def unmatched(dataset: Dataset, ids: RowIds, total: int, seen: Collection[Seen]) -> Job[set[Seen]]:
    """Those whose row is gone, or has another text now."""
    known = _verdicts(ids)
    new = [one for one in seen if one not in known]
    rows = yield from ids.rows({row for row, _ in new}, total)
    columns = _by_name(dataset)
    # In the order of the rows, since a file is parsed a block at a time.
    for done, (row, given) in enumerate(sorted(new, key=lambda one: rows.get(one[0], -1))):
        known[row, given] = row in rows and (
            not given or _matches(given, dataset.table.rows.row(rows[row]), columns)
        )
        yield done / len(new)
    return {one for one in seen if not known[one]}


def changed_rows(dataset: Dataset, seen_at: int) -> Job[list[int]]:
    """The rows whose fingerprint, in that column, is of another text. Absent fields say nothing."""
    columns, found, start = _by_name(dataset), list[int](), 0
    for block in dataset.table.rows.blocks(range(len(dataset.columns))):
        rows = enumerate(zip(*block.cells, strict=True), start)
        found += [at for at, row in rows if not _matches(row[seen_at], row, columns, absent=True)]
        start += block.size
        yield block.done
    return found


def _by_name(dataset: Dataset) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = defaultdict(list)
    for column in dataset.columns:
        columns[_name_sum(column)].append(column.at)
    return columns


@cached_by_first
def _verdicts(_: RowIds) -> dict[Seen, bool]:
    return {}


def _matches(
    given: str, row: Sequence[str], columns: Mapping[str, Sequence[int]], *, absent: bool = False
) -> bool:
    """Whether each field has its text. One whose name is gone may be `absent`, or under another."""
    for start in range(1, len(given), _FIELD):
        name, text = given[start : start + _NAME], given[start + _NAME : start + _FIELD]
        cells = [row[at] for at in columns[name]] if name in columns else ["", *row]
        if (name in columns or not absent) and text not in map(_checksum, cells):
            return False
    return True


def _name_sum(column: Profile) -> str:
    return _checksum(field_name(column))[:_NAME]


def _checksum(cell: str) -> str:
    """The same however a spreadsheet has saved the cell."""
    text = id_key(cell).replace("\r\n", "\n")
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
