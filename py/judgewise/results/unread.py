"""Which verdicts may go unread, within the user's limit on the wrong ones."""

from collections.abc import Sequence
from math import ceil
from typing import Literal, NamedTuple, TypeAlias

from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.blind_labels import BlindLabels
from judgewise.ratings.confidence import Confidence, reaches
from judgewise.ratings.pairing import Pairing
from judgewise.ratings.rating import EMPTY, Pattern
from judgewise.ratings.thresholds import cut_pattern
from judgewise.recipe.checked import SavedRule
from judgewise.results.batch import BatchResult
from judgewise.results.figures import picked_by, undefined
from judgewise.results.schema import Figure, UnreadCut
from judgewise.results.scorecard import Scorecard
from judgewise.stats import selective
from judgewise.stats.counts import Interval, Share
from judgewise.stats.design import Design
from judgewise.stats.significance import effective_share

Obstacle: TypeAlias = Literal["moved", "other-confidence", "stricter", "not-random", "no-labels"]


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


def unread_result(
    analysis: Analysis, card: Scorecard, batch: BatchResult | None
) -> UnreadResult | None:
    saved = batch.checked.rule if batch else None
    limit = analysis.choices.get("max_wrong", saved.limit if saved else None)
    if limit is None:
        return None
    check, column = analysis.judges[card.place][0], analysis.plan.confidence
    found = UnreadResult(limit, Confidence(check, card.pairing.judge), column and column.name)
    judge = card.pairing.judge
    # A crash has no confidence, and still counts among the rows that were judged.
    judged = check.meanings.ratings.design.by(
        lambda p: None if p.judges[judge] == EMPTY else (found.confidence.of(p),)
    )
    moved = bool(batch and saved and batch.batch.moved)
    if saved and not moved:
        found = _by_saved_rule(found, saved, judged)
    elif picked_by(analysis.choices, check.ratings) == "by-human" or _is_unlike(analysis, card):
        found = found._replace(obstacle="not-random")
    else:
        found = _by_labels(found, check, card, judged)
    if not (rule := found.rule):
        # Only its own labels could give a batch that has moved a rule.
        return UnreadResult(*found[:3], saved=True, obstacle="moved") if moved else found
    rows = check.meanings.ratings.rows.items()
    left = sum(n for pattern, n in rows if not reaches(found.confidence.of(pattern), rule.at_least))
    return found._replace(to_read=left)


def _is_unlike(analysis: Analysis, card: Scorecard) -> bool:
    """Whether the labelled rows are not like those that the rule would be used on."""
    choices = analysis.choices
    return (
        "failure_rate" in choices
        or choices.get("sample") == "other-batch"
        or bool(card.evidence.unseen)
    )


def _by_saved_rule(
    found: UnreadResult, saved: SavedRule, judged: Design[tuple[float | None]]
) -> UnreadResult:
    if saved.by != found.confidence.kind:
        return found._replace(saved=True, obstacle="other-confidence")
    if found.limit < saved.limit:
        # Its bounds were made for its own limit, and hold for any looser one.
        return found._replace(saved=True, obstacle="stricter")
    cuts = [
        UnreadCut(at_least=least, share=_share(judged, least), wrong=Figure(**wrong._asdict()))
        for least, wrong in saved.cuts
    ]
    return found._replace(saved=True, cuts=cuts)


def _by_labels(
    found: UnreadResult, check: Check, card: Scorecard, judged: Design[tuple[float | None]]
) -> UnreadResult:
    # Corrections and picked rows gather where the judge seemed wrong.
    blind = Pairing(check.ratings, card.pairing.judge, BlindLabels(check).of)

    def sure_and_wrong(pattern: Pattern) -> tuple[float | None, bool] | None:
        cell = blind.cell(cut_pattern(pattern, check.cuts) if any(check.cuts) else pattern)
        return cell and (found.confidence.of(pattern), cell[0] != cell[1])

    labelled = card.population.by(sure_and_wrong, uncut=True)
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


def _wrong_among(labelled: Design[tuple[float | None, bool]], least: float | None) -> Share:
    return effective_share(labelled.by(lambda row: row[1] if reaches(row[0], least) else None))


def _bounded(wrong: Share, ends: Interval | None) -> Figure:
    if wrong.value is None or not ends:
        return undefined("no-rows")
    return Figure(value=float(wrong.value), low=ends.low, high=ends.high)


def _share(judged: Design[tuple[float | None]], least: float | None) -> float:
    within = sum(rows for (own,), rows in judged.totals.items() if reaches(own, least))
    return within / (sum(judged.totals.values()) or 1)
