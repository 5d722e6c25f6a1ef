"""Each source's part of the Recipe, from what 1.1 kept of it."""

from collections.abc import Sequence
from typing import Any

from judgewise.base.jobs import Job
from judgewise.migrate import layouts
from judgewise.migrate.reading import released_reading
from judgewise.migrate.stored import Stored, column_keys
from judgewise.propose.long_tables import are_on_different_lines, lines_of
from judgewise.recipe.recipe import ROW_ID, SourceRecipe
from judgewise.shape.dataset import Part, Source
from judgewise.shape.lines import all_rows
from judgewise.shape.opening import Tables, read_settings
from judgewise.shape.pivot import PivotLayout
from judgewise.shape.profiles import Profile, found_in, matching


class KeptSource:
    """Fills in `entry`, stage by stage. `names` are the keys of the columns that 1.1 had."""

    def __init__(
        self, tables: Tables, source: Source, entry: SourceRecipe, own: Stored, kept: Stored
    ) -> None:
        self._tables, self._source = tables, source
        self.entry, self.own, self.kept = entry, own, kept
        self.names = column_keys(own, kept)

    def read(self, paths: Sequence[str]) -> Job[None]:
        """`paths` are the further names that may lead into its cells."""
        said, source = {**self.kept, **self.own}, self._source
        entry: Any = self.entry
        names = [*self.names, str(said.get("id", ""))]
        if source.table:
            entry["format"] = source.table.format
        else:
            given, header = read_settings(said), said.get("header")
            found = yield from released_reading(source.data, given, header, names)
            entry |= {"format": found.table.format, **found.settings}
            self._tables.take(source, entry, found.table)
        table = yield from self._tables.read(source, entry)
        asked = dict.fromkeys([*names, *paths])
        own = {column.name for column in table.columns}
        entry["parts"] = [name for name in asked if name not in own and {*".["} & {*name}]
        part = yield from self._tables.opened(source, entry)
        entry["parts"] = [c.name for c in part.columns[len(table.columns) :]]
        if not entry["parts"]:
            del entry["parts"]

    def shape(self, *, names_the_rows: bool) -> Job[None]:
        """Its id, and the pivot or merge that it had by itself."""
        part = yield from self._tables.opened(self._source, self.entry)
        key, row_id = self.key(part), self.row_id(part)
        item = row_id or key
        self.entry["id"] = _keys(part, row_id if names_the_rows else key)
        rater, label = (_chosen(part, self.own.get(name)) for name in ("rater", "label"))
        made = self._made(part)
        if item and (made or rater):
            spent = [c for c in layouts.gone(part, self.names) if c != item]
            rows = yield from all_rows(part.table)
            chosen = PivotLayout(rater, None, [label] if label else [])
            if layout := layouts.by_rater(rows, spent, made, chosen):
                self._pivot(part, [item, *layouts.variants(part, item, layout)], layout)
                if self.entry["id"][1:]:
                    self.entry["numbered"] = True
                return
        is_plain = not any(column.declared_role in ("human", "judge") for column in part.columns)
        may_merge = "id" in self.own and is_plain
        if key and may_merge and not key.unique and are_on_different_lines(lines_of(part), [key]):
            self.entry.update({"id": _keys(part, key), "merge": True})

    def join(self, first: "KeptSource") -> Job[None]:
        ours, theirs = (yield from first.held()), (yield from self.held())
        self.entry["on"] = []
        if not (key := self.key(theirs)):
            return
        rows = (yield from all_rows(ours.table)), (yield from all_rows(theirs.table))
        dropped = layouts.gone(theirs, self.names)
        keys = layouts.join_keys((ours, theirs), rows, (first.key(ours), key), dropped)
        self.entry["on"] = [
            [ours.key_of(a) if a in ours.columns else ROW_ID, theirs.key_of(b)] for a, b in keys
        ]
        # An export's runs of one item have ids of their own, and stay apart.
        if any(column.declared_role == "item" for column in theirs.columns):
            self.entry["id"] = [theirs.key_of(c) for c in theirs.columns if c.declared_role == "id"]
        yield from first.spread([a for a, _ in keys if a in ours.columns])
        yield from self.spread([b for _, b in keys])

    def spread(self, keys: Sequence[Profile]) -> Job[None]:
        """In a join, the lines of one key may have become columns."""
        part = yield from self.held()
        if keys and "label" not in self.entry and (made := self._made(part)):
            spent = [column for column in layouts.gone(part, self.names) if column not in keys]
            rows = yield from all_rows(part.table)
            if layout := layouts.by_criterion_or_turn(part, rows, spent, made):
                self._pivot(part, keys, layout)

    def held(self) -> Job[Part]:
        return self._tables.held(self._source, self.entry)

    def key(self, part: Part) -> Profile | None:
        """The column that it was joined on, or else its id."""
        found = found_in(part.columns, self.kept["id"]) if "id" in self.kept else []
        return next(iter(found), None)

    def row_id(self, part: Part) -> Profile | None:
        guesses = self.kept.get("columns", {})
        names = [name for name, guess in guesses.items() if guess["role"] == "id"]
        return next((column for name in names for column in found_in(part.columns, name)), None)

    def _made(self, part: Part) -> set[str]:
        return {*self.names} - {part.key_of(column) for column in part.columns}

    def _pivot(self, part: Part, keys: Sequence[Profile], layout: PivotLayout) -> None:
        self.entry.update({"id": _keys(part, *keys), "label": _keys(part, *layout.labels)})
        if layout.rater:
            self.entry["rater"] = part.key_of(layout.rater)
        if layout.criterion:
            self.entry["criterion"] = part.key_of(layout.criterion)


def _keys(part: Part, *columns: Profile | None) -> list[str]:
    return [part.key_of(column) for column in columns if column]


def _chosen(part: Part, name: str | int | None) -> Profile | None:
    return matching(part.columns, name)[0] if name else None
