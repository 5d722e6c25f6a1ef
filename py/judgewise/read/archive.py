"""The files inside a zip, each unpacked within the limit."""

import io
import re
import struct
import sys
import zipfile
import zlib

from judgewise.base.jobs import Job, finish
from judgewise.read import bounds
from judgewise.read.foreign import not_read
from judgewise.read.packed import damaged

_ZSTANDARD = 93
_STEP_BYTES = 4_000_000


class Archive:
    def __init__(self, data: bytes) -> None:
        self.data = data
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError, struct.error):
            raise damaged("zip file or workbook") from None
        self.unpacked_size = sum(entry.file_size for entry in self._zip.infolist())
        # Of two entries with one name, the last counts.
        self.names = {entry.filename: entry for entry in self._zip.infolist()}
        self.files = sorted(n for n in self.names if not n.endswith("/") and not is_hidden(n))
        self.is_workbook = any(re.fullmatch(r"xl/workbook\d*\.xml", n) for n in self.names)
        self.is_inspect_log = bool({"header.json", "_journal/start.json"} & self.names.keys())

    def read(self, name: str) -> bytes:
        return finish(self.unpack(name))

    def unpack(self, name: str) -> Job[bytes]:
        entry = self.names[name]
        bounds.check_unpacked(entry.file_size)
        if entry.flag_bits & 1:
            raise not_read("a zip archive with a password", "Unpack it first.")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, _ZSTANDARD):
            raise not_read("a zip archive with an unusual compression", "Unpack it first.")
        try:
            if entry.compress_type == _ZSTANDARD:
                return self._zstandard(entry)
            with self._zip.open(entry) as file:
                content = io.BytesIO()
                while content.write(file.read(_STEP_BYTES)):
                    yield 0.0
                return content.getvalue()
        except (
            zipfile.BadZipFile,
            zlib.error,
            struct.error,
            NotImplementedError,
            EOFError,
            OverflowError,
            ValueError,
        ):
            raise damaged("zip file") from None

    def _zstandard(self, entry: zipfile.ZipInfo) -> bytes:
        """An entry's bytes. zipfile stops after its first frame, and Inspect writes several."""
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd

        name_size, extra_size = struct.unpack_from("<HH", self.data, entry.header_offset + 26)
        start = entry.header_offset + 30 + name_size + extra_size
        try:
            with zstd.ZstdFile(io.BytesIO(self.data[start : start + entry.compress_size])) as file:
                content: bytes = file.read(entry.file_size + 1)
        except zstd.ZstdError:
            raise zipfile.BadZipFile from None
        if len(content) != entry.file_size or zlib.crc32(content) != entry.CRC:
            raise zipfile.BadZipFile
        return content


def is_hidden(path: str) -> bool:
    """Whether it is what a system or an editor leaves in a folder, such as Excel's lock file."""
    parts = [part for part in path.split("/") if part not in (".", "..")]
    return any(part.startswith((".", "~$", "__MACOSX", "Thumbs.db")) for part in parts)
