"""A row as the labelling screen gets it, and the search of the rows that are labelled."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

from judgewise.base.jobs import Job
from judgewise.base.labels import normalise
from judgewise.base.wording import capitalised, label_words
from judgewise.labelling.pair_order import PairOrder
from judgewise.labelling.questions import question_of
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.edits import Chosen, Edits, Label, labels_for
from judgewise.ratings.pairing import grade_name
from judgewise.ratings.rating import Missing
from judgewise.rows.fields import Text, fields_of, fingerprint_of
from judgewise.rows.preview import holds_words, preview
from judgewise.rows.siblings import Sibling
from judgewise.shape.profiles import Profile


class BlindRow(TypedDict):
    id: str
    fingerprint: str
    fields: list[Text]
    # A few words by which to know it again.
    gist: str
    chosen: NotRequired[Chosen]
    # What each person said, where their difference is being settled.
    said: NotRequired[list[Text]]
    siblings: NotRequired[list[Sibling]]
    # Where a pair's outputs have changed places: each label as it is given, and as it is stored.
    exchanged: NotRequired[dict[str, str]]


class SearchHit(TypedDict):
    id: str
    name: str
    gist: str
    exchanged: dict[str, str]


def blind_row(analysis: Analysis, index: int, columns: Sequence[Profile]) -> BlindRow:
    """The row with only the fields that may be seen."""
    fields = fields_of(analysis, index, columns)
    return {
        "id": analysis.ids.of(index),
        "fingerprint": fingerprint_of(analysis, index, columns),
        "fields": fields,
        "gist": preview(field["text"] for field in fields),
    }


def as_dealt(row: BlindRow, order: PairOrder) -> BlindRow:
    """The same row with a pair's outputs in their shuffled order."""
    fields = order.fields(row["id"], row["fields"])
    dealt: BlindRow = {**row, "fields": fields, "gist": preview(field["text"] for field in fields)}
    return {**dealt, "exchanged": labels} if (labels := order.exchanged(row["id"])) else dealt


def what_people_said(
    check: Check, index: int, row: str, edits: Edits, exchanged: Mapping[str, str]
) -> list[Text]:
    """Each person's label of a row, in the order in which it is shown, with their note."""
    opposites = {normalise(label).text: other for label, other in exchanged.items()}
    own = {one["author"]: one for one in labels_for(edits, check.key) if one["row"] == row}
    said: list[Text] = []
    for person, rating in zip(check.criterion.humans, check.pattern(index).people, strict=True):
        if isinstance(rating, Missing):
            continue
        text = grade_name(rating, check.ratings.order) if isinstance(rating, float) else rating
        note = ""
        if person.author is not None:
            text, note = own[person.author]["label"], own[person.author].get("note", "")
        text = opposites.get(normalise(text).text, text)
        words = label_words(text) if label_words(text) == text else capitalised(label_words(text))
        said.append({"header": person.name, "text": f"{words} — {note}" if note else words})
    return said


def search_labels(
    analysis: Analysis,
    check: Check,
    labels: Sequence[Label],
    columns: Sequence[Profile],
    search: str,
) -> Job[list[SearchHit]]:
    """These labels' rows that hold every word, in their fields or their remarks."""
    rows = yield from analysis.ids.rows([one["row"] for one in labels], len(check.tally.codes))
    words, found = search.casefold().split(), list[SearchHit]()
    order = PairOrder(question_of(check, analysis.edits), columns)
    for done, label in enumerate(one for one in labels if one["row"] in rows):
        index = rows[label["row"]]
        row, name = as_dealt(blind_row(analysis, index, columns), order), analysis.ids.name(index)
        texts = [name, label.get("note", ""), *label.get("tags", ())]
        texts += [field["text"] for field in row["fields"] if words]
        if holds_words(texts, words):
            exchanged = row.get("exchanged", {})
            found.append(
                {"id": row["id"], "name": name, "gist": row["gist"], "exchanged": exchanged}
            )
        yield done / len(labels)
    return found
