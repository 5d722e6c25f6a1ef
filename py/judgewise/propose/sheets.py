"""Which sheet of a workbook seems to be the table."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.notes import Doubt, SheetChosen
from judgewise.base.wording import first_few, quoted
from judgewise.propose.header import sides_named
from judgewise.propose.proposed import ProposedReading
from judgewise.propose.rows import propose_rows
from judgewise.read.cells import filled, is_rating, kind
from judgewise.read.grid import UnfitRowsError
from judgewise.read.table import Row, Table
from judgewise.recipe.recipe import ReadSettings

if TYPE_CHECKING:
    from judgewise.read.workbook import Workbook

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
    if "sheet" in given:
        return (yield from _propose(book, book.sheet_named(given["sheet"]), given, header, totals))
    likely = _likely({name: plausibility(book.heads[name]) for name in book.offered})
    errors = []
    # A fault in one sheet must not keep the user from another that could be the table.
    for name in likely:
        try:
            settings, table, doubts = yield from _propose(book, name, given, header, totals)
        except InputError as error:
            errors.append(error)
            continue
        if rivals := first_few([quoted(other) for other in likely if other != name]):
            text = f"The sheet {quoted(name)} is read, but {rivals} could be the table too."
            doubts = [Doubt("sheet-unsure", text), *doubts]
        table = table._replace(notes=choice_note(name, book.offered, "sheet"))
        return ProposedReading(settings, table, doubts)
    raise errors[0]


def _propose(
    book: "Workbook", name: str, given: ReadSettings, header: bool | None, totals: bool
) -> Job[ProposedReading]:
    grid, unsaved = yield from book.grid(name)
    try:
        settings, table, doubts = yield from propose_rows(grid, given, header, totals)
    except UnfitRowsError as error:
        error.sheets = book.sheets_beside(name)
        raise
    _refuse_unsaved_ratings(table, unsaved)
    table = table._replace(sheets=book.sheets_beside(name), sheet=name)
    return ProposedReading({**settings, "sheet": name}, table, doubts)


def choice_note(
    chosen: str, names: Sequence[str], kind: Literal["sheet", "list"]
) -> list[SheetChosen]:
    others = [name for name in names if name != chosen]
    return [SheetChosen(kind, chosen, others)] if others else []


def _likely(ranks: Mapping[str, Plausibility]) -> list[str]:
    """The likeliest sheet, and then any that could be the table too."""
    name = max(ranks, key=ranks.__getitem__)
    best = ranks[name]
    rivals = [
        other
        for other, rank in ranks.items()
        if other != name
        and rank.sides >= best.sides
        and (rank.sides > best.sides or rank.rows >= min(_FEWEST_ROWS, max(best.rows / 2, 1)))
    ]
    return [name, *rivals]


def _refuse_unsaved_ratings(table: Table, unsaved: Mapping[int, set[int]]) -> None:
    for at, (column, position) in enumerate(zip(table.columns, table.positions, strict=True)):
        is_empty = position in unsaved and not any(row[at] for row in table.rows.sample())
        if is_empty and sides_named([column.name]):
            raise InputError(
                f"The column “{column.name}” holds formulas with no saved results, from row "
                f"{min(unsaved[position])} on. Open the workbook in a spreadsheet and save it to "
                "work them out."
            )
