"""Text from a row, which a report shows only where it was asked to."""

import re
from collections.abc import Iterable

from judgewise.base.labels import normalise

# A serial number, a letter, a usual name for a side of a comparison, an id that we gave, a hash
# or a UUID. Many digits alone may be a telephone's or a card's number.
_WORDLESS = re.compile(
    r"[a-z]{0,2}[-_]?[0-9]{1,6}(\.[0-9]{1,6}|[a-z])?|[a-z]"
    r"|old|new|before|after|baseline|candidate|r[0-9a-f]{8}-[0-9]+"
    r"|(?=.*[a-f])[0-9a-f-]{24,64}",
    re.ASCII | re.IGNORECASE,
)


class RowText(str):
    """As a string it is its stand-in, so whatever forgets to reveal it quotes nothing.

    >>> name = RowText("Jane Doe", "Group 1")
    >>> f"in {name}", revealed(name)
    ('in Group 1', 'Jane Doe')
    """

    hidden: str

    def __new__(cls, text: str, stand_in: str = "…") -> "RowText":
        made = super().__new__(cls, stand_in)
        made.hidden = text
        return made

    def __reduce__(self) -> tuple[object, ...]:
        return RowText, (self.hidden, str(self))


def revealed(text: str) -> str:
    return text.hidden if isinstance(text, RowText) else text


def is_wordless(cell: str) -> bool:
    """Whether a cell has no words of its own: it is a serial number or a known label.

    >>> [is_wordless(cell) for cell in ("t17", "v2 / 3", "yes", "Jane", "退款")]
    [True, True, True, False, False]
    """
    return all(map(_WORDLESS.fullmatch, cell.split(" / "))) or normalise(cell).meaning != "other"


def from_row(cell: str, stand_in: str = "…") -> str:
    return cell if is_wordless(cell) else RowText(cell, stand_in)


def numbered(cells: Iterable[str], noun: str) -> dict[str, str]:
    """Each distinct cell as text from a row, with its place among them in its stand-in."""
    distinct = enumerate(dict.fromkeys(cells), start=1)
    return {cell: from_row(cell, f"{noun} {place}") for place, cell in distinct}
