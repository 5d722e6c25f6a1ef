"""The one shape that every reader yields."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol, TypeAlias

from judgewise.base.notes import Doubt, ReadingNote

# Every cell is text, and every row is as wide as the table.
Row: TypeAlias = Sequence[str]

# "id" is unique to a row. "item" names what was judged and may repeat, as with epochs.
# "other" is bookkeeping, which is never taken for a rating unless the user says so.
DeclaredRole: TypeAlias = Literal["id", "item", "human", "judge", "reason", "text", "other"]

RowKind: TypeAlias = Literal["title", "header", "skipped", "data", "blank"]

SAMPLE_ROWS = 1_000
# The cell that stands for one rater's repeated ratings, where they conflict.
CONFLICT = "[ERROR] conflicting ratings"
_BLOCK_ROWS = 20_000


class Column(NamedTuple):
    name: str
    # What the format itself says of the column. Plain tables say nothing.
    declared_role: DeclaredRole | None = None
    # For a "reason", the name of the judge column that it explains.
    explains: str | None = None
    # For a part of a list or of JSON in a cell, the name of the column that holds the whole.
    within: str | None = None
    # What a person or a judge rated, where the file has several criteria.
    criterion: str | None = None
    # A judge's "yes" or high score is a failure.
    low_is_good: bool = False
    # The meanings of a judge's labels that are not in the vocabulary.
    meanings: tuple[tuple[str, Literal["pass", "fail"]], ...] = ()
    # Its grades from low to high, as an ordered Categorical has them.
    order: tuple[str, ...] = ()
    # In this run of pairs in swapped order, "A" is whichever output was shown first.
    names_slot: bool = False
    # The column of the file whose lines were spread over this one and others.
    spread_from: str = ""


# Beside a judge's replies: the fingerprint of the text that it was sent.
TEXT_SEEN = Column("text seen", "other")


class RawRow(NamedTuple):
    """A row as it was saved, with its number in a spreadsheet and what it is read as."""

    number: int
    cells: Row
    kind: RowKind


class Block(NamedTuple):
    """A run of rows, by column."""

    size: int
    # The cells of each column that was asked for, in the order asked.
    cells: Sequence[Sequence[str]]
    # The share of the table read so far.
    done: float


class Rows(Protocol):
    """A table's rows, which a reader may parse only when they are asked for."""

    def sample(self) -> Sequence[Row]:
        """The first SAMPLE_ROWS rows or so."""

    def blocks(self, columns: Sequence[int]) -> Iterator[Block]:
        """One pass over all rows. May raise InputError for a fault far down the file."""

    def row(self, index: int) -> Row:
        """One row, counted from 0. Cheap once a pass has reached it."""

    def place(self, index: int) -> str:
        """Where the user finds that row in their file, such as "row 14"."""

    def notes(self) -> Sequence[ReadingNote]:
        """What was skipped or repaired on the way. Complete after one whole pass."""


class ListedRows:
    """Rows that are all in memory."""

    def __init__(self, rows: Sequence[Row], numbers: Sequence[int] | None = None) -> None:
        self._rows = rows
        self._numbers = numbers or range(1, len(rows) + 1)

    def sample(self) -> Sequence[Row]:
        return self._rows[:SAMPLE_ROWS]

    def blocks(self, columns: Sequence[int]) -> Iterator[Block]:
        for start in range(0, len(self._rows), _BLOCK_ROWS):
            rows = self._rows[start : start + _BLOCK_ROWS]
            cells = [[row[column] for row in rows] for column in columns]
            yield Block(len(rows), cells, (start + len(rows)) / len(self._rows))

    def row(self, index: int) -> Row:
        return self._rows[index]

    def place(self, index: int) -> str:
        return f"row {self._numbers[index]}"

    def notes(self) -> Sequence[ReadingNote]:
        return ()


class SparseRows:
    """Rows in memory that keep only their filled cells, by position, as suits a crowd's ratings."""

    def __init__(self, filled: Sequence[Mapping[int, str]], width: int) -> None:
        self.filled, self._width = filled, width
        self._sample = [self.row(index) for index in range(min(len(filled), SAMPLE_ROWS))]

    def sample(self) -> Sequence[Row]:
        return self._sample

    def blocks(self, columns: Sequence[int]) -> Iterator[Block]:
        for start in range(0, len(self.filled), _BLOCK_ROWS):
            rows = self.filled[start : start + _BLOCK_ROWS]
            cells = [[row.get(column, "") for row in rows] for column in columns]
            yield Block(len(rows), cells, (start + len(rows)) / len(self.filled))

    def row(self, index: int) -> Row:
        cells = [""] * self._width
        for at, cell in self.filled[index].items():
            cells[at] = cell
        return tuple(cells)

    def place(self, index: int) -> str:
        return f"row {index + 1}"

    def notes(self) -> Sequence[ReadingNote]:
        return ()


class Provenance(NamedTuple):
    """What made a file of replies, as far as the file says."""

    model: str | None = None
    prompt_hash: str | None = None
    # Sent and received, on average over the rows.
    tokens: float | None = None


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Rows
    # As shown to the user: "CSV", "promptfoo JSON".
    format: str
    # Without a header the columns are named "Column 1", "Column 2" and so on.
    has_header: bool = True
    notes: Sequence[ReadingNote] = ()
    # What only the reader can know to ask before there is an answer.
    questions: Sequence[Doubt] = ()
    sheets: Sequence[str] = ()
    sheet: str | None = None
    # For a tool's export: why it may lack a side, and how to get that side from the tool.
    no_human_advice: str = ""
    no_judge_advice: str = ""
    # The rows come in any order, as a batch's results do, so they cannot be matched by position.
    unordered: bool = False
    # Where a header row can be chosen: the first rows as saved, then any skipped further down,
    # and each column's place among their cells.
    head: Sequence[RawRow] = ()
    positions: Sequence[int] = ()
    provenance: Provenance = Provenance()
