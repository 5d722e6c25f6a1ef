"""The Humanity Index: how often voters agreed with the AI, over many cases."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from judgewise.base.notes import Note
from judgewise.scoring.figures import HAIR, half_up
from judgewise.scoring.tallies import ShareUnit, VoteTally, read_tally, with_shares
from judgewise.scoring.values import FieldError, at_place, described


@dataclass(frozen=True, slots=True)
class CasePart:
    """One case's part. `pull` is the unrounded index minus what it would be without the case."""

    name: str | None
    agreement: float | None
    votes: int
    pull: float | None


@dataclass(frozen=True, slots=True)
class HumanityIndex:
    index: int
    cases: int
    votes: int
    unrounded: float
    parts: tuple[CasePart, ...]
    notes: tuple[Note, ...]


def humanity_index(cases: Iterable[Mapping[str, object]]) -> HumanityIndex:
    """The cases' Humanity Index. Raises InputError for a case that cannot be used.

    >>> humanity_index([{"agreePct": 0.125, "weight": 8}]).index
    13
    """
    if isinstance(cases, str | Mapping) or not isinstance(cases, Iterable):
        raise FieldError(f"The cases must be a list, not {described(cases)}.")
    tallies = []
    for position, case in enumerate(cases, 1):
        with at_place(place := f"case {position}"):
            tallies.append(read_tally(case, place))
    return index_of(tallies, "fractions")


def index_of(
    tallies: Sequence[VoteTally], scale: ShareUnit, notes: Iterable[Note] = ()
) -> HumanityIndex:
    shares = with_shares(tallies, scale)
    # Added one by one in the order given, as in JavaScript. `sum` compensates from 3.12 on.
    agreed, votes = 0.0, 0
    for tally, share in zip(tallies, shares, strict=True):
        agreed += (share or 0.0) * tally.votes
        votes += tally.votes
    mean = agreed / votes if votes else 0.0

    def pull(share: float | None, own: int) -> float | None:
        return None if own == votes else 100 * ((share or 0) - mean) * own / (votes - own) + 0.0

    parts = tuple(
        CasePart(tally.row.name(), share, tally.votes, pull(share, tally.votes))
        for tally, share in zip(tallies, shares, strict=True)
    )
    unrounded = mean * 100
    notes = (*_notes(len(parts), votes, unrounded), *notes)
    return HumanityIndex(half_up(unrounded), len(parts), votes, unrounded, parts, notes)


def _notes(cases: int, votes: int, unrounded: float) -> Iterator[Note]:
    if not cases:
        yield Note("no-cases", "There are no cases, so the index is 0.")
    elif not votes:
        yield Note("no-votes", "No case has any votes, so the index is 0.")
    elif half_up(unrounded + HAIR) > half_up(unrounded):
        yield Note(
            "on-edge",
            f"The index lies on the edge: the published arithmetic, in floating point, gives "
            f"{unrounded!r}, a hair short of the half that would round up.",
        )
