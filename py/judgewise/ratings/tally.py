"""One pass over the table, which codes each row's ratings as a small integer."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import compress, count, repeat
from typing import Any, NamedTuple

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.wording import capitalised, quoted
from judgewise.ratings.crowd import CROWD
from judgewise.ratings.items import RepeatedItems, RepeatedTexts
from judgewise.ratings.roster import RosterReader
from judgewise.ratings.survey import Survey
from judgewise.read.table import SparseRows, Table
from judgewise.stats.design import Design, Key

_WHOLE = re.compile(r"([0-9]{1,15}|[0-9]{1,3}(?:([,. \u00a0\u202f'])[0-9]{3})(?:\2[0-9]{3})*)")
_FEW_PATTERNS = 16
_CRASH = "[ERROR]"


class Field(NamedTuple):
    column: int
    # Boils a cell down before it is coded, where its whole text does not matter.
    read: Callable[[str], Hashable] | None = None
    # Other columns, each with the test of whether its cell says that this one is a crash.
    unless: Sequence[tuple[int, Callable[[str], bool]]] = ()


class Tally(NamedTuple):
    """The rows, coded by pattern.

    Row i has `patterns[codes[i]]`, and `counts[code]` rows have that pattern.

    A pattern's first field is the people's: the place and cell of each who rated the row.
    """

    patterns: list[tuple[Any, ...]]
    counts: list[int]
    codes: "array[int]"
    # How many rows each line stands for, where a column says so.
    weights: "array[int] | None"
    # How many rows name an item that an earlier row has named.
    repeated: int = 0
    # Whether any two rows may share a cluster.
    clustered: bool = False
    survey: Survey | None = None

    def design(self, keys: Sequence[Key]) -> Design[Key] | None:
        """The counted rows by the key of their code, where they have clusters or weights."""
        if self.survey is None:
            return None
        counted = [key if rows else None for key, rows in zip(keys, self.counts, strict=True)]
        return self.survey.design(counted, self.codes)


def tally_rows(
    table: Table,
    people: Sequence[int],
    fields: Sequence[Field],
    *,
    count_at: int | None,
    item_at: int | None,
    cluster_at: int | None = None,
    systems: RosterReader | None = None,
) -> Job[Tally]:
    """The rows by what the `people` columns and the other fields hold."""
    # A crowd's few ratings are picked out of each row, which spares a pass over every column.
    by_row = table.rows.filled if len(people) > CROWD and isinstance(table.rows, SparseRows) else ()
    fields = fields if by_row else [*map(Field, people), *fields]
    places = {at: place for place, at in enumerate(people)}
    coder: dict[tuple[Any, ...], int] = defaultdict(count().__next__)
    codes, weights = array("I"), array("q")
    counts: Counter[int] = Counter()
    items, clusters = RepeatedItems(), RepeatedTexts()
    apart = None if cluster_at == item_at else cluster_at
    signs = [at for field in fields for at, _ in field.unless]
    extra = [
        at
        for at in (count_at, *signs, *(systems.columns if systems else ()), apart, item_at)
        if at is not None
    ]
    # Rows that nobody has rated are counted by their first column.
    for block in table.rows.blocks([*(field.column for field in fields), *extra] or [0]):
        beside = dict(zip(extra, block.cells[len(fields) :], strict=False))
        cells: list[Iterable[Any]] = [
            map(field.read, column) if field.read else _without_crashes(column, field, beside)
            for field, column in zip(fields, block.cells, strict=False)
        ]
        if by_row:
            rows = by_row[len(codes) : len(codes) + block.size]
            cells.insert(0, [_filled(row, places) for row in rows])
        patterns = zip(*cells, strict=True) if cells else repeat((), block.size)
        coded = list(map(coder.__getitem__, patterns))
        if count_at is None:
            counts.update(_counted(coded, len(coder)))
        else:
            for code, cell in zip(coded, block.cells[len(fields)], strict=True):
                weights.append(_rows_in(cell, table, len(weights)))
                counts[code] += weights[-1]
        if item_at is not None:
            items.add(block.cells[-1])
        if apart is not None:
            clusters.add(beside[apart])
        if systems:
            systems.add([beside[at] for at in systems.columns])
        codes.fromlist(coded)
        yield block.done
    return Tally(
        list(coder) if by_row else _with_people_as_one(coder, len(people)),
        list(map(counts.__getitem__, range(len(coder)))),
        codes,
        None if count_at is None else weights,
        items.repeats,
        bool(items.repeats if cluster_at == item_at else clusters.repeats),
    )


def _with_people_as_one(patterns: Iterable[tuple[Any, ...]], people: int) -> list[tuple[Any, ...]]:
    # The people's cells repeat even where every reply of the judge differs.
    as_one = cache(lambda cells: (tuple(compress(enumerate(cells), cells)),))
    return [as_one(pattern[:people]) + pattern[people:] for pattern in patterns]


def _filled(row: Mapping[int, str], places: Mapping[int, int]) -> tuple[tuple[int, str], ...]:
    return tuple(sorted([(places[at], cell) for at, cell in row.items() if cell and at in places]))


def people_counts(tally: Tally, people: int, blank: Hashable) -> list[Counter[Any]]:
    """For each person, how many rows have each of their cells."""
    counts: list[Counter[Any]] = [Counter() for _ in range(people)]
    for pattern, rows in zip(tally.patterns, tally.counts, strict=True):
        for person, cell in pattern[0]:
            counts[person][cell] += rows
    total = sum(tally.counts)
    for own in counts:
        if rest := total - own.total():
            own[blank] += rest
    return counts


def field_counts(tally: Tally, field: int) -> Counter[Any]:
    counts: Counter[Any] = Counter()
    for pattern, rows in zip(tally.patterns, tally.counts, strict=True):
        # Quicker than +=, where most values are new.
        counts[pattern[field]] = counts.get(pattern[field], 0) + rows
    return counts


def translated(tally: Tally, fields: Sequence[Mapping[Any, Hashable] | None]) -> Tally:
    """The same rows with each field's values replaced, and the patterns that now match merged."""
    columns = [
        column if replace is None else map(replace.__getitem__, column)
        for replace, column in zip(fields, zip(*tally.patterns, strict=True), strict=False)
    ]
    coder: dict[tuple[Any, ...], int] = defaultdict(count().__next__)
    recoded = list(map(coder.__getitem__, zip(*columns, strict=True)))
    if len(coder) == len(recoded):
        return tally._replace(patterns=list(coder))
    counts = [0] * len(coder)
    for code, rows in zip(recoded, tally.counts, strict=True):
        counts[code] += rows
    codes = array("I", map(recoded.__getitem__, tally.codes))
    return tally._replace(patterns=list(coder), counts=counts, codes=codes)


