"""Which rows of a grid seem to be no data: titles, the header, units, totals and footers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from judgewise.base.jobs import Job
from judgewise.base.notes import Doubt
from judgewise.propose.header import propose_start
from judgewise.propose.proposed import ProposedReading
from judgewise.read.cells import cells_at, filled, folded, is_blank, is_rating, kind
from judgewise.read.grid import Grid, Numbered, UnfitRowsError, grid_layout, grid_table
from judgewise.read.layout import Layout
from judgewise.read.table import Row
from judgewise.recipe.recipe import ReadSettings

_FOOT_ROWS = 8
_UNIT = r"[^\[\]()\"',]{0,20}[-–/%][^\[\]()\"',]{0,20}|[a-z ]{2,20}"
_UNITS = re.compile(rf"\(({_UNIT})\)|\[({_UNIT})\]|pass ?/ ?fail|yes ?/ ?no|%", re.IGNORECASE)
_TOTALS = re.compile(
    r"(grand |sub)?(totals?|sum|summe|gesamt|average|avg|mean|count|overall|agreement|accuracy"
    r"|kappa|precision|recall|f1|pass rate|totale|totaal|somme|合計|合计)( ?\(.*\)| rows| ?%)?:?"
)
_ROW_COUNT = re.compile(r"\(\d+ rows?\)")


def propose_rows(
    grid: Grid, given: ReadSettings, header: bool | None = None, totals: bool = True
) -> Job[ProposedReading]:
    """`header_row` and `skipped`, where they are not given, and the table that they make."""
    try:
        return (yield from _with_rows(grid, given, header, totals))
    except UnfitRowsError as error:
        number = None if "header_row" in given or header else _first_full_row(grid.head())
        if not number:
            raise
        # A refusal would leave the user no rows to choose a header from.
        try:
            found = yield from _with_rows(grid, given, header, totals, number)
        except UnfitRowsError:
            raise error from None
        text = f"The rows from {number} on have more cells, so those above are skipped as a title."
        return found._replace(doubts=[Doubt("header-unsure", text)])


def _first_full_row(head: Sequence[Numbered]) -> int | None:
    """The first of the rows that are as wide as most, if only a few narrower ones stand above."""
    widths = {number: len(row) for number, row in head if not is_blank(row)}
    usual, count = Counter(widths.values()).most_common(1)[0]
    above = list(takewhile(lambda number: widths[number] < usual, widths))
    return list(widths)[len(above)] if 0 < len(above) < count else None


def _with_rows(
    grid: Grid, given: ReadSettings, header: bool | None, totals: bool, first: int = 1
) -> Job[ProposedReading]:
    head, doubts = grid.head(), []
    header_row, titles = given.get("header_row"), []
    if not header_row and not {"header_row", "skipped"} <= given.keys():
        start = propose_start(
            [row for row in head if row[0] >= first], header if header_row is None else False
        )
        doubts = start.doubts if header_row is None else []
        header_row = start.number if start.is_header else 0
        titles = [number for number, row in head if number < start.number and not is_blank(row)]
    header_row = header_row or 0
    units = [n for n, row in head if n == header_row + 1 and _is_units(row)]
    skipped = given.get("skipped", units if header_row else titles)
    settings: ReadSettings = {**given, "header_row": header_row, "skipped": skipped}
    layout = grid_layout(grid, settings)
    if totals and "skipped" not in given and (foot := (yield from _foot(grid, layout))):
        settings["skipped"] = skipped + foot
        layout = grid_layout(grid, settings)
    return ProposedReading(settings, grid_table(grid, settings, layout), doubts)


def _is_units(row: Row) -> bool:
    """Whether the row holds units or scales, such as "(pass/fail)" or "[1-5]"."""
    cells = [cell.strip() for cell in filled(row) if kind(cell) != "missing"]
    rated = any(is_rating(cell.strip("()[]")) for cell in cells)
    return bool(cells) and not rated and all(map(_UNITS.fullmatch, cells))


def _foot(grid: Grid, layout: Layout) -> Job[list[int]]:
    """The numbers of the totals and the text below the table."""
    head, last = grid.head(), grid.last_row()
    if grid.stretch(1) and not (last and _may_end_a_table(last, layout)):
        # Numbering the last rows of a long file takes a pass over it.
        return []
    rows: list[Numbered] = head
    for stretch in grid.stretches():
        rows = stretch.numbered()
        yield 0.0
    return _foot_among([row for row in rows if row[0] >= layout.first_row], layout)


def _may_end_a_table(last: Row, layout: Layout) -> bool:
    if is_blank(last) or _is_loose_text(last, layout):
        return True
    captioned = _TOTALS.fullmatch(folded(filled(last)[0]).strip("*"))
    return bool(captioned) or (not last[0].strip() and all(map(_is_number, filled(last))))


def _foot_among(rows: Sequence[Numbered], layout: Layout) -> list[int]:
    used = [at for at, (_, cells) in enumerate(rows) if not is_blank(cells)]
    start = len(rows)
    for at in reversed(used[1:][-_FOOT_ROWS:]):
        cells, above = rows[at][1], [cells for _, cells in rows[:at]]
        is_totals = _is_totals(cells, layout, above)
        if not is_totals and not _is_loose_text(cells, layout):
            break
        # Loose text right below the data may be the rest of a note, or a row cut short.
        if is_totals or is_blank(above[-1]) or _ROW_COUNT.fullmatch(cells[0]):
            start = at
    return [rows[at][0] for at in used if at >= start]


def _is_loose_text(cells: Row, layout: Layout) -> bool:
    used = filled(cells)
    if len(layout.kept) == 1 or len(used) > 1 or is_rating(used[0]):
        return False
    opens_the_row = not is_blank(cells[: layout.kept[0] + 1])
    return opens_the_row and (len(cells) < layout.width or " " in used[0].strip())


def _is_totals(cells: Row, layout: Layout, above: Sequence[Row]) -> bool:
    used = {at: cell for at, cell in enumerate(cells) if cell.strip()}
    first = min(used)
    if all(map(_is_number, used.values())):
        return _is_bare_totals(used, layout, [row for row in above if not is_blank(row)])
    word = folded(used[first]).strip("*")
    if not _TOTALS.fullmatch(word) or "verdict" in map(kind, cells):
        return False
    # "Average" can be a rating, and "accuracy" a criterion.
    places = range(layout.width) if first in layout.labels else [first]
    if any(word in _seen(at, above) for at in places):
        return False
    ratings = {folded(cell) for at, cell in used.items() if at > first and at in layout.labels}
    usual = {value for at in layout.labels if at > first for value in _seen(at, above)}
    is_like_the_rest = bool(ratings) and ratings <= usual and not is_blank(above[-1])
    return "total" in word or (any(map(_is_number, cells)) and not is_like_the_rest)


def _is_bare_totals(numbers: dict[int, str], layout: Layout, above: Sequence[Row]) -> bool:
    """Whether a row with no id or caption holds sums, or figures under pass and fail."""
    always = {at for at in layout.kept if all(filled(row[at : at + 1]) for row in above)}
    if len(above) < 3 or numbers.keys() >= always:
        return False
    return all(_is_sum(cell, cells_at(at, above)) for at, cell in numbers.items()) or any(
        cell not in ("0", "1") and not any(map(_is_number, _seen(at, above) - {"0", "1"}))
        for at, cell in numbers.items()
        if at in layout.labels
    )


def _is_sum(cell: str, column: list[str]) -> bool:
    counts = [int(value) for value in column if value.isdecimal() and len(value) < 16]
    return bool(counts) and cell == str(sum(counts)) and sum(counts) > max(counts)


def _is_number(cell: str) -> bool:
    return kind(cell) == "number"


def _seen(at: int, rows: Sequence[Row]) -> set[str]:
    return set(map(folded, cells_at(at, rows)))
