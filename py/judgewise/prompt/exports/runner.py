"""A folder for `judgewise run`: the prompt, the rows, and the command that puts them together."""

import json
from collections.abc import Collection, Sequence
from itertools import count

from judgewise.base.escaping import shell_line
from judgewise.prompt.exports.files import RowToJudge, as_jsonl, check_rows
from judgewise.prompt.placeholders import PLACEHOLDER, name_of
from judgewise.prompt.rubric import Rubric
from judgewise.prompt.template import Slot, Template
from judgewise.prompt.writing import template_of

STEPS = (
    "Unzip it, and run this in its folder, with your model's name and the address of its "
    "OpenAI-compatible server, such as https://api.openai.com/v1. It needs the judgewise command "
    "with its extra “run”, and takes the key from OPENAI_API_KEY. It sends the rows to that "
    "address, and writes results.jsonl."
)

FOLDER_STEPS = (
    "Or keep every version in one folder, which suits git: save the workspace, unzip it, and run "
    "this. It judges all rows, labelled or not. Then open that folder under “Workspaces”."
)

_README = """\
# Run the judge

{steps}

```
{command}
```

Then give `results.jsonl` to "Open the results" in Judgewise's prompt builder.
"""


def folder_command(criterion: str | None) -> str:
    words = ["judgewise", "run", "FOLDER", *_criterion(criterion)]
    return shell_line([*words, "--model", "NAME", "--base-url", "URL"])


def command(rubric: Rubric, criterion: str | None = None) -> str:
    """`criterion` is given where there are several, and goes into the replies."""
    template = template_of(rubric)
    words = ["judgewise", "run", "rows.jsonl", "--choices", "reading.json", "--prompt", "prompt.md"]
    for slot, name in _names(template).items():
        words += ["--fill", name if slot.field is None else f"{name}={slot.field}"]
    if any(slot.field is None for slot in template.slots):
        words += [f"--field={field}" for field in rubric.fields]
    words += ["--pair", *rubric.pair] if rubric.pair else ["--no-pair"]
    words += _criterion(criterion)
    return shell_line([*words, "--out", "results.jsonl", "--model", "NAME", "--base-url", "URL"])


def run_files(
    rubric: Rubric, rows: Sequence[RowToJudge], criterion: str | None = None
) -> dict[str, str]:
    """The text of each file, by its name."""
    check_rows(rows)
    template = template_of(rubric, (row.fields for row in rows))
    names = _names(template)
    key, split = (_free(name, rubric.fields) for name in ("id", "split"))
    # Spelt out, so that no field is taken for the id or for someone's ratings.
    source = {"file": 1, "format": "json", "id": [key], "texts": rubric.fields}
    return {
        "README.md": _README.format(steps=STEPS, command=command(rubric, criterion)),
        "prompt.md": "".join(
            f"{{{{{names[part]}}}}}" if isinstance(part, Slot) else part for part in template.parts
        ),
        "rows.jsonl": as_jsonl(
            [{key: row.id, **({split: row.part} if row.part else {}), **row.fields} for row in rows]
        ),
        "reading.json": json.dumps({"sources": [source], "raters": []}, indent=2) + "\n",
    }


def _criterion(name: str | None) -> list[str]:
    if name is None:
        return []
    return [f"--criterion={name}"] if name.startswith("-") else ["--criterion", name]


def _names(template: Template) -> dict[Slot, str]:
    """A name for each slot that no braces in the prompt's own text have, as in an example."""
    texts = [part for part in template.parts if isinstance(part, str)]
    taken = {name_of(found) for text in texts for found in PLACEHOLDER.finditer(text)}
    return {slot: _free(slot.placeholder.strip("${} "), taken) for slot in template.slots}


def _free(name: str, taken: Collection[str]) -> str:
    names = (f"{name}_{n}" if n > 1 else name for n in count(1))
    return next(one for one in names if one not in taken)
