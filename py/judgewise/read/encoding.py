"""Bytes to text, in a known encoding."""

import codecs
import re

from judgewise.base.errors import InputError
from judgewise.base.notes import OnNames
from judgewise.read.table import Table

UTF_8 = "utf-8"
_STEP_BYTES = 64_000
_MARKS = re.compile(b"(?:" + codecs.BOM_UTF8 + b")*+")
_FENCE = re.compile(rb"\s*```[\w-]*[ \t]*(?=[\r\n])")


def is_utf8(data: bytes) -> bool:
    """Whether it decodes. In steps, since the text can take four times the bytes' memory."""
    decoder = codecs.getincrementaldecoder(UTF_8)()
    try:
        for start in range(0, len(data), _STEP_BYTES):
            decoder.decode(data[start : start + _STEP_BYTES])
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        return False
    return True


def as_utf8(data: bytes, encoding: str) -> bytes:
    """The text as UTF-8, in which every line break and separator is one byte."""
    if encoding == UTF_8 and is_utf8(data):
        return data
    try:
        return data.decode(encoding).encode()
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise InputError(
            f"Line {line} is not {encoding} text: the file has another encoding, or is damaged. "
            "Save it again in UTF-8.",
            flag_hint="Or name its encoding with --encoding.",
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f"“{encoding}” is not the name of a text encoding. "
            "Give one such as utf-8, utf-16, cp1252 or shift_jis."
        ) from None


def with_encoding_note(table: Table, encoding: str) -> Table:
    """The table, with a note if its text was in a code page, which a file does not declare."""
    name = codecs.lookup(encoding).name
    if name.startswith("utf"):
        return table
    note = OnNames("windows-1252" if name == "cp1252" else "encoding", [encoding])
    return table._replace(notes=[note, *table.notes])


def unwrapped(text: bytes) -> bytes:
    """The text without byte order marks, or a code fence around it."""
    text = _MARKS.sub(b"", text, count=1) if text.startswith(codecs.BOM_UTF8) else text
    if (fence := _FENCE.match(text)) and text.rstrip().endswith(b"```"):
        # Blank lines stand in for the fence, so that rows keep their numbers.
        return b"\n" * fence[0].count(b"\n") + text.rstrip()[fence.end() : -3]
    return text
