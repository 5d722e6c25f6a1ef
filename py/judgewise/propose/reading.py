"""How a file's bytes seem to become a table."""

from typing import NamedTuple

from judgewise.base.jobs import Job
from judgewise.base.notes import Note
from judgewise.read import read
from judgewise.read.table import Table
from judgewise.recipe.recipe import ReadSettings


class ProposedReading(NamedTuple):
    # Complete: given again, they make the same table with no guess and no doubt.
    settings: ReadSettings
    table: Table
    doubts: list[Note]


def propose_reading(
    data: bytes, given: ReadSettings, *, header: bool | None = None
) -> Job[ProposedReading]:
    """The settings that are not given. `header` says whether there is one, but not where."""
    if "header_row" in given:
        header = given["header_row"] > 0
    table = yield from read(data, header=header, sheet=given.get("sheet"))
    settings: ReadSettings = {"header_row": int(table.has_header), **given}
    if table.sheet is not None:
        settings["sheet"] = table.sheet
    return ProposedReading(settings, table, [])
