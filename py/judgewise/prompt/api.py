"""The prompt builder from Python."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from judgewise.base.errors import InputError
from judgewise.base.jobs import finish
from judgewise.base.wording import listed, quoted
from judgewise.prompt.advice import Advice, advise
from judgewise.prompt.exports import batches, promptfoo
from judgewise.prompt.exports.files import RowToJudge
from judgewise.prompt.reply_form import reply_schema
from judgewise.prompt.rows import Quotations, check_count, rows_to_judge
from judgewise.prompt.rubric import Example, on_one_line, rubric_of
from judgewise.prompt.template import joined
from judgewise.prompt.writing import template_of
from judgewise.propose.fields import UNKNOWN_ORIGIN
from judgewise.read.json.text import clean
from judgewise.read.paths import read_path
from judgewise.recipe.choices import ColumnName, checked
from judgewise.rows.visibility import field_list, visible_columns
from judgewise.session import Session
from judgewise.shape.dataset import Source
from judgewise.shape.row_ids import id_key


class JudgePrompt:
    """A prompt that asks for a reason, and then pass or fail, on each condition."""

    def __init__(
        self, task: str, conditions: Iterable[str], examples: Iterable[Example] = ()
    ) -> None:
        if not isinstance(task, str) or not task.strip():
            raise InputError("The task is missing. Say in a sentence what the judged system does.")
        listed = None if isinstance(conditions, str) else list(conditions)
        if listed is None or not all(isinstance(condition, str) for condition in listed):
            raise InputError("The conditions must be a list with one sentence for each.")
        self._rubric = rubric_of(task, listed, [_example(*e) for e in enumerate(examples, start=1)])
        if not self._rubric.asked:
            raise InputError("There are no conditions. Give at least one that a result must meet.")

    @property
    def advice(self) -> list[Advice]:
        """What would make the prompt easier to follow. None of it stops it from being written."""
        return advise(self._rubric)

    @property
    def text(self) -> str:
        """The prompt, with `placeholder` where the result goes."""
        return template_of(self._rubric).text

    @property
    def placeholder(self) -> str:
        """`{{result}}`, unless the prompt's own text holds that."""
        return template_of(self._rubric).slots[0].placeholder

    @property
    def schema(self) -> dict[str, Any]:
        """The JSON schema of the judge's reply."""
        return reply_schema(self._rubric)

    def fill(self, result: str) -> str:
        """The prompt for one result, in a fence that the result cannot close."""
        if not isinstance(result, str):
            raise InputError(
                f"The result is a {type(result).__name__}, not text. Leave out rows that have none."
            )
        row = {"result": result}
        return template_of(self._rubric, [row]).fill(row)

    def without_examples(self, rows: Mapping[Any, str]) -> dict[str, str]:
        """The rows, by id, whose answer this prompt does not give away by quoting them."""
        examples = {on_one_line(example.text) for example in self._rubric.examples}
        return {k: text for k, text in _rows(rows).items() if on_one_line(text) not in examples}

    def write_promptfoo(
        self,
        folder: str | os.PathLike[str],
        rows: Mapping[Any, str],
        *,
        provider: str = promptfoo.PROVIDER,
    ) -> None:
        """Write a promptfoo project that runs the prompt on the rows that it does not quote."""
        files = promptfoo.project_files(self._rubric, self._to_judge(rows), provider)
        _write(Path(folder), files, promptfoo.CONFIG_NAME, promptfoo.MARKER)

    def write_batch(
        self,
        folder: str | os.PathLike[str],
        rows: Mapping[Any, str],
        *,
        service: batches.ServiceName,
        model: str = "",
    ) -> None:
        """Write requests for the rows that it does not quote, and a script that sends them."""
        if service not in batches.SERVICES:
            raise InputError(
                f"There is no service {quoted(str(service))}. Use openai or anthropic."
            )
        if Path(folder, batches.SENT_NAME).exists():
            raise InputError(f"The batch in {folder} has been sent. Choose a new or empty folder.")
        files = finish(batches.batch_files(self._rubric, self._to_judge(rows), service, model))
        _write(Path(folder), files, "README.md", batches.MARKER)

    def _to_judge(self, rows: Mapping[Any, str]) -> list[RowToJudge]:
        return [RowToJudge(k, {"result": text}) for k, text in self.without_examples(rows).items()]


def labelled_rows(
    path: str | os.PathLike[str],
    *more_paths: str | os.PathLike[str],
    id: ColumnName | None = None,
    human: ColumnName | None = None,
    text: ColumnName | Sequence[ColumnName] | None = None,
    choices: Mapping[str, object] | None = None,
    with_unlabelled: bool = False,
) -> dict[str, str]:
    """The text of each row that has a human label, by the id that `check` will join it on.

    `with_unlabelled` adds the rows that have none.
    """
    texts = [text] if isinstance(text, str | int) else list(text or ())
    named = {"id": id, "human": human and [human], "note": texts}
    chosen = checked({**(choices or {}), **{key: value for key, value in named.items() if value}})
    paths = enumerate((path, *more_paths))
    sources = [Source(str(at), read_path(p), name=Path(p).name) for at, p in paths]
    found = finish(Session().confirmed(sources, chosen, {}))
    unknown = [quoted(column.name) for column, why in field_list(found) if why == UNKNOWN_ORIGIN]
    if unknown and "note" not in chosen:
        raise InputError(
            f"A judge or a rater may have written {listed(unknown)}, which would give the answer "
            "away. Name all the columns that the judge should read with text=."
        )
    if not (columns := found.plan.texts if "note" in chosen else visible_columns(found)):
        raise InputError("The rows have no text for a judge to read. Name its columns with text=.")
    job = rows_to_judge(found, columns, Quotations(), with_unlabelled=with_unlabelled)
    if not (rows := finish(job).to_judge):
        raise InputError("No row has both text and a human label. Name the labels with human=.")
    return {row.id: joined(row.fields) for row in rows}


def _write(folder: Path, files: Mapping[str, str], marked: str, marker: str) -> None:
    """Write the files, over no others but an earlier export's, whose `marked` has the `marker`."""
    ours = (folder / marked).is_file() and marker.encode() in (folder / marked).read_bytes()
    if not ours and (taken := [name for name in files if (folder / name).exists()]):
        raise InputError(f"{folder / taken[0]} would be overwritten. Choose a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())


def _example(number: int, given: object) -> Example:
    if isinstance(given, tuple | list) and len(given) in (2, 3):
        example = Example(*given)
        if all(isinstance(part, str) for part in example) and example.verdict in ("pass", "fail"):
            return example
    raise InputError(
        f'Example {number} must be its text, then "pass" or "fail", and perhaps a reason: '
        'Example("...", "fail", "It gives no date.").'
    )


def _rows(rows: Mapping[Any, str]) -> dict[str, str]:
    if not hasattr(rows, "items"):
        raise InputError('The rows must map each id to its text, such as {"7": "..."}.')
    check_count(len(rows))
    found: dict[str, str] = {}
    for given, text in rows.items():
        key = id_key(clean(str(given)))
        if not key or key in found:
            raise InputError(f"The id {quoted(str(given))} is blank or repeats. Give each its own.")
        if not isinstance(text, str):
            raise InputError(f"The row {quoted(key)} has no text. Give it some, or leave it out.")
        found[key] = clean(text)
    return found
