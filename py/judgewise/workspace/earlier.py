"""A workspace file of format 1 or 2, with all that bears on a figure in today's shape."""

import base64
from typing import Any

from judgewise.base.jobs import finish
from judgewise.migrate.workspace import migrated
from judgewise.session import Session
from judgewise.shape.dataset import Source

# In those formats each of these overruled the ones before it.
_LISTS = ("labels", "settled", "corrections")


def upgraded(old: dict[str, Any], session: Session) -> tuple[dict[str, Any], list[Source]]:
    old = _from_format_1(old) if old["judgewise"] == 1 else old
    sources, edits, split = old["sources"], old["edits"], old["split"]
    files = [Source(f"saved {at}", _bytes(s), name=s["name"]) for at, s in enumerate(sources)]
    if not files:
        return old, files
    keys = [source["key"] for source in sources]
    scored = [name.split(" ", 1) for name in split["scored"]] if split else []
    made = finish(
        migrated(
            session,
            files,
            sources,
            old["choices"],
            edits["authors"],
            {"labels": edits["labels"], "questions": old["questions"]},
            old["fields"],
            split,
            [one["row"] for name in (*_LISTS, "reviews") for one in edits[name]],
            [review["judge"] for review in edits["reviews"] if review["judge"]],
            [{"file": keys.index(key), "column": name} for key, name in scored if key in keys],
        )
    )

    def moved(row: str) -> str:
        return made["moved"].get(row, row)

    judges = iter(made["judges"])
    reviews = [r | {"judge": r["judge"] and (next(judges) or "")} for r in edits["reviews"]]
    lists = {name: edits[name] for name in _LISTS} | {"reviews": reviews}
    for typed in (old["tools"].get("prompt") or {}).get("examples", ()):
        typed |= {"id": moved(typed["id"])} if "id" in typed else {}
    now = {
        "sources": [s | {"quoted": [*map(moved, s.get("quoted", ()))]} for s in sources],
        "choices": made["recipe"],
        "split": made["split"] and {**made["split"], "scored": [*filter(None, made["scored"])]},
        "edits": {
            name: [one | {"row": moved(one["row"]), "serial": serial} for one in entries]
            for serial, (name, entries) in enumerate(lists.items())
        }
        | {"examples": [{"row": moved(row), **one} for row, one in edits["examples"].items()]},
    }
    return old | now, files


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    """It had one author, one criterion and one review a row."""
    edits = old["edits"]
    chosen = "by-judge" if old["choices"].get("sample") == "by-judge" else "random"
    mine = {"author": "", "criterion": "", "chosen": chosen}
    corrections = edits["corrections"].items()
    listed = {
        "labels": [{"row": row, **given, **mine} for row, given in edits["labels"].items()],
        "corrections": [{"row": row, "criterion": "", "label": to} for row, to in corrections],
        "reviews": [{"row": row, "judge": None, **one} for row, one in edits["reviews"].items()],
        "settled": [],
        "authors": [],
    }
    return {**old, "edits": edits | listed, "questions": [], "fields": None, "split": None}


def _bytes(source: dict[str, str]) -> bytes:
    if "text" in source:
        return source["text"].encode(errors="replace")
    return base64.b64decode(source["base64"])
