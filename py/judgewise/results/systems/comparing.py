"""Each system's figures, and its difference from the baseline."""

from functools import cached_property
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS
from judgewise.ratings import roster
from judgewise.ratings.outputs import Judged
from judgewise.recipe.choices import Settings
from judgewise.results.figures import Evidence, picked_by, strata_of, undefined
from judgewise.results.reasons import Reason, Shortfall
from judgewise.results.schema import Difference, Figure, System
from judgewise.results.systems.lost import Lost, as_failures, lost_between
from judgewise.stats.bootstrap import Pooled
from judgewise.stats.counts import Cell, Counts
from judgewise.stats.design import Design
from judgewise.stats.looks import outcomes
from judgewise.stats.posterior import DRAWS, FEWEST_DRAWS
from judgewise.stats.sampling import Rate, weighted_back
from judgewise.stats.significance import LEVEL
from judgewise.stats.systems import (
    Gap,
    Output,
    OutputPair,
    Pairs,
    independent_gap,
    judge_says,
    labels_in,
    labels_lacking,
    paired_gap,
    rate_from_chosen_labels,
    true_rate,
)


class Rival(NamedTuple):
    """One system beside the baseline."""

    system: roster.SystemRows
    # None where the two are compared as independent.
    design: Design[OutputPair] | None
    # The outputs that are compared: the baseline's, and its own.
    sides: tuple[Design[Output], Design[Output]]
    gap: Gap | None
    why: Reason | None

    @property
    def pairs(self) -> Pairs | None:
        return self.design.rows if self.design else None


