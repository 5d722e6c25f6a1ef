"""The test rows' figures as they are shown."""

from collections.abc import Sequence
from dataclasses import replace

from judgewise.base.wording import counted, quoted
from judgewise.present.answer import answer_of, with_patterns
from judgewise.present.improve.versions import (
    columns_grid,
    kappa_ranges,
    main_figures,
    of_judges,
    step_columns,
)
from judgewise.present.phrases import VERDICT_NAMES, decimal
from judgewise.present.redact import Quoting
from judgewise.present.sections.comparisons import comparison_lead
from judgewise.present.sections.statistics import summaries_grid
from judgewise.present.view import Answer, JudgeView, Section, section
from judgewise.ratings.analysis import Analysis
from judgewise.results.check import CheckResult
from judgewise.results.held_out import HeldOut, tables_on_test
from judgewise.results.judge import JudgeResult
from judgewise.results.schema.report import Results
from judgewise.results.versions import Version, measure
from judgewise.rows.directions import Directions
from judgewise.stats.bar import FEWEST_ROWS

_KEEP_UNREAD = "Improve the judge on the development rows, and leave the test rows unread."


def answer_on_test(analysis: Analysis, found: CheckResult, quoting: Quoting) -> Answer:
    """The test rows' figures. The rows that it lists are those of `analysis`, the open ones."""
    answer = answer_of(found, quoting)
    for made in (*answer["overview"], *answer["closing"]):
        made["lists"] = []
    both = zip(found.judges, answer["judges"], strict=True)
    return {
        **answer,
        "judges": [_beside_dev(analysis, judge, view, quoting) for judge, view in both],
    }


def with_test_results(answer: Answer, analysis: Analysis, scored: Sequence[HeldOut]) -> Answer:
    sections = [held_out_section(analysis, found) for found in scored]
    return {**answer, "overview": [*sections, *answer["overview"]]}


def with_test_figures(results: Results, scored: Sequence[HeldOut], quoting: Quoting) -> Results:
    """The JSON's share of the same."""
    figures = {at: own for found in scored for at, own in found.summaries.items()}
    judges = [
        replace(j, test=quoting.shown(figures.get(at))) for at, j in enumerate(results.judges)
    ]
    steps = [step for found in scored for step in found.comparisons]
    return replace(results, judges=judges, test_comparisons=steps or None)


def held_out_section(analysis: Analysis, found: HeldOut) -> Section:
    """How some judges of one criterion do on the test rows. It opens none of those rows."""
    tuned, tested, set_aside = found
    bar = tested[-1].judge.evidence.bar
    judges, last = [version.judge for version in tested], tested[-1]
    place = last.entrant.place
    who = "Version" if analysis.plan.judges[place].version else "Judge"
    columns = {
        who: [version.entrant.title for version in tested],
        **main_figures(judges, bar),
        "Kappa": [decimal(measure(judge).value, 2, bar=bar) for judge in judges],
        "Kappa in development": [decimal(measure(v.judge).value, 2, bar=bar) for v in tuned],
    }
    if len(tested) > 1:
        columns |= step_columns([version.against_last for version in tested])
    lead = (
        f"On {counted(last.judge.compared, 'test row')}, the verdict on "
        f"{quoted(last.entrant.title)} is {quoted(VERDICT_NAMES[last.judge.verdict])}."
    ) * bool(last.judge.compared)
    if last.against_last and last.against_last.shared:
        lead += f" {comparison_lead(last.against_last)}"
    made = section(
        "test",
        "On the test rows",
        " ".join(filter(None, [lead, *map(_unproven, tuned, tested)])),
        columns_grid("The figures on the test rows", columns),
        kappa_ranges(tested, bar, "Agreement beyond chance on the test rows"),
        remarks=[_set_aside(set_aside)] if set_aside else [],
    )
    return of_judges(made, analysis, next(own for own in tables_on_test(analysis) if place in own))


def _unproven(tuned: Version, tested: Version) -> str:
    if not tested.judge.compared:
        return (
            f"{quoted(tested.entrant.title)} has no verdict on a labelled test row, so it is not "
            "tested yet. Run it on all the rows, and open that file as a corrected copy."
        )
    before, after = tuned.against_last, tested.against_last
    if not before or not after or not after.shared or before.comparison.outcome != "better":
        return ""
    if after.comparison.outcome == "better":
        return ""
    gain = f"{quoted(tuned.entrant.title)} beats {quoted(before.first.title)} in development"
    # With few of the test rows judged, a real gain would not show either.
    if after.comparison.fixed > after.comparison.broken or after.shared < FEWEST_ROWS:
        return f"{gain}, but the test rows do not prove it."
    return f"{gain}, but is no better on the test rows. It may only have memorised its rows."


def _set_aside(labels: int) -> str:
    return (
        f"These figures leave out {counted(labels, 'label')} that you corrected, or gave to rows "
        "of your own picking. Such labels lean towards the judge."
    )


def _beside_dev(
    analysis: Analysis, judge: JudgeResult, view: JudgeView, quoting: Quoting
) -> JudgeView:
    card, pairing = judge.card, analysis.judges[judge.card.place][1]
    for made in view["sections"]:
        made["lists"] = []
    if judge.dev and (others := int(pairing.counts.total)):
        lead = (
            f"The answer is for the {counted(card.compared, 'test row')}. The rows that are listed "
            f"are among the {counted(others, 'other')}, and no test row is shown."
        )
        sides = {"Test": judge.dev.test, "Development": judge.dev.dev}
        table = summaries_grid("Test and development rows", sides, card.evidence.bar)
        view["sections"].insert(0, section("dev", "Beside the development rows", lead, table))
    view["directions"] = Directions(pairing).lists(card.place, quoting.label)
    view["left_out"] = None
    if card.verdict in ("trends", "unreliable"):
        view["next_step"] = _KEEP_UNREAD
    return with_patterns(view, analysis, judge, quoting)
