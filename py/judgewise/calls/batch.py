"""The calls about batches. Each is read by itself, as the command reads one with --checked."""

import json
import zlib
from contextlib import suppress
from typing import Any, NotRequired, TypedDict, cast

from judgewise.base.errors import InputError, page_message
from judgewise.base.jobs import Job, as_part
from judgewise.base.wording import quoted
from judgewise.calls import blobs
from judgewise.calls.workspace import Inputs, SourceName, analysed
from judgewise.labelling.batch_rows import hands
from judgewise.labelling.blind_rows import BlindRow, blind_row
from judgewise.labelling.questions import Asked, asked, question_of, usual_question
from judgewise.present.answer import answer_of
from judgewise.present.batch import batch_range, batches_chart
from judgewise.present.output.document import results_of
from judgewise.present.output.spreadsheet import rows_csv
from judgewise.present.redact import Quoting
from judgewise.present.report import as_json
from judgewise.present.view import BatchView, Range, Ranges
from judgewise.propose.raters import likely_columns
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits, Label
from judgewise.recipe.checked import record_of
from judgewise.recipe.choices import Choices, NeedsChoice, checked
from judgewise.recipe.mend import Mend, RaterChange
from judgewise.recipe.recipe import MeaningChoices
from judgewise.results.check import check_result
from judgewise.rows.query import RowQuery
from judgewise.rows.visibility import blind_columns
from judgewise.session import Session
from judgewise.shape.dataset import Source

__all__ = ["deal", "earlier", "overview", "rows"]

_SHAPE = ("parts", "each", "id", "rater", "criterion", "label", "merge")


class EarlierCheck(TypedDict):
    """All that a batch takes from the checked rows."""

    # With the record of the check, and then with the checked file's shape too.
    choices: Choices
    shaped: Choices
    # The judge in view, by its name in that record.
    judge: str
    criterion: str
    asked: Asked
    fields: list[str] | None


class BatchReading(TypedDict, total=False):
    """What the user has said of how one batch is read."""

    column: str
    # The answers to questions about it.
    changes: list[RaterChange]
    settings: dict[str, Any]
    confirmed: bool


class BatchInputs(TypedDict):
    source: SourceName
    reading: BatchReading
    labels: list[Label]


class ShownBatch(TypedDict):
    # The same for the same bytes.
    id: str
    view: NotRequired[BatchView]
    range: NotRequired[Range]
    labelled: NotRequired[int]
    unlabelled: NotRequired[int]
    # Why there is no view, and what the user could say to that.
    problem: NotRequired[str]
    columns: NotRequired[list[str]]
    mends: NotRequired[list[Mend]]
    unconfirmed: NotRequired[bool]


class Batches(TypedDict):
    batches: list[ShownBatch]
    chart: Ranges | None


class Hand(TypedDict):
    rows: list[BlindRow]


class _UnconfirmedBatchError(InputError):
    pass


_session = Session(lenient=True)
# Only a cache, by all that a batch is shown from.
_shown: dict[str, ShownBatch] = {}
blobs.on_forget(_session.forget)
blobs.on_forget(_shown.clear)


def earlier(inputs: Inputs, judge: int | None) -> Job[EarlierCheck]:
    """The check of this judge and of the others on its criterion, less any other version."""
    analysis = yield from analysed(inputs)
    if not analysis.judges:
        raise InputError("There is no judge yet. Check one first, and then add its next batch.")
    if judge is None or judge >= len(analysis.judges):
        judge = len(analysis.judges) - 1 if analysis.has_versions else 0
    check, own = analysis.judges[judge][0], analysis.plan.judges[judge]
    wanted = {
        place
        for place, other in enumerate(analysis.plan.judges)
        if analysis.judges[place][0] is check
        if other is own or not (other.version or own.version) or analysis.choices.get("jury")
    }
    found, quoting = (yield from check_result(analysis, wanted)), Quoting(analysis, row_text=True)
    report = as_json(results_of(found, answer_of(found, quoting), quoting))
    judges = [{k: to for k, to in one.items() if k != "criterion"} for one in report["judges"]]
    choices: Choices = {"checked": record_of({"judges": judges}, inputs["sources"][0]["name"])}
    question = question_of(check, inputs["edits"])
    return {
        "choices": choices,
        "shaped": choices | _shape(analysis, judge),
        "judge": own.name,
        "criterion": check.key,
        "asked": asked(
            question if question["kind"] == "pass-fail" else usual_question("pass-fail", check.key)
        ),
        "fields": inputs.get("fields"),
    }


def _shape(analysis: Analysis, judge: int) -> Choices:
    """How the judge's file was made into rows, and how its people's labels were read."""
    recipe: Any = analysis.plan.recipe
    entry = recipe["sources"][analysis.plan.judges[judge].column.source]
    records = {rater["id"]: rater for rater in recipe["raters"]}
    people = {
        rater.column.stem: {
            key: to
            for key, to in records[rater.id].items()
            if key in MeaningChoices.__annotations__
        }
        for rater in analysis.judges[judge][0].criterion.columns
        if rater.side == "human"
    }
    source = {key: entry[key] for key in _SHAPE if entry.get(key)} | {"columns": people}
    found = {key: recipe[key] for key in ("cluster", "count") if key in recipe}
    return cast(Choices, found | {"sources": [source]} | ({"human": [*people]} if people else {}))


