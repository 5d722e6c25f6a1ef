"""What comes of reviewing the disagreements: corrections, and the conditions at fault."""

from collections import Counter
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS
from judgewise.base.row_text import numbered
from judgewise.ratings.pairing import Pairing, first_label, reference
from judgewise.recipe.choices import Settings
from judgewise.results.figures import Evidence, evidence_for
from judgewise.results.ruling import summary_of
from judgewise.results.schema.figures import Summary

_MOST_CONDITIONS = 12


class Corrections(NamedTuple):
    labels: int
    before: Summary
    after: Summary


class Conditions(NamedTuple):
    false_alarms: int
    # Each condition, with the false alarms that failed it, from the most.
    ranked: list[tuple[str, int]]


def corrections(
    pairing: Pairing, evidence: Evidence, choices: Settings, drawer: Pairing
) -> Corrections | None:
    corrected = sum(
        rows
        for pattern, rows in pairing.ratings.rows.items()
        if pattern.edit.correction and reference(pattern) != first_label(pattern)
    )
    if not corrected:
        return None
    earlier = Pairing(pairing.ratings, pairing.judge, first_label)
    unchanged = evidence_for(earlier, choices, earlier if drawer is pairing else drawer)
    unchanged.bar = evidence.bar
    return Corrections(corrected, summary_of(earlier, unchanged), summary_of(pairing, evidence))


def conditions_at_fault(pairing: Pairing) -> Conditions | None:
    behind: Counter[str] = Counter()
    # A model may copy a condition in another letter case, even where a schema lists them.
    spellings: dict[str, str] = {}
    alarms = 0
    for pattern, rows in pairing.ratings.rows.items():
        if pattern.conditions and pairing.cell(pattern) == (PASS, FAIL):
            alarms += rows
            failed = pattern.conditions[pairing.judge] or ()
            behind.update({spellings.setdefault(name.casefold(), name): rows for name in failed})
    if not behind:
        return None
    ranked = sorted(behind.items(), key=lambda item: (-item[1], item[0]))[:_MOST_CONDITIONS]
    names = numbered((name for name, _ in ranked), "Condition")
    return Conditions(alarms, [(names[name], rows) for name, rows in ranked])
