"""A block of well-formed delimited text, split by string methods and not row by row.

It gives what the `csv` module gives, faster, since no list is made for a row and quoted
cells are put together only if their column is asked for.
"""

from collections.abc import Sequence
from itertools import repeat

# Stands for a quoted cell while the rest is split, so the text must not hold it.
QUOTED = "\0"


class CleanBlock:
    """Rows that are all equally wide, in one flat list with a line end after each row."""

    def __init__(self, cells: list[str], width: int, parts: list[str]) -> None:
        """`parts` is the text split at its quote marks."""
        self.size = len(cells) // (width + 1)
        self._cells = cells
        self._width = width
        self._parts = parts
        # How many stand-ins each column has, where it has any.
        self._stand_ins: dict[int, int] = {}
        self._quoted: list[str] = []

    def accounts_for(self, quoted: int) -> bool:
        """Whether all the stand-ins are whole cells."""
        # From the right, where the notes usually are.
        for at in reversed(range(self._width)):
            if quoted and (count := self._outline(at).count(QUOTED)):
                self._stand_ins[at] = count
                quoted -= count
        return not quoted

    def column(self, at: int) -> Sequence[str]:
        if at not in self._stand_ins:
            return self._outline(at)
        self._quoted = self._quoted or _quoted_cells(self._parts)
        if all(count == self.size for count in self._stand_ins.values()):
            return self._quoted[sorted(self._stand_ins).index(at) :: len(self._stand_ins)]
        following = iter(self._quoted).__next__
        if len(self._stand_ins) == 1:
            return [following() if cell == QUOTED else cell for cell in self._outline(at)]
        self._cells = [following() if cell == QUOTED else cell for cell in self._cells]
        self._stand_ins.clear()
        return self._outline(at)

    def has_blank_row(self) -> bool:
        if all(map(str.strip, self.column(0))):
            return False
        rows = zip(*map(self.column, range(self._width)), strict=True)
        return not all(map(str.strip, map("".join, rows)))

    def _outline(self, at: int) -> list[str]:
        return self._cells[at :: self._width + 1]


def split_clean(parts: list[str], separator: str, width: int) -> CleanBlock | None:
    """The block, if each quote wraps a whole cell and each row has `width` cells.

    `parts` is the text split at its quote marks. The text ends in a line end.
    """
    # A spreadsheet's lone quotes can pair up, with whole rows between them.
    if len(parts) % 2 == 0 or (separator == "\t" and "\t" in "".join(parts[1::2])):
        return None
    # Nothing stands between the halves of a doubled quote, so they make one stand-in.
    between = [parts[0], *filter(None, parts[2::2])]
    outline = QUOTED.join(between)
    cells = _cells(outline, separator, width)
    if cells is None and "\r" in outline:
        cells = _cells(_with_line_feeds(outline), separator, width)
    if cells is None:
        return None
    block = CleanBlock(cells, width, parts)
    return block if block.accounts_for(len(between) - 1) else None


def _cells(outline: str, separator: str, width: int) -> list[str] | None:
    # Replacing one character at a time is several times faster than replacing a pair.
    if "\r" in outline:
        line_end = "\r\n"
        spaced = outline.replace("\r", f"{separator}\r").replace("\n", f"\n{separator}")
    else:
        line_end, spaced = "\n", outline.replace("\n", f"{separator}\n{separator}")
    size, stray = divmod(len(spaced) - len(outline), 2)
    cells = spaced.split(separator)
    cells.pop()
    if stray or len(cells) != size * (width + 1):
        return None
    return cells if cells[width :: width + 1].count(line_end) == size else None


def _quoted_cells(parts: list[str]) -> list[str]:
    pieces = parts[1:]
    pieces[1::2] = map({"": '"'}.get, parts[2::2], repeat(QUOTED))
    return _with_line_feeds("".join(pieces)).split(QUOTED)[:-1]


def _with_line_feeds(text: str) -> str:
    if "\r" not in text:
        return text
    return text.replace("\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
