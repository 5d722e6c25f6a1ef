"""One row for each match of a star: an item of a list, a key of an object or a part of a name."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.notes import Reshaped
from judgewise.base.wording import listed, quoted
from judgewise.read import bounds
from judgewise.read.json.parts import part_at
from judgewise.read.json.text import cell, dotted, held_value
from judgewise.read.table import Column, Row
from judgewise.recipe.recipe import EACH, RECORD, STAR
from judgewise.shape.dataset import Part
from judgewise.shape.lines import DerivedRows, all_rows, profiled
from judgewise.shape.profiles import Profile, UnknownColumnError
from judgewise.shape.row_ids import numbered_id, source_hash

# What each star of a pattern stands for, the outermost first.
StarMatch: TypeAlias = tuple[str, ...]

_ROWS_A_STEP = 500


class Star(NamedTuple):
    """What a pattern stands for in one table."""

    pattern: str
    # The columns that it matches by name, by the part of the name that the star stands for.
    columns: dict[str, Profile]
    # Or the column that holds a list or an object, and the path that follows each star.
    holder: Profile | None = None
    paths: Sequence[str] = ("",)

    def cells(self, row: Row) -> tuple[dict[StarMatch, str], bool]:
        """The row's cell for each match, and whether those are the items of a list."""
        if not self.holder:
            return {(match,): row[column.at] for match, column in self.columns.items()}, False
        text = row[self.holder.at]
        value = held_value(text)
        if not isinstance(value, dict | list):
            # The JSON reader gives a list of one plain value as that value.
            value = [text] if text else []
        return dict(_matches(value, self.paths)), isinstance(value, list)


def _matches(
    value: object, paths: Sequence[str], above: StarMatch = ()
) -> Iterator[tuple[StarMatch, str]]:
    if not paths:
        yield above, cell(value)
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _matches(part_at(item, paths[0]), paths[1:], (*above, str(key)))


def _around_stars(pattern: str) -> list[str]:
    return dotted(pattern.replace(f"[{STAR}]", f".{STAR}")).split(STAR)


def is_pattern(name: str) -> bool:
    """Whether it has one star, or several that are each a step of a path."""
    return STAR in name and all(path[:1] == path[-1:] == "." for path in _around_stars(name)[1:-1])


def star_in(columns: Sequence[Profile], pattern: str) -> Star | None:
    """What the pattern matches among the columns, if anything."""
    if not is_pattern(pattern):
        raise InputError(
            f"{quoted(pattern)} needs one *, which stands for each item, key or part of a name. "
            "A list inside a list takes one more, as in “tasks.*.steps.*.score”."
        )
    before, *between, after = _around_stars(pattern)
    holders = (c for c in columns if f"{c.name}." == before and after[:1] in ("", "."))
    if holder := next(holders, None):
        return Star(pattern, {}, holder, [*(path[:-1] for path in between), after])
    named = {
        column.name[len(before) : len(column.name) - len(after)]: column
        for column in columns
        if len(column.name) > len(before + after)
        and column.name.startswith(before)
        and column.name.endswith(after)
    }
    return Star(pattern, named) if named and not between else None


def each_match(part: Part, patterns: Sequence[str]) -> Job[Part]:
    """A row for each match, with a column for each pattern, and the rest of its record."""
    stars = [star_in(part.columns, pattern) or _no_match(part, pattern) for pattern in patterns]
    used = {column for star in stars for column in (star.holder, *star.columns.values()) if column}
    used |= {c for c in part.columns if c.within is not None and part.columns[c.within] in used}
    kept = [column.at for column in part.columns if column not in used]
    records, hashed = (yield from all_rows(part.table)), source_hash(part.source.data)
    rows: list[Row] = []
    lines: list[int] = []
    depth = max(len(star.paths) for star in stars)
    for index, record in enumerate(records):
        found = [star.cells(record) for star in stars]
        _require_equal_lengths(stars, found, part, index)
        shared = [record[at] for at in kept]
        for match in dict.fromkeys(m for cells, _ in found for m in cells if len(m) == depth):
            # What belongs to an outer item is repeated for each item inside it.
            own = [
                cells.get(match[: len(star.paths)], "")
                for star, (cells, _) in zip(stars, found, strict=True)
            ]
            # An object's keys are columns of every record, whether it has them or not.
            if any(own) or any(is_list and cells for cells, is_list in found):
                rows.append((*shared, " / ".join(match), *own, numbered_id(hashed, index)))
                lines.append(index)
        if index % _ROWS_A_STEP == 0:
            bounds.check_rows(len(rows))
            yield index / len(records)
    if not rows:
        raise InputError(f"No row has anything at {quoted(patterns[0])}. Choose another list.")
    table = part.table
    columns = [*(table.columns[at] for at in kept), Column(EACH), *map(Column, patterns)]
    columns.append(Column(RECORD, "other"))
    note = Reshaped("each", len(records), len(rows), patterns)
    notes = [*table.notes, *table.rows.notes(), note]
    table = table._replace(columns=columns, rows=DerivedRows(rows, table.rows, lines), notes=notes)
    return profiled(part._replace(table=table), len(columns))


def _no_match(part: Part, pattern: str) -> Star:
    raise UnknownColumnError(pattern, part.columns)


def _require_equal_lengths(
    stars: Sequence[Star],
    found: Sequence[tuple[dict[StarMatch, str], bool]],
    part: Part,
    index: int,
) -> None:
    """An empty list is a rater who has not rated the record. A shorter one may have slid."""
    sizes: defaultdict[StarMatch, dict[int, Star]] = defaultdict(dict)
    for star, (cells, is_list) in zip(stars, found, strict=True):
        for above, size in Counter(match[:-1] for match in cells if is_list).items():
            sizes[above][size] = star
    if unequal := next((own for own in sizes.values() if len(own) > 1), None):
        lengths = [f"{quoted(star.pattern)} has {size}" for size, star in unequal.items()]
        raise InputError(
            f"The lists in {part.table.rows.place(index)} differ in length: {listed(lengths)}. "
            "Their items are matched by place, so give each list one item for every place, with "
            "null for a gap."
        )
