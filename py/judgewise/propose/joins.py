"""How a later source's rows meet the first source's, and what speaks against that."""

from collections.abc import Iterator, Sequence

from judgewise.base.jobs import Job
from judgewise.base.wording import LOST_ZEROS, counted, listed, quoted
from judgewise.propose.clues import is_called, named, names_rows
from judgewise.propose.draft import RecipeDraft, as_list, is_settled
from judgewise.propose.keys import chosen_keys, likeliest_keys
from judgewise.propose.names import group
from judgewise.propose.overlap import FIRST, LATER, ColumnPair, Overlap
from judgewise.recipe.choices import SourceChoices
from judgewise.recipe.recipe import SourceRecipe
from judgewise.shape.dataset import Part, Source
from judgewise.shape.join import has_lost_zeros, row_id_column
from judgewise.shape.lines import all_rows
from judgewise.shape.opening import Tables
from judgewise.shape.profiles import Profile, found_in, same_name
from judgewise.shape.row_ids import id_key


def propose_join(
    draft: RecipeDraft,
    tables: Tables,
    sources: Sequence[Source],
    entries: Sequence[SourceRecipe],
    at: int,
) -> Job[None]:
    """Fill in the `on` of the entry at that place."""
    first = yield from tables.held(sources[0], entries[0])
    later = yield from tables.held(sources[at], entries[at])
    said, ours = draft.entries[at], [*first.columns, row_id_column(first)]
    pairs = [(draft.find(ours, [a]), draft.find(later.columns, [b])) for a, b in said.get("on", ())]
    keys = [(a[0], b[0]) for a, b in pairs if a and b]
    if "on" not in said or len(keys) < len(pairs):
        rows = (yield from all_rows(first.table)), (yield from all_rows(later.table))
        ids = _chosen_id(first, draft.entries[0]), _chosen_id(later, said)
        keys = _proposed_keys(draft, Overlap((first, later), rows), ids)
    entries[at]["on"] = [
        [first.key_of(a) if a in first.columns else a.name, later.key_of(b)] for a, b in keys
    ]


def _chosen_id(part: Part, said: SourceChoices) -> list[Profile]:
    names = [] if is_settled(said) else as_list(said.get("id"))
    return [column for name in names for column in found_in(part.columns, name)[:1]]


def _proposed_keys(
    draft: RecipeDraft, overlap: Overlap, ids: Sequence[Sequence[Profile]]
) -> list[ColumnPair]:
    """With no keys, the rows meet in order."""
    first, later = overlap.parts
    file = quoted(later.source.name) if later.source.name else "the later file"
    names = as_list(draft.choices.get("id"))
    chosen = chosen_keys(overlap, names, ids)
    keys = likeliest_keys(overlap, chosen)
    # To name two of a file's ids, each of which would do alone, is to choose neither.
    whole_ids = {c for name in names for c in found_in(later.columns, name) if c.unique}
    is_chosen = bool(chosen) and keys[: len(chosen)] == chosen
    is_chosen = is_chosen and whole_ids <= {key[LATER] for key in keys}
    ours, theirs = map(len, overlap.rows)
    is_unordered = first.table.unordered or later.table.unordered
    can_be_in_order = ours == theirs and not is_unordered
    if keys and _are_one_apart(overlap, keys):
        in_order = can_be_in_order and not is_chosen and all(column.counted for column in keys[0])
        text = f"One file counts its {quoted(keys[0][LATER].name)} from 0, and one from 1."
        question = "Are their rows in the same order?" if in_order else "Do they match as written?"
        draft.doubt("join", f"{text} {question}")
        return [] if in_order else keys
    if keys:
        if doubt := next(_doubts(overlap, keys, file, is_chosen=is_chosen), None):
            draft.doubt("join", doubt)
        return keys
    text = f"No id of {file} is in the first file"
    if can_be_in_order:
        draft.doubt("join", f"{text}. Are their rows in the same order?")
        return []
    cause = (
        "These results come in any order, so the labels need their “custom_id” or “id”."
        if is_unordered
        else f"{text}, and it has {counted(theirs, 'row')} against {ours:,}."
    )
    draft.doubt("join", f"{cause} Which columns name the same rows in both?")
    # Nothing matches by these, which shows, where a refusal would leave no way to choose.
    return [(next(iter(first.id), row_id_column(first)), next(iter(later.id), later.columns[0]))]


def _are_one_apart(overlap: Overlap, keys: Sequence[ColumnPair]) -> bool:
    ours, theirs = (overlap.distinct(side, keys) for side in (FIRST, LATER))
    return len(ours) == len(theirs) and ours ^ theirs == {"0", str(len(ours))}


def _doubts(
    overlap: Overlap, keys: Sequence[ColumnPair], file: str, *, is_chosen: bool
) -> Iterator[str]:
    """The gravest first."""
    own, other = zip(*keys, strict=True)
    our_names, names = (listed([quoted(c.name) for c in side]) for side in (own, other))
    matched = overlap.matched(keys)
    if overlap.share(keys) < 0.5 and not (is_chosen and matched):
        ours, theirs = (overlap.distinct(side, keys) for side in (FIRST, LATER))
        zeros = has_lost_zeros(ours - theirs, theirs - ours)
        cause = LOST_ZEROS if zeros else "Do these name the same rows?"
        yield (
            f"The first file's {our_names} matches {matched:,} of the "
            f"{counted(len(theirs), 'value')} of {names} in {file}. {cause}"
        )
    yield from _rows_that_differ(overlap, keys, file, is_chosen=is_chosen)
    if is_chosen:
        return
    is_declared = any(column.declared_role for column in (*own, *other))
    has_names = overlap.parts[FIRST].table.has_header and all(same_name(*pair) for pair in keys)
    if not is_declared and not has_names:
        yield f"Should {file} be joined by its {names} to the first file's {our_names}?"
    if all(column.counted for column in (*own, *other)):
        for rival in overlap.candidates(LATER):
            is_id = rival not in other and names_rows(rival) and rival.unique
            if is_id and 2 * overlap.matched([(own[0], rival)]) > matched:
                yield f"Are the rows of {file} named by {names}, and not by {quoted(rival.name)}?"


def _rows_that_differ(
    overlap: Overlap, keys: Sequence[ColumnPair], file: str, *, is_chosen: bool
) -> Iterator[str]:
    """Rows that match should have the same question, answer and further ids."""
    twins = [(a, b) for a, b in overlap.twins(keys) if not a.declared_role]
    met = overlap.met(keys) if twins else []
    for a, b in twins:
        # Beside the id that the user chose, other numbers of the rows may well differ.
        is_id = a.unique and named(a) in ("id", None) and not (a.counted and is_chosen)
        if is_called(a, *group("subject")) or (is_id and 2 * overlap.matched([(a, b)]) > len(met)):
            cells = [(x[a.at], y[b.at]) for x, y in met if x[a.at] and y[b.at]]
            differ = sum(x != y and id_key(x).split() != id_key(y).split() for x, y in cells)
            if 10 * differ > len(cells):
                yield (
                    f"In {differ:,} of the {counted(len(cells), 'row')} that match, "
                    f"{quoted(a.name)} is different in {file}. Are they the same results?"
                )
