"""The calls behind the Rows view. A row is named by its index in the table."""

from itertools import islice

from judgewise.base.jobs import Job
from judgewise.calls.workspace import Inputs, analysed
from judgewise.present.output.spreadsheet import rows_csv
from judgewise.present.sections.review import reviews_section
from judgewise.present.view import Section
from judgewise.ratings.edits import reviews_of
from judgewise.rows import filtering
from judgewise.rows.fields import Text, fields_of
from judgewise.rows.filtering import Filter, Filters
from judgewise.rows.opened import RowBody, RowHead, body_of, head_of
from judgewise.rows.query import RowQuery
from judgewise.rows.selection import Selection
from judgewise.rows.visibility import visible_columns

__all__ = ["bodies", "csv", "example", "filters", "find", "first", "heads", "tally", "values"]


def filters(inputs: Inputs, judge: int) -> Job[Filters]:
    analysis = yield from analysed(inputs)
    return filtering.filters(analysis, judge, analysis.edits)


def values(inputs: Inputs, column: str) -> Job[list[str]]:
    return (yield from filtering.values_of((yield from analysed(inputs)), column))


def find(inputs: Inputs, query: RowQuery, only: Filter) -> Job[list[int]]:
    selection = yield from _selected(inputs, query)
    return (yield from filtering.matching_rows(selection, only, selection.edits))


def first(inputs: Inputs, query: RowQuery, size: int) -> Job[list[RowHead]]:
    selection = yield from _selected(inputs, query)
    return [head_of(selection, index) for index in islice(selection, size)]


def heads(inputs: Inputs, query: RowQuery, rows: list[int]) -> Job[list[RowHead]]:
    selection = yield from _selected(inputs, query)
    return [head_of(selection, index) for index in selection.among_shown(rows)]


def bodies(inputs: Inputs, query: RowQuery, rows: list[int]) -> Job[list[RowBody]]:
    selection = yield from _selected(inputs, query)
    return [body_of(selection, index) for index in selection.among_shown(rows)]


def csv(inputs: Inputs, query: RowQuery) -> Job[str]:
    return (yield from rows_csv((yield from analysed(inputs)), query))


def example(inputs: Inputs, row: int) -> Job[list[Text]]:
    """The fields of a row that an example in a prompt may quote."""
    analysis = yield from analysed(inputs)
    columns = [] if analysis.hidden(row) else visible_columns(analysis, inputs.get("fields"))
    return fields_of(analysis, row, columns)


def tally(inputs: Inputs, judge: int) -> Job[Section | None]:
    """The marks and reasons in the user's review of one judge."""
    analysis = yield from analysed(inputs)
    place = analysis.plan.judges[judge].id
    return reviews_section({"reviews": [*reviews_of(analysis.edits, place).values()]})


def _selected(inputs: Inputs, query: RowQuery) -> Job[Selection]:
    analysis = yield from analysed(inputs)
    return Selection(analysis, query, analysis.edits)
