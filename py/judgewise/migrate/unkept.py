"""A workspace that kept no guesses: one of format 1, or one saved before they were made.

Its choices are today's short keys. Today's proposal is held to what those releases could do.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from judgewise.base.jobs import Job
from judgewise.migrate.reading import released_start
from judgewise.migrate.recipe import as_released
from judgewise.propose.proposal import Proposal, bare_entries, each_source, propose
from judgewise.propose.raters import Labelling
from judgewise.recipe.choices import Choices
from judgewise.shape.dataset import Match, Part, Source
from judgewise.shape.opening import Tables
from judgewise.shape.profiles import found_in, same_name
from judgewise.shape.row_ids import source_hash

_ADDS = {"human": "labels", "judge": "version"}


def unkept_choices(
    tables: Tables,
    sources: Sequence[Source],
    own: Choices,
    added_as: Sequence[str | None],
    labelling: Labelling,
    rows: Sequence[str],
) -> Job[Choices]:
    """A complete Recipe, or else open choices that the user will be asked about.

    `rows` are the ids that the workspace names.
    """
    entries: list[Any] = each_source(own, len(sources))
    for entry, bare in zip(entries, bare_entries(sources, entries), strict=True):
        side = added_as[entry["file"] - 1]
        entry |= {"ref": bare["ref"], "each": [], **({"adds": _ADDS[side]} if side else {})}
    numbered = f"{source_hash(sources[0].data)}-"
    if rows and all(row.startswith(numbered) for row in rows) and "id" not in own:
        entries[0].setdefault("id", [])
    choices: Any = {**own, "sources": entries}

    def proposed() -> Job[Proposal]:
        return propose(tables, sources, choices, labelling, lenient=True)

    found = yield from proposed()
    if not found.dataset.parts[0].table.has_header and any(added_as) and _names_no_side(choices):
        _open_with_both_sides(entries[0], found)
        found = yield from proposed()
    for code, decline in _DECLINED.items():
        if any(doubt.code == code for doubt in found.doubts):
            decline(choices, found)
            found = yield from proposed()
    is_sure = all(_was_done_unasked(doubt.code, found) for doubt in found.doubts)
    return as_released(found.recipe) if is_sure else choices


def _names_no_side(choices: Any) -> bool:
    return not {"human", "judge"} & choices.keys() and not any(
        entry.get("columns") for entry in choices["sources"]
    )


def _open_with_both_sides(entry: Any, found: Proposal) -> None:
    """A paste of labels and then verdicts stayed so, whatever was added to it."""
    part = found.dataset.parts[0]
    if len(first := [c for c in part.columns[:2] if c.could_rate and c.counted < 3]) == 2:
        keys = map(part.key_of, first)
        entry["columns"] = {
            key: {"role": side} for key, side in zip(keys, ("human", "judge"), strict=True)
        }


def _start_as_released(choices: Any, found: Proposal) -> None:
    """Rows with no id are numbered from the start, so it must not move."""
    for entry, part in zip(choices["sources"], found.dataset.parts, strict=True):
        if part.table.head:
            header = entry.get("header", choices.get("header"))
            entry |= released_start(part.table.head, header)


def _say_no(key: str, choices: Any, _: Proposal) -> None:
    choices[key] = False


def _keep_lines(choices: Any, found: Proposal) -> None:
    """Only a rater's one column of labels was ever pivoted, and no lines were merged."""
    for entry, proposed in zip(choices["sources"], found.recipe["sources"], strict=True):
        if "rater" not in proposed or proposed["label"][1:]:
            entry |= {"rater": "", "criterion": "", "merge": False} | entry


def _keep_values(choices: Any, found: Proposal) -> None:
    """No column was flipped for its name, and no numbers were taken for a pair's sides."""
    entries = {entry["ref"]: entry for entry in choices["sources"]}
    flipped = {c for name in choices.get("flip", ()) for c in found_in(found.dataset.columns, name)}
    for rater in (rater for rater in found.recipe["raters"] if "column" in rater):
        columns = entries[rater["source"]].setdefault("columns", {})
        said = {"same": {}} if flipped else {"same": {}, "flip": False}
        columns[rater["column"]] = said | columns.get(rater["column"], {})


# By a doubt's code, how to say no to what is offered only today.
_DECLINED: dict[str, Callable[[Any, Proposal], None]] = {
    "header-unsure": _start_as_released,
    **{key: partial(_say_no, key) for key in ("stack", "cluster", "weight")},
    "long": _keep_lines,
    "merge": _keep_lines,
    "direction": _keep_values,
    "pairs": _keep_values,
}


def _was_done_unasked(code: str, found: Proposal) -> bool:
    """Whether the releases did just what is now in doubt. Any other guess of theirs is lost."""
    dataset = found.dataset
    if code == "join":
        later = zip(dataset.parts[1:], dataset.matches, strict=True)
        return all(_was_joined_so(dataset.parts[0], part, match) for part, match in later)
    if code == "columns":
        ratings = [c for c in dataset.columns if c.could_rate and c not in dataset.id]
        taken = sum("column" in rater for rater in found.recipe["raters"])
        return len(ratings) == taken and all(column.within is None for column in ratings)
    return code in ("long", "repeats", "count", "direction", "swapped")


def _was_joined_so(first: Part, later: Part, match: Match) -> bool:
    """Files were joined on their ids or on columns of one name, and else by position."""
    if not match.keys:
        return not (first.id and later.id)
    return all(
        (same_name(a, b) and later.table.has_header) or (a in first.id and b in later.id)
        for a, b in match.keys
    )
