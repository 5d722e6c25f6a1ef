"""Whether trust holds when the labelled rows that a judge could not rate count against it.

A judge often crashes on just the outputs that went wrong.
"""

from collections import Counter
from fractions import Fraction

from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.pairing import Pairing
from judgewise.ratings.rating import Missing, Pattern
from judgewise.results.figures import Evidence
from judgewise.stats.counts import Amount, Cell, Counts, commonest_label
from judgewise.stats.significance import two_groups

_CRASHES = ("crash", "no-verdict", "two-verdicts")
_WRONG = {PASS: FAIL, FAIL: PASS}
_NO_VERDICT = "\0no verdict"
_LEVEL = 0.001


def crashed_rows(pairing: Pairing) -> int:
    """The rows, labelled or not, on which the judge gave an error or a reply with no verdict."""
    left_out = pairing.left_out.items()
    return sum(rows for (side, why), rows in left_out if side == "judge" and why in _CRASHES)


def counted_against(pairing: Pairing) -> dict[Pattern, str]:
    """The labelled rows that count against the judge, each with its label.

    Those are its crashes, a jury's ties, and its blanks where they go with the person's label.
    """
    gaps = {
        pattern: label
        for pattern in pairing.ratings.rows
        if isinstance(pattern.judges[pairing.judge], Missing) and not pattern.edit.quoted
        if isinstance(label := pairing.human(pattern), str)
    }
    crashes = {p: label for p, label in gaps.items() if _is_crash(pairing, p)}
    if len(crashes) == len(gaps) or not pairing.counts.total:
        return crashes
    usual = commonest_label(pairing.counts)

    def blank_and_usual(pattern: Pattern) -> tuple[bool, bool] | None:
        if cell := pairing.cell(pattern):
            return False, cell[0] == usual
        is_blank = pattern in gaps and pattern not in crashes
        return (True, gaps[pattern] == usual) if is_blank else None

    uneven = two_groups(pairing.ratings.design.unweighted.by(blank_and_usual)) < _LEVEL
    return gaps if uneven else crashes


def with_crashes(pairing: Pairing, evidence: Evidence) -> Counts | None:
    """The table of the figures, with each such row added as a mistake. None if there is none."""
    if not (against := counted_against(pairing)):
        return None
    design = pairing.ratings.design
    cells: dict[Cell, Amount] = dict(evidence.counts.cells)
    weights = _stratum_weights(pairing, evidence, against)
    for pattern, label in against.items():
        cell = label, _WRONG.get(label, _NO_VERDICT)
        rows = Fraction(design.totals.get(pattern, 0), design.unit) * weights.get(pattern, 1)
        cells[cell] = cells.get(cell, 0) + rows
    labels = dict.fromkeys([*evidence.counts.labels, *(label for cell in cells for label in cell)])
    return Counts(list(labels), cells)


def _is_crash(pairing: Pairing, pattern: Pattern) -> bool:
    verdict = pattern.judges[pairing.judge]
    return isinstance(verdict, Missing) and verdict.why in (*_CRASHES, "tie")


def _stratum_weights(
    pairing: Pairing, evidence: Evidence, against: dict[Pattern, str]
) -> dict[Pattern, Fraction]:
    """How many rows each stands for, where the first judge's verdicts picked them."""
    if not evidence.strata:
        return {}
    weights: dict[object, Fraction] = {
        stratum.verdict: Fraction(stratum.rows) / sum(stratum.labelled.values())
        for stratum in evidence.strata
    }
    every, labelled = Counter[object](), Counter[object]()
    for pattern, rows in pairing.ratings.rows.items():
        every[pattern.judges[0]] += rows
        labelled[pattern.judges[0]] += rows * isinstance(pairing.human(pattern), str)
    return {
        pattern: weights.get(said) or Fraction(every[said], labelled[said] or 1)
        for pattern in against
        for said in [pattern.judges[0]]
    }
