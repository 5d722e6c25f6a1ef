"""Bradley-Terry ratings from many verdicts and a few labels, with their sandwich covariance."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import fsum, log, sqrt
from typing import NamedTuple

from judgewise.base.jobs import Job
from judgewise.stats.design import Design, for_few_clusters
from judgewise.stats.logistic import NO_TERM, Games, Logistic, Terms, gram
from judgewise.stats.matrices import Matrix, times_transposed

CENTRE, POINTS = 1000, 400 / log(10)
RIDGE = 0.1
# A pair that alone joins two groups has a leverage of 1, and no residual.
_MOST_LEVERAGE = 0.9
_CLUSTERS_A_STEP = 2_000


class Duel(NamedTuple):
    """A kind of pair. Systems and verdicts are numbered from 0."""

    first: int
    second: int
    verdict: int
    # The label: 1 if the first won, a half for a tie, and None where there is none.
    won: float | None
    # How many unlabelled pairs a labelled one stands for, where that is not the same for all.
    stands_for: float = 1


class FittedRatings(NamedTuple):
    ratings: list[float]
    covariance: Matrix

    @property
    def variance(self) -> float:
        return fsum(row[at] for at, row in enumerate(self.covariance))


class Corrected(NamedTuple):
    rated: FittedRatings
    # The variance from the labels alone, over this one's.
    gain: float
    # The systems whose labelled pairs with the others all went one way.
    one_sided: list[int]


def plain_ratings(duels: Mapping[Duel, float], systems: int) -> list[float]:
    """The ratings from these results alone. Some chain of them must join every two systems."""
    totals = {**duels, **dict.fromkeys(_closing_ties(duels, duels, systems)[0], 1)}
    return _points(Logistic(_games({duel: duel.won or 0 for duel in totals}, totals), systems))


def corrected_ratings(design: Design[Duel], systems: int) -> Job[Corrected]:
    """The ratings that people would give. Labelled pairs must join every two systems."""
    sample = _Sample(design.by(_label_alone), systems)
    filled = alone = yield from _from_labels(sample)
    if any(duel.won is None for duel in design.rows):
        filled = yield from _filled_in(_Sample(design, systems))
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


def _label_alone(duel: Duel) -> Duel | None:
    """The same without its verdict and its order, which leaves far fewer kinds."""
    a, b, _, won, others = duel
    if won is None:
        return None
    return Duel(a, b, 0, won, others) if a < b else Duel(b, a, 0, 1 - won, others)


class _Score(NamedTuple):
    """A pair's pull on the ratings' equations, and on those of the model of the labels."""

    terms: Terms
    on_ratings: float
    on_labels: float


class _Sample:
    """The pairs in weights that average 1 over the labelled ones, with any closing ties."""

    def __init__(self, design: Design[Duel], systems: int) -> None:
        self.design, self.systems = design, systems
        self.labelled = {duel: duel.won for duel in design.rows if duel.won is not None}
        self.unlabelled = [duel for duel in design.rows if duel.won is None]
        self.unit, self.totals = 1.0, dict[Duel, float](design.totals)
        self.squares = self.totals
        if design.weighted:
            weight, rows = (sum(n[m] for m in self.labelled) for n in (design.totals, design.rows))
            self.unit = weight / rows
            self.totals = {duel: n / self.unit for duel, n in design.totals.items()}
            self.squares = {duel: n / self.unit**2 for duel, n in design.squares.items()}
        self.ties, self.one_sided = _closing_ties(self.labelled, self.totals, systems)
        for tie in self.ties:
            self.labelled[tie], self.totals[tie], self.squares[tie] = 0.5, 1, 1

    def lifts(self, itself: int) -> dict[float, float]:
        """By `stands_for`, a further weight of mean 1 that makes labelled pairs like the others."""
        weights: dict[float, float] = defaultdict(float)
        for duel in self.labelled:
            weights[duel.stands_for] += self.totals[duel]
        mean = fsum((itself + others) * n for others, n in weights.items()) / sum(weights.values())
        return {others: (itself + others) / (mean or 1) for others in weights}

    def residuals(
        self, model: Logistic, lifts: Mapping[float, float], first_verdict: int | None
    ) -> Iterator[tuple[Duel, Terms, float, float]]:
        """Each label's residual, made up for its leverage (HC2), and a variance to add to it.

        That is a quarter of a win and of a loss for each coefficient. Without it, a few labels
        that the model happens to fit would leave no doubt.
        """
        fitted = cache(lambda terms: (model.chance(terms), model.leverage(terms)))
        for duel, won in self.labelled.items():
            a, b, verdict, _, others = duel
            terms = a, b, NO_TERM if first_verdict is None else first_verdict + verdict
            (chance, leverage), squares = fitted(terms), self.squares[duel]
            leverage = min(leverage * lifts[others] * squares / self.totals[duel], _MOST_LEVERAGE)
            doubt = squares * leverage * (chance**2 + (1 - chance) ** 2) / 4
            yield duel, terms, (won - chance) / sqrt(1 - leverage), doubt


def _from_labels(sample: _Sample) -> Job[FittedRatings]:
    lifts = sample.lifts(1)
    weights = {duel: sample.totals[duel] * lifts[duel.stands_for] for duel in sample.labelled}
    model = Logistic(_games(sample.labelled, weights), sample.systems)
    scores, doubts = {}, list[tuple[_Score, float]]()
    for duel, terms, residual, doubt in sample.residuals(model, lifts, None):
        scores[duel] = _Score(terms, lifts[duel.stands_for] * residual, 0)
        doubts.append((_Score(terms, lifts[duel.stands_for], 0), doubt))
    return FittedRatings(
        _points(model), (yield from _sandwich(sample, model.bread, scores, doubts))
    )


def _filled_in(sample: _Sample) -> Job[FittedRatings]:
    """A model of the labels fills in the unlabelled pairs, and all pairs give the ratings."""
    systems, totals, lifts = sample.systems, sample.totals, sample.lifts(0)
    size = systems + 1 + max(duel.verdict for duel in totals)
    weights = {duel: totals[duel] * lifts[duel.stands_for] for duel in sample.labelled}
    labels = Logistic(_games(sample.labelled, weights, systems), size, RIDGE)
    yield 0.4
    unlabelled = {m: (m.first, m.second, systems + m.verdict) for m in sample.unlabelled}
    guesses = {duel: labels.chance(terms) for duel, terms in unlabelled.items()}
    model = Logistic(_games(guesses | sample.labelled, totals), systems)

    @cache
    def gap(terms: Terms) -> float:
        return labels.chance(terms) - model.chance((terms[0], terms[1], NO_TERM))

    scores = {duel: _Score(terms, gap(terms), 0) for duel, terms in unlabelled.items()}
    doubts: dict[tuple[Terms, float], float] = defaultdict(float)
    for duel, terms, residual, doubt in sample.residuals(labels, lifts, systems):
        scores[duel] = _Score(terms, gap(terms) + residual, lifts[duel.stands_for] * residual)
        doubts[terms, lifts[duel.stands_for]] += doubt
    yield 0.6

    # How the filled-in wins move with that model's coefficients.
    slopes: dict[Terms, float] = defaultdict(float)
    for duel, chance in guesses.items():
        slopes[unlabelled[duel]] += totals[duel] * chance * (1 - chance)
    moved = times_transposed(labels.bread, gram(slopes, size)[:systems])
    carried = times_transposed(model.bread, moved)
    bread = [own + other for own, other in zip(model.bread, carried, strict=True)]
    further = [(_Score(terms, 1, lift), doubt) for (terms, lift), doubt in doubts.items()]
    return FittedRatings(_points(model), (yield from _sandwich(sample, bread, scores, further)))


def _sandwich(
    sample: _Sample,
    bread: Matrix,
    scores: Mapping[Duel, _Score],
    doubts: Sequence[tuple[_Score, float]],
) -> Job[Matrix]:
    """The covariance of the ratings, in points. Clusters never narrow a system's interval."""
    size, bread = len(bread[0]) - sample.systems, [[POINTS * x for x in row] for row in bread]
    singly = [(score, sample.squares[duel]) for duel, score in scores.items()]
    meat = _meat([*singly, *doubts], sample.systems, size)
    apart = times_transposed(times_transposed(bread, meat), bread)
    if not sample.design.clustered:
        return apart
    meat = _meat([*((scores[tie], 1) for tie in sample.ties), *doubts], sample.systems, size)
    for done, (table, times) in enumerate(sample.design.tables()):
        own = ((scores[duel], weight / sample.unit) for duel, weight in table.items())
        summed = _summed(own, sample.systems)
        for i, value in summed:
            row, scaled = meat[i], times * value
            for j, other in summed:
                row[j] += scaled * other
        if done % _CLUSTERS_A_STEP == 0:
            yield 0.8
    together = times_transposed(times_transposed(bread, meat), bread)
    stretches = [
        sqrt(max(for_few_clusters(1, max(3, clusters)), apart[at][at] / together[at][at]))
        for at, clusters in enumerate(_labelled_clusters(sample))
    ]
    return [
        [one * value * other for value, other in zip(row, stretches, strict=True)]
        for row, one in zip(together, stretches, strict=True)
    ]


