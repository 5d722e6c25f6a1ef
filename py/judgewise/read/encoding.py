"""Bytes to text, in the encodings that spreadsheets and shells write."""

import codecs
import re

from judgewise.base.errors import InputError

# Windows-1252, with its five unused bytes kept as they are.
_WINDOWS = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def narrowed(data: bytes) -> bytes:
    """UTF-16 and UTF-32 as UTF-8, so that every line break and separator is one byte."""
    encoding = _wide_encoding(data)
    if encoding is None:
        return data
    try:
        return data.decode(encoding).encode()
    except UnicodeError:
        raise InputError(
            f"The file starts as {encoding[:6].upper()} text, but is damaged or cut short. "
            "Save it again as CSV in UTF-8."
        ) from None


def text_start(data: bytes) -> int:
    """Where the text begins, after any byte order marks."""
    start = 0
    while data.startswith(codecs.BOM_UTF8, start) and start < 30:
        start += len(codecs.BOM_UTF8)
    return start


def decode(data: bytes) -> tuple[str, bool]:
    """The text, and whether any of it had to be read as Windows-1252."""
    try:
        return data.decode(), False
    except UnicodeDecodeError:
        pass
    if data.decode(errors="ignore").isascii():
        return codecs.charmap_decode(data, "strict", _WINDOWS)[0], True
    # Files joined end to end can mix the two, and a tick in UTF-8 must stay a tick.
    escaped = data.decode(errors="surrogateescape")
    return _STRAY_BYTE.sub(lambda stray: _WINDOWS[ord(stray[0]) - 0xDC00], escaped), True


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, Latin text shows in every other byte being zero.
    even, odd = data[0:2000:2], data[1:2000:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 and letters.count(0) <= len(letters) / 20:
            return encoding
    return None
