"""Turns bytes into text that an HTML file can hold. js/engine/decode.js turns it back.

Six bytes become seven ASCII characters, in base 116. That, in place of base 64, and Zstandard, in
place of gzip, take a quarter off the file.
"""

import gzip
import sys

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# A whole number of seven-character groups.
_PIECE_CHARACTERS = 7 * 36_000
# All of ASCII but what a parser, an editor or a terminal would act on.
_DIGITS = [bytes([code]) for code in range(128) if code not in b"\0\t\n\v\f\r\x1a\x1b &<\x7f"]
_PAIRS = [first + second for first in _DIGITS for second in _DIGITS]


def for_page(content: bytes) -> bytes:
    """With gzip, which the browser itself unpacks."""
    return _as_text(gzip.compress(content, mtime=0))


def for_worker(content: bytes) -> bytes:
    options: dict[int, int] = {
        zstd.CompressionParameter.compression_level: 19,
        # The whole of the largest asset, so that its end can repeat its start.
        zstd.CompressionParameter.window_log: 25,
        zstd.CompressionParameter.checksum_flag: 1,
    }
    return _as_text(zstd.compress(content, options=options))


def pieces(text: bytes) -> list[str]:
    """Short runs, so that the page can decode one while the next arrives."""
    whole = text.decode()
    return [whole[at : at + _PIECE_CHARACTERS] for at in range(0, len(whole), _PIECE_CHARACTERS)]


def _as_text(content: bytes) -> bytes:
    """The last byte of the padding says how long the padding is."""
    padding = 6 - len(content) % 6
    padded = content + bytes([padding]) * padding
    one, two, three = (len(_PAIRS) ** power for power in (1, 2, 3))
    groups = (int.from_bytes(padded[at : at + 6]) for at in range(0, len(padded), 6))
    return b"".join(
        _DIGITS[n // three] + _PAIRS[n // two % one] + _PAIRS[n // one % one] + _PAIRS[n % one]
        for n in groups
    )
