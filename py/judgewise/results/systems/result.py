"""One judge's whole comparison of the systems. Each name in it may be a RowText."""

from typing import NamedTuple

from judgewise.base.dates import Period
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.questions.systems import judged_by, require_judges, require_labels_of_outputs
from judgewise.ratings.roster import Roster
from judgewise.results.groups import PASS_FAIL, Unevenness, unevenness
from judgewise.results.schema import Difference, System
from judgewise.results.systems.comparing import Compared
from judgewise.results.systems.rounds import awaits_a_look, inputs_dealt, next_round
from judgewise.results.systems.settling import Progress, progress
from judgewise.results.systems.warnings import SystemsWarning, judged_apart, systems_warnings
from judgewise.stats.counts import Counts


class SystemsResult(NamedTuple):
    period: Period | None
    baseline: str
    systems: list[System]
    differences: list[Difference]
    # Each system's labels against the judge's verdicts, and where its mistakes are uneven.
    tables: list[Counts]
    unevenness: Unevenness
    weighted: bool
    # Some inputs were run several times.
    repeated: bool
    level: float
    looks: int
    margin: float | None
    # The inputs labelled on the page, and whether the answer waits for the next look.
    dealt: int
    withheld: bool
    progress: Progress | None
    warnings: list[SystemsWarning]


def systems_results(analysis: Analysis, roster: Roster) -> list[SystemsResult]:
    require_judges(analysis)
    return [_result(analysis, roster, place) for place in range(len(analysis.plan.judges))]


def _result(analysis: Analysis, roster: Roster, place: int) -> SystemsResult:
    choices, judged = analysis.choices, judged_by(analysis, roster, place)
    baseline, dealt = roster.baseline(choices.get("baseline")), inputs_dealt(judged)
    # Dealing shuffles every input, which a first answer need not wait for.
    more = bool(next_round(judged, baseline)) if dealt else judged.awaits_labels
    compared = Compared(judged, choices, withheld=awaits_a_look(judged, choices))
    if not dealt:
        apart = {rival.system: judged_apart(rival) for rival in compared.rivals}
        require_labels_of_outputs(apart, baseline, judged.check.meanings.judges)
    uneven = unevenness(compared.labelled, PASS_FAIL, [*roster.titles.values()])
    margin = choices.get("no_worse_than")
    return SystemsResult(
        period=roster.period,
        baseline=compared.title(baseline),
        systems=compared.systems,
        differences=compared.differences,
        tables=[*compared.tables.values()],
        unevenness=uneven,
        weighted=compared.sample == "by-judge" or judged.check.ratings.design.weighted,
        repeated=bool(roster.repeated),
        level=compared.level,
        looks=compared.looks,
        margin=margin,
        dealt=dealt,
        withheld=compared.withheld,
        progress=None if roster.period else progress(compared, dealt, more_to_label=more),
        warnings=[*systems_warnings(compared, uneven, margin)],
    )
