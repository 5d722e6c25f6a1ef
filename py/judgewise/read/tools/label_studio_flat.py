"""Label Studio's CSV and JSON-MIN, which have one row an annotation."""

from judgewise.base.jobs import Job
from judgewise.propose.names import suggested_role
from judgewise.read.cells import kind
from judgewise.read.json.text import nested_value
from judgewise.read.table import Column, Table
from judgewise.read.tools.export import Export, ExportRow, mapping, objects, records_of, reshaped
from judgewise.read.tools.label_studio import (
    NO_HUMAN_ADVICE,
    NO_JUDGE_ADVICE,
    choices_text,
    judges_in_data,
)
from judgewise.read.tools.raters import Repeats, add_text, person, settle_criteria

_BOOKKEEPING = ("id", "annotation_id", "annotator", "created_at", "updated_at", "lead_time")
_STEP_ROWS = 5_000


def read_annotations(source: Table) -> Job[Table]:
    tasks: dict[str, list[dict[str, str]]] = {}
    for count, (record, done) in enumerate(records_of(source), 1):
        tasks.setdefault(record["id"] or f"row {count}", []).append(_unpacked(record))
        if count % _STEP_ROWS == 0:
            yield done
    first = next(iter(tasks.values()))[0]
    fields = [name for name in first if name not in (*_BOOKKEEPING, "agreement")]
    varying = _varying(fields, tasks)
    controls = [
        name
        for name in fields
        if (name in varying or suggested_role(name) == "human") and _holds_ratings(name, tasks)
    ]
    export, repeats = Export("Label Studio", "task"), Repeats()
    people: dict[Column, str] = {}
    for task, rows in tasks.items():
        cells: ExportRow = {Column("task", "id"): task}
        for row in rows:
            for name in fields:
                if name not in controls:
                    add_text(cells, Column(name, "text" if name in varying else None), row[name])
                elif row[name]:
                    column = person(name, row["annotator"].removesuffix(".0"))
                    people[column] = name
                    repeats.put(cells, column, row[name], task)
        yield from export.add(cells, 1)
    settle_criteria(export, people, judges_in_data(export))
    export.notes += repeats.notes()
    return reshaped(source, export.table("Label Studio"))._replace(
        no_human_advice=NO_HUMAN_ADVICE, no_judge_advice=NO_JUDGE_ADVICE
    )


def _varying(fields: list[str], tasks: dict[str, list[dict[str, str]]]) -> set[str]:
    # The file does not say which fields are the task's and which the person's. Only the
    # person's can differ within a task, and one that never differs loses nothing by merging.
    return {
        name
        for name in fields
        if any(row[name] != rows[0][name] for rows in tasks.values() for row in rows)
    }


def _unpacked(record: dict[str, str]) -> dict[str, str]:
    """The record with plain ratings.

    Several choices come as {"choices": [...]}, and stars as [{"rating": 4}].
    """
    cells: dict[str, str] = {}
    for name, text in record.items():
        if name.endswith(".choices"):
            name, text = name.removesuffix(".choices"), choices_text(nested_value(text) or text)
        elif text.startswith('{"choices"'):
            text = choices_text(mapping(nested_value(text)).get("choices", text))
        elif text.startswith(('[{"rating"', '[{"number"')):
            parts = objects(nested_value(text))
            text = choices_text([part.get("rating", part.get("number")) for part in parts]) or text
        cells[name] = cells.get(name) or text
    return cells


def _holds_ratings(name: str, tasks: dict[str, list[dict[str, str]]]) -> bool:
    if suggested_role(name) in ("text", "reason"):
        return False
    values = [row[name] for rows in tasks.values() for row in rows if row[name]]
    return sum(kind(value) == "prose" for value in values) * 2 < len(values) or (
        len(set(values)) * 4 <= len(values)
    )
