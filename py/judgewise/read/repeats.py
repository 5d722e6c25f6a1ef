"""One rater's repeated ratings of one item count once if they agree, and not at all otherwise."""

from collections.abc import Sequence

from judgewise.base.labels import FAIL, PASS, is_crash, normalise
from judgewise.read.replies import read_reply
from judgewise.read.table import CONFLICT


def one_rating(cells: Sequence[str]) -> str:
    """The cell that stands for them all. A crash or a gap gives way to a rating.

    >>> one_rating(["[ERROR] busy", "pass", "Yes"]), one_rating(["pass", "fail"]) == CONFLICT
    ('pass', True)
    """
    if CONFLICT in cells:
        return CONFLICT
    given = [c for c in cells if not is_crash(c) and normalise(c).meaning != "missing"]
    if not given:
        return max(cells, key=len)
    return given[0] if len({_sense(cell) for cell in given}) == 1 else CONFLICT


def _sense(cell: str) -> str:
    text, meaning = normalise(read_reply(cell).label or cell)
    return meaning if meaning in (PASS, FAIL) else text
