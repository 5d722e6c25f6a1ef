"""Columns that rate different things are separate checks."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from judgewise.base.wording import quoted
from judgewise.columns.name_clues import criterion_of
from judgewise.recipe.choices import NeedsChoice
from judgewise.shape.profiles import Profile


class Raters(NamedTuple):
    """The columns of the people and judges who rated the same thing."""

    criterion: str | None
    humans: list[Profile]
    judges: list[Profile]


def split_by_criterion(
    humans: Sequence[Profile], judges: Sequence[Profile], given: Mapping[int, str | None]
) -> list[Raters]:
    """The raters of each criterion. `given` has the criteria that are known, by position."""
    if not any(column.at in given for column in [*humans, *judges]):
        return _split_by_names(humans, judges)
    by_names: list[Raters] = []
    with suppress(NeedsChoice):
        by_names = _split_by_names(humans, judges)
    names = {c.at: group.criterion for group in by_names for c in [*group.humans, *group.judges]}
    rated = {c.at: given.get(c.at, names.get(c.at)) or None for c in [*judges, *humans]}
    criteria = list(dict.fromkeys(rated.values()))
    return [
        Raters(
            name or ("overall" if criteria[1:] else None),
            [column for column in humans if rated[column.at] == name],
            [column for column in judges if rated[column.at] == name],
        )
        for name in criteria
    ]


def _split_by_names(humans: Sequence[Profile], judges: Sequence[Profile]) -> list[Raters]:
    """The raters by the criteria in their names: `human_tone` and `human_facts` are two checks."""
    own, its = criteria_of(humans, judges)
    if len({*own}) < 2 or not any(its):
        return [Raters(None, list(humans), list(judges))]
    if None in its:
        raise NeedsChoice(
            "columns",
            f"The human labels are for several criteria, and "
            f"{quoted(judges[its.index(None)].name)} names none of them. Which labels go with it?",
            flag_hint="Check it on its own, with --human and --judge.",
        )
    return [
        Raters(
            " ".join(criterion or ["overall"]),
            [human for human, rated in zip(humans, own, strict=True) if rated == criterion],
            [judge for judge, rated in zip(judges, its, strict=True) if rated == criterion],
        )
        for criterion in dict.fromkeys(its)
    ]


def criteria_of(
    humans: Sequence[Profile], judges: Sequence[Profile]
) -> tuple[list[tuple[str, ...]], list[tuple[str, ...] | None]]:
    """What each person rated, without their own name, and which of those each judge rated."""
    named = [{*criterion_of(judge)} for judge in judges]
    judged = set().union(*named)
    own = [tuple(w for w in criterion_of(h) if w in judged) or criterion_of(h) for h in humans]
    return own, [
        max((c for c in own if {*c} <= name), key=lambda c: (len(c), c), default=None)
        for name in named
    ]
