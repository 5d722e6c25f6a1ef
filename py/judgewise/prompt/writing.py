"""A Rubric as a Template: a prompt for one result, one for a pair, or the user's own."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, zip_longest
from typing import TypeAlias

from judgewise.prompt.fences import fence_rule, fenced, free_mark
from judgewise.prompt.placeholders import PLACEHOLDER, name_of, placeholders
from judgewise.prompt.reply_form import reply_paragraphs, reply_schema
from judgewise.prompt.rubric import Example, OwnPrompt, Rubric, on_one_line
from judgewise.prompt.template import Fields, Slot, Template
from judgewise.propose.prompt_fields import EXAMPLES, WHOLE_ROW

PromptParagraph: TypeAlias = str | Sequence[str | Slot]

_ONE_RESULT = (
    "You are the judge of one result from an AI system. Decide whether it meets each of the "
    "conditions below.",
    "Judge each condition by itself, and by nothing but what it says. A condition that does "
    "not apply to this result passes. The result passes only if every condition passes.",
)
_A_PAIR = (
    "You are the judge of two outputs, A and B, for the same input. Decide which of them better "
    "meets the conditions below.",
    "Judge by nothing but what the conditions say. They are in order of importance. Neither the "
    "order in which the outputs are shown nor their length counts. If neither is better, it is a "
    "tie.",
)


def template_of(rubric: Rubric, rows: Iterable[Fields] = ()) -> Template:
    """The prompt, with fences that neither its examples nor any of `rows` can close."""
    examples = [example.text for example in rubric.examples]
    # The conditions are no part of the seed, so that rewording one changes no other line.
    texts = [text for row in rows for field in row.items() for text in field]
    mark = free_mark([rubric.task, *examples], [*examples, *texts])
    paragraphs = _own(rubric, rubric.own, mark) if rubric.own else _built(rubric, mark)
    parts: list[str | Slot] = []
    for paragraph in paragraphs:
        parts += ["\n\n", *([paragraph] if isinstance(paragraph, str) else paragraph)]
    has_form = not rubric.own or rubric.own.add_reply_form
    return Template(_merged(parts[1:]), rubric.pair, reply_schema(rubric) if has_form else None)


def added_examples(rubric: Rubric) -> list[Example]:
    """The examples to write out, by turns of verdict: a run of one would sway the judge."""
    held = on_one_line(rubric.own.text) if rubric.own else ""
    fresh = [example for example in rubric.examples if on_one_line(example.text) not in held]
    kinds = ([e for e in fresh if e.verdict == verdict] for verdict in rubric.verdicts)
    return [example for turn in zip_longest(*kinds) for example in turn if example]


def _built(rubric: Rubric, mark: str) -> list[PromptParagraph]:
    role, rule = _A_PAIR if rubric.pair else _ONE_RESULT
    conditions = "\n".join(f"{n}. {text}" for n, text in enumerate(rubric.asked, start=1))
    return [
        role,
        f"# The system's task\n\n{rubric.task}",
        f"# Conditions\n\n{conditions}",
        rule,
        "# Quoted text",
        fence_rule(mark, "judge"),
        *_examples(rubric, mark),
        *_the_row(rubric, mark),
        *reply_paragraphs(rubric),
    ]


def _own(rubric: Rubric, own: OwnPrompt, mark: str) -> list[PromptParagraph]:
    """The user's text, with nothing changed but its placeholders. All else stands around it."""
    filled = {p.name: p.filled_by for p in placeholders(own, rubric.fields, rubric.pair)}
    examples = _examples(rubric, mark)
    explained = [examples[0], fence_rule(mark, "learn from"), *examples[1:]] if examples else []
    body: list[str | Slot] = []
    start = 0
    for found in PLACEHOLDER.finditer(own.text):
        if field := filled[name_of(found)]:
            slot = Slot(found[0], None if field == WHOLE_ROW else field)
            put = "\n\n".join(explained) if field == EXAMPLES else slot
            body += [own.text[start : found.start()], put]
            start = found.end()
    body.append(own.text[start:])
    reply = reply_paragraphs(rubric) if own.add_reply_form else []
    placed = EXAMPLES in filled.values()
    # A placeholder that awaits its field will hold the row too.
    if any(field is None or field not in (EXAMPLES, "") for field in filled.values()):
        # Such a prompt often ends where the reply is to begin, so the examples go before it.
        before = [*explained, "# Your instructions"] if explained and not placed else []
        return [*before, body, *reply]
    rule = ["# Quoted text", fence_rule(mark, "judge")]
    return [body, *rule, *([] if placed else examples), *_the_row(rubric, mark), *reply]


def _examples(rubric: Rubric, mark: str) -> list[str]:
    written = [
        f"{fenced('example', mark, text)}\nVerdict: {verdict}"
        + (f"\nWhy: {reason}" if reason else "")
        for text, verdict, reason in added_examples(rubric)
    ]
    return ["# Examples", *written] if written else []


def _the_row(rubric: Rubric, mark: str) -> Iterator[PromptParagraph]:
    texts = [rubric.task, *rubric.conditions, rubric.own.text if rubric.own else ""]
    texts += [text for example in rubric.examples for text in example]

    def slot(title: str, tag: str, field: str | None) -> PromptParagraph:
        name = _free_placeholder(tag.replace("-", "_"), texts)
        return [f"# {title}\n\n<{tag}-{mark}>\n", Slot(name, field), f"\n</{tag}-{mark}>"]

    if not rubric.pair:
        yield slot("The result to judge", "result", None)
        return
    if set(rubric.fields) != set(rubric.pair):
        yield slot("The input", "input", None)
    yield slot("Output A", "output-a", rubric.pair[0])
    yield slot("Output B", "output-b", rubric.pair[1])


def _free_placeholder(name: str, texts: Collection[str]) -> str:
    """A placeholder that no text holds, so that replacing it changes one place only."""
    names = (f"{{{{{name}{f'_{n}' if n > 1 else ''}}}}}" for n in count(1))
    return next(one for one in names if not any(one in text for text in texts))


def _merged(parts: Iterable[str | Slot]) -> tuple[str | Slot, ...]:
    """The parts with neighbouring texts joined, so an exporter sees all that it must escape."""
    merged: list[str | Slot] = []
    for part in parts:
        if merged and isinstance(part, str) and isinstance(merged[-1], str):
            merged[-1] += part
        else:
            merged.append(part)
    return tuple(merged)