def _meat(scores: Iterable[tuple[_Score, float]], systems: int, size: int) -> list[list[float]]:
    """The summed squares of independent scores: the ratings' part, then `size` of the labels'."""
    first, both, second = (defaultdict[Terms, float](float) for _ in range(3))
    for (terms, on_ratings, on_labels), times in scores:
        first[terms] += times * on_ratings * on_ratings
        if on_labels:
            both[terms] += times * on_ratings * on_labels
            second[terms] += times * on_labels * on_labels
    ratings, shared, labels = (gram(own, size or systems) for own in (first, both, second))
    for at, row in enumerate(labels):
        # The ridge is a prior, whose doubt stays for a verdict that has no label.
        row[at] += RIDGE
    top = [ratings[at][:systems] + shared[at][:size] for at in range(systems)]
    return top + [shared[at][:systems] + labels[at] for at in range(size)]


def _summed(scores: Iterable[tuple[_Score, float]], systems: int) -> list[tuple[int, float]]:
    """A cluster's weighted scores as one vector, by the places that they touch."""
    summed: dict[int, float] = defaultdict(float)
    for ((a, b, c), on_ratings, on_labels), weight in scores:
        summed[a] += weight * on_ratings
        summed[b] -= weight * on_ratings
        if on_labels:
            summed[systems + a] += weight * on_labels
            summed[systems + b] -= weight * on_labels
            summed[systems + c] += weight * on_labels
    return [*summed.items()]


