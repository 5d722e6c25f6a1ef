"""The checker's calls."""

from typing import Literal, TypedDict

from judgewise.base.errors import InputError, page_message
from judgewise.base.jobs import Job
from judgewise.base.notes import Doubt
from judgewise.calls.workspace import (
    Inputs,
    analysed,
    planned,
    previewed,
    proposed,
    session,
    sources_of,
)
from judgewise.labelling.labels_file import labels_csv
from judgewise.load.plan import Plan
from judgewise.present.answer import answer_of
from judgewise.present.editor import (
    ColumnValues,
    ShownColumn,
    column_values,
    live_tables,
    shown_columns,
    spellings,
)
from judgewise.present.output.spreadsheet import disagreements_csv
from judgewise.present.redact import Quoting
from judgewise.present.report import make_report
from judgewise.present.shown_sources import (
    ShownEachOffer,
    ShownSource,
    ValueCount,
    shown_source,
    unread_source,
    value_counts,
)
from judgewise.present.view import Answer, Heat
from judgewise.propose import arrival as arriving
from judgewise.propose.command_line import as_flags, command_line, file_names
from judgewise.propose.raters import likely_columns
from judgewise.propose.stars import each_offers
from judgewise.ratings.cells import Cells
from judgewise.ratings.questions.comparable import require_comparable
from judgewise.ratings.standing import without_lapsed
from judgewise.read.grid import UnfitRowsError
from judgewise.recipe.choices import NeedsChoice, Recipe, Topic
from judgewise.recipe.mend import Mend
from judgewise.results.check import check_result, shown_in_full
from judgewise.rows.first_rows import Line, first_rows
from judgewise.rows.visibility import without_test_remarks
from judgewise.session import Session
from judgewise.shape.profiles import matching

__all__ = ["arrival", "command", "export", "read", "report", "values"]


class Problem(TypedDict):
    """Why there is no answer yet. With a topic it is a question, and without one a fault."""

    message: str
    topic: Topic | None
    # A button for each answer.
    mends: list[Mend]


class ShownReading(TypedDict):
    recipe: Recipe
    doubts: list[Doubt]
    sources: list[ShownSource]
    columns: list[ShownColumn]
    lines: list[Line]
    spellings: list[str]
    problem: Problem | None


class Outcome(TypedDict):
    answer: Answer | None
    problem: Problem | None
    values: list[ColumnValues]
    tables: list[Heat]


class Command(TypedDict):
    # The command that gives this answer, the names that it gives the files, and its choices.json.
    line: str
    files: list[str]
    recipe: Recipe


def read(inputs: Inputs) -> Job[ShownReading]:
    """The columns and their roles, and the distinct labels for the page to look up."""
    try:
        proposal, plan = (yield from proposed(inputs)), (yield from planned(inputs))
    except UnfitRowsError as error:
        if not error.head or "split" in inputs["edits"]:
            raise
        return _unfit(error)
    cells: list[Cells] = []
    locked = "split" in inputs["edits"] or plan.split is not None
    parts = None if locked else b""
    problem = _problem(plan.question) if plan.question else None
    try:
        cells = [] if problem else (yield from session.cells(plan))[0]
        parts = (yield from session.parts(plan, inputs["edits"])) if locked else b""
    except InputError as error:
        problem = _problem(error)
    return {
        "recipe": proposal.recipe,
        "doubts": proposal.doubts,
        "sources": (yield from _sources(plan, locked=locked)),
        "columns": shown_columns(plan, likely_columns(plan.dataset, plan.recipe)),
        "lines": first_rows(plan, inputs["edits"], parts),
        "spellings": spellings(cells),
        "problem": problem,
    }


def _unfit(error: UnfitRowsError) -> ShownReading:
    """A lone file's top lines and no column, so that the user can choose another header."""
    return {
        "recipe": {"sources": [{"ref": "", "file": 1, "id": [], "texts": []}], "raters": []},
        "doubts": [Doubt("header-unsure", "Which row has the columns' names?")],
        "sources": [unread_source(error.head, error.sheets)],
        "columns": [],
        "lines": [],
        "spellings": [],
        "problem": _problem(error),
    }


def _sources(plan: Plan, *, locked: bool) -> Job[list[ShownSource]]:
    found = []
    for at, part in enumerate(plan.dataset.parts):
        entry = plan.recipe["sources"][at]
        offers = each_offers((yield from session.tables.opened(part.source, entry)))
        each = [ShownEachOffer(title=offer.title, patterns=offer.patterns) for offer in offers]
        lines = yield from session.tables.itemised(part.source, entry)
        found.append(shown_source(plan, at, lines, each, locked=locked))
    return found


def values(inputs: Inputs, source: int, column: str) -> Job[list[ValueCount]]:
    """The values by which a source's rows could be kept."""
    recipe, _, dataset = yield from proposed(inputs)
    part = yield from session.tables.itemised(
        dataset.parts[source].source, recipe["sources"][source]
    )
    has_split = "split" in inputs["edits"] or "split" in recipe
    locked = (yield from previewed(inputs)) if has_split else None
    return (yield from value_counts(part, matching(part.columns, column)[0].at, locked))


def report(inputs: Inputs, judge: int | None = None) -> Job[Outcome]:
    """There is no answer until the reading is confirmed. It has this `judge` in full."""
    outcome: Outcome = {"answer": None, "problem": None, "values": [], "tables": []}
    try:
        analysis = yield from previewed(inputs)
        outcome["values"], outcome["tables"] = column_values(analysis), live_tables(analysis)
        if inputs.get("confirmed", True):
            found = yield from check_result(analysis, shown_in_full(analysis, judge))
            outcome["answer"] = answer_of(found, Quoting(analysis, row_text=True))
        else:
            require_comparable(analysis)
    except InputError as error:
        outcome["problem"] = _problem(error)
    return outcome


def arrival(inputs: Inputs, added: int) -> Job[arriving.Arrival]:
    """What the last `added` sources may be to the others, which the choices are about."""
    new = yield from Session(lenient=True).plan(sources_of(inputs)[-added:], {}, {})
    try:
        old = yield from planned({**inputs, "sources": inputs["sources"][:-added]})
        return (yield from arriving.arrival(old, new))
    except InputError:
        found = "Your earlier rows cannot be read, so it has not been compared with them."
        return {"found": found, "offers": ["copy", "other"], "other_text": False, "replaces": 0}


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
        kept = without_test_remarks(analysis, kept) | {"quotes": edits["quotes"]}
        return labels_csv(kept, analysis.plan.recipe["raters"], row_text=row_text)
    if form == "disagreements":
        return (yield from disagreements_csv(analysis, edits, row_text=row_text))
    made = yield from make_report(analysis, edits)
    return (made.to_json if form == "json" else made.to_markdown)(row_text=row_text)


def _problem(error: InputError) -> Problem:
    if isinstance(error, NeedsChoice):
        return {"message": page_message(error), "topic": error.topic, "mends": error.mends}
    return {"message": page_message(error), "topic": None, "mends": []}
