"""The votes on one case of the Humanity Index, checked."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from judgewise.base.notes import Note
from judgewise.scoring.benches import BENCHES
from judgewise.scoring.fields import InputRecord, Names, as_record, folded
from judgewise.scoring.values import FieldError, as_text, at_place, count, described, written
from judgewise.scoring.votes import VOTE_FIELDS, bench_votes, nested_votes

# What a share that has no percent sign is taken for.
ShareUnit: TypeAlias = Literal["fractions", "percentages"]

# The columns of a scored table. The last two are worked out afresh when it is read again.
RESULT_FIELDS = ("agreePct", "weight", "pull", "humanity_index")

_SHARE_NAMES = ("agreement", "agreement_pct", "agree_percent", "percent", "percentage", "fraction")
_FIELDS = Names(
    "field",
    ["agreePct", "weight", "agree", "disagree", *VOTE_FIELDS],
    dict.fromkeys(_SHARE_NAMES, "agreePct") | {"votes": "weight", "total_votes": "weight"},
)
_VERDICT_NAMES = frozenset(
    folded(name)
    for name in (
        "scores",
        "dimension_scores",
        "weights",
        *BENCHES,
        *(f"{b}_weight" for b in BENCHES),
    )
)
_WHAT_TO_GIVE = "Give agreePct and weight (its votes), agree and disagree, or each bench's votes."


class VoteTally(NamedTuple):
    row: InputRecord
    place: str
    votes: int
    # The fraction that agreed, where the record leaves no doubt of it.
    share: float | None
    # Else the number as written, which may be a fraction or a percentage.
    bare: Decimal | None = None


def is_index_field(key: str) -> bool:
    """Whether the Humanity Index reads or writes a column of that name."""
    return bool(_FIELDS.find(key)) or folded(key) in map(folded, RESULT_FIELDS)


def read_tally(record: object, place: str) -> VoteTally:
    """A case's own share if it has one, else its own counts, else its benches' votes added up."""
    row = _row(as_record(record, "A case"))
    if row.get("agreePct") is not None:
        row.unused += [side for side in ("agree", "disagree") if row.get(side) is not None]
        return _from_share(row, place)
    if row.get("agree") is not None or row.get("disagree") is not None:
        agree, disagree = (_needed_count(row, side) for side in ("agree", "disagree"))
    elif written(row.get("weight")) == 0:
        return VoteTally(row, place, 0, None)
    elif any(row.get(field) is not None for field in VOTE_FIELDS) or _is_unvoted_verdict(row):
        agree, disagree = map(sum, zip(*bench_votes(row).values(), strict=True))
    else:
        raise _lacks(row, "agreePct")
    votes = agree + disagree
    if row.get("weight") is not None and _needed_count(row, "weight") != votes:
        raise FieldError(
            f"The weight is {described(row.get('weight'))}, but agree and disagree add up to "
            f"{votes:,}. Fix one of them, or leave the weight out."
        )
    return VoteTally(row, place, votes, agree / votes if votes else None)


def with_shares(tallies: Sequence[VoteTally], scale: ShareUnit) -> list[float | None]:
    """Each case's fraction, once it is settled what bare numbers are."""
    most = 1 if scale == "fractions" else 100
    for tally in tallies:
        if tally.bare is not None and tally.bare > most:
            with at_place(tally.place):
                raise FieldError(
                    f"agreePct is {described(tally.row.get('agreePct'))}, which is out of range. "
                    "Give a fraction from 0 to 1, or a percentage with its sign, such as “80%”."
                )
    return [tally.share if tally.bare is None else float(tally.bare / most) for tally in tallies]


def likely_scale(tallies: Sequence[VoteTally]) -> ShareUnit:
    """One scale for a whole column. A stray 1.2 among fractions is a slip, to be refused."""
    bare = [tally.bare for tally in tallies if tally.bare is not None]
    above_one = sum(value > 1 for value in bare)
    like_fractions = sum(0 < value < 1 for value in bare)
    return "percentages" if above_one and above_one >= like_fractions else "fractions"


def scale_notes(tallies: Sequence[VoteTally], scale: ShareUnit) -> list[Note]:
    bare = [(tally.bare, tally.place) for tally in tallies if tally.bare]
    if not bare:
        return []
    value, place = next(((value, place) for value, place in bare if value <= 1), bare[0])
    meaning = (value * 100 if scale == "fractions" else value).normalize()
    where = f" in {place}" if place else ""
    text = f"Shares without a % sign were read as {scale}: {value}{where} is {meaning:f}%."
    return [Note(f"read-as-{scale}", text)]


def _row(record: Mapping[object, object]) -> InputRecord:
    row = InputRecord()
    for key, value in record.items():
        if folded(str(key)) == "votes" and isinstance(value, Mapping):
            for field, votes in nested_votes(value):
                row.put(field, votes)
        elif known := _FIELDS.find(key):
            row.put(known, value)
        else:
            row.carry(str(key), value)
    return row


def _is_unvoted_verdict(row: InputRecord) -> bool:
    """Whether it is a case for the verdict score, with nothing that might be meant for votes."""
    is_verdict = not _VERDICT_NAMES.isdisjoint(map(folded, row.unused))
    return is_verdict and row.get("weight") is None and not any(map(_misspelt, row.unused))


def _misspelt(key: str) -> bool:
    return folded(key) not in _VERDICT_NAMES and _FIELDS.nearest(key) is not None


def _from_share(row: InputRecord, place: str) -> VoteTally:
    given = row.get("agreePct")
    has_sign = isinstance(given, str) and given.rstrip().endswith("%")
    value = written(as_text(given).rstrip()[:-1] if has_sign else given)
    if value is None or not 0 <= value <= 100:
        fault = "not a number" if value is None else "out of range"
        raise FieldError(
            f"agreePct is {described(given)}, which is {fault}. "
            "Give a fraction from 0 to 1, or a percentage such as “80%”."
        )
    votes, value = _needed_count(row, "weight"), value.copy_abs()
    # Divided as a decimal, so that 14.5% is the very double that 0.145 is.
    share = float(value / 100) if has_sign else None
    return VoteTally(row, place, votes, share, None if has_sign else value)


def _needed_count(row: InputRecord, field: str) -> int:
    if row.get(field) is None:
        raise _lacks(row, field)
    return count(row.get(field), "The weight" if field == "weight" else f"The {field} count", field)


def _lacks(row: InputRecord, field: str) -> FieldError:
    for key in row.unused:
        if _misspelt(key):
            return _FIELDS.unknown(key)
    return FieldError(f"The case has no value for {field}. {_WHAT_TO_GIVE}")
