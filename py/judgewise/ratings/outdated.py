"""Verdicts on a text that has changed since the judge read it. They count for nothing."""

from judgewise.base.jobs import Job
from judgewise.load.plan import Criterion, Plan
from judgewise.ratings.cells import Cells
from judgewise.ratings.fingerprints import changed_rows
from judgewise.ratings.rating import Missing
from judgewise.ratings.tally import extended, field_counts
from judgewise.read.table import TEXT_SEEN

_CHANGED = Missing("changed")


def without_outdated(plan: Plan, criterion: Criterion, cells: Cells) -> Job[Cells]:
    """Only the replies of `judgewise run` say which text they are about."""
    dataset, judges = plan.dataset, [*criterion.judges, *criterion.swapped]
    outdated: dict[int, tuple[int, ...]] = {}
    for seen in dataset.columns if dataset.matches else ():
        fields = tuple(at for at, j in enumerate(judges, 1) if j.column.source == seen.source)
        if fields and (seen.stem, seen.declared_role) == TEXT_SEEN[:2]:
            for row in (yield from changed_rows(dataset, seen.at)):
                outdated[row] = outdated.get(row, ()) + fields
    if not outdated:
        return cells
    tally = extended(cells.tally, (), outdated)
    patterns = [
        tuple(_CHANGED if at in fields else token for at, token in enumerate(pattern))
        for *pattern, fields in tally.patterns
    ]
    tally = tally._replace(patterns=patterns)
    columns = [
        own._replace(tokens=field_counts(tally, at))
        for at, own in enumerate([*cells.judges, *cells.swapped], 1)
    ]
    count = len(cells.judges)
    return cells._replace(tally=tally, judges=columns[:count], swapped=columns[count:])