def _labelled_clusters(sample: _Sample) -> list[float]:
    """For each system, how many equal clusters its labels are as good as."""
    sums, squares = [0.0] * sample.systems, [0.0] * sample.systems
    for table, times in sample.design.tables():
        sizes: dict[int, float] = defaultdict(float)
        for duel, weight in table.items():
            for system in () if duel.won is None else duel[:2]:
                sizes[system] += weight
        for system, size in sizes.items():
            sums[system] += times * size
            squares[system] += times * size**2
    return [total**2 / square for total, square in zip(sums, squares, strict=True)]


def _closing_ties(
    results: Collection[Duel], weights: Mapping[Duel, float], systems: int
) -> tuple[list[Duel], list[int]]:
    """The ties to add for the ratings to be finite, and the systems that need them.

    They are finite only if no group of systems won every pair with the rest (Ford, 1957).
    """
    beat = {(m.first, m.second) for m in results if m.won != 0}
    beat |= {(m.second, m.first) for m in results if m.won != 1}
    found, ties = groups(beat, systems), list[Duel]()
    one_sided = sorted(system for group in found[1:] for system in group)
    games, wins = [0.0] * systems, [0.0] * systems
    for m in results if found[1:] else ():
        for system, won in ((m.first, m.won or 0), (m.second, 1 - (m.won or 0))):
            games[system] += weights[m]
            wins[system] += weights[m] * won

    def distance(m: Duel) -> tuple[float, Duel]:
        # A tie with a far stronger system would lift one above those that beat it.
        first, second = (wins[system] / (games[system] or 1) for system in m[:2])
        return abs(first - second), m

    while found[1:]:
        group_of = {system: at for at, group in enumerate(found) for system in group}
        across = (m for m in results if group_of[m.first] != group_of[m.second])
        ties.append(tie := min(across, key=distance)._replace(won=0.5))
        beat |= {(tie.first, tie.second), (tie.second, tie.first)}
        found = groups(beat, systems)
    return ties, one_sided


def _games(
    won: Mapping[Duel, float], weights: Mapping[Duel, float], first_verdict: int | None = None
) -> Games:
    """`first_verdict` is the place of its coefficient. With none, a pair's order is dropped too."""
    games: dict[Terms, tuple[float, float]] = {}
    for duel, share in won.items():
        a, b, weight = duel.first, duel.second, weights[duel]
        if first_verdict is not None:
            terms = a, b, first_verdict + duel.verdict
        else:
            terms, share = ((a, b, NO_TERM), share) if a < b else ((b, a, NO_TERM), 1 - share)
        played, wins = games.get(terms, (0, 0))
        games[terms] = played + weight, wins + weight * share
    return games


def _points(model: Logistic) -> list[float]:
    return [CENTRE + POINTS * own for own in model.coefficients[:-1]]
