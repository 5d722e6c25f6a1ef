"""Sources to one Dataset: each is read by itself, and then they are joined or stacked."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from operator import itemgetter
from typing import Any, TypeAlias, cast

from judgewise.base.errors import InputError, page_message
from judgewise.base.jobs import Job
from judgewise.propose.reading import propose_reading
from judgewise.read.sheets import UnknownSheetError
from judgewise.read.table import Table
from judgewise.recipe.choices import (
    COLUMN,
    COLUMNS,
    OPTIONS,
    SOURCE_OPTIONS,
    Choices,
    Side,
    SourceChoices,
    each_source,
)
from judgewise.recipe.recipe import ReadSettings
from judgewise.shape.dataset import Dataset, Source, SourceTable
from judgewise.shape.join import joined
from judgewise.shape.join_keys import chosen_id
from judgewise.shape.long_format import widened
from judgewise.shape.profiles import matching, profiles
from judgewise.shape.row_ids import evident_id
from judgewise.shape.stack import are_more_rows, stacked

# Which sides one source has by itself. That is for a later step to say.
SidesOf: TypeAlias = Callable[[SourceTable], set[Side]]

_MOST_SHEETS_TRIED = 6


def reading_key(sources: Sequence[Source], choices: Choices) -> object:
    """All that a Dataset is made from."""
    own = [
        {"file": at + 1} | {k: v for k, v in entry.items() if SOURCE_OPTIONS[k].rereads}
        for at, entry in enumerate(each_source(choices, len(sources)))
    ]
    shared: dict[str, object] = {k: v for k, v in choices.items() if OPTIONS[k].rereads}
    # Whether files are stacked depends on the sides that each has.
    sides = [choices.get("human"), choices.get("judge")] if len(own) > 1 else []
    return [(source.key, source.name, source.added_as) for source in sources], shared, own, sides


def open_dataset(sources: Sequence[Source], choices: Choices, sides_of: SidesOf) -> Job[Dataset]:
    entries = each_source(choices, len(sources))
    parts = yield from _read_all(sources, entries, choices)
    if len(parts) == 1:
        sheet_chosen = "sheet" in choices or "sheet" in entries[0] or "stack" in choices
        both = None if sheet_chosen else (yield from _with_other_sheet(parts[0], choices, sides_of))
        if choices.get("stack"):
            return stacked(parts)
        return both or Dataset(parts[0].table, parts[0].columns, parts, parts[0].id)
    stack = choices.get("stack")
    if stack is None:
        stack = yield from are_more_rows(parts, lambda part: len(sides_of(part)) == 2)
    return stacked(parts) if stack else (yield from joined(parts))


def read_apart(sources: Sequence[Source], choices: Choices) -> Job[list[SourceTable]]:
    """Each source by itself, for showing the files that could not be put together."""
    return _read_all(sources, each_source(choices, len(sources)), choices)


def paths_asked_for(choices: Choices, *more: SourceChoices) -> set[str]:
    """The names in the choices that may be paths into cells, such as "judgments.0.decision"."""
    names: list[Any] = []
    for name, value in choices.items():
        if OPTIONS[name].kind in (COLUMN, COLUMNS):
            names += value if isinstance(value, list) else [value]
    for entry in more:
        names += [entry.get("id"), *entry.get("columns", {})]
    return {name for name in map(str, names) if "." in name or "[" in name}


def as_kept(dataset: Dataset, choices: Choices) -> Choices | None:
    """Choices that read the files as they were read before, where this Dataset does not."""
    entries = choices.get("sources", [])
    if len(entries) != len(dataset.parts) or not all("kept" in entry for entry in entries):
        return None
    pinned, stack = [], entries[0]["kept"].get("stack", dataset.stacked)
    for entry, part in zip(entries, dataset.parts, strict=True):
        kept, now = cast(dict[str, Any], entry["kept"]), how_read(part)
        changed = {k: kept[k] for k in now if kept.get(k, now[k]) != now[k] and k not in entry}
        pinned.append(cast(SourceChoices, {**entry, **changed}))
    if pinned == entries and choices.get("stack", stack) == dataset.stacked:
        return None
    return {"stack": stack, **choices, "sources": pinned}


def how_read(part: SourceTable) -> dict[str, Any]:
    """Its sheet, header and id, as choices would name them."""
    table = part.table
    return {
        "sheet": table.sheet,
        "header": table.has_header,
        "id": part.id and part.key_of(part.id),
    }


def _read_all(
    sources: Sequence[Source], entries: Sequence[SourceChoices], choices: Choices
) -> Job[list[SourceTable]]:
    parts, lacking = [], []
    for number, entry in enumerate(entries, start=1):
        file = entry.get("file", number) - 1
        try:
            try:
                part = yield from _read(sources[file], file, entry, choices, alone=not entries[1:])
            except UnknownSheetError as error:
                if "sheet" in entry or not entries[1:]:
                    raise
                # A sheet that is chosen for all files need only be in one.
                lacking.append(_in_file(number, error))
                others: Any = {key: value for key, value in choices.items() if key != "sheet"}
                part = yield from _read(sources[file], file, entry, others, alone=False)
        except InputError as error:
            raise _in_file(number, error) if entries[1:] else error from None
        parts.append(part)
    if lacking and len(lacking) == sum(part.table.sheet is not None for part in parts):
        raise lacking[0]
    if "id" in choices and not any(chosen_id(part.columns, choices["id"]) for part in parts):
        declared = len(parts) == 1 and parts[0].id
        if not declared:
            matching(parts[0].columns, choices["id"])
    return parts


def _in_file(number: int, error: InputError) -> InputError:
    hint = str(error).removeprefix(page_message(error)).strip()
    return InputError(f"File {number}: {page_message(error)}", flag_hint=hint)


def _read(
    source: Source, file: int, own: SourceChoices, shared: Choices, *, alone: bool
) -> Job[SourceTable]:
    for_all = {key: value for key, value in shared.items() if key in SOURCE_OPTIONS}
    chosen = cast(SourceChoices, {**for_all, **own})
    given: ReadSettings = {"sheet": chosen["sheet"]} if chosen.get("sheet") is not None else {}
    reading = propose_reading(source.data, given, header=chosen.get("header"))
    table: Table = source.table or (yield from reading).table
    columns = profiles(table)
    # Among several files, a long format that is chosen for all is the one's that has its columns.
    is_long = alone or "rater" in own or any(c.name == chosen.get("rater") for c in columns)
    wide = yield from widened(table, columns, chosen if is_long else {})
    is_wide = wide is table
    wide = yield from _with_parts(wide, sorted(paths_asked_for(shared, own)))
    columns = columns if wide is table else profiles(wide)
    declared = [column for column in columns if column.role == "id"]
    if "id" in own and is_wide:
        row_id = matching(columns, own["id"])
    else:
        row_id = declared or chosen_id(columns, chosen.get("id"))
        row_id = row_id or ([] if alone and "id" in chosen else evident_id(columns))
    return SourceTable(source, file, wide, columns, chosen.get("id"), next(iter(row_id), None))


def _with_parts(table: Table, paths: Sequence[str]) -> Job[Table]:
    openings = map(itemgetter(0), filter(None, chain.from_iterable(table.rows.sample())))
    if not paths and {"[", "{"}.isdisjoint(openings):
        return table
    from judgewise.propose.parts import propose_parts
    from judgewise.shape.parts import with_parts

    return (yield from with_parts(table, [*(yield from propose_parts(table)), *paths]))


def _with_other_sheet(
    first: SourceTable, choices: Choices, sides_of: SidesOf
) -> Job[Dataset | None]:
    """The join of two sheets, where the labels are on one and the verdicts on another."""
    names = [name for name in first.table.sheets if name != first.table.sheet]
    if not 0 < len(names) < _MOST_SHEETS_TRIED or len(has := sides_of(first)) != 1:
        return None
    partners = []
    for name in names:
        with suppress(InputError):
            part = yield from _read(first.source, 0, {"sheet": name}, choices, alone=False)
            partners += [part] if len(its := sides_of(part)) == 1 and its != has else []
    if len(partners) == 1:
        with suppress(InputError):
            notes = [note for note in first.table.notes if note.code != "sheet-chosen"]
            whole = yield from joined(
                [first._replace(table=first.table._replace(notes=notes)), *partners]
            )
            return whole if whole.parts[1].id else None
    return None
