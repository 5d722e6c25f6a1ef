"""The JSON objects in a reply, and their verdicts."""

import json
import re
from collections.abc import Container
from typing import Any

from judgewise.base.labels import FAIL, PASS
from judgewise.read.json.text import python_value, shallow
from judgewise.read.replies.mentions import is_mentioned
from judgewise.read.replies.words import Stated, as_label, sense

# The keys that are named for a verdict outrank the rest.
_VERDICT_KEYS = ("verdict", "final_verdict", "overall_verdict", "judgement", "judgment")
_OTHER_KEYS = (
    *("pass", "passed", "label", "decision", "result", "grade", "correct", "is_correct"),
    "winner",
)
_OBJECT_BEGINS = re.compile(r"\{\s*[\"']")
_CUT_SHORT = re.compile(r"\":\s*\"[^\"]*\Z")
_MOST_OBJECTS = 50
_DECODER = json.JSONDecoder(strict=False)


def split_objects(text: str) -> tuple[list[dict[str, Any]], str]:
    """The judge's own objects, with their keys in lower case, and the text around all objects."""
    if "{" not in text:
        return [], text
    if text.startswith("{'") and isinstance(printed := python_value(text), dict):
        return [_folded(printed)], ""
    objects: list[dict[str, Any]] = []
    prose: list[str] = []
    start = search_from = 0
    for _ in range(_MOST_OBJECTS):
        begins = _OBJECT_BEGINS.search(text, search_from)
        if not begins:
            break
        try:
            shallow(text[begins.start() :])
            item, end = _DECODER.raw_decode(text, begins.start())
        except ValueError:
            # Within an object that is cut short, a condition's verdict would pass for the whole.
            if '"conditions"' in text[begins.start() :]:
                return objects, "\n".join([*prose, text[start : begins.start()]])
            search_from = begins.end()
            continue
        if not is_mentioned(text, begins.start(), end):
            objects.append(_folded(item))
        prose.append(text[start : begins.start()])
        start = search_from = end
    return objects, "\n".join([*prose, _CUT_SHORT.sub("", text[start:])])


def object_verdicts(item: dict[str, Any], known: Container[str]) -> list[Stated]:
    labels = labels_under(item, _VERDICT_KEYS, known) or labels_under(item, _OTHER_KEYS, known)
    senses = {each for _, each in _condition_verdicts(item)}
    if FAIL in senses:
        labels.append(FAIL)
    elif not labels and senses == {PASS}:
        labels = [PASS]
    elif not labels and (inner := _wrapped(item)):
        return object_verdicts(inner, known)
    return [Stated(label, "json") for label in labels]


def labels_under(item: dict[str, Any], keys: tuple[str, ...], known: Container[str]) -> list[str]:
    values = [item[key] for key in keys if key in item]
    texts = (str(value) for value in values if isinstance(value, str | int | float))
    return [label for text in texts if (label := as_label(text, known))]


def _wrapped(item: dict[str, Any]) -> dict[str, Any]:
    """The object inside one such as {"evaluation": {...}}, or else an empty one."""
    only = next(iter(item.values())) if len(item) == 1 else None
    return _folded(only) if isinstance(only, dict) else {}


def failed_conditions(text: str) -> tuple[str, ...] | None:
    """The conditions that a reply fails, or None where it has no verdict for each."""
    if text.lstrip().startswith("["):
        text = f'{{"conditions": {text}}}'
    for item in split_objects(text)[0]:
        verdicts = _condition_verdicts(item)
        # A chat's messages are a list of objects too.
        if any(verdict in (PASS, FAIL) for _, verdict in verdicts):
            return tuple(name for name, verdict in verdicts if verdict == FAIL)
    return None


def _folded(item: dict[str, Any]) -> dict[str, Any]:
    return {key.casefold(): value for key, value in item.items()}


def _condition_verdicts(item: dict[str, Any]) -> list[tuple[str, str]]:
    listed = item.get("conditions")
    if isinstance(listed, dict):
        named = list(listed.items())
    elif isinstance(listed, list):
        named = [
            (entry.get("condition") or entry.get("name") or entry.get("id") or place, entry)
            for place, entry in enumerate(listed, start=1)
            if isinstance(entry, dict)
        ]
    else:
        return []
    verdicts = [
        (name, entry.get("verdict", entry.get("pass")) if isinstance(entry, dict) else entry)
        for name, entry in named
    ]
    return [(str(name)[:200], sense(str(verdict)[:60])) for name, verdict in verdicts]
