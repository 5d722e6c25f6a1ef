"""The answer for a terminal."""

import re
from collections.abc import Iterable
from textwrap import fill

from judgewise.base.escaping import one_line
from judgewise.present.output.writing import DocumentBlock, DocumentTable, Heading, Paragraph

_WIDTH = 88
# GitHub Actions obeys "::error::" and "##[error]" in a job's output.
_CI_COMMAND = re.compile(r"^ *:(?=:)|##(?=\[)", re.MULTILINE)
_INDENTS = {"item": ("  - ", "    "), "subitem": ("      ", "      ")}


def as_text(blocks: Iterable[DocumentBlock]) -> str:
    parts, in_list = [], False
    for block in blocks:
        listed = isinstance(block, Paragraph) and block.style in _INDENTS
        parts += ["\n" if listed and in_list else "\n\n", _written(block)]
        in_list = listed
    return _CI_COMMAND.sub(r"\g<0> ", "".join(parts[1:])) + "\n"


def _written(block: DocumentBlock) -> str:
    if isinstance(block, Heading):
        title = one_line(block.text)
        return f"{title}\n{'=-'[block.level > 1] * min(len(title), _WIDTH)}"
    if isinstance(block, DocumentTable):
        rows = [[one_line(cell) for cell in row] for row in [block.head, *block.rows]]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)) for row in rows)
        return "\n".join(f"  {line}".rstrip() for line in lines)
    first, rest = _INDENTS.get(block.style, ("", ""))
    # A headline stays on one line, so that a log can be searched for it.
    width = 1_000 if block.style == "strong" else _WIDTH
    return fill(
        one_line(block.text),
        width,
        initial_indent=first,
        subsequent_indent=rest,
        break_on_hyphens=False,
    )
