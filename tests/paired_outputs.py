"""Gaps and ranks from a design whose keys hold each system's output of one input."""

from collections import Counter
from math import fsum
from operator import itemgetter

from judgewise.stats.gaps import covariance, gap_between, leads
from judgewise.stats.ranks import ranges_from
from judgewise.stats.systems import NO_VERDICT, mean_grade, true_rate


def estimates_of(design, scale=None):
    """Each system's estimate, and a function that gives the covariance of two."""
    sides = [design.by(itemgetter(at)) for at in range(len(next(iter(design.rows))))]
    # A paired gap takes nothing from the draws.
    found = [mean_grade(side, scale) if scale else true_rate(side, 2) for side in sides]
    if None in found:
        return None
    tables = list(design.tables())
    sums = [
        [fsum(n * own.influence[key[at]] for key, n in table.items()) for table, _ in tables]
        for at, own in enumerate(found)
    ]

    def cross(i, j):
        return fsum(
            a * b * times for a, b, (_, times) in zip(sums[i], sums[j], tables, strict=True)
        )

    spreads = [cross(at, at) for at in range(len(found))]
    return found, lambda i, j: covariance(found[i], found[j], cross(i, j), [spreads[i], spreads[j]])


def paired_gap(design, scale=None):
    both = estimates_of(design, scale)
    return both and gap_between(*both[0], both[1](0, 1), scale.high - scale.low if scale else 1)


def ranks_of(design, scale=None):
    if not (both := estimates_of(design, scale)):
        return None
    lead = leads(*both, 0.05, scale.high - scale.low if scale else 1)
    return ranges_from(len(both[0]), lambda i, j: lead(i, j).low > 0)


def partly_labelled(drawn, labelled):
    """The counted inputs, with labels on the first few, less the crashes that have no label."""
    inputs = Counter(drawn[:labelled])
    for outputs, n in Counter(drawn[labelled:]).items():
        inputs[tuple(output._replace(human=None) for output in outputs)] += n
    for at in range(len(drawn[0])):
        if not any(outputs[at].verdict == NO_VERDICT for outputs in drawn[:labelled]):
            inputs = {key: n for key, n in inputs.items() if key[at].verdict != NO_VERDICT}
    return inputs
