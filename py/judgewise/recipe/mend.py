"""A button that answers a question or mends a warning, as the choices that it changes."""

from typing import Any, NotRequired, TypedDict


class RaterChange(TypedDict):
    """Choices to merge into the record of the rater with this id. None removes a choice."""

    rater: str
    choices: dict[str, Any]


class Mend(TypedDict):
    """A button, and what one press of it changes."""

    text: str
    changes: list[RaterChange]
    # The Recipe's own keys. None removes one.
    settings: NotRequired[dict[str, Any]]
