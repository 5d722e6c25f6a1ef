"""Choices with `kept`, as choices that leave no source and no side to be proposed."""

from collections.abc import Sequence
from typing import Any, cast

from judgewise.base.jobs import Job
from judgewise.migrate.sources import KeptSource
from judgewise.migrate.stored import Stored, column_keys
from judgewise.propose.draft import RecipeDraft, as_list
from judgewise.propose.proposal import bare_entries, each_source
from judgewise.recipe.choices import Choices
from judgewise.shape.dataset import Dataset, Source
from judgewise.shape.opening import Tables, in_file
from judgewise.shape.profiles import Profile, found_in

_READING = ("sheet", "header", "header_row", "encoding", "id", "rater", "label")
_NAMED_FOR_ALL = ("human", "judge", "swapped", "count", "note")
# Reasons are found again, each for its own judge.
_PINNED = (*_NAMED_FOR_ALL, "crash", "none")


def pinned(
    tables: Tables, sources: Sequence[Source], choices: Choices, kept: Sequence[Stored]
) -> Job[Choices]:
    """`kept` has an entry for each source."""
    said = each_source(choices, len(sources))
    shared: Any = {key: to for key, to in choices.items() if key in _READING and key != "sheet"}
    entries, stack = bare_entries(sources, said), choices.get("stack", kept[0].get("stack", False))
    parts = [
        KeptSource(tables, sources[entry["file"] - 1], entry, {**shared, **own}, its)
        for entry, own, its in zip(entries, said, kept, strict=True)
    ]
    draft = RecipeDraft(choices, said, lenient=False)
    for number, (part, own) in enumerate(zip(parts, said, strict=True), start=1):
        if stack:
            part.names = parts[0].names
        with in_file(number, len(parts)):
            yield from part.read(draft.names_for(own))
            yield from part.shape(names_the_rows=number == 1)
            if number > 1 and not stack:
                yield from part.join(parts[0])
    dataset = yield from tables.dataset(sources, entries, stack=stack)

    found: Any = {key: to for key, to in choices.items() if key not in _READING}
    found["sources"] = [
        {**entry, "columns": _columns(dataset, at, choices, own, its)}
        | ({"rerun": own["rerun"]} if "rerun" in own else {})
        for at, (entry, own, its) in enumerate(zip(entries, said, kept, strict=True))
    ]
    if stack:
        found["stack"] = True
    if "system" in found and "id" in parts[0].own:
        chosen = found_in(dataset.columns, parts[0].own["id"])[:1] or dataset.id[:1]
        found["input"] = dataset.name_of(chosen[0]) if chosen else ""
    return cast(Choices, found)


def _columns(
    dataset: Dataset, source: int, choices: Any, own: Stored, kept: Stored
) -> dict[str, Any]:
    """A column's own choice beats one for all files, and both beat a kept guess."""
    named = {
        column
        for role in _NAMED_FOR_ALL
        for name in as_list(choices.get(role))
        for column in found_in(dataset.columns, name)
    }
    flipped = {c for name in choices.get("flip", ()) for c in found_in(dataset.columns, name)}
    found = {}
    for key in column_keys(own, kept) if dataset.columns_of(source) else ():
        column, guess = _placed(dataset, source, key), kept.get("columns", {}).get(key, {})
        said = dict(own.get("columns", {}).get(key, {}))
        if column and column not in named and "role" not in said and guess.get("role") in _PINNED:
            said["role"] = guess["role"]
            if guess["role"] in ("human", "judge"):
                said.setdefault("criterion", guess.get("criterion", ""))
        if column:
            # All meanings were stored, so none is to be proposed.
            said = {"flip": column in flipped, "same": {}, **said}
        if said:
            found[key] = said
    return found


def _placed(dataset: Dataset, source: int, key: str) -> Profile | None:
    own = found_in(dataset.columns_of(source), key)
    return dataset.placed(source, own[0]) if own else None
