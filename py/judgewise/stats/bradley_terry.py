"""Bradley-Terry ratings from many verdicts and a few labels, with their sandwich covariance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import fsum, log, sqrt
from typing import NamedTuple, TypeAlias

from judgewise.base.jobs import Job
from judgewise.stats.design import Design, for_few_clusters
from judgewise.stats.logistic import NO_TERM, Games, Logistic, Terms, gram
from judgewise.stats.matrices import Matrix, times_transposed

CENTRE, POINTS = 1000, 400 / log(10)
RIDGE = 0.1
# A pair that alone joins two groups has a leverage of 1, and no residual.
_MOST_LEVERAGE = 0.9
_CLUSTERS_A_STEP = 2_000

# A vector's places and values, where few are not 0.
Sparse: TypeAlias = Sequence[tuple[int, float]]


class Match(NamedTuple):
    """A kind of pair. Systems and verdicts are numbered from 0."""

    first: int
    second: int
    verdict: int
    # The label: 1 if the first won, a half for a tie, and None where there is none.
    won: float | None
    # How many unlabelled pairs a labelled one stands for, where that is not the same for all.
    stands_for: float = 1


class Rated(NamedTuple):
    ratings: list[float]
    covariance: Matrix

    @property
    def variance(self) -> float:
        return fsum(row[at] for at, row in enumerate(self.covariance))


class Corrected(NamedTuple):
    rated: Rated
    # The variance from the labels alone, over this one's.
    gain: float
    # The systems whose labelled pairs with the others all went one way.
    one_sided: list[int]


def plain_ratings(matches: Mapping[Match, float], systems: int) -> list[float]:
    """The ratings from these results alone. Some chain of them must join every two systems."""
    totals = Counter(matches)
    totals.update(_closing_ties(totals, systems)[0])
    games = _games((m, n, m.won or 0) for m, n in totals.items())
    return _points(Logistic(games, systems))


def corrected_ratings(design: Design[Match], systems: int) -> Job[Corrected]:
    """The ratings that people would give. Labelled pairs must join every two systems."""
    sample = _Sample(design, systems)
    alone = yield from _from_labels(sample)
    filled = (yield from _filled_in(sample)) if sample.unlabelled else alone
    # A judge that knows nothing only adds the noise of its own coefficients.
    best = min(alone, filled, key=lambda rated: rated.variance)
    return Corrected(best, alone.variance / best.variance, sample.one_sided)


def groups(edges: Iterable[tuple[int, int]], systems: int) -> list[list[int]]:
    """The systems that reach each other along the edges, with the largest group first.

    >>> groups([(0, 1), (1, 2), (2, 1)], 3)
    [[1, 2], [0]]
    """
    reach = [1 << at for at in range(systems)]
    for start, end in edges:
        reach[start] |= 1 << end
    # Warshall's closure. Two that reach the same systems reach each other.
    for via in range(systems):
        reach = [own | reach[via] if own >> via & 1 else own for own in reach]
    found = defaultdict(list)
    for at, own in enumerate(reach):
        found[own].append(at)
    return sorted(found.values(), key=len, reverse=True)


class _Sample:
    """The pairs in weights that average 1 over the labelled ones, with any closing ties."""

    def __init__(self, design: Design[Match], systems: int) -> None:
        self.design, self.systems = design, systems
        labelled = [match for match in design.rows if match.won is not None]
        self.unit = sum(map(design.totals.get, labelled)) / sum(map(design.rows.get, labelled))
        self.totals = {match: n / self.unit for match, n in design.totals.items()}
        self.squares = {match: n / self.unit**2 for match, n in design.squares.items()}
        self.ties, self.one_sided = _closing_ties({m: self.totals[m] for m in labelled}, systems)
        for tie in self.ties:
            self.totals[tie] = self.squares[tie] = 1
        self.labelled = {m: m.won for m in (*labelled, *self.ties) if m.won is not None}
        self.unlabelled = [match for match in design.rows if match.won is None]

    def lifts(self, itself: int) -> dict[Match, float]:
        """Further weights, of mean 1, by which labelled pairs stand for the others too."""
        lifts = {match: itself + match.stands_for for match in self.labelled}
        weights = [self.totals[match] for match in lifts]
        mean = fsum(n * lift for n, lift in zip(weights, lifts.values(), strict=True)) / sum(weights)
        return {match: lift / (mean or 1) for match, lift in lifts.items()}

    def residual(self, model: Logistic, match: Match, terms: Terms, lift: float) -> tuple[float, float]:
        """A label's residual over one less its leverage, and a variance to add to its square.

        That is half a win and half a loss for each coefficient, as under Jeffreys's prior.
        Without it, a few labels that the model happens to fit would leave no doubt.
        """
        chance, weight = model.chance(terms), lift * self.squares[match] / self.totals[match]
        leverage = min(weight * model.leverage(terms), _MOST_LEVERAGE)
        doubt = leverage * (chance**2 + (1 - chance) ** 2) / 2
        return (self.labelled[match] - chance) / (1 - leverage), doubt


def _from_labels(sample: _Sample) -> Job[Rated]:
    lifts = sample.lifts(1)
    results = ((m, sample.totals[m] * lifts[m], won) for m, won in sample.labelled.items())
    model = Logistic(_games(results), sample.systems)
    scores: dict[Match, Sparse] = {}
    doubts: list[tuple[Sparse, float]] = []
    for match, lift in lifts.items():
        a, b = match.first, match.second
        residual, doubt = sample.residual(model, match, (a, b, NO_TERM), lift)
        scores[match] = (a, lift * residual), (b, -lift * residual)
        doubts.append((((a, lift), (b, -lift)), doubt * sample.squares[match]))
    return Rated(_points(model), (yield from _sandwich(sample, model.bread, scores, doubts)))


def _filled_in(sample: _Sample) -> Job[Rated]:
    """A model of the labels fills in the unlabelled pairs, and all pairs give the ratings."""
    systems, totals, lifts = sample.systems, sample.totals, sample.lifts(0)
    terms = {m: (m.first, m.second, systems + m.verdict) for m in totals}
    size = 1 + max(own[2] for own in terms.values())
    results = ((m, totals[m] * lifts[m], won) for m, won in sample.labelled.items())
    labels = Logistic(_games(results, terms), size, RIDGE)
    yield 0.4
    guesses = {match: labels.chance(terms[match]) for match in sample.unlabelled}
    filled = guesses | sample.labelled
    model = Logistic(_games((m, totals[m], won) for m, won in filled.items()), systems)

    # A score has a part for each step: the ratings' first, and then the model of the labels'.
    scores: dict[Match, Sparse] = {}
    doubts: list[tuple[Sparse, float]] = [([(systems + at, 1)], RIDGE) for at in range(size)]
    for match, (a, b, c) in terms.items():
        gap = labels.chance((a, b, c)) - model.chance((a, b, NO_TERM))
        if match.won is None:
            scores[match] = (a, gap), (b, -gap)
            continue
        residual, doubt = sample.residual(labels, match, (a, b, c), lift := lifts[match])
        second_part = (systems + a, lift), (systems + b, -lift), (systems + c, lift)
        own = [(at, residual * value) for at, value in second_part]
        scores[match] = [(a, gap + residual), (b, -gap - residual), *own]
        doubts.append(([(a, 1), (b, -1), *second_part], doubt * sample.squares[match]))
    yield 0.6

    # How the filled-in wins move with that model's coefficients.
    slopes = gram({terms[m]: totals[m] * p * (1 - p) for m, p in guesses.items()}, size)[:systems]
    carried = times_transposed(model.bread, times_transposed(labels.bread, slopes))
    bread = [own + other for own, other in zip(model.bread, carried, strict=True)]
    return Rated(_points(model), (yield from _sandwich(sample, bread, scores, doubts)))


def _sandwich(
    sample: _Sample,
    bread: Matrix,
    scores: Mapping[Match, Sparse],
    doubts: Sequence[tuple[Sparse, float]],
) -> Job[Matrix]:
    """The covariance of the ratings, in points. Clusters never narrow a system's interval."""

    def covariance(vectors: Iterable[tuple[Sparse, float]]) -> Job[Matrix]:
        meat = [[0.0] * len(bread[0]) for _ in bread[0]]
        for some in (vectors, doubts):
            for done, (vector, times) in enumerate(some, start=1):
                for i, value in vector:
                    row, scaled = meat[i], POINTS**2 * times * value
                    for j, other in vector:
                        row[j] += scaled * other
                if done % _CLUSTERS_A_STEP == 0:
                    yield 0.8
        return times_transposed(times_transposed(bread, meat), bread)

    apart = yield from covariance((own, sample.squares[match]) for match, own in scores.items())
    if not sample.design.clustered:
        return apart
    together = yield from covariance(_cluster_scores(sample, scores))
    stretches = [
        sqrt(max(for_few_clusters(1, max(3, clusters)), apart[at][at] / together[at][at]))
        for at, clusters in enumerate(_labelled_clusters(sample))
    ]
    return [
        [one * value * other for value, other in zip(row, stretches, strict=True)]
        for row, one in zip(together, stretches, strict=True)
    ]


