"""Agreement on an ordered scale of grades."""

from math import fsum
from typing import NamedTuple

from judgewise.base.caching import cached_by_first
from judgewise.base.jobs import Job
from judgewise.ratings.crowd import given
from judgewise.ratings.meanings import Meanings
from judgewise.ratings.pairing import Pairing
from judgewise.ratings.rating import Pattern
from judgewise.results.figures import undefined
from judgewise.results.population import Population
from judgewise.results.schema.analyses import Scale
from judgewise.results.schema.figures import Figure
from judgewise.stats import scales
from judgewise.stats.counts import agreement
from judgewise.stats.design import Design
from judgewise.stats.significance import LEVEL


class Near(NamedTuple):
    """How often the two grades are close, and what counts as close."""

    rows: Design[bool]
    distance: float

    @property
    def share(self) -> float:
        return self.rows.totals.get(True, 0) / sum(self.rows.totals.values())


class Graded(NamedTuple):
    """A judge's grades, before any pass mark."""

    pairing: Pairing
    scale: Scale
    near: Near
    table: scales.GradeTable

    @property
    def leans(self) -> bool:
        """Whether the judge's mean grade differs from the person's by more than chance."""
        return scales.mean_difference_p(self.table.design) < LEVEL

    @property
    def human_range(self) -> tuple[float, float]:
        return min(self.table.human), max(self.table.human)

    @property
    def rows_outside(self) -> int:
        """The rows on which the judge's grade is outside the person's range."""
        low, high = self.human_range
        return sum(n for (_, grade), n in self.pairing.grades.items() if not low <= grade <= high)

    @property
    def rows_beside_a_half(self) -> int:
        """The rows on which the people's median is a half, with the judge's grade beside it."""
        return int(agreement(self.pairing.charted).part - agreement(self.pairing.counts).part)


@cached_by_first
def _measured(meanings: Meanings) -> dict[int, Graded | None]:
    """By judge, what has been measured so far. No threshold changes it."""
    return {}


def graded(population: Population, judge: int) -> Job[Graded | None]:
    check = population.check
    # Weights that come from verdicts move with the threshold.
    known = {} if population.sizes else _measured(check.meanings)
    if judge not in known and any(person.numeric for person in check.meanings.people):
        is_cut = any(check.cuts)
        pairing = Pairing(check.meanings.ratings, judge) if is_cut else check.pairings[judge]
        known[judge] = yield from _measure(population, pairing)
    return known.get(judge)


def _measure(population: Population, pairing: Pairing) -> Job[Graded | None]:
    def both(pattern: Pattern) -> tuple[float, float] | None:
        human, verdict = pairing.pair(pattern)
        return (human, verdict) if isinstance(human, float) and isinstance(verdict, float) else None

    def beside_mean(pattern: Pattern) -> tuple[float, float] | None:
        said = [grade for _, grade in given(pattern.people) if isinstance(grade, float)]
        verdict = pattern.judges[pairing.judge]
        if said and isinstance(verdict, float) and not pattern.edit.quoted:
            return fsum(said) / len(said), verdict
        return None

    plain = not population.weighted and not pairing.ratings.surveyed
    design = Design(pairing.grades) if plain else population.by(both, uncut=True)
    if not any(design.totals.values()):
        return None
    grades, table = design.totals, scales.GradeTable(design)

    def weighted(power: scales.Power) -> Figure:
        value = scales.weighted_kappa(table, power)
        if value is None:
            return undefined("one-grade")
        low, high = scales.weighted_kappa_interval(table, pairing.points, power, value)
        return Figure(value=value, low=low, high=high)

    several = len(pairing.ratings.people) > 1
    against_mean = population.by(beside_mean, uncut=True).totals if several else {}
    near = one_point = Near(scales.within(design, 1), 1)
    if all(0 <= grade <= 1 for pair in grades for grade in pair):
        # Any two scores from 0 to 1 are within one point.
        near = Near(scales.within(design, 0.1), 0.1)
    yield 0.2
    linear = weighted(1)
    yield 0.4
    quadratic = weighted(2)
    yield 0.6
    spearman = scales.spearman(table)
    yield 0.8
    scale = Scale(
        linear_kappa=linear,
        quadratic_kappa=quadratic,
        within_one=one_point.share,
        mean_difference=scales.mean_difference(grades),
        spearman=spearman,
        kendall=scales.kendall(table),
        spearman_against_mean=scales.spearman(scales.GradeTable(against_mean)),
        kendall_against_mean=scales.kendall(scales.GradeTable(against_mean)),
    )
    return Graded(pairing, scale, near, table)
