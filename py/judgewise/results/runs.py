"""Reruns of one judge: how often they differ, and how their majority does."""

from collections.abc import Sequence
from typing import NamedTuple

from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.pairing import Pairing, consensus
from judgewise.ratings.rating import Pattern
from judgewise.ratings.reruns import in_check
from judgewise.results.bars import with_own_bar
from judgewise.results.figures import evidence_for, share_of, undefined
from judgewise.results.population import Population
from judgewise.results.schema.analyses import Stability
from judgewise.results.schema.figures import Summary
from judgewise.rows.outcomes import cell_change, flips


class Reruns(NamedTuple):
    places: list[int]
    stability: Stability
    # The labelled rows that the last two runs differ in getting right.
    changed: int


def rerun_result(analysis: Analysis, places: list[int]) -> Reruns:
    check, runs = analysis.judges[places[0]][0], in_check(analysis, places)
    flipped = check.count_where(lambda pattern: flips(pattern, runs))
    compared = check.count_where(lambda pattern: flips(pattern, runs) is not None)
    rate = undefined("no-two-runs")
    if compared:
        rate = share_of(Population(check, analysis.choices).by(lambda p: flips(p, runs)))
    majority = _majority(analysis, check, runs)
    stability = Stability(
        runs=len(runs), compared=compared, flipped=flipped, flip_rate=rate, majority=majority
    )
    earlier, later = (check.pairings[run] for run in runs[-2:])
    changed = check.count_where(lambda p: cell_change(earlier.cell(p), later.cell(p)))
    return Reruns(places, stability, changed)


def _majority(analysis: Analysis, check: Check, runs: Sequence[int]) -> Summary | None:
    def voted(pattern: Pattern) -> Pattern:
        # The first judge stays, as the rows may have been chosen by its verdicts.
        majority = consensus(tuple(pattern.judges[run] for run in runs))
        return pattern._replace(judges=(pattern.judges[0], majority))

    design = check.ratings.design.by(voted)
    ratings = check.ratings._replace(
        judges=("first", "majority"), rows=design.rows, surveyed=design
    )
    choices = with_own_bar(analysis.choices, check)
    evidence = evidence_for(Pairing(ratings, 1), choices, Pairing(ratings, 0))
    return evidence.summary if evidence.counts.total else None
