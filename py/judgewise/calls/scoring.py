"""The calls of the two calculators. A form's boxes arrive as one flat row of text."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.notes import Note
from judgewise.calls import blobs
from judgewise.scoring.batches.files import scored_csv, scored_json
from judgewise.scoring.batches.records import RecordBatch, numbered
from judgewise.scoring.batches.scored import Calculator, ScoredBatch, score_batch
from judgewise.scoring.case import CLAIM_FIELDS, read_case
from judgewise.scoring.humanity import HumanityIndex
from judgewise.scoring.shown import method
from judgewise.scoring.shown.forms import case_form, subject_form
from judgewise.scoring.shown.humanity import ShownIndex, shown_index
from judgewise.scoring.shown.stance import (
    ShownStance,
    StanceLine,
    shown_stance,
    stance_line,
    stances_summary,
    weight_notes,
)
from judgewise.scoring.shown.verdict import (
    ShownVerdict,
    VerdictLine,
    shown_verdict,
    verdict_line,
    verdicts_summary,
)
from judgewise.scoring.signals import STANCE_WEIGHTS
from judgewise.scoring.stance import Stance, StanceLabel, score_subject
from judgewise.scoring.subject import read_subject, read_weights, weight_text
from judgewise.scoring.tallies import ShareUnit
from judgewise.scoring.values import FieldError
from judgewise.scoring.verdict import Verdict, score_case
from judgewise.scoring.votes import VOTE_FIELDS

__all__ = ["export", "humanity", "methods", "stances", "subjects", "verdict", "verdicts"]

FormValues: TypeAlias = dict[str, str]

_MOST_CHARTED = 500

# The last file that each tool scored, so that turning a page does not score it again.
_kept: dict[str, tuple[object, ScoredBatch[Any]]] = {}
blobs.on_forget(_kept.clear)


class BatchInput(TypedDict):
    """Text from a box, the key of a file, or forms."""

    text: NotRequired[str]
    key: NotRequired[str]
    forms: NotRequired[list[FormValues]]


class FieldProblem(TypedDict):
    message: str
    field: str


class Methods(TypedDict):
    verdict: method.VerdictMethod
    stance: method.StanceMethod


class CaseOutcome(TypedDict):
    """A fault in the votes or in the claim leaves the score standing."""

    verdict: ShownVerdict | None
    scores_problem: FieldProblem | None
    votes_problem: FieldProblem | None
    claim_problem: FieldProblem | None


class OpenedCase(TypedDict):
    name: str
    verdict: ShownVerdict
    form: FormValues


class Verdicts(TypedDict):
    summary: str
    notes: list[Note]
    total: int
    lines: list[VerdictLine]
    opened: OpenedCase | None


class Index(TypedDict):
    shown: ShownIndex
    total: int
    # How bare numbers were read, where there are any that could be either.
    scale: ShareUnit | None


class StanceMark(TypedDict):
    at: int
    name: str
    label: StanceLabel
    score: float
    confidence: float


class Stances(TypedDict):
    summary: str
    notes: list[Note]
    total: int
    # None for a subject whose form has a fault.
    lines: list[StanceLine | None]
    marks: list[StanceMark]
    opened: ShownStance | None
    problem: FieldProblem | None
    weights_problem: FieldProblem | None
    weight_notes: list[Note]


class Subjects(TypedDict):
    # None where there are more than were asked for.
    forms: list[FormValues] | None
    # The weights that came with them, where those are not the usual ones.
    weights: FormValues
    notes: list[Note]


def methods() -> Methods:
    return {"verdict": method.verdict_method(), "stance": method.stance_method()}


def verdict(form: FormValues) -> CaseOutcome:
    usable = {key: text for key, text in form.items() if key not in (*VOTE_FIELDS, *CLAIM_FIELDS)}
    problems = [_problem(read_case, usable)]
    for fields in (VOTE_FIELDS, CLAIM_FIELDS):
        more = {field: form.get(field, "") for field in fields}
        problems.append(_problem(read_case, {"type": "CREATIVE_WORK", **more}))
        usable |= {} if problems[-1] else more
    return {
        "verdict": None if problems[0] else shown_verdict(score_case(read_case(usable))),
        "scores_problem": problems[0],
        "votes_problem": problems[1],
        "claim_problem": problems[2],
    }


def verdicts(given: BatchInput, start: int, size: int, opened: int | None) -> Job[Verdicts]:
    """The cases' scores, with one case in full if it is chosen or is the only one."""
    scored: ScoredBatch[list[Verdict]] = yield from _scored("verdict", given)
    results, rows = scored.result, slice(start, start + size)
    opened = 0 if len(results) == 1 else opened
    case: OpenedCase | None = None
    if opened is not None and opened < len(results):
        case = {
            "name": verdict_line(results[opened], scored.places[opened])["name"],
            "verdict": shown_verdict(results[opened]),
            "form": case_form(read_case(scored.rows[opened].cells)),
        }
    return {
        "summary": verdicts_summary(results),
        "notes": list(scored.notes),
        "total": len(results),
        "lines": list(map(verdict_line, results[rows], scored.places[rows])),
        "opened": case,
    }


