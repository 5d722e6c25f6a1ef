"""Tables drawn from the Dirichlet posterior of the counts.

The usual intervals for kappa hold the truth far less often than 95% of the time at the sizes that
people label. These do; `tests/bench/coverage.py` measures it.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import repeat
from operator import add, mul
from random import Random
from typing import TypeAlias, TypeVar

from judgewise.base.labels import FAIL, PASS
from judgewise.stats.counts import Cell, Counts, Interval, is_pass_fail

Key = TypeVar("Key", bound=Hashable)
# One quantity in every draw.
Series: TypeAlias = list[float]

SEED = 20
DRAWS = 4_000
FEWEST_DRAWS = 500
_VARIATES = 60_000
# Past this many cells with a tiny prior and no rows, those cells are drawn together.
_MOST_EMPTY_CELLS = 60


class Draws:
    """Many plausible tables, kept by cell. Only ratios within one draw mean anything."""

    def __init__(self, labels: Sequence[str], cells: Mapping[Cell, Series]) -> None:
        self.labels = labels
        self._cells = cells
        self._human = {
            label: summed(series for (human, _), series in cells.items() if human == label)
            for label in labels
        }
        self._judge = {
            label: summed(series for (_, judge), series in cells.items() if judge == label)
            for label in labels
        }
        self._total = summed(self._human.values())
        self._agreed = summed(cells.get((label, label), []) for label in labels)

    def agreement(self) -> Series:
        return _ratio(self._agreed, self._total)

    def recall(self, label: str) -> Series:
        return _ratio(self._cells.get((label, label), []), self._human[label])

    def precision(self, label: str) -> Series:
        return _ratio(self._cells.get((label, label), []), self._judge[label])

    def with_share(self, label: str, share: float) -> "Draws":
        """The same tables, weighted so that the person gives this label to that share of rows."""
        own = self._human[label]
        others = summed(series for other, series in self._human.items() if other != label)
        weights = _ratio([1 - share] * len(own), others), _ratio([share] * len(own), own)
        cells = {cell: product(s, weights[cell[0] == label]) for cell, s in self._cells.items()}
        return Draws(self.labels, cells)

    def kappa(self) -> Series:
        chance = summed(product(self._human[label], self._judge[label]) for label in self.labels)
        return [
            (n * agreed - by_chance) / (n * n - by_chance or 1)
            for n, agreed, by_chance in zip(self._total, self._agreed, chance, strict=True)
        ]


def draw_tables(counts: Counts, *, times: float = 1, draws: int = DRAWS) -> Draws:
    """Tables drawn from the posterior, as if of `times` as many rows at the same rates."""
    shapes = {
        cell: float(counts[cell]) * times + prior for cell, prior in prior_shapes(counts).items()
    }
    return Draws(counts.labels, gamma_series(shapes, Random(SEED), affordable(len(shapes), draws)))


def prior_shapes(counts: Counts) -> dict[Cell, float]:
    k = len(counts.labels)
    halved = (PASS, FAIL) if is_pass_fail(counts) else counts.labels if k == 2 else ()
    return {
        (human, judge): 0.5 if human in halved and judge in halved else 1 / k**2
        for human in counts.labels
        for judge in counts.labels
    }


def affordable(cells: int, draws: int = DRAWS) -> int:
    return min(draws, max(FEWEST_DRAWS, _VARIATES // cells))


def gamma_series(shapes: Mapping[Key, float], random: Random, draws: int) -> dict[Key, Series]:
    """Gamma draws for each cell. A Dirichlet draw is these over their sum."""
    faint = [key for key, shape in shapes.items() if shape < 1 / _MOST_EMPTY_CELLS]
    series = _shared_gammas(faint, shapes, random, draws) if len(faint) > _MOST_EMPTY_CELLS else {}
    gamma = random.gammavariate
    for key, shape in shapes.items():
        if key not in series:
            series[key] = list(map(gamma, repeat(shape, draws), repeat(1.0)))
    return series


def dirichlet_series(shapes: Mapping[Key, float], random: Random, draws: int) -> dict[Key, Series]:
    gammas = gamma_series(shapes, random, draws)
    total = summed(gammas.values())
    return {key: _ratio(series, total) for key, series in gammas.items()}


def central_interval(series: Series, holding: float) -> Interval:
    """The central 95% of the draws, widened to hold the estimate."""
    ordered = sorted(series) or [holding]
    tail = len(ordered) // 40
    return Interval(min(ordered[tail], holding), max(ordered[-1 - tail], holding))


def summed(many: Iterable[Series]) -> Series:
    """The sum of the series, draw by draw. An empty series stands for zeros."""
    total: Series = []
    for series in many:
        total = list(map(add, total, series)) if total and series else total or series
    return total


def product(first: Series, second: Series) -> Series:
    return list(map(mul, first, second))


def _ratio(parts: Series, wholes: Series) -> Series:
    return [part / (whole or 1) for part, whole in zip(parts, wholes, strict=False)]


def _shared_gammas(
    keys: Sequence[Key], shapes: Mapping[Key, float], random: Random, draws: int
) -> dict[Key, Series]:
    """One gamma for many equal, faint cells, dealt among them by stick-breaking (Sethuraman 1994).

    Fifty labels have 2,500 cells, nearly all empty, and together those weigh less than one row.
    """
    series = {key: [0.0] * draws for key in keys}
    mass = sum(shapes[key] for key in keys)
    for draw in range(draws):
        stick = random.gammavariate(mass, 1)
        while stick > 1e-4:
            piece = stick * (1 - random.random() ** (1 / mass))
            series[keys[int(random.random() * len(keys))]][draw] += piece
            stick -= piece
    return series
