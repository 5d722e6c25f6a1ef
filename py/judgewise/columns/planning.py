"""A Dataset and the Choices to a Plan, before any row is counted."""

from collections.abc import Iterable, Mapping, Sequence

from judgewise.columns.chosen import Chosen
from judgewise.columns.counts import evident_count, may_be_counts
from judgewise.columns.criteria import Raters, split_by_criterion
from judgewise.columns.declared import declared_notes
from judgewise.columns.guess import Guess
from judgewise.columns.name_clues import with_values_first
from judgewise.columns.notes import (
    count_notes,
    criteria_notes,
    guess_warnings,
    order_warnings,
    pair_warnings,
    side_notes,
)
from judgewise.columns.offers import offers
from judgewise.columns.parallel_lists import question_about_lists
from judgewise.columns.plan import Plan
from judgewise.columns.questions import question_about
from judgewise.columns.raters import judges_of, with_raters
from judgewise.columns.sides import find_sides
from judgewise.columns.swapped import take_swapped_runs
from judgewise.columns.systems import system_columns
from judgewise.columns.texts import (
    evident_texts,
)
from judgewise.columns.unused import holding_ratings, pooled_notes, unused_notes
from judgewise.columns.uses import uses_of
from judgewise.recipe.choices import Choices, NeedsChoice, Role, Side
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile


def make_plan(dataset: Dataset, choices: Choices, *, labelled: bool) -> Plan:
    """The Plan. `labelled` is whether rows have labels from the page, beside the files' own."""
    dataset = dataset._replace(columns=with_values_first(dataset.columns))
    chosen = Chosen(dataset, choices)
    guess = find_sides(dataset, chosen, labelled=labelled)
    swapped = take_swapped_runs(dataset, chosen, guess)
    groups, question = _groups(dataset, chosen, guess)
    humans = [column for group in groups for column in group.humans]

    members: dict[Role, Sequence[Profile | None]] = {"human": humans, "judge": guess.judges}
    members["swapped"] = [run.column for run in swapped]
    members["id"] = [row_id := _row_id(dataset, chosen)]
    members["count"] = [count := _count(dataset, chosen, _rest(dataset, members), row_id)]
    judges = judges_of(dataset, chosen, groups, guess.judges, _rest(dataset, members))
    members["reason"] = [c for judge in judges.values() for c in (*judge.reasons, judge.conditions)]
    members["crash"] = [sign.column for judge in judges.values() for sign in judge.crash_signs]
    rest = _unspoken(dataset, chosen, members)
    members["note"] = texts = _texts(dataset, chosen, _rest(dataset, members))
    ratings = holding_ratings(_without_texts(rest, texts), [*humans, *guess.judges])
    offered = _offered(guess) if question else {}
    rules = _rules(guess, humans, {*ratings} - {*texts}, offered)
    uses = uses_of(dataset.own_columns, chosen, members, rules)
    criteria = [with_raters(group, judges, swapped, chosen) for group in groups]
    return Plan(
        dataset=dataset,
        criteria=criteria,
        judges=list(judges.values()),
        uses=uses,
        id=row_id,
        item=next((column for column in dataset.columns if column.role == "item"), None),
        weight=count,
        group=chosen.group,
        by_length="by_length" in choices,
        systems=chosen.system
        and system_columns(dataset, choices, chosen.system, row_id, [*humans, *guess.judges]),
        split=chosen.split,
        texts=texts,
        notes=[
            *criteria_notes(criteria),
            *declared_notes([*judges.values()], dataset.table.columns),
            *count_notes(count, [] if row_id else may_be_counts(dataset.table, rest)),
            *unused_notes(ratings, rest, chosen.sides),
            *pooled_notes(
                dataset.table, [] if chosen.system else rest, [row_id, *texts[:1]], humans
            ),
            *side_notes(dataset, guess, chosen),
        ],
        warnings=[
            *guess_warnings(uses),
            *order_warnings(dataset, guess),
            *pair_warnings(dataset.own_columns, [*humans, *guess.judges], chosen),
        ],
        question=question,
        offered=offered,
    )


def _unspoken(
    dataset: Dataset, chosen: Chosen, members: Mapping[Role, Sequence[Profile | None]]
) -> list[Profile]:
    """The unused columns that may need a note: not those set aside, or that group the rows."""
    rest = [column for column in _rest(dataset, members) if column.at not in chosen.roles]
    return [column for column in rest if column not in (chosen.group, chosen.system)]


def _without_texts(columns: Sequence[Profile], texts: Sequence[Profile]) -> list[Profile]:
    return [column for column in columns if column not in texts or column.holds == "verdicts"]


def _rules(
    guess: Guess, humans: Sequence[Profile], passed_over: Iterable[Profile], offered: Iterable[int]
) -> dict[int, str]:
    """By position, why each column that holds ratings is used, asked about or neither."""
    rules = {column.at: "passed-over" for column in passed_over} | dict.fromkeys(offered, "offered")
    return rules | {column.at: guess.rules[column.at] for column in [*humans, *guess.judges]}


def _groups(
    dataset: Dataset, chosen: Chosen, guess: Guess
) -> tuple[list[Raters], NeedsChoice | None]:
    question = question_about_lists(dataset, guess) or question_about(dataset, guess)
    given = chosen.criteria([*guess.humans, *guess.judges])
    try:
        return split_by_criterion(guess.humans, guess.judges, given), question
    except NeedsChoice as unclear:
        return [Raters(None, guess.humans, guess.judges)], question or unclear


def _offered(guess: Guess) -> dict[int, list[Side]]:
    offered: dict[int, list[Side]] = {}
    for side, columns in offers(guess).items():
        for column in columns:
            offered.setdefault(column.at, []).append(side)
    return offered


def _rest(dataset: Dataset, members: Mapping[Role, Sequence[Profile | None]]) -> list[Profile]:
    used = {column.at for columns in members.values() for column in columns if column}
    return [column for column in dataset.own_columns if column.at not in used]


def _row_id(dataset: Dataset, chosen: Chosen) -> Profile | None:
    found = dataset.id and dataset.columns[dataset.id.at]
    if found is None or chosen.own.get(found.at, {}).get("role") in ("none", "note", "reason"):
        return None
    is_chosen = dataset.parts[0].wanted_id is not None
    return found if is_chosen or chosen.role(found) not in ("none", "count") else None


def _count(
    dataset: Dataset, chosen: Chosen, rest: Sequence[Profile], row_id: Profile | None
) -> Profile | None:
    given = sorted(chosen.having("count"), key=lambda column: column.at in chosen.kept)
    if given or chosen.is_settled("count"):
        return next(iter(given), None)
    found = evident_count(dataset.table, rest, row_id)
    return None if found and chosen.role(found) == "none" else found


def _texts(dataset: Dataset, chosen: Chosen, rest: Sequence[Profile]) -> list[Profile]:
    free = [column for column in rest if column.at not in chosen.roles and column != chosen.split]
    evident = [] if chosen.is_settled("note") else evident_texts(dataset, free)
    return sorted([*chosen.notes, *evident]) if evident else chosen.notes
