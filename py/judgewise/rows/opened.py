"""A row as the Rows view has it: a line in the list, and all of it once it is opened."""

from typing import TypedDict

from judgewise.base.caching import cached_by_first
from judgewise.base.labels import FAIL, PASS, normalise
from judgewise.base.wording import capitalised, label_words
from judgewise.load.plan import Use
from judgewise.ratings.analysis import Check
from judgewise.ratings.pairing import AWAITING, first_label, grade_name, reference
from judgewise.ratings.rating import EMPTY, Missing, Pattern, Rating
from judgewise.rows.fields import Text, fingerprint_of
from judgewise.rows.preview import preview
from judgewise.rows.selection import Selection, rating_words, ratings_in_words, texts_of
from judgewise.rows.siblings import Sibling, siblings
from judgewise.rows.visibility import row_cells
from judgewise.shape.profiles import Profile
from judgewise.shape.row_ids import reads_as_text

_EXAMPLE_LABELS = (PASS, FAIL, "a", "b", "tie")
_MOST_OPTIONS = 50
_MOST_PEOPLE_NAMED = 12
_OUTCOMES = {
    (PASS, PASS): "Both said worked",
    (FAIL, FAIL): "Failure caught",
    (FAIL, PASS): "Failure missed",
    (PASS, FAIL): "False alarm",
}


class RowHead(TypedDict):
    index: int
    id: str
    fingerprint: str
    name: str
    preview: str
    outcome: str
    # The judge and the person differ.
    wrong: bool
    said: list[Text]
    remark: str
    # The judge whose verdict can be reviewed, if the row has one beside a label.
    judge: str | None
    criterion: str
    # The human label before any correction, and what “My label was wrong” would make it.
    first_label: str
    other_label: str
    # It can be an example in a prompt.
    quotable: bool


class LabelOption(TypedDict):
    label: str
    text: str


class CriterionRatings(TypedDict):
    criterion: str
    title: str
    first_label: str
    # What the label can be corrected to. Empty where there is no label.
    options: list[LabelOption]
    said: list[Text]


class RowBody(TypedDict):
    """An open row. Each filled cell is whole in one of `fields`, `reasons` and `others`."""

    index: int
    fields: list[Text]
    reasons: list[Text]
    others: list[Text]
    notes: list[Text]
    # The criterion under review comes first.
    ratings: list[CriterionRatings]
    siblings: list[Sibling]


def head_of(selection: Selection, index: int) -> RowHead:
    analysis, check, pairing = selection.analysis, selection.check, selection.pairing
    pattern, plan = check.pattern(index), analysis.plan
    cell = pairing.cell(pattern) if pairing else None
    first = first_label(pattern)
    texts = texts_of(analysis, index, [*_worded_id(selection, index), *plan.texts])
    return {
        "index": index,
        "id": analysis.ids.of(index),
        "fingerprint": fingerprint_of(analysis, index, selection.judged_columns),
        "name": analysis.ids.name(index),
        "preview": preview(text["text"] for text in texts),
        "outcome": _outcome(selection, index, pattern),
        "wrong": bool(cell and cell[0] != cell[1]),
        "said": selection.said(index),
        "remark": selection.remark(index),
        "judge": selection.judge if cell else None,
        "criterion": check.key,
        "first_label": _stored(check, first),
        "other_label": _other_label(_stored(check, first), cell[1]) if cell else "",
        "quotable": bool(texts) and reference(pattern) in _EXAMPLE_LABELS,
    }


def body_of(selection: Selection, index: int) -> RowBody:
    analysis, plan = selection.analysis, selection.analysis.plan
    reasons, whole = selection.reasons(index), selection.reason_columns(index)
    # A reply that was boiled down to its reasons is among the others too.
    shown = {c.at for c in whole} if reasons == texts_of(analysis, index, whole) else set()
    content = [
        *_worded_id(selection, index),
        *(use.column for use in plan.uses if _is_content(use) and use.column not in whole),
    ]
    shown |= {column.at for column in content}
    others = [c for c in analysis.dataset.columns if c.at not in shown]
    row = row_cells(analysis, index)
    checks = sorted(analysis.every_check, key=lambda check: check is not selection.check)
    return {
        "index": index,
        "fields": texts_of(analysis, index, content),
        "reasons": reasons,
        "others": [{"header": c.name, "text": row[c.at]} for c in others if row[c.at].strip()],
        "notes": selection.notes(index),
        "ratings": [found for check in checks if (found := _ratings(selection, check, index))],
        "siblings": [
            sibling | {"outcome": _outcome_of_sibling(selection, at)}
            for at, sibling in siblings(analysis, index, selection.judged_columns).items()
        ],
    }


