"""The checker's calls."""

from typing import Literal, TypedDict

from judgewise.base.errors import InputError, page_message
from judgewise.base.jobs import Job
from judgewise.calls.workspace import Inputs, analysed, planned, session, sources_of
from judgewise.columns.keeping import kept_choices
from judgewise.columns.plan import Plan
from judgewise.labelling.labels_file import labels_csv
from judgewise.ratings.cells import Cells
from judgewise.recipe.choices import Choices, NeedsChoice, Topic
from judgewise.report.assemble import assemble
from judgewise.report.command_line import command_line, file_names
from judgewise.report.editor import (
    ColumnValues,
    ShownColumn,
    ShownSource,
    column_values,
    shown_columns,
    shown_source,
    spellings,
)
from judgewise.report.output.spreadsheet import disagreements_csv
from judgewise.report.report import make_report
from judgewise.report.view import Answer
from judgewise.shape.opening import read_apart

__all__ = ["export", "read", "report"]


class Problem(TypedDict):
    """Why there is no answer yet. With a topic it is a question, and without one a fault."""

    message: str
    topic: Topic | None


class Reading(TypedDict):
    # The user's choices source by source, with the guesses to keep. The Workspace stores this.
    choices: Choices
    sources: list[ShownSource]
    stacked: bool
    columns: list[ShownColumn]
    spellings: list[str]
    problem: Problem | None


class Outcome(TypedDict):
    answer: Answer | None
    problem: Problem | None
    values: list[ColumnValues]
    # The command that gives this answer, the names that it gives the files, and its choices.json.
    command: str
    files: list[str]
    choices: Choices


def read(inputs: Inputs) -> Job[Reading]:
    """The columns and their roles, and the distinct labels for the page to look up."""
    try:
        plan = yield from planned(inputs)
    except NeedsChoice as question:
        if question.topic != "id":
            raise
        return (yield from _unjoined(inputs, question))
    cells: list[Cells] = []
    # Until it is known which rows are locked away, none is shown.
    parts = None if "split" in inputs["edits"] else b""
    problem = _problem(plan.question) if plan.question else None
    try:
        cells = [] if problem else (yield from session.cells(plan))[0]
        parts = parts if problem else (yield from session.parts(plan, inputs["edits"]))
    except InputError as error:
        problem = _problem(error)
    return {
        "choices": _kept(plan, inputs, cells) if cells or plan.question else _as_given(inputs),
        "sources": [shown_source(part) for part in plan.dataset.parts],
        "stacked": plan.dataset.stacked,
        "columns": shown_columns(plan, parts),
        "spellings": spellings(cells),
        "problem": problem,
    }


def _unjoined(inputs: Inputs, question: NeedsChoice) -> Job[Reading]:
    """The files by themselves, so that the user can choose the ids that would join them."""
    parts = yield from read_apart(sources_of(inputs), inputs["choices"])
    return {
        "choices": _as_given(inputs),
        "sources": [shown_source(part) for part in parts],
        "stacked": False,
        "columns": [],
        "spellings": [],
        "problem": _problem(question),
    }


def report(inputs: Inputs) -> Job[Outcome]:
    plan = yield from planned(inputs)
    cells, _ = yield from session.cells(plan)
    files = file_names([source["name"] for source in inputs["sources"]])
    answer, problem, command = None, None, ""
    values: list[ColumnValues] = []
    try:
        analysis = yield from analysed(inputs)
        values, command = column_values(analysis), command_line(files, analysis)
        answer = (yield from assemble(analysis))[1]
    except InputError as error:
        problem = _problem(error)
    return {
        "answer": answer,
        "problem": problem,
        "values": values,
        "command": command,
        "files": files,
        "choices": _kept(plan, inputs, cells),
    }


def _as_given(inputs: Inputs) -> Choices:
    """The choices without the page's look-up of labels, which is never stored."""
    choices = inputs["choices"].copy()
    choices.pop("vocabulary", None)
    return choices


def _kept(plan: Plan, inputs: Inputs, cells: list[Cells]) -> Choices:
    held = {own.column.at: own.spellings for each in cells for own in each.columns}
    return kept_choices(plan, inputs["choices"], held)


def export(
    inputs: Inputs, form: Literal["json", "markdown", "disagreements", "labels"], row_text: bool
) -> Job[str]:
    analysis, edits = (yield from analysed(inputs)), inputs["edits"]
    if form == "labels":
        return labels_csv(edits, row_text=row_text)
    if form == "disagreements":
        return (yield from disagreements_csv(analysis, edits, row_text=row_text))
    made = yield from make_report(analysis, edits)
    return (made.to_json if form == "json" else made.to_markdown)(row_text=row_text)


def _problem(error: InputError) -> Problem:
    topic = error.topic if isinstance(error, NeedsChoice) else None
    return {"message": page_message(error), "topic": topic}
