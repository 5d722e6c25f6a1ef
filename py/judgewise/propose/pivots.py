"""Whether a source's lines are pivoted, or merged into one row for each item."""

from collections.abc import Sequence
from typing import Any

from judgewise.base.wording import quoted
from judgewise.propose import long_tables
from judgewise.propose.clues import clue, named, names_rows
from judgewise.propose.draft import RecipeDraft, as_list, is_settled
from judgewise.propose.names import words
from judgewise.recipe.choices import SourceChoices
from judgewise.recipe.recipe import EACH, SourceRecipe
from judgewise.shape.dataset import Part
from judgewise.shape.profiles import Profile, found_in


def propose_pivot(
    draft: RecipeDraft,
    part: Part,
    given: SourceChoices,
    entry: SourceRecipe,
    keys: list[Profile] | None,
) -> None:
    """`keys` are the columns that the user chose to name each item, if any."""
    raters, criteria, labels = (
        draft.chosen(part.columns, given, key) for key in ("rater", "criterion", "label")
    )
    rater, criterion = (found[0] if found else None for found in (raters, criteria))
    lines, is_said = long_tables.lines_of(part), bool(rater or criterion or labels)
    is_open = not is_settled(given) and not any(
        c.declared_role in ("human", "judge") for c in part.columns
    )
    is_wide = _names_both_sides(draft, part)
    if is_open and raters is None and not labels and not is_wide:
        rater = long_tables.rater_column(lines)
    if is_open and criteria is None and (rater or not is_wide or draft.entries[1:]):
        criterion = _criterion(draft, lines, keys, rater)
    if not (rater or criterion or labels):
        if given.get("merge") or ("merge" not in given and is_open and _merges(draft, part, keys)):
            entry["merge"] = True
        return

    if EACH in entry["id"] or is_settled(given):
        keys = [*part.id]
    keys = keys or long_tables.item_keys(lines, rater, criterion)
    labels = labels or _labels(draft, lines, keys, rater, criterion)
    entry["id"] = [part.key_of(column) for column in keys]
    if given.get("numbered"):
        entry["numbered"] = True
    if rater:
        entry["rater"] = part.key_of(rater)
    if criterion:
        entry["criterion"] = part.key_of(criterion)
    if labels:
        entry["label"] = [part.key_of(column) for column in labels]
    guessed = [c for c, said in ((rater, raters), (criterion, criteria)) if c and not said]
    if guessed and not _is_plainly_long(rater, guessed, labels, is_said=is_said):
        each = " and ".join(quoted(column.name) for column in guessed)
        draft.doubt("long", f"Does each item have a line for each {each}?")


def _criterion(
    draft: RecipeDraft,
    lines: long_tables.LongTableSample,
    keys: Sequence[Profile] | None,
    rater: Profile | None,
) -> Profile | None:
    """The column of criteria, unless it names the items or their groups."""
    found = long_tables.criterion_column(lines)
    if not found or draft.choices.get("by") == found.name:
        return None
    keys = keys or long_tables.item_keys(lines, rater, found)
    return found if keys and found not in keys and lines.varies(found, keys) else None


def _merges(draft: RecipeDraft, part: Part, keys: Sequence[Profile] | None) -> bool:
    if not part.id or part.id[0].unique:
        return False
    are_apart = long_tables.are_on_different_lines(long_tables.lines_of(part), part.id)
    if are_apart and not keys:
        draft.doubt("merge", f"Are the lines of one {quoted(part.id[0].name)} one item?")
    return are_apart


def _names_both_sides(draft: RecipeDraft, part: Part) -> bool:
    """Whether the user has named a column of the table as it stands for each side."""
    choices: Any = draft.choices
    sides = (choices.get(side, ()) for side in ("human", "judge"))
    return all(any(found_in(part.columns, name) for name in names) for names in sides)


def _labels(
    draft: RecipeDraft,
    lines: long_tables.LongTableSample,
    keys: Sequence[Profile],
    rater: Profile | None,
    criterion: Profile | None,
) -> list[Profile]:
    if not keys and not rater:
        return [column for column in lines.columns if column != criterion]
    found = long_tables.label_columns(lines, keys, rater, criterion)
    if rater:
        return found
    # With no rater to part them, every side's ratings and reasons follow their criterion.
    said = [n for side in ("human", "judge") for n in as_list(draft.choices.get(side))]
    found += [column for name in said for column in found_in(lines.columns, name)]
    for column in lines.columns:
        is_rating = column.could_rate and clue(column.stem).side and not names_rows(column)
        if column not in (*keys, criterion) and (is_rating or named(column) == "reason"):
            found.append(column)
    return sorted({*found})


def _is_plainly_long(
    rater: Profile | None, guessed: Sequence[Profile], labels: Sequence[Profile], *, is_said: bool
) -> bool:
    """Whether it is the usual item, rater and label. The raters' own names must still be plain."""
    is_usual = rater is not None and words(rater.stem)[0] in ("rater", "annotator")
    return (is_said or is_usual) and len(labels) == 1 and (is_usual or rater not in guessed)
