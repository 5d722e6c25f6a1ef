"""How JSON seems to become a table."""

from judgewise.base.jobs import Job
from judgewise.propose.proposed import ProposedReading
from judgewise.propose.rows import propose_rows
from judgewise.read.grid import Grid
from judgewise.read.json.tables import json_table
from judgewise.read.table import Table
from judgewise.recipe.recipe import ReadSettings


def propose_records(
    text: bytes, given: ReadSettings, header: bool | None, totals: bool
) -> Job[ProposedReading | None]:
    """None if this is delimited text whose first cell only looks like JSON."""
    settings, doubts = given.copy(), []

    def of_grid(grid: Grid, has_header: bool) -> Job[Table]:
        found = yield from propose_rows(grid, given, has_header or header, totals)
        settings.update(found.settings)
        doubts.extend(found.doubts)
        return found.table

    if not (table := (yield from json_table(text, given.get("sheet"), of_grid))):
        return None
    if table.sheet is not None:
        settings["sheet"] = table.sheet
    return ProposedReading(settings, table, doubts)
