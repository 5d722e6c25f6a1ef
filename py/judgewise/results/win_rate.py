"""For pairs: how often people would prefer the first output, allowing for the judge's mistakes."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from judgewise.base.pairs import pair_verdict
from judgewise.propose.pairs import places_hold_several_systems
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.blind_labels import BlindLabels
from judgewise.ratings.pairing import AWAITING, Pairing
from judgewise.results.figures import picked_by, pool_of, strata_of
from judgewise.results.reasons import Reason
from judgewise.results.schema.figures import PassRate
from judgewise.stats.sampling import on_effective_rows
from judgewise.stats.wins import stratified_win_rate

_WORTH = {"a": Fraction(1), "tie": Fraction(1, 2), "b": Fraction(0)}
FEWEST_LABELLED_PAIRS = 10


class WinRate(NamedTuple):
    rate: PassRate
    says: Fraction
    pairs: int
    # A or B is several systems.
    mixed: bool


def win_rate(analysis: Analysis, place: int) -> WinRate | None:
    """A's share of the wins, with a tie as half of one, where some pairs have no label."""
    (check, pairing), choices = analysis.judges[place], analysis.choices
    worth = {
        label: _WORTH[verdict]
        for label in pairing.counts.labels
        if (verdict := pair_verdict(label))
    }
    of_pairs = {0, 1} <= {*worth.values()} and {*pairing.counts.human_labels} <= {*worth}
    if not of_pairs or not pairing.left_out[AWAITING]:
        return None
    blind = Pairing(pairing.ratings, pairing.judge, BlindLabels(check).of)
    sample = picked_by(choices, pairing.ratings)
    own = pool_of(blind, blind)
    pool = pool_of(blind, check.pairings[0]) if sample == "by-judge" else own
    strata = strata_of(pool, {})
    verdicts = own.by(lambda row: worth.get(row[0]))
    judged, weight = sum(verdicts.rows.values()), sum(verdicts.totals.values())
    says = sum(points * rows for points, rows in verdicts.totals.items()) / Fraction(weight or 1)

    if sample == "by-human":
        why = Reason("wins-by-human")
    elif sample == "other-batch":
        why = Reason("wins-of-other-batch")
    elif blind.counts.effective() < FEWEST_LABELLED_PAIRS or not (
        strata and all(s.labelled for s in strata)
    ):
        why = Reason("wins-lack-labels")
    else:
        why = None
    rows = pool.by(lambda row: (row[0], worth.get(row[1]) if row[1:] else None))
    rate_of = partial(stratified_win_rate, worth=worth)
    rate = None if why else on_effective_rows(rate_of, strata, rows)
    result = PassRate(
        value=rate and rate.value,
        low=rate and rate.interval.low,
        high=rate and rate.interval.high,
        why=why,
        judge_says=float(says),
        method="stratified",
    )
    mixed = bool(rate) and places_hold_several_systems(analysis.plan)
    return WinRate(result, says, judged, mixed)
