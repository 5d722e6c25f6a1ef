"""Several criteria, each with how often it is failed and the judge that it has now."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS
from judgewise.base.row_text import numbered
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.pairing import reference
from judgewise.ratings.rating import Pattern
from judgewise.results.figures import share_of
from judgewise.results.population import Population
from judgewise.results.scorecard import Scorecard

_MOST_TAGS = 5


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
    # It is a failure mode's tag, which has not been made a criterion.
    is_tag: bool = False


def criteria_results(analysis: Analysis, cards: Sequence[Scorecard]) -> list[CriterionResult]:
    """The commonest first. Empty for one criterion, and where any has rival judges."""
    checks = analysis.every_check
    latest = {check: card for (check, _), card in zip(analysis.judges, cards, strict=True)}
    if not (checks[1:] and cards) or len(analysis.series) > len(latest):
        return []
    found = [_result(analysis, check, latest.get(check)) for check in checks]
    found += _tags(analysis, {one.name.casefold() for one in found})
    return sorted(found, key=lambda one: (not one.name, -(one.rate or 0)))


def _result(analysis: Analysis, check: Check, judge: Scorecard | None) -> CriterionResult:
    population = Population(check, analysis.choices)
    labelled = check.count_where(lambda pattern: _failed(pattern) is not None)
    stands_for_all = population.weighted or analysis.choices.get("sample", "random") == "random"
    rate = share_of(population.by(_failed)).value if labelled and stands_for_all else None
    name = check.criterion.name if check.criterion.key else None
    return CriterionResult(name or check.key, labelled, check.count_where(_failed), rate, judge)


def _tags(analysis: Analysis, taken: Container[str]) -> list[CriterionResult]:
    """The commonest, among the rows that were labelled here. A test row's tags are not known."""
    labels = () if analysis.split and analysis.split.on_test else analysis.edits.get("labels", ())
    tagged: defaultdict[str, set[str]] = defaultdict(set)
    spelt: dict[str, str] = {}
    for label in labels:
        for tag in label.get("tags", ()):
            tagged[spelt.setdefault(tag.casefold(), tag)].add(label["row"])
    read = len({label["row"] for label in labels})
    is_sample = analysis.choices.get("sample", "random") == "random" and not analysis.plan.weight
    counts = Counter(
        {tag: len(rows) for tag, rows in tagged.items() if tag.casefold() not in taken}
    )
    commonest = dict(counts.most_common(_MOST_TAGS))
    return [
        CriterionResult(
            name,
            read,
            commonest[tag],
            commonest[tag] / read if is_sample else None,
            None,
            is_tag=True,
        )
        for tag, name in numbered(commonest, "Tag").items()
    ]


def _failed(pattern: Pattern) -> bool | None:
    label = reference(pattern)
    return label == FAIL if label in (PASS, FAIL) else None
