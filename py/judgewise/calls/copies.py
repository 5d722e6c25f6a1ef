"""The calls that let the user's work follow its rows into a new copy of them."""

from collections.abc import Mapping
from typing import TypedDict

from judgewise.base.jobs import Job
from judgewise.calls.workspace import Inputs, planned, session
from judgewise.ratings import copies
from judgewise.ratings.copies import Remembered
from judgewise.ratings.split import TEST, Lock, SplitLists, sides_kept
from judgewise.shape.remaining import IdentifiedRows, remaining

__all__ = ["recognise", "remain", "remember"]


class LockedRows(TypedDict):
    lock: Lock
    # For every row, by its id.
    is_test: dict[str, bool]


class Memory(Remembered):
    locked: LockedRows | None


class Copy(TypedDict):
    # The new id of each named row that is still there, with the same text.
    moved: dict[str, str]
    # The raters whose columns hold other values, so that choices about them no longer hold.
    changed: list[str]
    # The test set's lists, under which every row has the side that it had.
    split: SplitLists | None


def remember(inputs: Inputs, rows: list[str], files: int) -> Job[Memory]:
    """Checksums of the first rows and of those with these ids, in the first `files` files."""
    plan, (_, ids, total) = (yield from planned(inputs)), (yield from _rows(inputs))
    locked = yield from _locked(inputs)
    wanted = [*rows, *(locked["is_test"] if locked else ())]
    return {**(yield from copies.remember(plan, ids, total, wanted, files)), "locked": locked}


def recognise(inputs: Inputs, old: Memory) -> Job[Copy | None]:
    """How these rows follow from the remembered ones, or None if they are other data."""
    plan, (_, ids, total) = (yield from planned(inputs)), (yield from _rows(inputs))
    if not (found := (yield from copies.recognise(plan, ids, total, old))):
        return None
    return {
        "moved": {row: new for row, new in found.ids.items() if row not in found.rewritten},
        "changed": found.changed,
        "split": (yield from _sides(inputs, old["locked"], found.ids)),
    }


def remain(inputs: Inputs, rest: Inputs, rows: list[str]) -> Job[Copy]:
    """Where these rows are when only the `rest` is read."""
    old, locked = (yield from _rows(inputs)), (yield from _locked(inputs))
    wanted = [*rows, *(locked["is_test"] if locked else ())]
    moved = yield from remaining(old, (yield from _rows(rest)), wanted)
    return {"moved": moved, "changed": [], "split": (yield from _sides(rest, locked, moved))}


def _locked(inputs: Inputs) -> Job[LockedRows | None]:
    lock = inputs["edits"].get("split")
    if not lock or not lock["share"]:
        return None
    parts = yield from session.parts((yield from planned(inputs)), inputs["edits"])
    ids = (yield from _rows(inputs)).ids
    return {"lock": lock, "is_test": {ids.of(at): part == TEST for at, part in enumerate(parts)}}


def _sides(
    inputs: Inputs, old: LockedRows | None, moved: Mapping[str, str]
) -> Job[SplitLists | None]:
    if not old:
        return None
    plan, (_, ids, total) = (yield from planned(inputs)), (yield from _rows(inputs))
    return (yield from sides_kept(plan, ids, total, old["lock"], moved, old["is_test"]))


def _rows(inputs: Inputs) -> Job[IdentifiedRows]:
    plan = yield from planned(inputs)
    cells, ids = yield from session.cells(plan)
    return IdentifiedRows(plan.dataset, ids, len(cells[0].tally.codes))
