"""A scored batch as JSON or as CSV. Either reads back with the same results."""

import json
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeAlias

from judgewise.base.json_ready import json_ready
from judgewise.present.output.spreadsheet import as_csv
from judgewise.read.json.text import clean
from judgewise.scoring import case, subject, tallies
from judgewise.scoring.batches.scored import ScoredBatch
from judgewise.scoring.fields import InputRecord, folded
from judgewise.scoring.humanity import HumanityIndex
from judgewise.scoring.shown.forms import subject_form
from judgewise.scoring.stance import Stance
from judgewise.scoring.values import as_text
from judgewise.scoring.verdict import Verdict

RecordCells: TypeAlias = Mapping[str, object]


def scored_json(scored: ScoredBatch[Any]) -> str:
    """One object for one object, and a list for a list or a table. Each holds its `input`."""
    document: object
    if scored.calculator == "humanity":
        rows = list(map(_given, _index_rows(scored, ("agreePct", "weight"))))
        document = {**json_ready(scored.result), "input": rows}
    else:
        results = [
            {**json_ready(result), "input": _given(_checked(row, result))}
            for result, row in zip(scored.result, scored.rows, strict=True)
        ]
        document = results[0] if scored.places == [""] else results
    return json.dumps(document, indent=2) + "\n"


def scored_csv(scored: ScoredBatch[Any]) -> str:
    if scored.calculator == "humanity":
        return _table(_index_rows(scored, tallies.RESULT_FIELDS), tallies.RESULT_FIELDS)
    rows = [row.cells for row in scored.rows]
    columns = list(dict.fromkeys(name for cells in rows for name in cells))
    for at, order in enumerate(map(case.scored_benches, scored.rows)):
        if scored.calculator == "verdict" and order != sorted(order, key=columns.index):
            rows[at] = {**rows[at], case.ORDER_FIELD: " ".join(order)}
    added = case.RESULT_FIELDS if scored.calculator == "verdict" else subject.RESULT_FIELDS
    both = zip(rows, scored.result, strict=True)
    return _table([_replaced(row, {n: getattr(r, n) for n in added}) for row, r in both], added)


def _index_rows(scored: ScoredBatch[HumanityIndex], added: Sequence[str]) -> list[RecordCells]:
    """The cases' cells, with their shares as fractions however they were given."""
    rows = []
    for row, part in zip(scored.rows, scored.result.parts, strict=True):
        values = (part.agreement, part.votes, part.pull, scored.result.index)
        rows.append(_replaced(row.cells, dict(zip(added, values, strict=False))))
    return rows


def _checked(row: InputRecord, result: Verdict | Stance) -> RecordCells:
    """A record's cells in one spelling, so that JSON and a table give the same."""
    if isinstance(result, Stance):
        weights = {field: row.get(field) for field in subject.WEIGHT_FIELDS}
        return {**subject_form(subject.read_subject(row.cells)), **weights}
    read = case.read_case(row.cells)
    return {**row.cells, **read.scores, "type": read.type, "claimed_label": read.claimed_label}


def _given(cells: RecordCells) -> dict[str, str]:
    """The cells that hold something, as text."""
    return {name: text for name, cell in cells.items() if (text := _cell(cell))}


def _replaced(cells: RecordCells, added: RecordCells) -> RecordCells:
    """The cells with those added, in place of any that has such a name in another spelling."""
    names = set(map(folded, added))
    return {**{name: cell for name, cell in cells.items() if folded(name) not in names}, **added}


def _table(rows: Sequence[RecordCells], last: Sequence[str]) -> str:
    head = [*dict.fromkeys(name for row in rows for name in row if name not in last), *last]
    return clean(as_csv([head, *([_cell(row.get(name)) for name in head] for row in rows)]))


def _cell(value: object) -> str:
    """The value as text, with no exponent, which would make it look like a formula if negative."""
    return f"{Decimal(repr(value)):f}" if isinstance(value, float) else as_text(value)
