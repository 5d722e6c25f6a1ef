"""What would make a rubric easier for a judge to follow, each with a better way to put it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from judgewise.base.wording import capitalised, counted, listed, quoted
from judgewise.prompt.own_advice import on_own_prompt
from judgewise.prompt.phrasing import asks_for_scale, two_things, vague_words
from judgewise.prompt.rubric import PromptVerdict, Rubric, on_one_line

About: TypeAlias = Literal["task", "condition", "prompt", "examples"]

FEWEST_EXAMPLES = 2
MOST_EXAMPLES = 3
KINDS: dict[PromptVerdict, str] = {
    "pass": "that worked",
    "fail": "that didn't work",
    "A": "where A is better",
    "B": "where B is better",
}


@dataclass(frozen=True)
class Advice:
    code: str
    about: About
    text: str
    better: str
    # The place of the condition that it is about, from 0.
    condition: int | None = None
    # The conditions to put in that one's place, where they can be written out.
    rewrite: tuple[str, ...] = ()

    def __str__(self) -> str:
        where = self.about if self.condition is None else f"condition {self.condition + 1}"
        return f"{capitalised(where)}: {self.text} {self.better}"


def advise(rubric: Rubric) -> list[Advice]:
    found = list(_on_task(rubric.task))
    if rubric.own and rubric.complete:
        said = on_own_prompt(rubric.own, pairs=rubric.pair is not None)
        found += [Advice(code, "prompt", a, b) for code, a, b in said]
    for at, condition in enumerate(rubric.conditions):
        first = rubric.conditions.index(condition)
        if condition and first < at:
            text = f"This repeats condition {first + 1}, and the prompt asks it only once."
            found.append(Advice("repeated-condition", "condition", text, "Remove it.", at))
        else:
            found += _on_condition(condition, at)
    return [*found, *_on_examples(rubric)]


def _on_task(task: str) -> Iterator[Advice]:
    if asks_for_scale(task):
        yield Advice(
            "scale",
            "task",
            "This asks for a score, but the prompt asks for pass or fail.",
            "Take the scale out, and write a condition for each thing that would lose points.",
        )
    if vague := list(vague_words(task)):
        yield Advice(
            "vague-word",
            "task",
            _left_to_taste([found.word for found in vague]),
            "Say here only what the system does, and put the rest in a condition that can be "
            f"checked, such as “{vague[0].instead}”",
        )


def _on_condition(condition: str, at: int) -> Iterator[Advice]:
    if asks_for_scale(condition):
        yield Advice(
            "scale",
            "condition",
            "This asks for a score, and nobody can say what makes a 6 and not a 7.",
            "Name the line between pass and fail, such as “The reply states the price.”",
            at,
        )
    if vague := list(vague_words(condition)):
        ways = list(dict.fromkeys(f"“{found.instead}”" for found in vague))[:2]
        yield Advice(
            "vague-word",
            "condition",
            _left_to_taste([found.word for found in vague]),
            f"Say what a reader could point to, such as {' or '.join(ways)}",
            at,
        )
    if double := two_things(condition):
        halves = " and ".join(f"“{half}”" for half in double.halves)
        yield Advice(
            "two-things",
            "condition",
            "This asks two things, so a fail would not tell you which one went wrong.",
            f"Make it two conditions: {halves}"
            if halves
            else "Give each its own condition, such as “The reply states the price.” and "
            "“The reply states the delivery date.”",
            at,
            double.halves,
        )


def _left_to_taste(words: list[str]) -> str:
    named = listed([quoted(word) for word in words])
    return (
        f"{named} {'is' if len(words) == 1 else 'are'} vague: the judge has to guess what you mean."
    )


def _on_examples(rubric: Rubric) -> Iterator[Advice]:
    one, other = kinds = rubric.verdicts[:2]
    texts = {
        verdict: {on_one_line(e.text) for e in rubric.examples if e.verdict == verdict}
        for verdict in kinds
    }
    lacking = {v: FEWEST_EXAMPLES - len(texts[v]) for v in kinds if len(texts[v]) < FEWEST_EXAMPLES}
    has_its_own = rubric.own and "example" in rubric.own.text.lower().replace("{examples}", "")
    if lacking and not has_its_own:
        wanted = listed([f"{counted(more, 'example')} {KINDS[v]}" for v, more in lacking.items()])
        yield Advice(
            "few-examples",
            "examples",
            "There are too few examples to show the judge where you draw the line.",
            f"Add at least {wanted}. Whole, real results close to the line teach the most.",
        )
    if surplus := [KINDS[v] for v in kinds if len(texts[v]) > MOST_EXAMPLES]:
        yield Advice(
            "many-examples",
            "examples",
            f"There are more than {MOST_EXAMPLES} examples {listed(surplus)}, and every call pays "
            "for them.",
            "Keep those closest to the line, and turn what the others show into a condition.",
        )
    if both := sorted(texts[one] & texts[other]):
        twice = "with each output as the better" if rubric.pair else "both as a pass and as a fail"
        yield Advice(
            "contradicting-examples",
            "examples",
            f"{quoted(both[0])} is given {twice}.",
            "Remove one of the two.",
        )
    if bare := [e for e in rubric.examples if e.verdict == "fail" and not e.reason]:
        yield Advice(
            "unexplained-failure",
            "examples",
            f"The example {quoted(bare[0].text)} fails, but does not say why.",
            "Name the condition that it breaks, or the judge may learn the wrong lesson.",
        )
