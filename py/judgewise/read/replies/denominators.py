"""Scores such as 4/10 among others such as 2/5."""

import re
from collections import Counter
from collections.abc import Mapping

from judgewise.base.grades import numbered_grade
from judgewise.base.labels import number

_FRACTION = re.compile(r"(?<![\d./])(\d+(?:\.\d+)?) ?(?:/|out of) ?([1-9]\d{0,3})(?![\d/])")


def fraction(reply: str, label: str) -> tuple[float, int] | None:
    """The score that was read as `label`, and what the reply says that it is out of.

    >>> fraction("Tone: 4/5. Overall: 7.0 out of 10", "7")
    (7.0, 10)
    """
    if not label[:1].isdigit():
        return None
    score = numbered_grade(label) if number(label) is None else number(label)
    found = _FRACTION.findall(reply) if score is not None else []
    return next(((float(a), int(b)) for a, b in reversed(found) if float(a) == score), None)


def rescaled(fractions: Mapping[str, tuple[float, int]], rows: Mapping[str, int]) -> dict[str, str]:
    """The score, out of the usual denominator, of each reply that has another."""
    uses: Counter[int] = Counter()
    for reply, (_, whole) in fractions.items():
        uses[whole] += rows[reply]
    usual = max(sorted(uses), key=uses.__getitem__, default=0)
    return {
        reply: f"{score * usual / whole:.4f}".rstrip("0").rstrip(".")
        for reply, (score, whole) in fractions.items()
        if whole != usual
    }
