"""Label Studio's JSON: tasks with their annotations and predictions."""

from collections.abc import Iterator
from typing import Any

from judgewise.base.jobs import Job
from judgewise.base.notes import Doubt, OnItems, excerpt
from judgewise.propose.names import suggested_role
from judgewise.read.json.text import cell
from judgewise.read.table import Column, Table
from judgewise.read.tools import Records
from judgewise.read.tools.export import Export, ExportRow, mapping, objects, variables
from judgewise.read.tools.raters import Repeats, add_text, person, settle_criteria

NO_HUMAN_ADVICE = "Annotate the tasks in Label Studio, then export them again."
NO_JUDGE_ADVICE = (
    "Label Studio's ordinary exports leave predictions out, or list only their ids. Export a "
    'snapshot with {"serialization_options": {"predictions": {"only_id": false}}}, or put the '
    "judge's verdict in each task's data, under the key judge."
)

_RATINGS = ("choices", "rating", "number", "taxonomy", "selected")
_STEP_TASKS = 2_000


def read_tasks(tasks: Records) -> Job[Table]:
    export, project = Export("Label Studio", "task"), _Project()
    for number, (task, done) in enumerate(tasks, 1):
        project.add(mapping(task), number)
        if number % _STEP_TASKS == 0:
            yield done
    for cells in project.tasks.values():
        yield from export.add(cells, 1)
    project.settle(export)
    return export.table("Label Studio")._replace(
        questions=project.questions(),
        no_human_advice=NO_HUMAN_ADVICE,
        no_judge_advice=NO_JUDGE_ADVICE,
    )


def judges_in_data(export: Export) -> dict[Column, str]:
    """The task's own fields that are named as a judge's verdict."""
    own = (column for column in export.columns if column.declared_role is None)
    return {column: column.name for column in own if suggested_role(column.name) == "judge"}


class _Project:
    def __init__(self) -> None:
        # By id and data: some versions write a task once for each annotation, and exports overlap.
        self.tasks: dict[frozenset[tuple[Column, str]], ExportRow] = {}
        self._repeats = Repeats()
        # The control that each column rates.
        self._people: dict[Column, str] = {}
        self._judges: dict[Column, str] = {}
        self._models: dict[Column, str] = {}
        self._cancelled: list[str] = []
        self._prefilled: set[tuple[str, str]] = set()

    def add(self, task: dict[str, Any], number: int) -> None:
        name = cell(task.get("id", number))
        cells = {Column("task", "id"): name} | variables(task.get("data"))
        cells = self.tasks.setdefault(frozenset(cells.items()), cells)
        for annotation in objects(task.get("annotations") or task.get("completions")):
            if annotation.get("was_cancelled") or annotation.get("skipped"):
                self._cancelled.append(name)
            else:
                self._add_annotation(cells, annotation, name)
        for prediction in objects(task.get("predictions")):
            self._add_prediction(cells, prediction, name)

    def _add_annotation(self, cells: ExportRow, annotation: dict[str, Any], task: str) -> None:
        author = annotation.get("completed_by")
        who = cell(author.get("email") or author.get("id") if isinstance(author, dict) else author)
        if annotation.get("parent_prediction") or annotation.get("prediction"):
            self._prefilled.add((task, who))
        for control, rating, text in _answers(annotation):
            add_text(cells, Column(control, "text"), text)
            if rating:
                column = person(control, who)
                self._people[column] = control
                self._repeats.put(cells, column, rating, task)

    def _add_prediction(self, cells: ExportRow, prediction: dict[str, Any], task: str) -> None:
        model = cell(prediction.get("model_version")) or "prediction"
        for control, rating, text in _answers(prediction):
            add_text(cells, Column(f"{model} reason", "reason", model), text)
            if rating:
                column = Column(f"{model}: {control}", "judge")
                self._judges[column], self._models[column] = control, model
                self._repeats.put(cells, column, rating, task)

    def settle(self, export: Export) -> None:
        settle_criteria(export, self._people, self._judges or judges_in_data(export))
        # A model that is left with one control goes by its own name.
        judges = [column for column in export.columns if column.declared_role == "judge"]
        models = [self._models[column._replace(criterion=None)] for column in judges]
        export.change(
            {
                column: column._replace(name=model)
                for column, model in zip(judges, models, strict=True)
                if models.count(model) == 1
            }
        )
        export.notes += self._repeats.notes()
        if tasks := [*dict.fromkeys(self._cancelled)]:
            export.notes.append(OnItems("cancelled-annotations", excerpt(tasks)))

    def questions(self) -> list[Doubt]:
        if not self._prefilled:
            return []
        text = (
            f"{len(self._prefilled):,} of the annotations began from a prediction. People who see "
            "the judge's answer tend to keep it, so only blind labels can check it. Label the "
            "tasks with predictions hidden, unless people really checked each one."
        )
        return [Doubt("saw-the-judge", text)]


def _answers(annotation: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """Each control's name, rating and text."""
    for result in objects(annotation.get("result")):
        value = mapping(result.get("value"))
        # A span or a box rates a part of the task, and its text is the task's own.
        if not value.keys() & {"start", "x"}:
            rating = next((value[key] for key in _RATINGS if key in value), None)
            control = cell(result.get("from_name")) or "label"
            yield control, choices_text(rating), choices_text(value.get("text"))


def choices_text(value: Any) -> str:
    """The choices as one text, which is the same in whatever order they were ticked."""
    return ", ".join(sorted(map(cell, value))) if isinstance(value, list) else cell(value)
