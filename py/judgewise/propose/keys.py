"""The columns that are likeliest to join a later source to the first."""

from collections.abc import Sequence

from judgewise.propose.clues import names_rows
from judgewise.propose.overlap import FIRST, LATER, MOST_TRIED, ColumnPair, Overlap, is_key
from judgewise.recipe.choices import ColumnName
from judgewise.shape.join import row_id_column
from judgewise.shape.profiles import Profile, found_in, same_name


def chosen_keys(
    overlap: Overlap, names: Sequence[ColumnName], ids: Sequence[Sequence[Profile]]
) -> list[ColumnPair]:
    """The keys that the user chose: by `names` for all files, or as each source's own `ids`."""
    # An id that is chosen in one file is looked for under the same name in the other.
    names = [*names, *(column.name for own in ids for column in own)]
    ours, theirs = (
        list(own or dict.fromkeys(c for name in names for c in found_in(part.columns, name)))
        for own, part in zip(ids, overlap.parts, strict=True)
    )
    if ours and len(theirs) != len(ours):
        theirs = theirs or [*overlap.parts[LATER].id]
        ours = [a for a in ours if any(same_name(a, b) for b in theirs)] or ours
    elif theirs and not ours:
        ours = [*overlap.parts[FIRST].id]
    return list(zip(ours, theirs, strict=False))


def likeliest_keys(overlap: Overlap, chosen: list[ColumnPair]) -> list[ColumnPair]:
    if keys := chosen if overlap.matched(chosen) else _best_pair(overlap):
        return _with_further_keys(overlap, keys)
    # Ids that match nothing are still likelier than the rows' order.
    return chosen or list(zip(*(part.id for part in overlap.parts), strict=False))[:1]


def _best_pair(overlap: Overlap) -> list[ColumnPair]:
    row_ids = row_id_column(overlap.parts[FIRST])
    ours, theirs = [*overlap.candidates(FIRST), row_ids], overlap.candidates(LATER)
    shares = {(a, b): overlap.share([(a, b)]) for a in ours for b in theirs}
    usable = [p for p, share in shares.items() if share > (0 if same_name(*p) else 0.5)]
    # Any two columns that count their rows overlap.
    usable = [p for p in usable if same_name(*p) or not (p[0].counted and p[1].counted)] or [
        p for p in usable if all(map(names_rows, p))
    ]

    def rank(pair: ColumnPair) -> tuple[int, ...]:
        ids = (c in part.id or names_rows(c) for c, part in zip(pair, overlap.parts, strict=True))
        rivals = (overlap.matched([p]) for p in usable if p[1] == pair[1] and p != pair)
        return (
            # Verdicts on rows that we exported come back under the rows' own ids.
            pair[0] == row_ids and overlap.matched([pair]) > max(rivals, default=0),
            pair[0] != row_ids,
            same_name(*pair),
            sum(ids),
            # A tool's own numbering overlaps any other by chance, so the user's ids come first.
            -sum(column.declared_role == "id" for column in pair),
            overlap.matched([pair]),
        )

    good = [pair for pair in usable if 2 * shares[pair] >= max(shares[p] for p in usable)]
    return [max(good, key=rank)] if good else []


def _with_further_keys(overlap: Overlap, keys: list[ColumnPair]) -> list[ColumnPair]:
    """The keys, and more where a question's id comes once for each model that answered it."""
    # A name, such as the model's, is a surer key than a text.
    twins = sorted(
        overlap.twins(keys), key=lambda p: (not is_key(p[0]), p[0].content_type == "text")
    )
    for pair in twins[:MOST_TRIED]:
        more = [*keys, pair]
        parts_rows = any(
            (before := len(overlap.distinct(side, keys))) < len(overlap.rows[side])
            and before < len(overlap.distinct(side, more))
            for side in (FIRST, LATER)
        )
        kept = 0.5 if is_key(pair[0]) or overlap.leads(FIRST, pair[0]) else 0.9
        if parts_rows and overlap.matched(more) >= kept * overlap.matched(keys):
            keys = more
    return keys
