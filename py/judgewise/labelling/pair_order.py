"""The order in which a rater sees a pair's outputs, so that a place tells nothing of a system."""

from collections.abc import Sequence
from hashlib import sha256

from judgewise.base.errors import InputError
from judgewise.base.labels import normalise
from judgewise.base.pairs import pair_verdict
from judgewise.base.wording import quoted
from judgewise.propose.fields import field_name
from judgewise.propose.pairs import sides_of_a_pair
from judgewise.propose.prompt_fields import preferred_twins, twin_outputs, twins
from judgewise.ratings.edits import Question
from judgewise.rows.fields import Text
from judgewise.shape.profiles import Profile

_UNNAMED = ("Output A", "Output B")


class PairOrder:
    """Half the rows show their second output first. A row has one order for every rater."""

    def __init__(self, question: Question, columns: Sequence[Profile]) -> None:
        self._names = names = [*map(field_name, columns)]
        self._opposites = _opposites(question["labels"])
        sides = [(field_name(a), field_name(b)) for a, b in sides_of_a_pair(columns)]
        self._headers: dict[str, str] = {}
        if not sides and len(outputs := twins(names)) == 1 and twin_outputs(names):
            # Names such as `baseline` and `candidate` say whose each is.
            sides, self._headers = outputs, dict(zip(outputs[0], _UNNAMED, strict=True))
        self._other = dict(sides) | {second: first for first, second in sides}
        self.shuffles = bool(sides and self._opposites)

    def require_blind(self) -> None:
        """Raises InputError if a rater would read the answer in the fields' names."""
        for first, second in preferred_twins(self._names):
            if not self.shuffles or first not in self._headers:
                other_way = (
                    "" if self._opposites else "choose “A, B and tie”, which hides them, or "
                )
                raise InputError(
                    f"The names {quoted(first)} and {quoted(second)} tell a rater which was "
                    f"preferred. Under “Question and fields”, {other_way}untick one or both."
                )

    def exchanged(self, row: str) -> dict[str, str]:
        """For each label that a rater may give this row, the one that is stored, and back again.

        It is empty where the outputs stand as in the file.
        """
        turned = self.shuffles and sha256(row.encode(errors="replace")).digest()[0] % 2
        return self._opposites if turned else {}

    def fields(self, row: str, fields: list[Text]) -> list[Text]:
        if not self.shuffles:
            return fields
        other = self._other if self.exchanged(row) else {}
        texts = {other.get(field["header"], field["header"]): field["text"] for field in fields}
        shown = (name for name in self._names if name in texts)
        return [{"header": self._headers.get(name, name), "text": texts[name]} for name in shown]


def _opposites(labels: Sequence[str]) -> dict[str, str]:
    """Each label for one output, and that for the other. None, unless all others are ties."""
    cleaned = {label: normalise(label).text for label in labels}
    sides: dict[str | None, dict[object, str]] = {"a": {}, "b": {}}
    for label, text in cleaned.items():
        strength = ">>" in text or "<<" in text, "much" in text, "slightly" in text
        if (verdict := pair_verdict(text)) in sides:
            if sides[verdict].setdefault(strength, label) != label:
                return {}
        elif verdict is None:
            return {}
    first, second = sides.values()
    if first.keys() != second.keys():
        return {}
    return {
        own[key]: other[key] for own, other in ((first, second), (second, first)) for key in own
    }
