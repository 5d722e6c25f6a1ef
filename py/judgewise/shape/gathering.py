"""Tables in which an item's label and its verdict stand on different lines, as in a trace."""

from collections import Counter
from collections.abc import Sequence

from judgewise.base.jobs import Job
from judgewise.base.notes import Note
from judgewise.base.wording import counted, quoted
from judgewise.read.repeats import one_rating
from judgewise.read.table import ListedRows, Row, Table
from judgewise.shape.lines import all_rows, id_key
from judgewise.shape.profiles import Profile


def gathered(table: Table, columns: Sequence[Profile], item: Profile) -> Job[Table]:
    """The table with one row for each value of the chosen id, or as it is if its lines are items.

    The row is the line that the person rated, with its gaps filled from the item's other lines.
    """
    person = _person_apart(table.rows.sample(), columns, item)
    if person is None:
        return table
    lines = yield from all_rows(table)
    items: dict[str | int, list[Row]] = {}
    for index, line in enumerate(lines):
        items.setdefault(id_key(line[item.at]) or index, []).append(line)
    rows = []
    for its in items.values():
        for rated in [line for line in its if line[person.at]] or its[:1]:
            rows.append([rated[c.at] or _from_any(its, c) for c in columns])
    text = (
        f"{quoted(person.name)} and other ratings stand on different lines, so "
        f"{counted(len(lines), 'line')} were read as {counted(len(rows), 'row')}, "
        f"by {quoted(item.name)}."
    )
    notes = [*table.notes, *table.rows.notes(), Note("lines-gathered", text)]
    return table._replace(rows=ListedRows(rows), notes=notes)


def _person_apart(
    sample: Sequence[Row], columns: Sequence[Profile], item: Profile
) -> Profile | None:
    """A person's column that never shares a line with some other, though both rate items once."""
    lines = {
        column: {at for at, row in enumerate(sample) if row[column.at]}
        for column in ([] if item.unique else columns)
        if column.could_rate
    }
    rated = {c: Counter(sample[at][item.at] for at in its) for c, its in lines.items()}
    once = [column for column, counts in rated.items() if {*counts.values()} == {1}]
    return next(
        (
            person
            for person in once
            for other in once
            if person.named == "human" and other.named != "human"
            if lines[person].isdisjoint(lines[other]) and rated[person].keys() & rated[other].keys()
        ),
        None,
    )


def _from_any(lines: Sequence[Row], column: Profile) -> str:
    cells = [line[column.at] for line in lines if line[column.at]]
    return one_rating(cells) if column.could_rate and cells[1:] else next(iter(cells), "")
