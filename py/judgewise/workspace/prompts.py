"""The prompts that a workspace holds, as `js/workspace/prompt.js` and `quotes.js` read them."""

from collections import defaultdict
from typing import Any

_TOOL = "prompt"


def drafts_in(stored: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """What the builder keeps for each criterion, by its key."""
    parts = ((name.partition(":"), kept) for name, kept in stored["tools"].items())
    return {key: kept for (tool, _, key), kept in parts if tool == _TOOL and kept}


def draft_in(stored: dict[str, Any], key: str, *, is_alone: bool) -> dict[str, Any]:
    """One criterion's prompt, as `draftOf` makes it. A lone one has that of the unnamed too."""
    drafts = drafts_in(stored)
    kept = drafts.get(key) or (is_alone and drafts.get("")) or {}
    picked = [
        {"id": e["row"], "verdict": e["label"], "text": e["text"], "reason": e.get("reason", "")}
        for e in stored["edits"]["examples"]
        if e.get("criterion", "") in (key, "" if is_alone and key not in drafts else key)
    ]
    draft = {
        "task": kept.get("task", ""),
        "conditions": kept.get("conditions", []),
        "examples": [*picked, *kept.get("examples", ())],
    }
    if kept.get("mode") == "own":
        blank = {"chosen": {}, "add_reply_form": False}
        draft["own"] = {"text": kept.get("own", ""), **{k: kept.get(k, blank[k]) for k in blank}}
    if kept.get("pairs"):
        draft["pair"] = kept.get("pair", [])
    return draft


def criterion_of(stored: dict[str, Any], file: int) -> str:
    """The one criterion that the judges in a file rate, or "" if there is no such one."""
    choices = stored["choices"]
    entries = enumerate(choices.get("sources", ()), start=1)
    refs = {entry.get("ref") for number, entry in entries if entry.get("file", number) == file}
    judges = (r for r in choices.get("raters", ()) if r["side"] == "judge")
    rated = {judge.get("criterion", "") for judge in judges if judge.get("source") in refs}
    return str(rated.pop()) if len(rated) == 1 else ""


def quotes_in(stored: dict[str, Any]) -> dict[str, dict[str, list[str]]]:
    """For each criterion, the prompts that may have given its verdicts, and the rows they quote."""
    found: dict[str, dict[str, list[str]]] = defaultdict(lambda: {"quoted": [], "prompts": []})
    drafts = drafts_in(stored)
    examples = {one["row"] for one in stored["edits"]["examples"]}
    examples |= {one.get("id") for kept in drafts.values() for one in kept.get("examples", ())}
    for file, source in enumerate(stored["sources"], start=1):
        own, prompt = found[criterion_of(stored, file)], source.get("prompt")
        own["prompts"] += [prompt] if prompt else []
        # A prompt that is not known is taken to quote the examples for as long as they are such.
        own["quoted"] += [row for row in source.get("quoted", ()) if prompt or row in examples]
    for key, kept in drafts.items():
        if kept.get("mode") == "own" and kept.get("own"):
            found[key]["prompts"].append(kept["own"])
    return dict(found)
