"""Which verdicts may go unread, within the user's limit on the wrong ones."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple, TypeAlias

from judgewise.ratings.analysis import Analysis
from judgewise.ratings.blind_labels import BlindLabels
from judgewise.ratings.confidence import Confidence, reaches
from judgewise.ratings.pairing import Pairing
from judgewise.ratings.rating import EMPTY, Pattern
from judgewise.ratings.thresholds import cut_pattern
from judgewise.recipe.checked import SavedRule
from judgewise.results.batch import BatchResult
from judgewise.results.figures import picked_by, undefined
from judgewise.results.schema.batches import UnreadCut
from judgewise.results.schema.figures import Figure
from judgewise.results.scorecard import Scorecard
from judgewise.stats import selective
from judgewise.stats.counts import Interval, Share
from judgewise.stats.design import Design
from judgewise.stats.drift import has_risen
from judgewise.stats.significance import effective_share

Obstacle: TypeAlias = Literal[
    "moved", "other-confidence", "stricter", "surer", "refuted", "not-random", "no-labels"
]


class UnreadResult(NamedTuple):
    limit: float
    confidence: Confidence
    column: str | None
    cuts: Sequence[UnreadCut] = ()
    # The cuts are those of an earlier check.
    saved: bool = False
    # Why no cut was tried.
    obstacle: Obstacle | None = None
    more_labels: int | None = None
    # The rows that the rule leaves to a person.
    to_read: int = 0

    @property
    def rule(self) -> UnreadCut | None:
        """The widest cut whose bound is within the limit."""
        safe = (c for c in self.cuts if c.wrong.high is not None and c.wrong.high <= self.limit)
        return max(safe, key=lambda cut: cut.share, default=None)


# The rows by their confidence, and the labelled ones by that and whether their verdict is wrong.
_Judged: TypeAlias = Design[tuple[float | None]]
_Labelled: TypeAlias = Design[tuple[float | None, bool]]


def unread_result(
    analysis: Analysis, card: Scorecard, batch: BatchResult | None
) -> UnreadResult | None:
    saved = batch.checked.rule if batch else None
    limit = analysis.choices.get("max_wrong", saved.limit if saved else None)
    if limit is None:
        return None
    check, judge, column = card.population.check, card.pairing.judge, analysis.plan.confidence
    begun = UnreadResult(limit, Confidence(check, judge), column and column.name)
    # A crash has no confidence, and still counts among the rows that were judged.
    judged = check.meanings.ratings.design.by(
        lambda p: None if p.judges[judge] == EMPTY else (begun.confidence.of(p),)
    )
    labelled = _labelled(begun.confidence, card)
    found = earlier = (
        _by_saved_rule(begun, batch, saved, judged, labelled) if batch and saved else None
    )
    if not found or not found.rule:
        found = _by_labels(begun, judged, None if _is_unlike(analysis, card) else labelled)
    if not (rule := found.rule):
        # A batch's few labels say less of why there is none than its check does.
        return earlier or found
    rows = check.meanings.ratings.rows.items()
    left = sum(n for pattern, n in rows if not reaches(found.confidence.of(pattern), rule.at_least))
    return found._replace(to_read=left)


def _is_unlike(analysis: Analysis, card: Scorecard) -> bool:
    """Whether the labelled rows are not like those that the rule would be used on."""
    sample = picked_by(analysis.choices, card.pairing.ratings)
    is_stated = sample in ("by-human", "other-batch") or "failure_rate" in analysis.choices
    return is_stated or bool(card.evidence.unseen)


def _labelled(confidence: Confidence, card: Scorecard) -> _Labelled:
    check = card.population.check
    # Corrections and picked rows gather where the judge seemed wrong.
    blind = Pairing(check.ratings, card.pairing.judge, BlindLabels(check).of)

    def sure_and_wrong(pattern: Pattern) -> tuple[float | None, bool] | None:
        cell = blind.cell(cut_pattern(pattern, check.cuts) if any(check.cuts) else pattern)
        return cell and (confidence.of(pattern), cell[0] != cell[1])

    return card.population.by(sure_and_wrong, uncut=True)


def _by_saved_rule(
    begun: UnreadResult, batch: BatchResult, saved: SavedRule, judged: _Judged, labelled: _Labelled
) -> UnreadResult:
    def withdrawn(why: Obstacle) -> UnreadResult:
        return begun._replace(saved=True, obstacle=why)

    if batch.batch.moved:
        return withdrawn("moved")
    if (saved.by, saved.column) != (begun.confidence.kind, begun.column):
        return withdrawn("other-confidence")
    if begun.limit < saved.limit:
        # Its bounds were made for its own limit, and hold for any looser one.
        return withdrawn("stricter")
    cuts = [
        UnreadCut(at_least=least, share=_share(judged, least), wrong=Figure(**wrong._asdict()))
        for least, _, wrong in saved.cuts
    ]
    found = begun._replace(saved=True, cuts=cuts)
    if not (rule := found.rule):
        return found
    then, now = batch.checked.effective_rows, float(batch.passes.of)
    before = Share(Fraction(then * saved.cuts[cuts.index(rule)].share), Fraction(then))
    if rule.at_least is not None and has_risen(
        before, Share(Fraction(now * rule.share), Fraction(now))
    ):
        return withdrawn("surer")
    is_broken = selective.is_over(_wrong_among(labelled, rule.at_least), begun.limit)
    return withdrawn("refuted") if is_broken else found


def _by_labels(found: UnreadResult, judged: _Judged, labelled: _Labelled | None) -> UnreadResult:
    if labelled is None:
        return found._replace(obstacle="not-random")
    sure = {own: rows for (own,), rows in judged.totals.items() if own is not None and rows}
    if not labelled.rows or not sure:
        return found._replace(obstacle="no-labels")
    places = selective.decile_cuts(sure)
    wrong = [_wrong_among(labelled, least) for least in places]
    cuts = [
        UnreadCut(at_least=least, share=_share(judged, least), wrong=_bounded(own, ends))
        for least, own, ends in zip(
            places, wrong, selective.bounds(wrong, found.limit), strict=True
        )
    ]
    found = found._replace(cuts=cuts)
    times = None if found.rule else selective.times_needed(wrong, found.limit)
    labels = sum(labelled.rows.values())
    return found._replace(more_labels=ceil(labels * (times - 1) / 10) * 10 if times else None)


def _wrong_among(labelled: _Labelled, least: float | None) -> Share:
    return effective_share(labelled.by(lambda row: row[1] if reaches(row[0], least) else None))


def _bounded(wrong: Share, ends: Interval | None) -> Figure:
    if wrong.value is None or not ends:
        return undefined("no-rows")
    return Figure(value=float(wrong.value), low=ends.low, high=ends.high)


def _share(judged: _Judged, least: float | None) -> float:
    within = sum(rows for (own,), rows in judged.totals.items() if reaches(own, least))
    return within / (sum(judged.totals.values()) or 1)
