"""The versions that `judgewise run` added to a folder, as `js/workspace/runs.js` finds them.

A page that was open meanwhile saves a `judgewise.json` without them, and that must not lose them.
"""

import json
import re
from collections.abc import Callable, Collection
from typing import Any

_RUN = re.compile(r"runs/([^/.\\]+/v\d+)\.jsonl")


def add_unlisted_runs(
    stored: dict[str, Any], paths: Collection[str], read: Callable[[str], bytes]
) -> None:
    """Add each finished run on these rows that the main file neither lists nor has removed."""
    sources = stored["sources"]
    known = {*stored.get("removed_runs", ()), *(source.get("path") for source in sources)}
    for path in sorted({*paths} - known, key=lambda path: (len(path), path)):
        if not (run := _RUN.fullmatch(path)) or (prompt := f"prompts/{run[1]}.md") not in paths:
            continue
        made_for = _made_for(replies := read(path))
        if "dataset" not in made_for or made_for["dataset"] != stored.get("dataset"):
            continue
        name, text = f"{run[1].replace('/', '-')}.jsonl", read(prompt).decode(errors="replace")
        sources.append({"name": name, "path": path, "prompt": text, "size": len(replies)})
        entry = {"file": len(sources), "adds": "version", "rates": made_for["rates"]}
        entry["name"] = run[1].rpartition("/")[2]
        stored["choices"]["sources"].append(entry)


def _made_for(replies: bytes) -> dict[str, Any]:
    try:
        return dict(json.loads(replies.partition(b"\n")[0])["workspace"])
    except (ValueError, KeyError, TypeError):
        return {}
