"""What the reader is told about how the columns were read."""

from collections.abc import Iterator

from judgewise.base.notes import Note
from judgewise.base.wording import listed, quoted
from judgewise.load.plan import Plan
from judgewise.read.repeats import some_items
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


def plan_notes(plan: Plan) -> Iterator[Note]:
    for rater in () if plan.dataset.stacked else plan.raters:
        if ids := plan.dataset.parts[rater.column.source].conflicts.get(rater.column.own_at):
            opening = f"In {quoted(rater.name)} the repeats conflict for "
            yield Note(
                "conflicting-ratings", opening, some_items(ids), ". Those ratings are left out."
            )
    yield from _declared_meanings(plan)
    if plan.criteria[0].name:
        names = listed([quoted(criterion.name or "") for criterion in plan.criteria])
        yield Note("criteria", f"Each criterion is checked on its own: {names}.")
    if plan.counts:
        yield Note("counts", f"Each line stands for as many rows as {quoted(plan.counts.name)}.")
    if plan.unused_ratings:
        names = listed([quoted(column.name) for column in plan.unused_ratings], most=20)
        text = f"There seem to be ratings in {names} too. They are used only if you choose them."
        yield Note("other-ratings", text)
    if not plan.judges:
        text = "Only people are compared. If one of them is a judge, give its column that role."
        yield Note("no-judge", text)
    if [rater.at for rater in plan.humans] == [0] and not plan.dataset.table.has_header:
        text = "There is no header, and the human label comes before the judge's verdict."
        yield Note("by-position", text)


def _declared_meanings(plan: Plan) -> Iterator[Note]:
    """Where the Recipe follows what an export says of which way is good."""
    for judge in plan.judges:
        declared = plan.dataset.table.columns[judge.at].meanings
        said = [f"{quoted(label)} is a {to}" for label, to in declared]
        if judge.low_is_good and judge.mapping.flipped:
            said = ["“yes” or a high score is a fail"]
        elif any(judge.mapping.mapped.get(label) != to for label, to in declared):
            continue
        if said:
            text = f"In {quoted(judge.name)}, {listed(said)}, according to the tool that wrote it."
            yield Note("declared-meaning", text)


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
