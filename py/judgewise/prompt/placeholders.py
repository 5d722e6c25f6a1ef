"""The placeholders in a user's own prompt, and the field that fills each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judgewise.prompt.rubric import OutputFields, OwnPrompt
from judgewise.propose.prompt_fields import (
    EXAMPLES,
    LEFT_AS_TEXT,
    WHOLE_ROW,
    by_a_like_name,
    by_its_name,
)

# Mustache and Jinja, then JavaScript and the shell, then Python's `format`.
PLACEHOLDER = re.compile(
    r"\{\{ *([^\W\d][\w .-]{0,60}?) *\}\}|\$\{([^\W\d][\w.]{0,60})\}|\{([^\W\d][\w.]{0,60})\}"
)


class Placeholder(NamedTuple):
    name: str
    # As it first stands in the prompt.
    written: str
    # A field's name, one of the three above, or None where the user has to say.
    filled_by: str | None


def placeholders(
    own: OwnPrompt, fields: Sequence[str], pair: OutputFields | None
) -> list[Placeholder]:
    """Each placeholder once. The user's choice holds while its field does, and else a guess."""
    written: dict[str, str] = {}
    for found in PLACEHOLDER.finditer(own.text):
        written.setdefault(name_of(found), found[0])
    offered = {*fields, WHOLE_ROW, EXAMPLES, LEFT_AS_TEXT}
    filled = {name: own.chosen[name] for name in written if own.chosen.get(name) in offered}
    for guess in (by_its_name, by_a_like_name):
        for name in written:
            free = [
                field for field in fields if guess is by_its_name or field not in filled.values()
            ]
            if name not in filled and (field := guess(name, free, pair)):
                filled[name] = field
    return [Placeholder(name, text, filled.get(name)) for name, text in written.items()]


def name_of(found: re.Match[str]) -> str:
    return found[1] or found[2] or found[3]
