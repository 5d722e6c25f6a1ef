"""The test rows' figures, beside those of the rows that the judge was tuned on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from judgewise.base.jobs import Job
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits
from judgewise.ratings.pairing import first_label, reference
from judgewise.ratings.rating import Pattern
from judgewise.results.check import CheckResult, check_result
from judgewise.results.judge import with_findings
from judgewise.results.ruling import summary_of
from judgewise.results.schema.analyses import Comparison
from judgewise.results.schema.figures import Summary
from judgewise.results.scorecard import Scorecard, scorecard
from judgewise.results.versions import Version, compare_versions


class HeldOut(NamedTuple):
    """Some judges of one criterion, in development and on the test rows."""

    tuned: list[Version]
    tested: list[Version]
    # The test rows' labels that were corrected, or given to rows that the user picked.
    set_aside: int

    @property
    def summaries(self) -> dict[int, Summary]:
        """The test figures, by each judge's place."""
        return {version.judge.place: _summary(version.judge) for version in self.tested}

    @property
    def comparisons(self) -> list[Comparison]:
        return [own.against_last.comparison for own in self.tested if own.against_last]


class BesideDev(NamedTuple):
    test: Summary
    dev: Summary


def result_on_test(analysis: Analysis) -> Job[CheckResult]:
    """The test rows' figures, with the other rows' summary and patterns."""
    found, judges = (yield from check_result(analysis.test)), []
    for judge in found.judges:
        dev = BesideDev(
            _summary(judge.card), _summary((yield from scorecard(analysis, judge.card.place)))
        )
        judges.append((yield from with_findings(analysis, judge._replace(dev=dev))))
    return found._replace(judges=judges)


def version_key(analysis: Analysis, place: int) -> str:
    """What a workspace remembers a scored judge by."""
    return analysis.plan.judges[place].id


def scored_places(analysis: Analysis, scored: Sequence[str]) -> list[int]:
    return [at for at in range(len(analysis.plan.judges)) if version_key(analysis, at) in scored]


def tables_on_test(analysis: Analysis) -> list[list[int]]:
    """The judges that share a table: the versions of one, or a criterion's that have none."""
    every, judges = analysis.series, analysis.judges
    single = [series[0] for series in every if not series[1:]]
    rivals = ([at for at in single if judges[at][0] is check] for check in analysis.checks)
    return sorted([*(series for series in every if series[1:]), *filter(None, rivals)])


def scored_on_test(analysis: Analysis, edits: Edits) -> Job[list[HeldOut]]:
    """The test figures that the user has asked for, in their tables."""
    lock = edits.get("split")
    scored = scored_places(analysis, lock["scored"]) if lock and analysis.split else []
    rivals = ([at for at in table if at in scored] for table in tables_on_test(analysis))
    results = []
    for places in filter(None, rivals):
        results.append((yield from held_out(analysis, places)))
    return results


def held_out(analysis: Analysis, places: Sequence[int]) -> Job[HeldOut]:
    tuned = yield from _versions(analysis, places)
    tested = yield from _versions(analysis.test, places)
    whole, dev = (
        side.judges[places[-1]][0].count_where(_leans) for side in (analysis.whole, analysis)
    )
    return HeldOut(tuned, tested, whole - dev)


def _leans(pattern: Pattern) -> bool:
    return pattern.edit.picked or reference(pattern) != first_label(pattern)


def _versions(analysis: Analysis, places: Sequence[int]) -> Job[list[Version]]:
    cards = []
    for place in places:
        cards.append((yield from scorecard(analysis, place)))
    return compare_versions(analysis, cards)


def _summary(card: Scorecard) -> Summary:
    found = summary_of(card.pairing, card.evidence)
    return replace(found, verdict=card.verdict) if card.pairing.kind == "scale" else found
