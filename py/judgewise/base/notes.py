"""A remark on the input or the result."""

from dataclasses import dataclass, field

from judgewise.base.row_text import revealed


@dataclass(frozen=True, init=False)
class Note:
    """A note or a warning.

    code: its stable name, for programs
    text: what it says, for people; it may be reworded
    """

    code: str
    text: str
    _parts: tuple[str, ...] = field(repr=False, compare=False)

    def __init__(self, code: str, *parts: str) -> None:
        """Text from a row must be a part of its own, as a RowText."""
        vars(self).update(code=code, text="".join(map(revealed, parts)), _parts=parts)


def prefixed(opening: str, note: Note) -> Note:
    return Note(note.code, opening, *note._parts)


def without_row_text(note: Note) -> Note:
    return Note(note.code, "".join(note._parts))
