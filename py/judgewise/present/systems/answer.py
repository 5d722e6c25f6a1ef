"""One judge's comparison of the systems, as it is shown."""

from collections.abc import Iterator

from judgewise.base.notes import Note
from judgewise.base.wording import counted, listed, named, quoted
from judgewise.present.phrases import plain_number
from judgewise.present.systems import charts, sentences
from judgewise.present.systems.settling import settling
from judgewise.present.systems.units import Unit, rate
from judgewise.present.view import Section, SystemsAnswer
from judgewise.results.systems.lost import Lost
from judgewise.results.systems.result import SystemsResult
from judgewise.results.systems.warnings import (
    InputsUnanswered,
    JudgeChanged,
    JudgePointsWrongWay,
    LabelsAlike,
    LabelsNotBlind,
    NoSystem,
    NoVerdictUnlabelled,
    SystemsWarning,
    points_other_way,
)
from judgewise.stats.looks import next_look


def systems_answer(compared: SystemsResult, judge: str) -> SystemsAnswer:
    unit, withheld = Unit.of(compared.scale), compared.withheld
    headline = f"The next answer comes at {next_look(compared.dealt)} labelled inputs."
    findings: list[str] = []
    if not withheld:
        headline, *findings = [
            *_findings(compared, unit),
            *_gate(compared, unit),
            *_as_of(compared),
        ]
    return {
        "title": f"{'Over time' if compared.period else 'Systems'}, as judged by {quoted(judge)}",
        "headline": headline,
        "findings": findings,
        "warnings": [_warning(each, compared, unit) for each in compared.warnings],
        "sections": [] if withheld else [*_sections(compared, unit)],
        "names": [system.name for system in compared.systems],
        "baseline": compared.baseline,
        "settling": settling(compared, compared.progress) if compared.progress else None,
    }


def _sections(compared: SystemsResult, unit: Unit) -> Iterator[Section]:
    if compared.period:
        yield charts.trend_section(compared, compared.period, unit)
    else:
        yield charts.standings_section(compared, unit)
    if any(each.difference.value is not None for each in compared.differences):
        yield charts.gaps_section(compared, unit)
    if any(counts.total for counts in compared.tables):
        yield charts.errors_section(compared)


def _findings(compared: SystemsResult, unit: Unit) -> Iterator[str]:
    """The headline first. Of many systems, the charts have what each difference is."""
    found, period = compared.differences, compared.period
    if found[1:] and any(system.rank for system in compared.systems):
        yield sentences.at_the_top(compared.systems)
    yield sentences.against_baseline(found, period or "system", unit)
    for each in found:
        gap = each.difference
        if not found[1:]:
            alone = f"The judge alone {sentences.judge_alone(each, unit)}."
            said = [alone * (each.judge_says is not None and not points_other_way(each)), gap.why]
            yield from filter(None, [" ".join(filter(None, said))])
        elif period and each.outcome != "cannot-tell":
            yield sentences.finding(each, len(found), unit)
        elif each.outcome == "cannot-tell" and (gap.low or 0) * (gap.high or 0) > 0 and not period:
            # Its range leaves out 0, so its lack of an outcome needs a reason.
            yield sentences.finding(each, len(found), unit)


def _gate(compared: SystemsResult, unit: Unit) -> Iterator[str]:
    if (margin := compared.margin) is None:
        return
    bar = f"no worse than the baseline by more than {plain_number(unit.size(margin))} points"
    misses = sentences.gate_misses(compared.differences, margin, graded=unit.graded)
    yield f"The gate, {bar}, is {'missed' if misses else 'met'}. {' '.join(misses)}".strip()


def _as_of(compared: SystemsResult) -> Iterator[str]:
    if compared.dealt > compared.used:
        at = f"at {compared.used} labelled inputs" if compared.used else "from before you labelled"
        yield (
            f"This is the answer {at}. The later labels count from the next planned look, at "
            f"{next_look(compared.dealt)}."
        )


def _warning(warning: SystemsWarning, compared: SystemsResult, unit: Unit) -> Note:
    match warning:
        case Lost(system, other, share, lacks_verdicts, _):
            fewer = f"{rate(share)} fewer"
            has = f"a verdict on {fewer} of its outputs" if lacks_verdicts else f"{fewer} outputs"
            return Note(
                "lost-outputs-matter",
                f"{named(system)} has {has} than {named(other)}, and the missing ones count as "
                f"{'the lowest grade' if unit.graded else 'failures'}. Run or judge them again, or "
                "leave those inputs out for both.",
            )
        case NoSystem(rows, column):
            lack = f"no {'date' if compared.period else 'system'} in {quoted(column)}"
            return Note("no-system", f"Left out: {counted(rows, 'row')} with {lack}.")
        case NoVerdictUnlabelled(outputs):
            unseen = listed([f"{count:,} of {named(name)}" for name, count in outputs])
            return Note(
                "no-verdict-unlabelled",
                f"Outputs with no verdict are left out, since none has a label: {unseen}. "
                "The figures are those of the rest. Judge them again, or label some.",
            )
        case LabelsNotBlind(labels):
            return Note(
                "labels-not-blind",
                f"Not used for these figures: {counted(labels, 'label')} that you corrected or "
                "gave to rows that you picked. They would pull the figures towards the judge's.",
            )
        case InputsUnanswered(lacking):
            clauses = [
                f"{named(own)} has no row for {missing:,} of the {counted(inputs, 'input')} of "
                f"{named(other)}"
                for own, missing, inputs, other in lacking
            ]
            return Note(
                "inputs-unanswered",
                f"{listed(clauses)}. If those runs broke down, add them as failures. If they were "
                "never meant to run, leave those inputs out for both systems.",
            )
        case LabelsAlike(systems):
            return Note(
                "labels-alike",
                f"{listed([*map(named, systems)])} and {named(compared.baseline)} have the same "
                "label on every input, though the judge tells some apart. A label must be of one "
                "output, and a test's variable is not.",
            )
        case JudgePointsWrongWay(found):
            first, *others = (sentences.judge_alone(each, unit) for each in found)
            text = f"The judge alone points the wrong way: it {first}."
            text += f" It also {listed(others, most=2)}." if others else ""
            return Note("judge-points-wrong-way", text)
        case JudgeChanged():
            return Note(
                "judge-changed",
                "The judge's own mistakes have changed over time, so its uncorrected trend "
                "misleads.",
            )
