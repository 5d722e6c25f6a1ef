"""The columns of a grid of cells, worked out from its first rows."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import zip_longest
from operator import eq
from typing import NamedTuple

from judgewise.base.errors import InputError
from judgewise.base.names import suggested_role
from judgewise.read import bounds
from judgewise.read.cells import cells_at, filled, folded, is_blank, is_rating, kind
from judgewise.read.header import first_row, is_header
from judgewise.read.table import Column, Row

_PROFILED_ROWS = 200
_UNIT = r"[^\[\]()\"',]{0,20}[-–/%][^\[\]()\"',]{0,20}|[a-z ]{2,20}"
_LEGEND = re.compile(rf"\(({_UNIT})\)|\[({_UNIT})\]|pass ?/ ?fail|yes ?/ ?no|%", re.IGNORECASE)
_INDEX_NAME = re.compile(r"|unnamed: \d+(\.\d+)?|index|level_0|#|\.\.\.1")


class Layout(NamedTuple):
    columns: list[Column]
    # Where each column stands in a row of the file. Blank columns are not among them.
    kept: list[int]
    # The header's cells, folded, or None if there is no header.
    header: list[str] | None
    # The rows above the header, and above the data.
    titles: int
    skipped: int
    # The number of cells in most rows of the file, blank ones at the end included.
    usual_width: int
    # The values seen in each column of labels, by its place in a row of the file.
    labels: dict[int, set[str]]
    ends_in_note: bool
    # Whether totals or loose text may stand below the last row.
    may_have_totals: bool

    @property
    def width(self) -> int:
        return self.kept[-1] + 1


def find_layout(head: Sequence[Row], header: bool | None, totals: bool) -> Layout:
    if all(map(is_blank, head)):
        raise InputError("There is nothing to read. Give one row for each result.")
    titles = first_row(head)
    has_header, names = _first_names(head, titles, header)
    legend = has_header and _is_legend(head[titles + 1 : titles + 2])
    skipped = titles + has_header + legend
    body = [row for row in head[skipped:] if not is_blank(row)]
    if _lacks_index_name(names, body):
        names.insert(0, "")
    heading = [folded(name) for name in names]
    bounds.check_columns(len(filled(names)))
    names = _with_groups(names, head[titles - 1] if titles else ())
    body = [row for row in body if not _repeats(row, heading)]
    usual = _usual_width(body, len(names))
    width = len(names) if has_header else usual
    whole = _whole_rows(body, width, usual)
    # Not the last row, which may be totals.
    profiled = whole[: min(_PROFILED_ROWS, max(len(whole) - 1, 2))]
    labels = _label_columns(whole[:_PROFILED_ROWS], names, width)
    width += _ends_in_unnamed_notes(body, width, labels, names[-1] if has_header else "")
    names += [""] * (width - len(names))
    kept = _kept(names, body, labels, has_header=has_header)
    bounds.check_columns(len(kept))
    columns = [
        _column(names[at], place, cells_at(at, profiled), has_header)
        for place, at in enumerate(kept, 1)
    ]
    last_role = suggested_role(names[kept[-1]])
    ends_in_note = kept[-1] not in labels and last_role in (None, "text", "reason")
    named = heading if has_header else None
    return Layout(columns, kept, named, titles, skipped, usual, labels, ends_in_note, totals)


def _ends_in_unnamed_notes(
    body: Sequence[Row], width: int, labels: Collection[int], last_name: str
) -> bool:
    ends_in_rating = width - 1 in labels or suggested_role(last_name) in ("human", "judge")
    return ends_in_rating and any(_has_unnamed_note(row, width) for row in body)


def _first_names(head: Sequence[Row], at: int, header: bool | None) -> tuple[bool, list[str]]:
    """Whether that row is a header, and its names if so."""
    has_header = is_header(head[at], head[at + 1 :]) if header is None else header
    return has_header, [name.strip() for name in head[at]] if has_header else []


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


def is_index(name: str, cells: list[str]) -> bool:
    """Whether this is a data frame's row numbers, whose 0 and 1 are no labels."""
    if not _INDEX_NAME.fullmatch(name.casefold()):
        return False
    # Tables joined end to end number their rows again from 0.
    numbers = all(cell.strip().isdigit() for cell in filled(cells))
    return numbers and len(set(cells)) >= min(len(cells), 3)


def _has_unnamed_note(row: Row, width: int) -> bool:
    if len(row) <= width or kind(row[width]) not in ("word", "prose"):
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


def _is_legend(rows: Sequence[Row]) -> bool:
    """Whether the row holds units or scales, such as "(pass/fail)" or "[1-5]"."""
    cells = [cell.strip() for row in rows for cell in filled(row) if kind(cell) != "missing"]
    rated = any(is_rating(cell.strip("()[]")) for cell in cells)
    return bool(cells) and not rated and all(map(_LEGEND.fullmatch, cells))


def _lacks_index_name(names: list[str], body: list[Row]) -> bool:
    """Whether the first column has no cell in the header, as R writes its row numbers."""
    if not names or len(body) < 2 or any(len(row) != len(names) + 1 for row in body):
        return False
    counted = all(row[0].strip() == str(at) for at, row in enumerate(body, 1))
    return counted and suggested_role(names[0]) != "id" and any(is_rating(row[-1]) for row in body)


def _label_columns(rows: Sequence[Row], names: list[str], width: int) -> dict[int, set[str]]:
    labels = {}
    for at in range(width):
        role = suggested_role(names[at]) if names else None
        cells = filled(row[at] for row in rows if at < len(row))
        if role in ("text", "reason", "id") or not (cells or role):
            continue
        values = set(map(folded, cells))
        kinds = Counter(map(kind, cells))
        rated = kinds["verdict"] + kinds["number"] + kinds["missing"] > len(cells) / 2
        # Without a header, the first two columns are the ratings and the rest may be a note.
        expected = role is not None if names else at < 2
        repeats = len(values) <= len(cells) / 2 and (bool(names) or at < 2)
        if rated or (not kinds["prose"] and (repeats or (expected and (role or len(cells) < 8)))):
            labels[at] = values
    return labels
