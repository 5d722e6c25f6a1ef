"""A check's results as the Answer that the page, the terminal and the reports all draw."""

from collections.abc import Iterator, Sequence

from judgewise.present.batch import batch_view
from judgewise.present.improve.runs import noise_remark, runs_section
from judgewise.present.improve.versions import versions_section
from judgewise.present.judge import judge_view
from judgewise.present.reading import reading_line, reading_notes
from judgewise.present.redact import Quoting
from judgewise.present.sections.comparisons import comparison_section
from judgewise.present.sections.criteria import criteria_section
from judgewise.present.sections.people import people_section
from judgewise.present.sections.ranking import ranking_section
from judgewise.present.view import Answer, JudgeView, Section, SystemsAnswer
from judgewise.ratings.analysis import Analysis
from judgewise.results.check import CheckResult
from judgewise.results.criteria import criteria_results
from judgewise.results.judge import JudgeResult


def answer_of(found: CheckResult, quoting: Quoting) -> Answer:
    analysis = found.analysis
    views = [_view(found, judge, quoting) for judge in found.judges]
    one_judge = analysis.has_versions or bool(analysis.choices.get("runs"))
    return {
        "line": reading_line(analysis, quoting),
        "notes": reading_notes(analysis, quoting),
        "batches": [batch_view(analysis, j, j.batch, quoting) for j in found.judges if j.batch],
        "overview": [*_overview(found, views, quoting)],
        "names": [
            {"who": rater.who, "criterion": check.criterion.name or ""}
            for rater, (check, _) in zip(analysis.plan.judges, analysis.judges, strict=True)
        ],
        "judges": views,
        "closing": [people_section(people, at) for at, people in found.people.items()],
        "systems": [*_systems(found, quoting)],
        "first_shown": len(found.cards) - 1 if one_judge else _newest(analysis),
        "one_in_full": one_judge,
    }


def with_patterns(
    view: JudgeView, analysis: Analysis, judge: JudgeResult, quoting: Quoting
) -> JudgeView:
    if judge.findings is None:
        return view
    # The first answer seldom needs this.
    from judgewise.present.improve.patterns import patterns_section

    patterns = patterns_section(analysis, judge.card.place, judge.findings, quoting)
    return {**view, "sections": [patterns, *view["sections"]]}


def _view(found: CheckResult, judge: JudgeResult, quoting: Quoting) -> JudgeView:
    view = judge_view(found, judge, quoting)
    # The patterns beside test figures are of the other rows.
    return view if judge.dev else with_patterns(view, found.analysis, judge, quoting)


def _overview(
    found: CheckResult, views: Sequence[JudgeView], quoting: Quoting
) -> Iterator[Section]:
    analysis, reruns = found.analysis, [*map(quoting.shown, found.reruns)]
    cards = found.cards
    if criteria := criteria_results(analysis, cards):
        yield criteria_section(criteria, quoting)
    if found.ranking:
        latest = [series[-1] for series in analysis.series]
        if not criteria:
            yield ranking_section(
                found.ranking, [cards[at] for at in latest], [views[at] for at in latest]
            )
        yield from (comparison_section(m) for m in found.matchups if m.first.place in latest)
    for versions in found.versions:
        places = [version.entrant.place for version in versions]
        noise = "".join(noise_remark(analysis, own) for own in reruns if own.places[0] in places)
        bar = cards[places[0]].evidence.bar
        yield versions_section(analysis, versions, bar, {view["place"] for view in views}, noise)
    for runs in reruns:
        yield runs_section(analysis, runs, cards, cards[runs.places[0]].evidence.bar)


def _newest(analysis: Analysis) -> int:
    """The place of the version that came last, or of the first judge where none has versions."""
    latest = [series[-1] for series in analysis.series if series[1:]]
    return max(latest, key=lambda at: analysis.plan.judges[at].column.source, default=0)


def _systems(found: CheckResult, quoting: Quoting) -> Iterator[SystemsAnswer]:
    for judge in found.judges:
        if judge.systems:
            # The first answer seldom needs this.
            from judgewise.present.systems.answer import systems_answer

            title = found.analysis.title(judge.card.place)
            yield systems_answer(quoting.shown(judge.systems), title)
        elif judge.pairs and judge.pairs.ratings:
            from judgewise.present.pairs.answer import pairs_answer

            title = found.analysis.title(judge.card.place)
            yield pairs_answer(quoting.shown(judge.pairs.ratings), title)
