"""The command that gives the page's answer."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

from judgewise.base.escaping import shell_line
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.meanings import RaterMeanings
from judgewise.recipe.choices import OPTIONS, flag_of
from judgewise.shape.profiles import Profile, column_name

_READING = ("sheet", "header", "id", "rater", "label")


class _NoFlagError(Exception):
    """Only a file of choices can say this."""


def file_names(names: Sequence[str]) -> list[str]:
    """The names, with a number in those that an earlier file has too."""
    found: list[str] = []
    for name in names:
        path, distinct, number = PurePosixPath(name), name, 1
        while distinct in found:
            number += 1
            distinct = f"{path.stem}-{number}{path.suffix}"
        found.append(distinct)
    return found


def command_line(files: Sequence[str], analysis: Analysis) -> str:
    words = ["judgewise", "check", *(f"./{file}" if file[:1] == "-" else file for file in files)]
    try:
        given = {
            **analysis.choices,
            **_reading(analysis),
            **_roles(analysis),
            **_meanings(analysis),
        }
    except _NoFlagError:
        return shell_line([*words, "--choices", "choices.json"])
    flags = [flag for name in OPTIONS if name in given for flag in _flags(name, given[name])]
    return shell_line([*words, *flags])


def _shared(values: Sequence[Any]) -> Any:
    """The one value that they all have, since a flag speaks for all."""
    if any(value != values[0] for value in values):
        raise _NoFlagError
    return values[0] if values else None


def _reading(analysis: Analysis) -> dict[str, Any]:
    entries: list[Any] = analysis.choices.get("sources", [])
    if any(entry.get("file", at) != at or "name" in entry for at, entry in enumerate(entries, 1)):
        raise _NoFlagError
    chosen = {name: _shared([entry.get(name) for entry in entries]) for name in _READING}
    return {name: value for name, value in chosen.items() if value is not None}


def _key(analysis: Analysis, column: Profile) -> str | int:
    return column_name([other.name for other in analysis.dataset.columns], column.at)


def _roles(analysis: Analysis) -> dict[str, Any]:
    plan = analysis.plan
    own = [c for e in analysis.choices.get("sources", []) for c in e.get("columns", {}).values()]
    set_aside = [use.column for use in plan.uses if (use.role, use.rule) == ("none", "chosen")]
    # Left to itself, the command might take such a column for the id or the counts.
    may_be_taken = any(c.holds == "numbers" or c == plan.dataset.id for c in set_aside)
    has_no_flag = any({"criterion", "unlabelled", "names_slot"} & {*column} for column in own)
    if not plan.judges or may_be_taken or has_no_flag:
        raise _NoFlagError
    roles: dict[str, Any] = {
        "human": [_key(analysis, rater.column) for rater in plan.humans],
        "judge": [_key(analysis, rater.column) for rater in plan.judges],
    }
    for role in ("count", "swapped"):
        columns = [use.column for use in plan.uses if (use.role, use.rule) == (role, "chosen")]
        roles |= {role: _key(analysis, _shared(columns))} if columns else {}
    return roles


def _meanings(analysis: Analysis) -> dict[str, Any]:
    columns = [column for check in analysis.checks for column in check.meanings.columns]
    columns = [column for column in columns if column.rater.author is None]
    glossaries = [column.rater.glossary for column in columns]
    order = _shared([list(glossary.order) for glossary in glossaries])
    labels = {label: _meaning(label, columns) for g in glossaries for label in g.mapped}
    if (
        any(g.same or g.scale for g in glossaries)
        or "own" in labels.values()
        or "," in "".join(order)
    ):
        raise _NoFlagError
    thresholds = [
        rater.threshold
        for check in analysis.checks
        for rater, column in zip(check.criterion.raters, check.meanings.columns, strict=True)
        if column.numeric
    ]
    found = {"labels": labels, "order": order or None, "threshold": _shared(thresholds)}
    found["flip"] = [_key(analysis, column.rater.column) for column in columns if column.flipped]
    return found


def _meaning(label: str, columns: Sequence[RaterMeanings]) -> str | None:
    holders = [column for column in columns if label in column.cells.spellings]
    meaning: str | None = _shared([column.rater.glossary.mapped.get(label) for column in holders])
    return meaning


def _flags(name: str, value: Any) -> list[str]:
    spelling = OPTIONS[name].kind.spelling
    if name == "labels":
        return [word for label, to in value.items() if to for word in _flag(to, label)]
    if value is None or not OPTIONS[name].group:
        return []
    if spelling == "switch":
        return [flag_of(name if value else f"no_{name}")] if value or OPTIONS[name].negative else []
    if spelling == "repeated":
        return [word for item in value for word in _flag(name, item)]
    return _flag(name, ",".join(map(str, value)) if isinstance(value, list) else value)


def _flag(name: str, value: object) -> list[str]:
    text = str(value)
    return [f"{flag_of(name)}={text}"] if text.startswith("-") else [flag_of(name), text]
