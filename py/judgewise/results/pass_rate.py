"""The share of all rows that really worked, allowing for the judge's mistakes."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from judgewise.base.labels import PASS
from judgewise.ratings.pairing import AWAITING, LeftOut, Pairing
from judgewise.ratings.rating import Pattern
from judgewise.recipe.choices import Settings
from judgewise.results.figures import Evidence, picked_by, pool_of, strata_of
from judgewise.results.reasons import Code, Reason
from judgewise.results.schema.figures import PassRate
from judgewise.stats import sampling
from judgewise.stats.counts import Share


class CorrectedRate(NamedTuple):
    rate: PassRate
    # The judge's own passes. Their count is whole unless the rows have weights.
    says: Share
    clipped: bool


def judge_says(pairing: Pairing, evidence: Evidence, typed: Counter[str]) -> Share:
    """The judge's passes among all the rows that it judged. `typed` holds its further verdicts."""
    pool = pool_of(pairing, pairing)
    own = strata_of(pool, typed)
    says = Share(sum(s.rows for s in own if s.verdict == PASS), sum(s.rows for s in own))
    if pool.weighted:
        says = Share(Fraction(says.part, pool.unit), Fraction(says.of, pool.unit))
    if evidence.strata and says.of < evidence.counts.total:
        # A later version that judged the sample alone has the sample's excess of flags.
        return Share(evidence.counts.judge_total(PASS), evidence.counts.total)
    return says


def corrected_rate(
    pairing: Pairing, evidence: Evidence, choices: Settings, typed: Counter[str]
) -> CorrectedRate | None:
    """The share of all rows that really worked. `typed` holds the judge's further verdicts."""
    has_others = pairing.left_out[AWAITING] or typed or evidence.strata
    if not evidence.pass_fail or not (has_others or choices.keys() & {"checked", "min_pass_rate"}):
        return None
    sample, says = picked_by(choices, pairing.ratings), judge_says(pairing, evidence, typed)
    by_human, unlabelled = sample == "by-human", pairing.unlabelled
    others = Share(typed[PASS] + unlabelled[PASS], typed.total() + unlabelled.total())
    why: Code
    if sample == "other-batch":
        rate, says, why = None, others, "rate-of-other-batch"
    elif by_human:
        rate = _from_chosen_rows(pairing, typed)
        why = "rate-of-a-coin"
        if pairing.left_out[AWAITING]:
            passes = Share(pairing.counts.human_total(PASS), pairing.counts.total)
            rate = rate and sampling.with_labelled_rows(rate, others.of, passes)
        else:
            # Typed counts are of real traffic, which the chosen rows are no part of.
            says = others
    else:
        rate = _stratified(pairing, evidence, typed)
        why = "rate-lacks-a-verdict"
    result = PassRate(
        value=rate and rate.value,
        low=rate and rate.interval.low,
        high=rate and rate.interval.high,
        why=None if rate else Reason(why),
        judge_says=float(says.value or 0),
        method="rogan-gladen" if by_human else "stratified",
    )
    return CorrectedRate(result, says, bool(rate and rate.clipped))


def _from_chosen_rows(pairing: Pairing, typed: Counter[str]) -> sampling.Rate | None:
    """The real rate of the unlabelled rows, where labels chose the others."""

    def passed(pattern: Pattern) -> tuple[int, int | None] | None:
        pair = pairing.pair(pattern)
        if isinstance(pair, LeftOut):
            return (pattern.judges[pairing.judge] == PASS, None) if pair.side == "human" else None
        return pair[1] == PASS, pair[0] == PASS

    further = Share(typed[PASS], typed.total())
    return sampling.rate_from_chosen_rows(pairing.ratings.design.by(passed), further)


def _stratified(pairing: Pairing, evidence: Evidence, typed: Counter[str]) -> sampling.Rate | None:
    pool = pool_of(pairing, pairing)
    strata = evidence.strata or strata_of(pool, typed)
    if evidence.unseen or not strata or not all(stratum.labelled for stratum in strata):
        return None
    rows = (evidence.pool or pool).by(lambda row: (row[0], row[1] == PASS if row[1:] else None))
    return sampling.on_effective_rows(sampling.stratified_pass_rate, strata, rows)
