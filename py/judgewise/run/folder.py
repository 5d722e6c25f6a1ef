"""A run in a workspace's folder: its prompt and confirmed fields go in, and a version comes out."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from judgewise.base.errors import InputError
from judgewise.base.jobs import finish
from judgewise.base.wording import listed, quoted
from judgewise.prompt.criteria import command_name, folder_name, prompt_criterion
from judgewise.prompt.draft import Draft, Settled, settle
from judgewise.prompt.writing import template_of
from judgewise.ratings.analysis import Check
from judgewise.read.paths import read_path
from judgewise.recipe.choices import Choices
from judgewise.rows.visibility import visible_columns
from judgewise.run.replies import RepliesFile
from judgewise.run.requests import Request
from judgewise.session import Session
from judgewise.shape.dataset import Source
from judgewise.shape.profiles import Profile
from judgewise.workspace.opening import MAIN, workspace_in
from judgewise.workspace.prompts import draft_in


class Folder:
    def __init__(self, path: Path, criterion: str | None, *, has_prompt: bool) -> None:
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
        self._is_alone = len(self.analysis.every_check) == 1
        self._check = self._named(criterion) if criterion else self._only(has_prompt)
        self._rates = prompt_criterion(self.analysis, self._check)["in_recipe"]
        self._name = folder_name(self._rates)

    @property
    def fields(self) -> list[Profile]:
        """The columns that the user confirmed for a judge to read, if any."""
        confirmed = self._saved.stored["fields"]
        return [] if confirmed is None else visible_columns(self.analysis, confirmed)

    def prompt(self) -> Settled | Path:
        """The criterion's prompt in the builder, or else its latest in `prompts/`."""
        stored, latest = self._saved.stored, self._latest("prompts", "md")
        written = self._prompt_file(latest)
        settled = self._drafted(self._check)
        if not settled.rubric.complete:
            if latest:
                return written
            whose = "This workspace" if self._is_alone else quoted(command_name(self._check))
            raise InputError(
                f"{whose} has no whole prompt yet. Write one under “Write a judge prompt” in the "
                "page and save again, or give --prompt."
            )
        known = [template_of(settled.rubric).text, *(s.get("prompt") for s in stored["sources"])]
        if latest and written.read_bytes().decode(errors="replace") not in known:
            raise InputError(
                f"{written} is neither the prompt builder's prompt nor one that was run. To run "
                "it, give it as --prompt. To run the builder's, delete that file."
            )
        if stored["fields"] is None:
            raise InputError(
                "No fields are confirmed for the judge to read. Press “Use these fields” in the "
                "page's prompt builder and save again, or give --prompt."
            )
        settled.check_ready()
        return settled

    def replies(self, model: str, prompt: str, requests: list[Request]) -> RepliesFile:
        """The criterion's latest run if it is of this model, prompt and rows, and else the next."""
        criterion = None if self._is_alone else command_name(self._check)
        made_for = {"dataset": self._saved.stored.get("dataset"), "rates": self._rates}

        def version(number: int) -> RepliesFile:
            path = self._path / "runs" / self._name / f"v{number}.jsonl"
            return RepliesFile(path, model, prompt, criterion=criterion, workspace=made_for)

        if latest := self._latest("runs", "jsonl"):
            with suppress(InputError):
                version(latest).remaining(requests)
                return version(latest)
        number = 1 + max(len(self._check.criterion.judges), latest)
        # A prompt that the user has written there, and not yet run, keeps its number.
        while (own := self._prompt_file(number)).exists() and own.read_bytes() != prompt.encode():
            number += 1
        return version(number)

    def add_version(self, replies: Path, prompt: str, quoted_rows: list[str]) -> None:
        place = replies.relative_to(self._path)
        copy = self._path / "prompts" / place.parent.name / f"{place.stem}.md"
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(prompt.encode())
        main, data = json.loads((self._path / MAIN).read_bytes()), replies.read_bytes()
        # These have the runs that the file did not list.
        main |= {"sources": [*self._saved.stored["sources"]], "choices": self.analysis.plan.recipe}
        own = next((s for s in main["sources"] if s.get("path") == place.as_posix()), None)
        if own is None:
            name = place.name if self._is_alone else f"{place.parent.name}-{place.name}"
            own = {"name": name, "path": place.as_posix(), "prompt": prompt}
            main["sources"].append(own)
            main |= self._reading_with(Source("run", data, name=name), place.stem)
        own |= {"quoted": quoted_rows, "size": len(data)}
        # Written beside it first, so that a crash cannot leave half a workspace.
        draft = self._path / f".{MAIN}"
        text = json.dumps(main, indent=2, ensure_ascii=False) + "\n"
        draft.write_bytes(text.encode(errors="backslashreplace"))
        draft.replace(self._path / MAIN)

    def _reading_with(self, run: Source, name: str) -> dict[str, Any]:
        sources, recipe = [*self._saved.sources, run], self.analysis.plan.recipe
        entry = {"file": len(sources), "adds": "version", "rates": self._rates, "name": name}
        # Beside rival judges it follows the last run, or is a judge of its own.
        stored, parts = self._saved.stored["sources"], self.analysis.dataset.parts
        judges = self._check.criterion.judges
        paths = {j.id: stored[parts[j.column.source].file].get("path", "") for j in judges}
        if runs := [key for key, path in paths.items() if path.startswith("runs/")]:
            entry["version_of"] = runs[-1]
        elif len({j.series if j.version else j.id for j in judges}) > 1:
            entry["adds"] = "judge"
        choices = cast(Choices, {**recipe, "sources": [*recipe["sources"], entry]})
        proposal = finish(self._session.proposal(sources, choices, self._saved.edits))
        if proposal.doubts:
            return {"choices": choices, "confirmed": False}
        return {"choices": proposal.recipe}

    def _named(self, criterion: str) -> Check:
        for check in self.analysis.every_check:
            if criterion.casefold() in (command_name(check).casefold(), check.criterion.name):
                return check
        raise self._which(f"This workspace has no criterion {quoted(criterion)}.")

    def _only(self, has_prompt: bool) -> Check:
        """The only criterion or, unless the user brought a prompt, the only one that has one."""
        checks = self.analysis.every_check
        meant = [c for c in checks if not has_prompt and self._drafted(c).rubric.complete]
        if len(meant := meant or checks) > 1:
            raise self._which("Which criterion does the judge rate?")
        return meant[0]

    def _which(self, cause: str) -> InputError:
        names = [quoted(command_name(check)) for check in self.analysis.every_check]
        return InputError(f"{cause} Give --criterion {listed(names, last='or', most=len(names))}.")

    def _drafted(self, check: Check) -> Settled:
        stored = self._saved.stored
        draft = draft_in(stored, check.key, is_alone=self._is_alone)
        return finish(settle(cast(Draft, draft), self.analysis, stored["fields"]))

    def _prompt_file(self, number: int) -> Path:
        return self._path / "prompts" / self._name / f"v{number}.md"

    def _latest(self, kind: str, ending: str) -> int:
        """The number of the criterion's last file in `runs/` or `prompts/`, or 0."""
        paths = (self._path / kind / self._name).glob(f"v*.{ending}")
        # A run that stopped before its first reply is no version.
        found = (path.stem[1:] for path in paths if path.stat().st_size)
        return max(map(int, filter(str.isdecimal, found)), default=0)
