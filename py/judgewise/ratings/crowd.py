"""The people's ratings of one row. In a crowd nearly all are blank, and those cost nothing."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias, overload

from judgewise.ratings.rating import EMPTY, Rating

# Each person who rated the row, by their place among the people, and what they said.
SparseRatings: TypeAlias = tuple[tuple[int, Rating], ...]

# Past this many people, a row keeps only those who rated it.
CROWD = 64


class _Few(Sequence[Rating]):
    def __init__(self, people: int, ratings: SparseRatings) -> None:
        self._people, self.ratings, self._hash = people, ratings, hash(ratings)

    def __len__(self) -> int:
        return self._people

    @overload
    def __getitem__(self, at: int) -> Rating: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Rating]: ...
    def __getitem__(self, at: int | slice) -> Rating | Sequence[Rating]:
        wanted = range(self._people)[at]
        if isinstance(wanted, int):
            return dict(self.ratings).get(wanted, EMPTY)
        kept = tuple((wanted.index(who), said) for who, said in self.ratings if who in wanted)
        return by_person(len(wanted), kept)

    def __iter__(self) -> Iterator[Rating]:
        return iter(_spread(self._people, self.ratings))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Few) and self.ratings == other.ratings


def by_person(people: int, ratings: SparseRatings) -> Sequence[Rating]:
    """A rating for each of so many people, which can serve as a key."""
    if people > CROWD:
        return _Few(people, tuple(one for one in ratings if one[1] != EMPTY))
    return tuple(_spread(people, ratings))


def given(people: Sequence[Rating]) -> SparseRatings:
    """The ratings that are not blank."""
    if isinstance(people, _Few):
        return people.ratings
    return tuple(one for one in enumerate(people) if one[1] != EMPTY)


def _spread(people: int, ratings: SparseRatings) -> list[Rating]:
    spread: list[Rating] = [EMPTY] * people
    for who, said in ratings:
        spread[who] = said
    return spread
