"""Rows as they were saved, to rows of the table: skipped, repaired or refused."""

from collections.abc import Sequence
from operator import itemgetter

from judgewise.base.errors import InputError
from judgewise.base.notes import RowsCode
from judgewise.read.cells import filled, folded, is_blank, is_rating, kind
from judgewise.read.layout import Layout
from judgewise.read.remarks import Remarks
from judgewise.read.table import SAMPLE_ROWS, Row

_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def tidy(
    numbers: Sequence[int],
    saved: Sequence[Row],
    layout: Layout,
    remarks: Remarks,
    separator: str,
    is_last: bool,
) -> tuple[Sequence[int], Sequence[Row]]:
    """The table's rows among these, and their numbers. `is_last`: nothing follows them."""
    if _is_all_data(numbers, saved, layout):
        whole = layout.usual_width == len(layout.kept)
        columns = (map(itemgetter(at), saved) for at in layout.kept)
        return numbers, saved if whole else list(zip(*columns, strict=True))
    width, kept, header = layout.width, layout.kept, layout.header
    dropped = sorted(set(range(width)) - set(kept))
    end = _data_end(numbers, saved, layout) if is_last else numbers[-1]
    rows: dict[int, Row] = {}
    last_blank = -1
    for number, cells in zip(numbers, saved, strict=True):
        opening = cells[kept[0]] if kept[0] < len(cells) else ""
        if is_blank(cells):
            last_blank = number
            if layout.first_row < number < end:
                remarks.add("blank-rows", number)
        elif number <= layout.header_row or number in layout.skipped:
            if number != layout.header_row:
                remarks.add(_why_skipped(number, cells, layout, end), number)
        elif header and folded(opening).strip('"') in header and _is_header(number, cells, layout):
            remarks.add("repeated-header", number)
        elif header and number == last_blank + 1 and rows and _is_new_header(cells, saved, layout):
            raise second_table(number)
        elif opening.startswith("# ") and _is_comment(cells, layout):
            remarks.add("comment-rows", number)
        elif len(cells) != width or dropped:
            rows[number] = _fitted(number, cells, layout, dropped, remarks, separator)
        else:
            rows[number] = cells
    return list(rows), list(rows.values())


def _is_all_data(numbers: Sequence[int], rows: Sequence[Row], layout: Layout) -> bool:
    """Whether none is skipped, blank, ragged or the header again, seen without a loop over them."""
    if numbers[0] < layout.first_row or any(numbers[0] <= n <= numbers[-1] for n in layout.skipped):
        return False
    if set(map(len, rows)) != {layout.usual_width} or layout.usual_width < layout.width:
        return False
    unused = set(range(layout.usual_width)).difference(layout.kept)
    if any(any(map(itemgetter(at), rows)) for at in unused):
        return False
    # A named column with few distinct values is the quickest to look through.
    named = [at for at in layout.kept if not layout.header or any(layout.header[at : at + 1])]
    variety = {at: len(values) for at, values in layout.labels.items()}
    probe = min(named or layout.kept, key=lambda at: variety.get(at, SAMPLE_ROWS))
    values = set(map(folded, set(map(itemgetter(probe), rows))))
    if not values.isdisjoint(filled(layout.header or ())):
        return False
    return "" not in values or all(map(str.strip, map("".join, rows)))


def _data_end(numbers: Sequence[int], rows: Sequence[Row], layout: Layout) -> int:
    upwards = zip(reversed(numbers), reversed(rows), strict=True)
    return next((n for n, row in upwards if n not in layout.skipped and not is_blank(row)), 0)


def _why_skipped(number: int, cells: Row, layout: Layout, end: int) -> RowsCode:
    if number < (layout.header_row or layout.first_row):
        return "title-rows"
    if number > end:
        return (
            "totals-row" if len(filled(cells)) > 1 or any(map(is_rating, cells)) else "footer-rows"
        )
    return "units-row" if number == layout.header_row + 1 else "skipped-rows"


def _fitted(
    number: int, cells: Row, layout: Layout, dropped: list[int], remarks: Remarks, separator: str
) -> Row:
    """The row with one cell for each of the table's columns."""
    if len(cells) < layout.width:
        cells = _padded(number, cells, layout, remarks)
    elif len(cells) > layout.width:
        cells = _shortened(number, cells, layout, remarks, separator)
    if not dropped:
        return cells
    if not is_blank(cells[at] for at in dropped):
        remarks.add("unnamed-cells", number)
    return [cells[at] for at in layout.kept]


def second_table(number: int) -> InputError:
    return InputError(
        f"A second table starts at row {number}, with other columns or in another order. "
        "Give one table at a time, or make their columns the same."
    )


def _is_header(number: int, cells: Row, layout: Layout) -> bool:
    names, expected = [folded(c).strip('"') for c in filled(cells)], filled(layout.header or ())
    if names != expected and sorted(names) == sorted(expected) and _is_all_names(cells, layout):
        raise second_table(number)
    return names == expected


def _is_all_names(cells: Row, layout: Layout) -> bool:
    """Whether the row has no rating, and a word of its own in each column of ratings."""
    rated = [at for at, values in layout.labels.items() if any(map(is_rating, values))]
    words = {cells[at] for at in rated if at < len(cells) and kind(cells[at]) == "word"}
    return len(words) >= 2 and not any(map(is_rating, cells))


def _is_new_header(cells: Row, rows: Sequence[Row], layout: Layout) -> bool:
    """Whether it is all names, and none of them is a label in another row."""
    others = (row[at] for row in rows if row is not cells for at in layout.labels if at < len(row))
    return _is_all_names(cells, layout) and set(filled(cells)).isdisjoint(others)


def _is_comment(cells: Row, layout: Layout) -> bool:
    return len(layout.kept) > 1 and len(cells) < layout.width and not any(map(is_rating, cells))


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
