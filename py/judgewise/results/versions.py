"""The versions of one judge, each against the one before it and the best so far."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from judgewise.ratings.analysis import Analysis
from judgewise.results.comparisons import Entrant, Matchup, compare_pairs, entrants
from judgewise.results.provenance import provenance_of
from judgewise.results.schema.figures import Figure
from judgewise.results.scorecard import Scorecard


class Version(NamedTuple):
    entrant: Entrant
    judge: Scorecard
    against_last: Matchup | None
    # Only where the best of the earlier versions is not the last of them.
    against_best: Matchup | None
    # A row's, on average, where its file says.
    tokens: float | None


def compare_versions(analysis: Analysis, judges: Sequence[Scorecard]) -> list[Version]:
    """Each version against the one before it and the best so far, as one family of tests."""
    own, choices = entrants(analysis, (judge.place for judge in judges)), analysis.choices
    lasts = [(at - 1, at) for at in range(1, len(judges))]
    standings = accumulate((_standing(judge, at) for at, judge in enumerate(judges[:-1])), max)
    bests = [(best, at) for at, (*_, best) in enumerate(standings, 1)]
    pairs = list(dict.fromkeys([*lasts, *bests]))
    compared = compare_pairs([(own[old], own[new]) for old, new in pairs], choices)
    steps = {(new, old == new - 1): made for (old, new), made in zip(pairs, compared, strict=True)}
    return [
        Version(
            entrant,
            judge,
            steps.get((at, True)),
            steps.get((at, False)),
            provenance_of(analysis, judge.place).tokens,
        )
        for at, (entrant, judge) in enumerate(zip(own, judges, strict=True))
    ]


def measure(judge: Scorecard) -> Figure:
    """The figure by which one version is called the best."""
    return judge.scale.quadratic_kappa if judge.scale and is_graded(judge) else judge.evidence.kappa


def is_graded(judge: Scorecard) -> bool:
    return judge.scale is not None and judge.evidence.summary.failures_caught is None


def _standing(judge: Scorecard, at: int) -> tuple[bool, float, int]:
    """The best has the highest kappa. Too few labels rank last, and the later wins a tie."""
    value = measure(judge).value if is_graded(judge) else judge.evidence.summary.kappa
    return judge.verdict != "too-few", -2 if value is None else value, at
