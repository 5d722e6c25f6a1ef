"""The parts of a list or an object that stands in one cell, each by its path."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from judgewise.base.labels import normalise
from judgewise.read.json.text import cell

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
_PLACE = re.compile(r"-?[0-9]{1,9}")


class NamedItem(NamedTuple):
    """An item of a list such as {"name": "tone", "score": 1}."""

    name: str
    rating: Any
    fields: dict[str, Any]

    def details(self) -> dict[str, Any]:
        """Its fields but for its name and its rating."""
        rated = next((key for key in _VALUE_KEYS if key in self.fields), None)
        return {k: v for k, v in self.fields.items() if k != rated and k not in _NAME_KEYS}


def part_at(value: Any, path: str, named: dict[int, dict[str, NamedItem]] | None = None) -> Any:
    """What the path (from its dot) leads to, or None. A list's items go by name or by place.

    Several calls on one value may share `named`, which keeps its lists' names.

    >>> [part_at([{"name": "Tone", "score": 4}], path) for path in (".tone", ".-1.name", ".1")]
    [4, 'Tone', None]
    """
    if not path:
        return value
    named = {} if named is None else named
    # A key may have dots of its own, so a step may end at any of them.
    end = 0
    while end < len(path) and isinstance(value, dict | list):
        end = path.find(".", end + 1) % (len(path) + 1)
        step, rest = path[1:end], path[end:]
        for part in _stepped(value, step, rest, named):
            if (found := part_at(part, rest, named)) is not None:
                return found
    return None


def _stepped(
    value: dict[str, Any] | list[Any], step: str, rest: str, named: dict[int, dict[str, NamedItem]]
) -> Iterator[Any]:
    if isinstance(value, dict):
        yield value.get(step)
        return
    if id(value) not in named:
        named[id(value)] = named_items(value)
    if item := named[id(value)].get(_spelling(step)):
        yield from (item.rating, item.fields) if rest else (item.rating,)
    if _PLACE.fullmatch(step) and -len(value) <= int(step) < len(value):
        yield value[int(step)]


def is_chat(items: list[Any]) -> bool:
    """Whether the list holds a conversation's messages."""
    return any(
        isinstance(item, dict)
        and (item.get("lc") == 1 or any(item.get(key) in _SPEAKERS for key in _SPEAKER_KEYS))
        and not item.keys() & {"label", "verdict", "decision", "score", "rating"}
        for item in items[:2]
    )


def named_items(items: list[Any]) -> dict[str, NamedItem]:
    """The items, if each has a name and a rating, by that name as a label would be cleaned.

    A name's second use is "a (2)".
    """
    if not items or not all(isinstance(item, dict) for item in items) or is_chat(items):
        return {}
    if not any(item.keys() & _VALUE_KEYS for item in items):
        return {}
    for key in _NAME_KEYS:
        names = [item.get(key) for item in items]
        if all(map(_is_name, names)):
            uses: Counter[str] = Counter()
            named = {}
            for name, item in zip(names, items, strict=True):
                # A number would pass for a place in the list.
                text = f"{key} {name}" if str(name).isdigit() else cell(name).strip().rstrip(".")
                uses[spelling := _spelling(text)] += 1
                text += f" ({uses[spelling]})" * (uses[spelling] > 1)
                named[_spelling(text)] = NamedItem(text, _rating(item), item)
            return named
    return {}


@lru_cache(maxsize=1024)
def _spelling(name: str) -> str:
    return normalise(name).text


def _is_name(value: Any) -> bool:
    return type(value) in (str, int) and 0 < len(str(value).strip()) <= _LONGEST_NAME


def _rating(item: dict[str, Any]) -> Any:
    """The item's verdict or score. One that stands in for a crash is not a rating."""
    if why := next(filter(None, map(item.get, _CRASH_KEYS)), None):
        return f"[ERROR] {cell(item.get('reason') if why is True else why)[:300]}".rstrip()
    return next((item[key] for key in _VALUE_KEYS if key in item), None)
