"""One source's part of the Recipe: how it is read, and then reshaped."""

import json
from collections.abc import Sequence
from typing import Any

from judgewise.base.jobs import Job
from judgewise.base.wording import quoted
from judgewise.propose import long_tables
from judgewise.propose.clues import clue, is_called, named, names_rows
from judgewise.propose.counts import refuse_a_cross_table
from judgewise.propose.draft import Draft, as_list, is_settled
from judgewise.propose.names import words
from judgewise.propose.parts import propose_parts
from judgewise.propose.reading import propose_reading
from judgewise.propose.stars import each_offers
from judgewise.read.json.text import dotted
from judgewise.read.sheets import UnknownSheetError
from judgewise.recipe.choices import SourceChoices
from judgewise.recipe.recipe import EACH, FILE, RECORD, STAR, SourceRecipe
from judgewise.shape.dataset import Part, Source
from judgewise.shape.each import star_in
from judgewise.shape.opening import Tables, read_settings
from judgewise.shape.profiles import Profile, UnknownColumnError, found_in

_PIVOT = ("rater", "criterion", "label")


def propose_source(
    draft: Draft, tables: Tables, source: Source, given: SourceChoices, entry: SourceRecipe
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
    _put(entry, "each", _patterns(draft, opened, given, [name for name in asked if STAR in name]))
    part = yield from tables.itemised(source, entry)
    chosen_id = _chosen(draft, part, given, "id")
    entry["id"] = [part.key_of(column) for column in _id(opened, part, given, chosen_id)]
    _put(entry, "where", _where(draft, part, given))
    _reshape(draft, (yield from tables.kept(source, entry)), given, entry, chosen_id)


def _put(entry: Any, key: str, value: object) -> None:
    if value:
        entry[key] = value


def _reading(
    draft: Draft, tables: Tables, source: Source, given: SourceChoices, entry: Any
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

    wanted = {**read_settings(draft.choices), **read_settings(given)}
    try:
        settings, table, doubts = yield from proposed(wanted)
    except UnknownSheetError:
        # A sheet that is chosen for all files need only be in one.
        if "sheet" in given or not draft.entries[1:]:
            raise
        settings, table, doubts = yield from proposed(
            {k: v for k, v in wanted.items() if k != "sheet"}
        )
    entry |= {"format": table.format, **settings}
    tables.take(source, entry, table)
    whose = f"{quoted(source.name)}: " if draft.entries[1:] else ""
    # To name one of its columns is to confirm the header.
    is_named = bool({column.name for column in table.columns} & {*draft.names_for(given)})
    for doubt in (doubt for doubt in doubts if doubt.code != "header-unsure" or not is_named):
        draft.doubt(doubt.code, whose + doubt.text)


def _patterns(draft: Draft, part: Part, given: SourceChoices, asked: Sequence[str]) -> list[str]:
    own = []
    for pattern in given.get("each", ()):
        if star_in(part.columns, pattern):
            own.append(pattern)
        else:
            draft.lost(pattern, UnknownColumnError(pattern, part.columns))
    starred = [name for name in asked if name.count(STAR) == 1 and star_in(part.columns, name)]
    if "each" in given or is_settled(given):
        return list(dict.fromkeys([*own, *starred]))
    sides = [name for side in ("human", "judge") for name in as_list(draft.choices.get(side))]
    if not starred and (
        any(found_in(part.columns, name) for name in sides) or given.get("columns")
    ):
        return []
    offers = each_offers(part)
    if starred:
        # What stands beside the items comes along, so that their text can be read.
        beside = next((offer.patterns for offer in offers if {*starred} & {*offer.patterns}), [])
        holders = {pattern.partition(STAR)[0] for pattern in starred}
        return list(
            dict.fromkeys([*starred, *(p for p in beside if p.partition(STAR)[0] in holders)])
        )
    if not offers or not offers[0].likely or any(c.role == "judge" for c in part.columns):
        return []
    draft.doubt("each", f"Is each {offers[0].title} rated by itself, and so a row of its own?")
    return offers[0].patterns


def _chosen(draft: Draft, part: Part, given: Any, key: str) -> list[Profile] | None:
    """The columns that the user chose for this source, or else for all. None if they did not."""
    if key in given:
        return draft.find(part.columns, as_list(given[key]))
    return draft.find_shared(part.columns, as_list(draft.choices.get(key))) or None


def _id(
    opened: Part, part: Part, given: SourceChoices, chosen: list[Profile] | None
) -> list[Profile]:
    if is_settled(given) and "id" in given:
        return chosen or []
    declared = [column for column in opened.columns if column.role == "id"]
    own = chosen if "id" in given else declared or chosen
    if own is None:
        roles = {key for key, said in given.get("columns", {}).items() if "role" in said}
        own = _evident_id([c for c in opened.columns if opened.key_of(c) not in roles])[:1]
    if part is opened:
        return own
    names = [column.name for column in own if found_in(part.columns, column.name)] or [RECORD]
    return [found_in(part.columns, name)[0] for name in dict.fromkeys([*names, EACH])]


def _evident_id(columns: Sequence[Profile]) -> list[Profile]:
    """The columns that seem to name each row, the likeliest first."""
    ids = [c for c in columns if names_rows(c) and c.role is None and c.holds != "nothing"]
    unique = [c for c in (*ids, *(c for c in columns if c.name == FILE)) if c.unique]
    # A "user_id" that repeats says nothing of repeated items, but an "id" does, if it ever changes.
    plain = [column for column in ids if is_called(column, "id", "item", "item id")]
    return [column for column in plain if len(column.labels) > 1] or unique or plain


def _where(draft: Draft, part: Part, given: SourceChoices) -> dict[str, list[str]]:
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


def _reshape(
    draft: Draft, part: Part, given: SourceChoices, entry: SourceRecipe, keys: list[Profile] | None
) -> None:
    """Pivot a long table, or merge each item's lines."""
    raters, criteria, labels = (_chosen(draft, part, given, key) for key in _PIVOT)
    rater, criterion = (next(iter(found or ()), None) for found in (raters, criteria))
    lines, merge = long_tables.lines_of(part), given.get("merge")
    is_open = not is_settled(given) and not any(c.role in ("human", "judge") for c in part.columns)
    is_said = bool(rater or criterion or labels or merge)
    if is_open and raters is None and not labels and not _names_both_sides(draft, part):
        rater = long_tables.rater_column(lines)
    if (
        is_open
        and criteria is None
        and (rater or not _names_both_sides(draft, part) or draft.entries[1:])
    ):
        found = long_tables.criterion_column(lines)
        own = keys or long_tables.item_keys(lines, rater, found)
        is_key = found in own or draft.choices.get("by") == (found and found.name)
        criterion = found if found and own and not is_key and lines.varies(found, own) else None
    if rater or criterion or labels:
        if EACH in entry["id"] or is_settled(given):
            keys = [*part.id]
        keys = keys or long_tables.item_keys(lines, rater, criterion)
        labels = labels or _labels(draft, lines, keys, rater, criterion)
        entry["id"] = [part.key_of(column) for column in keys]
        _put(entry, "rater", rater and part.key_of(rater))
        _put(entry, "criterion", criterion and part.key_of(criterion))
        _put(entry, "label", [part.key_of(column) for column in labels])
        guessed = [c for c, said in ((rater, raters), (criterion, criteria)) if c and not said]
        if guessed and not _is_plainly_long(rater, guessed, labels, is_said=is_said):
            each = " and ".join(quoted(column.name) for column in guessed)
            draft.doubt("long", f"Does each item have a line for each {each}?")
    elif merge is None and is_open and part.id and not part.id[0].unique:
        merge = long_tables.are_on_different_lines(lines, part.id)
        if merge and not keys:
            draft.doubt("merge", f"Are the lines of one {quoted(part.id[0].name)} one item?")
    _put(entry, "merge", merge and "label" not in entry)


def _names_both_sides(draft: Draft, part: Part) -> bool:
    """Whether the user has named a column of the table as it stands for each side."""
    choices: Any = draft.choices
    sides = (choices.get(side, ()) for side in ("human", "judge"))
    return all(any(found_in(part.columns, name) for name in names) for names in sides)


def _labels(
    draft: Draft,
    lines: long_tables.Lines,
    keys: Sequence[Profile],
    rater: Profile | None,
    criterion: Profile | None,
) -> list[Profile]:
    if not keys and not rater:
        return [column for column in lines.columns if column != criterion]
    found = long_tables.label_columns(lines, keys, rater, criterion)
    if rater:
        return found
    # With no rater to part them, every side's ratings and reasons follow their criterion.
    said = [n for side in ("human", "judge") for n in as_list(draft.choices.get(side))]
    found += [column for name in said for column in found_in(lines.columns, name)]
    for column in lines.columns:
        is_rating = column.could_rate and clue(column.stem).side and not names_rows(column)
        if column not in (*keys, criterion) and (is_rating or named(column) == "reason"):
            found.append(column)
    return sorted({*found})


def _is_plainly_long(
    rater: Profile | None, guessed: Sequence[Profile], labels: Sequence[Profile], *, is_said: bool
) -> bool:
    """Whether it is the usual item, rater and label. The raters' own names must still be plain."""
    is_usual = rater is not None and words(rater.stem)[0] in ("rater", "annotator")
    return (is_said or is_usual) and len(labels) == 1 and (is_usual or rater not in guessed)
