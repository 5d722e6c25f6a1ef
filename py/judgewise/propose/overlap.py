"""How the rows of the first source and a later one meet, under any keys that might join them."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from judgewise.propose.clues import Strength, clue, has_word, named, names_rows
from judgewise.read.table import Row
from judgewise.recipe.recipe import EACH, RECORD
from judgewise.shape.dataset import Part
from judgewise.shape.lines import row_keys
from judgewise.shape.profiles import Profile, same_name

# A column of the first source, and its partner in the later one.
ColumnPair: TypeAlias = tuple[Profile, Profile]

FIRST, LATER = 0, 1
MOST_TRIED = 8


class Overlap:
    def __init__(self, parts: tuple[Part, Part], rows: tuple[Sequence[Row], Sequence[Row]]) -> None:
        self.parts, self.rows = parts, rows
        self._keys = cache(lambda side, columns: row_keys(rows[side], columns))
        self._distinct = cache(lambda side, columns: {*self._keys(side, columns)} - {""})

    def distinct(self, side: int, keys: Sequence[ColumnPair]) -> set[str]:
        return self._distinct(side, tuple(pair[side] for pair in keys))

    def matched(self, keys: Sequence[ColumnPair]) -> int:
        return len(self.distinct(FIRST, keys) & self.distinct(LATER, keys))

    def share(self, keys: Sequence[ColumnPair]) -> float:
        """Of the keys of the source that has fewer, the share that the other has too."""
        fewest = min(len(self.distinct(side, keys)) for side in (FIRST, LATER))
        return self.matched(keys) / (fewest or 1)

    def met(self, keys: Sequence[ColumnPair]) -> list[tuple[Row, Row]]:
        """Each of the first source's rows that has a partner, with that partner."""
        own, other = zip(*keys, strict=True)
        partners = dict(zip(self._keys(LATER, other), self.rows[LATER], strict=True))
        ours = zip(self._keys(FIRST, own), self.rows[FIRST], strict=True)
        return [(row, partners[key]) for key, row in ours if key and key in partners]

    def candidates(self, side: int) -> list[Profile]:
        """The columns that could name one source's rows, its ids first."""
        part = self.parts[side]
        if side == LATER and not part.columns[1:]:
            return []
        ids = [c for c in part.columns if c in part.id or names_rows(c) or self.leads(side, c)]
        others = [c for c in part.columns if (c.unique or named(c) == "text") and not _rates(c)]
        return [
            column
            for column in dict.fromkeys([*ids, *others])
            if column.name not in (EACH, RECORD) and column.content_type != "nothing"
            # Of an export's bookkeeping, only a data frame's index names rows.
            if column.declared_role != "other" or column.name == "index"
        ][:MOST_TRIED]

    def leads(self, side: int, column: Profile) -> bool:
        """With no header, as in TREC qrels, all but the last column may name the row."""
        part = self.parts[side]
        is_lead = not part.table.has_header and column.at < len(part.columns) - 1
        return is_lead and column.content_type != "verdicts" and len(column.labels) > 1

    def twins(self, keys: Sequence[ColumnPair]) -> list[ColumnPair]:
        """The further columns that both have under one name, and that hold no ratings."""
        first, later = self.parts
        return [
            (a, b)
            for a in first.columns
            for b in later.columns
            if same_name(a, b) and a not in dict(keys) and b not in dict(keys).values()
            if not _rates(a) and not _rates(b) and "other" not in (a.declared_role, b.declared_role)
            if first.table.has_header or (self.leads(FIRST, a) and self.leads(LATER, b))
        ]


def is_key(column: Profile) -> bool:
    return names_rows(column) or column.name == EACH


def _rates(column: Profile) -> bool:
    if is_key(column) or column.declared_role == "other":
        return False
    whole = column.content_type != "numbers" or all(label.isdecimal() for label in column.labels)
    is_named = clue(column.stem).strength >= Strength.USUAL or has_word(column.stem, "rating")
    is_said = column.declared_role in ("human", "judge", "reason") or named(column) in (
        "count",
        "reason",
    )
    is_verdict = column.content_type in ("verdicts", "replies") or bool(column.spread_from)
    return is_said or is_verdict or not whole or (is_named and column.content_type != "text")
