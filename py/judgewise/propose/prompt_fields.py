"""Which field seems to fill a prompt's placeholder, and which two are a pair's outputs."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from judgewise.propose.names import words

FieldPair: TypeAlias = tuple[str, str]

# What may fill a placeholder besides a field. No field's name begins with a space.
WHOLE_ROW, EXAMPLES, LEFT_AS_TEXT = " row", " examples", ""

_ALIKE = [
    {"input", "question", "query", "prompt", "instruction", "request"},
    {"output", "answer", "response", "reply", "completion"},
    {"context", "contexts", "source", "document", "documents"},
    {"reference", "expected", "ideal", "expected output", "reference answer"},
]
_FOR_THE_ROW = re.compile(r"result(?: \d+)?|row")
_SIDES = (
    {"a", "1", "first", "left", "chosen", "baseline"},
    {"b", "2", "second", "right", "rejected", "candidate"},
)


def likely_pair(fields: Sequence[str]) -> FieldPair | None:
    """The last twins that are named as outputs, or else the last twins."""
    outputs = twin_outputs(fields) or twins(fields)
    return outputs[-1] if outputs else None


def twin_outputs(fields: Sequence[str]) -> list[FieldPair]:
    """The twins that are named as outputs, as `chosen` and `rejected` are in preference data."""
    return [(a, b) for a, b in twins(fields) if _stem(a) in _ALIKE[1] or words(a) == ["chosen"]]


def preferred_twins(fields: Sequence[str]) -> list[FieldPair]:
    """The twins whose names say which of them someone preferred."""
    return [(a, b) for a, b in twins(fields) if "chosen" in words(a) and "rejected" in words(b)]


def twins(fields: Sequence[str]) -> list[FieldPair]:
    """The fields whose names differ only as A and B do, such as answer_1 and answer_2."""
    a, b = ({_stem(field): field for field in fields if _side(field) == side} for side in (0, 1))
    return [(a[stem], b[stem]) for stem in a if stem in b]


def by_its_name(placeholder: str, fields: Sequence[str], _: FieldPair | None) -> str | None:
    name = _plain(placeholder)
    same = next((field for field in fields if _plain(field) == name), None)
    special = WHOLE_ROW if _FOR_THE_ROW.fullmatch(name) else None
    return same or (EXAMPLES if name == "examples" else special)


def by_a_like_name(placeholder: str, fields: Sequence[str], pair: FieldPair | None) -> str | None:
    name = _plain(placeholder)
    if pair and (side := _side(name)) is not None:
        return pair[side] if pair[side] in fields else None
    names = next((group for group in _ALIKE if name in group), set())
    alike = [field for field in fields if _plain(field) in names]
    return alike[0] if len(alike) == 1 else None


def _plain(name: str) -> str:
    """The last part of a name such as `item.question`, in lower case words."""
    return " ".join(words(name.rpartition(".")[2]))


def _side(name: str) -> int | None:
    return next((at for at, marks in enumerate(_SIDES) if marks & set(words(name))), None)


def _stem(name: str) -> str:
    return " ".join(word for word in words(name) if word not in _SIDES[0] | _SIDES[1])
