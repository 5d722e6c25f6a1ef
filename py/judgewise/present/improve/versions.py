"""The versions of one judge, in one table and one chart however many there are."""

from collections.abc import Container, Sequence

from judgewise.base.wording import quoted
from judgewise.present.phrases import (
    VERDICT_NAMES,
    decimal,
    kappa_chart,
    percent,
    range_of,
    with_range,
)
from judgewise.present.sections.comparisons import (
    OUTCOME_NAMES,
    changed_rows,
    comparison_lead,
    comparison_remarks,
)
from judgewise.present.view import Ranges, Section, ShownGrid, grid, section
from judgewise.ratings.analysis import Analysis
from judgewise.results.comparisons import Matchup
from judgewise.results.scorecard import Scorecard
from judgewise.results.versions import Version, is_graded, measure
from judgewise.rows.query import RowList
from judgewise.stats.bar import Bar

_AGAINST_THE_BEST = {
    "better": "It beats",
    "worse": "It falls short of",
    "trade-off": "It is a trade-off against",
    "cannot-tell": "These labels cannot tell it from",
}


def versions_section(
    analysis: Analysis, versions: Sequence[Version], bar: Bar, in_full: Container[int], noise: str
) -> Section:
    """The table of versions, and a chart of those whose places are `in_full`.

    `noise` says how much reruns of one differ, where that is known.
    """
    charted = [version for version in versions if version.entrant.place in in_full]
    fewer = (
        f"The chart has {len(charted)} of the {len(versions)} versions. Open another to add it, or "
        "take away a report, which has them all."
    ) * (len(charted) < len(versions))
    latest = versions[-1]
    steps = [step for step in (latest.against_last, latest.against_best) if step]
    lead = comparison_lead(steps[0])
    if (best := latest.against_best) and not best.is_rerun:
        stands = _AGAINST_THE_BEST[best.comparison.outcome]
        lead += f" {stands} {quoted(best.first.title)}, which had the highest kappa."
    made = section(
        "versions",
        "Versions",
        lead,
        _table(versions, bar),
        kappa_ranges(charted, bar, "Agreement beyond chance"),
        remarks=[fewer, noise, *comparison_remarks(steps[0])],
        lists=[*changed_rows(steps[0]).values()],
    )
    return of_judges(made, analysis, [version.entrant.place for version in versions])


def of_judges(made: Section, analysis: Analysis, places: list[int]) -> Section:
    """A section about these judges of one criterion. Beside others, it says whose it is."""
    made = {**made, "judges": places}
    if len(places) == len(analysis.plan.judges):
        return made
    criterion, series = analysis.judges[places[0]][0].criterion, analysis.versions_of(places[0])
    is_one = {*places} <= {*series} and len(series) < len(criterion.judges)
    whose = [analysis.plan.judges[series[0]].column.stem] * is_one
    whose += [criterion.name] if criterion.name else []
    title = f"{made['title']}: {', '.join(whose)}" if whose else made["title"]
    return {**made, "key": f"{made['key']}-{places[0]}", "title": title}


def kappa_ranges(versions: Sequence[Version], bar: Bar, title: str) -> Ranges:
    items = []
    for version in versions:
        figure = measure(version.judge)
        items.append(
            range_of(version.entrant.title, figure, with_range(figure, share=False, bar=bar))
        )
    graded = any(is_graded(version.judge) for version in versions)
    name = "quadratic kappa" if graded else "kappa"
    return kappa_chart(f"{title} ({name}), with its likely range", items, None if graded else bar)


def main_figures(judges: Sequence[Scorecard], bar: Bar) -> dict[str, list[str]]:
    """Columns of a table, by their heading. Rows are counted only where the judges' differ."""
    columns = {"Verdict": [VERDICT_NAMES[judge.verdict] for judge in judges]}
    if len({judge.compared for judge in judges}) > 1:
        columns["Rows"] = [f"{judge.compared:,}" for judge in judges]
    figures = [judge.evidence.summary for judge in judges]
    if any(own.failures_caught is not None for own in figures):
        columns["Caught"] = [percent(own.failures_caught, bar=bar) for own in figures]
        columns["Confirmed"] = [percent(own.passes_confirmed, bar=bar) for own in figures]
    else:
        columns["Agreement"] = [percent(own.agreement) for own in figures]
    return columns


def step_columns(steps: Sequence[Matchup | None]) -> dict[str, list[str]]:
    return {
        "Fixed": [f"{step.comparison.fixed:,}" if step else "" for step in steps],
        "Broken": [f"{step.comparison.broken:,}" if step else "" for step in steps],
        "Against the last": [_outcome(step) if step else "" for step in steps],
    }


def columns_grid(title: str, columns: dict[str, list[str]]) -> ShownGrid:
    return grid(title, list(columns), [list(row) for row in zip(*columns.values(), strict=True)])


def _cost_columns(versions: Sequence[Version], bar: Bar) -> dict[str, list[str]]:
    """What each version's agreement costs, where any file says."""
    if all(version.tokens is None for version in versions):
        return {}
    return {
        "Kappa": [decimal(measure(version.judge).value, 2, bar=bar) for version in versions],
        "Tokens a row": ["" if v.tokens is None else f"{v.tokens:,.0f}" for v in versions],
    }


def _outcome(step: Matchup) -> str:
    return "a rerun" if step.is_rerun else OUTCOME_NAMES[step.comparison.outcome]


def _table(versions: Sequence[Version], bar: Bar) -> ShownGrid:
    steps = [version.against_last for version in versions]
    columns = {
        "Version": [version.entrant.title for version in versions],
        **main_figures([version.judge for version in versions], bar),
        **_cost_columns(versions, bar),
        **step_columns(steps),
    }
    if any(version.against_best for version in versions):
        columns["Against the best"] = [
            f"{_outcome(step)} ({step.first.title})" if step else ""
            for step in (version.against_best or version.against_last for version in versions)
        ]
    table = columns_grid("Each version, and the rows that it fixed and broke", columns)
    table["opens"] = [
        [version.entrant.place if name == "Version" else None for name in columns]
        for version in versions
    ]
    kinds = {"Fixed": "fixed", "Broken": "broken"}
    table["lists"] = [
        [_rows(step, kinds[name]) if step and name in kinds else None for name in columns]
        for step in steps
    ]
    return table


def _rows(step: Matchup, kind: str) -> RowList | None:
    rows = changed_rows(step)[kind]
    return {**rows, "title": f"{rows['title']} by {step.second.title}"} if rows["count"] else None
