"""A case's record, checked."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from judgewise.base.wording import listed
from judgewise.propose.bookkeeping import describes
from judgewise.scoring.benches import BANDS, BENCHES, CASE_TYPES, TOP_SCORE, TOTAL_WEIGHT, in_words
from judgewise.scoring.fields import InputRecord, Names, as_record
from judgewise.scoring.tallies import is_index_field
from judgewise.scoring.values import FieldError, as_text, count, number, written
from judgewise.scoring.votes import BENCH_NAMES, VOTE_FIELDS, bench_votes, nested_votes

WEIGHT_FIELDS = tuple(f"{bench}_weight" for bench in BENCHES)
CLAIM_FIELDS = ("claimed_score", "claimed_label")
# The columns that a scored table has besides. They are worked out afresh when it is read again.
RESULT_FIELDS = ("score", "label", "crowd_score", "verified")
# In a table, for a case whose benches are to be added in another order than that of the columns.
ORDER_FIELD = "bench_order"

_GROUPS = ("scores", "votes", "weights", "claimed")
_FIELDS = Names(
    "bench or field",
    ["type", *BENCHES, *CLAIM_FIELDS, *_GROUPS, *VOTE_FIELDS, *WEIGHT_FIELDS, ORDER_FIELD],
    {"detectedType": "type", "case_type": "type", "dimension_scores": "scores"},
)
_TYPES = Names("case type", CASE_TYPES)
_LABELS = Names("label", [band.label for band in BANDS])
_CLAIMS = Names("kind of claim", ["score", "label"])
_RESULTS = Names("result", RESULT_FIELDS)


class Case(NamedTuple):
    row: InputRecord
    type: str | None
    weights: Mapping[str, int]
    # In the order given, on which the last bit of the score depends.
    scores: Mapping[str, float]
    votes: Mapping[str, tuple[int, int]]
    claimed_score: Decimal | None
    claimed_label: str | None

    @property
    def has_own_weights(self) -> bool:
        return self.type is None or self.weights != CASE_TYPES[self.type].weights


def read_case(record: object) -> Case:
    row = _row(as_record(record, "A case"))
    kind = None if row.get("type") is None else _TYPES.get(row.get("type"), "type")
    weights = _weights(row, kind)
    scores = {
        bench: float(number(row.get(bench), f"The score for {in_words(bench)}", TOP_SCORE, bench))
        for bench in scored_benches(row)
    }
    score, label = map(row.get, CLAIM_FIELDS)
    return Case(
        row,
        kind,
        weights,
        scores,
        bench_votes(row),
        None if score is None else number(score, "The claimed score", 100, "claimed_score"),
        None if label is None else _LABELS.get(label, "claimed_label"),
    )


def scored_benches(row: InputRecord) -> list[str]:
    """The benches that have a score, in the order in which they are added up."""
    return [key for key in row.cells if key in BENCHES and row.get(key) is not None]


def _row(record: Mapping[object, object]) -> InputRecord:
    row = InputRecord()
    nested = any(_FIELDS.find(key) == "scores" for key in record)
    for key, value in record.items():
        match field := _FIELDS.find(key):
            case "scores":
                for bench, score in BENCH_NAMES.entries(value, "The scores"):
                    row.put(bench, score)
            case "weights":
                for bench, weight in BENCH_NAMES.entries(value, "The weights"):
                    row.put(f"{bench}_weight", weight)
            case "votes" if written(value) is not None:
                # The Humanity Index's count of all the votes on the case.
                row.carry(str(key), value)
            case "votes":
                for column, votes in nested_votes(value):
                    row.put(column, votes)
            case "claimed":
                for part, claim in _CLAIMS.entries(value, "The claim"):
                    row.put(f"claimed_{part}", claim)
            case None:
                _keep_other(row, str(key), value, nested)
            case _:
                row.put(field, value)
    return _in_stated_order(row)


def _in_stated_order(row: InputRecord) -> InputRecord:
    """The row without its `bench_order`, and with the benches' cells moved into that order."""
    stated = as_text(row.get(ORDER_FIELD)).split()
    row.cells.pop(ORDER_FIELD, None)
    for bench in (BENCH_NAMES.get(name, ORDER_FIELD) for name in stated):
        row.cells[bench] = row.cells.pop(bench, None)
    return row


def _keep_other(row: InputRecord, key: str, value: object, nested: bool) -> None:
    """Keep a field that is not scored, but refuse one that may be a misspelt bench."""
    ours = _RESULTS.find(key) or is_index_field(key)
    if describes(key) or (ours and not isinstance(value, Mapping)):
        row.carry(key, value)
        return
    like_scores = isinstance(value, Mapping | list) or written(value) is not None
    if _FIELDS.nearest(key) or (like_scores and not nested):
        raise _FIELDS.unknown(key)
    if like_scores:
        # Given back in a flat row, it would pass for a bench.
        row.unused.append(key)
    else:
        row.carry(key, value)


def _weights(row: InputRecord, kind: str | None) -> Mapping[str, int]:
    if all(row.get(field) is None for field in WEIGHT_FIELDS):
        if kind is None:
            raise FieldError(
                f"The case has no type and no weights. Give weights that add up to {TOTAL_WEIGHT}, "
                f"or a type: {listed(list(CASE_TYPES), last='or')}.",
                "weights",
            )
        return CASE_TYPES[kind].weights
    weights = {
        bench: count(row.get(field), f"The weight of {in_words(bench)}", field, TOTAL_WEIGHT)
        for bench, field in zip(BENCHES, WEIGHT_FIELDS, strict=True)
    }
    if spare := sum(weights.values()) - TOTAL_WEIGHT:
        raise FieldError(
            f"The weights add up to {TOTAL_WEIGHT + spare}, and must add up to {TOTAL_WEIGHT}. "
            + (f"Take {spare} away." if spare > 0 else f"Add {-spare}."),
            "weights",
        )
    return weights
