"""Warnings: what could make the figures mislead."""

from collections.abc import Iterator

from judgewise.agreement import bar
from judgewise.agreement.counts import agreement, commonest_label, lazy_agreement
from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import counted, quoted
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.pairing import AWAITING, LeftOut, Pairing, reference
from judgewise.ratings.rating import EMPTY
from judgewise.ratings.split import Overlap
from judgewise.report.figures import Evidence
from judgewise.report.mends import reading_warnings
from judgewise.report.phrases import label_words, percent
from judgewise.report.view import ShownWarning, warning

_MANY_LEFT_OUT = 0.1
_MANY_ROUNDS = 3


def warnings_about(
    analysis: Analysis, check: Check, pairing: Pairing, evidence: Evidence, verdict: bar.Verdict
) -> Iterator[ShownWarning]:
    yield from reading_warnings(check, pairing, evidence)
    yield from _one_verdict(pairing)
    yield from _lazy(pairing, evidence, verdict)
    yield from _sizes(analysis, pairing, evidence)
    if analysis.overlap:
        yield warning("test-inputs-seen", overlap_warning(analysis.overlap))
    yield from (warning(note.code, note.text) for note in analysis.dataset.table.warnings)
    versions = {judge.column.source for judge in check.criterion.judges if not judge.rerun}
    # Reruns tune nothing, and a test set is there to show what tuning has done.
    if len(versions) >= _MANY_ROUNDS and not analysis.choices.get("runs") and not analysis.split:
        yield warning(
            "fresh-labels-due",
            f"These labels have now scored {len(versions)} versions of the judge. A prompt that "
            "is tuned on them looks better on them than it is, so label some new rows.",
        )


def overlap_warning(overlap: Overlap) -> str:
    return (
        f"{counted(overlap.rows, 'test row has', 'test rows have')} the same "
        f"{quoted(overlap.column)} as a row outside the test set. A judge that was tuned on an "
        "input looks better on it than it is, so put all the rows of one input in the same part."
    )


def _sizes(analysis: Analysis, pairing: Pairing, evidence: Evidence) -> Iterator[ShownWarning]:
    counts = pairing.counts
    rows, worth, failures = int(counts.total), counts.effective(), counts.effective(FAIL)
    if 0 < worth < bar.ADVISED_ROWS:
        yield warning(
            "few-rows",
            f"With only {counted(worth, 'row' if worth == rows else 'independent row')} every "
            f"figure is rough. Aim for {bar.ADVISED_ROWS} or more.",
        )
    if evidence.pass_fail and failures < bar.ADVISED_FAILURES:
        have = f"Only {counted(failures, 'row is a failure', 'rows are failures')}"
        if failures < counts.human_total(FAIL):
            have = f"The failures are worth only {counted(failures, 'independent one')}"
        yield warning(
            "few-failures",
            f"{have if failures else 'No row is a failure'}. You need {bar.ADVISED_FAILURES} or "
            "more to see how many the judge catches.",
        )
    expected = pairing.left_out[AWAITING] + pairing.left_out[LeftOut("judge", "quoted")]
    # A later version is often run on the labelled rows alone.
    expected += sum(
        count
        for pattern, count in pairing.ratings.rows.items()
        if pattern.judges[pairing.judge] == EMPTY == reference(pattern) and not pattern.edit.quoted
    )
    lost = pairing.left_out.total() - expected
    if lost > _MANY_LEFT_OUT * (rows + lost):
        yield warning(
            "many-left-out",
            f"{lost:,} of {counted(analysis.rows, 'row')} could not be used. If those are the "
            "hard cases, the judge looks better here than it is.",
        )


def _lazy(pairing: Pairing, evidence: Evidence, verdict: bar.Verdict) -> Iterator[ShownWarning]:
    # Beside weighted figures the real rows' mix would only confuse.
    counts = evidence.counts
    own, lazy = agreement(counts).value, lazy_agreement(counts).value
    if own is None or lazy is None or own > lazy or pairing.kind == "scale":
        return
    always = quoted(label_words(commonest_label(counts)))
    text = (
        f"A lazy judge that always says {always} would agree {percent(lazy)} of the time. "
        f"This one's {percent(own)} is no better."
    )
    if verdict == "trust":
        text += (
            " But the lazy judge catches nothing: this one does, at the cost of false alarms."
            if evidence.pass_fail and commonest_label(counts) == PASS
            else " But the lazy judge gets every other row wrong: this one finds those, at "
            "the price of a few mistakes."
        )
    yield warning("lazy-judge", text)


def _one_verdict(pairing: Pairing) -> Iterator[ShownWarning]:
    counts = pairing.counts
    if len(counts.judge_labels) == 1:
        only = quoted(label_words(counts.judge_labels[0]))
        rows = "compared row" if pairing.left_out else "row"
        yield warning(
            "one-verdict", f"The judge said {only} to every {rows}, so it cannot tell rows apart."
        )
