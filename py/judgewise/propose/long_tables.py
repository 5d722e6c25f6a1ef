"""Whether a table has several lines for each item, and which columns tell them apart."""

from collections.abc import Sequence
from typing import NamedTuple

from judgewise.propose.clues import (
    Strength,
    clue,
    has_word,
    is_called,
    named,
    names_rows,
    numbers_rows,
)
from judgewise.propose.names import group, words
from judgewise.read.table import SAMPLE_ROWS, Row
from judgewise.shape.dataset import Part
from judgewise.shape.profiles import Profile


class LongTableSample(NamedTuple):
    """A long table's first lines."""

    columns: Sequence[Profile]
    sample: Sequence[Row]

    def distinct(self, *columns: Profile | None) -> int:
        places = [column.at for column in columns if column]
        return len({(*(row[at] for at in places),) for row in self.sample})

    def varies(self, column: Profile, keys: Sequence[Profile]) -> bool:
        filled = self._replace(sample=[row for row in self.sample if row[column.at]])
        return filled.distinct(*keys, column) > filled.distinct(*keys)


def lines_of(part: Part) -> LongTableSample:
    return LongTableSample(part.columns, part.table.rows.sample())


def rater_column(lines: LongTableSample) -> Profile | None:
    """The column whose cells say who gave each line's rating."""
    for column in (
        c for c in lines.columns if c.declared_role is None and c.content_type != "verdicts"
    ):
        who, *rest = words(column.stem) or [""]
        is_named = who in group("rater") and {*rest} <= {"id", "name", "type", "model"}
        has_people = any(clue(label).side == "human" for label in column.labels)
        holds_names = column.content_type in ("labels", "text") or (
            column.content_type == "numbers" and bool(rest)
        )
        if not is_named or not holds_names or (who == "source" and not has_people):
            continue
        if any(
            column.labels & other.labels for other in lines.columns if other != column and not rest
        ):
            continue
        if 2 * sum(bool(row[column.at].strip()) for row in lines.sample) <= len(lines.sample):
            # It only says who looked at the few rows that were reviewed.
            continue
        keys = item_keys(lines, column, criterion_column(lines))
        # In a long file sorted by rater, no item repeats within the sample.
        goes_on = len(lines.sample) >= SAMPLE_ROWS and has_people
        if keys and (lines.varies(column, keys) or goes_on):
            return column
    return None


def criterion_column(lines: LongTableSample) -> Profile | None:
    """The column whose cells say what each line's rating is of."""
    found = (c for c in lines.columns if group("criterion").intersection(words(c.stem)[:1]))
    return next(
        (
            c
            for c in found
            if len(c.labels) > 1 and c.content_type == "labels" and not c.declared_role
        ),
        None,
    )


def item_keys(lines: LongTableSample, *apart: Profile | None) -> list[Profile]:
    """The columns that name an item, whose lines the `apart` columns then tell from each other."""
    usable = [
        c for c in lines.columns if c not in apart and c.declared_role in (None, "id", "item")
    ]
    named_so = [
        c for c in usable if names_rows(c) or named(c) == "text" or c.content_type == "text"
    ]
    likely = sorted(named_so, key=lambda column: (column.unique, not names_rows(column)))
    keys = likely[:1]
    for column in (*likely[1:], *(c for c in usable if has_word(c.stem, "system"))):
        before = lines.distinct(*keys, *apart)
        # What differs from one rater's line to the next, as a reason does, names no item.
        is_shared = lines.distinct(*keys, column) < lines.distinct(*keys, column, *apart)
        is_shared |= is_called(column, "answer", "output") and all(
            r[column.at] for r in lines.sample
        )
        if keys and is_shared and 10 * lines.distinct(*keys, *apart, column) > 11 * before:
            keys.append(column)
    return keys


def label_columns(
    lines: LongTableSample, keys: Sequence[Profile], *apart: Profile | None
) -> list[Profile]:
    """The columns of ratings that differ from one of an item's lines to the next."""
    rating = [
        column
        for column in lines.columns
        if column.could_rate and column not in (*keys, *apart) and not names_rows(column)
        if not has_word(column.stem, "about a rating") and not numbers_rows(column)
        if named(column) not in ("text", "reason")
    ]
    varying = [column for column in rating if lines.varies(column, keys)] or rating
    plain = [c for c in varying if has_word(c.stem, "rating") or clue(c.stem).strength]
    return [c for c in varying if c in plain or c.content_type == "verdicts"] or varying


def are_on_different_lines(lines: LongTableSample, keys: Sequence[Profile]) -> bool:
    """Whether an item's label and its verdict never share a line, as in a trace."""
    rated = {
        column: {
            at: (*(row[key.at] for key in keys),)
            for at, row in enumerate(lines.sample)
            if row[column.at]
        }
        for column in lines.columns
        if column.could_rate and column not in keys
    }
    once = {c: its for c, its in rated.items() if len({*its.values()}) == len(its)}
    people = [
        c for c in once if clue(c.stem).side == "human" and clue(c.stem).strength >= Strength.USUAL
    ]
    return any(
        once[person].keys().isdisjoint(once[other])
        and {*once[person].values()} & {*once[other].values()}
        for person in people
        for other in once
        if other not in people
    )
