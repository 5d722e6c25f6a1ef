"""What the user has laid over the rows, by row id. The sources are never rewritten."""

from collections.abc import Container, Mapping, Sequence
from typing import Literal, NotRequired, TypeAlias, TypedDict

from judgewise.load.plan import Criterion
from judgewise.ratings.split import Lock

ReviewMark: TypeAlias = Literal["judge-wrong", "label-wrong", "unclear"]
# How a row came to be labelled: dealt at random, dealt by the judge's verdict, or picked out.
Chosen: TypeAlias = Literal["random", "by-judge", "picked"]
LabelKind: TypeAlias = Literal["pass-fail", "grades", "pair", "own"]

# The author who is the page's user, and the criterion that has no name.
ME = ""
UNNAMED = ""


class OfRow(TypedDict):
    row: str
    # Of the text that was seen, for which alone the entry counts.
    fingerprint: NotRequired[str]
    # Higher for a later decision.
    serial: NotRequired[int]


class RowLabel(OfRow):
    criterion: str
    label: str


class Label(RowLabel):
    author: str
    chosen: Chosen
    note: NotRequired[str]
    tags: NotRequired[list[str]]


class Review(OfRow):
    # The judge's id. None holds for every judge.
    judge: str | None
    mark: ReviewMark
    reason: str


class Question(TypedDict):
    """What a rater is asked about one criterion."""

    criterion: str
    text: str
    kind: LabelKind
    labels: list[str]


class Quotes(TypedDict, total=False):
    # Rows that some version's prompt quotes as examples.
    quoted: list[str]
    # The judge's prompts, which may quote further rows.
    prompts: list[str]


class Edits(TypedDict, total=False):
    labels: list[Label]
    # Labels that were changed with the judge's verdict in view.
    corrections: list[RowLabel]
    # Labels that people who differed have agreed on, blind.
    settled: list[RowLabel]
    reviews: list[Review]
    questions: list[Question]
    # Rows that are quoted to every judge.
    quoted: list[str]
    # What each criterion's judge was shown, which gives no other judge an answer.
    quotes: dict[str, Quotes]
    split: Lock


def row_labels(edits: Edits) -> list[RowLabel]:
    """Every label, correction and settled label."""
    return [*edits.get("labels", ()), *edits.get("corrections", ()), *edits.get("settled", ())]


def without_rows(edits: Edits, rows: Container[str]) -> Edits:
    """The edits, less all that was said of these rows."""
    return {
        **edits,
        "labels": [one for one in edits.get("labels", ()) if one["row"] not in rows],
        "corrections": [one for one in edits.get("corrections", ()) if one["row"] not in rows],
        "settled": [one for one in edits.get("settled", ()) if one["row"] not in rows],
        "reviews": [one for one in edits.get("reviews", ()) if one["row"] not in rows],
    }


def edited_rows(edits: Edits) -> list[str]:
    """The ids of the rows whose edits bear on a figure."""
    labelled = (one["row"] for one in row_labels(edits))
    return list(dict.fromkeys([*labelled, *(row for _, row in quoted_rows(edits))]))


def quoted_rows(edits: Edits) -> list[tuple[str, str]]:
    """Each row that a prompt quotes, after its criterion. With no name it is any criterion's."""
    every = [(UNNAMED, Quotes(quoted=edits.get("quoted", []))), *edits.get("quotes", {}).items()]
    return list(dict.fromkeys((key, row) for key, own in every for row in own.get("quoted", ())))


def quoted_for(edits: Edits, *names: str) -> Edits:
    """The edits with the rows that are quoted for the criterion that has these names."""
    own = {UNNAMED, *map(str.casefold, names)}
    return {**edits, "quoted": [row for key, row in quoted_rows(edits) if key.casefold() in own]}


def edits_key(edits: Edits) -> object:
    """All of the edits that bears on a figure, which a note or a review does not."""
    labels = [
        (one["row"], one["criterion"], one["author"], one["label"], one["chosen"])
        for one in edits.get("labels", ())
    ]
    return (
        labels,
        [*edits.get("corrections", ())],
        [*edits.get("settled", ())],
        quoted_rows(edits),
        [(one["criterion"], one["kind"], one["labels"]) for one in edits.get("questions", ())],
    )


def labels_for(edits: Edits, criterion: str) -> list[Label]:
    """Every author's labels for the criterion with this key, oldest first."""
    return [label for label in edits.get("labels", ()) if label["criterion"] == criterion]


def reviews_of(edits: Edits, judge: str) -> Mapping[str, Review]:
    """One judge's review of each row. Its own beats one that holds for every judge."""
    return {
        review["row"]: review
        for whose in (None, judge)
        for review in edits.get("reviews", ())
        if review["judge"] == whose
    }


def labelled_criteria(edits: Edits) -> list[str]:
    """The criteria that have a question or a label."""
    asked = [question["criterion"] for question in edits.get("questions", ())]
    return list(dict.fromkeys(asked + [label["criterion"] for label in row_labels(edits)]))


def criterion_keys(criteria: Sequence[Criterion], edits: Edits) -> list[str]:
    """The key by which edits name each criterion, then the keys of those that no column rates."""
    waiting = labelled_criteria(edits)
    keys = [next((key for key in waiting if _is_called(c, key)), None) for c in criteria]
    if UNNAMED in waiting and UNNAMED not in keys and None in keys:
        keys[keys.index(None)] = UNNAMED
    named = [(c.name or c.key) if k is None else k for c, k in zip(criteria, keys, strict=True)]
    return named + [key for key in waiting if key not in named]


def _is_called(criterion: Criterion, key: str) -> bool:
    return (criterion.name or criterion.key).casefold() == key.casefold()
