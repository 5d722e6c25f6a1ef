"""Rows as a survey's design has them: in clusters, and with sampling weights.

Clusters that hold the same rows are kept once, so the cost follows the distinct clusters.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import fsum, inf
from typing import Generic, TypeAlias, TypeVar

Key = TypeVar("Key", bound=Hashable)
New = TypeVar("New", bound=Hashable)
Part = TypeVar("Part", bound=Hashable)

# Some of a cluster's rows: the place of their key, the weight of each, and how many they are.
Entry: TypeAlias = tuple[int, int, int]
Cluster: TypeAlias = tuple[Entry, ...]

# Weights are kept as whole numbers, of which this many make one row.
UNIT = 10**12


class Design(Generic[Key]):
    """Rows counted by a key.

    `clusters` says how many there are of each, and is empty for independent rows of one weight.
    A weight of `unit` stands for one row.
    """

    def __init__(
        self,
        rows: Mapping[Key, int],
        clusters: Mapping[Cluster, int] | None = None,
        *,
        weighted: bool = False,
    ) -> None:
        self.rows, self.unit, self.weighted = rows, UNIT if weighted else 1, weighted
        self.clustered = any(len(own) > 1 or own[0][2] > 1 for own in clusters or ())
        self.clusters = clusters if clusters and (self.clustered or self.weighted) else {}

    @classmethod
    def of(
        cls, keys: Sequence[Key | None], clusters: Mapping[Cluster, int], *, weighted: bool
    ) -> "Design[Key]":
        """The design of clusters whose entries name places in `keys`. None is in no figure."""
        places: dict[Key, int] = {}
        rows: dict[Key, int] = {}
        merged: dict[Cluster, int] = defaultdict(int)
        for cluster, times in clusters.items():
            own: dict[tuple[int, int], int] = defaultdict(int)
            for at, weight, n in cluster:
                if n and (key := keys[at]) is not None:
                    own[places.setdefault(key, len(places)), weight] += n
                    rows[key] = rows.get(key, 0) + n * times
            if own:
                merged[tuple(sorted([(*both, n) for both, n in own.items()]))] += times
        return Design(rows, merged, weighted=weighted)

    def by(self, key_of: Callable[[Key], New | None]) -> "Design[New]":
        """The same rows by another key, less those for which it is None."""
        return self.rekeyed(list(map(key_of, self.rows)))

    def rekeyed(self, keys: Sequence[New | None]) -> "Design[New]":
        """The same, given the new key of each of `rows` in order."""
        if self.clusters:
            return Design.of(keys, self.clusters, weighted=self.weighted)
        rows: dict[New, int] = {}
        for key, n in zip(keys, self.rows.values(), strict=True):
            if key is not None:
                rows[key] = rows.get(key, 0) + n
        return Design(rows, weighted=self.weighted)

    def split(
        self, parts_of: Callable[[Key], Iterable[tuple[Part, New]]]
    ) -> dict[Part, "Design[New]"]:
        """A design for each part. A row may be in any number of parts, with a new key in each."""
        if not self.clusters:
            rows: dict[Part, Counter[New]] = defaultdict(Counter)
            for key, n in self.rows.items():
                for part, new in parts_of(key):
                    rows[part][new] += n
            return {part: Design(own) for part, own in rows.items()}
        places: dict[New, int] = {}
        moved = [
            [(part, places.setdefault(new, len(places))) for part, new in parts_of(key)]
            for key in self.rows
        ]
        parts: dict[Part, Counter[Cluster]] = defaultdict(Counter)
        for cluster, times in self.clusters.items():
            pieces: dict[Part, list[Entry]] = defaultdict(list)
            for at, weight, n in cluster:
                for part, place in moved[at]:
                    pieces[part].append((place, weight, n))
            for part, piece in pieces.items():
                parts[part][tuple(piece)] += times
        keys = list(places)
        return {part: Design.of(keys, own, weighted=self.weighted) for part, own in parts.items()}

    def reweighted(
        self, weight_of: Callable[[Key], int], *, weighted: bool = True
    ) -> "Design[Key]":
        """The same rows and clusters, with the weights that their keys give them."""
        weights = list(map(weight_of, self.rows))
        clusters: Counter[Cluster] = Counter()
        for cluster, times in self._every_cluster.items():
            clusters[tuple((at, weights[at], n) for at, _, n in cluster)] += times
        return Design.of(list(self.rows), clusters, weighted=weighted)

    @cached_property
    def unweighted(self) -> "Design[Key]":
        return self.reweighted(lambda _: 1, weighted=False) if self.weighted else self

    @cached_property
    def independent(self) -> "Design[Key]":
        """The same rows and weights, with each row in a cluster of its own."""
        singles: Counter[Cluster] = Counter()
        for at, weight, n in self._entries():
            singles[((at, weight, 1),)] += n
        return Design(self.rows, singles, weighted=self.weighted)

    @cached_property
    def totals(self) -> Mapping[Key, int]:
        """The summed weights of each key's rows."""
        return self._summed(1) if self.weighted else self.rows

    @cached_property
    def squares(self) -> Mapping[Key, int]:
        """The summed squares of those weights."""
        return self._summed(2) if self.weighted else self.rows

    @property
    def count(self) -> int:
        """How many clusters there are."""
        return sum((self.clusters or self.rows).values())

    @property
    def kish(self) -> float:
        """What `totals` are multiplied by to give Kish's effective number of rows."""
        return sum(self.totals.values()) / (sum(self.squares.values()) or 1) or 1 / self.unit

    def tables(self) -> Iterator[tuple[dict[Key, int], int]]:
        """Each distinct cluster's summed weights by key, and how many clusters are like it."""
        keys = list(self.rows)
        for cluster, times in self._every_cluster.items():
            table: dict[Key, int] = {}
            for at, weight, n in cluster:
                table[keys[at]] = table.get(keys[at], 0) + weight * n
            yield table, times

    @cached_property
    def effect(self) -> float:
        """The design effect of the clusters on the table of counts: rows to an independent row."""
        if not self.clustered:
            return 1.0
        rows, clusters = sum(self.rows.values()), self.count
        # In whole numbers, so that neither rounding nor the order of the rows plays a part.
        alike = sum(n * n for n in self.rows.values())
        spread = sizes = 0
        for table, times in self.unweighted.tables():
            size = sum(table.values())
            crossed = sum(n * (n * rows - 2 * size * self.rows[key]) for key, n in table.items())
            spread += times * (rows * crossed + size * size * alike)
            sizes += times * size * size
        expected = (clusters - 1) * rows * (rows * rows - alike)
        # With one cluster or one cell, nothing shows that the rows vary on their own.
        return max(1.0, min(clusters * spread / expected if expected else inf, sizes / rows))

    @cached_property
    def doubt(self) -> float:
        """What the variance of a bootstrap must be multiplied by, where the clusters are few."""
        if not self.clustered:
            return 1.0
        sizes = [(sum(n for *_, n in own), times) for own, times in self.clusters.items()]
        # Clusters of unequal sizes are as few as this many equal ones.
        equal = max(3, sum(self.rows.values()) ** 2 / sum(n * n * times for n, times in sizes))
        return 1 + (for_few_clusters(1 + 1 / equal, equal) - 1) * (1 - 1 / self.effect)

    def shrinkage(self, score: Callable[[Key], float], *, centred: bool = True) -> float:
        """What to multiply `totals` by, for a formula that takes rows as independent and equal.

        `score` is a row's influence on the statistic. Scores that are `centred` on the rows' own
        estimate, and not on a null hypothesis, understate the spread of few clusters.
        """
        if not self.clusters:
            return 1.0
        scores = list(map(score, self.rows))
        spreads = []
        for cluster, times in self.clusters.items():
            pulls = [(pull, n) for at, weight, n in cluster if (pull := weight * scores[at])]
            apart = fsum(pull * pull * n for pull, n in pulls)
            together = fsum(pull * n for pull, n in pulls) ** 2
            spreads.append((apart, together, apart * sum(n for _, n in pulls), apart**2, times))
        apart, together, most, squared = (fsum(s[at] * s[-1] for s in spreads) for at in range(4))
        if not squared:
            return self.kish / self.effect
        if centred:
            together = for_few_clusters(together, apart**2 / squared)
        plain = fsum(n * s * s for n, s in zip(self.totals.values(), scores, strict=True))
        # A heavy row counts even where none has shown a difference.
        return min(plain / apart, self.kish) * apart / max(apart, min(together, most))

    @property
    def _every_cluster(self) -> Mapping[Cluster, int]:
        return self.clusters or {((at, 1, 1),): n for at, n in enumerate(self.rows.values()) if n}

    def _entries(self) -> Iterator[Entry]:
        for cluster, times in self._every_cluster.items():
            yield from ((at, weight, n * times) for at, weight, n in cluster)

    def _summed(self, power: int) -> dict[Key, int]:
        sums = [0] * len(self.rows)
        for at, weight, n in self._entries():
            sums[at] += weight**power * n
        return dict(zip(self.rows, sums, strict=True))


def for_few_clusters(variance: float, clusters: float) -> float:
    """The variance with which a normal interval is a t interval."""
    freedom = clusters - 1
    if freedom < 1:
        return inf
    # The 97.5% point of t over the normal one, by the Cornish-Fisher expansion.
    stretch = 1 + 1.2104 / freedom + 1.4401 / freedom**2 + 1.304 / freedom**3
    return variance * clusters / freedom * stretch**2
