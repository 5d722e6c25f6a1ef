"""The verdict inside a judge's raw reply. A word that is only mentioned is never one."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS, TERMINAL_COLOUR, number
from judgewise.read.json.text import held_value
from judgewise.read.replies.objects import failed_conditions, object_verdicts, split_objects
from judgewise.read.replies.prose import Prose, closing_word, prose_verdicts
from judgewise.read.replies.scores import best_scores
from judgewise.read.replies.thinking import without_thinking
from judgewise.read.replies.words import Rule, Stated, cleaned, sense

__all__ = ["Reply", "Rule", "failed_conditions", "is_list", "is_long", "read_reply"]

# A full-width mark has its space built in.
_PLAIN_MARKS = {"\u00a0": " ", "\u202f": " ", "：": ": ", "，": ", ", "、": ", ", "。": ". "}


class Reply(NamedTuple):
    # None where the reply has no verdict, or two that conflict.
    label: str | None
    rule: Rule | None = None
    conflict: bool = False


def read_reply(text: str, known: Container[str] = ()) -> Reply:
    """The reply's own verdict or score. `known` holds the cleaned labels that the person uses."""
    if is_list(text):
        return Reply(None)
    spaced = TERMINAL_COLOUR.sub("", text)
    for mark, plain in () if spaced.isascii() else _PLAIN_MARKS.items():
        spaced = spaced.replace(mark, plain)
    objects, around = split_objects(without_thinking(spaced))
    prose = Prose.of(around)
    stated = prose_verdicts(prose, known)
    if objects:
        stated[:0] = [verdict for item in objects for verdict in object_verdicts(item, known)]
    closing = closing_word(around)
    if len(stated) == 1 and not closing and stated[0].label in (PASS, FAIL):
        # As most replies are, with nothing to weigh.
        return Reply(stated[0].label, stated[0].rule)
    # A reply that was cut short may end in a "No" or a "Correct" that began its next sentence.
    if not stated and closing and closing.is_marked:
        stated = [Stated(cleaned(closing.word).text, "closing")]
    # A number is a score, which gives way to a verdict in words.
    found = [each for each in stated if number(each.label) is None]
    found = found or best_scores(stated, objects, prose, known)
    return _if_consistent(found, closing.word if closing else None) if found else Reply(None)


def _if_consistent(found: Sequence[Stated], closing: str | None) -> Reply:
    senses = {sense(each.label) for each in found}
    if closing is not None and senses <= {PASS, FAIL}:
        senses.add(sense(closing))
    return Reply(None, conflict=True) if len(senses) > 1 else Reply(found[0].label, found[0].rule)


def is_list(text: str) -> bool:
    """Whether a cell is a list of several things, none of which speaks for the whole."""
    return text.startswith("[") and len(held_value(text) or ()) > 1


def is_long(text: str) -> bool:
    """Whether a cell is too much to be a label."""
    return len(text.split(maxsplit=3)) > 3 or text.lstrip().startswith(("{", "```"))
