"""What a name says about who rated, and what. The words are in `vocabulary.json`."""

import re
from collections.abc import Set
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from judgewise.propose.names import Named, group, suggested_role, words
from judgewise.recipe.recipe import Side
from judgewise.shape.profiles import Profile


class Strength(IntEnum):
    NONE = 0
    # "reviewer", "model_score"
    LIKELY = 1
    # "gold_label", "gpt4"
    USUAL = 2
    # "human", "judge"
    EXACT = 3
    # The file's format says so.
    DECLARED = 4


class Clue(NamedTuple):
    side: Side | None
    strength: Strength
    # The words that say neither who rated nor that it is a rating: a criterion, or a rater's name.
    topic: tuple[str, ...]
    # Those of them that stand beside the side's word, and not in an object that holds it.
    own: tuple[str, ...]


def has_word(name: str, *groups: str) -> bool:
    return not group(*groups).isdisjoint(words(name))


def is_called(column: Profile, *names: str) -> bool:
    """Whether it has one of the `names`, which are in lower case with spaces between words."""
    return " ".join(words(column.stem)) in names


def named(column: Profile) -> Named | None:
    return suggested_role(column.stem)


def numbers_rows(column: Profile) -> bool:
    """Whether it counts the rows. A few grades may run 1, 2, 3 by chance."""
    is_index = (
        column.unique
        and column.content_type == "numbers"
        and is_called(column, *group("row number"))
    )
    return is_index or column.counted > (10 if named(column) else 2)


def names_rows(column: Profile) -> bool:
    return column.declared_role in ("id", "item") or (
        named(column) == "id" and column.declared_role is None
    )


@lru_cache(4096)
def clue(name: str) -> Clue:
    """
    >>> clue("metadata.human_rule_1")
    Clue(side='human', strength=<Strength.USUAL: 2>, topic=('metadata', 'rule1'), own=('rule1',))
    """
    said, steps = words(name), name.split(".")
    # "DeepSeek" is one word.
    said = [
        a + b if a + b in group("model") else a for a, b in zip(said, [*said[1:], ""], strict=False)
    ]
    last = [word for word in words(steps[-1]) if word != "value"]
    person = _strength(
        said, last == ["human"], group("usual human"), group("likely human", "maybe human")
    )
    judge = _strength(said, last == ["judge"], group("usual judge", "model"), group("likely judge"))
    if said in (["y", "true"], ["true", "label"]):
        person = Strength.USUAL
    side: Side | None = None if person == judge else "human" if person > judge else "judge"
    strength = max(person, judge) if side else Strength.NONE
    # "gold_judge" may be either, and a place in a list is no rater.
    if min(person, judge) >= Strength.USUAL or re.search(r"\D\.\d+(\.|$)", name):
        strength = min(strength, Strength.LIKELY)
    first = next((at for at, step in enumerate(steps) if _sides_words() & {*words(step)}), 0)
    return Clue(side, strength, _topic(said), _topic(words(".".join(steps[first:]))))


def _strength(said: list[str], is_exact: bool, usual: Set[str], likely: Set[str]) -> Strength:
    if is_exact:
        return Strength.EXACT
    return Strength(2 if usual & {*said} else 1 if likely & {*said} else 0)


def _sides_words() -> frozenset[str]:
    return group(
        "usual human", "likely human", "maybe human", "usual judge", "likely judge", "model"
    )


def _topic(said: list[str]) -> tuple[str, ...]:
    """A number belongs to the word before it: `rule1` is a criterion, and `annotator1` is not."""
    spent = _sides_words() | group("rating", "filler")
    topic: list[str] = []
    for before, word in zip(["by", *said], said, strict=False):
        if not word.isdecimal():
            topic += [] if word in spent else [word]
        elif before not in spent and topic and not before.isdecimal():
            topic[-1] += word
    return tuple(topic)
