"""An Analysis to its results, and to the answer that is shown."""

from collections.abc import Iterable, Sequence

from judgewise.base.jobs import Job, as_part
from judgewise.present.improve.runs import noise_remark, reruns, stability_part
from judgewise.present.improve.versions import compare_versions, versions_section
from judgewise.present.judge import judge_report, with_patterns
from judgewise.present.reading import reading_line, reading_notes
from judgewise.present.sections.comparisons import Entrant, compare_pairs
from judgewise.present.sections.groups import uneven_elsewhere
from judgewise.present.sections.people import people_part
from judgewise.present.sections.ranking import ranking_section
from judgewise.present.view import Answer, JudgeView, Section, SystemsAnswer
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.questions import require_answerable
from judgewise.results.figures import bar_of
from judgewise.results.population import Population
from judgewise.results.schema import (
    ColumnUse,
    Comparison,
    Judge,
    People,
    Reading,
    Results,
    Stability,
    TrustBar,
)

# How far the progress bar stands after each part.
_PEOPLE_DONE, _JUDGES_DONE = 0.2, 0.9


def assemble(analysis: Analysis) -> Job[tuple[Results, Answer]]:
    require_answerable(analysis)
    picked = analysis.choices.get("sample") == "by-judge"
    people = {}
    for at, check in enumerate(analysis.checks):
        if len(check.ratings.people) > 1:
            work = people_part(
                Population(check, analysis.choices), at, check.criterion.name, picked=picked
            )
            people[check] = yield from as_part(work, 0, _PEOPLE_DONE)
    one_check = len(analysis.checks) == 1
    reports, share = [], (_JUDGES_DONE - _PEOPLE_DONE) / (len(analysis.plan.judges) or 1)
    for place, (check, _) in enumerate(analysis.judges):
        own = None if one_check or check not in people else people[check][0]
        start = _PEOPLE_DONE + share * place
        reports.append((yield from as_part(_judge(analysis, place, own), start, start + share)))
    judges, systems = _with_systems(analysis, [judge for judge, _ in reports])
    views = [view for _, view in reports]
    uneven_elsewhere(views, judges)
    yield _JUDGES_DONE
    overview, comparisons, stability = _side_by_side(analysis, judges, views)
    one_judge = analysis.has_versions or stability is not None

    notes = reading_notes(analysis)
    answer: Answer = {
        "line": reading_line(analysis),
        "notes": notes,
        "overview": overview,
        "judges": views,
        "closing": [made for _, made in people.values()],
        "systems": systems,
        "first_shown": len(judges) - 1 if one_judge else 0,
        "one_in_full": one_judge,
    }
    columns = [ColumnUse(name=u.column.name, role=u.role, why=u.why) for u in analysis.plan.uses]
    caught, confirmed, kappa = map(float, bar_of(analysis.choices))
    results = Results(
        reading=Reading(rows=analysis.rows, notes=notes, columns=columns),
        judges=judges,
        bar=TrustBar(min_caught=caught, min_confirmed=confirmed, min_kappa=kappa),
        comparisons=comparisons or None,
        stability=stability,
        people=people[analysis.checks[0]][0] if one_check and people else None,
    )
    return results, answer


def _judge(analysis: Analysis, place: int, people: People | None) -> Job[tuple[Judge, JudgeView]]:
    made = yield from judge_report(analysis, place, people)
    if analysis.split and analysis.split.on_test:
        return made
    return (yield from with_patterns(analysis, place, *made))


def entrants(analysis: Analysis, places: Iterable[int]) -> list[Entrant]:
    judges = analysis.judges
    return [
        Entrant(at, judges[at][1], analysis.title(at), judges[at][0].pairings[0]) for at in places
    ]


def _with_systems(
    analysis: Analysis, judges: list[Judge]
) -> tuple[list[Judge], list[SystemsAnswer]]:
    if not analysis.roster:
        return judges, []
    # The first answer seldom needs this.
    from judgewise.present.systems.answer import with_systems

    return with_systems(analysis, analysis.roster, judges)


def _side_by_side(
    analysis: Analysis, judges: Sequence[Judge], views: Sequence[JudgeView]
) -> tuple[list[Section], list[Comparison], Stability | None]:
    """How several judges, versions or runs compare: as it is shown, and as results."""
    choices, bar, runs = analysis.choices, bar_of(analysis.choices), reruns(analysis)
    stability, of_runs = stability_part(analysis, runs, judges, bar) if runs else (None, None)
    if of_runs and len(runs) == len(judges):
        # No run is better than another: they differ by chance alone.
        return [of_runs], [], stability
    rivals = [
        entrants(analysis, (at for at, (own, _) in enumerate(analysis.judges) if own is check))
        for check in analysis.checks
    ]
    pairs = [(first, later) for first, *rest in filter(None, rivals) for later in rest]
    compared = compare_pairs(pairs, choices)
    if analysis.has_versions:
        versions = compare_versions(rivals[0], judges, choices)
        noise = noise_remark(analysis, runs) if runs else ""
        sections = [versions_section(versions, bar, noise), *filter(None, [of_runs])]
    elif len(judges) > 1:
        sections = [
            ranking_section(judges, views, [pairing for _, pairing in analysis.judges], bar),
            *(made for _, made in compared),
        ]
    else:
        sections = []
    return sections, [comparison for comparison, _ in compared], stability
