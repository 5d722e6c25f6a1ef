"""Position bias, from the same pairs judged in both orders."""

from collections import Counter
from typing import Literal, NamedTuple, TypeAlias

from judgewise.base.pairs import pair_verdict
from judgewise.load.plan import SwappedRun
from judgewise.ratings.pairing import Pairing
from judgewise.ratings.pairs import pair_of_outputs
from judgewise.ratings.rating import Missing, Pattern, Rating
from judgewise.results.population import Population
from judgewise.results.schema.analyses import Position
from judgewise.stats.significance import sign_test

Pick: TypeAlias = Literal["same", "first", "second", "other"]

_SIGNS: dict[Pick, int] = {"same": 0, "first": 1, "second": -1, "other": 0}


class PositionResult(NamedTuple):
    position: Position
    run: SwappedRun
    # The label of the output that the first run shows first.
    first_label: str | None
    rows: Counter[Pick]
    shares: dict[Pick, float]
    weighted: bool
    p_value: float


def position_bias(
    population: Population, pairing: Pairing, place: int, run: SwappedRun
) -> PositionResult:
    """`place` is the run's among the swapped runs."""

    def verdicts(pattern: Pattern) -> tuple[Rating, Rating] | None:
        both = pattern.judges[pairing.judge], pattern.swapped[place]
        return None if any(isinstance(verdict, Missing) for verdict in both) else both

    given = population.by(verdicts)
    a, b = pair_of_outputs([verdict for both in given.rows for verdict in both])

    def winner(verdict: Rating) -> Rating:
        """One label for each output, however strongly it won."""
        spelt = pair_verdict(verdict) if isinstance(verdict, str) else None
        return {"a": a, "b": b, "tie": "tie", None: verdict}[spelt]

    def outcome(both: tuple[Rating, Rating]) -> Pick:
        first, second = map(winner, both)
        by_place: dict[tuple[Rating, Rating], Pick] = {(a, b): "first", (b, a): "second"}
        return "same" if first == second else by_place.get((first, second), "other")

    runs = given.by(outcome)
    rows, weights = Counter(runs.rows), Counter(runs.totals)
    found = Position(
        compared=rows.total(),
        consistent=rows["same"],
        first_both_times=rows["first"],
        second_both_times=rows["second"],
    )
    shares = {pick: weights[pick] / (weights.total() or 1) for pick in _SIGNS}
    label = None if isinstance(a, Missing) else pairing.label(a)
    p_value = sign_test(runs.by(_SIGNS.get))
    return PositionResult(found, run, label, rows, shares, runs.weighted, p_value)
