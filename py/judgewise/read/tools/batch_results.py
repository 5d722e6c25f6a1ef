"""The results of OpenAI Batch and of Anthropic Message Batches: one judge's reply a line."""

from typing import Any, NamedTuple

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.notes import FailedRequests
from judgewise.base.row_text import RowText
from judgewise.base.wording import quoted
from judgewise.read.json.text import cell
from judgewise.read.table import Column, Table
from judgewise.read.tools import Records
from judgewise.read.tools.custom_ids import row_of
from judgewise.read.tools.export import (
    Export,
    ExportRow,
    crash,
    mapping,
    objects,
    provenance,
    tokens_used,
    variables,
)
from judgewise.read.tools.raters import Repeats

_REQUEST_KEYS = frozenset({"custom_id", "method", "url", "body", "params"})
_RESULT_KEYS = frozenset({"id", "custom_id", "response", "error", "result"})
_ANTHROPIC_RESULTS = ("succeeded", "errored", "canceled", "expired")
# Any other reason for stopping, also one that is added later, leaves the reply unfinished.
_WHOLE = ("", "stop", "tool_calls", "function_call", "completed")
_WHOLE_FOR_ANTHROPIC = ("", "end_turn", "stop_sequence", "tool_use")
_ID, _JUDGE = Column("custom_id", "id"), Column("judge", "judge")
_SWAPPED = Column("judge swapped", names_slot=True)
_STEP_LINES = 2_000


class _Result(NamedTuple):
    reply: str = ""
    # Why there is no whole reply.
    failure: str = ""
    model: str = ""
    tokens: int = 0


def is_batch_line(line: dict[str, Any]) -> bool:
    """Whether a provider's batch holds this line, as a result or as a request."""
    return _provider(line) is not None or _is_request(line)


def read_batch_results(lines: Records) -> Job[Table]:
    """One row for each id, with the reply for a pair's swapped order in a column of its own."""
    rows: dict[str, ExportRow] = {}
    models: dict[str, str] = {}
    tokens: dict[str, int] = {}
    repeats, provider, count = Repeats(), "", 0
    failures: list[str] = []
    for count, (value, done) in enumerate(lines, 1):
        line = mapping(value)
        provider, request, result = _read_line(line, count)
        if result.model and models.setdefault(request, result.model) != result.model:
            raise InputError(
                f"{quoted(request)} has replies from both {quoted(models[request])} and "
                f"{quoted(result.model)}. Open each model's results as a file of its own."
            )
        failure = result.failure or ("" if result.reply.strip() else "The reply is empty.")
        failures += [failure] if failure else []
        tokens[request] = result.tokens
        row, swapped = row_of(request)
        cells = rows.setdefault(row, {_ID: row, _JUDGE: ""})
        cells |= variables({key: own for key, own in line.items() if key not in _RESULT_KEYS})
        reply = crash(failure) if failure else result.reply
        repeats.put(cells, _SWAPPED if swapped else _JUDGE, reply, row)
        if count % _STEP_LINES == 0:
            yield done
    if len(failures) == count:
        raise _no_replies(provider, failures)
    export = Export(provider, "result")
    for cells in rows.values():
        yield from export.add(cells, 1)
    export.notes += repeats.notes()
    if failures:
        export.notes.append(FailedRequests(len(failures), count, RowText(failures[0], "")))
    return export.table(f"{provider} batch")._replace(
        provenance=provenance(models.values(), "", tokens.values(), len(rows)),
        no_human_advice="These are a judge's replies: check them together with your labels.",
        unordered=True,
    )


def _read_line(line: dict[str, Any], count: int) -> tuple[str, str, _Result]:
    """The line's provider, the id of its request, and its result."""
    provider, request = _provider(line), cell(line.get("custom_id"))
    if not provider or not request:
        raise _not_a_result(line, count)
    return provider, request, _anthropic(line) if provider == "Anthropic" else _openai(line)


def _provider(line: dict[str, Any]) -> str | None:
    if mapping(line.get("result")).get("type") in _ANTHROPIC_RESULTS:
        return "Anthropic"
    failed = line.get("response", "") is None and isinstance(line.get("error"), dict)
    return "OpenAI" if failed or "body" in mapping(line.get("response")) else None


