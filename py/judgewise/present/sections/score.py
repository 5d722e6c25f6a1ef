"""What is said of a judge's score against pass and fail."""

from math import sqrt
from typing import NamedTuple

from judgewise.base.caching import cached_by_first
from judgewise.base.labels import FAIL, PASS
from judgewise.present.phrases import VERDICT_NAMES, decimal, percent, plain_number
from judgewise.present.sections.statistics import summaries_grid
from judgewise.present.view import Curve, Section, section
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.meanings import Meanings
from judgewise.ratings.pairing import Pairing, reference
from judgewise.ratings.rating import Pattern
from judgewise.ratings.thresholds import Cut
from judgewise.results.figures import evidence_for, summary
from judgewise.results.population import Population
from judgewise.results.schema import Score
from judgewise.stats import scores
from judgewise.stats.bar import Verdict
from judgewise.stats.counts import Counts, recall
from judgewise.stats.kappa import kappa


class _Sweep(NamedTuple):
    """All that does not depend on the threshold in use."""

    auc: float | None
    best: float | None
    at_best: Counts | None
    held_out: Counts | None
    curve: list[list[float]]


def score_part(
    analysis: Analysis, population: Population, pairing: Pairing
) -> tuple[Score, Section] | None:
    check = population.check
    people = check.meanings.people
    at = check.column_of(pairing)
    cut = check.cuts[at]
    if cut is None or any(person.numeric for person in people):
        return None
    # Weights that come from verdicts move with the threshold.
    known = {} if population.sizes else _swept(check.meanings)
    key = pairing.judge, -1 if cut.upside_down else 1
    sweep = known[key] = known.get(key) or _sweep(population, *key)
    evidence = evidence_for(pairing, analysis.choices, check.pairings[0])
    counts, bar = pairing.counts, evidence.bar
    best_kappa = kappa(sweep.at_best) if sweep.at_best else None
    score = Score(
        auc=sweep.auc,
        best_threshold=sweep.best,
        threshold=cut.threshold,
        best_kappa=None if best_kappa is None else float(best_kappa),
        cross_validated=summary(sweep.held_out, counts, bar) if sweep.held_out else None,
    )

    caught, confirmed = (float(recall(evidence.counts, label).value or 0) for label in (FAIL, PASS))
    now = plain_number(cut.threshold)
    curve: Curve = {
        "kind": "curve",
        "title": "Every threshold (the ROC curve)",
        "x_label": "Good results flagged",
        "y_label": "Failures caught",
        "points": sweep.curve,
        "now": [1 - confirmed, caught],
        "text": f"At {now} it catches {percent(caught, bar=bar)} of the failures and flags "
        f"{percent(1 - confirmed)} of the good results.",
    }
    made = section("score", "The score and its threshold", _lead(sweep.auc, cut, counts), curve)
    if sweep.best is not None and sweep.at_best:
        best = plain_number(sweep.best)
        sides = {f"At {now} (in use)": evidence.summary}
        sides[f"At {best}, on these rows"] = summary(sweep.at_best, counts, bar)
        if score.cross_validated:
            sides["Tuned, cross-validated"] = score.cross_validated
        made["charts"].append(summaries_grid("The suggested threshold", sides, bar))
        made["remarks"].append(
            f"The best kappa on these rows comes at {best}. A threshold flatters the rows that it "
            f"was tuned on, so expect the cross-validated figures: each of {scores.FOLDS} parts of "
            "the rows was judged at the threshold that suited the others."
        )
    if population.sizes and pairing is check.pairings[0]:
        made["remarks"].append(
            "The weights rest on the threshold that picked the rows. At any other threshold the "
            "whole answer is skewed, so label a random sample before you move it."
        )
    span = check.cutter.spans[at]
    made["slider"] = {
        "label": "Threshold",
        "low": span.low,
        "high": span.high,
        "step": 0.01 if span.high - span.low <= 2 else 0.1 if span.high - span.low <= 10 else 1,
        "value": cut.threshold,
        "suggested": sweep.best,
        "words": [],
        "raters": [check.meanings.judges[pairing.judge].rater.id],
    }
    return score, made


def threshold_advice(score: Score, verdict: Verdict) -> str:
    """Advice to move the threshold, where another would earn a better verdict."""
    tuned, worst_first = score.cross_validated, ["unreliable", "trends", "trust"]
    if not tuned or score.best_threshold in (None, score.threshold) or verdict == "too-few":
        return ""
    if tuned.verdict not in worst_first[worst_first.index(verdict) + 1 :]:
        return ""
    return (
        f"Move the threshold to {plain_number(score.best_threshold or 0)}. Cross-validated, a "
        f"tuned threshold earns “{VERDICT_NAMES[tuned.verdict]}”."
    )


def _lead(auc: float | None, cut: Cut, counts: Counts) -> str:
    if auc is None:
        return "The area under the curve is undefined: it needs both passes and failures."
    area = f"the area under the curve is {decimal(auc)}, where 0.5 is a coin and 1 is perfect"
    passes, failures = (counts.effective(label) for label in (PASS, FAIL))
    # The spread of the area for a score that says nothing (Mann and Whitney).
    by_chance = 1.96 * sqrt((passes + failures + 1) / (12 * passes * failures or 1))
    upside_down = auc < 0.5 - by_chance
    if upside_down and cut.upside_down:
        return f"A higher score seems to mean better here: {area}. If it does, undo the flip."
    if upside_down:
        return f"The score ranks failures above good results more often than not: {area}."
    return f"The score ranks a good result above a failure {percent(auc, 0)} of the time: {area}."


@cached_by_first
def _swept(_: Meanings) -> dict[tuple[int, int], _Sweep]:
    """By judge and direction, the sweeps so far."""
    return {}


def _sweep(population: Population, judge: int, sign: int) -> _Sweep:
    def scored(pattern: Pattern) -> tuple[str, float] | None:
        label, score = reference(pattern), pattern.judges[judge]
        if isinstance(label, str) and isinstance(score, float) and not pattern.edit.quoted:
            return label, sign * score
        return None

    design = population.by(scored, uncut=True)
    ordered = scores.sort_scores(design.totals)
    best = scores.best_threshold(ordered)
    return _Sweep(
        scores.area_under_curve(ordered),
        None if best is None else sign * best + 0,
        None if best is None else scores.counts_at(ordered, best),
        scores.cross_validated(ordered, design),
        [[round(x, 4), round(y, 4)] for x, y in scores.roc_curve(ordered)],
    )
