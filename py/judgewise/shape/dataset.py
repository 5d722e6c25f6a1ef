"""The sources, and the one table that they make together."""

from collections.abc import Sequence
from typing import NamedTuple

from judgewise.read.table import Table
from judgewise.recipe.choices import ColumnName, Place, Side
from judgewise.shape.profiles import Profile, column_name, matching


class Source(NamedTuple):
    """A file or a paste."""

    # The same key always means the same bytes.
    key: str
    data: bytes
    added_as: Side | None = None
    # In place of the bytes, where the caller already has the rows.
    table: Table | None = None
    # The file's name, without its folder.
    name: str = ""


class SourceTable(NamedTuple):
    """One file, or one sheet of it, as it was read."""

    source: Source
    # The file's place among those given, from 0.
    file: int
    table: Table
    columns: list[Profile]
    # The id that the user chose for it.
    wanted_id: ColumnName | None = None
    # Its own column that names its rows, or that it was joined on.
    id: Profile | None = None
    # In a join, the earlier files' ids that it lacks, and those that it alone has.
    missing: Sequence[str] = ()
    extra: Sequence[str] = ()

    def key_of(self, column: Profile) -> ColumnName:
        """How its choices refer to one of its own columns."""
        return column_name([own.name for own in self.columns], column.at)


class Dataset(NamedTuple):
    table: Table
    # Each knows the part that it came from. In a stack they all count as the first's.
    columns: list[Profile]
    parts: Sequence[SourceTable]
    id: Profile | None
    stacked: bool = False

    @property
    def first_is_headed(self) -> bool:
        return self.parts[0].table.has_header

    @property
    def has_row_ids(self) -> bool:
        """Whether the last column is our own, with the id that each row had in its file."""
        return len(self.parts) > 1 or self.stacked

    @property
    def own_columns(self) -> list[Profile]:
        """The columns that the user's files have."""
        return self.columns[:-1] if self.has_row_ids else self.columns

    def columns_of(self, source: int) -> list[Profile]:
        """One source's columns, under the names and positions that its choices use."""
        if self.stacked:
            return [] if source else self.own_columns
        return self.parts[source].columns

    def find(self, source: int, key: ColumnName) -> Profile | None:
        """The column that a source's choices name, or None where a join has merged it away."""
        at = matching(self.columns_of(source), key)[0].at
        return next((c for c in self.own_columns if (c.source, c.own_at) == (source, at)), None)

    def place(self, column: Profile) -> Place:
        names = [own.name for own in self.columns_of(column.source)]
        return {"source": column.source, "column": str(column_name(names, column.own_at))}

    def places(self) -> list[Place]:
        return [self.place(column) for column in self.own_columns]
