"""The Plan as choices that a Workspace can keep, so that a later guesser changes no answer."""

from collections.abc import Collection, Mapping
from typing import Any, cast

from judgewise.base.labels import number
from judgewise.columns.guess import SIDES
from judgewise.columns.plan import Plan, Rater
from judgewise.recipe.choices import COLUMN_OPTIONS, SOURCE_OPTIONS, Choices, each_source
from judgewise.shape.dataset import SourceTable
from judgewise.shape.opening import how_read

# Choices for all files that become each column's own.
_MOVED = (*COLUMN_OPTIONS, *SIDES, "note", "count", "swapped", "thresholds", "vocabulary")


def kept_choices(plan: Plan, choices: Choices, held: Mapping[int, Collection[str]]) -> Choices:
    """The same choices, source by source, with the guesses beside them.

    `held` has the labels in each rater's column, by its position. While there is a question
    nothing is settled, and no guess is kept.
    """
    dataset = plan.dataset
    entries: list[Any] = [
        {**e} for e in each_source(choices, 1 + max(p.file for p in dataset.parts))
    ]
    if len(entries) < len(dataset.parts):
        entries = [{**entries[0], "sheet": dataset.parts[0].table.sheet}]
        entries += [{"file": 1, "sheet": part.table.sheet} for part in dataset.parts[1:]]
    if plan.question:
        rest = {name: value for name, value in choices.items() if name != "vocabulary"}
        return cast(Choices, {**rest, "sources": entries})

    for source, (entry, part) in enumerate(zip(entries, dataset.parts, strict=True)):
        _move_reading(choices, entry, part)
        read = {name: value for name, value in how_read(part).items() if value is not None}
        entry["kept"] = {**read, "stack": dataset.stacked, "columns": {}}
        if dataset.columns_of(source):
            entry["columns"] = {}
    _write_columns(plan, entries, held, _own(plan, choices))
    moved = {*_MOVED, *SOURCE_OPTIONS}
    rest = {k: v for k, v in choices.items() if k not in moved or (k in SIDES and v == [])}
    return cast(Choices, {**rest, "sources": entries})


def _move_reading(choices: Choices, entry: dict[str, Any], part: SourceTable) -> None:
    """Make each choice for all files the source's own, where it took effect there."""
    is_long = any(note.code == "long-format" for note in part.table.notes)
    given: dict[str, Any] = dict(choices)
    took_effect = {
        "header": True,
        "sheet": (part.table.sheet or "").casefold() == given.get("sheet", "").casefold(),
        "rater": is_long,
        "label": is_long,
        "id": is_long or part.id is not None,
    }
    for name in (name for name, did in took_effect.items() if did and name in given):
        entry.setdefault(
            name, how_read(part)["id"] if name == "id" and not is_long else given[name]
        )


def _own(plan: Plan, choices: Choices) -> dict[int, Any]:
    return {
        column.at: own
        for source, entry in enumerate(
            choices.get("sources", [])[: 1 if plan.dataset.stacked else None]
        )
        for key, own in entry.get("columns", {}).items()
        if (column := plan.dataset.find(source, key))
    }


def _write_columns(
    plan: Plan, entries: list[Any], held: Mapping[int, Collection[str]], own: Mapping[int, Any]
) -> None:
    raters = {rater.at: (rater, c.name) for c in plan.criteria for rater in c.raters}
    # A side that the user has had a say in is theirs, whole, and is never guessed again.
    theirs = {use.role for use in plan.uses if use.rule == "chosen"}.intersection(SIDES)
    for use, place in zip(plan.uses, plan.dataset.places(), strict=True):
        entry, at = entries[place["source"]], use.column.at
        rater, criterion = raters.get(at, (None, None))
        column = {**own.get(at, {}), **(_meanings(rater, held.get(at, ())) if rater else {})}
        if use.rule == "chosen" or use.role in theirs:
            column["role"] = use.role
        else:
            kept = {"role": use.role, "rule": use.rule}
            entry["kept"]["columns"][place["column"]] = kept | (
                {"criterion": criterion} if criterion else {}
            )
        if column:
            entry["columns"][place["column"]] = column


def _meanings(rater: Rater, held: Collection[str]) -> dict[str, Any]:
    glossary = rater.glossary
    labels = {label: to for label, to in glossary.mapped.items() if label in held}
    if len({*labels.values()}) > 1 and not glossary.has_own_mapping:
        # Beside meanings for all files, any other label has been a verdict of its own.
        words = [label for label in held if number(label) is None and label not in glossary.same]
        labels |= {w: "own" for w in words if w not in labels and glossary.meaning(w) == "other"}
    found = {
        "labels": labels,
        "same": {label: to for label, to in glossary.same.items() if label in held},
        "order": list(glossary.order),
        "flip": glossary.flipped,
    }
    threshold = {} if rater.threshold is None else {"threshold": rater.threshold}
    return {name: value for name, value in found.items() if value} | threshold
