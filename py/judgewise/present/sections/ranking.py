"""Rival judges in one table, whose cells open their answers."""

from collections.abc import Sequence

from judgewise.base.wording import listed, quoted
from judgewise.present.phrases import (
    VERDICT_NAMES,
    decimal,
    kappa_chart,
    percent,
    point,
    range_of,
    with_range,
)
from judgewise.present.view import JudgeView, Range, Section, ShownGrid, grid, section
from judgewise.results.ranking import Ranking
from judgewise.results.schema.figures import Figure
from judgewise.results.scorecard import Scorecard

_TITLE = "The main figures"


def ranking_section(
    found: Ranking, judges: Sequence[Scorecard], views: Sequence[JudgeView]
) -> Section:
    kappas, scale, rivals, ranked, _ = found
    titles, name = [view["name"] for view in views], "quadratic kappa" if scale else "kappa"
    places = [*dict.fromkeys([*(ranked if rivals else ()), *range(len(judges))])]
    bars = [judge.evidence.bar for judge in judges]

    items: list[Range] = [
        {
            **range_of(titles[at], kappas[at], with_range(kappas[at], share=False, bar=bars[at])),
            "judge": judges[at].place,
        }
        for at in places
    ]
    items.append(range_of("The lazy judge", point(0), "0, whatever its agreement"))
    shared = None if scale or len({*bars}) > 1 else bars[0]
    chart = kappa_chart(f"Agreement beyond chance ({name}), with its likely range", items, shared)
    table = _crossed(judges, views, kappas, name) or _listed(judges, views, kappas, places, name)

    trusted = sum(judge.verdict == "trust" for judge in judges)
    lead = f"{trusted or 'None'} of the {len(judges)} meet{'s' * (trusted < 2)} the bar for trust."
    if not rivals:
        return section("ranking", "Criterion by criterion", lead, table, chart)
    sentences = _leader(found, titles), lead, _unranked(ranked, titles)
    return section("ranking", "Side by side", " ".join(filter(None, sentences)), table, chart)


def _unranked(ranked: Sequence[int], titles: Sequence[str]) -> str:
    names = [quoted(title) for at, title in enumerate(titles) if at not in ranked]
    return f"Not ranked, for too few labels: {listed(names)}." if names else ""


def _leader(found: Ranking, titles: Sequence[str]) -> str:
    if len(found.ranked) < 2:
        return ""
    top, second = found.ranked[:2]
    if found.clear_leader:
        return f"{quoted(titles[top])} follows the human labels most closely."
    return (
        f"No judge is clearly ahead: the gap between {quoted(titles[top])} and "
        f"{quoted(titles[second])} could be chance."
    )


def _listed(
    judges: Sequence[Scorecard],
    views: Sequence[JudgeView],
    kappas: Sequence[Figure],
    places: Sequence[int],
    kappa_name: str,
) -> ShownGrid:
    """A line for each judge."""
    shares = {
        "Failures caught": [judge.evidence.failures_caught.value for judge in judges],
        "Passes confirmed": [judge.evidence.passes_confirmed.value for judge in judges],
        "Agreement": [judge.evidence.agreement.value for judge in judges],
    }
    shares = {name: values for name, values in shares.items() if {*values} != {None}}
    rows = [
        [
            views[at]["name"],
            VERDICT_NAMES[judges[at].verdict],
            f"{judges[at].compared:,}",
            *(percent(values[at], bar=judges[at].evidence.bar) for values in shares.values()),
            decimal(kappas[at].value, bar=judges[at].evidence.bar),
        ]
        for at in places
    ]
    table = grid(_TITLE, ["Judge", "Verdict", "Rows", *shares, kappa_name.capitalize()], rows)
    return {**table, "opens": [[judges[at].place] for at in places]}


def _crossed(
    judges: Sequence[Scorecard],
    views: Sequence[JudgeView],
    kappas: Sequence[Figure],
    kappa_name: str,
) -> ShownGrid | None:
    """A line for each criterion and a column for each judge, where several judges rated several."""
    places = {(view["criterion"], view["who"]): at for at, view in enumerate(views)}
    criteria, names = ([*dict.fromkeys(side)] for side in zip(*places, strict=True))
    if len(criteria) < 2 or not 1 < len(names) < len(views) or len(places) < len(views):
        return None

    def cell(at: int | None) -> str:
        if at is None:
            return "not judged"
        kappa = decimal(kappas[at].value, 2, bar=judges[at].evidence.bar)
        return f"{VERDICT_NAMES[judges[at].verdict]}, {kappa_name} {kappa}"

    opens = [[places.get((criterion, name)) for name in names] for criterion in criteria]
    rows = [[criterion, *map(cell, line)] for criterion, line in zip(criteria, opens, strict=True)]
    table = grid(_TITLE, ["Criterion", *names], rows)
    return {
        **table,
        "opens": [
            [None, *(at if at is None else judges[at].place for at in line)] for line in opens
        ],
    }
