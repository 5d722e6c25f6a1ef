"""Which paths into cells are worth a column: those to short values, and to reasons beside them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from judgewise.base import limits
from judgewise.base.jobs import Job
from judgewise.propose.names import suggested_role, words
from judgewise.read.cells import kind
from judgewise.read.json.parts import NamedItem, is_chat, named_items
from judgewise.read.json.text import cell, clean, held_value
from judgewise.read.replies import read_reply
from judgewise.read.table import Table

_MOST_PARTS = 100
_LONGEST_LIST = 20
_LOOKED_AT = 50


def propose_parts(table: Table) -> Job[list[str]]:
    """Paths such as "judgments.0.decision", for `shape.parts.with_parts`."""
    sample = table.rows.sample()
    paths: list[str] = []
    for at, column in enumerate(table.columns):
        cells = [row[at] for row in sample if row[at].startswith(("[", "{"))]
        if column.declared_role in (None, "human") and (values := (yield from _held(cells))):
            found = dict(islice(_leaves(column.name, values), _MOST_PARTS))
            short = [path for path, is_short in found.items() if is_short]
            # A reply that holds only its verdict is read as it stands.
            is_reply = len(short) == 1 and cells[0][0] == "{" and read_reply(cells[0]).label
            if short and not (is_reply and suggested_role(column.name) != "human"):
                paths += map(clean, found)
    own = {column.name.casefold() for column in table.columns}
    room = max(limits.COLUMNS - len(table.columns), 0)
    return [path for path in dict.fromkeys(paths) if path.casefold() not in own][:room]


def _held(cells: Sequence[str]) -> Job[list[Any]]:
    """The lists and objects in these cells, unless they are chats or each wrap one value."""
    values = []
    for count, text in enumerate(cells, 1):
        if (value := held_value(text)) is not None:
            if isinstance(value, list) and is_chat(value):
                return []
            values.append(value)
        if count % _LOOKED_AT == 0:
            yield 1.0
    # A list of one plain value, as in "[[4]]", is read as that value.
    has_parts = any(isinstance(v, dict) or len(v) > 1 or dict in map(type, v) for v in values)
    return values if has_parts else []


def _leaves(path: str, values: Sequence[Any]) -> Iterator[tuple[str, bool]]:
    """Each path below this one that is worth a column, and whether it is short or a reason."""
    plain = [value for value in values if isinstance(value, str | int | float)][:_LOOKED_AT]
    named = suggested_role(path.rpartition(".")[2])
    if plain and named == "reason":
        yield path, False
    elif plain and (named in ("human", "judge", "rating") or _are_short(plain)):
        yield path, True
    objects = [value for value in values if isinstance(value, dict)]
    lists = [value for value in values if isinstance(value, list) and value]
    for key, parts in (_by_key(objects) | _by_item(path, lists)).items():
        yield from _leaves(f"{path}.{key}", parts)


def _are_short(values: Sequence[Any]) -> bool:
    return 2 * sum(kind(cell(value)) == "prose" for value in values) <= len(values)


def _by_key(objects: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    found = defaultdict(list)
    for each in objects:
        for key, value in each.items():
            found[key].append(value)
    return found


def _by_item(path: str, lists: Sequence[list[Any]]) -> dict[str, list[Any]]:
    """The lists' items by their names, or else by their places if those mean the same in all."""
    if not lists or any(map(is_chat, lists)):
        return {}
    named: dict[str, list[NamedItem]] = _by_key(list(map(named_items, lists)))
    # A crowd has too many names.
    if 0 < len(named) <= limits.LABELS:
        return {
            items[0].name: [part for item in items for part in (item.rating, item.details())]
            for items in named.values()
        }
    ((_, usual),) = Counter(map(len, lists)).most_common(1)
    # Lists of uneven length have an item for each claim or the like, which a star makes a row of.
    if 4 * usual < 3 * len(lists) and not (named or _lists_people(path)):
        return {}
    short = (items for items in lists if len(items) <= _LONGEST_LIST)
    return _by_key([{str(at): item for at, item in enumerate(items)} for items in short])


def _lists_people(path: str) -> bool:
    last = "".join(words(path)[-1:]).removesuffix("s")
    return suggested_role(last) in ("human", "rater") or last == "vote"
