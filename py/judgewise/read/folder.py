"""A folder or a zip of files of one shape, as one table with a column `file`."""

import json
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from os.path import commonprefix
from typing import Any, cast

from judgewise.base.errors import InputError, page_message
from judgewise.base.jobs import Job, as_part
from judgewise.base.notes import InFile, OnNames, ReadingNote
from judgewise.base.wording import quoted
from judgewise.read import bounds
from judgewise.read.archive import Archive
from judgewise.read.json.text import check_nesting
from judgewise.read.table import SAMPLE_ROWS, Block, Column, Row, Table
from judgewise.recipe.recipe import FILE, ReadSettings

# The format of a folder in which each file is one JSON object, and so one row.
OBJECTS = "json objects"


def read_folder(
    archive: Archive, settings: ReadSettings, read: Callable[[bytes, ReadSettings], Job[Table]]
) -> Job[Table]:
    paths = kept_files(archive, settings)
    if settings.get("format") == OBJECTS:
        table = yield from read((yield from _as_lines(archive, paths)), {"format": "json"})
        return with_notes(table._replace(format="folder of JSON"), settings)
    tables = {}
    for name, path in paths.items():
        with in_file(name):
            tables[name] = yield from read(archive.read(path), file_settings(settings, name))
    return with_notes((yield from stacked(tables)), settings)


def all_files(archive: Archive) -> dict[str, str]:
    """Each file's path in the zip, by its path below the folder that holds them all."""
    bounds.check_files(len(archive.files))
    top = commonprefix(archive.files).rfind("/") + 1  # noqa: RUF071
    return {path[top:]: path for path in archive.files}


def kept_files(archive: Archive, settings: ReadSettings) -> dict[str, str]:
    left_out = set(settings.get("left_out", ()))
    paths = {name: path for name, path in all_files(archive).items() if name not in left_out}
    if not paths:
        raise InputError("No file in this folder is left to read. Give CSV, JSON or .xlsx files.")
    return paths


def file_settings(settings: ReadSettings, name: str) -> ReadSettings:
    """One file's settings. Among its own, None takes away a key that the others have."""
    own = {**settings, **settings.get("files", {}).get(name, {}), "files": None, "left_out": None}
    return cast(ReadSettings, {key: value for key, value in own.items() if value is not None})


@contextmanager
def in_file(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"In {quoted(name)}: {page_message(error)}") from None


def _as_lines(archive: Archive, paths: Mapping[str, str]) -> Job[bytes]:
    """JSON Lines, with each file's object and its name on a line."""
    objects = {}
    for at, (name, path) in enumerate(paths.items()):
        with in_file(name):
            objects[name] = json_object(archive.read(path))
        yield at / len(paths)
    key = _file_column({key for each in objects.values() for key in each})
    return "\n".join(json.dumps({key: name, **each}) for name, each in objects.items()).encode()


def json_object(data: bytes) -> dict[str, Any]:
    check_nesting(data)
    try:
        value = json.loads(data)
    except ValueError as error:
        raise InputError(f"This is not valid JSON ({error}). Mend or remove the file.") from None
    if not isinstance(value, dict):
        raise InputError("This is not one JSON object, as the other files are. Remove the file.")
    return value


def with_notes(table: Table, settings: ReadSettings) -> Table:
    if not (names := settings.get("left_out")):
        return table
    return table._replace(notes=[OnNames("files-left-out", names), *table.notes])


def stacked(tables: Mapping[str, Table]) -> Job[Table]:
    """One below another. A file may lack columns, if the widest has all of its own."""
    keys = {name: _keys(table) for name, table in tables.items()}
    widest = max(keys, key=lambda name: len(keys[name]))
    columns: dict[tuple[str, int], Column] = {}
    for name in [widest, *tables]:
        extra = set(keys[name]) - set(keys[widest])
        # JSON's records come and go with their optional keys.
        if len(extra) > (0 if tables[name].head else (len(keys[name]) - 1) // 3):
            raise InputError(
                f"{quoted(name)} and {quoted(widest)} have different columns, so this folder is "
                "not one table. Open its files one after another, to have them joined."
            )
        columns = dict(zip(keys[name], tables[name].columns, strict=True)) | columns
    order = list(dict.fromkeys([*keys[widest], *columns]))
    bounds.check_columns(len(order) + 1)
    sizes = []
    for at, (name, table) in enumerate(tables.items()):
        with in_file(name):
            sizes.append(
                (yield from as_part(_size(table), at / len(tables), (at + 1) / len(tables)))
            )
        bounds.check_rows(sum(sizes))
    places = {
        name: [own.index(k) if k in own else None for k in order] for name, own in keys.items()
    }
    first = next(iter(tables.values()))
    # An id that is unique in one file may come again in the next.
    named = [
        c._replace(declared_role="item") if c.declared_role == "id" else c
        for c in map(columns.__getitem__, order)
    ]
    return first._replace(
        columns=[*named, Column(_file_column({name for name, _ in order}))],
        rows=FolderRows(tables, places, sizes),
        format=f"folder of {first.format}",
        notes=(),
        questions=list(dict.fromkeys(q for table in tables.values() for q in table.questions)),
        head=[row for row in first.head if keys[widest] == _keys(first)],
    )


def _file_column(taken: set[str]) -> str:
    name = FILE
    while name in taken:
        name = f"source {name}"
    return name


def _keys(table: Table) -> list[tuple[str, int]]:
    """Each column's name, and how many before it have that name."""
    names = [column.name for column in table.columns]
    return [(name, names[:at].count(name)) for at, name in enumerate(names)]


def _size(table: Table) -> Job[int]:
    size = 0
    for block in table.rows.blocks([]):
        size += block.size
        yield block.done
    return size


class FolderRows:
    def __init__(
        self, tables: Mapping[str, Table], places: Mapping[str, list[int | None]], sizes: list[int]
    ) -> None:
        """`places` has, for each file, where each of the columns stands in it."""
        self._tables, self._places, self._names = tables, places, list(tables)
        self._starts = [0, *accumulate(sizes)]
        self._sample = [self.row(index) for index in range(min(self._starts[-1], SAMPLE_ROWS))]

    def sample(self) -> Sequence[Row]:
        return self._sample

    def blocks(self, columns: Sequence[int]) -> Iterator[Block]:
        done = 0
        for name, table in self._tables.items():
            places = [*self._places[name], None]
            present = [at for column in columns if (at := places[column]) is not None]
            for block in table.rows.blocks(present):
                own, done = iter(block.cells), done + block.size
                cells = [
                    [name if column == len(places) - 1 else ""] * block.size
                    if places[column] is None
                    else next(own)
                    for column in columns
                ]
                yield Block(block.size, cells, done / self._starts[-1])

    def row(self, index: int) -> Row:
        name, own = self._find(index)
        cells = self._tables[name].rows.row(own)
        return [*("" if at is None else cells[at] for at in self._places[name]), name]

    def place(self, index: int) -> str:
        name, own = self._find(index)
        return f"{self._tables[name].rows.place(own)} of {name}"

    def notes(self) -> Sequence[ReadingNote]:
        """The first note of each kind."""
        notes: dict[str, ReadingNote] = {}
        for name, table in self._tables.items():
            for note in [*table.notes, *table.rows.notes()]:
                notes.setdefault(note.code, InFile(name, note))
        return list(notes.values())

    def _find(self, index: int) -> tuple[str, int]:
        at = bisect_right(self._starts, index) - 1
        return self._names[at], index - self._starts[at]
