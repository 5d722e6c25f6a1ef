"""What joins and reshaping share: a table's rows, and one spelling for an id."""

from judgewise.base.jobs import Job
from judgewise.read.table import Row, Table


def id_key(cell: str) -> str:
    """The id as it is matched.

    pandas writes 7 as 7.0 once its column has a gap, and our CSV writes @7 as '@7.
    """
    key = cell.strip()
    if key[:2] in ("'=", "'+", "'-", "'@"):
        return key[1:]
    return key[:-2] if key.endswith(".0") and key[:-2].isdigit() else key


def all_rows(table: Table) -> Job[list[Row]]:
    rows: list[Row] = []
    for block in table.rows.blocks(range(len(table.columns))):
        rows.extend(zip(*block.cells, strict=True))
        yield block.done
    return rows
