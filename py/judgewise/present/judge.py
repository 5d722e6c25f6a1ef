"""One judge's whole answer. A further analysis appears only when the data has what it needs."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from judgewise.base.jobs import Job, as_part
from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import quoted
from judgewise.present.key_figures import cards, slices
from judgewise.present.phrases import VERDICT_NAMES
from judgewise.present.real_mix import real_mix, real_mix_section
from judgewise.present.ruling import standing_ruling, summary_of
from judgewise.present.sections.clusters import clusters_part, in_a_sentence
from judgewise.present.sections.groups import groups_part
from judgewise.present.sections.people import DEFAULT_EPSILON, alt_test_part
from judgewise.present.sections.position import position_part
from judgewise.present.sections.review import conditions_section, corrections_part
from judgewise.present.sections.sampling import (
    judge_says,
    pass_rate_part,
    sample_warnings,
)
from judgewise.present.sections.scale import Graded, graded, scale_section
from judgewise.present.sections.score import score_part, threshold_advice
from judgewise.present.sections.statistics import labels_section, statistics_section
from judgewise.present.sections.wins import win_rate_part
from judgewise.present.verdict import rule_on_scale
from judgewise.present.view import JudgeView, RowList, Section, ShownWarning, section, warning
from judgewise.present.warnings import warnings_about
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.pairing import AWAITING, Pairing
from judgewise.results.crashes import crashed_rows
from judgewise.results.figures import Evidence, evidence_for, picked_by
from judgewise.results.population import Population
from judgewise.results.schema import Group, Judge, PassRate, People, Summary
from judgewise.rows.directions import Directions
from judgewise.stats.counts import Share, lazy_agreement
from judgewise.stats.people import FEWEST_PEOPLE

Result = TypeVar("Result")

# Fewer unlabelled rows than this are gaps, and no reason to speak of a pass rate.
_WORTH_A_PASS_RATE = 10


class _Sections(list[Section]):
    def add(self, part: tuple[Result, Section] | None) -> Result | None:
        """The part's result, once its section has been added."""
        if part:
            self.append(part[1])
        return part[0] if part else None


def judge_report(
    analysis: Analysis, place: int, people: People | None
) -> Job[tuple[Judge, JudgeView]]:
    check, pairing = analysis.judges[place]
    choices, drawer = analysis.choices, check.pairings[0]
    evidence = evidence_for(pairing, choices, drawer)
    population, sections = Population(check, choices), _Sections()

    grades = yield from as_part(graded(population, pairing.judge), 0, 0.4)
    yield 0.4
    on_scale = grades if pairing.kind == "scale" else None
    if grades:
        sections.append(_scale_section(analysis, place, grades))
    score = sections.add(score_part(analysis, population, pairing))
    if pairing.kind == "named" and pairing.counts.total:
        sections.append(labels_section(evidence, place))
    yield 0.5
    before = sections.add(corrections_part(pairing, evidence, choices, drawer))
    if conditions := conditions_section(pairing):
        sections.append(conditions)
    rate, wins = _corrected_rates(analysis, place, evidence, sections)
    real = real_mix(evidence, choices, rate)
    as_counted = summary_of(pairing, evidence)
    mixed = summary_of(pairing, real) if real else None
    if real and mixed:
        sections.append(real_mix_section(real, as_counted, mixed))
    ruling = (
        rule_on_scale(evidence, on_scale.scale)
        if on_scale
        else standing_ruling(pairing, evidence, real)
    )
    position = alt_test = None
    if swapped := check.criterion.swapped_run(pairing.judge):
        position = sections.add(position_part(population, pairing, *swapped))
    if len(check.ratings.people) >= FEWEST_PEOPLE:
        test = alt_test_part(population, pairing, choices.get("epsilon", DEFAULT_EPSILON))
        alt_test = sections.add((yield from as_part(test, 0.6, 0.8)))
    groups = _groups(analysis, place, population, sections)
    cluster = analysis.plan.cluster
    clusters = sections.add(clusters_part(cluster.name, pairing, evidence)) if cluster else None
    if weight := analysis.plan.weight:
        weighted = f"Each row stands for as many as {quoted(weight.name)} says."
        ruling = ruling._replace(detail=f"{ruling.detail} {weighted}")
    if clusters and (sentence := in_a_sentence(clusters, int(pairing.counts.total))):
        ruling = ruling._replace(detail=f"{ruling.detail} {sentence}")

    yield 0.8
    # Another threshold would undo the weights of rows that were picked at this one.
    if score and not evidence.strata and (advice := threshold_advice(score, ruling.verdict)):
        ruling = ruling._replace(next_step=advice)
    sample = picked_by(choices, check.ratings)
    warnings = [
        *warnings_about(analysis, check, pairing, evidence, ruling.verdict),
        *sample_warnings(evidence, sample, has_rate=real is not None),
        *_changed_by_corrections(before, as_counted),
    ]
    yield 0.9
    counts = pairing.counts
    result = Judge(
        name=pairing.name,
        compared=int(counts.total),
        left_out=pairing.left_out.total(),
        labels=list(counts.labels),
        counts=counts.matrix(),
        agreement=evidence.agreement,
        kappa=evidence.kappa,
        lazy_agreement=float(lazy_agreement(evidence.counts).value or 0),
        failures_caught=evidence.failures_caught,
        flags_right=evidence.flags_right,
        passes_confirmed=evidence.passes_confirmed,
        verdict=ruling.verdict,
        chance_meets_bar=ruling.chance,
        headline=ruling.headline,
        crashed=crashed_rows(pairing),
        sample=choices.get("sample", "random"),
        judge_says=_passed(analysis, place, evidence),
        warnings=[item["note"] for item in warnings],
        criterion=check.criterion.name,
        clusters=clusters,
        pass_rate=rate,
        win_rate=wins,
        at_failure_rate=mixed,
        before_corrections=before,
        scale=grades.scale if grades else None,
        score=score,
        alt_test=alt_test,
        position=position,
        groups=groups,
        people=people,
    )
    view: JudgeView = {
        "name": analysis.title(place),
        "rater": analysis.plan.judges[place].id,
        "who": analysis.plan.judges[place].who,
        "criterion": check.criterion.name or "",
        "verdict": ruling.verdict,
        "tag": VERDICT_NAMES[ruling.verdict],
        "headline": ruling.headline,
        "detail": ruling.detail,
        "cards": cards(evidence, on_scale and on_scale.scale, on_scale and on_scale.near),
        "slices": slices(pairing.charted, pass_fail=evidence.pass_fail),
        "next_step": ruling.next_step,
        "warnings": warnings,
        "directions": Directions(pairing).lists(place),
        "left_out": _left_out(pairing, place),
        "sections": [*sections],
        "statistics": statistics_section(evidence, place, with_table=evidence.pass_fail),
        "pass_fail": evidence.pass_fail,
        "awaiting": pairing.left_out[AWAITING],
    }
    return result, view


