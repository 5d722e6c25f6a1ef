"""What is said of a judge's score against pass and fail."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from judgewise.agreement import scores
from judgewise.agreement.bar import Verdict
from judgewise.agreement.counts import Counts, recall
from judgewise.agreement.kappa import kappa
from judgewise.base.caching import cached_by_first
from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.meanings import Meanings
from judgewise.ratings.pairing import Pairing, reference
from judgewise.ratings.thresholds import Cut
from judgewise.report.figures import bar_of, summary
from judgewise.report.phrases import VERDICT_NAMES, decimal, percent, plain_number
from judgewise.report.results import Score
from judgewise.report.sections.statistics import summaries_grid
from judgewise.report.view import Curve, Section, section


class _Sweep(NamedTuple):
    """All that does not depend on the threshold in use."""

    auc: float | None
    best: float | None
    at_best: Counts | None
    held_out: Counts | None
    curve: list[list[float]]


def score_part(
    analysis: Analysis, check: Check, pairing: Pairing, *, weighted: bool
) -> tuple[Score, Section] | None:
    people = check.meanings.people
    at = check.column_of(pairing)
    cut = check.cuts[at]
    if cut is None or any(person.numeric for person in people):
        return None
    sweep = _sweep(check.meanings, pairing.judge, -1 if cut.upside_down else 1)
    counts, bar = pairing.counts, bar_of(analysis.choices)
    best_kappa = kappa(sweep.at_best) if sweep.at_best else None
    score = Score(
        auc=sweep.auc,
        best_threshold=sweep.best,
        threshold=cut.threshold,
        best_kappa=None if best_kappa is None else float(best_kappa),
        cross_validated=summary(sweep.held_out, counts, bar) if sweep.held_out else None,
    )

    caught, confirmed = (float(recall(counts, label).value or 0) for label in (FAIL, PASS))
    now = plain_number(cut.threshold)
    where = f"On the labelled rows, unweighted, at {now}" if weighted else f"At {now}"
    curve: Curve = {
        "kind": "curve",
        "title": "Every threshold (the ROC curve)",
        "x_label": "Good results flagged",
        "y_label": "Failures caught",
        "points": sweep.curve,
        "now": [1 - confirmed, caught],
        "text": f"{where} it catches {percent(caught, bar=bar)} of the failures and flags "
        f"{percent(1 - confirmed)} of the good results.",
    }
    made = section("score", "The score and its threshold", _lead(sweep.auc, cut, counts), curve)
    if sweep.best is not None and sweep.at_best:
        best = plain_number(sweep.best)
        sides = {f"At {now} (in use)": summary(counts, counts, bar)}
        sides[f"At {best}, on these rows"] = summary(sweep.at_best, counts, bar)
        if score.cross_validated:
            sides["Tuned, cross-validated"] = score.cross_validated
        made["charts"].append(summaries_grid("The suggested threshold", sides, bar))
        made["remarks"].append(
            f"The best kappa on these rows comes at {best}. A threshold flatters the rows that it "
            f"was tuned on, so expect the cross-validated figures: each of {scores.FOLDS} parts of "
            "the rows was judged at the threshold that suited the others."
        )
    if weighted and pairing is check.pairings[0]:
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
    passes, failures = (int(counts.human_total(label)) for label in (PASS, FAIL))
    # The spread of the area for a score that says nothing (Mann and Whitney).
    by_chance = 1.96 * sqrt((passes + failures + 1) / (12 * passes * failures or 1))
    upside_down = auc < 0.5 - by_chance
    if upside_down and cut.upside_down:
        return f"A higher score seems to mean better here: {area}. If it does, undo the flip."
    if upside_down:
        return f"A higher score seems to mean worse here: {area}. If it does, flip the column."
    return f"The score ranks a good result above a failure {percent(auc, 0)} of the time: {area}."


@cached_by_first
def _sweep(meanings: Meanings, judge: int, sign: int) -> _Sweep:
    tally: Counter[tuple[str, float]] = Counter()
    for pattern, rows in meanings.ratings.rows.items():
        label, score = reference(pattern), pattern.judges[judge]
        if isinstance(label, str) and isinstance(score, float) and not pattern.edit.quoted:
            tally[label, sign * score] += rows
    ordered = scores.sort_scores(tally)
    best = scores.best_threshold(ordered)
    return _Sweep(
        scores.area_under_curve(ordered),
        None if best is None else sign * best + 0,
        None if best is None else scores.counts_at(ordered, best),
        scores.cross_validated(ordered),
        [[round(x, 4), round(y, 4)] for x, y in scores.roc_curve(ordered)],
    )
