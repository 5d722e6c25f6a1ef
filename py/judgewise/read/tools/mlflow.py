"""MLflow's evaluation results and traces. Each trace's `assessments` say who gave each rating."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

from judgewise.base.jobs import Job
from judgewise.read.cells import kind as kind_of
from judgewise.read.json.text import cell, nested_value
from judgewise.read.table import Column, DeclaredRole, Table
from judgewise.read.tools.export import (
    Export,
    ExportRow,
    crash,
    mapping,
    objects,
    records_of,
    reshaped,
)
from judgewise.read.tools.raters import Raters, add_text, passes_on_labels

# A scorer that raises, or returns a bare value, is "code" even where it calls a model.
_Kind: TypeAlias = Literal["person", "model", "code", "expectation", "unsaid"]

_KINDS: dict[str, _Kind] = {"HUMAN": "person", "LLM_JUDGE": "model", "AI_JUDGE": "model"}
_PARTS = ("value", "rationale", "error_message", "error_code")
_ROLES: dict[str, DeclaredRole] = {
    "trace_id": "id",
    "request": "text",
    "response": "text",
    "state": "other",
    "request_time": "other",
    "execution_duration": "other",
    "client_request_id": "other",
}
# Each holds the whole trace again, which is most of the file.
_BULK = ("trace", "spans", "assessments", "trace_metadata")
_MODEL_ANSWERS = ("expected_response", "expected_facts")
_STEP_ROWS = 200


class _Assessment(NamedTuple):
    name: str
    kind: _Kind
    who: str
    value: str
    rationale: str
    # Whether it has a rationale or an error, or a column for either.
    explained: bool
    overrides: bool = False


def read_mlflow(source: Table) -> Job[Table]:
    traces: list[tuple[ExportRow, list[_Assessment]]] = []
    for record, done in records_of(source):
        traces.append((_own_cells(record), list(_assessments(record))))
        if len(traces) % _STEP_ROWS == 0:
            yield done
    export, raters = Export("MLflow", "trace"), Raters()
    columns = _Columns([each for _, assessments in traces for each in assessments], raters)
    for cells, assessments in traces:
        trace = cells[Column("trace_id", "id")]
        for each in assessments:
            column = columns.of(each)
            if column.declared_role in ("human", "judge"):
                raters.rate(cells, column, each.value, trace, each.rationale)
            elif column.declared_role == "text":
                add_text(cells, column, each.value)
            else:
                raters.put(cells, column, each.value, trace)
                add_text(cells, Column(f"{each.name} comment", "text"), each.rationale)
        yield from export.add(cells, 1)
    export.set_aside(columns.is_plain_check)
    raters.settle(export)
    return reshaped(source, export.table("MLflow"))._replace(
        no_human_advice="Rate the traces in MLflow, or add each row's label to its expectations, "
        "under the key human."
    )


class _Columns:
    """Each assessment's column, given all who rated under its name."""

    def __init__(self, assessments: list[_Assessment], raters: Raters) -> None:
        self._raters = raters
        self._kinds: dict[str, set[_Kind]] = {}
        self._people: dict[str, set[str]] = {}
        self._explained = {each.name for each in assessments if each.explained}
        self._labelled = {a.name for a in assessments if a.kind == "person" and not a.overrides}
        prose: Counter[str] = Counter()
        for each in assessments:
            prose[each.name] += {"prose": 1, "blank": 0}.get(kind_of(each.value), -1)
            self._kinds.setdefault(each.name, set()).add(each.kind)
            if each.kind == "person":
                self._people.setdefault(each.name, set()).add(each.who)
        remarks = {
            name for name in self._people if prose[name] > 0 and "model" not in self._kinds[name]
        }
        self._texts = {*_MODEL_ANSWERS, *remarks}

    def of(self, assessment: _Assessment) -> Column:
        name, kind = assessment.name, assessment.kind
        kinds = self._kinds[name] - {"unsaid"}
        scored = bool(kinds & {"model", "code"})
        if name in self._texts:
            return Column(name, "text")
        if kinds == {"person"} and len(self._people[name]) == 1:
            return self._raters.person(name, next(iter(self._people[name])), called=name)
        if kind == "person" and scored and name not in self._labelled:
            # People override only what they dispute, so overrides alone are no sample.
            return Column(f"{name} override", "other")
        if kind == "person":
            return self._raters.person(name, assessment.who)
        if kind == "expectation":
            return Column(f"expected {name}" if scored else name)
        # With no assessments to say so, a scorer is known by its rationale or its error.
        is_scorer = scored or (not kinds and name in self._explained)
        if "model" in kinds or (is_scorer and not passes_on_labels(name)):
            return self._raters.judge(name)
        return Column(name)

    def is_plain_check(self, name: str) -> bool:
        return "model" not in self._kinds[name] and name not in self._explained


def _own_cells(record: dict[str, str]) -> ExportRow:
    return {
        Column(name, _ROLES.get(name.partition(".")[0])): text
        for name, text in record.items()
        if not ("/" in name and name.rpartition("/")[2] in _PARTS)
        if name.partition(".")[0] not in _BULK
    }


def _standing(text: str) -> list[_Assessment]:
    """The valid assessments, and the verdicts that a person overrode, which are still verdicts."""
    entries = [(entry, _listed(entry)) for entry in objects(nested_value(text))]
    overridden = {cell(entry.get("overrides")) for entry, each in entries if each.kind == "person"}
    return [
        each
        for entry, each in entries
        if entry.get("valid") is not False
        or (each.kind != "person" and cell(entry.get("assessment_id")) in overridden - {""})
    ]


def _assessments(record: dict[str, str]) -> Iterator[_Assessment]:
    """A trace's ratings. A name's own column wins, since the user may have edited it.

    Assessments of one name share that column, and then only the list has them all.
    """
    listed = _standing(record.get("assessments", ""))
    counts = Counter(each.name for each in listed)
    names = [name.removesuffix("/value") for name in record if name.endswith("/value")]
    for name in names:
        value, rationale, error, _ = (record.get(f"{name}/{part}") for part in _PARTS)
        if counts[name] < 2:
            unsaid = _Assessment(name, "unsaid", "", "", "", False)
            yield next((each for each in listed if each.name == name), unsaid)._replace(
                value=value or (crash(error) if error else ""),
                rationale=rationale or "",
                explained=rationale is not None or error is not None,
            )
    yield from (each for each in listed if each.name not in names or counts[each.name] > 1)


def _listed(entry: dict[str, Any]) -> _Assessment:
    source, feedback = mapping(entry.get("source")), mapping(entry.get("feedback"))
    kind = _KINDS.get(cell(source.get("source_type")), "code")
    value, rationale = cell(feedback.get("value")), cell(entry.get("rationale"))
    if entry.get("expectation"):
        kind, value = "expectation", cell(mapping(entry["expectation"]).get("value"))
    if error := feedback.get("error"):
        value = crash(mapping(error).get("error_message", error))
    name, who = cell(entry.get("assessment_name", entry.get("name"))), cell(source.get("source_id"))
    overrides = bool(entry.get("overrides"))
    return _Assessment(name, kind, who, value, rationale, bool(rationale or error), overrides)
