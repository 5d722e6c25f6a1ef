"""Langfuse's scores, one row a score, from its export or its API."""

from judgewise.base.jobs import Job
from judgewise.base.notes import Plain
from judgewise.read.table import Column, Table
from judgewise.read.tools.export import Export, ExportRow, records_of, reshaped
from judgewise.read.tools.raters import Raters, add_text

_NOT_RATINGS = ("TEXT", "CORRECTION")
# Version 3 of the API names what was scored under `subject`.
_OWNERS = ("traceId", "subject.traceId", "subject.id", "sessionId", "datasetRunId", "id")
_STEP_ROWS = 5_000


def read_scores(source: Table) -> Job[Table]:
    traces: dict[str, list[dict[str, str]]] = {}
    for count, (score, done) in enumerate(records_of(source), 1):
        score = {name: text.strip() for name, text in score.items()}
        if score.get("subject.kind") == "observation":
            score["observationId"] = score["subject.id"]
        owner = next(filter(None, map(score.get, _OWNERS)), f"row {count}")
        traces.setdefault(owner, []).append(score)
        if count % _STEP_ROWS == 0:
            yield done
    export, raters = Export("Langfuse", "trace"), Raters()
    for trace, scores in traces.items():
        for name, group in _items(trace, scores).items():
            cells: ExportRow = {Column("subject", "id"): name, Column("traceId", "item"): trace}
            for score in group:
                _add(raters, cells, score, name)
            yield from export.add(cells, 1)
    raters.settle(export)
    from_code = any(column.declared_role is None for column in export.columns)
    or_choose = " Or choose the API score that holds them." * from_code
    if from_code:
        export.notes.append(Plain("api-scores"))
    return reshaped(source, export.table("Langfuse"))._replace(
        no_human_advice=f"Annotate the traces, then export the scores of every source.{or_choose}",
        no_judge_advice=f"Run an evaluator, then export the scores of every source.{or_choose}",
    )


def _items(trace: str, scores: list[dict[str, str]]) -> dict[str, list[dict[str, str]]]:
    """The scores by item. A trace is one item, unless people rated several of its observations."""
    rated = {score.get("observationId") for score in scores if score["source"] == "ANNOTATION"}
    if len(rated - {"", None}) < 2:
        return {trace: scores}
    items: dict[str, list[dict[str, str]]] = {}
    for score in scores:
        items.setdefault(score.get("observationId") or trace, []).append(score)
    return items


def _add(raters: Raters, cells: ExportRow, score: dict[str, str], item: str) -> None:
    name = score["name"]
    if score["dataType"] in _NOT_RATINGS:
        add_text(cells, Column(f"{name} text", "text"), _text(score))
        return
    if score["source"] == "ANNOTATION":
        column = raters.person(name, score.get("authorUserName") or score.get("authorUserId", ""))
    else:
        column = raters.judge(name) if score["source"] == "EVAL" else Column(f"{name} (API)")
    raters.rate(cells, column, _value(score), item, score.get("comment", ""))


def _value(score: dict[str, str]) -> str:
    number = score.get("value", "")
    if score["dataType"] == "NUMERIC":
        return number
    # Without a score config, the number beside a category is 0 whatever the category.
    return _text(score) if score["dataType"] == "CATEGORICAL" else _text(score).lower() or number


def _text(score: dict[str, str]) -> str:
    """The score in words, which version 3 of the API has in `value`."""
    return score.get("stringValue", score.get("value", ""))
