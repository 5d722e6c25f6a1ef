"""Columns for what stands inside cells: a list in JSON, or JSON in a cell of any table.

They follow the table's own columns, which stay whole and keep their names and positions.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from judgewise.base.jobs import Job
from judgewise.base.notes import ReadingNote
from judgewise.read.json.parts import part_at
from judgewise.read.json.text import cell, dotted, held_value
from judgewise.read.table import Block, Column, Row, Rows, Table

_STEP_ROWS = 500


class _Part(NamedTuple):
    parent: int
    # From its first dot.
    path: str


def with_parts(table: Table, paths: Iterable[str]) -> Job[Table]:
    """The table with a column for each path, such as "judgments[-1].decision", that a row has."""
    columns, parts = list(table.columns), []
    names = {column.name.casefold() for column in columns}
    wanted = [path for path in paths if path.casefold() not in names]
    places = {path: list(_places(dotted(path.strip()), table.columns)) for path in wanted}
    present = yield from _present(table.rows, places.values())
    for candidates in places.values():
        if part := next(filter(present.__contains__, candidates), None):
            whole = columns[part.parent].name
            if (name := whole + part.path).casefold() not in names:
                names.add(name.casefold())
                columns.append(Column(name, within=whole))
                parts.append(part)
    if not parts:
        return table
    return table._replace(columns=columns, rows=_PartRows(table.rows, len(table.columns), parts))


def _places(path: str, columns: Sequence[Column]) -> Iterator[_Part]:
    """Where a path may lead. A column's own name may have dots."""
    for at, column in enumerate(columns):
        if path.casefold().startswith(f"{column.name.casefold()}."):
            yield _Part(at, path[len(column.name) :])


def _present(rows: Rows, places: Iterable[Sequence[_Part]]) -> Job[set[_Part]]:
    """The parts that some row has. Rows are read only until each path is found."""
    found: set[_Part] = set()
    sought = {part for candidates in places for part in candidates}
    for parent in sorted({part.parent for part in sought}):
        paths = {part.path for part in sought if part.parent == parent}
        for count, text in enumerate(_cells(rows, parent), 1):
            if (value := held_value(text)) is not None:
                here = {path for path, part in _parts(value, paths).items() if part is not None}
                found.update(_Part(parent, path) for path in here)
                if not (paths := paths - here):
                    break
            if count % _STEP_ROWS == 0:
                yield 1.0
    return found


def _cells(rows: Rows, at: int) -> Iterator[str]:
    yield from (row[at] for row in rows.sample())
    for block in rows.blocks([at]):
        yield from block.cells[0]


def _parts(value: Any, paths: Iterable[str]) -> dict[str, Any]:
    named: dict[int, Any] = {}
    return {path: part_at(value, path, named) for path in paths}


def _inside(text: str, paths: Iterable[str]) -> dict[str, str]:
    """One cell's parts, by their paths."""
    value = held_value(text)
    # The JSON reader gives a list of one plain value as that value.
    parts = _parts([text] if value is None else value, paths)
    return {path: cell(part) for path, part in parts.items()}


class _PartRows:
    """A cell is parsed only when one of its parts is asked for."""

    def __init__(self, rows: Rows, width: int, parts: Sequence[_Part]) -> None:
        self._rows, self._width, self._parts = rows, width, parts
        self._paths = _by_parent(parts)
        self._sample: list[Row] = []

    def sample(self) -> Sequence[Row]:
        self._sample = self._sample or [self._widened(row) for row in self._rows.sample()]
        return self._sample

    def blocks(self, columns: Sequence[int]) -> Iterator[Block]:
        parts = {at: self._parts[at - self._width] for at in columns if at >= self._width}
        asked = _by_parent(parts.values())
        outer = list(dict.fromkeys([*(at for at in columns if at < self._width), *asked]))
        for block in self._rows.blocks(outer):
            for start in range(0, block.size, _STEP_ROWS):
                given = (column[start : start + _STEP_ROWS] for column in block.cells)
                cells = dict(zip(outer, given, strict=True))
                inside = {at: {t: _inside(t, asked[at]) for t in {*cells[at]}} for at in asked}
                for at, (parent, path) in parts.items():
                    cells[at] = [inside[parent][text][path] for text in cells[parent]]
                size = min(_STEP_ROWS, block.size - start)
                yield Block(size, [cells[at] for at in columns], block.done)

    def row(self, index: int) -> Row:
        return self._widened(self._rows.row(index))

    def place(self, index: int) -> str:
        return self._rows.place(index)

    def notes(self) -> Sequence[ReadingNote]:
        return self._rows.notes()

    def _widened(self, row: Row) -> Row:
        inside = {at: _inside(row[at], paths) for at, paths in self._paths.items()}
        return (*row, *(inside[at][path] for at, path in self._parts))


def _by_parent(parts: Iterable[_Part]) -> dict[int, list[str]]:
    paths: dict[int, list[str]] = {}
    for parent, path in parts:
        paths.setdefault(parent, []).append(path)
    return paths
