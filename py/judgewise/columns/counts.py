"""Which column, if any, says how many rows each line stands for."""

from collections.abc import Sequence

from judgewise.read.table import Row, Table
from judgewise.shape.profiles import Profile

# What databases and data frames call the size of a group.
_GROUP_SIZES = (
    *("count 1", "count star", "row count", "n rows", "num rows", "rows", "total", "num"),
    *("size", "f 0"),
)


def evident_count(table: Table, rest: Sequence[Profile], row_id: Profile | None) -> Profile | None:
    """The column of counts, if there is one beside rows that a GROUP BY has made distinct."""
    named = [column for column in rest if _names_a_count(column)]
    if len(named) != 1 or row_id or any(column.holds == "text" for column in rest):
        return None
    return named[0] if _holds_counts(table, named[0], alone=len(rest) == 1) else None


def _holds_counts(table: Table, column: Profile, *, alone: bool) -> bool:
    at, sample = column.at, table.rows.sample()
    # Several batches' counts, one below the other, repeat their pairs of labels.
    stacked = alone and column.is_called("count")
    # "size" and "num" may be anything, unless they stand where a GROUP BY would put them.
    last = alone and at == len(table.columns) - 1
    plain = column.named == "count" or (last and all(map(str.isdecimal, column.labels)))
    if at == 0 and [row[0] for row in sample] == [str(n + 1) for n in range(len(sample))]:
        return False
    counts = column.holds in ("numbers", "verdicts") and plain
    return counts and (_distinct_without(at, sample) or stacked)


def _distinct_without(at: int, rows: Sequence[Row]) -> bool:
    return len({(*row[:at], *row[at + 1 :]) for row in rows}) == len(rows)


def _names_a_count(column: Profile) -> bool:
    return column.named == "count" or column.is_called(*_GROUP_SIZES)


def may_be_counts(table: Table, rest: Sequence[Profile]) -> list[Profile]:
    """Columns that would make a few lines many rows, were they counts."""
    if named := [column for column in rest if column.is_called("count")]:
        return named
    if len(rest) != 1 or rest[0].holds != "numbers" or rest[0].role is not None:
        return []
    distinct = _distinct_without(rest[0].at, table.rows.sample())
    whole = all(label.isdecimal() for label in rest[0].labels)
    return list(rest) if whole and (distinct or _names_a_count(rest[0])) else []
