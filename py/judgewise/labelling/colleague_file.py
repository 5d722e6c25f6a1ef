"""The file that a colleague sends back, as labels of the rows here."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.wording import listed, quoted
from judgewise.labelling.blind_rows import blind_row
from judgewise.labelling.packet import id_token, row_token
from judgewise.labelling.questions import question_of
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.authors import author_name
from judgewise.ratings.edits import ME, Edits, Label, Question, labels_for
from judgewise.ratings.fingerprints import Seen, unmatched
from judgewise.read.json.text import shallow
from judgewise.rows.visibility import visible_columns

_FORMAT = 1
_LONGEST_NAME = 60
_ROWS_A_STEP = 2_000
_UNCHANGED = "Nothing was merged."


class _Reply(NamedTuple):
    author: str
    question: Question
    fields: list[str]
    # Each has its row's token, its label, and perhaps a note and tags.
    labels: list[dict[str, Any]]
    # The rows whose labels they have taken back. A released packet never says.
    removed: list[dict[str, Any]]


class Answers(NamedTuple):
    edits: Edits
    # Labels that were taken back, with no label in them.
    removed: list[Label]
    # How many labels are of rows that are not here.
    lost: int


def read_colleague_file(analysis: Analysis, text: str, moved: Mapping[str, str]) -> Job[Answers]:
    reply = _read(text)
    key = reply.question["criterion"]
    known = {one["author"].casefold(): one["author"] for one in analysis.edits.get("labels", ())}
    _require_same_question(analysis, analysis.edits, reply)
    rows = yield from _rows_by_token(analysis, reply, moved)
    # A second opinion is of a row that was chosen when it got its first.
    chosen = {label["row"]: label["chosen"] for label in reversed(labels_for(analysis.edits, key))}
    theirs: dict[str, Label] = {}
    for given in (one for one in (*reply.removed, *reply.labels) if one["row"] in rows):
        row, fingerprint = rows[given["row"]]
        theirs[row] = {
            "row": row,
            "fingerprint": fingerprint,
            "criterion": key,
            "author": known.get(reply.author.casefold(), reply.author),
            "label": given.get("label", ""),
            "chosen": chosen.get(row, "random"),
        }
        if given.get("note"):
            theirs[row]["note"] = given["note"]
        if given.get("tags"):
            theirs[row]["tags"] = given["tags"]
    return Answers(
        {"labels": [one for one in theirs.values() if one["label"]], "questions": [reply.question]},
        [one for one in theirs.values() if not one["label"]],
        len({one["row"] for one in reply.labels} - rows.keys()),
    )


def _read(text: str) -> _Reply:
    if "judgewise_labels" not in text[:60]:
        is_packet = text.lstrip().lower().startswith("<!doctype html")
        what = "the packet itself, with no labels" if is_packet else "not a colleague's labels"
        raise InputError(
            f"That file is {what}. Ask them for the file that “Download my labels” gives, at the "
            "end of the packet."
        )
    try:
        found = json.loads(shallow(text))
    except ValueError:
        found = None
    if isinstance(found, dict) and found.get("judgewise_labels", _FORMAT) != _FORMAT:
        raise InputError("A newer version of Judgewise made that packet. Merge its labels there.")
    if not _is_reply(found):
        raise InputError(
            f"That file of labels is damaged or cut short. Ask for it again. {_UNCHANGED}"
        )
    author = " ".join(found["author"].split())[:_LONGEST_NAME]
    if author.casefold() in ("", author_name(ME).casefold()):
        author = "Colleague"
    removed = [
        {"row": one["row"], "fingerprint": one["fingerprint"]} for one in found.get("removed") or ()
    ]
    if not found["labels"] and not removed:
        raise InputError(f"{author}'s file has no labels in it. {_UNCHANGED}")
    return _Reply(author, found["question"], found["fields"], found["labels"], removed)


def _is_reply(found: Any) -> bool:
    def has(value: Any, **tests: Callable[[Any], bool]) -> bool:
        return isinstance(value, dict) and all(test(value.get(k)) for k, test in tests.items())

    def text(value: Any) -> bool:
        return isinstance(value, str)

    def texts(value: Any) -> bool:
        return isinstance(value, list) and all(map(text, value))

    def question(value: Any) -> bool:
        kinds = ("pass-fail", "grades", "pair", "own")
        return has(value, criterion=text, text=text, kind=kinds.__contains__, labels=texts)

    def seen(value: Any) -> bool:
        return has(value, row=text, fingerprint=text)

    def label(value: Any) -> bool:
        return has(
            value,
            row=text,
            fingerprint=lambda given: given is None or text(given),
            label=found["question"]["labels"].__contains__,
            note=lambda note: note is None or text(note),
            tags=lambda tags: tags is None or texts(tags),
        )

    return has(
        found,
        author=text,
        question=question,
        fields=texts,
        labels=lambda labels: isinstance(labels, list) and all(map(label, labels)),
        removed=lambda rows: rows is None or (isinstance(rows, list) and all(map(seen, rows))),
    )


def _require_same_question(analysis: Analysis, edits: Edits, reply: _Reply) -> None:
    checks = [c for c in analysis.every_check if c.key == reply.question["criterion"]]
    is_asked = any(
        q["criterion"] == reply.question["criterion"] for q in edits.get("questions", ())
    )
    if not checks or not (is_asked or checks[0].criterion.raters):
        return
    ours = question_of(checks[0], edits)
    offered = ours["labels"]
    if strays := sorted({one["label"] for one in reply.labels} - set(offered)):
        raise InputError(
            f"{reply.author} answered another question, {quoted(reply.question['text'])}, with "
            f"{listed(list(map(quoted, strays)))}. Here the labels are "
            f"{listed(list(map(quoted, offered)))}. Send a new packet. {_UNCHANGED}"
        )
    here, theirs = (re.findall(r"\w+", q["text"].casefold()) for q in (ours, reply.question))
    if is_asked and here != theirs:
        answered = quoted(reply.question["text"], most=300)
        raise InputError(
            f"{reply.author} answered another question, {answered}. Send a "
            "new packet or, if it means the same as yours, use its words under “Question and "
            f"fields” and merge again. {_UNCHANGED}"
        )


def _rows_by_token(
    analysis: Analysis, reply: _Reply, moved: Mapping[str, str]
) -> Job[Mapping[str, Seen]]:
    """The id of each of the colleague's rows that is here, and the fingerprint of what they saw."""
    columns = visible_columns(analysis, reply.fields)
    wanted = {one["row"].partition("-")[0]: one for one in (*reply.removed, *reply.labels)}
    total = len(analysis.checks[0].tally.codes)
    found: dict[str, Seen] = {}
    earlier = defaultdict(list)
    for was, now in () if any(one.get("fingerprint") for one in wanted.values()) else moved.items():
        earlier[now].append(was)
    for index in range(total):
        now = analysis.ids.of(index)
        name = next((n for n in (*earlier.get(now, ()), now) if id_token(n) in wanted), None)
        if name is not None:
            given, row = wanted[id_token(name)], blind_row(analysis, index, columns)
            # An earlier release's file has only the token to say what was seen.
            is_same = row_token(row | {"id": name}) == given["row"]
            if seen := row["fingerprint"] if is_same else given.get("fingerprint"):
                found[given["row"]] = row["id"], seen
        if index % _ROWS_A_STEP == 0:
            yield index / total
    changed = yield from unmatched(analysis.dataset, analysis.ids, total, found.values())
    if len(changed) == len(found):
        raise InputError(
            f"{reply.author}'s labels belong to other rows: no row here has the id and the text of "
            f"one that they saw. Open the workspace that the packet came from. {_UNCHANGED}"
        )
    return found
