"""One of a file's several tables, by its name."""

from collections.abc import Sequence

from judgewise.base.errors import InputError
from judgewise.read.cells import folded

PEEKED_ROWS = 40


class UnknownSheetError(InputError):
    """The file has no sheet, or list, of the name that was chosen."""


def asked_for(sheet: str, names: Sequence[str], noun: str) -> str:
    """The name that the user means, in whatever letter case."""
    matches = [name for name in names if folded(name) == folded(sheet)]
    if not matches:
        raise unknown_sheet(sheet, names, noun)
    return sheet if sheet in matches else matches[0]


def unknown_sheet(sheet: str, names: Sequence[str], noun: str) -> UnknownSheetError:
    return UnknownSheetError(
        f"There is no {noun} named “{sheet}”. The file has: {', '.join(names)}.",
        flag_hint="Name one with --sheet.",
    )
