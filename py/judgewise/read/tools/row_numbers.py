"""The row numbers that pandas and R write beside a data frame."""

import re

from judgewise.read.cells import filled

_INDEX_NAME = re.compile(r"|unnamed: \d+(\.\d+)?|index|level_0|#|\.\.\.1")


def is_index(name: str, cells: list[str]) -> bool:
    """Whether this is a data frame's row numbers, whose 0 and 1 are no labels."""
    if not _INDEX_NAME.fullmatch(name.casefold()):
        return False
    # Tables joined end to end number their rows again from 0.
    numbers = all(cell.strip().isdigit() for cell in filled(cells))
    return numbers and len(set(cells)) >= min(len(cells), 3)
