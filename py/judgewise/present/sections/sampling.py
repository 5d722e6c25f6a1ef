"""What follows from how the rows were chosen: warnings, and the real pass rate."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from judgewise.base.labels import PASS
from judgewise.base.wording import counted
from judgewise.present.phrases import (
    percent,
    percent_range,
    point,
    range_of,
    share_chart,
    with_range,
)
from judgewise.present.view import Section, ShownWarning, section, warning
from judgewise.ratings.pairing import AWAITING, LeftOut, Pairing
from judgewise.ratings.rating import Pattern
from judgewise.recipe.choices import Settings
from judgewise.results.figures import Evidence, picked_by, pool_of, strata_of
from judgewise.results.schema import PassRate
from judgewise.stats import sampling
from judgewise.stats.counts import Share

_OTHER_BATCH = "A judge's mistakes do not carry over to another batch. Label some of its rows."


def sample_warnings(evidence: Evidence, sample: str, *, has_rate: bool) -> Iterator[ShownWarning]:
    """Which figures are those of the labelled rows alone."""
    if sample == "by-human":
        yield warning("sample-by-human", _by_human(evidence, has_rate=has_rate))
    if sample == "by-judge" and (evidence.unseen or not (evidence.strata or evidence.pass_fail)):
        text = "Rows were picked by the judge's verdict, and the figures describe this mix only."
        remedy = " They are weighted once each verdict has labelled rows."
        yield warning("sample-by-judge", text + remedy * bool(evidence.unseen))


def _by_human(evidence: Evidence, *, has_rate: bool) -> str:
    if not evidence.pass_fail:
        return (
            "Rows were picked by the person's label. How much of each label the judge finds "
            "holds, but agreement and kappa describe this mix only."
        )
    return (
        "Failures were added on purpose. Failures caught and passes confirmed hold at any failure "
        "rate, while flags right, agreement and kappa describe this mix. "
        + (
            "The verdict allows for the real rate."
            if has_rate
            else "So does the verdict, until you give the real failure rate."
        )
    )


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


def pass_rate_part(
    pairing: Pairing, evidence: Evidence, choices: Settings, typed: Counter[str]
) -> tuple[PassRate, Section] | None:
    """The share of all rows that really worked. `typed` holds the judge's further verdicts."""
    if not evidence.pass_fail or not (pairing.left_out[AWAITING] or typed or evidence.strata):
        return None
    sample, says = picked_by(choices, pairing.ratings), judge_says(pairing, evidence, typed)
    by_human, unlabelled = sample == "by-human", pairing.unlabelled
    others = Share(typed[PASS] + unlabelled[PASS], typed.total() + unlabelled.total())
    if sample == "other-batch":
        rate, says, why = None, others, _OTHER_BATCH
    elif by_human:
        rate = _from_chosen_rows(pairing, typed)
        why = "The judge does no better than a coin here, or one kind of row has no label."
        if pairing.left_out[AWAITING]:
            passes = Share(pairing.counts.human_total(PASS), pairing.counts.total)
            rate = rate and sampling.with_labelled_rows(rate, others.of, passes)
        else:
            # Typed counts are of real traffic, which the chosen rows are no part of.
            says = others
    else:
        rate = _stratified(pairing, evidence, typed)
        why = "One of the judge's verdicts has no labelled row. Label some rows with each."
    result = PassRate(
        value=rate and rate.value,
        low=rate and rate.interval.low,
        high=rate and rate.interval.high,
        why=None if rate else why,
        judge_says=float(says.value or 0),
        method="rogan-gladen" if by_human else "stratified",
    )
    does = "passes" if isinstance(says.part, int) else "would pass about"
    lead = f"The judge {does} {percent(says.value)} of {counted(int(says.of), 'row')}. "
    if rate is None:
        return result, section(
            "pass-rate", "The real pass rate", f"{lead}The real rate is undefined. {why}"
        )
    lead += (
        f"Allowing for its mistakes, about {percent(rate.value)} really worked "
        f"(likely {percent_range(result)})."
    )
    items = [
        range_of("The judge says", point(says.value), percent(says.value)),
        range_of("Really worked", result, with_range(result, share=True), marked=True),
    ]
    clipped = (
        "The correction came out beyond 0% to 100% and was clipped: the labelled rows may not be "
        "like the others."
    )
    return result, section(
        "pass-rate",
        "The real pass rate",
        lead,
        share_chart("Pass rate", items),
        remarks=[clipped if rate.clipped else ""],
    )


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
