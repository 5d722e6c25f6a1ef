"""What is said of a judge's score against pass and fail."""

from judgewise.present.phrases import VERDICT_NAMES, decimal, percent, plain_number
from judgewise.present.sections.statistics import summaries_grid
from judgewise.present.view import Curve, Section, section
from judgewise.results.figures import Evidence
from judgewise.results.schema.analyses import Score
from judgewise.results.score import Scored
from judgewise.stats import scores
from judgewise.stats.bar import TrustVerdict


def score_section(found: Scored, evidence: Evidence) -> Section:
    score, cut, span, bar = found.score, found.cut, found.span, evidence.bar
    caught, confirmed = found.caught, found.confirmed
    now = plain_number(cut.threshold)
    curve: Curve = {
        "kind": "curve",
        "title": "Every threshold (the ROC curve)",
        "x_label": "Good results flagged",
        "y_label": "Failures caught",
        "points": found.curve,
        "now": [1 - confirmed, caught],
        "text": f"At {now} it catches {percent(caught, bar=bar)} of the failures and flags "
        f"{percent(1 - confirmed)} of the good results.",
    }
    made = section("score", "The score and its threshold", _lead(found), curve)
    if score.best_threshold is not None and found.at_best:
        best = plain_number(score.best_threshold)
        sides = {f"At {now} (in use)": evidence.summary}
        sides[f"At {best}, on these rows"] = found.at_best
        if score.cross_validated:
            sides["Tuned, cross-validated"] = score.cross_validated
        made["charts"].append(summaries_grid("The suggested threshold", sides, bar))
        made["remarks"].append(
            f"The best kappa on these rows comes at {best}. A threshold flatters the rows that it "
            f"was tuned on, so expect the cross-validated figures: each of {scores.FOLDS} parts of "
            "the rows was judged at the threshold that suited the others."
        )
    if found.picked_the_rows:
        made["remarks"].append(
            "The weights rest on the threshold that picked the rows. At any other threshold the "
            "whole answer is skewed, so label a random sample before you move it."
        )
    made["slider"] = {
        "label": "Threshold",
        "low": span.low,
        "high": span.high,
        "step": 0.01 if span.high - span.low <= 2 else 0.1 if span.high - span.low <= 10 else 1,
        "value": cut.threshold,
        "suggested": score.best_threshold,
        "words": [],
        "raters": [found.rater],
    }
    return made


def threshold_advice(score: Score, tuned: TrustVerdict) -> str:
    return (
        f"Move the threshold to {plain_number(score.best_threshold or 0)}. Cross-validated, a "
        f"tuned threshold earns “{VERDICT_NAMES[tuned]}”."
    )


def _lead(found: Scored) -> str:
    auc, cut, upside_down = found.score.auc, found.cut, found.upside_down
    if auc is None:
        return "The area under the curve is undefined: it needs both passes and failures."
    area = f"the area under the curve is {decimal(auc)}, where 0.5 is a coin and 1 is perfect"
    if upside_down and cut.upside_down:
        return f"A higher score seems to mean better here: {area}. If it does, undo the flip."
    if upside_down:
        return f"The score ranks failures above good results more often than not: {area}."
    return f"The score ranks a good result above a failure {percent(auc, 0)} of the time: {area}."
