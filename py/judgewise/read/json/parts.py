"""The parts of a list or an object that stands in one cell, each by its path."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeAlias

from judgewise.base.labels import normalise
from judgewise.read.json.text import cell

# The first spelling of each item's name, by the name as a label would be cleaned.
Names: TypeAlias = dict[str, str]

# The keys that name an item of a list, by what it rates or else by who rated.
_NAME_KEYS = (
    *("name", "metric", "metric_name", "criterion", "aspect", "dimension", "key"),
    *("scorer", "grader", "evaluator", "judge", "judge_name", "judge_model", "annotator"),
    *("annotator_id", "rater", "rater_id", "reviewer", "user_id"),
)
# The keys that hold a named item's rating. A verdict comes before a score.
_VALUE_KEYS = (
    *("verdict", "passed", "pass", "success", "decision", "label", "value"),
    *("score", "rating", "grade"),
)
_CRASH_KEYS = ("error", "error_message", "exception", "scoring_failed")
_SPEAKER_KEYS = ("role", "from", "speaker", "type")
_SPEAKERS = ("system", "developer", "user", "human", "assistant", "ai", "gpt", "model", "tool")
_LONGEST_NAME = 80
_LONGEST_LIST = 20
_cleaned = lru_cache(maxsize=256)(normalise)


def paths_in(value: Any, names: Names | None) -> Iterator[tuple[str, Any, bool]]:
    """Each plain value's path (from its dot), the value, and whether it is a named rating.

    With no `names`, all items go by their place. Chats and long unnamed lists are passed over.
    """
    if isinstance(value, dict):
        entries = list(value.items())
    elif not isinstance(value, list):
        yield "", value, False
        return
    elif names is not None and (named := _named(value, names)):
        for name, item in named.items():
            for path, leaf, _ in paths_in(_rating(item), names):
                yield f".{name}{path}", leaf, True
        entries = [(name, _details(item)) for name, item in named.items()]
    else:
        entries = [] if len(value) > _LONGEST_LIST or is_chat(value) else list(enumerate(value))
    for key, part in entries:
        for path, leaf, is_rating in paths_in(part, names):
            yield f".{key}{path}", leaf, is_rating


def part_at(value: Any, path: str) -> Any:
    """What the path (from its dot) leads to, or None. A list's items go by name or by place."""
    if not path:
        return value
    if isinstance(value, dict):
        return next(
            (found for key in value if (found := _under(key, value[key], path)) is not None), None
        )
    if not isinstance(value, list):
        return None
    for name, item in _named(value, {}).items():
        if (found := _under(name, _rating(item), path)) is not None:
            return found
        if path != f".{name}" and (found := _under(name, item, path)) is not None:
            return found
    place = path[1:].partition(".")[0]
    if re.fullmatch(r"-?[0-9]{1,9}", place) and -len(value) <= int(place) < len(value):
        return _under(place, value[int(place)], path)
    return None


def is_chat(items: list[Any]) -> bool:
    """Whether the list holds a conversation's messages."""
    return any(
        isinstance(item, dict)
        and (item.get("lc") == 1 or any(item.get(key) in _SPEAKERS for key in _SPEAKER_KEYS))
        and not item.keys() & {"label", "verdict", "decision", "score", "rating"}
        for item in items[:2]
    )


def _under(key: str, value: Any, path: str) -> Any:
    # A key may have dots of its own, so the path is not split.
    rest = path.removeprefix(f".{key}")
    return part_at(value, rest) if rest != path and rest[:1] in ("", ".") else None


def _named(items: list[Any], spellings: Names) -> dict[str, dict[str, Any]]:
    """The items by their names, if each has a name and a rating. A name's second use is "a (2)"."""
    if not items or not all(isinstance(item, dict) for item in items) or is_chat(items):
        return {}
    if not any(item.keys() & _VALUE_KEYS for item in items):
        return {}
    for key in _NAME_KEYS:
        names = [item.get(key) for item in items]
        if all(_is_name(name) for name in names):
            uses: Counter[str] = Counter()
            named = {}
            for name, item in zip(names, items, strict=True):
                # A number would pass for a place in the list.
                text = f"{key} {name}" if str(name).isdigit() else cell(name).strip().rstrip(".")
                text = spellings.setdefault(_cleaned(text).text, text)
                uses[text] += 1
                named[text if uses[text] == 1 else f"{text} ({uses[text]})"] = item
            return named
    return {}


def _is_name(value: Any) -> bool:
    return type(value) in (str, int) and 0 < len(str(value).strip()) <= _LONGEST_NAME


def _rating(item: dict[str, Any]) -> Any:
    """The item's verdict or score. One that stands in for a crash is not a rating."""
    if why := next(filter(None, map(item.get, _CRASH_KEYS)), None):
        return f"[ERROR] {cell(item.get('reason') if why is True else why)[:300]}".rstrip()
    return next((item[key] for key in _VALUE_KEYS if key in item), None)


def _details(item: dict[str, Any]) -> dict[str, Any]:
    rated = next((key for key in _VALUE_KEYS if key in item), None)
    return {key: value for key, value in item.items() if key != rated and key not in _NAME_KEYS}
