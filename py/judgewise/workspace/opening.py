"""A workspace's folder or zip, as the sources, choices and edits that the page would send."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from judgewise.base.errors import InputError
from judgewise.propose.no_table import WORKSPACE_JSON
from judgewise.ratings.edits import Edits
from judgewise.recipe.choices import Choices, checked
from judgewise.session import Session
from judgewise.shape.dataset import Source
from judgewise.workspace.prompts import quotes_in
from judgewise.workspace.runs import add_unlisted_runs

FORMAT = 3
MAIN = "judgewise.json"

# A zip lists its files at its end.
_LISTING_BYTES = 2**18
_ROW_LABEL = ("row", "criterion", "label")
# Each kind of line in `labels/`: its list among the edits, and the texts that it must have.
_KINDS = {
    "label": ("labels", (*_ROW_LABEL, "author", "chosen")),
    "settled": ("settled", _ROW_LABEL),
    "correction": ("corrections", _ROW_LABEL),
    "review": ("reviews", ("row", "mark", "reason")),
    "batch-label": ("batch_labels", (*_ROW_LABEL, "batch")),
}


class Workspace(NamedTuple):
    sources: list[Source]
    choices: Choices
    edits: Edits
    # `judgewise.json`, in today's format.
    stored: dict[str, Any]


def workspace_in(source: Source, session: Session) -> Workspace | None:
    """The workspace that a file or a zipped folder holds, if it is one."""
    data = source.data
    try:
        if WORKSPACE_JSON.match(data):
            return _from_one_text(_main(data), session)
        if data.startswith(b"PK") and MAIN.encode() in data[-_LISTING_BYTES:]:
            return _from_zip(data)
    except (KeyError, IndexError, TypeError, AttributeError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise _damaged("a part of it is missing or has the wrong shape") from None
    return None


def _from_one_text(stored: dict[str, Any], session: Session) -> Workspace:
    from judgewise.workspace.earlier import upgraded

    if stored["judgewise"] == FORMAT:
        raise InputError(f"{MAIN} is only a part of a workspace. Name the folder that holds it.")
    return _workspace(*upgraded(stored, session))


def _from_zip(data: bytes) -> Workspace | None:
    from judgewise.read.archive import Archive

    archive = Archive(data)
    # A folder is often zipped with its own name.
    mains = [name for name in archive.files if name.rpartition("/")[2] == MAIN]
    if not mains:
        return None
    root = min(mains, key=len).removesuffix(MAIN)
    within = (name for name in archive.files if name.startswith(root))
    names = {unicodedata.normalize("NFC", name.removeprefix(root)): name for name in within}

    def read(path: str) -> bytes:
        if path not in names:
            raise _damaged(f"it lacks the file {path}")
        return archive.read(names[path])

    stored = _main(read(MAIN))
    add_unlisted_runs(stored, names, read)
    lines = [path for path in sorted(names) if re.fullmatch(r"labels/[^/]+\.jsonl", path)]
    entries = sorted(_entries(lines, read), key=lambda entry: entry.get("serial", 0))
    for kind, (name, _) in _KINDS.items():
        stored["edits"][name] = [entry for entry in entries if entry["kind"] == kind]
    sources = [
        Source(f"saved {at}", read(source.get("path") or source["name"]), name=source["name"])
        for at, source in enumerate(stored["sources"])
    ]
    if stored.get("earlier"):
        raise InputError(
            "This workspace was saved before the page had finished opening it. Open it in the "
            "page, and save it again."
        )
    return _workspace(stored, sources)


def _workspace(stored: dict[str, Any], sources: list[Source]) -> Workspace:
    if not sources:
        raise InputError("This workspace has no rows. Add some in the page, and save it again.")
    lists = ("labels", "settled", "corrections", "reviews")
    edits: Any = {name: stored["edits"][name] for name in lists}
    edits |= {"split": stored["split"]} if stored["split"] else {}
    edits |= {"questions": stored["questions"], "quotes": quotes_in(stored)}
    return Workspace(sources, checked(stored["choices"]), edits, stored)


def _main(data: bytes) -> dict[str, Any]:
    try:
        stored: dict[str, Any] = json.loads(data)
    except json.JSONDecodeError as error:
        raise _damaged(f"line {error.lineno:,} of its main file is no JSON") from None
    if stored["judgewise"] > FORMAT:
        raise InputError("A newer Judgewise saved this workspace. Upgrade this one to open it.")
    return stored


def _entries(paths: list[str], read: Callable[[str], bytes]) -> Iterator[dict[str, Any]]:
    for path in paths:
        for number, line in enumerate(read(path).splitlines(), start=1):
            if not line.strip():
                continue
            try:
                entry = json.loads(line)
                is_whole = all(isinstance(entry[key], str) for key in _KINDS[entry["kind"]][1])
            except (ValueError, KeyError, TypeError):
                is_whole = False
            if not is_whole:
                raise _damaged(f"line {number:,} of {path} is damaged")
            yield entry


def _damaged(why: str) -> InputError:
    return InputError(
        f"This workspace cannot be opened: {why}. If git left a conflict in it, settle that. "
        "Otherwise save it again from the page."
    )
