"""What rows can have in common: a value, a word, digits, or being among the shortest or longest."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import nlargest
from math import isfinite
from typing import NamedTuple

from judgewise.base.jobs import Job
from judgewise.rows.query import Trait
from judgewise.stats.error_slices import FEWEST_ROWS, row_set

_MOST_VALUES = 50
_MOST_WORDS = 20_000
_LONGEST_WORD = 40
_SHORT_CELL = 60
_CHARACTERS_A_STEP = 200_000
# Chinese and Japanese have no spaces, so each of their characters stands as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+(?:'+[^\W_{_UNSPACED}]+)*")
_ASCII_WORDS = bytes(code if chr(code).isalnum() or code == ord("'") else 32 for code in range(256))
_DIGIT = re.compile(r"\d")


class Feature(NamedTuple):
    column: int
    trait: Trait
    # The value or the word, or the limit of a quarter.
    value: str = ""

    def holds(self, cell: str) -> bool:
        """Whether a row with this cell in the column has the feature."""
        return _TESTS[self.trait](cell.strip(), self.value)


def words_in(text: str) -> set[str]:
    """The distinct words, in lower case. A line break written as in JSON parts words too."""
    text = text.replace("\\n", " ").replace("’", "'").lower()
    if text.isascii():
        found = set(text.encode().translate(_ASCII_WORDS).decode().split())
        # An apostrophe belongs to "can't", and not to a word in quotes.
        return {word.strip("'") for word in found} - {""} if "'" in text else found
    return set(_WORD.findall(text))


def _number(cell: str) -> float | None:
    try:
        return value if isfinite(value := float(cell)) else None
    except ValueError:
        return None


_TESTS: dict[Trait, Callable[[str, str], bool]] = {
    "value": lambda cell, value: cell.casefold() == value.casefold(),
    "low": lambda cell, limit: (n := _number(cell)) is not None and n <= float(limit),
    "high": lambda cell, limit: (n := _number(cell)) is not None and n >= float(limit),
    "short": lambda cell, limit: len(cell) <= int(limit),
    "long": lambda cell, limit: len(cell) >= int(limit),
    "digits": lambda cell, _: _DIGIT.search(cell) is not None,
    "no-digits": lambda cell, _: _DIGIT.search(cell) is None,
    "word": lambda cell, word: word in words_in(cell),
}


def features_of(column: int, cells: Sequence[str]) -> Job[dict[Feature, int]]:
    """Each feature of one column, with the set of the rows that have it."""
    cells = [cell.strip() for cell in cells]
    distinct, size = set(cells), len(cells)
    found: dict[Feature, int] = {}
    short = max(map(len, distinct), default=0) <= _SHORT_CELL
    if short:
        found |= _values(column, cells)
    if all(_number(cell) is not None for cell in distinct if cell):
        numbers = [number for cell in cells if (number := _number(cell)) is not None]
        tested = _quarters(column, "low", "high", numbers) if len(set(numbers)) > 2 else []
    elif short and len(distinct) <= _MOST_VALUES and not any(" " in cell for cell in distinct):
        tested = []
    else:
        tested = _quarters(column, "short", "long", [len(cell) for cell in cells])
        tested += [Feature(column, "digits"), Feature(column, "no-digits")]
    for feature in tested:
        found[feature] = row_set((at for at in range(size) if feature.holds(cells[at])), size)
        yield 0.0
    if Feature(column, "digits") in found:
        found |= yield from _words(column, cells)
    return found


def _values(column: int, cells: Sequence[str]) -> dict[Feature, int]:
    rows: dict[str, list[int]] = defaultdict(list)
    for at, cell in enumerate(cells):
        rows[cell.casefold()].append(at)
    return {
        Feature(column, "value", cells[own[0]]): row_set(own, len(cells))
        for own in rows.values()
        if len(own) >= FEWEST_ROWS
    }


def _quarters(column: int, low: Trait, high: Trait, values: Sequence[float]) -> list[Feature]:
    ordered, quarter = sorted(values), (len(values) - 1) // 4
    return [
        Feature(column, low, str(ordered[quarter])),
        Feature(column, high, str(ordered[-1 - quarter])),
    ]


def _words(column: int, cells: Sequence[str]) -> Job[dict[Feature, int]]:
    rows: dict[str, list[int]] = defaultdict(list)
    unreported = 0
    for at, cell in enumerate(cells):
        for word in words_in(cell):
            rows[word].append(at)
        if (unreported := unreported + len(cell)) > _CHARACTERS_A_STEP:
            unreported = 0
            yield 0.7 * at / len(cells)
    common = [w for w in rows if len(rows[w]) >= FEWEST_ROWS and len(w) <= _LONGEST_WORD]
    kept = nlargest(_MOST_WORDS, sorted(common), key=lambda word: len(rows[word]))
    found = {}
    # Of two words that always come together, the longer says more.
    for done, word in enumerate(sorted(kept, key=lambda word: (-len(word), word))):
        found[Feature(column, "word", word)] = row_set(rows[word], len(cells))
        if done % 200 == 0:
            yield 0.7 + 0.3 * done / len(kept)
    return found
