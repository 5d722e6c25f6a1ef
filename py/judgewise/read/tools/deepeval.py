"""DeepEval's test runs."""

from typing import Any

from judgewise.base.jobs import Job
from judgewise.read.json.text import cell
from judgewise.read.table import Column, Table
from judgewise.read.tools.export import (
    Export,
    ExportRow,
    crash,
    judged,
    mapping,
    message_text,
    numbered,
    objects,
    pass_or_fail,
    variables,
)

_PLAIN_METRICS = ("Exact Match", "Pattern Match", "Json Correctness", "Tool Correctness")


def read_deepeval(document: dict[str, Any]) -> Job[Table]:
    run = mapping(document.get("testRunData", document))
    cases = objects(run.get("testCases")) + objects(run.get("conversationalTestCases"))
    export = Export("DeepEval", "test case")
    # Under pytest, cases can share a name.
    names: dict[str, int] = {}
    for at, case in enumerate(cases):
        name = cell(case.get("name")) or cell(case.get("order", at))
        cells = variables(mapping(case.get("additionalMetadata")) | mapping(case.get("metadata")))
        cells |= {
            Column("name", "id"): numbered(name, names),
            Column("order", "other"): cell(case.get("order")),
            Column("input", "text"): cell(case.get("input")),
            Column("output", "text"): cell(case.get("actualOutput")),
            Column("expected output", "text"): cell(case.get("expectedOutput")),
            Column("conversation", "text"): message_text(case.get("turns")),
        }
        metrics: dict[str, int] = {}
        for metric in objects(case.get("metricsData")):
            cells |= _judged(numbered(cell(metric.get("name")) or "metric", metrics), metric)
        yield from export.add(cells, at / len(cases))
    export.set_aside(lambda name: name in _PLAIN_METRICS)
    return export.table("DeepEval JSON", variables="metadata")._replace(
        no_human_advice="Put each test case's label in its metadata, under the key human.",
        no_judge_advice="Run DeepEval again with a metric such as GEval.",
    )


def _judged(name: str, metric: dict[str, Any]) -> ExportRow:
    if metric.get("error"):
        return judged(name, crash(metric["error"]))
    # Some metrics are better when low, so `success` is never worked out from the score.
    if verdict := pass_or_fail(metric.get("success")):
        return judged(name, verdict, metric.get("reason"), metric.get("score"))
    return judged(name, cell(metric.get("score")), metric.get("reason"))
