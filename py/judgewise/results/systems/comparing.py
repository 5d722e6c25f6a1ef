"""Each system's corrected figure and ranks, and its difference from the baseline."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from judgewise.ratings.outputs import Judged
from judgewise.ratings.roster import SystemRows
from judgewise.ratings.shared_inputs import SharedInputs, dot
from judgewise.recipe.choices import Settings
from judgewise.results.figures import picked_by
from judgewise.results.reasons import Reason, Shortfall
from judgewise.results.schema.figures import Figure
from judgewise.results.schema.systems import Difference
from judgewise.results.systems.lost import Lost, as_failures, at_worst, lost_between
from judgewise.stats.gaps import Gap, covariance, gap_between, leads
from judgewise.stats.looks import outcomes
from judgewise.stats.posterior import DRAWS, FEWEST_DRAWS
from judgewise.stats.ranks import ranges_from
from judgewise.stats.significance import LEVEL
from judgewise.stats.systems import (
    Output,
    SystemEstimate,
    judge_says,
    labels_in,
    labels_lacking,
    labels_worth,
    mean_grade,
    rate_from_chosen_labels,
    spread,
    true_rate,
)


class Rival(NamedTuple):
    """One system beside the baseline."""

    system: SystemRows
    # The baseline's output and its own, by input. Empty where they are separate samples.
    pairs: Counter[tuple[Output, Output]]
    gap: Gap | None


class Saving(NamedTuple):
    labels: int
    # How many people alone would need for intervals as narrow.
    worth: float


class Compared:
    """The systems' figures and differences, by one judge.

    `waiting` says that some labels are held back until the next planned look.
    """

    def __init__(self, judged: Judged, choices: Settings, *, waiting: bool = False) -> None:
        self.judged, self.roster, self._waiting = judged, judged.roster, waiting
        self.baseline = self.roster.baseline(choices.get("baseline"))
        self.looks = int(choices.get("looks", 1))
        self.level = LEVEL / self.looks
        self.sample = picked_by(choices, judged.check.ratings)
        self.shared = SharedInputs(judged, self.baseline, pairing=self.sample != "by-human")
        self.draws = max(FEWEST_DRAWS, min(DRAWS, 5 * DRAWS // len(self.roster.systems)))
        # The largest gap that there can be.
        self.most = judged.scale.high - judged.scale.low if judged.scale else 1.0
        self.estimates: dict[SystemRows, SystemEstimate] = {}
        self._why: dict[SystemRows, Reason] = {}
        for system in self.roster.systems:
            if isinstance(found := self._estimate(system), Reason):
                self._why[system] = found
            else:
                self.estimates[system] = found
        self._influences: dict[SystemRows, tuple[list[float], float]] = {}
        self.rivals = [self._rival(s) for s in self.roster.systems if s is not self.baseline]

    def title(self, system: SystemRows) -> str:
        return self.roster.titles[system.name]

    def figure(self, system: SystemRows) -> Figure:
        if not (found := self.estimates.get(system)):
            return Figure(value=None, low=None, high=None, why=self._why[system])
        return Figure(value=found.value, low=found.interval.low, high=found.interval.high)

    def judge_says(self, system: SystemRows) -> float | None:
        return judge_says(self.shared.designs[system].totals)

    @cached_property
    def differences(self) -> list[Difference]:
        found = outcomes([rival.gap for rival in self.rivals], self.looks)
        as_compared = [
            Difference(
                first=self.title(self.baseline),
                second=self.title(rival.system),
                paired=rival.pairs.total(),
                judge_says=self._judge_gap(rival.system),
                difference=self._gap_figure(rival),
                outcome=outcome,
            )
            for rival, outcome in zip(self.rivals, found, strict=True)
        ]
        return list(map(as_failures, as_compared, self.lost))

    @cached_property
    def lost(self) -> list[Lost]:
        return [self._lost(self.baseline, rival.system) for rival in self.rivals]

    @cached_property
    def ranks(self) -> dict[SystemRows, list[int]]:
        """Those of the systems that have a figure, if two do. Periods are not ranked."""
        systems = [*self.estimates]
        if self.roster.period or len(systems) < 2:
            return {}
        lead = leads(
            [*self.estimates.values()],
            lambda i, j: self._covariance(systems[i], systems[j]),
            self.level,
            self.most,
        )

        def is_above(i: int, j: int) -> bool:
            high, low = systems[i], systems[j]
            gap = lead(i, j)
            return gap.low > 0 and at_worst(gap, self._lost(low, high), self.title(high)).low > 0

        return dict(zip(systems, ranges_from(len(systems), is_above), strict=True))

    @cached_property
    def saving(self) -> Saving | None:
        """What the judge adds to labels that were drawn at random, where some outputs have none."""
        designs = {system: self.shared.designs[system] for system in self.estimates}
        labels = sum(labels_in(design.rows) for design in designs.values())
        if self.sample != "random" or labels == sum(sum(d.rows.values()) for d in designs.values()):
            return None
        scale = self.judged.scale
        return Saving(
            labels, sum(labels_worth(d, self.estimates[s], scale) for s, d in designs.items())
        )

    def _estimate(self, system: SystemRows) -> SystemEstimate | Reason:
        """Its true pass rate or mean grade, or why it has none."""
        design, name = self.shared.designs[system], [self.title(system)]
        if self.sample == "other-batch":
            return Reason("systems-of-other-batch")
        if self._waiting and labels_lacking(design):
            return Reason("between-looks")
        if not design.rows:
            return Reason("system-unjudged", name)
        if lacking := labels_lacking(design):
            short = Shortfall([lacking], self.roster.period, design.clustered)
            return Reason("systems-lack-labels", name, short)
        if scale := self.judged.scale:
            at_random = self.sample == "random"
            return mean_grade(design, scale) if at_random else Reason("grades-not-random")
        if self.sample == "by-human":
            return rate_from_chosen_labels(design) or Reason("system-of-a-coin", name)
        return true_rate(design, self.draws) or Reason("system-lacks-a-verdict", name)

    def _rival(self, system: SystemRows) -> Rival:
        first, second = self.estimates.get(self.baseline), self.estimates.get(system)
        gap = None
        if first and second:
            gap = gap_between(first, second, self._covariance(self.baseline, system), self.most)
        return Rival(system, self.shared.pairs(self.baseline, system), gap)

    def _covariance(self, first: SystemRows, second: SystemRows) -> float | None:
        if not self.shared.are_paired(first, second):
            return None
        (a, spread_a), (b, spread_b) = self._influence(first), self._influence(second)
        estimates = self.estimates[first], self.estimates[second]
        return covariance(*estimates, dot(a, b), [spread_a, spread_b])

    def _influence(self, system: SystemRows) -> tuple[list[float], float]:
        """Its influences by input or cluster, and their sum of squares."""
        if system not in self._influences:
            design, influence = self.shared.designs[system], self.estimates[system].influence
            sums = self.shared.summed(system, influence)
            # Its own clusters need not be those that it shares.
            self._influences[system] = sums, max(dot(sums, sums), spread(design, influence))
        return self._influences[system]

    def _lost(self, first: SystemRows, second: SystemRows) -> Lost:
        return lost_between(self.judged, first, second, self.most)

    def _judge_gap(self, system: SystemRows) -> float | None:
        first, second = self.judge_says(self.baseline), self.judge_says(system)
        return None if first is None or second is None else second - first

    def _gap_figure(self, rival: Rival) -> Figure:
        if rival.gap:
            low, high = rival.gap.interval(self.level)
            return Figure(value=rival.gap.value, low=low, high=high)
        own = [self._why[s] for s in (self.baseline, rival.system) if s in self._why]
        alike = [reason for reason in own if reason.code == own[0].code]
        if short := own[0].shortfall:
            short = short._replace(
                labels=[n for r in alike if r.shortfall for n in r.shortfall.labels]
            )
        why = Reason(own[0].code, [name for reason in alike for name in reason.systems], short)
        return Figure(value=None, low=None, high=None, why=why)
