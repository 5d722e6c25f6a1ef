"""Rows whose cells come by name, as in JSON, where each row may have other names."""

from array import array
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from judgewise.base import limits
from judgewise.base.notes import ReadingNote
from judgewise.read import bounds
from judgewise.read.table import SAMPLE_ROWS, Block, Row

Key = TypeVar("Key", bound=Hashable)

_BLOCK_ROWS = 20_000


class KeyedRows(Generic[Key]):
    """Rows by key. Only the cells that a row has are stored, so rare keys cost nothing."""

    def __init__(self, noun: str) -> None:
        # The table's columns, in order. They may be sorted or dropped once all rows are in.
        self.keys: list[Key] = []
        self.noun = noun
        self._shapes: dict[tuple[Key, ...], dict[Key, int]] = {}
        self._shape_of: list[dict[Key, int]] = []
        self._cells: list[tuple[str, ...]] = []
        self._numbers = array("I")

    def __len__(self) -> int:
        return len(self._cells)

    def add(self, cells: Mapping[Key, str], number: int, size: int | None = None) -> None:
        """Add a row. `size` is that of its source text, which saves measuring each cell."""
        keys = tuple(cells)
        shape = self._shapes.get(keys)
        if shape is None:
            bounds.check_columns(len(keys), f"{self.noun.capitalize()} {number}")
            shape = self._shapes[keys] = {key: at for at, key in enumerate(keys)}
            self.keys = list(dict.fromkeys([*self.keys, *keys]))
            bounds.check_columns(len(self.keys))
        if size is None or size > limits.CELL_CHARACTERS:
            longest = max(map(len, cells.values()), default=0)
            bounds.check_cell(longest, f"{self.noun.capitalize()} {number}")
        self._shape_of.append(shape)
        # The blank at the end answers for every key that the row lacks.
        self._cells.append((*cells.values(), ""))
        self._numbers.append(number)
        if len(self._cells) > limits.ROWS:
            bounds.check_rows(len(self._cells))

    def column(self, key: Key, start: int = 0, end: int | None = None) -> list[str]:
        rows = zip(self._shape_of[start:end], self._cells[start:end], strict=True)
        return [cells[shape.get(key, -1)] for shape, cells in rows]

    def has_any(self, key: Key) -> bool:
        """Whether any row has something under the key."""
        return any(
            cells[shape[key]]
            for shape, cells in zip(self._shape_of, self._cells, strict=True)
            if key in shape
        )

    def sample(self) -> Sequence[Row]:
        return [self.row(index) for index in range(min(len(self), SAMPLE_ROWS))]

    def blocks(self, columns: Sequence[int]) -> Iterator[Block]:
        for start in range(0, len(self), _BLOCK_ROWS):
            end = min(start + _BLOCK_ROWS, len(self))
            cells = [self.column(self.keys[at], start, end) for at in columns]
            yield Block(end - start, cells, end / len(self))

    def row(self, index: int) -> Row:
        shape, cells = self._shape_of[index], self._cells[index]
        return tuple(cells[shape.get(key, -1)] for key in self.keys)

    def place(self, index: int) -> str:
        return f"{self.noun} {self._numbers[index]}"

    def notes(self) -> Sequence[ReadingNote]:
        return ()
