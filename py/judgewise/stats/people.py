"""How well several raters agree, and whether a judge could stand in for one of them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import fsum, sqrt
from typing import NamedTuple, TypeVar

from judgewise.stats.bar import FEWEST_ROWS
from judgewise.stats.design import Design
from judgewise.stats.scales import centred_ranks
from judgewise.stats.significance import (
    benjamini_yekutieli_rejections,
    mean_and_error,
    student_t_below,
)

Value = TypeVar("Value", bound=Hashable)

FEWEST_PEOPLE = 3


class AltTestScores(NamedTuple):
    winning_rate: float
    advantage: float
    people: int

    @property
    def passes(self) -> bool:
        return self.winning_rate >= 0.5


def majority(labels: Sequence[Value]) -> Value | None:
    """The commonest label, or None for a tie."""
    (label, votes), *others = Counter(labels).most_common(2)
    return None if others and others[0][1] == votes else label


def median(grades: Sequence[float]) -> float:
    # `statistics` would add its imports to every start.
    ordered = sorted(grades)
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


def nominal_alpha(units: Mapping[tuple[Value, ...], int]) -> float | None:
    """Krippendorff's alpha. A unit is one row's ratings, without its gaps."""
    pairable, totals = _pairable(units)
    observed = sum(
        Fraction(rows * _unlike_pairs(Counter(unit)), len(unit) - 1) for unit, rows in pairable
    )
    expected = _unlike_pairs(totals)
    return float(1 - Fraction((totals.total() - 1) * observed, expected)) if expected else None


def ordinal_alpha(units: Mapping[tuple[float, ...], int]) -> float | None:
    """Krippendorff's ordinal alpha, whose distance is the squared difference of mid-ranks."""
    pairable, totals = _pairable(units)
    if len(totals) < 2:
        return None
    ranks, n = centred_ranks(totals), totals.total()
    observed = fsum(
        rows * fsum((ranks[a] - ranks[b]) ** 2 for a in unit for b in unit) / (len(unit) - 1)
        for unit, rows in pairable
    )
    expected = 2 * n * fsum(rows * ranks[value] ** 2 for value, rows in totals.items())
    return 1 - (n - 1) * observed / expected


def fleiss_kappa(units: Mapping[tuple[Value, ...], int]) -> float | None:
    """Fleiss' kappa (1971), or None unless every rated row has equally many ratings."""
    sizes = {len(unit) for unit in units if unit}
    pairable, totals = _pairable(units)
    if len(sizes) != 1 or len(totals) < 2:
        return None
    unlike = sum(rows * _unlike_pairs(Counter(unit)) for unit, rows in pairable)
    return float(1 - Fraction(unlike * totals.total(), (sizes.pop() - 1) * _unlike_pairs(totals)))


def share_alike(label: Value, others: Sequence[Value]) -> float:
    return others.count(label) / len(others)


def closeness(grade: float, others: Sequence[float]) -> float:
    # Rounded, so that grades equally far from the others tie as they do on paper.
    return -round(sqrt(fsum((grade - other) ** 2 for other in others) / len(others)), 12)


def alternative_annotator_test(
    rows: Design[tuple[tuple[tuple[int, Value], ...], Value]],
    score: Callable[[Value, Sequence[Value]], float],
    epsilon: float,
) -> AltTestScores | None:
    """The test's result (Calderon, Reichart and Dror 2025, arXiv 2501.10970).

    A row is the number and rating of each person who rated it, and then the judge's rating.
    """

    def leads(row: tuple[tuple[tuple[int, Value], ...], Value]) -> Iterator[tuple[int, float]]:
        people, judge = row
        labels = [label for _, label in people]
        # People who gave the same rating face the same others.
        ahead = {}
        for label in {*labels} if len(labels) > 1 else ():
            others = labels.copy()
            others.remove(label)
            lead = score(label, others) - score(judge, others)
            ahead[label] = (lead > 0) - (lead < 0)
        return ((person, ahead[label]) for person, label in people if ahead)

    tested = [
        own
        for own in rows.split(leads).values()
        if round(sum(own.rows.values()) / own.effect) >= FEWEST_ROWS and any(own.totals.values())
    ]
    if len(tested) < FEWEST_PEOPLE:
        return None
    wins = benjamini_yekutieli_rejections([_p_mean_below(lead, epsilon) for lead in tested])
    behind = fsum(own.totals.get(1, 0) / sum(own.totals.values()) for own in tested)
    return AltTestScores(wins / len(tested), 1 - behind / len(tested), len(tested))


def _p_mean_below(values: Design[float], bound: float) -> float:
    mean, error, n = mean_and_error(values)
    if not error:
        return 0.0 if mean < bound and n > 1 else 1.0
    return student_t_below((mean - bound) / error, n - 1)


def _pairable(
    units: Mapping[tuple[Value, ...], int],
) -> tuple[list[tuple[tuple[Value, ...], int]], Counter[Value]]:
    pairable = [(unit, rows) for unit, rows in units.items() if len(unit) > 1 and rows]
    totals: Counter[Value] = Counter()
    for unit, rows in pairable:
        for value in unit:
            totals[value] += rows
    return pairable, totals


def _unlike_pairs(tally: Counter[Value]) -> int:
    return tally.total() ** 2 - sum(count * count for count in tally.values())
