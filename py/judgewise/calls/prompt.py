"""The prompt builder's calls."""

import base64
from typing import TypedDict

from judgewise.base.jobs import Job
from judgewise.base.wording import counted, listed
from judgewise.calls.workspace import Inputs, analysed, sources_of
from judgewise.labelling.questions import question_of
from judgewise.prompt.advice import Advice, advise
from judgewise.prompt.brief import write_brief
from judgewise.prompt.brief_material import brief_material, brief_summary
from judgewise.prompt.criteria import (
    PromptCriterion,
    check_for,
    command_name,
    folder_name,
    next_example,
    prompt_criterion,
)
from judgewise.prompt.draft import Draft, PickedText, Settled, settle
from judgewise.prompt.exports import batches, files, promptfoo, runner
from judgewise.prompt.exports.ways import ExportFormat, Way, ways
from judgewise.prompt.placeholders import Placeholder
from judgewise.prompt.reply_form import schema_text
from judgewise.prompt.rows import PromptRows, rows_to_judge
from judgewise.prompt.rubric import PromptVerdict
from judgewise.prompt.template import joined
from judgewise.prompt.writing import added_examples, template_of
from judgewise.propose.prompt_fields import EXAMPLES, LEFT_AS_TEXT, WHOLE_ROW
from judgewise.propose.rated import criteria_named
from judgewise.rows.fields import Text, fields_of
from judgewise.rows.visibility import visible_columns
from judgewise.session import Session

__all__ = ["brief", "criteria", "example", "export", "rated", "rows", "write"]

_LONGEST_PREVIEW = 20_000
_NOT_FIELDS = {
    WHOLE_ROW: "Every field",
    EXAMPLES: "The examples",
    LEFT_AS_TEXT: "Nothing: it is text",
}


class Sent(TypedDict):
    """A prompt as it leaves the page, and the rows whose answer it gives away."""

    prompt: str
    quoted: list[str]


class Prompt(TypedDict):
    sent: Sent
    # What to put in place of its placeholders.
    filling: str
    # What stops it from being run on the rows, or may be a slip.
    warning: str
    # Empty where the prompt asks for a reply of its own form.
    schema: str


class Filling(TypedDict):
    value: str
    title: str


class Written(TypedDict):
    advice: list[Advice]
    summary: str
    # None until there is enough for one.
    prompt: Prompt | None
    picked: list[PickedText]
    fields: list[str]
    # The fields of outputs A and B, each empty while it is not known.
    pair: list[str]
    # Whether the rows are rated A, B and tie.
    rows_are_pairs: bool
    placeholders: list[Placeholder]
    fillings: list[Filling]


class RowsToRun(TypedDict):
    count: int
    summary: str
    first: str
    ways: list[Way]


class Download(TypedDict):
    name: str
    type: str
    base64: str
    sent: Sent | None


class ShownBrief(TypedDict):
    text: str
    summary: str
    sharing: str
    quoted: list[str]


class RowAsExample(TypedDict):
    row: str
    fields: list[Text]
    reason: str


class RatedCriteria(TypedDict):
    criteria: list[PromptCriterion]
    # The keys of those that the files name.
    named: list[str]


def criteria(inputs: Inputs) -> Job[list[PromptCriterion]]:
    analysis = yield from analysed(inputs)
    return [prompt_criterion(analysis, check) for check in analysis.every_check]


def rated(inputs: Inputs, added: int) -> Job[RatedCriteria]:
    """Which criteria the verdicts in the last `added` sources may be about."""
    found = yield from criteria({**inputs, "sources": inputs["sources"][:-added]})
    if not found[1:]:
        return {"criteria": found, "named": []}
    new = yield from Session(lenient=True).plan(sources_of(inputs)[-added:], {}, {})
    keys = {one["title"]: one["key"] for one in found}
    return {"criteria": found, "named": [keys[name] for name in criteria_named(new, [*keys])]}


