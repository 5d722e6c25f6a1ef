"""A prompt as fixed text with slots, and a row put into them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from judgewise.prompt.rubric import OutputFields

# What a judge may read of one row: each field's text, by its name. A blank one is there too.
Fields: TypeAlias = Mapping[str, str]


class Slot(NamedTuple):
    # What stands for it in the prompt's text, such as "{{result}}".
    placeholder: str
    # None for every field, but for a pair's two outputs where those have slots of their own.
    field: str | None = None


class Template(NamedTuple):
    parts: tuple[str | Slot, ...]
    pair: OutputFields | None = None
    # The JSON schema of the reply, where the prompt asks for one of ours.
    schema: dict[str, Any] | None = None

    @property
    def slots(self) -> list[Slot]:
        return list(dict.fromkeys(part for part in self.parts if isinstance(part, Slot)))

    @property
    def text(self) -> str:
        return "".join(p.placeholder if isinstance(p, Slot) else p for p in self.parts)

    def fill(self, row: Fields) -> str:
        """The prompt for one row. Nothing in the row is taken for a placeholder."""
        return "".join(self.value(p, row) if isinstance(p, Slot) else p for p in self.parts)

    def value(self, slot: Slot, row: Fields) -> str:
        if slot.field is not None:
            return row.get(slot.field, "")
        apart = {other.field for other in self.slots}.intersection(self.pair or ())
        return joined({name: text for name, text in row.items() if name not in apart})


def orders(row: Fields, pair: OutputFields | None) -> Iterator[tuple[Fields, bool]]:
    """The row as it is, and then a pair with its outputs exchanged. True marks the latter."""
    yield row, False
    if pair:
        a, b = pair
        yield {**row, a: row[b], b: row[a]}, True


def joined(row: Fields) -> str:
    """A row as one text: a lone field as it is, and several each after its name.

    >>> joined({"question": "When?", "hint": "", "answer": "Soon."})
    'question: When?\\nanswer: Soon.'
    """
    named = len(row) > 1
    return "\n".join(f"{name}: {text}" if named else text for name, text in row.items() if text)
