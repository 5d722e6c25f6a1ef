"""What a column's name suggests about its role. Only `propose/` and tools' readers ask."""

import json
import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal, TypeAlias

from judgewise.base.package_files import package_file

Named: TypeAlias = Literal["human", "judge", "id", "count", "rater", "reason", "text", "rating"]


@cache
def group(*names: str) -> frozenset[str]:
    """The words of some groups in `vocabulary.json`."""
    return frozenset(word for name in names for word in _vocabulary()[name].split())


@cache
def _vocabulary() -> dict[str, str]:
    groups: dict[str, str] = json.loads(package_file("propose/vocabulary.json"))
    return groups


HUMAN_WORDS = group("usual human", "likely human")
JUDGE_WORDS = group("usual judge", "likely judge", "model")
# Words that say "a rating" without saying whose.
RATING_WORDS = group("rating", "filler")

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
# A model's setting, as in "gpt-5 (reasoning=low)", which names no column of reasons.
_EFFORT = re.compile(r"reasoning(?:.effort)? ?[=:] ?(?=low|medium|high)", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+|\d+")


def words(name: str) -> list[str]:
    """A name's words in lower case, however they were joined.

    >>> words("LLM_judgeScore2")
    ['llm', 'judge', 'score', '2']
    """
    return list(_words(name[:200]))


@lru_cache(4096)
def _words(name: str) -> tuple[str, ...]:
    spaced = _CAMEL_HUMP.sub(" ", unicodedata.normalize("NFKC", name))
    return tuple(_WORD.findall(spaced.casefold()))


def suggested_role(name: str) -> Named | None:
    """The role that a name points to. The column's values may still rule it out."""
    parts = words(_EFFORT.sub("", name[:200]))
    if not parts:
        return None
    whole, present = " ".join(parts), set(parts)
    if whole in group("id") or parts[-1] == "id":
        return "id"
    if whole in group("count"):
        return "count"
    if whole in group("who"):
        return "rater"
    if present & group("reason"):
        return "reason"
    if parts[-1] in group("text") and "judge" not in present:
        return "text"
    return _whose_rating(parts)


def _whose_rating(parts: list[str]) -> Named | None:
    present = set(parts)
    by_person, by_judge = bool(present & HUMAN_WORDS), bool(present & JUDGE_WORDS)
    if by_person and by_judge:
        # "human_eval" is the person's, and "judge_true" the judge's.
        return "human" if "human" in present else "judge" if "judge" in present else "rating"
    if by_person or by_judge:
        return "human" if by_person else "judge"
    return "rating" if parts[-1] in group("rating") else None