def _is_content(use: Use) -> bool:
    column = use.column
    is_bookkeeping = (column.declared_role, column.copy_of, column.within) != (None, None, None)
    return use.role == "note" or (use.role == "none" and not is_bookkeeping)


def _worded_id(selection: Selection, index: int) -> list[Profile]:
    """The id's column, where a question or the like serves as the id and is not shown otherwise."""
    plan, key = selection.analysis.plan, selection.analysis.ids.of(index)
    return [plan.id] if plan.id and reads_as_text(key) and plan.id not in plan.texts else []


def _outcome(selection: Selection, index: int, pattern: Pattern) -> str:
    pairing, label = selection.pairing, reference(pattern)
    if not pairing:
        if label == Missing("tie"):
            return "People are tied"
        return "" if isinstance(label, Missing) else rating_words(selection.check, label)
    cell, pair = pairing.cell(pattern), pairing.pair(pattern)
    human, *_, verdict = (said["text"] for said in selection.said(index))
    if not cell:
        return f"No label, judge said {verdict}" if pair == AWAITING else "Left out"
    if cell in _OUTCOMES:
        return _OUTCOMES[cell]
    return f"Both said {human}" if cell[0] == cell[1] else f"Person {human}, judge {verdict}"


def _outcome_of_sibling(selection: Selection, index: int) -> str:
    """Nobody asked to see this row, so its verdict waits until it has a label."""
    pattern = selection.check.pattern(index)
    return "No label" if first_label(pattern) == EMPTY else _outcome(selection, index, pattern)


def _other_label(first: str, verdict: str) -> str:
    return verdict if verdict != first else {PASS: FAIL, FAIL: PASS}.get(first, "")


def _ratings(selection: Selection, check: Check, index: int) -> CriterionRatings | None:
    first = first_label(check.pattern(index))
    people, judges = ratings_in_words(check, index)
    if len(people) > _MOST_PEOPLE_NAMED:
        people = [person for person in people if person["text"] != "nothing"]
    offered = [] if isinstance(first, Missing) else _labels(check, isinstance(first, float))
    if offered and first not in offered:
        offered = sorted([*offered, first])
    # One person's label is in the drop-down, unless that leaves out their grade.
    plain = len(people) == 1 and people[0]["text"] in ("nothing", rating_words(check, first))
    said = [*([] if plain else people), *judges]
    if not (offered or said):
        return None
    options = [LabelOption(label=_stored(check, r), text=rating_words(check, r)) for r in offered]
    return {
        "criterion": check.key,
        "title": capitalised(check.criterion.name or check.key),
        "first_label": _stored(check, first),
        "options": options + _unused(selection, check, options),
        "said": said,
    }


def _unused(selection: Selection, check: Check, options: list[LabelOption]) -> list[LabelOption]:
    """The labels of the user's own question that no row has yet."""
    known = {option["label"] for option in options}
    asked = (q for q in selection.edits.get("questions", ()) if q["criterion"] == check.key)
    return [
        {"label": normalise(label).text, "text": label_words(label)}
        for question in (asked if options and not any(check.cuts) else ())
        for label in question["labels"]
        if known.isdisjoint(normalise(label))
    ]


@cached_by_first
def _labels(check: Check, graded: bool) -> list[Rating]:
    """The labels, or the grades, that are in use."""
    if graded and check.pairings and check.pairings[0].points:
        return [*check.pairings[0].points]
    used = {rating for p in check.ratings.rows for rating in (*p.people, *p.judges, reference(p))}
    if graded:
        return [*sorted(rating for rating in used if isinstance(rating, float))[:_MOST_OPTIONS]]
    named = sorted(rating for rating in used - {PASS, FAIL} if isinstance(rating, str))
    return [*([PASS, FAIL] if used & {PASS, FAIL} else []), *named]


def _stored(check: Check, rating: Rating) -> str:
    """A rating as a correction stores it."""
    if isinstance(rating, Missing):
        return ""
    return rating if isinstance(rating, str) else grade_name(rating, check.ratings.order)
