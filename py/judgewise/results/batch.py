"""A batch of verdicts beside an earlier check of their judge."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.analysis import Analysis
from judgewise.recipe.checked import CheckedJudge
from judgewise.results.crashes import crashed_rows
from judgewise.results.figures import undefined
from judgewise.results.provenance import provenance_of
from judgewise.results.record import OwnRate
from judgewise.results.schema.batches import Batch, BatchChange
from judgewise.results.schema.figures import Figure, PassRate
from judgewise.results.scorecard import Scorecard
from judgewise.stats.counts import Share
from judgewise.stats.drift import PASS_RATE_LEVEL, as_share, has_risen
from judgewise.stats.sampling import corrected_pass_rate
from judgewise.stats.significance import two_shares

# How many of its rows give a batch a true rate of its own.
LABELS_WANTED = 20


class BatchResult(NamedTuple):
    batch: Batch
    checked: CheckedJudge
    model: str | None
    crashed: int
    verdicts: int
    # Among its effective rows.
    passes: Share
    labelled: int
    # From its own labels.
    true_rate: PassRate | None


def batch_result(analysis: Analysis, card: Scorecard, own: OwnRate | None) -> BatchResult | None:
    checked = analysis.plan.judges[card.place].checked
    if not checked or checked.judge_says is None:
        return None
    rows = own.record.rows if own else sum(card.pairing.ratings.rows.values())
    worth = Fraction(checked.effective_rows)
    before = Share(worth * Fraction(checked.judge_says), worth)
    p_value = two_shares(before, own.share) if own else 1.0
    crashed, made_by = crashed_rows(card.pairing), provenance_of(analysis, card.place)
    changes: list[BatchChange] = ["pass-rate"] if p_value < PASS_RATE_LEVEL else []
    changes += _lost_verdicts(checked, own, rows, crashed)
    if made_by.model and checked.model and made_by.model != checked.model:
        changes.append("model")
    if made_by.prompt_hash and checked.prompt_hash and made_by.prompt_hash != checked.prompt_hash:
        changes.append("prompt")
    batch = Batch(
        rows=rows,
        judge_says=own.passed if own else None,
        checked_says=checked.judge_says,
        p_value=p_value,
        moved=bool(changes),
        changes=changes,
        if_unchanged=_if_unchanged(checked, own),
    )
    verdicts, rate = own.record.verdicts if own else 0, card.rate.rate if card.rate else None
    passes = own.share if own else Share(0, 0)
    return BatchResult(
        batch, checked, made_by.model, crashed, verdicts, passes, card.compared, rate
    )


def _lost_verdicts(
    checked: CheckedJudge, own: OwnRate | None, rows: int, crashed: int
) -> Iterator[BatchChange]:
    """Whether more rows crashed than before, or else more were left with no verdict at all."""
    verdicts = own.record.verdicts if own else 0
    # Each side's rows are taken to be as clustered in their crashes as in their verdicts.
    then = checked.effective_rows / checked.verdicts
    now = own.record.effective_rows / verdicts if own else 1

    def rose(before: int, after: int) -> bool:
        return has_risen(Share(before, checked.rows).times(then), Share(after, rows).times(now))

    if rose(checked.crashed, crashed) or (crashed and not own):
        yield "crashes"
    elif rose(checked.rows - checked.verdicts, rows - verdicts) or not own:
        yield "gaps"


def _if_unchanged(checked: CheckedJudge, own: OwnRate | None) -> Figure:
    if {*checked.labels} - {PASS, FAIL}:
        return undefined("not-pass-fail")
    if not own:
        return undefined("no-verdicts")
    rate = None
    if checked.confirmed and checked.caught:
        shares = as_share(*checked.confirmed), as_share(*checked.caught)
        rate = corrected_pass_rate(own.share, *shares)
    if not rate:
        return undefined("rate-of-a-coin")
    return Figure(value=rate.value, low=rate.interval.low, high=rate.interval.high)
