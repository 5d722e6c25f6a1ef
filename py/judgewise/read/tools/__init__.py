"""Eval tools' exports: how each is recognised. A tool's reader is imported when it is needed."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from judgewise.base.jobs import Job
from judgewise.read.foreign import not_read
from judgewise.read.table import Table

# Each record, with the share of the file that has been read.
Records: TypeAlias = Iterable[tuple[Any, float]]

_LANGFUSE_SCORE = (
    "id,sessionId,datasetRunId,observationId,value,stringValue,comment,authorUserName,authorUserId,"
    "subject.kind,subject.traceId"
)


def document_reader(document: dict[str, Any]) -> Callable[[dict[str, Any]], Job[Table]] | None:
    """The reader for a whole JSON document, if a tool wrote it."""
    _refuse_telemetry(document)
    results = document.get("results")
    inner = results if isinstance(results, dict) else document
    if (
        ("evalId" in document and "results" in document)
        or (isinstance(inner.get("results"), list) and {"version", "stats"} <= inner.keys())
        or (isinstance(document.get("head"), dict) and isinstance(document.get("body"), list))
    ):
        from judgewise.read.tools.promptfoo import read_promptfoo

        return read_promptfoo
    if {"version", "status", "eval"} <= document.keys():
        from judgewise.read.tools.inspect_log import read_inspect

        return read_inspect
    if "testRunData" in document or (
        document.keys() & {"testCases", "conversationalTestCases"}
        and document.keys() & {"metricsScores", "testPassed", "runDuration"}
    ):
        from judgewise.read.tools.deepeval import read_deepeval

        return read_deepeval
    return None


def record_reader(first: dict[str, Any]) -> Callable[[Records], Job[Table]] | None:
    """The reader for a list of records, if a tool wrote the first."""
    _refuse_telemetry(first)
    if {"testIdx", "promptIdx", "success"} <= first.keys():
        from judgewise.read.tools.promptfoo import read_results

        return read_results
    lists = (first.get(key) for key in ("annotations", "completions", "predictions"))
    if isinstance(first.get("data"), dict) and any(isinstance(each, list) for each in lists):
        from judgewise.read.tools.label_studio import read_tasks

        return read_tasks
    if {"id", "reply", "model", "prompt_hash", "message_hash"} <= first.keys():
        from judgewise.read.tools.run_replies import read_run_replies

        return read_run_replies
    if "custom_id" in first:
        from judgewise.read.tools.batch_results import is_batch_line, read_batch_results

        return read_batch_results if is_batch_line(first) else None
    return None


def _refuse_telemetry(document: dict[str, Any]) -> None:
    if any(isinstance(document.get(key), list) for key in ("resourceLogs", "resourceSpans")):
        raise not_read(
            "an OpenTelemetry export",
            "Export its evaluation events from your tracing tool as a table, with one line for "
            "each and the columns id (the trace), rater (the evaluation's name) and label.",
        )


def recognise_table(table: Table) -> Job[Table]:
    """The table as its tool means it, if its columns show that a tool wrote it."""
    if spelled := _in_tools_spelling(table, "Status,Grader Reason", "Score,Named Scores,Comment"):
        from judgewise.read.tools.promptfoo_csv import read_promptfoo_table

        return (yield from read_promptfoo_table(spelled))
    if spelled := _in_tools_spelling(
        table, "annotation_id,annotator,id", "lead_time,created_at,updated_at,agreement"
    ):
        from judgewise.read.tools.label_studio_flat import read_annotations

        return (yield from read_annotations(spelled))
    for owner in ("traceId", "subject.id"):
        if spelled := _in_tools_spelling(table, f"{owner},source,name,dataType", _LANGFUSE_SCORE):
            from judgewise.read.tools.langfuse import read_scores

            return (yield from read_scores(spelled))
    if spelled := _in_tools_spelling(
        table,
        "annotation_name,annotator_kind",
        "span_id,trace_id,user_id,result.label,result.score,result.explanation",
    ):
        from judgewise.read.tools.phoenix import read_annotations as read_phoenix_annotations

        return (yield from read_phoenix_annotations(spelled))
    return (yield from _recognise_wide_table(table))


def _recognise_wide_table(table: Table) -> Job[Table]:
    """The table as its tool means it, for the tools that write a column for each evaluator."""
    for times in ("timestamp", "traceId,startTime"):
        required = f"id,sessionId,userId,tags,{times}"
        if spelled := _in_tools_spelling(table, required, "input,output,parentObservationId"):
            from judgewise.read.tools.langfuse_traces import FIELDS, read_traces

            return (yield from read_traces(_in_tools_spelling(spelled, "id", FIELDS) or spelled))
    names = {column.name for column in table.columns}
    if any("_execution_details" in name or name.endswith("_score.direction") for name in names):
        from judgewise.read.tools.phoenix import read_phoenix

        return (yield from read_phoenix(table))
    if "trace_id" in names and (
        any(name.endswith("/value") for name in names) or {"assessments", "request"} <= names
    ):
        from judgewise.read.tools.mlflow import read_mlflow

        return (yield from read_mlflow(table))
    if any(name.startswith("feedback.") for name in names) and (
        "example_id" in names or {"id", "execution_time", "error"} <= names
    ):
        from judgewise.read.tools.langsmith import with_langsmith_roles

        return with_langsmith_roles(table)
    if "op_name" in names and any(name.startswith("output.scores.") for name in names):
        from judgewise.read.tools.weave import with_weave_roles

        return with_weave_roles(table)
    if "user_input" in names and names & {"response", "retrieved_contexts", "reference"}:
        from judgewise.read.tools.ragas import with_ragas_roles

        return with_ragas_roles(table)
    return table


def _in_tools_spelling(table: Table, required: str, optional: str) -> Table | None:
    """The table if it has the required columns, which a database may have respelled."""

    def letters(name: str) -> str:
        return "".join(filter(str.isalnum, name[:50])).casefold()

    present = {letters(column.name) for column in table.columns}
    if not present.issuperset(map(letters, required.split(","))):
        return None
    # A user's variable "status" stays apart from the tool's own "Status".
    own = {*f"{required},{optional}".split(",")} - {column.name for column in table.columns}
    spelling = {letters(name): name for name in own}
    columns = [c._replace(name=spelling.get(letters(c.name), c.name)) for c in table.columns]
    return table._replace(columns=columns)
