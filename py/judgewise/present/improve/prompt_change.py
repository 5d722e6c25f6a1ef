"""What changed between two versions of a prompt, word by word."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, TypedDict

# Comparing words costs their number squared, so a longer rewrite is shown line by line.
_MOST_WORDS = 600
_LINES_AROUND = 1
_WORD = re.compile(r"\s+|\S+\s*")


class Piece(TypedDict):
    kind: Literal["same", "removed", "added"]
    text: str


def prompt_change(before: str, after: str) -> list[Piece]:
    """The two texts in pieces, with long unchanged runs cut short. Empty if they are equal."""
    old, new = ([f"{line}\n" for line in text.strip().splitlines()] for text in (before, after))
    if old == new:
        return []
    pieces: list[Piece] = []
    for change, *ends in SequenceMatcher(None, old, new).get_opcodes():
        removed, added = old[ends[0] : ends[1]], new[ends[2] : ends[3]]
        if change != "equal":
            pieces += _by_word("".join(removed), "".join(added))
        else:
            pieces.append({"kind": "same", "text": "".join(_shortened(added))})
    return [piece for piece in pieces if piece["text"]]


def _shortened(lines: Sequence[str]) -> Sequence[str]:
    if len(lines) <= 2 * _LINES_AROUND + 2:
        return lines
    return [*lines[:_LINES_AROUND], "…\n", *lines[-_LINES_AROUND:]]


def _by_word(removed: str, added: str) -> Iterator[Piece]:
    old, new = _WORD.findall(removed), _WORD.findall(added)
    if max(len(old), len(new)) > _MOST_WORDS:
        old, new = [removed], [added]
    for change, *ends in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if change != "equal":
            yield {"kind": "removed", "text": "".join(old[ends[0] : ends[1]])}
        kind: Literal["same", "added"] = "same" if change == "equal" else "added"
        yield {"kind": kind, "text": "".join(new[ends[2] : ends[3]])}
