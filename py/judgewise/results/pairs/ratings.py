"""One judge's leaderboard from pairs. Each name in it may be a RowText."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import fsum, sqrt
from typing import NamedTuple, TypeAlias

from judgewise.base.jobs import Job
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.contests import Contests, PairRecord
from judgewise.results.figures import picked_by, undefined
from judgewise.results.reasons import Code, Reason, Shortfall
from judgewise.results.schema.figures import Figure
from judgewise.results.schema.systems import System
from judgewise.stats.bradley_terry import CENTRE, Duel, corrected_ratings, groups, plain_ratings
from judgewise.stats.design import Design
from judgewise.stats.ranks import rank_ranges
from judgewise.stats.significance import LEVEL, quantile
from judgewise.stats.systems import FEWEST_LABELS

Contest: TypeAlias = tuple[int, int, PairRecord]
Meetings: TypeAlias = Design[tuple[int, int]]

_UNUSABLE: dict[str, Code] = {"by-human": "wins-by-human", "other-batch": "wins-of-other-batch"}


class PairRatings(NamedTuple):
    systems: list[System]
    # The pairs between ranked systems, the labelled ones, and how many labels alone would give
    # ranges as narrow.
    pairs: int
    labels: int
    worth: float
    # Ranked systems whose labelled pairs with the others all went one way.
    one_sided: list[str]
    left_out: int
    not_blind: int


def pair_ratings(analysis: Analysis, place: int, contests: Contests) -> Job[PairRatings]:
    (check, _), (titles, rows, left_out) = analysis.judges[place], contests
    sample, level = (
        picked_by(analysis.choices, check.ratings),
        LEVEL / analysis.choices.get("looks", 1),
    )
    stand_for = _strata(rows) if sample == "by-judge" else {}
    unusable = "wins-lack-labels" if stand_for is None else _UNUSABLE.get(sample)
    has_label = rows.by(lambda row: (row[0], row[1], row[2].people is not None))
    met, labelled = (
        has_label.by(_meeting),
        has_label.by(lambda row: _meeting(row) if row[2] else None),
    )
    ranked = [] if unusable else _ranked(labelled, len(titles))
    says = _judge_alone(rows, len(titles), ranked)
    yield 0.2
    ratings, ranks, pairs, gain, one_sided = {}, {}, 0, 1.0, list[int]()
    if ranked:
        duels = _duels(rows, ranked, stand_for or {})
        rated, gain, one_sided = yield from corrected_ratings(duels, len(ranked))
        ranks = dict(zip(ranked, rank_ranges(*rated, level), strict=True))
        pairs, z = sum(duels.rows.values()), quantile(level)
        for at, (system, value) in enumerate(zip(ranked, rated.ratings, strict=True)):
            reach = z * sqrt(rated.covariance[at][at])
            ratings[system] = Figure(value=value, low=value - reach, high=value + reach)
    reasons = _why_unranked(met, labelled, titles, ranked)
    played, labels, no_rate = _each(met.rows), _each(labelled.rows), undefined("not-pass-fail")
    systems = [
        System(
            name=title,
            rows=played[at],
            labelled=labels[at],
            judge_says=says.get(at),
            pass_rate=no_rate,
            failures_caught=no_rate,
            passes_confirmed=no_rate,
            rank=ranks.get(at),
            rating=ratings.get(at)
            or Figure(
                value=None, low=None, high=None, why=Reason(unusable) if unusable else reasons[at]
            ),
        )
        for at, title in enumerate(titles)
    ]
    used = sum(n for both, n in labelled.rows.items() if ratings.keys() >= {*both})
    not_blind = check.count_where(lambda p: p.edit.picked or p.edit.correction is not None)
    named = [titles[ranked[at]] for at in one_sided]
    return PairRatings(systems, pairs, used, used * gain, named, left_out, not_blind)


def _meeting(row: tuple[int, int, bool]) -> tuple[int, int]:
    return min(row[:2]), max(row[:2])


def _each(meetings: Mapping[tuple[int, int], int]) -> Counter[int]:
    counts: Counter[int] = Counter()
    for (first, second), pairs in meetings.items():
        counts[first] += pairs
        counts[second] += pairs
    return counts


def _independent(labelled: Meetings, among: Collection[int]) -> Counter[int]:
    """Each system's labelled pairs within these systems. Those of one cluster count once."""
    counts: Counter[int] = Counter()
    for table, times in labelled.tables():
        for system in {s for both in table if both[0] in among and both[1] in among for s in both}:
            counts[system] += times
    return counts


