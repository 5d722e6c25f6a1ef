"""What is said of grades on an ordered scale."""

from math import fsum
from typing import NamedTuple

from judgewise.base.caching import cached_by_first
from judgewise.base.jobs import Job
from judgewise.base.wording import counted
from judgewise.present.phrases import decimal, percent, with_range
from judgewise.present.sections.statistics import heat
from judgewise.present.view import Section, Slider, grid, section
from judgewise.ratings.crowd import given
from judgewise.ratings.meanings import Meanings
from judgewise.ratings.pairing import Pairing, grade_name
from judgewise.ratings.rating import Pattern
from judgewise.results.figures import undefined
from judgewise.results.population import Population
from judgewise.results.schema import Figure, Scale
from judgewise.stats import scales
from judgewise.stats.counts import agreement
from judgewise.stats.design import Design
from judgewise.stats.significance import LEVEL


class Near(NamedTuple):
    """How often the two grades are close, and what counts as close."""

    rows: Design[bool]
    distance: str

    @property
    def share(self) -> float:
        return self.rows.totals.get(True, 0) / sum(self.rows.totals.values())


class Graded(NamedTuple):
    """A judge's grades, before any pass mark."""

    pairing: Pairing
    scale: Scale
    near: Near
    table: scales.GradeTable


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


def scale_section(
    found: Graded, judge: int, pass_mark: float | None, raters: list[str], *, two_scales: bool
) -> Section:
    pairing, scale, near, table = found
    lean = scale.mean_difference
    points = f"{abs(lean):.2f} points"
    if two_scales:
        lead = "The two grade on different scales, so only their ranks can be compared."
    elif scales.mean_difference_p(table.design) >= LEVEL:
        lead = (
            "The judge's grades are on average as high as the person's, as far as these rows show."
        )
    elif lean < 0:
        lead = f"The judge is harsher than the person: it grades {points} lower on average."
    else:
        lead = f"The judge is kinder than the person: it grades {points} higher on average."
    by_distance = [
        ["Linear weighted kappa", with_range(scale.linear_kappa, share=False)],
        ["Quadratic weighted kappa", with_range(scale.quadratic_kappa, share=False)],
        [f"Within {near.distance}", percent(near.share)],
        ["Mean difference (judge minus person)", decimal(lean)],
    ]
    rows = [
        *([] if two_scales else by_distance),
        ["Spearman's rho", decimal(scale.spearman)],
        ["Kendall's tau-b", decimal(scale.kendall)],
    ]
    if scale.spearman_against_mean is not None:
        rows.append(
            ["Spearman's rho, against the people's mean", decimal(scale.spearman_against_mean)]
        )
        rows.append(
            ["Kendall's tau-b, against the people's mean", decimal(scale.kendall_against_mean)]
        )
    made = section(
        "scale",
        "The scale",
        lead,
        *([heat(pairing.charted, judge)] if pass_mark is None else []),
        grid("Figures on the scale", ["Figure", "Value (95% interval)"], rows),
        remarks=[] if two_scales else _remarks(pairing, table, pass_mark),
    )
    made["slider"] = pass_mark_slider(
        pairing.points, list(pairing.ratings.order), pass_mark, raters
    )
    return made


def pass_mark_slider(
    points: list[float], words: list[str], pass_mark: float | None, raters: list[str]
) -> Slider:
    low, high = points[0], points[-1]
    whole = high - low > 1 and all((2 * point).is_integer() for point in points)
    return {
        "label": "Pass mark",
        "low": float(int(low)) if whole else low,
        "high": high,
        "step": 1 if whole or words else (high - low) / 100 or 1,
        "value": pass_mark,
        "suggested": None,
        "words": words,
        "raters": raters,
    }


def _remarks(pairing: Pairing, table: scales.GradeTable, pass_mark: float | None) -> list[str]:
    low, high = min(table.human), max(table.human)
    order = pairing.ratings.order
    remarks = []
    if pass_mark is not None:
        whole = pass_mark in pairing.points
        remarks.append(
            f"A grade of {grade_name(pass_mark, order if whole else ())} or more counts as worked."
        )
    if outside := sum(n for (_, grade), n in pairing.grades.items() if not low <= grade <= high):
        remarks.append(
            f"On {counted(outside, 'row')} the judge's grade is outside the person's range of "
            f"{grade_name(low, order)} to {grade_name(high, order)}. Are both on the same scale?"
        )
    if between := agreement(pairing.charted).part - agreement(pairing.counts).part:
        remarks.append(
            f"On {counted(int(between), 'row')} the people's median is a half, and the judge gave "
            "a grade beside it. The lists and charts take that as agreement. The figures do not."
        )
    if pairing.rounded and pass_mark is None:
        remarks.append(
            "Many grades are fractions, so agreement, plain kappa and the table use the nearest "
            "grade. The other figures take the grades as they are."
        )
    return remarks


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
            return undefined("Both gave every row the same grade.")
        low, high = scales.weighted_kappa_interval(table, pairing.points, power, value)
        return Figure(value=value, low=low, high=high)

    several = len(pairing.ratings.people) > 1
    against_mean = population.by(beside_mean, uncut=True).totals if several else {}
    near = one_point = Near(scales.within(design, 1), "one point")
    if all(0 <= grade <= 1 for pair in grades for grade in pair):
        # Any two scores from 0 to 1 are within one point.
        near = Near(scales.within(design, 0.1), "0.1")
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
