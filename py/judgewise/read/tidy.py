"""Rows as they were saved, to rows of the table: skipped, repaired or refused."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from judgewise.base.errors import InputError
from judgewise.base.labels import normalise
from judgewise.read.cells import cells_at, filled, folded, is_blank, is_rating, kind
from judgewise.read.header import names_both_sides
from judgewise.read.layout import Layout
from judgewise.read.remarks import Remarks
from judgewise.read.table import Row

# A row with its number in the file.
Numbered: TypeAlias = tuple[int, Row]

FOOT_ROWS = 8
_TOTALS = re.compile(
    r"(grand |sub)?(totals?|sum|summe|gesamt|average|avg|mean|count|overall|agreement|accuracy"
    r"|kappa|precision|recall|f1|pass rate|totale|totaal|somme|合計|合计)( ?\(.*\)| rows| ?%)?:?"
)
_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def note_titles(head: Sequence[Numbered], layout: Layout, remarks: Remarks) -> None:
    for number, row in head[: layout.titles]:
        if not is_blank(row):
            remarks.add("title-rows", number)
    for number, _ in head[layout.titles + 1 : layout.skipped]:
        remarks.add("units-row", number)


def tidy(
    records: list[Numbered], layout: Layout, remarks: Remarks, *, separator: str, last: bool
) -> list[Numbered]:
    """The table's rows among these. `last` says that nothing follows them."""
    foot = Remarks()
    if last:
        records = records[: _foot_start(records, layout, foot)]
    width, kept, header = layout.width, layout.kept, layout.header
    dropped = sorted(set(range(width)) - set(kept))
    rows: list[Numbered] = []
    last_blank = -1
    for number, cells in records:
        if is_blank(cells):
            remarks.add("blank-rows", number)
            last_blank = number
            continue
        opening = cells[kept[0]] if kept[0] < len(cells) else ""
        if header and folded(opening).strip('"') in header and _is_header(number, cells, header):
            remarks.add("repeated-header", number)
            continue
        if header and number == last_blank + 1 and rows and names_both_sides(cells):
            raise second_table(number)
        if opening.startswith("#") and _is_comment(cells, layout):
            remarks.add("comment-rows", number)
            continue
        if len(cells) != width or dropped:
            cells = _fitted((number, cells), layout, dropped, remarks, separator)
        rows.append((number, cells))
    remarks.extend(foot)
    return rows


def _fitted(
    record: Numbered, layout: Layout, dropped: list[int], remarks: Remarks, separator: str
) -> Row:
    """The row with one cell for each of the table's columns."""
    number, cells = record
    if len(cells) < layout.width:
        cells = _padded(number, cells, layout, remarks)
    elif len(cells) > layout.width:
        cells = _shortened(number, cells, layout, remarks, separator)
    if not dropped:
        return cells
    if not is_blank(cells[at] for at in dropped):
        remarks.add("unnamed-cells", number)
    return [cells[at] for at in layout.kept]


def no_rows() -> InputError:
    return InputError(
        "There is a header, but no rows below it. Add one row for each result.",
        flag_hint="If that row is data, add --no-header.",
    )


def second_table(number: int) -> InputError:
    return InputError(
        f"A second table starts at row {number}, with other columns or in another order. "
        "Give one table at a time, or make their columns the same."
    )


def _is_header(number: int, cells: Row, header: list[str]) -> bool:
    names, expected = [folded(cell).strip('"') for cell in filled(cells)], filled(header)
    if names != expected and sorted(names) == sorted(expected) and names_both_sides(names):
        raise second_table(number)
    return names == expected


def _is_comment(cells: Row, layout: Layout) -> bool:
    if len(layout.kept) == 1 or not cells[layout.kept[0]].startswith("# "):
        return False
    return len(cells) < layout.width and not any(map(is_rating, cells))


def _foot_start(records: list[Numbered], layout: Layout, remarks: Remarks) -> int:
    """Where the data ends, above any totals, closing text and blank rows."""
    used = [at for at, (_, cells) in enumerate(records) if not is_blank(cells)]
    end = used[-1] + 1 if used else 0
    found: list[tuple[int, str]] = []
    for at in reversed(used[1:][-FOOT_ROWS:] if layout.may_have_totals else []):
        number, cells = records[at]
        totals = _is_totals(cells, layout, records[:at])
        if not totals and not _is_loose_text(cells, layout):
            break
        found.insert(0, (number, "totals-row" if totals else "footer-rows"))
        # Loose text right below the data may be the rest of a note, or a row cut short.
        if totals or is_blank(records[at - 1][1]) or re.fullmatch(r"\(\d+ rows?\)", cells[0]):
            end = at
    for number, code in found:
        if end < len(records) and number >= records[end][0]:
            remarks.add(code, number)
    while end and is_blank(records[end - 1][1]):
        end -= 1
    return end


def _is_totals(cells: Row, layout: Layout, above: list[Numbered]) -> bool:
    at, opening = next((at, cell) for at, cell in enumerate(cells) if cell.strip())
    word = folded(opening).strip("*")
    if kind(opening) == "number":
        return _is_bare_totals(cells, layout, above)
    if not _TOTALS.fullmatch(word) or any(kind(cell) == "verdict" for cell in cells):
        return False
    # "Average" can be a rating, and "accuracy" a criterion.
    values = {folded(cell) for _, row in above for cell in row}
    if word in _seen_above(at, above) or (word in values and at in layout.labels):
        return False
    return "total" in word or _has_unusual_numbers(cells, at, layout, above)