def extended(tally: Tally, default: Hashable, by_row: Mapping[int, Hashable]) -> Tally:
    """The same rows with one more field, which only a few of them have a value of their own for."""
    coder = {(*pattern, default): code for code, pattern in enumerate(tally.patterns)}
    counts, codes = list(tally.counts), tally.codes[:] if by_row else tally.codes
    for row, value in by_row.items():
        old, rows = codes[row], tally.weights[row] if tally.weights else 1
        codes[row] = coder.setdefault((*tally.patterns[old], value), len(coder))
        counts += [0] * (len(coder) - len(counts))
        counts[old] -= rows
        counts[codes[row]] += rows
    return tally._replace(patterns=list(coder), counts=counts, codes=codes)


def _without_crashes(
    cells: Sequence[str], field: Field, beside: Mapping[int, Sequence[str]]
) -> Sequence[str]:
    for at, says_so in field.unless:
        if signs := {*filter(says_so, {*beside[at]})}:
            both = zip(cells, beside[at], strict=True)
            cells = [_CRASH if sign in signs else cell for cell, sign in both]
    return cells


def _counted(codes: list[int], patterns: int) -> Mapping[int, int]:
    if patterns > _FEW_PATTERNS:
        return Counter(codes)
    # Searching bytes a few times is several times quicker than counting in a dict.
    packed = bytes(codes)
    return {code: packed.count(code) for code in range(patterns)}


def _rows_in(cell: str, table: Table, index: int) -> int:
    text = cell.strip()
    whole = _WHOLE.fullmatch(text[:-2] if text.endswith((".0", ",0")) else text)
    if not whole:
        raise InputError(
            f"{capitalised(table.rows.place(index))} has the count {quoted(cell)}. "
            "A count is a whole number of rows, 0 or more."
        )
    return int(re.sub(r"\D", "", whole[1])[:15])
