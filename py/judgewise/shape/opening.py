"""Sources to one Dataset. Each stage is done again only when what it is made from has changed."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from judgewise.base.errors import InputError, page_message
from judgewise.base.jobs import Job
from judgewise.read import read
from judgewise.read.table import Table
from judgewise.recipe.recipe import ReadSettings, SourceRecipe
from judgewise.shape.dataset import Dataset, Part, Source
from judgewise.shape.each import each_match
from judgewise.shape.join import joined, keys_named
from judgewise.shape.lines import in_memory
from judgewise.shape.merge_lines import merged_by_id
from judgewise.shape.parts import with_parts
from judgewise.shape.pivot import PivotLayout, pivoted
from judgewise.shape.profiles import Profile, matching, profiles
from judgewise.shape.stack import stacked
from judgewise.shape.where import kept_rows

Result = TypeVar("Result")

_READ = tuple(ReadSettings.__annotations__)
# What each stage adds to the one before it.
_STAGES = {
    "read": _READ,
    "opened": ("file", "parts"),
    "itemised": ("each",),
    "kept": ("id", "where"),
    "shaped": ("rater", "criterion", "label", "numbered", "merge"),
    "held": (),
}


def read_settings(entry: Mapping[str, Any]) -> ReadSettings:
    return cast(ReadSettings, {key: entry[key] for key in _READ if key in entry})


@contextmanager
def in_file(number: int, files: int) -> Iterator[None]:
    """Say which of several files an error is about."""
    try:
        yield
    except InputError as error:
        if files < 2:
            raise
        hint = str(error).removeprefix(page_message(error)).strip()
        raise InputError(f"File {number}: {page_message(error)}", flag_hint=hint) from None


class Tables:
    """The stages of each source, by its `ref`, and the Dataset that they last made."""

    def __init__(self) -> None:
        self._made: dict[tuple[str, str], tuple[object, Any]] = {}

    def keep_only(self, refs: Sequence[str]) -> None:
        self._made = {at: made for at, made in self._made.items() if at[0] in ("", *refs)}

    def cached(
        self, ref: str, name: str, key: object, make: Callable[[], Job[Result]]
    ) -> Job[Result]:
        if self._made.get((ref, name), (None,))[0] != key:
            # Dropped first, since the old result would double the memory that the new one needs.
            self._made.pop((ref, name), None)
            self._made.pop(("", "dataset"), None)
            self._made[ref, name] = key, (yield from make())
        return cast(Result, self._made[ref, name][1])

    def take(self, source: Source, entry: SourceRecipe, table: Table) -> None:
        """Keep a table that was read while its settings were proposed."""
        self._made[entry["ref"], "read"] = _key(source, entry, "read"), table

    def read(self, source: Source, entry: SourceRecipe) -> Job[Table]:
        if source.table:
            return source.table
        settings = read_settings(entry)
        return (yield from self._stage(source, entry, "read", lambda: read(source.data, settings)))

    def opened(self, source: Source, entry: SourceRecipe) -> Job[Part]:
        """The table with a column for each of the paths into its cells."""

        def make() -> Job[Part]:
            table = yield from self.read(source, entry)
            if paths := entry.get("parts"):
                table = yield from with_parts(table, paths)
            return Part(source, entry["file"] - 1, table, profiles(table))

        return self._stage(source, entry, "opened", make)

    def itemised(self, source: Source, entry: SourceRecipe) -> Job[Part]:
        part, patterns = (yield from self.opened(source, entry)), entry.get("each")
        if not patterns:
            return part
        return (
            yield from self._stage(source, entry, "itemised", lambda: each_match(part, patterns))
        )

    def kept(self, source: Source, entry: SourceRecipe) -> Job[Part]:
        part, where = (yield from self.itemised(source, entry)), entry.get("where")
        part = part._replace(id=_named(part, *entry["id"]))
        if not where:
            return part
        return (yield from self._stage(source, entry, "kept", lambda: kept_rows(part, where)))

    def shaped(self, source: Source, entry: SourceRecipe) -> Job[Part]:
        part = yield from self.kept(source, entry)
        rater, criterion = (
            next(iter(_named(part, name)), None)
            for name in (entry.get("rater"), entry.get("criterion"))
        )
        layout = PivotLayout(
            rater, criterion, _named(part, *entry.get("label", ())), entry.get("numbered", False)
        )
        if rater or criterion or layout.labels:
            return (yield from self._stage(source, entry, "shaped", lambda: pivoted(part, layout)))
        if entry.get("merge"):
            return (yield from self._stage(source, entry, "shaped", lambda: merged_by_id(part)))
        return part

    def held(self, source: Source, entry: SourceRecipe) -> Job[Part]:
        """The shaped table in memory, as a join needs it."""
        part = yield from self.shaped(source, entry)
        return (yield from self._stage(source, entry, "held", lambda: in_memory(part)))

    def dataset(
        self, sources: Sequence[Source], entries: Sequence[SourceRecipe], *, stack: bool
    ) -> Job[Dataset]:
        own = [sources[entry["file"] - 1] for entry in entries]

        def make() -> Job[Dataset]:
            parts, keys = [], []
            is_join = len(entries) > 1 and not stack
            for number, (source, entry) in enumerate(zip(own, entries, strict=True), start=1):
                with in_file(number, len(entries)):
                    parts.append(
                        (yield from (self.held if is_join else self.shaped)(source, entry))
                    )
                    if is_join and number > 1:
                        keys.append(keys_named(parts[0], parts[-1], entry.get("on", ())))
            if is_join:
                return (yield from joined(parts, keys))
            first = parts[0]
            return stacked(parts) if stack else Dataset(first.table, first.columns, parts, first.id)

        key = [(_key(s, e, "held"), repr(e.get("on"))) for s, e in zip(own, entries, strict=True)]
        return self.cached("", "dataset", (stack, key), make)

    def _stage(
        self, source: Source, entry: SourceRecipe, name: str, make: Callable[[], Job[Result]]
    ) -> Job[Result]:
        return self.cached(entry["ref"], name, _key(source, entry, name), make)


def _key(source: Source, entry: Mapping[str, Any], stage: str) -> object:
    stages = list(_STAGES)[: list(_STAGES).index(stage) + 1]
    made_from = [entry.get(key) or None for name in stages for key in _STAGES[name]]
    return source.key, source.name, json.dumps(made_from)


def _named(part: Part, *names: str | None) -> list[Profile]:
    return [matching(part.columns, name)[0] for name in names if name]
