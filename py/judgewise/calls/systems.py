"""The calls of the Systems view: what the rows can be compared by, and the outputs to label."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, TypedDict

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.wording import listed, quoted
from judgewise.calls.workspace import Inputs, analysed, planned
from judgewise.labelling.questions import (
    MOST_LABELS,
    AnswerOption,
    asked,
    question_of,
    usual_question,
)
from judgewise.load.plan import Plan
from judgewise.propose import systems
from judgewise.propose.fields import is_an_output
from judgewise.propose.pairs import places_hold_several_systems, system_columns
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.edits import Question
from judgewise.ratings.pairing import reference
from judgewise.ratings.questions.systems import judged_by
from judgewise.ratings.rating import EMPTY
from judgewise.recipe.choices import OPTIONS, Choices
from judgewise.recipe.recipe import FILE
from judgewise.results.systems.rounds import looked_at, next_round
from judgewise.rows.fields import Text, fields_of, fingerprint_of
from judgewise.rows.visibility import blind_columns, telling_the_system
from judgewise.shape.profiles import column_name
from judgewise.stats.looks import next_look

__all__ = ["deal", "offers"]

_MOST_PAIRS = 10


class ShownSystemOffer(TypedDict):
    """One way to divide the rows into systems or periods."""

    title: str
    # What its button says.
    action: str
    choices: Choices
    likely: bool
    chosen: bool


class ShownOutput(TypedDict):
    id: str
    fingerprint: str
    fields: list[Text]


class Round(TypedDict):
    """One input's outputs, with nothing that names their systems."""

    criterion: str
    question: str
    options: list[AnswerOption]
    # Where the judge gives grades and nobody has labelled yet, the other way to label.
    other_question: Question | None
    # The fields that are the same in all the outputs.
    shared: list[Text]
    outputs: list[ShownOutput]
    dealt: int
    # The planned look that these labels lead to.
    look: int | None


def offers(inputs: Inputs) -> Job[list[ShownSystemOffer]]:
    """The ways to compare these rows, the likeliest first."""
    choices = inputs["choices"]
    # A choice that the rows refuse must not keep the user from making another.
    others: Any = {key: v for key, v in choices.items() if OPTIONS[key].group != "systems"}
    found = list(_offers((yield from planned({**inputs, "choices": others}))))
    for offer in found:
        offer["chosen"] = offer["choices"]["system"] == choices.get("system")
    if "system" in choices and not any(offer["chosen"] for offer in found):
        found.append(_offer(str(choices["system"]), "", {"system": choices["system"]}))
        found[-1]["chosen"] = True
    return sorted(found, key=lambda offer: (not offer["likely"], "period" in offer["choices"]))


def deal(inputs: Inputs, judge: int, skipped: list[str]) -> Job[Round]:
    """The next input's outputs, passing over the rows that have those ids."""
    analysis = yield from analysed(inputs)
    if not (roster := analysis.roster):
        raise InputError("No systems are being compared. Choose what to compare by.")
    judged = judged_by(analysis, roster, judge)
    passed_over = yield from analysis.ids.rows(skipped, len(judged.check.tally.codes))
    baseline = roster.baseline(analysis.choices.get("baseline"))
    rows = next_round(judged, baseline, set(passed_over.values()))
    columns = blind_columns(analysis, inputs.get("fields"))
    fields = [fields_of(analysis, row, columns) for row in rows]
    shared = [f for f in fields[0] if all(f in own for own in fields)] if fields[1:] else []
    if all(own == shared for own in fields):
        if shared:
            _require_one_name(analysis)
        shared = []
    own = question_of(judged.check, inputs["edits"])
    question, dealt = asked(own), looked_at(analysis, judged).dealt
    return {
        "criterion": judged.check.key,
        "question": question["text"],
        "options": question["options"],
        "other_question": _other_question(judged.check, own),
        "shared": shared,
        "outputs": [
            {
                "id": analysis.ids.of(row),
                "fingerprint": fingerprint_of(analysis, row, columns),
                "fields": [f for f in shown if f not in shared],
            }
            for row, shown in zip(rows, fields, strict=True)
        ],
        "dealt": dealt,
        "look": next_look(dealt),
    }


def _other_question(check: Check, question: Question) -> Question | None:
    """Grades are compared by their means, and passes by their rates."""
    span = next(iter(check.cutter.spans.values()), None)
    labelled = check.count_where(lambda pattern: reference(pattern) != EMPTY)
    if labelled or not span or not 2 <= span.high - span.low < MOST_LABELS:
        return None
    if question["kind"] == "grades":
        return usual_question("pass-fail", check.key)
    points = map(str, range(round(span.low), round(span.high) + 1))
    order = check.meanings.ratings.order
    return {**usual_question("grades", check.key), "labels": [*(order or points)]}


def _offers(plan: Plan) -> Iterator[ShownSystemOffer]:
    dataset = plan.dataset
    names = [column.name for column in dataset.columns]
    if len({part.file for part in dataset.parts}) > 1:
        alike = len({frozenset(c.name for c in part.columns) for part in dataset.parts}) == 1
        each_file: Choices = {"system": FILE, "stack": True}
        yield _offer("Each file", "Compare the files as systems", each_file, likely=alike)
    of_pairs = [*islice(system_columns(plan), _MOST_PAIRS)]
    for at, both in enumerate(of_pairs):
        two = Choices(system=[column_name(names, column.at) for column in both])
        title = " against ".join(column.name for column in both)
        yield _offer(
            title, "Rank the systems", two, likely=not at and places_hold_several_systems(plan)
        )
    free = [use.column for use in plan.uses if use.role in ("none", "note")]
    free = [column for column in free if not any(column in both for both in of_pairs)]
    for column, period, likely in systems.offers(dataset, free):
        if dataset.stacked and column.name == FILE:
            continue
        name, chosen = column.name, Choices(system=column_name(names, column.at))
        if period:
            chosen["period"] = period
            yield _offer(f"{name} (over time)", f"Follow {quoted(name)} over time", chosen, likely)
        else:
            yield _offer(name, f"Compare by {quoted(name)}", chosen, likely)


def _offer(title: str, action: str, choices: Choices, likely: bool = False) -> ShownSystemOffer:
    return {"title": title, "action": action, "choices": choices, "likely": likely, "chosen": False}


def _require_one_name(analysis: Analysis) -> None:
    """Outputs look alike to a rater if each system keeps its own under another name."""
    names = [quoted(c.name) for c in telling_the_system(analysis) if is_an_output(c)]
    if names[1:]:
        raise InputError(
            f"The systems' outputs are under different names, {listed(names)}, which would tell "
            "you whose each is. Give those columns one name, and open the files again."
        )
