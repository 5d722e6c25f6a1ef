"""Figures under the edits that the page lays over the rows, and over rounds of a judge."""

import judgewise
from judgewise.base.jobs import finish
from judgewise.present.report import make_report
from judgewise.session import Session, Source
from unit.figures.tables import F, P, codes
from unit.ratings.checking import labelled

# Rows r0 to r3 are failures that the first version passed.
ROWS = [(F, P, F)] * 4 + [(F, F, F)] * 12 + [(P, P, P)] * 40


def edited(edits):
    lines = ["id,human,v1,v2", *(f"r{n},{','.join(row)}" for n, row in enumerate(ROWS))]
    choices, session = {"id": "id", "judge": ["v1", "v2"]}, Session()
    sources = [Source("rows", "\n".join(lines).encode())]
    return finish(make_report(finish(session.analysis(sources, choices, edits)), edits))


def test_corrected_labels_give_the_figures_both_ways():
    judge = edited({"corrections": labelled({"r0": P, "r1": P})}).judges[0]
    before = judge.before_corrections
    assert (judge.failures_caught.value, judge.verdict) == (12 / 14, "trust")
    assert (before.failures_caught, before.verdict) == (12 / 16, "trends")
    assert codes(judge) == {"corrections-matter"}


def test_rows_quoted_in_a_prompt_are_left_out_of_every_version_and_counted():
    report = edited({"quoted": ["r0", "r1", "r2"]})
    assert [(judge.compared, judge.left_out) for judge in report.judges] == [(53, 3)] * 2
    assert report.comparisons[0].fixed == 1


def test_fresh_labels_are_due_at_the_third_version(tmp_path):
    paths = [tmp_path / f"{name}.csv" for name in ("human", "v1", "v2", "v3")]
    for path in paths:
        lines = [f"id,{path.stem}", *(f"r{n},{row[0]}" for n, row in enumerate(ROWS))]
        path.write_text("\n".join(lines))
    for versions, wanted in ((["v1", "v2"], set()), (["v1", "v2", "v3"], {"fresh-labels-due"})):
        report = judgewise.check(*paths[: len(versions) + 1], id="id", judge=versions)
        assert codes(report.judges[-1]) == wanted
