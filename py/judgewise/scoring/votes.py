"""The votes on each bench of a case, which the crowd score and the Humanity Index both read."""

from collections.abc import Iterator

from judgewise.scoring.benches import BENCHES, in_words
from judgewise.scoring.fields import InputRecord, Names
from judgewise.scoring.values import count

VOTE_FIELDS = tuple(f"{bench}_{side}" for bench in BENCHES for side in ("agree", "disagree"))
BENCH_NAMES = Names("bench", BENCHES)

_SIDES = Names("kind of vote", ["agree", "disagree"])


def nested_votes(votes: object) -> Iterator[tuple[str, object]]:
    """Each count in `{"HYPE": {"agree": 3}}`, with the name of its column in a table."""
    for bench, sides in BENCH_NAMES.entries(votes, "The votes"):
        for side, given in _SIDES.entries(sides, f"The votes on {in_words(bench)}"):
            yield f"{bench}_{side}", given


def bench_votes(row: InputRecord) -> dict[str, tuple[int, int]]:
    """How many agreed and how many did not, for every bench."""
    return {b: (_votes(row, b, "agree"), _votes(row, b, "disagree")) for b in BENCHES}


def _votes(row: InputRecord, bench: str, side: str) -> int:
    field = f"{bench}_{side}"
    if field not in row.cells:
        return 0
    return count(row.cells[field], f"The count of {side} votes on {in_words(bench)}", field)
