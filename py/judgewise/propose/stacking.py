"""Whether several sources are more rows of one table."""

from collections.abc import Sequence

from judgewise.base.jobs import Job
from judgewise.propose.clues import clue, names_rows
from judgewise.propose.draft import RecipeDraft
from judgewise.recipe.recipe import SourceRecipe
from judgewise.shape.dataset import Part, Source
from judgewise.shape.opening import Tables
from judgewise.shape.profiles import Profile
from judgewise.shape.row_ids import keys_of


def propose_stack(
    draft: RecipeDraft, tables: Tables, sources: Sequence[Source], entries: Sequence[SourceRecipe]
) -> Job[bool]:
    added = {said["adds"] == "rows" for said in draft.entries if "adds" in said}
    if added or "stack" in draft.choices or not entries[1:] or not draft.is_open:
        return True in added or (not added and draft.choices.get("stack", False))
    parts = []
    for source, entry in zip(sources, entries, strict=True):
        parts.append((yield from tables.shaped(source, entry)))
    if any("on" in said for said in draft.entries) or not _have_one_shape(parts):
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


def _have_one_shape(parts: Sequence[Part]) -> bool:
    """Whether each has the same columns, and among them both sides."""
    own = [
        [c for c in part.columns if c.within is None and c.content_type != "nothing"]
        for part in parts
    ]
    shapes = {
        frozenset(c.name.strip().casefold() for c in p.columns if c.within is None) for p in parts
    }

    def has_both_sides(columns: Sequence[Profile]) -> bool:
        rating = [c for c in columns if c.could_rate and not names_rows(c)]
        if not parts[0].table.has_header:
            return len([c for c in rating if c.at < 2 and not c.unique and len(c.labels) > 1]) == 2
        sides = {
            c.declared_role or clue(c.stem).side
            for c in rating
            if c.declared_role or clue(c.stem).side
        }
        return len(rating) > 1 and sides not in ({"human"}, {"judge"})

    return len(shapes) == 1 and all(map(has_both_sides, own))
