"""The sections that show a comparison of systems or periods."""

from collections.abc import Iterator, Sequence
from math import ceil
from operator import sub

from judgewise.base.dates import Period, periods_between
from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import capitalised, counted, quoted
from judgewise.present.phrases import (
    out_of,
    plain_number,
    range_of,
)
from judgewise.present.systems.leaderboard import PASS_RATE, leaderboard_section, round_ticks
from judgewise.present.systems.sentences import basis, rate, signed, signed_range
from judgewise.present.view import (
    Chart,
    ChartMark,
    Range,
    Ranges,
    Section,
    ShownGrid,
    Trend,
    grid,
    section,
)
from judgewise.results.groups import Unevenness
from judgewise.results.schema import Figure
from judgewise.results.systems.result import SystemsResult
from judgewise.stats.counts import recall
from judgewise.stats.systems import FEWEST_LABELS

_ALONE = "what the judge alone says"
_RAW = "uncorrected"
_MEASURES = {
    "failures_caught": "catches {} of the failures",
    "passes_confirmed": "confirms {} of the passes",
}


def gaps_section(compared: SystemsResult) -> Section:
    found = compared.differences
    items: list[Range] = []
    for each in found:
        gap = signed_range(each.difference) if each.difference.value is not None else "not known"
        text = f"{gap}; judge {signed(each.judge_says)}"
        items.append(range_of(each.second, each.difference, text))
        items[-1] |= {"beside": each.judge_says, "marked": each.outcome != "cannot-tell"}
    ends = [end for d in found for end in (d.difference.low, d.difference.high, d.judge_says)]
    reach = max(1, ceil(10 * max(abs(end or 0) for end in ends) - 1e-9)) / 10
    ticks: list[ChartMark] = [{"at": at, "label": signed(at)} for at in (-reach, 0, reach)]
    chart: Ranges = {
        "kind": "ranges",
        "title": f"Points above or below {quoted(compared.baseline)}",
        "items": items,
        "ticks": ticks,
        "lines": [{"at": 0, "label": "no difference"}],
        "beside": _ALONE,
    }
    level = f"The ranges are {plain_number(round(100 * (1 - compared.level), 3))}% intervals"
    level += f", which allows for {compared.looks} looks." if compared.looks > 1 else "."
    title = "The difference" if len(found) == 1 else "The differences"
    runs = " Several runs of one input count as one." if compared.repeated else ""
    return section("differences", title, f"{basis(found)}{runs} {level}", chart)


def rates_section(compared: SystemsResult) -> Section:
    lead = "Each rate is the judge's, corrected by that system's own labels."
    if all(system.pass_rate.value is None for system in compared.systems):
        lead = "So far there is only what the judge says, uncorrected."
    return leaderboard_section(compared.systems, PASS_RATE, lead)


def trend_section(compared: SystemsResult, period: Period) -> Section:
    systems = compared.systems
    span = periods_between(systems[0].name, systems[-1].name, period)
    chart: Trend = {
        "kind": "trend",
        "title": f"Share that really worked, by {period}",
        "points": [
            {
                "label": system.name,
                "at": periods_between(systems[0].name, system.name, period) / span,
                "value": system.pass_rate.value,
                "low": system.pass_rate.low,
                "high": system.pass_rate.high,
                "beside": system.judge_says,
            }
            for system in systems
        ],
        "ticks": round_ticks(0, 1, PASS_RATE.tick),
    }
    rows = [
        [
            s.name,
            _with_range(s.pass_rate, _RAW),
            rate(s.judge_says),
            f"{s.rows:,}",
            f"{s.labelled:,}",
        ]
        for s in systems
    ]
    named = "Week from" if period == "week" else capitalised(period)
    head = [named, "Really worked", "The judge says", "Rows", "Labelled"]
    lead = f"Each {period} is corrected by its own labels."
    if raw := sum(system.pass_rate.value is None for system in systems):
        lead += (
            f" For {counted(raw, period)} there is only what the judge says, uncorrected: a "
            f"{period} needs {FEWEST_LABELS} labels, with some for each verdict."
        )
    charts: list[Chart] = [chart, grid(f"Each {period}", head, rows)]
    return section("trend", "Over time", lead, *charts)


def errors_section(compared: SystemsResult) -> Section:
    period, uneven = compared.period, compared.unevenness
    title = "Has the judge changed?" if period else "How the judge errs on each system"
    if uneven.real:
        opening = "The judge has changed" if period else "It treats the systems differently"
        lead = f"{opening}. {' '.join(_contrasts(uneven, [s.name for s in compared.systems]))}"
    elif uneven.tested:
        lead = f"Its mistakes differ between {period or 'system'}s no more than chance would give."
    else:
        lead = "There are too few labels to tell."
    return section("system-errors", title, lead, _errors(compared))


def _contrasts(uneven: Unevenness, names: Sequence[str]) -> Iterator[str]:
    """For each measure that really differs, the system that stands out most."""
    for measure, words in _MEASURES.items():
        shares = {
            name: [share.value or 0 for share in both]
            for name, of, *both in uneven.real
            if of == measure
        }
        if shares:
            name, (own, rest) = max(shares.items(), key=lambda item: abs(sub(*item[1])))
            others = [quoted(other) for other in names if other != name]
            yield (
                f"It {words.format(rate(own))} of {quoted(name)}, against "
                f"{rate(rest)} for {'the others' if others[1:] else others[0]}."
            )


def _errors(compared: SystemsResult) -> ShownGrid:
    rows, weighted = [], " labelled, then weighted" * compared.weighted
    for system, counts in zip(compared.systems, compared.tables, strict=True):
        shares = [recall(counts, label) for label in (FAIL, PASS)]
        figures = system.failures_caught, system.passes_confirmed
        said = [
            f"{rate(figure.value)}, {out_of(share)}{weighted}" if share.of else "no such rows"
            for figure, share in zip(figures, shares, strict=True)
        ]
        rows.append([system.name, f"{system.rows:,}", f"{system.labelled:,}", *said])
    kind = capitalised(compared.period or "system")
    head = [kind, "Rows", "Labelled", "Failures caught", "Passes confirmed"]
    return grid("The judge against the labels", head, rows)


def _with_range(figure: Figure, otherwise: str = "not known") -> str:
    return (
        otherwise
        if figure.value is None
        else f"{rate(figure.value)} ({rate(figure.low)} to {rate(figure.high)})"
    )
