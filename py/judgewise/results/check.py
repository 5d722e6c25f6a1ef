"""All that a check finds: the people, each judge, and how the judges compare."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from judgewise.base.jobs import Job, as_part
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.questions import require_answerable
from judgewise.ratings.reruns import reruns
from judgewise.results.comparisons import Matchup, compare_pairs, entrants
from judgewise.results.judge import JudgeResult, judge_result, with_findings
from judgewise.results.people import PeopleResult, people_result
from judgewise.results.ranking import Ranking, ranking
from judgewise.results.runs import Reruns, rerun_result
from judgewise.results.scorecard import Scorecard, scorecard
from judgewise.results.versions import Version, compare_versions

# How far the progress bar stands after each part.
_PEOPLE_DONE, _JUDGES_DONE = 0.2, 0.9
# The page gets this many versions in full. Any others are only lines in the table of versions.
_VERSIONS_IN_FULL = 12


class CheckResult(NamedTuple):
    # The rows that the figures are of.
    analysis: Analysis
    # By the check's place, where several people rated its criterion.
    people: dict[int, PeopleResult]
    # Those that were wanted in full, and every judge's main figures.
    judges: list[JudgeResult]
    cards: list[Scorecard]
    reruns: Sequence[Reruns] = ()
    # Each criterion's first judge against each later one, both in their latest versions, and
    # each judge's first version against its later ones.
    matchups: Sequence[Matchup] = ()
    # For each judge that has several.
    versions: Sequence[Sequence[Version]] = ()
    # Of each judge's latest version.
    ranking: Ranking | None = None


def shown_in_full(analysis: Analysis, opened: int | None) -> set[int]:
    """The places of the judges that the page needs in full: the latest versions, and one more."""
    places = range(len(analysis.plan.judges))
    # Groups and systems set every judge's results beside the others'.
    if not analysis.has_versions or analysis.plan.group or analysis.plan.recipe.get("system"):
        return {*places}
    return {*places[-_VERSIONS_IN_FULL:], *(at for at in places if at == opened)}


def check_result(analysis: Analysis, only: Container[int] | None = None) -> Job[CheckResult]:
    """`only` holds the places of the judges that are wanted in full, if not all are."""
    require_answerable(analysis)
    people = {}
    for at, check in enumerate(analysis.checks):
        if len(check.ratings.people) > 1:
            work = people_result(check, analysis.choices)
            people[at] = yield from as_part(work, 0, _PEOPLE_DONE)
    judges, cards = [], []
    share = (_JUDGES_DONE - _PEOPLE_DONE) / (len(analysis.plan.judges) or 1)
    for place in range(len(analysis.plan.judges)):
        start = _PEOPLE_DONE + share * place
        if only is None or place in only:
            judges.append((yield from as_part(_judge(analysis, place), start, start + share)))
            cards.append(judges[-1].card)
        else:
            brief = scorecard(analysis, place, chance=False)
            cards.append((yield from as_part(brief, start, start + share)))
    if analysis.roster:
        # The first answer seldom needs this.
        from judgewise.results.systems.result import systems_results

        compared = zip(judges, systems_results(analysis, analysis.roster), strict=True)
        judges = [judge._replace(systems=systems) for judge, systems in compared]
    yield _JUDGES_DONE
    return _side_by_side(CheckResult(analysis, people, judges, cards))


def _judge(analysis: Analysis, place: int) -> Job[JudgeResult]:
    judge = yield from judge_result(analysis, place)
    on_test = analysis.split and analysis.split.on_test
    return judge if on_test else (yield from with_findings(analysis, judge))


def _side_by_side(found: CheckResult) -> CheckResult:
    analysis, cards = found.analysis, found.cards
    if "checked" in analysis.choices and not any(card.compared for card in cards):
        return found
    found = found._replace(reruns=[rerun_result(analysis, runs) for runs in reruns(analysis)])
    if not cards[1:] or any(len(runs.places) == len(cards) for runs in found.reruns):
        # No run is better than another: they differ by chance alone.
        return found
    every, judges = analysis.series, analysis.judges
    latest = [series[-1] for series in every]
    rivals = [[at for at in latest if judges[at][0] is check] for check in analysis.checks]
    own = entrants(analysis, range(len(cards)))
    pairs = [
        (own[first], own[at]) for first, *rest in filter(None, [*rivals, *every]) for at in rest
    ]
    return found._replace(
        matchups=compare_pairs(pairs, analysis.choices),
        versions=[compare_versions(analysis, [cards[at] for at in s]) for s in every if s[1:]],
        ranking=ranking(analysis, [cards[at] for at in latest]) if latest[1:] else None,
    )
