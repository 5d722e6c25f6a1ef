"""The Python side of the page's worker. js/engine/worker.js is its only caller.

A call named "check.report" is `report` in the `__all__` of `judgewise.calls.check`. Each reply is
JSON with one of the keys progress, result, refusal, fault, needs or exhausted.
"""

import gc
import importlib
import json
import sys
import time
import traceback
from collections.abc import Callable, Generator
from typing import Protocol

from judgewise.base import decoding, limits
from judgewise.base.errors import InputError, page_message
from judgewise.base.jobs import Job
from judgewise.base.json_ready import json_ready
from judgewise.calls import blobs

# How long a call keeps the worker before other messages get their turn.
_TURN_SECONDS = 0.015
# A big file makes millions of lists and hardly a cycle, so Python need seldom look for cycles.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000

_running: dict[int, Job[object]] = {}
blobs.on_forget(decoding.forget)


class _JsBuffer(Protocol):
    def to_bytes(self) -> bytes: ...


def wake() -> None:
    """Set Python up for this visit."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Every visitor's Python starts from the same snapshot.
    if random := sys.modules.get("random"):
        random.seed()


def begin(call_id: int, name: str, arguments: str) -> None:
    _running[call_id] = _call(name, arguments)


def step(call_id: int) -> str:
    try:
        return _reply(**_advance(_running[call_id]))
    except InputError as error:
        return _reply(refusal=page_message(error))
    except decoding.NotDecodedError as error:
        most = {"rows": limits.ROWS, "bytes": limits.UNPACKED_BYTES}
        return _reply(needs="parquet", digest=error.args[0], most=most)
    except MemoryError:
        return '{"exhausted": true}'
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name in (
            "openpyxl",
            "charset_normalizer",
        ):
            return _reply(needs="wheels")
        return _reply(fault=type(error).__name__, detail=traceback.format_exc())


def end(call_id: int) -> None:
    """Let go of a call, finished or not."""
    if work := _running.pop(call_id, None):
        work.close()


def put_blob(key: str, buffer: _JsBuffer) -> None:
    blobs.put(key, buffer.to_bytes())


def undecoded(digest: str) -> bytes | None:
    """A file that a call needs decoded, unless that has been done meanwhile."""
    return decoding.awaited.get(digest)


def put_decoded(digest: str, buffer: _JsBuffer) -> None:
    if decoding.awaited.pop(digest, None) is not None:
        decoding.decoded[digest] = buffer.to_bytes()


def drop_blob(key: str) -> None:
    blobs.drop(key)


def forget() -> None:
    blobs.forget()


def notice_new_modules() -> None:
    # importlib.invalidate_caches would bring importlib.metadata and email into the page.
    sys.path_importer_cache.clear()


def _call(name: str, arguments: str) -> Job[object]:
    outcome = _function(name)(**json.loads(arguments))
    if isinstance(outcome, Generator):
        outcome = yield from outcome
    return outcome


def _function(name: str) -> Callable[..., object]:
    module_name, _, function_name = name.partition(".")
    module = importlib.import_module(f"judgewise.calls.{module_name}")
    if function_name not in getattr(module, "__all__", ()):
        raise LookupError(f"{name} is not in the __all__ of {module.__name__}.")
    function: Callable[..., object] = getattr(module, function_name)
    return function


def _advance(work: Job[object]) -> dict[str, object]:
    deadline = time.monotonic() + _TURN_SECONDS
    try:
        while True:
            share = next(work)
            if time.monotonic() >= deadline:
                return {"progress": share}
    except StopIteration as finished:
        return {"result": finished.value}


def _reply(**reply: object) -> str:
    return json.dumps(json_ready(reply), separators=(",", ":"))