def _is_request(line: dict[str, Any]) -> bool:
    return line.keys() <= _REQUEST_KEYS and "model" in mapping(line.get("body", line.get("params")))


def _not_a_result(line: dict[str, Any], count: int) -> InputError:
    if _is_request(line):
        return InputError(
            "This file holds a batch's requests, which have no verdicts yet. Send it to the "
            "provider, and open the file of results that comes back."
        )
    return InputError(
        f"Record {count:,} is not a batch's result with a custom_id, unlike the first. "
        "Remove it, or download the results again."
    )


def _no_replies(provider: str, failures: list[str]) -> InputError:
    error_file = " If this is a batch's error file, open its output file instead."
    return InputError(
        f"No request in this batch got a whole reply. The first says "
        f"{quoted(failures[0], most=200)} Fix that and send the batch again."
        + error_file
        * (provider == "OpenAI")
    )


def _openai(line: dict[str, Any]) -> _Result:
    response = mapping(line.get("response"))
    body = mapping(response.get("body"))
    error, status = line.get("error") or body.get("error"), cell(response.get("status_code", 200))
    if error or status.removesuffix(".0") != "200":
        return _Result(failure=_error_text(error) or f"The request failed with status {status}.")
    return openai_result(body)


def openai_result(body: dict[str, Any]) -> _Result:
    """The reply in the body of a response, and why it is not whole, if it is not."""
    if body.get("error"):
        return _Result(failure=_error_text(body["error"]))
    reply, refusal, ending = _response(body) if "output" in body else _completion(body)
    failure = f"The model refused: {refusal}" if refusal else _unfinished(ending, _WHOLE)
    return _Result(reply, failure, cell(body.get("model")), tokens_used(body.get("usage")))


def _completion(body: dict[str, Any]) -> tuple[str, str, str]:
    """A chat completion's reply, its refusal, and why it stopped."""
    choice = next(iter(objects(body.get("choices"))), {})
    message = mapping(choice.get("message"))
    calls = [mapping(call.get("function")) for call in objects(message.get("tool_calls"))]
    content = message.get("content", choice.get("text"))
    reply = _joined(calls, "arguments") or _joined(objects(content), "text") or cell(content)
    return reply, cell(message.get("refusal")), cell(choice.get("finish_reason"))


def _response(body: dict[str, Any]) -> tuple[str, str, str]:
    """The Responses API's reply without its reasoning, its refusal, and why it stopped."""
    items = objects(body.get("output"))
    parts = [part for item in _typed(items, "message") for part in objects(item.get("content"))]
    reply = _joined(_typed(items, "function_call"), "arguments") or _joined(parts, "text")
    ending = mapping(body.get("incomplete_details")).get("reason") or body.get("status")
    return reply, _joined(parts, "refusal"), cell(ending)


def _anthropic(line: dict[str, Any]) -> _Result:
    result = mapping(line.get("result"))
    if result["type"] != "succeeded":
        error = mapping(result.get("error"))
        why = _error_text(error.get("error", error))
        return _Result(failure=why or f"The request ended as {result['type']}.")
    message = mapping(result.get("message"))
    blocks = objects(message.get("content"))
    # A reply with citations comes in several blocks, which may end in the middle of a sentence.
    text = "".join(cell(block.get("text")) for block in _typed(blocks, "text"))
    reply = _joined(_typed(blocks, "tool_use"), "input") or text
    ending = cell(message.get("stop_reason"))
    failure = _unfinished(ending, _WHOLE_FOR_ANTHROPIC)
    failure = "The model refused." if ending == "refusal" else failure
    return _Result(reply, failure, cell(message.get("model")), tokens_used(message.get("usage")))


def _unfinished(ending: str, whole: tuple[str, ...]) -> str:
    return "" if ending in whole else f"The reply was cut short ({ending})."


def _error_text(error: Any) -> str:
    return cell(mapping(error).get("message") or mapping(error).get("code") or error or None)


def _typed(parts: list[dict[str, Any]], kind: str) -> list[dict[str, Any]]:
    return [part for part in parts if part.get("type") == kind]


def _joined(parts: list[dict[str, Any]], key: str) -> str:
    return "\n".join(cell(part[key]) for part in parts if part.get(key))
