"""Earlier choices, as a complete Recipe."""

from collections.abc import Sequence
from typing import Any, cast

from judgewise.base.jobs import Job
from judgewise.migrate.choices import pinned
from judgewise.migrate.stored import Stored, parted
from judgewise.propose.proposal import each_source, propose
from judgewise.recipe.choices import Choices, Recipe
from judgewise.shape.dataset import Source
from judgewise.shape.opening import Tables


def kept_recipe(
    tables: Tables, sources: Sequence[Source], stored: Stored, *, lenient: bool = False
) -> Job[Choices | None]:
    """None unless every source has `kept`, since 1.1 used it only then."""
    own, kept = parted(stored)
    if len(kept) != len(each_source(own, len(sources))):
        return None
    choices = yield from pinned(tables, sources, own, kept)
    found = yield from propose(tables, sources, choices, lenient=lenient)
    # 1.1 had neither, so one that would need asking about is left out.
    unsure: Any = {d.code: False for d in found.doubts if d.code in ("cluster", "weight")}
    return as_released(found.recipe | unsure)


def as_released(recipe: Recipe) -> Choices:
    """Judges that each had a source were versions of one, and no others were."""
    raters: list[Any] = recipe["raters"]
    judges = [r for r in raters if r["side"] == "judge" and "swapped_of" not in r]
    are_versions = len({judge["source"] for judge in judges}) == len(judges) > 1
    for number, judge in enumerate(judges, start=1):
        judge.pop("version", None)
        judge |= {"version": number} if are_versions else {}
    for rater in raters:
        # These only kept other meanings from being proposed.
        for key in [key for key in ("flip", "same") if not rater.get(key, True)]:
            del rater[key]
    return cast(Choices, recipe)
