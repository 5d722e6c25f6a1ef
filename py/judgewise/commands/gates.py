"""The gates of `judgewise check`. Each miss is a line for standard error, and exits with 1."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judgewise.base.labels import FAIL
from judgewise.base.wording import counted, quoted
from judgewise.present.phrases import percent
from judgewise.recipe.choices import flag_of
from judgewise.results.batch import LABELS_WANTED
from judgewise.results.schema.report import Judge
from judgewise.stats.bar import ADVISED_FAILURES

MEETS = {"trends": ("trends", "trust"), "trust": ("trust",)}


class Gates(NamedTuple):
    require: str | None
    sure: float | None
    no_worse_than: float | None
    steady: bool | None
    min_pass_rate: float | None

    @property
    def flags(self) -> list[str]:
        return [
            flag_of(n) for n, to in self._asdict().items() if to is not None and to is not False
        ]

    def misses(self, judges: Sequence[Judge]) -> Iterator[str]:
        for judge in judges:
            if self.require:
                yield from _below_the_bar(judge, self.require, self.sure)
            if self.no_worse_than is not None:
                yield from _worse(judge, self.no_worse_than)
            if self.steady and judge.batch and judge.batch.moved:
                changes = ", ".join(judge.batch.changes)
                yield f"{quoted(judge.name)} misses --steady: the batch has moved ({changes})."
            if self.min_pass_rate is not None and (
                why := _below_the_floor(judge, self.min_pass_rate)
            ):
                floor = f"--min-pass-rate {self.min_pass_rate:g}"
                yield f"{floor} is missed, by the judge {quoted(judge.name)}: {why}"


def _below_the_bar(judge: Judge, required: str, sure: float | None) -> Iterator[str]:
    name = quoted(judge.name)
    if judge.verdict not in MEETS[required]:
        yield f"{name} misses --require {required}: its verdict is {judge.verdict}."
    elif required == "trust" and (failures := _failures(judge)) < ADVISED_FAILURES:
        needs = f"{ADVISED_FAILURES} {'independent ' * bool(judge.clusters)}failures"
        yield f"{name} misses --require trust: it needs {needs}, and has {failures}."
    elif sure is not None and (chance := judge.chance_meets_bar or 0) < sure:
        yield f"{name} misses --sure {sure:g}: its chance of meeting the bar is {chance:g}."


def _failures(judge: Judge) -> int:
    """The labelled failures that are independent. Labels that have none need none."""
    if judge.failures_caught.value is None:
        return ADVISED_FAILURES
    if judge.clusters and judge.clusters.effective_failures is not None:
        return judge.clusters.effective_failures
    return sum(judge.counts[judge.labels.index(FAIL)])


def _worse(judge: Judge, margin: float) -> Iterator[str]:
    from judgewise.present.systems.sentences import gate_misses

    graded = any(system.mean_grade for system in judge.systems or ())
    for miss in gate_misses(judge.differences or (), margin, graded=graded):
        yield f"--no-worse-than {margin:g} is missed, by the judge {quoted(judge.name)}: {miss}"


def _below_the_floor(judge: Judge, floor: float) -> str:
    """Why the true pass rate may be lower, or "" if it surely is not."""
    rate, record = judge.pass_rate, judge.record
    if not judge.compared:
        return f"only these rows' own labels give a true pass rate. Label {LABELS_WANTED} of them."
    if not rate or not record:
        return "these labels are not pass and fail, so there is no pass rate. Set --threshold."
    if rate.low is None:
        return f"the true pass rate is undefined. {rate.why}"
    if rate.low < floor:
        return f"the true pass rate may be as low as {percent(rate.low, 2)}."
    # A judge often gives no verdict on just the outputs that went wrong.
    if (low := rate.low * record.verdicts / record.rows) < floor:
        gaps = counted(record.rows - record.verdicts, "row")
        return f"if the {gaps} with no verdict failed, the rate may be {percent(low, 2)}."
    return ""
