"""The reasons inside a judge's JSON reply, as a person would rather read them."""

import json

from judgewise.base.labels import FAIL, normalise
from judgewise.read.json.text import shallow

_REASON_KEYS = ("reason", "reasoning", "rationale", "explanation")


def reasons_in(reply: str) -> str:
    """The reasons of a reply's failed conditions, or of all if none failed.

    Any other text gives an empty string.
    """
    try:
        found = json.loads(shallow(reply.strip().strip("`").removeprefix("json")))
    except ValueError:
        return ""
    listed = found.get("conditions") if isinstance(found, dict) else found
    conditions = [c for c in listed if isinstance(c, dict)] if isinstance(listed, list) else []
    failed = [c for c in conditions if normalise(str(c.get("verdict"))).meaning == FAIL]
    lines = [
        f"{entry['condition']} ({entry.get('verdict')}): {_reason(entry)}"
        for entry in failed or conditions
        if "condition" in entry
    ]
    return "\n".join(filter(None, [_reason(found), *lines])) if lines else ""


def _reason(entry: object) -> str:
    fields = entry if isinstance(entry, dict) else {}
    return next((str(fields[key]) for key in _REASON_KEYS if key in fields), "")
