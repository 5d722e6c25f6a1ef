"""For pairs: how often people would prefer the first output, allowing for the judge's mistakes."""

from collections import Counter
from fractions import Fraction

from judgewise.agreement.wins import stratified_win_rate
from judgewise.base.pairs import pair_verdict
from judgewise.base.wording import counted
from judgewise.ratings.analysis import Check
from judgewise.ratings.blind_labels import BlindLabels
from judgewise.ratings.pairing import AWAITING, Pairing
from judgewise.recipe.choices import Settings
from judgewise.report.figures import strata_of
from judgewise.report.phrases import (
    percent,
    percent_range,
    point,
    range_of,
    share_chart,
    with_range,
)
from judgewise.report.results import PassRate
from judgewise.report.view import Section, section

_WORTH = {"a": Fraction(1), "tie": Fraction(1, 2), "b": Fraction(0)}
_TITLE = "The real win rate"
_FEWEST_LABELS = 10


def win_rate_part(
    check: Check, pairing: Pairing, choices: Settings
) -> tuple[PassRate, Section] | None:
    """A's share of the wins, with a tie as half of one, where some pairs have no label."""
    worth = {
        label: _WORTH[verdict]
        for label in pairing.counts.labels
        if (verdict := pair_verdict(label))
    }
    of_pairs = {0, 1} <= {*worth.values()} and {*pairing.counts.human_labels} <= {*worth}
    if not of_pairs or not pairing.left_out[AWAITING]:
        return None
    blind = Pairing(pairing.ratings, pairing.judge, BlindLabels(check).of)
    drawer = check.pairings[0] if choices.get("sample") == "by-judge" else blind
    strata = strata_of(blind, drawer, Counter())
    verdicts = Counter(blind.unlabelled)
    verdicts.update({label: int(blind.counts.judge_total(label)) for label in worth})
    judged = sum(verdicts[label] for label in worth)
    says = sum(worth[label] * verdicts[label] for label in worth) / Fraction(judged or 1)

    if choices.get("sample") == "by-human":
        why = "Rows that were chosen by the person's label cannot give it. Label a random sample."
    elif blind.counts.total < _FEWEST_LABELS or not all(stratum.labelled for stratum in strata):
        why = f"It needs {_FEWEST_LABELS} labels, with some for each of the judge's verdicts."
    else:
        why = ""
    rate = None if why else stratified_win_rate(strata, worth)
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
    ahead = "A is ahead" if low > 0.5 else "B is ahead" if high < 0.5 else "neither is surely ahead"
    lead += (
        f"Allowing for its mistakes, A really wins about {percent(rate.value)} "
        f"(likely {percent_range(result)}), so {ahead}."
    )
    items = [
        range_of("The judge says", point(says), percent(says)),
        range_of("A really wins", result, with_range(result, share=True), marked=True),
    ]
    chart = share_chart("A's win rate", items, [{"at": 0.5, "label": "an even match"}])
    return result, section(
        "win-rate", _TITLE, lead, chart, remarks=["A tie counts as half a win for each side."]
    )