def _passed(analysis: Analysis, place: int, evidence: Evidence) -> float | None:
    """The share that the judge passed, of the rows that were checked and those they stand for."""
    pairing = analysis.judges[place][1]
    says = judge_says(pairing, evidence, analysis.typed_verdicts(place))
    if analysis.choices.get("sample") == "other-batch":
        says = Share(evidence.counts.judge_total(PASS), evidence.counts.total)
    of_verdicts = evidence.pass_fail or not {PASS, FAIL}.isdisjoint(pairing.unlabelled)
    return float(says.value) if of_verdicts and says.value is not None else None


def _scale_section(analysis: Analysis, place: int, grades: Graded) -> Section:
    check, pairing = analysis.judges[place]
    raters = [c.rater.id for c in check.meanings.columns if c.numeric]
    mark = next((cut.threshold for cut in check.cuts if cut), None)
    return scale_section(
        grades, place, mark, raters, two_scales=check.has_two_scales(pairing.judge)
    )


def _corrected_rates(
    analysis: Analysis, place: int, evidence: Evidence, sections: _Sections
) -> tuple[PassRate | None, PassRate | None]:
    """The real pass rate and win rate. One is shown where there are verdicts to correct."""
    pairing, choices = analysis.judges[place][1], analysis.choices
    typed = analysis.typed_verdicts(place)
    rate = pass_rate_part(pairing, evidence, choices, typed)
    wins = win_rate_part(analysis, place)
    if pairing.left_out[AWAITING] >= _WORTH_A_PASS_RATE or typed or "unlabelled" in choices:
        sections.add(rate or wins)
    return rate[0] if rate else None, wins[0] if wins else None


def _groups(
    analysis: Analysis, place: int, population: Population, sections: _Sections
) -> list[Group] | None:
    (check, pairing), plan = analysis.judges[place], analysis.plan
    if not plan.group:
        return None
    # The first answer seldom needs this.
    from judgewise.results.systems.rounds import groups_await_a_look

    if groups_await_a_look(analysis, place):
        lead = "Groups could tell how the systems compare, so they come at the planned looks too."
        sections.append(section("groups", "By group", f"{lead} Go on under Systems."))
        return None
    by = f"length of {plan.group.name}" if plan.by_length else plan.group.name
    whose = analysis.title(place) if len(plan.judges) > 1 else ""
    return sections.add(groups_part(population, pairing, check.cells.groups, by, whose))


def _changed_by_corrections(before: Summary | None, after: Summary) -> Iterator[ShownWarning]:
    if before and before.verdict != after.verdict:
        was = VERDICT_NAMES[before.verdict]
        yield warning("corrections-matter", f"Without your corrections the verdict is “{was}”.")


def with_patterns(
    analysis: Analysis, place: int, judge: Judge, view: JudgeView
) -> Job[tuple[Judge, JudgeView]]:
    """The same answer with where the errors gather, if that was asked for."""
    if not analysis.choices.get("patterns"):
        return judge, view
    from judgewise.present.improve.findings import findings
    from judgewise.present.improve.patterns import error_pattern, patterns_section

    found = yield from findings(analysis, place)
    sections = [patterns_section(analysis, place, found), *view["sections"]]
    return replace(judge, patterns=[*map(error_pattern, found)]), {**view, "sections": sections}


def _left_out(pairing: Pairing, place: int) -> RowList | None:
    if not pairing.left_out:
        return None
    return {
        "title": "Rows left out",
        "count": pairing.left_out.total(),
        "hint": "A row that is left out never counts as a fail, nor as an agreement.",
        "query": {"kind": "left-out", "judge": place},
    }
