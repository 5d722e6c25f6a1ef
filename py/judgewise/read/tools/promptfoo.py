"""promptfoo's JSON, its JSON Lines and its viewer's download."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any
from zlib import crc32

from judgewise.base.crashes import opens_as_crash
from judgewise.base.jobs import Job
from judgewise.base.labels import FAIL
from judgewise.base.notes import Doubt
from judgewise.read.json.text import cell
from judgewise.read.table import Column, Table
from judgewise.read.tools import Records
from judgewise.read.tools.export import (
    Export,
    ExportRow,
    crash,
    judged,
    mapping,
    numbered,
    objects,
    pass_or_fail,
    variables,
)
from judgewise.read.tools.promptfoo_project import is_project_result, read_project

THUMB_REASON = "Manual result"
_CRASH_REASON = re.compile(
    r"Could not extract JSON from |[\w-]+ produced malformed response|No output\.?$"
    r"|Grader response contained neither |API (call )?error:"
)
# Words of a provider's error, which a judge's own reason has only if the output is about one.
_TECHNICAL = re.compile(
    r"rate.?limit|time[d ]{0,2}out|overloaded|quota|api.?key|unauthori[sz]ed|fetch failed"
    r"|(?:status|code|http)\W{1,3}[45]\d\d\b|\bE(?:CONN|NOTFOUND)|socket hang|context.length",
    re.I,
)
NO_HUMAN_ADVICE = (
    "Give each promptfoo test a variable named human, or rate the results with the thumbs in "
    "`promptfoo view` and export them as JSON."
)

_MODEL_JUDGE = re.compile(
    r"(not-)?(.*rubric|g-eval|factuality|model-graded-.*|answer-relevance|context-.*"
    r"|conversation-relevance|select-best|classifier|moderation|pi|trajectory:goal-success"
    r"|promptfoo:redteam:.*)"
)
_RUN_BROKE = 2
_PROMPT_COLUMNS = (Column("promptIdx", "other"), Column("provider", "other"))
_PROMPT_LABEL = Column("prompt label", "other")
_LONGEST_LABEL = 60


def read_promptfoo(document: dict[str, Any]) -> Job[Table]:
    results = list(_viewer_results(document)) if "body" in document else _results(document)
    table = yield from read_results((each, at / len(results)) for at, each in enumerate(results))
    return table._replace(format="promptfoo JSON")


def read_results(results: Records) -> Job[Table]:
    rest = iter(results)
    first = list(islice(rest, 1))
    if first and is_project_result(first[0][0]):
        return read_project(chain(first, rest))
    return _read_graded(chain(first, rest))


def _read_graded(results: Records) -> Job[Table]:
    export, grades = Export("promptfoo", "result"), _Grades()
    for number, (value, done) in enumerate(results):
        result = mapping(value)
        broken = cell(result.get("error")) if result.get("failureReason") == _RUN_BROKE else ""
        cells = _description(result, number) | grades.of(mapping(result.get("gradingResult")))
        yield from export.add(cells, done, broken=broken)
    export.set_aside(lambda name: name not in grades.by_models)
    doubtful = 0 if grades.marks_crashes else grades.doubtful
    return export.table("promptfoo", variables="vars")._replace(
        questions=crash_question(doubtful),
        no_human_advice=NO_HUMAN_ADVICE,
        no_judge_advice="Add a model-graded assertion, such as llm-rubric, and run it again.",
    )


def _results(document: dict[str, Any]) -> list[dict[str, Any]]:
    results = document.get("results")
    return objects(results.get("results") if isinstance(results, dict) else results)


def _viewer_results(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    names = mapping(document.get("head")).get("vars")
    labels = dict(enumerate(objects(mapping(document.get("head")).get("prompts"))))
    for test, row in enumerate(objects(document["body"])):
        values = {}
        if isinstance(names, list) and isinstance(row.get("vars"), list):
            values = dict(zip(map(cell, names), row["vars"], strict=False))
        outputs = row.get("outputs")
        for prompt, output in enumerate(outputs if isinstance(outputs, list) else ()):
            if isinstance(output, dict):
                yield {
                    "testIdx": row.get("testIdx", test),
                    "promptIdx": prompt,
                    "label": labels.get(prompt, {}).get("label"),
                    "vars": values,
                } | output


def _description(result: dict[str, Any], number: int) -> ExportRow:
    case = mapping(result.get("testCase"))
    test, prompt_number = cell(result.get("testIdx", number)), cell(result.get("promptIdx", 0))
    own = {key: v for key, v in mapping(case.get("metadata")).items() if not key.startswith("_")}
    cells = variables(own | mapping(case.get("vars")) | mapping(result.get("vars")))
    prompt, provider = result.get("prompt"), result.get("provider")
    asked = cell(prompt.get("raw") if isinstance(prompt, dict) else prompt)
    if isinstance(provider, dict):
        provider = provider.get("label") or provider.get("id")
    return cells | {
        Column("result", "id"): f"{test}:{prompt_number}",
        Column("testIdx", "item"): test,
        Column("description", "text"): cell(case.get("description")),
        Column("prompt", "text"): "" if asked in cells.values() else asked,
        Column("output", "text"): cell(
            mapping(result.get("response")).get("output", result.get("text"))
        ),
        **dict(zip(_PROMPT_COLUMNS, (prompt_number, cell(provider)), strict=True)),
        _PROMPT_LABEL: _short_name(cell(result.get("label") or mapping(prompt).get("label"))),
    }


def _short_name(label: str) -> str:
    """A short name for a prompt.

    One with no label goes by its whole template, and two may begin alike.
    """
    line = " ".join(label.split())
    checksum = crc32(label.encode(errors="replace")) % 0x10000
    return line if len(line) <= _LONGEST_LABEL else f"{line[: _LONGEST_LABEL - 6]}… {checksum:04x}"


class _Grades:
    """Each assertion's own result. The row's overall result mixes them, and a thumb replaces it."""

    def __init__(self) -> None:
        self.by_models: set[str] = set()
        self.marks_crashes = False
        self.doubtful = 0

    def of(self, grading: dict[str, Any]) -> ExportRow:
        cells: ExportRow = {Column("comment", "text"): cell(grading.get("comment"))}
        thumb = Column("thumb", "human")
        components = objects(grading.get("componentResults"))
        if cell(grading.get("reason")).startswith(THUMB_REASON):
            cells[thumb] = pass_or_fail(grading.get("pass"))
        elif not components and mapping(grading.get("assertion")):
            components = [grading]
        counts: dict[str, int] = {}
        for component in components:
            assertion = mapping(component.get("assertion"))
            kind = cell(assertion.get("type"))
            if kind == "human":
                cells[thumb] = pass_or_fail(component.get("pass"))
            elif kind and kind != "assert-set":
                name = numbered(cell(assertion.get("metric")) or kind, counts)
                cells |= self._judged(name, component, bool(_MODEL_JUDGE.fullmatch(kind)))
        return cells

    def _judged(self, name: str, component: dict[str, Any], by_model: bool) -> ExportRow:
        reason, metadata = cell(component.get("reason")), mapping(component.get("metadata"))
        verdict = pass_or_fail(component.get("pass"))
        if by_model:
            self.by_models.add(name)
        if metadata.get("graderError"):
            self.marks_crashes = True
            return judged(name, crash(reason))
        if by_model and verdict == FAIL and not component.get("score"):
            if is_crash_reason(reason):
                return judged(name, crash(reason))
            self.doubtful += may_be_a_crash(reason) and "renderedGradingPrompt" not in metadata
        return judged(name, verdict, reason, component.get("score"))


def is_crash_reason(reason: str) -> bool:
    return _CRASH_REASON.match(reason) is not None or opens_as_crash(reason)


def may_be_a_crash(reason: str) -> bool:
    return _TECHNICAL.search(reason) is not None


def crash_question(doubtful: int) -> list[Doubt]:
    text = (
        "promptfoo can record a judge that crashed as a fail with a score of 0, and the reasons of "
        f"{doubtful:,} such fails read like error messages. Are they real fails? If not, judge "
        "those rows again."
    )
    return [Doubt("hidden-crashes", text)] if doubtful else []
