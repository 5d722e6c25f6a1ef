"""For pairs: how often people would prefer the first output, allowing for the judge's mistakes."""

from fractions import Fraction
from functools import partial

from judgewise.base.pairs import pair_verdict
from judgewise.base.wording import counted
from judgewise.present.phrases import (
    percent,
    percent_range,
    point,
    range_of,
    share_chart,
    with_range,
)
from judgewise.present.view import Section, section
from judgewise.propose.pairs import places_hold_several_systems
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.blind_labels import BlindLabels
from judgewise.ratings.pairing import AWAITING, Pairing
from judgewise.results.figures import picked_by, pool_of, strata_of
from judgewise.results.schema import PassRate
from judgewise.stats.sampling import on_effective_rows
from judgewise.stats.wins import stratified_win_rate

_WORTH = {"a": Fraction(1), "tie": Fraction(1, 2), "b": Fraction(0)}
_TITLE = "The real win rate"
_FEWEST_LABELS = 10


def win_rate_part(analysis: Analysis, place: int) -> tuple[PassRate, Section] | None:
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
        why = "Rows that were chosen by the person's label cannot give it. Label a random sample."
    elif sample == "other-batch":
        why = "The labels of another batch cannot give it. Label some of these pairs."
    elif blind.counts.effective() < _FEWEST_LABELS or not (
        strata and all(s.labelled for s in strata)
    ):
        why = f"It needs {_FEWEST_LABELS} labels, with some for each of the judge's verdicts."
    else:
        why = ""
    rows = pool.by(lambda row: (row[0], worth.get(row[1]) if row[1:] else None))
    rate_of = partial(stratified_win_rate, worth=worth)
    rate = None if why else on_effective_rows(rate_of, strata, rows)
    result = PassRate(
        value=rate and rate.value,
        low=rate and rate.interval.low,
        high=rate and rate.interval.high,
        why=why or None,
        judge_says=float(says),
        method="stratified",
    )
    lead = f"The judge has A win {percent(says)} of {counted(judged, 'pair')}. "
    if rate is None:
        return result, section("win-rate", _TITLE, f"{lead}The real rate is undefined. {why}")
    low, high = rate.interval
    if places_hold_several_systems(analysis.plan):
        claim = ". A and B are each several systems, so this ranks none of them."
    else:
        ahead = "A is" if low > 0.5 else "B is" if high < 0.5 else "neither is surely"
        claim = f", so {ahead} ahead."
    lead += (
        f"Allowing for its mistakes, A really wins about {percent(rate.value)} "
        f"(likely {percent_range(result)}){claim}"
    )
    items = [
        range_of("The judge says", point(says), percent(says)),
        range_of("A really wins", result, with_range(result, share=True), marked=True),
    ]
    chart = share_chart("A's win rate", items, [{"at": 0.5, "label": "an even match"}])
    return result, section(
        "win-rate", _TITLE, lead, chart, remarks=["A tie counts as half a win for each side."]
    )
