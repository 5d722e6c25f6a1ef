"""The test rows' figures, beside those of the rows that the judge was tuned on."""

from collections.abc import Sequence
from dataclasses import replace

from judgewise.base.jobs import Job
from judgewise.base.wording import counted, quoted
from judgewise.present.assemble import assemble, entrants
from judgewise.present.improve.versions import (
    Version,
    columns_grid,
    compare_versions,
    kappa_ranges,
    main_figures,
    measure,
    step_columns,
)
from judgewise.present.judge import judge_report, with_patterns
from judgewise.present.phrases import VERDICT_NAMES, decimal
from judgewise.present.ruling import summary_of
from judgewise.present.sections.statistics import summaries_grid
from judgewise.present.view import Answer, JudgeView, Section, section
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits
from judgewise.ratings.pairing import first_label, reference
from judgewise.results.figures import bar_of, evidence_for
from judgewise.results.schema import Judge, Results
from judgewise.rows.directions import Directions

_KEEP_UNREAD = "Improve the judge on the development rows, and leave the test rows unread."


def assemble_on_test(analysis: Analysis) -> Job[tuple[Results, Answer]]:
    """The test rows' figures, with the other rows' summary, disagreements and patterns."""
    results, answer = yield from assemble(analysis.test)
    for made in (*answer["overview"], *answer["closing"]):
        made["lists"] = []
    both = []
    for place, (judge, view) in enumerate(zip(results.judges, answer["judges"], strict=True)):
        both.append((yield from _beside_dev(analysis, place, judge, view)))
    answer["judges"] = [view for _, view in both]
    reading = replace(results.reading, rows=analysis.whole.rows)
    return replace(results, reading=reading, judges=[judge for judge, _ in both]), answer


def version_key(analysis: Analysis, place: int) -> str:
    """What a workspace remembers a scored judge by."""
    return analysis.plan.judges[place].id


def scored_places(analysis: Analysis, scored: Sequence[str]) -> list[int]:
    return [at for at in range(len(analysis.plan.judges)) if version_key(analysis, at) in scored]


def with_test_results(answer: Answer, analysis: Analysis, edits: Edits) -> Job[Answer]:
    """The answer with the test figures that the user has asked for, criterion by criterion."""
    lock = edits.get("split")
    scored = scored_places(analysis, lock["scored"]) if lock and analysis.split else []
    rivals = ([at for at in scored if analysis.judges[at][0] is check] for check in analysis.checks)
    results = []
    for places in filter(None, rivals):
        results.append((yield from held_out_section(analysis, places)))
    return {**answer, "overview": [*results, *answer["overview"]]}


def held_out_section(analysis: Analysis, places: Sequence[int]) -> Job[Section]:
    """How some judges of one criterion do on the test rows. It opens none of those rows."""
    bar = bar_of(analysis.choices)
    tuned = yield from _versions(analysis, places)
    tested = yield from _versions(analysis.test, places)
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
        lead += f" {last.against_last.shown['lead']}"
    return section(
        "test",
        "On the test rows",
        " ".join([lead, *filter(None, map(_unproven_gain, tuned, tested))]),
        columns_grid("The figures on the test rows", columns),
        kappa_ranges(tested, bar, "Agreement beyond chance on the test rows"),
        remarks=[_set_aside(analysis, places[-1])],
    )


def _versions(analysis: Analysis, places: Sequence[int]) -> Job[list[Version]]:
    judges = []
    for place in places:
        judges.append((yield from judge_report(analysis, place, None))[0])
    return compare_versions(entrants(analysis, places), judges, analysis.choices)


def _unproven_gain(tuned: Version, tested: Version) -> str:
    before, after = tuned.against_last, tested.against_last
    if not before or not after or before.found.outcome != "better":
        return ""
    if after.found.outcome == "better":
        return ""
    gain = f"{quoted(tuned.entrant.title)} beats {quoted(before.earlier.title)} in development"
    if after.found.fixed > after.found.broken:
        return f"{gain}, but the test rows do not prove it."
    return f"{gain}, but is no better on the test rows. It may only have memorised its rows."


def _set_aside(analysis: Analysis, place: int) -> str:
    """A sentence on the test rows' corrections and picked labels, where there are any."""
    whole, dev = (side.judges[place][0] for side in (analysis.whole, analysis))
    all_rows, dev_rows = (
        check.count_where(lambda p: p.edit.picked or reference(p) != first_label(p))
        for check in (whole, dev)
    )
    if all_rows == dev_rows:
        return ""
    return (
        f"These figures leave out {counted(all_rows - dev_rows, 'label')} that you corrected, or "
        "gave to rows of your own picking. Such labels lean towards the judge."
    )


def _beside_dev(
    analysis: Analysis, place: int, judge: Judge, view: JudgeView
) -> Job[tuple[Judge, JudgeView]]:
    bar = bar_of(analysis.choices)
    sides = {}
    for name, side in (("Test", analysis.test), ("Development", analysis)):
        check, pairing = side.judges[place]
        own = summary_of(pairing, evidence_for(pairing, side.choices, check.pairings[0]))
        if pairing.kind == "scale":
            own = replace(own, verdict=(yield from judge_report(side, place, None))[0].verdict)
        sides[name] = own
    others = counted(int(pairing.counts.total), "other")
    lead = (
        f"The answer is for the {counted(judge.compared, 'test row')}. The rows that are listed "
        f"are among the {others}, and no test row is shown."
    )
    table = summaries_grid("Test and development rows", sides, bar)
    for made in view["sections"]:
        made["lists"] = []
    if pairing.counts.total:
        view["sections"].insert(0, section("dev", "Beside the development rows", lead, table))
    view["directions"], view["left_out"] = Directions(pairing).lists(place), None
    if judge.verdict in ("trends", "unreliable"):
        view["next_step"] = _KEEP_UNREAD
    return (
        yield from with_patterns(analysis, place, replace(judge, dev=sides["Development"]), view)
    )
