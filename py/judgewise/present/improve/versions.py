"""The versions of one judge, in one table and one chart however many there are."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from judgewise.base.wording import quoted
from judgewise.present.phrases import VERDICT_NAMES, kappa_chart, percent, range_of, with_range
from judgewise.present.sections.comparisons import OUTCOME_NAMES, Entrant, compare_pairs
from judgewise.present.view import Grid, Ranges, RowList, Section, grid, section
from judgewise.ratings.analysis import Check
from judgewise.ratings.rating import Pattern
from judgewise.recipe.choices import Settings
from judgewise.results.schema import Comparison, Figure, Judge
from judgewise.stats.bar import Bar

_AGAINST_THE_BEST = {
    "better": "It beats",
    "worse": "It falls short of",
    "trade-off": "It is a trade-off against",
    "cannot-tell": "These labels cannot tell it from",
}


class Step(NamedTuple):
    """A version against an earlier one."""

    earlier: Entrant
    later: Entrant
    found: Comparison
    shown: Section

    def rows(self, kind: Literal["fixed", "broken"]) -> RowList | None:
        found = next((own for own in self.shown["lists"] if own["query"]["kind"] == kind), None)
        return found and {**found, "title": f"{found['title']} by {self.later.title}"}


class Version(NamedTuple):
    entrant: Entrant
    judge: Judge
    against_last: Step | None
    # Only where the best of the earlier versions is not the last of them.
    against_best: Step | None


def compare_versions(
    entrants: Sequence[Entrant], judges: Sequence[Judge], choices: Settings
) -> list[Version]:
    """Each version against the one before it and the best so far, as one family of tests."""
    lasts = [(at - 1, at) for at in range(1, len(judges))]
    bests = [(_best(judges[:at]), at) for at in range(1, len(judges))]
    pairs = list(dict.fromkeys([*lasts, *bests]))
    compared = compare_pairs([(entrants[old], entrants[new]) for old, new in pairs], choices)
    steps = {
        (new, old == new - 1): Step(entrants[old], entrants[new], *made)
        for (old, new), made in zip(pairs, compared, strict=True)
    }
    return [
        Version(entrant, judge, steps.get((at, True)), steps.get((at, False)))
        for at, (entrant, judge) in enumerate(zip(entrants, judges, strict=True))
    ]


def versions_section(versions: Sequence[Version], bar: Bar, noise: str = "") -> Section:
    """The table of versions. `noise` says how much reruns of one differ, where that is known."""
    latest = versions[-1]
    steps = [step for step in (latest.against_last, latest.against_best) if step]
    lead = steps[0].shown["lead"]
    if best := latest.against_best:
        stands = _AGAINST_THE_BEST[best.found.outcome]
        lead += f" {stands} {quoted(best.earlier.title)}, which had the highest kappa."
    return section(
        "versions",
        "Versions",
        lead,
        _table(versions, bar),
        kappa_ranges(versions, bar, "Agreement beyond chance"),
        remarks=[noise, *steps[0].shown["remarks"]],
        lists=steps[0].shown["lists"],
    )


def always_wrong(check: Check, pattern: Pattern) -> bool:
    """Whether two or more judges gave a verdict on a labelled row, and none gave its label."""
    cells = [cell for pairing in check.pairings if (cell := pairing.cell(pattern))]
    return len(cells) > 1 and all(human != verdict for human, verdict in cells)


def kappa_ranges(versions: Sequence[Version], bar: Bar, title: str) -> Ranges:
    items = []
    for version in versions:
        figure = measure(version.judge)
        items.append(
            range_of(version.entrant.title, figure, with_range(figure, share=False, bar=bar))
        )
    graded = any(_is_graded(version.judge) for version in versions)
    name = "quadratic kappa" if graded else "kappa"
    return kappa_chart(f"{title} ({name}), with its likely range", items, None if graded else bar)


def measure(judge: Judge) -> Figure:
    """The figure by which one version is called the best."""
    return judge.scale.quadratic_kappa if judge.scale and _is_graded(judge) else judge.kappa


def main_figures(judges: Sequence[Judge], bar: Bar) -> dict[str, list[str]]:
    """Columns of a table, by their heading. Rows are counted only where the judges' differ."""
    columns = {"Verdict": [VERDICT_NAMES[judge.verdict] for judge in judges]}
    if len({judge.compared for judge in judges}) > 1:
        columns["Rows"] = [f"{judge.compared:,}" for judge in judges]
    if any(judge.failures_caught.value is not None for judge in judges):
        columns["Caught"] = [percent(j.failures_caught.value, bar=bar) for j in judges]
        columns["Confirmed"] = [percent(j.passes_confirmed.value, bar=bar) for j in judges]
    else:
        columns["Agreement"] = [percent(judge.agreement.value) for judge in judges]
    return columns


def step_columns(steps: Sequence[Step | None]) -> dict[str, list[str]]:
    return {
        "Fixed": [f"{step.found.fixed:,}" if step else "" for step in steps],
        "Broken": [f"{step.found.broken:,}" if step else "" for step in steps],
        "Against the last": [OUTCOME_NAMES[step.found.outcome] if step else "" for step in steps],
    }


def columns_grid(title: str, columns: dict[str, list[str]]) -> Grid:
    return grid(title, list(columns), [list(row) for row in zip(*columns.values(), strict=True)])


def _is_graded(judge: Judge) -> bool:
    return judge.scale is not None and judge.failures_caught.value is None


def _best(judges: Sequence[Judge]) -> int:
    """The place of the highest kappa. Too few labels rank last, and the later wins a tie."""

    def standing(at: int) -> tuple[bool, float, int]:
        value = measure(judges[at]).value
        return judges[at].verdict != "too-few", -2 if value is None else value, at

    return max(range(len(judges)), key=standing)


def _table(versions: Sequence[Version], bar: Bar) -> Grid:
    steps = [version.against_last for version in versions]
    columns = {
        "Version": [version.entrant.title for version in versions],
        **main_figures([version.judge for version in versions], bar),
        **step_columns(steps),
    }
    if any(version.against_best for version in versions):
        columns["Against the best"] = [
            f"{OUTCOME_NAMES[step.found.outcome]} ({step.earlier.title})" if step else ""
            for step in (version.against_best or version.against_last for version in versions)
        ]
    table = columns_grid("Each version, and the rows that it fixed and broke", columns)
    table["opens"] = [
        [version.entrant.place if name == "Version" else None for name in columns]
        for version in versions
    ]
    kinds: dict[str, Literal["fixed", "broken"]] = {"Fixed": "fixed", "Broken": "broken"}
    table["lists"] = [
        [step.rows(kinds[name]) if step and name in kinds else None for name in columns]
        for step in steps
    ]
    return table
