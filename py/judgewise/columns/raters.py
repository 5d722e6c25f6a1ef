"""A Rater for each column of ratings, with all that belongs to it."""

import re
from collections.abc import Mapping, Sequence

from judgewise.base.names import words
from judgewise.columns.chosen import Chosen
from judgewise.columns.crash_signs import with_crash_signs
from judgewise.columns.criteria import Raters
from judgewise.columns.declared import as_declared
from judgewise.columns.name_clues import named_for_a_fault
from judgewise.columns.plan import Criterion, Rater, SwappedRun
from judgewise.columns.texts import (
    conditions_of,
    reasons_of,
)
from judgewise.recipe.choices import Side
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile


def judges_of(
    dataset: Dataset,
    chosen: Chosen,
    groups: Sequence[Raters],
    columns: Sequence[Profile],
    rest: Sequence[Profile],
) -> dict[int, Rater]:
    """Each judge by its column's position, with its reasons and crashes from among the `rest`."""
    humans = [column for group in groups for column in group.humans]
    criteria = {column.at: group.criterion for group in groups for column in group.judges}
    found = {}
    for at, judge in _judges(dataset, chosen, columns, rest).items():
        judge = as_declared(judge, dataset.table.columns[at], humans, chosen)
        judge = with_crash_signs(judge, rest, chosen, humans, dataset.table)
        found[at] = _named_for(judge, criteria.get(at))
    return found


def _rater(column: Profile, side: Side, chosen: Chosen) -> Rater:
    glossary, threshold = chosen.glossary(column), chosen.threshold(column)
    return Rater(column, side, column.name, glossary, threshold, named_for_a_fault(column))


def _judges(
    dataset: Dataset, chosen: Chosen, columns: Sequence[Profile], rest: Sequence[Profile]
) -> dict[int, Rater]:
    """Each judge, by its column's position. Judges that each have a file are versions of one."""
    versions = len({column.source for column in columns}) == len(columns) > 1
    numbered = versions and any(part.source.added_as == "judge" for part in dataset.parts)
    free = [
        column
        for column in rest
        if chosen.role(column) in (None, "reason") or column in chosen.notes
        if chosen.own.get(column.at, {}).get("role") != "note"
    ]
    conditions = conditions_of(dataset, columns, free)
    reasons = reasons_of(dataset, columns, free, chosen.having("reason"))
    return {
        column.at: _rater(column, "judge", chosen)._replace(
            who=(versions and chosen.title(column))
            or (f"Version {number}" if numbered else _told_apart(dataset, column, versions)),
            version=number if versions else None,
            rerun=chosen.is_rerun(column),
            reasons=reasons[column.at],
            conditions=conditions.get(column.at),
            unlabelled=chosen.own.get(column.at, {}).get("unlabelled"),
        )
        for number, column in enumerate(columns, start=1)
    }


def _told_apart(dataset: Dataset, column: Profile, versions: bool) -> str:
    """The column's name, or its file's where other files have a column of the same name."""
    names = [part.source.name for part in dataset.parts]
    own = names[column.source] if versions and column.name != column.stem else ""
    return own if own and names.count(own) == 1 else column.name


def with_raters(
    group: Raters,
    judges: Mapping[int, Rater],
    swapped: Sequence[SwappedRun],
    chosen: Chosen,
) -> Criterion:
    return Criterion(
        group.criterion,
        [_rater(column, "human", chosen) for column in group.humans],
        [judges[column.at] for column in group.judges],
        [
            _rater(run.column, "judge", chosen)._replace(run=run)
            for run in swapped
            if run.judge in group.judges
        ],
    )


def _named_for(judge: Rater, criterion: str | None) -> Rater:
    """The judge under the name that it has on every criterion: `gpt4` for `tone_gpt4`."""
    own = re.sub(r"[\W_]*".join(words(criterion or "")), "", judge.who, count=1, flags=re.I)
    return judge._replace(who=own.strip(" _-./:") or judge.who) if criterion else judge
