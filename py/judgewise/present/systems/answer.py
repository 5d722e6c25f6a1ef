"""One judge's comparison of the systems, as it is shown."""

from collections.abc import Iterator

from judgewise.base.notes import Note
from judgewise.base.wording import counted, listed, quoted
from judgewise.present.phrases import plain_number
from judgewise.present.systems import charts, sentences
from judgewise.present.systems.settling import settling
from judgewise.present.view import Section, SystemsAnswer
from judgewise.results.schema import Difference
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
    found, period, withheld = compared.differences, compared.period, compared.withheld
    return {
        "title": f"{'Over time' if period else 'Systems'}, as judged by {quoted(judge)}",
        "headline": f"The next answer comes at {next_look(compared.dealt)} labelled inputs."
        if withheld
        else sentences.headline(found, period or "system"),
        "findings": [] if withheld else [*_findings(compared), *_gate(found, compared.margin)],
        "warnings": [_warning(each, compared) for each in compared.warnings],
        "sections": [] if withheld else [*_sections(compared)],
        "names": [system.name for system in compared.systems],
        "baseline": compared.baseline,
        "settling": settling(compared, compared.progress) if compared.progress else None,
    }


def _sections(compared: SystemsResult) -> Iterator[Section]:
    if compared.period:
        yield charts.trend_section(compared, compared.period)
    if any(each.difference.value is not None for each in compared.differences):
        yield charts.gaps_section(compared)
    if not compared.period:
        yield charts.rates_section(compared)
    if any(counts.total for counts in compared.tables):
        yield charts.errors_section(compared)


def _findings(compared: SystemsResult) -> Iterator[str]:
    found = compared.differences
    for each in found:
        alone = f"The judge alone {sentences.judge_alone(each)}."
        if each.difference.value is None:
            if not compared.period or len(found) == 1:
                yield f"{alone} {each.difference.why}"
        elif len(found) == 1:
            yield from [] if points_other_way(each) else [alone]
        elif not compared.period or each.outcome != "cannot-tell":
            yield sentences.finding(each, len(found))


def _gate(found: list[Difference], margin: float | None) -> Iterator[str]:
    if margin is None:
        return
    bar = f"no worse than the baseline by more than {plain_number(100 * margin)} points"
    misses = sentences.gate_misses(found, margin)
    yield f"The gate, {bar}, is {'missed' if misses else 'met'}. {' '.join(misses)}".strip()


def _warning(warning: SystemsWarning, compared: SystemsResult) -> Note:
    match warning:
        case Lost(system, other, share, lacks_verdicts):
            fewer = f"{sentences.rate(share)} fewer"
            has = f"a verdict on {fewer} of its outputs" if lacks_verdicts else f"{fewer} outputs"
            return Note(
                "lost-outputs-matter",
                f"{quoted(system)} has {has} than {quoted(other)}, and the missing ones count as "
                "failures. Run or judge them again, or leave those inputs out for both.",
            )
        case NoSystem(rows, column):
            lack = f"no {'date' if compared.period else 'system'} in {quoted(column)}"
            return Note("no-system", f"Left out: {counted(rows, 'row')} with {lack}.")
        case NoVerdictUnlabelled(outputs):
            unseen = listed([f"{count:,} of {quoted(name)}" for name, count in outputs])
            return Note(
                "no-verdict-unlabelled",
                f"Outputs with no verdict are left out, since none has a label: {unseen}. "
                "The rates are those of the rest. Judge them again, or label some.",
            )
        case LabelsNotBlind(labels):
            return Note(
                "labels-not-blind",
                f"Not used for these rates: {counted(labels, 'label')} that you corrected or gave "
                "to rows that you picked. They would pull the rates towards the judge's.",
            )
        case InputsUnanswered(lacking):
            clauses = [
                f"{quoted(own)} has no row for {missing:,} of the {counted(inputs, 'input')} of "
                f"{quoted(other)}"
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
                f"{listed([*map(quoted, systems)])} and {quoted(compared.baseline)} have the same "
                "label on every input, though the judge tells some apart. A label must be of one "
                "output, and a test's variable is not.",
            )
        case JudgePointsWrongWay(found):
            text = f"The judge alone points the wrong way: it {sentences.judge_alone(found)}."
            return Note("judge-points-wrong-way", text)
        case JudgeChanged():
            return Note(
                "judge-changed",
                "The judge's own mistakes have changed over time, so its uncorrected trend "
                "misleads.",
            )
