"""A promptfoo project that runs the prompt on the rows.

promptfoo takes every string of a test for a template, and one that begins with `file://` or
`package:` for something to load. So rows go in as JSON strings with no brace in them, and the
prompt's `load` filter, whose output is never rendered again, turns them back.
`reading.tools.promptfoo_project` reads what the run writes.
"""

import json
import re
from collections.abc import Iterator, Sequence

from judgewise.base.package_files import package_file
from judgewise.prompt.exports.batches import MOST_TOKENS
from judgewise.prompt.exports.files import RowToJudge, check_rows
from judgewise.prompt.reply_form import schema_text
from judgewise.prompt.rubric import Rubric
from judgewise.prompt.template import Slot, Template, orders
from judgewise.prompt.writing import template_of

PROVIDER = "openai:gpt-5.6-luna"
COMMAND = "npx promptfoo@0.126.0 eval"
CONFIG_NAME = "promptfooconfig.yaml"
MARKER = "judgewise: "

_PLAIN_ID = re.compile(r"(?!sk-|key-|AKIA|AIza)[A-Za-z0-9][A-Za-z0-9_.-]{0,39}")
_TEMPLATE_SYNTAX = re.compile(r"\{(?=[{%#]|\Z)|(?<=#)\}")
# Left as plain text, a prompt may be parsed as JSON, or split at a line that begins "user:".
_ONE_MESSAGE = '[{"role": "user", "content": {% filter dump %}', "{% endfilter %}}]"

_CONFIG = """\
description: A judge prompt from Judgewise

# The model that judges. Give several to compare them.
providers:
  - {provider}

prompts:
  - file://prompt.j2

tests: file://tests.json

defaultTest:
  # Tells Judgewise that each output is a judge's reply.
  metadata:
    judgewise: {reading}
outputPath: output.json
sharing: false

env:
  # A row that the judge fails is not a failure of the run.
  PROMPTFOO_FAILED_TEST_EXIT_CODE: "0"
  # promptfoo's own limit for Anthropic, 1,024, cuts a reply with many conditions short.
  ANTHROPIC_MAX_TOKENS: "{tokens}"
"""
_CHECKED = """1
  assert:
    - type: javascript
      value: file://verdict.cjs
      metric: judge
"""
_AS_IT_CAME = """reply
  options:
    # A model's thinking may hold a draft of its verdict.
    showThinking: false
"""

_README = f"""\
# Run the judge

1. Name your judge's model under `providers` in `promptfooconfig.yaml`, and set that provider's
   key, such as `OPENAI_API_KEY`. The rows are sent to it.
2. Run `{COMMAND}` in this folder. It needs Node 22.22 or later.
3. Give `output.json` to "Open the results" in Judgewise's prompt builder, or run
   `judgewise check labels.csv output.json` with your own file of labels.

In promptfoo's table, a pass {{meaning}}. Whether the judge was right is what
step 3 tells you: the human labels are not in this folder.

| file | holds |
| --- | --- |
{{files}}
"""
_HOLDS = {
    "prompt.j2": "the prompt, as a Nunjucks template of one chat message",
    "tests.json": "the rows, each as a JSON string so that promptfoo leaves its text alone",
    "verdict.cjs": "the check that reads a reply, and marks one that it cannot read as a crash",
    "schema.json": "the reply's JSON schema, for a provider that can enforce one",
}


def project_files(rubric: Rubric, rows: Sequence[RowToJudge], provider: str) -> dict[str, str]:
    """The text of each file, by its name."""
    check_rows(rows)
    template = template_of(rubric, (row.fields for row in rows))
    names = _variables(template)
    body = "".join(
        f"{{{{ {names[part]} | load }}}}" if isinstance(part, Slot) else _as_template(part)
        for part in template.parts
    )
    files = {
        "prompt.j2": body.join(_ONE_MESSAGE),
        "tests.json": json.dumps(list(_tests(template, rows, names)), indent=2) + "\n",
    }
    if checked := rubric.asks_each_condition:
        files["verdict.cjs"] = package_file("prompt/exports/verdict.cjs").decode()
    if template.schema:
        files["schema.json"] = schema_text(template.schema)
    return {
        "README.md": _README.format(
            meaning="is a row that the judge passed" if checked else "only says that a reply came",
            files="\n".join(f"| `{name}` | {_HOLDS[name]} |" for name in files),
        ),
        CONFIG_NAME: _CONFIG.format(
            provider=json.dumps(provider.strip() or PROVIDER),
            tokens=MOST_TOKENS,
            reading=_CHECKED if checked else _AS_IT_CAME,
        ),
        **files,
    }


def _variables(template: Template) -> dict[Slot, str]:
    """A variable for each slot.

    A field's own name may be invalid in Nunjucks, or one that promptfoo hides.
    """
    fields = list(dict.fromkeys(slot.field for slot in template.slots if slot.field is not None))
    return {
        slot: "result" if slot.field is None else f"text_{fields.index(slot.field) + 1}"
        for slot in template.slots
    }


def _tests(
    template: Template, rows: Sequence[RowToJudge], names: dict[Slot, str]
) -> Iterator[dict[str, object]]:
    for row in rows:
        for fields, swapped in orders(row.fields, template.pair):
            given = {"id": _id(row.id), **row.placing(template.pair, swapped=swapped)}
            given |= {name: _inert(template.value(slot, fields)) for slot, name in names.items()}
            yield {"vars": given}


def _id(key: str) -> str:
    """The id in a form that survives promptfoo, which blanks values that look like keys."""
    return key if _PLAIN_ID.fullmatch(key) else f"row {_inert(key)}"


def _inert(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("{", r"\u007b").replace("}", r"\u007d")


def _as_template(text: str) -> str:
    return _TEMPLATE_SYNTAX.sub(r'{{ "\g<0>" }}', text)
