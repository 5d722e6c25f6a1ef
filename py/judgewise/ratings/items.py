"""Counting the rows that name an item which an earlier row has named."""

from collections.abc import Sequence
from operator import lt

_BETWEEN = "\0"


class RepeatedItems:
    """A count of the rows that repeat an item.

    Ids that only ever rise cannot repeat. Most do, which spares a set of a million strings.
    """

    def __init__(self) -> None:
        self._rising: list[str] | None = []
        self._last = ""
        self._seen: set[str] = set()
        self._named = 0

    def add(self, ids: Sequence[str]) -> None:
        if self._rising is not None and ids:
            joined = _BETWEEN.join(ids)
            if _rise([self._last, ids[0]]) and _rise(ids, _equally_long(joined, ids)):
                self._rising.append(joined)
                self._last = ids[-1]
                return
        earlier, self._rising = self._rising or (), None
        for run in (*(block.split(_BETWEEN) for block in earlier), ids):
            self._seen.update(run)
            self._named += len(run) - run.count("")

    @property
    def repeats(self) -> int:
        return self._named - len(self._seen) + ("" in self._seen)


class RepeatedTexts:
    """Whether any text comes twice. Only hashes are kept, so it may rarely say so in error."""

    def __init__(self) -> None:
        self._seen, self.repeats = set[int](), False

    def add(self, texts: Sequence[str]) -> None:
        if not self.repeats:
            expected = len(self._seen) + len(texts) - texts.count("")
            self._seen.update(map(hash, filter(None, texts)))
            self.repeats = len(self._seen) < expected


def _equally_long(joined: str, ids: Sequence[str]) -> bool:
    step = len(ids[0]) + 1
    marks = joined[step - 1 :: step]
    fits = len(joined) + 1 == step * len(ids)
    return fits and marks.count(_BETWEEN) == len(marks) == joined.count(_BETWEEN)


def _rise(ids: Sequence[str], equally_long: bool = False) -> bool:
    """Whether the ids ascend, comparing by length first so that 10 follows 9."""
    if equally_long:
        return all(map(lt, ids, ids[1:]))
    keys = list(zip(map(len, ids), ids, strict=True))
    return all(map(lt, keys, keys[1:]))