def _has_unusual_numbers(cells: Row, at: int, layout: Layout, above: list[Numbered]) -> bool:
    """Whether the cells after `at` hold numbers that are not like the ratings above."""
    rest = {place: cell for place, cell in enumerate(cells) if place > at and cell.strip()}
    usual = {value for place in layout.labels for value in _seen_above(place, above)}
    ratings = {folded(cell) for place, cell in rest.items() if place in layout.labels}
    like_the_rest = bool(ratings) and ratings <= usual and not is_blank(above[-1][1])
    return "number" in map(kind, rest.values()) and not like_the_rest


def _is_bare_totals(cells: Row, layout: Layout, above: list[Numbered]) -> bool:
    """Whether a row with no id or caption holds sums or averages under pass and fail."""
    numbers = {at: cell for at, cell in enumerate(cells) if cell.strip()}
    if len(above) < 3 or any(kind(cell) != "number" for cell in numbers.values()):
        return False
    rows = [row for _, row in above if not is_blank(row)]
    always = [at for at in layout.kept if all(filled(row[at : at + 1]) for row in rows)]
    if numbers.keys() >= set(always):
        return False
    if all(_is_sum(cell, cells_at(at, rows)) for at, cell in numbers.items()):
        return True
    return any(_is_no_label(numbers[at], at, above) for at in numbers if at in layout.labels)


def _is_no_label(cell: str, at: int, above: list[Numbered]) -> bool:
    return normalise(cell).meaning == "other" and all(
        normalise(value).meaning != "other" for value in _seen_above(at, above[1:])
    )


def _is_sum(cell: str, column: list[str]) -> bool:
    counts = [
        int(value) for value in column if value.isascii() and value.isdigit() and len(value) < 16
    ]
    return bool(counts) and cell == str(sum(counts)) and sum(counts) > max(counts)


def _seen_above(place: int, above: list[Numbered]) -> set[str]:
    return {folded(row[place]) for _, row in above if place < len(row)}


def _is_loose_text(cells: Row, layout: Layout) -> bool:
    used = filled(cells)
    if len(layout.kept) == 1 or any(map(is_rating, used)):
        return False
    opening = cells[: layout.kept[0] + 1]
    if len(used) == 1 and filled(opening):
        return len(cells) < layout.width or " " in used[0].strip()
    return False


def _known(cell: str, values: set[str]) -> bool:
    own = kind(cell)
    if own in ("blank", "missing", "verdict") or folded(cell) in values:
        return True
    return own == "number" and (not values or any(kind(value) == "number" for value in values))


def _labels_in_place(cells: Row, layout: Layout) -> bool:
    """Whether nothing suggests that the cells have slid into other columns."""
    present = [(cells[at], values) for at, values in layout.labels.items() if at < len(cells)]
    unknown = [cell for cell, values in present if not _known(cell, values)]
    if not unknown:
        return True
    # A label seen nowhere else is believed where no free text stands before the labels.
    leading = all(at in layout.labels for at in layout.kept if at < max(layout.labels))
    worded = any(kind(value) != "verdict" for _, values in present for value in values)
    if not leading or any(kind(cell) != "word" for cell in unknown):
        return False
    return len(unknown) < len(present) or (worded and all(" " not in c.strip() for c in unknown))


def _padded(number: int, cells: Row, layout: Layout, remarks: Remarks) -> Row:
    reaches_labels = not layout.labels or len(cells) > min(layout.labels)
    if len(cells) < 2 or not reaches_labels or not _labels_in_place(cells, layout):
        raise InputError(
            f"{_mismatch(number, cells, layout)} If a note has a line break, put the note in "
            "quotes. If a cell is empty, keep its separator."
        )
    if not (layout.ends_in_note and len(cells) == layout.width - 1):
        remarks.add("short-rows", number)
    return [*cells, *[""] * (layout.width - len(cells))]


def _shortened(number: int, cells: Row, layout: Layout, remarks: Remarks, separator: str) -> Row:
    width = layout.width
    if is_blank(cells[width:]):
        if len(cells) == layout.usual_width or _labels_in_place(cells, layout):
            return cells[:width]
    elif layout.ends_in_note and _labels_in_place(cells, layout) and not _was_pushed(cells, layout):
        remarks.add("long-rows", number)
        return [*cells[: width - 1], separator.join(cells[width - 1 :])]
    raise InputError(
        f"{_mismatch(number, cells, layout)} Its cells may have slid into the wrong columns. "
        f"If a cell holds {_SEPARATOR_NAMES.get(separator, 'a separator')}, put the cell in quotes."
    )


_SEPARATOR_NAMES = {",": "a comma", ";": "a semicolon", "\t": "a tab", "|": "a pipe"}


def _was_pushed(cells: Row, layout: Layout) -> bool:
    """Whether a rating stands where the note should start, pushed there from the left."""
    if not layout.labels:
        return False
    last = max(layout.labels)
    after = cells[last + 1]
    if kind(after) == "number":
        return any(kind(cells[at]) == "number" for at in layout.labels)
    leading = all(at in layout.labels for at in layout.kept if at < last)
    is_label = kind(after) == "verdict" or folded(after) in layout.labels[last]
    # "pass,fail,wrong, and rude" is a note; "pass,,fail,a note" has slid.
    return is_label and (not leading or any(not cells[at].strip() for at in layout.labels))


def _mismatch(number: int, cells: Row, layout: Layout) -> str:
    count = len(cells)
    if layout.header is None:
        expected = f"the others have {_in_words(layout.usual_width)}"
        if count == layout.usual_width:
            expected = f"others have {_in_words(layout.width)}"
    else:
        expected = f"the header has {_in_words(len(layout.header))}"
    return f"Row {number} has {_in_words(count)} column{'s' * (count != 1)}, and {expected}."


def _in_words(count: int) -> str:
    return _NUMBER_WORDS[count] if count < len(_NUMBER_WORDS) else f"{count:,}"
