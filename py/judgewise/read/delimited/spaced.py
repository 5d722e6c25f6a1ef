"""Ratings typed with nothing but spaces between them."""

from collections.abc import Sequence

from judgewise.read.cells import is_rating, kind
from judgewise.read.grid import ListedGrid


def spaced_grid(text: bytes) -> ListedGrid | None:
    """The grid, if every row shows two ratings between spaces."""
    first_line = text.lstrip().partition(b"\n")[0].split()
    if len(first_line) < 2 or any(mark in b"".join(first_line[:3]) for mark in b",;|"):
        return None
    lines = text.decode().splitlines()
    records = [(number, line.split()) for number, line in enumerate(lines, 1) if line.strip()]
    split = _split(lines, records)
    return None if split is None else ListedGrid(split, "text with spaces")


def _is_value(word: str) -> bool:
    return is_rating(word) or kind(word) == "missing"


def _split(
    lines: list[str], records: list[tuple[int, list[str]]]
) -> list[tuple[int, list[str]]] | None:
    """Each line's cells, with any words after two ratings as one note."""
    body = list(dict.fromkeys(tuple(words) for _, words in records[1:] or records))
    if not body or any(map(_has_a_separator, body)):
        return None
    if all(map(_opens_with_ratings, body)):
        # A line of qrels has a document's name, and then ends in its grade.
        is_qrels = all(len(words) == 4 and words[3].lstrip("-").isdecimal() for words in body)
        is_ragged = len({len(words) for _, words in records}) > 1
        if is_ragged or not (is_qrels or all(map(_is_value, body[0]))):
            if len(records[0][1]) > 3 and not _is_value(records[0][1][0]):
                return None
            records = [(number, lines[number - 1].split(None, 2)) for number, _ in records]
    elif any(len(w) != len(records[0][1]) or sum(map(_is_value, w)) < 2 for w in body):
        return None
    return records


def _has_a_separator(words: Sequence[str]) -> bool:
    return any(mark in word for word in words[:2] for mark in ",;|")


def _opens_with_ratings(words: Sequence[str]) -> bool:
    return len(words) > 1 and all(map(_is_value, words[:2]))
