"""A Recipe and its Dataset to a Plan, before any row is counted."""

from collections.abc import Mapping, Sequence

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.labels import Meaning
from judgewise.base.wording import quoted
from judgewise.load.notes import missing_side, plan_notes, unused_ratings
from judgewise.load.pair_columns import pair_columns
from judgewise.load.plan import ColumnRater, Criterion, Plan, SystemColumns, Use
from judgewise.load.raters import by_criterion, column_raters, columns_named
from judgewise.recipe.choices import ColumnName, Recipe, Role
from judgewise.recipe.recipe import FILE
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile, found_in, matching

_WHY: dict[Role, str] = {
    "human": "It holds a person's labels.",
    "judge": "It holds a judge's verdicts.",
    "swapped": "It holds a judge's verdicts on the same pairs, shown in the other order.",
    "id": "It names each row.",
    "count": "It says how many rows each line stands for.",
    "reason": "It tells how a judge came to its verdict.",
    "crash": "It says on which rows a judge crashed, and those are left out.",
    "note": "It holds text, which is shown with each row.",
}
_ABOUT_SYSTEMS = ("no_worse_than", "baseline", "period", "date_format")


def make_plan(dataset: Dataset, recipe: Recipe, vocabulary: Mapping[str, Meaning]) -> Plan:
    def column(name: ColumnName | None) -> Profile | None:
        return matching(dataset.columns, name)[0] if name else None

    rated = column_raters(dataset, recipe, vocabulary)
    criteria = by_criterion(rated)
    _check_limits(criteria)
    raters = [rater for criterion in criteria for rater in criterion.columns]
    judges = [rater for _, rater in rated if rater.side == "judge" and not rater.run]
    entries = recipe["sources"][: 1 if dataset.stacked else None]
    plan = Plan(
        dataset=dataset,
        recipe=recipe,
        criteria=criteria,
        humans=[rater for rater in raters if rater.side == "human"],
        judges=judges,
        uses=[],
        unused_ratings=[],
        id=next(iter(dataset.id), None),
        item=next((column for column in dataset.columns if column.declared_role == "item"), None),
        counts=column(recipe.get("count")),
        weight=column(recipe.get("weight")),
        cluster=column(recipe.get("cluster")),
        confidence=column(recipe.get("confidence")),
        group=column(recipe.get("by_length", recipe.get("by"))),
        by_length="by_length" in recipe,
        systems=_systems(dataset, recipe, raters, column(recipe.get("input"))),
        pair_systems=pair_columns(dataset, recipe, raters),
        split=column(recipe.get("split")),
        texts=[c for at, e in enumerate(entries) for c in columns_named(dataset, at, *e["texts"])],
        notes=[],
        question=None,
    )
    plan = plan._replace(uses=_uses(plan))
    plan = plan._replace(unused_ratings=unused_ratings(plan))
    return plan._replace(notes=list(plan_notes(plan)), question=missing_side(plan))


def _check_limits(criteria: Sequence[Criterion]) -> None:
    if len(criteria) > limits.CRITERIA:
        raise InputError(
            f"There are {len(criteria):,} criteria, and the limit is {limits.CRITERIA}. "
            "Check them a part at a time."
        )
    if (most := max(len(criterion.judges) for criterion in criteria)) > limits.JUDGES:
        raise InputError(
            f"There are {most:,} judges or versions to compare, and the limit is {limits.JUDGES}. "
            "Keep only the columns of those that you are choosing between.",
            flag_hint="Or name them with --judge.",
        )


def _uses(plan: Plan) -> list[Use]:
    members: dict[Role, Sequence[Profile | None]] = {
        "human": [human.column for human in plan.humans],
        "judge": [judge.column for judge in plan.judges],
        "swapped": [rater.column for rater in plan.raters if rater.run],
        "id": plan.dataset.id,
        "count": [plan.counts],
        "reason": [c for judge in plan.judges for c in (*judge.reasons, judge.conditions)],
        "crash": [sign.column for judge in plan.judges for sign in judge.crash_signs],
        "note": plan.texts,
    }
    roles = {column.at: role for role in reversed(members) for column in members[role] if column}
    others: dict[Profile | None, str] = {
        plan.weight: "It says how many rows each sampled row stands for.",
        plan.cluster: "Rows that share its value are not taken to be independent.",
        plan.confidence: "It says how sure each verdict is.",
        plan.group: "The rows are grouped by it.",
        plan.split: "It says which rows are test rows.",
        plan.systems and plan.systems.system: "It says which system or period each row is of.",
        **dict.fromkeys(plan.pair_systems or (), "It names one of each pair's two systems."),
    }
    return [
        Use(column, roles[column.at], _WHY[roles[column.at]])
        if column.at in roles
        else Use(column, "none", others.get(column, "It is not used."))
        for column in plan.dataset.columns
    ]


def _systems(
    dataset: Dataset, recipe: Recipe, raters: Sequence[ColumnRater], shared: Profile | None
) -> SystemColumns | None:
    if "system" not in recipe:
        if given := [name for name in _ABOUT_SYSTEMS if name in recipe]:
            raise InputError(
                f"The choice “{given[0]}” is about systems, and no column was chosen to name them.",
                flag_hint="Choose one with --system.",
            )
        return None
    if isinstance(recipe["system"], list):
        return None
    system = matching(dataset.columns, recipe["system"])[0]
    if system.at in {rater.at for rater in raters}:
        raise InputError(
            f"The column {quoted(system.name)} holds ratings, so it cannot name the systems too. "
            "Choose the column that names each row's model or prompt."
        )
    if shared == system:
        raise InputError(
            f"The column {quoted(system.name)} is chosen as both the id and the system. "
            "The id names the input that the systems share."
        )
    if any(match.fans_out for match in dataset.matches):
        _require_own_ratings(dataset, system, raters)
    are_files = dataset.stacked and system.name == FILE
    return SystemColumns(
        system, recipe.get("period"), shared, are_files, recipe.get("date_format", "iso")
    )


def _require_own_ratings(dataset: Dataset, system: Profile, raters: Sequence[ColumnRater]) -> None:
    """Refuse a file that is joined on the input alone: one rating would stand for every system."""
    for rater in raters:
        part = dataset.parts[rater.column.source]
        if not found_in(part.columns, system.stem):
            raise InputError(
                f"File {part.file + 1} does not say which system each rating in "
                f"{quoted(rater.name)} is of. Add the column {quoted(system.stem)} to it."
            )
