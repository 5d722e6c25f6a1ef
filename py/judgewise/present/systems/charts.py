"""The sections that show a comparison of systems or periods."""

from collections.abc import Iterator, Sequence
from operator import sub

from judgewise.base.dates import Period, periods_between
from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import capitalised, counted, named, quoted
from judgewise.present.phrases import (
    out_of,
    plain_number,
    range_of,
)
from judgewise.present.systems.leaderboard import (
    PASS_RATE,
    RankedBy,
    labels_saved,
    leaderboard_section,
    round_ticks,
)
from judgewise.present.systems.sentences import basis
from judgewise.present.systems.units import Unit, rate
from judgewise.present.view import (
    Chart,
    Range,
    Ranges,
    Section,
    ShownGrid,
    Trend,
    grid,
    section,
)
from judgewise.results.groups import Unevenness
from judgewise.results.schema.figures import Figure
from judgewise.results.schema.systems import System
from judgewise.results.systems.result import SystemsResult
from judgewise.stats.counts import recall
from judgewise.stats.systems import FEWEST_LABELS

_ALONE = "what the judge alone says"
_MEASURES = {
    "failures_caught": "catches {} of the failures",
    "passes_confirmed": "confirms {} of the passes",
}


def gaps_section(compared: SystemsResult, unit: Unit) -> Section:
    found = [each for each in compared.differences if each.difference.value is not None]
    if not compared.period:
        found.sort(key=lambda each: -(each.difference.value or 0))
    items: list[Range] = []
    for each in found:
        judge = "" if each.judge_says is None else f"; judge {unit.signed(each.judge_says)}"
        text, settled = unit.signed_range(each.difference) + judge, each.outcome != "cannot-tell"
        items.append(range_of(each.second, each.difference, text, marked=settled))
        if each.judge_says is not None:
            items[-1]["beside"] = each.judge_says
    ends = [end or 0 for d in found for end in (d.difference.low, d.difference.high, d.judge_says)]
    chart: Ranges = {
        "kind": "ranges",
        "title": f"Points above or below {named(compared.baseline)}",
        "items": items,
        "ticks": round_ticks(min(0, *ends), max(0, *ends), lambda at: _signed_tick(at, unit)),
        "lines": [{"at": 0, "label": "no difference"}],
        "beside": _ALONE,
    }
    level = f"The ranges are {plain_number(round(100 * (1 - compared.level), 3))}% intervals"
    level += f", which allows for {compared.looks} looks." if compared.looks > 1 else "."
    title = "The difference" if len(found) == 1 else "The differences"
    runs = " Several runs of one input count as one." if compared.repeated else ""
    on = basis(found, in_common=compared.in_common)
    return section("differences", title, f"{on}{runs} {level}", chart)


def standings_section(compared: SystemsResult, unit: Unit) -> Section:
    measure = _measure(unit)
    noun = "mean" if unit.graded else "rate"
    lead = f"Each {noun} is the judge's, corrected by that system's own labels."
    if all(_figure(system).value is None for system in compared.systems):
        lead = "So far there is only what the judge says, uncorrected."
    elif all(system.labelled == system.rows for system in compared.systems):
        lead = "Every output has a label, so these are the people's own figures."
    return leaderboard_section(
        compared.systems, measure, lead + _read_as(compared), *_saved(compared)
    )


def trend_section(compared: SystemsResult, period: Period, unit: Unit) -> Section:
    systems, what = compared.systems, "Mean grade" if unit.graded else "Share that really worked"
    span = periods_between(systems[0].name, systems[-1].name, period)
    low, high = compared.scale or (0, 1)
    chart: Trend = {
        "kind": "trend",
        "title": f"{what}, by {period}",
        "points": [
            {
                "label": system.name,
                "at": periods_between(systems[0].name, system.name, period) / span,
                "value": _figure(system).value,
                "low": _figure(system).low,
                "high": _figure(system).high,
                "beside": system.judge_says,
            }
            for system in systems
        ],
        "ticks": round_ticks(low, high, _measure(unit).tick),
    }
    rows = [
        [
            s.name,
            _with_range(s, unit),
            "no verdicts" if s.judge_says is None else unit.figure(s.judge_says),
            f"{s.rows:,}",
            f"{s.labelled:,}",
        ]
        for s in systems
    ]
    head = ["Week from" if period == "week" else capitalised(period)]
    head += [what if unit.graded else "Really worked", "The judge says", "Rows", "Labelled"]
    lead = f"Each {period} is corrected by its own labels.{_read_as(compared)}"
    if raw := sum(_figure(s).value is None and s.judge_says is not None for s in systems):
        each = ", with some for each verdict" * (not unit.graded)
        lead += (
            f" For {counted(raw, period)} there is only what the judge says, uncorrected: a "
            f"{period} needs {FEWEST_LABELS} labels{each}."
        )
    charts: list[Chart] = [chart, grid(f"Each {period}", head, rows)]
    return section("trend", "Over time", lead, *charts, remarks=[*_saved(compared)])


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
            others = [named(other) for other in names if other != name]
            yield (
                f"It {words.format(rate(own))} of {named(name)}, against "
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


def _measure(unit: Unit) -> RankedBy:
    return RankedBy("Mean grade", _figure, unit.figure) if unit.graded else PASS_RATE


def _figure(system: System) -> Figure:
    return system.mean_grade or system.pass_rate


def _read_as(compared: SystemsResult) -> str:
    """What the figures take grades to mean."""
    if scale := compared.scale:
        low, high = map(plain_number, scale)
        if words := compared.words:
            low, high = f"1, {quoted(words[0])},", f"{len(words)}, {quoted(words[-1])}"
        return f" The grades run from {low} to {high}."
    if cut := compared.cut:
        verdict, mark = "flags" if cut.upside_down else "passes", plain_number(cut.threshold)
        return f" The judge {verdict} an output with a rating of {mark} or more."
    return ""


def _saved(compared: SystemsResult) -> list[str]:
    return [labels_saved(*compared.saving)] if compared.saving else []


def _signed_tick(at: float, unit: Unit) -> str:
    return "+" * (at > 0) + plain_number(unit.size(at))


def _with_range(system: System, unit: Unit) -> str:
    figure = _figure(system)
    if figure.value is None:
        return "not known" if system.judge_says is None else "uncorrected"
    return f"{unit.figure(figure.value)} ({unit.figure(figure.low)} to {unit.figure(figure.high)})"
