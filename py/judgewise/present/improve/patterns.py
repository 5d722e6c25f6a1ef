"""A judge's findings as a section, and the rows that no version or judge gets right."""

from collections.abc import Sequence

from judgewise.base.row_text import RowText
from judgewise.base.wording import counted, quoted
from judgewise.present.phrases import percent, plain_number
from judgewise.present.redact import Quoting
from judgewise.present.view import Section, section
from judgewise.propose.descriptive import descriptive_columns
from judgewise.ratings.analysis import Analysis
from judgewise.results.findings import SliceFinding
from judgewise.results.schema.analyses import ErrorPattern
from judgewise.rows.outcomes import always_wrong
from judgewise.rows.query import RowList, Trait
from judgewise.stats.counts import agreement
from judgewise.stats.error_slices import FEWEST_ROWS

_NOT_A_CAUSE = (
    "Chance gives a finding in under one file in twenty. A word or a value may only stand for the "
    "real cause, so read the rows before you change the prompt."
)


_PHRASES: dict[Trait, str] = {
    "value": "is {}",
    "low": "is {} or less",
    "high": "is {} or more",
    "short": "has {} characters or fewer",
    "long": "has {} characters or more",
    "digits": "has digits",
    "no-digits": "has no digits",
    "word": "has the word {}",
}


def patterns_section(
    analysis: Analysis, place: int, found: Sequence[SliceFinding], quoting: Quoting
) -> Section:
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
            "text": finding_text(finding, quoting),
            "opens": "Open its rows"
            if finding.sampled
            else f"Open {counted(finding.counts.wrong, 'row')}",
            "rows": _rows(finding, place, quoting),
        }
        for finding in found
    ]
    return made


def finding_text(finding: SliceFinding, quoting: Quoting) -> str:
    found = finding.counts
    verb, rows = {
        "missed": ("misses", "failures"),
        "false-alarm": ("flags", "good results"),
        "wrong": ("is wrong on", f"rows labelled {quoting.quoted(finding.human)}"),
    }[finding.kind]
    own, others = (
        "" if finding.weighted else f" ({percent(share, 0)})"
        for share in (found.wrong / found.rows, found.other_wrong / found.other_rows)
    )
    which = "sampled " if finding.sampled else "labelled " * finding.weighted
    return (
        f"Where {_where(finding, quoting)}, the judge {verb} {found.wrong:,} of {found.rows:,} "
        f"{which}{rows}{own}, against {found.other_wrong:,} of {found.other_rows:,} "
        f"elsewhere{others}."
    )


def error_pattern(finding: SliceFinding, quoting: Quoting) -> ErrorPattern:
    (_, trait, value), counts = quoting.shown(finding.feature), finding.counts
    return ErrorPattern(
        kind=finding.kind,
        column=finding.column,
        value=value if trait in ("value", "word") and not isinstance(value, RowText) else None,
        text=finding_text(finding, quoting),
        rows=counts.rows,
        wrong=counts.wrong,
        other_rows=counts.other_rows,
        other_wrong=counts.other_wrong,
        p_value=counts.p_value,
    )


def always_wrong_rows(analysis: Analysis, place: int) -> RowList:
    check = analysis.judges[place][0]
    are_versions = len(analysis.versions_of(place)) == len(check.pairings)
    who = "run" if analysis.choices.get("runs") else "version" if are_versions else "judge"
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


def _where(finding: SliceFinding, quoting: Quoting) -> str:
    column, (_, trait, value) = quoted(finding.column), quoting.shown(finding.feature)
    if isinstance(value, RowText):
        return f"{column} has a certain {'word' if trait == 'word' else 'text'}"
    if trait in ("value", "word"):
        limit = quoted(value) if value else "empty"
    else:
        limit = plain_number(float(value or 0))
    return f"{column} {_PHRASES[trait].format(limit)}"


def _rows(finding: SliceFinding, place: int, quoting: Quoting) -> RowList:
    human, (column, trait, value) = quoting.key(finding.human), quoting.shown(finding.feature)
    kinds = {"missed": "Failures missed", "false-alarm": "False alarms", "wrong": "Errors"}
    where = _where(finding, quoting)
    return {
        "title": f"{kinds[finding.kind]} where {where}",
        "count": finding.counts.wrong,
        "hint": finding_text(finding, quoting),
        "query": {
            "kind": "pattern",
            "judge": place,
            "feature": {"human": human, "column": column, "trait": trait, "value": value},
        },
    }
