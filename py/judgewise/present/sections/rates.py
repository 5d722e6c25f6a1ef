"""The real pass rate or win rate, and the judge at the real failure rate."""

from judgewise.base.wording import counted
from judgewise.present.phrases import (
    VERDICT_NAMES,
    percent,
    percent_range,
    point,
    range_of,
    share_chart,
    with_range,
)
from judgewise.present.sections.statistics import summaries_grid
from judgewise.present.view import Section, section
from judgewise.results.pass_rate import CorrectedRate
from judgewise.results.real_mix import AtFailureRate
from judgewise.results.schema.figures import Summary
from judgewise.results.win_rate import WinRate

_CLIPPED = (
    "The correction came out beyond 0% to 100% and was clipped: the labelled rows may not be like "
    "the others."
)


def pass_rate_section(found: CorrectedRate) -> Section:
    (rate, says, clipped), title = found, "The real pass rate"
    does = "passes" if isinstance(says.part, int) else "would pass about"
    lead = f"The judge {does} {percent(says.value)} of {counted(int(says.of), 'row')}. "
    if rate.value is None:
        return section("pass-rate", title, f"{lead}The real rate is undefined. {rate.why}")
    lead += (
        f"Allowing for its mistakes, about {percent(rate.value)} really worked "
        f"(likely {percent_range(rate)})."
    )
    items = [
        range_of("The judge says", point(says.value), percent(says.value)),
        range_of("Really worked", rate, with_range(rate, share=True), marked=True),
    ]
    chart = share_chart("Pass rate", items)
    return section("pass-rate", title, lead, chart, remarks=[_CLIPPED * clipped])


def win_rate_section(found: WinRate) -> Section:
    (rate, says, pairs, mixed), title = found, "The real win rate"
    lead = f"The judge has A win {percent(says)} of {counted(pairs, 'pair')}. "
    if rate.low is None or rate.high is None:
        return section("win-rate", title, f"{lead}The real rate is undefined. {rate.why}")
    if mixed:
        claim = ". A or B is several systems, so this ranks none of them."
    else:
        ahead = "A is" if rate.low > 0.5 else "B is" if rate.high < 0.5 else "neither is surely"
        claim = f", so {ahead} ahead."
    lead += (
        f"Allowing for its mistakes, A really wins about {percent(rate.value)} "
        f"(likely {percent_range(rate)}){claim}"
    )
    items = [
        range_of("The judge says", point(says), percent(says)),
        range_of("A really wins", rate, with_range(rate, share=True), marked=True),
    ]
    chart = share_chart("A's win rate", items, [{"at": 0.5, "label": "an even match"}])
    return section(
        "win-rate", title, lead, chart, remarks=["A tie counts as half a win for each side."]
    )


def real_mix_section(real: AtFailureRate, counted: Summary, mixed: Summary) -> Section:
    rate = percent(real.rate)
    lead = f"Where {rate} of results fail, the verdict is “{VERDICT_NAMES[mixed.verdict]}”"
    if mixed.flags_right is not None:
        lead += f", and {percent(mixed.flags_right)} of this judge's flags are right"
    sides = {"These rows": counted, f"At {rate}": mixed}
    table = summaries_grid("The same judge on another mix", sides, real.bar)
    return section("failure-rate", "At the real failure rate", f"{lead}.", table)
