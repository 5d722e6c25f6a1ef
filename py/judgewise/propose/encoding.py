"""Which encoding a text file seems to have."""

import re

from judgewise.base.notes import Doubt
from judgewise.read.encoding import UTF_8, as_utf8, is_utf8
from judgewise.read.foreign import not_a_table

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
# More code pages would spoil these: with cp1250, "niño" is read as "nińo".
_NARROW = ["cp1252", "cp932"]
_HEAD_BYTES = 4_000
_JAPANESE = re.compile("[ぁ-ヶ]|[一-龥]{2}")
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|[\xe2-\xe9\xf0][\x80-\xbf]{2}")
_CONTROLS = bytes([*range(9), *range(14, 26), 28, 29, 30])


def propose_encoding(data: bytes) -> tuple[str, bytes]:
    """The encoding, and the text as UTF-8."""
    is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff")) or _is_binary(data)
    if not is_wide and is_utf8(data):
        return UTF_8, data
    # Imported only here, as the page installs it on first use.
    from charset_normalizer import from_bytes

    candidates = _WIDE if is_wide else _NARROW
    matches = from_bytes(data, cp_isolation=candidates, threshold=0.5 if is_wide else 10)
    # Ids and labels tell it no language, and then it would read "it’s" as Japanese too.
    ranked = sorted(
        matches, key=lambda m: (not _JAPANESE.search(str(m)), m.chaos > 0.2, m.encoding)
    )
    best = matches.best() if is_wide else next(iter(ranked), None)
    if is_wide and not best:
        raise not_a_table("not text, or is cut short")
    encoding = best.encoding.replace("_", "-") if best else UTF_8
    return encoding, as_utf8(data, encoding)


def mixed_doubts(data: bytes, encoding: str) -> list[Doubt]:
    """Files joined end to end can hold both UTF-8 and Windows-1252, and no one encoding fits."""
    if encoding != "cp1252" or not _UTF8_LETTER.search(data):
        return []
    text = (
        "Part of this file seems to be UTF-8, and part is not. It is read as Windows-1252, so "
        "some letters may look wrong. If so, save all of it as UTF-8."
    )
    return [Doubt("encoding-unsure", text)]


def _is_binary(data: bytes) -> bool:
    head = data[:_HEAD_BYTES].rstrip(b"\0")
    return len(head) - len(head.translate(None, _CONTROLS)) > 2 + len(head) // 50
