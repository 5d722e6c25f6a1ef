"""A look at JSON's brackets before it is parsed: in a browser, deep nesting overflows the stack."""

from array import array
from itertools import accumulate

from judgewise.base import limits
from judgewise.base.jobs import Job
from judgewise.read import bounds

_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_NOT_BRACKETS_OR_QUOTES = _NOT_BRACKETS.replace(b'"', b"")
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_CHUNK_BYTES = 500_000


def check_brackets(data: bytes) -> Job[None]:
    """Refuse JSON that is nested too deeply, or is a list of too many records."""
    if len(data) > _CHUNK_BYTES and (yield from _far_from_limits(data)):
        return
    opening = data[:100].translate(None, b"\xef\xbb\xbf \t\r\n")
    # Each record of a list ends at depth 1, as does the list's own "[". A line's ends at depth 0.
    record_depth = int(opening.startswith((b"[{", b"[[")))
    may_have_header = not opening.startswith((b"{", b"[{"))
    records = -record_depth - may_have_header
    start = depth = inside = 0
    while start < len(data):
        chunk = data[start : start + _CHUNK_BYTES].replace(b"\\\\", b"")
        # A backslash at the end escapes the first byte of the next chunk.
        start += _CHUNK_BYTES + chunk.endswith(b"\\")
        marks = chunk.replace(b'\\"', b"").translate(_STEPS, _NOT_BRACKETS_OR_QUOTES)
        parts = marks.replace(b'""', b"").split(b'"')
        depths = _depths(b"".join(parts[inside::2]), depth)
        if max(depths) > limits.NESTING:
            raise bounds.too_deep()
        records += depths[1:].count(record_depth)
        bounds.check_rows(records)
        depth, inside = max(depths[-1], 0), (inside + len(parts) - 1) % 2
        yield 0.0


def _far_from_limits(data: bytes) -> Job[bool]:
    """Whether the brackets are few and shallow even with those in text, which is quick to see."""
    brackets = 0
    for start in range(0, len(data), _CHUNK_BYTES):
        steps = data[start : start + _CHUNK_BYTES].translate(_STEPS, _NOT_BRACKETS)
        brackets += len(steps)
        depths = _depths(steps.replace(b"\x01\xff", b""), 0)
        if max(depths) - min(depths) > limits.NESTING / 2 or brackets > 2 * limits.ROWS:
            return False
        yield 0.0
    return True


def _depths(steps: bytes, first: int) -> list[int]:
    return list(accumulate(array("b", steps), initial=first))
