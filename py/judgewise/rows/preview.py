"""The few words by which a row is known in a list, and the words by which it is found."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from judgewise.read.json.text import python_value, shallow

_LENGTH = 160
_SPEAKERS = ("role", "from", "type")
_ASKERS = ("user", "human")
_BODIES = ("content", "parts", "value", "text", "data", "kwargs")
# JSON inside JSON doubles the backslashes.
_ESCAPES = re.compile(r"(?:\\{1,4}u[0-9a-fA-F]{4})+")


def preview(texts: Iterable[str]) -> str:
    """The start of the first text. Of a conversation, the user's first words.

    >>> preview(['[{"role": "system", "content": "Be kind"}, {"content": "Hi", "role": "user"}]'])
    'Hi'
    """
    words = ""
    for text in texts:
        value = _value(text.strip())
        asked = next(_questions(value), None)
        start = next(filter(str.strip, _strings(value if asked is None else asked)), "")
        words += (" · " if words else "") + " ".join(start[:_LENGTH].split())
        if len(words) >= _LENGTH or asked is not None:
            break
    return words[:_LENGTH]


def holds_words(texts: Iterable[str], words: Iterable[str]) -> bool:
    """Whether each casefolded word is in some text, even as JSON escapes it."""

    def unescaped(found: re.Match[str]) -> str:
        return bytes.fromhex(re.sub(r"[\\u]", "", found[0])).decode("utf-16-be", "replace")

    whole = "\n".join(texts)
    whole = (_ESCAPES.sub(unescaped, whole) if "\\u" in whole else whole).casefold()
    return all(word in whole for word in words)


def _value(text: str) -> Any:
    if not text.startswith(("[", "{")):
        return text
    try:
        return json.loads(shallow(text))
    except ValueError:
        return python_value(text) or text


def _walk(value: Any) -> Iterator[Any]:
    waiting = [value]
    while waiting:
        yield (value := waiting.pop())
        if isinstance(value, dict):
            waiting += reversed([value[key] for key in _BODIES if key in value] or value.values())
        elif isinstance(value, list):
            waiting += reversed(value)


def _strings(value: Any) -> Iterator[str]:
    return (found for found in _walk(value) if isinstance(found, str))


def _questions(value: Any) -> Iterator[Any]:
    for found in _walk(value):
        if isinstance(found, dict) and any(found.get(k) in _ASKERS for k in _SPEAKERS):
            yield found
