"""A judge's main figures and its verdict, with no further analysis."""

from typing import NamedTuple

from judgewise.base.jobs import Job, as_part
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.pairing import Pairing
from judgewise.results.bars import with_own_bar
from judgewise.results.figures import Evidence, evidence_for
from judgewise.results.pass_rate import CorrectedRate, corrected_rate
from judgewise.results.population import Population
from judgewise.results.real_mix import AtFailureRate, real_mix
from judgewise.results.ruling import Ruling, ruling_on_scale, standing_ruling
from judgewise.results.scale import Graded, graded
from judgewise.results.schema.analyses import Scale
from judgewise.stats.bar import TrustVerdict


class Scorecard(NamedTuple):
    # Among `analysis.judges`.
    place: int
    pairing: Pairing
    population: Population
    evidence: Evidence
    # Where the people give grades, with a pass mark or without.
    grades: Graded | None
    rate: CorrectedRate | None
    real: AtFailureRate | None
    ruling: Ruling

    @property
    def verdict(self) -> TrustVerdict:
        return self.ruling.verdict

    @property
    def compared(self) -> int:
        return int(self.pairing.counts.total)

    @property
    def scale(self) -> Scale | None:
        return self.grades.scale if self.grades else None


def scorecard(analysis: Analysis, place: int, *, chance: bool = True) -> Job[Scorecard]:
    check, pairing = analysis.judges[place]
    choices = with_own_bar(analysis.choices, check)
    evidence = evidence_for(pairing, choices, check.pairings[0])
    population = Population(check, choices)
    grades = yield from as_part(graded(population, pairing.judge), 0, 0.8)
    yield 0.8
    rate = corrected_rate(pairing, evidence, choices, analysis.typed_verdicts(place))
    real = real_mix(evidence, choices, rate.rate if rate else None)
    if grades and pairing.kind == "scale":
        ruling = ruling_on_scale(evidence, grades.scale)
    else:
        ruling = standing_ruling(pairing, evidence, real, chance=chance)
    return Scorecard(place, pairing, population, evidence, grades, rate, real, ruling)
