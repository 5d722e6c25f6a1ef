"""What follows from how the rows were chosen: warnings, the real pass rate, the real mix."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from judgewise.agreement import sampling
from judgewise.agreement.counts import Share
from judgewise.base.labels import PASS
from judgewise.base.wording import counted
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.pairing import AWAITING, LeftOut, Pairing
from judgewise.ratings.rating import Pattern
from judgewise.recipe.choices import Settings
from judgewise.report.figures import Evidence, picked_by, pool_of, strata_of, summary, typed_counts
from judgewise.report.phrases import (
    VERDICT_NAMES,
    percent,
    percent_range,
    point,
    range_of,
    share_chart,
    with_range,
)
from judgewise.report.results import PassRate, Summary
from judgewise.report.sections.statistics import summaries_grid
from judgewise.report.view import Section, ShownWarning, section, warning

# Fewer are likelier to be gaps than the pool that the sample was picked from.
_FEWEST_UNLABELLED = 10


def sample_warnings(
    evidence: Evidence, sample: str, real: Summary | None
) -> Iterator[ShownWarning]:
    if sample == "by-human":
        yield warning("sample-by-human", _by_human(evidence, rate_given=real is not None))
    if sample == "by-judge" and (text := _by_judge(evidence)):
        yield warning("sample-by-judge", text)
    if real and real.verdict != evidence.summary.verdict:
        yield warning(
            "verdict-differs-at-rate",
            f"At the real failure rate the verdict would be “{VERDICT_NAMES[real.verdict]}”.",
        )


def _by_human(evidence: Evidence, *, rate_given: bool) -> str:
    if not evidence.pass_fail:
        return (
            "Rows were picked by the person's label. How much of each label the judge finds "
            "holds, but agreement and kappa describe this mix only."
        )
    return (
        "Failures were added on purpose. Failures caught and passes confirmed are valid, but flags "
        "right is a best case, and agreement and kappa describe this mix only."
        + ("" if rate_given else " Give the real failure rate to see them at that rate.")
    )


def _by_judge(evidence: Evidence) -> str:
    """What is still wrong with the figures, if anything."""
    picked = "Rows were picked by the judge's verdict"
    if evidence.strata:
        further = int(evidence.counts.total - evidence.labelled.total)
        if further >= _FEWEST_UNLABELLED:
            return ""
        return (
            f"{picked}, but the input has hardly any unlabelled rows to weight them by. Unless "
            "these are all the rows that they were picked from, the figures are still skewed."
        )
    if not evidence.pass_fail:
        return f"{picked} and are not weighted, so the figures describe this mix only."
    remedy = (
        "Once each verdict has labelled rows,"
        if evidence.unseen
        else "Add the unlabelled rows, or how many of them the judge passed and flagged, and"
    )
    return (
        f"{picked}, so failures caught is overstated, and the verdict may be too. {remedy} the "
        "figures will be weighted to put that right."
    )


def failure_rate_part(evidence: Evidence, choices: Settings) -> tuple[Summary, Section] | None:
    if "failure_rate" not in choices or not evidence.pass_fail:
        return None
    rate = Fraction(str(choices["failure_rate"]))
    counts = sampling.at_failure_rate(evidence.counts, rate)
    if counts is None:
        return None
    real = summary(counts, evidence.labelled, evidence.bar)
    lead = f"Where {percent(rate)} of results fail, the verdict is “{VERDICT_NAMES[real.verdict]}”"
    if real.flags_right is not None:
        lead += f", and {percent(real.flags_right)} of this judge's flags are right"
    sides = {"These rows": evidence.summary, f"At {percent(rate)}": real}
    table = summaries_grid("The same judge on another mix", sides, evidence.bar)
    return real, section("failure-rate", "At the real failure rate", f"{lead}.", table)


def further_verdicts(analysis: Analysis, place: int) -> Counter[str]:
    """How many other rows the user says that a judge passed and flagged."""
    if place == 0 and "unlabelled" in analysis.choices:
        return typed_counts(analysis.choices)
    # Rows that were chosen by the first judge's verdicts are weighted by its counts alone.
    own = analysis.plan.judges[place].unlabelled
    usable = own and (place == 0 or analysis.choices.get("sample") != "by-judge")
    return typed_counts({"unlabelled": list(own or ())} if usable else {})


def pass_rate_part(
    pairing: Pairing, evidence: Evidence, choices: Settings, typed: Counter[str]
) -> tuple[PassRate, Section] | None:
    """The share of all rows that really worked. `typed` holds the judge's further verdicts."""
    if not evidence.pass_fail or not (pairing.left_out[AWAITING] or typed or evidence.strata):
        return None
    by_human = picked_by(choices, pairing.ratings) == "by-human"
    if by_human:
        rate, says = _from_chosen_rows(pairing, typed)
        why = "The judge does no better than a coin here, or one kind of row has no label."
    else:
        rate, says = _stratified(pairing, evidence, typed)
        why = "One of the judge's verdicts has no labelled row. Label some rows with each."
    result = PassRate(
        value=rate and rate.value,
        low=rate and rate.interval.low,
        high=rate and rate.interval.high,
        why=None if rate else why,
        judge_says=float(says.value or 0),
        method="rogan-gladen" if by_human else "stratified",
    )
    passes = "passes" if isinstance(says.part, int) else "would pass about"
    lead = f"The judge {passes} {percent(says.value)} of {counted(int(says.of), 'row')}. "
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


def _from_chosen_rows(pairing: Pairing, typed: Counter[str]) -> tuple[sampling.Rate | None, Share]:
    """The real rate where labels chose the rows, and the judge's own on the unlabelled ones."""

    def passed(pattern: Pattern) -> tuple[int, int | None] | None:
        pair = pairing.pair(pattern)
        if isinstance(pair, LeftOut):
            return (pattern.judges[pairing.judge] == PASS, None) if pair.side == "human" else None
        return pair[1] == PASS, pair[0] == PASS

    further = Share(typed[PASS], typed.total())
    rate = sampling.rate_from_chosen_rows(pairing.ratings.design.by(passed), further)
    return rate, Share(
        typed[PASS] + pairing.unlabelled[PASS], typed.total() + pairing.unlabelled.total()
    )


def _stratified(
    pairing: Pairing, evidence: Evidence, typed: Counter[str]
) -> tuple[sampling.Rate | None, Share]:
    """The real rate, and the judge's own on all rows."""
    pool = pool_of(pairing, pairing)
    own = strata_of(pool, typed)
    says = Share(sum(s.rows for s in own if s.verdict == PASS), sum(s.rows for s in own))
    if pool.weighted:
        says = Share(Fraction(says.part, pool.unit), Fraction(says.of, pool.unit))
    if evidence.strata and says.of < evidence.counts.total:
        # A later version that judged the sample alone has the sample's excess of flags.
        says = Share(evidence.counts.judge_total(PASS), evidence.counts.total)
    strata = evidence.strata or own
    if evidence.unseen or not strata or not all(stratum.labelled for stratum in strata):
        return None, says
    rows = (evidence.pool or pool).by(lambda row: (row[0], row[1] == PASS if row[1:] else None))
    return sampling.on_effective_rows(sampling.stratified_pass_rate, strata, rows), says
