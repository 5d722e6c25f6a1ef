"""Position bias, from the same pairs judged in both orders."""

from collections import Counter

from judgewise.agreement.significance import LEVEL, mcnemar
from judgewise.base.pairs import pair_verdict
from judgewise.base.wording import counted, quoted
from judgewise.load.plan import SwappedRun
from judgewise.ratings.pairing import Pairing
from judgewise.ratings.pairs import pair_of_outputs
from judgewise.ratings.rating import Missing, Rating
from judgewise.report.phrases import p_value, percent, point, range_of, share_chart
from judgewise.report.results import Position
from judgewise.report.view import Section, section


def position_part(pairing: Pairing, place: int, run: SwappedRun) -> tuple[Position, Section]:
    """The counts and their section. `place` is the run's among the swapped runs."""
    given: Counter[tuple[Rating, Rating]] = Counter()
    for pattern, rows in pairing.ratings.rows.items():
        both = pattern.judges[pairing.judge], pattern.swapped[place]
        if not any(isinstance(verdict, Missing) for verdict in both):
            given[both] += rows
    a, b = pair_of_outputs([verdict for both in given for verdict in both])

    def winner(verdict: Rating) -> Rating:
        """One label for each output, however strongly it won."""
        spelt = pair_verdict(verdict) if isinstance(verdict, str) else None
        return {"a": a, "b": b, "tie": "tie", None: verdict}[spelt]

    runs: Counter[tuple[Rating, Rating]] = Counter()
    for (first, second), rows in given.items():
        runs[winner(first), winner(second)] += rows
    found = Position(
        compared=runs.total(),
        consistent=sum(rows for (first, second), rows in runs.items() if first == second),
        first_both_times=runs[a, b],
        second_both_times=runs[b, a],
    )
    pairs = found.compared or 1
    outcomes = {
        "Same output both times": found.consistent,
        "First shown, both times": found.first_both_times,
        "Second shown, both times": found.second_both_times,
    }
    if rest := found.compared - sum(outcomes.values()):
        outcomes["A tie or another verdict, in one order"] = rest
    items = [
        range_of(name, point(rows / pairs), f"{rows:,} ({percent(rows / pairs)})")
        for name, rows in outcomes.items()
    ]
    p = mcnemar(found.first_both_times, found.second_both_times)
    favoured = "first" if found.first_both_times > found.second_both_times else "second"
    lead = (
        f"With the order swapped, the judge picks the same output in {found.consistent:,} of "
        f"{counted(found.compared, 'pair')} ({percent(found.consistent / pairs)}). "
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
