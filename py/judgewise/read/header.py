"""Where a table starts, and whether its first row is names or data."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

from judgewise.base.names import Named, suggested_role
from judgewise.read.cells import Kind, cells_at, filled, folded, is_blank, is_rating, kind
from judgewise.read.table import Row

_TITLE_ROWS = 30
_ROWS_BELOW = 60
_FLAGS = {"true", "false"}
_FEWEST_FLAGS = 5
# In the first cell they outvote names that are also labels, as in "id, correct, pass".
_NEVER_VALUES = ("id", "item", "input", "output", "prompt")
_TELLING_ROLES = ("human", "judge", "id", "rater", "count", "rating")


def first_row(rows: Sequence[Row]) -> int:
    """The index of the header, or of the first data, below any title."""
    sizes = list(map(len, map(filled, rows)))
    used = list(compress(range(len(rows)), sizes))
    usual = Counter(filter(None, sizes)).most_common(1)[0][0]
    if max(sizes) == 1:
        return used[0]
    top = used[:_TITLE_ROWS]
    start = next((index for index in top if not _is_title(rows, index, usual)), used[0])
    # A title of several cells, such as "Model, gpt-4", shows only by a better header below it.
    best = _telling_names(rows[start])
    for index in top:
        row = rows[index]
        if index < start:
            continue
        if sum(map(is_rating, row)) >= 2 or any(kind(cell) == "verdict" for cell in row):
            break
        names = _telling_names(row)
        better = (names, len(filled(row))) > (best, len(filled(rows[start])))
        # Headings over groups of columns leave gaps, and say nothing of a role.
        under_headings = names and not best and len(filled(row)) >= 2 * len(filled(rows[start]))
        if (names >= 2 or under_headings) and better and is_header(row, rows[index + 1 :]):
            start, best = index, names
    return start


def is_header(first: Row, rows: Sequence[Row]) -> bool:
    """Whether the row is unlike those below it. Each cell votes."""
    names = [folded(cell) for cell in first]
    if len(names) > 1 and len(set(names)) == 1 and not suggested_role(names[0]):
        return False
    columns = _columns_below(first, rows)
    if _is_numbering(names, columns):
        return True
    values = {folded(cell) for column in columns for cell in column}
    numbered = _numbered_names(names) if _telling_names(first) >= 2 else ()
    votes = (_vote(first[at], own, values) for at, own in enumerate(columns) if at not in numbered)
    return sum(votes) > 0 or (names[0] in _NEVER_VALUES and names[0] not in values)


def _numbered_names(names: Sequence[str]) -> range:
    """The places of a run such as 0, 1, 2, which among other names may number the raters."""
    places = [at for at, name in enumerate(names) if name.isdecimal()]
    run = range(places[0], places[-1] + 1) if len(places) > 2 else range(0)
    counts = ([str(start + step) for step in range(len(run))] for start in (0, 1))
    return run if [names[at] for at in run] in counts else range(0)


def _columns_below(first: Row, rows: Sequence[Row]) -> list[list[str]]:
    below = [row for row in rows[:_ROWS_BELOW] if not is_blank(row)]
    if _telling_names(first) >= 2:
        # A repeat of the header is no sign that its names are values.
        names = sorted(map(folded, first))
        below = [row for row in below if sorted(map(folded, row)) != names]
    return [filled(cells_at(at, below)) for at in range(len(first))]


def names_both_sides(row: Row) -> bool:
    """Whether the row names a person and a judge, and holds no rating."""
    roles = {suggested_role(cell) for cell in row if kind(cell) == "word"}
    return {"human", "judge"} <= roles and not any(map(is_rating, row))


def _vote(cell: str, column: list[str], values: set[str]) -> float:
    """A cell's vote: above zero for a name, below zero for a value."""
    own = kind(cell)
    if own == "blank":
        return 0
    if _names_a_flag(cell, column):
        return 1
    kinds = Counter(map(kind, column))
    if own == "number" and kinds["verdict"] > len(column) / 2 and folded(cell) not in values:
        return -0.5
    if own in ("verdict", "number", "missing"):
        return -1.5
    role = suggested_role(cell) if own == "word" else None
    if folded(cell) in values:
        return -1.5 if role is None or folded(cell) in map(folded, column) else 0
    return _vote_of_a_new_word(role, column, kinds, is_short=own == "word")


def _vote_of_a_new_word(
    role: Named | None, column: list[str], kinds: Counter[Kind], *, is_short: bool
) -> float:
    """The vote of a cell that no row below it has."""
    rated = kinds["verdict"] + kinds["number"] > (len(column) - kinds["missing"]) / 2
    if role in _TELLING_ROLES:
        return 2 if rated else 1
    if rated:
        return 1
    repeats = len(column) >= 3 and len(set(column)) <= len(column) * 2 / 3
    over_prose = kinds["prose"] > len(column) / 2
    return 0.5 if role or (is_short and (repeats or over_prose)) else 0


def _names_a_flag(cell: str, column: list[str]) -> bool:
    """Whether it is a word such as "correct" above nothing but true and false."""
    is_label = kind(cell) in ("verdict", "word") and suggested_role(cell) is None
    flags = len(column) >= _FEWEST_FLAGS and {*map(folded, column)} <= _FLAGS
    return is_label and flags and folded(cell) not in _FLAGS


def _is_numbering(names: list[str], columns: list[list[str]]) -> bool:
    """Whether the row is 0, 1, 2, as pandas names columns when it is given no names."""
    numbers = filled(names)
    counted = len(numbers) > 1 and numbers == [str(at) for at in range(len(numbers))]
    named = [column for name, column in zip(names, columns, strict=True) if name]
    return counted and all(column and "number" not in map(kind, column) for column in named)


def _telling_names(row: Row) -> int:
    return sum(kind(cell) == "word" and suggested_role(cell) in _TELLING_ROLES for cell in row)


def _is_title(rows: Sequence[Row], index: int, usual: int) -> bool:
    cells = filled(rows[index])
    if any(kind(cell) == "verdict" for cell in cells) or all(map(is_rating, cells)):
        return False
    if len(cells) == 1:
        # pandas writes one column as ",name", above its row numbers.
        below = [row for row in rows[index + 1 : index + 2] if row and row[0].isdigit()]
        return not (usual == len(rows[index]) == 2 and not rows[index][0] and below)
    if cells[0].startswith("# ") and _telling_names(cells) < 2:
        return True
    set_apart = index + 1 < len(rows) and is_blank(rows[index + 1])
    return set_apart and len(cells) < usual and _telling_names(cells) < 2
