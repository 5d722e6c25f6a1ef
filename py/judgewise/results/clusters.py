"""Rows that are not independent: what they are worth, and the figures for whole clusters."""

from collections import Counter
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.pairing import AWAITING, Pairing
from judgewise.ratings.rating import Pattern
from judgewise.results.figures import Evidence, summary
from judgewise.results.schema.analyses import Clusters
from judgewise.stats.counts import Cell, Counts

_UNLABELLED = ("", "")


class ClusterResult(NamedTuple):
    clusters: Clusters
    # How many clusters have every row labelled.
    wholes: int


def cluster_result(column: str, pairing: Pairing, evidence: Evidence) -> ClusterResult | None:
    if not pairing.ratings.design.clustered:
        return None
    labelled = evidence.labelled
    whole = _wholes(pairing) if evidence.pass_fail and not evidence.weighted else None
    found = Clusters(
        column=column,
        count=labelled.design.count,
        effective_rows=labelled.effective(),
        effective_failures=labelled.effective(FAIL) if evidence.pass_fail else None,
        whole=summary(whole, whole, evidence.bar) if whole and whole.total else None,
    )
    return ClusterResult(found, int(whole.total) if whole else 0)


def _wholes(pairing: Pairing) -> Counts:
    def cell(pattern: Pattern) -> Cell | None:
        return _UNLABELLED if pairing.pair(pattern) == AWAITING else pairing.counted_cell(pattern)

    cells: Counter[Cell] = Counter()
    for table, times in pairing.ratings.design.by(cell).tables():
        if _UNLABELLED not in table:
            human, judge = (
                PASS if {*said} == {PASS} else FAIL for said in zip(*table, strict=True)
            )
            cells[human, judge] += times
    return Counts((PASS, FAIL), cells)
