"""What the reader is told about how the columns were read."""

from collections.abc import Iterator

from judgewise.base.notes import (
    DeclaredMeaning,
    OnNames,
    OnRepeats,
    Plain,
    ReadingNote,
    excerpt,
)
from judgewise.base.wording import listed, quoted
from judgewise.load.plan import Plan
from judgewise.recipe.choices import NeedsChoice
from judgewise.shape.profiles import Profile


def unused_ratings(plan: Plan) -> list[Profile]:
    """The columns that are not compared, though they hold verdicts or the raters' own labels."""
    given = {label for rater in plan.raters for label in rater.column.labels}
    # A cell is in use where one of its parts is, and its parts are where it is.
    wholes = {rater.column.within for rater in plan.raters}
    rated = {rater.at for rater in plan.raters}
    spoken_for = (plan.group, plan.split, plan.cluster, plan.weight, plan.confidence)
    return [
        column
        for column, role, _ in plan.uses
        if role in ("none", "note") and column.could_rate and column not in spoken_for
        if column.copy_of is None and column.at not in wholes and column.counted < 3
        if column.within not in rated
        if column.declared_role
        or column.content_type == "verdicts"
        or (role == "none" and 2 * len(column.labels & given) > len(column.labels) > 1)
    ]


def plan_notes(plan: Plan) -> Iterator[ReadingNote]:
    for rater in () if plan.dataset.stacked else plan.raters:
        if ids := plan.dataset.parts[rater.column.source].conflicts.get(rater.column.own_at):
            yield OnRepeats("conflicting-ratings", excerpt(ids), rater=rater.name)
    yield from _declared_meanings(plan)
    if plan.criteria[0].name:
        yield OnNames("criteria", [criterion.name or "" for criterion in plan.criteria])
    if plan.counts:
        yield OnNames("counts", [plan.counts.name])
    if plan.unused_ratings:
        yield OnNames("other-ratings", [column.name for column in plan.unused_ratings])
    if not plan.judges:
        yield Plain("no-judge")
    if [rater.at for rater in plan.humans] == [0] and not plan.dataset.table.has_header:
        yield Plain("by-position")


def _declared_meanings(plan: Plan) -> Iterator[ReadingNote]:
    """Where the Recipe follows what an export says of which way is good."""
    for judge in plan.judges:
        declared = plan.dataset.table.columns[judge.at].meanings
        is_flipped = judge.low_is_good and judge.mapping.flipped
        is_followed = all(judge.mapping.mapped.get(label) == to for label, to in declared)
        if is_flipped or (declared and is_followed):
            yield DeclaredMeaning(judge.name, declared, is_flipped)


def missing_side(plan: Plan) -> NeedsChoice | None:
    """There is no question where people alone are compared, or where labels are awaited."""
    table = plan.dataset.table
    if plan.judges or (len(plan.humans) > 1 and not table.no_judge_advice):
        return None
    if table.no_judge_advice:
        text = f"This {table.format} export has no verdict from a judge. {table.no_judge_advice}"
        return NeedsChoice("judge", text, flag_hint="")
    if plan.humans:
        return NeedsChoice(
            "judge",
            f"There are labels in {quoted(plan.humans[0].name)}, but no column of a judge's "
            "verdicts. Each row needs the human label and the verdict.",
            flag_hint="Give the verdicts as a second file, or name their column with --judge.",
        )
    names = listed([quoted(column.name) for column in plan.dataset.columns], most=12)
    return NeedsChoice(
        "judge",
        f"No column holds a person's labels or a judge's verdicts. The columns are {names}.",
        flag_hint="Name them with --human and --judge.",
    )
