"""Markdown tables, and the like that database shells print."""

import re

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.read import bounds
from judgewise.read.cells import is_rating
from judgewise.read.delimited.quotes import one_line_end
from judgewise.read.grid import ListedGrid, Numbered
from judgewise.read.remarks import Remarks
from judgewise.read.tidy import second_table

_PIPE = re.compile(r"(?<!\\)\|")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([|_*])")
_EMPHASIS = re.compile(r"(\*\*|__|`)([^*`]+)\1")
_HEAD_BYTES = 64_000
_STEP_ROWS = 4_000


def is_markdown(text: bytes) -> bool:
    """Whether the text holds such a table. One inside a quoted CSV cell does not count."""
    return _header_line(_lines(text[:_HEAD_BYTES])) is not None


def markdown_grid(text: bytes) -> Job[ListedGrid]:
    top = _header_line(_lines(text[:_HEAD_BYTES]))
    if top is None:
        raise InputError(
            "There is no Markdown table here. It needs a line such as |---|---| below its header."
        )
    bounds.check_rows(text.count(b"\n") - top - 100)
    remarks = Remarks()
    records = yield from _records(_lines(text), top, remarks)
    return ListedGrid(records, "Markdown table", remarks, separator="|")


def _records(lines: list[str], top: int, remarks: Remarks) -> Job[list[Numbered]]:
    """The rows of the table whose header is the line at `top`."""
    edged = lines[top].startswith("|")
    names = _cells(lines[top], edged, top + 1)
    records: list[Numbered] = []
    in_table = False
    for at, line in enumerate(lines):
        if at % _STEP_ROWS == _STEP_ROWS - 1:
            yield at / len(lines)
        if _is_rule(line) and (at == top + 1 or "--" in line):
            continue
        if at >= top and "|" in line:
            cells = _cells(line, edged, at + 1)
            if at > top and not in_table and cells != names and _starts_table(lines, at):
                raise second_table(at + 1)
            records.append((at + 1, cells))
            in_table = True
        elif not line or line.startswith("```"):
            in_table = False
        else:
            if in_table:
                _refuse_a_broken_row(lines, at)
            remarks.add("title-rows" if at < top else "footer-rows", at + 1)
    return records


def _refuse_a_broken_row(lines: list[str], at: int) -> None:
    if "|" in "".join(lines[at + 1 : at + 2]):
        raise InputError(
            f"Row {at + 1} is inside the table but has no | in it. "
            "Keep each row on one line, with <br> for a line break."
        )


def _lines(data: bytes) -> list[str]:
    return [line.strip() for line in one_line_end(data).decode(errors="ignore").split("\n")]


def _header_line(lines: list[str]) -> int | None:
    quotes = 0
    for at, line in enumerate(lines):
        if "|" in line and not _is_rule(line) and _starts_table(lines, at):
            # Ratings above it, or an open quote, show that it is only part of a note.
            rated = any(sum(map(is_rating, re.split("[,;\t]", up))) > 1 for up in lines[: at + 1])
            return None if rated or (quotes + line.count('"')) % 2 else at
        if line.startswith("|") and not _is_rule(line) and at and "|" in lines[at - 1]:
            return None
        quotes += line.count('"')
    return None


def _starts_table(lines: list[str], at: int) -> bool:
    return at + 1 < len(lines) and _is_rule(lines[at + 1])


def _is_rule(line: str) -> bool:
    return "-" in line and ("|" in line or "+" in line) and not line.strip("-|+:= \t")


def _cells(line: str, edged: bool, number: int) -> list[str]:
    bounds.check_columns(line.count("|") - line.count("\\|") - 1, f"Row {number}")
    cells = _PIPE.split(line)
    if edged:
        cells = cells[not cells[0] : len(cells) - (not cells[-1])]
    bounds.check_cell(max(map(len, cells), default=0), f"Row {number}")
    return [_plain(cell.strip()) for cell in cells]


def _plain(cell: str) -> str:
    if emphasised := _EMPHASIS.fullmatch(cell):
        cell = emphasised[2]
    return _ESCAPE.sub(r"\1", _BREAK.sub("\n", cell)) if "<" in cell or "\\" in cell else cell
