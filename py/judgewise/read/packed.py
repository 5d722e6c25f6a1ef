"""gzip and zip, unpacked within the limit."""

import io
import zlib

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.read import bounds
from judgewise.read.archive import Archive, damaged
from judgewise.read.foreign import COPY_THE_TABLE, SAVE_AS_TABLE, not_read
from judgewise.read.remarks import first_few
from judgewise.read.table import Table

_CHUNK_BYTES = 4_000_000
_OTHER_DOCUMENTS = (
    ("xl/workbook.bin", "a binary Excel workbook (.xlsb)", SAVE_AS_TABLE),
    ("content.xml", "an OpenDocument file, such as an .ods spreadsheet", SAVE_AS_TABLE),
    ("Index/Document.iwa", "an Apple Numbers file", "In Numbers, export it to Excel or CSV."),
    ("word/document.xml", "a Word document", COPY_THE_TABLE),
    ("ppt/presentation.xml", "a PowerPoint presentation", COPY_THE_TABLE),
)


def read_packed(
    data: bytes, header: bool | None, sheet: str | None, totals: bool
) -> Job[Table | bytes]:
    """The table of a workbook or an Inspect log, or else the bytes of the one file inside."""
    if data.startswith(b"\x1f\x8b"):
        return (yield from _gunzipped(data))
    archive = Archive(data)
    for name, what, way_out in _OTHER_DOCUMENTS:
        if name in archive.names:
            raise not_read(what, way_out)
    if "[Content_Types].xml" in archive.names:
        from judgewise.read.workbook import read_workbook

        bounds.check_unpacked(archive.unpacked_size)
        return (yield from read_workbook(data, header, sheet, totals))
    if "header.json" in archive.names or "_journal/start.json" in archive.names:
        from judgewise.read.tools.inspect_log import read_eval_archive

        return (yield from read_eval_archive(archive))
    files = [name for name in archive.names if not _is_clutter(name)]
    if len(files) != 1:
        held = f"{len(files):,} files ({first_few(files)})" if files else "no file"
        raise InputError(f"This zip archive holds {held}. Unpack it and open the table itself.")
    return (yield from archive.unpack(files[0]))


def _gunzipped(data: bytes) -> Job[bytes]:
    # The size at the end is that of the last part only, and in a file cut short it is noise.
    # So the first pass keeps no more than it claims, and measures the rest.
    claimed = int.from_bytes(data[-4:], "little")
    if claimed <= len(data) * 1_100 and claimed > len(data) * 50:
        bounds.check_unpacked(claimed)
    size, content = yield from _inflated(data, keep=claimed if bounds.fits_unpacked(claimed) else 0)
    if size > len(content):
        _, content = yield from _inflated(data, keep=size)
    return content


def _inflated(data: bytes, keep: int) -> Job[tuple[int, bytes]]:
    import gzip

    source, kept, size = io.BytesIO(data), io.BytesIO(), 0
    try:
        with gzip.GzipFile(fileobj=source) as file:
            while chunk := file.read(_CHUNK_BYTES):
                size += len(chunk)
                bounds.check_unpacked(size)
                if size <= keep:
                    kept.write(chunk)
                yield 0.0
    except (OSError, EOFError, zlib.error):
        raise damaged("gzip file") from None
    return size, kept.getvalue()


def _is_clutter(name: str) -> bool:
    return name.endswith("/") or name.startswith("__MACOSX/") or name.split("/")[-1][:1] == "."
