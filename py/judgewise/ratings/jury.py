"""The judges' majority, as one more judge."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.wording import listed, quoted
from judgewise.load.plan import ColumnRater, Criterion, LabelMapping, Plan
from judgewise.ratings.analysis import Check
from judgewise.ratings.cells import RaterCells
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.pairing import consensus
from judgewise.ratings.rating import Pattern
from judgewise.ratings.thresholds import Cutter, cut_pattern
from judgewise.recipe.checked import checked_judges

JURY = "jury"


def juries(plan: Plan, checks: Sequence[Check]) -> Job[tuple[list[ColumnRater], list[Check]]]:
    """The judges and the checks, with a jury for each criterion that has several judges."""
    if not any(check.criterion.judges[1:] for check in checks):
        judges = listed([quoted(judge.name) for judge in plan.judges]) or "no column"
        raise InputError(
            "A jury needs two or more judges of one criterion, and the verdicts here are in "
            f"{judges}. Add another judge's verdicts, or go without a jury.",
            flag_hint="Name each judge with --judge.",
        )
    made = [_with_jury(plan, check) if check.criterion.judges[1:] else check for check in checks]
    yield 1.0
    added = [judge for check in made for judge in check.criterion.judges if judge.members]
    return [*plan.judges, *added], made


def _with_jury(plan: Plan, check: Check) -> Check:
    criterion, meanings = check.criterion, check.meanings
    rater = _rater(plan, criterion)
    places = criterion.places_of(rater.members)

    def voted(pattern: Pattern) -> Pattern:
        majority = consensus(
            tuple(map(cut_pattern(pattern, check.cuts).judges.__getitem__, places))
        )
        conditions = pattern.conditions and (*pattern.conditions, None)
        return pattern._replace(judges=(*pattern.judges, majority), conditions=conditions)

    first, no_cells = meanings.judges[0], RaterCells(Counter(), {}, {}, Counter(), [])
    grades = first.numeric and not check.cuts[len(meanings.people)]
    column = RaterMeanings(rater, no_cells, {}, grades, first.span if grades else None)
    design = meanings.ratings.design.by(voted)
    ratings = meanings.ratings._replace(
        judges=[*meanings.ratings.judges, rater.name],
        rows=design.rows,
        surveyed=meanings.ratings.surveyed and design,
    )
    meanings = replace(
        meanings,
        cells=meanings.cells._replace(judges=[*meanings.cells.judges, no_cells]),
        judges=[*meanings.judges, column],
        patterns=[*map(voted, meanings.patterns)],
        ratings=ratings,
    )
    return Check(criterion._replace(judges=[*criterion.judges, rater]), Cutter(meanings), check.key)


def _rater(plan: Plan, criterion: Criterion) -> ColumnRater:
    latest = {judge.series if judge.version else judge.id: judge for judge in criterion.judges}
    # Only a judge's latest version votes, unless its versions are all that there is.
    members = [*latest.values()] if len(latest) > 1 else criterion.judges
    name = f"{JURY} on {criterion.name}" if criterion.name else JURY
    taken = " (the majority)" * any(judge.name == name for judge in plan.judges)
    earlier = {judge.checked.name for judge in members if judge.checked}
    checked = next((j for j in checked_judges(plan.recipe) if {*j.members} == earlier), None)
    if earlier and not checked:
        raise InputError(
            "The earlier check has no jury of these judges. Check them again as a jury, or go "
            "without one."
        )
    return ColumnRater(
        id=f"{JURY}@{criterion.key}",
        side="judge",
        name=name + taken,
        mapping=LabelMapping({}, {}, (), flipped=False, vocabulary={}),
        threshold=None,
        column=criterion.judges[0].column,
        who=JURY + taken,
        members=[judge.name for judge in members],
        checked=checked,
    )
