"""The columns of a grid of cells, from its header row and the values in its first rows."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise, zip_longest
from operator import eq
from typing import NamedTuple

from judgewise.read import bounds
from judgewise.read.cells import cells_at, filled, folded, is_blank, is_rating, kind
from judgewise.read.table import Column, Row
from judgewise.read.tools.row_numbers import is_index

_PROFILED_ROWS = 200


class Layout(NamedTuple):
    columns: list[Column]
    # Where each column stands in a row of the file. Blank columns are not among them.
    kept: list[int]
    # The header's cells, folded, or None if there is no header.
    header: list[str] | None
    header_row: int
    skipped: frozenset[int]
    # The number of the first row that is data.
    first_row: int
    # The number of cells in most rows of the file, blank ones at the end included.
    usual_width: int
    # The values seen in each column of labels, by its place in a row of the file.
    labels: dict[int, set[str]]
    ends_in_note: bool

    @property
    def width(self) -> int:
        return self.kept[-1] + 1


def find_layout(
    head: Sequence[tuple[int, Row]], header_row: int, skipped: frozenset[int]
) -> Layout:
    rows = dict(head)
    has_header = header_row > 0
    names = [name.strip() for name in rows.get(header_row, ())]
    used = [n for n, row in head if n > header_row and n not in skipped and not is_blank(row)]
    body = [rows[number] for number in used]
    if _lacks_index_name(names, body):
        names.insert(0, "")
    heading = [folded(name) for name in names]
    bounds.check_columns(len(filled(names)))
    names = _with_groups(names, rows.get(header_row - 1, ()))
    body = [row for row in body if not _repeats(row, heading)]
    usual = _usual_width(body, len(names))
    width = len(names) if has_header else max(usual, 1)
    profiled = _whole_rows(body, width, usual)[:_PROFILED_ROWS]
    labels = _label_columns(profiled, width, has_header=has_header)
    # Notes that are typed after the last rating need no name.
    width += width - 1 in labels and any(
        _has_unnamed_note(row, width, labels[width - 1]) for row in body
    )
    names += [""] * (width - len(names))
    kept = _kept(names, body, labels, has_header=has_header)
    bounds.check_columns(len(kept))
    columns = [
        _column(names[at], place, cells_at(at, profiled), has_header)
        for place, at in enumerate(kept, 1)
    ]
    named, first_row = heading if has_header else None, min(used, default=0)
    return Layout(
        columns, kept, named, header_row, skipped, first_row, usual, labels, kept[-1] not in labels
    )


def _usual_width(body: Sequence[Row], default: int) -> int:
    widths = Counter(map(len, body))
    return max(widths, key=lambda width: (widths[width], width > 1, -width), default=default)


def _whole_rows(body: Sequence[Row], width: int, usual: int) -> list[Row]:
    """The rows that have every column, or else those that lack some."""
    whole = [
        row for row in body if len(row) in (width, max(width, usual)) and is_blank(row[width:])
    ]
    return whole or [row for row in body if len(row) < width]


def _kept(
    names: Sequence[str], body: Sequence[Row], labels: Collection[int], *, has_header: bool
) -> list[int]:
    """The positions of the columns that have a name or a value."""
    kept = [
        at for at, name in enumerate(names) if name or any(filled(r[at : at + 1]) for r in body)
    ]
    if not has_header and kept and len({*labels} & {*kept}) < 2 and len(names) > 2:
        # Without names, dropping an empty column of ratings would put the note in its place.
        kept = sorted({0, 1, *kept}) if {0, 1} & {*labels} else kept
    return kept or [0]


def _repeats(row: Row, heading: list[str]) -> bool:
    return len(row) == len(heading) and all(map(eq, map(folded, row), heading))


def _column(name: str, place: int, cells: list[str], has_header: bool) -> Column:
    if has_header and (name or place == 1) and is_index(name, cells):
        return Column(name or "Column 1", "other")
    return Column(name or f"Column {place}")


def _has_unnamed_note(row: Row, width: int, labels: set[str]) -> bool:
    if (
        len(row) <= width
        or folded(row[width]) in labels
        or kind(row[width]) not in ("word", "prose")
    ):
        return False
    # After a sentence or the start of some JSON, it is the rest of that cell.
    return kind(row[width - 1]) != "prose" and "{" not in row[width - 1]


def _with_groups(names: list[str], above: Row) -> list[str]:
    """The names, with its heading, such as "Tone" or "Facts", before each that repeats."""
    if len(filled(above)) < 2 or len(set(filled(names))) == len(filled(names)):
        return names
    grouped, group = [], ""
    for name, heading in zip_longest(names, above[: len(names)], fillvalue=""):
        group = heading.strip() or group
        grouped.append(f"{group} {name}".strip() if names.count(name) > 1 or not name else name)
    return grouped


def _lacks_index_name(names: list[str], body: list[Row]) -> bool:
    """Whether the first column has no cell in the header, as R writes its row numbers."""
    if not names or len(body) < 2 or any(len(row) != len(names) + 1 for row in body):
        return False
    counted = all(row[0].strip() == str(at) for at, row in enumerate(body, 1))
    # Otherwise the rows only end in a separator, or in a note that has no name.
    return counted and any(is_rating(row[-1]) for row in body)


def _label_columns(rows: Sequence[Row], width: int, *, has_header: bool) -> dict[int, set[str]]:
    """The columns whose values show whether a row's cells are in their places."""
    labels: dict[int, set[str]] = {}
    for at in range(width):
        cells = filled(cells_at(at, rows))
        if not cells or (has_header and at == 0 and width > 2 and _counts_up(cells)):
            continue
        values = set(map(folded, cells))
        kinds = Counter(map(kind, cells))
        rated = kinds["verdict"] + kinds["number"] + kinds["missing"]
        # A last column after two of labels is a note, even if it often says "ok".
        may_be_note = at == width - 1 and len(labels) >= 2
        may_be_worded = not may_be_note and not kinds["prose"] and (has_header or at < 2)
        repeats = len(values) <= (len(cells) / 2 if len(cells) >= 8 else len(cells) - has_header)
        if rated > len(cells) * (0.8 if may_be_note else 0.5) or (may_be_worded and repeats):
            labels[at] = values
    return labels


def _counts_up(cells: list[str]) -> bool:
    """Whether they are ids such as 1, 2, 3."""
    whole = all(cell.isdecimal() and len(cell) < 20 for cell in cells)
    return whole and all(before < after for before, after in pairwise(map(int, cells)))
