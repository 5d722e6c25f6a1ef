"""The page's draft of a prompt as a Rubric, with its picked examples read from the rows."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.wording import listed
from judgewise.prompt.placeholders import Placeholder, placeholders
from judgewise.prompt.rows import Quotations, example_text, row_fields
from judgewise.prompt.rubric import (
    Example,
    OutputFields,
    OwnPrompt,
    PromptVerdict,
    Rubric,
    rubric_of,
)
from judgewise.prompt.template import joined
from judgewise.prompt.writing import template_of
from judgewise.propose.fields import field_name, offered_columns
from judgewise.propose.prompt_fields import likely_pair, twins
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.quotations import quotations
from judgewise.rows.fields import Text
from judgewise.rows.visibility import visible_columns
from judgewise.shape.profiles import Profile

# Stands for a pair's fields until both are known. No field's name begins with a space.
_UNKNOWN_PAIR = (" A", " B")


class GivenExample(TypedDict):
    text: str
    verdict: PromptVerdict
    reason: str
    # The row that it came from.
    id: NotRequired[str]
    # It was picked among the rows, and has not been reworded in the builder.
    picked: NotRequired[bool]


class GivenPrompt(TypedDict):
    text: str
    chosen: dict[str, str]
    add_reply_form: bool


class Draft(TypedDict):
    task: str
    conditions: list[str]
    examples: list[GivenExample]
    # The key of the criterion that it is for.
    criterion: NotRequired[str]
    own: NotRequired[GivenPrompt]
    # For a judge of pairs: the fields of outputs A and B, as far as they are chosen.
    pair: NotRequired[list[str]]
    # Whether the exports hold the rows with no human label too.
    with_unlabelled: NotRequired[bool]
    # Columns that were switched on or off before there was one list of fields.
    sent: NotRequired[dict[str, bool]]


class PickedText(TypedDict):
    """What the prompt quotes of an example's row."""

    id: str
    text: str
    # The same text by field, unless the user has reworded it.
    fields: list[Text]
    remark: str


class Settled(NamedTuple):
    rubric: Rubric
    columns: Sequence[Profile]
    picked: list[PickedText]
    quotations: Quotations

    @property
    def pair(self) -> OutputFields | None:
        """The pair's fields, once both are known."""
        return None if self.rubric.pair == _UNKNOWN_PAIR else self.rubric.pair

    @property
    def placeholders(self) -> list[Placeholder]:
        own, fields = self.rubric.own, self.rubric.fields
        return placeholders(own, fields, self.pair) if own and fields else []

    @property
    def obstacle(self) -> str:
        """What the user must settle before the prompt can be run on the rows, if anything."""
        rubric = self.rubric
        if not rubric.complete:
            lacking = "Paste yours" if rubric.own else "Give the task and a condition"
            return f"There is no prompt yet. {lacking} first."
        if not rubric.fields:
            return ""
        if rubric.pair and not self.pair:
            return "Choose the fields that hold outputs A and B."
        if unfilled := [one.written for one in self.placeholders if one.filled_by is None]:
            return f"Choose what fills {listed(unfilled)}."
        if self.pair and set(self.pair) & set(self.unseen):
            return f"Give {listed(self.pair)} a placeholder each, so that they can be exchanged."
        return ""

    @property
    def warning(self) -> str:
        """What may be a mistake in how the rows fill the prompt, though it can be run."""
        if unseen := self.unseen:
            return f"The judge will not see {listed(unseen)}."
        others = [name for name in self.rubric.fields if name not in (self.pair or ())]
        if self.pair and (fixed := twins(others)):
            return (
                f"{listed(fixed[0])} keep their places when the outputs are exchanged. If they "
                "describe the outputs, untick them among the fields that the judge reads."
            )
        return ""

    @property
    def unseen(self) -> list[str]:
        """The fields that fill no placeholder."""
        used = {slot.field for slot in template_of(self.rubric).slots}
        return [] if None in used else [name for name in self.rubric.fields if name not in used]

    def check_ready(self) -> None:
        if self.obstacle:
            raise InputError(self.obstacle)


def settle(draft: Draft, analysis: Analysis | None, confirmed: list[str] | None) -> Job[Settled]:
    """The draft with the rows' fields, where there are rows. `confirmed` is the list of fields."""
    columns = _columns(analysis, confirmed, draft.get("sent", {})) if analysis else []
    fields = list(map(field_name, columns))
    picked = yield from _picked(draft["examples"], analysis, columns)
    texts = {one["id"]: one["text"] for one in picked}
    examples = [
        Example(texts[e["id"]] if "id" in e else e["text"], e["verdict"], e["reason"])
        for e in draft["examples"]
    ]
    own = OwnPrompt(**draft["own"]) if "own" in draft else None
    pair = _pair(draft["pair"], fields) if "pair" in draft else None
    rubric = rubric_of(
        draft["task"], draft["conditions"], examples, own=own, pair=pair, fields=fields
    )
    quoted = [example.text for example in rubric.examples]
    ids = [key for key, text in texts.items() if text in quoted]
    typed = [example["text"] for example in draft["examples"] if "id" not in example]
    if analysis:
        rows = yield from quotations(analysis.plan, [*typed, *([own.text] if own else ())])
        ids += map(analysis.ids.of, rows)
    return Settled(rubric, columns, picked, Quotations.of(ids, quoted))


def _columns(
    analysis: Analysis, confirmed: list[str] | None, switched: dict[str, bool]
) -> list[Profile]:
    visible = visible_columns(analysis, confirmed)
    if confirmed is not None:
        return visible
    return [c for c in offered_columns(analysis.plan) if switched.get(c.name, c in visible)]


def _pair(chosen: Sequence[str], fields: Sequence[str]) -> OutputFields:
    if len(set(chosen) & set(fields)) == len(chosen) == 2:
        return chosen[0], chosen[1]
    return (None if set(chosen) & set(fields) else likely_pair(fields)) or _UNKNOWN_PAIR


def _picked(
    examples: Sequence[GivenExample], analysis: Analysis | None, columns: Sequence[Profile]
) -> Job[list[PickedText]]:
    stored = {example["id"]: example["text"] for example in examples if "id" in example}
    found: dict[str, int] = {}
    if analysis and stored:
        found = yield from analysis.ids.rows(stored, len(analysis.checks[0].tally.codes))
    picked: list[PickedText] = []
    for key, text in stored.items():
        remark, fields = "", []
        if not analysis or key not in found:
            remark = "Its row is not among those that are open, so this is the text that it had."
        elif analysis.hidden(found[key]):
            text, remark = "", "It is a test row, so the prompt leaves it out."
        else:
            every = row_fields(analysis, found[key], analysis.dataset.columns[::-1])
            visible = row_fields(analysis, found[key], columns)
            text = example_text(text, every, visible)
            if text == joined(visible):
                fields = [Text(header=name, text=cell) for name, cell in visible.items()]
        picked.append({"id": key, "text": text, "fields": fields, "remark": remark})
    return picked
