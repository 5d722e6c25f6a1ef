"""A summary that keeps its totals and only some rows, such as those where the two sides differ."""

from collections.abc import Mapping, Sequence
from typing import Any

from judgewise.base.errors import InputError
from judgewise.base.labels import FAIL, PASS, normalise
from judgewise.base.names import suggested_role, words
from judgewise.read.cells import kind
from judgewise.read.json.shapes import Shape
from judgewise.read.json.text import flatten, leaves

_DIFFERING = (
    *("disagree", "mismatch", "misclassif", "misjudg", "miss", "discrepan", "diff", "diverg"),
    *("conflict", "disput", "error", "mistake", "wrong", "incorrect", "fail", "false", "worst"),
)
_TOTALS = frozenset(
    {"n", "total", "count", "compared", "size", "rows", "items", "cases", "samples"}
)
_NOT_ROWS = frozenset({"tokens", "cost", "ms", "seconds", "time", "batch", "page", "calls"})
_LOOKED_AT = 200
_MOST_VERDICTS = 4


def selection_refusal(document: Any, path: str, shape: Shape) -> InputError | None:
    """The refusal of a list that is no sample, by any two of its name, its rows and a total."""
    if not path:
        return None
    records = [shape.as_record(record) for record in shape.records[:_LOOKED_AT]]
    agreed = _share_agreed([flatten(record) for record in records if isinstance(record, dict)])
    name = words(path.rpartition(".")[2])
    agreeing = bool({"agreements", "agreed"}.intersection(name))
    named = agreeing or any(word.startswith(_DIFFERING) for word in name)
    one_sided = agreed == int(agreeing)
    if not (named or one_sided):
        return None
    total = _total(document)
    if not (named and one_sided) and total <= len(shape.records):
        return None
    share = f" ({len(shape.records):,} of {total:,})" if total > len(shape.records) else ""
    which = f"the rows where the person and the judge {'agree' if agreeing else 'differ'}"
    return InputError(
        f"The list “{path}” holds only {which if one_sided else 'some of the rows'}{share}, so "
        "its figures would be wrong. Give all the rows, or their counts in three columns: human, "
        "judge and count.",
        flag_hint="To read the list anyway, name it with --sheet.",
    )


def _share_agreed(rows: Sequence[dict[str, str]]) -> float | None:
    """The share of rows on which the two sides agree, where they are plain to see."""
    columns = {key: [row.get(key, "") for row in rows] for key in (rows[0] if rows else ())}
    sides = _sides({key: kind(cells[0]) for key, cells in columns.items()})
    if len(sides) < 2:
        return None
    shares = []
    for ours in (list(map(_sense, columns[key])) for key in sides[0]):
        for theirs in (list(map(_sense, columns[key])) for key in sides[1]):
            if {*ours} & {*theirs} or {*ours, *theirs} <= {PASS, FAIL}:
                shares.append(sum(map(str.__eq__, ours, theirs)) / len(rows))
    return max(shares, default=None)


def _sides(kinds: Mapping[str, str]) -> list[list[str]]:
    """The person's keys and the judge's by name, or else the first two of a few verdicts."""
    short = [key for key in kinds if kinds[key] in ("verdict", "number", "word")]
    sides = [[key for key in short if suggested_role(key) == side] for side in ("human", "judge")]
    if all(sides):
        return sides
    verdicts = [[key] for key in short if kinds[key] == "verdict"]
    # Among many flags, any two may always differ.
    return verdicts[:2] if len(verdicts) <= _MOST_VERDICTS else []


def _sense(text: str) -> str:
    label, meaning = normalise(text[:100])
    return meaning if meaning in (PASS, FAIL) else label


def _total(document: dict[str, Any]) -> int:
    """The largest number of rows that the document claims."""
    named = (
        (words(key.rpartition(".")[2]), value)
        for key, value in leaves(document).items()
        if type(value) is int
    )
    return max((n for name, n in named if _TOTALS & {*name} and not _NOT_ROWS & {*name}), default=0)
