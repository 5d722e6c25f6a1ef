"""All that one judge's verdicts on pairs say of the systems, and of the judge."""

from typing import NamedTuple

from judgewise.base.jobs import Job
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.contests import contests
from judgewise.results.pairs.leanings import Leaning, leanings
from judgewise.results.pairs.ratings import PairRatings, pair_ratings
from judgewise.results.population import Population


class PairsResult(NamedTuple):
    ratings: PairRatings | None
    leanings: list[Leaning]


def pairs_result(analysis: Analysis, place: int, population: Population) -> Job[PairsResult]:
    columns = analysis.plan.pair_systems
    met = (yield from contests(analysis, columns, place)) if columns else None
    ratings = (yield from pair_ratings(analysis, place, met)) if met else None
    return PairsResult(ratings, (yield from leanings(analysis, place, population, met)))
