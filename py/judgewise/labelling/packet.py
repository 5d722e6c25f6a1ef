"""What a packet holds. Its rows go by tokens, since an id such as `bad_12` tells a label."""

import json
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import islice
from typing import Literal, TypeAlias, TypedDict

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.wording import counted, listed, quoted
from judgewise.labelling.blind_rows import BlindRow, as_dealt, blind_row
from judgewise.labelling.pair_order import PairOrder
from judgewise.labelling.questions import Asked, asked
from judgewise.labelling.queue import is_labelled, shuffled
from judgewise.propose.fields import field_name
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.edits import Question
from judgewise.shape.profiles import Profile

# "same" is the rows of the last packet that shared the work.
PacketRows: TypeAlias = Literal["labelled", "unlabelled", "same"]

MOST_ROWS = 2_000
MOST_CHARACTERS = 50_000_000

# Not the order in which the user is dealt rows, or both would label the same ones next.
_SEED = 11
_NONE_LEFT = {
    "labelled": "There is no labelled row to send.",
    "unlabelled": "Every row has a label, or is in a packet already.",
    "same": "The last packet's rows are no longer here.",
}


class Packet(TypedDict):
    # The same rows and question give the same id, under which a colleague's work is kept.
    id: str
    question: Question
    asked: Asked
    fields: list[str]
    rows: list[BlindRow]


class MadePacket(TypedDict):
    packet: Packet
    message: str
    # The ids of its rows, which stay with the sender.
    rows: list[str]


def make_packet(
    analysis: Analysis,
    check: Check,
    question: Question,
    columns: Sequence[Profile],
    which: PacketRows,
    most: int,
    sent: Sequence[Sequence[str]],
) -> Job[MadePacket]:
    """A packet of up to `most` rows, drawn at random. `sent` has those that shared the work."""
    if not columns:
        raise InputError("A packet would show nothing. Tick a field under “Question and fields”.")
    wanted = yield from _in_order(analysis, check, which, sent)
    places = list(islice(wanted, min(most, MOST_ROWS + 1)))
    if not places:
        raise InputError(f"{_NONE_LEFT[which]} Choose other rows.")
    rows, size, outputs = [], 0, PairOrder(question, columns)
    outputs.require_blind()
    for index in places:
        row = blind_row(analysis, index, columns)
        rows.append(as_dealt(row, outputs) | {"id": row_token(row)})
        size += sum(len(field["text"]) for field in row["fields"])
        if size > MOST_CHARACTERS or len(places) > MOST_ROWS:
            raise InputError(
                f"A packet holds at most {MOST_ROWS:,} rows and {MOST_CHARACTERS // 10**6} MB of "
                "text. Send fewer rows, or fewer fields."
            )
        yield len(rows) / len(places)
    rows.sort(key=lambda row: row["id"])
    names = [field_name(column) for column in columns]
    packet: Packet = {
        "id": _digest([question, [row["id"] for row in rows]]),
        "question": question,
        "asked": asked(question),
        "fields": names,
        "rows": rows,
    }
    message = (
        f"The packet holds {counted(len(rows), 'row')}, with {listed(list(map(quoted, names)))}. "
        "Whoever gets the file can read those."
    )
    return {"packet": packet, "message": message, "rows": [*map(analysis.ids.of, places)]}


def _in_order(
    analysis: Analysis, check: Check, which: PacketRows, sent: Sequence[Sequence[str]]
) -> Job[Iterator[int]]:
    total = len(check.tally.codes)
    order = shuffled(range(total), _SEED)
    if which == "labelled":
        return check.among(order, is_labelled)
    ids = [row for rows in (sent[-1:] if which == "same" else sent) for row in rows]
    taken = {*(yield from analysis.ids.rows(ids, total)).values()}
    if which == "same":
        return (row for row in order if row in taken)
    others = (row for row in order if row not in taken)
    return check.among(others, lambda pattern: not is_labelled(pattern))


def row_token(row: BlindRow) -> str:
    """A row's name in a packet: its id's digest, then that of all that the rater saw."""
    seen = sorted((field["header"], field["text"].strip()) for field in row["fields"])
    return f"{id_token(row['id'])}-{_digest(seen)}"


def id_token(row: str) -> str:
    """The first half of a row's token."""
    return _digest(row)


def _digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
