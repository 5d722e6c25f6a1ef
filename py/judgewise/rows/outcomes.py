"""Tests of one row, which both the figures and their lists of rows use."""

from collections.abc import Sequence
from typing import Literal

from judgewise.ratings.analysis import Check
from judgewise.ratings.crowd import given
from judgewise.ratings.pairing import Pairing
from judgewise.ratings.rating import Missing, Pattern
from judgewise.stats.counts import Cell


def change(first: Pairing, second: Pairing, pattern: Pattern) -> Literal["fixed", "broken"] | None:
    return cell_change(first.counted_cell(pattern), second.counted_cell(pattern))


def cell_change(before: Cell | None, after: Cell | None) -> Literal["fixed", "broken"] | None:
    if not before or not after or (before[0] == before[1]) == (after[0] == after[1]):
        return None
    return "fixed" if after[0] == after[1] else "broken"


def flips(pattern: Pattern, runs: Sequence[int]) -> bool | None:
    """Whether the runs differ on a row. None where fewer than two gave a verdict."""
    given = [v for run in runs if not isinstance(v := pattern.judges[run], Missing)]
    return len(set(given)) > 1 if len(given) > 1 else None


def always_wrong(check: Check, pattern: Pattern) -> bool:
    """Whether two or more judges gave a verdict on a labelled row, and none gave its label."""
    cells = [cell for pairing in check.pairings if (cell := pairing.cell(pattern))]
    return len(cells) > 1 and all(human != verdict for human, verdict in cells)


def people_differ(pattern: Pattern) -> bool:
    return len({said for _, said in given(pattern.people) if not isinstance(said, Missing)}) > 1
