"""What a file of labels would add to the page's edits: a colleague's, or “My labels as CSV”."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import TypedDict, TypeVar

from judgewise.base.jobs import Job
from judgewise.base.wording import counted, listed
from judgewise.labelling.colleague_file import read_colleague_file
from judgewise.labelling.labels_file import is_labels_file, read_labels, rows_not_there
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import (
    ME,
    Edits,
    Label,
    Question,
    RowLabel,
    row_labels,
)
from judgewise.recipe.recipe import RaterRecipe

Entry = TypeVar("Entry", bound=RowLabel)


class Clash(TypedDict):
    """The file would change labels that are here under the same name."""

    title: str
    text: str
    other_name: str


class Merge(TypedDict):
    # Only those that are new or changed.
    labels: list[Label]
    corrections: list[RowLabel]
    settled: list[RowLabel]
    authors: list[RaterRecipe]
    questions: list[Question]
    message: str
    clash: Clash | None


def merge(analysis: Analysis, edits: Edits, text: str, author: str | None = None) -> Job[Merge]:
    """What the file adds or changes. `author` is another name for a clashing person."""
    data = text.encode(errors="replace")
    if is_labels_file(data):
        theirs, records = read_labels([data])
        gone = set(rows_not_there(analysis, theirs))
        lost = sum(one["row"] in gone for one in row_labels(theirs))
    else:
        theirs, lost = yield from read_colleague_file(analysis, edits, text)
        gone, records = set(), []
    here = {_key(one): one for one in edits.get("labels", ())}
    given = [one for one in theirs["labels"] if one["row"] not in gone]
    clashing = [one["author"] for one in given if here.get(_key(one), one) != one]
    if author and clashing:
        given = [one | {"author": author} if one["author"] == clashing[0] else one for one in given]
    labels = [one for one in given if here.get(_key(one)) != one]
    corrections = _unseen(theirs.get("corrections", ()), edits.get("corrections", ()), gone)
    settled = _unseen(theirs.get("settled", ()), edits.get("settled", ()), gone)
    known = {rater["id"] for rater in analysis.plan.recipe["raters"]}
    authors = [record for record in records if record["id"] not in known]
    changed = sum(_key(one) in here for one in labels)
    new = len(labels) - changed + len(corrections) + len(settled)
    return {
        "labels": labels,
        "corrections": corrections,
        "settled": settled,
        "authors": authors,
        "questions": theirs.get("questions", []),
        "message": _message({one["author"] for one in given}, new, changed, lost, bool(authors)),
        "clash": _clash(clashing[0], changed, edits) if changed else None,
    }


def _key(given: Mapping[str, object]) -> object:
    return given["row"], given["criterion"], given.get("author")


def _unseen(theirs: Sequence[Entry], ours: Sequence[Entry], gone: set[str]) -> list[Entry]:
    """Those of theirs that are for rows which have none here. A correction here is never undone."""
    taken = set(map(_key, ours))
    return [one for one in theirs if _key(one) not in taken and one["row"] not in gone]


def _message(authors: set[str], new: int, changed: int, lost: int, meanings: bool) -> str:
    source = "the file" if ME in authors or not authors else listed(sorted(authors))
    parts = [f"{counted(new, 'label')} merged"] * bool(new)
    parts += [f"{counted(changed, 'label')} changed"] * bool(changed)
    parts += ["their meanings taken"] * meanings
    said = f"From {source}: {listed(parts)}."
    if not parts:
        said = f"The labels from {source} were merged already, so nothing changed."
    if lost:
        said += f" Left out: {counted(lost, 'label')} of rows that have since gone or changed."
    return said


def _clash(author: str, changed: int, edits: Edits) -> Clash:
    taken = {label["author"] for label in edits.get("labels", ())}
    names = (f"{author or 'Person'} {number}" for number in count(2))
    return {
        "title": f"{f'{author} has' if author else 'You have'} labelled these rows before",
        "text": f"This file differs from {counted(changed, 'label')} here under the same name. It "
        "may be newer, older, or someone else's.",
        "other_name": next(name for name in names if name not in taken),
    }
