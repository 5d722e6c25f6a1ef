"""Files that are not read, each named for what it is, with the way out."""

import re

from judgewise.base.errors import InputError

SAVE_AS_TABLE = "Open it in a spreadsheet and save it as .xlsx or CSV."
COPY_THE_TABLE = "Copy the table out of it and paste that, or export the rows as CSV."
_FROM_THE_SOURCE = "Export the rows as CSV from the program that shows them."
_UNPACK = "Unpack it first, and open the table that is inside."
_TO_CSV = "Load it where it was made and export it as CSV, as with `to_csv` in pandas."
_WITH_LABEL_NAMES = (
    f"{_TO_CSV} In a Hugging Face dataset, first turn each ClassLabel into its names with "
    "`dataset.features[column].int2str`, and -1 into an empty cell: it is stored as numbers, and "
    "0 may mean pass."
)

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SIGNATURES = (
    (_OLD_OFFICE, "an old Excel workbook (.xls) or another old Office file", SAVE_AS_TABLE),
    (rb"%PDF-", "a PDF", COPY_THE_TABLE),
    (rb"\x89PNG", "a PNG image", _FROM_THE_SOURCE),
    (rb"\xff\xd8\xff", "a JPEG image", _FROM_THE_SOURCE),
    (rb"GIF8[79]a", "a GIF image", _FROM_THE_SOURCE),
    (rb"RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0", "an image", _FROM_THE_SOURCE),
    (rb"\0...ftyp", "a photo or a video", _FROM_THE_SOURCE),
    (rb"PAR1[\0-\x08\x15]", "a Parquet file", _WITH_LABEL_NAMES),
    (rb"ARROW1\0|\xff\xff\xff\xff", "an Arrow file", _WITH_LABEL_NAMES),
    (rb"\x80[\x02-\x05]", "a Python pickle", _TO_CSV),
    (rb"SQLite format 3\0", "an SQLite database", "Export the rows that you need as CSV."),
    (rb"BZh[1-9]1AY", "a bzip2 archive", _UNPACK),
    (rb"\xfd7zXZ", "an xz archive", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard archive", _UNPACK),
    (rb"7z\xbc\xaf|Rar!\x1a|.{257}ustar[\0 ]", "an archive", _UNPACK),
    (rb"\{\\rtf", "a rich text document", COPY_THE_TABLE),
    (
        rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html|table|meta)\b",
        "a web page",
        COPY_THE_TABLE,
    ),
    (rb"(?:\xef\xbb\xbf)?\s*<(?:\?xml|svg)\b", "an XML file", SAVE_AS_TABLE),
    (
        rb"version https://git-lfs",
        "a Git LFS pointer to a file",
        "Fetch the file itself with `git lfs pull`.",
    ),
)
# Most files show in their first line that they are none of these.
_PLAIN_START = re.compile(rb'[\w" ]{1,60}[,;\t][ -~\t\r\n]*\Z')
_CONTROLS = bytes([*range(9), *range(14, 26), 28, 29, 30])


def not_read(what: str, way_out: str) -> InputError:
    return InputError(f"This is {what}, which Judgewise does not read. {way_out}")


def refuse_foreign(data: bytes) -> None:
    if _PLAIN_START.match(data[:300]):
        return
    if data.startswith(_OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise not_read("a workbook with a password", "Save a copy that has none.")
    for signature, what, way_out in _SIGNATURES:
        if re.match(signature, data[:1000], re.DOTALL):
            raise not_read(what, way_out)


def refuse_binary(head: bytes) -> None:
    text = head.rstrip(b"\0")
    if len(text) - len(text.translate(None, _CONTROLS)) > 2 + len(text) // 50:
        raise InputError(
            "This file is not text, and not of a kind that Judgewise knows. "
            "Give it CSV, JSON, JSON Lines or an .xlsx workbook."
        )
