"""One judge's whole comparison of the systems: its results, and the answer that is shown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judgewise.base.errors import InputError
from judgewise.base.labels import FAIL, PASS
from judgewise.base.notes import Note
from judgewise.base.wording import counted, listed, quoted
from judgewise.present.phrases import plain_number
from judgewise.present.sections.groups import PASS_FAIL, Unevenness, unevenness
from judgewise.present.systems import charts, sentences
from judgewise.present.systems.settling import settling
from judgewise.present.view import SystemsAnswer
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.blind_labels import BlindLabels
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.outputs import Judged
from judgewise.ratings.pairing import reference
from judgewise.ratings.questions.asking import as_is, stands
from judgewise.ratings.roster import Roster
from judgewise.recipe.choices import NeedsChoice
from judgewise.results.schema import Difference, Judge
from judgewise.results.systems.comparing import Compared, Rival
from judgewise.results.systems.lost import lost_notes
from judgewise.results.systems.rounds import awaits_a_look, inputs_dealt, next_round
from judgewise.stats.looks import next_look
from judgewise.stats.significance import mcnemar
from judgewise.stats.systems import judge_says

_TOO_MANY_FOR_CHANCE = 5
_SURE_GAP = 0.01


def with_systems(
    analysis: Analysis, roster: Roster, judges: list[Judge]
) -> tuple[list[Judge], list[SystemsAnswer]]:
    """The judges with their comparisons of the systems, and each one's answer."""
    if not judges:
        raise InputError(
            "Systems are compared by a judge's verdicts, and no column of those was found.",
            flag_hint="Name one with --judge.",
        )
    both = [_compare(analysis, roster, place, judge) for place, judge in enumerate(judges)]
    return [judge for judge, _ in both], [answer for _, answer in both]


def judged_by(analysis: Analysis, roster: Roster, place: int) -> Judged:
    """That judge's outputs by system. Raises unless each system has verdicts of pass and fail."""
    check, pairing = analysis.judges[place]
    _require_pass_and_fail(check, pairing.judge)
    drawer = 0 if analysis.choices.get("sample") == "by-judge" else pairing.judge
    judged = Judged(roster, check, pairing.judge, drawer)
    if silent := [quoted(s.name) for s in roster.systems if not judge_says(judged.runs(s)).of]:
        raise InputError(
            f"The judge {quoted(pairing.name)} has no verdict on {listed(silent)}. Run it on "
            f"those rows, leave them out, or choose a judge that has judged every "
            f"{roster.period or 'system'}."
        )
    return judged


def _compare(
    analysis: Analysis, roster: Roster, place: int, judge: Judge
) -> tuple[Judge, SystemsAnswer]:
    choices, judged = analysis.choices, judged_by(analysis, roster, place)
    baseline, dealt = roster.baseline(choices.get("baseline")), inputs_dealt(judged)
    # Dealing shuffles every input, which a first answer need not wait for.
    more = bool(next_round(judged, baseline)) if dealt else judged.awaits_labels
    withheld = awaits_a_look(judged, choices)
    compared = Compared(judged, choices, withheld=withheld)
    if not dealt:
        _require_labels_of_outputs(compared, analysis.judges[place][0].meanings.judges)
    uneven = unevenness(compared.labelled, PASS_FAIL, [system.name for system in roster.systems])
    found, period = compared.differences, roster.period
    margin = choices.get("no_worse_than")
    doubts = [
        n for both in zip(found, compared.lost, strict=True) for n in lost_notes(*both, margin)
    ]
    headline = sentences.headline(found, period or "system")

    sections = [charts.trend_section(compared, period)] if period else []
    if any(each.difference.value is not None for each in found):
        sections.append(charts.gaps_section(compared))
    sections += [] if period else [charts.rates_section(compared)]
    if any(counts.total for counts in compared.tables.values()):
        sections.append(charts.errors_section(compared, uneven))
    view: SystemsAnswer = {
        "title": f"{'Over time' if period else 'Systems'}, as judged by "
        f"{quoted(analysis.title(place))}",
        "headline": f"The next answer comes at {next_look(dealt)} labelled inputs."
        if withheld
        else headline,
        "findings": [] if withheld else [*_findings(compared), *_gate(analysis, found)],
        "warnings": [
            *doubts,
            *_left_out(judged),
            *_unanswered(compared),
            *_about_the_labels(compared),
            *_about_the_judge(compared, uneven),
        ],
        "sections": [] if withheld else sections,
        "names": [system.name for system in roster.systems],
        "baseline": baseline.name,
        "settling": None if period else settling(compared, dealt, more_to_label=more),
    }
    warnings = [*judge.warnings, *view["warnings"]]
    return replace(judge, systems=compared.systems, differences=found, warnings=warnings), view


def _findings(compared: Compared) -> Iterator[str]:
    found = compared.differences
    for each in found:
        alone = f"The judge alone {sentences.judge_alone(each)}."
        if each.difference.value is None:
            if not compared.roster.period or len(found) == 1:
                yield f"{alone} {each.difference.why}"
        elif len(found) == 1:
            yield from [] if sentences.points_other_way(each) else [alone]
        elif not compared.roster.period or each.outcome != "cannot-tell":
            yield sentences.finding(each, len(found))


