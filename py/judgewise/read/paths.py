"""A file or a folder on disk, or standard input, as bytes."""

import io
import os
import sys

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.read.bounds import check_files, check_size


def read_path(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes, or a zip of a folder's. `-` is standard input."""
    name = os.fspath(path)
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
        elif os.path.isdir(name):  # noqa: PTH112
            data = _zipped(name)
        else:
            with open(name, "rb") as file:  # noqa: PTH123
                size = os.fstat(file.fileno()).st_size
                check_size(size)
                # A pipe has no size, and may have no end.
                data = file.read() if size else file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"{error.filename or name} cannot be read: {error.strerror}. Check the path."
        ) from None
    check_size(len(data))
    return data


def _zipped(folder: str) -> bytes:
    """The same bytes for the same files, whenever and wherever they were written."""
    import zipfile
    from pathlib import Path

    from judgewise.read.archive import is_hidden

    paths: dict[str, Path] = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not is_hidden(name)]
        found = (Path(parent, name) for name in files if not is_hidden(name))
        paths |= {path.relative_to(folder).as_posix(): path for path in found if path.is_file()}
        check_files(len(paths))
    check_size(sum(path.stat().st_size for path in paths.values()))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(paths):
            entry = zipfile.ZipInfo(os.fsencode(name).decode(errors="replace"))
            entry.create_system = 0
            archive.writestr(entry, paths[name].read_bytes())
    return content.getvalue()
