"""Position bias, from the same pairs judged in both orders."""

from collections import Counter

from judgewise.base.pairs import pair_verdict
from judgewise.base.wording import counted, quoted
from judgewise.load.plan import SwappedRun
from judgewise.present.phrases import p_value, percent, point, range_of, share_chart
from judgewise.present.view import Section, section
from judgewise.ratings.pairing import Pairing
from judgewise.ratings.pairs import pair_of_outputs
from judgewise.ratings.rating import Missing, Pattern, Rating
from judgewise.results.population import Population
from judgewise.results.schema import Position
from judgewise.stats.significance import LEVEL, sign_test

_SAME, _OTHER = "Same output both times", "A tie or another verdict, in one order"
_FIRST, _SECOND = "First shown, both times", "Second shown, both times"


def position_part(
    population: Population, pairing: Pairing, place: int, run: SwappedRun
) -> tuple[Position, Section]:
    """The counts and their section. `place` is the run's among the swapped runs."""

    def verdicts(pattern: Pattern) -> tuple[Rating, Rating] | None:
        both = pattern.judges[pairing.judge], pattern.swapped[place]
        return None if any(isinstance(verdict, Missing) for verdict in both) else both

    given = population.by(verdicts)
    a, b = pair_of_outputs([verdict for both in given.rows for verdict in both])

    def winner(verdict: Rating) -> Rating:
        """One label for each output, however strongly it won."""
        spelt = pair_verdict(verdict) if isinstance(verdict, str) else None
        return {"a": a, "b": b, "tie": "tie", None: verdict}[spelt]

    def outcome(both: tuple[Rating, Rating]) -> str:
        first, second = map(winner, both)
        by_place = {(a, b): _FIRST, (b, a): _SECOND}
        return _SAME if first == second else by_place.get((first, second), _OTHER)

    runs = given.by(outcome)
    rows, weights = Counter(runs.rows), Counter(runs.totals)
    found = Position(
        compared=rows.total(),
        consistent=rows[_SAME],
        first_both_times=rows[_FIRST],
        second_both_times=rows[_SECOND],
    )
    shares = {
        name: weights[name] / (weights.total() or 1) for name in (_SAME, _FIRST, _SECOND, _OTHER)
    }
    weighted = ", weighted" * runs.weighted
    items = [
        range_of(name, point(share), f"{rows[name]:,} ({percent(share)}{weighted})")
        for name, share in shares.items()
        if name != _OTHER or rows[name]
    ]
    p = sign_test(runs.by({_FIRST: 1, _SECOND: -1, _SAME: 0, _OTHER: 0}.get))
    favoured = "first" if shares[_FIRST] > shares[_SECOND] else "second"
    lead = (
        f"With the order swapped, the judge picks the same output in {found.consistent:,} of "
        f"{counted(found.compared, 'pair')} ({percent(shares[_SAME])}{weighted}). "
    )
    if p < LEVEL:
        lead += (
            f"It favours whichever is shown {favoured} ({p_value(p)}), so judge every pair in both "
            "orders and count a split as a tie."
        )
    elif found.consistent < found.compared:
        lead += "Its changes of mind favour neither position beyond chance."
    read = "the slot that won" if run.names_slot else "the winning output, as the first run does"
    remark = (
        f"{quoted(run.column.name)} was read as naming {read}. “{pairing.label(a)}” is the output "
        "shown first in the first run, which the other figures use."
        if not isinstance(a, Missing)
        else ""
    )
    chart = share_chart("Pairs by what the judge picked", items)
    return found, section("position", "Position bias", lead.strip(), chart, remarks=[remark])
