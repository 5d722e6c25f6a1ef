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
from judgewise.load.plan import Plan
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
from judgewise.results.check import check_result, shown_in_full
from judgewise.rows.query import RowQuery
from judgewise.rows.visibility import blind_columns
from judgewise.session import Session
from judgewise.shape.dataset import Source
from judgewise.shape.profiles import Profile

__all__ = ["deal", "earlier", "overview", "rows"]

_SHAPE = ("parts", "each", "id", "rater", "criterion", "label", "merge")


class EarlierCheck(TypedDict):
    """All that a batch takes from the checked rows."""

    # With the record of the check, and then with the checked file's shape too.
    choices: Choices
    shaped: Choices
    # The judge in view, by its name in that record, and each one's place in the answer.
    judge: str
    places: dict[str, int]
    criterion: str
    asked: Asked
    fields: list[str] | None


class BatchReading(TypedDict, total=False):
    """What the user has said of how one batch is read."""

    # The column that holds a judge's verdicts, by that judge's name.
    columns: dict[str, str]
    # The answers to questions about it.
    changes: list[RaterChange]
    settings: dict[str, Any]
    confirmed: bool


class BatchInputs(TypedDict):
    # The verdicts, and any file that has their rows' text.
    sources: list[SourceName]
    reading: BatchReading
    labels: list[Label]


class OtherJudge(TypedDict):
    place: int
    text: str


