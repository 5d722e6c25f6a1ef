"""The ways in which one record may hold several rated things, each as patterns with a star."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from judgewise.propose.clues import Strength, clue, has_word, named
from judgewise.propose.draft import RecipeDraft, as_list, is_settled
from judgewise.propose.meanings import holds_sets
from judgewise.read.cells import is_rating
from judgewise.read.json.layouts import lists_records
from judgewise.read.json.parts import is_chat
from judgewise.read.json.text import cell, flatten, held_value
from judgewise.recipe.choices import SourceChoices
from judgewise.recipe.recipe import STAR
from judgewise.shape.dataset import Dataset, Part
from judgewise.shape.each import is_pattern, star_in
from judgewise.shape.profiles import Profile, UnknownColumnError, found_in

# Patterns, each with the columns that it matches.
_Matched: TypeAlias = dict[str, list[Profile]]

_RECORDS_LOOKED_AT = 50
_MOST_PATTERNS = 40
_MOST_OFFERS = 8
_MOST_STEPS = 8


class EachOffer(NamedTuple):
    title: str
    patterns: list[str]
    # Whether it is proposed, and not only offered.
    likely: bool


def each_offers(part: Part) -> list[EachOffer]:
    """The likeliest first."""
    found = [*_in_lists(part), *_in_names(part.columns)]
    return sorted(found, key=lambda offer: not offer.likely)[:_MOST_OFFERS]


def _in_lists(part: Part) -> Iterator[EachOffer]:
    """Lists of ratings go together if they grow and shrink together."""
    sample = part.table.rows.sample()[:_RECORDS_LOOKED_AT]
    alike: defaultdict[tuple[int, ...], dict[Profile, list[Any]]] = defaultdict(dict)
    for column in (
        c for c in part.columns if c.declared_role in (None, "human") and c.within is None
    ):
        cells = [row[column.at] for row in sample]
        if STAR not in column.name and any(text[:1] == "[" for text in cells):
            held = [_items(text) for text in cells]
            if not any(map(is_chat, held)) and max(map(len, held)) > 1:
                alike[(*map(len, held),)][column] = [item for own in held for item in own]
    alone = Dataset(part.table, part.columns, [part], ())
    sides = {clue(c.name).side for c in part.columns if c.could_rate and _is_whole(c, part)}
    for lengths, lists in alike.items():
        leaves = {p: own for c, items in lists.items() for p, own in _leaves(c.name, items).items()}
        rated = [pattern for pattern, cells in leaves.items() if _rates(pattern, cells)]
        varies = len({*lengths} - {0}) > 1 and not any(holds_sets(alone, c) for c in lists)
        has_sides = not sides - {None} or {clue(p).side for p in rated} >= {"human", "judge"}
        patterns = sorted(leaves, key=lambda pattern: pattern not in rated)[:_MOST_PATTERNS]
        title = f"item of {', '.join(column.name for column in list(lists)[:3])}"
        if patterns:
            yield EachOffer(title, patterns, bool(rated) and varies and has_sides)
        for column, items in lists.items():
            yield from _in_inner_lists(column.name, items, patterns)


def _in_inner_lists(path: str, items: Sequence[Any], outer: Sequence[str]) -> Iterator[EachOffer]:
    """Each list of records inside the items, with the patterns of what stands around it."""
    inner: defaultdict[str, list[Any]] = defaultdict(list)
    for item in (item for item in items if isinstance(item, dict)):
        for key, value in item.items():
            if lists_records(value) and not is_chat(value) and STAR not in key:
                inner[f"{path}.{STAR}.{key}"] += value
    for name, own in inner.items():
        patterns = [*_leaves(name, own), *(pattern for pattern in outer if pattern != name)]
        if patterns:
            yield EachOffer(f"item of {name}", patterns[:_MOST_PATTERNS], likely=False)
        yield from _in_inner_lists(name, own, patterns)


def _is_whole(column: Profile, part: Part) -> bool:
    """Whether it is a column of its own, or a named item of a list."""
    return column.within is None or not re.search(r"\.\d+(\.|$)", column.name)


def _items(text: str) -> list[Any]:
    value = held_value(text)
    return value if isinstance(value, list) else [text] if text else []


def _leaves(holder: str, items: Sequence[Any]) -> dict[str, list[str]]:
    found: defaultdict[str, list[str]] = defaultdict(list)
    for item in items:
        leaves = flatten(item) if isinstance(item, dict) else {"": cell(item)}
        for path, text in leaves.items():
            if text and STAR not in path:
                found[f"{holder}.{STAR}{'.' * bool(path)}{path}"].append(text)
    return found


def _rates(pattern: str, cells: Sequence[str]) -> bool:
    few = len({*cells}) <= 11 and 2 * sum(map(is_rating, cells)) > len(cells)
    return few and not pattern.lower().endswith("id") and not has_word(pattern, "about a rating")


def _in_names(columns: Sequence[Profile]) -> list[EachOffer]:
    """Patterns go together if their stars stand for the same parts of names."""
    matches: defaultdict[str, dict[str, Profile]] = defaultdict(dict)
    for column in (c for c in columns if STAR not in c.name and not c.declared_role):
        steps = re.split(r"([._ -])", column.name)[: 2 * _MOST_STEPS]
        for start in range(0, len(steps), 2):
            for end in range(start + 1, len(steps) + 1, 2):
                before, part = "".join(steps[:start]), "".join(steps[start:end])
                after = column.name[len(before + part) :]
                if part and (before or after):
                    matches[before + STAR + after][part] = column
    alike: defaultdict[frozenset[str], _Matched] = defaultdict(dict)
    for pattern, found in matches.items():
        if len(found) > 1 and not any(clue(part).strength >= Strength.EXACT for part in found):
            alike[frozenset(found)][pattern] = [*found.values()]
    offers = []
    for parts, patterns in alike.items():
        rated = [p for p, own in patterns.items() if all(c.could_rate for c in own)]
        # An output's text beside each pair of ratings is a sign that they are systems.
        has_texts = any(named(own[0]) == "text" and p not in rated for p, own in patterns.items())
        has_sides = {clue(pattern).side for pattern in rated} >= {"human", "judge"}
        if rated:
            title = f"of {', '.join(sorted(parts)[:3])}{'…' * (len(parts) > 3)}"
            every = _with_partial(parts, patterns, alike)[:_MOST_PATTERNS]
            offers.append((len(parts), EachOffer(title, every, has_sides and has_texts)))
    # First the way that gathers most columns into fewest. One pattern alone pairs nothing.
    offers.sort(key=lambda both: (1 - both[0]) * (len(both[1].patterns) - 1))
    return [offer for _, offer in offers]


def _with_partial(
    parts: frozenset[str], patterns: _Matched, alike: Mapping[frozenset[str], _Matched]
) -> list[str]:
    """The patterns, and those that lack some of the parts, as a rater may have skipped a system."""
    found, used = [*patterns], {column for own in patterns.values() for column in own}
    for others in (alike[fewer] for fewer in alike if fewer < parts):
        for pattern, columns in others.items():
            if used.isdisjoint(columns):
                found.append(pattern)
                used.update(columns)
    return found


def propose_patterns(
    draft: RecipeDraft, part: Part, given: SourceChoices, asked: Sequence[str]
) -> list[str]:
    """A source's patterns. `asked` are the names with a star in the user's choices."""
    own = []
    for pattern in given.get("each", ()):
        if star_in(part.columns, pattern):
            own.append(pattern)
        else:
            draft.lost(pattern, UnknownColumnError(pattern, part.columns))
    # Beside other files, a name with stars side by side may be one of their columns.
    usable = [name for name in asked if is_pattern(name) or not draft.entries[1:]]
    starred = [name for name in usable if star_in(part.columns, name)]
    if "each" in given or is_settled(given):
        return list(dict.fromkeys([*own, *starred]))
    sides = [name for side in ("human", "judge") for name in as_list(draft.choices.get(side))]
    if not starred and (
        any(found_in(part.columns, name) for name in sides) or given.get("columns")
    ):
        return []
    offers = each_offers(part)
    if starred:
        # What stands beside the items comes along, so that their text can be read.
        beside = next((offer.patterns for offer in offers if {*starred} & {*offer.patterns}), [])
        holders = {pattern.partition(STAR)[0] for pattern in starred}
        return list(
            dict.fromkeys([*starred, *(p for p in beside if p.partition(STAR)[0] in holders)])
        )
    if not offers or not offers[0].likely or any(c.declared_role == "judge" for c in part.columns):
        return []
    draft.doubt("each", f"Should there be one row for each {offers[0].title}?")
    return offers[0].patterns
