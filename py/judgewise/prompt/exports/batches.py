"""Request files for OpenAI Batch and Anthropic Message Batches, with a script that sends them."""

import json
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.package_files import package_file
from judgewise.prompt.exports.files import RowToJudge, as_table, check_rows
from judgewise.prompt.rubric import Rubric
from judgewise.prompt.template import orders
from judgewise.prompt.writing import template_of
from judgewise.read.tools.custom_ids import LONGEST, custom_id

ServiceName: TypeAlias = Literal["openai", "anthropic"]
Schema: TypeAlias = dict[str, Any] | None

MARKER = ", from Judgewise."
# `send.py` writes it once the batch is on its way.
SENT_NAME = "batch-id.txt"

# Anthropic needs a limit. This one leaves room for a model that thinks first.
MOST_TOKENS = 8_192
_ROWS_A_STEP = 200


class Service(NamedTuple):
    title: str
    model: str
    key: str
    most_requests: int
    most_bytes: int
    # All of a request but its id, from the model, the message and the reply's schema.
    request: Callable[[str, str, Schema], dict[str, Any]]


def _openai_request(model: str, message: str, schema: Schema) -> dict[str, Any]:
    body: dict[str, Any] = {"model": model, "messages": [{"role": "user", "content": message}]}
    if schema:
        form = {"name": "verdict", "strict": True, "schema": schema}
        body["response_format"] = {"type": "json_schema", "json_schema": form}
    return {"method": "POST", "url": "/v1/chat/completions", "body": body}


def _anthropic_request(model: str, message: str, schema: Schema) -> dict[str, Any]:
    messages = [{"role": "user", "content": message}]
    params: dict[str, Any] = {"model": model, "max_tokens": MOST_TOKENS, "messages": messages}
    if schema:
        params["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
    return {"params": params}


SERVICES: dict[ServiceName, Service] = {
    "openai": Service(
        "OpenAI Batch", "gpt-6-luna", "OPENAI_API_KEY", 50_000, 200 * 10**6, _openai_request
    ),
    "anthropic": Service(
        "Anthropic Message Batches",
        "claude-haiku-5-5",
        "ANTHROPIC_API_KEY",
        100_000,
        256 * 10**6,
        _anthropic_request,
    ),
}

_README = """\
# Run the judge with {title}

These are {requests:,} requests to `{model}`, from Judgewise. Set `{key}`, and run this in
this folder. It sends the rows to that provider, who charges for them.

```
{commands}
```

It waits for the batch, which can take up to 24 hours. If you stop it, run it again: it finds the
batch by `batch-id.txt`, and sends nothing twice. If some requests fail or expire, it exits with 1,
and the next run sends only those. The provider keeps the rows and the results for about a month.

Then give `results.jsonl` to "Open the results" in Judgewise's prompt builder, or run
`judgewise check labels.csv results.jsonl` with your own file of labels.

| file | holds |
| --- | --- |
| `requests.jsonl` | one request a line |
| `rows.csv` | each request's row, its order if it is a pair, and its part if there is a split |
| `long-ids.json` | ids too long for a request, if any, which `send.py` puts back in the results |
"""


def commands(name: ServiceName) -> str:
    return f"pip install {name}\npython send.py"


def batch_files(
    rubric: Rubric, rows: Sequence[RowToJudge], name: ServiceName, model: str
) -> Job[dict[str, str]]:
    """The text of each file, by its name. Refuses more than one batch can hold."""
    check_rows(rows)
    service = SERVICES[name]
    model = " ".join(model.split()) or service.model
    template = template_of(rubric, (row.fields for row in rows))
    requests = len(rows) * (2 if template.pair else 1)
    if requests > service.most_requests:
        raise _too_much(service, f"{requests:,} requests", f"{service.most_requests:,}")
    lines: list[str] = []
    index: list[dict[str, str]] = []
    long_ids: dict[str, str] = {}
    size = 0
    for number, row in enumerate(rows, start=1):
        for fields, swapped in orders(row.fields, template.pair):
            key = whole = custom_id(row.id, swapped=swapped)
            if len(whole) > LONGEST:
                # No row's own id is written so: see `custom_id`.
                key = f"jw-long_{len(lines) + 1}"
                long_ids[key] = whole
            request = service.request(model, template.fill(fields), template.schema)
            lines.append(json.dumps({"custom_id": key, **request}) + "\n")
            index.append(
                {"custom_id": key, "id": row.id, **row.placing(rubric.pair, swapped=swapped)}
            )
            size += len(lines[-1])
        if size > service.most_bytes:
            about = f"about {size * len(rows) // number // 10**6:,} MB of requests"
            raise _too_much(service, about, f"{service.most_bytes // 10**6} MB")
        if number % _ROWS_A_STEP == 0:
            yield number / len(rows)
    return {
        "README.md": _README.format(
            **service._asdict() | {"model": model}, requests=requests, commands=commands(name)
        ),
        "requests.jsonl": "".join(lines),
        "rows.csv": as_table(index),
        "long-ids.json": json.dumps(long_ids, indent=2) + "\n",
        "send.py": _script("send").replace("# SERVICE\n", _script(name)),
    }


def _script(name: str) -> str:
    return package_file(f"prompt/exports/{name}.py.txt").decode()


def _too_much(service: Service, made: str, limit: str) -> InputError:
    return InputError(
        f"These rows make {made}, and {service.title} takes at most {limit} at once. A few "
        "hundred rows are enough to check a judge: use a random sample, or the promptfoo project."
    )
