"""A joined file that rates each item on several lines, turned into a column for each line."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import TypeAlias

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.notes import Note
from judgewise.base.wording import counted, listed, quoted
from judgewise.read.repeats import one_rating, repeats_note
from judgewise.read.table import CONFLICT, Column, ListedRows, Row
from judgewise.shape.join_keys import Part
from judgewise.shape.long_format import criterion_columns
from judgewise.shape.profiles import Profile, likeliest, profiles

# Each item's lines, by its key.
Items: TypeAlias = Mapping[str, Sequence[Row]]
# What follows a column's name, for a line and its place among its item's lines.
Ending: TypeAlias = Callable[[Row, int], str]

_FEWEST_ITEMS = 10
_MOST_REPEATS = 10


def one_cell(column: Profile, cells: Sequence[str]) -> str:
    """The cell that stands for an item's repeats."""
    rates = column.could_rate and (column.holds != "numbers" or column.named is not None)
    if rates or column.named in ("human", "judge"):
        return one_rating(cells)
    return next(filter(None, cells), "")


def spread(part: Part, keys: Sequence[Profile]) -> tuple[Part, list[Note]]:
    """The file with a row for each item, or as it is and with no note, if its lines are repeats."""
    own = part.keys(*keys)
    # An export says for itself what its lines are.
    if len({*own}) == len(own) or any(c.role in ("item", "human", "judge") for c in part.columns):
        return part, []
    items: dict[str, list[Row]] = {}
    for key, row in zip(own, part.rows, strict=True):
        items.setdefault(key or row[-1], []).append(row)
    varying = [c for c in part.columns if c.role is None and c not in keys and _varies(c, items)]
    for criterion in criterion_columns(varying):
        if _has_a_line_for_each(criterion, part, items, varying):
            return _by_criterion(part, items, varying, criterion)
    return _by_turn(part, items, varying) if _has_unnamed_raters(items, varying) else (part, [])


def _varies(column: Profile, items: Items) -> bool:
    return any(len({row[column.at] for row in rows} - {""}) > 1 for rows in items.values())


def _has_a_line_for_each(
    criterion: Profile, part: Part, items: Items, varying: Sequence[Profile]
) -> bool:
    """Whether the ratings are that criterion's, and not one verdict that every line repeats."""
    given = sum(len({row[criterion.at] for row in rows}) for rows in items.values())
    ratings = likeliest(
        [column for column in part.columns if column.could_rate and column != criterion],
        lambda column: column.named in ("human", "judge", "rating") and len(column.labels) > 1,
        lambda column: column in varying,
    )
    rated = [column for column in ratings if not column.is_called("model", "model name")]
    return 2 * given > 3 * len(items) and bool(rated) and {*rated} <= {*varying}


def _has_unnamed_raters(items: Items, varying: Sequence[Profile]) -> bool:
    """Whether every item has a few lines that differ in one rating alone, and many of them do."""
    sizes = {*map(len, items.values())}
    if len(items) < _FEWEST_ITEMS or min(sizes) < 2 or max(sizes) > _MOST_REPEATS:
        return False
    if len(varying) != 1 or not varying[0].could_rate:
        return False
    merged = [one_cell(varying[0], [row[varying[0].at] for row in its]) for its in items.values()]
    # To leave out so many would keep only the easy items.
    return 5 * merged.count(CONFLICT) > len(merged)


def _by_criterion(
    part: Part, items: Items, varying: Sequence[Profile], criterion: Profile
) -> tuple[Part, list[Note]]:
    rated = [c for c in varying if c != criterion and (c.could_rate or c.named == "reason")]
    kept = [column for column in part.columns if column != criterion]
    count = len({row[criterion.at].strip() for row in part.rows})
    # Where each item has criteria of its own, the columns would be nearly empty.
    if 2 * count > len(part.rows) or len(kept) + (count - 1) * len(rated) > limits.COLUMNS:
        raise InputError(
            f"File {part.number} rates each item once for each {quoted(criterion.name)}, and "
            f"its {count:,} criteria are too many to give each a column. Keep only those that you "
            f"want to check, or give the other file a column {quoted(criterion.name)} too."
        )
    wide, repeats = _wide(part, items, kept, rated, lambda row, _: row[criterion.at].strip())
    text = (
        f"File {part.number} rates each item once for each {quoted(criterion.name)}, so its "
        f"{counted(len(part.rows), 'line')} were read as {counted(len(items), 'row')}, with "
        f"columns for each {quoted(criterion.name)}."
    )
    return wide, [Note("lines-spread", text), *repeats]


def _by_turn(part: Part, items: Items, rated: Sequence[Profile]) -> tuple[Part, list[Note]]:
    # The first keeps its name, so that a choice of that column still holds.
    wide, _ = _wide(part, items, part.columns, rated, lambda _, at: str(at + 1) if at else "")
    names = [quoted(c.name) for c in (rated[0], *wide.columns[len(part.columns) :])]
    text = (
        f"File {part.number} rates each item several times and does not say who did. Each "
        f"item's ratings were put in {listed(names)}, in the order of their lines."
    )
    return wide, [Note("lines-spread", text)]


def _wide(
    part: Part, items: Items, kept: Sequence[Profile], rated: Sequence[Profile], ending: Ending
) -> tuple[Part, list[Note]]:
    """A row for each item. The `rated` columns come once for each ending, the later ones last."""
    lines = {key: _by_ending(rows, ending) for key, rows in items.items()}
    first, *later = dict.fromkeys(chain.from_iterable(lines.values()))
    places = [(column, first if column in rated else None) for column in kept]
    places += [(column, end) for end in later for column in rated]

    def cell(key: str, column: Profile, end: str | None) -> str:
        cells = [row[column.at] for row in (items[key] if end is None else lines[key].get(end, ()))]
        return one_cell(column, cells) if cells[1:] else "".join(cells)

    # An item keeps the row id of its first line.
    wide = {key: (*(cell(key, *at) for at in places), its[0][-1]) for key, its in items.items()}
    columns = [
        part.table.columns[column.at]._replace(
            name=f"{column.name} {end or ''}".strip(), spread_from=column.name if end else ""
        )
        for column, end in places
    ]
    conflicts = {key: CONFLICT in wide[key] for key in items if len(lines[key]) < len(items[key])}
    return _remade(part, columns, [*wide.values()]), repeats_note(conflicts, f"File {part.number}")


def _by_ending(rows: Sequence[Row], ending: Ending) -> dict[str, list[Row]]:
    found: dict[str, list[Row]] = {}
    for at, row in enumerate(rows):
        found.setdefault(ending(row, at), []).append(row)
    return found


def _remade(part: Part, columns: list[Column], rows: list[Row]) -> Part:
    table = part.table._replace(columns=columns, rows=ListedRows([row[:-1] for row in rows]))
    own = [column._replace(source=part.number - 1) for column in profiles(table)]
    return part._replace(table=table, columns=own, rows=rows)
