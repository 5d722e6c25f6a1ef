"""A file's JSON values: line by line where it is JSON Lines, and else all at once."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.read.json.nesting import check_brackets
from judgewise.read.json.text import (
    DECODER,
    LONGEST_BY_HAND,
    LONGEST_PYTHON,
    InvalidJsonError,
    JsonValue,
    RepeatedKeyError,
    python_value,
    top_values,
    without_hand_edits,
)

_PYTHON = re.compile(rb"[\s\[{(]*'")
# What is read in small files only: the characters that show it, its name and its limit.
_NOT_QUITE_JSON = (
    ("/#", "Comments", LONGEST_BY_HAND),
    (",]}", "Commas before a closing bracket", LONGEST_BY_HAND),
    ("'", "Single quotes, as Python prints them,", LONGEST_PYTHON),
)


class JsonRecord(NamedTuple):
    value: Any
    # Its line, or its place in its list.
    number: int
    # The share of the file that has been read.
    done: float
    # Its bytes, if it can be parsed from there again.
    start: int = 0
    end: int = 0


class JsonLines(NamedTuple):
    """Several values, each of which is parsed when it is reached."""

    data: bytes
    records: Iterator[JsonRecord]


def parsed(data: bytes) -> Job[Any]:
    """The one document in UTF-8 text, or its Lines."""
    yield from check_brackets(data)
    if _PYTHON.match(data) and (printed := _as_printed(data)):
        return printed
    records = _records(data)
    head = list(islice(records, 2))
    if not head:
        return []
    if _lists_objects(head[0].value):
        return _joined_lists(chain(head, records))
    return JsonLines(data, chain(head, records)) if head[1:] else head[0].value


def _records(data: bytes) -> Iterator[JsonRecord]:
    start = number = 0
    while start < len(data):
        end, number = data.find(b"\n", start) + 1 or len(data), number + 1
        if not (line := data[start:end]).isspace():
            try:
                value = DECODER.decode(line.decode())
            except (ValueError, RepeatedKeyError, RecursionError):
                yield from _spread_over_lines(data[start:], number)
                return
            yield JsonRecord(value, number, end / len(data), start, end)
        start = end


def _spread_over_lines(rest: bytes, number: int) -> Iterator[JsonRecord]:
    """The values from the line of that number on, however they are laid out."""
    # Blank lines stand in for those above, so that a fault is told with its own line.
    text = "\n" * (number - 1) + rest.decode()
    records, line, counted = [], 1, 0
    for value, start, _ in _values(text):
        line, counted = line + text.count("\n", counted, start), start
        records.append(JsonRecord(value, line, 1.0))
    return iter(records)


def _values(text: str) -> list[JsonValue]:
    try:
        return list(top_values(text))
    except InvalidJsonError as error:
        for marks, what, limit in _NOT_QUITE_JSON:
            if error.found in marks and len(text) > limit:
                raise InputError(
                    f"{error} {what} are read only in files of up to {limit // limits.MB} MB."
                ) from None
        return list(top_values(without_hand_edits(text)))


def _as_printed(data: bytes) -> Any:
    """What Python printed: one value, or one on each line. None for any other text."""
    # No character takes more than four bytes.
    if len(data) > 4 * LONGEST_PYTHON or len(text := data.decode()) > LONGEST_PYTHON:
        return None
    return python_value(text) or python_value(f"[{','.join(filter(str.strip, text.splitlines()))}]")


def _lists_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _joined_lists(records: Iterator[JsonRecord]) -> list[Any]:
    """Lists that are set end to end, as a program writes them that appends to its file."""
    items = []
    for record in records:
        if not isinstance(record.value, list):
            raise InputError(
                f"Other text follows the list, on line {record.number}. "
                "Remove it, or move it into the list."
            )
        items += record.value
    return items
