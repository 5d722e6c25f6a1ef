"""What a packet holds. Its rows go by tokens, since an id such as `bad_12` tells a label."""

import json
from collections.abc import Sequence
from hashlib import sha256
from itertools import islice
from typing import Literal, TypeAlias, TypedDict

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.wording import counted, listed, quoted
from judgewise.labelling.blind_rows import BlindRow, blind_row
from judgewise.labelling.questions import Asked, asked
from judgewise.labelling.queue import is_labelled, shuffled
from judgewise.propose.fields import field_name
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.edits import Question
from judgewise.shape.profiles import Profile

PacketRows: TypeAlias = Literal["labelled", "unlabelled"]

MOST_ROWS = 2_000
MOST_CHARACTERS = 50_000_000

# Not the order in which the user is dealt rows, or both would label the same ones next.
_SEED = 11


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


def make_packet(
    analysis: Analysis,
    check: Check,
    question: Question,
    columns: Sequence[Profile],
    which: PacketRows,
    most: int,
) -> Job[MadePacket]:
    """A packet of up to `most` rows, drawn at random from the labelled or the unlabelled."""
    if not columns:
        raise InputError("A packet would show nothing. Tick a field under “Question and fields”.")
    order = shuffled(range(len(check.tally.codes)), _SEED)
    wanted = check.among(order, lambda pattern: is_labelled(pattern) == (which == "labelled"))
    places = list(islice(wanted, min(most, MOST_ROWS + 1)))
    if not places:
        raise InputError(f"There is no {which} row to send. Choose the other rows.")
    rows, size = [], 0
    for index in places:
        row = blind_row(analysis, index, columns)
        rows.append(row | {"id": row_token(row)})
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
    return {"packet": packet, "message": message}


def row_token(row: BlindRow) -> str:
    """A row's name in a packet: its id's digest, then that of all that the rater saw."""
    seen = sorted((field["header"], field["text"].strip()) for field in row["fields"])
    return f"{id_token(row['id'])}-{_digest(seen)}"


def id_token(row: str) -> str:
    """The first half of a row's token."""
    return _digest(row)


def _digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
