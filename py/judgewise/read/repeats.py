"""One rater's repeated ratings of one item count once if they agree, and not at all otherwise."""

from collections.abc import Mapping, Sequence

from judgewise.base.labels import FAIL, PASS, is_crash, normalise
from judgewise.base.notes import Note
from judgewise.base.row_text import RowText, quoted_cells, revealed
from judgewise.base.wording import counted
from judgewise.read.replies import read_reply
from judgewise.read.table import CONFLICT


def one_rating(cells: Sequence[str]) -> str:
    """The cell that stands for them all. A crash or a gap gives way to a rating.

    >>> one_rating(["[ERROR] busy", "pass", "Yes"]), one_rating(["pass", "fail"]) == CONFLICT
    ('pass', True)
    """
    if CONFLICT in cells:
        return CONFLICT
    given = [c for c in cells if not is_crash(c) and normalise(c).meaning != "missing"]
    if not given:
        return max(cells, key=len)
    return given[0] if len({_sense(cell) for cell in given}) == 1 else CONFLICT


def repeats_note(conflicts: Mapping[str, bool], where: str) -> list[Note]:
    """The notes on repeated items. `conflicts` says of each whether its repeats conflict."""

    notes = []
    if conflicts:
        opening, items = f"{where} repeats a rating of ", some_items([*conflicts])
        notes.append(Note("repeated-ratings", opening, items, ". Repeats that agree count once."))
    if conflicting := [key for key, conflict in conflicts.items() if conflict]:
        items, so = some_items(conflicting), ", so those ratings are left out."
        notes.append(Note("conflicting-ratings", "The repeats conflict for ", items, so))
    return notes


def some_items(ids: Sequence[str]) -> RowText:
    count, first = counted(len(ids), "item"), quoted_cells(ids)
    return RowText(f"{count} ({revealed(first)})", f"{count} ({first})")


def _sense(cell: str) -> str:
    text, meaning = normalise(read_reply(cell).label or cell)
    return meaning if meaning in (PASS, FAIL) else text
