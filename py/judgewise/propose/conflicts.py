"""Whether so many of a rater's repeats conflict that they may be separate runs."""

from collections.abc import Sequence

from judgewise.base.wording import quoted
from judgewise.propose.draft import is_settled
from judgewise.propose.given import Given
from judgewise.recipe.recipe import RaterRecipe
from judgewise.shape.profiles import found_in

# Two runs of a judge that is right 97 times in 100 conflict on more items than this.
_FEW = 0.05


def doubt_conflicts(given: Given, raters: Sequence[RaterRecipe]) -> None:
    """To leave out many conflicting repeats would keep only the easy items."""
    for rater in (r for r in raters if "column" in r):
        for at in _sources(given, rater):
            said, part = given.draft.entries[at], given.dataset.parts[at]
            if not part.conflicts or is_settled(said) or "on" in said:
                continue
            for column in found_in(part.columns, rater["column"])[:1]:
                conflicts = len(part.conflicts.get(column.at, ()))
                sizes = (block.size for block in part.table.rows.blocks([column.at]))
                if conflicts > 2 and conflicts > _FEW * sum(sizes):
                    given.draft.doubt(
                        "repeats",
                        f"{quoted(part.source.name)} has several lines for {conflicts:,} ids, "
                        f"which differ in {quoted(column.name)}. Should those be left out, though "
                        "they may be the hard ones? If they are separate runs, make the column "
                        "that tells them apart an id too.",
                    )


def _sources(given: Given, rater: RaterRecipe) -> Sequence[int]:
    return range(len(given.entries)) if given.dataset.stacked else [given.source_of(rater)]
