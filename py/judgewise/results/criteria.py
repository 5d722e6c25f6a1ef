"""Several criteria, each with how often it is failed and the judge that it has now."""

from collections.abc import Sequence
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.pairing import reference
from judgewise.ratings.rating import Pattern
from judgewise.results.figures import share_of
from judgewise.results.population import Population
from judgewise.results.scorecard import Scorecard


class CriterionResult(NamedTuple):
    # Empty for the criterion that has no name.
    name: str
    # The rows that are labelled as a pass or a failure, and the failures among them.
    labelled: int
    failures: int
    # The failures' share of all rows. None where the labelled rows do not stand for those.
    rate: float | None
    # Its latest version, if it has a judge.
    judge: Scorecard | None


def criteria_results(analysis: Analysis, cards: Sequence[Scorecard]) -> list[CriterionResult]:
    """The commonest first. Empty for one criterion, and where any has rival judges."""
    checks = analysis.every_check
    latest = {check: card for (check, _), card in zip(analysis.judges, cards, strict=True)}
    if not (checks[1:] and cards) or len(analysis.series) > len(latest):
        return []
    found = [_result(analysis, check, latest.get(check)) for check in checks]
    return sorted(found, key=lambda one: (not one.name, -(one.rate or 0)))


def _result(analysis: Analysis, check: Check, judge: Scorecard | None) -> CriterionResult:
    population = Population(check, analysis.choices)
    labelled = check.count_where(lambda pattern: _failed(pattern) is not None)
    stands_for_all = population.weighted or analysis.choices.get("sample", "random") == "random"
    rate = share_of(population.by(_failed)).value if labelled and stands_for_all else None
    name = check.criterion.name if check.criterion.key else None
    return CriterionResult(name or check.key, labelled, check.count_where(_failed), rate, judge)


def _failed(pattern: Pattern) -> bool | None:
    label = reference(pattern)
    return label == FAIL if label in (PASS, FAIL) else None
