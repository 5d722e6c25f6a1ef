"""Whether several sources are more rows of one table, and if not, which columns join them."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeAlias

from judgewise.base.wording import counted, listed, quoted
from judgewise.propose.clues import Strength, clue, has_word, is_called, named, names_rows
from judgewise.propose.draft import Draft, as_list
from judgewise.propose.names import group
from judgewise.read.table import Row
from judgewise.recipe.recipe import EACH, RECORD
from judgewise.shape.dataset import Part
from judgewise.shape.join import lost_zeros, row_id_column
from judgewise.shape.lines import row_keys
from judgewise.shape.profiles import Profile, found_in, same_name
from judgewise.shape.row_ids import id_key

# A column of the first source, and its partner in a later one.
Pair: TypeAlias = tuple[Profile, Profile]

_MOST_TRIED = 8


def have_one_shape(parts: Sequence[Part]) -> bool:
    """Whether each has the same columns, and among them both sides."""
    own = [[c for c in part.columns if c.within is None and c.holds != "nothing"] for part in parts]
    shapes = {
        frozenset(c.name.strip().casefold() for c in p.columns if c.within is None) for p in parts
    }

    def has_both_sides(columns: Sequence[Profile]) -> bool:
        rating = [c for c in columns if c.could_rate and not names_rows(c)]
        if not parts[0].table.has_header:
            return len([c for c in rating if c.at < 2 and not c.unique and len(c.labels) > 1]) == 2
        sides = {c.role or clue(c.stem).side for c in rating if c.role or clue(c.stem).side}
        return len(rating) > 1 and sides not in ({"human"}, {"judge"})

    return len(shapes) == 1 and all(map(has_both_sides, own))


class KeyFinder:
    """The keys between the first source and a later one, given the rows of both."""

    def __init__(
        self, draft: Draft, parts: tuple[Part, Part], rows: tuple[Sequence[Row], Sequence[Row]]
    ) -> None:
        self._draft, self._parts, self._rows = draft, parts, rows
        self._file = quoted(parts[1].source.name) if parts[1].source.name else "the later file"
        self._keys = cache(lambda side, columns: row_keys(rows[side], columns))
        self._distinct = cache(lambda side, columns: {*self._keys(side, columns)} - {""})

    def propose(self, own_id: Sequence[Profile], first_id: Sequence[Profile]) -> list[Pair]:
        """`own_id` and `first_id` are the ids that the user chose for each source, if any."""
        chosen = self._chosen(own_id, first_id)
        keys = chosen if self._matched(chosen) else self._best()
        keys = self._with_further_keys(keys) if keys else chosen or self._namesakes()
        for text in self._doubts(keys, is_chosen=bool(chosen) and keys[: len(chosen)] == chosen):
            self._draft.doubt("join", text)
            break
        return keys

    def _chosen(self, own_id: Sequence[Profile], first_id: Sequence[Profile]) -> list[Pair]:
        """An id that is chosen in one file is looked for under the same name in the other."""
        names = as_list(self._draft.choices.get("id"))
        names = [*names, *(column.name for column in (*first_id, *own_id))]
        ours, theirs = (
            list(own or dict.fromkeys(c for name in names for c in found_in(part.columns, name)))
            for own, part in zip((first_id, own_id), self._parts, strict=True)
        )
        if ours and len(theirs) != len(ours):
            theirs = theirs or [*self._parts[1].id]
            ours = [a for a in ours if any(same_name(a, b) for b in theirs)] or ours
        elif theirs and not ours:
            ours = [*self._parts[0].id]
        return list(zip(ours, theirs, strict=False))

    def _matched(self, keys: Sequence[Pair]) -> int:
        ours, theirs = zip(*keys, strict=True) if keys else ((), ())
        return len(self._distinct(0, ours) & self._distinct(1, theirs))

    def _candidates(self, side: int) -> list[Profile]:
        part = self._parts[side]
        ids = [c for c in part.columns if c in part.id or names_rows(c) or self._leads(side, c)]
        others = [c for c in part.columns if (c.unique or named(c) == "text") and not _rates(c)]
        found = [c for c in dict.fromkeys([*ids, *others]) if c.name not in (EACH, RECORD)]
        found = [
            c for c in found if c.holds != "nothing" and (c.role != "other" or c.name == "index")
        ]
        return found[:_MOST_TRIED] if part.columns[1:] or not side else []

    def _leads(self, side: int, column: Profile) -> bool:
        """With no header, as in TREC qrels, all but the last column may name the row."""
        part = self._parts[side]
        is_lead = not part.table.has_header and column.at < len(part.columns) - 1
        return is_lead and column.holds != "verdicts" and len(column.labels) > 1

    def _namesakes(self) -> list[Pair]:
        """Ids that match nothing are still likelier than the rows' order."""
        return list(zip(*(part.id for part in self._parts), strict=False))[:1]

    def _best(self) -> list[Pair]:
        own_ids = row_id_column(self._parts[0])
        pairs = [(a, b) for a in [*self._candidates(0), own_ids] for b in self._candidates(1)]
        shared = {pair: self._matched([pair]) for pair in pairs}
        fewest = {
            (a, b): min(len(self._distinct(0, (a,))), len(self._distinct(1, (b,))))
            for a, b in pairs
        }
        # Any column of numbers overlaps another by chance.
        usable = [p for p in pairs if shared[p] and (same_name(*p) or 2 * shared[p] > fewest[p])]
        usable = [p for p in usable if same_name(*p) or not (p[0].counted and p[1].counted)] or [
            p for p in usable if all(map(names_rows, p))
        ]
        most = max((shared[pair] / fewest[pair] for pair in usable), default=0)

        def rank(pair: Pair) -> tuple[object, ...]:
            are_ids = sum(
                c in part.id or names_rows(c) for c, part in zip(pair, self._parts, strict=True)
            )
            # Verdicts on rows that we exported come back under the rows' own ids.
            is_ours = pair[0] == own_ids and all(
                shared[pair] > shared[p] for p in usable if p[1] == pair[1] and p != pair
            )
            # A tool's own numbering overlaps any other by chance, so the user's ids come first.
            return (
                is_ours,
                pair[0] != own_ids,
                same_name(*pair),
                are_ids,
                -sum(c.role == "id" for c in pair),
                shared[pair],
            )

        good = [pair for pair in usable if 2 * shared[pair] / fewest[pair] >= most]
        return [max(good, key=rank)] if good else []

    def _twins(self, keys: Sequence[Pair]) -> list[Pair]:
        """The further columns that both have under one name, and that hold no ratings."""
        first, later = self._parts
        return [
            (a, b)
            for a in first.columns
            for b in later.columns
            if same_name(a, b) and a not in dict(keys) and b not in dict(keys).values()
            if not _rates(a) and not _rates(b) and "other" not in (a.role, b.role)
            if first.table.has_header or self._leads(0, a)
        ]

    def _with_further_keys(self, keys: list[Pair]) -> list[Pair]:
        """The keys, and more where a question's id comes once for each model that answered it."""
        # A name, such as the model's, is a surer key than a text.
        for pair in sorted(
            self._twins(keys), key=lambda p: (not _is_key(p[0]), p[0].holds == "text")
        )[:_MOST_TRIED]:
            before, after = (tuple(zip(*own, strict=True)) for own in (keys, [*keys, pair]))
            repeats = [
                side
                for side in (0, 1)
                if len(self._distinct(side, before[side])) < len(self._rows[side])
            ]
            parts_them = any(
                len(self._distinct(s, after[s])) > len(self._distinct(s, before[s]))
                for s in repeats
            )
            share = 0.5 if _is_key(pair[0]) else 0.9
            if parts_them and self._matched([*keys, pair]) >= share * self._matched(keys):
                keys = [*keys, pair]
        return keys

    def _doubts(self, keys: Sequence[Pair], *, is_chosen: bool) -> Iterator[str]:
        if not keys:
            yield (
                "Batch results come in any order, so the labels need their “custom_id”."
                if any(part.table.unordered for part in self._parts)
                else f"No column of {self._file} names the first file's rows. Is their order alike?"
            )
            return
        own, other = zip(*keys, strict=True)
        ours, theirs = self._distinct(0, own), self._distinct(1, other)
        our_names, names = (listed([quoted(c.name) for c in side]) for side in (own, other))
        matched = len(ours & theirs)
        if 2 * matched < min(len(ours), len(theirs)) and not (is_chosen and matched):
            values = f"{counted(len(theirs), 'value')} of {names} in {self._file}"
            zeros = lost_zeros(ours - theirs, theirs - ours)
            yield f"{matched:,} of the {values} are in {our_names}. {zeros}".strip()
        yield from self._rows_that_differ(keys, is_chosen=is_chosen)
        if is_chosen:
            return
        is_declared = any(column.role for column in (*own, *other))
        has_names = self._parts[0].table.has_header and all(same_name(*pair) for pair in keys)
        if not is_declared and not has_names:
            yield f"Does {names} in {self._file} name the same rows as {our_names}?"
        if len(ours) == len(theirs) and ours ^ theirs == {"0", str(len(ours))}:
            yield f"One file counts its {names} from 0, and one from 1. Are they the same rows?"
        rivals = [b for b in self._candidates(1) if b not in other and names_rows(b) and b.unique]
        for rival in rivals if all(column.counted for column in (*own, *other)) else ():
            if 2 * self._matched([(own[0], rival)]) > matched:
                yield f"Does {names} or {quoted(rival.name)} name the rows of {self._file}?"

    def _rows_that_differ(self, keys: Sequence[Pair], *, is_chosen: bool) -> Iterator[str]:
        own, other = zip(*keys, strict=True)
        partners = dict(zip(self._keys(1, other), self._rows[1], strict=True))
        met = zip(self._keys(0, own), self._rows[0], strict=True)
        pairs = [(row, partners[key]) for key, row in met if key and key in partners]
        for a, b in self._twins(keys):
            # Beside the id that the user chose, other numbers of the rows may well differ.
            is_id = a.unique and named(a) in ("id", None) and not (a.counted and is_chosen)
            if a.role or not (
                is_called(a, *group("subject"))
                or (is_id and 2 * self._matched([(a, b)]) > len(pairs))
            ):
                continue
            cells = [(x[a.at], y[b.at]) for x, y in pairs if x[a.at] and y[b.at]]
            differ = sum(x != y and id_key(x).split() != id_key(y).split() for x, y in cells)
            if 10 * differ > len(cells):
                yield (
                    f"In {differ:,} of the {counted(len(cells), 'row')} that match, "
                    f"{quoted(a.name)} is different in {self._file}. Are they the same results?"
                )


def _is_key(column: Profile) -> bool:
    return names_rows(column) or column.name == EACH


def _rates(column: Profile) -> bool:
    if _is_key(column):
        return False
    whole = column.holds != "numbers" or all(label.isdecimal() for label in column.labels)
    is_named = clue(column.stem).strength >= Strength.USUAL or has_word(column.stem, "rating")
    is_said = column.role in ("human", "judge", "reason") or named(column) in ("count", "reason")
    is_verdict = column.holds in ("verdicts", "replies") or bool(column.spread_from)
    return is_said or is_verdict or not whole or (is_named and column.holds != "text")
