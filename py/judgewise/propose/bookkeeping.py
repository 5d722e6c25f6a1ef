"""Which of a calculator's unknown fields are no mistake."""

from functools import lru_cache

from judgewise.propose.names import group, suggested_role, words


@lru_cache(maxsize=1024)
def describes(key: str) -> bool:
    """Whether a field's name shows it to be bookkeeping, such as an id, a date or a note."""
    is_usual = suggested_role(key) in ("id", "text", "reason")
    return is_usual or not group("bookkeeping").isdisjoint(words(key))
