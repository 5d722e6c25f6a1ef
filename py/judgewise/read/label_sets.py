"""Cells that hold several labels, in any order."""

import re

from judgewise.base.labels import normalise
from judgewise.read.json.text import cell, held_value


def labels_in(text: str) -> list[str]:
    items = held_value(text)
    parts = map(cell, items) if isinstance(items, list) else re.split("[;,|]", text)
    return [label for part in parts if (label := normalise(part).text)]


def as_a_set(text: str) -> str:
    """One spelling for the same labels.

    >>> as_a_set("Tone;facts"), as_a_set('["facts", "tone"]'), as_a_set("[]")
    ('facts; tone', 'facts; tone', '(none)')
    """
    return "; ".join(sorted({*labels_in(text)})) or ("(none)" if text.strip() else "")
