"""A grid of cells, as a sheet or a text file holds it, to a Table."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import count
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from judgewise.base.errors import InputError
from judgewise.base.notes import ReadingNote
from judgewise.read import bounds
from judgewise.read.cells import is_blank
from judgewise.read.layout import Layout, find_layout
from judgewise.read.remarks import Remarks
from judgewise.read.table import SAMPLE_ROWS, Block, RawRow, Row, RowKind, Table
from judgewise.read.tidy import tidy
from judgewise.recipe.recipe import ReadSettings

# A row with its number in the file.
Numbered: TypeAlias = tuple[int, Row]

_STEP_ROWS = 2_000
_HEAD_CHARACTERS = 8_000_000
_SHOWN_ROWS = 30
_KEPT_STRETCHES = 4


class Stretch(NamedTuple):
    """A run of rows as they were saved."""

    numbers: Sequence[int]
    rows: Sequence[Row]
    # The share of the grid up to its end, and how much text it was made from.
    done: float
    size: int = 0

    def numbered(self) -> list[Numbered]:
        return list(zip(self.numbers, self.rows, strict=True))


class Grid:
    """Rows of cells, before anything is known of a header. They come a stretch at a time."""

    # As shown to the user.
    format: str
    separator: str
    remarks: Remarks
    _head: list[Numbered] | None = None

    def stretch(self, at: int) -> Stretch | None:
        """None past the last. Each is first asked for after the one before it."""
        raise NotImplementedError

    def stretches(self, number: int = 1) -> Iterator[Stretch]:
        """All from the one with that row on, and perhaps some before it."""
        return iter(map(self.stretch, count(self._stretch_before(number))).__next__, None)

    def _stretch_before(self, number: int) -> int:
        return 0

    def last_row(self) -> Row | None:
        """The last row, if that can be had without a pass over all."""
        raise NotImplementedError

    def head(self) -> list[Numbered]:
        """The first SAMPLE_ROWS rows or so, with any blank ones among them."""
        if self._head is None:
            head: list[Numbered] = []
            used = size = 0
            for stretch in self.stretches():
                for number, cells in stretch.numbered():
                    if used <= SAMPLE_ROWS:
                        head.append((number, cells))
                        used += not is_blank(cells)
                size += stretch.size
                if used > SAMPLE_ROWS or (used > 5 and size > _HEAD_CHARACTERS):
                    break
            if not used:
                raise InputError("There is nothing to read. Give one row for each result.")
            self._head = head
        return self._head

    def saved_rows(self, numbers: set[int]) -> list[Numbered]:
        found: list[Numbered] = []
        for stretch in self.stretches(min(numbers)) if numbers else ():
            found += (row for row in stretch.numbered() if row[0] in numbers)
            if stretch.numbers[-1] >= max(numbers):
                break
        return found


class ListedGrid(Grid):
    """A grid that is all in memory."""

    def __init__(
        self,
        rows: Sequence[Numbered],
        format_name: str,
        remarks: Remarks | None = None,
        separator: str = " ",
    ) -> None:
        self.format, self.separator, self.remarks = format_name, separator, remarks or Remarks()
        end = next((at + 1 for at in reversed(range(len(rows))) if not is_blank(rows[at][1])), 0)
        self._rows = rows[:end]
        # The last stretch takes the remainder, so that totals stay with rows above them.
        self._count = max(end // _STEP_ROWS, bool(end))

    def stretch(self, at: int) -> Stretch | None:
        if at >= self._count:
            return None
        end = (at + 1) * _STEP_ROWS if at + 1 < self._count else None
        numbers, rows = zip(*self._rows[at * _STEP_ROWS : end], strict=True)
        return Stretch(numbers, rows, (at + 1) / self._count)

    def last_row(self) -> Row:
        return self._rows[-1][1]


class UnfitRowsError(InputError):
    """The rows do not fit the header. It holds what a user needs to choose another."""

    head: Sequence[RawRow] = ()
    sheets: Sequence[str] = ()


def grid_layout(grid: Grid, settings: ReadSettings) -> Layout:
    header_row = settings.get("header_row", 0)
    head = grid.head()
    if header_row and all(number != header_row or is_blank(row) for number, row in head):
        raise _unfit(
            InputError(
                f"Row {header_row} cannot be the header: it is blank, or not among the first "
                f"{min(head[-1][0], SAMPLE_ROWS):,} rows. Choose the row with the columns' names."
            ),
            _shown(grid, {}),
        )
    return find_layout(head, header_row, frozenset(settings.get("skipped", ())))


def grid_table(grid: Grid, settings: ReadSettings, layout: Layout | None = None) -> Table:
    layout = layout or grid_layout(grid, settings)
    rows, head = GridRows(grid, layout), _shown(grid, settings)
    try:
        if not rows.sample():
            raise InputError(
                "There is a header, but no rows below it. Add one row for each result."
                if layout.header
                else "Every row is skipped. Bring back those that hold results.",
                flag_hint="If that row is data, add --no-header." if layout.header else "",
            )
    except InputError as error:
        raise _unfit(error, head) from None
    has_header = layout.header is not None
    return Table(layout.columns, rows, grid.format, has_header, head=head, positions=layout.kept)


def _unfit(error: InputError, head: Sequence[RawRow]) -> UnfitRowsError:
    unfit = UnfitRowsError("")
    unfit.args, unfit.head = error.args, head
    vars(unfit).update(vars(error))
    return unfit


def _shown(grid: Grid, settings: ReadSettings) -> list[RawRow]:
    header_row, skipped = settings.get("header_row", 0), set(settings.get("skipped", ()))

    def kind(number: int, cells: Row) -> RowKind:
        if is_blank(cells):
            return "blank"
        if number <= header_row:
            return "header" if number == header_row else "title"
        return "skipped" if number in skipped else "data"

    head = grid.head()
    first = head[: _SHOWN_ROWS + sum(number <= header_row for number, _ in head)]
    last = grid.saved_rows({number for number in skipped if number > first[-1][0]})
    return [RawRow(number, cells, kind(number, cells)) for number, cells in [*first, *last]]


class GridRows:
    """A grid's rows below its header, each fitted to the table's columns when it is asked for."""

    def __init__(self, grid: Grid, layout: Layout) -> None:
        self._grid, self._layout = grid, layout
        self._remarks = Remarks()
        # The table's rows before each stretch reached so far, and before what follows them.
        self._starts = [0]
        self._recent: dict[int, Stretch] = {}
        self._sample: list[Row] = []

    def sample(self) -> Sequence[Row]:
        if not self._sample:
            last = self._grid.head()[-1][0]
            for stretch in self._stretches():
                self._sample += stretch.rows
                if stretch.numbers and stretch.numbers[-1] >= last:
                    break
            del self._sample[SAMPLE_ROWS:]
        return self._sample

    def blocks(self, columns: Sequence[int]) -> Iterator[Block]:
        getters = [itemgetter(column) for column in columns]
        for _, rows, done, _ in self._stretches():
            if rows:
                yield Block(len(rows), [list(map(get, rows)) for get in getters], done)

    def row(self, index: int) -> Row:
        stretch, at = self._find(index)
        return stretch.rows[at]

    def place(self, index: int) -> str:
        stretch, at = self._find(index)
        return f"row {stretch.numbers[at]}"

    def notes(self) -> Sequence[ReadingNote]:
        return [*self._grid.remarks.notes(), *self._remarks.notes()]

    def _stretches(self) -> Iterator[Stretch]:
        return iter(map(self._fitted, count()).__next__, None)

    def _find(self, index: int) -> tuple[Stretch, int]:
        while self._starts[-1] <= index and self._fitted(len(self._starts) - 1):
            pass
        at = bisect_right(self._starts, index) - 1
        if index < 0 or not (stretch := self._fitted(at)):
            raise IndexError(index)
        return stretch, index - self._starts[at]

    def _fitted(self, at: int) -> Stretch | None:
        if at in self._recent:
            return self._recent[at]
        if not (saved := self._grid.stretch(at)):
            return None
        remarks = Remarks()
        numbers, rows = tidy(
            saved.numbers, saved.rows, self._layout, remarks, self._grid.separator, saved.done == 1
        )
        if at + 1 == len(self._starts):
            bounds.check_rows(max(self._starts[at] + len(rows), saved.numbers[-1] - SAMPLE_ROWS))
            self._starts.append(self._starts[at] + len(rows))
            self._remarks.extend(remarks)
        if len(self._recent) >= _KEPT_STRETCHES:
            del self._recent[next(iter(self._recent))]
        self._recent[at] = Stretch(numbers, rows, saved.done)
        return self._recent[at]
