"""What one cell says, with no context. The twin of `js/labels.js`."""

import json
import re
import unicodedata
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from judgewise.base.package_files import package_file

PASS = "pass"
FAIL = "fail"
# These mean what they say, whatever their column is called.
PLAIN_VERDICTS = frozenset({"pass", "passed", "fail", "failed", "good", "bad", "correct"})

# A "gap" word (None, NA) is missing beside pass and fail, and a label elsewhere.
Meaning: TypeAlias = Literal["pass", "fail", "missing", "gap", "other"]

TERMINAL_COLOUR = re.compile("\x1b\\[[0-9;]*m")
# Those, control characters, soft hyphens, zero-width and direction marks, emoji selectors and
# skin tones.
_INVISIBLE = re.compile(
    f"{TERMINAL_COLOUR.pattern}|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u00ad\u200b-\u200f"
    "\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff\U0001f3fb-\U0001f3ff]"
)
_QUOTES = "\"'“”„«»"
_WRAPPING = f" {_QUOTES}*_`"
_CLOSING = f"{_WRAPPING}.,;:!?。"
_DECIMAL = re.compile(r"([+-]?)([0-9]*)(?:[.,]([0-9]+))?(?:e([+-]?[0-9]{1,2}))?")
_NUMBER = re.compile(r"([+-]?(?:[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+)(?:e[+-]?[0-9]+)?) ?(%?)")
_CRASH = re.compile(
    r"\s*(?:\[error\]|(?:(?-i:[\w.]{1,60}(?=E)))?(?:error|exception):|traceback \(most recent)",
    re.I,
)
# An exponent is written out only in a mantissa's usual forms, since "3e10" may be a hash.
_ONE_DIGIT_MANTISSA = re.compile(r"[+-]?[0-9](?:[.,][0-9]+e|e[+-])")
# No grade is this large, and its powers would overflow.
_LARGEST = 1e50


class NormalisedLabel(NamedTuple):
    text: str
    meaning: Meaning


def normalise(text: str) -> NormalisedLabel:
    """The cell's cleaned text, and what the vocabulary says of it as a whole.

    >>> normalise("**Not correct.**")
    NormalisedLabel(text='not correct', meaning='fail')
    """
    # Folding leaves Cherokee in capitals, where the twin does not.
    folded = unicodedata.normalize("NFKC", text).casefold().lower()
    plain = folded.replace("’", "'").replace("‘", "'").replace("−", "-").replace("ı", "i")
    spaced = " ".join(
        (plain if plain.isprintable() and plain.isascii() else _INVISIBLE.sub("", plain)).split()
    )
    # A cell of marks alone, such as "?" or "***", is a label as it stands.
    cleaned = spaced.lstrip(_WRAPPING).rstrip(_CLOSING) or spaced.strip(f" {_QUOTES}")
    cleaned = _plain_decimal(cleaned)
    return NormalisedLabel(cleaned, _vocabulary().get(cleaned.replace("_", " "), "other"))


def number(cleaned: str) -> float | None:
    """The number that a cleaned cell spells, if any. "85%" is 0.85."""
    match = _NUMBER.fullmatch(cleaned)
    if not match:
        return None
    value = float(match[1].replace(",", ".")) / (100 if match[2] else 1)
    return value if abs(value) < _LARGEST else None


def is_crash(cell: str) -> bool:
    """Whether a judge's cell is an error message, in which no word is a verdict."""
    return _CRASH.match(cell) is not None


def _plain_decimal(text: str) -> str:
    match = _DECIMAL.fullmatch(text)
    if not match or not (match[2] or match[3]):
        return text
    whole, fraction = match[2], match[3] or ""
    if match[4]:
        if not _ONE_DIGIT_MANTISSA.match(text):
            return text
        shift = int(match[4])
        padded, point = "0" * -shift + whole + fraction + "0" * shift, 1 + max(shift, 0)
        whole, fraction = padded[:point], padded[point:]
    whole, fraction = whole.lstrip("0") or "0", fraction.rstrip("0")
    digits = f"{whole}.{fraction}" if fraction else whole
    return f"-{digits}" if match[1] == "-" and digits != "0" else digits


@cache
def _vocabulary() -> dict[str, Meaning]:
    words: dict[Meaning, list[str]] = json.loads(package_file("base/vocabulary.json"))
    return {word: meaning for meaning, group in words.items() for word in group}
