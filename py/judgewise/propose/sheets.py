"""Which sheet of a workbook seems to be the table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.notes import Note
from judgewise.base.wording import quoted
from judgewise.propose.header import sides_named
from judgewise.propose.proposed import ProposedReading
from judgewise.propose.rows import propose_rows
from judgewise.read.cells import filled, is_rating, kind
from judgewise.read.grid import UnfitRowsError
from judgewise.read.remarks import first_few
from judgewise.read.table import Row, Table
from judgewise.recipe.recipe import ReadSettings

# A legend or a summary has fewer rows of ratings.
_FEWEST_ROWS = 6


class Plausibility(NamedTuple):
    score: float
    sides: int
    rows: float


def plausibility(head: Sequence[Row]) -> Plausibility:
    """A sheet's rank, from its first rows: how many hold ratings, and the sides that they name."""
    rated = sum(sum(map(is_rating, row)) >= 2 or "verdict" in map(kind, row) for row in head)
    # Labels may be words that we do not know.
    rows = rated + (sum(len(filled(row)) > 1 for row in head) - rated) / 4
    sides = max(map(sides_named, head), default=0) if rows >= 1 else 0
    return Plausibility(rows * (1 + sides), sides, rows)


def propose_sheet(
    data: bytes, given: ReadSettings, header: bool | None, totals: bool
) -> Job[ProposedReading]:
    from judgewise.read.workbook import Workbook

    book = Workbook(data)
    name, doubts = (
        (book.sheet_named(given["sheet"]), [])
        if "sheet" in given
        else _likeliest({name: plausibility(book.heads[name]) for name in book.offered})
    )
    grid, unsaved = yield from book.grid(name)
    try:
        settings, table, more = yield from propose_rows(grid, given, header, totals)
    except UnfitRowsError as error:
        error.sheets = book.sheets_beside(name)
        raise
    _refuse_unsaved_ratings(table, unsaved)
    notes = [] if "sheet" in given else choice_note(name, book.offered, "sheet")
    table = table._replace(notes=notes, sheets=book.sheets_beside(name), sheet=name)
    return ProposedReading({**settings, "sheet": name}, table, doubts + more)


def choice_note(chosen: str, names: Sequence[str], noun: str) -> list[Note]:
    others = [f"“{name}”" for name in names if name != chosen]
    if not others:
        return []
    return [Note("sheet-chosen", f"Read the {noun} “{chosen}”, and not {first_few(others)}.")]


def _likeliest(ranks: Mapping[str, Plausibility]) -> tuple[str, list[Note]]:
    name = max(ranks, key=ranks.__getitem__)
    best = ranks[name]
    rivals = [
        quoted(other)
        for other, rank in ranks.items()
        if other != name
        and rank.sides >= best.sides
        and (rank.sides > best.sides or rank.rows >= min(_FEWEST_ROWS, max(best.rows / 2, 1)))
    ]
    text = (
        f"The sheet {quoted(name)} is read, but {first_few(rivals or [''])} could be the table too."
    )
    return name, [Note("sheet-unsure", text)] if rivals else []


def _refuse_unsaved_ratings(table: Table, unsaved: Mapping[int, set[int]]) -> None:
    for at, (column, position) in enumerate(zip(table.columns, table.positions, strict=True)):
        is_empty = position in unsaved and not any(row[at] for row in table.rows.sample())
        if is_empty and sides_named([column.name]):
            raise InputError(
                f"The column “{column.name}” holds formulas with no saved results, from row "
                f"{min(unsaved[position])} on. Open the workbook in a spreadsheet and save it to "
                "work them out."
            )
