"""A long table, with a line for each rating, as a row for each item and a column for each rater."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.jobs import Job, in_steps
from judgewise.base.notes import OnRepeats, Reshaped, excerpt
from judgewise.base.wording import quoted
from judgewise.read.table import Column, Row, SparseRows
from judgewise.shape.dataset import Part
from judgewise.shape.lines import ROW_ID_COLUMN, all_rows, profiled, row_keys
from judgewise.shape.merge_lines import DIFFERING, merged_cell
from judgewise.shape.profiles import Profile
from judgewise.shape.row_ids import numbered_id, numbered_within, source_hash


class PivotLayout(NamedTuple):
    """With neither a rater nor a criterion, an item's lines are one rater's each, in order."""

    rater: Profile | None
    criterion: Profile | None
    labels: Sequence[Profile]
    numbered: bool = False


class _Heading(NamedTuple):
    """What sets some of an item's lines apart from its others."""

    who: str
    criterion: str


def pivoted(part: Part, layout: PivotLayout) -> Job[Part]:
    if not layout.labels or not (part.id or (layout.criterion and not layout.rater)):
        raise InputError(
            "With one rating on each line, choose the columns that name each item and that hold "
            "its rating.",
            flag_hint="Give --id and --label.",
        )
    rows, labels = (yield from all_rows(part.table)), layout.labels
    headings, items = _lines_by_item(part, rows, layout)
    spent = {c.at for c in (*part.id, layout.rater, layout.criterion, *labels) if c}
    carried = [column for column in part.columns if column.at not in spent]
    made = [_column(heading, label, layout) for heading in headings for label in labels]
    own = part.table.columns
    columns = [*(own[c.at] for c in part.id), *made, *(own[c.at] for c in carried)]
    repeated: list[str] = []
    conflicts: dict[int, list[str]] = {}

    def merged(key: str, at: int, lines: Sequence[int], column: Profile) -> str:
        cell = merged_cell((rows[line][column.at] for line in lines), column)
        if DIFFERING in cell:
            conflicts.setdefault(at, []).append(key)
        return cell

    def one_row(key: str) -> dict[int, str]:
        lines = sorted(chain.from_iterable(items[key].values()))
        row = {at: rows[lines[0]][column.at] for at, column in enumerate(part.id)}
        for heading, its in items[key].items():
            for at, label in enumerate(labels, start=len(part.id) + heading * len(labels)):
                row[at] = merged(key, at, its, label) if len(its) > 1 else rows[its[0]][label.at]
        for at, column in enumerate(carried, start=len(part.id) + len(made)):
            row[at] = merged(key, at, lines, column)
        if len(lines) > len(items[key]):
            repeated.append(key)
        row[len(columns)] = key
        return row

    wide = yield from in_steps(one_row, list(items))
    if layout.numbered and part.id:
        for row, name in zip(wide, numbered_within([row[0] for row in wide]), strict=True):
            row[len(columns)] = name
    by = [column.name for column in (layout.rater, layout.criterion) if column]
    notes = [*part.table.notes, *part.table.rows.notes()]
    notes.append(Reshaped("long-format", len(rows), len(items), by))
    if repeated:
        notes.append(OnRepeats("repeated-ratings", excerpt(repeated)))
    table = part.table._replace(
        columns=[*columns, ROW_ID_COLUMN], rows=SparseRows(wide, len(columns) + 1), notes=notes
    )
    whole = profiled(part._replace(table=table, conflicts=conflicts), len(columns))
    return whole._replace(id=whole.columns[: len(part.id)])


def _lines_by_item(
    part: Part, rows: Sequence[Row], layout: PivotLayout
) -> tuple[list[_Heading], dict[str, dict[int, list[int]]]]:
    """The headings as they were first spelt, and each item's lines by their heading's place."""
    rater, criterion, labels, _ = layout
    places: dict[tuple[str, str], int] = {}
    headings: list[_Heading] = []
    items: dict[str, dict[int, list[int]]] = {}
    turns: Counter[str] = Counter()
    hashed = "" if part.id else source_hash(part.source.data)
    for index, (key, row) in enumerate(zip(row_keys(rows, part.id), rows, strict=True)):
        who = row[rater.at].strip() if rater else ""
        rated = row[criterion.at].strip() if criterion else ""
        if not part.id:
            # With nothing to name them, each criterion's lines are the same items in order.
            turns[rated.casefold()] += 1
            key = numbered_id(hashed, turns[rated.casefold()] - 1)
        if not key or (rater and not who):
            raise InputError(
                f"The rating in {part.table.rows.place(index)} has no "
                f"{quoted((rater if key and rater else part.id[0]).name)}. Fill it in, or remove "
                "the row."
            )
        if not rater and not criterion:
            turns[key] += 1
            who = str(turns[key]) if turns[key] > 1 else ""
        place = places.setdefault((who.casefold(), rated.casefold()), len(places))
        if place == len(headings):
            headings.append(_Heading(who, rated))
        items.setdefault(key, {}).setdefault(place, []).append(index)
    if len(headings) * len(labels) > limits.COLUMNS:
        raise InputError(
            f"The lines would make {len(headings) * len(labels):,} columns, and the limit is "
            f"{limits.COLUMNS:,}. Keep only the raters and criteria that you want to compare."
        )
    return headings, items


def _column(heading: _Heading, label: Profile, layout: PivotLayout) -> Column:
    """A named rater's several columns of labels are criteria, where no column names those."""
    if not layout.rater:
        words, criterion = [label.name, heading.who, heading.criterion], heading.criterion
    else:
        which = label.name if layout.labels[1:] else ""
        words, criterion = [heading.who, which, heading.criterion], heading.criterion or which
    name = " ".join(filter(None, words))
    return Column(name, criterion=criterion or None, spread_from=label.name)
