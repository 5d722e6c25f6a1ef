"""Whether a few words from a reply are a label."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from judgewise.base.labels import FAIL, PASS, normalise, number

Rule: TypeAlias = Literal[
    "json", "after-verdict", "brackets", "tag", "leading", "closing", "score", "rescaled"
]

_MARKS = " ✓✔✅👍✗✘❌👎"
_OUT_OF = re.compile(r"([0-9.]+) ?(?:/|out of) ?([0-9]+)")

# However the replies differ, their verdicts are spelt in a few ways.
cleaned = lru_cache(maxsize=1024)(normalise)


class Stated(NamedTuple):
    """A label that a reply gives."""

    label: str
    rule: Rule
    # Where it stands in the reply's prose, or -1 if it is in an object.
    at: int = -1


def sense(label: str) -> str:
    """PASS or FAIL for a word that means either, and otherwise the label itself."""
    meaning = cleaned(label).meaning
    return meaning if meaning in (PASS, FAIL) else label


def as_label(text: str, known: Container[str]) -> str | None:
    """The text as a label, if it is one as a whole: "no issues found" is not a "no"."""
    label, meaning = cleaned(text)
    if label not in known and (word := label.strip(_MARKS)) not in (label, ""):
        # "❌ Fail" says one thing twice.
        marks = {sense(mark) for mark in label if mark in _MARKS.strip()}
        return cleaned(word).text if marks == {sense(word)} else None
    if grade := _OUT_OF.fullmatch(label):
        # The person may write "4/5" too, and "1/2" may be half marks.
        as_written = label == "1/2" or any(f"{n}/{grade[2]}" in known for n in range(11))
        return label if as_written else cleaned(grade[1]).text
    if meaning in (PASS, FAIL) or label in known or number(label) is not None:
        return label
    if label.startswith("partially ") and sense(label.partition(" ")[2]) in (PASS, FAIL):
        return label
    one_word = label.replace(">", "").replace("=", "").replace("_", "").isalnum()
    return label if meaning == "other" and one_word else None
