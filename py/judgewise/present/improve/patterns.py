"""A judge's findings as a section, and the rows that no version or judge gets right."""

from collections.abc import Sequence

from judgewise.base.wording import counted, quoted
from judgewise.present.improve.findings import Finding
from judgewise.present.improve.versions import always_wrong
from judgewise.present.view import RowList, Section, section
from judgewise.propose.descriptive import descriptive_columns
from judgewise.ratings.analysis import Analysis
from judgewise.results.schema import ErrorPattern
from judgewise.stats.counts import agreement
from judgewise.stats.error_slices import FEWEST_ROWS

_NOT_A_CAUSE = (
    "Chance gives a finding in under one file in twenty. A word or a value may only stand for the "
    "real cause, so read the rows before you change the prompt."
)


def patterns_section(analysis: Analysis, place: int, found: Sequence[Finding]) -> Section:
    lead = _lead(analysis, place, len(found))
    made = section(
        "patterns",
        "Where the errors gather",
        lead,
        remarks=[_NOT_A_CAUSE] * bool(found),
        lists=[always_wrong_rows(analysis, place)],
    )
    made["findings"] = [
        {
            "text": finding.text,
            "without_row_text": finding.sentence(row_text=False),
            "opens": "Open its rows"
            if finding.sampled
            else f"Open {counted(finding.counts.wrong, 'row')}",
            "rows": _rows(finding, place),
        }
        for finding in found
    ]
    return made


def error_pattern(finding: Finding, *, row_text: bool = True) -> ErrorPattern:
    feature, counts = finding.feature, finding.counts
    withheld = feature.quotes_text and not row_text
    return ErrorPattern(
        kind=finding.kind,
        column=finding.column,
        value=feature.value if feature.trait in ("value", "word") and not withheld else None,
        text=finding.sentence(row_text=row_text),
        rows=counts.rows,
        wrong=counts.wrong,
        other_rows=counts.other_rows,
        other_wrong=counts.other_wrong,
        p_value=counts.p_value,
        _without_row_text=error_pattern(finding, row_text=False) if row_text else None,
    )


def always_wrong_rows(analysis: Analysis, place: int) -> RowList:
    check = analysis.judges[place][0]
    who = "run" if analysis.choices.get("runs") else "version" if analysis.has_versions else "judge"
    return {
        "title": f"Rows that every {who} gets wrong",
        "count": check.count_where(lambda pattern: always_wrong(check, pattern)),
        "hint": "Their labels deserve a second look.",
        "query": {"kind": "always-wrong", "judge": place},
    }


def _lead(analysis: Analysis, place: int, findings: int) -> str:
    agreed, name = agreement(analysis.judges[place][1].counts), quoted(analysis.title(place))
    errors = int(agreed.of - agreed.part)
    if not errors:
        return f"{name} has no errors on these rows."
    if findings:
        return f"The errors of {name} gather in {counted(findings, 'place')}."
    if not descriptive_columns(analysis.plan):
        return (
            "There is nothing to search: the rows have only labels and verdicts. Add their text, "
            "or a column such as a topic."
        )
    if errors < FEWEST_ROWS:
        return f"{name} has only {counted(errors, 'error')}, too few to show a pattern."
    return (
        f"The errors look scattered. No value, word or length holds more of the {errors:,} errors "
        f"of {name} than chance would put there."
    )


def _rows(finding: Finding, place: int) -> RowList:
    column, trait, value = finding.feature
    kinds = {"missed": "Failures missed", "false-alarm": "False alarms", "wrong": "Errors"}
    where = finding.feature.in_words(finding.column, row_text=True)
    return {
        "title": f"{kinds[finding.kind]} where {where}",
        "count": finding.counts.wrong,
        "hint": finding.text,
        "query": {
            "kind": "pattern",
            "judge": place,
            "feature": {"human": finding.human, "column": column, "trait": trait, "value": value},
        },
    }
