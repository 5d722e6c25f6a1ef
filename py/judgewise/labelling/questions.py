"""The question that raters answer for a criterion, its labels, and the key for each."""

import re
from collections.abc import Sequence
from typing import TypedDict

from judgewise.base.errors import InputError
from judgewise.base.labels import FAIL, PASS, normalise, number
from judgewise.base.wording import capitalised, counted, label_words, listed, quoted
from judgewise.ratings.analysis import Check
from judgewise.ratings.edits import Edits, LabelKind, Question, labels_for
from judgewise.ratings.pairing import grade_name

MOST_LABELS = 21

_PAIR = ("A", "B", "Tie")
_USUAL: dict[LabelKind, tuple[str, Sequence[str]]] = {
    "pass-fail": ("Did this result work?", (PASS, FAIL)),
    "grades": ("How good is this result?", "12345"),
    "pair": ("Is the first (A) or the second (B) better?", _PAIR),
    "own": ("Which label fits this result?", ()),
}
_KEYS = {PASS: "y", FAIL: "n", "A": "a", "B": "b", "Tie": "t"}


class AnswerOption(TypedDict):
    label: str
    # What its button says, and its key if it has one.
    words: str
    key: str


class Asked(TypedDict):
    text: str
    options: list[AnswerOption]


def usual_question(kind: LabelKind, criterion: str) -> Question:
    """The question that is suggested for a kind of label."""
    text, labels = _USUAL[kind]
    if criterion:
        text = f"{capitalised(criterion)}: {text[0].lower()}{text[1:]}"
    return {"criterion": criterion, "text": text, "kind": kind, "labels": list(labels)}


def usual_questions(criterion: str) -> dict[str, Question]:
    """The suggested question for each kind of label."""
    return {kind: usual_question(kind, criterion) for kind in _USUAL}


def question_of(check: Check, edits: Edits) -> Question:
    """The user's question, or else one whose labels are those that the raters already use."""
    for question in edits.get("questions", ()):
        if question["criterion"] == check.key:
            return question
    said = {r for pattern in check.ratings.rows for r in (*pattern.people, *pattern.judges)}
    grades, named = (
        {r for r in said if isinstance(r, float)},
        {r for r in said if isinstance(r, str)},
    )
    if grades:
        return {**usual_question("grades", check.key), "labels": _scale(grades, check)}
    if named <= {PASS, FAIL}:
        return usual_question("pass-fail", check.key)
    if named <= {label.lower() for label in _PAIR}:
        return usual_question("pair", check.key)
    spelt = {
        token: spelling.strip()
        for column in reversed(check.cells.columns)
        for token, spelling in column.spellings.items()
        if token not in (PASS, FAIL)
    }
    labels = [spelt.get(label, label) for label in sorted(named)][:MOST_LABELS]
    return {**usual_question("own", check.key), "labels": labels}


def asked(question: Question) -> Asked:
    """The question as a rater sees it."""
    labels = question["labels"]
    options: list[AnswerOption] = [
        {
            "label": label,
            "words": capitalised(label_words(label)) if label in (PASS, FAIL) else label,
            "key": key,
        }
        for label, key in zip(labels, _keys(labels), strict=True)
    ]
    return {"text": question["text"], "options": options}


def written_question(criterion: str, text: str, kind: LabelKind, typed: str) -> Question:
    """The question that the user wrote. `typed` holds its labels, with commas between."""
    if not text.strip():
        raise InputError("The question is empty. Write what a rater should decide about each row.")
    labels = list(_USUAL[kind][1])
    if kind in ("grades", "own"):
        labels = [" ".join(part.split()) for part in typed.split(",") if part.strip()]
    _require_usable(labels)
    usual = usual_question(kind, criterion.strip())
    # A suggested question names its criterion, or two would read alike.
    return {
        **usual,
        "text": usual["text"] if text == _USUAL[kind][0] else text.strip(),
        "labels": labels,
    }


def require_labels_kept(question: Question, edits: Edits) -> None:
    """Raises InputError if the question lacks a label that rows already have."""
    lost = [
        given["label"]
        for given in labels_for(edits, question["criterion"])
        if given["label"] not in question["labels"]
    ]
    if lost:
        names = listed([quoted(label) for label in dict.fromkeys(lost)], last="or")
        raise InputError(
            f"{counted(len(lost), 'label already says', 'labels already say')} {names}, which this "
            "question would not offer. Keep those, or ask about another criterion."
        )


def _require_usable(labels: Sequence[str]) -> None:
    if not 2 <= len(labels) <= MOST_LABELS:
        raise InputError(
            f"A question needs from 2 to {MOST_LABELS} labels, and this has {len(labels)}. "
            "Put a comma between each label and the next."
        )
    seen: dict[str, str] = {}
    for label in labels:
        text, meaning = normalise(label)
        if meaning == "missing":
            raise InputError(
                f"The label {quoted(label)} would be read as no label. Use a word, such as "
                "“unsure”, or skip such rows."
            )
        if text in seen:
            raise InputError(
                f"{quoted(seen[text])} and {quoted(label)} are the same label. Give each once."
            )
        seen[text] = label


def _scale(grades: set[float], check: Check) -> list[str]:
    if check.ratings.order:
        return list(check.ratings.order)
    theirs = {r for pattern in check.ratings.rows for r in pattern.people if isinstance(r, float)}
    if theirs and max(theirs) > 1 and all(map(float.is_integer, theirs)):
        # A judge's mean of several runs is no point of the people's scale.
        grades = {float(round(grade)) for grade in grades}
    low, high = int(min(grades)), int(max(grades))
    if high - low < MOST_LABELS and all(grade.is_integer() for grade in grades):
        grades = {*map(float, range(low, high + 1))}
    if len(grades) > MOST_LABELS:
        span = next(iter(check.cutter.spans.values()))
        grades = {span.low + (span.high - span.low) * step / 10 for step in range(11)}
    return [grade_name(grade) for grade in sorted(grades)]


def _keys(labels: Sequence[str]) -> list[str]:
    """A label's letter or its own digit, or else its place. A number never gets another's digit."""
    if all(label in _KEYS for label in labels):
        return [_KEYS[label] for label in labels]
    # A grade may carry its meaning, as in "0 - wrong".
    grades = [re.sub(r"^(\d+)[\s:=).-]+[^\W\d].*", r"\1", label) for label in labels]
    if len({*grades}) == len(grades) and all(map(str.isdecimal, grades)):
        labels = grades
    if any(number(label) is not None for label in labels):
        ten = "x" if "0" in labels else "0"
        return [ten if x == "10" else x if x in [*"0123456789"] else "" for x in labels]
    return ["1234567890"[at : at + 1] for at in range(len(labels))]
