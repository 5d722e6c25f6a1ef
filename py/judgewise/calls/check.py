"""The checker's calls."""

from typing import Literal, TypedDict

from judgewise.base.errors import InputError, page_message
from judgewise.base.jobs import Job
from judgewise.base.notes import Note
from judgewise.calls.workspace import Inputs, analysed, planned, proposed, session, sources_of
from judgewise.labelling.labels_file import labels_csv
from judgewise.propose.command_line import as_flags, command_line, file_names
from judgewise.ratings.cells import Cells
from judgewise.ratings.standing import without_lapsed
from judgewise.recipe.choices import NeedsChoice, Recipe, Topic
from judgewise.report.assemble import assemble
from judgewise.report.editor import (
    ColumnValues,
    ShownColumn,
    column_values,
    shown_columns,
    spellings,
)
from judgewise.report.output.spreadsheet import disagreements_csv
from judgewise.report.report import make_report
from judgewise.report.view import Answer

__all__ = ["command", "export", "read", "report"]


class Problem(TypedDict):
    """Why there is no answer yet. With a topic it is a question, and without one a fault."""

    message: str
    topic: Topic | None


class Reading(TypedDict):
    recipe: Recipe
    doubts: list[Note]
    columns: list[ShownColumn]
    spellings: list[str]
    problem: Problem | None


class Outcome(TypedDict):
    answer: Answer | None
    problem: Problem | None
    values: list[ColumnValues]


class Command(TypedDict):
    # The command that gives this answer, the names that it gives the files, and its choices.json.
    line: str
    files: list[str]
    recipe: Recipe


def read(inputs: Inputs) -> Job[Reading]:
    """The columns and their roles, and the distinct labels for the page to look up."""
    proposal, plan = (yield from proposed(inputs)), (yield from planned(inputs))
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
        "recipe": proposal.recipe,
        "doubts": proposal.doubts,
        "columns": shown_columns(plan, parts),
        "spellings": spellings(cells),
        "problem": problem,
    }


def report(inputs: Inputs) -> Job[Outcome]:
    answer, problem = None, None
    values: list[ColumnValues] = []
    try:
        analysis = yield from analysed(inputs)
        values = column_values(analysis)
        answer = (yield from assemble(analysis))[1]
    except InputError as error:
        problem = _problem(error)
    return {"answer": answer, "problem": problem, "values": values}


def command(inputs: Inputs) -> Job[Command]:
    proposal = yield from proposed(inputs)
    files = file_names([source["name"] for source in inputs["sources"]])
    flags = yield from as_flags(session.tables, sources_of(inputs), proposal)
    return {"line": command_line("check", files, flags), "files": files, "recipe": proposal.recipe}


def export(
    inputs: Inputs, form: Literal["json", "markdown", "disagreements", "labels"], row_text: bool
) -> Job[str]:
    analysis = yield from analysed(inputs)
    edits = analysis.edits
    if form == "labels":
        kept = without_lapsed(inputs["edits"], analysis.unmatched)
        return labels_csv(kept, analysis.plan.recipe["raters"], row_text=row_text)
    if form == "disagreements":
        return (yield from disagreements_csv(analysis, edits, row_text=row_text))
    made = yield from make_report(analysis, edits)
    return (made.to_json if form == "json" else made.to_markdown)(row_text=row_text)


def _problem(error: InputError) -> Problem:
    topic = error.topic if isinstance(error, NeedsChoice) else None
    return {"message": page_message(error), "topic": topic}