class ShownBatch(TypedDict):
    # The same for the same bytes.
    id: str
    view: NotRequired[BatchView]
    range: NotRequired[Range]
    labelled: NotRequired[int]
    unlabelled: NotRequired[int]
    has_text: NotRequired[bool]
    # The other judges that have moved, or that it holds in place of the one in view.
    others: NotRequired[list[OtherJudge]]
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
    """The check of this judge, and of the latest version of every other."""
    analysis = yield from analysed(inputs)
    if not analysis.judges:
        raise InputError("There is no judge yet. Check one first, and then add its next batch.")
    if judge is None or judge >= len(analysis.judges):
        judge = analysis.series[0][-1]
    check, own = analysis.judges[judge][0], analysis.plan.judges[judge]
    found = yield from check_result(analysis, shown_in_full(analysis, judge))
    quoting = Quoting(analysis, row_text=True)
    report = as_json(results_of(found, answer_of(found, quoting), quoting))
    wanted = [judge if judge in series else series[-1] for series in analysis.series]
    by_place = dict(zip((one.card.place for one in found.judges), report["judges"], strict=True))
    judges = [by_place[place] for place in wanted]
    choices: Choices = {"checked": record_of({"judges": judges}, inputs["sources"][0]["name"])}
    question = question_of(check, inputs["edits"])
    return {
        "choices": choices,
        "shaped": choices | _shape(analysis, judge),
        "judge": own.name,
        "places": {analysis.plan.judges[place].name: place for place in wanted},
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
        for rater in analysis.plan.humans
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
    check = analysis.judges[_place_in_view(earlier, batch, analysis.plan) or 0][0]
    given = {label["row"] for label in analysis.edits.get("labels", ())}
    waiting = (hand for hand in hands(check) if not given >= {*map(analysis.ids.of, hand)})
    columns = _fields(earlier, analysis)
    return {"rows": [blind_row(analysis, row, columns) for row in next(waiting, ())]}


def rows(earlier: EarlierCheck, batch: BatchInputs, query: RowQuery) -> Job[str]:
    """Some of a batch's rows, as CSV."""
    return (yield from rows_csv((yield from _analysed(earlier, batch)), query))


def _show(earlier: EarlierCheck, batch: BatchInputs) -> Job[ShownBatch]:
    verdicts = _sources(batch)[0]
    shown: ShownBatch = {"id": f"{zlib.crc32(verdicts.data):08x}-{len(verdicts.data)}"}
    try:
        analysis = yield from _analysed(earlier, batch)
        found = yield from check_result(analysis)
        views = answer_of(found, Quoting(analysis, row_text=True))["batches"]
        place = _place_in_view(earlier, batch, analysis.plan)
        shown["others"] = [
            {"place": earlier["places"][name], "text": f"{quoted(name)}. {view['headline']}"}
            for view, judge in zip(views, found.judges, strict=True)
            if view["place"] != place and (view["moved"] or place is None)
            if judge.batch and (name := judge.batch.checked.name) in earlier["places"]
        ]
        if place is None:
            name = quoted(earlier["judge"])
            raise InputError(f"No column here is known to hold the verdicts of {name}.")
    except InputError as error:
        return shown | {
            "problem": page_message(error),
            "columns": (yield from _columns(verdicts)),
            "mends": error.mends if isinstance(error, NeedsChoice) else [],
            "unconfirmed": isinstance(error, _UnconfirmedBatchError),
        }
    own = found.judges[place].batch
    assert own
    return shown | {
        "view": views[place],
        "range": batch_range(verdicts.name, own),
        "labelled": len(batch["labels"]),
        "unlabelled": own.verdicts - own.labelled,
        "has_text": any(c not in analysis.dataset.id for c in _fields(earlier, analysis)),
    }


def _analysed(earlier: EarlierCheck, batch: BatchInputs) -> Job[Analysis]:
    sources, reading = _sources(batch), batch["reading"]
    record, columns = earlier["choices"]["checked"], reading.get("columns", {})
    # The user has said whose these columns are, whatever they are called.
    named = [
        judge | {"name": columns.get(judge["name"], judge["name"])} for judge in record["judges"]
    ]
    own: Any = {**reading.get("settings", {}), "checked": record | {"judges": named}}
    choices = earlier["choices"] | own
    # A batch that has another shape than the checked file is read afresh.
    with suppress(InputError):
        yield from _session.plan(sources, earlier["shaped"] | own, {})
        choices = earlier["shaped"] | own
    recipe, doubts, _ = yield from _session.proposal(sources, choices, {})
    asked = [doubt.text for doubt in doubts if doubt.code != "column-gone"]
    if asked and not reading.get("confirmed"):
        raise _UnconfirmedBatchError(" ".join(asked))
    raters: Any = {rater["id"]: rater for rater in recipe["raters"]}
    for change in (change for change in reading.get("changes", ()) if change["rater"] in raters):
        raters[change["rater"]] = raters[change["rater"]] | change["choices"]
    choices = checked({**recipe, "raters": [*raters.values()]})
    analysis = yield from _session.analysis(sources, choices, {})
    if not batch["labels"] or (place := _place_in_view(earlier, batch, analysis.plan)) is None:
        return analysis
    criterion = analysis.judges[place][0].key
    edits: Edits = {"labels": [{**label, "criterion": criterion} for label in batch["labels"]]}
    return (yield from _session.analysis(sources, choices, edits))


def _place_in_view(earlier: EarlierCheck, batch: BatchInputs, plan: Plan) -> int | None:
    name = batch["reading"].get("columns", {}).get(earlier["judge"], earlier["judge"])
    names = [judge.checked and judge.checked.name for judge in plan.judges]
    return names.index(name) if name in names else None


def _fields(earlier: EarlierCheck, analysis: Analysis) -> list[Profile]:
    return blind_columns(analysis, earlier["fields"]) or blind_columns(analysis, None)


def _columns(source: Source) -> Job[list[str]]:
    """Those that could hold verdicts. A file that cannot be read has none."""
    with suppress(InputError):
        recipe, _, dataset = yield from _session.proposal([source], {}, {})
        return [column.stem for column in likely_columns(dataset, recipe)["judge"]]
    return []


def _sources(batch: BatchInputs) -> list[Source]:
    return [Source(one["key"], blobs.get(one["key"]), name=one["name"]) for one in batch["sources"]]


def _judge_in_view(earlier: EarlierCheck) -> dict[str, Any]:
    judges: list[dict[str, Any]] = earlier["choices"]["checked"]["judges"]
    return next(judge for judge in judges if judge["name"] == earlier["judge"])
