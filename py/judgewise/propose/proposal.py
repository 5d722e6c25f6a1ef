"""Some files and the user's choices, to a complete Recipe and the doubts about it."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.notes import Note
from judgewise.base.wording import quoted
from judgewise.propose.counts import propose_count
from judgewise.propose.draft import Draft, as_list, is_settled
from judgewise.propose.given import Given
from judgewise.propose.keys import KeyFinder, have_one_shape
from judgewise.propose.raters import Labelling, propose_raters
from judgewise.propose.source import propose_source
from judgewise.propose.systems import propose_systems
from judgewise.propose.texts import evident_texts
from judgewise.recipe.choices import OPTIONS, SETTINGS, Choices, Recipe, SourceChoices
from judgewise.recipe.kinds import COLUMN, COLUMN_OR_NONE
from judgewise.recipe.recipe import RaterRecipe, SourceRecipe
from judgewise.shape.dataset import Dataset, Part, Source
from judgewise.shape.join import row_id_column
from judgewise.shape.lines import all_rows
from judgewise.shape.opening import Tables, in_file
from judgewise.shape.profiles import Profile, found_in
from judgewise.shape.row_ids import keys_of

_HASHED_BYTES = 65_536


class Proposal(NamedTuple):
    recipe: Recipe
    # Why the user must confirm it. With none, the reading is plain.
    doubts: list[Note]
    dataset: Dataset


def propose(
    tables: Tables,
    sources: Sequence[Source],
    choices: Choices,
    labelling: Labelling = Labelling(),  # noqa: B008
    *,
    lenient: bool = False,
) -> Job[Proposal]:
    """`lenient` drops a choice whose column is gone, with a doubt, where it would be an error."""
    draft = Draft(choices, each_source(choices, len(sources)), lenient=lenient)
    entries = bare_entries(sources, draft.entries)
    tables.keep_only([entry["ref"] for entry in entries])
    own = [sources[entry["file"] - 1] for entry in entries]
    for number, (source, said, entry) in enumerate(
        zip(own, draft.entries, entries, strict=True), 1
    ):
        with in_file(number, len(entries)):
            yield from propose_source(draft, tables, source, said, entry)
    draft.require_shared()
    stack = yield from _stack(draft, tables, own, entries)
    for at in range(1, 1 if stack else len(entries)):
        yield from _join(draft, tables, own, entries, at)
    dataset = yield from tables.dataset(sources, entries, stack=stack)

    given = Given(draft, dataset, entries)
    raters = propose_raters(given, labelling)
    settings: Any = {key: to for key, to in choices.items() if key in SETTINGS}
    recipe = cast(Recipe, {"sources": entries, "raters": raters, **settings})
    if stack or entries[1:]:
        recipe["stack"] = stack
    yield from propose_systems(given, recipe)
    _name_the_fields(given, recipe)
    _doubt_conflicts(given, raters)
    return Proposal(recipe, draft.doubts, dataset)


def each_source(choices: Choices, files: int) -> list[SourceChoices]:
    """The choices of each table to be read. A file that has none is read once, after the others."""
    entries = [
        cast(SourceChoices, {"file": number, **entry})
        for number, entry in enumerate(choices.get("sources", []), start=1)
    ]
    read = [entry["file"] for entry in entries]
    if max(read, default=0) > files:
        raise InputError(
            f"The choices refer to file {max(read)}, and {files} {'was' if files == 1 else 'were'} "
            "given. Give the files that the choices were made for."
        )
    return entries + [SourceChoices(file=file) for file in range(1, files + 1) if file not in read]


def bare_entries(sources: Sequence[Source], chosen: Sequence[SourceChoices]) -> list[SourceRecipe]:
    """Each source with its ref. A new one is made from the file, so that no other has had it."""
    entries: list[SourceRecipe] = []
    taken = {said["ref"] for said in chosen if "ref" in said}
    for said in chosen:
        data = sources[said["file"] - 1].data
        ref = said.get("ref") or f"{zlib.crc32(data[:_HASHED_BYTES], len(data)):08x}"
        while ref in (entry["ref"] for entry in entries) or (ref in taken and "ref" not in said):
            ref += "+"
        entries.append({"ref": ref, "file": said["file"], "id": [], "texts": []})
        if "name" in said:
            entries[-1]["name"] = said["name"]
    return entries


def _stack(
    draft: Draft, tables: Tables, sources: Sequence[Source], entries: Sequence[SourceRecipe]
) -> Job[bool]:
    added = {said["adds"] == "rows" for said in draft.entries if "adds" in said}
    if added or "stack" in draft.choices or not entries[1:] or not draft.is_open:
        return True in added or (not added and draft.choices.get("stack", False))
    parts = []
    for source, entry in zip(sources, entries, strict=True):
        parts.append((yield from tables.shaped(source, entry)))
    if any("on" in said for said in draft.entries) or not have_one_shape(parts):
        return False
    if not all(part.id for part in parts):
        draft.doubt("stack", "The files have the same columns and no id. Do they hold other rows?")
        return True
    seen: set[str] = set()
    for part in parts:
        own: set[str] = set()
        for block in part.table.rows.blocks([column.at for column in part.id]):
            own.update(filter(None, keys_of(block.cells)))
            if not seen.isdisjoint(own):
                return False
            yield block.done
        seen |= own
    return True


def _join(
    draft: Draft,
    tables: Tables,
    sources: Sequence[Source],
    entries: Sequence[SourceRecipe],
    at: int,
) -> Job[None]:
    first = yield from tables.held(sources[0], entries[0])
    later = yield from tables.held(sources[at], entries[at])
    said, ours = draft.entries[at], [*first.columns, row_id_column(first)]
    pairs = [(draft.find(ours, [a]), draft.find(later.columns, [b])) for a, b in said.get("on", ())]
    keys = [(a[0], b[0]) for a, b in pairs if a and b]
    if "on" not in said or len(keys) < len(pairs):
        rows = (yield from all_rows(first.table)), (yield from all_rows(later.table))
        chosen = [_chosen_id(part, own) for part, own in ((later, said), (first, draft.entries[0]))]
        keys = KeyFinder(draft, (first, later), rows).propose(*chosen)
        if not keys and (len(rows[0]) != len(rows[1]) or later.table.unordered):
            # Nothing matches by these, which shows, where a refusal would leave no way to choose.
            keys = [(next(iter(first.id), ours[-1]), next(iter(later.id), later.columns[0]))]
            draft.doubt(
                "join",
                f"Which columns of file {at + 1} and the first name the same rows?",
            )
    entries[at]["on"] = [
        [first.key_of(a) if a in first.columns else a.name, later.key_of(b)] for a, b in keys
    ]


def _chosen_id(part: Part, said: SourceChoices) -> list[Profile]:
    names = [] if is_settled(said) else as_list(said.get("id"))
    return [column for name in names for column in found_in(part.columns, name)[:1]]


def _name_the_fields(given: Given, recipe: Any) -> None:
    """Settle the columns that are no raters': those that settings name, counts, and texts."""
    draft, dataset = given.draft, given.dataset
    for key in [
        key for key in SETTINGS if recipe.get(key) and OPTIONS[key].kind in (COLUMN, COLUMN_OR_NONE)
    ]:
        if not draft.find(dataset.columns, [recipe[key]]):
            del recipe[key]
    refs = [entry["ref"] for entry in given.entries]
    used = {*dataset.id, *(found_in(dataset.columns, recipe["split"]) if "split" in recipe else ())}
    for rater in (rater for rater in recipe["raters"] if "column" in rater):
        keys = [
            rater["column"],
            *rater.get("reasons", ()),
            *(c["column"] for c in rater.get("crashes", ())),
        ]
        used.update(
            given.columns(
                refs.index(rater["source"]), [*keys, *filter(None, [rater.get("conditions")])]
            )
        )
    rest = [column for column in dataset.columns if column not in used]
    count = given.having("count")[-1:]
    if not count and "count" not in recipe and not is_settled(draft.entries[0]):
        count = [*filter(None, [propose_count(given, rest)])]
    recipe.pop("count", None)
    if count:
        recipe["count"] = dataset.name_of(count[0])

    shown = draft.find(dataset.columns, draft.choices.get("note", ()))
    evident = evident_texts(dataset, [c for c in rest if c not in given.roles and c not in count])
    for at, (said, entry) in enumerate(zip(draft.entries, given.entries, strict=True)):
        if "note" in draft.choices:
            texts = [column for column in shown if "role" not in given.own.get(column, {})]
        elif "texts" in said or is_settled(said):
            texts = given.columns(at, said.get("texts", [])) if dataset.columns_of(at) else []
            texts = [column for column in texts if given.roles.get(column, "note") == "note"]
        else:
            texts = evident
        texts = list(dict.fromkeys([*texts, *given.having("note")]))
        entry["texts"] = [dataset.key_of(column) for column in texts if column.source == at]


def _doubt_conflicts(given: Given, raters: Sequence[RaterRecipe]) -> None:
    """To leave out many conflicting repeats would keep only the easy items."""
    dataset, refs = given.dataset, [entry["ref"] for entry in given.entries]
    for rater in (r for r in raters if "column" in r and dataset.matches):
        at = refs.index(rater["source"])
        said, part = given.draft.entries[at], dataset.parts[at]
        column = found_in(part.columns, rater["column"])[0]
        conflicts = len(part.conflicts.get(column.at, ()))
        is_new = not is_settled(said) and "on" not in said
        if is_new and conflicts > 2 and 5 * conflicts > dataset.matches[max(at - 1, 0)].matched:
            given.draft.doubt(
                "repeats",
                f"{quoted(part.source.name)} has several lines for {conflicts:,} ids, which "
                f"differ in {quoted(column.name)}. Which column tells them apart?",
            )