class Compared:
    """The systems' rates and differences, by one judge.

    `withheld` leaves every corrected figure undefined, as it must be between planned looks.
    """

    def __init__(self, judged: Judged, choices: Settings, *, withheld: bool = False) -> None:
        self.judged, self.roster, self.withheld = judged, judged.roster, withheld
        self.baseline = self.roster.baseline(choices.get("baseline"))
        self.looks = int(choices.get("looks", 1))
        self.level = LEVEL / self.looks
        self.sample = picked_by(choices, judged.check.ratings)
        self._outputs = {system: judged.design(system) for system in self.roster.systems}
        self._draws = max(FEWEST_DRAWS, min(DRAWS, 5 * DRAWS // len(self.roster.systems)))
        self._rates = {system: self._rate(system) for system in self.roster.systems}
        self.rivals = [self._rival(s) for s in self.roster.systems if s is not self.baseline]

    def title(self, system: roster.SystemRows) -> str:
        return self.roster.titles[system.name]

    @cached_property
    def tables(self) -> dict[roster.SystemRows, Counts]:
        """For each system, the people's labels against the judge's verdicts."""
        cells = {system: self._pools[system].by(self._cell) for system in self.roster.systems}
        return {system: Counts((PASS, FAIL), own.rows, own) for system, own in cells.items()}

    @property
    def labelled(self) -> Design[tuple[str, Cell]]:
        """The rows of those tables together, by system and cell, weighted as the figures are."""
        titles = self.roster.titles
        pool = self.judged.every_run.by(lambda row: (own := _pooled(row[1])) and (row[0], *own))
        rows = pool.by(
            lambda row: (cell := self._cell(row[1:])) and (row[:2], (titles[row[0]], cell))
        )
        if self.sample != "by-judge":
            return rows.by(lambda row: row[1])
        return weighted_back(rows, pool.by(lambda row: row[:2]).rows)

    @cached_property
    def _pools(self) -> dict[roster.SystemRows, Design[Pooled]]:
        runs = self.judged.every_run.split(lambda row: [row])
        return {s: runs.get(s.name, Design({})).by(_pooled) for s in self.roster.systems}

    def _cell(self, row: Pooled) -> Cell | None:
        return (row[1], row[2]) if row[1:] and not self.withheld else None

    @cached_property
    def systems(self) -> list[System]:
        return [self._system(system) for system in self.roster.systems]

    @cached_property
    def differences(self) -> list[Difference]:
        found = outcomes([rival.gap for rival in self.rivals], self.looks)
        as_compared = [
            Difference(
                first=self.title(self.baseline),
                second=self.title(rival.system),
                paired=sum((rival.pairs or {}).values()),
                judge_says=_judge_gap(*rival.sides),
                difference=self._figure(rival),
                outcome=outcome,
            )
            for rival, outcome in zip(self.rivals, found, strict=True)
        ]
        return list(map(as_failures, as_compared, self.lost))

    @cached_property
    def lost(self) -> list[Lost]:
        return [lost_between(self.judged, self.baseline, rival.system) for rival in self.rivals]

    def _rate(self, system: roster.SystemRows) -> Rate | Reason:
        """Its true pass rate, or why it has none."""
        outputs = self._outputs[system]
        if why := self._why_not({system: outputs}):
            return why
        if self.sample == "by-human":
            return rate_from_chosen_labels(outputs) or Reason(
                "system-of-a-coin", [self.title(system)]
            )
        return true_rate(outputs, self._draws) or Reason(
            "system-lacks-a-verdict", [self.title(system)]
        )

    def _rival(self, system: roster.SystemRows) -> Rival:
        both = self.baseline, system
        if self.sample != "by-human" and (pairs := self.judged.pairs(*both)):
            sides = pairs.by(lambda pair: pair[0]), pairs.by(lambda pair: pair[1])
            why = self._why_not(dict(zip(both, sides, strict=True)))
            return Rival(system, pairs, sides, None if why else paired_gap(pairs), why)
        outputs = self._outputs[self.baseline], self._outputs[system]
        first, second = (self._rates[s] for s in both)
        if isinstance(first, Rate) and isinstance(second, Rate):
            return Rival(system, None, outputs, independent_gap(first, second), None)
        why = self._why_not(dict(zip(both, outputs, strict=True)))
        # Under one way of choosing rows, a system with enough labels has one reason to lack a rate.
        own = [rate for rate in (first, second) if isinstance(rate, Reason)]
        why = why or Reason(own[0].code, [name for reason in own for name in reason.systems])
        return Rival(system, None, outputs, None, why)

    def _why_not(self, outputs: dict[roster.SystemRows, Design[Output]]) -> Reason | None:
        """Why these systems' labels cannot be used yet, if so."""
        if self.withheld:
            return Reason("between-looks")
        if self.sample == "other-batch":
            return Reason("systems-of-other-batch")
        lacking = {s: n for s, own in outputs.items() if (n := labels_lacking(own)) > 0}
        clustered = any(own.clustered for own in outputs.values())
        short = Shortfall([*lacking.values()], self.roster.period, clustered)
        return (
            Reason("systems-lack-labels", [*map(self.title, lacking)], short) if lacking else None
        )

    def _figure(self, rival: Rival) -> Figure:
        if rival.gap is None:
            return Figure(value=None, low=None, high=None, why=rival.why)
        low, high = rival.gap.interval(self.level)
        return Figure(value=rival.gap.value, low=low, high=high)

    def _system(self, system: roster.SystemRows) -> System:
        runs, rate = self.judged.runs(system), self._rates[system]
        pool = self._pools[system]
        strata = strata_of(pool, {}) if self.sample == "by-judge" and not self.withheld else None
        evidence = Evidence(
            self.tables[system],
            strata,
            pool=pool,
            drew_sample=self.judged.drew_sample,
            draws=self._draws,
        )
        hidden = undefined("between-looks") if self.withheld else None
        return System(
            name=self.title(system),
            rows=sum(runs.values()),
            labelled=labels_in(runs),
            judge_says=float(judge_says(self._outputs[system].totals).value or 0),
            pass_rate=Figure(value=None, low=None, high=None, why=rate)
            if isinstance(rate, Reason)
            else Figure(value=rate.value, low=rate.interval.low, high=rate.interval.high),
            failures_caught=hidden or evidence.failures_caught,
            passes_confirmed=hidden or evidence.passes_confirmed,
        )


def _pooled(output: Output) -> Pooled | None:
    verdict, judge, human = output
    cell = () if human is None else (PASS if human else FAIL, PASS if judge else FAIL)
    return None if judge is None else (verdict, *cell)


def _judge_gap(first: Design[Output], second: Design[Output]) -> float:
    return float((judge_says(second.totals).value or 0) - (judge_says(first.totals).value or 0))
