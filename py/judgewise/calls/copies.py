"""The calls that let the user's work follow its rows into a new copy of them."""

from judgewise.base.jobs import Job
from judgewise.calls.workspace import Inputs, planned, session
from judgewise.ratings import copies
from judgewise.ratings.copies import Copy, Remembered
from judgewise.shape.remaining import Rows, remaining

__all__ = ["recognise", "remain", "remember"]


def remember(inputs: Inputs, rows: list[str], files: int) -> Job[Remembered]:
    """Fingerprints of the first rows and of those with these ids, in the first `files` files."""
    plan = yield from planned(inputs)
    cells, ids = yield from session.cells(plan)
    return (yield from copies.remember(plan, ids, len(cells[0].tally.codes), rows, files))


def recognise(inputs: Inputs, old: Remembered) -> Job[Copy | None]:
    """How these rows follow from the remembered ones, or None if they are other data."""
    plan = yield from planned(inputs)
    cells, ids = yield from session.cells(plan)
    return (yield from copies.recognise(plan, ids, len(cells[0].tally.codes), old))


def remain(inputs: Inputs, rest: Inputs, rows: list[str]) -> Job[dict[str, str]]:
    """The new id of each of these rows that is still there when only the `rest` is read."""
    old = yield from _rows(inputs)
    new = yield from _rows(rest)
    return (yield from remaining(old, new, rows))


def _rows(inputs: Inputs) -> Job[Rows]:
    plan = yield from planned(inputs)
    cells, ids = yield from session.cells(plan)
    return Rows(plan.dataset, ids, len(cells[0].tally.codes))
