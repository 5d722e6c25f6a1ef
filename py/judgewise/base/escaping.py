"""Users' text, made to stay text wherever it is written."""

import html
import re
import shlex
from collections.abc import Iterable

# Control characters, and the marks that reorder a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_AUTOLINK = re.compile(r"(?<=@)(?=\w)|(?<=:)(?=//|\w+:)|(?<=www)(?=\.)|(?<=#)(?=\d)")


def one_line(text: str) -> str:
    """The text on one line, with no escape sequence that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))


def shell_line(words: Iterable[str]) -> str:
    """A command that is safe to show and to paste: control characters are spelt as $'\\x1b'."""
    # shlex has put each inside single quotes, which close before it and open again after it.
    return _UNPRINTABLE.sub(lambda found: f"'$'{_as_bytes(found[0])}''", shlex.join(words))


def _as_bytes(character: str) -> str:
    return "".join(f"\\x{byte:02x}" for byte in character.encode(errors="surrogatepass"))


def markdown_text(text: str) -> str:
    """The text escaped so that it makes no markup, nor a link or mention on GitHub."""
    line = one_line(text)
    escaped = re.sub(r"[\\`*_\[\]|~$#]|^[-+=]", r"\\\g<0>", line)
    escaped = re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped)
    escaped = html.escape(escaped, quote=False)
    return _AUTOLINK.sub("&#8288;", escaped)


def spreadsheet_cell(text: str) -> str:
    """The cell, with an apostrophe before it if a spreadsheet would run it as a formula."""
    runs = text.lstrip()[:1] in tuple("=+-@＝＋－＠") or text[:1] in ("\t", "\r")
    return f"'{text}" if runs and not re.fullmatch(r"-?[0-9.]+", text) else text
