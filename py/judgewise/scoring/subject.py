"""A subject's record and a table of weights, checked."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from judgewise.base.wording import listed
from judgewise.propose.bookkeeping import describes
from judgewise.scoring.fields import InputRecord, Names, as_record
from judgewise.scoring.signals import (
    MOST_WEIGHT,
    SIDES,
    SIGNALS,
    STAKES,
    STANCE_WEIGHTS,
    USUAL_INTENSITY,
    StanceSide,
)
from judgewise.scoring.values import (
    FieldError,
    as_text,
    count,
    described,
    is_absent,
    number,
    written,
)

SignalState: TypeAlias = Literal["true", "rivalry", "superseded"]

STATEMENT_FIELDS = tuple(f"{side}_{part}" for side in SIDES for part in ("count", "intensity"))
# Each holds a signal's weight, in a file that was scored with other than the usual one.
WEIGHT_FIELDS = {f"{name}_weight": name for name in SIGNALS}
# The columns that a scored table has besides. They are worked out afresh when it is read again.
RESULT_FIELDS = ("score", "pro", "anti", "confidence", "ambivalence", "label")

_FIELDS = Names(
    "signal or field",
    [*SIGNALS, "name", "stake", "signals", "statements", *STATEMENT_FIELDS, *WEIGHT_FIELDS],
    {"subject": "name"},
)
_SIGNALS = Names("signal", SIGNALS)
_STAKES = Names("stake", STAKES)
_SIDES = Names("side", SIDES)
_PARTS = Names("field of statements", ["count", "intensity"])
_RESULTS = Names("result", RESULT_FIELDS)
_MARKS = Names("mark", ["true", "rivalry", "superseded", "unknown"])
_YES = frozenset({"true", "yes", "y", "x", "1", "1.0", "✓", "✔", "✅"})
_NO = frozenset({"false", "no", "n", "0", "0.0", "unknown", "?"})
_MARK_WORDS = _YES | _NO | {"rivalry", "superseded"}


class Statements(NamedTuple):
    made: int
    intensity: float


class Subject(NamedTuple):
    row: InputRecord
    stake: str
    # Without those that are unknown.
    signals: Mapping[str, SignalState]
    statements: Mapping[StanceSide, Statements]
    # Only those that the record itself gives.
    weights: Mapping[str, float]


def read_subject(record: object) -> Subject:
    row = _row(as_record(record, "A subject"))
    stake = "none" if row.get("stake") is None else _STAKES.get(row.get("stake"), "stake")
    signals = {name: state for name in SIGNALS if (state := _state(name, row.get(name)))}
    statements = {side: _statements(row, side) for side in SIDES}
    given = {name: x for field, name in WEIGHT_FIELDS.items() if (x := row.get(field)) is not None}
    return Subject(row, stake, signals, statements, read_weights(given))


def read_weights(changed: object) -> Mapping[str, float]:
    """The weights that are given, by signal."""
    return {
        name: float(number(value, f"The weight of {name}", MOST_WEIGHT, name))
        for name, value in _SIGNALS.entries(changed, "The weights")
    }


def weights_for(subject: Subject, chosen: Mapping[str, float]) -> Mapping[str, float]:
    """The whole table: those chosen, else the record's own, else the usual ones."""
    return {**STANCE_WEIGHTS, **subject.weights, **chosen}


def weight_text(weight: float) -> str:
    return repr(float(weight)).removesuffix(".0")


def with_weights(row: InputRecord, weights: Mapping[str, float]) -> InputRecord:
    """The row with a cell for each weight that is not the usual one, and for no other."""
    for field, name in WEIGHT_FIELDS.items():
        if weights[name] == STANCE_WEIGHTS[name]:
            row.cells.pop(field, None)
        else:
            row.cells[field] = weight_text(weights[name])
    return row


def _row(record: Mapping[object, object]) -> InputRecord:
    row = InputRecord()
    for key, value in record.items():
        match field := _FIELDS.find(key):
            case "signals":
                for name, state in _SIGNALS.entries(value, "The signals"):
                    row.put(name, state)
            case "statements":
                for side, parts in _SIDES.entries(value, "The statements"):
                    for part, given in _PARTS.entries(parts, f"The {side} statements"):
                        row.put(f"{side}_{part}", given)
            case "name" if isinstance(value, Mapping | list):
                raise FieldError(f"The name is {described(value)}. Give it as text.", field)
            case None:
                _check_other(str(key), value)
                row.carry(str(key), value)
            case _:
                row.put(field, value)
    if record and not any(map(_FIELDS.find, record)):
        given = listed([described(key) for key in record], most=3)
        raise FieldError(
            f"The subject has no name, stake or signal, only {given}. A table needs a header, "
            "such as “name,stake,lawsuit”."
        )
    return row


def _check_other(key: str, value: object) -> None:
    """Refuse a field that may be evidence. Notes are allowed."""
    if _RESULTS.find(key) and not isinstance(value, Mapping | list):
        return
    like_evidence = (
        isinstance(value, Mapping | list)
        or written(value) is not None
        or as_text(value).strip().casefold() in _MARK_WORDS
    )
    if not describes(key) and (like_evidence or _FIELDS.nearest(key)):
        raise _FIELDS.unknown(key)


def _state(name: str, value: object) -> SignalState | None:
    """A signal's state. It can have two marks, as a list or as "rivalry, superseded"."""
    if is_absent(value):
        return None
    marks = set(re.split(r"\s+and\s+|[\s,;+&/]+", as_text(value).strip().casefold())) - {""}
    if marks <= _NO:
        return None
    if marks - _MARK_WORDS or marks & _NO:
        near = _MARKS.nearest(as_text(value))
        advice = f"Did you mean {near}?" if near else "Use true, rivalry, superseded or unknown."
        raise FieldError(f"The signal {name} is {described(value)}. {advice}", name)
    if "rivalry" not in marks:
        return "superseded" if "superseded" in marks else "true"
    if not SIGNALS[name].can_be_rivalry:
        allowed = listed([other for other, signal in SIGNALS.items() if signal.can_be_rivalry])
        raise FieldError(
            f"The signal {name} is marked as rivalry, which only {allowed} can be. "
            "Use true, superseded or unknown.",
            name,
        )
    return "rivalry"


def _statements(row: InputRecord, side: StanceSide) -> Statements:
    made = count(row.get(f"{side}_count"), f"The count of {side} statements", f"{side}_count")
    given = row.get(field := f"{side}_intensity")
    if given is None:
        return Statements(made, USUAL_INTENSITY)
    return Statements(made, float(number(given, f"The intensity of {side} statements", 1, field)))
