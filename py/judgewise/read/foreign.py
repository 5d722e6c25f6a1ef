"""The refusal of a file that holds no table."""

from judgewise.base.errors import InputError


def not_read(what: str, way_out: str) -> InputError:
    return InputError(f"This is {what}, which Judgewise does not read. {way_out}")


def not_a_table(what: str) -> InputError:
    return InputError(
        f"This file is {what}, so it is no table that Judgewise reads. Save or export the rows "
        "as CSV, JSON, JSON Lines or an .xlsx workbook, or copy the table and paste it."
    )
