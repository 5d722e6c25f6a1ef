"""A file on disk, or standard input, as bytes."""

import os
import sys

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.read.bounds import check_size


def read_path(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes. `-` is standard input."""
    name = os.fspath(path)
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
        else:
            with open(name, "rb") as file:  # noqa: PTH123
                size = os.fstat(file.fileno()).st_size
                check_size(size)
                # A pipe has no size, and may have no end.
                data = file.read() if size else file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}. Check the path.") from None
    check_size(len(data))
    return data
