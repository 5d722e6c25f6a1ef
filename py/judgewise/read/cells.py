"""What kind of thing a cell holds, as far as the shape of a table depends on it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from judgewise.base.labels import is_crash, normalise, number

# A "verdict" is a word that we know as a rating; a "word" is any other short text.
CellKind: TypeAlias = Literal["blank", "missing", "verdict", "number", "word", "prose"]

_IN_BETWEEN = frozenset(
    {"partial", "partly", "partially correct", "tie", "unsure", "unclear", "maybe", "borderline"}
)
_LONGEST_LABEL = 60


def kind(cell: str) -> CellKind:
    if len(cell) <= _LONGEST_LABEL:
        return _short_kind(cell)
    trimmed = cell.strip()
    if len(trimmed) <= _LONGEST_LABEL:
        return _short_kind(trimmed)
    return "missing" if is_crash(cell) else "prose"


def is_rating(cell: str) -> bool:
    return kind(cell) in ("verdict", "number")


def is_blank(cells: Iterable[str]) -> bool:
    return not "".join(cells).strip()


def cells_at(at: int, rows: Iterable[Sequence[str]]) -> list[str]:
    """A column's cells, from the rows that reach it."""
    return [row[at] for row in rows if at < len(row)]


def filled(cells: Iterable[str]) -> list[str]:
    return list(filter(str.strip, cells))


def folded(cell: str) -> str:
    return cell.strip().strip("\ufeff").casefold()


@lru_cache(maxsize=4096)
def _short_kind(cell: str) -> CellKind:
    if not cell.strip():
        return "blank"
    text, meaning = normalise(cell)
    if meaning in ("missing", "gap") or is_crash(cell):
        return "missing"
    if number(text) is not None:
        return "number"
    if meaning != "other" or text in _IN_BETWEEN:
        return "verdict"
    return "word" if text.count(" ") < 3 else "prose"
