"""The file of replies: a line for each as it arrives, so that a run can stop and go on."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from judgewise.base.errors import InputError
from judgewise.base.wording import quoted
from judgewise.run.requests import Request, text_hash


class ModelReply(NamedTuple):
    text: str = ""
    # Why there is no whole reply. `text` then holds whatever did come.
    error: str = ""
    input_tokens: int | None = None
    output_tokens: int | None = None


class RepliesFile:
    def __init__(self, path: Path, model: str, prompt: str, **about: object) -> None:
        """`about` is written on each line, where it says anything."""
        self.path, self._about = path, {key: value for key, value in about.items() if value}
        self._run = {"model": model, "prompt_hash": text_hash(prompt)}
        data = path.read_bytes() if path.exists() else b""
        lines = data.splitlines()
        # A process that is killed may leave half a line.
        if lines and not data.endswith(b"\n") and self._is_cut(lines[-1]):
            data = data.removesuffix(lines.pop())
        self._kept = len(data)
        self._opening = b"\n" if data and not data.endswith(b"\n") else b""
        records = [self._record(line) for line in lines if line.strip()]
        self._latest = {(r["id"], r.get("swapped", False), r.get("repeat", 1)): r for r in records}

    def remaining(self, requests: Sequence[Request]) -> list[Request]:
        """Those that were never sent, or whose row has changed, and then those that failed."""
        missing, failed = [], []
        for request in requests:
            record = self._latest.get(request[:3], {})
            if record.get("message_hash") != text_hash(request.message):
                missing.append(request)
            elif record.get("error"):
                failed.append(request)
        if self._latest and len(missing) == len(requests):
            raise InputError(f"{self.path} holds the replies for other rows. Name another --out.")
        return missing + failed

    def begin(self) -> None:
        """Make ready to add lines, before anything is paid for."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            file.truncate(self._kept)
            file.write(self._opening)

    def add(self, request: Request, reply: ModelReply) -> None:
        record = {
            "id": request.id,
            **({"swapped": True} if request.swapped else {}),
            **({"repeat": request.repeat} if request.repeat > 1 else {}),
            "reply": reply.text,
            **({"error": reply.error} if reply.error else {}),
            **self._about,
            **self._run,
            "message_hash": text_hash(request.message),
            "fingerprint": request.fingerprint,
            "input_tokens": reply.input_tokens,
            "output_tokens": reply.output_tokens,
        }
        with self.path.open("ab") as file:
            file.write(json.dumps(record).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def _is_cut(self, line: bytes) -> bool:
        return line[:8] == b'{"id": "'[: len(line)] and _parsed(line) is None

    def _record(self, line: bytes) -> dict[str, Any]:
        record = _parsed(line)
        if not isinstance(record, dict) or not {"id", "reply", *self._run} <= record.keys():
            raise InputError(f"{self.path} holds something other than replies. Name another --out.")
        if record["model"] != self._run["model"]:
            model = quoted(str(record["model"]))
            raise InputError(f"{self.path} holds the replies of {model}. Name another --out.")
        if record["prompt_hash"] != self._run["prompt_hash"]:
            raise InputError(f"{self.path} holds replies to another prompt. Name another --out.")
        return record


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except ValueError:
        return None
