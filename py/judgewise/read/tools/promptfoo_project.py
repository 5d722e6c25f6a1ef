"""A run of the prompt builder's promptfoo project, in which each output is a judge's reply."""

import json
from collections import Counter
from typing import Any, NamedTuple

from judgewise.base.jobs import Job
from judgewise.read.json.text import cell
from judgewise.read.table import Column, Table
from judgewise.read.tools import Records
from judgewise.read.tools.export import Export, ExportRow, crash, mapping, objects


class _Run(NamedTuple):
    judge: int
    # Each pair was shown in the other order.
    swapped: bool


def is_project_result(result: Any) -> bool:
    return "judgewise" in mapping(mapping(mapping(result).get("testCase")).get("metadata"))


def read_project(results: Records) -> Job[Table]:
    """One row for each id, and a column of replies for each model or prompt, and each order."""
    rows: dict[tuple[str, int], dict[_Run, str]] = {}
    models: dict[int, str] = {}
    runs: Counter[tuple[str, _Run]] = Counter()
    for value, done in results:
        result = mapping(value)
        given = mapping(result.get("vars")) | mapping(mapping(result.get("testCase")).get("vars"))
        key, place = _id(given.get("id")), result.get("promptIdx")
        judge = place if isinstance(place, int) else 0
        provider = result.get("provider")
        named = mapping(provider).get("label") or mapping(provider).get("id") or provider
        models.setdefault(judge, cell(named))
        # With --repeat an id comes several times, and is settled as any repeated id is.
        run = _Run(judge, given.get("order") == "swapped")
        runs[key, run] += 1
        rows.setdefault((key, runs[key, run]), {})[run] = _reply(result)
        yield done

    columns = {run: _column(run, models) for run in sorted({run for _, run in runs})}
    export = Export("promptfoo", "result")
    repeats = max(runs.values(), default=0) > 1
    for (key, number), replies in rows.items():
        cells: ExportRow = {column: replies.get(run, "") for run, column in columns.items()}
        cells[Column("run", "other")] = str(number) if repeats else ""
        yield from export.add({Column("id", "id"): key} | cells, 1)
    return export.table("promptfoo")._replace(
        no_human_advice="This is a run of a judge's prompt: check it together with your labels."
    )


def _column(run: _Run, models: dict[int, str]) -> Column:
    name = _name(run.judge, models)
    return Column(f"{name} swapped", names_slot=True) if run.swapped else Column(name, "judge")


def _name(judge: int, models: dict[int, str]) -> str:
    if len(models) == 1:
        return "judge"
    shared = list(models.values()).count(models[judge]) > 1
    return f"judge {judge + 1}" if shared else f"judge {models[judge]}"


def _id(value: Any) -> str:
    """The row's id. One that promptfoo might have changed is written as `row` and a JSON string."""
    text = cell(value)
    try:
        return cell(json.loads(text.removeprefix("row "))) if text.startswith('row "') else text
    except ValueError:
        return text


def _reply(result: dict[str, Any]) -> str:
    """The judge's reply, or why there is none."""
    if mapping(mapping(result.get("testCase")).get("metadata")).get("judgewise") != "reply":
        return _checked_reply(result)
    response = mapping(result.get("response"))
    if error := response.get("error") or result.get("error"):
        return crash(error)
    if response.get("isRefusal"):
        return crash("The model refused.")
    if (ending := cell(response.get("finishReason"))) not in ("", "stop", "tool_calls"):
        return crash(f"The reply was cut short ({ending}).")
    return cell(response.get("output")).strip() or crash("The reply is empty.")


def _checked_reply(result: dict[str, Any]) -> str:
    """The reply, from the project's check, which gives its JSON as a reason and marks a crash."""
    for component in objects(mapping(result.get("gradingResult")).get("componentResults")):
        if mapping(component.get("assertion")).get("metric") == "judge":
            reason = cell(component.get("reason"))
            return reason if reason.startswith("{") else crash(reason)
    return crash(result.get("error") or "The project's check did not run.")