def _gate(analysis: Analysis, found: list[Difference]) -> Iterator[str]:
    if (margin := analysis.choices.get("no_worse_than")) is None:
        return
    bar = f"no worse than the baseline by more than {plain_number(100 * margin)} points"
    misses = sentences.gate_misses(found, margin)
    yield f"The gate, {bar}, is {'missed' if misses else 'met'}. {' '.join(misses)}".strip()


def _require_labels_of_outputs(compared: Compared, judges: Sequence[RaterMeanings]) -> None:
    """Labels that belong to the input would hide any gap, and pass any gate."""
    for rival in () if stands("labels-alike", judges) else compared.rivals:
        leans = _judged_apart(rival)
        if mcnemar(leans[True], leans[False]) < _SURE_GAP:
            raise NeedsChoice(
                "sample",
                f"{quoted(rival.system.name)} and {quoted(compared.baseline.name)} have the same "
                "label on every input, though the judge sees a clear gap. A label that belongs to "
                "the input, as a test's variable does, hides it. Was each output labelled?",
                flag_hint="If each was, add --as-is labels-alike.",
                mends=[as_is("Yes, each output was labelled", "labels-alike", judges)],
            )


def _about_the_labels(compared: Compared) -> Iterator[Note]:
    alike = [
        quoted(rival.system.name)
        for rival in compared.rivals
        if _judged_apart(rival).total() >= _TOO_MANY_FOR_CHANCE
    ]
    if alike:
        yield Note(
            "labels-alike",
            f"{listed(alike)} and {quoted(compared.baseline.name)} have the same label on every "
            "input, though the judge tells some apart. A label must be of one output, and a "
            "test's variable is not.",
        )


def _judged_apart(rival: Rival) -> Counter[bool]:
    """Where no labels differ, the inputs on which the verdicts do, by whether the rival passed."""
    pairs = rival.pairs if rival.pairs and rival.gap else {}
    both = {(a, b): n for (a, b), n in pairs.items() if None not in (a.human, b.human)}
    leans: Counter[bool] = Counter()
    if all(a.human == b.human for a, b in both):
        for (a, b), inputs in both.items():
            leans[b.verdict == PASS] += inputs * (a.verdict != b.verdict)
    return leans


def _about_the_judge(compared: Compared, uneven: Unevenness) -> Iterator[Note]:
    for each in filter(sentences.points_other_way, compared.differences):
        text = f"The judge alone points the wrong way: it {sentences.judge_alone(each)}."
        yield Note("judge-points-wrong-way", text)
    if uneven.real and compared.roster.period:
        text = "The judge's own mistakes have changed over time, so its uncorrected trend misleads."
        yield Note("judge-changed", text)


def _left_out(judged: Judged) -> Iterator[Note]:
    roster = judged.roster
    if roster.unnamed:
        rows, kind = counted(roster.unnamed, "row"), "date" if roster.period else "system"
        yield Note("no-system", f"Left out: {rows} with no {kind} in {quoted(roster.column)}.")
    if unseen := [f"{n:,} of {quoted(s.name)}" for s in roster.systems if (n := judged.unseen(s))]:
        yield Note(
            "no-verdict-unlabelled",
            f"Outputs with no verdict are left out, since none has a label: {listed(unseen)}. "
            "The rates are those of the rest. Judge them again, or label some.",
        )
    if chosen := judged.check.count_where(lambda p: reference(p) != judged.labels.of(p)):
        yield Note(
            "labels-not-blind",
            f"Not used for these rates: {counted(chosen, 'label')} that you corrected or gave to "
            "rows that you picked. They would pull the rates towards the judge's.",
        )


def _unanswered(compared: Compared) -> Iterator[Note]:
    """A warning where a system lacks another's inputs, as when its failed runs are lost."""
    roster, baseline = compared.roster, compared.baseline
    lacking = [
        f"{quoted(own.name)} has no row for {missing:,} of the "
        f"{counted(len(other.first_runs), 'input')} of {quoted(other.name)}"
        for system in (rival.system for rival in compared.rivals)
        if not roster.period and roster.is_paired(baseline, system)
        for own, other in ((system, baseline), (baseline, system))
        if (missing := len(other.first_runs) - len(roster.shared(baseline, system)[0]))
    ]
    if lacking:
        yield Note(
            "inputs-unanswered",
            f"{listed(lacking)}. If those runs broke down, add them as failures. If they were "
            "never meant to run, leave those inputs out for both systems.",
        )


def _require_pass_and_fail(check: Check, judge: int) -> None:
    sides = {
        # First, since a judge's scores are cut once the person's grades are.
        "The person": set(map(BlindLabels(check).of, check.ratings.rows)),
        quoted(check.ratings.judges[judge]): {p.judges[judge] for p in check.ratings.rows},
    }
    for who, ratings in sides.items():
        if any(isinstance(rating, float) for rating in ratings):
            raise NeedsChoice(
                "threshold",
                f"{who} gives grades, and systems are compared by their pass rates. From which "
                "grade up does a result count as worked?",
                flag_hint="Say so with --threshold.",
            )
        labels = sorted(rating for rating in ratings if isinstance(rating, str))
        if labels and not {PASS, FAIL} & {*labels}:
            raise NeedsChoice(
                "mapping",
                f"{who} says {listed([quoted(label) for label in labels])}, and systems are "
                "compared by their pass rates. Which labels mean that a result worked, and which "
                "that it didn't?",
                flag_hint="Say so with --pass and --fail.",
            )
