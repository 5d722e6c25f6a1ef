"""The ids that 1.0 and 1.1 gave the rows, and the sides of a locked test set that hang on them."""

from collections.abc import Mapping, Sequence

from judgewise.base.jobs import Job
from judgewise.load.plan import Plan
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.split import TEST, Lock, falls_in_test, parts_of
from judgewise.shape.dataset import Dataset
from judgewise.shape.lines import all_rows, row_keys
from judgewise.shape.opening import Tables
from judgewise.shape.profiles import Profile
from judgewise.shape.row_ids import RowIds, id_key, numbered_id, numbered_within, source_hash


def moved_rows(tables: Tables, analysis: Analysis) -> Job[dict[str, str]]:
    """Today's id for each that a file of labels from 1.1 may have instead."""
    plan, moved = analysis.plan, dict[str, str]()
    if _is_reshaped(plan):
        new = [*map(analysis.ids.of, range(len(analysis.whole.checks[0].tally.codes)))]
        # The file does not say whether a column named the rows.
        for by in (None, plan.id)[1 if "rater" in plan.recipe["sources"][0] else 0 :]:
            moved |= moved_ids((yield from released_ids(tables, plan, new, by)), new)
    return moved


def _is_reshaped(plan: Plan) -> bool:
    entry = plan.recipe["sources"][0]
    if {"each", "numbered"} & entry.keys():
        return False
    return bool(entry["id"][1:] or {"label", "merge"} & entry.keys())


def released_ids(
    tables: Tables, plan: Plan, ids: Sequence[str], by: Profile | None
) -> Job[list[str]]:
    """Each row's earlier id, given today's. `by` is the one column that named the rows then.

    A row went by that cell if it was the first to have it, and else by its first line's number.
    """
    dataset, entry = plan.dataset, plan.recipe["sources"][0]
    if not _is_reshaped(plan):
        return list(ids)
    cells = yield from _cells(dataset, by, len(ids))
    if "rater" in entry:
        return numbered_within(cells) if entry["id"][1:] else list(ids)
    source = dataset.parts[0].source
    lines, hashed = (yield from tables.kept(source, entry)), source_hash(source.data)
    keys = row_keys((yield from all_rows(lines.table)), lines.id)
    first_lines = {key: line for line, key in reversed([*enumerate(keys)])}
    found, seen = [], {""}
    for index, (now, cell) in enumerate(zip(ids, map(id_key, cells), strict=True)):
        line = index if "merge" in entry else first_lines.get(now)
        found.append(
            cell if cell not in seen else now if line is None else numbered_id(hashed, line)
        )
        seen.add(cell)
    return found


def moved_ids(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Today's id for each earlier one that has changed. An id that repeated meant its first row."""
    first = dict(zip(reversed(old), reversed(new), strict=True))
    return {was: now for was, now in first.items() if was != now}


def moved_lock(
    plan: Plan,
    row_ids: RowIds,
    lock: Lock,
    old: Sequence[str],
    new: Sequence[str],
    by: Profile | None,
) -> Job[Lock]:
    """The lock in today's ids. It lists every row if any would otherwise change sides."""
    moved, dataset = moved_ids(old, new), plan.dataset
    shared = next((c for c in dataset.columns if c.name == lock["input"]), None)
    found = lock.copy()
    found["test"] = [moved.get(row, row) for row in lock["test"]]
    found["dev"] = [moved.get(row, row) for row in lock["dev"]]
    if plan.split or not lock["share"]:
        return found
    inputs, own = (yield from _cells(dataset, shared, len(old))), old
    is_numbered = "rater" in plan.recipe["sources"][0] or (dataset.matches and not by)
    if not is_numbered:
        own = yield from _cells(dataset, by, len(old))
    keys = [
        a.strip() or b.strip() or f"#{row}"
        for row, (a, b) in enumerate(zip(inputs, own, strict=True))
    ]
    was_test = _sides(lock, {key: row for row, key in reversed([*enumerate(old)])}, keys)
    parts = yield from parts_of(plan, row_ids, found, len(new))
    if was_test != [part == TEST for part in parts]:
        for side, is_test in ((found["test"], True), (found["dev"], False)):
            further = (row for row, was in zip(new, was_test, strict=True) if was == is_test)
            side[:] = dict.fromkeys([*side, *further])
    return found


def _sides(lock: Lock, rows: Mapping[str, int], keys: Sequence[str]) -> list[bool]:
    """Whether each row was a test row: as it or its input was listed, or else by its key."""
    listed = {rows[row]: True for row in lock["test"] if row in rows}
    listed |= {rows[row]: False for row in lock["dev"] if row in rows}
    by_input = {keys[row]: is_test for row, is_test in listed.items()}
    return [
        listed.get(row, by_input.get(key, falls_in_test(key, lock["seed"], lock["share"])))
        for row, key in enumerate(keys)
    ]


def _cells(dataset: Dataset, column: Profile | None, total: int) -> Job[list[str]]:
    cells: list[str] = []
    for block in dataset.table.rows.blocks([column.at]) if column else ():
        cells += block.cells[0]
        yield block.done
    return cells or [""] * total
