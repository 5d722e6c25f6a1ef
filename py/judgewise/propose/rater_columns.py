"""Which columns are raters: those that the user named, and the likeliest for a side with none."""

from collections.abc import Sequence
from typing import Any, cast

from judgewise.base.wording import listed, quoted
from judgewise.propose.clues import Strength, clue
from judgewise.propose.crash_signs import is_a_sign
from judgewise.propose.criteria import paired_off
from judgewise.propose.draft import as_list, is_settled
from judgewise.propose.given import Given
from judgewise.propose.meanings import holds_sets
from judgewise.propose.pairs import plainly_of_systems
from judgewise.propose.plain import doubts_about
from judgewise.propose.sides import (
    OTHER,
    SIDES,
    Candidate,
    candidates,
    pick,
    ranked,
    score,
)
from judgewise.propose.swapped import is_named_as_swapped
from judgewise.recipe.recipe import EACH, FILE, Side
from judgewise.shape.profiles import Profile, found_in

_ADDED: dict[str, Side] = {"labels": "human", "version": "judge", "judge": "judge"}


_USES = ("by", "by_length", "system", "split", "cluster", "weight", "input", "confidence")


def rater_columns(given: Given, *, labelled: bool) -> dict[Side, list[Profile]]:
    """`labelled` says that a person has given labels outside the files."""
    taken: dict[Side, list[Profile]] = {
        side: [
            *(c for c, r in given.records.items() if r["side"] == side and "swapped_of" not in r),
            *(column for column in given.having(side) if column not in given.records),
        ]
        for side in SIDES
    }
    if not given.draft.is_open:
        return taken
    _fill(given, taken, labelled=labelled)
    return {side: _without_blanks(given, columns) for side, columns in taken.items()}


def _fill(given: Given, taken: dict[Side, list[Profile]], *, labelled: bool) -> None:
    """Propose columns for each side that is open, and in each file that was added for a side."""
    draft, free = given.draft, _free_columns(given)
    added = {
        at: _ADDED[entry["adds"]]
        for at, entry in enumerate(draft.entries)
        if entry.get("adds") in _ADDED and not is_settled(entry) and not given.dataset.stacked
    }
    own = [c for c in free if c.column.source not in added and _is_open(given, c.column)]
    sides = [side for side in SIDES if not taken[side] and side not in draft.choices]
    if len(sides) == 2 and _opens_with_ratings(given, own):
        taken |= {"human": [own[0].column], "judge": [own[1].column]}
        sides = []
    picked: dict[Side, list[Candidate]] = {side: [] for side in SIDES}
    awaited = labelled or "checked" in draft.choices
    for source, side in added.items():
        if not any(column.source == source for column in taken[side]):
            its = [c for c in free if c.column.source == source]
            picked[side] += _in_added_file(given, its, side, taken[OTHER[side]])
    # The side with the plainer name goes first, and the other is matched to it.
    for side in sorted(sides, key=lambda side: -max((score(c, side) for c in own), default=0)):
        partners = [*taken[OTHER[side]], *(c.column for c in picked[OTHER[side]])]
        rest = [c for c in own if c.column not in partners]
        # Nobody needs to be found where a side has its ratings, or people alone were chosen.
        if picked[side] or (awaited if side == "human" else len(taken["human"]) > 1):
            rest = [c for c in rest if c.strength_for(side) >= Strength.USUAL]
        picked[side][:0] = pick(rest, side, partners)
    _take(given, taken, picked, own)


