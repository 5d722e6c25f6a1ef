"""Rows as CSV that a spreadsheet opens with its accents intact and no cell run as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

from judgewise.base.escaping import spreadsheet_cell
from judgewise.base.jobs import Job
from judgewise.base.row_text import from_row
from judgewise.present.redact import Quoting
from judgewise.present.sections.review import MARKS
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits, reviews_of
from judgewise.ratings.pairing import grade_name
from judgewise.rows.query import RowQuery
from judgewise.rows.selection import Selection
from judgewise.rows.visibility import row_cells
from judgewise.shape.row_ids import keys_of

_ROWS_A_STEP = 500


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    """The rows as CSV, after a byte order mark, without which Excel does not read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([spreadsheet_cell(cell) for cell in row] for row in rows)
    return f"\ufeff{text.getvalue()}"


def disagreements_csv(analysis: Analysis, edits: Edits, *, row_text: bool) -> Job[str]:
    records: list[dict[str, str]] = []
    quoting = Quoting(analysis, row_text=row_text)
    for place, (check, pairing) in enumerate(analysis.judges):
        judge = check.criterion.judges[pairing.judge]
        reviews, order = reviews_of(edits, judge.id), check.ratings.order
        selection = Selection(analysis, {"kind": "direction", "judge": place}, edits)
        for index in selection:
            row = selection.shown(index)
            human, verdict = (
                quoting.key(grade_name(said, order) if isinstance(said, float) else said)
                for said in pairing.compared(check.pattern(index)) or ()
            )
            record = {"id": "", "human": human, "judge": verdict}
            record |= _whereabouts(analysis, index, quoting)
            if len(analysis.judges) > 1:
                record["judged by"] = pairing.name
            if part := analysis.part(index):
                record["split"] = part
            if analysis.plan.counts:
                record["count"] = str(selection.check.weight(index))
            if review := reviews.get(row["id"]):
                record["review"] = MARKS[review["mark"]]
                record |= {"review reason": review["reason"]} if row_text else {}
            for text in [*row["texts"], *row["reasons"]] if row_text else ():
                header = text["header"]
                while header in record:
                    header += " text"
                record[header] = text["text"]
            records.append(record)
            if len(records) % _ROWS_A_STEP == 0:
                yield index / len(selection.check.tally.codes)
    head = list(dict.fromkeys(["id", "human", "judge", *(k for r in records for k in r)]))
    return as_csv([head, *([record.get(key, "") for key in head] for record in records)])


def rows_csv(analysis: Analysis, query: RowQuery) -> Job[str]:
    """The rows that a query finds, with their columns as they were given."""
    columns, total = analysis.dataset.columns, len(analysis.checks[0].tally.codes)
    # A file with no ids of its own still needs something to find its rows by.
    place = [] if analysis.dataset.id else ["where"]
    selection = Selection(analysis, query, analysis.edits)
    juries = [judge.name for judge in analysis.plan.judges[query["judge"] :][:1] if judge.members]
    rows = [[*place, *(column.name for column in columns), *juries]]
    for index in selection:
        cells = row_cells(analysis, index)
        rows.append([*(analysis.ids.place(index) for _ in place), *(cells[c.at] for c in columns)])
        rows[-1] += [selection.said(index)[-1]["text"] for _ in juries]
        if len(rows) % _ROWS_A_STEP == 0:
            yield index / total
    return as_csv(rows)


def _whereabouts(analysis: Analysis, index: int, quoting: Quoting) -> dict[str, str]:
    """How the user finds a row in their file: by its id, and its place unless the id is enough."""
    cells, place = row_cells(analysis, index), analysis.ids.place(index)
    key = "".join(keys_of([[cells[column.at]] for column in analysis.dataset.id]))
    found = {"id": quoting.shown(from_row(key, place)) if key else place}
    may_repeat = analysis.roster or analysis.checks[0].tally.repeated
    return found | {"where": place} if key and may_repeat else found


def split_csv(analysis: Analysis) -> Job[str]:
    """Each row's id and part, as a second file for the command to join."""
    rows, total = [["id", "split"]], len(analysis.checks[0].tally.codes)
    for index in range(total):
        rows.append([analysis.ids.of(index), analysis.part(index) or ""])
        if index % _ROWS_A_STEP == 0:
            yield index / total
    return as_csv(rows)
