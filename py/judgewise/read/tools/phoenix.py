"""Phoenix's evaluation tables, in which a score is a dictionary in a cell, and its annotations."""

import re
from typing import Any, Literal

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.labels import NormalisedLabel, normalise
from judgewise.read.json.text import cell, nested_value
from judgewise.read.table import Column, Table
from judgewise.read.tools.export import (
    Export,
    ExportRow,
    crash,
    judged,
    mapping,
    records_of,
    reshaped,
)
from judgewise.read.tools.raters import Raters

_PART = re.compile(r"(.+)_(score|execution_details)(?:\.(.+))?")
_OWNERS = ("span_id", "context.span_id", "trace_id", "session_id")
_STEP_ROWS = 5_000


class _Evaluator:
    """What an evaluator's scores declare of it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.kind = self.direction = ""
        # The number that goes with each label.
        self.numbers: dict[str, str] = {}

    def cells(self, score: dict[str, Any], details: dict[str, Any]) -> ExportRow:
        label, value = cell(score.get("label")), cell(score.get("score"))
        self.kind = cell(score.get("kind") or score.get("source")) or self.kind
        self.direction = cell(score.get("direction")) or self.direction
        if label:
            self.numbers[label] = value
        elif not value and "FAILED" in cell(details.get("status")):
            label = crash(details.get("exceptions"))
        return judged(self.name, label or value, score.get("explanation"), label and value)

    def column(self) -> Column:
        if self.kind == "human":
            return Column(self.name, "human")
        good = {"maximize": "1", "minimize": "0"}.get(self.direction)
        declared: dict[NormalisedLabel, Literal["pass", "fail"]] = {
            normalise(label): "pass" if number == good else "fail"
            for label, value in self.numbers.items()
            if good and (number := normalise(value).text) in ("0", "1")
        }
        known = [label.meaning == to for label, to in declared.items() if label.meaning != "other"]
        if good == "0" and (not self.numbers or (known and not any(known))):
            return Column(self.name, "judge", low_is_good=True)
        meanings = [(label.text, to) for label, to in declared.items() if label.meaning != to]
        return Column(self.name, "judge", meanings=tuple(meanings))


def read_phoenix(source: Table) -> Job[Table]:
    parts = _parts(source)
    evaluators = {part[1]: _Evaluator(part[1]) for part in parts.values()}
    export = Export("Phoenix", "result")
    for record, done in records_of(source):
        cells = {Column(name): text for name, text in record.items() if name not in parts}
        found: dict[tuple[str, str], dict[str, Any]] = {}
        for name, part in parts.items():
            fields = {part[3]: record.get(name)} if part[3] else _fields(record.get(name, ""))
            found.setdefault((part[1], part[2]), {}).update(fields)
        for name, evaluator in evaluators.items():
            if (score := found.get((name, "score"))) is not None:
                cells |= evaluator.cells(score, found.get((name, "execution_details"), {}))
        yield from export.add(cells, done)
    export.change({Column(name, "judge"): each.column() for name, each in evaluators.items()})
    export.set_aside(lambda name: evaluators[name].kind in ("code", "heuristic"))
    return reshaped(source, export.table("Phoenix"))


def read_annotations(source: Table) -> Job[Table]:
    """One row for each span, from a table with one row an annotation."""
    spans: dict[str, ExportRow] = {}
    export, raters = Export("Phoenix", "span"), Raters()
    by_model: set[str] = set()
    spellings: dict[str, str] = {}
    for count, (record, done) in enumerate(records_of(source), 1):
        owner = next((key for key in _OWNERS if record.get(key)), None)
        if owner is None:
            raise InputError(
                f"Annotation {count:,} does not say which span it is about. Save the data frame "
                "with its index, as in `frame.reset_index().to_csv(...)`."
            )
        span, name = record[owner], record["annotation_name"].strip()
        name = spellings.setdefault(normalise(name).text, name)
        cells = spans.setdefault(span, {Column(owner, "id"): span})
        kind, who = record["annotator_kind"].strip().upper(), record.get("user_id", "")
        by_model |= {name} if kind == "LLM" else set()
        label, score, why = (
            record.get(f"result.{key}") or record.get(key, "")
            for key in ("label", "score", "explanation")
        )
        if label or score:
            column = raters.person(name, who) if kind == "HUMAN" else raters.judge(name)
            raters.rate(cells, column, label or score, span, why)
        if count % _STEP_ROWS == 0:
            yield done
    for cells in spans.values():
        yield from export.add(cells, 1)
    export.set_aside(lambda name: name not in by_model)
    raters.settle(export)
    return reshaped(source, export.table("Phoenix"))._replace(
        no_human_advice="Annotate the spans in Phoenix, then export the annotations again.",
        no_judge_advice="Log an evaluator's annotations, then export those of every kind.",
    )


def _parts(source: Table) -> dict[str, re.Match[str]]:
    """The columns that evaluators wrote. A user's own "human_score" is a plain number."""
    parts = {c.name: part for c in source.columns if (part := _PART.fullmatch(c.name))}
    evaluators = {part[1] for part in parts.values() if part[2] != "score" or part[3]}
    for row in source.rows.sample():
        for column, text in zip(source.columns, row, strict=True):
            if column.name in parts and text.startswith("{"):
                evaluators.add(parts[column.name][1])
    return {name: part for name, part in parts.items() if part[1] in evaluators}


def _fields(text: str) -> dict[str, Any]:
    return mapping(nested_value(text)) or ({"score": text} if text else {})
