"""The disagreements by direction, and what each direction suggests about the rubric."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import quoted
from judgewise.ratings.pairing import Pairing
from judgewise.ratings.rating import Pattern
from judgewise.rows.query import RowList
from judgewise.stats.counts import Cell

_MIX_UPS_SHOWN = 3
_KNOWN = {
    "missed": (
        "Failures that it passed",
        "These suggest a condition that the rubric lacks. Look for what they have in common, and "
        "add it as something that the judge can check.",
    ),
    "false-alarm": (
        "Good results that it flagged",
        "These suggest a rubric that is vague or too strict. Make the condition behind them "
        "checkable, and show the judge a full example that passes.",
    ),
    "higher": (
        "Graded higher by the judge",
        "These suggest a fault that the person sees and the rubric does not name.",
    ),
    "lower": (
        "Graded lower by the judge",
        "These suggest a rubric that asks for more than the person does, or grades that it never "
        "describes.",
    ),
    "other": (
        "Other disagreements",
        "These suggest labels that the rubric does not tell apart. Say what earns each, with an "
        "example.",
    ),
}


class Directions:
    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing

    def of(self, pattern: Pattern) -> str | None:
        """The key of the way in which the judge and the label differ, if they do."""
        cell = self._pairing.cell(pattern)
        return self._key(cell) if cell and cell[0] != cell[1] else None

    def lists(self, judge: int, words: Callable[[str], str]) -> list[RowList]:
        """`words` says what a label is called."""
        rows: Counter[str] = Counter()
        for cell, count in self._pairing.charted.cells.items():
            if cell[0] != cell[1]:
                rows[self._key(cell)] += int(count)
        mix_ups = {
            str(place): (
                f"{quoted(words(human))} taken for {quoted(words(verdict))}",
                _KNOWN["other"][1],
            )
            for place, (human, verdict) in enumerate(self._mix_ups)
        }
        return [
            {
                "title": title,
                "count": rows[key],
                "hint": hint,
                "query": {"kind": "direction", "judge": judge, "direction": key},
            }
            for key, (title, hint) in (mix_ups | _KNOWN).items()
            if rows[key]
        ]

    @cached_property
    def _mix_ups(self) -> list[Cell]:
        counts = self._pairing.counts
        cells = [cell for cell in counts.cells if cell[0] != cell[1]]
        commonest = sorted(cells, key=lambda cell: (-counts[cell], cell))
        return commonest[:_MIX_UPS_SHOWN] if self._pairing.kind == "named" else []

    def _key(self, cell: Cell) -> str:
        if self._pairing.kind == "scale":
            human, verdict = map(self._pairing.counts.labels.index, cell)
            return "higher" if verdict > human else "lower"
        if self._pairing.kind == "named":
            return str(self._mix_ups.index(cell)) if cell in self._mix_ups else "other"
        return {(FAIL, PASS): "missed", (PASS, FAIL): "false-alarm"}.get(cell, "other")
