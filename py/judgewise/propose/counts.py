"""Which column, if any, says how many rows each line stands for."""

from collections.abc import Sequence

from judgewise.base.errors import InputError
from judgewise.base.labels import normalise
from judgewise.base.wording import quoted
from judgewise.propose.clues import is_called, named
from judgewise.propose.given import Given
from judgewise.read.table import Table
from judgewise.shape.profiles import Profile
from judgewise.shape.row_ids import id_key

# What databases and data frames call the size of a group.
_GROUP_SIZES = ("count 1", "count star", "row count", "n rows", "num rows", "rows", "total", "f 0")
_MOST_CROSSED = 12


def propose_count(given: Given, rest: Sequence[Profile]) -> Profile | None:
    """The column of counts, if there is one beside rows that a GROUP BY has made distinct."""
    dataset, sample = given.dataset, given.dataset.table.rows.sample()
    if dataset.id or any(column.content_type == "text" for column in rest):
        return None
    whole = [
        c for c in rest if c.content_type in ("numbers", "verdicts") and c.declared_role is None
    ]
    whole = [c for c in whole if not (c.at == 0 and c.counted) and c not in given.roles]
    usual = [c for c in whole if named(c) == "count" or is_called(c, *_GROUP_SIZES)]
    last = [c for c in whole if [c] == rest and c.at == len(dataset.columns) - 1]
    if len(found := usual or [c for c in last if is_called(c, "size", "num")]) != 1:
        return None
    at = found[0].at
    distinct = len({(*row[:at], *row[at + 1 :]) for row in sample}) == len(sample)
    # Several batches' counts, one below the other, repeat their pairs of labels.
    if not (usual and (distinct or (len(rest) == 1 and is_called(found[0], "count")))):
        if not (distinct or is_called(found[0], "count")):
            return None
        text = f"Does {quoted(found[0].name)} say how many rows each line stands for?"
        given.draft.doubt("count", text)
    return found[0]


def refuse_a_cross_table(table: Table) -> None:
    """Refuse counts with one side's labels down and the other's across, as neither is named."""
    rows = list(table.rows.sample()[: _MOST_CROSSED + 1])
    if table.has_header:
        rows.insert(0, [column.name for column in table.columns])
    if not 2 < len(rows) <= _MOST_CROSSED or len(table.columns) < 3:
        return
    across = {normalise(cell).text for cell in rows[0][1:]}
    down = [normalise(row[0]).text for row in rows[1:]]
    counts = all(id_key(cell).isdigit() for row in rows[1:] for cell in row[1:])
    in_words = not any(label.isdigit() for label in across) or not rows[0][0].isdigit()
    if counts and in_words and len({*down}) == len(down) and len(across.intersection(down)) > 1:
        raise InputError(
            "This looks like a table of counts, with labels down and across. Give one line for "
            "each of its cells instead, under the header human,judge,count."
        )
