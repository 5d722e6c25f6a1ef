"""One source's part of the Recipe: how it is read, and then reshaped."""

import json
from collections.abc import Sequence
from typing import Any

from judgewise.base.jobs import Job
from judgewise.base.wording import quoted
from judgewise.propose.clues import is_called, names_rows
from judgewise.propose.counts import refuse_a_cross_table
from judgewise.propose.draft import RecipeDraft, is_settled
from judgewise.propose.parts import propose_parts
from judgewise.propose.pivots import propose_pivot
from judgewise.propose.reading import propose_reading
from judgewise.propose.stars import propose_patterns
from judgewise.read.json.text import dotted
from judgewise.read.sheets import UnknownSheetError
from judgewise.recipe.choices import SourceChoices
from judgewise.recipe.recipe import EACH, FILE, RECORD, STAR, SourceRecipe
from judgewise.shape.dataset import Part, Source
from judgewise.shape.opening import Tables, read_settings
from judgewise.shape.profiles import Profile, found_in


def propose_source(
    draft: RecipeDraft, tables: Tables, source: Source, given: SourceChoices, entry: SourceRecipe
) -> Job[None]:
    """Fill in `entry`, which has its `ref` and `file`, stage by stage."""
    yield from _reading(draft, tables, source, given, entry)
    table = yield from tables.read(source, entry)
    names = {column.name.casefold() for column in table.columns}
    asked = [name for name in draft.names_for(given) if name.casefold() not in names]
    paths = given.get("parts", [])
    if not is_settled(given):
        refuse_a_cross_table(table)
        if "parts" not in given:
            key = source.key, json.dumps(read_settings(entry))
            paths = yield from tables.cached(
                entry["ref"], "parts", key, lambda: propose_parts(table)
            )
    further = [dotted(name) for name in asked if STAR not in name and "." in dotted(name)]
    further = [path for path in further if any(path.casefold().startswith(f"{n}.") for n in names)]
    _put(entry, "parts", list(dict.fromkeys([*paths, *further])))

    opened = yield from tables.opened(source, entry)
    _put(
        entry,
        "each",
        propose_patterns(draft, opened, given, [name for name in asked if STAR in name]),
    )
    part = yield from tables.itemised(source, entry)
    chosen_id = draft.chosen(part.columns, given, "id")
    entry["id"] = [part.key_of(column) for column in _id(opened, part, given, chosen_id)]
    _put(entry, "where", _where(draft, part, given))
    propose_pivot(draft, (yield from tables.kept(source, entry)), given, entry, chosen_id)


def _put(entry: Any, key: str, value: object) -> None:
    if value:
        entry[key] = value


def _reading(
    draft: RecipeDraft, tables: Tables, source: Source, given: SourceChoices, entry: Any
) -> Job[None]:
    if source.table:
        entry["format"] = source.table.format
    if source.table or is_settled(given):
        entry |= read_settings(given)
        return
    header = given.get("header", draft.choices.get("header"))

    def proposed(settings: Any) -> Job[Any]:
        key = source.key, header, json.dumps(settings)
        return tables.cached(
            entry["ref"],
            "reading",
            key,
            lambda: propose_reading(source.data, settings, header=header),
        )

    wanted: dict[str, Any] = {**read_settings(draft.choices), **read_settings(given)}
    try:
        settings, table, doubts = yield from proposed(wanted)
    except UnknownSheetError as error:
        # A sheet that is chosen for all files need only be in one.
        if "sheet" in given or not draft.entries[1:]:
            raise
        draft.looked_for(wanted["sheet"], error)
        settings, table, doubts = yield from proposed(
            {k: v for k, v in wanted.items() if k != "sheet"}
        )
    else:
        if table.sheet and "sheet" in wanted:
            draft.looked_for(wanted["sheet"], None)
    entry |= {"format": table.format, **settings}
    tables.take(source, entry, table)
    whose = f"{quoted(source.name)}: " if draft.entries[1:] else ""
    # To name one of its columns is to confirm the header.
    is_named = bool({column.name for column in table.columns} & {*draft.names_for(given)})
    for doubt in (doubt for doubt in doubts if doubt.code != "header-unsure" or not is_named):
        draft.doubt(doubt.code, whose + doubt.text)


def _id(
    opened: Part, part: Part, given: SourceChoices, chosen: list[Profile] | None
) -> list[Profile]:
    if is_settled(given) and "id" in given:
        return chosen or []
    declared = [column for column in opened.columns if column.declared_role == "id"]
    is_finer = {*declared} < {*(chosen or ())}
    own = chosen if "id" in given or is_finer else declared or chosen
    if own is None:
        roles = {key for key, said in given.get("columns", {}).items() if "role" in said}
        own = _evident_id([c for c in opened.columns if opened.key_of(c) not in roles])[:1]
    if part is opened:
        return own
    names = [column.name for column in own if found_in(part.columns, column.name)] or [RECORD]
    return [found_in(part.columns, name)[0] for name in dict.fromkeys([*names, EACH])]


def _evident_id(columns: Sequence[Profile]) -> list[Profile]:
    """The columns that seem to name each row, the likeliest first."""
    ids = [
        c
        for c in columns
        if names_rows(c) and c.declared_role is None and c.content_type != "nothing"
    ]
    unique = [c for c in (*ids, *(c for c in columns if c.name == FILE)) if c.unique]
    # A "user_id" that repeats says nothing of repeated items, but an "id" does, if it ever changes.
    plain = [column for column in ids if is_called(column, "id", "item", "item id")]
    return [column for column in plain if len(column.labels) > 1] or unique or plain


def _where(draft: RecipeDraft, part: Part, given: SourceChoices) -> dict[str, list[str]]:
    found = {}
    for find, where in (
        (draft.find_shared, draft.choices.get("where", {})),
        (draft.find, given.get("where", {})),
    ):
        for name, values in where.items():
            for column in find(part.columns, [name]):
                found[part.key_of(column)] = [
                    *map(str, values if isinstance(values, list) else [values])
                ]
    return {name: values for name, values in found.items() if values}