def example(inputs: Inputs, draft: Draft, verdict: PromptVerdict) -> Job[RowAsExample | None]:
    """A labelled row that deserves this verdict, and is no example yet."""
    analysis = yield from analysed(inputs)
    taken = {one["id"] for one in draft["examples"] if "id" in one}
    if not (found := next_example(analysis, draft.get("criterion", ""), verdict, taken)):
        return None
    fields = fields_of(analysis, found[0], visible_columns(analysis, inputs.get("fields")))
    return {"row": analysis.ids.of(found[0]), "fields": fields, "reason": found[1]}


def write(inputs: Inputs, draft: Draft) -> Job[Written]:
    """The prompt and the advice on it. It needs no rows."""
    analysis = (yield from analysed(inputs)) if inputs["sources"] else None
    settled = yield from settle(draft, analysis, inputs.get("fields"))
    rubric = settled.rubric
    advice = advise(rubric) if any((rubric.complete, rubric.task, rubric.asked)) else []
    chosen = [name if name in rubric.fields else "" for name in draft.get("pair", [])]
    checks = [check_for(analysis, draft.get("criterion", ""))] if analysis else []
    fillings = {name: name for name in rubric.fields} | _NOT_FIELDS
    return {
        "advice": advice,
        "summary": _prompt_summary(settled, len(advice)),
        "prompt": _prompt(settled) if rubric.complete else None,
        "picked": settled.picked,
        "fields": list(rubric.fields),
        "pair": list(settled.pair or [*chosen, "", ""][:2]),
        "rows_are_pairs": any(question_of(c, inputs["edits"])["kind"] == "pair" for c in checks),
        "placeholders": settled.placeholders,
        "fillings": [{"value": value, "title": title} for value, title in fillings.items()],
    }


def rows(inputs: Inputs, draft: Draft) -> Job[RowsToRun]:
    """What would be exported, and one row as the judge would get it. That is no test row."""
    settled, found = yield from _rows(inputs, draft)
    first, name = "", (yield from _name(inputs, draft))
    if shown := next((row for row in found.to_judge if row.part != "test"), None):
        row = shown.fields
        first = joined(row) if settled.obstacle else template_of(settled.rubric, [row]).fill(row)
    return {
        "count": len(found.to_judge),
        "summary": _rows_summary(
            settled, found, "row" if draft.get("with_unlabelled") else "labelled row"
        ),
        "first": first if len(first) <= _LONGEST_PREVIEW else f"{first[:_LONGEST_PREVIEW]}…",
        "ways": ways(settled.rubric, is_ready=not settled.obstacle, criterion=name),
    }


def export(inputs: Inputs, draft: Draft, form: ExportFormat, model: str) -> Job[Download]:
    """The rows alone, or a zipped folder that runs the prompt on them."""
    settled, found = yield from _rows(inputs, draft)
    rubric, name = settled.rubric, (yield from _name(inputs, draft))
    # Two criteria's downloads must not be taken for each other.
    stem = "judge" if name is None else f"judge-{folder_name(name)}"
    sent = _sent(settled, found.quoted) if rubric.complete else None
    if form in ("jsonl", "csv"):
        if rubric.pair and not settled.pair:
            settled.check_ready()
        by_field = not rubric.asks_each_condition
        records = files.row_records(found.to_judge, settled.pair, by_field=by_field)
        text = files.as_jsonl(records) if form == "jsonl" else files.as_table(records)
        kind = "application/jsonl" if form == "jsonl" else "text/csv"
        return _download(f"{stem}-rows.{form}", kind, text.encode(), sent)
    settled.check_ready()
    if form == "run":
        made = runner.run_files(rubric, found.to_judge, name)
    elif form == "promptfoo":
        made = promptfoo.project_files(rubric, found.to_judge, model)
    else:
        made = yield from batches.batch_files(rubric, found.to_judge, form, model)
    folder = f"{stem}-{form}"
    return _download(f"{folder}.zip", "application/zip", files.zipped(folder, made), sent)


