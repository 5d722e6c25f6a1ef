"""gzip and zip, unpacked within the limit."""

import io
from typing import TYPE_CHECKING

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.read import bounds

if TYPE_CHECKING:
    from judgewise.read.archive import Archive

_GZIP, _ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")
_MOST_WRAPPINGS = 3
_STEP_BYTES = 4_000_000


def unpacked(data: bytes) -> "Job[bytes | Archive]":
    """The one file inside any wrappings, or the zip that holds several."""
    for _ in range(_MOST_WRAPPINGS):
        if data.startswith(_GZIP):
            data = yield from _gunzipped(data)
        elif data.startswith(_ZIP):
            from judgewise.read.archive import Archive

            archive = Archive(data)
            if not archive.files:
                raise InputError("This folder or zip holds no file. Open the table itself.")
            if len(archive.files) > 1 or archive.is_inspect_log:
                return archive
            data = yield from archive.unpack(archive.files[0])
        else:
            return data
    raise InputError("This is an archive inside other archives. Unpack it first.")


def damaged(what: str) -> InputError:
    return InputError(f"This {what} is damaged or cut short. Save or download it again.")


def _gunzipped(data: bytes) -> Job[bytes]:
    import gzip
    import zlib

    content = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            while content.write(file.read(_STEP_BYTES)):
                bounds.check_unpacked(content.tell())
                yield 0.0
    except (OSError, EOFError, zlib.error):
        raise damaged("gzip file") from None
    return content.getvalue()
