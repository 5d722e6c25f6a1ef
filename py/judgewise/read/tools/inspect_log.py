"""Inspect's logs, as JSON and as .eval archives."""

import math
from collections.abc import Iterable
from typing import Any

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.labels import FAIL, PASS
from judgewise.base.notes import OnItems, Plain, excerpt
from judgewise.propose.names import suggested_role
from judgewise.read.archive import Archive
from judgewise.read.json.text import cell, check_nesting, skip_gap, value_at
from judgewise.read.table import Column, Table
from judgewise.read.tools.export import (
    Export,
    ExportRow,
    crash,
    judged,
    mapping,
    message_text,
    objects,
    variables,
)

_LETTERS = {"C": PASS, "I": FAIL, "P": "partial", "N": "no answer"}
_PLAIN_SCORERS = ("match", "includes", "pattern", "answer", "exact", "f1", "choice", "math")
_NO_GRADE = "Grade not found in model output"
# Samples are unpacked one at a time and their events dropped, so this bounds time, not memory.
_LOG_BYTES = 10_000 * limits.MB
_SAMPLE = Column("id", "item")
_EPOCH = Column("epoch", "other")


def read_inspect(document: dict[str, Any]) -> Job[Table]:
    samples = objects(document.get("samples"))
    finished = document.get("status") == "success"
    return (yield from _read_samples(samples, len(samples), "Inspect JSON", finished))


def read_eval_archive(archive: Archive) -> Job[Table]:
    def document(name: str) -> dict[str, Any]:
        data = archive.read(name)
        check_nesting(data)
        text = data.decode(errors="replace")
        return mapping(value_at(text, skip_gap(text, 0)).value)

    # summaries.json has edited values without their history, so each sample is read whole.
    names = [
        name for name in archive.names if name.startswith("samples/") and name.endswith(".json")
    ]
    largest = max((archive.names[name].file_size for name in names), default=0)
    if largest > limits.UNPACKED_BYTES:
        raise _too_large("A sample of this Inspect log unpacks to", limits.UNPACKED_BYTES)
    if archive.unpacked_size > _LOG_BYTES:
        raise _too_large("This Inspect log unpacks to", _LOG_BYTES)
    finished = "header.json" in archive.names and document("header.json").get("status") == "success"
    return (yield from _read_samples(map(document, names), len(names), "Inspect log", finished))


def _too_large(what: str, limit: int) -> InputError:
    return InputError(
        f"{what} more than the limit of {limit // limits.MB:,} MB. In Python, read it with "
        "`inspect_ai.log.read_eval_log_samples`, and save each sample's id, score and label as CSV."
    )


def _read_samples(
    samples: Iterable[dict[str, Any]], count: int, format_name: str, finished: bool
) -> Job[Table]:
    export = Export("Inspect", "sample")
    edited: list[str] = []
    kept = 0
    for at, sample in enumerate(samples):
        cells = _description(sample)
        for scorer, score in mapping(sample.get("scores")).items():
            cells |= _score(scorer, mapping(score))
        if any(mapping(score).get("history") for score in mapping(sample.get("scores")).values()):
            edited.append(cells[_SAMPLE])
        kept += sum(map(len, cells.values()))
        if kept > limits.UNPACKED_BYTES:
            raise _too_large("This log's inputs, outputs and scores come to", limits.UNPACKED_BYTES)
        error = sample.get("error")
        yield from export.add(cells, broken=cell(mapping(error).get("message", error)))
        yield at / count
    export.set_aside(lambda name: name.rstrip("0123456789") in _PLAIN_SCORERS or name == "f1")
    _spell_out_peoples_letters(export)
    if edited:
        export.notes.append(OnItems("edited-scores", excerpt([*dict.fromkeys(edited)])))
    if not finished:
        export.notes.append(Plain("unfinished-run"))
    return export.table(format_name, variables="metadata")._replace(
        no_human_advice="Put each sample's label in its metadata, under the key human.",
        no_judge_advice="Score the log with `inspect score`, using a model-graded scorer.",
    )


def _description(sample: dict[str, Any]) -> ExportRow:
    name, epoch = cell(sample.get("id")), cell(sample.get("epoch", 1))
    output = mapping(sample.get("output"))
    replies = [mapping(choice.get("message")) for choice in objects(output.get("choices"))]
    return variables(sample.get("metadata")) | {
        Column("sample", "id"): f"{name}:{epoch}",
        _SAMPLE: name,
        _EPOCH: epoch,
        Column("input", "text"): message_text(sample.get("input")),
        Column("output", "text"): cell(output.get("completion")) or message_text(replies[:1]),
        Column("target", "text"): cell(sample.get("target")),
        Column("output.model", "other"): cell(output.get("model")),
    }


def _score(scorer: str, score: dict[str, Any]) -> ExportRow:
    history = objects(score.get("history"))
    edit = {Column(f"{scorer} edited", "other"): _spelled(score.get("value"))} if history else {}
    original = history[0] if history else score
    if history and original.get("provenance"):
        # A person added this score, and no judge gave one.
        return edit
    value, explanation = original.get("value"), cell(original.get("explanation"))
    crashed = original.get("reason") == "grader_failed" or explanation.startswith(_NO_GRADE)
    if isinstance(value, dict):
        parts = {f"{scorer}.{key}": part for key, part in value.items()}
    else:
        parts = {scorer: value}
    cells: ExportRow = {}
    for name, part in parts.items():
        if crashed or (isinstance(part, float) and math.isnan(part)):
            cells |= judged(name, crash(explanation))
        else:
            cells |= judged(name, _spelled(part), explanation)
    return cells | edit


def _spelled(value: Any) -> str:
    return _LETTERS.get(cell(value), cell(value))


def _spell_out_peoples_letters(export: Export) -> None:
    """Turn Inspect's letters into words in people's labels too."""
    for column in export.columns:
        if column.declared_role is None and suggested_role(column.name) in ("human", "rating"):
            values = {row.get(column, "") for row in export.rows} - {""}
            if values & {"C", "I"} and values <= _LETTERS.keys():
                for row in export.rows:
                    row[column] = _spelled(row.get(column))
