"""Refusals of input that is past a limit."""

from judgewise.base import limits
from judgewise.base.errors import InputError

_COUNT_INSTEAD = "count the rows elsewhere and give three columns: human, judge and count."


def check_size(size: int) -> None:
    """Refuse a file of this many bytes, before it is loaded, if it is too large."""
    if size > limits.FILE_BYTES:
        raise InputError(
            f"The file is larger than the limit of {limits.FILE_BYTES // limits.MB} MB. "
            f"Leave out its long text columns, or {_COUNT_INSTEAD}"
        )


def fits_unpacked(size: int) -> bool:
    return size <= limits.UNPACKED_BYTES


def check_unpacked(size: int) -> None:
    if not fits_unpacked(size):
        raise InputError(
            f"The file unpacks to more than the limit of {limits.UNPACKED_BYTES // limits.MB} MB. "
            "Export fewer rows, or only the columns with ids and labels."
        )


def check_files(count: int) -> None:
    if count > limits.FILES:
        raise InputError(
            f"The folder has more than the limit of {limits.FILES:,} files. "
            "Give the folder that holds only the results, or put them in one JSON Lines file."
        )


def check_rows(count: int) -> None:
    if count > limits.ROWS:
        raise InputError(
            f"The table has more than the limit of {limits.ROWS:,} rows. "
            f"Take a sample, or {_COUNT_INSTEAD}"
        )


def check_columns(count: int, place: str = "The table") -> None:
    if count > limits.COLUMNS:
        raise InputError(
            f"{place} has more than the limit of {limits.COLUMNS:,} columns. "
            "Keep only the ids, the labels and the text that you want to read."
        )


def check_cell(length: int, place: str) -> None:
    if length > limits.CELL_CHARACTERS:
        raise InputError(
            f"{place} has a cell longer than the limit of "
            f"{limits.CELL_CHARACTERS // limits.MB} MB. Shorten it, or leave its column out."
        )


def check_unbroken_text(data: bytes) -> None:
    """Refuse a huge cell before any parser crawls through it, where that is plain to see."""
    longest = limits.CELL_CHARACTERS + 100
    for start in range(0, len(data) - longest, longest // 2):
        unbroken = all(data.find(mark, start, start + longest) < 0 for mark in b"\n\r,;\t|")
        if unbroken and data[start : start + longest].isascii():
            line = data.count(b"\n", 0, start) + 1
            check_cell(longest, f"Line {line}")


def too_deep() -> InputError:
    return InputError(
        f"The JSON is nested deeper than the limit of {limits.NESTING} levels. "
        "Export flat records, one for each result."
    )
