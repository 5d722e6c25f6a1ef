"""How a file's bytes seem to become a table. A file goes by its content, never by its name."""

import re
from typing import TYPE_CHECKING

from judgewise.base.jobs import Job
from judgewise.propose.encoding import mixed_doubts, propose_encoding
from judgewise.propose.header import sides_named
from judgewise.propose.no_table import refuse_code, refuse_other_file, refuse_other_zip
from judgewise.propose.proposed import ProposedReading
from judgewise.propose.rows import propose_rows
from judgewise.propose.separator import propose_separator
from judgewise.read import check_size, text_grid
from judgewise.read.bounds import check_unbroken_text, check_unpacked
from judgewise.read.cells import is_blank, is_rating
from judgewise.read.delimited.text_grid import unquoted_lines
from judgewise.read.encoding import as_utf8, unwrapped, with_encoding_note
from judgewise.read.packed import unpacked
from judgewise.read.tools import recognise_table
from judgewise.recipe.recipe import ReadSettings

if TYPE_CHECKING:
    from judgewise.read.archive import Archive

__all__ = ["ProposedReading", "propose_reading"]

_OPENS_AS_JSON = re.compile(
    rb"\s*+(?:(?://|#|/\*).*\n\s*+){0,50}"
    rb"""(?:\{\s*(?:["'}/#]|\w++\s*:|\Z)|\[[\s\[]*+(?:["'{\]/#]|-?\d|true|false|null|\Z))"""
)
_PARQUET = re.compile(rb"PAR1[\0-\x1f]")
_MARKDOWN_RULE = re.compile(rb"-[ :]*[|+]|[|+][ :]*-")
_QUOTED_LINE = re.compile(rb'"((?:[^"\r\n]|"")*+)"[\r\n]')
_HEAD_BYTES = 64_000
_TYPED_BYTES = 1_000_000


def propose_reading(
    data: bytes, given: ReadSettings, *, header: bool | None = None, totals: bool = True
) -> Job[ProposedReading]:
    """The settings that are not given. `header` says whether there is one, but not where.

    `totals` is false for a kind of table that has none, so that its last rows are never skipped.
    """
    check_size(len(data))
    yield 0.0
    content = yield from unpacked(data)
    if isinstance(content, bytes) and (given.get("format") == "parquet" or _PARQUET.match(content)):
        from judgewise.read.parquet import read_parquet

        found = ProposedReading({"format": "parquet"}, (yield from read_parquet(content)), [])
    elif isinstance(content, bytes):
        settings, table, doubts = yield from _propose_text(content, given, header, totals)
        encoding = settings["encoding"]
        mixed = [] if "encoding" in given else mixed_doubts(content, encoding)
        found = ProposedReading(settings, with_encoding_note(table, encoding), mixed + doubts)
    else:
        found = yield from _propose_archive(content, given, header, totals)
    return found._replace(table=(yield from recognise_table(found.table)))


def _propose_archive(
    archive: "Archive", given: ReadSettings, header: bool | None, totals: bool
) -> Job[ProposedReading]:
    if archive.is_inspect_log:
        from judgewise.read.tools.inspect_log import read_eval_archive

        return ProposedReading({"format": "inspect"}, (yield from read_eval_archive(archive)), [])
    check_unpacked(archive.unpacked_size)
    if archive.is_workbook:
        from judgewise.propose.sheets import propose_sheet

        return (yield from propose_sheet(archive.data, {**given, "format": "xlsx"}, header, totals))
    refuse_other_zip(archive.names)
    from judgewise.propose.folder import propose_folder

    def propose_file(data: bytes, own: ReadSettings) -> Job[ProposedReading]:
        return propose_reading(data, own, header=header, totals=totals)

    return (yield from propose_folder(archive, given, propose_file))


def _propose_text(
    data: bytes, given: ReadSettings, header: bool | None, totals: bool
) -> Job[ProposedReading]:
    is_open = "format" not in given
    if is_open:
        refuse_other_file(data)
    encoding = given.get("encoding")
    encoding, text = (encoding, as_utf8(data, encoding)) if encoding else propose_encoding(data)
    settings: ReadSettings = {**given, "encoding": encoding}
    text = unwrapped(text)
    check_unbroken_text(text)
    if given.get("format") == "json" or (is_open and _OPENS_AS_JSON.match(text)):
        from judgewise.propose.records import propose_records

        if found := (yield from propose_records(text, settings, header, totals)):
            return found._replace(settings={**settings, "format": "json", **found.settings})
    settings["format"] = given.get("format") or ("csv" if "separator" in given else _format(text))
    if settings["format"].endswith("csv") and "separator" not in given:
        lines = text if settings["format"] == "csv" else unquoted_lines(text)
        settings["separator"] = propose_separator(lines)
    grid = yield from text_grid(text, settings)
    rows = [cells for _, cells in grid.head()]
    if is_open and settings["format"] == "csv":
        refuse_code(rows, grid.separator)
    if settings["format"] == "markdown" and header is None and not is_blank(rows[0]):
        # The line of dashes marks a header, though people put ratings above it too.
        header = not any(map(is_rating, rows[0])) or None
    return (yield from propose_rows(grid, settings, header, totals))


def _format(text: bytes) -> str:
    if _MARKDOWN_RULE.search(text, 0, _HEAD_BYTES):
        from judgewise.read.delimited.markdown import is_markdown

        if is_markdown(text):
            return "markdown"
    if len(text) < _TYPED_BYTES and b"\t" not in text:
        from judgewise.read.delimited.spaced import spaced_grid

        if spaced_grid(text):
            return "spaces"
    line = _QUOTED_LINE.match(text, 0, _HEAD_BYTES)
    return "quoted csv" if line and sides_named(re.split("[,;]", line[1].decode())) == 2 else "csv"
