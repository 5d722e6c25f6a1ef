"""Which features of the rows hold more of a judge's errors than chance would put there.

A set of rows is an integer with a bit for each row, so that counting one is a single step. The
test is Westfall and Young's (1993): a feature must beat the best feature of nearly every shuffle.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, cached_property
from itertools import groupby, pairwise
from math import exp, log
from operator import ge
from random import Random
from typing import NamedTuple

from judgewise.base.jobs import Job
from judgewise.stats.significance import LEVEL, log_chance_of_as_many

MOST_FINDINGS = 6
FEWEST_ROWS = 5
SHUFFLES = 200
_SETS_A_STEP = 500
# A little under 5%, so that a study of many files stays under 5% too.
_FALSE_FINDINGS = 0.04


class FeatureCounts(NamedTuple):
    """A feature's counts, among all the rows of one human label."""

    label: int
    feature: int
    rows: int
    wrong: int
    other_rows: int
    other_wrong: int
    p_value: float


def row_set(rows: Iterable[int], size: int) -> int:
    """The integer with the bit of each of these rows set.

    >>> bin(row_set([0, 2], 4))
    '0b101'
    """
    digits = bytearray(b"0" * (size + 1))
    for row in rows:
        digits[size - row] = 49
    return int(digits, 2)


def gathered_errors(
    labels: Sequence[int], inputs: Sequence[Hashable], wrong: int, features: Sequence[int]
) -> Job[list[FeatureCounts]]:
    """The features in which the errors gather, strongest first. Of equals, the earlier wins.

    `labels` and `inputs` have each row's human label and input. The rows come sorted by the two.
    """
    searches, start = [], 0
    for label, run in groupby(labels):
        size = sum(1 for _ in run)
        mask = (1 << size) - 1
        own = [(rows >> start) & mask for rows in features]
        searches.append(_Search(label, inputs[start : start + size], (wrong >> start) & mask, own))
        start += size
        yield 0.0
    searches = [search for search in searches if 0 < search.wrong.bit_count() < search.size]
    found: list[FeatureCounts] = []
    while len(found) < MOST_FINDINGS and (best := (yield from _next_finding(searches, found))):
        search, feature = best
        found.append(search.counts(feature))
        searches[searches.index(search)] = search.without(feature)
    return found


