"""How a batch request names its row, so that the result finds that row again.

Anthropic takes 1 to 64 letters, digits, hyphens and underscores, and OpenAI takes those too.
"""

import re

LONGEST = 64

_ESCAPED = "jw-"
_SWAPPED = "--jw-swapped"
_PLAIN = re.compile(r"[A-Za-z0-9_-]+")
_ESCAPED_ID = re.compile(rf"{_ESCAPED}((?:[A-Za-z0-9-]|_[0-9a-f]{{2}})*)-")


def custom_id(row_id: str, *, swapped: bool = False) -> str:
    """The request's id, which may be longer than LONGEST. `swapped` marks a pair's second order.

    >>> custom_id("q7"), custom_id("7:1"), custom_id("q7", swapped=True)
    ('q7', 'jw-7_3a1-', 'q7--jw-swapped')
    """
    name = row_id
    if not _PLAIN.fullmatch(row_id) or row_id.startswith(_ESCAPED) or row_id.endswith(_SWAPPED):
        escaped = re.sub(rb"[^A-Za-z0-9-]", lambda byte: b"_%02x" % byte[0][0], row_id.encode())
        name = f"{_ESCAPED}{escaped.decode()}-"
    return name + _SWAPPED * swapped


def row_of(request_id: str) -> tuple[str, bool]:
    """The row's id, and whether its pair was swapped. Anyone else's id comes back as it is.

    >>> row_of("jw-7_3a1-"), row_of("q7--jw-swapped"), row_of("request 1")
    (('7:1', False), ('q7', True), ('request 1', False))
    """
    name = request_id.removesuffix(_SWAPPED)
    swapped = name != request_id
    if found := _ESCAPED_ID.fullmatch(name):
        spelt = re.sub(rb"_(..)", lambda code: bytes([int(code[1], 16)]), found[1].encode())
        name = spelt.decode(errors="replace")
    return name, swapped
