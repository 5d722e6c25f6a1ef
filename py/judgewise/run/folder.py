"""A run in a workspace's folder: its prompt and confirmed fields go in, and a version comes out."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from judgewise.base.errors import InputError
from judgewise.base.jobs import finish
from judgewise.base.wording import listed, quoted
from judgewise.prompt.draft import Draft, Settled, settle
from judgewise.read.paths import read_path
from judgewise.recipe.choices import Choices
from judgewise.run.replies import RepliesFile
from judgewise.run.requests import Request
from judgewise.session import Session
from judgewise.shape.dataset import Source
from judgewise.workspace.opening import MAIN, workspace_in

# The folder of a criterion that has no name.
_UNNAMED = "judge"


class Folder:
    def __init__(self, path: Path, criterion: str | None) -> None:
        self._path, self._session = path, Session()
        saved = workspace_in(Source("", read_path(path)), self._session)
        assert saved
        self._saved = saved
        self.analysis = finish(self._session.confirmed(*saved[:3]))
        if self.analysis.dataset.stacked:
            raise InputError(
                "This workspace's files are stacked, so no verdicts can be joined to them. Run "
                "the judge on each of its files, with --prompt and --out."
            )
        checks = [*self.analysis.checks, *self.analysis.unjudged]
        named = [c for c in checks if criterion is None or c.key.casefold() == criterion.casefold()]
        if len(named) != 1:
            names = listed([quoted(check.key) for check in checks], last="or")
            raise InputError(f"Which criterion does the judge rate? Give --criterion {names}.")
        self._check, self._is_alone = named[0], len(checks) == 1

    def prompt(self) -> Settled:
        """The prompt builder's prompt, with the fields that the user confirmed for it."""
        stored = self._saved.stored
        if not self._is_alone:
            raise InputError(
                "The workspace has several criteria and one prompt, which may be for another. "
                "Give this one's with --prompt."
            )
        if stored["fields"] is None:
            raise InputError(
                "No fields are confirmed for the judge to read. Press “Use these fields” in the "
                "page's prompt builder and save again, or give --prompt."
            )
        settled = finish(settle(_draft(stored), self.analysis, stored["fields"]))
        settled.check_ready()
        return settled

    def replies(self, model: str, prompt: str, requests: list[Request]) -> RepliesFile:
        """The criterion's latest run if it is of this model, prompt and rows, and else the next."""
        runs = self._path / "runs" / (re.sub(r"\W+", "-", self._check.key).strip("-") or _UNNAMED)
        numbers = [int(p.stem[1:]) for p in runs.glob("v*.jsonl") if p.stem[1:].isdecimal()]
        if numbers:
            with suppress(InputError):
                latest = RepliesFile(runs / f"v{max(numbers)}.jsonl", model, prompt)
                latest.remaining(requests)
                return latest
        number = 1 + max([len(self._check.criterion.judges), *numbers])
        return RepliesFile(runs / f"v{number}.jsonl", model, prompt)

    def add_version(self, replies: Path, prompt: str, quoted_rows: list[str]) -> None:
        place = replies.relative_to(self._path)
        copy = self._path / "prompts" / place.parent.name / f"{place.stem}.md"
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(prompt.encode())
        main, data = json.loads((self._path / MAIN).read_bytes()), replies.read_bytes()
        own = next((s for s in main["sources"] if s.get("path") == place.as_posix()), None)
        if own is None:
            name = place.name if self._is_alone else f"{place.parent.name}-{place.name}"
            own = {"name": name, "size": 0, "prompt": prompt, "path": place.as_posix()}
            main["sources"].append(own)
            main |= self._reading_with(Source("run", data, name=name))
        own |= {"size": len(data), "quoted": quoted_rows}
        # Written beside it first, so that a crash cannot leave half a workspace.
        draft = self._path / f".{MAIN}"
        text = json.dumps(main, indent=2, ensure_ascii=False) + "\n"
        draft.write_bytes(text.encode(errors="backslashreplace"))
        draft.replace(self._path / MAIN)

    def _reading_with(self, run: Source) -> dict[str, Any]:
        sources, recipe = [*self._saved.sources, run], self.analysis.plan.recipe
        criterion = self._check.criterion
        entry: dict[str, Any] = {"file": len(sources), "adds": "version"}
        entry |= {"columns": {"judge": {"criterion": criterion.key}}} if criterion.key else {}
        choices = cast(Choices, {**recipe, "sources": [*recipe["sources"], entry]})
        proposal = finish(self._session.proposal(sources, choices, self._saved.edits))
        if proposal.doubts:
            return {"choices": choices, "confirmed": False}
        return {"choices": proposal.recipe}


def _draft(stored: dict[str, Any]) -> Draft:
    """As `draftOf` makes it in `js/workspace/prompt.js`."""
    kept = stored["tools"].get("prompt") or {}
    picked = [
        {"id": e["row"], "verdict": e["label"], "text": e["text"], "reason": e.get("reason", "")}
        for e in stored["edits"]["examples"]
    ]
    draft: Any = {
        "task": kept.get("task", ""),
        "conditions": kept.get("conditions", []),
        "examples": [*picked, *kept.get("examples", ())],
    }
    if kept.get("mode") == "own":
        blank = {"chosen": {}, "add_reply_form": False}
        draft["own"] = {"text": kept.get("own", ""), **{k: kept.get(k, blank[k]) for k in blank}}
    if kept.get("pairs"):
        draft["pair"] = kept.get("pair", [])
    return cast(Draft, draft)
