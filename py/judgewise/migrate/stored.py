"""One source's choices as 1.1 stored them: the user's own, with its guesses beside them as `kept`.

`kept` has `sheet`, `header`, `stack`, the column that the source was joined on as `id`, and the
role of each column that the user gave none. Between them they name every column that 1.1 ended
up with, and so show what it had skipped, pivoted and joined on.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias, cast

from judgewise.base.errors import InputError
from judgewise.recipe.choices import Choices, checked

Stored: TypeAlias = Mapping[str, Any]


def has_kept(choices: object) -> bool:
    sources = choices.get("sources") if isinstance(choices, dict) else None
    return isinstance(sources, list) and any(isinstance(s, dict) and "kept" in s for s in sources)


def parted(choices: Any) -> tuple[Choices, list[Stored]]:
    """The user's own choices, validated, and each `kept` among them."""
    if not has_kept(choices):
        return checked(choices), []
    kept = [entry.get("kept") for entry in choices["sources"] if isinstance(entry, dict)]
    if not all(_is_kept(one) for one in kept if one is not None):
        raise InputError("The choice “kept” must be as the page wrote it, or left out.")
    own = [
        {key: to for key, to in entry.items() if key != "kept"}
        if isinstance(entry, dict)
        else entry
        for entry in choices["sources"]
    ]
    return checked({**choices, "sources": own}), [one for one in kept if one is not None]


def checked_with_kept(choices: Any) -> Choices:
    """The choices as they are, once validated. `kept_recipe` takes their `kept` out."""
    parted(choices)
    return cast(Choices, choices)


def column_keys(own: Stored, kept: Stored) -> list[str]:
    return list(dict.fromkeys([*kept.get("columns", ()), *own.get("columns", ())]))


def _is_kept(kept: object) -> bool:
    kinds: Any = {"sheet": str, "id": str | int, "header": bool, "stack": bool, "columns": dict}
    if not isinstance(kept, dict) or not all(
        isinstance(to, kinds.get(k, ())) for k, to in kept.items()
    ):
        return False
    return all(
        isinstance(guess, dict)
        and "role" in guess
        and all(isinstance(text, str) for text in guess.values())
        for guess in kept.get("columns", {}).values()
    )