def overview(earlier: EarlierCheck, batches: list[BatchInputs]) -> Job[Batches]:
    keys = [json.dumps([earlier, batch]) for batch in batches]
    for stale in _shown.keys() - {*keys}:
        del _shown[stale]
    for at, (key, batch) in enumerate(zip(keys, batches, strict=True)):
        if key not in _shown:
            part = at / len(keys), (at + 1) / len(keys)
            _shown[key] = yield from as_part(_show(earlier, batch), *part)
    shown = [_shown[key] for key in keys]
    ranges = [one["range"] for one in shown if "range" in one]
    says = _judge_in_view(earlier)["judge_says"]
    return {"batches": shown, "chart": batches_chart(ranges, says) if ranges else None}


def deal(earlier: EarlierCheck, batch: BatchInputs) -> Job[Hand]:
    """The first hand that is not wholly labelled, whole, with nothing of a verdict."""
    analysis = yield from _analysed(earlier, batch)
    given = {label["row"] for label in analysis.edits.get("labels", ())}
    waiting = (h for h in hands(analysis.checks[0]) if not given >= {*map(analysis.ids.of, h)})
    columns = blind_columns(analysis, earlier["fields"]) or blind_columns(analysis, None)
    return {"rows": [blind_row(analysis, row, columns) for row in next(waiting, ())]}


def rows(earlier: EarlierCheck, batch: BatchInputs, query: RowQuery) -> Job[str]:
    """Some of a batch's rows, as CSV."""
    return (yield from rows_csv((yield from _analysed(earlier, batch)), query))


def _show(earlier: EarlierCheck, batch: BatchInputs) -> Job[ShownBatch]:
    data = _source(batch).data
    identity = f"{zlib.crc32(data):08x}-{len(data)}"
    try:
        analysis = yield from _analysed(earlier, batch)
        names = [judge.checked and judge.checked.name for judge in analysis.plan.judges]
        if (name := batch["reading"].get("column", earlier["judge"])) not in names:
            raise InputError(f"No column here is known to hold the verdicts of {quoted(name)}.")
        found = yield from check_result(analysis, {names.index(name)})
    except InputError as error:
        return {
            "id": identity,
            "problem": page_message(error),
            "columns": (yield from _columns(batch)),
            "mends": error.mends if isinstance(error, NeedsChoice) else [],
            "unconfirmed": isinstance(error, _UnconfirmedBatchError),
        }
    (judge,), (view,) = found.judges, answer_of(found, Quoting(analysis, row_text=True))["batches"]
    assert judge.batch
    return {
        "id": identity,
        "view": view,
        "range": batch_range(batch["source"]["name"], judge.batch),
        "labelled": len(batch["labels"]),
        "unlabelled": judge.batch.verdicts - judge.batch.labelled,
    }


def _analysed(earlier: EarlierCheck, batch: BatchInputs) -> Job[Analysis]:
    source, reading = _source(batch), batch["reading"]
    edits: Edits = {"labels": [{**label, "criterion": ""} for label in batch["labels"]]}
    own: Any = dict(reading.get("settings", {}))
    if "column" in reading:
        # The user has said that it is this judge's, whatever it is called.
        named = [_judge_in_view(earlier) | {"name": reading["column"]}]
        own |= {"checked": earlier["choices"]["checked"] | {"judges": named}}
    choices = earlier["choices"] | own
    # A batch that has another shape than the checked file is read afresh.
    with suppress(InputError):
        yield from _session.plan([source], earlier["shaped"] | own, edits)
        choices = earlier["shaped"] | own
    recipe, doubts, _ = yield from _session.proposal([source], choices, edits)
    asked = [doubt.text for doubt in doubts if doubt.code != "column-gone"]
    if asked and not reading.get("confirmed"):
        raise _UnconfirmedBatchError(" ".join(asked))
    if changes := reading.get("changes"):
        raters: Any = {rater["id"]: rater for rater in recipe["raters"]}
        for change in (change for change in changes if change["rater"] in raters):
            raters[change["rater"]] = raters[change["rater"]] | change["choices"]
        choices = checked({**recipe, "raters": [*raters.values()]})
    return (yield from _session.analysis([source], choices, edits))


def _columns(batch: BatchInputs) -> Job[list[str]]:
    """Those that could hold verdicts. A file that cannot be read has none."""
    with suppress(InputError):
        recipe, _, dataset = yield from _session.proposal([_source(batch)], {}, {})
        return [column.stem for column in likely_columns(dataset, recipe)["judge"]]
    return []


def _source(batch: BatchInputs) -> Source:
    key = batch["source"]["key"]
    return Source(key, blobs.get(key), name=batch["source"]["name"])


def _judge_in_view(earlier: EarlierCheck) -> dict[str, Any]:
    judges: list[dict[str, Any]] = earlier["choices"]["checked"]["judges"]
    return next(judge for judge in judges if judge["name"] == earlier["judge"])
