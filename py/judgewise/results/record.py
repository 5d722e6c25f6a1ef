"""The judge's own pass rate, and what a later batch needs to be compared with it."""

from fractions import Fraction
from typing import Any, NamedTuple

from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.pairing import AWAITING
from judgewise.ratings.rating import Missing
from judgewise.recipe.recipe import MeaningChoices
from judgewise.results.figures import picked_by
from judgewise.results.pass_rate import judge_says
from judgewise.results.schema.batches import Record
from judgewise.results.scorecard import Scorecard
from judgewise.stats.counts import Share
from judgewise.stats.significance import effective_share


class OwnRate(NamedTuple):
    # The share that it passed, of the rows that were checked and those that they stand for.
    passed: float
    record: Record

    @property
    def share(self) -> Share:
        rows = Fraction(self.record.effective_rows)
        return Share(rows * Fraction(self.passed), rows)


def own_rate(analysis: Analysis, card: Scorecard) -> OwnRate | None:
    """None unless its verdicts are pass and fail."""
    pairing, evidence, typed = card.pairing, card.evidence, analysis.typed_verdicts(card.place)
    if not evidence.pass_fail and {PASS, FAIL}.isdisjoint(pairing.unlabelled):
        return None
    sample = picked_by(analysis.choices, pairing.ratings)
    passes = pairing.ratings.design.by(
        lambda p: None if isinstance(said := p.judges[pairing.judge], Missing) else said == PASS
    )
    says, verdicts = judge_says(pairing, evidence, typed), sum(passes.rows.values())
    # Rows that are known only as counts are taken to be as clustered as the others.
    further = typed.total() / passes.effect
    worth = float(effective_share(passes).of) + further
    has_others = bool(pairing.left_out[AWAITING] or typed)
    if sample == "other-batch":
        says = Share(evidence.counts.judge_total(PASS), evidence.counts.total)
        worth = pairing.counts.effective()
    elif not has_others and (sample == "by-human" or "failure_rate" in analysis.choices):
        worth = 0
    elif sample == "by-human" and not pairing.left_out[AWAITING]:
        # Typed counts are of real traffic, which the chosen rows are no part of.
        says, worth = Share(typed[PASS], typed.total()), further
    elif evidence.strata and verdicts + typed.total() < evidence.counts.total:
        # It judged the picked rows alone, which are then weighted: Kish's effective number.
        spread = sum(s.rows**2 / sum(s.labelled.values()) for s in evidence.strata)
        worth = min(worth, float(evidence.counts.total**2 / spread))
    if says.value is None:
        return None
    record = Record(
        rows=sum(pairing.ratings.rows.values()) + typed.total(),
        verdicts=verdicts + typed.total(),
        effective_rows=round(worth, 6),
        meanings=_meanings(analysis, card.place),
    )
    return OwnRate(float(says.value), record)


def _meanings(analysis: Analysis, place: int) -> MeaningChoices | None:
    check, pairing = analysis.judges[place]
    column, cut = check.meanings.judges[pairing.judge], check.cuts[check.column_of(pairing)]
    mapping = column.rater.mapping
    if cut and (column.rescaled_from or mapping.flipped != cut.upside_down):
        return None
    found: Any = {
        "labels": dict(mapping.mapped),
        "same": dict(mapping.same),
        "flip": mapping.flipped,
        "order": [*mapping.order],
        "scale": [*(mapping.scale or ())],
        "as_is": [*mapping.as_is],
    }
    found = {key: to for key, to in found.items() if to}
    meanings: MeaningChoices = found | ({"threshold": cut.threshold} if cut else {})
    return meanings
