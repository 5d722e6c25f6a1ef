"""The sources, and the one table that they make together."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judgewise.read.table import Table
from judgewise.shape.profiles import Profile, column_name


class Source(NamedTuple):
    """A file or a paste."""

    # The same key always means the same bytes.
    key: str
    data: bytes
    # In place of the bytes, where the caller already has the rows.
    table: Table | None = None
    # The file's name, without its folder.
    name: str = ""


class Part(NamedTuple):
    """One source's table, at some stage of its reshaping."""

    source: Source
    # The file's place among those given, from 0.
    file: int
    table: Table
    columns: list[Profile]
    # The columns that together name a row.
    id: Sequence[Profile] = ()
    # By a column's position, the ids whose merged lines say different things there.
    conflicts: Mapping[int, Sequence[str]] = {}
    # Some rows were left out by their values.
    is_filtered: bool = False

    @property
    def has_row_ids(self) -> bool:
        """Whether the table has one more column, our own, with each row's id."""
        return len(self.table.columns) > len(self.columns)

    def key_of(self, column: Profile) -> str:
        """How the Recipe refers to one of its columns."""
        return str(column_name([own.name for own in self.columns], column.own_at))


class Match(NamedTuple):
    """How a later source's rows met the first's. With no keys, they did so by position."""

    keys: Sequence[tuple[Profile, Profile]]
    matched: int
    # The earlier sources' keys that it lacks, and those that it alone has.
    missing: Sequence[str] = ()
    extra: Sequence[str] = ()
    # One of its rows met several of the first's, or the other way round.
    fans_out: bool = False


class Dataset(NamedTuple):
    table: Table
    # Each knows the part that it came from. In a stack they all count as the first's.
    columns: list[Profile]
    parts: Sequence[Part]
    id: Sequence[Profile]
    stacked: bool = False
    # In a join, one for each part after the first.
    matches: Sequence[Match] = ()

    @property
    def has_row_ids(self) -> bool:
        """Whether the table has one more column, our own, with each row's id."""
        return len(self.table.columns) > len(self.columns)

    def columns_of(self, source: int) -> list[Profile]:
        """One source's columns, under the names and positions that the Recipe uses."""
        if self.stacked:
            return [] if source else self.columns
        return self.parts[source].columns

    def placed(self, source: int, own: Profile) -> Profile | None:
        """Where one of `columns_of(source)` stands here. None if a join has dropped it."""
        if len(self.parts) == 1 or self.stacked:
            return self.columns[own.at]
        return next((c for c in self.columns if (c.source, c.own_at) == (source, own.at)), None)

    def key_of(self, column: Profile) -> str:
        """How the Recipe refers to a column within its source."""
        return str(column_name([own.name for own in self.columns_of(column.source)], column.own_at))

    def name_of(self, column: Profile) -> str:
        """How a choice for all files refers to a column."""
        return str(column_name([own.name for own in self.columns], column.at))