def brief(
    inputs: Inputs, draft: Draft, judge: int, size: int, prompts: dict[str, str]
) -> Job[ShownBrief]:
    """A brief about one judge, of at most `size` characters. `prompts` are the sources' own."""
    analysis = yield from analysed(inputs)
    settled = yield from settle(draft, analysis, inputs.get("fields"))
    material = yield from brief_material(analysis, judge, analysis.edits, settled, prompts)
    written = write_brief(material, size)
    summary, sharing = brief_summary(material, written)
    quoted = [key for ids in written.quoted for key in ids]
    return {"text": written.text, "summary": summary, "sharing": sharing, "quoted": quoted}


def _rows(inputs: Inputs, draft: Draft) -> Job[tuple[Settled, PromptRows]]:
    analysis = yield from analysed(inputs)
    settled = yield from settle(draft, analysis, inputs.get("fields"))
    found = yield from rows_to_judge(
        analysis,
        settled.columns,
        settled.quotations,
        with_unlabelled=draft.get("with_unlabelled", False),
        criterion=draft.get("criterion", ""),
    )
    return settled, found


def _name(inputs: Inputs, draft: Draft) -> Job[str | None]:
    """What the command calls the draft's criterion, if there are several."""
    analysis = yield from analysed(inputs)
    check = check_for(analysis, draft.get("criterion", ""))
    return command_name(check) if analysis.every_check[1:] else None


def _sent(settled: Settled, quoted: list[str]) -> Sent:
    ids = dict.fromkeys([*sorted(settled.quotations.ids), *quoted])
    return {"prompt": template_of(settled.rubric).text, "quoted": list(ids)}


def _prompt(settled: Settled) -> Prompt:
    template = template_of(settled.rubric)
    places = listed([slot.placeholder for slot in template.slots])
    filling = f"Each row's text goes in place of {places}." if places else ""
    if template.pair:
        filling += " Run every pair twice, the second time with its outputs exchanged."
    schema = schema_text(template.schema) if template.schema else ""
    return {
        "sent": _sent(settled, []),
        "filling": filling.strip(),
        "warning": settled.obstacle or settled.warning,
        "schema": schema,
    }


def _prompt_summary(settled: Settled, suggestions: int) -> str:
    rubric = settled.rubric
    if not rubric.complete:
        parts = {"the task": rubric.task, "a condition": rubric.asked}
        lacking = listed([name for name, given in parts.items() if not given])
        step = "pasted yours" if rubric.own else f"given {lacking}"
        return f"The prompt appears here once you have {step}."
    examples = counted(len(added_examples(rubric)), "example")
    sentences = [
        f"It is your own text, with {examples} added."
        if rubric.own
        else f"It has {counted(len(rubric.asked), 'condition')} and {examples}."
    ]
    if suggestions:
        sentences.append(f"{counted(suggestions, 'suggestion')} above could make it better.")
    return " ".join(sentences)


def _rows_summary(settled: Settled, found: PromptRows, noun: str) -> str:
    if not settled.columns:
        return "The judge has nothing to read. Tick a field, or add a file with the rows' text."
    orders = " in both orders" if settled.rubric.pair else ""
    sentences = [
        f"{counted(len(found.to_judge), noun)} to run it on{orders}, with ids and "
        "without your labels."
        if found.to_judge
        else f"There are no {noun}s to run it on yet."
    ]
    if tested := sum(row.part == "test" for row in found.to_judge):
        sentences.append(
            f"They include {counted(tested, 'test row')}: run those, but do not read them."
        )
    causes = {"that the prompt quotes": len(found.quoted), "with no text": found.without_text}
    if left_out := [f"{counted(n, 'row')} {why}" for why, n in causes.items() if n]:
        sentences.append(f"Left out: {listed(left_out)}.")
    return " ".join(sentences)


def _download(name: str, kind: str, content: bytes, sent: Sent | None) -> Download:
    return {"name": name, "type": kind, "base64": base64.b64encode(content).decode(), "sent": sent}
