"""The rows of a batch that are dealt for its true pass rate."""

from collections import Counter
from collections.abc import Iterator
from heapq import merge
from itertools import islice
from math import sqrt
from random import Random

from judgewise.labelling.queue import shuffled
from judgewise.ratings.analysis import Check
from judgewise.ratings.blind_labels import BlindLabels
from judgewise.results.batch import LABELS_WANTED


def hands(check: Check) -> Iterator[list[int]]:
    """The rows in hands of twenty, in an order that no label given to them changes.

    The rate is stratified by verdict, so each verdict needs labels: a random twenty would often
    hold no flag. A verdict's part goes by the square root of its rows.
    """
    in_file = BlindLabels(check).is_chosen
    sizes: Counter[str] = Counter()
    for pattern, rows in check.ratings.rows.items():
        if isinstance(verdict := pattern.judges[0], str):
            sizes[verdict] += rows

    def turns(verdict: str) -> Iterator[tuple[float, int]]:
        every = shuffled(range(len(check.tally.codes)))
        own = check.among(every, lambda p: p.judges[0] == verdict and not in_file(p))
        return ((turn / sqrt(sizes[verdict]), row) for turn, row in enumerate(own))

    dealt, random = (row for _, row in merge(*map(turns, sorted(sizes)))), Random(0)
    while hand := [*islice(dealt, LABELS_WANTED)]:
        yield random.sample(hand, len(hand))
