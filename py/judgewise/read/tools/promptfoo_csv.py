"""promptfoo's CSV, which has one group of columns for each prompt."""

import re
from collections.abc import Sequence

from judgewise.base.jobs import Job
from judgewise.base.labels import FAIL, PASS, normalise, number
from judgewise.base.notes import Plain
from judgewise.read.table import Column, Row, Table
from judgewise.read.tools.export import (
    Export,
    ExportRow,
    crash,
    numbered,
    reshaped,
    rows_of,
)
from judgewise.read.tools.promptfoo import (
    NO_HUMAN_ADVICE,
    THUMB_REASON,
    crash_question,
    is_crash_reason,
    may_be_a_crash,
)

_STATUS = Column("Status", "judge")
_REASON = Column("Grader Reason", "reason", "Status")
_THUMB = Column("thumb", "human")
_OUTPUT = re.compile(r"\[.*\] ")
_GUARDED = re.compile(r"'(?=[=+\-@\t\r])")
_OWN_NAMES = ("Status", "Score", "Named Scores", "Grader Reason", "Comment")


def read_promptfoo_table(source: Table) -> Job[Table]:
    names = [column.name for column in source.columns]
    groups = _groups(names)
    grouped = {at for group in groups for at in group}
    counts: dict[str, int] = {}
    own = {
        at: source.columns[at]._replace(name=numbered(names[at], counts))
        for at in range(len(names))
        if at not in grouped
    }
    export = Export("promptfoo", "result")
    for test, (row, done) in enumerate(rows_of(source)):
        for prompt, group in enumerate(groups):
            cells = {column: _unguarded(row[at]) for at, column in own.items()}
            cells[Column("result", "id")] = f"{test}:{prompt}"
            cells[Column("testIdx", "item")] = str(test)
            yield from export.add(cells | _result(names, row, group), done)
    table = reshaped(source, _without_replaced_judge(export).table("promptfoo", variables="vars"))
    thumbed = _THUMB in export.columns
    return table._replace(
        questions=crash_question(0 if thumbed else sum(map(_is_doubtful, export.rows))),
        no_human_advice=NO_HUMAN_ADVICE,
        no_judge_advice=(
            "In promptfoo's CSV a thumb replaces the judge's verdict. "
            "Export the same run as JSON, which keeps both."
        ),
    )


def _groups(names: list[str]) -> list[list[int]]:
    """Each prompt's columns. The rest are variables, or labels that someone added."""
    own = [at for at, name in enumerate(names) if _is_promptfoos(name) or _OUTPUT.match(name)]
    starts = [at - 1 for at, name in enumerate(names) if name == "Status"]
    if len(starts) == 1:
        return [own]
    ends = [*starts[1:], len(names)]
    return [[at for at in own if a <= at < b] for a, b in zip(starts, ends, strict=True)]


def _is_promptfoos(name: str) -> bool:
    return name in _OWN_NAMES or name.startswith("Metric: ")


def _unguarded(text: str) -> str:
    """The text without the apostrophe that promptfoo puts before what looks like a formula."""
    return text[1:] if _GUARDED.match(text) else text


def _result(names: list[str], row: Row, group: Sequence[int]) -> ExportRow:
    values = {names[at]: _unguarded(row[at]) for at in group}
    status, reason = (
        values.pop("Status", "").strip().upper(),
        values.pop("Grader Reason", "").strip(),
    )
    prompt = next(filter(_OUTPUT.match, values), "")
    output = values.pop(prompt, "")
    cells = {
        Column("output", "text"): output,
        Column("Comment", "text"): values.pop("Comment", ""),
        Column("prompt", "other"): prompt,
        **{Column(name, "other"): value for name, value in values.items()},
    }
    if reason.startswith(THUMB_REASON):
        # A thumbs-down on a row that the judge had passed shows as ERROR.
        return cells | {_THUMB: PASS if status == "PASS" else FAIL}
    if status == "ERROR" or (status == "FAIL" and is_crash_reason(reason)):
        return cells | {_STATUS: crash(reason or output)}
    return cells | {_STATUS: status.lower(), _REASON: reason}


def _without_replaced_judge(export: Export) -> Export:
    """The export without its judge, whose only verdicts left are on rows that nobody rated."""
    if _THUMB in export.columns:
        for row in export.rows:
            for column in [c for c in row if c.declared_role in ("judge", "reason", "other")]:
                del row[column]
        export.change({_STATUS: Column("Status", "other")})
        export.notes.append(Plain("judge-overwritten"))
    return export


def _is_doubtful(row: ExportRow) -> bool:
    score = number(normalise(row.get(Column("Score", "other"), "")).text)
    return row[_STATUS] == FAIL and not score and may_be_a_crash(row.get(_REASON, ""))
