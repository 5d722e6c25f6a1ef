"""One judge's whole comparison of the systems. Each name in it may be a RowText."""

from typing import NamedTuple

from judgewise.base.dates import Period
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.questions.systems import (
    judged_by,
    require_judges,
    require_labels_of_outputs,
    require_margin_on_scale,
)
from judgewise.ratings.roster import Roster, SystemRows
from judgewise.ratings.thresholds import Cut
from judgewise.results.figures import Evidence, undefined
from judgewise.results.groups import Unevenness
from judgewise.results.schema.systems import Difference, System
from judgewise.results.systems.comparing import Compared, Saving
from judgewise.results.systems.errors import evidence_by_system, uneven_errors
from judgewise.results.systems.rounds import compared_rows, looked_at
from judgewise.results.systems.settling import Progress, progress
from judgewise.results.systems.warnings import (
    JudgeChanged,
    JudgePointsWrongWay,
    SystemsWarning,
    judged_apart,
    systems_warnings,
)
from judgewise.stats.counts import Counts, Interval
from judgewise.stats.systems import Outputs, labels_in


class SystemsResult(NamedTuple):
    period: Period | None
    baseline: str
    systems: list[System]
    differences: list[Difference]
    # The ends of the scale, for mean grades. Where grades were cut instead, the judge's pass mark.
    scale: Interval | None
    cut: Cut | None
    # Words for the grades 1, 2, 3 and so on.
    words: list[str]
    # Whether the paired systems are compared on the inputs that all of them have.
    in_common: bool
    saving: Saving | None
    # Each system's labels against the judge's verdicts, and where its mistakes are uneven.
    tables: list[Counts]
    unevenness: Unevenness
    weighted: bool
    # Some inputs were run several times.
    repeated: bool
    level: float
    looks: int
    margin: float | None
    # The inputs labelled on the page, and how many of those the answer rests on.
    dealt: int
    used: int
    progress: Progress | None
    warnings: list[SystemsWarning]

    @property
    def withheld(self) -> bool:
        """Whether the answer waits for the first planned look."""
        figures = (system.mean_grade or system.pass_rate for system in self.systems)
        return self.dealt > self.used == 0 and all(figure.value is None for figure in figures)

    @property
    def misleads(self) -> bool:
        """Whether the judge alone would have given the wrong order, or the wrong trend."""
        return any(isinstance(own, JudgePointsWrongWay | JudgeChanged) for own in self.warnings)


def systems_results(analysis: Analysis, roster: Roster) -> list[SystemsResult]:
    require_judges(analysis)
    return [_result(analysis, roster, place) for place in range(len(analysis.plan.judges))]


def _result(analysis: Analysis, roster: Roster, place: int) -> SystemsResult:
    choices, margin = analysis.choices, analysis.choices.get("no_worse_than")
    visible = judged_by(analysis, roster, place)
    require_margin_on_scale(margin, visible.scale)
    look, every_row = looked_at(analysis, visible), compared_rows(analysis)
    judged = visible if every_row is analysis else judged_by(every_row, roster, place)
    compared = Compared(judged.without_labels(look.later), choices, waiting=bool(look.later))
    if not look.dealt:
        apart = {rival.system: judged_apart(rival) for rival in compared.rivals}
        require_labels_of_outputs(apart, compared.baseline, judged.check.meanings.judges)
    evidence, uneven, by_judge = {}, Unevenness(False, []), compared.sample == "by-judge"
    if not judged.scale:
        visible = compared.judged if visible is judged else visible.without_labels(look.later)
        evidence = evidence_by_system(visible, by_judge=by_judge, draws=compared.draws)
        uneven = uneven_errors(visible, by_judge=by_judge)
    check, pairing = analysis.judges[place]
    return SystemsResult(
        period=roster.period,
        baseline=compared.title(compared.baseline),
        systems=[_system(compared, s, judged.runs(s), evidence.get(s)) for s in roster.systems],
        differences=compared.differences,
        scale=judged.scale,
        cut=check.cuts[check.column_of(pairing)],
        words=[*check.ratings.order],
        in_common=compared.shared.in_common,
        saving=compared.saving,
        tables=[own.labelled for own in evidence.values()],
        unevenness=uneven,
        weighted=by_judge or check.ratings.design.weighted,
        repeated=bool(roster.repeated),
        level=compared.level,
        looks=compared.looks,
        margin=margin,
        dealt=look.dealt,
        used=look.used,
        progress=None if roster.period else progress(compared, look),
        warnings=[*systems_warnings(compared, uneven, margin)],
    )


def _system(
    compared: Compared, system: SystemRows, runs: Outputs, evidence: Evidence | None
) -> System:
    figure, graded, none = (
        compared.figure(system),
        compared.judged.scale,
        undefined("not-pass-fail"),
    )
    return System(
        name=compared.title(system),
        rows=sum(runs.values()),
        labelled=labels_in(runs),
        judge_says=compared.judge_says(system),
        pass_rate=none if graded else figure,
        failures_caught=evidence.failures_caught if evidence else none,
        passes_confirmed=evidence.passes_confirmed if evidence else none,
        rank=compared.ranks.get(system),
        mean_grade=figure if graded else None,
    )
