"""What could make a judge's figures mislead: one type for each warning, with its arguments."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.pairing import AWAITING, LeftOut, Pairing, reference
from judgewise.ratings.questions.asking import JudgeAndPeople
from judgewise.ratings.rating import EMPTY, Missing
from judgewise.results.figures import Evidence, picked_by
from judgewise.results.review import Corrections
from judgewise.results.scorecard import Scorecard
from judgewise.stats import bar
from judgewise.stats.counts import agreement, commonest_label, lazy_agreement

_MANY_LEFT_OUT = 0.1
_MANY_ROUNDS = 3
_FEWEST_COPIED = 30


class EveryRowAgrees(NamedTuple):
    rows: int


class OneSidedLabels(NamedTuple):
    persons: list[str]
    judges: list[str]


class OffScale(NamedTuple):
    column: RaterMeanings
    labels: list[str]


class OneVerdict(NamedTuple):
    label: str
    some_left_out: bool


class LazyJudge(NamedTuple):
    label: str
    agreement: Fraction
    own_agreement: Fraction
    trusted: bool
    catches_nothing: bool


class FewRows(NamedTuple):
    independent: int
    rows: int


class FewFailures(NamedTuple):
    independent: int
    failures: int


class ManyLeftOut(NamedTuple):
    lost: int
    rows: int


class FreshLabelsDue(NamedTuple):
    versions: int


class SampleByHuman(NamedTuple):
    pass_fail: bool
    has_real_rate: bool


class SampleByJudge(NamedTuple):
    lacks_a_verdict: bool


class CorrectionsMatter(NamedTuple):
    verdict_without: bar.TrustVerdict


JudgeWarning: TypeAlias = (
    EveryRowAgrees
    | OneSidedLabels
    | OffScale
    | OneVerdict
    | LazyJudge
    | FewRows
    | FewFailures
    | ManyLeftOut
    | FreshLabelsDue
    | SampleByHuman
    | SampleByJudge
    | CorrectionsMatter
)


def warnings_about(
    analysis: Analysis, card: Scorecard, corrections: Corrections | None
) -> Iterator[JudgeWarning]:
    sides, evidence = JudgeAndPeople(*analysis.judges[card.place]), card.evidence
    check, pairing = sides
    yield from _every_row_agrees(check, pairing)
    yield from _odd_values(sides)
    if len(said := pairing.counts.judge_labels) == 1:
        yield OneVerdict(said[0], bool(pairing.left_out))
    yield from _lazy(pairing, evidence, card.verdict)
    yield from _sizes(analysis, pairing, evidence)
    versions = {judge.column.source for judge in check.criterion.judges if not judge.rerun}
    # Reruns tune nothing, and a test set is there to show what tuning has done.
    if len(versions) >= _MANY_ROUNDS and not analysis.choices.get("runs") and not analysis.split:
        yield FreshLabelsDue(len(versions))
    sample = picked_by(analysis.choices, check.ratings)
    if sample == "by-human":
        yield SampleByHuman(evidence.pass_fail, card.real is not None)
    if sample == "by-judge" and (evidence.unseen or not (evidence.strata or evidence.pass_fail)):
        yield SampleByJudge(bool(evidence.unseen))
    if corrections and corrections.before.verdict != corrections.after.verdict:
        yield CorrectionsMatter(corrections.before.verdict)


def _odd_values(sides: JudgeAndPeople) -> Iterator[JudgeWarning]:
    counts, off = sides.pairing.counts, Missing("off-scale")
    persons = [label for label in counts.human_labels if not counts.judge_total(label)]
    judges = [label for label in counts.judge_labels if not counts.human_total(label)]
    if sides.pairing.kind != "scale" and {*persons, *judges} - {PASS, FAIL}:
        yield OneSidedLabels(persons, judges)
    for column in sides.columns:
        if labels := [t for t, r in column.ratings.items() if r == off and isinstance(t, str)]:
            yield OffScale(column, labels)


def _sizes(analysis: Analysis, pairing: Pairing, evidence: Evidence) -> Iterator[JudgeWarning]:
    counts = pairing.counts
    rows, worth, failures = int(counts.total), counts.effective(), counts.effective(FAIL)
    if 0 < worth < bar.ADVISED_ROWS:
        yield FewRows(worth, rows)
    if evidence.pass_fail and failures < bar.ADVISED_FAILURES:
        yield FewFailures(failures, int(counts.human_total(FAIL)))
    expected = pairing.left_out[AWAITING] + pairing.left_out[LeftOut("judge", "quoted")]
    # A later version is often run on the labelled rows alone.
    expected += sum(
        count
        for pattern, count in pairing.ratings.rows.items()
        if pattern.judges[pairing.judge] == EMPTY == reference(pattern) and not pattern.edit.quoted
    )
    lost = pairing.left_out.total() - expected
    if lost > _MANY_LEFT_OUT * (rows + lost):
        yield ManyLeftOut(lost, analysis.rows)


def _lazy(
    pairing: Pairing, evidence: Evidence, verdict: bar.TrustVerdict
) -> Iterator[JudgeWarning]:
    # Beside weighted figures the real rows' mix would only confuse.
    counts = evidence.counts
    own, lazy = agreement(counts).value, lazy_agreement(counts).value
    if own is None or lazy is None or own > lazy or pairing.kind == "scale":
        return
    label = commonest_label(counts)
    yield LazyJudge(label, lazy, own, verdict == "trust", evidence.pass_fail and label == PASS)


def _every_row_agrees(check: Check, pairing: Pairing) -> Iterator[JudgeWarning]:
    """A warning where the two sides never differ, on too many rows for that to be likely."""
    counts, judges = pairing.counts, check.criterion.judges
    own = judges[pairing.judge].column.source
    beside = [r for r in check.criterion.columns if r.column.source == own and not r.run]
    # A lone judge may well get a few dozen passes and fails right.
    fewest_labels = 2 if len(beside) > 2 and judges[1:] else 3
    if counts.total < _FEWEST_COPIED or len(counts.human_labels) < fewest_labels:
        return
    if agreement(counts).value == 1:
        yield EveryRowAgrees(int(counts.total))
