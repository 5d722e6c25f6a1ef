"""The table of who said what, and the shares that are read off it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import sqrt
from typing import NamedTuple, TypeAlias

from judgewise.base.labels import FAIL, PASS
from judgewise.stats.design import UNIT, Design

# The person's label, then the judge's.
Cell: TypeAlias = tuple[str, str]
# Whole rows, or rows weighted back to the population that they were drawn from.
Amount: TypeAlias = int | Fraction

# The normal quantile of a 95% interval.
Z = 1.959963984540054


class Interval(NamedTuple):
    low: float
    high: float

    def holding(self, low: float, high: float) -> "Interval":
        return Interval(min(self.low, low), max(self.high, high))


class Share(NamedTuple):
    part: Amount
    of: Amount

    @property
    def value(self) -> Fraction | None:
        return Fraction(self.part, self.of) if self.of else None

    def times(self, factor: float) -> "Share":
        return Share(self.part * Fraction(factor), self.of * Fraction(factor))


class Counts:
    """Rows by cell. `design` has the same rows with any clusters and weights."""

    def __init__(
        self,
        labels: Sequence[str],
        cells: Mapping[Cell, Amount],
        design: Design[Cell] | None = None,
    ) -> None:
        self.labels, self._design = tuple(labels), design
        self.cells = {cell: amount for cell, amount in cells.items() if amount}
        self.total: Amount = sum(self.cells.values())
        self._by_human: dict[str, Amount] = defaultdict(int)
        self._by_judge: dict[str, Amount] = defaultdict(int)
        for (human, judge), amount in self.cells.items():
            self._by_human[human] += amount
            self._by_judge[judge] += amount

    def __getitem__(self, cell: Cell) -> Amount:
        return self.cells.get(cell, 0)

    def human_total(self, label: str) -> Amount:
        return self._by_human[label]

    def judge_total(self, label: str) -> Amount:
        return self._by_judge[label]

    @property
    def human_labels(self) -> list[str]:
        return [label for label in self.labels if self.human_total(label)]

    @property
    def judge_labels(self) -> list[str]:
        return [label for label in self.labels if self.judge_total(label)]

    @cached_property
    def design(self) -> Design[Cell]:
        return self._design or Design({cell: int(rows) for cell, rows in self.cells.items()})

    @cached_property
    def weighted(self) -> "Counts":
        """The table that the rows stand for, by their weights."""
        if not self.design.weighted:
            return self
        return Counts(self.labels, {c: Fraction(n, UNIT) for c, n in self.design.totals.items()})

    def effect(self, label: str) -> float:
        """The design effect for the rows of one human label, which may lie in few clusters."""
        return self._effects.get(label, self.design.effect)

    def effective(self, label: str | None = None) -> int:
        """How many independent rows all the rows are worth, or those of one human label."""
        if label is None:
            return round(self.total / self.design.effect)
        rows = self.human_total(label)
        return max(round(rows / self.effect(label)), rows > 0)

    @cached_property
    def _effects(self) -> dict[str, float]:
        if not self.design.clustered:
            return {}
        by_label = self.design.unweighted.by(lambda cell: cell[0])

        def of_share(label: str) -> float:
            share = float(self.human_total(label) / self.total)
            return 1 / by_label.shrinkage(lambda own: (own == label) - share, centred=False)

        return {label: max(self.design.effect, of_share(label)) for label in self.human_labels}

    def matrix(self) -> list[list[int]]:
        return [[int(self[human, judge]) for judge in self.labels] for human in self.labels]


def is_pass_fail(counts: Counts) -> bool:
    """Whether the person passed or failed at least half of the rows."""
    return 2 * (counts.human_total(PASS) + counts.human_total(FAIL)) >= counts.total > 0


def agreement(counts: Counts) -> Share:
    """The rows on which both gave the same label."""
    return Share(sum(counts[label, label] for label in counts.labels), of=counts.total)


def commonest_label(counts: Counts) -> str:
    return max(counts.labels, key=counts.human_total)


def lazy_agreement(counts: Counts) -> Share:
    """The agreement of a judge that always gives the person's commonest label."""
    return Share(counts.human_total(commonest_label(counts)), of=counts.total)


def recall(counts: Counts, label: str) -> Share:
    """Of the rows that the person gave a label, the share that the judge gave it too."""
    return Share(counts[label, label], of=counts.human_total(label))


def precision(counts: Counts, label: str) -> Share:
    """Of the rows that the judge gave a label, the share that the person gave it too."""
    return Share(counts[label, label], of=counts.judge_total(label))


def wilson(share: Share) -> Interval:
    """The score interval of Wilson (1927), for a share of at least one row."""
    x, n = float(share.part), float(share.of)
    centre = (x + Z**2 / 2) / (n + Z**2)
    margin = Z * sqrt(x * (n - x) / n + Z**2 / 4) / (n + Z**2)
    return Interval(centre - margin if x else 0.0, centre + margin if x < n else 1.0)
