"""The pipeline: Sources, a Dataset, a Plan, Cells, Meanings, and an Analysis.

A step is done again only when what it is made from has changed.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from judgewise.base.jobs import Job
from judgewise.columns.plan import Criterion, Plan
from judgewise.columns.planning import make_plan
from judgewise.columns.sides import sides_alone
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.authors import Edited, unrated_cells, with_authors, with_edits
from judgewise.ratings.cells import Cells, cells_key, read_cells
from judgewise.ratings.edits import Edits, criterion_keys, edited_rows, edits_key
from judgewise.ratings.meanings import interpret, meanings_key
from judgewise.ratings.roster import RosterReader
from judgewise.ratings.split import overlap, parts_of
from judgewise.ratings.thresholds import Cutter
from judgewise.recipe.choices import Choices
from judgewise.shape.dataset import Dataset, Source
from judgewise.shape.opening import as_kept, open_dataset, paths_asked_for, reading_key
from judgewise.shape.row_ids import RowIds

Result = TypeVar("Result")

_STEPS = ("dataset", "dataset as kept", "cells", "parts", "overlap", "meanings")


class Session:
    def __init__(self) -> None:
        self._made: dict[str, tuple[object, Any]] = {}
        # By step, the names that its Dataset has a column for, or was searched for in vain.
        self._looked_for: dict[str, set[str]] = {}

    def forget(self) -> None:
        self._made.clear()

    def dataset(self, sources: Sequence[Source], choices: Choices) -> Job[Dataset]:
        def opened(step: str, given: Choices) -> Job[Dataset]:
            sides_of = partial(sides_alone, choices=given)
            key = reading_key(sources, given)
            paths = paths_asked_for(given, *given.get("sources", []))
            if not paths <= self._looked_for.get(step, set()):
                self._made.pop(step, None)

            def make() -> Job[Dataset]:
                made = yield from open_dataset(sources, given, sides_of)
                self._looked_for[step] = paths.union(*((c.name, c.stem) for c in made.columns))
                return made

            return self._step(step, key, make)

        found = yield from opened("dataset", choices)
        kept = as_kept(found, choices)
        return (yield from opened("dataset as kept", kept)) if kept else found

    def plan(self, sources: Sequence[Source], choices: Choices, edits: Edits) -> Job[Plan]:
        dataset = yield from self.dataset(sources, choices)
        return make_plan(dataset, choices, labelled=bool(edits.get("labels")))

    def cells(self, plan: Plan) -> Job[tuple[list[Cells], RowIds]]:
        """Each criterion's cells and the rows' ids, for the latest plan."""
        return (yield from self._counted(plan))[:2]

    def analysis(self, sources: Sequence[Source], choices: Choices, edits: Edits) -> Job[Analysis]:
        """The rows with their ratings. They may have no judge, no labels, or neither."""
        plan = yield from self.plan(sources, choices, edits)
        found, ids, systems = yield from self._counted(plan)
        roster = systems.roster if systems else None
        parts = yield from self.parts(plan, edits)
        shared = yield from self._step("overlap", plan.split, lambda: overlap(plan, parts))
        keys = criterion_keys(plan.criteria, edits)
        criteria = [*plan.criteria, *(Criterion(key, [], []) for key in keys[len(found) :])]
        threshold = choices.get("threshold")

        def give_meanings() -> Job[list[tuple[Edited, Cutter]]]:
            rows = yield from ids.rows(edited_rows(edits), len(found[0].tally.codes))
            cells = [*found, *(unrated_cells(found[0].tally) for _ in keys[len(found) :])]
            made = []
            for key, criterion, own in zip(keys, criteria, cells, strict=True):
                edited = with_edits(own, key, edits, rows)
                whole = with_authors(criterion, edited, threshold)
                meanings = yield from interpret(whole, edited.cells)
                made.append((edited, Cutter(meanings)))
            return made

        key = meanings_key(plan), keys, edits_key(edits)
        made = yield from self._step("meanings", key, give_meanings)
        checks = [
            Check(with_authors(criterion, edited, threshold), cutter, key)
            for key, criterion, (edited, cutter) in zip(keys, criteria, made, strict=True)
        ]
        if any(label["chosen"] == "by-judge" for label in edits.get("labels", ())):
            choices = {"sample": "by-judge", **choices}
        whole = Analysis(plan, ids, choices, checks[: len(found)], roster, checks[len(found) :])
        return whole._replace(overlap=shared).divided(parts) if parts else whole

    def parts(self, plan: Plan, edits: Edits) -> Job[bytes]:
        """Each row's side of the split. Empty where there is no test set."""
        found, ids = yield from self.cells(plan)
        lock, rows = edits.get("split"), len(found[0].tally.codes)
        key = plan.split, lock and {**lock, "scored": None}
        return (yield from self._step("parts", key, lambda: parts_of(plan, ids, lock, rows)))

    def _counted(self, plan: Plan) -> Job[tuple[list[Cells], RowIds, RosterReader | None]]:
        def count() -> Job[tuple[list[Cells], RowIds, RosterReader | None]]:
            systems = RosterReader(plan.dataset.table, plan.systems) if plan.systems else None
            found: list[Cells] = []
            for criterion in plan.criteria:
                found.append((yield from read_cells(plan, criterion, None if found else systems)))
            repeats = plan.item is None and bool(systems or found[0].tally.repeated)
            return found, RowIds(plan.dataset, plan.id, repeats=repeats), systems

        return self._step("cells", cells_key(plan), count)

    def _step(self, name: str, key: object, make: Callable[[], Job[Result]]) -> Job[Result]:
        if name not in self._made or self._made[name][0] != key:
            # Dropped first, since the old results would double the memory that the new ones need.
            for stale in _STEPS[_STEPS.index(name) :]:
                self._made.pop(stale, None)
            made = yield from make()
            self._made[name] = key, made
        result: Result = self._made[name][1]
        return result
