"""A judge's score against pass and fail, at every threshold."""

from math import sqrt
from typing import NamedTuple

from judgewise.base.caching import cached_by_first
from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.meanings import Meanings
from judgewise.ratings.pairing import Pairing, reference
from judgewise.ratings.rating import Pattern
from judgewise.ratings.spans import Span
from judgewise.ratings.thresholds import Cut
from judgewise.results.figures import Evidence, summary
from judgewise.results.population import Population
from judgewise.results.schema.analyses import Score
from judgewise.results.schema.figures import Summary
from judgewise.stats import scores
from judgewise.stats.bar import TrustVerdict
from judgewise.stats.counts import Counts, recall
from judgewise.stats.kappa import kappa


class Scored(NamedTuple):
    score: Score
    rater: str
    cut: Cut
    span: Span
    curve: list[list[float]]
    caught: float
    confirmed: float
    at_best: Summary | None
    # It ranks failures above passes, by more than chance.
    upside_down: bool
    # The rows were picked by its verdicts at the threshold in use.
    picked_the_rows: bool


class _Sweep(NamedTuple):
    """All that does not depend on the threshold in use."""

    auc: float | None
    best: float | None
    at_best: Counts | None
    held_out: Counts | None
    curve: list[list[float]]


def scored(population: Population, pairing: Pairing, evidence: Evidence) -> Scored | None:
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
    return Scored(
        score,
        check.meanings.judges[pairing.judge].rater.id,
        cut,
        check.cutter.spans[at],
        sweep.curve,
        caught,
        confirmed,
        summary(sweep.at_best, counts, bar) if sweep.at_best else None,
        upside_down=sweep.auc is not None and sweep.auc < 0.5 - _by_chance(counts),
        picked_the_rows=bool(population.sizes) and pairing is check.pairings[0],
    )


def better_when_tuned(score: Score, verdict: TrustVerdict) -> TrustVerdict | None:
    """The verdict that another threshold would earn, if that is a better one."""
    tuned, worst_first = score.cross_validated, ["unreliable", "trends", "trust"]
    if not tuned or score.best_threshold in (None, score.threshold) or verdict == "too-few":
        return None
    return tuned.verdict if tuned.verdict in worst_first[worst_first.index(verdict) + 1 :] else None


def _by_chance(counts: Counts) -> float:
    """The spread of the area for a score that says nothing (Mann and Whitney)."""
    passes, failures = (counts.effective(label) for label in (PASS, FAIL))
    return 1.96 * sqrt((passes + failures + 1) / (12 * passes * failures or 1))


@cached_by_first
def _swept(_: Meanings) -> dict[tuple[int, int], _Sweep]:
    """By judge and direction, the sweeps so far."""
    return {}


def _sweep(population: Population, judge: int, sign: int) -> _Sweep:
    def labelled(pattern: Pattern) -> tuple[str, float] | None:
        label, score = reference(pattern), pattern.judges[judge]
        if isinstance(label, str) and isinstance(score, float) and not pattern.edit.quoted:
            return label, sign * score
        return None

    design = population.by(labelled, uncut=True)
    ordered = scores.sort_scores(design.totals)
    best = scores.best_threshold(ordered)
    return _Sweep(
        scores.area_under_curve(ordered),
        None if best is None else sign * best + 0,
        None if best is None else scores.counts_at(ordered, best),
        scores.cross_validated(ordered, design),
        [[round(x, 4), round(y, 4)] for x, y in scores.roc_curve(ordered)],
    )
