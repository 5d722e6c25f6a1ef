"""Several lines about one item, as one row."""

from collections.abc import Hashable, Iterable, Sequence

from judgewise.base.jobs import Job
from judgewise.base.notes import OnItems, OnRepeats, excerpt
from judgewise.read.repeats import one_rating
from judgewise.read.table import CONFLICT, Row
from judgewise.shape.dataset import Part
from judgewise.shape.lines import all_rows, in_memory, row_keys, with_rows
from judgewise.shape.profiles import Profile

# Stands between the different things that an item's lines say in one column. It shows as a line
# break in a text, and leaves the row out where the column is a rater's.
DIFFERING = "\n\u2063"


def merged_cell(cells: Iterable[str], column: Profile) -> str:
    distinct = list(dict.fromkeys(filter(None, cells)))
    if len(distinct) > 1 and column.could_rate and (agreed := one_rating(distinct)) != CONFLICT:
        return agreed
    return DIFFERING.join(distinct)


def merged_by_id(part: Part) -> Job[Part]:
    part = yield from in_memory(part)
    rows = yield from all_rows(part.table)
    return merged_lines(part, rows, row_keys(rows, part.id), is_asked=True)


def merged_lines(
    part: Part, rows: Sequence[Row], keys: Sequence[str], *, is_asked: bool = False
) -> Part:
    """One row for the lines that share a key and an id. A line with no key stands alone."""
    if len({*keys}) == len(keys):
        return part
    groups: dict[Hashable, list[int]] = {}
    for line, both in enumerate(zip(keys, row_keys(rows, part.id), strict=True)):
        groups.setdefault(both if both[0] else line, []).append(line)
    if len(groups) == len(rows):
        return part
    merged: list[Row] = []
    conflicts = {at: [*ids] for at, ids in part.conflicts.items()}
    for first, *others in groups.values():
        row = rows[first]
        if others:
            lines = [row, *(rows[line] for line in others)]
            row = (*(merged_cell((own[c.at] for own in lines), c) for c in part.columns), row[-1])
            for column in (c for c in part.columns if DIFFERING in row[c.at]):
                conflicts.setdefault(column.at, []).append(keys[first])
        merged.append(row)
    ids = excerpt([keys[lines[0]] for lines in groups.values() if lines[1:]])
    note = OnItems("lines-gathered", ids) if is_asked else OnRepeats("repeated-ratings", ids)
    firsts = [lines[0] for lines in groups.values()]
    return with_rows(part, merged, firsts, [note])._replace(conflicts=conflicts)
