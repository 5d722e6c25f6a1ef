"""What a file of labels would add to the page's edits: a colleague's, or “My labels as CSV”."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import TypedDict

from judgewise.base.jobs import Job
from judgewise.base.wording import counted, listed
from judgewise.labelling.colleague_file import Answers, read_colleague_file
from judgewise.labelling.labels_file import (
    is_labels_file,
    moved_edits,
    read_labels,
    require_its_rows,
)
from judgewise.present.reading_notes import worded
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.authors import scale_asked
from judgewise.ratings.edits import (
    ME,
    Edits,
    Label,
    Question,
    RowLabel,
    row_labels,
)
from judgewise.ratings.fingerprints import unmatched
from judgewise.ratings.standing import all_seen, seen_by, set_aside_notes
from judgewise.recipe.recipe import MeaningChoices, RaterRecipe
from judgewise.rows.fields import fingerprint_of
from judgewise.shape.profiles import Profile


class Clash(TypedDict):
    """The file would change labels that are here under the same name."""

    title: str
    text: str
    other_name: str


class Merge(TypedDict):
    # Only those that are new or changed.
    labels: list[Label]
    # Labels here that their author has taken back.
    removed: list[Label]
    corrections: list[RowLabel]
    settled: list[RowLabel]
    authors: list[RaterRecipe]
    questions: list[Question]
    message: str
    clash: Clash | None


def merge(
    analysis: Analysis,
    edits: Edits,
    shown: Sequence[Profile],
    text: str,
    author: str | None,
    moved: Mapping[str, str],
) -> Job[Merge]:
    """What the file adds to the stored edits. `author` is another name for a clashing person.

    `moved` has today's id for each that a file from 1.1 may have instead.
    """
    (theirs, taken_back, lost), records = yield from _read(analysis, shown, text, moved)
    total = len(analysis.checks[0].tally.codes)
    seen = all_seen(theirs) | all_seen(edits) | {*map(seen_by, taken_back)}
    aside = yield from unmatched(analysis.dataset, analysis.ids, total, seen)

    def key(one: RowLabel) -> object:
        """Two entries of a row are of one text if both match it, whichever fields each saw."""
        return (
            one["row"],
            one["criterion"],
            one.get("author"),
            seen_by(one) in aside and seen_by(one),
        )

    def unseen(given: Sequence[RowLabel], ours: Sequence[RowLabel]) -> list[RowLabel]:
        """Those for rows that have none here. A correction here is never undone."""
        taken = set(map(key, ours))
        return [one for one in given if key(one) not in taken]

    here, given = {key(one): one for one in edits.get("labels", ())}, theirs["labels"]
    clashing = [one["author"] for one in given if _said(here.get(key(one), one)) != _said(one)]
    removed = [here[key(one)] for one in taken_back if key(one) in here]
    clashing += [one["author"] for one in removed]
    if author and clashing:
        removed = []
        given = [one | {"author": author} if one["author"] == clashing[0] else one for one in given]
    fresh = [one for one in given if key(one) not in here]
    altered = [
        _in_place_of(old, one)
        for one in given
        if (old := here.get(key(one))) and _said(old) != _said(one)
    ]
    corrections = unseen(theirs.get("corrections", ()), edits.get("corrections", ()))
    settled = unseen(theirs.get("settled", ()), edits.get("settled", ()))
    authors = [record for record in records if _is_news(record, analysis)]
    new = [*fresh, *corrections, *settled]
    counts = {"merged": len(new), "changed": len(altered), "removed": len(removed)}
    message = _message({one["author"] for one in given or taken_back}, counts, lost, bool(authors))
    notes = set_aside_notes({"settled": new}, aside)
    return {
        "labels": [*altered, *fresh],
        "removed": removed,
        "corrections": corrections,
        "settled": settled,
        "authors": authors,
        "questions": theirs.get("questions", []),
        "message": " ".join([message, *(worded(note).text for note in notes)]),
        "clash": _clash(clashing[0], counts, edits) if altered or removed else None,
    }


def _read(
    analysis: Analysis, shown: Sequence[Profile], text: str, moved: Mapping[str, str]
) -> Job[tuple[Answers, list[RaterRecipe]]]:
    """The file's edits, each with a fingerprint, and its authors."""
    data = text.encode(errors="replace")
    if not is_labels_file(data):
        return (yield from read_colleague_file(analysis, text, moved)), []
    theirs, records = read_labels([("", data)])
    theirs = moved_edits(theirs, moved)
    total = len(analysis.checks[0].tally.codes)
    aside = yield from unmatched(analysis.dataset, analysis.ids, total, all_seen(theirs))
    require_its_rows(theirs, aside)
    # An earlier release's file, or one written by hand, is taken to be of the text that is here.
    bare = [one for one in row_labels(theirs) if "fingerprint" not in one]
    rows = yield from analysis.ids.rows([one["row"] for one in bare], total)
    for one in sorted((o for o in bare if o["row"] in rows), key=lambda o: rows[o["row"]]):
        one["fingerprint"] = fingerprint_of(analysis, rows[one["row"]], shown)
    known: Edits = {
        "labels": [one for one in theirs["labels"] if "fingerprint" in one],
        "corrections": [one for one in theirs["corrections"] if "fingerprint" in one],
        "settled": [one for one in theirs["settled"] if "fingerprint" in one],
    }
    return Answers(known, [], sum(one["row"] not in rows for one in bare)), records


def _said(label: Label) -> object:
    return label["label"], label["chosen"], label.get("note"), label.get("tags")


def _in_place_of(old: Label, new: Label) -> Label:
    """The new label under the old one's identity. A new note is no new decision."""
    made = new | {"fingerprint": old.get("fingerprint", "")}
    return made | {"serial": old.get("serial", 0)} if new["label"] == old["label"] else made


def _is_news(record: RaterRecipe, analysis: Analysis) -> bool:
    """Whether it says more of an author than the Recipe or the question does."""
    asked = scale_asked(analysis.edits, record.get("criterion", ""))
    said = {name: to for name, to in record.items() if name in MeaningChoices.__annotations__}
    known = any(rater["id"] == record["id"] for rater in analysis.plan.recipe["raters"])
    return not known and said != asked


def _message(authors: set[str], counts: Mapping[str, int], lost: int, meanings: bool) -> str:
    source = "the file" if ME in authors or not authors else listed(sorted(authors))
    parts = [f"{counted(count, 'label')} {fate}" for fate, count in counts.items() if count]
    parts += ["their meanings taken"] * meanings
    said = f"From {source}: {listed(parts)}."
    if not parts:
        said = f"The labels from {source} were merged already, so nothing changed."
    if lost:
        said += f" Left out: {counted(lost, 'label')} of rows that have since gone or changed."
    return said


def _clash(author: str, counts: Mapping[str, int], edits: Edits) -> Clash:
    taken = {label["author"] for label in edits.get("labels", ())}
    names = (f"{author or 'Person'} {number}" for number in count(2))
    does = [
        f"{verb} {counted(counts[fate], 'label')}"
        for verb, fate in (("differs from", "changed"), ("takes back", "removed"))
        if counts[fate]
    ]
    return {
        "title": f"{f'{author} has' if author else 'You have'} labelled these rows before",
        "text": f"This file {listed(does)} here under the same name. It may be newer, older, or "
        "someone else's.",
        "other_name": next(name for name in names if name not in taken),
    }