def humanity(given: BatchInput, scale: ShareUnit | None, start: int, size: int) -> Job[Index]:
    scored: ScoredBatch[HumanityIndex] = yield from _scored("humanity", given, scale)
    codes = [note.code for note in scored.result.notes]
    scales: tuple[ShareUnit, ...] = ("fractions", "percentages")
    return {
        "shown": shown_index(scored.result, scored.places, slice(start, start + size)),
        "total": scored.result.cases,
        "scale": next((one for one in scales if f"read-as-{one}" in codes), None),
    }


def subjects(given: BatchInput, most: int) -> Job[Subjects]:
    """A batch as forms to edit."""
    scored = yield from _scored("stance", given)
    if not scored.rows:
        raise InputError("There are no subjects in it. Give one object or one row for each.")
    weights = {
        name: weight_text(x) for name, x in read_subject(scored.rows[0].cells).weights.items()
    }
    editable = len(scored.rows) <= most
    forms = [subject_form(read_subject(row.cells)) for row in scored.rows] if editable else None
    notes = [note for note in scored.notes if note.code != "own-weights"]
    return {"forms": forms, "weights": weights, "notes": notes}


def stances(
    given: BatchInput, weights: FormValues, start: int, size: int, opened: int
) -> Job[Stances]:
    """The subjects' scores, or none while a weight is invalid."""
    outcome: Stances = {
        "summary": "",
        "notes": [],
        "total": 0,
        "lines": [],
        "marks": [],
        "opened": None,
        "problem": None,
        "weights_problem": _problem(_weights, weights),
        "weight_notes": [],
    }
    if outcome["weights_problem"]:
        return outcome
    table = _weights(weights)
    results: Sequence[Stance | None]
    if "forms" in given:
        problems = [_problem(read_subject, form) for form in given["forms"]]
        results = [
            None if problem else score_subject(read_subject(form), table)
            for form, problem in zip(given["forms"], problems, strict=True)
        ]
        places: Sequence[str] = numbered("subject", len(results))
        outcome["problem"] = problems[opened] if opened < len(problems) else None
    else:
        scored = yield from _scored("stance", given, weights=table)
        results, places, outcome["notes"] = scored.result, scored.places, list(scored.notes)

    shown = range(len(results))[start : start + size]
    charted = range(len(results)) if len(results) <= _MOST_CHARTED else shown
    outcome["total"] = len(results)
    outcome["summary"] = stances_summary([result.label for result in results if result])
    outcome["lines"] = [
        stance_line(one, places[at]) if (one := results[at]) else None for at in shown
    ]
    outcome["marks"] = [_mark(at, one, places[at]) for at in charted if (one := results[at])]
    outcome["weight_notes"] = weight_notes(table)
    if table != STANCE_WEIGHTS:
        outcome["notes"].append(Note("own-weights", "The scores use your edited weights, below."))
    if opened < len(results) and (one := results[opened]):
        outcome["opened"] = shown_stance(one, places[opened])
    return outcome


def export(
    tool: Calculator,
    given: BatchInput,
    form: Literal["csv", "json"],
    scale: ShareUnit | None = None,
    weights: FormValues | None = None,
) -> Job[str]:
    """What the command writes for the same input."""
    scored = yield from _scored(
        tool, given, scale, _weights(weights or {}) if tool == "stance" else {}
    )
    return scored_csv(scored) if form == "csv" else scored_json(scored)


def _scored(
    tool: Calculator,
    given: BatchInput,
    scale: ShareUnit | None = None,
    weights: Mapping[str, float] = {},
) -> Job[ScoredBatch[Any]]:
    asked = (given, scale, weights)
    if tool not in _kept or _kept[tool][0] != asked:
        _kept.pop(tool, None)
        scored = yield from score_batch(tool, _batch(tool, given), scale, weights)
        _kept[tool] = asked, scored
    return _kept[tool][1]


def _batch(tool: Calculator, given: BatchInput) -> bytes | RecordBatch:
    if "forms" in given:
        noun = "subject" if tool == "stance" else "case"
        return RecordBatch(given["forms"], numbered(noun, len(given["forms"])))
    return blobs.get(given["key"]) if "key" in given else given["text"].encode(errors="replace")


def _weights(boxes: FormValues) -> Mapping[str, float]:
    """Every weight, overruling a file's. An emptied box stands for the usual weight."""
    typed = {name: text for name, text in boxes.items() if text.strip()}
    return {**STANCE_WEIGHTS, **read_weights(typed)}


def _problem(read: Callable[[FormValues], object], form: FormValues) -> FieldProblem | None:
    try:
        read(form)
    except FieldError as error:
        return {"message": str(error), "field": error.field}
    return None


def _mark(at: int, stance: Stance, place: str) -> StanceMark:
    return {
        "at": at,
        "name": stance.name or place.capitalize(),
        "label": stance.label,
        "score": stance.score,
        "confidence": stance.confidence,
    }
