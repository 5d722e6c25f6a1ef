"""Earlier choices, as a complete Recipe."""

from collections.abc import Sequence
from typing import Any

from judgewise.base.jobs import Job
from judgewise.migrate.choices import pinned
from judgewise.migrate.stored import ADDS, Stored, parted
from judgewise.propose.proposal import Proposal, each_source, propose
from judgewise.propose.raters import Labelling
from judgewise.recipe.choices import Choices
from judgewise.shape.dataset import Source
from judgewise.shape.opening import Tables


def released_recipe(
    tables: Tables,
    sources: Sequence[Source],
    stored: Stored,
    added_as: Sequence[str | None] = (),
    labelling: Labelling = Labelling(),  # noqa: B008
) -> Job[Proposal]:
    """It has doubts only where nothing was kept, and today's proposal is not plain."""
    own, kept = parted(stored)
    choices = yield from pinned(tables, sources, own, kept)
    if choices is own:
        choices = unpinned(own, added_as or [None] * len(sources))
    found = yield from propose(tables, sources, choices, labelling, lenient=bool(added_as))
    judges: list[Any] = [
        r for r in found.recipe["raters"] if r["side"] == "judge" and "swapped_of" not in r
    ]
    # Judges that each had a source were versions of one.
    are_versions = len({judge["source"] for judge in judges}) == len(judges) > 1
    for number, judge in enumerate(judges, start=1):
        judge.pop("version", None)
        judge |= {"version": number} if are_versions else {}
    for rater in found.recipe["raters"]:
        if not rater.get("flip", True):
            del rater["flip"]
        if not rater.get("same", True):
            del rater["same"]
    return found


def unpinned(choices: Choices, added_as: Sequence[str | None]) -> Choices:
    """With nothing kept, the choices are today's short keys. No row was ever made of an item."""
    entries: list[Any] = each_source(choices, len(added_as))
    for entry in entries:
        side = added_as[entry["file"] - 1]
        entry |= {"each": [], **({"adds": ADDS[side]} if side else {})}
    return {**choices, "sources": entries}
