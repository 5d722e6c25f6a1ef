"""Which of a file's several tables to read."""

from collections.abc import Sequence

from judgewise.base.errors import InputError
from judgewise.base.names import suggested_role
from judgewise.base.notes import Note
from judgewise.read.cells import folded, is_rating, kind
from judgewise.read.remarks import first_few
from judgewise.read.table import Row

PEEKED_ROWS = 40
_FEWEST_ROWS = 5


class UnknownSheetError(InputError):
    """The file has no sheet, or list, of the name that was chosen."""


def plausibility(head: Sequence[Row]) -> tuple[bool, int, int]:
    """A sheet's rank: higher if its first rows name a person and a judge, and hold ratings."""
    sides = (
        {suggested_role(cell) for cell in row if kind(cell) == "word"} & {"human", "judge"}
        for row in head
    )
    rated = sum(sum(map(is_rating, row)) >= 2 for row in head)
    verdicts = sum(any(kind(cell) == "verdict" for cell in row) for row in head)
    named = max(map(len, sides), default=0) if rated or verdicts else 0
    # A summary has few rows. Between two real tables the first wins, however long the second.
    is_table = named > 0 and max(rated, verdicts) >= _FEWEST_ROWS
    return is_table, named, min(rated, _FEWEST_ROWS) + min(verdicts, _FEWEST_ROWS)


def asked_for(sheet: str, names: Sequence[str], noun: str) -> str:
    """The name that the user means, in whatever letter case."""
    matches = [name for name in names if folded(name) == folded(sheet)]
    if not matches:
        raise UnknownSheetError(
            f"There is no {noun} named “{sheet}”. The file has: {', '.join(names)}.",
            flag_hint="Name one with --sheet.",
        )
    return sheet if sheet in matches else matches[0]


def choice_note(chosen: str, names: Sequence[str], noun: str) -> list[Note]:
    others = [f"“{name}”" for name in names if name != chosen]
    if not others:
        return []
    return [Note("sheet-chosen", f"Read the {noun} “{chosen}”, and not {first_few(others)}.")]
