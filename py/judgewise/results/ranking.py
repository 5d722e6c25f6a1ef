"""Several judges by their kappas."""

from collections.abc import Sequence
from typing import NamedTuple

from judgewise.base.labels import FAIL
from judgewise.ratings.analysis import Analysis
from judgewise.results.comparisons import lead_of
from judgewise.results.schema.figures import Figure
from judgewise.results.scorecard import Scorecard
from judgewise.stats.significance import LEVEL


class Ranking(NamedTuple):
    # Each judge's, quadratic where all grade on a scale.
    kappas: list[Figure]
    on_scale: bool
    # They all rate one criterion, so they can be ranked.
    rivals: bool
    ranked: list[int]
    # The first beats the second on the rows that both judged.
    clear_leader: bool


def ranking(analysis: Analysis, judges: Sequence[Scorecard]) -> Ranking:
    rivals = len({check.criterion.name or "" for check, _ in analysis.judges}) == 1
    scale = all(j.scale and FAIL not in j.pairing.counts.labels for j in judges if j.compared)
    kappas = [j.scale.quadratic_kappa if scale and j.scale else j.evidence.kappa for j in judges]
    ranked, clear = _ranked(judges, kappas), False
    if rivals and len(ranked) > 1:
        lead = lead_of(judges[ranked[1]].pairing, judges[ranked[0]].pairing)
        clear = lead.difference > 0 and lead.p_value < LEVEL
    return Ranking(kappas, scale, rivals, ranked, clear)


def _ranked(judges: Sequence[Scorecard], kappas: Sequence[Figure]) -> list[int]:
    """The places of the judges that have enough labels, from the highest kappa down."""
    known = {
        at: kappa.value
        for at, (judge, kappa) in enumerate(zip(judges, kappas, strict=True))
        if judge.verdict != "too-few" and kappa.value is not None
    }
    return sorted(known, key=lambda at: -known[at])
