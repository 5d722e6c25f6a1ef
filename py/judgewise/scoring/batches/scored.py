"""Every record of a batch, scored. One that cannot be used refuses the whole batch."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from judgewise.base.jobs import Job
from judgewise.base.notes import Note
from judgewise.base.wording import listed
from judgewise.scoring.batches.records import RecordBatch, read_batch
from judgewise.scoring.case import read_case
from judgewise.scoring.fields import InputRecord, unused_notes
from judgewise.scoring.humanity import HumanityIndex, index_of
from judgewise.scoring.stance import Stance, score_subject
from judgewise.scoring.subject import read_subject, weights_for, with_weights
from judgewise.scoring.tallies import ShareUnit, likely_scale, read_tally, scale_notes
from judgewise.scoring.values import FieldError, at_place
from judgewise.scoring.verdict import Verdict, score_case

Item = TypeVar("Item")
Calculator: TypeAlias = Literal["verdict", "humanity", "stance"]

_RECORDS_A_STEP = 100


@dataclass(frozen=True)
class ScoredBatch(Generic[Item]):
    calculator: Calculator
    result: Item
    # The inputs, one flat row a record.
    rows: Sequence[InputRecord]
    places: Sequence[str]
    # How the file was read.
    notes: Sequence[Note]


def score_batch(
    calculator: Calculator,
    batch: bytes | RecordBatch,
    scale: ShareUnit | None,
    weights: Mapping[str, float],
    sheet: str | None = None,
) -> Job[ScoredBatch[Any]]:
    """`scale` is for the Humanity Index, and `weights` for stances."""
    if not isinstance(batch, RecordBatch):
        unnamed = ("agreePct", "weight") if calculator == "humanity" else ()
        batch = yield from read_batch(batch, sheet, unnamed)
    if calculator == "humanity":
        return (yield from _index(batch, scale))
    return (yield from _verdicts(batch) if calculator == "verdict" else _stances(batch, weights))


def _verdicts(batch: RecordBatch) -> Job[ScoredBatch[list[Verdict]]]:
    rows = []

    def score(record: object, _: str) -> Verdict:
        case = read_case(record)
        rows.append(case.row)
        return score_case(case)

    verdicts = yield from _each(batch, score)
    return ScoredBatch("verdict", verdicts, rows, batch.places, [*batch.notes, *_unused(rows)])


def _stances(batch: RecordBatch, chosen: Mapping[str, float]) -> Job[ScoredBatch[list[Stance]]]:
    """The `chosen` weights overrule the file's own, which must be the same on every row."""
    rows: list[InputRecord] = []
    own: Mapping[str, float] = {}

    def score(record: object, _: str) -> Stance:
        nonlocal own
        subject = read_subject(record)
        if rows and subject.weights != own:
            raise FieldError(
                "Its weights are not those of the first subject, so their scores could not be "
                "compared. Give every subject the same weights, or none."
            )
        own = subject.weights
        rows.append(with_weights(subject.row, weights_for(subject, chosen)))
        return score_subject(subject, chosen)

    stances = yield from _each(batch, score)
    used = listed([f"{name} {x:g}" for name, x in own.items() if name not in chosen], most=12)
    said = [Note("own-weights", f"The file's own weights were used: {used}.")] if used else []
    return ScoredBatch("stance", stances, rows, batch.places, [*batch.notes, *said, *_unused(rows)])


def _index(batch: RecordBatch, scale: ShareUnit | None) -> Job[ScoredBatch[HumanityIndex]]:
    """Unless `scale` says otherwise, JSON holds fractions, and a table's numbers decide."""
    tallies = yield from _each(batch, read_tally)
    in_doubt = batch.is_table or scale is not None
    scale = scale or (likely_scale(tallies) if batch.is_table else "fractions")
    rows = [tally.row for tally in tallies]
    notes = [*(scale_notes(tallies, scale) if in_doubt else []), *batch.notes, *_unused(rows)]
    result = index_of(tallies, scale, notes)
    return ScoredBatch("humanity", result, rows, batch.places, ())


def _each(batch: RecordBatch, work: Callable[[object, str], Item]) -> Job[list[Item]]:
    done: list[Item] = []
    for record, place in zip(batch.records, batch.places, strict=True):
        with at_place(place):
            done.append(work(record, place))
        if len(done) % _RECORDS_A_STEP == 0:
            yield (1 + 3 * len(done) / len(batch.records)) / 4
    return done


def _unused(rows: Sequence[InputRecord]) -> list[Note]:
    return unused_notes(key for row in rows for key in row.unused)