def _ranked(labelled: Meetings, systems: int) -> list[int]:
    """The most systems that labelled pairs join, each with enough of those against the others."""
    kept = {*range(systems)}
    while (
        enough := {s for s, n in _independent(labelled, kept).items() if n >= FEWEST_LABELS}
    ) != kept:
        kept = enough
    joined = _joined([both for both in labelled.rows if kept.issuperset(both)], systems)[0]
    return joined if joined[1:] else []


def _joined(meetings: Collection[tuple[int, int]], systems: int) -> list[list[int]]:
    return groups([*meetings, *((second, first) for first, second in meetings)], systems)


def _beside(joined: Sequence[list[int]], ranked: Sequence[int]) -> list[int]:
    """The group that has most of the ranked systems, or else the largest."""
    return max(joined, key=lambda group: len({*group} & {*ranked}))


def _why_unranked(
    met: Meetings, labelled: Meetings, titles: Sequence[str], ranked: Sequence[int]
) -> dict[int, Reason]:
    every = range(len(titles))
    connected, labels = (
        _beside(_joined(met.rows, len(titles)), ranked),
        _independent(labelled, every),
    )

    def why(system: int) -> Reason:
        if system not in connected:
            return Reason("pairs-unconnected")
        if (lacking := FEWEST_LABELS - labels[system]) <= 0:
            return Reason("pairs-with-unranked")
        short = Shortfall([lacking], None, labelled.clustered)
        return Reason("systems-lack-labels", [titles[system]], short)

    return {system: why(system) for system in every if system not in ranked}


def _judge_alone(rows: Design[Contest], systems: int, ranked: Sequence[int]) -> dict[int, float]:
    """The ratings by the verdicts alone, with the same systems at the centre as the true ones."""
    judged = rows.by(lambda row: None if row[2].judge is None else (row[0], row[1], row[2].judge))
    group = _beside(_joined({row[:2] for row in judged.rows}, systems), ranked)
    place = {system: at for at, system in enumerate(group)}
    duels = {
        Duel(place[first], place[second], 0, won): weight / judged.unit
        for (first, second, won), weight in judged.totals.items()
        if first in place and weight
    }
    # Pairs with no weight stand for none, and so join nothing.
    if not duels or _joined({duel[:2] for duel in duels}, len(group))[1:]:
        return {}
    ratings = dict(zip(group, plain_ratings(duels, len(group)), strict=True))
    centred = [ratings[system] for system in ranked if system in ratings] or [CENTRE]
    shift = CENTRE - fsum(centred) / len(centred)
    return {system: rating + shift for system, rating in ratings.items()}


def _strata(rows: Design[Contest]) -> dict[str, float] | None:
    """By the verdict that rows were picked by, the unlabelled pairs to a labelled one.

    None where a verdict has no label.
    """
    sizes = rows.by(lambda row: (row[2].stratum, row[2].people is not None)).totals
    if any((stratum, True) not in sizes for stratum, _ in sizes if stratum):
        return None
    return {s: sizes.get((s, False), 0) / n for (s, labelled), n in sizes.items() if labelled}


def _duels(
    rows: Design[Contest], ranked: Sequence[int], stand_for: Mapping[str, float]
) -> Design[Duel]:
    place, said = {system: at for at, system in enumerate(ranked)}, {row[2] for row in rows.rows}
    # That the judge gave no verdict says something of a pair only where labels show what.
    verdicts = sorted({own.verdict for own in said if own.verdict or own.people is not None})
    rest = {
        own: (verdicts.index(own.verdict), own.people, stand_for.get(own.stratum, 1))
        for own in said
        if own.verdict in verdicts
    }
    return rows.rekeyed(
        [
            Duel(place[first], place[second], *rest[own])
            if first in place and second in place and own in rest
            else None
            for first, second, own in rows.rows
        ]
    )