def _free_columns(given: Given) -> list[Candidate]:
    """The columns that have no other use, and could hold ratings."""
    dataset, choices = given.dataset, cast(Any, given.draft.choices)
    names = [name for key in _USES for name in as_list(choices.get(key) or None)]
    used = {column for name in names for column in found_in(dataset.columns, name)}
    used |= {*given.roles, *given.records, *dataset.id, *plainly_of_systems(dataset.columns)}
    keys = {(0, key.at) for match in dataset.matches for key, _ in match.keys}
    used |= {column for column in dataset.columns if (column.source, column.own_at) in keys}
    people = [*given.having("human"), *(c for c in dataset.columns if clue(c.stem).side == "human")]
    sets = [c for c in dataset.columns if c.has_ratings_inside or c.holds_lists]
    sets = [column for column in sets if holds_sets(dataset, column)]
    columns = [
        column
        for column in dataset.columns
        if column not in used and column.stem not in (EACH, FILE) and not is_a_sign(column, people)
        if column.could_rate
        or column in sets
        or (clue(column.stem).strength >= Strength.USUAL and column.content_type == "nothing")
        or (clue(column.stem).strength == Strength.EXACT and not column.holds_lists)
        or column.declared_role in SIDES
        if all(column.within != whole.at for whole in sets)
        if column in sets or not (column.has_ratings_inside and column.content_type == "labels")
        if not is_named_as_swapped(column, dataset.columns)
    ]
    pivots = {at: entry.get("rater", "") for at, entry in enumerate(given.entries)}
    return candidates(dataset, columns, pivots)


def _is_open(given: Given, column: Profile) -> bool:
    return given.dataset.stacked or not is_settled(given.draft.entries[column.source])


def _opens_with_ratings(given: Given, free: Sequence[Candidate]) -> bool:
    """Whether this is a paste with no header, of labels and then verdicts."""
    dataset = given.dataset
    first = [c.column.at for c in free[:2] if c.column.counted < 3]
    is_alone = not any(c.column.source for c in free)
    if dataset.parts[0].table.has_header or not is_alone or first != [0, 1]:
        return False
    left, right = (candidate.column for candidate in free[:2])
    is_an_id = left.unique and left.content_type == "labels" and len(left.labels - right.labels) > 2
    return not is_an_id


def _in_added_file(
    given: Given, its: Sequence[Candidate], side: Side, partners: Sequence[Profile]
) -> list[Candidate]:
    """The user has said whose ratings the file holds, so its only ratings need no usual name."""
    if any(c.side == side for c in its):
        # Beside unchanged verdicts, mended labels are still no judge's.
        its = [c for c in its if c.side != OTHER[side]]
    new = [c for c in its if c.column.copy_of is None and c.column.could_rate] or its
    unnamed = [c if c.side == side else c._replace(side=None, strength=Strength.NONE) for c in new]
    likely = ranked(unnamed, side, partners) or unnamed
    if len(likely) == 1:
        return [likely[0]._replace(side=side, strength=Strength.DECLARED)]
    if not (found := pick(its, side, partners) or pick(unnamed, side, partners)):
        given.draft.doubt("columns", "Which column of the added file holds its ratings?")
    return found


def _take(
    given: Given,
    taken: dict[Side, list[Profile]],
    picked: dict[Side, list[Candidate]],
    free: Sequence[Candidate],
) -> None:
    both = {side: [*taken[side], *(c.column for c in picked[side])] for side in SIDES}
    criteria = paired_off(given.dataset, both["human"], both["judge"])
    rest = [c for c in free if c.column not in criteria and c.column.copy_of is None]
    for side in SIDES:
        paired = [c for c in picked[side] if criteria[c.column] is not None or given.records]
        if alone := [quoted(c.column.name) for c in picked[side] if c not in paired]:
            text = f"Can {listed(alone, most=4)} be left out? The other side rated no such thing."
            given.draft.doubt("columns", text)
        for text in doubts_about(side, paired, both[OTHER[side]], criteria, rest):
            given.draft.doubt("columns", text)
        taken[side] += [c.column for c in paired]


def _without_blanks(given: Given, columns: Sequence[Profile]) -> list[Profile]:
    """An empty column only held the place of the ratings that a later file has brought."""

    def is_blank(column: Profile) -> bool:
        blocks = given.dataset.table.rows.blocks([column.at])
        return column.content_type == "nothing" and not any(any(block.cells[0]) for block in blocks)

    last = max((c.source for c in columns if c not in given.records), default=0)
    return [c for c in columns if c.source >= last or c in given.roles or not is_blank(c)]
