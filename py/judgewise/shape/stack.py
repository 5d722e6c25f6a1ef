"""Several files one below the other, as more rows of one table."""

from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Iterator, Sequence

from judgewise.base.notes import InFile, ReadingNote, Reshaped
from judgewise.read.table import SAMPLE_ROWS, Block, Column, Row
from judgewise.recipe.recipe import FILE
from judgewise.shape.dataset import Dataset, Part
from judgewise.shape.lines import ROW_ID_COLUMN
from judgewise.shape.profiles import profiles
from judgewise.shape.row_ids import numbered_id, source_hash

_LEAST_SAMPLED = 50


class _StackedRows:
    """Reads each file as it goes. A row ends in its file's name and its row id."""

    def __init__(self, parts: Sequence[Part], places: Sequence[list[int | None]]) -> None:
        self._parts, self._places, self._names = parts, places, _file_names(parts)
        self._hashes = [source_hash(part.source.data + _sheet(part)) for part in parts]
        self._starts: list[int] = []

    def sample(self) -> Sequence[Row]:
        each = max(SAMPLE_ROWS // len(self._parts), _LEAST_SAMPLED)
        return [
            self._widened(file, index, row)
            for file, part in enumerate(self._parts)
            for index, row in enumerate(part.table.rows.sample()[:each])
        ]

    def blocks(self, columns: Sequence[int]) -> Iterator[Block]:
        starts = [0]
        for file, part in enumerate(self._parts):
            places, done = self._places[file], 0
            own = {at: place for at in columns if (place := [*places, None, None][at]) is not None}
            for block in part.table.rows.blocks(list(own.values()) or [0]):
                given, rows = (
                    dict(zip(own, block.cells, strict=False)),
                    range(done, done + block.size),
                )
                cells = [given[at] if at in own else self._filler(file, at, rows) for at in columns]
                done += block.size
                yield Block(block.size, cells, (file + block.done) / len(self._parts))
            starts.append(starts[-1] + done)
        self._starts = starts[:-1]

    def row(self, index: int) -> Row:
        file, own = self._located(index)
        return self._widened(file, own, self._parts[file].table.rows.row(own))

    def place(self, index: int) -> str:
        file, own = self._located(index)
        return f"{self._parts[file].table.rows.place(own)} of {self._names[file]}"

    def notes(self) -> Sequence[ReadingNote]:
        return [
            InFile(number, note)
            for number, part in enumerate(self._parts, start=1)
            for note in (*part.table.notes, *part.table.rows.notes())
        ]

    def _located(self, index: int) -> tuple[int, int]:
        if not self._starts:
            deque(self.blocks([]), maxlen=0)
        file = bisect_right(self._starts, index) - 1
        return file, index - self._starts[file]

    def _widened(self, file: int, index: int, row: Row) -> Row:
        cells = ("" if at is None else row[at] for at in self._places[file])
        return (*cells, self._names[file], numbered_id(self._hashes[file], index))

    def _filler(self, file: int, at: int, rows: range) -> list[str]:
        """The cells of a column that the file itself does not have."""
        beyond = at - len(self._places[file])
        if beyond == 1:
            return [numbered_id(self._hashes[file], index) for index in rows]
        return [self._names[file] if beyond == 0 else ""] * len(rows)


def stacked(parts: Sequence[Part]) -> Dataset:
    """The files as one table.

    Columns are matched by name, and are empty where a file lacks them.
    """
    keys = [_column_keys(part) for part in parts]
    columns: dict[tuple[str, int], Column] = {}
    for part, its in zip(parts, keys, strict=True):
        for key, at in its.items():
            column = part.table.columns[at]
            taken = column.name == FILE
            columns.setdefault(key, column._replace(name="file (own)") if taken else column)
    partly = [c.name for key, c in columns.items() if any(key not in own for own in keys)]
    first = parts[0].table
    table = first._replace(
        columns=[*columns.values(), Column(FILE), ROW_ID_COLUMN],
        rows=_StackedRows(parts, [[its.get(key) for key in columns] for its in keys]),
        format=" + ".join(dict.fromkeys(part.table.format for part in parts)),
        notes=[Reshaped("stacked", len(parts), columns=partly)],
        questions=list(dict.fromkeys(q for part in parts for q in part.table.questions)),
    )
    found = profiles(table._replace(columns=table.columns[:-1]))
    return Dataset(table, found, parts, [found[c.at] for c in parts[0].id], stacked=True)


def _column_keys(part: Part) -> dict[tuple[str, int], int]:
    """Each column's position, by its name and by how many before it have that name too."""
    seen: Counter[str] = Counter()
    keys = {}
    for column in part.columns:
        name = column.name.strip().casefold()
        keys[name, seen[name]] = column.at
        seen[name] += 1
    return keys


def _sheet(part: Part) -> bytes:
    return (part.table.sheet or "").encode(errors="replace")


def _file_names(parts: Sequence[Part]) -> list[str]:
    names = [part.source.name or f"file {number}" for number, part in enumerate(parts, start=1)]
    return [
        name if names.count(name) == 1 else f"{name} ({number})"
        for number, name in enumerate(names, start=1)
    ]
