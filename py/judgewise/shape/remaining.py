"""Which rows are still there once a file or a sheet is taken away, and under which ids."""

from collections.abc import Iterable
from typing import NamedTuple

from judgewise.base.jobs import Job
from judgewise.shape.dataset import Dataset
from judgewise.shape.lines import all_rows, row_keys
from judgewise.shape.row_ids import RowIds


class IdentifiedRows(NamedTuple):
    dataset: Dataset
    ids: RowIds
    total: int


def remaining(
    old: IdentifiedRows, new: IdentifiedRows, wanted: Iterable[str]
) -> Job[dict[str, str]]:
    """The new id of each wanted row that `new`, which has fewer of the same tables, still holds."""
    named = yield from old.ids.rows(wanted, old.total)
    heir = new.dataset.parts[0]
    were = [(part.source.key, part.table.sheet) for part in old.dataset.parts]
    was = were.index((heir.source.key, heir.table.sheet))
    if old.dataset.stacked:
        # Stacked files may share ids, so their rows go by file and number.
        were_ids, are_ids = (
            RowIds(own.dataset._replace(id=()), repeats=True) for own in (old, new)
        )
        numbered = {row: were_ids.of(index) for row, index in named.items()}
        found = yield from are_ids.rows(numbered.values(), new.total)
        return {row: new.ids.of(found[key]) for row, key in numbered.items() if key in found}
    if not was:
        found = yield from new.ids.rows(named, new.total)
        return {row: new.ids.of(index) for row, index in found.items()}
    # The first source has gone, and its rows go by the keys that joined the next one to it.
    keys = old.dataset.matches[was - 1].keys
    if not keys:
        return {row: new.ids.of(index) for row, index in named.items() if index < new.total}
    first = old.dataset.parts[0].columns
    ours = [old.dataset.placed(0, a) if a in first else a._replace(at=-1) for a, _ in keys]
    theirs = [new.dataset.placed(0, b) for _, b in keys]
    before = row_keys((yield from all_rows(old.dataset.table)), [*filter(None, ours)])
    after = row_keys((yield from all_rows(new.dataset.table)), [*filter(None, theirs)])
    places = {key: index for index, key in reversed([*enumerate(after)]) if key}
    return {
        row: new.ids.of(places[before[at]]) for row, at in named.items() if before[at] in places
    }
