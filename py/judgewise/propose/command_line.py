"""The command that reads some files as a Recipe does."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any, cast

from judgewise.base.errors import InputError
from judgewise.base.escaping import shell_line
from judgewise.base.jobs import Job
from judgewise.load.raters import columns_named
from judgewise.propose.draft import as_list
from judgewise.propose.proposal import Proposal, propose
from judgewise.recipe.choices import OPTIONS, SETTINGS, Choices, Recipe, flag_of
from judgewise.recipe.recipe import EACH, RECORD
from judgewise.shape.dataset import Source
from judgewise.shape.opening import Tables

# What changes no figure.
_UNSAID = ("ref", "name", "texts", "reasons", "conditions", "parts", "each", "version", "as_is")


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


def command_line(verb: str, files: Sequence[str], choices: Choices | None) -> str:
    """With no choices that flags can say, the line names a file of them."""
    words = ["judgewise", verb, *(f"./{f}" if f[:1] == "-" and f != "-" else f for f in files)]
    if choices is None:
        return shell_line([*words, "--choices", "choices.json"])
    given: Any = choices
    names = sorted(given, key=lambda name: (name in SETTINGS, list(OPTIONS).index(name)))
    return shell_line([*words, *(flag for name in names for flag in _flags(name, given[name]))])


def as_flags(tables: Tables, sources: Sequence[Source], proposal: Proposal) -> Job[Choices | None]:
    """The fewest flags that give the same Recipe with no doubt, or None if no flags do."""
    for choices in _attempts(proposal):
        with suppress(InputError):
            again = yield from propose(tables, sources, choices)
            if not again.doubts and _essence(again.recipe) == _essence(proposal.recipe):
                return choices
    return None


def _attempts(proposal: Proposal) -> Iterator[Choices]:
    recipe: Any = proposal.recipe
    entries, dataset = recipe["sources"], proposal.dataset
    refs = [entry["ref"] for entry in entries]
    found = {key: to for key, to in recipe.items() if key in SETTINGS and OPTIONS[key].group}
    if not found.get("stack"):
        found.pop("stack", None)
    for rater in (rater for rater in recipe["raters"] if "column" in rater):
        (column,) = columns_named(dataset, refs.index(rater["source"]), rater["column"])
        name = dataset.name_of(column)
        # A star is matched in each file, before the columns are named apart.
        name = column.stem if "*" in name else name
        if "swapped_of" in rater:
            found |= {"swapped": name, "swapped_names_slot": rater["names_slot"]}
        elif name not in found.setdefault(rater["side"], []):
            found[rater["side"]].append(name)
        found |= {key: rater[key] for key in ("order", "threshold") if key in rater}
        for key in ("labels", "same"):
            found |= {key: found.get(key, {}) | rater[key]} if rater.get(key) else {}
        for key in ("flip", "rescale"):
            found |= {key: [*found.get(key, []), name]} if rater.get(key) else {}
        if rater.get("as_is"):
            found["as_is"] = sorted({*found.get("as_is", ()), *rater["as_is"]})
    for entry in entries:
        found |= {key: entry[key] for key in ("rater", "criterion", "label") if key in entry}
        found |= {"where": found.get("where", {}) | entry["where"]} if "where" in entry else {}
    if "rater" not in found and "criterion" in found:
        del found["label"]
    keys = [name for entry in entries for pair in entry.get("on", ()) for name in pair]
    keys = [recipe["input"]] if recipe.get("input") else keys or entries[0]["id"]
    ids = (
        {"id": names}
        if (names := [*dict.fromkeys(k for k in keys if k not in (EACH, RECORD))])
        else {}
    )
    first = entries[0]
    read = [{key: first[key]} for key in ("sheet", "header_row", "encoding") if key in first]
    needs_id = entries[1:] or "label" in first or "merge" in first or "input" in recipe
    if not needs_id:
        yield cast(Choices, found)
    yield cast(Choices, found | ids)
    if entries[1:]:
        yield cast(Choices, found)
        yield cast(Choices, found | ids | {"stack": recipe["stack"]})
    for some in (*read, {key: to for one in read for key, to in one.items()}):
        yield cast(Choices, found | ids | some)


def _essence(recipe: Recipe) -> str:
    """All of a Recipe that bears on a figure. Sources go by their place, and not by their ref."""
    whole: Any = recipe
    refs = [entry["ref"] for entry in recipe["sources"]]
    ids = [rater["id"] for rater in recipe["raters"]]

    def bare(record: Any) -> Any:
        kept = {
            key: to for key, to in record.items() if key not in _UNSAID and to not in (False, {})
        }
        places = {"source": refs, "swapped_of": ids}
        return kept | {key: names.index(kept[key]) for key, names in places.items() if key in kept}

    raters = [bare(rater) | {"id": ""} for rater in whole["raters"] if "column" in rater]
    keys = {ours for entry in whole["sources"] for ours, _ in entry.get("on", ())}
    # In a join, the keys name the rows, whether or not they are called ids.
    sources = [
        bare(entry) | ({"id": []} if "on" in entry or keys >= {*entry["id"]} else {})
        for entry in whole["sources"]
    ]
    return json.dumps({**whole, "sources": sources, "raters": raters}, sort_keys=True)


def _flags(name: str, value: Any) -> list[str]:
    option = OPTIONS[name]
    if name == "labels":
        return [word for label, to in value.items() for word in _flag(to, label)]
    if name == "same":
        return [word for label, to in value.items() for word in _flag(name, f"{label}={to}")]
    if name == "checked":
        return _flag(name, value["file"])
    if name == "where":
        return [
            w
            for column, kept in value.items()
            for to in kept
            for w in _flag(name, f"{column}={to}")
        ]
    if isinstance(value, bool):
        return [flag_of(name if value else f"no_{name}")] if value or option.negative else []
    if option.kind.spelling == "repeated":
        return [word for item in as_list(value) for word in _flag(name, item)]
    return _flag(name, ",".join(map(str, value)) if isinstance(value, list) else value)


def _flag(name: str, value: object) -> list[str]:
    text = str(value)
    return [f"{flag_of(name)}={text}"] if text.startswith("-") else [flag_of(name), text]
