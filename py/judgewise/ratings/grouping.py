"""The groups into which a column, or the length of its text, divides the rows."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from typing import Any

from judgewise.base.labels import normalise, number
from judgewise.base.row_text import numbered

MOST_GROUPS = 50
_BLANK = "(empty)"
_POOLED = "(all other values)"


def group_names(cells: Counter[Any], *, by_length: bool) -> dict[Any, str]:
    """Each distinct cell's group, with the groups in the order in which they are shown."""
    if by_length:
        return _quartiles({length: length for length in cells}, cells, " characters")
    # "en" and "EN" are one group, under its commonest spelling.
    spelt = {cell.strip().casefold(): cell.strip() for cell, _ in reversed(cells.most_common())}
    names = {cell: spelt[cell.strip().casefold()] or _BLANK for cell in cells}
    rows: Counter[str] = Counter()
    for cell, name in names.items():
        rows[name] += cells[cell]
    if len(rows) <= MOST_GROUPS:
        return _as_row_text(names)
    values = {cell: number(normalise(cell).text) for cell in cells if cell.strip()}
    numbers = {cell: value for cell, value in values.items() if value is not None}
    if len(numbers) == len(values):
        return _quartiles(numbers, cells, "") | {c: _BLANK for c in cells if c not in numbers}
    largest = set(sorted(rows, key=lambda name: (-rows[name], name))[: MOST_GROUPS - 1])
    kept = {cell: name for cell, name in names.items() if name in largest}
    return _as_row_text(kept) | {cell: _POOLED for cell in names if cell not in kept}


def _as_row_text(names: dict[Any, str]) -> dict[Any, str]:
    own = numbered((name for name in names.values() if name != _BLANK), "Group")
    return {cell: own.get(name, name) for cell, name in names.items()}


def _quartiles(values: dict[Any, float], rows: Counter[Any], unit: str) -> dict[Any, str]:
    ordered = sorted(values, key=values.__getitem__)
    running = list(accumulate(rows[cell] for cell in ordered))
    tops = [values[ordered[bisect_left(running, running[-1] * q / 4)]] for q in (1, 2, 3)]
    members: dict[int, list[Any]] = {}
    for cell in ordered:
        members.setdefault(bisect_left(tops, values[cell]), []).append(cell)
    names = {}
    for cells in members.values():
        low, high = (f"{values[cell]:,.10g}" for cell in (cells[0], cells[-1]))
        name = f"{low}{unit}" if low == high else f"{low} to {high}{unit}"
        names.update(dict.fromkeys(cells, name))
    return names
