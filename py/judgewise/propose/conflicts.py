"""Whether so many of a rater's repeats conflict that they may be separate runs."""

from collections.abc import Sequence

from judgewise.base.wording import quoted
from judgewise.propose.draft import is_settled
from judgewise.propose.given import Given
from judgewise.read.table import CONFLICT
from judgewise.recipe.recipe import RaterRecipe
from judgewise.shape.dataset import Part
from judgewise.shape.profiles import found_in

# Two runs of a judge that is right 97 times in 100 conflict on more items than this.
_FEW = 0.05
_ONE_MORE_ID = "make the column that tells them apart an id too."


def doubt_conflicts(given: Given, raters: Sequence[RaterRecipe]) -> None:
    """To leave out many conflicting repeats would keep only the easy items."""
    for rater in (r for r in raters if "column" in r):
        for at in _sources(given, rater):
            said, part = given.draft.entries[at], given.dataset.parts[at]
            if is_settled(said) or (part.conflicts and "on" in said):
                continue
            for column in found_in(part.columns, rater["column"])[:1]:
                conflicts = _conflicts(part, column.at)
                sizes = (block.size for block in part.table.rows.blocks([column.at]))
                if conflicts > 2 and conflicts > _FEW * sum(sizes):
                    given.draft.doubt(
                        "repeats" if part.conflicts else "exported-repeats",
                        f"{quoted(part.source.name)} has several lines for {conflicts:,} ids, "
                        f"which differ in {quoted(column.name)}. Should those be left out, though "
                        "they may be the hard ones? If they are separate runs, "
                        + (_ONE_MORE_ID if part.conflicts else "export one run at a time."),
                    )


def _conflicts(part: Part, at: int) -> int:
    """In a tool's export, its reader has already made one cell of the repeats."""
    if any(note.code == "conflicting-ratings" for note in part.table.notes) and not part.conflicts:
        return sum(block.cells[0].count(CONFLICT) for block in part.table.rows.blocks([at]))
    return len(part.conflicts.get(at, ()))


def _sources(given: Given, rater: RaterRecipe) -> Sequence[int]:
    return range(len(given.entries)) if given.dataset.stacked else [given.source_of(rater)]
