"""Bytes and complete settings to a Table. Nothing is guessed here: that is `propose/`'s job."""

from typing import TYPE_CHECKING

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.read.bounds import check_size, check_unpacked
from judgewise.read.delimited.text_grid import TextGrid, unquoted_lines
from judgewise.read.encoding import UTF_8, as_utf8, unwrapped, with_encoding_note
from judgewise.read.grid import Grid, grid_table
from judgewise.read.packed import unpacked
from judgewise.read.table import Table
from judgewise.read.tools import recognise_table
from judgewise.recipe.recipe import ReadSettings

if TYPE_CHECKING:
    from judgewise.read.archive import Archive

__all__ = ["check_size", "read", "text_grid"]

# Readers that most files do not need are imported on first use: each import slows the start.


def read(data: bytes, settings: ReadSettings) -> Job[Table]:
    """The table in a file or a paste."""
    check_size(len(data))
    yield 0.0
    content = yield from unpacked(data)
    if isinstance(content, bytes) and settings.get("format") == "parquet":
        from judgewise.read.parquet import read_parquet

        table = yield from read_parquet(content)
    elif isinstance(content, bytes):
        table = yield from _read_text(content, settings)
        table = with_encoding_note(table, settings.get("encoding", UTF_8))
    else:
        table = yield from _read_archive(content, settings)
    return (yield from recognise_table(table))


def text_grid(text: bytes, settings: ReadSettings) -> Job[Grid]:
    """The cells of UTF-8 text."""
    match settings.get("format"):
        case "csv":
            return TextGrid(text, settings.get("separator", ","))
        case "quoted csv":
            return TextGrid(unquoted_lines(text), settings.get("separator", ","))
        case "markdown":
            from judgewise.read.delimited.markdown import markdown_grid

            return (yield from markdown_grid(text))
        case "spaces":
            from judgewise.read.delimited.spaced import spaced_grid

            if grid := spaced_grid(text):
                return grid
    raise InputError(
        f"This file cannot be read in the format “{settings.get('format')}”. "
        "Leave the format out, to have one proposed."
    )


def _read_text(data: bytes, settings: ReadSettings) -> Job[Table]:
    text = unwrapped(as_utf8(data, settings.get("encoding", UTF_8)))
    if settings.get("format") == "json":
        from judgewise.read.json.tables import read_json

        return (yield from read_json(text, settings))
    return grid_table((yield from text_grid(text, settings)), settings)


def _read_archive(archive: "Archive", settings: ReadSettings) -> Job[Table]:
    if archive.is_inspect_log:
        from judgewise.read.tools.inspect_log import read_eval_archive

        return (yield from read_eval_archive(archive))
    check_unpacked(archive.unpacked_size)
    if not archive.is_workbook:
        from judgewise.read.folder import read_folder

        return (yield from read_folder(archive, settings, read))
    from judgewise.read.workbook import Workbook

    book = Workbook(archive.data)
    name = book.sheet_named(settings.get("sheet", book.offered[0]))
    grid, _ = yield from book.grid(name)
    return grid_table(grid, settings)._replace(sheets=book.sheets_beside(name), sheet=name)