def _cluster_scores(
    sample: _Sample, scores: Mapping[Match, Sparse]
) -> Iterator[tuple[Sparse, float]]:
    yield from ((scores[tie], 1) for tie in sample.ties)
    for table, times in sample.design.tables():
        summed: dict[int, float] = defaultdict(float)
        for match, weight in table.items():
            for at, value in scores.get(match, ()):
                summed[at] += value * weight / sample.unit
        yield [*summed.items()], times


def _labelled_clusters(sample: _Sample) -> list[float]:
    """For each system, how many equal clusters its labels are as good as."""
    sums, squares = [0.0] * sample.systems, [0.0] * sample.systems
    for table, times in sample.design.tables():
        sizes: dict[int, float] = defaultdict(float)
        for match, weight in table.items():
            for system in () if match.won is None else match[:2]:
                sizes[system] += weight
        for system, size in sizes.items():
            sums[system] += times * size
            squares[system] += times * size**2
    return [total**2 / square for total, square in zip(sums, squares, strict=True)]


def _closing_ties(results: Mapping[Match, float], systems: int) -> tuple[list[Match], list[int]]:
    """The ties to add for the ratings to be finite, and the systems that need them.

    They are finite only if no group of systems won every pair with the rest (Ford, 1957).
    """
    beat = {(m.first, m.second) for m in results if m.won != 0}
    beat |= {(m.second, m.first) for m in results if m.won != 1}
    found, ties = groups(beat, systems), list[Match]()
    one_sided = sorted(system for group in found[1:] for system in group)
    while found[1:]:
        group_of = {system: at for at, group in enumerate(found) for system in group}
        across = (m for m in results if group_of[m.first] != group_of[m.second])
        ties.append(tie := max(across, key=lambda m: (results[m], m))._replace(won=0.5))
        beat |= {(tie.first, tie.second), (tie.second, tie.first)}
        found = groups(beat, systems)
    return ties, one_sided


def _games(
    results: Iterable[tuple[Match, float, float]], terms: Mapping[Match, Terms] | None = None
) -> Games:
    """From each match's weight and result. With no `terms`, the order in a pair is dropped."""
    games: dict[Terms, tuple[float, float]] = {}
    for match, weight, won in results:
        a, b = match.first, match.second
        key = terms[match] if terms else (a, b, NO_TERM) if a < b else (b, a, NO_TERM)
        played, wins = games.get(key, (0, 0))
        games[key] = played + weight, wins + weight * (won if key[0] == a else 1 - won)
    return games


def _points(model: Logistic) -> list[float]:
    return [CENTRE + POINTS * own for own in model.coefficients[:-1]]
