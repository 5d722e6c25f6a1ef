"""Langfuse's traces and events: one column a score name, holding lists such as [1].

The file does not say who gave a score. Events are one row an observation, with the trace's scores
repeated on each.
"""

from judgewise.base.jobs import Job
from judgewise.read.json.text import cell, nested_value
from judgewise.read.repeats import one_rating
from judgewise.read.table import CONFLICT, Column, DeclaredRole, Table
from judgewise.read.tools.export import Export, ExportRow, records_of, reshaped
from judgewise.read.tools.raters import Repeats, lone_judge

_TRACE_FIELDS = (
    "timestamp name userId sessionId release version environment tags bookmarked public latency "
    "level"
)
_EVENT_FIELDS = (
    "traceName type startTime endTime completionStartTime statusMessage promptName promptId "
    "promptVersion modelId providedModelName modelParameters usageDetails costDetails totalCost "
    "latencyMs timeToFirstTokenMs parentObservationId"
)
FIELDS = ",".join(f"{_TRACE_FIELDS} {_EVENT_FIELDS} metadata comments".split())
_TRACE = Column("traceId", "item")
_PARENT = Column("parentObservationId", "other")
_STEP_ROWS = 5_000


def read_traces(source: Table) -> Job[Table]:
    are_events = {"traceId", "startTime"} <= {column.name for column in source.columns}
    roles: dict[str, DeclaredRole] = dict.fromkeys(_TRACE_FIELDS.split(), "other")
    if are_events:
        roles |= dict.fromkeys(_EVENT_FIELDS.split(), "other")
        roles["traceId"] = "item"
    roles |= {"id": "id", "input": "text", "output": "text"}
    export, repeats = Export("Langfuse", "trace"), Repeats()
    traces: dict[str | int, list[ExportRow]] = {}
    scores: set[Column] = set()
    for count, (record, done) in enumerate(records_of(source), 1):
        cells: ExportRow = {}
        for name, text in record.items():
            within = roles.get(name.partition(".")[0]) == "other"
            column = Column(name, "other" if within else roles.get(name))
            values = (
                nested_value(text) if column.declared_role is None and text[:1] == "[" else None
            )
            cells[column] = "" if isinstance(values, list) else text
            for value in values if isinstance(values, list) else ():
                repeats.put(cells, column, cell(value), record["id"])
            if column.declared_role is None and name.partition(".")[0] not in (
                "metadata",
                "comments",
            ):
                scores.add(column)
        traces.setdefault(cells.get(_TRACE) or count, []).append(cells)
        if count % _STEP_ROWS == 0:
            yield done
    for observations in traces.values():
        for cells in _items(observations, scores):
            yield from export.add(cells, 1)
    given = [column.name for column in scores if any(row[column] for row in export.rows)]
    if judge := lone_judge(given):
        export.change({Column(judge): Column(judge, "judge")})
    export.notes += repeats.notes()
    return reshaped(source, export.table("Langfuse"))


def _items(observations: list[ExportRow], scores: set[Column]) -> list[ExportRow]:
    """The trace as one row, or each of its scored observations where their scores differ."""
    if len(observations) == 1:
        return observations
    merged = {column: one_rating([each[column] for each in observations]) for column in scores}
    if any(
        value == CONFLICT and len({each[column] for each in observations} - {""}) > 1
        for column, value in merged.items()
    ):
        return [each for each in observations if any(each[column] for column in scores)]
    root = next((each for each in observations if not each.get(_PARENT)), observations[0])
    return [root | merged]
