"""The pipeline: Sources, a Recipe with its Dataset, a Plan, Cells, Meanings, and an Analysis.

A step is done again only when what it is made from has changed.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from judgewise.base.jobs import Job
from judgewise.load.plan import Criterion, Plan
from judgewise.load.planning import make_plan
from judgewise.propose.proposal import Proposal, propose
from judgewise.propose.raters import Labelling
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.authors import Edited, unrated_cells, with_authors, with_edits
from judgewise.ratings.cells import Cells, cells_key, read_cells, with_survey
from judgewise.ratings.edits import (
    Edits,
    criterion_keys,
    edited_rows,
    edits_key,
    labelled_criteria,
    quoted_for,
    row_labels,
    without_rows,
)
from judgewise.ratings.fingerprints import unmatched
from judgewise.ratings.jury import juries
from judgewise.ratings.meanings import interpret, meanings_key
from judgewise.ratings.outdated import without_outdated
from judgewise.ratings.quotations import with_quotations
from judgewise.ratings.roster import RosterReader
from judgewise.ratings.split import overlap, parts_of
from judgewise.ratings.standing import all_seen, of_judges, set_aside_notes, standing
from judgewise.ratings.thresholds import Cutter
from judgewise.recipe.choices import Choices, Settings
from judgewise.shape.dataset import Source
from judgewise.shape.opening import Tables
from judgewise.shape.row_ids import RowIds

Result = TypeVar("Result")

_STEPS = ("cells", "parts", "overlap", "quoted", "meanings", "jury")


class Session:
    def __init__(self, *, lenient: bool = False) -> None:
        """`lenient` suits the page, where a choice may outlive its column."""
        self._lenient = lenient
        self.forget()

    def forget(self) -> None:
        self.tables = Tables()
        self._proposed: tuple[object, Proposal] | None = None
        self._made: dict[str, tuple[object, Any]] = {}

    def proposal(self, sources: Sequence[Source], choices: Choices, edits: Edits) -> Job[Proposal]:
        authors = {(label["author"], label["criterion"]) for label in edits.get("labels", ())}
        labelling = Labelling(labelled_criteria(edits), sorted(authors))
        said = json.dumps({**choices, "vocabulary": None})
        key = [(source.key, source.name) for source in sources], said, labelling
        if not self._proposed or self._proposed[0] != key:
            self._proposed = None
            made = yield from propose(
                self.tables, sources, choices, labelling, lenient=self._lenient
            )
            self._proposed = key, made
        return self._proposed[1]

    def plan(self, sources: Sequence[Source], choices: Choices, edits: Edits) -> Job[Plan]:
        """The Plan of the proposed Recipe, whatever doubts there are about it."""
        recipe, _, dataset = yield from self.proposal(sources, choices, edits)
        return make_plan(dataset, recipe, choices.get("vocabulary", {}))

    def cells(self, plan: Plan) -> Job[tuple[list[Cells], RowIds]]:
        """Each criterion's cells and the rows' ids, for the latest plan."""
        return (yield from self._counted(plan))[:2]

    def analysis(self, sources: Sequence[Source], choices: Choices, edits: Edits) -> Job[Analysis]:
        """The rows with their ratings. They may have no judge, no labels, or neither."""
        plan = yield from self.plan(sources, choices, edits)
        found, ids, systems = yield from self._counted(plan)
        roster = systems.roster if systems else None
        aside = yield from unmatched(plan.dataset, ids, len(found[0].tally.codes), all_seen(edits))
        plan = plan._replace(notes=[*plan.notes, *set_aside_notes(edits, aside)])
        edits = standing(edits, aside)
        parts = yield from self.parts(plan, edits)
        shared = yield from self._step("overlap", plan.split, lambda: overlap(plan, parts))
        quotes = edits.get("quotes", {})
        edits["quotes"] = yield from self._step(
            "quoted", (plan.texts, json.dumps(quotes)), lambda: with_quotations(plan, ids, quotes)
        )
        keys = criterion_keys(plan.criteria, edits)
        criteria = [*plan.criteria, *(Criterion(key, key, [], []) for key in keys[len(found) :])]

        def give_meanings() -> Job[list[tuple[Edited, Cutter]]]:
            rows = yield from ids.rows(edited_rows(edits), len(found[0].tally.codes))
            cells = [*found, *(unrated_cells(found[0].tally) for _ in keys[len(found) :])]
            made = []
            for key, criterion, own in zip(keys, criteria, cells, strict=True):
                edited = with_edits(own, key, quoted_for(edits, key, criterion.key), rows)
                whole = with_authors(criterion, edited, plan.recipe)
                meanings = yield from interpret(whole, edited.cells)
                made.append((edited, Cutter(meanings)))
            return made

        key = meanings_key(plan), keys, edits_key(edits)
        made = yield from self._step("meanings", key, give_meanings)
        checks = [
            Check(with_authors(criterion, edited, plan.recipe), cutter, key)
            for key, criterion, (edited, cutter) in zip(keys, criteria, made, strict=True)
        ]
        if plan.recipe.get("jury"):
            alone, cuts = plan, [check.cuts for check in checks]
            judges, checks = yield from self._step("jury", cuts, lambda: juries(alone, checks))
            plan = plan._replace(judges=judges)
        edits = of_judges(edits, {judge.id for judge in plan.judges})
        settings: Settings = plan.recipe
        if any(label["chosen"] == "by-judge" for label in edits.get("labels", ())):
            settings = {"sample": "by-judge", **settings}
        whole = Analysis(plan, ids, settings, checks[: len(found)], roster, checks[len(found) :])
        whole = whole._replace(edits=edits, unmatched=aside)
        parts = shared.parts if shared else parts
        if not parts:
            return whole
        written = {one["row"] for one in (*row_labels(edits), *edits.get("reviews", ()))}
        rows = yield from ids.rows(written, len(parts))
        divided = whole._replace(overlap=shared).divided(parts)
        locked = {row for row, index in rows.items() if divided.hidden(index)}
        return divided._replace(edits=without_rows(edits, locked))

    def confirmed(self, sources: Sequence[Source], choices: Choices, edits: Edits) -> Job[Analysis]:
        """The Analysis of a plain reading. With nobody to ask, any other is refused."""
        proposal = yield from self.proposal(sources, choices, edits)
        if proposal.doubts:
            from judgewise.propose.unconfirmed import unconfirmed

            raise (yield from unconfirmed(self.tables, sources, proposal))
        return (yield from self.analysis(sources, choices, edits))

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
                cells = yield from read_cells(plan, criterion, None if found else systems)
                found.append((yield from without_outdated(plan, criterion, cells)))
            repeats = plan.item is None and bool(systems or found[0].tally.repeated)
            found = yield from with_survey(plan, found)
            return found, RowIds(plan.dataset, repeats=repeats), systems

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
