"""The test rows' figures as they are shown."""

from collections.abc import Sequence

from judgewise.base.wording import counted, quoted
from judgewise.present.answer import answer_of, with_patterns
from judgewise.present.improve.versions import (
    columns_grid,
    kappa_ranges,
    main_figures,
    step_columns,
)
from judgewise.present.phrases import VERDICT_NAMES, decimal
from judgewise.present.redact import Quoting
from judgewise.present.sections.comparisons import comparison_lead
from judgewise.present.sections.statistics import summaries_grid
from judgewise.present.view import Answer, JudgeView, Section, section
from judgewise.ratings.analysis import Analysis
from judgewise.results.check import CheckResult
from judgewise.results.figures import bar_of
from judgewise.results.held_out import HeldOut
from judgewise.results.judge import JudgeResult
from judgewise.results.versions import Version, measure
from judgewise.rows.directions import Directions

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


def held_out_section(analysis: Analysis, found: HeldOut) -> Section:
    """How some judges of one criterion do on the test rows. It opens none of those rows."""
    (tuned, tested, set_aside), bar = found, bar_of(analysis.choices)
    judges, last = [version.judge for version in tested], tested[-1]
    columns = {
        "Version" if analysis.has_versions else "Judge": [v.entrant.title for v in tested],
        **main_figures(judges, bar),
        "Kappa": [decimal(measure(judge).value, 2, bar=bar) for judge in judges],
        "Kappa in development": [decimal(measure(v.judge).value, 2, bar=bar) for v in tuned],
    }
    if len(tested) > 1:
        columns |= step_columns([version.against_last for version in tested])
    lead = (
        f"On {counted(last.judge.compared, 'test row')}, the verdict on "
        f"{quoted(last.entrant.title)} is {quoted(VERDICT_NAMES[last.judge.verdict])}."
    )
    if last.against_last:
        lead += f" {comparison_lead(last.against_last)}"
    return section(
        "test",
        "On the test rows",
        " ".join([lead, *filter(None, map(_unproven_gain, tuned, tested))]),
        columns_grid("The figures on the test rows", columns),
        kappa_ranges(tested, bar, "Agreement beyond chance on the test rows"),
        remarks=[_set_aside(set_aside)] if set_aside else [],
    )


def _unproven_gain(tuned: Version, tested: Version) -> str:
    before, after = tuned.against_last, tested.against_last
    if not before or not after or before.comparison.outcome != "better":
        return ""
    if after.comparison.outcome == "better":
        return ""
    gain = f"{quoted(tuned.entrant.title)} beats {quoted(before.first.title)} in development"
    if after.comparison.fixed > after.comparison.broken:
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
