"""Warnings: what could make the figures mislead."""

from collections.abc import Iterator

from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import counted, quoted
from judgewise.present.phrases import label_words, percent
from judgewise.present.suggested_fixes import value_warnings
from judgewise.present.view import ShownWarning, warning
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.pairing import AWAITING, LeftOut, Pairing, reference
from judgewise.ratings.questions.asking import Sides
from judgewise.ratings.rating import EMPTY
from judgewise.results.figures import Evidence
from judgewise.stats import bar
from judgewise.stats.counts import agreement, commonest_label, lazy_agreement

_MANY_LEFT_OUT = 0.1
_MANY_ROUNDS = 3
_FEWEST_COPIED = 30


def warnings_about(
    analysis: Analysis, check: Check, pairing: Pairing, evidence: Evidence, verdict: bar.Verdict
) -> Iterator[ShownWarning]:
    yield from _every_row_agrees(check, pairing)
    yield from value_warnings(Sides(check, pairing))
    yield from _one_verdict(pairing)
    yield from _lazy(pairing, evidence, verdict)
    yield from _sizes(analysis, pairing, evidence)
    versions = {judge.column.source for judge in check.criterion.judges if not judge.rerun}
    # Reruns tune nothing, and a test set is there to show what tuning has done.
    if len(versions) >= _MANY_ROUNDS and not analysis.choices.get("runs") and not analysis.split:
        yield warning(
            "fresh-labels-due",
            f"These labels have now scored {len(versions)} versions of the judge. A prompt that "
            "is tuned on them looks better on them than it is, so label some new rows.",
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
            f"{lost:,} of {counted(analysis.rows, 'row')} could not be used, so the figures are "
            "those of the rest.",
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


def _every_row_agrees(check: Check, pairing: Pairing) -> Iterator[ShownWarning]:
    """A warning where the two sides never differ, on too many rows for that to be likely."""
    counts, judges = pairing.counts, check.criterion.judges
    own = judges[pairing.judge].column.source
    beside = [r for r in check.criterion.columns if r.column.source == own and not r.run]
    # A lone judge may well get a few dozen passes and fails right.
    fewest_labels = 2 if len(beside) > 2 and judges[1:] else 3
    if counts.total < _FEWEST_COPIED or len(counts.human_labels) < fewest_labels:
        return
    if agreement(counts).value == 1:
        yield warning(
            "every-row-agrees",
            "The two sides agree on every row. If one column is a copy of the other, its figures "
            "say nothing about a judge.",
        )


def _one_verdict(pairing: Pairing) -> Iterator[ShownWarning]:
    counts = pairing.counts
    if len(counts.judge_labels) == 1:
        only = quoted(label_words(counts.judge_labels[0]))
        rows = "compared row" if pairing.left_out else "row"
        yield warning(
            "one-verdict", f"The judge said {only} to every {rows}, so it cannot tell rows apart."
        )
