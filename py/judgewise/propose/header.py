"""Which row of a grid seems to be its header, if any is."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from judgewise.base.notes import Doubt
from judgewise.base.wording import first_few, quoted
from judgewise.propose.names import Named, suggested_role
from judgewise.read.cells import CellKind, cells_at, filled, folded, is_blank, is_rating, kind
from judgewise.read.grid import Numbered
from judgewise.read.table import Row

_TITLE_ROWS = 30
_ROWS_BELOW = 60
_FLAGS = {"true", "false"}
_FEWEST_FLAGS = 5
# In the first cell they outvote names that are also labels, as in "id, correct, pass".
_NEVER_VALUES = ("id", "item", "input", "output", "prompt")
_TELLING_ROLES = ("human", "judge", "id", "rater", "count", "rating")


class Start(NamedTuple):
    """The table's first row, below any titles."""

    number: int
    is_header: bool
    doubts: list[Doubt]


def propose_start(head: Sequence[Numbered], header: bool | None) -> Start:
    """`header` says whether there is one, where that is known."""
    numbers, rows = zip(*head, strict=True)
    at = _first_row(rows)
    number, row, below = numbers[at], rows[at], rows[at + 1 :]
    shown = f"Row {number} ({first_few([quoted(cell) for cell in filled(row)])})"
    has_header = is_header(row, below) if header is None else header
    if header is None and not has_header and _may_be_names(row, below):
        text = f"{shown} could be names or ratings. It is read as the header."
        return Start(number, True, [Doubt("header-unsure", text)])
    titles = [up for up in rows[:at] if len(filled(up)) > 1 and not _is_comment(up)]
    if titles and (sides_named(row) < 2 or any(map(_has_verdicts, titles))):
        text = (
            f"{shown} is read as {'the header' if has_header else 'the first result'}. What "
            "stands above it has several cells, and is skipped as a title."
        )
        return Start(number, has_header, [Doubt("header-unsure", text)])
    return Start(number, has_header, [])


def sides_named(row: Row) -> int:
    """How many of a person and a judge the row names."""
    return len(roles_named(row) & {"human", "judge"})


def first_untitled(rows: Sequence[Row]) -> int:
    """The first row that is no plain title or comment."""
    used = [at for at, row in enumerate(rows) if not is_blank(row)]
    sizes = Counter(len(filled(rows[at])) for at in used)
    if max(sizes) == 1:
        return used[0]
    usual = sizes.most_common(1)[0][0]
    return next((at for at in used[:_TITLE_ROWS] if not _is_title(rows, at, usual)), used[0])


def _first_row(rows: Sequence[Row]) -> int:
    """The first row that is no title, unless one soon after it is a better header."""
    used, best = [at for at, row in enumerate(rows) if not is_blank(row)], first_untitled(rows)
    if all(len(filled(rows[at])) == 1 for at in used):
        return best
    rated = 0
    for at in used[used.index(best) : _TITLE_ROWS]:
        row = rows[at]
        if _is_like_data(row, rows[at + 1 : at + _ROWS_BELOW]):
            # A title may hold a few figures, but more such rows are the data.
            if (rated := rated + 1) > 2:
                break
        elif _score(row) > _score(rows[best]) and is_header(row, rows[at + 1 :]):
            below_a_title = is_blank(rows[at - 1]) or not (
                rated or roles_named(rows[best]) - {"judge"}
            )
            best = at if below_a_title or len(roles_named(row)) >= 2 else best
    return best


def _is_like_data(row: Row, below: Sequence[Row]) -> bool:
    again = sum(bool(cell) and cell in cells_at(at, below) for at, cell in enumerate(row))
    is_rated = sum(map(is_rating, row)) >= 2 or "verdict" in map(kind, row)
    return is_rated or (again >= 2 and len(roles_named(row)) < 2)


def _score(row: Row) -> tuple[int, int]:
    """How good a header the row is: by the roles that it names, then by its count of names."""
    roles = len(roles_named(row))
    return roles if roles >= 2 else 0, sum(kind(cell) in ("word", "prose") for cell in row)


def _may_be_names(first: Row, rows: Sequence[Row]) -> bool:
    """Whether it is short words that hold a rating, but none comes again, as in "x, y"."""
    columns = [set(map(folded, filled(cells_at(at, rows)))) for at in range(len(first))]
    names = set(map(folded, first))
    kinds = set(map(kind, first))
    is_worded = len(names) == len(first) > 1 and kinds - {"word"} == {"verdict"}
    rated = (own for cell, own in zip(first, columns, strict=True) if kind(cell) == "verdict")
    varied = all(len(column) > 1 for column in rated)
    return is_worded and varied and names.isdisjoint(set().union(*columns))


def _has_verdicts(row: Row) -> bool:
    return sum(kind(cell) == "verdict" for cell in row) >= 2


def is_header(first: Row, rows: Sequence[Row]) -> bool:
    """Whether the row is unlike those below it. Each cell votes."""
    names = [folded(cell) for cell in first]
    if len(names) > 1 and len(set(names)) == 1 and not suggested_role(names[0]):
        return False
    columns = _columns_below(first, rows)
    if _is_numbering(names, columns):
        return True
    values = {folded(cell) for column in columns for cell in column}
    numbered = _numbered_names(names) if len(roles_named(first)) >= 2 else ()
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
    if len(roles_named(first)) >= 2:
        # A repeat of the header is no sign that its names are values.
        names = sorted(map(folded, first))
        below = [row for row in below if sorted(map(folded, row)) != names]
    return [filled(cells_at(at, below)) for at in range(len(first))]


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
    role: Named | None, column: list[str], kinds: Counter[CellKind], *, is_short: bool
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


def roles_named(row: Row) -> set[Named | None]:
    return {suggested_role(cell) for cell in row if kind(cell) == "word"} & {*_TELLING_ROLES}


def _is_comment(row: Row) -> bool:
    return filled(row)[0].startswith("# ") and len(roles_named(row)) < 2


def _is_title(rows: Sequence[Row], index: int, usual: int) -> bool:
    cells = filled(rows[index])
    if any(kind(cell) == "verdict" for cell in cells) or all(map(is_rating, cells)):
        return False
    if len(cells) == 1:
        # pandas writes one column as ",name", above its row numbers.
        below = [row for row in rows[index + 1 : index + 2] if row and row[0].isdigit()]
        return not (usual == len(rows[index]) == 2 and not rows[index][0] and below)
    set_apart = index + 1 < len(rows) and is_blank(rows[index + 1])
    return _is_comment(cells) or (set_apart and len(cells) < usual and len(roles_named(cells)) < 2)
