"""Rows that are not independent: what they are worth, and the figures for whole clusters."""

from collections import Counter

from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import counted, quoted
from judgewise.present.sections.statistics import summaries_grid
from judgewise.present.view import Section, section
from judgewise.ratings.pairing import AWAITING, Pairing
from judgewise.ratings.rating import Pattern
from judgewise.results.figures import Evidence, summary
from judgewise.results.schema import Clusters
from judgewise.stats.counts import Cell, Counts

_UNLABELLED = ("", "")


def clusters_part(
    column: str, pairing: Pairing, evidence: Evidence
) -> tuple[Clusters, Section] | None:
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
    lead = (
        f"Rows with the same {quoted(column)} belong together, and every likely range and test "
        f"allows for that. The {counted(int(labelled.total), 'compared row')} come in "
        f"{counted(found.count, 'set')}, and are worth about "
        f"{counted(found.effective_rows, 'independent row')}."
    )
    made = section("clusters", "Rows that belong together", lead)
    if whole and found.whole and labelled.design.clustered:
        sides = {"Row by row": evidence.summary, f"{int(whole.total):,} whole sets": found.whole}
        made["charts"].append(summaries_grid("Single rows and whole sets", sides, evidence.bar))
        made["remarks"].append(
            "A whole set passes only if all its rows do, as an output must meet every item of a "
            "rubric." + " Sets with unlabelled rows are left out." * (whole.total < found.count)
        )
    return found, made


def in_a_sentence(found: Clusters, rows: int) -> str:
    """What the verdict says of them, where they make the rows worth fewer."""
    same = f"Rows with the same {quoted(found.column)} belong together"
    fewer = found.effective_rows < rows
    return f"{same}, so these {rows:,} count as about {found.effective_rows:,}." * fewer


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
