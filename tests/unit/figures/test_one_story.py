"""The parts of one answer do not contradict each other."""

import judgewise
from judgewise.present.key_figures import slices
from judgewise.stats.counts import Counts


def test_a_trusted_judge_is_not_sent_for_thousands_of_labels():
    # It catches and confirms 81%, a point over the bar.
    cells = {
        ("pass", "pass"): 405,
        ("pass", "fail"): 95,
        ("fail", "fail"): 405,
        ("fail", "pass"): 95,
    }
    report = judgewise.compare(
        *zip(*(cell for cell, n in cells.items() for _ in range(n)), strict=True)
    )
    assert report.judges[0].verdict == "trust"
    assert "Next: Sharpen the rubric" in str(report)


def test_the_chart_has_as_many_same_labels_as_the_agreement():
    counted = Counts(["3", "3.5", "4"], {("3", "3"): 51, ("3.5", "4"): 49})
    charted = Counts(["3", "4"], {("3", "3"): 51, ("4", "4"): 49})
    assert [
        (s["label"].split()[0], s["count"]) for s in slices(charted, counted, pass_fail=False)
    ] == [
        ("Same", 51),
        ("Next", 49),
        ("Different", 0),
    ]
