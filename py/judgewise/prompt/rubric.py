"""What the user gives: a task and conditions, or a prompt of their own, and examples."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from judgewise.read.json.text import clean

PromptVerdict: TypeAlias = Literal["pass", "fail", "A", "B", "tie"]
# The two fields that hold a pair's outputs, A first.
OutputFields: TypeAlias = tuple[str, str]


class Example(NamedTuple):
    """A whole result, the verdict that it deserves, and why."""

    text: str
    verdict: PromptVerdict
    reason: str = ""


class OwnPrompt(NamedTuple):
    """A prompt that the user already has, which is kept word for word."""

    text: str
    # The field that the user chose for a placeholder, by its name. "" leaves it as text.
    chosen: Mapping[str, str] = {}
    # Whether a paragraph is added that asks for a reason and a verdict as JSON.
    add_reply_form: bool = False


class Rubric(NamedTuple):
    task: str
    # A blank one keeps its place here, so that advice can point at its neighbours.
    conditions: tuple[str, ...]
    examples: tuple[Example, ...]
    # Where there is one, it stands in place of the task and the conditions.
    own: OwnPrompt | None = None
    pair: OutputFields | None = None
    # The names of the rows' fields, where there are rows.
    fields: tuple[str, ...] = ()

    @property
    def asked(self) -> list[str]:
        """The conditions that go into the prompt. A reply names each by its text."""
        return list(dict.fromkeys(filter(None, self.conditions)))

    @property
    def complete(self) -> bool:
        return bool(self.own.text.strip() if self.own else self.task and self.asked)

    @property
    def verdicts(self) -> tuple[PromptVerdict, ...]:
        return verdicts_for(self.pair)

    @property
    def asks_each_condition(self) -> bool:
        return not self.own and not self.pair


def rubric_of(
    task: str,
    conditions: Iterable[str],
    examples: Iterable[Example],
    *,
    own: OwnPrompt | None = None,
    pair: OutputFields | None = None,
    fields: Iterable[str] = (),
) -> Rubric:
    """A tidied Rubric, without blank examples or those for the other kind of prompt."""
    return Rubric(
        "" if own else clean(task).strip(),
        () if own else tuple(map(on_one_line, conditions)),
        tuple(
            Example(clean(text), verdict, on_one_line(reason))
            for text, verdict, reason in examples
            if text.strip() and verdict in verdicts_for(pair)
        ),
        own and own._replace(text=clean(own.text)),
        pair,
        tuple(fields),
    )


def verdicts_for(pair: OutputFields | None) -> tuple[PromptVerdict, ...]:
    return ("A", "B", "tie") if pair else ("pass", "fail")


def on_one_line(text: str) -> str:
    return " ".join(clean(text).split())
