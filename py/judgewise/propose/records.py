"""How JSON seems to become a table: which of a document's lists it is."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from judgewise.base.jobs import Job
from judgewise.base.notes import Doubt
from judgewise.base.wording import first_few, quoted
from judgewise.propose.layouts import tables_in
from judgewise.propose.names import suggested_role, words
from judgewise.propose.proposed import ProposedReading
from judgewise.propose.rows import propose_rows
from judgewise.propose.sheets import choice_note
from judgewise.read.cells import folded, is_rating, kind
from judgewise.read.grid import Grid
from judgewise.read.json.layouts import ALL_LISTS, FEWEST_ROWS, Shape, shape_at, sheet_parts
from judgewise.read.json.tables import has_sheets, table_or_grid, with_sheets
from judgewise.read.json.text import DECODER, RepeatedKeyError, check_nesting, flatten, leaves
from judgewise.read.json.values import parsed
from judgewise.read.sheets import PEEKED_ROWS, unknown_sheet
from judgewise.recipe.recipe import ReadSettings

_HEAD_BYTES = 128_000
# A cell may hold JSON, as a judge's reply does, with the next cell after it.
_NEXT_CELL = re.compile(r" *(?:[\t;|][ \t]*[^\s]|, *[^\s{\[\]])")
_CELL_IN_BRACKETS = re.compile(r'\[+[^\n"{\[\]]{0,40}\]+[^\n\]]*[,;\t|] *[^\s\["{]')
_LIST_OF_RECORDS = re.compile(r'\[\s*\{\s*["}]')
# How the names of a summary's lists begin, which hold only some of its rows.
_SELECTIONS = (
    *("disagree", "mismatch", "misclassif", "misjudg", "miss", "discrepan", "diff", "diverg"),
    *("conflict", "disput", "error", "mistake", "wrong", "incorrect", "fail", "false", "worst"),
    *("agreements", "agreed"),
)
_TOTALS = {"n", "total", "count", "compared", "size", "rows", "items", "cases", "samples"}
_NOT_ROWS = {"tokens", "cost", "ms", "seconds", "time", "batch", "page", "calls"}


class _Rank(NamedTuple):
    is_table: bool
    # How many of the person and the judge its keys name.
    sides: int
    # Its rows of ratings, up to a few: of two real tables the first wins, however long the second.
    rated: int


def propose_records(
    text: bytes, given: ReadSettings, header: bool | None, totals: bool
) -> Job[ProposedReading | None]:
    """None if this is delimited text whose first cell only looks like JSON."""
    if "format" not in given and _opens_with_a_cell(text[:_HEAD_BYTES]):
        return None
    document = yield from parsed(text)
    settings, sheet = given.copy(), ""
    names: list[str] = []
    doubts: list[Doubt] = []
    if has_sheets(document):
        sheet, names, doubts = _propose_sheet(document, given.get("sheet"))
        settings["sheet"] = sheet
    found = yield from table_or_grid(document, sheet)
    if isinstance(found, Grid):
        shape = shape_at(document, sheet) if sheet else None
        header = (shape is not None and shape.has_header) or header
        settings, found, more = yield from propose_rows(found, settings, header, totals)
        doubts += more
    table = with_sheets(found, document, sheet)
    if names[1:]:
        notes = [] if "sheet" in given or sheet == ALL_LISTS else choice_note(sheet, names, "list")
        sheets = list(dict.fromkeys([*names, *table.sheets]))
        table = table._replace(notes=[*notes, *table.notes], sheets=sheets, sheet=sheet)
    return ProposedReading(settings, table, doubts)


def _opens_with_a_cell(head: bytes) -> bool:
    text = head.decode(errors="ignore").lstrip()
    if _CELL_IN_BRACKETS.match(text):
        return True
    check_nesting(head)
    with suppress(ValueError, RepeatedKeyError):
        after = _NEXT_CELL.match(text, DECODER.raw_decode(text)[1])
        return after is not None and not _LIST_OF_RECORDS.match(text)
    return False


def _propose_sheet(
    document: dict[str, Any], given: str | None
) -> tuple[str, list[str], list[Doubt]]:
    """The sheet, all that seem to be tables, and the doubts."""
    if given is not None and shape_at(document, given):
        return given, [], []
    shapes = tables_in(document)
    names = list(shapes)
    if given is not None:
        for name in names:
            if folded(given) in (folded(name), folded(sheet_parts(name)[0])):
                return name, names, []
        # A sheet that is chosen for several files need not be in one that has no choice.
        if names[1:]:
            raise unknown_sheet(given, names, "list")
    sheet, doubts = _likeliest(shapes, _total(document))
    return sheet, names, doubts


def _likeliest(shapes: Mapping[str, Shape], total: int) -> tuple[str, list[Doubt]]:
    ranks = {name: _rank(shape) for name, shape in shapes.items()}
    sizes = {name: len(shape.records) for name, shape in shapes.items()}
    best, *others = sorted(ranks, key=ranks.__getitem__, reverse=True)
    if _names_a_selection(best):
        longer = (n for n in others if sizes[n] > sizes[best] and ranks[n] > (ranks[best][0], 0))
        best = next((name for name in longer if not _names_a_selection(name)), best)
    if _names_a_selection(best) or (sheet_parts(best)[0] and total > sizes[best]):
        share = f" ({sizes[best]:,} of {total:,})" if total > sizes[best] else ""
        text = (
            f"The list {quoted(best)} may hold only some of the rows{share}, such as those where "
            "the person and the judge differ. Its figures would then be wrong: give all the rows, "
            "or their counts in three columns: human, judge and count."
        )
        return best, [Doubt("rows-selected", text)]
    rivals = [
        quoted(name)
        for name, rank in ranks.items()
        if name != best != ALL_LISTS and (rank.rated or not ranks[best].rated)
        if rank.sides >= ranks[best].sides + _names_a_selection(name)
    ]
    if not rivals:
        return best, []
    text = f"The list {quoted(best)} is read, but {first_few(rivals)} could be the table too."
    return best, [Doubt("sheet-unsure", text)]


def _rank(shape: Shape) -> _Rank:
    records = map(shape.as_record, shape.records[:PEEKED_ROWS])
    rows = [flatten(record) for record in records if isinstance(record, dict)]
    rated = sum(sum(map(is_rating, row.values())) >= 2 for row in rows)
    verdicts = sum("verdict" in map(kind, row.values()) for row in rows)
    head = [*rows[:1], *(row.values() for row in rows)] if rated or verdicts else []
    named = ({suggested_role(text) for text in row if kind(text) == "word"} for row in head)
    sides = max((len(roles & {"human", "judge"}) for roles in named), default=0)
    is_table = sides > 0 and max(rated, verdicts) >= FEWEST_ROWS
    return _Rank(is_table, sides, min(rated, FEWEST_ROWS) + min(verdicts, FEWEST_ROWS))


def _names_a_selection(sheet: str) -> bool:
    name = sheet_parts(sheet)[0].rpartition(".")[2]
    return any(word.startswith(_SELECTIONS) for word in words(name))


def _total(document: dict[str, Any]) -> int:
    """The largest number of rows that the document claims."""
    numbers = ((key, value) for key, value in leaves(document).items() if type(value) is int)
    named = (({*words(key.rpartition(".")[2])}, value) for key, value in numbers)
    return max((n for name, n in named if name & _TOTALS and not name & _NOT_ROWS), default=0)