class _Search:
    """The rows of one human label. `left` holds those that no finding has explained yet."""

    def __init__(
        self, label: int, inputs: Sequence[Hashable], wrong: int, features: list[int], gone: int = 0
    ) -> None:
        self.label, self.inputs, self.wrong, self.features = label, inputs, wrong, features
        self.size, self._gone = len(inputs), gone
        self.left = ((1 << self.size) - 1) & ~gone
        self._rows, self._errors = self.left.bit_count(), (wrong & self.left).bit_count()
        self._log_p, self._allowance = cache(self._tail), cache(self._due_to_size)
        alike = (row for row, (one, other) in enumerate(pairwise(inputs)) if one == other)
        self.same_input_next = row_set(alike, self.size)

    def without(self, feature: int) -> "_Search":
        gone = self._gone | self.features[feature]
        return _Search(self.label, self.inputs, self.wrong, self.features, gone)

    def counts(self, feature: int) -> FeatureCounts:
        rows, errors = self.features[feature], self.wrong.bit_count()
        size, wrong = rows.bit_count(), (rows & self.wrong).bit_count()
        p = exp(log_chance_of_as_many(wrong, size, errors, self.size))
        return FeatureCounts(self.label, feature, size, wrong, self.size - size, errors - wrong, p)

    @cached_property
    def families(self) -> tuple[dict[int, int], dict[int, int]]:
        """The distinct sets of rows, each with its feature: those of whole inputs, and the rest.

        Whole inputs stray further by chance, so they would drown the rest in one shared test.
        """
        families: tuple[dict[int, int], dict[int, int]] = ({}, {})
        for feature, rows in enumerate(self.features):
            if FEWEST_ROWS <= (left := rows & self.left).bit_count() < self._rows:
                splits_an_input = (rows ^ rows >> 1) & self.same_input_next
                families[bool(splits_an_input)].setdefault(left, feature)
        return families

    def best(self, family: int, done: float) -> Job[tuple[float, int] | None]:
        """The least log p, and its feature. It must also stand out among all the label's rows."""
        ranked = []
        for rows, feature in self.families[family].items():
            wrong = (rows & self.wrong).bit_count() - self._allowance(rows)
            ranked.append((self._log_p(rows.bit_count(), wrong), feature))
            if len(ranked) % _SETS_A_STEP == 0:
                yield done
        ranked.sort()
        likely = (entry for entry in ranked if entry[0] < log(LEVEL))
        return next((entry for entry in likely if self.counts(entry[1]).p_value < LEVEL), None)

    def rivals(self, family: int, log_p: float) -> tuple[list[int], list[int]]:
        """The sets of rows that could reach `log_p`, and how many errors each would need."""

        @cache
        def needed(size: int) -> int | None:
            counts = range(min(size, self._errors) + 1)
            least = bisect_left(counts, True, key=lambda n: self._log_p(size, n) <= log_p + 1e-9)
            return least if least in counts else None

        needs = {
            rows: n + self._allowance(rows)
            for rows in self.families[family]
            if (n := needed(rows.bit_count()))
        }
        return list(needs), list(needs.values())

    def shuffled(self, random: Random) -> int:
        """The errors in a random order: each input's go together to an input with as many rows."""
        rows: list[int] = []
        for inputs, errors in self._inputs_by_size:
            for own, count in zip(random.sample(inputs, len(errors)), errors, strict=True):
                rows += own if count == len(own) else random.sample(own, count)
        return row_set(rows, self.size)

    @cached_property
    def _inputs_by_size(self) -> list[tuple[list[list[int]], list[int]]]:
        """For each size of input: the rows of each, and the errors of those that have any."""
        left, wrong = (f"{rows:0{self.size}b}"[::-1] for rows in (self.left, self.wrong))
        by_size: dict[int, tuple[list[list[int]], list[int]]] = {}
        remaining = (row for row in range(self.size) if left[row] == "1")
        for _, run in groupby(remaining, self.inputs.__getitem__):
            own = list(run)
            inputs, errors = by_size.setdefault(len(own), ([], []))
            inputs.append(own)
            if count := sum(wrong[row] == "1" for row in own):
                errors.append(count)
        return list(by_size.values())

    @cached_property
    def _rates_by_size(self) -> list[tuple[int, float]]:
        """For each size of input: the set of its rows, and its error rate less that of all rows."""
        sizes = [
            ([row for own in inputs for row in own], sum(errors))
            for inputs, errors in self._inputs_by_size
        ]
        return [
            (row_set(rows, self.size), n / len(rows) - self._errors / self._rows)
            for rows, n in sizes
        ]

    def _due_to_size(self, rows: int) -> int:
        """The further errors that the rows get in any shuffle, for the size of their inputs alone.

        Uncorrected, such a feature would win every shuffle, and so hide all the others.
        """
        return max(
            0, round(sum((rows & own).bit_count() * rate for own, rate in self._rates_by_size))
        )

    def _tail(self, size: int, wrong: int) -> float:
        return log_chance_of_as_many(wrong, size, self._errors, self._rows)


def _next_finding(
    searches: list[_Search], found: list[FeatureCounts]
) -> Job[tuple[_Search, int] | None]:
    families = [f for f in (0, 1) if any(search.families[f] for search in searches)]
    candidates = []
    for family in families:
        bests = []
        for at, search in enumerate(searches):
            if best := (yield from search.best(family, len(found) / MOST_FINDINGS)):
                bests.append((best, at))
        candidates += [(*min(bests), family)] if bests else []
    for (log_p, feature), at, family in sorted(candidates):
        level = _FALSE_FINDINGS / len(families)
        if (yield from _beats_chance(searches, family, log_p, level, len(found))):
            return searches[at], feature
    return None


def _beats_chance(
    searches: list[_Search], family: int, log_p: float, level: float, step: int
) -> Job[bool]:
    tests = sum(len(search.families[family]) for search in searches)
    independent = not any(search.same_input_next for search in searches)
    if independent and log_p <= log(level / tests):
        # Bonferroni's bound already settles it.
        return True
    rivals = []
    for search in searches:
        rivals.append((search, *search.rivals(family, log_p)))
        yield step / MOST_FINDINGS
    random, matched = Random(step), 0
    for done in range(SHUFFLES):
        matched += any(
            any(map(ge, map(int.bit_count, map(search.shuffled(random).__and__, sets)), needs))
            for search, sets, needs in rivals
            if sets
        )
        if (matched + 1) / (SHUFFLES + 1) > level:
            return False
        yield (step + done / SHUFFLES) / MOST_FINDINGS
    return True
