"""Which of the stored edits count. `js/workspace/standing.js` does the same for the page."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from judgewise.base.notes import SetAside
from judgewise.ratings.edits import ME, Edits, OfRow, RowLabel, row_labels
from judgewise.ratings.fingerprints import Seen

Entry = TypeVar("Entry", bound=OfRow)


def seen_by(entry: OfRow) -> Seen:
    return entry["row"], entry.get("fingerprint", "")


def all_seen(edits: Edits) -> set[Seen]:
    return {*map(seen_by, row_labels(edits)), *map(seen_by, edits.get("reviews", ()))}


def standing(edits: Edits, unmatched: Collection[Seen]) -> Edits:
    """The edits less those of rows that are gone or changed, and those that have lapsed.

    A settled label lapses when a label under it changes, and a correction when its author labels
    its row anew, or the row is settled.
    """

    def here(entries: Sequence[Entry]) -> list[Entry]:
        return [entry for entry in entries if seen_by(entry) not in unmatched]

    given, settled = here(edits.get("labels", [])), here(edits.get("settled", []))
    labels = list({(one["row"], one["criterion"], one["author"]): one for one in given}.values())
    corrections = _unless_overruled(here(edits.get("corrections", [])), settled)
    return {
        **edits,
        "labels": labels,
        "settled": _unless_overruled(settled, labels),
        "corrections": _unless_overruled(corrections, labels, ("row", "criterion", "author")),
        "reviews": here(edits.get("reviews", [])),
    }


def of_judges(edits: Edits, judges: Collection[str]) -> Edits:
    """Less the reviews of any other judge, which wait for it to be added again."""
    reviews = edits.get("reviews", [])
    return {**edits, "reviews": [r for r in reviews if r["judge"] is None or r["judge"] in judges]}


def without_lapsed(edits: Edits, unmatched: Collection[Seen]) -> Edits:
    """The edits that count, and those that are set aside."""

    def aside(entries: Sequence[Entry]) -> list[Entry]:
        return [entry for entry in entries if seen_by(entry) in unmatched]

    kept = standing(edits, unmatched)
    return {
        **edits,
        "labels": kept["labels"] + aside(edits.get("labels", [])),
        "settled": kept["settled"] + aside(edits.get("settled", [])),
        "corrections": kept["corrections"] + aside(edits.get("corrections", [])),
    }


def set_aside_notes(edits: Edits, unmatched: Collection[Seen]) -> list[SetAside]:
    count = sum(seen_by(label) in unmatched for label in row_labels(edits))
    return [SetAside(count)] if count else []


def _unless_overruled(
    decisions: list[RowLabel], others: Iterable[RowLabel], by: Sequence[str] = ("row", "criterion")
) -> list[RowLabel]:
    def key(entry: RowLabel) -> tuple[object, ...]:
        return tuple(entry.get(name, ME) for name in by)

    latest: dict[object, int] = {}
    for other in others if decisions else ():
        latest[key(other)] = max(other.get("serial", 0), latest.get(key(other), 0))
    return [one for one in decisions if one.get("serial", 0) >= latest.get(key(one), 0)]
