"""Which rows are still there once a file or a sheet is taken away, and under which ids."""

from collections.abc import Iterable
from typing import NamedTuple

from judgewise.base.jobs import Job
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile
from judgewise.shape.row_ids import RowIds


class Rows(NamedTuple):
    dataset: Dataset
    ids: RowIds
    total: int


def remaining(old: Rows, new: Rows, wanted: Iterable[str]) -> Job[dict[str, str]]:
    """The new id of each wanted row that `new`, which has fewer of the same tables, still holds."""
    old_column, new_column = _join_columns(old.dataset, new.dataset)
    old_keys = RowIds(old.dataset, old_column, repeats=True)
    new_keys = RowIds(new.dataset, new_column, repeats=True)
    named = yield from old.ids.rows(wanted, old.total)
    keys = {row: old_keys.of(index) for row, index in named.items()}
    found = yield from new_keys.rows(keys.values(), new.total)
    return {row: new.ids.of(found[key]) for row, key in keys.items() if key in found}


def _join_columns(old: Dataset, new: Dataset) -> tuple[Profile | None, Profile | None]:
    """The column of each that the files were joined on. Otherwise rows go by file and number."""
    first, heir = old.parts[0], new.parts[0]
    was = next(
        (
            part
            for part in old.parts
            if (part.source.key, part.table.columns) == (heir.source.key, heir.table.columns)
        ),
        None,
    )
    if old.stacked or not (first.id and was and was.id):
        return None, None
    return old.find(0, first.key_of(first.id)), new.find(0, was.key_of(was.id))
