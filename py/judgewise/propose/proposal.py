"""Some files and the user's choices, to a complete Recipe and the doubts about it."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, cast

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.notes import Doubt
from judgewise.propose.checked import follow_the_check
from judgewise.propose.clusters import propose_clusters, propose_weight
from judgewise.propose.conflicts import doubt_conflicts
from judgewise.propose.counts import propose_count
from judgewise.propose.draft import RecipeDraft, as_list, is_settled
from judgewise.propose.given import Given
from judgewise.propose.joins import propose_join
from judgewise.propose.pairs import propose_pair_systems
from judgewise.propose.raters import Labelling, propose_raters
from judgewise.propose.source import propose_source
from judgewise.propose.stacking import propose_stack
from judgewise.propose.systems import propose_systems
from judgewise.propose.texts import propose_texts
from judgewise.propose.two_sheets import sheet_pairs
from judgewise.propose.versions import can_be_runs
from judgewise.recipe.choices import OPTIONS, SETTINGS, Choices, Recipe, SourceChoices
from judgewise.recipe.kinds import COLUMN, COLUMN_OR_NONE
from judgewise.recipe.recipe import SourceRecipe
from judgewise.shape.dataset import Dataset, Source
from judgewise.shape.opening import Tables, in_file
from judgewise.shape.profiles import Profile, UnknownColumnError, found_in

_HASHED_BYTES = 65_536


class Proposal(NamedTuple):
    recipe: Recipe
    # Why the user must confirm it. With none, the reading is plain.
    doubts: list[Doubt]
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
    made = partial(_propose, tables, sources, labelling=labelling, lenient=lenient)
    found: Proposal | UnknownColumnError
    try:
        found = yield from made(choices)
        if labelling.authors or "checked" in choices or _has_both_sides(found):
            return found
    except UnknownColumnError as error:
        found = error
    for both in (yield from sheet_pairs(sources, choices)):
        with suppress(InputError):
            joined = yield from made(both)
            if _has_both_sides(joined) and not (lenient and joined.doubts):
                return joined
    if isinstance(found, UnknownColumnError):
        raise found
    return found


def _has_both_sides(proposal: Proposal) -> bool:
    return len({rater["side"] for rater in proposal.recipe["raters"]}) == 2


def _propose(
    tables: Tables,
    sources: Sequence[Source],
    choices: Choices,
    *,
    labelling: Labelling,
    lenient: bool,
) -> Job[Proposal]:
    draft = RecipeDraft(choices, each_source(choices, len(sources)), lenient=lenient)
    entries = bare_entries(sources, draft.entries)
    tables.keep_only([entry["ref"] for entry in entries])
    own = [sources[entry["file"] - 1] for entry in entries]
    for number, (source, said, entry) in enumerate(
        zip(own, draft.entries, entries, strict=True), 1
    ):
        with in_file(number, len(entries)):
            yield from propose_source(draft, tables, source, said, entry)
    draft.require_shared()
    stack = yield from propose_stack(draft, tables, own, entries)
    for at in range(1, 1 if stack else len(entries)):
        yield from propose_join(draft, tables, own, entries, at)
    dataset = yield from tables.dataset(sources, entries, stack=stack)

    given = Given(draft, dataset, entries)
    raters = propose_raters(given, labelling)
    settings: Any = {key: to for key, to in choices.items() if key in SETTINGS}
    recipe = cast(Recipe, {"sources": entries, "raters": raters, **settings})
    if lenient and not can_be_runs(raters):
        # On the page a run can be removed, which must not be a dead end.
        recipe.pop("runs", None)
    if stack or entries[1:]:
        recipe["stack"] = stack
    follow_the_check(choices, recipe, dataset)
    yield from propose_pair_systems(given, recipe, _unused(given, recipe))
    yield from propose_systems(given, recipe)
    _name_the_fields(given, recipe)
    taken = [
        c
        for name in (recipe.get("count"), *as_list(recipe.get("system")))
        for c in found_in(dataset.columns, name or "")
    ]
    free = [column for column in (*dataset.id, *_unused(given, recipe)) if column not in taken]
    yield from propose_clusters(given, recipe, free)
    yield from propose_weight(given, recipe, free)
    doubt_conflicts(given, raters)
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


def _name_the_fields(given: Given, recipe: Any) -> None:
    """Settle the columns that are no raters': those that settings name, counts, and texts."""
    draft, dataset = given.draft, given.dataset
    for key in (key for key in SETTINGS if OPTIONS[key].kind in (COLUMN, COLUMN_OR_NONE)):
        if recipe.get(key) and not draft.find(dataset.columns, [recipe[key]]):
            del recipe[key]
    rest = _unused(given, recipe)
    count = given.having("count")[-1:]
    if not count and "count" not in recipe and not is_settled(draft.entries[0]):
        count = [*filter(None, [propose_count(given, rest)])]
    recipe.pop("count", None)
    if count:
        recipe["count"] = dataset.name_of(count[0])
    propose_texts(given, [c for c in rest if c not in given.roles and c not in count])


def _unused(given: Given, recipe: Recipe) -> list[Profile]:
    dataset = given.dataset
    used = {*dataset.id, *(found_in(dataset.columns, recipe["split"]) if "split" in recipe else ())}
    for rater in (rater for rater in recipe["raters"] if "column" in rater):
        keys = [rater["column"], rater.get("conditions"), *rater.get("reasons", ())]
        keys += [crash["column"] for crash in rater.get("crashes", ())]
        used.update(given.columns(given.source_of(rater), [*filter(None, keys)]))
    return [column for column in dataset.columns if column not in used]
